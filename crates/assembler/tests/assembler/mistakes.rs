//! Errors and warnings.

use super::{assembled, assert_refused, refused};

#[test]
fn an_error_names_its_line_and_cause() {
    for (line, phrase) in [
        ("mvoe.w d0,d1", "did you mean `move`"),
        ("move.w d0", "takes 2 operands, not 1"),
        ("move.b d0,a0", "no size .b, only .w and .l"),
        ("move.w d0,#1", "second operand of `move` cannot be a number"),
        ("lea d0,a0", "first operand of `lea` cannot be a data register"),
        ("addq #9,d0", "must be from 1 to 8"),
        ("moveq #256,d0", "must be from -128 to 127"),
        ("move.b #256,d0", "too large for a byte"),
        ("tst.w 40000(a0)", "displacement is 40000"),
        ("tst.w 128(a0,d0)", "displacement is 128"),
        ("bra.s next\nnext:", "cannot go to the next instruction"),
        ("bra.s far\n ds.b 128\nfar:", "128 bytes is too far for a short branch"),
        ("bsr away\n data\naway:", "in another section"),
        ("move.w #start,d0", "an address needs a long"),
        ("move.l #start>>16,d0", "only known once the program is loaded"),
        ("mov ax,0x13", "this is x86 source"),
        ("bra strat", "did you mean `start`"),
    ] {
        let source = format!("start: nop\n {line}");
        assert_refused(&source, "x.s:2: ");
        assert_refused(&source, phrase);
    }
}

#[test]
fn one_run_finds_several_errors_up_to_a_limit() {
    let error = refused(" addq #9,d0\n nop\n jmp nowhere\n jmp nowhere\n frob d0");
    let all = [&error.diagnostic].into_iter().chain(&error.more);
    assert_eq!(Vec::from_iter(all.map(|it| it.location.as_ref().unwrap().line())), [1, 3, 5]);
    assert_eq!(refused(&" addq #9,d0\n".repeat(100)).more.len(), 19);
}

#[test]
fn a_part_of_a_program_is_told_from_a_wrong_one() {
    for part in [
        " xref play\n jsr play",
        " include libraries/asl.i\n move.l #ASL_Hail,d0",
        " rts\n incbin mod.tune",
        " fadd.x fp0,fp1",
    ] {
        assert!(refused(part).is_incomplete, "{part}");
    }
    assert!(!refused(" xref play\n jsr pley_it").is_incomplete);
    assert!(!refused(" addq #9,d0").is_incomplete);
}

#[test]
fn likely_slips_get_a_warning() {
    for (source, phrase) in [
        (" move.w #$f00,COLOR00", "`CUSTOM+COLOR00`"),
        (" moveq #200,d0", "gives -56"),
        (" dc.b 1\n dc.w 2", "odd address"),
        (" bss\n dc.w 1", "holds only zeros"),
        (" mc68000\n extb.l d0", "needs a 68020"),
    ] {
        let program = assembled(source);
        assert!(matches!(program.warnings(), [it] if it.message.contains(phrase)), "{source}");
    }
}
