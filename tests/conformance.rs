//! A test for each case under `conformance/`: its trace must give the picture that another
//! emulator gave.

mod common;

use std::fs;

use common::{Sandbox, assert_same_picture, project, read_picture};
use libtest_mimic::{Arguments, Trial};

/// By then every case has come to rest.
const FRAME: u32 = 12;

fn main() {
    let mut trials = Vec::new();
    for machine in ["vga", "amiga"] {
        for entry in fs::read_dir(project("tests/conformance").join(machine)).unwrap() {
            let trace = entry.unwrap().path();
            if trace.extension().is_some_and(|extension| extension == "trace") {
                let name = format!("{machine}::{}", trace.file_stem().unwrap().display());
                trials.push(Trial::test(name.clone(), move || {
                    let ours = Sandbox::new().render_raw(trace.to_str().unwrap(), FRAME);
                    assert_same_picture(&ours, &read_picture(&trace.with_extension("png")), &name);
                    Ok(())
                }));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
