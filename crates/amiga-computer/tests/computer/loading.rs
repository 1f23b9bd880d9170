//! Hunk files, as assemblers and crunchers write them.

use guest::{Computer, Status};
use host::InMemory;
use rasterbox_amiga_computer::{Config, Kind};

use crate::common::*;

const HEADER: u32 = 0x3f3;
const CODE: u32 = 0x3e9;
const BSS: u32 = 0x3eb;
const END: u32 = 0x3f2;
const IN_CHIP_RAM: u32 = 1 << 30;

fn file(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_be_bytes()).collect()
}

fn refusal(bytes: &[u8], config: Config) -> String {
    load_among(bytes, config, InMemory::default()).err().expect("it was loaded")
}

#[test]
fn short_relocations_and_hunks_shorter_than_their_room_are_understood() {
    // move.l #8,d0 and rts, with the 8 counted from the second hunk. No HUNK_END closes the first.
    let longs = [HEADER, 0, 2, 0, 1, 100, IN_CHIP_RAM | 4, CODE, 2, 0x203c_0000, 0x0008_4e75];
    let rest = [0x3f7, 0x0001_0001, 0x0002_0000, BSS, 4, END];
    let padded = [file(&longs), file(&rest), vec![0x1a; 37]].concat();
    let computer = load(&padded, A500);
    let entry = computer.pc();
    let long = |address| u32::from_be_bytes(bytes(&computer, address, 4).try_into().unwrap());
    let second = 4 * long(entry - 4) + 4;
    assert_eq!([long(entry - 8), long(second - 8), long(second - 4)], [408, 24, 0]);
    assert!(entry >= 0xc0_0000 && second < 0x8_0000);
    assert_eq!(*finish(computer).status(), Status::Ended(second as i32 + 8));
}

#[test]
fn a_decruncher_reads_on_in_its_own_file_after_an_overlay() {
    let source = r#"
 bra.w start
 dc.l $abcd
handle: dc.l 0,0,0,0
start: lea name(pc),a1
 move.l 4.w,a6
 jsr -408(a6)
 move.l d0,a6
 move.l handle(pc),d1
 clr.l -(sp)
 move.l sp,d2
 moveq #4,d3
 jsr -42(a6)
 move.l (sp)+,d0
 rts
name: dc.b "dos.library",0
 cnop 0,4"#;
    let code = assembler::assemble_text("x.s", source).unwrap().link(0).bytes;
    let size = code.len() as u32 / 4;
    let head = file(&[HEADER, 0, 2, 0, 1, size, 0, CODE, size]);
    let bytes = [head, code, file(&[END, 0x3f5, 0, 0x3f6, 1234])].concat();
    assert_eq!(*finish(load(&bytes, A500)).status(), Status::Ended(1234));
}

#[test]
fn labels_and_lines_are_where_their_bytes_are() {
    let source = " bra.w far\nfar: rts\n section list,data_c\n dc.w 0\nlist: dc.w $180,$123";
    let computer = load(&executable(source), A500);
    let list = label(&computer, "list");
    assert_eq!(bytes(&computer, list, 4), [0x01, 0x80, 0x01, 0x23]);
    let origin = computer.symbols().line_at(list + 2).unwrap();
    assert_eq!((origin.file(), origin.line()), ("x.s", first_line() + 4));
    assert_eq!(computer.disassemble(computer.pc() + 4), ("bra.w far".into(), 4));
}

#[test]
fn what_cannot_be_loaded_is_refused_with_the_cause() {
    let relocated =
        |hunk, offset| file(&[HEADER, 0, 1, 0, 0, 1, CODE, 1, 0, 0x3ec, 1, hunk, offset]);
    for (bytes, phrase) in [
        (vec![], "empty"),
        (file(&[0x3e7, 0]), "object file"),
        (b"DMS!....".to_vec(), "DMS archive"),
        (file(&[HEADER, 0, 1, 0, 0, 2, CODE, 2, 0]), "at byte 32: the file ends too soon"),
        (file(&[HEADER, 0, 1, 0, u32::MAX]), "hunks are numbered"),
        (file(&[HEADER, 0, 1, 0, 0, 0x3fff_ffff]), "the limit is"),
        (file(&[HEADER, 0, 1, 0, 0, 1, CODE, 2, 0, 0]), "longer than its header says"),
        (relocated(1, 0), "hunk 1, which does not exist"),
        (relocated(0, 2), "outside its hunk"),
        (file(&[HEADER, 0, 1, 0, 0, IN_CHIP_RAM | 200_000, BSS, 0]), "`--machine aga`"),
        (file(&[HEADER, 0, 1, 0, 0, 200_000, BSS, 0]), "`--set fast=8192`"),
        ([b"DOS\0", &[1; 2_000_000][..]].concat(), "too large for the drive"),
    ] {
        assert_has(&refusal(&bytes, A500), phrase);
    }
    assert_has(&refusal(&executable(""), Config { fast_kib: 8193, ..A500 }), "at most 8192");
}

#[test]
fn a_file_is_known_by_its_first_bytes() {
    let kinds = [&executable("")[..], b"DOS\x01....", b"DOS is a word", b"\0\0"].map(Kind::of);
    assert_eq!(kinds, [Some(Kind::Executable), Some(Kind::Disk), None, None]);
}
