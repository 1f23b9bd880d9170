//! Hands out the lines of files, macros and repeats in the order in which they are assembled.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::line::Line;
use super::macros::Call;
use super::source::{Location, Source};
use crate::diagnostic::Fault;
use crate::limit;

/// Some lines of a file.
#[derive(Clone)]
pub struct Block {
    source: Arc<Source>,
    lines: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    File,
    /// With the number of `if`s that were open at the call.
    Macro(usize),
    Repeat {
        count: i32,
    },
}

/// A block that is being read.
struct Frame {
    block: Block,
    kind: Kind,
    next: usize,
    /// The innermost repeat's round, counted from 0, or -1 outside any.
    round: i32,
    call: Option<Rc<Call>>,
    caller: Option<Arc<Location>>,
}

/// A stack of its own, so that deep nesting meets a limit and not the end of the real stack.
pub struct Reader {
    frames: Vec<Frame>,
    lines_read: usize,
    bytes_read: usize,
}

impl Reader {
    pub fn new(main: Arc<Source>) -> Self {
        let block = Block { lines: 0..main.line_count(), source: main };
        let frame = Frame { block, kind: Kind::File, next: 0, round: -1, call: None, caller: None };
        Reader { frames: vec![frame], lines_read: 0, bytes_read: 0 }
    }

    pub fn next_line(&mut self) -> Option<Location> {
        loop {
            let frame = self.frames.last_mut()?;
            if frame.next < frame.block.lines.end {
                frame.next += 1;
                let (source, caller) = (Arc::clone(&frame.block.source), frame.caller.clone());
                return Some(Location {
                    source,
                    index: frame.next - 1,
                    visit: self.lines_read,
                    caller,
                });
            }
            match frame.kind {
                Kind::Repeat { count } if frame.round + 1 < count => {
                    frame.round += 1;
                    frame.next = frame.block.lines.start;
                }
                _ => _ = self.frames.pop(),
            }
        }
    }

    pub fn lines_read(&self) -> usize {
        self.lines_read
    }

    /// Counts a line against the limits.
    pub fn charge(&mut self, text: &str) -> Result<(), Fault> {
        self.lines_read += 1;
        self.charge_bytes(text.len())
    }

    /// Counts other work, such as the text that a macro made of a line.
    pub fn charge_bytes(&mut self, bytes: usize) -> Result<(), Fault> {
        self.bytes_read += bytes;
        if self.lines_read <= limit::LINES && self.bytes_read <= limit::TEXT_BYTES {
            return Ok(());
        }
        Fault::fatal(format!(
            "with its repeats, macros and includes the source is too long: the limit is {} lines \
             or {} MiB",
            limit::LINES,
            limit::TEXT_BYTES >> 20
        ))
    }

    /// The macro call that the current line belongs to.
    pub fn call(&self) -> Option<&Rc<Call>> {
        self.frames.last()?.call.as_ref()
    }

    /// `REPTN`.
    pub fn round(&self) -> i32 {
        self.frames.last().map_or(-1, |frame| frame.round)
    }

    /// Takes the lines up to and with the `close` that matches the `open` just read.
    pub fn take_block(&mut self, open: &str, close: &str) -> Result<Block, Fault> {
        let nests = open.ends_with("rept");
        let top = self.frames.len() - 1;
        let frame = &self.frames[top];
        let (source, lines) = (Arc::clone(&frame.block.source), frame.next..frame.block.lines.end);
        let mut depth = 1;
        for index in lines.clone() {
            self.charge(source.line(index))?;
            let line = Line::parse(source.line(index));
            let is = |name: &str| {
                let alone = line.label.filter(|_| line.operation.is_empty() && name == "erem");
                alone.unwrap_or(line.operation).eq_ignore_ascii_case(name)
            };
            depth += i32::from(nests && is(open)) - i32::from(is(close));
            if depth == 0 {
                self.frames[top].next = index + 1;
                return Ok(Block { source, lines: lines.start..index + 1 });
            }
        }
        Fault::fatal(format!("this `{open}` has no `{close}`"))
    }

    /// Whether the line just read is the last of a macro or repeat, which is its `endm` or `endr`.
    pub fn is_closing_line(&self) -> bool {
        let top = self.frames.last();
        top.is_some_and(|frame| frame.kind != Kind::File && frame.next == frame.block.lines.end)
    }

    pub fn include(&mut self, source: Arc<Source>) -> Result<(), Fault> {
        // Files may include each other behind `ifnd` guards, which soon stop it.
        let is_open =
            |frame: &&Frame| frame.kind == Kind::File && Arc::ptr_eq(&frame.block.source, &source);
        if self.frames.iter().filter(is_open).count() >= limit::SELF_INCLUDES {
            let limit = limit::SELF_INCLUDES;
            return Fault::fatal(format!("the file includes itself: the limit is {limit} deep"));
        }
        self.push(Block { lines: 0..source.line_count(), source }, Kind::File)?.call = None;
        Ok(())
    }

    pub fn repeat(&mut self, block: Block, count: i32) -> Result<(), Fault> {
        if count > 0 {
            self.push(block, Kind::Repeat { count })?.round = 0;
        }
        Ok(())
    }

    pub fn enter_macro(
        &mut self,
        body: Block,
        call: Call,
        site: &Location,
        open_conditions: usize,
    ) -> Result<(), Fault> {
        let frame = self.push(body, Kind::Macro(open_conditions))?;
        frame.call = Some(Rc::new(call));
        frame.caller = Some(Arc::new(site.clone()));
        Ok(())
    }

    /// Leaves the innermost macro, and returns how many `if`s were open when it was called.
    pub fn exit_macro(&mut self) -> Option<usize> {
        let mut frames = self.frames.iter().enumerate().rev();
        let (index, open_conditions) = frames.find_map(|(index, frame)| match frame.kind {
            Kind::Macro(open_conditions) => Some((index, open_conditions)),
            _ => None,
        })?;
        self.frames.truncate(index);
        Some(open_conditions)
    }

    /// Reads no more.
    pub fn stop(&mut self) {
        self.frames.clear();
    }

    fn push(&mut self, block: Block, kind: Kind) -> Result<&mut Frame, Fault> {
        let outer = self.frames.last().filter(|_| self.frames.len() <= limit::NESTING);
        let Some(outer) = outer else {
            return Fault::fatal(format!(
                "macros, repeats and includes nest too deeply: the limit is {}",
                limit::NESTING
            ));
        };
        let (round, call, caller) = (outer.round, outer.call.clone(), outer.caller.clone());
        let next = block.lines.start;
        Ok(self.frames.push_mut(Frame { block, kind, next, round, call, caller }))
    }
}
