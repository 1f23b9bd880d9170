//! The CPU's loop: an interrupt or an instruction at a time, until the run ends.

use bus::Bus as _;
use guest::{Flow, Instruction};
use m68k::{AddressBus, CpuCore, HleHandler};

use super::access::{CpuBus, Event};
use super::clock::TICKS_A_SLOT;
use super::core::Core;
use super::memory::{ADDRESS_MASK, ROM_START};
use super::polling::{LONGEST_LOOP, Recording, Tape};

/// Colour clocks from an interrupt's request until the CPU can see it.
const INTERRUPT_DELAY: u64 = 2;
/// A loop is taped when it has gone round this often.
const TURNS_BEFORE_TAPING: u8 = 4;
const ADDRESS_ERROR: u8 = 3;
/// The top four bits of Bcc, BRA and BSR.
const BRANCHES: u32 = 6;

/// Why [`run`](super::Hardware::run) returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The run has come to its end, or an observer has ended it.
    Done,
    /// The CPU has run this A-line opcode in ROM. `ppc` is its address.
    SystemCall(u16),
    /// It faulted while it handled a fault, which stops it for good.
    Halted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Instruction,
    Interrupt(u8),
}

/// What the loop keeps from one run to the next.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// The last run ended in the middle of this.
    unfinished: Option<Task>,
    /// This call waits for the chips to catch up with the CPU.
    call: Option<u16>,
    /// Where the last branch backwards went, and how many in a row went there.
    loop_start: u32,
    turns: u8,
    /// The vector of the last exception, and the instruction that it came from.
    pub last_exception: (u8, u32),
}

/// Takes an A-line opcode for a call of the system, if it is in ROM.
struct SystemCall(Option<u16>);

impl HleHandler for SystemCall {
    fn handle_aline(&mut self, core: &mut CpuCore, _: &mut dyn AddressBus, opcode: u16) -> bool {
        self.0 = (core.ppc & ADDRESS_MASK >= ROM_START).then_some(opcode);
        self.0.is_some()
    }
}

impl Progress {
    pub fn run(&mut self, core: &mut Core, bus: &mut CpuBus) -> Exit {
        bus.cache.obey(core);
        if let Some(task) = self.unfinished.take() {
            self.perform(task, core, bus);
        }
        while self.unfinished.is_none() && bus.devices.reach(bus.clock.slot()) {
            if let Some(opcode) = self.call.take() {
                return Exit::SystemCall(opcode);
            }
            if core.is_halted() {
                return Exit::Halted;
            }
            let level = interrupt_level(core, bus);
            // A STOP that leaves supervisor mode goes on to a privilege violation.
            let sleeps = core.stopped != 0 && core.is_supervisor();
            if level > core.interrupt_mask() {
                self.perform(Task::Interrupt(level), core, bus);
            } else if sleeps {
                bus.devices.watch.cpu().idle(bus.devices.chips.beam());
                bus.clock.sleep(bus.devices.quiet_until);
            } else if bus.devices.watched && pauses(core, bus) {
                return Exit::Done;
            } else if bus.devices.watched || core.stopped != 0 {
                self.perform(Task::Instruction, core, bus);
            } else {
                self.run_quietly(core, bus);
            }
        }
        bus.devices.reach(u64::MAX);
        Exit::Done
    }

    /// Runs an instruction, and more for as long as nothing but the CPU needs looking after.
    #[inline(never)]
    fn run_quietly(&mut self, core: &mut Core, bus: &mut CpuBus) {
        let mask = core.int_mask;
        loop {
            self.step(Task::Instruction, core, bus);
            if bus.clock.slot() >= bus.devices.quiet_until || core.int_mask != mask {
                return;
            }
            if core.ir >> 12 == BRANCHES && core.pc <= core.ppc && self.goes_round(core.pc) {
                return self.run_loop(core, bus);
            }
        }
    }

    /// Counts a branch back to `start`, and says whether it is time to tape the loop.
    #[inline(always)]
    fn goes_round(&mut self, start: u32) -> bool {
        let is_same = std::mem::replace(&mut self.loop_start, start) == start;
        self.turns = if is_same { self.turns.wrapping_add(1) } else { 0 };
        self.turns == TURNS_BEFORE_TAPING
    }

    /// Runs a turn of a loop, and the further ones from a tape if it is a loop that waits.
    #[inline(never)]
    fn run_loop(&mut self, core: &mut Core, bus: &mut CpuBus) {
        let turn = self.record_turn(core, bus);
        let Some(tape) = turn.and_then(|turn| Tape::new(turn, bus)) else { return };
        self.turns = TURNS_BEFORE_TAPING - 1;
        let mut next = 0;
        while is_undisturbed(core, bus) {
            let start = bus.clock.now;
            next = tape.play(next, core, bus);
            if bus.clock.now == start {
                let vector = self.perform(Task::Instruction, core, bus);
                next = (next + 1) % tape.instructions.len();
                let is_done = vector.is_none() && self.unfinished.is_none();
                if !is_done || !core.is_at(&tape.instructions[next].before) {
                    return;
                }
            }
        }
    }

    fn record_turn(&mut self, core: &mut Core, bus: &mut CpuBus) -> Option<Vec<Recording>> {
        let (start, mut turn) = (core.checkpoint(), Vec::new());
        while turn.len() < LONGEST_LOOP && is_undisturbed(core, bus) {
            let before = core.checkpoint();
            bus.tape = Some(Vec::new());
            let vector = self.perform(Task::Instruction, core, bus);
            let events = bus.tape.take()?;
            if vector.is_some() || self.unfinished.is_some() {
                return None;
            }
            turn.push(Recording::new(before, core, events)?);
            if core.is_at(&start) {
                return Some(turn);
            }
        }
        None
    }

    /// Does a task, or as much of it as there is time for, and tells the observers.
    #[inline(never)]
    fn perform(&mut self, task: Task, core: &mut Core, bus: &mut CpuBus) -> Option<u8> {
        let stopped = core.stopped;
        core.save_registers();
        let vector = self.step(task, core, bus);
        if self.unfinished.is_some() {
            core.stopped = stopped;
        } else if bus.devices.watched {
            report_flow(task, core.ir as u16, vector, bus);
        }
        vector
    }

    /// Returns the vector of the exception or interrupt that was taken, if any.
    #[inline(always)]
    fn step(&mut self, task: Task, core: &mut Core, bus: &mut CpuBus) -> Option<u8> {
        let checkpoint = core.checkpoint();
        let mut call = SystemCall(None);
        let clocks = match task {
            Task::Instruction => core.step_with_hle_handler(bus, &mut call).cycles().unwrap_or(0),
            Task::Interrupt(level) => interrupt(level, core, bus),
        };
        if !bus.journal.close() {
            core.roll_back(&checkpoint);
            self.unfinished = Some(task);
            return None;
        }
        // No instruction is free, not even one that faults.
        let (work, clocks) = (std::mem::take(&mut core.pending_sync_clocks), clocks.max(2) as u32);
        if let Some(tape) = &mut bus.tape {
            tape.extend([Event::Work(work), Event::End(clocks)]);
        }
        bus.clock.work(work);
        bus.clock.finish(clocks);
        if bus.wide {
            bus.cache.obey(core);
        }
        if core.stopped != 0 || call.0.is_some() {
            self.call = call.0;
            bus.devices.forget();
            if core.stopped != 0 {
                bus.clock.sleep(0);
            }
        }
        let vector = core.last_exception_vector? as u8;
        core.last_exception_vector = None;
        if vector == ADDRESS_ERROR && !bus.wide {
            bus.mend_fault_frame(core.sp());
        }
        if task == Task::Instruction {
            self.last_exception = (vector, checkpoint.pc);
        }
        Some(vector)
    }
}

/// The interrupt level that the last instruction saw. The devices must have caught up.
#[inline]
fn interrupt_level(core: &Core, bus: &mut CpuBus) -> u8 {
    let seen = (bus.clock.sampled / TICKS_A_SLOT).saturating_sub(INTERRUPT_DELAY);
    bus.devices.interrupt_level(seen, core.interrupt_mask())
}

/// Whether another instruction follows, and neither an interrupt nor the end of the run.
#[inline]
fn is_undisturbed(core: &Core, bus: &mut CpuBus) -> bool {
    bus.clock.slot() < bus.devices.quiet_until
        || bus.devices.reach(bus.clock.slot())
            && interrupt_level(core, bus) <= core.interrupt_mask()
}

/// Enters the handler, and returns the clocks that it takes.
#[cold]
fn interrupt(level: u8, core: &mut Core, bus: &mut CpuBus) -> i32 {
    const MC68020_CLOCKS: i32 = 26;
    core.set_irq(level);
    // The entry alone uses up this budget.
    let clocks = core.run_for_cycles(bus, 1).cycles;
    if bus.wide { MC68020_CLOCKS } else { clocks }
}

fn pauses(core: &Core, bus: &mut CpuBus) -> bool {
    let instruction =
        Instruction { address: core.pc & ADDRESS_MASK, stack: core.sp() & ADDRESS_MASK };
    bus.devices.watch.cpu().pause_before(bus.devices.chips.beam(), instruction)
}

fn report_flow(task: Task, opcode: u16, vector: Option<u8>, bus: &mut CpuBus) {
    let flow = match (task, vector, opcode) {
        (Task::Interrupt(_), Some(vector), _) => Flow::Interrupt(vector),
        (_, Some(vector), _) => Flow::Exception(vector),
        // BSR and JSR.
        (_, _, 0x6100..=0x61ff | 0x4e80..=0x4ebf) => Flow::Call,
        // RTE, RTD, RTS and RTR.
        (_, _, 0x4e73..=0x4e75 | 0x4e77) => Flow::Return,
        _ => return,
    };
    bus.devices.watch.cpu().flow(bus.devices.chips.beam(), flow);
}
