//! What a pass has to tell the user, should it turn out to be the last.

use super::diagnostic::{Diagnostic, Fault};
use super::symbols::Symbols;
use super::{Location, limit};

type Finding = Option<(Fault, Location)>;

#[derive(Default)]
pub struct Report {
    /// The first of each kind, from the likeliest cause to the likeliest consequence.
    error: Finding,
    faulty_definition: Finding,
    valueless_use: Finding,
    /// Each with the key that stops it from being given twice.
    warnings: Vec<(String, Diagnostic)>,
    first_instruction: Option<Location>,
    instructions: usize,
    /// The pass before met instructions. They may come after the data in the source.
    expects_code: bool,
}

impl Report {
    pub fn next_pass(self) -> Self {
        Report { expects_code: self.instructions > 0, ..Report::default() }
    }

    pub fn has_settled(&self) -> bool {
        self.expects_code == (self.instructions > 0)
    }

    pub fn fault(&mut self, fault: Fault, location: &Location) {
        let slot = match fault {
            Fault::Valueless(_) => &mut self.valueless_use,
            _ => &mut self.error,
        };
        slot.get_or_insert_with(|| (fault, location.clone()));
    }

    /// A fault in an `equ`. If only skipped code could have used the name, it does not matter.
    pub fn faulty_definition(&mut self, fault: Fault, location: &Location) {
        if !matches!(fault, Fault::Valueless(_)) {
            self.faulty_definition.get_or_insert_with(|| (fault, location.clone()));
        }
    }

    pub fn has_error(&self) -> bool {
        self.error.is_some()
    }

    pub fn warn_once(&mut self, key: &str, location: &Location, message: impl AsRef<str>) {
        if self.warnings.len() < limit::WARNINGS && self.warnings.iter().all(|(old, _)| old != key)
        {
            self.warnings.push((key.to_owned(), Diagnostic::at(location, message)));
        }
    }

    pub fn skip_instruction(&mut self, location: &Location) {
        self.first_instruction.get_or_insert_with(|| location.call_site().clone());
        self.instructions += 1;
    }

    pub fn has_code(&self) -> bool {
        self.expects_code || self.instructions > 0
    }

    /// The warnings, or the error that best explains why there is no result.
    pub fn conclude(self, symbols: &Symbols) -> Result<Vec<Diagnostic>, Diagnostic> {
        let matters = !self.has_code() || self.valueless_use.is_some();
        let definition = self.faulty_definition.filter(|_| matters);
        if let Some((fault, location)) = self.error.or(definition).or(self.valueless_use) {
            return Err(explain(fault, &location, symbols));
        }
        let code = self.first_instruction.map(|location| {
            let what = match self.instructions {
                1 => "this 68000 instruction".to_owned(),
                count => format!("{count} 68000 instructions from here on"),
            };
            let message = format!(
                "skipped {what}: there is no CPU, so what the code would have written into the \
                 list, such as its pointers, is missing"
            );
            Diagnostic::at(&location, message)
        });
        Ok(code.into_iter().chain(self.warnings.into_iter().map(|(_, warning)| warning)).collect())
    }
}

pub fn explain(fault: Fault, location: &Location, symbols: &Symbols) -> Diagnostic {
    let message = match fault {
        Fault::Undefined(name) => format!("`{name:.60}` is not defined{}", symbols.suggest(&name)),
        Fault::Valueless(name) => format!("`{name}` has no value: its definition goes in a circle"),
        Fault::Mistake(message) | Fault::Fatal(message) => message,
    };
    Diagnostic::at(location, message)
}
