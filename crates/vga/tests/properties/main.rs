//! Seeded random programs: the card survives them, and equals a plain model of itself.

mod model;

use bus::port::{self, VIDEO_MEMORY};
use bus::{Bus, Step, VgaBus, Wait};
use model::Model;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rasterbox_vga::{Unit, Vga};

/// The most lines that the registers can ask for, twice over, at the longest length.
const MOST_CLOCKS_A_FRAME: u32 = 2 * 1025 * 260;

fn indexed(port: u16, index: u8, value: u8) -> Step {
    Step::OutW { port, value: u16::from_le_bytes([index, value]) }
}

fn memory_access(random: &mut Random) -> Step {
    let near =
        *[0xa_0000, 0xa_0000, 0xa_4000, 0xb_0000, 0xb_8000, 0xc_0000].choose(random).unwrap();
    let address = near + random.random_range(0..3000) - 1000;
    let count = random.random_range(0..2000);
    match random.random_range(0..3) {
        0 => Step::Mem { address, bytes: (0..count).map(|_| random.random()).collect() },
        1 => Step::Fill { address, count, byte: random.random() },
        _ => Step::Peek { address },
    }
}

fn any_step(random: &mut Random) -> Step {
    let unit = *[port::SEQUENCER, port::GRAPHICS, port::CRTC, port::CRTC].choose(random).unwrap();
    let value = *[0, 0xff, random.random(), random.random()].choose(random).unwrap();
    match random.random_range(0..40) {
        0..16 => indexed(unit, random.random_range(0..0x1a), value),
        16..22 => Step::Out { port: random.random_range(0x3b0..0x3e0), value },
        22..24 => Step::Out { port: port::MISC_OUTPUT, value: value | 3 },
        24..28 => Step::In { port: random.random_range(0x3b0..0x3e0) },
        28..34 => memory_access(random),
        34 => Step::Fill {
            address: random.random_range(0xa_f000..=u32::MAX),
            count: u32::MAX,
            byte: value,
        },
        35 => Step::Wait(Wait::Frame),
        36 => Step::Wait(Wait::Line(random.random_range(0..1100))),
        _ => Step::Wait(Wait::Delay(random.random_range(0..3000))),
    }
}

/// Waits until `wait` or the frame is over, in runs of at most `limit`. Returns the clocks.
fn run(vga: &mut Vga, mut wait: Wait, mut limit: impl FnMut() -> u32) -> u32 {
    let mut clocks = 0;
    loop {
        let limit = limit();
        let progress = vga.run(wait, limit);
        assert!(progress.clocks <= limit);
        clocks += progress.clocks;
        assert!(clocks <= MOST_CLOCKS_A_FRAME, "the frame does not end");
        match progress.rest {
            Some(rest) if !progress.frame_ended => wait = rest,
            _ => return clocks,
        }
    }
}

#[test]
fn any_program_runs_the_same_whole_or_cut_into_pieces() {
    for seed in 0..40 {
        let mut random = Random::seed_from_u64(seed);
        let (mut whole, mut cut) = (Vga::new(), Vga::new());
        let unlock = indexed(port::CRTC, 0x11, 0x0e);
        let steps: Vec<Step> =
            [unlock].into_iter().chain((0..300).map(|_| any_step(&mut random))).collect();
        for step in steps {
            step.apply_to_vga(&mut cut);
            let Some(wait) = step.apply_to_vga(&mut whole) else { continue };
            let clocks = run(&mut cut, wait, || random.random_range(0..150));
            assert_eq!(run(&mut whole, wait, || u32::MAX), clocks, "seed {seed}");
            let state = |vga: &Vga| (vga.beam(), vga.input_status(), vga.is_mode_supported());
            assert_eq!(state(&whole), state(&cut), "seed {seed}");
            assert!(whole.frame() == cut.frame(), "seed {seed}");
            assert!(whole.frame_rate().is_normal());
            whole.pixel_source(random.random_range(0..1100), random.random_range(0..1100));
        }
    }
}

#[test]
fn memory_equals_four_plain_planes() {
    let power_on = Vga::new();
    for seed in 0..30 {
        let mut random = Random::seed_from_u64(seed);
        let (mut vga, mut model) = (Vga::new(), Model::new());
        for _ in 0..300 {
            // Going back to mode 13h's values often keeps the fast paths in play.
            let (port, unit, count) =
                *[(port::SEQUENCER, Unit::Sequencer, 5), (port::GRAPHICS, Unit::Graphics, 9)]
                    .choose(&mut random)
                    .unwrap();
            let index = random.random_range(0..count);
            let usual = power_on.registers(unit)[usize::from(index)];
            let value = if random.random_ratio(1, 4) { random.random() } else { usual };
            indexed(port, index, value).apply_to_vga(&mut vga);

            let step = memory_access(&mut random);
            match step {
                Step::Peek { address } => {
                    assert_eq!(vga.peek(address), model.read(&vga, address), "seed {seed}")
                }
                _ => {
                    step.apply_to_vga(&mut vga);
                    model.write(&vga, &step);
                }
            }
        }
        assert_eq!(
            (0..=u16::MAX).find(|&offset| vga.planes(offset) != model.planes(offset)),
            None,
            "seed {seed}"
        );
    }
}

/// A change that leaves the timing and the 256-colour mode alone.
fn disturb_the_display(vga: &mut Vga, random: &mut Random) {
    let value = random.random();
    vga.input(port::INPUT_STATUS);
    let mut set_attribute =
        |index: u8, value| [index, value, 0x20].map(|byte| vga.out(port::ATTRIBUTE, byte));
    match random.random_range(0..12) {
        0 => _ = set_attribute(0x13, value),
        1 if value < 40 => _ = set_attribute(value & 15, random.random()),
        2 if value < 40 => vga.out(port::PEL_MASK, !value),
        3 => _ = indexed(port::CRTC, 0x13, value).apply_to_vga(vga),
        4 => _ = indexed(port::CRTC, 0x14, value & 0x40).apply_to_vga(vga),
        5 => _ = indexed(port::CRTC, 0x17, value & 0x60 | 0x83).apply_to_vga(vga),
        6..9 => (0..30).for_each(|_| vga.out(port::DAC_DATA, random.random())),
        _ => vga.fill(VIDEO_MEMORY + random.random_range(0..0x1_0000), 20_000, value),
    }
}

#[test]
fn each_line_equals_a_pixel_by_pixel_model() {
    for seed in 0..30 {
        let mut random = Random::seed_from_u64(seed);
        let mut vga = Vga::new();
        vga.write(VIDEO_MEMORY, &(0..0x1_0000).map(|_| random.random()).collect::<Vec<u8>>());
        let mut row_address: u16 = random.random();
        indexed(port::CRTC, 0x0c, (row_address >> 8) as u8).apply_to_vga(&mut vga);
        indexed(port::CRTC, 0x0d, row_address as u8).apply_to_vga(&mut vga);
        vga.run_frame();
        vga.run(Wait::Line(0), u32::MAX);
        for y in 0..400 {
            if random.random_ratio(1, 6) {
                disturb_the_display(&mut vga, &mut random);
            }
            vga.run(Wait::Line(y + 1), u32::MAX);
            let expected: Vec<u32> = (0..320).map(|x| model::pixel(&vga, row_address, x)).collect();
            assert!(vga.frame().row(y.into()) == expected, "seed {seed}, line {y}");
            let pitch = 2 * u16::from(vga.registers(Unit::Crtc)[0x13]);
            row_address = row_address.wrapping_add(y % 2 * pitch);
        }
    }
}
