//! A stand-in for the operating system: the calls and fields with which demos take the machine,
//! load their files and give it back.
//!
//! There is one task. The structures that programs look into lie in the Amiga's memory. A call goes
//! through its library's jump table into the ROM, and there either to 68000 code in `rom.s` or to
//! an A-line opcode, which [`System::serve`] answers.

mod access;
mod bitmaps;
mod cia_resource;
mod console;
mod devices;
mod dos;
mod exceptions;
mod exec;
mod files;
mod format;
mod graphics;
mod heap;
mod input;
mod intuition;
mod layout;
mod libraries;
mod lists;
mod loader;
mod math;
mod messages;
mod power_on;
mod rom;
mod shell;
mod utility;

use std::collections::BTreeSet;
use std::sync::Arc;

use bus::{Bus as _, Model};
use guest::{Status, Symbols};

pub(crate) use files::Volume;
pub use rom::is_rom;

use crate::cpu::Hardware;
use access::SP;
use libraries::LIBRARIES;
use rom::Entry;

/// What a call takes, in colour clocks, besides the work that grows with its arguments.
const CALL_CLOCKS: u32 = 40;
const MOST_WARNINGS: usize = 20;

#[derive(Clone)]
pub(crate) struct System {
    pub hardware: Hardware,
    pub status: Status,
    pub symbols: Arc<Symbols>,
    pub console: console::Console,
    /// Those that nobody has collected yet.
    pub warnings: Vec<String>,
    warned: BTreeSet<String>,
    /// The last thing that the program asked for in vain.
    last_refusal: Option<String>,
    /// It has opened graphics.library.
    wants_display: bool,
    bases: Bases,
    display: graphics::Display,
    files: files::Files,
    input: input::InputDevice,
    loaded: Vec<Arc<loader::Loaded>>,
    shell: shell::Shell,
    /// The requests that timer.device has yet to answer, each with the colour clock at which to.
    timers: Vec<(u32, u64)>,
}

/// Where the system's own structures are.
#[derive(Clone, Default)]
struct Bases {
    exec: u32,
    graphics: u32,
    input: u32,
    process: u32,
    cli: u32,
    /// Of the task's stack.
    stack_top: u32,
}

/// How a call ends.
enum Reply {
    /// It returns this in d0.
    Value(u32),
    Nothing,
    /// The CPU goes on here, and not with the caller.
    Jump(u32),
    /// The program cannot go on, for this reason.
    Stop(String),
}

impl From<u32> for Reply {
    fn from(value: u32) -> Self {
        Reply::Value(value)
    }
}

impl System {
    /// Does what the A-line opcode that the CPU has just run stands for.
    pub fn serve(&mut self) {
        let address = self.hardware.core.ppc & access::ADDRESS_MASK;
        self.hardware.spend(CALL_CLOCKS);
        let reply = match rom::entry(address) {
            Entry::Service(name) => self.service(name),
            Entry::Exception(vector) => Some(self.exception(vector)),
            Entry::Function(library, offset) => self.function(library, offset),
            Entry::Nothing => None,
        };
        let lost =
            || Reply::Stop(format!("it jumped to ${address:06x}, and there is no Kickstart"));
        match reply.unwrap_or_else(lost) {
            Reply::Value(value) => {
                self.set_d(0, value);
                self.hardware.jump(rom::address("return"));
            }
            Reply::Nothing => self.hardware.jump(rom::address("return")),
            Reply::Jump(address) => self.hardware.jump(address),
            Reply::Stop(cause) => self.stop(cause, self.caller()),
        }
    }

    fn service(&mut self, name: &str) -> Option<Reply> {
        Some(match name {
            "reset" => self.end(0),
            "boot_block_returned" => self.boot_block_returned(),
            "next_command" => self.next_command(),
            "command_returned" => self.command_returned(),
            "unhandled_exception" => {
                let vector = self.pop() as u8;
                self.unhandled_exception(vector)
            }
            "frame_number" => (self.hardware.chips.beam().frame as u32).into(),
            "vertical_blank" => {
                self.show_view();
                self.answer_timers();
                self.mouse_event().into()
            }
            "key_event" => self.key_event(self.d(0) as u8).into(),
            "format_text" => self.format_for_raw_do_fmt().into(),
            _ => return None,
        })
    }

    fn function(&mut self, library: usize, offset: i32) -> Option<Reply> {
        let library = LIBRARIES.get(library)?;
        let function = library.function(offset);
        let reply = function.and_then(|function| match (library.stem, function) {
            (device, "BeginIO") => Some(self.begin_io(device)),
            (_, "AbortIO") => Some(self.abort_io()),
            ("exec", _) => self.exec(function),
            ("dos", _) => self.dos(function),
            ("graphics", _) => self.graphics(function),
            ("intuition", _) => self.intuition(function),
            ("cia", _) => self.cia_resource(function),
            ("timer", _) => self.timer(function),
            ("utility", _) => self.utility(function),
            ("diskfont", _) => self.bitmaps(function),
            ("expansion", "FindConfigDev") => Some(0.into()),
            // Nobody else uses the ports, so they are always free.
            ("misc", _) => Some(0.into()),
            ("potgo", "AllocPotBits" | "FreePotBits") => Some(Reply::Nothing),
            _ => self.math(function),
        });
        reply.or_else(|| {
            let function = function.map_or(format!("function {offset}"), str::to_owned);
            Some(self.lacks(&format!("{function} of {}", library.name)))
        })
    }

    fn lacks(&mut self, what: &str) -> Reply {
        self.give_up_command(format!("it called {what}, which Rasterbox does not have"))
    }

    /// The instruction that called the system, as far as the stack tells.
    fn caller(&self) -> u32 {
        const MOST_LONGS: u32 = 8;
        let call_before = |after: u32| {
            let is_call = |&length: &u32| match self.word(after.wrapping_sub(length)) {
                0x4e90..=0x4e97 | 0x6101..=0x61ff => length == 2,
                0x4ea8..=0x4eb8 | 0x4eba | 0x4ebb | 0x6100 => length == 4,
                0x4eb9 => length == 6,
                _ => false,
            };
            [4, 2, 6].into_iter().find(is_call).and_then(|length| after.checked_sub(length))
        };
        let stack = (0..MOST_LONGS).map(|index| self.pointer(self.a(SP) + 4 * index));
        let mut calls = stack.filter(|&after| !self.hardware.is_rom(after)).filter_map(call_before);
        calls.next().unwrap_or(self.hardware.core.ppc & access::ADDRESS_MASK)
    }

    /// Leaves the CPU at the instruction that is to blame.
    pub fn stop(&mut self, cause: String, address: u32) {
        let origin = self.symbols.line_at(address).cloned();
        self.hardware.jump(address);
        self.status = Status::Stopped { cause: host::printable_line(&cause), address, origin };
    }

    fn end(&mut self, code: i32) -> Reply {
        self.status = Status::Ended(code);
        Reply::Jump(rom::address("command_returned"))
    }

    /// Each warning is given once.
    pub fn warn(&mut self, warning: &str) {
        let warning = host::printable_line(warning);
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }

    fn note_lack_of(&mut self, name: &str) {
        self.last_refusal = Some(format!("it asked for {name}, which Rasterbox does not have"));
    }

    /// What may explain why a program has ended without a picture.
    pub fn explain_early_end(&mut self) {
        if let Some(refusal) = self.last_refusal.take() {
            self.warn(&format!("the program showed nothing, perhaps because {refusal}"));
        } else if !self.is_aga() && (self.wants_display || self.console.mentions_aga) {
            self.warn("the program showed nothing: if it is for the A1200, use `--machine aga`");
        }
    }

    fn is_aga(&self) -> bool {
        self.hardware.chips.model() == Model::Aga
    }
}
