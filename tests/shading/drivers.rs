//! Each blitter driver against a plain model, pixel by pixel, on random input.

use std::cell::RefCell;
use std::rc::Rc;

use amiga::Amiga;
use bus::{AmigaCpu, AnyCpu, Cpu, Model, Runner};
use drivers::planar::{self, Bitmap, Blitter, ChipRam, CopperLists, Face, Ink, Point, minterm};
use drivers::settings::Random;
use rand::{RngExt, SeedableRng};

const ROUNDS: usize = 300;

/// A target with random pixels all round it, which must stay as they are.
struct Bench {
    cpu: AmigaCpu,
    ram: ChipRam,
    blitter: Blitter,
    random: Random,
    whole: Bitmap,
    target: Bitmap,
    before: Vec<u8>,
}

const MARGIN: (i32, i32) = (16, 3);
const SIZE: (i32, i32) = (80, 50);

fn on_the_bench(test: impl AsyncFnOnce(Bench) + 'static) {
    let cpu: AmigaCpu = Cpu::new(Rc::new(RefCell::new(Amiga::ocs())));
    let any = AnyCpu::Amiga(cpu.clone());
    let program = async move {
        let mut ram = planar::take_over(&cpu, &Default::default()).await;
        // The second plane lies across a 64 KiB boundary, where a pointer's high word changes.
        ram.allocate(0x10000 - 1200)?;
        let whole = ram.bitmap(112, 56, 3)?;
        let target = whole.area(16, 3, 80, 50);
        let (blitter, random) = (Blitter::new(&cpu), Random::seed_from_u64(1995));
        let mut bench = Bench { cpu, ram, blitter, random, whole, target, before: Vec::new() };
        bench.before = bench.scribble(whole);
        test(bench).await;
        Ok(())
    };
    let mut runner = Runner::new(&any, Box::pin(program));
    while !runner.is_finished() {
        runner.run_frame().unwrap();
    }
}

impl Bench {
    fn scribble(&mut self, bitmap: Bitmap) -> Vec<u8> {
        let count = bitmap.width * bitmap.height;
        let pixels: Vec<u8> =
            (0..count).map(|_| self.random.random_range(0..1 << bitmap.planes)).collect();
        bitmap.paint(&self.cpu, |x, y| pixels[(y * bitmap.width + x) as usize]);
        pixels
    }

    /// `model` gives a pixel of the target from its place and its colour before.
    async fn expect(&mut self, what: &str, model: impl Fn(i32, i32, u8) -> u8) {
        self.cpu.blitter_idle().await;
        let chip_ram = self.cpu.chip_ram();
        for (at, old) in (0..).zip(&mut self.before) {
            let (x, y) = (at % self.whole.width, at / self.whole.width);
            let actual = self.whole.pixel(&chip_ram, x, y);
            let (x, y) = (x as i32 - MARGIN.0, y as i32 - MARGIN.1);
            let is_inside = (0..SIZE.0).contains(&x) && (0..SIZE.1).contains(&y);
            assert_eq!(
                actual,
                if is_inside { model(x, y, *old) } else { *old },
                "{what} at {x}, {y}"
            );
            *old = actual;
        }
    }

    /// In 16ths of a pixel: mostly near the target, on whole pixels too, and now and then far off.
    fn corners(&mut self) -> Vec<(i64, i64)> {
        let count = self.random.random_range(0..7);
        let grid = if self.random.random_bool(0.3) { 8 } else { 1 };
        let mut coordinate = || {
            let reach = if self.random.random_bool(0.1) { 100_000 } else { 900 };
            (500 + self.random.random_range(-reach..reach)) / grid * grid
        };
        (0..count).map(|_| (coordinate(), coordinate())).collect()
    }
}

fn points(corners: &[(i64, i64)]) -> Vec<Point> {
    corners.iter().map(|&(x, y)| Point::new(x as f64 / 16.0, y as f64 / 16.0)).collect()
}

/// The even-odd rule at a pixel's centre, by cross products.
fn is_inside(corners: &[(i64, i64)], x: i32, y: i32) -> bool {
    let (x, y) = (i64::from(x) * 16 + 8, i64::from(y) * 16 + 8);
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let edges = edges.map(|(&a, &b)| if a.1 < b.1 { (a, b) } else { (b, a) });
    let to_the_right = edges.filter(|(a, b)| {
        (a.1..b.1).contains(&y) && (b.0 - a.0) * (y - a.1) > (x - a.0) * (b.1 - a.1)
    });
    to_the_right.count() % 2 == 1
}

fn apply(minterm: u8, a: u8, b: u8, c: u8) -> u8 {
    let bit = |n: u8| (minterm >> ((a >> n & 1) * 4 + (b >> n & 1) * 2 + (c >> n & 1)) & 1) << n;
    (0..3).map(bit).sum()
}

#[test]
fn a_polygon_covers_the_pixels_whose_centres_are_inside() {
    on_the_bench(async |mut bench| {
        let scratch = bench.ram.bitmap(80, 50, 1).unwrap();
        for _ in 0..ROUNDS {
            let (corners, colour) = (bench.corners(), bench.random.random_range(0..8));
            bench.blitter.polygon(bench.target, scratch, &points(&corners), colour).await;
            let model = |x, y, old| if is_inside(&corners, x, y) { colour } else { old };
            bench.expect(&format!("{corners:?}"), model).await;
        }
    });
}

#[test]
fn visible_edges_fill_to_the_picture_that_a_painter_would_make() {
    on_the_bench(async |mut bench| {
        for _ in 0..ROUNDS {
            let shapes: Vec<_> =
                (0..4).map(|_| (bench.corners(), bench.random.random_range(0..8))).collect();
            let face = |(corners, colour): &(Vec<_>, u8)| Face {
                outlines: vec![points(corners)],
                colour: *colour,
            };
            let faces: Vec<Face> = shapes.iter().map(face).collect();
            bench.blitter.shapes(bench.target, &planar::visible_edges(&faces, 0..50)).await;
            let front = |x, y| shapes.iter().find(|(corners, _)| is_inside(corners, x, y));
            bench
                .expect(&format!("{shapes:?}"), |x, y, _| front(x, y).map_or(0, |shape| shape.1))
                .await;
        }
    });
}

#[test]
fn a_line_has_the_dots_of_the_unclipped_line_in_every_octant() {
    on_the_bench(async |mut bench| {
        for round in 0..2 * ROUNDS {
            let reach = [3, 50, 120, 3000][round % 4];
            let mut end =
                || [40, 25].map(|middle| middle + bench.random.random_range(-reach..=reach));
            let (from, to) = (end(), end());
            let colour = bench.random.random_range(0..8);
            let ink = if bench.random.random() { Ink::Colour(colour) } else { Ink::Flip(colour) };
            bench.blitter.line(bench.target, from.into(), to.into(), ink).await;

            let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
            let dot = |step: i32, axis: usize| {
                let travelled = f64::from((to[axis] - from[axis]) * step) / f64::from(steps.max(1));
                from[axis] + travelled.round() as i32
            };
            let dots = (0..=steps).map(|step| (dot(step, 0), dot(step, 1)));
            let dots: std::collections::BTreeSet<_> = dots.collect();
            let model = |x, y, old| match ink {
                _ if !dots.contains(&(x, y)) => old,
                Ink::Colour(colour) => colour,
                Ink::Flip(planes) => old ^ planes,
            };
            bench.expect(&format!("{from:?} to {to:?}"), model).await;
        }
    });
}

#[test]
fn the_longest_lines_are_clipped_too() {
    on_the_bench(async |mut bench| {
        bench
            .blitter
            .line(bench.target, (i32::MIN, i32::MIN), (i32::MAX, i32::MAX), Ink::Colour(5))
            .await;
        bench.expect("the diagonal", |x, y, old| if x == y { 5 } else { old }).await;
    });
}

#[test]
fn a_copy_lands_on_any_pixel_with_any_minterm_and_mask() {
    on_the_bench(async |mut bench| {
        let [source, mask] = [3, 1].map(|planes| bench.ram.bitmap(96, 20, planes).unwrap());
        let (source_pixels, mask_pixels) = (bench.scribble(source), bench.scribble(mask));
        for _ in 0..ROUNDS {
            let width = 16 * bench.random.random_range(1..=6);
            let at = (bench.random.random_range(-100..90), bench.random.random_range(-22..52));
            let (minterm, is_masked) = (bench.random.random(), bench.random.random::<bool>());
            let part = source.area(0, 0, width as u32, 20);
            bench.blitter.copy(part, is_masked.then_some(mask), bench.target, at, minterm).await;
            let model = |x: i32, y: i32, old| {
                let (x, y) = (x - at.0, y - at.1);
                let index = (y * 96 + x) as usize;
                let is_copied = (0..width).contains(&x)
                    && (0..20).contains(&y)
                    && (!is_masked || mask_pixels[index] == 1);
                if is_copied { apply(minterm, 7, source_pixels[index], old) } else { old }
            };
            bench.expect(&format!("{width} wide to {at:?}"), model).await;
        }
    });
}

#[test]
fn every_minterm_combines_three_sources() {
    on_the_bench(async |mut bench| {
        let [a, b] = [80, 96].map(|width| bench.ram.bitmap(width, 50, 3).unwrap());
        let (a_pixels, b_pixels) = (bench.scribble(a), bench.scribble(b));
        for minterm in 0..=255 {
            bench.blitter.combine(bench.target, [a, b, bench.target].map(Some), minterm).await;
            let model = |x, y, old| {
                apply(
                    minterm,
                    a_pixels[(y * 80 + x) as usize],
                    b_pixels[(y * 96 + x) as usize],
                    old,
                )
            };
            bench.expect(&format!("minterm {minterm:02x}"), model).await;
        }
        bench.blitter.clear(bench.target.area(0, 50, 80, 1)).await;
        bench.expect("an empty area", |_, _, old| old).await;
        bench.blitter.clear(bench.target).await;
        bench.expect("a clear", |_, _, _| 0).await;
    });
    assert_eq!(minterm::A & minterm::B | !minterm::A & minterm::C, 0xca);
}

#[test]
fn running_out_of_room_is_an_error() {
    let mut ram = ChipRam::above(Model::Ocs, 16);
    assert!(ram.bitmap(1008, 1024, 8).unwrap_err().message.contains("out of chip RAM"));
    assert!(ram.bitmap(1024, 1, 1).unwrap_err().message.contains("the limit is 1008 x 1024"));
    on_the_bench(async |mut bench| {
        let mut lists = CopperLists::new(&bench.cpu, &mut bench.ram, 1).unwrap();
        lists.begin().set(bus::custom::COLOR00, 0);
        assert!(lists.show().await.unwrap_err().message.contains("room for only 1"));
    });
}
