//! A CPU with its memory, timers and system stand-in, around the chips.

use bus::{Beam, Origin};

use crate::{Input, Symbols};

/// A whole computer. It is plain state, so a snapshot is a `clone()`.
///
/// Addresses are those on the CPU's bus: on a PC, 16 times the segment plus the offset.
pub trait Computer {
    /// Runs until the frame ends or `limit` of the chips' clocks have passed, and says how many
    /// did. Calling again goes on as if never stopped. Unless the status is
    /// [`Running`](Status::Running), the chips run alone.
    fn run(&mut self, limit: u32) -> u32;

    fn status(&self) -> &Status;

    /// Takes effect at once.
    fn input(&mut self, input: Input);

    /// What the program has printed since the last call, control characters and all.
    fn take_printed(&mut self) -> String;

    /// Doubts about the program since the last call, such as that it needs another machine.
    fn take_warnings(&mut self) -> Vec<String>;

    /// Mixes sound from now on. That changes nothing which the program can see.
    fn enable_audio(&mut self, sample_rate: u32);

    /// The left and right samples since the last call.
    fn take_audio(&mut self) -> Vec<[i16; 2]>;

    /// The address of the instruction under way, or else of the next.
    fn pc(&self) -> u32;

    /// The address of the top of the stack.
    fn stack(&self) -> u32 {
        let value = |name| self.register(name).map(|register| register.value);
        value("a7").or(value("sp").map(|sp| 16 * value("ss").unwrap_or(0) + sp)).unwrap_or(0)
    }

    fn register(&self, name: &str) -> Option<CpuRegister> {
        CpuRegister::find(&self.registers(), name)
    }

    /// In the order in which a debugger lists them.
    fn registers(&self) -> Vec<CpuRegister>;

    /// The flags that are set, by their letters.
    fn flags(&self) -> String;

    /// The x87's registers that are in use, each with its depth in the stack.
    fn floats(&self) -> Vec<(usize, f64)> {
        Vec::new()
    }

    /// A byte of RAM or ROM, read with no side effect.
    fn peek(&self, address: u32) -> Option<u8>;

    /// Changes a byte of RAM, taking no time.
    fn poke(&mut self, address: u32, byte: u8);

    /// The instruction at `address` as source text, and its length in bytes.
    fn disassemble(&self, address: u32) -> (String, u32);

    /// The labels and source lines of all that is loaded.
    fn symbols(&self) -> &Symbols;

    /// Roughly what a snapshot costs.
    fn size_in_bytes(&self) -> usize;
}

/// Whether the program still runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Running,
    /// It returned to the system, with this code.
    Ended(i32),
    /// It cannot go on. `address` is the program's instruction that is to blame, and `origin` the
    /// source line of that.
    Stopped { cause: String, address: u32, origin: Option<Origin> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuRegister {
    /// In lower case.
    pub name: &'static str,
    pub value: u32,
    pub bits: u8,
}

impl CpuRegister {
    /// The one called `name`, or the part of one that an x86 calls so: `ax`, `al` or `ah`.
    pub fn find(all: &[CpuRegister], name: &str) -> Option<CpuRegister> {
        const BYTES: [&str; 8] = ["al", "ah", "bl", "bh", "cl", "ch", "dl", "dh"];
        let name = name.to_lowercase();
        let whole = |name: &str| all.iter().copied().find(|register| register.name == name);
        if let Some(index) = BYTES.iter().position(|byte| *byte == name) {
            let value = whole(&format!("e{}x", &name[..1]))?.value >> (8 * (index % 2)) & 0xff;
            return Some(CpuRegister { name: BYTES[index], value, bits: 8 });
        }
        let low_half = |it: CpuRegister| CpuRegister {
            name: &it.name[1..],
            value: it.value & 0xffff,
            bits: 16,
        };
        whole(&name)
            .or_else(|| whole(&format!("e{name}")).map(low_half))
            .or_else(|| whole("a7").filter(|_| name == "sp"))
    }
}

/// An instruction that is about to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u32,
    /// The address of the top of the stack.
    pub stack: u32,
}

/// How the CPU left the straight run of its instructions, branches aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The instruction called a subroutine.
    Call,
    /// The instruction returned from a subroutine, an interrupt or an exception.
    Return,
    /// A device interrupted, through this vector number.
    Interrupt(u8),
    /// The instruction trapped or faulted, through this vector number.
    Exception(u8),
}

/// Watches a computer's CPU. Each computer has a `run_observed` that takes one. `beam` is the
/// chips' clock in which the thing happened.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait CpuObserver {
    /// Asked before each instruction: `true` ends the run there, and the next run asks again.
    fn pause_before(&mut self, beam: Beam, instruction: Instruction) -> bool {
        false
    }

    fn flow(&mut self, beam: Beam, flow: Flow) {}

    /// The CPU, or the system stand-in on its behalf, wrote to memory.
    fn wrote(&mut self, beam: Beam, address: u32, bytes: &[u8]) {}

    /// The CPU waited this many clocks for DMA to leave it a slot.
    fn stalled(&mut self, beam: Beam, clocks: u32) {}

    /// The CPU sleeps until an interrupt, in `stop`, `hlt` or a call of the system.
    fn idle(&mut self, beam: Beam) {}
}

impl CpuObserver for () {}
