//! Turns a line's operands into numbers.

use super::diagnostic::Fault;
use super::directive::Counter;
use super::expression;
use super::line::{self, Line, Operands, is_comment};
use super::pass::Pass;

impl Pass<'_, '_> {
    /// The line's operands, with a warning if its comment looks like more of them.
    pub fn operands<'l>(&mut self, line: &Line<'l>) -> Operands<'l> {
        let operands = line::operands(line.rest);
        let lost = operands.comment.split(';').next().unwrap_or_default().trim_end();
        let first = lost.split(',').next().unwrap_or_default();
        let joined = match first {
            _ if expression::starts_with_operator(first) => format!("1{first}"),
            _ if first.starts_with('$') => first.to_owned(),
            _ => return operands,
        };
        if expression::evaluate(&joined, &mut |name| self.known_value(name)).is_ok() {
            let message = format!("a blank ends the operands, so `{lost:.40}` is only a comment");
            self.report.warn_once(&self.location.to_string(), &self.location, message);
        }
        operands
    }

    /// The value of a directive's one operand.
    pub fn value(&mut self, line: &Line<'_>) -> Result<i32, Fault> {
        let operand = self.operands(line).required(0, "a value")?;
        self.evaluate(operand)
    }

    pub fn value_or_zero(&mut self, line: &Line<'_>) -> Result<i32, Fault> {
        if is_comment(line.rest) { Ok(0) } else { self.value(line) }
    }

    pub fn evaluate(&mut self, text: &str) -> Result<i32, Fault> {
        expression::evaluate(text, &mut |name| self.lookup(name))
    }

    /// A name's value, or 0 with a warning if it could come from somewhere that is not here.
    pub fn lookup(&mut self, name: &str) -> Result<i32, Fault> {
        let home = match self.known_value(name) {
            Err(Fault::Undefined(_)) if self.symbols.is_imported(name) => "another module",
            Err(Fault::Undefined(_)) if self.lacks_system_includes => "a missing system include",
            outcome => return outcome,
        };
        let message = format!("`{name:.60}` is not defined: using 0, as it may be from {home}");
        self.report.warn_once(name, &self.location, message);
        Ok(0)
    }

    fn known_value(&self, name: &str) -> Result<i32, Fault> {
        if name == "*" {
            return Ok(self.sections.address() as i32);
        }
        let call = self.reader.call();
        self.symbols.value(name).or_else(|fault| match name.to_ascii_uppercase().as_str() {
            "REPTN" => Ok(self.reader.round()),
            "NARG" => Ok(call.map_or(0, |call| call.argument_count() as i32)),
            "CARG" => Ok(call.map_or(1, |call| call.selected.get())),
            "__RS" | "__SO" => Ok(self.counters[Counter::Structure as usize]),
            "__FO" => Ok(self.counters[Counter::Frame as usize]),
            _ => Err(fault),
        })
    }
}
