//! The assembler, through its public interface.

mod files;
mod language;
mod limits;
mod mistakes;
mod programs;
mod source_map;

use std::io;
use std::path::Path;

use rasterbox_copper::{Assembly, Error, assemble};

/// Assembles the first of some files.
fn assemble_files(files: &[(&str, &[u8])]) -> Result<Assembly, Error> {
    assemble(files[0].0, &mut |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
    })
}

#[track_caller]
fn assembled(source: &str) -> Assembly {
    assemble_files(&[("x.s", source.as_bytes())])
        .unwrap_or_else(|error| panic!("{error}\n{source}"))
}

#[track_caller]
fn assert_bytes(assembly: &Assembly, expected: &str) {
    assert_eq!(hex::encode(assembly.bytes()), expected.split_whitespace().collect::<String>());
}

#[track_caller]
fn assert_refused(source: &str, phrases: &[&str]) {
    let message = assemble_files(&[("x.s", source.as_bytes())]).expect_err(source).to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "no `{phrase}` in: {message}");
    }
}

fn warnings(source: &str) -> Vec<String> {
    assembled(source).warnings().iter().map(ToString::to_string).collect()
}
