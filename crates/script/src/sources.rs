//! Compiles a script's files, and finds the file and line behind a step or an error.

use std::cell::RefCell;
use std::io::Read;
use std::sync::Arc;

use bus::{Origin, ProgramError};
use encoding_rs_io::DecodeReaderBytesBuilder;
use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, Result};

use crate::File;

/// Lua cuts the name of a chunk to 59 bytes.
const LONGEST_LABEL: usize = 50;
/// Compiling cannot be interrupted.
pub(crate) const MAX_SOURCE_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Sources {
    files: RefCell<Vec<Source>>,
}

struct Source {
    /// What Lua calls the file: the end of its name.
    label: String,
    name: Arc<str>,
}

impl Sources {
    pub(crate) fn compile(&self, lua: &Lua, file: &File) -> Result<Function> {
        let name = file.name.as_str();
        if file.bytes.len() > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(Error::runtime(format!("{name} is too large: the limit is {limit} MiB")));
        }
        let label = &name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST_LABEL))..];
        if self.name_of(label).is_none() {
            self.files.borrow_mut().push(Source { label: label.to_owned(), name: name.into() });
        }
        // Lua's strings are bytes, so they stay as they were saved.
        let mut text = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .utf8_passthru(true)
            .strip_bom(true)
            .build(&file.bytes[..])
            .read_to_end(&mut text)?;
        // As in the `lua` program, a first line may name an interpreter.
        let comment = if text.starts_with(b"#!") { "--" } else { "" };
        let chunk = lua.load([comment.as_bytes(), &text].concat()).set_name(format!("={label}"));
        chunk.set_mode(ChunkMode::Text).into_function()
    }

    /// The innermost line on the stack that is the script's own.
    pub(crate) fn running_line(&self, lua: &Lua) -> Option<Origin> {
        let line_at = |level| {
            lua.inspect_stack(level, |frame| {
                let line = frame.current_line()?;
                Some(Origin::new(self.name_of(&frame.source().short_src?)?, line as u32))
            })
        };
        (0..).map_while(line_at).flatten().next()
    }

    pub(crate) fn first_line_of(&self, function: &Function) -> Option<Origin> {
        let info = function.info();
        Some(Origin::new(self.name_of(&info.short_src?)?, info.line_defined? as u32))
    }

    /// An error in plain words, at the line that its message or its traceback names.
    pub(crate) fn place(&self, error: &Error) -> ProgramError {
        let (message, traceback) = match error {
            Error::CallbackError { cause, traceback } => (describe(cause), traceback.clone()),
            _ => {
                let text = describe(error);
                let (message, traceback) = text.split_once("\nstack traceback:").unzip();
                (message.unwrap_or(&text).to_owned(), traceback.unwrap_or_default().to_owned())
            }
        };
        if let Some((origin, cause)) = self.split_position(&message) {
            return ProgramError::at(origin, cause);
        }
        let message = without_sandbox_position(&message);
        match traceback.split("\n\t").find_map(|frame| self.split_position(frame)) {
            Some((origin, _)) => ProgramError::at(origin, message),
            None => ProgramError::new(message),
        }
    }

    /// An error as `pcall` gives it to the script: one string that starts with its position.
    pub(crate) fn lua_message(&self, error: &Error) -> String {
        let ProgramError { message, origin, .. } = self.place(error);
        let files = self.files.borrow();
        let position = origin.and_then(|origin| {
            let source = files.iter().find(|source| *source.name == *origin.file())?;
            Some(format!("{}:{}: ", source.label, origin.line()))
        });
        position.unwrap_or_default() + &message
    }

    fn name_of(&self, label: &str) -> Option<Arc<str>> {
        let files = self.files.borrow();
        files.iter().find(|source| source.label == label).map(|source| Arc::clone(&source.name))
    }

    /// Takes `file:line: rest` apart.
    fn split_position<'a>(&self, text: &'a str) -> Option<(Origin, &'a str)> {
        self.files.borrow().iter().find_map(|source| {
            let text = text.strip_prefix(&source.label)?.strip_prefix(':')?;
            let (line, rest) = text.split_once(": ")?;
            Some((Origin::new(Arc::clone(&source.name), line.parse().ok()?), rest))
        })
    }
}

/// A line of the sandbox's own Lua tells a user nothing.
fn without_sandbox_position(message: &str) -> &str {
    let rest = message.strip_prefix("[sandbox]:").and_then(|rest| rest.split_once(": "));
    rest.map_or(message, |(_, cause)| cause)
}

pub(crate) fn describe(error: &Error) -> String {
    match error {
        Error::RuntimeError(message)
        | Error::MemoryError(message)
        | Error::SyntaxError { message, .. } => message.clone(),
        Error::CallbackError { cause, .. } => describe(cause),
        Error::BadArgument { name: Some(name), .. } if name == "self" => {
            "this is a method: call it with `:`, not `.`".to_owned()
        }
        Error::BadArgument { to, pos, cause, .. } => {
            // Only methods have a name here, and their count includes the object.
            format!("bad argument #{}: {}", pos - usize::from(to.is_some()), describe(cause))
        }
        Error::FromLuaConversionError { from, to, .. } => {
            format!("{} expected, got {from}", to.to_lowercase())
        }
        other => other.to_string(),
    }
}
