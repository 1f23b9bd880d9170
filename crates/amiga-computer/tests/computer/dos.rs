//! Files and printing, and what a stranger's program cannot do with them.

use guest::Computer;
use host::InMemory;
use rasterbox_amiga_computer::AmigaComputer;

use crate::common::*;

const WRITE_PROTECTED: i32 = 214;
const NOT_FOUND: i32 = 205;

fn run_among_files(source: &str) -> AmigaComputer {
    let files = InMemory::default()
        .with("/demo/Data/Song.mod", "0123456789")
        .with("/demo/part", executable(" moveq #42,d0"))
        .with("/secret", "secret")
        .with("/other/secret", "secret");
    finish(load_among(&executable(&format!(" open dos\n{source}")), A500, files).unwrap())
}

/// The first four bytes of a file, or else the error.
fn opening(name: &str, mode: &str) -> i32 {
    let source = format!(
        " text d1,\"{name}\"\n move.l #{mode},d2\n call Open\n move.l d0,d1\n beq.s failed\n\
         \x20move.l #buffer,d2\n moveq #4,d3\n call Read\n note buffer\n rts\n\
         failed: call IoErr\n note"
    );
    notes(&run_among_files(&source))[0]
}

#[test]
fn a_file_is_found_by_any_of_its_amiga_names() {
    for name in ["Data/Song.mod", "DATA/song.MOD", "PROGDIR:data/song.mod", "df0:data/song.mod"]
        .into_iter()
        .chain([":data/song.mod", "data//data/song.mod", "data:song.mod"])
    {
        assert_eq!(opening(name, "MODE_OLDFILE").to_be_bytes(), *b"0123", "{name}");
    }
}

#[test]
fn nothing_outside_the_folder_can_be_read() {
    let up = ["/secret", "//secret", "data///secret", ":/secret", "PROGDIR:/other/secret"];
    let of_the_host = ["../secret", "data/../../secret", "..:secret", "other:secret", "..\\secret"];
    for name in up.into_iter().chain(of_the_host) {
        assert_eq!(opening(name, "MODE_OLDFILE"), NOT_FOUND, "{name}");
    }
    let climbing = r#"
 text d1,""
 call Lock
 move.l d0,d1
 call ParentDir
 note
 text d1,".."
 call Lock
 note"#;
    assert_eq!(notes(&run_among_files(climbing)), [0, 0]);
}

#[test]
fn nothing_can_be_written() {
    for name in ["new", "data/song.mod", "ram:new"] {
        assert_eq!(opening(name, "MODE_NEWFILE"), WRITE_PROTECTED, "{name}");
    }
    let source = r#"
 text d1,"data/song.mod"
 move.l #MODE_READWRITE,d2
 call Open
 move.l d0,d1
 move.l #buffer,d2
 moveq #4,d3
 call Write
 note
 text d1,"part"
 call DeleteFile
 note
 call IoErr
 note"#;
    let mut computer = run_among_files(source);
    assert_eq!(notes(&computer), [-1, 0, WRITE_PROTECTED]);
    assert_has(&computer.take_warnings()[0], "tried to change `part`");
}

#[test]
fn seeking_reading_and_examining_agree_on_a_file() {
    let source = r#"
 text d1,"data/song.mod"
 move.l #MODE_OLDFILE,d2
 call Open
 move.l d0,d7
seek macro
 move.l d7,d1
 moveq #\1,d2
 moveq #OFFSET_\2,d3
 call Seek
 note
 endm
 seek -4,END
 seek 11,BEGINNING
 seek 0,CURRENT
 move.l d7,d1
 move.l #buffer,d2
 moveq #100,d3
 call Read
 note
 note buffer
 text d1,"data/song.mod"
 call Lock
 move.l d0,d1
 move.l #info,d2
 call Examine
 note info+fib_Size
 rts
info: ds.b fib_SIZEOF"#;
    assert_eq!(notes(&run_among_files(source)), [0, -1, 6, 4, i32::from_be_bytes(*b"6789"), 10]);
}

#[test]
fn load_seg_gives_code_that_runs() {
    let source = " text d1,\"part\"\n call LoadSeg\n lsl.l #2,d0\n move.l d0,a0\n jsr 4(a0)";
    assert_eq!(*run_among_files(source).status(), guest::Status::Ended(42));
}

#[test]
fn only_text_is_printed() {
    let source = r#"
 call Output
 move.l d0,d1
 move.l #words,d2
 moveq #words_end-words,d3
 call Write
 rts
words: dc.b 27,"[1;33mGr",$fc,$df,"e",$9b,"0m",7,8,13,12,$85,$90,27,"c",9,"all",10
words_end: even"#;
    assert_eq!(run_among_files(source).take_printed(), "Grüße\tall\n");
}

#[test]
fn a_name_in_a_warning_is_only_text() {
    let source = " move.l #name,d1\n move.l #MODE_OLDFILE,d2\n call Open\n rts\n\
                  name: dc.b 27,\"[2J\",10,$9b,0\n even";
    assert_has(&run_among_files(source).take_warnings()[0], r"cannot read `\u{1b}[2J\n\u{9b}`");
}
