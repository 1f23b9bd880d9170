//! What a command line or a Makefile would tell an assembler.

use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Options {
    /// Where else to look for files, as with `-I`.
    pub include_folders: Vec<PathBuf>,
    /// Names that are defined before the first line, each with its expression, as with `-D`.
    pub defines: Vec<(String, String)>,
}
