//! What the .COM files share: NASM makes them from their sources, and DOSBox shows their pictures.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use bus::Frame;
use scene::Request;

use super::pictures;
use crate::common::{Sandbox, assert_same_picture, project, read_picture};

/// The 256 colours of a program's DAC table, as the screen shows them.
pub fn palette(table: &[u8]) -> Vec<u32> {
    let widen = |level: u8| level << 2 | level >> 4;
    let colours = table[..3 * 256].as_chunks().0.iter();
    colours
        .map(|rgb: &[u8; 3]| rgb.map(widen))
        .map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]))
        .collect()
}

/// Assembles `roms/SOURCE.asm` to `x.com` and `x.lst`, as its first lines say.
pub fn nasm(sandbox: &Sandbox, source: &str, options: &[&str]) -> PathBuf {
    let source = project(&format!("roms/{source}.asm"));
    let mut nasm = Command::new("nasm");
    nasm.current_dir(source.parent().unwrap()).arg(source.file_name().unwrap()).arg("-w+error");
    nasm.arg("-o").arg(sandbox.path("x.com")).arg("-l").arg(sandbox.path("x.lst")).args(options);
    assert!(nasm.status().unwrap().success());
    sandbox.path("x.com")
}

#[test]
#[ignore = "needs NASM"]
fn the_sources_give_the_programs_and_their_listings() {
    for source in ["dos/fire", "dos/rotozoom", "templates/dos"] {
        let sandbox = Sandbox::new();
        nasm(&sandbox, source, &[]);
        for ending in ["com", "lst"] {
            let kept = fs::read(project(&format!("roms/{source}.{ending}"))).unwrap();
            assert!(sandbox.read(&format!("x.{ending}")) == kept, "{source}.{ending} is stale");
        }
    }
}

/// Each picture of a program's first two seconds.
fn on_dosbox(program: &str) -> Vec<Frame> {
    let sandbox = Sandbox::new();
    let mut tool = Command::new(project("tests/tools/vga-reference"));
    tool.arg("--film").arg(project(program)).args(["--seconds", "2", "--cycles", "50000"]);
    assert!(tool.arg(sandbox.path("")).status().unwrap().success());
    sandbox.names().iter().map(|name| read_picture(&sandbox.path(name))).collect()
}

#[test]
#[ignore = "needs DOSBox"]
fn dosbox_shows_the_same_pictures() {
    for name in ["fire", "rotozoom"] {
        let mut theirs = on_dosbox(&format!("roms/dos/{name}.com"));
        theirs.retain(super::is_drawn);
        assert!(theirs.len() > 130, "{name} has only {} pictures", theirs.len());
        let ours = pictures(&Request::new(format!("{name}-com")));
        for (number, (ours, theirs)) in ours.zip(theirs).enumerate() {
            assert_same_picture(&ours, &theirs, &format!("{name}, picture {number}"));
        }
    }
}
