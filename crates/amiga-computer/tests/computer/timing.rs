//! The A1200's speed in small loops, against FS-UAE 3.1.66. The A500 is held to its pictures, by
//! the cases in `tests/conformance/amiga-cpu`.

use guest::Computer;
use rasterbox_amiga_computer::Config;

use crate::common::{A1200, executable, label, load, notes, run_frames};

const TURNS: u32 = 100;

/// BPLCON0, FMODE and CACR.
type Setting = [u16; 3];
const PLAIN: Setting = [0x0200, 0, 9];
const NO_CACHE: Setting = [0x0200, 0, 8];
const EIGHT_PLANES: Setting = [0x0210, 0, 9];
const EIGHT_WIDE_PLANES: Setting = [0x0210, 3, 9];

/// The instructions, how often they stand in the loop, the setting, and FS-UAE's clocks for a turn
/// with its `dbra`: with the program in fast RAM, and in chip RAM. a0 and a1 point at chip RAM, a2
/// at the program's own memory and a3 at a CIA.
const LOOPS: &[(&str, usize, Setting, [u32; 2])] = &[
    ("add.l d2,d0", 8, PLAIN, [24, 24]),
    ("add.l d2,d0", 160, PLAIN, [329, 459]),
    ("add.l d2,d0", 8, NO_CACHE, [25, 40]),
    ("add.w #5,d0", 8, PLAIN, [40, 40]),
    ("lsl.l #4,d0", 8, PLAIN, [40, 40]),
    ("swap d0", 8, PLAIN, [40, 40]),
    ("muls d2,d0", 2, PLAIN, [58, 58]),
    ("move.l d2,d0\n divs d3,d0", 2, PLAIN, [120, 120]),
    ("bsr return", 1, PLAIN, [25, 28]),
    ("move.l (a2),d0", 4, PLAIN, [28, 40]),
    ("move.l (a2),d0", 4, NO_CACHE, [32, 56]),
    ("move.b 4(a2,d1.w),d0", 4, PLAIN, [44, 57]),
    ("move.l d0,(a2)", 4, PLAIN, [20, 37]),
    ("add.l d0,(a2)", 4, PLAIN, [38, 68]),
    ("movem.l d0-d3/a0-a3,(a1)", 1, PLAIN, [68, 68]),
    ("move.l (a0),d0", 4, PLAIN, [40, 40]),
    ("move.l (a0),d0", 4, EIGHT_PLANES, [136, 137]),
    ("move.l (a0),d0", 4, EIGHT_WIDE_PLANES, [50, 51]),
    ("move.l 2(a0),d0", 2, PLAIN, [40, 40]),
    ("move.l d0,(a0)+", 4, PLAIN, [36, 37]),
    ("move.l d0,(a0)+", 4, EIGHT_PLANES, [119, 119]),
    ("move.l d0,(a0)+\n rept 4\n add.l d2,d4\n endr", 1, PLAIN, [19, 19]),
    ("move.l (a0)+,(a1)+", 4, PLAIN, [81, 81]),
    ("move.w d0,$180(a6)", 4, PLAIN, [52, 53]),
    ("tst.b (a3)", 2, PLAIN, [80, 80]),
];

const START: &str = "
 lea super(pc),a5
 call Supervisor
prepare: lea chip,a0
 lea $4000(a0),a1
 lea buffer,a2
 move.l a2,d0
 and.w #3,d0
 add.w d0,a2
 lea $bfe001,a3
 move.l #$1234,d2
 moveq #7,d3
 moveq #4,d1
.low btst #0,5(a6)
 beq.s .low
.high btst #0,5(a6)
 bne.s .high
.window cmp.b #$2c,6(a6)
 bne.s .window
return: rts
 section chip,bss_c
chip: ds.b $8000
 section code,code
super: move.w #$2700,sr
 lea $dff000,a6
 move.w #$7fff,$96(a6)
 move.w #$8300,$96(a6)
";

/// Notes the beam before and after each loop.
fn program() -> Vec<u8> {
    let mut source = START.to_owned();
    for (number, (body, count, [bplcon0, fmode, cacr], _)) in LOOPS.iter().enumerate() {
        let body = format!(" {body}\n").repeat(*count);
        source += &format!(
            " move.w #{bplcon0},$100(a6)\n move.w #{fmode},$1fc(a6)\n moveq #{cacr},d0\n \
             movec d0,cacr\n moveq #{TURNS}-1,d7\n bsr prepare\n cnop 0,4\n move.w 6(a6),d6\n\
             loop{number}:\n{body} dbra d7,loop{number}\n move.w 6(a6),d5\n note d6\n note d5\n"
        );
    }
    executable(&(source + "done: bra.s done\n"))
}

/// In VHPOSR the line changes two colour clocks after the position has wrapped.
fn colour_clocks(vhposr: i32) -> u32 {
    let [position, line, ..] = vhposr.to_le_bytes().map(u32::from);
    227 * line + (position + 225) % 227
}

#[test]
fn an_a1200_is_within_a_fifth_of_fs_uae_in_common_loops() {
    let program = program();
    for (column, fast_kib) in [2048, 0].into_iter().enumerate() {
        let mut computer = load(&program, Config { fast_kib, ..A1200 });
        run_frames(&mut computer, LOOPS.len() as u32 + 3);
        assert_eq!(computer.pc(), label(&computer, "done"));
        for (beams, (body, count, setting, theirs)) in notes(&computer).chunks(2).zip(LOOPS) {
            let ours = 4 * (colour_clocks(beams[1]) - colour_clocks(beams[0])) / TURNS;
            let what = format!("{count} times {body}, {setting:x?}, {fast_kib} KiB of fast RAM");
            assert!(5 * ours.abs_diff(theirs[column]) <= theirs[column], "{what}: {ours} clocks");
        }
    }
}
