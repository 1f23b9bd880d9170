//! What went wrong with a scene, and where.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::path::PathBuf;

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

/// A longer line is data, not something to show.
const LONGEST_QUOTED_LINE: usize = 300;

/// It displays as `file:line: cause`; `miette` adds the quoted line.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    quote: Option<(NamedSource<String>, Range<usize>)>,
    is_wrong_call: bool,
    files: Vec<PathBuf>,
    more: Vec<Error>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Error(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// A mistake in the bytes `span` of the file `name`, whose content is `text`.
    pub fn at_span(
        name: impl Display,
        text: &str,
        span: Range<usize>,
        cause: impl Display,
    ) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |end| start + end);
        let line = text[..start].matches('\n').count() + 1;
        let mut error = Error::new(format!("{name}:{line}: {cause}"));
        let quoted = &text[line_start..line_end];
        let is_readable = !quoted.contains(|c: char| c.is_control() && c != '\t');
        if is_readable && (1..=LONGEST_QUOTED_LINE).contains(&quoted.len()) {
            let source = NamedSource::new(
                host::printable_line(&name.to_string()),
                text[..line_end].to_owned(),
            );
            let end = text.floor_char_boundary(span.end.clamp(start, line_end));
            error.0.quote = Some((source, start..end));
        }
        error
    }

    /// A mistake on `line`, counted from 1, of the file `name`, whose content is `text`.
    pub fn at_line(name: impl Display, text: &str, line: u32, cause: impl Display) -> Self {
        let mut lines = text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.saturating_sub(1) as usize).map(str::len).sum();
        match lines.next() {
            Some(quoted) => {
                let indent = quoted.trim_end().len() - quoted.trim().len();
                Error::at_span(name, text, start + indent..start + quoted.trim_end().len(), cause)
            }
            None => Error::new(format!("{name}:{line}: {cause}")),
        }
    }

    /// A mistake in the command's arguments, not in a file.
    pub fn wrong_call(message: impl Into<String>) -> Self {
        let mut error = Error::new(message);
        error.0.is_wrong_call = true;
        error
    }

    pub(crate) fn unreadable(name: impl Display, cause: &io::Error) -> Self {
        Error::new(format!("cannot read {name}: {cause}"))
    }

    pub fn is_wrong_call(&self) -> bool {
        self.0.is_wrong_call
    }

    /// Whether it already quotes the line at fault.
    pub(crate) fn has_quote(&self) -> bool {
        self.0.quote.is_some()
    }

    /// The files that were read or looked for before loading failed. Saving one may mend it.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// The further mistakes that were found in the same run.
    pub fn more(&self) -> &[Error] {
        &self.0.more
    }

    pub(crate) fn followed_by(mut self, more: impl IntoIterator<Item = Error>) -> Self {
        self.0.more.extend(more);
        self
    }

    pub(crate) fn with_files(mut self, files: Vec<PathBuf>) -> Self {
        self.0.files = files;
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.quote.as_ref().map(|(source, _)| source as &dyn SourceCode)
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        let more = self.0.more.iter().map(|error| error as &dyn Diagnostic);
        (!self.0.more.is_empty()).then(|| Box::new(more) as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let (_, span) = self.0.quote.as_ref()?;
        Some(Box::new([LabeledSpan::new_primary_with_span(None, span.clone())].into_iter()))
    }
}
