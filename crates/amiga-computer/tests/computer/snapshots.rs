//! However a run is watched, cut or copied, it must come to the same frames.

use amiga::Observer;
use bus::{AmigaBus, Beam, Bus};
use guest::{Computer, CpuObserver, Instruction, Status};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rasterbox_amiga_computer::{AmigaComputer, AmigaObserver, Config};

use crate::common::{A500, A1200, executable, load, run_frames};

const CONFIGS: [Config; 4] =
    [A500, A1200, Config { fast_kib: 512, ..A500 }, Config { fast_kib: 512, ..A1200 }];

macro_rules! timing_case {
    ($name:literal) => {
        include_bytes!(concat!("../../../../tests/conformance/amiga-cpu/", $name, ".exe"))
    };
}

/// Stops before an instruction, after letting some pass.
struct Pause(u32);

impl Observer for Pause {}
impl AmigaObserver for Pause {}
impl CpuObserver for Pause {
    fn pause_before(&mut self, _: Beam, _: Instruction) -> bool {
        self.0 -= 1;
        self.0 == 0
    }
}

#[track_caller]
fn assert_same(computer: &AmigaComputer, expected: &AmigaComputer, what: &str) {
    assert_eq!(computer.status(), &Status::Running, "{what}");
    assert_eq!(computer.chips().beam(), expected.chips().beam(), "{what}");
    assert_eq!(computer.registers(), expected.registers(), "{what}");
    assert!(computer.chips().chip_ram() == expected.chips().chip_ram(), "{what}: chip RAM");
    assert!(computer.chips().frame() == expected.chips().frame(), "{what}: picture");
}

/// Takes the machine, with interrupts from the copper, the blitter and a timer. Each folds all that
/// it finds into `sum` and the background colour, so no slip of a clock or a flag goes unseen.
const BUSY_MACHINE: &str = "
 lea super(pc),a5
 call Supervisor
super: move.w #$2700,sr
 lea $dff000,a6
 lea $bfe001,a4
 lea flag,a3
 move.l #$7fff7fff,$9a(a6)
 move.l #handler,$6c.w
 move.l #handler,$78.w
 move.l #list,$80(a6)
 move.w #2,$2e(a6)
 move.w #$83c0,$96(a6)
 move.b #3,$bfd500
 move.b #$81,$bfdd00
 move.b #$11,$bfde00
 move.w #$e050,$9a(a6)
 move.l #$1ff00,d3
 move.w #$2000,sr
 bra main
handler: movem.l d0-d3,-(sp)
 add.l sum,d0
 add.l d1,d0
 eor.l d2,d0
 add.w 16(sp),d0
 add.l 18(sp),d0
 add.w 6(a6),d0
 rol.l #3,d0
 move.l d0,sum
 move.w d0,$180(a6)
 move.l d0,(a3)
 tst.b $bfdd00
 move.w #$2070,$9c(a6)
 movem.l (sp)+,d0-d3
 rte
 section chip,data_c
list: dc.w $100,$5200,$e0,0,$e4,0,$e8,0,$ec,0,$f0,0
 dc.w $4001,$fffe,$9c,$8010
 dc.w $5041,$fffe,$40,$0d3c,$42,0,$54,7,$56,0,$66,0,$58,$1014
 dc.w $9001,$fffe
 dcb.l 200,$01820f0f
 dc.w $a001,$fffe,$96,$8400,$58,$0410,$b001,$fffe,$96,$0400
 dc.w $c001,$fffe,$100,$0200,$ffff,$fffe
sum: dc.l 0
 section code,code
flag: dc.l 0,0
main:
";

#[test]
fn a_snapshot_at_any_instruction_or_clock_gives_the_same_frames() {
    let work = "
 movem.l d0-d7,-(sp)
 divu d3,d0
 move.l 4.w,a5
 sub.l a1,a1
 jsr _LVOFindTask(a5)
 movem.l (sp)+,d0-d7
 addx.l d3,d1
 bra main
";
    let own = executable(&format!("{BUSY_MACHINE}{work}"));
    let programs: [&[u8]; 4] = [
        &own,
        timing_case!("blitter"),
        timing_case!("copper-interrupt"),
        timing_case!("cia-timer"),
    ];
    for (seed, program) in (0..12).zip(programs.iter().cycle()) {
        let mut random = Random::seed_from_u64(seed);
        let config = CONFIGS[(seed + seed / 4) as usize % 4];
        let mut plain = load(program, config);
        run_frames(&mut plain, 2);
        let mut restored = plain.clone();
        for frame in 3..6 {
            plain.run(u32::MAX);
            while restored.chips().beam().frame < plain.chips().beam().frame {
                match random.random() {
                    true => {
                        restored.run_observed(u32::MAX, &mut Pause(random.random_range(1..900)))
                    }
                    false => restored.run(random.random_range(1..4000)),
                };
                let snapshot = restored.clone();
                restored.run(random.random_range(1..500));
                restored = snapshot;
            }
            assert_same(&restored, &plain, &format!("seed {seed}, frame {frame}"));
        }
    }
}

/// An instruction such as loops that wait are made of.
fn waiting_instruction(random: &mut Random) -> String {
    let size = *["b", "w", "l"].choose(random).unwrap();
    let places = ["4(a6)", "6(a6)", "$dff004", "2(a6)", "$1e(a6)", "(a3)", "flag(pc)", "sum", "d1"];
    let bytes = ["5(a6)", "6(a6)", "7(a6)", "2(a6)", "(a4)", "$bfd400", "1(a3)", "d0"];
    let place = *if size == "b" { &bytes[..] } else { &places[..] }.choose(random).unwrap();
    let (register, byte) = (random.random_range(0..3), *bytes.choose(random).unwrap());
    let (count, value) = (random.random_range(1..9), random.random::<u8>() / 2);
    let is_pc_relative = place.contains("pc");
    match random.random_range(0..12) {
        0..3 => format!("move.{size} {place},d{register}"),
        3 => format!("and.{size} #{value},d{register}"),
        4 => format!("and.{size} d3,d{register}"),
        5 => format!("lsr.{size} #{count},d{register}"),
        6 => format!("asr.{size} #{count},d{register}"),
        7 => format!("btst #{},{byte}", count - 1),
        8 if !is_pc_relative => format!("cmp.{size} #{value},{place}"),
        9 if !is_pc_relative => format!("tst.{size} {place}"),
        10 => format!("move.{size} d{register},4(a3)"),
        _ => format!("cmp.{size} {place},d{register}"),
    }
}

/// A watched run has every instruction interpreted, and takes no short cut through such loops.
fn assert_short_cuts_are_true(source: &str, config: Config, what: &str) {
    let mut fast = load(&executable(&format!("{BUSY_MACHINE}{source}")), config);
    let mut watched = fast.clone();
    for _ in 0..2 {
        fast.run(u32::MAX);
        watched.run_observed(u32::MAX, &mut ());
        assert_same(&fast, &watched, what);
    }
}

#[test]
fn loops_that_wait_run_the_same_watched_or_not() {
    for seed in 0..64 {
        let mut random = Random::seed_from_u64(seed);
        let mut source = String::new();
        for number in 0..3 {
            source += &format!("loop{number}:\n");
            for _ in 0..random.random_range(1..5) {
                source += &format!(" {}\n", waiting_instruction(&mut random));
            }
            let condition = ["ne", "ne", "eq", "cc", "pl", "le"].choose(&mut random).unwrap();
            source += &format!(" b{condition} loop{number}\n addq.l #1,d4\n");
        }
        source += " bra main\n";
        if seed % 8 >= 4 {
            source = format!(" jmp loop0\n section more,code_c\n{source}");
            source = source.replace("(pc)", "").replace("bra main", "jmp main");
        }
        let config = CONFIGS[seed as usize % 4];
        assert_short_cuts_are_true(&source, config, &format!("seed {seed}\n{source}"));
    }
}

#[test]
fn a_loop_that_the_blitter_rewrites_ends_when_the_cpu_next_reads_it() {
    // The copper's blit puts NOPs over the branch.
    let source = "
 move.l #nops,$80(a6)
 move.l #wait,d0
 move.w d0,target+6
 swap d0
 move.w d0,target+2
 jmp wait
 section more,code_c
wait: bra.w wait
 nop
 move.w #$6000,wait
 move.w #-2,wait+2
 move.w 6(a6),d4
 bra.s wait
nops: dc.w $8001,$fffe,$40,$01f0,$42,0,$44,-1,$46,-1,$74,$4e71
target: dc.w $54,0,$56,0,$58,$0042,$ffff,$fffe
";
    assert_short_cuts_are_true(source, A500, "A500");
    let mut computer = load(&executable(&format!("{BUSY_MACHINE}{source}")), A500);
    run_frames(&mut computer, 3);
    let line = computer.registers()[4].value >> 8 & 0xff;
    assert!((0x80..0x83).contains(&line), "after the blit and its interrupt, not on line {line:x}");
}
