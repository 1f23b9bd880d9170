//! What both 68000 scenes must do.

use bus::Model;
use scene::Request;
use serde_json::Value;

use super::pictures;
use crate::common::{Sandbox, assert_same_picture};

const SCENES: [&str; 2] = ["pattern-sphere-68k", "copper-cube-68k"];
/// Frames in a turn of either.
const TURN: usize = 256;

#[test]
fn every_frame_has_a_new_picture() {
    for scene in SCENES {
        for model in [Model::Ocs, Model::Aga] {
            let mut pictures = pictures(&Request::new(scene).on(model));
            let first = pictures.next().unwrap();
            let mut last = first.clone();
            for (number, picture) in (1..=TURN).zip(pictures) {
                assert!(picture != last, "{scene} on {model} drops picture {number}");
                last = picture;
            }
            assert_same_picture(&last, &first, &format!("{scene} on {model}, a turn later"));
        }
    }
}

fn fs_uae_shows_the_same_turn(name: &str, model: Model) {
    let sandbox = Sandbox::new();
    sandbox.succeed(&["asm", &format!("rom:68000/{name}.s"), "-o", "x.exe"]);
    let frames = 20..20 + TURN;
    sandbox.fs_uae(&format!("--exe x.exe --machine {model} --fast 0 --frames {frames:?} %d.png"));

    // The two systems take different times to start a program.
    let mut theirs = frames.map(|frame| sandbox.picture(&format!("{frame}.png"))).peekable();
    let first = theirs.peek().unwrap().clone();
    let ours = pictures(&Request::new(format!("{name}-68k")).on(model)).take(20 + TURN);
    let mut ours = ours.skip_while(|picture| *picture != first);
    for (number, picture) in theirs.enumerate() {
        let ours = ours.next().expect("FS-UAE's first picture is none of ours");
        assert_same_picture(&ours, &picture, &format!("picture {number}"));
    }
}

macro_rules! on_fs_uae {
    ($($test:ident: $name:literal on $model:ident;)*) => {$(
        #[test]
        #[ignore = "needs FS-UAE"]
        fn $test() {
            fs_uae_shows_the_same_turn($name, Model::$model);
        }
    )*};
}

on_fs_uae! {
    sphere_on_an_a500: "pattern-sphere" on Ocs;
    sphere_on_an_a1200: "pattern-sphere" on Aga;
    cube_on_an_a500: "copper-cube" on Ocs;
    cube_on_an_a1200: "copper-cube" on Aga;
}

#[test]
fn the_spheres_shading_costs_an_a500_nothing() {
    let [flat, shaded] = ["SHADING=0", "SHADING=1"].map(|define| {
        let words = ["profile", "pattern-sphere-68k", "-D", define, "--json"];
        let profile: Value = serde_json::from_str(&Sandbox::new().succeed(&words).stdout).unwrap();
        let symbols = profile["code"]["by_symbol"].as_array().unwrap();
        let waiting = symbols.iter().find(|symbol| symbol["name"] == "spare_time").unwrap();
        (waiting["clocks"].as_f64().unwrap(), profile["slots"].clone())
    });
    assert!(shaded.0 > 0.0);
    assert_eq!(shaded, flat);
}
