//! The debugger as text commands. It does no I/O of its own.

mod code;
mod reports;

use std::path::PathBuf;

use crate::{
    Breakpoint, Change, Debugger, Direction, Entry, Moment, Position, Stop, Stride, number,
    pictures,
};

const HELP: &str = include_str!("help.txt");
/// In the help, a command's form comes first on its line.
const FORM_WIDTH: usize = 19;
const COMMANDS: &[&str] = &[
    "step", "line", "frame", "continue", "back", "until", "goto", "break", "delete", "list",
    "regs", "palette", "mem", "blits", "profile", "check", "why", "edit", "colour", "revert",
    "shot", "help", "quit", "cpu", "over", "out", "watch", "disasm", "stack", "source", "who",
    "poke",
];
const MOST_BREAKPOINTS: usize = 256;

pub struct Console {
    debugger: Debugger,
    has_told_failure: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// To print, unless it is empty.
    Text(String),
    /// A file to write, and what to print once that is done.
    Shot {
        path: PathBuf,
        png: Vec<u8>,
        text: String,
    },
    Quit,
}

/// Why a command was not carried out.
struct Refusal(String);

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Refusal(message)
    }
}

impl From<scene::Error> for Refusal {
    fn from(error: scene::Error) -> Self {
        Refusal(error.to_string())
    }
}

type Done<T = String> = Result<T, Refusal>;

impl Console {
    /// The longest line that [`execute`](Self::execute) takes, in bytes.
    pub const LONGEST_LINE: usize = 4096;

    pub fn new(debugger: Debugger) -> Self {
        Console { debugger, has_told_failure: false }
    }

    /// The beam position and the instruction, and once the error that ended the program.
    pub fn position(&mut self) -> String {
        let mut text = Position(self.debugger.beam()).to_string();
        let debugger = &self.debugger;
        let code = debugger.computer().and_then(|it| debugger.disassemble(it.pc()).next());
        let is_about_cpu = debugger.is_at_cpu_instruction()
            || !debugger.model().is_amiga() && debugger.event().is_none();
        match (Entry::current(debugger).filter(|_| code.is_none() || !is_about_cpu), code) {
            (Some((state, entry)), None) => text += &format!(": {state}{entry}"),
            (Some((state, entry)), Some(code)) => text += &format!(": {state}{entry}\ncpu: {code}"),
            (None, Some(code)) => text += &format!(": next: {code}"),
            (None, None) => {}
        }
        while let Some(warning) = self.debugger.take_warning() {
            text = format!("warning: {warning}\n{text}");
        }
        if let Some(error) = self.debugger.failure().filter(|_| !self.has_told_failure) {
            self.has_told_failure = true;
            text = format!("the program failed: {error}\n{text}");
        }
        text
    }

    /// Carries out one line, or says why not.
    pub fn execute(&mut self, line: &str) -> Result<Reply, String> {
        if line.len() > Self::LONGEST_LINE {
            return Err(format!("the line is too long: the limit is {} bytes", Self::LONGEST_LINE));
        }
        let (command, rest) = first_word(line);
        self.dispatch(&command, rest).map_err(|Refusal(message)| message)
    }

    fn dispatch(&mut self, command: &str, rest: &str) -> Done<Reply> {
        let words: Vec<&str> = rest.split_whitespace().collect();
        let debugger = &mut self.debugger;
        let text = match (command, &words[..]) {
            ("", _) => String::new(),
            _ if command.starts_with(['#', ';']) => String::new(),
            ("step" | "s" | "line" | "frame" | "continue" | "c" | "cpu" | "over" | "out", _) => {
                self.travel(command, rest, Direction::Forwards)?
            }
            ("back", _) => match first_word(rest) {
                (what, count) if what.starts_with(char::is_alphabetic) => {
                    self.travel(&what, count, Direction::Backwards)?
                }
                _ => self.travel("step", rest, Direction::Backwards)?,
            },
            ("until", _) => {
                let goal = Breakpoint::parse(rest, debugger.model(), debugger.sources())?;
                let stop = debugger.run_until(&goal)?;
                self.stopped(stop)
            }
            ("goto", [frame]) => self.go_to(number(frame)?)?,
            ("break" | "b", []) => reports::breakpoints(debugger),
            ("break" | "b", _) => self.add_breakpoint(rest)?,
            ("watch", [_, ..]) => self.add_breakpoint(&format!("watch {rest}"))?,
            ("disasm", [] | [_] | [_, _]) => code::disassembly(debugger, &words)?,
            ("stack", []) => code::stack(debugger)?,
            ("source", []) => code::source(debugger, 12)?,
            ("source", [count]) => code::source(debugger, number(count)?)?,
            ("who", [address]) => {
                let address = debugger.address_of(address)?;
                let mut inquiry = debugger.writers_of(address, 1, debugger.moment());
                inquiry.finish(debugger)?;
                inquiry.report(debugger)
            }
            ("poke", [address, bytes @ ..]) if !bytes.is_empty() => self.poke(address, bytes)?,
            ("delete", [] | [_]) => self.delete_breakpoint(words.first().copied())?,
            ("list" | "l", []) => reports::list(debugger, 16),
            ("list" | "l", [count]) => reports::list(debugger, number(count)?),
            ("regs" | "r", names) => reports::registers(debugger, names)?,
            ("palette", []) => reports::palette(debugger),
            ("mem", [address]) => reports::memory(debugger, address, 64)?,
            ("mem", [address, count]) => reports::memory(debugger, address, number(count)?)?,
            ("blits", []) => reports::blits(debugger),
            ("profile", []) => crate::Profile::of(debugger.log(), debugger.sources()).to_string(),
            ("check", []) => reports::findings(&debugger.findings()?, debugger),
            ("why", [x, y]) => {
                let mut inquiry = debugger.why(number(x.trim_end_matches(','))?, number(y)?)?;
                inquiry.finish(debugger)?;
                inquiry.report(debugger)
            }
            ("edit", [address, _, ..]) => self.edit(address, &rest[address.len()..])?,
            ("colour" | "color", [index, rgb]) => self.recolour(number(index)?, rgb)?,
            ("revert", []) => {
                debugger.revert(|_| true)?;
                "all edits are taken back".into()
            }
            ("shot", [_, ..]) => return self.shot(rest),
            ("help" | "h" | "?", _) => {
                HELP.trim_end().replace("{patience}", &debugger.patience.to_string())
            }
            ("quit" | "q" | "exit", _) => return Ok(Reply::Quit),
            _ => return Err(usage(command)),
        };
        Ok(Reply::Text(text))
    }

    fn travel(&mut self, command: &str, count: &str, way: Direction) -> Done {
        let stride = match command {
            "step" | "s" => Stride::Instruction,
            "line" => Stride::Line,
            "frame" => Stride::Frame,
            "cpu" => code::computer(&self.debugger).map(|_| Stride::Cpu)?,
            "over" => code::computer(&self.debugger).map(|_| Stride::Over)?,
            "out" => code::computer(&self.debugger).map(|_| Stride::Out)?,
            "continue" | "c" if count.is_empty() => {
                let stop = self.debugger.run(way, self.debugger.patience)?;
                return Ok(self.stopped(stop));
            }
            _ if way == Direction::Backwards => return Err(usage("back")),
            _ => return Err(usage("continue")),
        };
        let count = if count.is_empty() { 1 } else { number(count)? };
        let stop = self.debugger.step(stride, way, count)?;
        Ok(self.stopped(stop))
    }

    fn stopped(&mut self, stop: Stop) -> String {
        let reason = self.debugger.reason(stop).map(|reason| reason + "\n");
        let writer = self
            .debugger
            .watched_write(stop)
            .map(|place| format!("written from {}\n", self.debugger.sources().name(&place)));
        reason.unwrap_or_default() + &writer.unwrap_or_default() + &self.position()
    }

    fn go_to(&mut self, frame: u64) -> Done {
        let patience = self.debugger.patience;
        let last = self.debugger.moment().frame + u64::from(patience);
        self.debugger.go_to(Moment::start_of(frame.min(last)))?;
        Ok(self.stopped(if frame > last { Stop::GaveUp(patience) } else { Stop::Arrived }))
    }

    fn add_breakpoint(&mut self, text: &str) -> Done {
        let breakpoint = Breakpoint::parse(text, self.debugger.model(), self.debugger.sources())?;
        let doubt = self.debugger.doubt(&breakpoint).map(|doubt| format!("\nwarning: {doubt}"));
        let breakpoints = &mut self.debugger.breakpoints;
        if breakpoints.len() >= MOST_BREAKPOINTS {
            return Err(format!("the limit is {MOST_BREAKPOINTS} breakpoints").into());
        }
        let text = format!("breakpoint {}: {breakpoint}", breakpoints.len() + 1);
        breakpoints.push(breakpoint);
        Ok(text + &doubt.unwrap_or_default())
    }

    fn delete_breakpoint(&mut self, which: Option<&str>) -> Done {
        let breakpoints = &mut self.debugger.breakpoints;
        match which.map(number::<usize>).transpose()? {
            None => breakpoints.clear(),
            Some(which) if (1..=breakpoints.len()).contains(&which) => {
                breakpoints.remove(which - 1);
            }
            Some(which) => return Err(format!("there is no breakpoint {which}").into()),
        }
        Ok(reports::breakpoints(&self.debugger))
    }

    fn edit(&mut self, address: &str, operands: &str) -> Done {
        let address = self.debugger.address_of(address)?;
        self.debugger.edit(self.debugger.assemble(address, operands)?)?;
        Ok(Entry::in_memory(address, &self.debugger).to_string())
    }

    fn poke(&mut self, address: &str, bytes: &[&str]) -> Done {
        let first = self.debugger.address_of(address)?;
        let change = |(offset, byte): (u32, &&str)| {
            let address = first.saturating_add(offset);
            self.debugger.peek(address).ok_or(format!("there is no memory at ${address:06x}"))?;
            Ok(Change::Byte { address, value: number(byte)? })
        };
        let changes = (0..).zip(bytes).map(change).collect::<Result<Vec<_>, String>>()?;
        self.debugger.edit(changes)?;
        Ok(reports::memory(&self.debugger, address, bytes.len() as u16)?)
    }

    fn recolour(&mut self, number: u8, text: &str) -> Done {
        let digits = text.trim_start_matches(['#', '$']).trim_start_matches("0x");
        let rgb = match (digits.len(), u32::from_str_radix(digits, 16)) {
            (3 | 4, Ok(word @ ..=0xfff)) => crate::widen_colour(word as u16),
            (6, Ok(rgb)) => rgb,
            _ => return Err(format!("`{text}` is not a colour: write RRGGBB or RGB").into()),
        };
        let count = self.debugger.chips().palette().len();
        if usize::from(number) >= count {
            return Err(format!("this machine has colours 0 to {}", count - 1).into());
        }
        self.debugger.edit(self.debugger.recolour(number, rgb))?;
        Ok(format!("colour {number} is changed from frame {} on", self.debugger.moment().frame))
    }

    fn shot(&self, name: &str) -> Done<Reply> {
        let name = name.trim_matches('"');
        if !name.to_lowercase().ends_with(".png") {
            return Err(format!("`{name}` does not end in .png").into());
        }
        let (log, frame) = (self.debugger.log(), self.debugger.moment().frame);
        // Above the picture, a monitor still shows the frame that has just been finished.
        let (picture, what) = match log.pixels_drawn(self.debugger.moment()) {
            0 if frame > 0 => {
                (self.debugger.chips().bus().frame().clone(), format!("all of frame {}", frame - 1))
            }
            drawn => {
                (pictures::dimmed(&log.picture, drawn), format!("frame {frame} up to the beam"))
            }
        };
        let text = format!("saved {what} as {name}");
        Ok(Reply::Shot { path: name.into(), png: pictures::png(&picture)?, text })
    }
}

/// The first word in lower case, and the rest.
fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_lowercase(), rest.trim())
}

fn usage(command: &str) -> Refusal {
    let command = match command {
        "l" => "list",
        "color" => "colour",
        command => command,
    };
    let is_its = |line: &&str| line.len() > FORM_WIDTH && line.split(' ').next() == Some(command);
    let form = HELP.lines().find(is_its).filter(|_| COMMANDS.contains(&command));
    Refusal(match form {
        Some(line) => format!("usage: {}", line[..FORM_WIDTH].trim_end()),
        None => format!(
            "unknown command `{command}` (`help` lists them){}",
            bus::suggestion(command, COMMANDS.iter().copied())
        ),
    })
}
