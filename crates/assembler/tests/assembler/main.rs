//! The assembler, through its public interface. Expected bytes are those of vasm 2.0c with
//! `-Fhunkexe -no-opt`, unless a test is about what vasm refuses.

mod dialects;
mod executables;
mod hunks;
mod instructions;
mod mistakes;
mod round_trip;
mod system;

use std::io;
use std::path::Path;

use rasterbox_assembler::{Error, Options, Program, assemble, assemble_text};

/// Assembles the first of some files.
fn assemble_files(files: &[(&str, &str)], options: &Options) -> Result<Program, Error> {
    let mut read = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|&(_, text)| text.into()).ok_or_else(|| io::ErrorKind::NotFound.into())
    };
    assemble(files[0].0, &mut read, options)
}

#[track_caller]
fn assembled(source: &str) -> Program {
    assemble_text("x.s", source).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// The bytes of a source at address 0.
#[track_caller]
fn assert_bytes(source: &str, expected: &str) {
    let bytes = hex::encode(assembled(source).link(0).bytes);
    assert_eq!(bytes, expected.replace(' ', ""), "{source}");
}

#[track_caller]
fn refused(source: &str) -> Error {
    assemble_text("x.s", source).expect_err(source)
}

#[track_caller]
fn assert_refused(source: &str, phrase: &str) {
    let message = refused(source).to_string();
    assert!(message.contains(phrase), "no `{phrase}` in: {message}");
}
