//! The computer, and what a debugger can see of it.

use std::ops::RangeInclusive;

use guest::{Computer, CpuRegister, Folder, Input, Status, Symbols};
use vga::Vga;
use x86::{Processor, Register};

use crate::board::{Board, Wiring};
use crate::system::{Call, System};
use crate::{PcObserver, listing, load};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Instructions a millisecond. Each repeat of a string instruction counts as one.
    pub cycles: u32,
}

impl Config {
    pub const CYCLES: RangeInclusive<u32> = 100..=1_000_000;
}

impl Default for Config {
    fn default() -> Self {
        Config { cycles: 50_000 }
    }
}

#[derive(Clone)]
pub struct Pc {
    pub(crate) cpu: Processor,
    pub(crate) board: Board,
    pub(crate) system: System,
    pub(crate) symbols: Symbols,
    pub(crate) status: Status,
    /// Until the next interrupt.
    pub(crate) is_halted: bool,
}

impl Pc {
    /// A PC that is about to run a .COM or MZ file. `name` is the path of that file, and `folder` is
    /// where it lies. An error does not repeat the name.
    pub fn load(bytes: &[u8], name: &str, config: Config, folder: Folder) -> Result<Pc, String> {
        if !Config::CYCLES.contains(&config.cycles) {
            let (least, most) = Config::CYCLES.into_inner();
            return Err(format!("`cycles` must be from {least} to {most}"));
        }
        let program = load::parse(bytes, name)?;
        let mut pc = Pc {
            cpu: Processor::default(),
            board: Board::new(config.cycles),
            system: System::new(folder.clone()),
            symbols: Symbols::default(),
            status: Status::Running,
            is_halted: false,
        };
        // A port takes about a microsecond whatever the CPU. These are DOSBox's figures.
        pc.cpu.input_ticks = (config.cycles / 1024).into();
        pc.cpu.output_ticks = (config.cycles / 1365).into();
        let mut call = pc.call(None);
        call.power_on();
        program.start(&mut call, name);

        pc.symbols.add_segment(program.addresses());
        if let Err(doubt) = listing::read_beside(name, &folder, &program, &mut pc.symbols) {
            pc.system.warn(doubt);
        }
        Ok(pc)
    }

    pub fn chips(&self) -> &Vga {
        &self.board.vga
    }

    pub fn chips_mut(&mut self) -> &mut Vga {
        &mut self.board.vga
    }

    /// As [`run`](Computer::run), an instruction at a time.
    pub fn run_observed(&mut self, limit: u32, observer: &mut impl PcObserver) -> u32 {
        self.cpu.keep_journal(true);
        let clocks = self.run_with(limit, Some(observer));
        self.cpu.keep_journal(false);
        clocks
    }

    pub(crate) fn call<'a>(&'a mut self, observer: Option<&'a mut dyn PcObserver>) -> Call<'a> {
        Call::new(&mut self.cpu, Wiring { board: &mut self.board, observer }, &mut self.system)
    }

    pub(crate) fn byte(&self, address: u32) -> u8 {
        match address {
            ..x86::CONVENTIONAL_BYTES => {
                self.cpu.memory_in_use().get(address as usize).copied().unwrap_or(0)
            }
            _ => self.board.peek(address),
        }
    }
}

impl Computer for Pc {
    fn run(&mut self, limit: u32) -> u32 {
        self.run_with(limit, None)
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn input(&mut self, input: Input) {
        self.board.keyboard.input(input, self.cpu.time);
        if self.system.mouse.input(input) {
            self.board.pic.raise(crate::board::MOUSE_IRQ);
        }
        self.board.plan();
    }

    fn take_printed(&mut self) -> String {
        self.system.take_printed()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.system.take_warnings()
    }

    fn enable_audio(&mut self, sample_rate: u32) {
        self.board.enable_audio(sample_rate);
    }

    fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.board.take_audio()
    }

    fn pc(&self) -> u32 {
        self.cpu.pc()
    }

    fn stack(&self) -> u32 {
        self.cpu.stack()
    }

    fn registers(&self) -> Vec<CpuRegister> {
        use Register::*;
        let registers = &self.cpu.registers;
        let general = ["eax", "ebx", "ecx", "edx", "esi", "edi", "ebp", "esp"]
            .into_iter()
            .zip([Ax, Bx, Cx, Dx, Si, Di, Bp, Sp])
            .map(|(name, it)| CpuRegister { name, value: registers.extended(it), bits: 32 });
        let words = ["cs", "ds", "es", "fs", "gs", "ss"]
            .into_iter()
            .zip([Cs, Ds, Es, Fs, Gs, Ss].map(|segment| registers[segment]))
            .chain([("ip", self.cpu.ip), ("flags", self.cpu.flags.word())])
            .map(|(name, value)| CpuRegister { name, value: value.into(), bits: 16 });
        general.chain(words).collect()
    }

    fn floats(&self) -> Vec<(usize, f64)> {
        (0..8).filter_map(|depth| Some((depth, self.cpu.fpu.number(depth)?))).collect()
    }

    fn flags(&self) -> String {
        let word = self.cpu.flags.word();
        let letters = "ODITSZ A P C".chars().zip((0..12).rev());
        letters.filter(|&(it, bit)| it != ' ' && word >> bit & 1 != 0).map(|(it, _)| it).collect()
    }

    fn peek(&self, address: u32) -> Option<u8> {
        (address < crate::board::MEMORY_END).then(|| self.byte(address))
    }

    fn poke(&mut self, address: u32, byte: u8) {
        self.call(None).set_byte(address, byte);
    }

    fn disassemble(&self, address: u32) -> (String, u32) {
        // A jump's target is an offset, so it needs a segment: the one in use, if that reaches here.
        let offset = address.wrapping_sub(x86::linear(self.cpu.registers[Register::Cs], 0));
        let offset =
            u16::try_from(offset).or(u16::try_from(address.wrapping_sub(load::PSP_ADDRESS)));
        let bytes = std::array::from_fn(|index| self.byte(address.wrapping_add(index as u32)));
        x86::disassemble(&bytes, offset.unwrap_or(address as u16))
    }

    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn size_in_bytes(&self) -> usize {
        size_of::<Pc>() + self.cpu.memory_in_use().len() + self.board.size_in_bytes()
    }
}
