//! exec.library, the CIA resources, the timer and the libraries of arithmetic.

use guest::{Computer, Status};
use rasterbox_amiga_computer::Config;

use crate::common::*;

#[test]
fn a_program_finds_the_machine_as_a_shell_leaves_it() {
    let source = "
 note
 moveq #0,d0
 move.w $dff002,d0
 and.w #$7ff,d0
 note
 move.w $dff01c,d0
 note
 move.w AttnFlags(a6),d0
 note
 note MaxLocMem(a6)
 sub.l a1,a1
 call FindTask
 move.l d0,a0
 tst.l pr_CLI(a0)
 sne d1
 moveq #0,d0
 sub.b d1,d0
 note
 moveq #7,d0";
    for (config, cpu, chip_ram) in [(A500, 0, 512 << 10), (A1200, 3, 2 << 20)] {
        let computer = run(source, config);
        assert_eq!(notes(&computer), [1, 0x03f0, 0x602c, cpu, chip_ram, 1]);
        assert_eq!(*computer.status(), Status::Ended(7));
    }
}

#[test]
fn memory_comes_from_the_fastest_kind_that_will_do() {
    let source = "
 moveq #100,d0
 moveq #MEMF_ANY,d1
 call AllocMem
 note
 moveq #100,d0
 moveq #MEMF_CHIP,d1
 call AllocMem
 note
 moveq #100,d0
 moveq #MEMF_FAST,d1
 call AllocMem
 note";
    let kinds = |config| -> Vec<&str> {
        let kind = |address| match address {
            0 => "none",
            1..0x20_0000 => "chip",
            0x20_0000..0xa0_0000 => "fast",
            _ => "slow",
        };
        notes(&run(source, config)).into_iter().map(kind).collect()
    };
    assert_eq!(kinds(A500), ["slow", "chip", "slow"]);
    assert_eq!(kinds(A1200), ["chip", "chip", "none"]);
    assert_eq!(kinds(Config { fast_kib: 1024, ..A500 }), ["fast", "chip", "fast"]);
}

#[test]
fn freed_memory_is_joined_again_and_cleared_on_request() {
    let source = "
largest macro
 move.l #MEMF_CHIP|MEMF_LARGEST,d1
 call AvailMem
 endm
take macro
 move.l #1001,d0
 move.l #MEMF_CHIP|MEMF_CLEAR,d1
 call AllocMem
 move.l d0,\\1
 endm
give macro
 move.l \\1,a1
 move.l #1001,d0
 call FreeMem
 endm
 largest
 move.l d0,d7
 take a2
 take a3
 take a4
 move.l #-1,500(a2)
 largest
 sub.l d7,d0
 note
 give a2
 give a4
 give a3
 largest
 sub.l d7,d0
 note
 take a5
 note 500(a5)
 sub.l a2,a5
 note a5
 rept 2
 move.l #$60004,a1
 moveq #8,d0
 call AllocAbs
 note
 endr";
    assert_eq!(notes_of(source), [-3 * 1008, 0, 0, 0, 0x6_0000, 0]);
}

#[test]
fn supervisor_runs_a_routine_in_that_mode_from_either() {
    let source = "
 lea outer(pc),a5
 call Supervisor
 note #3
 rts
outer: move.w sr,d0
 and.l #$2000,d0
 note
 lea inner(pc),a5
 call Supervisor
 note #2
 rte
inner: note #1
 rte";
    assert_eq!(notes_of(source), [0x2000, 1, 2, 3]);
}

#[test]
fn servers_run_by_priority_and_can_wake_the_task() {
    let source = "
 moveq #-1,d0
 call AllocSignal
 moveq #0,d7
 bset d0,d7
 move.l d7,low+IS_DATA
 call Disable
 moveq #INTB_VERTB,d0
 lea low(pc),a1
 call AddIntServer
 moveq #INTB_VERTB,d0
 lea high(pc),a1
 call AddIntServer
 rept 2
 move.l d7,d0
 call Wait
 note
 endr
 rts
low: dc.l 0,0
 dc.b NT_INTERRUPT,-5
 dc.l 0,0,wake
high: dc.l 0,0
 dc.b NT_INTERRUPT,5
 dc.l 0,77,tell
tell: note a1
 moveq #0,d0
 rts
wake: note #-5
 move.l a1,d0
 move.l 4.w,a6
 move.l ThisTask(a6),a1
 call Signal
 moveq #0,d0
 rts";
    assert_eq!(notes_of(source), [77, -5, i32::MIN].repeat(2));
}

#[test]
fn a_timer_of_the_cia_resource_interrupts_at_its_rate() {
    let source = r#"
 text a1,"ciab.resource"
 call OpenResource
 move.l d0,a6
 rept 2
 moveq #0,d0
 lea timer(pc),a1
 call AddICRVector
 note
 endr
 move.b #(7093-1)&255,$bfd400
 move.b #(7093-1)>>8,$bfd500
 move.b #$11,$bfde00
 open dos
 moveq #50,d1
 call Delay
 note buffer
 rts
timer: dc.l 0,0
 dc.b NT_INTERRUPT,0
 dc.l 0,buffer,count
count: addq.l #1,(a1)
 rts"#;
    let computer = run(source, A500);
    // 50 frames are 50 * 313 * 227 / 5 ticks, of which the start took a few hundred.
    assert_eq!(notes(&computer), [0, label(&computer, "timer") as i32, 100]);
}

#[test]
fn the_timer_device_answers_after_the_time_asked_for() {
    let source = r#"
 call CreateMsgPort
 move.l d0,a0
 moveq #40,d0
 call CreateIORequest
 move.l d0,a2
 text a0,"timer.device"
 move.l a2,a1
 moveq #1,d0
 call OpenDevice
 move.w #9,IO_COMMAND(a2)
 move.l #210000,36(a2)
 move.l a2,a1
 call SendIO
 move.l a2,a1
 call CheckIO
 note
 move.l a2,a1
 call WaitIO
 note
 move.b $bfe801,d0
 note"#;
    // CIA-A's time of day counts frames, and 0.21 seconds are over in the eleventh.
    assert_eq!(notes_of(source), [0, 0, 11]);
}

#[test]
fn raw_do_fmt_passes_each_character_on() {
    let source = r#"
 text a0,"%d|%5ld|%-4x|%04x|%.2s|%c%%"
 lea data(pc),a1
 lea put(pc),a2
 lea buffer,a3
 call RawDoFmt
 rts
put: move.b d0,(a3)+
 rts
data: dc.w -12
 dc.l 345
 dc.w $be,$ef
 dc.l name
 dc.w 'z'
name: dc.b "abc",0
 even"#;
    let (computer, wanted) = (run(source, A500), b"-12|  345|BE  |00EF|ab|z%\0");
    assert_eq!(bytes(&computer, label(&computer, "buffer"), wanted.len() as u32), wanted);
}

#[test]
fn copy_mem_copies_any_length_between_any_addresses() {
    for (from, to, length) in [(0, 0, 8), (0, 0, 6), (0, 0, 5), (1, 0, 4), (0, 3, 4), (0, 0, 0)] {
        let source = format!(
            " lea data+{from},a0\n lea buffer+{to},a1\n moveq #{length},d0\n call CopyMem\n rts\n\
             data: dc.b 1,2,3,4,5,6,7,8,9,10"
        );
        let computer = run(&source, A500);
        let mut wanted = [0; 12];
        (0..length).for_each(|index| wanted[to + index] = (1 + from + index) as u8);
        assert_eq!(bytes(&computer, label(&computer, "buffer"), 12), wanted);
    }
}

#[test]
fn the_libraries_of_arithmetic_use_their_formats() {
    let source = "
 open mathffp
 moveq #10,d0
 call SPFlt
 note
 move.l #$80000043,d1
 call SPDiv
 note
 call SPSub
 smi d7
 note
 call SPFix
 note
 open mathtrans
 move.l #$90000044,d0
 call SPSqrt
 note
 open mathieeedoubbas
 moveq #3,d0
 call IEEEDPFlt
 move.l d0,d2
 move.l d1,d3
 call IEEEDPMul
 note
 note d7";
    // 10, 10 / 4, 2.5 - 4, that cut to a whole number, the root of 9, and 3 * 3.
    let wanted =
        [0xa000_0044_u32, 0xa000_0042, 0xc000_00c1, u32::MAX, 0xc000_0042, 0x4022_0000, 0xff];
    assert_eq!(notes_of(source), wanted.map(|bits| bits as i32));
}
