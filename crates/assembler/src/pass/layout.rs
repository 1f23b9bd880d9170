//! The directives that say where bytes go: sections and padding.

use super::state::{Goal, Pass};
use crate::diagnostic::Fault;
use crate::sections::{Content, Header, Memory, NOP};
use crate::text::directive::Directive;
use crate::text::line::{self, Line, QUOTES, unquote};

impl Pass<'_, '_> {
    pub fn switch_section(&mut self, line: &Line<'_>, directive: Directive) -> Result<(), Fault> {
        let operands = line::operands(line.rest).list;
        let named = |name: String| Header { name, ..Header::default() };
        let header = match (directive, self.goal) {
            (Directive::Org, _) => {
                Header { fixed: Some(self.value(line)?.number as u32), ..Header::default() }
            }
            // With no loader, a section's kind is only part of its name.
            (Directive::Section, Goal::Data) => {
                named(operands.join(",").to_ascii_lowercase().replace(QUOTES, ""))
            }
            (_, Goal::Data) => named(line.operation.to_ascii_lowercase()),
            (Directive::Section, _) => {
                let mut header = section_of_kind(operands.get(1).unwrap_or(&"code"))?;
                if let Some(memory) = operands.get(2) {
                    header.memory = self.memory(memory)?;
                }
                Header { name: line.name().to_owned(), ..header }
            }
            _ => section_of_kind(line.operation)?,
        };
        self.sections.switch(header)
    }

    /// `chip`, `fast`, or the flags of `AllocMem`.
    fn memory(&mut self, operand: &str) -> Result<Memory, Fault> {
        Ok(match operand.to_ascii_lowercase().as_str() {
            "chip" => Memory::Chip,
            "fast" => Memory::Fast,
            "public" | "any" => Memory::Any,
            _ => match self.number(operand)? & 6 {
                2 => Memory::Chip,
                4 => Memory::Fast,
                _ => Memory::Any,
            },
        })
    }

    /// `cnop offset,alignment`. Code may run into it, so there it pads with `nop`.
    pub fn cnop(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let operands = self.operands(line);
        let offset = self.count(operands.required(0, "the offset")?)?;
        let alignment = self.count(operands.required(1, "the alignment")?)?;
        let gap = self.sections.gap_to(alignment.max(1)) + offset;
        if self.goal == Goal::Data || self.sections.current().header.content != Content::Code {
            return self.sections.zeros(gap, &self.location);
        }
        self.sections.zeros(gap % 2, &self.location)?;
        self.sections.emit(&NOP, &[], gap / 2, &self.location)
    }

    /// vasm's `align bits`, or AsmOne's `align offset,alignment`.
    pub fn align(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        match self.operands(line).list[..] {
            [] => self.sections.align(2, &self.location),
            [bits] => {
                let bits = self.count(bits)?.min(31);
                self.sections.align(1 << bits, &self.location)
            }
            _ => self.cnop(line),
        }
    }

    /// `rorg`.
    pub fn pad_section(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let wanted = self.value(line)?.number as u32;
        match wanted.checked_sub(self.sections.current().bytes.len() as u32) {
            Some(gap) => self.sections.zeros(gap, &self.location),
            None => Fault::mistake("`rorg` cannot go backwards"),
        }
    }
}

/// The section that a word such as `data_c` stands for, with the name that vasm gives it.
fn section_of_kind(word: &str) -> Result<Header, Fault> {
    let upper_case = unquote(word).to_ascii_uppercase();
    let (content, memory) = upper_case.split_once('_').unwrap_or((&upper_case, "P"));
    let unknown = || {
        Fault::mistake(format!(
            "unknown kind of section `{word:.20}`: there are `code`, `data` and `bss`, and with \
             `_c` each is in chip RAM"
        ))
    };
    let (content, name) = match content {
        "CODE" | "TEXT" | "CSEG" => (Content::Code, "CODE"),
        "DATA" | "DSEG" => (Content::Data, "DATA"),
        "BSS" => (Content::Bss, "BSS"),
        _ => return unknown(),
    };
    let (memory, suffix) = match memory {
        "P" => (Memory::Any, ""),
        "C" => (Memory::Chip, "_C"),
        "F" => (Memory::Fast, "_F"),
        _ => return unknown(),
    };
    Ok(Header { name: format!("{name}{suffix}"), content, memory, fixed: None })
}
