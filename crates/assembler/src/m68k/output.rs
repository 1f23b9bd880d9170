//! The bytes of one instruction or item of data, as they are put together.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::form::Cpu;
use crate::diagnostic::Fault;
use crate::value::{Anchor, Value};

/// A value that does not fit is noted and still takes its room, so that labels keep still.
#[derive(Debug)]
pub struct Output {
    /// Where the first byte goes.
    start: Value,
    pub bytes: Vec<u8>,
    /// Each long that holds an address, and the section that it points into.
    pub relocations: Vec<(u32, usize)>,
    pub fault: Option<Fault>,
    pub warning: Option<String>,
    /// What the author asked for needs this.
    pub cpu: Cpu,
    /// A displacement that is too long for a 68000 may take a 68020's mode.
    pub may_widen: bool,
    pub is_widened: bool,
}

impl Output {
    pub fn at(start: Value) -> Self {
        let (bytes, relocations, fault, warning, cpu, may_widen, is_widened) = Default::default();
        Output { start, bytes, relocations, fault, warning, cpu, may_widen, is_widened }
    }

    /// Where the next byte goes.
    pub fn here(&self) -> Value {
        self.start + Value::from(self.bytes.len() as i32)
    }

    pub fn word(&mut self, word: u16) {
        self.bytes.extend(word.to_be_bytes());
    }

    pub fn long(&mut self, value: Value) {
        match value.anchor {
            Anchor::Section { index, times: 1 } => {
                self.relocations.push((self.bytes.len() as u32, index.into()));
            }
            _ => _ = self.known(value),
        }
        self.bytes.extend(value.number.to_be_bytes());
    }

    /// The number of a value that goes where the loader cannot correct it.
    pub fn known(&mut self, value: Value) -> i32 {
        let why = match value.anchor {
            Anchor::None | Anchor::Fixed => return value.number,
            Anchor::Section { times: 1, .. } => {
                "an address needs a long here, as it is only known once the program is loaded"
            }
            _ => {
                "an address is only known once the program is loaded, so all that can be done \
                 with one is to add a number, or to subtract a label of the same section"
            }
        };
        self.fault.get_or_insert(Fault::Unlinkable(why.into()));
        value.number
    }

    /// A number that must lie in `range`. `what` names it in the message.
    pub fn within(&mut self, value: Value, range: RangeInclusive<i32>, what: &str) -> u16 {
        let number = self.known(value);
        if !range.contains(&number) {
            let (least, most) = range.into_inner();
            self.refuse(format!("{what} is {number}: it must be from {least} to {most}"));
        }
        number as u16
    }

    /// A byte or word, signed or not. An address loses its upper bits, with a warning.
    pub fn narrow(&mut self, value: Value, bits: u32, least: i32, what: impl Display) -> u16 {
        let number = self.known(value);
        if !(least..1 << bits).contains(&number) {
            let unit = if bits == 8 { "byte" } else { "word" };
            if value.is_address() {
                self.warn(format!(
                    "{what} is the address ${number:x}: only its low {unit} is kept"
                ));
            } else {
                self.refuse(format!("{what} is {number} (${number:x}): too large for a {unit}"));
            }
        }
        (number & ((1 << bits) - 1)) as u16
    }

    /// How far `target` is from the next byte.
    pub fn distance(&mut self, target: Value) -> Value {
        let distance = target - self.here();
        if target.is_address() && !distance.is_known() {
            self.refuse(
                "the label is in another section, which may be loaded anywhere: reach it by its \
                 address, with no `(pc)`, or with `jsr` or `jmp`",
            );
            return Value::from(2);
        }
        Value::from(distance.number)
    }

    pub fn needs(&mut self, cpu: Cpu) {
        self.cpu = self.cpu.max(cpu);
    }

    pub fn refuse(&mut self, message: impl Into<String>) {
        self.fault.get_or_insert(Fault::Mistake(message.into()));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.warning.get_or_insert(message.into());
    }
}
