//! How long a step back takes, anywhere in the history.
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
    time_steps(bencher, &load(name), Stride::Instruction);
}

fn time_steps(bencher: Bencher, scene: &Scene, stride: Stride) {
    let debugger = Debugger::new(scene, LAST_FRAME).unwrap();
    let in_history = debugger.oldest_frame() + 1..=LAST_FRAME;
    let debugger = std::cell::RefCell::new(debugger);
    // 7 shares no factor with the distance between snapshots, so every distance from one occurs.
    let mut frames = in_history.rev().step_by(7).cycle();
    bencher
        .with_inputs(|| debugger.borrow_mut().go_to(Moment::start_of(frames.next().unwrap())))
        .bench_local_values(|_| debugger.borrow_mut().step(stride, Direction::Backwards, 1));
}

/// Ours, and the executable or disk that `RASTERBOX_DEMO` names.
fn real_programs() -> Vec<String> {
    let own = ["68000/pattern-sphere.s", "dos/fire.com", "dos/rotozoom.com"];
    let own = own.map(|name| format!("../../roms/{name}"));
    own.into_iter().chain(std::env::var("RASTERBOX_DEMO")).collect()
}

#[divan::bench(args = real_programs(), sample_count = 40, sample_size = 1)]
fn cpu_step_back(bencher: Bencher, path: &str) {
    let scene = Scene::load(&Request::new(path), &Library::default()).unwrap();
    time_steps(bencher, &scene, Stride::Cpu);
}

#[divan::bench(sample_count = 10, sample_size = 1)]
fn a_frame_of_real_time() {
    std::thread::sleep(Duration::from_millis(20));
}

fn main() {
    divan::main();
}
