//! The scenes that are real 68000 and x86 programs, held to plain models and to other emulators.

mod cube;
mod dos;
mod fire;
mod on_the_amiga;
mod rotozoom;
mod sphere;

use std::collections::HashSet;

use bus::Frame;
use scene::Request;

use crate::common::{Sandbox, load};

/// The raw picture of each frame, from the first that the program has drawn.
fn pictures(request: &Request) -> impl Iterator<Item = Frame> + use<> {
    const LONGEST_START: usize = 20;
    let mut session = load(request).start().unwrap();
    let mut frames = std::iter::repeat_with(move || {
        session.run_frame().unwrap();
        session.frame().clone()
    });
    let first = frames.by_ref().take(LONGEST_START).find(is_drawn).expect("nothing is drawn");
    std::iter::once(first).chain(frames)
}

fn is_drawn(picture: &Frame) -> bool {
    let middle = (0..picture.height()).map(|y| picture.pixel(picture.width() / 2, y));
    middle.collect::<HashSet<_>>().len() > 2
}

/// A 68000 scene with its shading switched off.
fn flat(mut request: Request) -> Request {
    request.assembler.defines.push(("SHADING".into(), "0".into()));
    request
}

/// A pixel of the Amiga's usual 320 x 256 window.
fn lores(picture: &Frame, x: usize, y: usize) -> u32 {
    picture.pixel(32 + 2 * x, 16 + y)
}

/// The background colour in a row of that window.
fn border(picture: &Frame, y: usize) -> u32 {
    picture.pixel(0, 16 + y)
}

/// Turns a point anticlockwise.
fn turned([a, b]: [f64; 2], turns: f64) -> [f64; 2] {
    let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
    [a * cos - b * sin, b * cos + a * sin]
}

#[test]
fn each_program_ends_when_its_user_asks() {
    let amiga =
        ["pattern-sphere-68k", "copper-cube-68k", "rom:templates/68000.s", "tutorial-7-beam"];
    let dos = ["fire-com", "rotozoom-com", "rom:templates/dos.com"];
    let presses =
        amiga.map(|it| (it, "20..24:mouse-left")).into_iter().chain(dos.map(|it| (it, "20:space")));
    for (scene, press) in presses {
        let words = ["render", scene, "--press", press, "--frame", "30", "-o", "x.png"];
        let said = Sandbox::new().succeed(&words).stderr;
        assert!(said.contains("ended in frame 2"), "{scene}: {said}");
    }
}
