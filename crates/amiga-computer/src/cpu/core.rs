//! The `m68k` crate's CPU, made into something that can be copied and put back.

use std::ops::{Deref, DerefMut};

use guest::CpuRegister;
use m68k::{CpuCore, CpuType};

/// A 68000 or 68EC020, with no FPU.
pub struct Core(CpuCore);

/// Lists the fields that last from one instruction to the next, on those two CPUs.
macro_rules! state {
    ($($field:ident: $type:ty,)*) => {
        /// All that a [`Core`] knows between two instructions.
        #[derive(Clone, Copy)]
        pub(super) struct State {
            $($field: $type,)*
        }

        impl Core {
            #[inline(always)]
            pub(super) fn state(&self) -> State {
                State { $($field: self.$field,)* }
            }

            pub(super) fn with_state(cpu_type: CpuType, state: &State) -> Self {
                let mut core = Core::new(cpu_type);
                $(core.$field = state.$field;)*
                core
            }
        }
    };
}

state! {
    dar: [u32; 16],
    sp: [u32; 8],
    ppc: u32,
    pc: u32,
    vbr: u32,
    sfc: u32,
    dfc: u32,
    cacr: u32,
    caar: u32,
    t1_flag: u32,
    t0_flag: u32,
    s_flag: u32,
    m_flag: u32,
    x_flag: u32,
    n_flag: u32,
    not_z_flag: u32,
    v_flag: u32,
    c_flag: u32,
    int_mask: u32,
    stopped: u32,
    run_mode: u32,
    prefetch_queue: [u16; 2],
    prefetch_count: u8,
}

impl Core {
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
        Core::with_state(self.cpu_type, &self.state())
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
