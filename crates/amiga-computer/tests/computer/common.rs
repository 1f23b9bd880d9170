//! Assembles a program, runs it, and reads what it found.

use std::sync::Arc;

use bus::Model;
use guest::{Computer, Folder, Status};
use host::InMemory;
use rasterbox_amiga_computer::{AmigaComputer, Config};

pub const A500: Config = Config { model: Model::Ocs, fast_kib: 0 };
pub const A1200: Config = Config { model: Model::Aga, fast_kib: 0 };

/// `call Name` calls the library in a6, and `open name` puts one there. `note` adds a long to the
/// notes, from d0 unless told, and cannot use a0. `text` points a register at a string.
const MACROS: &str = r#" include exec/exec.i
call macro
 jsr _LVO\1(a6)
 endm
text macro
 bra.w .after\@
.text\@ dc.b \2,0
 even
.after\@ move.l #.text\@,\1
 endm
open macro
 text a1,"\1.library"
 move.l 4.w,a6
 call OldOpenLibrary
 move.l d0,a6
 endm
note macro
 move.l a0,-(sp)
 move.l next_note,a0
 ifc "\1",""
 move.l d0,(a0)+
 else
 move.l \1,(a0)+
 endc
 move.l a0,next_note
 move.l (sp)+,a0
 endm
 section code,code
 move.l 4.w,a6
"#;

const NOTES: &str = "
 rts
 even
next_note: dc.l notes
notes: ds.l 64
buffer: ds.b 256
";

/// The program starts with ExecBase in a6, has a `buffer`, and returns at its end.
pub fn executable(source: &str) -> Vec<u8> {
    match assembler::assemble_text("x.s", &format!("{MACROS}{source}{NOTES}")) {
        Ok(program) => program.executable(),
        Err(error) => panic!("{error}"),
    }
}

/// The line of `x.s` that the first line of a program's source is.
pub fn first_line() -> u32 {
    MACROS.lines().count() as u32 + 1
}

/// The program lies in `/demo`.
pub fn load_among(bytes: &[u8], config: Config, files: InMemory) -> Result<AmigaComputer, String> {
    let folder = Folder::new(Arc::new(files.with("/demo/x", bytes)), "/demo");
    AmigaComputer::load(bytes, "x", config, folder)
}

pub fn load(bytes: &[u8], config: Config) -> AmigaComputer {
    load_among(bytes, config, InMemory::default()).unwrap()
}

pub fn run_frames(computer: &mut AmigaComputer, frames: u32) {
    (0..frames).for_each(|_| _ = computer.run(u32::MAX));
}

/// Runs until the program ends or is stopped.
pub fn finish(mut computer: AmigaComputer) -> AmigaComputer {
    for _ in 0..300 {
        computer.run(u32::MAX);
        if *computer.status() != Status::Running {
            return computer;
        }
    }
    panic!("it still runs, at {}", computer.symbols().describe(computer.pc()));
}

pub fn run(source: &str, config: Config) -> AmigaComputer {
    finish(load(&executable(source), config))
}

pub fn bytes(computer: &AmigaComputer, address: u32, count: u32) -> Vec<u8> {
    (address..address + count).map(|address| computer.peek(address).unwrap()).collect()
}

pub fn label(computer: &AmigaComputer, name: &str) -> u32 {
    computer.symbols().address_of(name).unwrap()
}

/// What the program has noted so far.
pub fn notes(computer: &AmigaComputer) -> Vec<i32> {
    assert!(!matches!(computer.status(), Status::Stopped { .. }), "{:?}", computer.status());
    let long = |address| i32::from_be_bytes(bytes(computer, address, 4).try_into().unwrap());
    let end = long(label(computer, "next_note")) as u32;
    (label(computer, "notes")..end).step_by(4).map(long).collect()
}

/// What a program notes, which must be the same on both machines.
pub fn notes_of(source: &str) -> Vec<i32> {
    let [a500, a1200] = [A500, A1200].map(|config| notes(&run(source, config)));
    assert_eq!(a500, a1200, "the machines differ");
    a500
}

pub fn cause(computer: &AmigaComputer) -> &str {
    match computer.status() {
        Status::Stopped { cause, .. } => cause,
        status => panic!("it was not stopped: {status:?}"),
    }
}

#[track_caller]
pub fn assert_has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "`{phrase}` is not in `{text}`");
}
