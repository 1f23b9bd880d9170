//! Breakpoints. They keep the names that the user gave, so they follow the source through a reload.

mod condition;
mod hits;

use std::fmt;

use amiga::{FRAME_LINES, LINE_CLOCKS};
use bus::Model;
use drivers::settings::parse_integer;

use crate::{Register, SourceMap};
pub use condition::Condition;
pub(crate) use hits::level_or_vector;

/// What [`Breakpoint::parse`] reads.
pub const BREAKPOINT_FORMS: &str = "ADDRESS, LABEL, FILE:LINE or :LINE, REGISTER, beam LINE [CLOCK], \
    port PORT, watch ADDRESS [BYTES], interrupt [N] or exception [N], and then perhaps: if CONDITION";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// The copper has run the instruction at this address, or a real CPU is about to.
    Address(u32),
    Label(String),
    /// An instruction from this line runs, or the CPU makes an access from it. The end of a path
    /// does for `file`, and an empty one stands for any.
    Source {
        file: String,
        line: u32,
    },
    Beam {
        line: u16,
        clock: u16,
    },
    /// The copper or the CPU writes it.
    Register(Register),
    Port(u16),
    /// The CPU or the blitter writes to some of the bytes at an address or label.
    Watch {
        place: String,
        bytes: u32,
    },
    /// A real CPU starts a handler: any, or that of an Amiga's level or a PC's vector.
    Interrupt(Option<u8>),
    /// The same for traps and faults, by vector.
    Exception(Option<u8>),
    If(Box<Breakpoint>, Condition),
}

impl Breakpoint {
    pub fn parse(text: &str, model: Model, sources: &SourceMap) -> Result<Self, String> {
        if let Some((place, condition)) = text.split_once(" if ") {
            let breakpoint = Breakpoint::parse(place, model, sources)?.into();
            return Ok(Breakpoint::If(breakpoint, Condition::parse(condition, model, sources)?));
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let keyword = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
        let parsed = match (keyword.as_str(), &words[..]) {
            ("beam" | "line", [_, line]) => Breakpoint::Beam { line: number(line)?, clock: 0 },
            ("beam" | "line", [_, line, clock]) => {
                Breakpoint::Beam { line: number(line)?, clock: number(clock)? }
            }
            ("port", [_, port]) => Breakpoint::Port(number(port)?),
            ("watch", [_, place]) => Breakpoint::watch(place, None, model)?,
            ("watch", [_, place, bytes]) => Breakpoint::watch(place, Some(number(bytes)?), model)?,
            ("interrupt" | "irq", [_] | [_, _]) => {
                Breakpoint::Interrupt(words.get(1).map(|it| number(it)).transpose()?)
            }
            ("exception", [_] | [_, _]) => {
                Breakpoint::Exception(words.get(1).map(|it| number(it)).transpose()?)
            }
            ("address", [_, address]) => Breakpoint::Address(number(address)?),
            ("label", [_, label]) => Breakpoint::Label((*label).to_owned()),
            ("register" | "reg" | "write", [_, name]) => match parse_integer::<u32>(name) {
                Some(address) if model.is_amiga() => {
                    Breakpoint::Register(Register::Custom(address as u16 & 0x1fe))
                }
                _ => Breakpoint::Register(Register::named(name, model)?),
            },
            _ => Breakpoint::parse_without_keyword(text.trim(), model, sources)?,
        };
        parsed.refusal(model, sources).map_or(Ok(parsed), Err)
    }

    /// With no size, a word of an Amiga's memory or a byte of a PC's. The copper writes only
    /// registers, so those can be watched too.
    fn watch(text: &str, bytes: Option<u32>, model: Model) -> Result<Self, String> {
        let (place, size) = condition::split_size(text);
        let bytes = bytes.or(size).unwrap_or(if model.is_amiga() { 2 } else { 1 });
        Ok(match (parse_integer(place), Register::named(place, model)) {
            _ if bytes == 0 => return Err("a watchpoint needs at least one byte".into()),
            (Some(address @ 0xdff000..=0xdff1ff_u32), _) if model.is_amiga() => {
                Breakpoint::Register(Register::Custom(address as u16 & 0x1fe))
            }
            (_, Ok(register)) => Breakpoint::Register(register),
            _ => Breakpoint::Watch { place: place.to_owned(), bytes },
        })
    }

    pub fn without_condition(&self) -> &Breakpoint {
        if let Breakpoint::If(breakpoint, _) = self { breakpoint } else { self }
    }

    fn parse_without_keyword(text: &str, model: Model, map: &SourceMap) -> Result<Self, String> {
        if let Some((file, line)) = text.rsplit_once(':') {
            return Ok(Breakpoint::Source { file: file.to_owned(), line: number(line)? });
        }
        if text.is_empty() || text.contains(char::is_whitespace) {
            return Err(format!("a breakpoint is {BREAKPOINT_FORMS}"));
        }
        if text.starts_with(|first: char| first == '$' || first.is_ascii_digit()) {
            return number(text).map(Breakpoint::Address);
        }
        match (map.address_of(text), Register::named(text, model)) {
            (Ok(_), _) => Ok(Breakpoint::Label(text.to_owned())),
            (_, Ok(register)) => Ok(Breakpoint::Register(register)),
            (Err(_), Err(why)) if map.labels().next().is_none() => Err(why),
            (Err(_), Err(_)) => {
                let registers = bus::custom::ALL.iter().map(|&(name, _)| name);
                let hint = bus::suggestion(text, map.labels().chain(registers));
                Err(format!("no label or register is called `{text}`{hint}"))
            }
        }
    }

    /// Why it can never be met, if that is plain to see.
    pub fn refusal(&self, model: Model, sources: &SourceMap) -> Option<String> {
        let is_real = sources.has_real_cpu();
        match *self.without_condition() {
            Breakpoint::Address(address) if is_real => (model.is_amiga() && address % 2 != 0)
                .then(|| format!("${address:06x} is odd, so no instruction starts there")),
            Breakpoint::Interrupt(_) | Breakpoint::Exception(_) if !is_real => {
                Some("this program runs on an ideal CPU, which has no handlers".into())
            }
            Breakpoint::Address(_) if !model.is_amiga() => {
                Some("the VGA has no copper; for a port, write `port $3c8`".into())
            }
            Breakpoint::Address(address) if address % 2 != 0 || !model.holds(address, 4) => {
                Some(format!("${address:06x} is not an even address in chip RAM"))
            }
            Breakpoint::Label(ref name) | Breakpoint::Watch { place: ref name, .. } => {
                sources.address_of(name).err()
            }
            Breakpoint::Source { .. } if is_real || sources.assembly().is_some() => {
                self.addresses(sources).is_empty().then(|| format!("{self} gives no instruction"))
            }
            Breakpoint::Beam { line, clock }
                if model.is_amiga() && (line >= FRAME_LINES || clock >= LINE_CLOCKS) =>
            {
                let (line, clock) = (FRAME_LINES - 1, LINE_CLOCKS - 1);
                Some(format!(
                    "the last line is ${line:x} ({line}), the last clock ${clock:x} ({clock})"
                ))
            }
            Breakpoint::Port(_) if model.is_amiga() => Some("the Amiga has no ports".into()),
            _ => None,
        }
    }

    /// The instructions that it is on, the copper's or a real CPU's.
    pub fn addresses(&self, sources: &SourceMap) -> Vec<u32> {
        match self.without_condition() {
            Breakpoint::Address(address) => vec![*address],
            Breakpoint::Label(name) => Vec::from_iter(sources.address_of(name)),
            Breakpoint::Source { file, line } => sources.addresses_of(file, *line),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Breakpoint::Address(address) => write!(f, "address ${address:06x}"),
            Breakpoint::Label(name) => write!(f, "label {name}"),
            Breakpoint::Source { file, line } if file.is_empty() => write!(f, "source line {line}"),
            Breakpoint::Source { file, line } => write!(f, "{file}:{line}"),
            Breakpoint::Beam { line, clock } => {
                write!(f, "beam at line ${line:02x}, clock ${clock:02x}")
            }
            Breakpoint::Register(register) => write!(f, "write to {register}"),
            Breakpoint::Watch { place, bytes: 1 } => write!(f, "write to the byte at {place}"),
            Breakpoint::Watch { place, bytes } => {
                write!(f, "write to the {bytes} bytes at {place}")
            }
            Breakpoint::Interrupt(None) => f.write_str("any interrupt"),
            Breakpoint::Interrupt(Some(number)) => write!(f, "interrupt {number}"),
            Breakpoint::Exception(None) => f.write_str("any exception"),
            Breakpoint::Exception(Some(vector)) => write!(f, "exception {vector}"),
            Breakpoint::If(breakpoint, condition) => write!(f, "{breakpoint} if {condition}"),
            Breakpoint::Port(port) => write!(f, "write to port ${port:03x}"),
        }
    }
}

/// Decimal, or hexadecimal after `$` or `0x`.
pub fn number<T: TryFrom<i128>>(text: &str) -> Result<T, String> {
    parse_integer(text).ok_or_else(|| match parse_integer::<i128>(text) {
        Some(_) => format!("{text} is out of range"),
        None => format!("`{text}` is not a number: write decimal, or hexadecimal after $ or 0x"),
    })
}
