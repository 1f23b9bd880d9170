//! The directives that give bytes, addresses and values.

use super::diagnostic::Fault;
use super::directive::Counter;
use super::line::{Line, string};
use super::pass::Pass;
use super::symbols::Kind;

/// The bytes in each item of a directive such as `dc.l`.
pub fn item_size(line: &Line<'_>) -> Result<usize, Fault> {
    match line.size {
        "b" | "B" => Ok(1),
        "w" | "W" | "" => Ok(2),
        "l" | "L" => Ok(4),
        size => Fault::mistake(format!("unknown size `.{size:.10}`: the sizes are .b, .w and .l")),
    }
}

impl Pass<'_, '_> {
    /// `dc`.
    pub fn constants(&mut self, line: &Line<'_>, size: usize) -> Result<(), Fault> {
        self.start_data(line, size)?;
        let operands = self.operands(line);
        operands.required(0, "a value")?;
        for operand in operands.list {
            if let (1, Some((bytes, ""))) = (size, string(operand)) {
                self.sections.emit(&bytes, 1, &self.location)?;
            } else {
                let item = self.item(operand, size);
                self.sections.emit(&item[4 - size..], 1, &self.location)?;
            }
        }
        Ok(())
    }

    /// `dr`: each value less the address at which it stands.
    pub fn distances(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let size = item_size(line)?;
        self.start_data(line, size)?;
        for operand in self.operands(line).list {
            let item = self.item(&format!("({operand})-*"), size);
            self.sections.emit(&item[4 - size..], 1, &self.location)?;
        }
        Ok(())
    }

    /// `ds`, `dcb` and `blk`.
    pub fn block(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let size = item_size(line)?;
        self.start_data(line, size)?;
        let operands = self.operands(line);
        let count = self.count(operands.required(0, "the count")?)?;
        let item = operands.list.get(1).map_or([0; 4], |fill| self.item(fill, size));
        self.sections.emit(&item[4 - size..], count, &self.location)
    }

    /// Devpac moves a word at an odd address up, and vasm does not. Beside skipped code no address
    /// is vasm's anyway, so there the list is made to work.
    fn start_data(&mut self, line: &Line<'_>, size: usize) -> Result<(), Fault> {
        if size > 1 && self.sections.address() % 2 == 1 {
            if self.report.has_code() {
                self.sections.align(2, &self.location)?;
            } else {
                let message = "words at an odd address, where the copper cannot read them: \
                               put `even` before them";
                self.report.warn_once("odd", &self.location, message);
            }
        }
        self.label(line)
    }

    /// A value as big-endian bytes. A faulty one still takes its room, so that labels keep still.
    fn item(&mut self, operand: &str, size: usize) -> [u8; 4] {
        let bits = 8 * size;
        let checked = self.evaluate(operand).and_then(|value| {
            if (-1_i64 << (bits - 1)..1 << bits).contains(&value.into()) {
                return Ok(value);
            }
            let unit = if size == 1 { "byte" } else { "word" };
            Fault::mistake(format!(
                "`{operand:.60}` is {value} (${value:x}): too large for a {unit}"
            ))
        });
        checked.map_err(|fault| self.report.fault(fault, &self.location)).unwrap_or(0).to_be_bytes()
    }

    pub fn count(&mut self, operand: &str) -> Result<u32, Fault> {
        let value = self.evaluate(operand)?;
        u32::try_from(value).map_err(|_| {
            Fault::Mistake(format!("`{operand:.60}` is {value}: it cannot be negative"))
        })
    }

    /// `cnop offset,alignment`.
    pub fn cnop(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let operands = self.operands(line);
        let offset = self.count(operands.required(0, "the offset")?)?;
        let alignment = self.count(operands.required(1, "the alignment")?)?;
        self.sections.align(alignment.max(1), &self.location)?;
        self.sections.emit(&[0], offset, &self.location)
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
        let wanted = self.value(line)? as u32;
        match wanted.checked_sub(self.sections.length()) {
            Some(gap) => self.sections.emit(&[0], gap, &self.location),
            None => Fault::mistake("`rorg` cannot go backwards"),
        }
    }

    /// `equ`, `=` and `set`.
    pub fn equate(&mut self, line: &Line<'_>, kind: Kind) -> Result<(), Fault> {
        let Some(name) = line.label else {
            return Fault::mistake(format!("`{}` needs a name before it", line.operation));
        };
        let value = self.value(line);
        let value =
            value.map_err(|fault| self.report.faulty_definition(fault, &self.location)).ok();
        match (name, value, self.reader.call()) {
            ("CARG", Some(value), Some(call)) => call.selected.set(value),
            _ => self.symbols.define(name, kind, value, &self.location)?,
        }
        Ok(())
    }

    /// `rs`, `so` and `fo`.
    pub fn reserve(&mut self, line: &Line<'_>, counter: Counter) -> Result<(), Fault> {
        let offset = self.counters[counter as usize];
        if let Some(name) = line.label {
            self.symbols.define(name, Kind::Constant, Some(offset), &self.location)?;
        }
        let size = self.value_or_zero(line)?.wrapping_mul(item_size(line)? as i32);
        self.counters[counter as usize] = match counter {
            Counter::Structure => offset.wrapping_add(size),
            Counter::Frame => offset.wrapping_sub(size),
        };
        Ok(())
    }
}
