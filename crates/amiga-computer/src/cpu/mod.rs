//! The CPU, its memory, and the wires from there to the chips and peripherals.
//!
//! The CPU owns time. `run` takes it from one instruction to the next, `access` turns those into
//! bus cycles, and `devices` lets the chips catch up when a cycle needs them. `polling` is a
//! short cut through loops that wait.

mod access;
mod cache;
mod clock;
mod core;
mod devices;
mod journal;
mod memory;
mod polling;
mod run;
mod watch;

use std::ops::Range;
use std::sync::Arc;

use amiga::Amiga;
use bus::{AmigaBus, Bus, Model};
use guest::CpuRegister;
use m68k::CpuType;

pub use run::Exit;
pub use watch::{AmigaObserver, Unwatched, Watch, Watched};

use self::core::Core;
use crate::peripherals::Peripherals;
use access::CpuBus;
use cache::Cache;
use clock::{Clock, TICKS_A_SLOT};
use devices::Devices;
use journal::Journal;
use memory::{ADDRESS_MASK, Memory, Region};
use run::Progress;

/// An A500 or an A1200, with no software.
#[derive(Clone)]
pub struct Hardware {
    pub core: Core,
    pub chips: Amiga,
    pub peripherals: Peripherals,
    memory: Memory,
    cache: Cache,
    clock: Clock,
    journal: Journal,
    progress: Progress,
    /// What was written from outside since the last run, for the observers of the next.
    poked: Vec<Range<u32>>,
    registers_written: Vec<(u16, u16)>,
}

impl Hardware {
    /// Just switched on, in supervisor mode with interrupts masked. `rom` lies at `$f80000`.
    pub fn new(model: Model, fast_kib: u32, rom: impl Into<Arc<[u8]>>) -> Self {
        let (mut chips, cpu_type) = match model {
            Model::Aga => (Amiga::aga(), CpuType::M68EC020),
            _ => (Amiga::ocs(), CpuType::M68000),
        };
        chips.attach_cpu();
        Hardware {
            core: Core::new(cpu_type),
            chips,
            peripherals: Peripherals::default(),
            memory: Memory::new(model != Model::Aga, fast_kib, rom.into()),
            cache: Cache::new(),
            clock: Clock::new(model == Model::Aga),
            journal: Journal::new(),
            progress: Progress::default(),
            poked: Vec::new(),
            registers_written: Vec::new(),
        }
    }

    /// When a run of at most `limit` colour clocks ends, which is with the frame at the latest.
    pub fn end_of_run(&self, limit: u32) -> u64 {
        self.chips.frame_end().min(self.chips.now() + u64::from(limit))
    }

    /// Runs until exactly `end`, even if that is inside an instruction.
    pub fn run(&mut self, end: u64, watch: &mut dyn Watch) -> Exit {
        self.report_writes(watch);
        let mut bus = CpuBus {
            devices: Devices::new(&mut self.chips, &mut self.peripherals, watch, end),
            memory: &mut self.memory,
            cache: &mut self.cache,
            clock: self.clock.clone(),
            journal: self.journal.clone(),
            tape: None,
            wide: !self.core.is_pre_68020,
        };
        let exit = self.progress.run(&mut self.core, &mut bus);
        (self.clock, self.journal) = (bus.clock, bus.journal);
        self.chips.settle();
        exit
    }

    /// Runs until `end` with the CPU stopped for good.
    pub fn run_chips_alone(&mut self, end: u64, watch: &mut dyn Watch) {
        self.report_writes(watch);
        Devices::new(&mut self.chips, &mut self.peripherals, watch, end).reach(end);
        self.chips.settle();
    }

    /// Makes all that was written so far part of the state at power-on, which no observer hears of.
    pub fn forget_writes(&mut self) {
        (self.poked, self.registers_written) = Default::default();
    }

    fn report_writes(&mut self, watch: &mut dyn Watch) {
        let beam = self.chips.beam();
        for (offset, value) in self.registers_written.drain(..) {
            watch.writes_register(&self.chips, offset, value);
        }
        for range in std::mem::take(&mut self.poked) {
            if watch.is_on() {
                let bytes: Vec<u8> = range.clone().map(|at| self.peek(at).unwrap_or(0)).collect();
                watch.cpu().wrote(beam, range.start, &bytes);
            }
        }
    }

    /// A byte of RAM or ROM, read in no time and with no side effect.
    pub fn peek(&self, address: u32) -> Option<u8> {
        let address = address & ADDRESS_MASK;
        let chip_ram = self.chips.chip_ram();
        match self.memory.region(address) {
            Region::Chip => Some(chip_ram[address as usize % chip_ram.len()]),
            region => self.memory.bytes(region, address).first().copied(),
        }
    }

    /// What is neither RAM nor ROM reads as zeros.
    pub fn peek_word(&self, address: u32) -> u16 {
        u16::from_be_bytes([0, 1].map(|byte| self.peek(address.wrapping_add(byte)).unwrap_or(0)))
    }

    pub fn peek_long(&self, address: u32) -> u32 {
        u32::from(self.peek_word(address)) << 16
            | u32::from(self.peek_word(address.wrapping_add(2)))
    }

    /// Writes those of `bytes` that fall in RAM, in no time.
    pub fn poke(&mut self, address: u32, bytes: &[u8]) {
        let start = address & ADDRESS_MASK;
        let chip_bytes = self.chips.chip_ram().len() as u32;
        for (address, &byte) in (start..=ADDRESS_MASK).zip(bytes) {
            match self.memory.region(address) {
                Region::Chip => self.chips.write(address & (chip_bytes - 1), &[byte]),
                region @ (Region::Fast | Region::Slow) => {
                    self.memory.bytes_mut(region, address)[0] = byte
                }
                _ => continue,
            }
            match self.poked.last_mut() {
                Some(last) if last.end == address => last.end += 1,
                _ => self.poked.push(address..address + 1),
            }
        }
    }

    /// Writes one of the chips' registers, in no time.
    pub fn write_custom(&mut self, offset: u16, value: u16) {
        self.peripherals.write_register(offset, value);
        self.chips.write_register(offset, value);
        self.registers_written.push((offset, value));
    }

    /// Goes on at `pc`, from the start or from a call of the system.
    pub fn jump(&mut self, pc: u32) {
        self.core.pc = pc;
        self.core.invalidate_prefetch();
    }

    /// Keeps the CPU busy, and off the bus, for some colour clocks.
    pub fn spend(&mut self, colour_clocks: u32) {
        self.clock.now += u64::from(colour_clocks) * TICKS_A_SLOT;
    }

    pub fn clear_cache(&mut self) {
        self.cache.clear();
    }

    pub fn is_rom(&self, address: u32) -> bool {
        self.memory.region(address & ADDRESS_MASK) == Region::Rom
    }

    pub fn slow_ram(&self) -> Range<u32> {
        self.memory.slow_ram()
    }

    pub fn fast_ram(&self) -> Range<u32> {
        self.memory.fast_ram()
    }

    /// The vector of the last exception, and the instruction that it came from.
    pub fn last_exception(&self) -> (u8, u32) {
        self.progress.last_exception
    }

    /// The address of the instruction under way, or else of the next.
    pub fn pc(&self) -> u32 {
        self.core.pc & ADDRESS_MASK
    }

    pub fn registers(&self) -> Vec<CpuRegister> {
        self.core.registers()
    }

    pub fn flags(&self) -> String {
        self.core.flags()
    }

    /// The instruction at `address` as source text, and its length in bytes.
    pub fn disassemble(&self, address: u32) -> (String, u32) {
        m68k::dasm::disassemble(address, self.peek_word(address), self.core.cpu_type)
    }

    /// Roughly what a copy costs.
    pub fn size_in_bytes(&self) -> usize {
        let ram = self.chips.chip_ram().len() + self.fast_ram().len() + self.slow_ram().len();
        size_of::<Self>() + ram + size_of_val(self.chips.frame().pixels())
    }
}
