//! Instructions, and the directives that only they need.

use super::state::{Goal, Pass};
use crate::diagnostic::Fault;
use crate::expression::starts_with_operator;
use crate::m68k::{self, Context, Cpu, Form, Operand, Output};
use crate::symbols::Kind;
use crate::text::line::{self, Line, Operands, is_blank};
use crate::value::Value;

impl Pass<'_, '_> {
    pub fn instruction(&mut self, line: &Line<'_>, forms: &[&Form]) -> Result<(), Fault> {
        self.start_instruction()?;
        self.label(line)?;
        if self.goal == Goal::Data {
            return Ok(());
        }
        // What follows `rts` is a comment, but `trapne.w` has an operand.
        let is_bare = |form: &&Form| form.slots.is_empty();
        let texts = match forms.iter().all(is_bare) || is_bare(&forms[0]) && line.size.is_empty() {
            true => Vec::new(),
            false => self.instruction_operands(line, forms),
        };
        let operands = m68k::parse(&texts, forms, self)?;
        let mut output = Output::at(self.sections.here());
        output.may_widen = self.cpu.map_or(self.habits.uses_68020, |cpu| cpu >= Cpu::M68020);
        m68k::encode(line.operation, line.size, forms, &operands, &mut output)?;
        self.check_cpu(&mut output);
        texts.iter().zip(&operands).for_each(|(text, it)| self.check_register_name(text, it));
        self.emit(output, 1)
    }

    /// Counts an instruction, and moves on to an even address for it.
    pub fn start_instruction(&mut self) -> Result<(), Fault> {
        self.first_instruction.get_or_insert_with(|| self.location.call_site().clone());
        self.instructions += 1;
        match self.goal {
            Goal::Data => self.align_with_labels(),
            Goal::Program => self.sections.align(2, &self.location),
        }
    }

    fn instruction_operands<'l>(&mut self, line: &Line<'l>, forms: &[&Form]) -> Vec<&'l str> {
        let Operands { list, comment } = line::operands(line.rest);
        let field = line.rest[..line.rest.len() - comment.len()].trim_end_matches(is_blank);
        let has_blanks = field.len() + 1 > list.iter().map(|it| it.len() + 1).sum::<usize>();
        let is_cut_short = forms.iter().all(|form| form.slots.len() > list.len())
            && (starts_with_operator(comment) || field.ends_with(['+', '-', '*', '|']));
        self.found_habits.spaces_operands |= !list.is_empty() && (has_blanks || is_cut_short);
        if comment.is_empty() || comment.starts_with(';') { list } else { self.operands(line).list }
    }

    fn check_cpu(&mut self, output: &mut Output) {
        if let Some(chosen) = self.cpu.filter(|&chosen| chosen < output.cpu) {
            let (needed, chosen) = (output.cpu.number(), chosen.number());
            output.warn(format!("this needs a {needed}, and the source has asked for a {chosen}"));
        }
        if output.cpu == Cpu::M68020 || output.is_widened {
            self.first_68020_line.get_or_insert_with(|| self.location.clone());
        }
        self.found_habits.uses_68020 |= output.cpu == Cpu::M68020;
    }

    /// The predefined `COLOR00` is an offset, and as an address it is an easy slip.
    fn check_register_name(&mut self, text: &str, operand: &Operand) {
        if let Operand::Absolute(address) = operand
            && (0..0x200).contains(&address.value.number)
            && crate::system::hardware_value(text).is_some()
            && !self.symbols.is_own(text)
        {
            self.warn(format!(
                "`{text}` is only the number ${:x}: a register is at `CUSTOM+{text}`, or at \
                 `{text}(a6)` after `lea CUSTOM,a6`",
                address.value.number
            ));
        }
    }

    pub fn coprocessor_instruction(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        self.start_instruction()?;
        self.label(line)?;
        match self.goal {
            Goal::Data => Ok(()),
            Goal::Program => Err(Fault::Unlinkable(format!(
                "`{}` is for an FPU, an MMU or a 68040, and no machine here has one",
                line.operation
            ))),
        }
    }

    /// `machine 68020`, `mc68020`, or Devpac's `opt p=68020`.
    pub fn choose_cpu(&mut self, line: &Line<'_>) {
        let words = line::operands(line.rest).list;
        for word in words.into_iter().chain([line.operation]) {
            self.cpu = match word.split_once("680").and_then(|(_, rest)| rest.get(..2)) {
                Some("00") => Some(Cpu::M68000),
                Some("10") => Some(Cpu::M68010),
                Some("20" | "30") => Some(Cpu::M68020),
                Some("40" | "60") => Some(Cpu::M68040),
                _ => continue,
            };
        }
    }

    /// `equr` and `reg`.
    pub fn name_registers(&mut self, line: &Line<'_>, kind: Kind) -> Result<(), Fault> {
        if self.goal == Goal::Data {
            return Ok(());
        }
        let Some(name) = line.label else {
            return Fault::mistake(format!("`{}` needs a name before it", line.operation));
        };
        let value = match (kind, m68k::register_list(line.name(), self)) {
            (Kind::RegisterList, Some(list)) => list.into(),
            (_, Some(list)) if list.is_power_of_two() => list.trailing_zeros() as i32,
            (Kind::RegisterList, _) => {
                return Fault::mistake(format!("`{:.40}` is no list of registers", line.name()));
            }
            _ => return Fault::mistake(format!("`{:.40}` is not a register", line.name())),
        };
        self.define(name, kind, value.into())
    }

    /// `basereg label,a5` and `endb a5`. Between them `other(a5)` is `other-label(a5)`.
    pub fn base_register(&mut self, line: &Line<'_>, opens: bool) -> Result<(), Fault> {
        let operands = self.operands(line);
        let name = operands.required(opens.into(), "the address register")?;
        let register = m68k::register_named(name).or_else(|| self.register(name));
        let Some(number) = register.and_then(|register| register.checked_sub(8)) else {
            return Fault::mistake(format!("`{name:.40}` is not an address register"));
        };
        self.base_addresses[usize::from(number)] =
            if opens { Some(self.evaluate(operands.list[0])?) } else { None };
        Ok(())
    }
}

impl Context for Pass<'_, '_> {
    fn value(&mut self, expression: &str) -> Value {
        self.evaluate_or_report(expression)
    }

    fn is_defined(&self, name: &str) -> bool {
        self.symbols.is_own(name)
    }

    fn register(&self, name: &str) -> Option<u16> {
        self.symbols.registers(name, Kind::Register)
    }

    fn register_list(&self, name: &str) -> Option<u16> {
        self.symbols.registers(name, Kind::RegisterList)
    }

    fn base_address(&self, register: u16) -> Option<Value> {
        self.base_addresses[usize::from(register & 7)]
    }
}
