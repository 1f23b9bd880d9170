//! Pastes a call's arguments into a macro's lines.

use std::cell::Cell;

use super::line::{Line, macro_arguments};
use crate::diagnostic::Fault;
use crate::limit;

/// Gives a name's value, for `\<name>`.
type Names<'a> = &'a mut dyn FnMut(&str) -> Result<i32, Fault>;

/// The `\@` of calls that have left it for a later call, as the two halves of a loop do.
pub type SavedNumbers = Vec<usize>;

/// One use of a macro.
pub struct Call {
    arguments: Vec<String>,
    /// What followed the dot in the macro's name.
    size: String,
    /// Unique to this call, for `\@`.
    number: usize,
    /// `CARG`: the argument that `\.`, `\+` and `\-` stand for.
    pub selected: Cell<i32>,
}

impl Call {
    pub fn new(line: &Line<'_>, number: usize) -> Self {
        let size = if line.size.is_empty() { "w" } else { line.size }.to_owned();
        Call { arguments: macro_arguments(line.rest), size, number, selected: Cell::new(1) }
    }

    pub fn argument_count(&self) -> usize {
        self.arguments.len()
    }

    /// An argument, counted from 1. One that was not given is empty.
    fn argument(&self, number: i32) -> &str {
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        index.and_then(|index| self.arguments.get(index)).map_or("", String::as_str)
    }

    pub fn expand(
        &self,
        mut text: &str,
        names: Names<'_>,
        saved: &mut SavedNumbers,
    ) -> Result<String, Fault> {
        let mut line = String::new();
        while let Some((before, escape)) = text.split_once('\\') {
            line.push_str(before);
            let (replacement, length) = self.replace(escape, names, saved)?;
            line.push_str(&replacement);
            text = &escape[length..];
            if line.len() > limit::LINE_BYTES {
                let limit = limit::LINE_BYTES;
                return Fault::fatal(format!(
                    "the macro's line grows past {limit} bytes, the limit"
                ));
            }
        }
        Ok(line + text)
    }

    /// What the text after a backslash stands for, and how much of it is used up.
    fn replace(
        &self,
        escape: &str,
        names: Names<'_>,
        saved: &mut SavedNumbers,
    ) -> Result<(String, usize), Fault> {
        let select = |step: i32| {
            let argument = self.argument(self.selected.get());
            self.selected.update(|selected| selected.wrapping_add(step));
            (argument.to_owned(), 1)
        };
        Ok(match *escape.as_bytes() {
            [b'0', ..] => (self.size.clone(), 1),
            [digit @ b'1'..=b'9', ..] => (self.argument((digit - b'0').into()).to_owned(), 1),
            [b'@', place @ (b'!' | b'?'), ..] => {
                saved.insert(saved.len().saturating_sub(usize::from(place == b'?')), self.number);
                (format!("_{:06}", self.number), 2)
            }
            [b'@', b'@', ..] => match saved.pop() {
                Some(number) => (format!("_{number:06}"), 2),
                None => return Fault::mistake("`\\@@` has no `\\@!` before it"),
            },
            [b'@', ..] => (format!("_{:06}", self.number), 1),
            [b'#', ..] => (self.arguments.len().to_string(), 1),
            [b'?', digit @ b'1'..=b'9', ..] => {
                (self.argument((digit - b'0').into()).chars().count().to_string(), 2)
            }
            [b'.', ..] => select(0),
            [b'+', ..] => select(1),
            [b'-', ..] => select(-1),
            [b'<', ..] if let Some((name, _)) = escape[1..].split_once('>') => {
                let digits = match name.strip_prefix('$') {
                    Some(name) => format!("{:X}", names(name)?),
                    None => names(name)?.to_string(),
                };
                (digits, name.len() + 2)
            }
            // Devpac's tenth argument is `\a`.
            [letter, ..] if letter.is_ascii_alphabetic() && self.arguments.len() > 9 => {
                let number = 10 + letter.to_ascii_lowercase() - b'a';
                (self.argument(number.into()).to_owned(), 1)
            }
            _ => ("\\".to_owned(), 0),
        })
    }
}
