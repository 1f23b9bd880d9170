//! The directives that give bytes.

use super::state::Pass;
use crate::diagnostic::Fault;
use crate::m68k::Output;
use crate::sections::Content;
use crate::text::line::{Line, string};
use crate::value::Value;

impl Pass<'_, '_> {
    /// `dc`.
    pub fn constants(&mut self, line: &Line<'_>, size: usize) -> Result<(), Fault> {
        self.start_data(line, size)?;
        let operands = self.operands(line);
        operands.required(0, "a value")?;
        for operand in operands.list {
            if let (1, Some((bytes, ""))) = (size, string(operand)) {
                self.emit_bytes(&bytes)?;
            } else {
                let value = self.evaluate_or_report(operand);
                self.emit(self.item(value, operand, size), 1)?;
            }
        }
        Ok(())
    }

    /// `dr`: each value less the address at which it stands.
    pub fn distances(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let size = line.item_size()?;
        self.start_data(line, size)?;
        for operand in self.operands(line).list {
            let distance = self.evaluate_or_report(operand) - self.sections.here();
            self.emit(self.item(distance, operand, size), 1)?;
        }
        Ok(())
    }

    /// `ds`, `dcb` and `blk`.
    pub fn block(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let size = line.item_size()?;
        self.start_data(line, size)?;
        let operands = self.operands(line);
        let count = self.count(operands.required(0, "the count")?)?;
        let fill = operands.list.get(1).unwrap_or(&"0");
        let value = self.evaluate_or_report(fill);
        self.emit(self.item(value, fill, size), count)
    }

    /// `dx`.
    pub fn room(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let size = line.item_size()?;
        self.start_data(line, size)?;
        let count = self.operands(line).required(0, "the count")?;
        let count = self.count(count)?;
        self.sections.reserve(u64::from(count) * size as u64, &self.location)
    }

    /// Devpac moves a word at an odd address up, and vasm does not. Beside skipped code no address
    /// is vasm's anyway, so there the list is made to work.
    fn start_data(&mut self, line: &Line<'_>, size: usize) -> Result<(), Fault> {
        if size > 1 && self.sections.address() % 2 == 1 {
            if self.skips_code() {
                self.align_with_labels()?;
            } else if self.sections.holds_data() {
                let message = "words at an odd address, where neither the copper nor a 68000 can \
                               read them: put `even` before them";
                self.report.warn_once("odd", &self.location, message);
            }
        }
        self.label(line)
    }

    /// Moves on to an even address, and takes along the labels that have no bytes yet.
    pub fn align_with_labels(&mut self) -> Result<(), Fault> {
        if self.sections.address() % 2 == 1 {
            self.symbols.move_labels_past(self.sections.here(), self.aligned_symbols);
            self.aligned_symbols = self.symbols.all().len();
        }
        self.sections.align(2, &self.location)
    }

    fn item(&self, value: Value, operand: &str, size: usize) -> Output {
        let mut output = Output::at(self.sections.here());
        let what = format_args!("`{operand:.60}`");
        match size {
            1 => {
                let byte = output.narrow(value, 8, -0x80, what);
                output.bytes.push(byte as u8);
            }
            2 => {
                let word = output.narrow(value, 16, -0x8000, what);
                output.word(word);
            }
            _ => output.long(value),
        }
        output
    }

    pub fn emit_bytes(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.check_content(bytes);
        self.sections.emit(bytes, &[], 1, &self.location)
    }

    /// Adds `count` copies of something, and reports what was wrong with it.
    pub fn emit(&mut self, output: Output, count: u32) -> Result<(), Fault> {
        output.fault.into_iter().for_each(|fault| self.report.fault(fault, &self.location));
        output.warning.into_iter().for_each(|warning| self.warn(warning));
        self.check_content(&output.bytes);
        self.sections.emit(&output.bytes, &output.relocations, count, &self.location)
    }

    fn check_content(&mut self, bytes: &[u8]) {
        let in_bss = self.sections.current().header.content == Content::Bss;
        if in_bss && self.sections.holds_data() && bytes.iter().any(|&byte| byte != 0) {
            let message = "a `bss` section holds only zeros, so this is lost: use `data`";
            self.report.warn_once("bss", &self.location, message);
        }
    }
}
