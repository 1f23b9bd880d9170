//! `fire-com`, against the same fire on whole numbers.

use bus::Frame;
use scene::Request;

use super::{dos, is_drawn, pictures};
use crate::common::{Sandbox, assert_same_picture};

const WIDTH: usize = 320;
const PIXELS: usize = 100 * WIDTH;
const PATCH_WORDS: usize = 1 << 15;
const PROGRAM: &[u8] = include_bytes!("../../../roms/dos/fire.com");

/// How far on from a pixel the four to average are.
type Kernel = [usize; 4];

struct Fire {
    kernel: Kernel,
    seed: u32,
    heat: Vec<i32>,
    cooling: Vec<i32>,
    steps: usize,
}

impl Fire {
    fn new(kernel: Kernel) -> Self {
        let heat = vec![0; PIXELS + 2 * WIDTH];
        let mut fire = Fire { kernel, seed: 1993, heat, cooling: Vec::new(), steps: 0 };
        let mut clouds: Vec<i32> =
            (0..PATCH_WORDS).map(|_| i32::from(fire.random().cast_signed()) >> 1).collect();
        for back in [1, 1, 1, WIDTH, WIDTH] {
            for n in 0..PATCH_WORDS {
                clouds[n] = (clouds[n] + 3 * clouds[(n + PATCH_WORDS - back) % PATCH_WORDS]) >> 2;
            }
        }
        fire.cooling = clouds.iter().map(|&cloud| 70 + cloud.max(0) / 8 * 10 / 8).collect();
        fire
    }

    fn random(&mut self) -> u16 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.seed >> 16) as u16
    }

    fn next_picture(&mut self) -> Frame {
        for x in (0..WIDTH).step_by(4) {
            let heat = 8191 + i32::from(self.random() / 8);
            self.heat[PIXELS + x..][..4].fill(heat);
            self.heat[PIXELS + WIDTH + x..][..4].fill(heat);
        }
        self.steps += 1;
        let layers = [self.steps * WIDTH, PATCH_WORDS / 2 + self.steps * (2 * WIDTH + 1)];
        let before = self.heat.clone();
        for n in 0..PIXELS {
            let mean = self.kernel.iter().map(|offset| before[n + offset]).sum::<i32>() / 4;
            let cooling: i32 = layers.iter().map(|at| self.cooling[(at + n) % PATCH_WORDS]).sum();
            self.heat[n] = (mean - cooling).max(0);
        }

        let palette = dos::palette(&PROGRAM[PROGRAM.len() - 768..]);
        let mut picture = Frame::new(WIDTH, 400);
        for (n, pixel) in picture.pixels_mut().iter_mut().enumerate() {
            *pixel = palette[self.heat[n / WIDTH / 4 * WIDTH + n % WIDTH] as usize / 64];
        }
        picture
    }
}

fn burns_as_the_model(request: &Request, kernel: Kernel, frames: usize) {
    let mut fire = Fire::new(kernel);
    let model = std::iter::repeat_with(|| fire.next_picture()).filter(is_drawn);
    for (number, (ours, expected)) in pictures(request).zip(model).enumerate().take(frames) {
        assert_same_picture(&ours, &expected, &format!("picture {number}"));
    }
}

#[test]
fn each_frame_is_one_step_of_the_model() {
    burns_as_the_model(&Request::new("fire-com"), [319, 320, 321, 640], 60);
}

#[test]
#[ignore = "needs NASM"]
fn the_other_kernels_average_other_pixels() {
    for (name, kernel) in [("wide", [317, 320, 323, 640]), ("windy", [319, 320, 637, 638])] {
        let sandbox = Sandbox::new();
        let program = dos::nasm(&sandbox, "dos/fire", &[&format!("-DKERNEL={name}")]);
        burns_as_the_model(&Request::new(program), kernel, 10);
    }
}
