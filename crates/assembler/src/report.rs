//! What a pass has to tell the user, should it turn out to be the last.

use crate::diagnostic::{Diagnostic, Error, Fault};
use crate::limit;
use crate::symbols::Symbols;
use crate::text::source::Location;

/// At most one fault for each line, and each unknown name once.
#[derive(Default)]
struct Findings(Vec<(Fault, Location)>);

impl Findings {
    fn add(&mut self, fault: Fault, location: &Location) {
        let is_known = |(old, place): &(Fault, Location)| {
            place.is_same_line(location) || matches!(old, Fault::Undefined(_)) && *old == fault
        };
        if self.0.len() < limit::ERRORS && !self.0.iter().any(is_known) {
            self.0.push((fault, location.clone()));
        }
    }
}

#[derive(Default)]
pub struct Report {
    /// From the likeliest causes to the likeliest consequences.
    errors: Findings,
    faulty_definitions: Findings,
    valueless_uses: Findings,
    /// Each with the key that stops it from being given twice.
    warnings: Vec<(String, Diagnostic)>,
    /// An include is missing, and any later fault may come of that.
    lacks_include: bool,
    /// The first include of the system's that is neither there nor built in.
    pub absent_system_include: Option<String>,
}

impl Report {
    pub fn fault(&mut self, fault: Fault, location: &Location) {
        match fault {
            Fault::Valueless(_) => self.valueless_uses.add(fault, location),
            Fault::Missing(_) => self.errors.add(fault, location),
            _ if self.lacks_include => {}
            _ => self.errors.add(fault, location),
        }
    }

    /// A fault in an `equ`. In a program it only matters if the name is used.
    pub fn faulty_definition(&mut self, fault: Fault, location: &Location) {
        if !matches!(fault, Fault::Valueless(_)) && !self.lacks_include {
            self.faulty_definitions.add(fault, location);
        }
    }

    pub fn note_missing_include(&mut self) {
        self.lacks_include = true;
        self.errors.0.retain(|(fault, _)| !matches!(fault, Fault::Undefined(_)));
    }

    /// Whether another error would be dropped, so that no work need go into its message.
    pub fn is_full(&self) -> bool {
        self.errors.0.len() == limit::ERRORS
    }

    pub fn warn_once(&mut self, key: &str, location: &Location, message: impl AsRef<str>) {
        if self.warnings.len() < limit::WARNINGS && self.warnings.iter().all(|(old, _)| old != key)
        {
            self.warnings.push((key.to_owned(), Diagnostic::at(location, message)));
        }
    }

    /// The warnings, or the errors that best explain why there is no result.
    pub fn conclude(self, symbols: &Symbols, has_code: bool) -> Result<Vec<Diagnostic>, Error> {
        let mut faults = self.errors.0;
        if !has_code || !self.valueless_uses.0.is_empty() {
            faults.extend(self.faulty_definitions.0);
        }
        if faults.is_empty() {
            faults.extend(self.valueless_uses.0.into_iter().take(1));
        }
        faults.truncate(limit::ERRORS);
        let mut is_incomplete = false;
        let explained = faults.into_iter().map(|(fault, location)| {
            let fault = blame(fault, symbols, self.absent_system_include.as_deref());
            is_incomplete |= matches!(fault, Fault::Missing(_) | Fault::Unlinkable(_));
            explain(fault, &location, symbols)
        });
        let mut more: Vec<Diagnostic> = explained.collect();
        if more.is_empty() {
            return Ok(self.warnings.into_iter().map(|(_, warning)| warning).collect());
        }
        Err(Error { diagnostic: more.remove(0), more, is_incomplete, has_code, files: Vec::new() })
    }
}

/// Tells a name that is to come from elsewhere from one that is misspelt.
fn blame(fault: Fault, symbols: &Symbols, absent_include: Option<&str>) -> Fault {
    let Fault::Undefined(name) = &fault else { return fault };
    let home = match absent_include {
        _ if symbols.is_imported(name) => "it is in another module, and there is no linker".into(),
        _ if !symbols.suggest(name).is_empty() && absent_include.is_none() => return fault,
        Some(include) => format!("it may be in `{include}`, which is not here"),
        None if symbols.includes_system && name.contains('_') => {
            "the built-in system includes have only the usual names".into()
        }
        None => return fault,
    };
    Fault::Unlinkable(format!("`{name:.60}` is not defined: {home}{}", symbols.suggest(name)))
}

pub fn explain(fault: Fault, location: &Location, symbols: &Symbols) -> Diagnostic {
    let message = match fault {
        Fault::Undefined(name) => format!("`{name:.60}` is not defined{}", symbols.suggest(&name)),
        Fault::Valueless(name) => format!("`{name}` has no value: its definition goes in a circle"),
        Fault::Mistake(message)
        | Fault::Missing(message)
        | Fault::Unlinkable(message)
        | Fault::Fatal(message) => message,
    };
    Diagnostic::at(location, message)
}
