//! The CPU's loop: an interrupt or an instruction at a time, until the run ends.

use bus::Bus as _;
use guest::{Flow, Instruction};
use m68k::{AddressBus, CpuCore, HleHandler};

use super::access::CpuBus;
use super::clock::TICKS_A_SLOT;
use super::core::Core;
use super::memory::{ADDRESS_MASK, ROM_START};

/// Colour clocks from an interrupt's request until the CPU can see it.
const INTERRUPT_DELAY: u64 = 2;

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
            let seen = (bus.clock.sampled / TICKS_A_SLOT).saturating_sub(INTERRUPT_DELAY);
            let level = bus.devices.interrupt_level(seen, core.interrupt_mask());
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
        }
    }

    /// Does a task, or as much of it as there is time for, and tells the observers.
    #[inline(never)]
    fn perform(&mut self, task: Task, core: &mut Core, bus: &mut CpuBus) {
        let stopped = core.stopped;
        core.save_registers();
        let vector = self.step(task, core, bus);
        if self.unfinished.is_some() {
            core.stopped = stopped;
        } else if bus.devices.watched {
            report_flow(task, core.ir as u16, vector, bus);
        }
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
        bus.clock.work(std::mem::take(&mut core.pending_sync_clocks));
        // No instruction is free, not even one that faults.
        bus.clock.finish(clocks.max(2) as u32);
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
        if task == Task::Instruction {
            self.last_exception = (vector, checkpoint.pc);
        }
        Some(vector)
    }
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
