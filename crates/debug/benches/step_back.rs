//! A step back must take less than a frame's real time, 20 ms, anywhere in the history.
//!
//! Each sample starts at the top of a different frame and steps back into the frame before. That
//! is the slowest kind of step: it replays from a snapshot, then watches the whole frame. The
//! `slowest` column is the figure that counts, beside `a_frame_of_real_time`.

use std::fs;
use std::time::Duration;

use divan::Bencher;
use rasterbox_debug::{Debugger, Direction, Moment, Stride};
use scene::{Library, Request, Scene};

const LAST_FRAME: u64 = 600;

/// The first three are the heaviest loads that the chips are measured with.
const SCENES: &[&str] =
    &["amiga-aga8.trace", "amiga-blitter.trace", "amiga-copper.trace", "pattern-sphere", "fire"];

fn load(name: &str) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    let mut path = format!("{}/../../tests/bench/{name}", env!("CARGO_MANIFEST_DIR")).into();
    if !name.ends_with(".trace") {
        path = folder.path().join("scene.toml");
        fs::write(&path, format!("[program]\neffect = \"{name}\"\n")).unwrap();
    }
    Scene::load(&Request::new(path), &Library::default()).unwrap()
}

#[divan::bench(args = SCENES, sample_count = 80, sample_size = 1)]
fn step_back(bencher: Bencher, name: &str) {
    let debugger = std::cell::RefCell::new(Debugger::new(&load(name), LAST_FRAME).unwrap());
    // 7 shares no factor with the distance between snapshots, so every distance from one occurs.
    let mut frames = (1..=LAST_FRAME).rev().step_by(7).cycle();
    bencher
        .with_inputs(|| debugger.borrow_mut().go_to(Moment::start_of(frames.next().unwrap())))
        .bench_local_values(|_| {
            debugger.borrow_mut().step(Stride::Instruction, Direction::Backwards, 1)
        });
}

#[divan::bench(sample_count = 10, sample_size = 1)]
fn a_frame_of_real_time() {
    std::thread::sleep(Duration::from_millis(20));
}

fn main() {
    divan::main();
}
