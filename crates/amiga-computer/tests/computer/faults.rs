//! What stops a program, and what the user is told.

use guest::{Computer, Status};

use crate::common::*;

#[test]
fn an_exception_is_put_down_to_its_instruction_and_line() {
    for (instruction, phrase) in [
        ("divu d1,d0", "division by zero"),
        ("illegal", "illegal instruction $4afc"),
        ("move.w #$2700,sr", "privilege violation"),
        ("trap #3", "trap #3 with no handler"),
        ("dc.w $a123", "illegal instruction $a123"),
        ("dc.w $f200,$0422", "needs an FPU"),
    ] {
        for config in [A500, A1200] {
            let computer = run(&format!(" moveq #0,d1\n note sp\nfault: {instruction}"), config);
            let Status::Stopped { cause, address, origin: Some(origin) } = computer.status() else {
                panic!("{instruction}: {:?}", computer.status());
            };
            assert_has(cause, phrase);
            assert!(!cause.contains("aga"), "{cause}");
            assert_eq!([*address, computer.pc()], [label(&computer, "fault"); 2]);
            assert_eq!(origin.line(), first_line() + 2);
            let stack = bytes(&computer, label(&computer, "notes"), 4);
            assert_eq!(computer.stack() - 4, u32::from_be_bytes(stack.try_into().unwrap()));
        }
    }
}

#[test]
fn an_address_error_names_the_odd_address() {
    let computer = run("fault: move.w d0,$12345", A500);
    assert_has(cause(&computer), "odd address $012345");
    assert_eq!((computer.pc(), computer.flags().contains('S')), (label(&computer, "fault"), false));
    for config in [A500, A1200] {
        let computer = run(" jmp $12345", config);
        assert!(cause(&computer).contains("odd address") && !cause(&computer).contains("aga"));
    }
}

#[test]
fn a_program_can_handle_exceptions_itself() {
    let source = "
 move.l #by_vector,$80.w
 trap #0
 move.l ThisTask(a6),a0
 move.l #by_task,TC_TRAPCODE(a0)
 trap #1
 rts
by_vector: note #1
 rte
by_task: move.l (sp)+,d0
 note
 rte";
    assert_eq!(notes_of(source), [1, 33]);
}

#[test]
fn an_address_error_stacks_the_frame_of_motorola_s_manual() {
    let source = "
 move.l #handler,$c.w
 move.w #$15,ccr
 move.w $1235.w,d0
back: rts
handler: moveq #$1f,d0
 and.w (sp)+,d0
 note
 move.l (sp)+,d0
 note
 moveq #0,d0
 move.w (sp)+,d0
 note
 moveq #$10,d0
 and.w (sp),d0
 note
 move.l #back,2(sp)
 rte";
    // A read of user data, its address, the opcode, and the X flag in SR.
    assert_eq!(notes(&run(source, A500)), [0x19, 0x1235, 0x3038, 0x10]);
}

#[test]
fn a_call_that_is_lacking_is_named() {
    for (library, function) in [
        ("exec", "AddTask"),
        ("dos", "CreateProc"),
        ("graphics", "MrgCop"),
        ("intuition", "DisplayBeep"),
        ("intuition", "OpenScreenTagList"),
        ("asl", "AslRequest"),
    ] {
        let source = format!(" open {library}\n sub.l a0,a0\n sub.l a1,a1\nfault: call {function}");
        let computer = run(&source, A500);
        assert_has(cause(&computer), &format!("{function} of {library}.library"));
        assert_eq!(computer.pc(), label(&computer, "fault"));
    }
    assert_has(cause(&run(" jsr $fc0100", A500)), "there is no Kickstart");
}

#[test]
fn what_needs_the_a1200_is_told_so_and_runs_there() {
    for source in [
        " mc68020\n extb.l d0",
        " move.w buffer+1,d0",
        " move.w #3,$dff1fc",
        " move.w #$0210,$dff100",
        " move.l #600000,d0\n moveq #MEMF_CHIP,d1\n call AllocMem",
    ] {
        let mut computer = run(source, A500);
        let told = format!("{:?} {:?}", computer.take_warnings(), computer.status());
        assert_has(&told, "--machine aga");
        let mut computer = run(source, A1200);
        assert!(matches!(computer.status(), Status::Ended(_)), "{source}");
        assert_eq!(computer.take_warnings(), [""; 0]);
    }
    let careful = " move.w #0,$dff1fc\n move.w #$0c00,$dff106";
    assert_eq!(run(careful, A500).take_warnings(), [""; 0]);
}
