//! Reads a trace a line at a time.

use std::str::SplitWhitespace;

use super::VERSION;
use crate::{Model, Step, Wait, suggestion};

const MAGIC: &str = "rasterbox-trace";
const SHARED_STEPS: [&str; 6] = ["mem", "fill", "frame", "line", "delay", "loop"];
const AMIGA_STEPS: [&str; 3] = ["reg", "blit", "filter"];
const VGA_STEPS: [&str; 4] = ["out", "outw", "in", "peek"];

/// What a line of a trace can say, after the two opening ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// Do this.
    Step(Step),
    /// The steps after this repeat for ever.
    Loop,
}

/// A mistake in a trace.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: u32,
    /// The cause.
    pub message: String,
}

/// Give it each [`line`](Self::line) in turn, then [`finish`](Self::finish).
#[derive(Clone, Debug, Default)]
pub struct Parser {
    line: u32,
    has_version: bool,
    model: Option<Model>,
    loop_line: Option<u32>,
    loop_waits: bool,
}

impl Parser {
    /// Reads the next line. Blank lines, comments and the opening lines give `None`.
    pub fn line(&mut self, text: &str) -> Result<Option<Entry>, ParseError> {
        self.line = self.line.saturating_add(1);
        let text = text.trim_start_matches('\u{feff}');
        let text = text.split_once('#').map_or(text, |(before, _)| before);
        let mut words = text.split_whitespace();
        let Some(keyword) = words.next() else { return Ok(None) };
        let mut operands = Operands { keyword: &keyword.to_ascii_lowercase(), words };
        let entry = self.entry(&mut operands).and_then(|entry| operands.end().map(|()| entry));
        entry.map_err(|message| ParseError { line: self.line, message })
    }

    /// How many lines have been read.
    pub fn line_number(&self) -> u32 {
        self.line
    }

    /// Checks that the trace is complete, and returns its machine.
    pub fn finish(&self) -> Result<Model, ParseError> {
        let error = |line: u32, message: &str| ParseError { line, message: message.to_owned() };
        match (self.model, self.loop_line) {
            (None, _) => Err(error(self.line.max(1), &self.missing_opening())),
            (_, Some(line)) if !self.loop_waits => {
                Err(error(line, "a wait, such as `frame`, must follow `loop`"))
            }
            (Some(model), _) => Ok(model),
        }
    }

    fn missing_opening(&self) -> String {
        if self.has_version {
            "the second step must be `machine vga`, `machine ocs` or `machine aga`".to_owned()
        } else {
            format!("a trace must start with `{MAGIC} {VERSION}`")
        }
    }

    fn entry(&mut self, operands: &mut Operands<'_>) -> Result<Option<Entry>, String> {
        match (self.model, operands.keyword) {
            (None, MAGIC) if !self.has_version => {
                let version: u32 = operands.number("version")?;
                if version != VERSION {
                    return Err(format!(
                        "this trace has version {version:x}, and this Rasterbox reads {VERSION}"
                    ));
                }
                self.has_version = true;
                Ok(None)
            }
            (None, "machine") if self.has_version => {
                let model = operands.word("name")?.parse::<Model>();
                self.model = Some(model.map_err(|error| error.to_string())?);
                Ok(None)
            }
            (None, _) => Err(self.missing_opening()),
            (Some(_), "loop") => match self.loop_line.replace(self.line) {
                Some(first) => Err(format!("a second `loop`: the first is on line {first}")),
                None => Ok(Some(Entry::Loop)),
            },
            (Some(model), _) => {
                let step = step(model, operands)?;
                self.loop_waits |= self.loop_line.is_some() && matches!(step, Step::Wait(_));
                Ok(Some(Entry::Step(step)))
            }
        }
    }
}

fn step(model: Model, operands: &mut Operands<'_>) -> Result<Step, String> {
    let (own, foreign): (&[&str], &[&str]) =
        if model.is_amiga() { (&AMIGA_STEPS, &VGA_STEPS) } else { (&VGA_STEPS, &AMIGA_STEPS) };
    Ok(match operands.keyword {
        keyword if foreign.contains(&keyword) => {
            return Err(format!("`{keyword}` is not a step of machine {model}"));
        }
        "mem" => {
            let (address, bytes) = (operands.number("address")?, operands.bytes()?);
            check_range(model, address, bytes.len())?;
            Step::Mem { address, bytes }
        }
        "fill" => {
            let (address, count) = (operands.number("address")?, operands.number("count")?);
            check_range(model, address, count as usize)?;
            Step::Fill { address, count, byte: operands.number("byte")? }
        }
        "peek" => {
            let address = operands.number("address")?;
            check_range(model, address, 1)?;
            Step::Peek { address }
        }
        "reg" => match operands.number::<u16>("offset")? {
            offset if offset & !0x1fe == 0 => Step::Reg { offset, value: operands.number("word")? },
            offset => return Err(format!("register offset {offset:x} is not even and below 200")),
        },
        "filter" => match operands.number::<u8>("switch")? {
            switch @ (0 | 1) => Step::Filter { on: switch == 1 },
            other => return Err(format!("the filter is 0 or 1, not {other:x}")),
        },
        "out" => Step::Out { port: operands.number("port")?, value: operands.number("byte")? },
        "outw" => Step::OutW { port: operands.number("port")?, value: operands.number("word")? },
        "in" => Step::In { port: operands.number("port")? },
        "frame" => Step::Wait(Wait::Frame),
        "line" => Step::Wait(Wait::Line(operands.number("line number")?)),
        "delay" => Step::Wait(Wait::Delay(operands.number("count")?)),
        "blit" => Step::Wait(Wait::Blit),
        keyword @ (MAGIC | "machine") => {
            return Err(format!("`{keyword}` may stand only once, at the top"));
        }
        keyword => {
            let hint = suggestion(keyword, SHARED_STEPS.iter().chain(own).copied());
            return Err(format!("unknown step `{keyword:.40}`{hint}"));
        }
    })
}

fn check_range(model: Model, address: u32, count: usize) -> Result<(), String> {
    let memory = model.memory();
    if model.holds(address, count) {
        return Ok(());
    }
    Err(format!(
        "{count:x} byte(s) at {address:x} reach outside the memory of machine {model}: \
         the limit is {:x} to {:x}",
        memory.start,
        memory.end - 1
    ))
}

/// The words that follow a step's keyword.
struct Operands<'a> {
    keyword: &'a str,
    words: SplitWhitespace<'a>,
}

impl<'a> Operands<'a> {
    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.words.next().ok_or_else(|| format!("`{}` lacks its {what}", self.keyword))
    }

    fn number<T: TryFrom<u64>>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word(what)?;
        if !word.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(format!("the {what} `{word:.40}` is not hexadecimal with no prefix"));
        }
        let number = u64::from_str_radix(word, 16).ok().and_then(|wide| T::try_from(wide).ok());
        number.ok_or_else(|| {
            let limit = "ff".repeat(size_of::<T>());
            format!("the {what} `{word:.40}` is too large: the limit is {limit}")
        })
    }

    fn bytes(&mut self) -> Result<Vec<u8>, String> {
        hex::decode(self.word("bytes")?)
            .map_err(|error| format!("the bytes are not pairs of hexadecimal digits: {error}"))
    }

    fn end(&mut self) -> Result<(), String> {
        match self.words.next() {
            Some(word) => Err(format!("`{word:.40}` is one word too many for `{}`", self.keyword)),
            None => Ok(()),
        }
    }
}
