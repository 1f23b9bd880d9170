//! What the spelling of an instruction decides.

use super::{assembled, assert_bytes};

#[track_caller]
fn assert_each(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(line, bytes)| assert_bytes(&format!("here: {line}"), bytes));
}

#[test]
fn nothing_is_shortened() {
    assert_each(&[
        ("bra here", "6000 fffe"),
        ("move.l #0,d0", "203c 0000 0000"),
        ("clr 0(a0)", "4268 0000"),
        ("jsr here", "4eb9 0000 0000"),
        ("move.l 4,a6", "2c79 0000 0004"),
        ("move.l 4.w,a6", "2c78 0004"),
        ("opt o+\n add.l #1,a0", "d1fc 0000 0001"),
    ]);
}

#[test]
fn the_operands_choose_among_a_name_s_opcodes() {
    assert_each(&[
        ("add #1,d0", "d07c 0001"),
        ("addi #1,d0", "0640 0001"),
        ("add #1,(a0)", "0650 0001"),
        ("eor #1,d0", "0a40 0001"),
        ("and #$fe,ccr", "023c 00fe"),
        ("cmp.l d0,a1", "b3c0"),
        ("cmp.b (a0)+,(a1)+", "b308"),
        ("lsl d0", "e348"),
        ("move.b #-1,d0", "103c 00ff"),
        ("movem d0-d1/a6,-(sp)", "48a7 c002"),
    ]);
}

#[test]
fn the_68020_s_instructions_and_modes() {
    assert_each(&[
        ("bne.l here", "66ff ffff fffe"),
        ("mulu.l d1,d2", "4c01 2002"),
        ("muls.l (a0),d3:d2", "4c10 2c03"),
        ("divsl.l #7,d1:d0", "4c7c 0801 0000 0007"),
        ("extb.l d3", "49c3"),
        ("bfextu (a0){4:d1},d2", "e9d0 2121"),
        ("cas.l d0,d1,(a2)", "0ed2 0040"),
        ("movec vbr,a0", "4e7a 8801"),
        ("move.w 2(a0,d1.l*4),d0", "3030 1c02"),
        ("move.w (1000,a0,d1.w*2),d0", "3030 1320 03e8"),
        ("move.l ([8,a0],d1.w*8,100000),d0", "2030 1727 0008 0001 86a0"),
        ("jmp ([here,pc,d0.w*4])", "4efb 0521 fffe"),
    ]);
}

#[test]
fn a_program_knows_its_first_line_for_a_68020() {
    let line = |source| assembled(source).first_68020_line().map(|place| place.line());
    assert_eq!(line(" nop\n move.w (a0,d0.w*2),d0\n extb.l d0"), Some(2));
    assert_eq!(line(" movec vbr,d0\n cpusha bc"), None);
}

#[test]
fn registers_can_have_names() {
    assert_bytes("count equr d3\nfrom equr a1\n move.w 2(from,count.w),count", "3631 3002");
    assert_bytes("saved reg d2-d3/a2\n movem.l saved,-(sp)", "48e7 3020");
    assert_bytes("base: ds.w 2\nv: basereg base,a5\n tst.w v(a5)\n endb a5", "0000 0000 4a6d 0004");
}

#[test]
fn instructions_are_aligned_and_data_is_not() {
    assert_bytes(" dc.b 1\n rts", "0100 4e75");
    assert_bytes(" dc.b 1\n dc.w 2", "01 0002");
    assert_bytes(" dc.b 1\n cnop 0,8\n rts", "0100 4e71 4e71 4e71 4e75");
    assert_bytes(" rts\n dc.b $64\nheight:\n dc.b $51", "4e75 6451");
}
