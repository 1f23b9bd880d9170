//! The `m68k` crate's CPU, made into something that can be copied and put back.

use std::ops::{Deref, DerefMut};

use guest::CpuRegister;
use m68k::{CpuCore, CpuType};

/// A 68000 or 68EC020, with no FPU.
pub struct Core(CpuCore);

/// What a [`Core`] knows between two instructions, but for its data, address and status
/// registers. Of those it keeps a copy itself as an instruction starts.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub pc: u32,
    stack_pointers: [u32; 8],
    control: [u32; 5],
    prefetch_queue: [u16; 2],
    prefetch_count: u8,
}

impl Core {
    #[inline(always)]
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            pc: self.pc,
            stack_pointers: self.sp,
            control: [self.vbr, self.sfc, self.dfc, self.cacr, self.caar],
            prefetch_queue: self.prefetch_queue,
            prefetch_count: self.prefetch_count,
        }
    }

    /// Goes to the instruction of a checkpoint, with the words that were prefetched for it.
    pub(super) fn go_to(&mut self, checkpoint: &Checkpoint) {
        self.pc = checkpoint.pc;
        self.prefetch_queue = checkpoint.prefetch_queue;
        self.prefetch_count = checkpoint.prefetch_count;
    }

    /// Whether it is at that instruction, with those words.
    pub(super) fn is_at(&self, checkpoint: &Checkpoint) -> bool {
        (self.pc, self.prefetch_queue, self.prefetch_count)
            == (checkpoint.pc, checkpoint.prefetch_queue, checkpoint.prefetch_count)
    }

    /// Makes the copy of the registers, for work that is no instruction.
    pub(super) fn save_registers(&mut self) {
        (self.0.dar_save, self.0.sr_save) = (self.dar, self.get_sr());
    }

    /// Undoes all since a checkpoint, at which the CPU was not stopped.
    #[cold]
    pub(super) fn roll_back(&mut self, checkpoint: &Checkpoint) {
        *self = self.rebuilt(checkpoint, self.dar_save, self.sr_save);
    }

    fn rebuilt(&self, checkpoint: &Checkpoint, registers: [u32; 16], sr: u16) -> Self {
        let mut core = Core::new(self.cpu_type);
        core.set_sr_noint_nosp(sr);
        (core.dar, core.sp) = (registers, checkpoint.stack_pointers);
        [core.vbr, core.sfc, core.dfc, core.cacr, core.caar] = checkpoint.control;
        core.go_to(checkpoint);
        core
    }

    pub(super) fn new(cpu_type: CpuType) -> Self {
        let mut core = CpuCore::new();
        core.set_cpu_type(cpu_type);
        core.fpu_present = false;
        Core(core)
    }

    pub(super) fn registers(&self) -> Vec<CpuRegister> {
        const NAMES: [&str; 16] = [
            "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5",
            "a6", "a7",
        ];
        /// The number of the interrupt stack pointer in MOVEC.
        const ISP: u16 = 0x804;
        let long = |(name, value)| CpuRegister { name, value, bits: 32 };
        let mut registers: Vec<_> = NAMES.into_iter().zip(self.dar).map(long).collect();
        registers.push(long(("pc", self.pc)));
        registers.push(CpuRegister { name: "sr", value: self.get_sr().into(), bits: 16 });
        registers
            .extend([("usp", self.get_usp()), ("ssp", self.read_control_register(ISP))].map(long));
        if !self.is_pre_68020 {
            registers.extend([("vbr", self.vbr), ("cacr", self.cacr)].map(long));
        }
        registers
    }

    pub(super) fn flags(&self) -> String {
        let letters = [(15, 'T'), (13, 'S'), (4, 'X'), (3, 'N'), (2, 'Z'), (1, 'V'), (0, 'C')];
        let sr = self.get_sr();
        letters
            .into_iter()
            .filter(|(bit, _)| sr >> bit & 1 != 0)
            .map(|(_, letter)| letter)
            .collect()
    }

    /// Interrupts up to this level are ignored.
    #[inline]
    pub(super) fn interrupt_mask(&self) -> u8 {
        (self.int_mask >> 8) as u8
    }
}

impl Clone for Core {
    fn clone(&self) -> Self {
        let mut core = self.rebuilt(&self.checkpoint(), self.dar, self.get_sr());
        (core.ppc, core.stopped, core.run_mode) = (self.ppc, self.stopped, self.run_mode);
        core
    }
}

impl Deref for Core {
    type Target = CpuCore;

    fn deref(&self) -> &CpuCore {
        &self.0
    }
}

impl DerefMut for Core {
    fn deref_mut(&mut self) -> &mut CpuCore {
        &mut self.0
    }
}
