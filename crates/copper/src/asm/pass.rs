//! One reading of the source, from its first line to its last.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::conditions::Conditions;
use super::data::item_size;
use super::diagnostic::{Diagnostic, Fault};
use super::directive::{self, Counter, Directive, Test};
use super::files::Library;
use super::line::{self, Line, is_comment, unquote};
use super::macros::Call;
use super::reader::{Block, Reader};
use super::report::{Report, explain};
use super::sections::Sections;
use super::source::{Source, readable};
use super::symbols::{Kind, Symbols};
use super::{Assembly, Location};

pub struct Pass<'a, 'f> {
    pub library: &'a mut Library<'f>,
    pub main: Arc<Source>,
    pub reader: Reader,
    /// The line being assembled.
    pub location: Location,
    pub symbols: Symbols,
    pub sections: Sections,
    pub report: Report,
    /// By [`Counter`].
    pub counters: [i32; 2],
    /// From `incdir`.
    pub folders: Vec<PathBuf>,
    /// Unknown names and macros may then be the operating system's.
    pub lacks_system_includes: bool,
    conditions: Conditions,
    /// By lower-case name, with each spelling that was defined.
    macros: HashMap<String, Vec<(String, Block)>>,
    macro_calls: usize,
}

impl<'a, 'f> Pass<'a, 'f> {
    pub fn first(main: Arc<Source>, library: &'a mut Library<'f>) -> Self {
        Pass {
            library,
            reader: Reader::new(Arc::clone(&main)),
            location: Location { source: Arc::clone(&main), index: 0, visit: 0, caller: None },
            main,
            symbols: Symbols::default(),
            sections: Sections::new(Vec::new()),
            report: Report::default(),
            counters: [0; 2],
            folders: Vec::new(),
            lacks_system_includes: false,
            conditions: Conditions::default(),
            macros: HashMap::new(),
            macro_calls: 0,
        }
    }

    pub fn next(self) -> Self {
        Pass {
            symbols: self.symbols.next_pass(),
            sections: Sections::new(self.sections.bases()),
            report: self.report.next_pass(),
            ..Pass::first(self.main, self.library)
        }
    }

    pub fn run(&mut self) -> Result<(), Diagnostic> {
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

    pub fn has_settled(&self) -> bool {
        self.sections.has_settled()
            && self.report.has_settled()
            && self.symbols.first_change().is_none()
    }

    pub fn why_unsettled(&self, passes: usize) -> Diagnostic {
        let (name, location) = match self.symbols.first_change() {
            Some((name, symbol)) => (name, &symbol.location),
            None => ("*", &self.location),
        };
        let message = format!(
            "`{name}` still changes after {passes} passes, the limit: does it depend on itself?"
        );
        Diagnostic::at(location, message)
    }

    pub fn finish(self) -> Result<Assembly, Diagnostic> {
        let has_code = self.report.has_code();
        let warnings = self.report.conclude(&self.symbols)?;
        let labels =
            self.symbols.all().into_iter().filter(|(_, symbol)| symbol.kind == Kind::Label);
        let labels = labels.filter_map(|(name, label)| Some((readable(name), label.value? as u32)));
        Ok(Assembly::new(self.sections.join()?, labels.collect(), warnings, has_code))
    }

    fn assemble_line(&mut self) -> Result<(), Fault> {
        let source = Arc::clone(&self.location.source);
        let mut text = Cow::from(source.line(self.location.index));
        self.reader.charge(&text)?;
        let wanted = self.conditions.is_active() || self.conditions.is_seeking();
        if let Some(call) = self.reader.call().cloned()
            && wanted
            && text.contains('\\')
        {
            let active = self.conditions.is_active();
            let mut names = |name: &str| if active { self.lookup(name) } else { Ok(0) };
            text = call.expand(&text, &mut names)?.into();
            self.reader.charge_text(&text)?;
        }
        let line = Line::parse(&text);
        match directive::find(line.operation) {
            Some(Directive::If(test)) => self.open_condition(&line, test),
            Some(Directive::Else) => self.conditions.next_branch(true),
            Some(Directive::ElseIf) => {
                let holds = self.conditions.is_seeking() && self.value(&line)? != 0;
                self.conditions.next_branch(holds)
            }
            Some(Directive::EndIf) => {
                self.conditions.close()?;
                if self.conditions.is_active() { self.label(&line) } else { Ok(()) }
            }
            _ if !self.conditions.is_active() => Ok(()),
            Some(Directive::InlineIf) => {
                let operands = line::operands(line.rest);
                match self.evaluate(operands.required(0, "the condition")?)? {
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
            Test::Value(holds) => holds(self.value(line)?),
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
            // The words after this label will be moved to an even address, so it must be too.
            if line.label.is_some() && self.report.has_code() {
                self.sections.align(2, &self.location)?;
            }
            return self.label(line);
        }
        // A macro may take a directive's name, but `MOVE` as a macro leaves `move.l` alone.
        let directive = directive::find(line.operation);
        let in_any_case = match directive {
            Some(Directive::Instruction) => line.size.is_empty(),
            _ => directive.is_none(),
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
            _ => self.label(line).and_then(|()| self.unknown_operation(line)),
        }
    }

    /// The directives that give the line's label a meaning of their own.
    fn directive(&mut self, line: &Line<'_>, directive: Directive) -> Result<(), Fault> {
        match directive {
            Directive::Constants => self.constants(line, item_size(line)?),
            Directive::SizedConstants(size) => self.constants(line, size),
            Directive::Distances => self.distances(line),
            Directive::Block => self.block(line),
            Directive::Equate => self.equate(line, Kind::Constant),
            Directive::Set => self.equate(line, Kind::Variable),
            Directive::Reserve(counter) => self.reserve(line, counter),
            Directive::Macro => self.define_macro(line),
            Directive::CodeEquate => Ok(()),
            Directive::Section | Directive::NamedSection | Directive::Org => {
                self.switch_section(line, directive).and_then(|()| self.label(line))
            }
            Directive::Instruction => self.skip_instruction().and_then(|()| self.label(line)),
            _ => self.label(line).and_then(|()| self.plain_directive(line, directive)),
        }
    }

    fn plain_directive(&mut self, line: &Line<'_>, directive: Directive) -> Result<(), Fault> {
        match directive {
            Directive::SetCounter(counter) => self.counters[counter as usize] = self.value(line)?,
            Directive::ClearCounter(counter) => self.counters[counter as usize] = 0,
            Directive::EvenCounter => {
                let counter = &mut self.counters[Counter::Structure as usize];
                *counter = counter.wrapping_add(*counter & 1);
            }
            Directive::Even => self.sections.align(2, &self.location)?,
            Directive::Odd => {
                self.sections.emit(&[0], 1 - self.sections.address() % 2, &self.location)?;
            }
            Directive::Align => self.align(line)?,
            Directive::Cnop => self.cnop(line)?,
            Directive::RelativeOrg => self.pad_section(line)?,
            Directive::Offset => {
                let start = self.value_or_zero(line)?;
                self.sections.count_offsets_from(start as u32);
            }
            Directive::Repeat => {
                let block = self.reader.take_block("rept", "endr")?;
                let count = self.value(line)?;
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
            Directive::IncludeFolder => self.include_folder(line.name())?,
            Directive::OpenScope => self.symbols.open_scope(),
            Directive::CloseScope => self.symbols.close_scope(),
            Directive::LoadLater => {
                let message = "`>extern` loads nothing here: use `incbin` to bring the file in";
                self.report.warn_once(">extern", &self.location, message);
            }
            Directive::Import => {
                line::operands(line.rest).list.iter().for_each(|name| self.symbols.import(name));
            }
            Directive::Assert if self.value(line)? == 0 => {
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

    fn switch_section(&mut self, line: &Line<'_>, directive: Directive) -> Result<(), Fault> {
        match directive {
            Directive::Org => {
                let address = self.value(line)? as u32;
                self.sections.switch("org".into(), Some(address))
            }
            Directive::Section => {
                let name = line::operands(line.rest).list.join(",");
                self.sections.switch(name.to_ascii_lowercase().replace(['"', '\''], ""), None)
            }
            _ => self.sections.switch(line.operation.to_ascii_lowercase(), None),
        }
    }

    fn skip_instruction(&mut self) -> Result<(), Fault> {
        self.report.skip_instruction(&self.location);
        self.sections.align(2, &self.location)
    }

    fn unknown_operation(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        if self.lacks_system_includes {
            let message = format!(
                "skipped `{:.40}`, taking it for a macro from a system include that is not here",
                line.operation
            );
            self.report.warn_once(line.operation, &self.location, message);
            return self.skip_instruction();
        }
        if self.report.has_error() {
            return Ok(());
        }
        let mut macros: Vec<_> = self.macros.values().flatten().map(|(name, _)| &**name).collect();
        macros.sort_unstable();
        let hint = match line.label.and_then(directive::find) {
            Some(_) => "; a word in the first column is a label, so indent this line".to_owned(),
            None => bus::suggestion(line.operation, macros.into_iter().chain(directive::names())),
        };
        Fault::mistake(format!("unknown directive or macro `{:.40}`{hint}", line.operation))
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

    /// Gives the line's label the current address.
    pub fn label(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let Some(name) = line.label else { return Ok(()) };
        let kind = if self.sections.holds_data() { Kind::Label } else { Kind::Constant };
        let address = self.sections.address() as i32;
        self.symbols.define(name, kind, Some(address), &self.location)
    }
}
