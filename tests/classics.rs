//! The classic scenes as they meet the bus. The proofs of their methods lie beside their code.

use std::collections::HashSet;

use crate::common::{Sandbox, frame_of, load};
use bus::{Model, Step};
use drivers::settings::Kind;
use scene::{Request, Session};

const SCENES: [&str; 8] =
    ["fire", "rotozoom", "plasma", "tunnel", "landscape", "triangles", "paper-fold", "raster-bars"];

/// A session that is past its start-up.
fn running(request: &Request) -> Session {
    let mut session = load(request).start().unwrap();
    (0..3).for_each(|_| session.run_frame().unwrap());
    session
}

/// Runs a frame, and returns how many bytes of memory the program wrote in it.
fn bytes_written(session: &mut Session) -> usize {
    session.record();
    session.run_frame().unwrap();
    let bytes = |step: Step| match step {
        Step::Mem { bytes, .. } => bytes.len(),
        Step::Fill { count, .. } => count as usize,
        _ => 0,
    };
    session.take_steps().into_iter().map(|recorded| bytes(recorded.step)).sum()
}

#[test]
fn a_palette_effect_writes_no_pixels() {
    // AGA's colours lie in a copper list, at two MOVEs each.
    for (model, allowed) in [(Model::Vga, 0..1), (Model::Aga, 2048..2400)] {
        let mut session =
            running(&Request::new("plasma").on(model).set("speed", 0).set("cycle", 1));
        for _ in 0..3 {
            let before = session.frame().clone();
            assert!(allowed.contains(&bytes_written(&mut session)));
            assert!(*session.frame() != before);
        }
    }
}

#[test]
fn both_drivers_show_a_picture_pixel_for_pixel() {
    let sandbox = Sandbox::new();
    // 200 colours that the VGA's six bits can hold.
    let colour = |x: u32, y: u32| [x % 20, 3 * (y % 10), 63].map(|v| (v << 2 | v >> 4) as u8);
    for (model, height, (left, top), (wide, tall)) in
        [(Model::Vga, 200, (0, 0), (1, 2)), (Model::Aga, 256, (32, 16), (2, 1))]
    {
        let picture = image::RgbImage::from_fn(320, height, |x, y| image::Rgb(colour(x, y / 7)));
        picture.save(sandbox.path("test.png")).unwrap();
        let request = Request::new(sandbox.path("test.png")).on(model);
        for frame in 0..2 {
            let frame = frame_of(&load(&request), frame);
            for (x, y, &image::Rgb([red, green, blue])) in picture.enumerate_pixels() {
                let shown = frame.pixel(left + wide * x as usize, top + tall * y as usize);
                assert_eq!(shown, u32::from_be_bytes([0, red, green, blue]), "{model}: {x}, {y}");
            }
        }
    }
}

#[test]
fn aga_never_writes_to_the_planes_on_show() {
    let mut session = running(&Request::new("fire").on(Model::Aga));
    session.record();
    let bitmaps = [(); 4].map(|()| {
        session.run_frame().unwrap();
        let steps = session.take_steps().into_iter();
        let mut bitmaps = steps.filter_map(|recorded| match recorded.step {
            Step::Mem { address, bytes } if bytes.len() == 320 * 256 => Some(address),
            _ => None,
        });
        bitmaps.next().unwrap()
    });
    assert!(bitmaps[0].abs_diff(bitmaps[1]) >= 320 * 256 && bitmaps[..2] == bitmaps[2..]);
}

#[test]
fn raster_bars_come_from_the_dac_and_the_scroll_from_the_crtc() {
    let mut session = running(&Request::new("raster-bars").set("bars", 0).set("scroll", 1));
    (0..40).for_each(|_| session.run_frame().unwrap());
    let mut last_columns = None;
    for _ in 0..5 {
        assert_eq!(bytes_written(&mut session), 0);
        let frame = session.frame();
        let colours = |pixels: &[u32]| pixels.iter().collect::<HashSet<_>>().len();
        assert!(
            (0..400).all(|line| colours(frame.row(line)) <= 3) && colours(frame.pixels()) > 256
        );

        // The letters bounce, so count how much of each column is as bright as no sky is.
        let is_letter = |x, y| frame.pixel(x, y) >> 8 & 0xff > 0x60;
        let columns: Vec<usize> =
            (0..320).map(|x| (0..240).filter(|&y| is_letter(x, y)).count()).collect();
        if let Some(last) = last_columns.replace(columns.clone()) {
            assert!(columns[..319] == last[1..] && columns != last);
        }
        // The floor's middle edge stays put below the split.
        assert!((340..400).any(|line| frame.pixel(159, line) != frame.pixel(160, line)));
        assert!((340..400).all(|line| frame.pixel(161, line) == frame.pixel(160, line)));
    }
}

#[test]
fn scenes_run_with_all_numbers_at_their_least_and_at_their_most() {
    for name in SCENES {
        let scene = load(&Request::new(name));
        for (end, &model) in (0..2).zip(scene.machines().iter().cycle()) {
            let mut request = Request::new(name).on(model);
            for (setting, _) in &scene.settings().values {
                request = match &setting.kind {
                    Kind::Integer(range) => {
                        request.set(&setting.name, [range.start(), range.end()][end])
                    }
                    Kind::Number(range) => {
                        request.set(&setting.name, [range.start(), range.end()][end])
                    }
                    _ => request,
                };
            }
            let mut session = running(&request);
            (0..20).for_each(|_| session.run_frame().unwrap());
            assert!(!session.is_finished(), "{request:?}");
        }
    }
}

#[test]
fn a_frame_allocates_nothing() {
    for name in SCENES.into_iter().chain(["landscape-dots", "landscape-polygons"]) {
        for &model in load(&Request::new(name)).machines() {
            let mut session = running(&Request::new(name).on(model));
            let run = || (0..5).for_each(|_| session.run_frame().unwrap());
            assert_eq!(allocation_counter::measure(run).count_total, 0, "{name} on {model}");
        }
    }
}

#[test]
fn the_cache_profile_is_printed_and_plotted() {
    let sandbox = Sandbox::new();
    let table = sandbox.succeed(&["profile", "rotozoom", "--cache", "-o", "plot.PNG"]).stdout;
    let rows: Vec<Vec<&str>> =
        table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert!(rows.contains(&vec!["90", "64000", "4480", "6400", "10240"]), "{table}");
    let plot = sandbox.picture("plot.PNG");
    let curves = [0xff5870, 0x40d890, 0x48b0ff, 0xffc848];
    assert!(
        curves
            .iter()
            .all(|curve| plot.pixels().iter().filter(|&pixel| pixel == curve).count() > 700)
    );

    sandbox.succeed(&["profile", "rotozoom", "--cache", "-o", "plot.svg"]);
    let svg = String::from_utf8(sandbox.read("plot.svg")).unwrap();
    assert_eq!(svg.lines().filter(|line| line.matches(',').count() == 361).count(), 4);
    sandbox.refuse(&["profile", "rotozoom", "--cache", "-o", "plot.gif"], 2, &[".png or .svg"]);
    sandbox.refuse(&["profile", "fire", "--cache"], 2, &["fire is not one"]);
}
