//! What a frame costs, beside a plain palette expansion that emulates nothing.

use std::hint::black_box;

use bus::port::{self, VIDEO_MEMORY};
use bus::{Bus, VgaBus, Wait};
use divan::Bencher;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rasterbox_vga::Vga;

fn main() {
    divan::main();
}

fn screen() -> Vec<u8> {
    let mut bytes = vec![0; 320 * 200];
    Xoshiro256PlusPlus::seed_from_u64(1).fill_bytes(&mut bytes);
    bytes
}

#[divan::bench]
fn plain_expansion(bencher: Bencher) {
    let (screen, palette) = (screen(), black_box([0_u32; 256]));
    let mut picture = vec![0_u32; 320 * 400];
    bencher.bench_local(|| {
        for (rows, values) in picture.chunks_exact_mut(640).zip(screen.chunks_exact(320)) {
            for (pixel, &value) in rows.iter_mut().zip(values) {
                *pixel = palette[usize::from(value)];
            }
            rows.copy_within(..320, 320);
        }
        black_box(&picture);
    });
}

#[divan::bench]
fn mode_13h(bencher: Bencher) {
    let (screen, mut vga) = (screen(), Vga::new());
    bencher.bench_local(|| {
        vga.write(VIDEO_MEMORY, &screen);
        black_box(vga.run_frame());
    });
}

#[divan::bench]
fn unchained(bencher: Bencher) {
    let (screen, mut vga) = (screen(), Vga::new());
    vga.outw(port::SEQUENCER, 0x0604);
    vga.outw(port::CRTC, 0x0014);
    vga.outw(port::CRTC, 0xe317);
    bencher.bench_local(|| {
        for (plane, bytes) in screen.chunks(screen.len() / 4).enumerate() {
            vga.outw(port::SEQUENCER, 0x0100 << plane | 0x02);
            vga.write(VIDEO_MEMORY, bytes);
        }
        black_box(vga.run_frame());
    });
}

#[divan::bench]
fn a_colour_on_every_line(bencher: Bencher) {
    let mut vga = Vga::new();
    vga.write(VIDEO_MEMORY, &screen());
    bencher.bench_local(|| {
        for line in 0..400 {
            vga.run(Wait::Line(line), u32::MAX);
            vga.out(port::DAC_WRITE_INDEX, 0);
            (0..3).for_each(|_| vga.out(port::DAC_DATA, line as u8));
        }
        black_box(vga.run_frame());
    });
}

#[divan::bench]
fn polling_the_status_all_frame(bencher: Bencher) {
    let mut vga = Vga::new();
    bencher.bench_local(|| {
        while !vga.run(Wait::Delay(3), u32::MAX).frame_ended {
            black_box(vga.input(port::INPUT_STATUS));
        }
    });
}
