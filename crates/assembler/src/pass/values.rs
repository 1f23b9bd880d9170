//! Gives names their values, and turns a line's operands into numbers.

use super::state::{Goal, Pass};
use crate::diagnostic::Fault;
use crate::expression;
use crate::symbols::Kind;
use crate::text::directive::Counter;
use crate::text::line::{self, Line, Operands, is_comment};
use crate::value::Value;

impl Pass<'_, '_> {
    /// Gives the line's label the current address.
    pub fn label(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let Some(name) = line.label else { return Ok(()) };
        let section = self.sections.mark();
        let kind = if self.sections.holds_data() { Kind::Label(section) } else { Kind::Constant };
        self.define(name, kind, self.sections.here())
    }

    pub fn define(&mut self, name: &str, kind: Kind, value: Value) -> Result<(), Fault> {
        self.symbols.define(name, kind, Some(value), Some(&self.location))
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
            ("CARG", Some(value), Some(call)) => call.selected.set(value.number),
            _ => self.symbols.define(name, kind, value, Some(&self.location))?,
        }
        Ok(())
    }

    /// `rs` and `so` name the start of their room, and `fo`, which counts down, its end.
    pub fn reserve(&mut self, line: &Line<'_>, counter: Counter) -> Result<(), Fault> {
        let before = self.counters[counter as usize];
        let count = self.number_or_zero(line);
        let size = count.clone().unwrap_or(0).wrapping_mul(line.item_size()? as i32);
        let (offset, after) = match counter {
            Counter::Structure => (before, before.wrapping_add(size)),
            Counter::Frame => (before.wrapping_sub(size), before.wrapping_sub(size)),
        };
        self.counters[counter as usize] = after;
        if let Some(name) = line.label {
            self.define(name, Kind::Constant, offset.into())?;
        }
        count.map(drop)
    }

    /// `cargs #8,first.l,second`: where a function finds its arguments on the stack.
    pub fn stack_arguments(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let mut offset = 4_i32;
        for operand in line::operands(line.rest).list {
            if let Some(start) = operand.strip_prefix('#') {
                offset = self.number(start)?;
                continue;
            }
            let sized = operand.rsplit_once('.').filter(|(name, _)| !name.is_empty());
            let (name, size) = sized.unwrap_or((operand, "w"));
            self.define(name, Kind::Constant, offset.into())?;
            offset = offset.wrapping_add(Line { size, ..*line }.item_size()?.max(2) as i32);
        }
        Ok(())
    }

    /// The line's operands, with a warning if its comment looks like more of them.
    pub fn operands<'l>(&mut self, line: &Line<'l>) -> Operands<'l> {
        let operands = line::operands(line.rest);
        let lost = operands.comment.split(';').next().unwrap_or_default().trim_end();
        let first = lost.split(',').next().unwrap_or_default();
        let goes_on = expression::starts_with_operator(first);
        let joined = match first {
            _ if goes_on => format!("1{first}"),
            _ if first.starts_with('$') => first.to_owned(),
            _ if self.habits.spaces_operands => return line::spaced_operands(line.rest),
            _ => return operands,
        };
        let is_value = expression::evaluate(&joined, &mut |name| self.known_value(name)).is_ok();
        // Such a source may still start a comment with `*`.
        if self.habits.spaces_operands && goes_on && (is_value || !first.starts_with('*')) {
            return line::spaced_operands(line.rest);
        }
        if is_value {
            self.warn(format!("a blank ends the operands, so `{lost:.40}` is only a comment"));
        }
        operands
    }

    /// The value of a directive's one operand.
    pub fn value(&mut self, line: &Line<'_>) -> Result<Value, Fault> {
        let operand = self.operands(line).required(0, "a value")?;
        self.evaluate(operand)
    }

    pub fn number_or_zero(&mut self, line: &Line<'_>) -> Result<i32, Fault> {
        if is_comment(line.rest) { Ok(0) } else { Ok(self.value(line)?.number) }
    }

    pub fn evaluate(&mut self, text: &str) -> Result<Value, Fault> {
        let (value, warning) = expression::evaluate(text, &mut |name| self.lookup(name))?;
        warning.into_iter().for_each(|warning| self.warn(warning));
        Ok(value)
    }

    /// A faulty value is reported and counts as 0, so that its line still takes its room.
    pub fn evaluate_or_report(&mut self, text: &str) -> Value {
        let value = self.evaluate(text);
        value.map_err(|fault| self.report.fault(fault, &self.location)).unwrap_or(0.into())
    }

    /// Here a label counts from the start of its section.
    pub fn number(&mut self, text: &str) -> Result<i32, Fault> {
        Ok(self.evaluate(text)?.number)
    }

    pub fn count(&mut self, operand: &str) -> Result<u32, Fault> {
        let number = self.number(operand)?;
        u32::try_from(number).map_err(|_| {
            Fault::Mistake(format!("`{operand:.60}` is {number}: it cannot be negative"))
        })
    }

    /// A name's value. For data alone it is 0, with a warning, if it could come from elsewhere.
    fn lookup(&mut self, name: &str) -> Result<Value, Fault> {
        if name == "*" {
            self.sections.mark();
        }
        let home = match self.known_value(name) {
            outcome if self.goal == Goal::Program => return outcome,
            Err(Fault::Undefined(_)) if self.symbols.is_imported(name) => "another module",
            Err(Fault::Undefined(_)) if self.symbols.includes_system => "a missing system include",
            outcome => return outcome,
        };
        let message = format!("`{name:.60}` is not defined: using 0, as it may be from {home}");
        self.report.warn_once(name, &self.location, message);
        Ok(0.into())
    }

    fn known_value(&self, name: &str) -> Result<Value, Fault> {
        if name == "*" {
            return Ok(self.sections.here());
        }
        let call = self.reader.call();
        self.symbols.value(name).or_else(|fault| {
            Ok(Value::from(match name.to_ascii_uppercase().as_str() {
                "REPTN" => self.reader.round(),
                "NARG" => call.map_or(0, |call| call.argument_count() as i32),
                "CARG" => call.map_or(1, |call| call.selected.get()),
                "__RS" | "__SO" => self.counters[Counter::Structure as usize],
                "__FO" => self.counters[Counter::Frame as usize],
                "__LINE__" => self.location.line() as i32,
                _ => return Err(fault),
            }))
        })
    }
}
