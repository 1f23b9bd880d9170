//! The effects that act on one channel. C-2 has the period 428.

use bus::{Model, Step};

use crate::rig::{Rig, TICK_CLOCKS, module, periods, starts, ticks, volumes};

const SILENCE: (i32, u16) = (-2, 2);
const SQUARE_REPEAT: (i32, u16) = (1024 + 32, 32);

#[test]
fn a_note_stops_dma_sets_the_sample_starts_dma_and_then_sets_the_repeat() {
    let accesses = Rig::new(Model::Aga, module(&["| C-2 02"])).accesses(2);
    let lines: Vec<String> =
        accesses[1..].iter().map(|(clock, step)| format!("{clock}: {step}")).collect();
    let expected = [
        "0: reg 096 0002",
        "0: reg 0b0 001f",
        "0: reg 0b2 ff80",
        "0: reg 0b4 0020",
        "0: reg 0b6 01ac",
        "0: reg 0b8 0030",
        // Two bytes at this period and a line, and then three lines.
        "1083: reg 096 8202",
        "1764: reg 0b0 001f",
        "1764: reg 0b2 ffa0",
        "1764: reg 0b4 0010",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_sample_that_plays_once_is_followed_by_silence() {
    let tick = ticks("C-2 01")[0];
    assert_eq!((tick.started, tick.location), (Some((0, 1024)), SILENCE));
}

#[test]
fn a_sample_number_alone_sets_the_volume_and_the_repeat_but_starts_nothing() {
    let ticks = ticks("C-2 01 C05; --- 02");
    assert_eq!((ticks[6].volume, ticks[6].location), (48, SQUARE_REPEAT));
    assert_eq!(starts(&ticks), [0]);
}

#[test]
fn a_note_alone_keeps_the_volume() {
    let tick = ticks("C-2 01 C05; D-2")[6];
    assert_eq!((tick.period, tick.volume, tick.started), (381, 5, Some((0, 1024))));
}

#[test]
fn arpeggio_0xy() {
    assert_eq!(periods("C-2 01 047; ")[..7], [428, 339, 285, 428, 339, 285, 428]);
    assert_eq!(periods("C-2 03 0C0")[..3], [453, 226, 453]);
    // Past B-3 comes a gap, and then the lowest notes of the next finetune.
    assert_eq!((periods("B-3 01 012")[2], volumes("B-3 01 012")[1]), (850, 0));
}

#[test]
fn slides_1xx_and_2xx_stop_at_b3_and_c1() {
    assert_eq!(periods("C-2 01 103"), [428, 425, 422, 419, 416, 413]);
    assert_eq!(periods("C-2 01 210"), [428, 444, 460, 476, 492, 508]);
    assert_eq!(periods("A-3 01 108"), [127, 119, 113, 113, 113, 113]);
    assert_eq!(periods("D-1 01 240"), [762, 826, 856, 856, 856, 856]);
}

#[test]
fn a_module_with_more_octaves_plays_and_slides_in_them() {
    assert_eq!(periods("A-0 01 2FF")[..5], [1016, 1271, 1526, 1712, 1712]);
    assert_eq!([periods("C-4 01")[0], periods("C-5 01")[0]], [214 / 2, 214 / 4]);
}

#[test]
fn slide_to_note_3xx_remembers_its_speed_and_starts_nothing() {
    let rows = "C-2 01; D-2 00 306; --- 00 300";
    assert_eq!(periods(rows)[6..], [428, 422, 416, 410, 404, 398, 398, 392, 386, 381, 381, 381]);
    assert_eq!(starts(&ticks(rows)), [0]);
    assert_eq!(periods("C-2 01; B-1 00 310")[6..10], [428, 444, 453, 453]);
}

#[test]
fn vibrato_4xy_adds_a_sine_of_twice_its_depth() {
    // 255 sin(n / 8 turn) is 0, 180, 255, 180, which is multiplied by the depth over 128.
    let expected = [428, 428, 433, 435, 433, 428, 428, 423, 421, 423, 428, 433];
    assert_eq!(periods("C-2 01 484; --- 00 400"), expected);
    assert_eq!(periods("C-2 01 484; --- 00 408")[7], 428 - 11);
}

#[test]
fn five_and_six_go_on_with_three_and_four_and_slide_the_volume() {
    let rows = "C-2 01; G-2 00 302; --- 00 502";
    assert_eq!(periods(rows)[12..], [418, 416, 414, 412, 410, 408]);
    assert_eq!(volumes(rows)[12..], [32, 30, 28, 26, 24, 22]);
    let rows = "C-2 01 484; --- 00 630";
    assert_eq!(periods(rows)[6..], [428, 423, 421, 423, 428, 433]);
    assert_eq!(volumes(rows)[6..], [32, 35, 38, 41, 44, 47]);
}

#[test]
fn tremolo_7xy_adds_a_sine_of_four_times_its_depth() {
    let expected = [32, 32, 43, 47, 43, 32, 32, 21, 17, 21, 32, 43];
    assert_eq!(volumes("C-2 01 784; --- 00 700"), expected);
    assert_eq!(volumes("C-2 01 78F; --- 00 700")[2..9], [64, 64, 64, 32, 32, 0, 0]);
}

#[test]
fn unused_8xx_and_e8x_write_nothing() {
    let accesses = |rows| Rig::new(Model::Aga, module(&[rows])).accesses(20);
    assert_eq!(accesses("C-2 01 8FF; --- 00 E84"), accesses("C-2 01"));
}

#[test]
fn offset_9xx() {
    let started = |rows, row: usize| ticks(rows)[6 * row].started.unwrap();
    assert_eq!(started("C-2 01 901", 0), (256, 768));
    assert_eq!(started("C-2 01 903; C-2 01 900", 1), (768, 256));
    assert_eq!(started("C-2 01 904", 0), (0, 2));
    // ProTracker adds it once more after starting the note.
    assert_eq!(started("C-2 01 901; C-2", 1), (512, 512));
}

#[test]
fn volume_slide_axy_prefers_up_and_stops_at_the_ends() {
    assert_eq!(volumes("C-2 01 A08"), [32, 24, 16, 8, 0, 0]);
    assert_eq!(volumes("C-2 01 AA3"), [32, 42, 52, 62, 64, 64]);
    assert_eq!(volumes("C-2 01 A01; --- 00 A00")[6..], [27; 6]);
}

#[test]
fn volume_cxx() {
    assert_eq!(volumes("C-2 01 C10; --- 00 C7F"), [[16; 6], [64; 6]].concat());
}

#[test]
fn filter_e0x_is_on_for_0_and_off_for_1_and_when_the_tune_stops() {
    let rows = "--- 00 E01; --- 00 E00; --- 00 E00; --- 00 E01; | --- 00 E00; --- 00 F00";
    let switch = |(clock, step)| match step {
        Step::Filter { on } => Some((clock / TICK_CLOCKS / 6, on)),
        _ => None,
    };
    let accesses = Rig::new(Model::Aga, module(&[rows])).accesses(36);
    let switches: Vec<_> = accesses.into_iter().filter_map(switch).collect();
    assert_eq!(switches, [(1, true), (3, false), (4, true), (5, false)]);
}

#[test]
fn fine_slides_e1x_and_e2x_act_once() {
    assert_eq!(periods("C-2 01 E13; --- 00 E2F"), [[425; 6], [440; 6]].concat());
}

#[test]
fn glissando_e3x_slides_by_semitones() {
    assert_eq!(periods("C-2 01 E31; E-2 00 310")[7..], [404, 381, 360, 360, 339]);
    assert_eq!(periods("C-2 01 E31; --- 00 E30; E-2 00 310")[13], 412);
}

#[test]
fn vibrato_shape_e4x() {
    assert_eq!(periods("--- 00 E41; C-2 01 484")[7..], [428, 430, 432, 434, 421]);
    assert_eq!(periods("--- 00 E42; C-2 01 484")[7..], [435, 435, 435, 435, 421]);
    assert_eq!(periods("--- 00 E40; C-2 01 484; C-2 01 400")[13], 428);
    assert_eq!(periods("--- 00 E44; C-2 01 484; C-2 01 400")[13], 423);
}

#[test]
fn finetune_e5x_lasts_until_a_sample_number() {
    let periods = periods("C-2 01 E57; C-2; C-2 01; C-2 03");
    assert_eq!([0, 6, 12, 18].map(|tick| periods[tick]), [407, 407, 428, 453]);
}

#[test]
fn tremolo_shape_e7x() {
    assert_eq!(volumes("--- 00 E72; C-2 01 784")[7..], [47, 47, 47, 47, 17]);
    assert_eq!(volumes("--- 00 E74; C-2 01 784; C-2 01 700")[13], 21);
}

#[test]
fn retrigger_e9x() {
    assert_eq!(starts(&ticks("C-2 01 E92; --- 00 E93; --- 00 E90")), [0, 2, 4, 6, 9]);
}

#[test]
fn fine_volume_eax_and_ebx_act_once() {
    assert_eq!(volumes("C-2 01 EA5; --- 00 EBF"), [[37; 6], [22; 6]].concat());
}

#[test]
fn cut_ecx() {
    assert_eq!(volumes("C-2 01 EC2"), [32, 32, 0, 0, 0, 0]);
    assert_eq!(volumes("C-2 01 EC0"), [0; 6]);
    assert_eq!(volumes("C-2 01 EC6; "), [32; 12]);
}

#[test]
fn delay_edx() {
    let rows = "C-2 01; D-2 01 ED3; E-2 01 ED6";
    assert_eq!(starts(&ticks(rows)), [0, 9]);
    assert_eq!(periods(rows)[6..12], [428, 428, 428, 381, 381, 381]);
}

#[test]
fn invert_loop_efx_flips_a_byte_of_the_repeat_at_its_speed() {
    let flips = |rows| {
        let mut rig = Rig::new(Model::Aga, module(&[rows]));
        let repeat = rig.music.first_address().unwrap() + 2 + SQUARE_REPEAT.0 as u32;
        let flip = |(clock, step)| match step {
            Step::Mem { address, bytes } if address >= repeat => {
                Some((clock / TICK_CLOCKS, address - repeat, bytes[0]))
            }
            _ => None,
        };
        rig.accesses(12).into_iter().filter_map(flip).collect::<Vec<_>>()
    };
    assert_eq!(flips("C-2 02 EFE; --- 00 EF0"), [(1, 1, !100), (3, 2, !100), (5, 3, !100)]);
    assert_eq!(flips("C-2 02 EFF").len(), 13);
}
