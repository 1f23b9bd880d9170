//! Breakpoints. They keep the names that the user gave, so they follow the source through a reload.

use std::fmt;
use std::path::Path;

use amiga::{FRAME_LINES, LINE_CLOCKS};
use bus::{Model, Step};
use drivers::settings::parse_integer;

use crate::{Actor, Event, Log, Moment, Register, SourceMap};

/// What [`Breakpoint::parse`] reads.
pub const BREAKPOINT_FORMS: &str =
    "ADDRESS, LABEL, FILE:LINE or :LINE, REGISTER, beam LINE [CLOCK], or port PORT";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// The copper runs the instruction at this address.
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
}

impl Breakpoint {
    pub fn parse(text: &str, model: Model, sources: &SourceMap) -> Result<Self, String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let keyword = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
        let parsed = match (keyword.as_str(), &words[..]) {
            ("beam" | "line", [_, line]) => Breakpoint::Beam { line: number(line)?, clock: 0 },
            ("beam" | "line", [_, line, clock]) => {
                Breakpoint::Beam { line: number(line)?, clock: number(clock)? }
            }
            ("port", [_, port]) => Breakpoint::Port(number(port)?),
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
            (Err(_), Err(why)) if map.assembly().is_none() => Err(why),
            (Err(_), Err(_)) => {
                let registers = bus::custom::ALL.iter().map(|&(name, _)| name);
                let hint = bus::suggestion(text, map.labels().chain(registers));
                Err(format!("no label or register is called `{text}`{hint}"))
            }
        }
    }

    /// Why it can never be met, if that is plain to see.
    pub fn refusal(&self, model: Model, sources: &SourceMap) -> Option<String> {
        match *self {
            Breakpoint::Address(_) if !model.is_amiga() => {
                Some("the VGA has no copper; for a port, write `port $3c8`".into())
            }
            Breakpoint::Address(address) if address % 2 != 0 || !model.holds(address, 4) => {
                Some(format!("${address:06x} is not an even address in chip RAM"))
            }
            Breakpoint::Label(ref name) => sources.address_of(name).err(),
            Breakpoint::Source { .. } if sources.assembly().is_some() => {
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

    /// The copper instructions that it is on.
    pub fn addresses(&self, sources: &SourceMap) -> Vec<u32> {
        match (self, sources.assembly()) {
            (Breakpoint::Address(address), _) => vec![*address],
            (Breakpoint::Label(name), Some(assembly)) => Vec::from_iter(assembly.label(name)),
            (Breakpoint::Source { file, line }, Some(assembly)) => {
                assembly.addresses_of(file, *line)
            }
            _ => Vec::new(),
        }
    }

    /// The moments of a frame at which it is met, in order.
    pub(crate) fn hits(&self, log: &Log, sources: &SourceMap) -> Vec<Moment> {
        if let Breakpoint::Beam { line, clock } = *self {
            return Vec::from_iter(log.arrival(line, clock));
        }
        let addresses = self.addresses(sources);
        let is_hit = |event: &&Event| match (self, &event.actor) {
            (Breakpoint::Register(register), _) => {
                event.write.is_some_and(|write| write.register == *register)
            }
            // A label or a line can also stand between an instruction's two words.
            (_, Actor::Copper(ran)) => {
                addresses.iter().any(|address| (ran.address..ran.address + 4).contains(address))
            }
            (Breakpoint::Source { file, line }, Actor::Cpu { origin, .. }) => {
                addresses.is_empty()
                    && origin.line() == *line
                    && Path::new(origin.file()).ends_with(file)
            }
            (&Breakpoint::Port(wanted), Actor::Cpu { step, .. }) => match *step {
                Step::Out { port, .. } => port == wanted,
                Step::OutW { port, .. } => port == wanted || port.wrapping_add(1) == wanted,
                _ => false,
            },
            _ => false,
        };
        log.events.iter().filter(is_hit).map(|event| event.at).collect()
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
