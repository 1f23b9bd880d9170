//! What follows `if` in a breakpoint: `d0.w == 5 and [speed].b > $10`.

use std::cmp::Ordering;
use std::fmt;

use bus::Model;
use machine::Machine;

use crate::{Register, SourceMap, number};

/// Each sign, and how the two sides may compare. A longer one comes before one that is part of it.
const SIGNS: [(&str, &[Ordering]); 8] = {
    use Ordering::*;
    [
        ("==", &[Equal]),
        ("!=", &[Less, Greater]),
        ("<>", &[Less, Greater]),
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
        ("=", &[Equal]),
    ]
};

/// Comparisons of unsigned numbers, which must all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    text: String,
    comparisons: Vec<(Operand, &'static [Ordering], Operand)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Operand {
    Number(u32),
    Label(String),
    Frame,
    Line,
    Cpu(String),
    Chip(Register),
    /// So many bytes at an address.
    Memory(Box<Operand>, u32),
    /// The lowest so many bytes.
    Low(Box<Operand>, u32),
}

impl Condition {
    pub(super) fn parse(text: &str, model: Model, sources: &SourceMap) -> Result<Self, String> {
        let comparison = |text: &str| {
            let found =
                SIGNS.iter().find_map(|(sign, orders)| Some((text.split_once(sign)?, *orders)));
            let ((left, right), orders) = found.ok_or_else(|| {
                format!(
                    "`{}` compares nothing: write as in `d0.w == 5` or `[speed].b > 3`",
                    text.trim()
                )
            })?;
            Ok((
                Operand::parse(left, model, sources)?,
                orders,
                Operand::parse(right, model, sources)?,
            ))
        };
        let parts = text.split("&&").flat_map(|part| part.split(" and "));
        let comparisons = parts.map(comparison).collect::<Result<_, String>>()?;
        Ok(Condition { text: text.trim().to_owned(), comparisons })
    }

    pub(super) fn holds(&self, machine: &Machine, sources: &SourceMap) -> bool {
        self.comparisons.iter().all(|(left, orders, right)| {
            let values = left.value(machine, sources).zip(right.value(machine, sources));
            values.is_some_and(|(left, right)| orders.contains(&left.cmp(&right)))
        })
    }
}

impl Operand {
    fn parse(text: &str, model: Model, sources: &SourceMap) -> Result<Self, String> {
        let (name, bytes) = split_size(text.trim());
        let Some(address) =
            name.strip_prefix(['[', '(']).and_then(|it| it.strip_suffix([']', ')']))
        else {
            let operand = Operand::named(name, model, sources)?;
            return Ok(bytes.into_iter().fold(operand, |it, bytes| Operand::Low(it.into(), bytes)));
        };
        let usual = if model.is_amiga() { 2 } else { 1 };
        Ok(Operand::Memory(
            Operand::named(address.trim(), model, sources)?.into(),
            bytes.unwrap_or(usual),
        ))
    }

    fn named(name: &str, model: Model, sources: &SourceMap) -> Result<Self, String> {
        Ok(match name.to_lowercase().as_str() {
            _ if name.starts_with(|it: char| it == '$' || it.is_ascii_digit()) => {
                Operand::Number(number(name)?)
            }
            lower if sources.has_cpu_register(lower) => Operand::Cpu(lower.to_owned()),
            "frame" => Operand::Frame,
            "line" => Operand::Line,
            _ if sources.address_of(name).is_ok() => Operand::Label(name.to_owned()),
            _ => Operand::Chip(Register::named(name, model)?),
        })
    }

    fn value(&self, machine: &Machine, sources: &SourceMap) -> Option<u32> {
        Some(match self {
            Operand::Number(number) => *number,
            Operand::Label(name) => sources.address_of(name).ok()?,
            Operand::Frame => machine.frames_done() as u32,
            Operand::Line => machine.chips().bus().beam().line.into(),
            Operand::Cpu(name) => machine.computer()?.register(name)?.value,
            Operand::Chip(register) => register.value(machine.chips()),
            Operand::Low(whole, bytes) => {
                whole.value(machine, sources)? & u32::MAX >> (32 - 8 * bytes)
            }
            Operand::Memory(address, bytes) => {
                let (address, mut value) = (address.value(machine, sources)?, 0);
                for index in 0..*bytes {
                    let is_big_endian = machine.chips().model().is_amiga();
                    let place = if is_big_endian { bytes - 1 - index } else { index };
                    value |= u32::from(machine.peek(address.checked_add(index)?)?) << (8 * place);
                }
                value
            }
        })
    }
}

/// Takes `.b`, `.w` or `.l` off the end, as a number of bytes.
pub(super) fn split_size(text: &str) -> (&str, Option<u32>) {
    match text.rsplit_once('.') {
        Some((name, "b" | "B")) => (name, Some(1)),
        Some((name, "w" | "W")) => (name, Some(2)),
        Some((name, "l" | "L")) => (name, Some(4)),
        _ => (text, None),
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
