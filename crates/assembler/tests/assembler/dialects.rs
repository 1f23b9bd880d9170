//! What AsmOne takes and vasm does not, and what a Makefile would set.

use rasterbox_assembler::Options;

use super::{assemble_files, assert_bytes};

#[test]
fn labels_are_found_in_any_case() {
    assert_bytes("Mouse: bne.s MOUSE", "66fe");
    assert_bytes("top: nop\nTop: bra.s top\n bra.s Top", "4e71 60fc 60fc");
}

#[test]
fn an_immediate_s_name_may_stand_for_the_plain_instruction() {
    assert_bytes(" andi.l d1,d0\n ori.w d0,(a0)\n cmpi.w (a0),d2", "c081 8150 b450");
}

#[test]
fn square_brackets_group() {
    assert_bytes(" move.w #[1+2]*4,[2*3](a0)\n lea [4+4]*2(a0),a1", "317c 000c 0006 43e8 0010");
}

#[test]
fn blanks_may_lie_within_operands() {
    assert_bytes(" move.w #1 + 2, d0 ; three\n dc.w 1 << 4", "303c 0003 0010");
    assert_bytes(" moveq #1,d0 * a comment\n rts and another", "7001 4e75");
}

#[test]
fn folders_and_names_come_from_the_options() {
    let files = [("src/x.s", " include size.i\n dc.b SIZE,SPEED"), ("inc/size.i", "SIZE = 7")];
    let defines = vec![("SPEED".into(), "$10+1".into())];
    let options = Options { include_folders: vec!["inc".into()], defines };
    assert_eq!(assemble_files(&files, &options).unwrap().link(0).bytes, [7, 17]);
    let message = assemble_files(&files, &Options::default()).unwrap_err().to_string();
    assert!(message.contains("x.s:1: cannot find the file `size.i`") && message.contains("-I"));
}

#[test]
fn a_windows_drive_is_no_amiga_volume() {
    let bytes = |source, others: &[(&'static str, &'static str)]| {
        let files = [&[("src/x.s", source)], others].concat();
        assemble_files(&files, &Options::default()).unwrap().link(0).bytes
    };
    let everywhere =
        [("C:/kit/a.i", " dc.b 1"), ("src/C/kit/a.i", " dc.b 2"), ("src/a.i", " dc.b 3")];
    assert_eq!(bytes(r#" include "C:\kit\a.i""#, &everywhere), [1]);
    assert_eq!(bytes(" incdir C:/kit\n include a.i", &everywhere[..2]), [1]);
    assert_eq!(bytes(" include C:kit/a.i", &everywhere), [2]);
    assert_eq!(bytes(" include C:/kit/a.i", &everywhere[1..]), [3], "it is another computer's");
}

#[test]
fn a_label_may_be_named_like_a_register_that_is_left_out() {
    assert_bytes(" move.w za1(pc),d2\n move.w (zd0),d2\nza1:\nzd0:", "343a 0008 3439 0000 000a");
    assert_bytes(" move.w (4,za1,d0.w),d2", "3431 01a0 0004");
}

#[test]
fn a_volume_may_be_a_folder_above_the_source() {
    let main = " incdir kit:\n include a.i\n include course:part4/b.i";
    let files = [("x/y.s", main), ("x/../../kit/a.i", " dc.b 1"), ("x/../part4/b.i", " dc.b 2")];
    assert_eq!(assemble_files(&files, &Options::default()).unwrap().link(0).bytes, [1, 2]);
    let files = [("x/y.s", " include b.i"), ("x/../b.i", "")];
    assert!(assemble_files(&files, &Options::default()).is_err());
}
