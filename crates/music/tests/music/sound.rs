//! What is heard, from Paula and from the PC's card.

use std::io::Cursor;

use bus::Model;
use rasterbox_music::{Note, Sound};

use crate::rig::{RATE, Rig, module};

const BOTH: [Model; 2] = [Model::Aga, Model::Vga];
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// How often a side swings from below zero to above.
fn cycles(sound: &[[i16; 2]], side: usize) -> usize {
    let signs: Vec<i16> = sound.iter().map(|both| both[side] / 1000).filter(|&s| s != 0).collect();
    signs.windows(2).filter(|pair| pair[0] < 0 && pair[1] > 0).count()
}

fn at(sound: &[[i16; 2]], seconds: f64) -> [i16; 2] {
    sound[(seconds * f64::from(RATE)) as usize]
}

#[test]
fn notes_have_their_pitch_and_their_side() {
    for model in BOTH {
        let sound = Rig::new(model, module(&["C-2 02 | A-3 02"])).listen(1.0);
        // 3,546,895 / period / 32 bytes, less the silent first 32 and the cycle that has no rise.
        assert!(cycles(&sound, LEFT).abs_diff(259 - 2) <= 1, "{model}");
        assert!(cycles(&sound, RIGHT).abs_diff(873 - 2) <= 1, "{model}");
    }
}

#[test]
fn a_sample_has_its_level_and_length_and_restarts_even_at_the_lowest_pitch() {
    for model in BOTH {
        // 1024 bytes last 0.247 s at C-1, and 0.494 s at C-0. The second row starts at 0.12 s.
        let sound = Rig::new(model, module(&["C-1 01 | C-0 01; C-1 | C-0"])).listen(0.7);
        let level = 100 * 32 * 3 / 2;
        let heard = [0.36, 0.38, 0.61, 0.63].map(|seconds| at(&sound, seconds));
        assert_eq!(heard, [[level, level], [0, level], [0, level], [0, 0]], "{model}");
    }
}

#[test]
fn a_sound_takes_a_channel_from_the_tune_until_it_ends() {
    for model in BOTH {
        let mut rig = Rig::new(model, module(&["C-2 02 | C-2 02"]));
        let shot = rig.music.load_sound(&rig.cpu, &Sound::new(&[20; 1600], 8000).unwrap(), 0x1000);
        rig.music.play_sound(&rig.cpu, shot, 0, Note::C_2, 10);
        let sound = rig.listen(0.5);
        assert_eq!([0.03, 0.21].map(|seconds| at(&sound, seconds)[LEFT]), [300, 300], "{model}");
        assert!(cycles(&sound, LEFT).abs_diff(cycles(&sound, RIGHT) * 3 / 5) <= 2, "{model}");
    }
}

#[test]
fn a_sound_plays_without_a_tune_and_one_that_repeats_goes_on_until_it_is_ended() {
    for model in BOTH {
        let (mut rig, mut hum) = (Rig::silent(model), Sound::new(&[20; 16], 8000).unwrap());
        hum.repeats = true;
        let hum = rig.music.load_sound(&rig.cpu, &hum, 0x1000);
        rig.music.play_sound(&rig.cpu, hum, 2, Note::C_2, 64);
        assert_eq!(at(&rig.listen(0.3), 0.29), [0, 1920], "{model}");
        rig.music.end_sound(2);
        assert_eq!(at(&rig.listen(0.1), 0.05), [0, 0], "{model}");
        assert!(rig.is_finished());
    }
}

#[test]
fn a_wav_file_is_mixed_to_one_channel_and_brought_down_to_the_amiga_s_rates() {
    let sample_format = hound::SampleFormat::Int;
    let format =
        hound::WavSpec { channels: 2, sample_rate: 44_100, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format).unwrap();
    for level in [10, 30, 20, 60, -8, -8, -8, -8] {
        writer.write_sample(level * 256_i16).unwrap();
    }
    writer.finalize().unwrap();
    assert_eq!(Sound::from_wav(file.get_ref()), Sound::new(&[30, -8_i8 as u8], 22_050));
    assert!(Sound::from_wav(&file.get_ref()[..50]).unwrap_err().contains("not a WAV file"));
    assert!(Sound::new(&[0; 140_000], 8000).unwrap_err().contains("16.4 seconds"));
}

#[test]
fn a_held_note_is_heard_by_whoever_starts_listening_late() {
    for model in BOTH {
        let mut rig = Rig::new(model, module(&["C-2 02"]));
        rig.run(20);
        assert!(cycles(&rig.listen(1.0), LEFT).abs_diff(259) <= 6, "{model}");
    }
}
