//! The passing of time: the CPU, its interrupts, and the VGA behind it.

use bus::Bus;
use guest::{Computer, Flow, Instruction, Status};
use x86::{Exit, Transfer};

use crate::board::Wiring;
use crate::system::{self, Outcome};
use crate::{Pc, PcObserver};

const INVALID_OPCODE: u8 = 6;

type Observer<'a, 'b> = Option<&'a mut (dyn PcObserver + 'b)>;

/// Lends an observer for a shorter time.
fn lend<'a>(observer: &'a mut Observer) -> Option<&'a mut dyn PcObserver> {
    observer.as_mut().map(|observer| &mut **observer as _)
}

/// An observer ended the run.
struct Paused;

impl Pc {
    pub(crate) fn run_with(&mut self, limit: u32, mut observer: Observer) -> u32 {
        let (start, frame) = (self.board.clock.clocks_done, self.board.vga.beam().frame);
        loop {
            let done = (self.board.clock.clocks_done - start) as u32;
            if done >= limit || self.board.vga.beam().frame != frame {
                return done;
            }
            let clocks = self.board.vga.clocks_to_next_change().min(limit - done);
            let end = self.board.clock.tick_after(clocks, &self.board.vga);
            if self.cpu.time >= end {
                self.board.run_vga(clocks);
            } else if self.status != Status::Running {
                self.cpu.time = end;
            } else if self.step(end, &mut observer).is_err() {
                return (self.board.clock.clocks_done - start) as u32;
            }
        }
    }

    /// Takes the CPU some way towards the tick `end`.
    fn step(&mut self, end: u64, observer: &mut Observer) -> Result<(), Paused> {
        if observer.is_some() {
            self.board.catch_up(self.cpu.time);
        }
        if self.system.is_printing() {
            self.serve(observer, self.cpu.time, |call| call.print_next());
            return Ok(());
        }
        self.take_interrupt(observer);
        let mut end = end.min(self.board.next_event);
        if self.is_halted {
            if let Some(observer) = observer {
                observer.idle(self.board.vga.beam());
            }
            self.cpu.time = end;
            return Ok(());
        }
        if let Some(observer) = observer {
            let (beam, address) = (self.board.vga.beam(), self.cpu.pc());
            if self.cpu.is_repeating() {
                observer.repeat(beam, address);
            } else if observer.pause_before(beam, Instruction { address, stack: self.cpu.stack() })
            {
                return Err(Paused);
            }
            (end, self.cpu.transfer) = (self.cpu.time + 1, None);
        }

        let exit =
            self.cpu.run(&mut Wiring { board: &mut self.board, observer: lend(observer) }, end);
        if let Some(exit) = exit {
            self.follow(exit, observer);
        }
        self.report(observer, Flow::Exception);
        Ok(())
    }

    fn take_interrupt(&mut self, observer: &mut Observer) {
        if self.cpu.time >= self.board.next_event {
            if self.board.alarm.is_some_and(|alarm| alarm <= self.cpu.time) {
                self.is_halted = false;
                self.call(lend(observer)).alarm();
            }
            self.board.raise_what_is_due(self.cpu.time);
        }
        if self.cpu.accepts_interrupt()
            && let Some(vector) = self.board.pic.acknowledge()
        {
            self.is_halted = false;
            self.interrupt(vector, observer);
            self.report(observer, Flow::Interrupt);
        }
        self.cpu.is_interrupt_requested = self.board.pic.is_requesting();
    }

    fn interrupt(&mut self, vector: u8, observer: &mut Observer) {
        self.cpu
            .interrupt(&mut Wiring { board: &mut self.board, observer: lend(observer) }, vector);
    }

    /// Tells an observer what the CPU has just done.
    fn report(&mut self, observer: &mut Observer, interrupt: fn(u8) -> Flow) {
        let Some(observer) = observer else { return };
        let beam = self.board.vga.beam();
        self.cpu.drain_journal(|address, bytes| observer.wrote(beam, address, bytes));
        match self.cpu.transfer.take() {
            Some(Transfer::Call) => observer.flow(beam, Flow::Call),
            Some(Transfer::Return) => observer.flow(beam, Flow::Return),
            Some(Transfer::Interrupt(vector)) => observer.flow(beam, interrupt(vector)),
            None => {}
        }
    }

    fn follow(&mut self, exit: Exit, observer: &mut Observer) {
        let address = self.cpu.pc();
        if let (Exit::Invalid, Some(vector)) = (exit, system::vector_served_at(address)) {
            return self.serve(observer, self.cpu.time - 1, |call| call.serve(vector));
        }
        let cause = match exit {
            Exit::Halt => return self.is_halted = true,
            Exit::Invalid if self.call(None).is_hooked(INVALID_OPCODE) => {
                return self.interrupt(INVALID_OPCODE, observer);
            }
            Exit::Invalid => {
                let bytes = [0, 1].map(|index| self.byte(address + index));
                format!("the bytes {:02x} {:02x} are no instruction", bytes[0], bytes[1])
            }
            Exit::Unsupported => {
                format!("`{}` needs more than a 386 in real mode", self.disassemble(address).0)
            }
            Exit::NoHandler(vector) => {
                system::refusal(vector, self.cpu.registers[x86::Register::Ax])
            }
            Exit::ProtectedMode => {
                "the program switches to protected mode, but only real mode is emulated".into()
            }
        };
        self.stop(cause, (self.cpu.registers[x86::Register::Cs], self.cpu.ip));
    }

    /// Lets the system do something. It all happens in the tick `now`, and its time passes after.
    fn serve(
        &mut self,
        observer: &mut Observer,
        now: u64,
        work: impl FnOnce(&mut system::Call) -> Outcome,
    ) {
        self.board.catch_up(now);
        let mut call = self.call(lend(observer));
        call.now = now;
        let outcome = work(&mut call);
        let (ticks, has_called) = (call.ticks_taken(), call.has_called);
        self.cpu.time += ticks;
        self.cpu.transfer = has_called.then_some(Transfer::Call);
        self.report(observer, Flow::Exception);
        match outcome {
            Outcome::Done => {}
            Outcome::Wait => self.is_halted = true,
            Outcome::End(code) => self.finish(Status::Ended(code.into())),
            Outcome::Stop { cause, caller } => self.stop(cause, caller),
        }
    }

    /// Leaves the CPU at the instruction that is to blame.
    fn stop(&mut self, cause: String, (segment, offset): (u16, u16)) {
        (self.cpu.registers[x86::Register::Cs], self.cpu.ip) = (segment, offset);
        let address = self.cpu.pc();
        let origin = self.symbols.line_at(address).cloned();
        let cause = format!("{cause}, at {segment:04x}:{offset:04x}");
        self.finish(Status::Stopped { cause, address, origin });
    }

    fn finish(&mut self, status: Status) {
        self.board.silence(self.cpu.time);
        self.status = status;
    }
}
