//! Two tests for each built-in scene on each of its machines: its trace replays to the same
//! frames, unless it has a real CPU, and one frame equals its golden picture.
//!
//! After a change to a scene's look, write its pictures anew and look at them:
//! `RASTERBOX_BLESS=1 cargo test --test scenes golden::fire`

mod common;

use common::{Sandbox, assert_same_picture, frame_of, load, project, read_picture, write_picture};
use libtest_mimic::{Arguments, Trial};
use scene::Request;

const REPLAYED_FRAMES: u32 = 20;
const GOLDEN_FRAME: u32 = 100;

fn replays_from_its_trace(request: &Request) {
    let (sandbox, scene) = (Sandbox::new(), load(request));
    let (name, frames) = (scene.name(), REPLAYED_FRAMES.to_string());
    let machine = scene.model().name();
    sandbox.succeed(&["trace", &name, "--machine", machine, "--frames", &frames, "-o", "x.trace"]);
    let mut live = scene.start().unwrap();
    let mut replay = load(&Request::new(sandbox.path("x.trace"))).start().unwrap();
    for frame in 0..REPLAYED_FRAMES {
        live.run_frame().unwrap();
        replay.run_frame().unwrap();
        assert_same_picture(replay.frame(), live.frame(), &format!("frame {frame}"));
    }
    let last = live.frame();
    assert!(last.pixels().iter().any(|&pixel| pixel != last.pixel(0, 0)), "nothing was drawn");
}

fn equals_its_golden_picture(request: &Request, name: &str) {
    let picture = frame_of(&load(request), GOLDEN_FRAME);
    let golden = project(&format!("tests/golden/{name}.png"));
    if std::env::var_os("RASTERBOX_BLESS").is_some() {
        write_picture(&golden, &picture);
    }
    assert_same_picture(&picture, &read_picture(&golden), name);
}

fn main() {
    let mut trials = Vec::new();
    for scene in rasterbox_built_in::library().scene_names() {
        let loaded = load(&Request::new(scene));
        for &machine in loaded.machines() {
            let (request, name) = (Request::new(scene).on(machine), format!("{scene}-{machine}"));
            let replayed = request.clone();
            if !loaded.has_real_cpu() {
                trials.push(Trial::test(format!("replay::{name}"), move || {
                    replays_from_its_trace(&replayed);
                    Ok(())
                }));
            }
            trials.push(Trial::test(format!("golden::{name}"), move || {
                equals_its_golden_picture(&request, &name);
                Ok(())
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
