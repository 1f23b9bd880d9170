//! What a pass knows, and what it hands to the next.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::conditions::Conditions;
use crate::Options;
use crate::diagnostic::{Diagnostic, Error};
use crate::m68k::Cpu;
use crate::program::{Label, Program};
use crate::report::Report;
use crate::sections::Sections;
use crate::symbols::{Kind, Symbols};
use crate::text::files::FileCache;
use crate::text::macros::SavedNumbers;
use crate::text::reader::{Block, Reader};
use crate::text::source::{Location, Source, readable};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Program,
    /// Instructions are skipped, and what only they could need may be missing.
    Data,
}

/// What any line may show about the whole source, and so about the lines before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Habits {
    /// It has blanks in its instructions' operands, so `1 + 2` is a sum and no comment.
    pub spaces_operands: bool,
    /// It has something of the 68020's, so a long displacement is no mistake.
    pub uses_68020: bool,
}

pub struct Pass<'a, 'f> {
    pub library: &'a mut FileCache<'f>,
    pub options: &'a Options,
    pub goal: Goal,
    pub main: Arc<Source>,
    pub reader: Reader,
    /// The line being assembled.
    pub location: Location,
    pub symbols: Symbols,
    pub sections: Sections,
    pub report: Report,
    pub conditions: Conditions,
    /// By lower-case name, with each spelling that was defined.
    pub macros: HashMap<String, Vec<(String, Block)>>,
    pub macro_calls: usize,
    pub saved_numbers: SavedNumbers,
    /// By `Counter`.
    pub counters: [i32; 2],
    /// From `incdir`.
    pub folders: Vec<PathBuf>,
    /// What an `incdir` with a volume may mean as well.
    pub folders_above: Vec<PathBuf>,
    /// From `machine`.
    pub cpu: Option<Cpu>,
    /// From `basereg`, by address register.
    pub base_addresses: [Option<Value>; 8],
    pub entry: Option<u32>,
    /// How many names there were when the last words were aligned.
    pub aligned_symbols: usize,
    pub instructions: usize,
    pub first_instruction: Option<Location>,
    pub first_68020_line: Option<Location>,
    /// The pass before met instructions. They may come after the data in the source.
    expects_code: bool,
    /// As the passes before found them, and with what this one adds.
    pub habits: Habits,
    pub found_habits: Habits,
}

impl<'a, 'f> Pass<'a, 'f> {
    pub fn first(
        main: Arc<Source>,
        library: &'a mut FileCache<'f>,
        options: &'a Options,
        goal: Goal,
    ) -> Self {
        Pass {
            library,
            options,
            goal,
            reader: Reader::new(Arc::clone(&main)),
            location: Location { source: Arc::clone(&main), index: 0, visit: 0, caller: None },
            main,
            symbols: Symbols::default(),
            sections: match goal {
                Goal::Program => Sections::for_a_loader(),
                Goal::Data => Sections::in_a_row(),
            },
            report: Report::default(),
            conditions: Conditions::default(),
            macros: HashMap::new(),
            macro_calls: 0,
            saved_numbers: Vec::new(),
            counters: [0; 2],
            folders: Vec::new(),
            folders_above: Vec::new(),
            cpu: None,
            base_addresses: [None; 8],
            entry: None,
            aligned_symbols: 0,
            instructions: 0,
            first_instruction: None,
            first_68020_line: None,
            expects_code: false,
            habits: Habits::default(),
            found_habits: Habits::default(),
        }
    }

    pub fn next(self) -> Self {
        Pass {
            symbols: self.symbols.next_pass(),
            sections: self.sections.next_pass(),
            expects_code: self.instructions > 0,
            habits: self.found_habits,
            found_habits: self.found_habits,
            ..Pass::first(self.main, self.library, self.options, self.goal)
        }
    }

    pub fn lines_read(&self) -> usize {
        self.reader.lines_read()
    }

    pub fn has_code(&self) -> bool {
        self.expects_code || self.instructions > 0
    }

    pub fn skips_code(&self) -> bool {
        self.goal == Goal::Data && self.has_code()
    }

    /// Warns of the current line, once however often it is read.
    pub fn warn(&mut self, message: impl AsRef<str>) {
        self.report.warn_once(&self.location.to_string(), &self.location, message);
    }

    pub fn has_settled(&self) -> bool {
        self.sections.has_settled()
            && self.expects_code == (self.instructions > 0)
            && self.habits == self.found_habits
            && self.symbols.has_settled()
    }

    pub fn why_unsettled(&self, passes: usize) -> Diagnostic {
        let symbol = self.symbols.first_change();
        let name = symbol.map_or("*", |symbol| &symbol.name);
        let location = symbol.and_then(|it| it.location.as_ref()).unwrap_or(&self.location);
        let message = format!(
            "`{name}` still changes after {passes} passes, the limit: does it depend on itself?"
        );
        Diagnostic::at(location, message)
    }

    pub fn finish(self) -> Result<Program, Error> {
        let has_code = self.has_code();
        let mut warnings = Vec::from_iter(self.skipped_code());
        warnings.extend(self.report.conclude(&self.symbols, has_code)?);
        let (mut labels, mut constants) = (Vec::new(), Vec::new());
        for symbol in self.symbols.all() {
            let (name, Some(Value { number, .. })) = (readable(&symbol.name), symbol.value) else {
                continue;
            };
            match symbol.kind {
                Kind::Label(section) => {
                    labels.push(Label { name, section, address: number as u32 })
                }
                _ => constants.push((name, number)),
            }
        }
        Ok(Program {
            sections: self.sections.into_all(),
            labels,
            constants,
            warnings,
            has_code,
            first_68020_line: self.first_68020_line,
            entry: self.entry,
            files: Vec::new(),
        })
    }

    fn skipped_code(&self) -> Option<Diagnostic> {
        let location = self.first_instruction.as_ref().filter(|_| self.goal == Goal::Data)?;
        let what = match self.instructions {
            1 => "this 68000 instruction".to_owned(),
            count => format!("{count} 68000 instructions from here on"),
        };
        let message = format!(
            "skipped {what}: the copper runs alone, so what the code would have written into the \
             list, such as its pointers, is missing"
        );
        Some(Diagnostic::at(location, message))
    }
}
