//! Instructions and the list builder.

use bus::custom::*;
use rasterbox_copper::{Condition, Instruction, List};

#[test]
fn instructions_decode_display_and_encode() {
    for (words, text) in [
        ([0x0180, 0x0f00], "MOVE COLOR00, $0f00"),
        ([0x2c07, 0xfffe], "WAIT line $2c, clock $06"),
        ([0x00e1, 0x80fe], "WAIT line $00, clock $e0, mask $80fe"),
        ([0x0001, 0x0000], "WAIT blitter"),
        ([0x8001, 0x7fff], "SKIP if line $80, clock $00, blitter"),
        ([0xffff, 0xfffe], "END"),
    ] {
        let instruction = Instruction::decode(words);
        assert_eq!((instruction.to_string().as_str(), instruction.encode()), (text, words));
    }
}

#[test]
fn only_a_wait_that_no_position_ends_is_an_end() {
    let is_end = |words| Instruction::decode(words).is_end();
    assert!(is_end([0xffff, 0xfffe]) && is_end([0xffe5, 0xfffe]));
    assert!(!is_end([0xffdf, 0xfffe]) && !is_end([0x802b, 0x803e]) && !is_end([0xffff, 0xffff]));
    assert!(
        Condition::at(0x2c, 8).is_reached(0x12c, 8) && !Condition::at(0x2c, 8).is_reached(0x2c, 7)
    );
}

#[test]
fn line_255_is_waited_out_once() {
    let mut list = List::at(0);
    for line in [255, 256, 300] {
        list.wait(line, 6);
    }
    assert_eq!(list.words(), [0xff07, 0xfffe, 0xffdf, 0xfffe, 0x0007, 0xfffe, 0x2c07, 0xfffe]);
}

#[test]
fn a_copper_that_is_already_past_line_255_does_not_wait_for_it() {
    let mut list = List::at(0);
    list.wait(255, 0xd8);
    (0..4).for_each(|_| _ = list.set(COLOR00, 0));
    list.wait(256, 0xd8);
    assert!(!list.words().contains(&0xffdf));
}

#[test]
fn colours_are_written_high_nibbles_first_in_their_banks() {
    let mut list = List::at(0x100);
    let colours = list.colors24(31, &[0x123456, 0xabcdef]);
    #[rustfmt::skip]
    assert_eq!(list.words(), [
        BPLCON3, 0x0c00, COLOR31, 0x135, BPLCON3, 0x2c00, COLOR00, 0xace,
        BPLCON3, 0x0e00, COLOR31, 0x246, BPLCON3, 0x2e00, COLOR00, 0xbdf, BPLCON3, 0x0c00,
    ]);
    assert!(list.patch(colours.get(1).unwrap(), 0x789abc).eq([(0x10e, 0x79b), (0x11e, 0x8ac)]));
    assert_eq!(colours.get(2), None);
}

#[test]
fn a_patched_list_equals_one_built_with_the_new_values() {
    let build = |address, line| {
        let mut list = List::at(0x2000);
        (list.set_long(BPL1PTH, address), list.wait(line, 6), list)
    };
    let (pointer, wait, mut list) = build(0, 0x30);
    assert!(list.patch(pointer, 0x1_2344).eq([(0x2002, 1), (0x2006, 0x2344)]));
    assert!(list.patch(wait, 0x4006).eq([(0x2008, 0x4007)]));
    assert_eq!(list.words(), build(0x1_2344, 0x40).2.words());
    list.clear();
    assert_eq!(list.patch(pointer, 1).count(), 0);
}
