//! The CPU's loop: an interrupt or an instruction at a time, until the run ends.

use bus::Bus as _;
use guest::{Flow, Instruction};
use m68k::{AddressBus, CpuCore, HleHandler};

use super::access::CpuBus;
use super::core::Core;
use super::memory::{ADDRESS_MASK, Region};
use super::timing::TICKS_A_SLOT;

/// Colour clocks from an interrupt's request until the CPU can see it.
const INTERRUPT_DELAY: u64 = 2;
/// Clocks from one look at the interrupt pins to the next during STOP.
const STOP_PERIOD: u64 = 4;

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
    /// The vector of the last exception or interrupt, and the instruction that it came from.
    pub last_exception: (u8, u32),
}

/// Takes an A-line opcode for a call of the system, if it is in ROM.
struct SystemCall {
    in_rom: bool,
    opcode: Option<u16>,
}

impl HleHandler for SystemCall {
    fn handle_aline(&mut self, _: &mut CpuCore, _: &mut dyn AddressBus, opcode: u16) -> bool {
        self.opcode = self.in_rom.then_some(opcode);
        self.in_rom
    }
}

impl Progress {
    pub fn run(&mut self, core: &mut Core, bus: &mut CpuBus) -> Exit {
        bus.cache.obey(core);
        if let Some(task) = self.unfinished.take() {
            self.perform(task, core, bus);
        }
        let mut mask = core.interrupt_mask();
        while self.unfinished.is_none() {
            let now = bus.clock.slot().max(bus.devices.chips.now());
            let may_interrupt = now >= bus.devices.quiet_until || mask != core.interrupt_mask();
            let needs_chips = may_interrupt || bus.devices.watched || self.call.is_some();
            if now >= bus.devices.end || needs_chips && !bus.devices.reach(now) {
                break;
            }
            if let Some(opcode) = self.call.take() {
                return Exit::SystemCall(opcode);
            }
            let mut task = Task::Instruction;
            if may_interrupt && !core.is_halted() {
                mask = core.interrupt_mask();
                let seen = (bus.clock.sampled / TICKS_A_SLOT).saturating_sub(INTERRUPT_DELAY);
                let level = bus.devices.interrupt_level(seen, mask);
                if level > mask {
                    task = Task::Interrupt(level);
                }
            }
            if task == Task::Instruction && core.stopped != 0 {
                if core.is_halted() {
                    return Exit::Halted;
                }
                // A STOP that leaves supervisor mode goes on to a privilege violation.
                if core.is_supervisor() {
                    sleep(bus);
                    continue;
                }
            }
            if task == Task::Instruction && bus.devices.watched && pauses(core, bus) {
                return Exit::Done;
            }
            self.perform(task, core, bus);
        }
        bus.devices.reach(u64::MAX);
        Exit::Done
    }

    /// Does a task, or as much of it as there is time for.
    #[inline(always)]
    fn perform(&mut self, task: Task, core: &mut Core, bus: &mut CpuBus) {
        let (before, address) = (core.state(), core.pc);
        let in_rom = bus.memory.region(address & ADDRESS_MASK) == Region::Rom;
        let mut call = SystemCall { in_rom, opcode: None };
        let clocks = match task {
            Task::Instruction => core.step_with_hle_handler(bus, &mut call).cycles().unwrap_or(0),
            Task::Interrupt(level) => interrupt(level, core, bus),
        };
        if !bus.journal.close() {
            *core = Core::with_state(core.cpu_type, &before);
            self.unfinished = Some(task);
            return;
        }
        bus.clock.work(std::mem::take(&mut core.pending_sync_clocks));
        // No instruction is free, not even one that faults.
        bus.clock.finish(clocks.max(2) as u32);
        if core.stopped != 0 {
            // STOP sleeps for a period before it first looks.
            bus.clock.now += STOP_PERIOD * bus.clock.speed.clock;
            bus.clock.sampled = bus.clock.now - TICKS_A_SLOT;
        }
        self.call = call.opcode;
        if bus.wide {
            bus.cache.obey(core);
            bus.clock.sampled = bus.clock.now;
        }
        let vector = core.last_exception_vector.take().map(|vector| vector as u8);
        if let Some(vector) = vector {
            self.last_exception = (vector, address);
        }
        if bus.devices.watched {
            report_flow(task, core.ir as u16, vector, bus);
        }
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

/// Passes time in STOP, up to the first look at the pins that might find an interrupt.
fn sleep(bus: &mut CpuBus) {
    let (clock, devices) = (&mut bus.clock, &mut bus.devices);
    let until = devices.quiet_until.min(devices.end).saturating_mul(TICKS_A_SLOT);
    clock.now +=
        until.saturating_sub(clock.now).max(1).next_multiple_of(STOP_PERIOD * clock.speed.clock);
    clock.sampled = clock.now - TICKS_A_SLOT;
    devices.watch.cpu().idle(devices.chips.beam());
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
