use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbox_debug::{Answer, Inquiry, Subject, Writer, pictures};

use super::*;

fn why(debugger: &mut Debugger, x: usize, y: usize) -> Inquiry {
    let mut inquiry = debugger.why(x, y).unwrap();
    inquiry.finish(debugger).unwrap();
    inquiry
}

#[track_caller]
fn assert_says(debugger: &mut Debugger, (x, y): (usize, usize), phrases: &[&str]) {
    let report = why(debugger, x, y).report(debugger);
    for phrase in phrases {
        assert!(report.contains(phrase), "no `{phrase}` in: {report}");
    }
}

#[test]
fn names_the_right_move_on_both_sides_of_a_mid_line_change() {
    let (x, y) = SPLIT_PIXEL;
    for model in [Model::Ocs, Model::Aga] {
        let mut debugger = Program::copper(SPLIT).on(model).debug(2);
        let row = debugger.log().picture.row(y);
        let first_red = row.iter().position(|&pixel| pixel == 0xff0000).unwrap();
        assert!(first_red == x || model == Model::Aga);
        assert_says(&mut debugger, (first_red - 1, y), &["#0000ff", "list.s:1 ($000000), start"]);
        assert_says(&mut debugger, (first_red, y), &["#ff0000", "list.s:3 ($000008), red"]);
    }
}

/// Whoever writes, and wherever in the line: the write that is named has the pixel's colour.
#[test]
fn the_write_that_is_named_is_the_one_that_shows() {
    let by_copper = " rept 1500\n dc.w COLOR00,REPTN+1\n endr\n dc.w $ffff,$fffe";
    let by_cpu = (1..=900).map(|colour| format!("reg 180 {colour:x}\ndelay {:x}\n", colour % 9));
    let by_cpu = format!("rasterbox-trace 1\nmachine ocs\nline 1c\n{}", by_cpu.collect::<String>());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for program in
        [Program::copper(&format!(" dc.w $1c01,$fffe\n{by_copper}")), Program::trace(&by_cpu)]
    {
        let mut debugger = program.debug(0);
        let edges = (680..704).map(|x| (x, 2));
        let anywhere = (0..60).map(|_| (random.random_range(0..704), random.random_range(0..12)));
        for (x, y) in edges.chain(anywhere) {
            let inquiry = why(&mut debugger, x, y);
            let at = inquiry.clues[0].cause().unwrap().at;
            let written = debugger.log().event_at(at).unwrap().write.unwrap().value;
            assert_eq!(rasterbox_debug::widen_colour(written), inquiry.rgb, "{x}, {y}");
        }
    }
}

#[test]
fn plane_bits_lead_to_the_write_or_the_blit_that_changed_them() {
    let program = Program::trace(BLIT);
    let mut debugger = program.debug(20);
    assert_says(
        &mut debugger,
        (32, 16),
        &["plane 1 is 1, bit 15 of $001000", "steps.trace:4", "COLOR01"],
    );
    assert_says(
        &mut debugger,
        (34, 16),
        &["plane 1 is 0, bit 14 of $001000", "COLOR00: unchanged"],
    );
    assert_says(
        &mut debugger,
        (32 + 34, 17),
        &["bit 14 of $00102a", "20 x 1 words, D = 1", "steps.trace:15"],
    );

    let inquiry = why(&mut debugger, 32 + 34, 17);
    let blit = inquiry.clues.last().unwrap().cause().unwrap();
    debugger.go_to(blit.at).unwrap();
    let words = [0x102a, 0x102c].map(|address| debugger.chips().word(address).unwrap());
    assert_eq!((debugger.beam().frame, words), (1, [0xffff, 0]), "exactly at that word's write");
}

#[test]
fn a_write_after_the_fetch_is_too_late() {
    let program = Program::trace(&format!("{BLIT}line 2d\nmem 1000 0000\n"));
    assert_says(&mut program.debug(1), (32, 16), &["plane 1 is 1", "steps.trace:4"]);
    assert_says(&mut program.debug(2), (32, 16), &["plane 1 is 0", "steps.trace:17"]);
}

#[test]
fn a_write_from_before_the_history_is_still_found() {
    let program = Program::trace("rasterbox-trace 1\nmachine vga\nframe\nmem a0000 07\n");
    let mut debugger = program.debug(900);
    assert!(debugger.oldest_frame() > 1);
    assert_says(&mut debugger, (0, 0), &["byte $07 at $a0000", "steps.trace:4", "in frame 1,"]);
}

#[test]
fn aga_names_the_bank_and_the_low_nibbles() {
    let source = "
        dc.w BPLCON3,$2000, COLOR00,$135
        dc.w BPLCON3,$2200, COLOR00,$246
        dc.w BPLCON3,$0000, COLOR00,$fff
        dc.w DIWSTRT,$2c81, DIWSTOP,$2cc1, DDFSTRT,$38, DDFSTOP,$d0
        dc.w BPL1PTH,1, BPL1PTL,0, BPLCON0,$1200, BPLCON4,$2000, $ffff,$fffe";
    let mut debugger = Program::copper(source).on(Model::Aga).debug(1);
    assert_says(
        &mut debugger,
        (100, 100),
        &["#123456", "COLOR00 of bank 1", "list.s:2", "list.s:3"],
    );
    let border = why(&mut debugger, 0, 0);
    assert!(!border.report(&debugger).contains("low nibbles"));
}

#[test]
fn on_the_vga_it_names_the_dac_write_of_that_line() {
    let program = Program::trace(VGA_SPLIT);
    let mut debugger = program.debug(3);
    assert_says(
        &mut debugger,
        (5, 99),
        &["#0000ff", "DAC entry 1", "steps.trace:8", "steps.trace:3"],
    );
    assert_says(&mut debugger, (5, 100), &["#ff0000", "steps.trace:13", "at $a3e85"]);
}

#[test]
fn names_the_lua_line() {
    let script = "program { machines = { 'ocs' } }
        amiga.set('COLOR00', 0x00f)
        memory.write_words(0x100, { 0x8007, 0xfffe, 0x180, 0x0f0, 0xffff, 0xfffe })
        amiga.set('COP1LCL', 0x100)
        amiga.set('COPJMP1', 0)
        amiga.set('DMACON', 0x8280)";
    let mut debugger = Program::new("demo.lua", script).debug(0);
    assert_says(&mut debugger, (9, 9), &["#0000ff", "demo.lua:2"]);
    assert_says(
        &mut debugger,
        (9, 200),
        &["#00ff00", "MOVE COLOR00, $00f0 at $000104", "demo.lua:3"],
    );
}

/// The table, the plane bits, the memory that they name and the picture are worked out apart.
#[test]
fn the_bits_and_the_table_of_combinations_agree_with_the_picture() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for case in [
        "playfield-dual",
        "playfield-ehb",
        "playfield-scroll",
        "aga-xor",
        "aga-dual-pf2of",
        "aga-fmode",
    ] {
        let path =
            format!("{}/../../tests/conformance/amiga/{case}.trace", env!("CARGO_MANIFEST_DIR"));
        let program = Program::trace(&fs::read_to_string(path).unwrap());
        let (mut debugger, mut shown) = (program.debug(3), 0);
        for _ in 0..12 {
            let inquiry =
                why(&mut debugger, random.random_range(100..600), random.random_range(20..270));
            debugger.go_to(inquiry.at).unwrap();
            let mut value = 0;
            for clue in &inquiry.clues {
                let Subject::Plane { plane, is_set, source: Some((address, bit)) } = clue.subject
                else {
                    continue;
                };
                assert_eq!(
                    debugger.chips().word(address).unwrap() >> bit & 1 == 1,
                    is_set,
                    "{case}"
                );
                let is_by_cpu =
                    clue.cause().is_some_and(|it| !matches!(it.writer, Writer::Move { .. }));
                assert!(is_by_cpu || !is_set && clue.answer == Answer::PowerOn, "{case}");
                value |= usize::from(is_set) << plane;
            }
            if value != 0 {
                assert_eq!(
                    pictures::combinations(debugger.chips())[value].rgb(),
                    inquiry.rgb,
                    "{case}"
                );
                shown += 1;
            }
        }
        assert!(shown > 0, "{case}");
    }
}

#[test]
fn a_pixel_outside_the_picture_is_refused() {
    let error = Program::copper(SPLIT).debug(0).why(704, 0).err().unwrap();
    assert!(error.to_string().contains("704 x 280"));
}
