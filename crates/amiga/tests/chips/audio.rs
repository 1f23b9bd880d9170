//! What comes out of the mixer, against what period, volume and sample data imply.

use std::f64::consts::TAU;

use bus::custom::*;
use bus::{AmigaBus, Bus, Wait};
use rasterbox_amiga::{Amiga, CLOCK_HZ};

use crate::{set, set_pointer, wait_for, write_words};

const RATE: u32 = 48_000;
/// The level of a byte at volume 1.
const GAIN: f64 = 1.5;

fn machine() -> Amiga {
    let mut amiga = Amiga::ocs();
    amiga.enable_audio(RATE);
    amiga
}

/// Sets a channel up to loop these bytes.
fn load(amiga: &mut Amiga, channel: u16, bytes: &[i8], period: u16, volume: u16) {
    let (address, base) = (0x1000 * u32::from(channel + 1), 16 * channel);
    amiga.write(address, &bytes.iter().map(|&byte| byte as u8).collect::<Vec<_>>());
    set_pointer(amiga, AUD0LCH + base, address);
    let length = bytes.len() as u16 / 2;
    set(amiga, &[(AUD0LEN + base, length), (AUD0PER + base, period), (AUD0VOL + base, volume)]);
}

fn start(amiga: &mut Amiga, channels: u16) {
    amiga.write_register(DMACON, dmacon::SET | dmacon::DMAEN | channels);
}

/// The left and the right side of the next `clocks`.
fn listen(amiga: &mut Amiga, clocks: u32) -> [Vec<f64>; 2] {
    wait_for(amiga, Wait::Delay(clocks));
    let samples = amiga.take_audio();
    [0, 1].map(|side| samples.iter().map(|sample| f64::from(sample[side])).collect())
}

/// The amplitude at one frequency, through a Hann window.
fn amplitude(samples: &[f64], hz: f64) -> f64 {
    let count = samples.len() as f64;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let weighted = sample * (1.0 - (TAU * index as f64 / count).cos());
        let angle = TAU * hz * index as f64 / f64::from(RATE);
        real += weighted * angle.cos();
        imaginary += weighted * angle.sin();
    }
    2.0 * real.hypot(imaginary) / count
}

/// The levels that the sound rests on in turn, as byte times volume.
fn levels(samples: &[f64]) -> Vec<i32> {
    let levels: Vec<i32> = samples.iter().map(|sample| (sample / GAIN).round() as i32).collect();
    levels.chunk_by(|a, b| a == b).filter(|run| run.len() > 40).map(|run| run[0]).collect()
}

#[test]
fn a_tone_has_its_pitch_level_and_side() {
    let sine: Vec<i8> =
        (0..32).map(|i| (100.0 * (TAU * f64::from(i) / 32.0).sin()).round() as i8).collect();
    for (channel, side, period, volume) in
        [(0, 0, 252, 64), (1, 1, 124, 32), (2, 1, 428, 10), (3, 0, 200, 100)]
    {
        let mut amiga = machine();
        load(&mut amiga, channel, &sine, period, volume);
        start(&mut amiga, 1 << channel);
        let sound = listen(&mut amiga, CLOCK_HZ);

        let hz = f64::from(CLOCK_HZ) / f64::from(period) / 32.0;
        let expected = 100.0 * f64::from(volume.min(64)) * GAIN;
        let level = amplitude(&sound[side], hz);
        assert!(
            (level / expected - 1.0).abs() < 0.01,
            "channel {channel}: {level}, not {expected}"
        );
        for off_pitch in [hz - 2.0, hz + 2.0] {
            assert!(amplitude(&sound[side], off_pitch) < 0.01 * expected);
        }
        assert!(sound[1 - side].iter().all(|&sample| sample == 0.0));
    }
}

#[test]
fn a_sample_plays_to_its_end_and_then_loops_where_the_registers_point() {
    let mut amiga = machine();
    load(&mut amiga, 0, &[10, 20, 30, 40, 50, 60], 10_000, 2);
    start(&mut amiga, 1);
    wait_for(&mut amiga, Wait::Line(3));
    set(&mut amiga, &[(AUD0LCL, 0x1002), (AUD0LEN, 2)]);
    let [left, _] = listen(&mut amiga, 120_000);
    assert_eq!(
        levels(&left),
        [10, 20, 30, 40, 50, 60, 30, 40, 50, 60, 30, 40].map(|byte| 2 * byte)
    );
}

#[test]
fn harmonics_above_half_the_sample_rate_do_not_fold_back() {
    let mut amiga = machine();
    load(&mut amiga, 0, &[127, -127], 161, 64);
    start(&mut amiga, 1);
    let [left, _] = listen(&mut amiga, CLOCK_HZ / 2);
    let hz = f64::from(CLOCK_HZ) / 322.0;
    let fundamental = amplitude(&left, hz);
    assert!((fundamental / (127.0 * 64.0 * GAIN * 8.0 / TAU) - 1.0).abs() < 0.01);
    for harmonic in (3..40).step_by(2) {
        let folded = f64::from(harmonic) * hz % f64::from(RATE);
        let decibels = 20.0 * (amplitude(&left, folded) / fundamental).log10();
        assert!(decibels < -70.0, "harmonic {harmonic} folds back at {decibels:.0} dB");
    }
}

#[test]
fn the_count_of_samples_keeps_step_with_the_picture() {
    let mut amiga = Amiga::ocs();
    assert!(amiga.take_audio().is_empty());
    amiga.enable_audio(44_100);
    let mut samples = 0;
    for frames in 1..=1000_u64 {
        amiga.run_frame();
        samples += amiga.take_audio().len() as u64;
        assert_eq!(samples, frames * 227 * 313 * 44_100 / 3_546_895);
    }
}

#[test]
fn without_dma_a_written_word_plays_once_and_interrupts() {
    let mut amiga = machine();
    set(&mut amiga, &[(AUD1PER, 10_000), (AUD1VOL, 2), (AUD1DAT, 0x10f0)]);
    assert_eq!(amiga.read_register(INTREQR), 0x0100);
    let [_, right] = listen(&mut amiga, 60_000);
    assert_eq!(levels(&right), [32, -32]);
}

#[test]
fn an_attached_channel_is_silent_and_sets_the_volume_of_the_next() {
    let mut amiga = machine();
    load(&mut amiga, 0, &[0; 6], 5_000, 64);
    write_words(&mut amiga, 0x1000, &[2, 4, 6]);
    load(&mut amiga, 1, &[10, 10], 200, 0);
    amiga.write_register(ADKCON, 0x8001);
    start(&mut amiga, 3);
    let [left, right] = listen(&mut amiga, 50_000);
    assert!(left.iter().all(|&sample| sample == 0.0));
    assert_eq!(levels(&right), [20, 40, 60, 20, 40]);
}

#[test]
fn an_attached_channel_sets_the_period_of_the_next() {
    let mut amiga = machine();
    load(&mut amiga, 0, &[0; 2], 200, 0);
    write_words(&mut amiga, 0x1000, &[300]);
    load(&mut amiga, 1, &[100, -100], 1000, 64);
    amiga.write_register(ADKCON, 0x8010);
    start(&mut amiga, 3);
    let [_, right] = listen(&mut amiga, CLOCK_HZ / 4);
    let at_period = |period: f64| amplitude(&right, f64::from(CLOCK_HZ) / period / 2.0);
    assert!(at_period(300.0) > 100.0 * at_period(1000.0));
}

#[test]
fn the_led_filter_has_the_response_of_two_poles_at_3275_hz() {
    for period in [1700, 270, 140] {
        let hz = f64::from(CLOCK_HZ) / f64::from(4 * period);
        let [plain, filtered] = [false, true].map(|on| {
            let mut amiga = machine();
            amiga.set_audio_filter(on);
            load(&mut amiga, 0, &[100, 100, -100, -100], period, 64);
            start(&mut amiga, 1);
            amplitude(&listen(&mut amiga, CLOCK_HZ / 4)[0], hz)
        });
        let decibels = 20.0 * (filtered / plain).log10();
        let expected = -10.0 * (1.0 + (hz / 3275.0).powi(4)).log10();
        assert!((decibels - expected).abs() < 1.0, "{hz} Hz: {decibels} dB, not {expected}");
    }
}

#[test]
fn a_channel_tells_what_is_left_of_its_sample() {
    let mut amiga = machine();
    load(&mut amiga, 1, &[1; 200], 1000, 64);
    start(&mut amiga, 2);
    assert_eq!([0, 1].map(|channel| amiga.sample_left(channel)), [None, Some((0x2000, 100))]);
    // The tenth word is playing, and the eleventh has been fetched.
    wait_for(&mut amiga, Wait::Delay(19_500));
    assert_eq!(amiga.sample_left(1), Some((0x2000 + 22, 89)));
}
