//! A test for each case under `conformance/`: its trace or executable must give the picture that
//! another emulator gave.

mod common;

use std::fs;

use common::{Sandbox, assert_same_picture, project, read_picture};
use libtest_mimic::{Arguments, Trial};

/// By then every case has come to rest.
const FRAME: &str = "12";

fn main() {
    let mut trials = Vec::new();
    for folder in ["vga", "amiga", "amiga-cpu", "dos"] {
        for entry in fs::read_dir(project("tests/conformance").join(folder)).unwrap() {
            let case = entry.unwrap().path();
            if case.extension().is_some_and(|it| it == "trace" || it == "exe" || it == "com") {
                let name = format!("{folder}::{}", case.file_stem().unwrap().display());
                trials.push(Trial::test(name.clone(), move || {
                    let (sandbox, path) = (Sandbox::new(), case.to_str().unwrap());
                    let mut command =
                        vec!["render", path, "--raw", "--frame", FRAME, "-o", "raw.png"];
                    if name == "amiga-cpu::fast-ram" {
                        command.extend(["--set", "fast=2048"]);
                    }
                    sandbox.succeed(&command);
                    let theirs = read_picture(&case.with_extension("png"));
                    assert_same_picture(&sandbox.picture("raw.png"), &theirs, &name);
                    Ok(())
                }));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
