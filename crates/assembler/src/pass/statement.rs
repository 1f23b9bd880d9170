//! Reads each line, and finds out who is to assemble it.

use std::borrow::Cow;
use std::sync::Arc;

use super::state::{Goal, Pass};
use crate::diagnostic::{Diagnostic, Fault};
use crate::m68k;
use crate::report::explain;
use crate::symbols::Kind;
use crate::text::directive::{self, Counter, Directive, Test};
use crate::text::line::{self, Line, is_comment, is_name_char, unquote};
use crate::text::macros::Call;
use crate::text::reader::Block;

impl Pass<'_, '_> {
    pub fn run(&mut self) -> Result<(), Diagnostic> {
        self.define_options()?;
        while let Some(location) = self.reader.next_line() {
            self.location = location;
            match self.assemble_line() {
                Ok(()) => {}
                Err(fault @ Fault::Fatal(_)) => {
                    return Err(explain(fault, &self.location, &self.symbols));
                }
                Err(fault) => self.report.fault(fault, &self.location),
            }
        }
        if let Some(location) = self.conditions.innermost() {
            self.report.fault(Fault::Mistake("this `if` has no `endc`".into()), location);
        }
        Ok(())
    }

    fn define_options(&mut self) -> Result<(), Diagnostic> {
        for (name, text) in &self.options.defines {
            let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                && name.chars().all(is_name_char);
            let defined = match is_name {
                true => self.evaluate(text),
                false => Fault::mistake("that is not a name"),
            }
            .and_then(|value| self.symbols.define(name, Kind::Constant, Some(value), None));
            defined.map_err(|fault| {
                let cause = explain(fault, &self.location, &self.symbols).message;
                Diagnostic::general(format!("cannot define `{name:.60}={text:.60}`: {cause}"))
            })?;
        }
        Ok(())
    }

    fn assemble_line(&mut self) -> Result<(), Fault> {
        let source = Arc::clone(&self.location.source);
        let mut text = Cow::from(source.line(self.location.index));
        self.reader.charge(&text)?;
        let active = self.conditions.is_active();
        if let Some(call) = self.reader.call().cloned()
            && (active || self.conditions.is_seeking())
            && text.contains('\\')
            && !is_comment(&text)
        {
            let mut saved = std::mem::take(&mut self.saved_numbers);
            let mut names = |name: &str| if active { self.number(name) } else { Ok(0) };
            let mut unused = if active { Vec::new() } else { vec![0] };
            let expanded =
                call.expand(&text, &mut names, if active { &mut saved } else { &mut unused });
            self.saved_numbers = saved;
            text = expanded?.into();
            self.reader.charge_bytes(text.len())?;
        }
        let line = Line::parse(&text);
        match directive::find(line.operation) {
            Some(Directive::If(test)) => self.open_condition(&line, test),
            Some(Directive::Else) => self.conditions.next_branch(true),
            Some(Directive::ElseIf) => {
                let holds = self.conditions.is_seeking() && self.value(&line)?.number != 0;
                self.conditions.next_branch(holds)
            }
            Some(Directive::EndIf) => {
                self.conditions.close()?;
                if self.conditions.is_active() { self.label(&line) } else { Ok(()) }
            }
            _ if !active => Ok(()),
            Some(Directive::InlineIf) => {
                let operands = line::operands(line.rest);
                match self.number(operands.required(0, "the condition")?)? {
                    0 => self.label(&line),
                    _ => self.statement(&Line {
                        label: line.label,
                        ..Line::statement(operands.comment)
                    }),
                }
            }
            _ => self.statement(&line),
        }
    }

    fn open_condition(&mut self, line: &Line<'_>, test: Test) -> Result<(), Fault> {
        if !self.conditions.is_active() {
            self.conditions.open(None, &self.location);
            return Ok(());
        }
        let holds = self.label(line).and_then(|()| self.test(line, test));
        self.conditions.open(holds.as_ref().ok().copied(), &self.location);
        holds.map(drop)
    }

    fn test(&mut self, line: &Line<'_>, test: Test) -> Result<bool, Fault> {
        Ok(match test {
            Test::Value(holds) => holds(self.value(line)?.number),
            Test::Defined(wanted) => self.symbols.is_defined(line.name()) == wanted,
            Test::MacroDefined(wanted) => self.find_macro(line.name()).is_some() == wanted,
            Test::SameText(wanted) => {
                let operands = line::operands(line.rest).list;
                let [a, b] =
                    [0, 1].map(|index| operands.get(index).map_or("", |text| unquote(text)));
                (a == b) == wanted
            }
            Test::Blank(wanted) => is_comment(line.rest) == wanted,
            Test::Always(holds) => holds,
        })
    }

    fn statement(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        if line.operation.is_empty() {
            return self.label(line);
        }
        let directive = directive::find(line.operation);
        let forms = m68k::forms_named(&line.operation.to_ascii_lowercase());
        // A macro may take a directive's name, but `MOVE` as a macro leaves `move.l` alone.
        let in_any_case = match forms {
            [] => directive.is_none(),
            _ => line.size.is_empty() && (self.goal == Goal::Data || self.symbols.mixes_case),
        };
        match (self.find_macro(line.operation), directive) {
            (Some((name, body)), _) if in_any_case || name == line.operation => {
                let body = body.clone();
                self.label(line)?;
                self.macro_calls += 1;
                let call = Call::new(line, self.macro_calls);
                self.reader.enter_macro(body, call, &self.location, self.conditions.depth())
            }
            (_, Some(directive)) => self.directive(line, directive),
            _ if !forms.is_empty() => self.instruction(line, forms),
            _ => self.label(line).and_then(|()| self.unknown_operation(line)),
        }
    }

    /// The directives that give the line's label a meaning of their own.
    fn directive(&mut self, line: &Line<'_>, directive: Directive) -> Result<(), Fault> {
        match directive {
            Directive::Constants => self.constants(line, line.item_size()?),
            Directive::SizedConstants(size) => self.constants(line, size),
            Directive::Distances => self.distances(line),
            Directive::Block => self.block(line),
            Directive::Room => self.room(line),
            Directive::Equate => self.equate(line, Kind::Constant),
            Directive::Set => self.equate(line, Kind::Variable),
            Directive::NameRegister => self.name_registers(line, Kind::Register),
            Directive::NameRegisterList => self.name_registers(line, Kind::RegisterList),
            Directive::Reserve(counter) => self.reserve(line, counter),
            Directive::Macro => self.define_macro(line),
            Directive::FloatEquate => Ok(()),
            Directive::Section | Directive::NamedSection | Directive::Org => {
                self.switch_section(line, directive).and_then(|()| self.label(line))
            }
            Directive::Coprocessor => self.coprocessor_instruction(line),
            _ => self.label(line).and_then(|()| self.plain_directive(line, directive)),
        }
    }

    fn plain_directive(&mut self, line: &Line<'_>, directive: Directive) -> Result<(), Fault> {
        match directive {
            Directive::SetCounter(it) => self.counters[it as usize] = self.value(line)?.number,
            Directive::ClearCounter(counter) => self.counters[counter as usize] = 0,
            Directive::EvenCounter => {
                let counter = &mut self.counters[Counter::Structure as usize];
                *counter = counter.wrapping_add(*counter & 1);
            }
            Directive::Arguments => self.stack_arguments(line)?,
            Directive::Even => self.sections.align(2, &self.location)?,
            Directive::Odd => {
                self.sections.zeros(1 - self.sections.address() % 2, &self.location)?
            }
            Directive::Align => self.align(line)?,
            Directive::Cnop => self.cnop(line)?,
            Directive::RelativeOrg => self.pad_section(line)?,
            Directive::PushSection => self.sections.push(),
            Directive::PopSection => self.sections.pop()?,
            Directive::Offset => {
                let start = self.number_or_zero(line)?;
                self.sections.count_offsets_from(start as u32);
            }
            Directive::Repeat(open, close) => {
                let block = self.reader.take_block(open, close)?;
                let count = self.value(line)?.number;
                self.reader.repeat(block, count)?;
            }
            Directive::Remark => _ = self.reader.take_block("rem", "erem")?,
            Directive::EndMacro | Directive::EndRepeat if !self.reader.is_closing_line() => {
                return Fault::mistake(format!("this `{}` closes nothing", line.operation));
            }
            Directive::ExitMacro => match self.reader.exit_macro() {
                Some(depth) => self.conditions.unwind(depth),
                None => return Fault::mistake("this `mexit` is not in a macro"),
            },
            Directive::Include => self.include(line.name())?,
            Directive::IncludeBinary => self.include_binary(line)?,
            Directive::IncludePicture => self.include_picture(line, true)?,
            Directive::IncludePalette => self.include_picture(line, false)?,
            Directive::IncludeFolder => self.include_folder(line.name())?,
            Directive::LoadLater => self.load_later(line)?,
            Directive::OpenScope => self.symbols.open_scope(),
            Directive::CloseScope => self.symbols.close_scope(),
            Directive::Import => {
                line::operands(line.rest).list.iter().for_each(|name| self.symbols.import(name));
            }
            Directive::Entry | Directive::Machine if self.goal == Goal::Data => {}
            Directive::BaseRegister | Directive::EndBaseRegister if self.goal == Goal::Data => {}
            Directive::Entry => {
                let entry = self.value(line)?;
                self.entry = entry.is_known().then_some(entry.number as u32);
            }
            Directive::Machine => self.choose_cpu(line),
            Directive::BaseRegister => self.base_register(line, true)?,
            Directive::EndBaseRegister => self.base_register(line, false)?,
            Directive::Assert if self.value(line)?.number == 0 => {
                return Fault::mistake(format!("the assertion fails: {:.200}", line.rest));
            }
            Directive::Fail => return Fault::mistake(format!("fail: {:.200}", unquote(line.rest))),
            Directive::End => {
                self.reader.stop();
                self.conditions.unwind(0);
            }
            _ => {}
        }
        Ok(())
    }

    fn unknown_operation(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let name = line.operation;
        if self.symbols.includes_system && self.goal == Goal::Data {
            let message = format!(
                "skipped `{name:.40}`, taking it for a macro from a system include that is not here"
            );
            self.report.warn_once(name, &self.location, message);
            return self.start_instruction();
        }
        let is_x86 = |register| line.name().eq_ignore_ascii_case(register);
        if name.eq_ignore_ascii_case("mov") && ["ax", "al", "ah", "dx"].into_iter().any(is_x86) {
            return Fault::fatal(
                "this is x86 source, and only 68000 source is assembled here: run the .com file \
                 that `nasm -f bin` makes of it",
            );
        }
        if self.report.is_full() {
            return Ok(());
        }
        let mut macros: Vec<_> = self.macros.values().flatten().map(|(name, _)| &**name).collect();
        macros.sort_unstable();
        let is_operation =
            |word| directive::find(word).is_some() || directive::is_instruction(word);
        let known = macros.into_iter().chain(m68k::mnemonics()).chain(directive::names());
        let hint = match line.label.is_some_and(is_operation) {
            true => "; a word in the first column is a label, so indent this line".to_owned(),
            false => bus::suggestion(name, known),
        };
        let message = format!("unknown directive, instruction or macro `{name:.40}`");
        Err(match &self.report.absent_system_include {
            Some(file) => Fault::Unlinkable(format!("{message}: `{file}` is not here{hint}")),
            None => Fault::Mistake(message + &hint),
        })
    }

    fn define_macro(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let body = self.reader.take_block("macro", "endm")?;
        let name = line.label.unwrap_or_else(|| line.name());
        if name.is_empty() {
            return Fault::mistake("the macro's name is missing");
        }
        let spellings = self.macros.entry(name.to_ascii_lowercase()).or_default();
        spellings.retain(|(old, _)| old != name);
        spellings.push((name.to_owned(), body));
        Ok(())
    }

    fn find_macro(&self, name: &str) -> Option<&(String, Block)> {
        let spellings = self.macros.get(&name.to_ascii_lowercase())?;
        spellings.iter().find(|(spelling, _)| spelling == name).or(spellings.last())
    }
}
