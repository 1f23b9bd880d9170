//! Random programs must give the same machine whether they run in batches, slot by slot or cut
//! into pieces, and must never panic or hang.

use bus::custom::*;
use bus::{AmigaBus, Bus, Progress, Wait};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rasterbox_amiga::{Amiga, CpuRequest};

use crate::{Random, case, set, start_copper};

/// Everything points into this much RAM, so that the blitter races the other channels.
const CROWDED: u16 = 0x2000;

/// A register write that is likely to keep the chips busy and the picture visible.
fn likely_write(random: &mut Random) -> [u16; 2] {
    let any: u16 = random.random();
    let near = random.random_range(0..CROWDED);
    let sprite = 8 * random.random_range(0..8);
    let audio = 16 * random.random_range(0..4);
    let choices = [
        [color(random.random_range(0..32)), any],
        [COLOR00, any],
        [bplpt(random.random_range(0..8)) + 2, near],
        [BPL1MOD + (near & 2), (any % 128).wrapping_sub(96)],
        [BPLCON0, any & !0x0010],
        [BPLCON0, any & 0x7001],
        [BPLCON0, any & 0x8801 | 0x0010],
        [BPLCON1, any],
        [BPLCON2, any & !0x0100],
        [BPLCON3, any],
        [BPLCON4, any],
        [FMODE, any],
        [BPL1DAT + 2 * (near % 8), any],
        [DDFSTRT, any % 0x60],
        [DDFSTOP, 0x80 + any % 0x70],
        [DIWSTRT, 0x2000 | any & 0xff],
        [DIWSTOP, 0x3000 | any & 0xff],
        [DMACON, any | 0x8000],
        [DMACON, 0x83e0],
        [DMACON, any & 0x016f],
        [SPR0PTL + sprite / 2, near],
        [SPR0POS + sprite + (near & 6), any],
        [AUD0LCL + audio, near],
        [AUD0LEN + audio, any % 8],
        [AUD0PER + audio, 60 + any % 400],
        [AUD0VOL + audio + (near & 2), any],
        [ADKCON, any & near & 0x80ff],
        [INTREQ, any],
        [BLTCON0, any],
        [BLTCON1, any],
        [BLTAFWM + (near & 2), any],
        [BLTCPTL + (any & 12), near],
        [BLTCPTH + (any & 12), 0],
        [BLTCMOD + (near & 6), (any % 64).wrapping_sub(32)],
        [BLTCDAT + near % 3 * 2, any],
        [BLTSIZE, any % 0x400 + 0x40],
    ];
    *choices.choose(random).unwrap()
}

fn copper_list(random: &mut Random) -> Vec<[u16; 2]> {
    let mut list = vec![[DIWSTRT, 0x2081], [DIWSTOP, 0x30c1], [DMACON, 0x83ef]];
    let mut line = 0x18;
    for _ in 0..700 {
        let position = line << 8 | random.random_range(0..0xe4) | 1;
        list.push(match random.random_range(0..40) {
            0..5 => {
                line = (line + random.random_range(0..5)) % 0x100;
                [position, 0xfffe]
            }
            5 => [position, random.random::<u16>() | 0x8000],
            6 => [position, 0x7fff],
            7 | 8 => [0x0001, 0x0000],
            _ => likely_write(random),
        });
    }
    list
}

fn random_wait(random: &mut Random) -> Wait {
    match random.random_range(0..8) {
        0 => Wait::Frame,
        1 => Wait::Line(random.random_range(0..320)),
        2 | 3 => Wait::Blit,
        _ => Wait::Delay(random.random_range(0..5000)),
    }
}

/// Does what one call of `run` would, in pieces of random length and of both kinds.
fn run_in_pieces(amiga: &mut Amiga, mut wait: Wait, random: &mut Random) -> Progress {
    let mut clocks = 0;
    loop {
        let progress = match random.random() {
            true => amiga.run(wait, random.random_range(0..300)),
            false => amiga.run_observed(wait, random.random_range(0..30), &mut ()),
        };
        clocks += progress.clocks;
        match progress.rest {
            Some(rest) if !progress.frame_ended => wait = rest,
            _ => return Progress { clocks, ..progress },
        }
    }
}

fn assert_same(amiga: &mut Amiga, plain: &Amiga, what: &str) {
    assert_eq!(amiga.beam(), plain.beam(), "{what}");
    assert_eq!(amiga.copper_pc(), plain.copper_pc(), "{what}");
    assert_eq!(amiga.copper_state(), plain.copper_state(), "{what}");
    for &(name, offset) in ALL {
        assert_eq!(amiga.register(offset), plain.register(offset), "{what}: {name}");
    }
    assert!(amiga.chip_ram() == plain.chip_ram(), "{what}: chip RAM");
    let mut pixels = amiga.frame().pixels().iter().zip(plain.frame().pixels());
    assert_eq!(pixels.position(|(a, b)| a != b), None, "{what}: picture");
}

/// Gives three copies of `amiga` the same random writes and waits, each run in its own way.
fn compare_ways(
    seed: u64,
    mut amiga: Amiga,
    mut random: Random,
    write: fn(&mut Random) -> [u16; 2],
) {
    amiga.enable_audio(44_100);
    let mut copies = [amiga.clone(), amiga.clone(), amiga];
    for step in 0..12 {
        for _ in 0..random.random_range(0..40) {
            let [offset, value] = write(&mut random);
            copies.iter_mut().for_each(|amiga| amiga.write_register(offset, value));
        }
        let [plain, fast, cut] = &mut copies;
        let wait = random_wait(&mut random);
        let what = format!("seed {seed}, step {step}, {wait:?}");
        let progress = plain.run_observed(wait, u32::MAX, &mut ());
        assert_eq!(fast.run(wait, u32::MAX), progress, "{what}");
        assert_eq!(run_in_pieces(cut, wait, &mut random), progress, "{what}");
        let sound = plain.take_audio();
        for (amiga, way) in [(fast, "fast"), (cut, "cut")] {
            assert_same(amiga, plain, &format!("{what}, {way}"));
            assert!(amiga.take_audio() == sound, "{what}, {way}: sound");
        }
    }
}

fn randomise_ram(amiga: &mut Amiga, random: &mut Random, bytes: usize) {
    let mut noise = vec![0; bytes];
    random.fill_bytes(&mut noise);
    amiga.write(0, &noise);
}

#[test]
fn busy_programs_run_the_same_in_every_way() {
    for seed in 0..120 {
        let (mut amiga, mut random) = case(seed);
        randomise_ram(&mut amiga, &mut random, 0x1_0000);
        start_copper(&mut amiga, &copper_list(&mut random));
        set(&mut amiga, &[(COPCON, 2), (DMACON, 0x83e0), (DDFSTRT, 0x38), (DDFSTOP, 0xd0)]);
        compare_ways(seed, amiga, random, likely_write);
    }
}

#[test]
fn random_registers_and_ram_run_the_same_in_every_way() {
    for seed in 0..60 {
        let (mut amiga, mut random) = case(seed);
        randomise_ram(&mut amiga, &mut random, 0x20_0000);
        for offset in (0..0x200).step_by(2) {
            amiga.write_register(offset, random.random());
        }
        set(&mut amiga, &[(COPCON, 2), (DMACON, 0x83ff)]);
        compare_ways(seed, amiga, random, |random| random.random());
    }
}

/// Asks for a slot from `since` on, in runs of random length, and returns the time after it.
fn take_slot_in_pieces(amiga: &mut Amiga, since: u64, end: u64, random: &mut Random) -> u64 {
    let request = CpuRequest { since, address: 0 };
    while amiga.now() < end {
        let taken = match random.random_range(0..3) {
            0 => amiga.run_slot_observed(Some(request), &mut ()),
            _ => amiga.take_slot(request, end.min(amiga.now() + random.random_range(0..20))),
        };
        if taken {
            break;
        }
        amiga.settle();
    }
    amiga.now()
}

/// What a CPU might do with a slot.
#[derive(Clone, Copy, Debug)]
enum Access {
    Read(u32),
    Write(u32, [u8; 2]),
    ReadRegister(u16),
    WriteRegister([u16; 2]),
}

impl Access {
    fn random(random: &mut Random) -> Self {
        let (address, any) = (2 * random.random_range(0..u32::from(CROWDED) / 2), random.random());
        let others = [[INTENA, any], [DMACON, any & 0x8410], [DSKLEN, any & 0x807f]];
        match random.random_range(0..40) {
            0 => Access::WriteRegister(*others.choose(random).unwrap()),
            1 => Access::WriteRegister(likely_write(random)),
            2 => Access::WriteRegister([INTREQ, 0x7fff]),
            3..6 => Access::ReadRegister(any & 0x1e),
            6..20 => Access::Write(address, random.random()),
            _ => Access::Read(address),
        }
    }

    fn make(self, amiga: &mut Amiga) -> u16 {
        match self {
            Access::Read(address) => return amiga.cpu_read(address),
            Access::ReadRegister(offset) => return amiga.cpu_read_register(offset),
            Access::Write(address, bytes) => amiga.cpu_write(address, &bytes),
            Access::WriteRegister([offset, value]) => amiga.cpu_write_register(offset, value),
        }
        0
    }
}

#[test]
fn a_cpu_gets_the_same_slots_data_and_interrupts_in_every_way() {
    for seed in 0..60 {
        let (mut amiga, mut random) = case(seed);
        amiga.attach_cpu();
        amiga.enable_audio(44_100);
        amiga.set_disk_track(Some((0..99).map(|_| random.random()).collect()));
        randomise_ram(&mut amiga, &mut random, 0x1_0000);
        start_copper(&mut amiga, &copper_list(&mut random));
        set(&mut amiga, &[(COPCON, 2), (DMACON, 0x83f0), (DDFSTRT, 0x38), (DDFSTOP, 0xd0)]);
        let [plain, fast, cut] = &mut [amiga.clone(), amiga.clone(), amiga];
        while plain.beam().frame < 2 {
            let longest_gap = *[2, 4, 4, 8, 20, 150].choose(&mut random).unwrap();
            let since = plain.now() + random.random_range(0..longest_gap);
            let (request, end) = (CpuRequest { since, address: 0 }, since + 5000);
            let what = (seed, plain.beam());
            let quiet_slots = fast.quiet_slots(end).unbounded_shr((since - fast.now()) as u32);
            let quiet_until = fast.no_interrupt_before(0);
            while plain.now() < end && !plain.run_slot_observed(Some(request), &mut ()) {
                let now = plain.now();
                assert!(now >= quiet_until || plain.interrupt_level(now) == 0, "{what:?}");
            }
            let now = plain.now();
            match quiet_slots {
                0 => _ = fast.take_slot(request, end),
                slots => fast.run_until(since + u64::from(slots.trailing_zeros()) + 1),
            }
            assert_eq!(fast.now(), now, "{what:?}");
            assert_eq!(take_slot_in_pieces(cut, since, end, &mut random), now, "{what:?}");
            let access = Access::random(&mut random);
            let [expected, results @ ..] = [&mut *plain, fast, cut]
                .map(|amiga| (access.make(amiga), amiga.interrupt_level(now - 1)));
            assert_eq!(results, [expected; 2], "{what:?}: {access:?}");
        }
        plain.settle();
        let sound = plain.take_audio();
        for (amiga, way) in [(fast, "fast"), (cut, "cut")] {
            amiga.settle();
            assert_same(amiga, plain, &format!("seed {seed}, {way}"));
            assert!(amiga.take_audio() == sound, "seed {seed}, {way}: sound");
        }
    }
}

#[test]
fn a_flood_of_writes_in_one_slot_ends_with_the_last() {
    let mut amiga = Amiga::ocs();
    amiga.run(Wait::Line(0x40), u32::MAX);
    for value in 0..100_000_u32 {
        set(&mut amiga, &[(COLOR00, value as u16), (DIWSTRT, value as u16), (BPL1DAT, 0)]);
    }
    amiga.write_register(COLOR00, 0x123);
    assert_eq!(amiga.run_frame().pixel(0, 100), 0x112233);
}

#[test]
fn memory_past_the_end_is_dropped() {
    let mut amiga = Amiga::ocs();
    amiga.write(0x7_fffe, &[1, 2, 3, 4]);
    amiga.fill(u32::MAX, u32::MAX, 5);
    assert_eq!(amiga.chip_ram()[0x7_fffc..], [0, 0, 1, 2]);
    assert_eq!(amiga.chip_ram()[..2], [0, 0]);
}
