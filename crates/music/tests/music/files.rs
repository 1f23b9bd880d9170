//! Reading modules, whole and damaged.

use bus::Model;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbox_music::{Module, Music, Sample, Sequencer};

use crate::rig::{Rig, module};

const PATTERNS_AT: usize = 1084;

fn file() -> Vec<u8> {
    module(&["C-2 01 A04; | B-3 12 F06", "C-1 02"]).to_bytes()
}

#[test]
fn a_file_has_its_fields_where_the_format_says() {
    let file = file();
    assert_eq!(file.len(), PATTERNS_AT + 2 * 1024 + 1024 + 2 * 64);
    assert_eq!(file[72..80], [0, 32, 0, 48, 0, 16, 0, 16]);
    assert_eq!(file[950..954], [2, 127, 0, 1]);
    assert_eq!(file[1080..1088], *b"M.K.\x01\xac\x1a\x04");
    assert_eq!(file[1104..1108], [0x10, 113, 0x2f, 0x06]);

    let read = Module::parse(&file).unwrap();
    assert_eq!(read.patterns[0][1][1].to_string(), "B-3 12 F06");
    assert_eq!(read.samples[..3], module(&[]).samples);
    assert_eq!(read.to_bytes(), file);
}

#[test]
fn a_soundtracker_file_has_15_samples_and_counts_a_repeat_s_start_in_bytes() {
    let new = module(&["C-2 02"]).to_bytes();
    let mut old = [&new[..470], &new[950..1080], &new[PATTERNS_AT..]].concat();
    old[77] = 32;
    let read = Module::parse(&old).unwrap();
    assert_eq!((read.samples.len(), &read.samples[1]), (15, &module(&[]).samples[1]));
    assert_eq!(read.patterns, module(&["C-2 02"]).patterns);
}

#[test]
fn samples_that_are_cut_short_play_as_far_as_they_go() {
    let file = file();
    let read = Module::parse(&file[..file.len() - 64 - 15]).unwrap();
    assert_eq!((read.samples[1].bytes.len(), read.samples[1].repeat.clone()), (48, Some(32..48)));
    assert_eq!((read.samples[2].bytes.len(), read.samples[2].repeat.clone()), (0, None));
}

#[test]
fn patterns_after_the_end_of_the_song_are_skipped_and_rubbish_there_is_not_believed() {
    let (mut spare, mut rubbish) = (file(), file());
    spare[950] = 1;
    rubbish[1000] = 40;
    for file in [spare, rubbish] {
        assert_eq!(Module::parse(&file).unwrap().samples[..3], module(&[]).samples);
    }
}

#[test]
fn what_cannot_play_is_named() {
    let changed = |at: usize, bytes: &[u8]| {
        let mut file = file();
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    for (file, phrase) in [
        (Vec::new(), "0 bytes are too few"),
        (file()[..2500].to_vec(), "the song needs 2 patterns, and has 1"),
        (changed(950, &[0]), "no positions"),
        (changed(1080, b"8CHN"), "only four channels"),
        (b"PP20\x09\x0a".to_vec(), "PowerPacker"),
        (b"Extended Module: tune".to_vec(), "FastTracker"),
        (b"Some words. ".repeat(20_000), "not a ProTracker module"),
        (vec![0; 5000], "not a ProTracker module"),
    ] {
        let error = Module::parse(&file).unwrap_err();
        assert!(error.contains(phrase), "{error}");
    }
}

#[test]
fn samples_must_fit_the_machine() {
    let large = Sample { bytes: vec![0; 100 << 10], ..Sample::default() };
    let module = Module { samples: vec![large; 4], ..module(&[""]) };
    let error = Music::address_for(&module, Model::Ocs).unwrap_err();
    assert_eq!(error, "the samples take 401 KiB, and ocs has room for 336");
    assert_eq!(Music::address_for(&module, Model::Aga), Ok(0x20_0000 - 409_602));
}

#[test]
fn damaged_files_are_refused_or_play() {
    let (mut random, mut played) = (Xoshiro256PlusPlus::seed_from_u64(18), 0);
    for round in 0..150 {
        let mut file = file();
        // Any command with any note, for the three samples and one that is empty.
        for cell in file[PATTERNS_AT..][..2048].as_chunks_mut::<4>().0 {
            *cell = (random.random::<u32>() & [0x0000_3fff, 0x0fff_4fff][round % 2]).to_be_bytes();
            cell[1] |= random.random::<u8>() & 0xf0;
        }
        for _ in 0..20 {
            file[random.random_range(0..150)] = random.random();
        }
        file[random.random_range(950..960)] = random.random_range(0..4);
        file.truncate(random.random_range(2500..6000));
        let Ok(module) = Module::parse(&file) else { continue };
        Sequencer::song_seconds(&module);
        Rig::new(if round % 10 == 1 { Model::Aga } else { Model::Vga }, module).listen(0.5);
        played += 1;
    }
    assert!((50..150).contains(&played), "{played}");
}
