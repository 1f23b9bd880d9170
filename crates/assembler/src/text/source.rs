//! Source text, and places in it.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::mem::decode_latin1;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A file's lines. Each `char` stands for one byte of the file, so that a string in `dc.b` gives
/// the bytes that its author saved, in whatever encoding.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    text: String,
    lines: Vec<Range<usize>>,
}

impl Source {
    pub fn new(path: PathBuf, file: &[u8]) -> io::Result<Self> {
        // AsmOne's editor saves this mark and its ten bookmarks before the text.
        let bookmarks = if file.starts_with(b"\xf9\xfa\xf9\xfa") { 44 } else { 0 };
        let file = file.get(bookmarks..).unwrap_or_default();
        let mut bytes = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true).build(file).read_to_end(&mut bytes)?;
        let text = decode_latin1(&bytes).replace("\r\n", "\n");
        let (mut lines, mut start) = (Vec::new(), 0);
        for line in text.split_terminator(['\n', '\r']).take(crate::limit::LINES + 1) {
            lines.push(start..start + line.len());
            start += line.len() + 1;
        }
        Ok(Source { path, text, lines })
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// A line, counted from 0.
    pub fn line(&self, index: usize) -> &str {
        self.lines.get(index).map_or("", |range| &self.text[range.clone()])
    }
}

/// A piece of a [`Source`] as its author saw it. Other text, such as a path, stays as it is.
pub fn readable(text: &str) -> String {
    let bytes: Option<Vec<u8>> = text.chars().map(|char| char.try_into().ok()).collect();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| text.to_owned())
}

/// A line of a source file, and the macro calls that led to it. It displays as `file:line`.
#[derive(Clone)]
pub struct Location {
    pub(crate) source: Arc<Source>,
    pub(crate) index: usize,
    pub(crate) visit: usize,
    pub(crate) caller: Option<Arc<Location>>,
}

impl Location {
    /// The file.
    pub fn file(&self) -> &Path {
        &self.source.path
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        self.index as u32 + 1
    }

    /// The line as it stands in the file.
    pub fn text(&self) -> String {
        readable(self.source.line(self.index))
    }

    /// The line above it, if there is one.
    #[doc(hidden)]
    pub fn text_above(&self) -> Option<String> {
        Some(readable(self.source.line(self.index.checked_sub(1)?)))
    }

    /// Tells apart the times that a repeat or a macro comes to the same line.
    #[doc(hidden)]
    pub fn visit(&self) -> usize {
        self.visit
    }

    /// Whether both are one line, by way of the same outermost macro call.
    pub(crate) fn is_same_line(&self, other: &Location) -> bool {
        let same = |a: &Location, b: &Location| a.index == b.index && a.file() == b.file();
        same(self, other) && same(self.call_site(), other.call_site())
    }

    /// If the line is in a macro: the line that called it, the one that called that, and so on.
    pub fn callers(&self) -> impl Iterator<Item = &Location> {
        std::iter::successors(self.caller.as_deref(), |location| location.caller.as_deref())
    }

    /// The outermost macro call, or this line if it is in no macro: what a reader thinks of as
    /// the instruction's source.
    pub fn call_site(&self) -> &Location {
        self.callers().last().unwrap_or(self)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file().display(), self.line())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
