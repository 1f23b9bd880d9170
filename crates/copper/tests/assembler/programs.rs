//! Whole programs, whose lists lie among 68000 code.

use rasterbox_copper::EntryError;

use super::{assembled, assert_refused, warnings};

const CODE: &str = "\
start:  move.l  #list,$dff080
.wait   btst    #6,$bfe001
        bne.s   .wait
        dbf     d0,.wait
        rts
old:    dc.l    0
name:   dc.b    'graphics.library',0
";
const LIST: &str = "
        dc.w    $100,$200
inside: dc.w    $180,$f00
        dc.w    $ffff,$fffe
";

#[test]
fn code_is_skipped_with_one_warning() {
    let warnings = warnings(&format!("{CODE}list:{LIST}"));
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].starts_with("x.s:1: skipped 5 68000 instructions"), "{warnings:?}");
}

#[test]
fn the_only_list_is_the_entry_and_is_moved_to_an_even_address() {
    assert_eq!(assembled(&format!("{CODE}list:{LIST}")).entry(None), Ok(22));
}

#[test]
fn with_two_lists_the_entry_must_be_named() {
    let assembly = assembled(&format!("{CODE}list:{LIST}other: dc.w $180,0,-1,-2"));
    let message = assembly.entry(None).unwrap_err().to_string();
    assert!(message.contains("start is unclear") && message.ends_with("list, other"), "{message}");
    assert_eq!(assembly.entry(Some("OTHER")), Ok(34));
    assert!(assembly.entry(Some("ohter")).unwrap_err().to_string().contains("mean `other`"));
}

#[test]
fn without_code_the_entry_is_the_first_byte() {
    assert_eq!(assembled(&format!(" dc.l 0\nlist:{LIST}")).entry(None), Ok(0));
    assert_eq!(assembled(&format!(" org $2000\n{LIST}")).entry(None), Ok(0x2000));
    assert_eq!(
        assembled(" dc.b 0\nodd: dc.b 0").entry(Some("odd")),
        Err(EntryError::OddAddress(1))
    );
}

#[test]
fn what_only_the_code_needs_may_be_missing() {
    let rest = "size = other_module*2\n CALLASL AslRequest\n dc.l ASL_Hail\n incbin mod.tune";
    let warnings = warnings(&format!(" include libraries/asl.i\n{CODE}{rest}")).join("\n");
    for name in ["CALLASL", "ASL_Hail", "mod.tune"] {
        assert!(warnings.contains(name), "{warnings}");
    }
    assert_refused(&format!("{CODE} CALLEXEC Forbid"), &["CALLEXEC"]);
    assert_refused(&format!("{CODE}size = nowhere\n dc.w size"), &["`nowhere`"]);
}

#[test]
fn a_macro_named_as_an_instruction_leaves_sized_instructions_alone() {
    let assembly = assembled("MOVE macro\n dc.w \\2,\\1\n endm\n move.w d0,d1\n Move 1,$180");
    assert_eq!(assembly.bytes(), [1, 0x80, 0, 1]);
}

#[test]
fn a_file_that_asmone_would_load_is_passed_over_with_a_warning() {
    let source = ">EXTERN \"logo\",$40000\n\t>extern \"tune\",list\nlist: dc.l -2";
    assert_eq!(assembled(source).bytes(), [0xff, 0xff, 0xff, 0xfe]);
    assert!(matches!(&warnings(source)[..], [warning] if warning.contains("`incbin`")));
}

#[test]
fn data_is_treated_alike_before_and_after_the_code() {
    let data = " dc.b 1\nlist: dc.w $180,0,-1,-2\n incbin \"music.mod\"\n";
    for source in [format!(" rts\n{data}"), format!("{data} rts\n")] {
        let mut files = |path: &std::path::Path| match path.ends_with("demo.s") {
            true => Ok(source.clone().into_bytes()),
            false => Err(std::io::ErrorKind::NotFound.into()),
        };
        let assembly = rasterbox_copper::assemble("demo.s", &mut files).unwrap();
        assert_eq!(assembly.entry(None), Ok(2), "{source}");
    }
}
