//! The effects that steer the song, and following it.

use bus::{Model, Step};
use rasterbox_music::{Module, Sequencer};

use crate::rig::{Rig, module, starts, ticks_of};

/// The periods of the notes that start in the first rows.
fn notes(module: Module, rows: usize) -> Vec<u16> {
    let ticks = ticks_of(module, 6 * rows);
    starts(&ticks).into_iter().map(|tick| ticks[tick].period).collect()
}

#[test]
fn jump_bxx() {
    let module = module(&["C-1 01 B02", "C-2 01", "C-3 01 B40"]);
    assert_eq!(notes(module, 3), [856, 214, 856]);
}

#[test]
fn break_dxy_is_decimal() {
    let second = format!("C-2 01{}C-3 01 D99", ";".repeat(12));
    assert_eq!(notes(module(&["C-1 01 D12", &second]), 3), [856, 214, 856]);
}

#[test]
fn a_jump_takes_the_row_of_a_break_to_its_right() {
    assert_eq!(notes(module(&["C-1 01 B02 | --- 00 D01", "", "C-2 01; C-3 01"]), 2), [856, 214]);
    assert_eq!(notes(module(&["C-1 01 D01 | --- 00 B02", "", "C-2 01; C-3 01"]), 2), [856, 428]);
}

#[test]
fn the_song_starts_again_at_its_restart_position() {
    let module = Module { restart: 1, ..module(&["C-1 01 D00", "C-2 01 D00", "C-3 01 D00"]) };
    assert_eq!(notes(module, 5), [856, 428, 214, 428, 214]);
}

#[test]
fn loop_e6x() {
    let module = module(&["C-1 01; C-2 01 E60; D-2 01 E62; C-3 01"]);
    assert_eq!(notes(module, 8), [856, 428, 381, 428, 381, 428, 381, 214]);
}

#[test]
fn hold_eex_goes_on_with_effects_but_not_with_notes() {
    let ticks = ticks_of(module(&["C-2 01 A01 | --- 00 EE2; C-2"]), 20);
    assert_eq!(starts(&ticks), [0, 18]);
    assert_eq!(ticks[17].volume, 32 - 17);
}

#[test]
fn speed_fxx() {
    assert_eq!(starts(&ticks_of(module(&["C-2 01 F03; C-2 01 F1F; C-2"]), 40)), [0, 3, 34]);
}

#[test]
fn tempo_fxx_sets_the_cia_timer_from_the_next_tick() {
    let mut rig = Rig::new(Model::Aga, module(&["C-2 01 A01 | --- 00 F96"]));
    let is_volume = |(_, step): &(u64, Step)| matches!(step, Step::Reg { offset: 0xa8, .. });
    let clocks: Vec<u64> = rig.accesses(3).into_iter().filter(is_volume).map(|at| at.0).collect();
    // At 150 beats a minute a tick is 1/60 s, or 11,823 counts at 709,379 Hz.
    assert_eq!(clocks, [0, 70_940, 70_940 + 5 * 11_823, 70_940 + 10 * 11_823]);
}

#[test]
fn stop_f00_silences_the_channels_and_ends_the_task() {
    let ticks = ticks_of(module(&["C-2 02; --- 00 F00; C-2 02"]), 18);
    assert_eq!((starts(&ticks), ticks[5].volume, ticks[6].volume), (vec![0], 48, 0));
    let mut rig = Rig::new(Model::Vga, module(&["C-2 02; --- 00 F00"]));
    rig.run(12);
    assert!(rig.is_finished() && !rig.music.is_playing());
}

#[test]
fn a_song_lasts_until_it_repeats_or_stops() {
    let seconds = |patterns| (Sequencer::song_seconds(&module(patterns)) * 100.0).round() / 100.0;
    assert_eq!(seconds(&["", ""]), 2.0 * 7.68);
    assert_eq!(seconds(&["", "; --- 00 B01"]), 7.92);
    assert_eq!(seconds(&["; --- 00 E63; --- 00 F00"]), 8.0 * 0.12);
    // Two loops that share a channel's counter never end.
    assert!(seconds(&["--- 00 E61; --- 00 E61"]) < 1.0);
}

#[test]
fn both_machines_tell_where_the_tune_is() {
    for (model, rate) in [(Model::Aga, 49.92), (Model::Vga, 70.086)] {
        let mut rig = Rig::new(model, module(&["--- 00 D00", ";; | F#2 02 C11"]));
        // A pattern of one row, and one of 64.
        let frames = [1, 2].map(|count| rig.music.frames_for_patterns(&rig.cpu, count));
        assert_eq!(frames, [0.12, 7.8].map(|seconds| Some(f64::ceil(seconds * rate) as u32)));

        rig.run((0.43 * rate) as usize);
        let (place, heard) = (rig.music.place().unwrap(), rig.music.channels()[1]);
        assert_eq!((place.position, place.row, rig.music.rows_begun()), (1, 2, 4));
        assert_eq!((heard.note, heard.sample, heard.volume), ("F#2".parse().ok(), 2, 17));
    }
}
