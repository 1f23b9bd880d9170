//! One frame of each kind of work, in a normal run and slot by slot.

use bus::custom::*;
use bus::{AmigaBus, Bus, Wait};
use divan::Bencher;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rasterbox_amiga::Amiga;

/// The copper list's address. The planes, sprites and samples are the noise below it.
const LIST: u16 = 0x10;
const NOISE_BYTES: usize = 0x10_0000;

#[derive(Clone, Copy, Debug)]
enum Work {
    Idle,
    EightPlanes,
    HoldAndModify,
    DualPlayfield,
    WideSprites,
    CopperColors,
    BlitCopy,
    BlitCookieCut,
    BlitFill,
    BlitLines,
    Sound,
}

const ALL_WORK: [Work; 11] = [
    Work::Idle,
    Work::EightPlanes,
    Work::HoldAndModify,
    Work::DualPlayfield,
    Work::WideSprites,
    Work::CopperColors,
    Work::BlitCopy,
    Work::BlitCookieCut,
    Work::BlitFill,
    Work::BlitLines,
    Work::Sound,
];

fn planes(bplcon0: u16) -> Vec<[u16; 2]> {
    let pointers = (0..8).flat_map(|plane| [[bplpt(plane), plane as u16], [bplpt(plane) + 2, 0]]);
    pointers.chain([[BPLCON0, bplcon0]]).collect()
}

/// More blits than fit in a frame.
fn blits(con0: u16, con1: u16, size: u16) -> Vec<[u16; 2]> {
    let wait = [0x0001, 0x0000];
    let pointers = [[BLTAPTH, 1], [BLTBPTH, 3], [BLTCPTH, 5], [BLTDPTH, 7]];
    [&[wait, [BLTCON0, con0], [BLTCON1, con1]], &pointers[..], &[[BLTSIZE, size]]]
        .concat()
        .repeat(100)
}

fn copper_list(work: Work) -> Vec<[u16; 2]> {
    match work {
        Work::Idle => Vec::new(),
        Work::EightPlanes => planes(0x0210),
        Work::HoldAndModify => planes(0x0a10),
        Work::DualPlayfield => planes(0x0610),
        Work::WideSprites => {
            let arm = |n: u16| [[SPR0POS + 8 * n, 0x40 + 16 * n], [SPR0DATA + 8 * n, 0x5a3c]];
            (0..8).flat_map(arm).chain(planes(0x4200)).collect()
        }
        Work::CopperColors => (0..17_000).map(|color| [COLOR00, color]).collect(),
        Work::BlitCopy => blits(0x09f0, 0, 256 << 6 | 20),
        Work::BlitCookieCut => blits(0x5fca, 0x5000, 64 << 6 | 5),
        Work::BlitFill => blits(0x09f0, 0x0012, 256 << 6 | 20),
        Work::BlitLines => blits(0x0bca, 0x0011, 200 << 6 | 2),
        Work::Sound => {
            let play = |n: u16| [[AUD0PER + 16 * n, 124 + n], [AUD0VOL + 16 * n, 64]];
            (0..4).flat_map(play).chain([[DMACON, 0x800f]]).collect()
        }
    }
}

fn machine(work: Work) -> Amiga {
    let mut amiga = Amiga::aga();
    let mut noise = vec![0; NOISE_BYTES];
    Xoshiro256PlusPlus::seed_from_u64(1).fill_bytes(&mut noise);
    amiga.write(0, &noise);
    let list = copper_list(work).into_iter().chain([[0xffff, 0xfffe]]).flatten();
    amiga.write(u32::from(LIST) << 16, &list.flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    let window = [(DIWSTRT, 0x2c81), (DIWSTOP, 0x2cc1), (DDFSTRT, 0x38), (DDFSTOP, 0xb8)];
    let start = [(FMODE, 0x000f), (COPCON, 2), (COP1LCH, LIST), (COPJMP1, 0), (DMACON, 0x83c0)];
    for (offset, value) in window.into_iter().chain(start) {
        amiga.write_register(offset, value);
    }
    if matches!(work, Work::Sound) {
        amiga.enable_audio(48_000);
    }
    amiga
}

#[divan::bench(args = ALL_WORK)]
fn normal(bencher: Bencher, work: Work) {
    let mut amiga = machine(work);
    bencher.bench_local(|| (amiga.run(Wait::Frame, u32::MAX), amiga.take_audio()));
}

#[divan::bench(args = ALL_WORK)]
fn slot_by_slot(bencher: Bencher, work: Work) {
    let mut amiga = machine(work);
    bencher
        .bench_local(|| (amiga.run_observed(Wait::Frame, u32::MAX, &mut ()), amiga.take_audio()));
}

#[divan::bench]
fn snapshot(bencher: Bencher) {
    let amiga = machine(Work::EightPlanes);
    bencher.bench_local(|| amiga.clone());
}

fn main() {
    divan::main();
}
