//! `debug --console`, `check` and `profile`.

use std::io::Write;
use std::process::Stdio;

use scene::Request;

use crate::commands::words;
use crate::common::{Ran, Sandbox, assert_same_picture, load};

const LATE_WAIT: &str = " dc.w $8007,$fffe, COLOR00,$f00\n dc.w $4007,$fffe\n dc.w $ffff,$fffe\n";

fn console(sandbox: &Sandbox, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut command = sandbox.command(&words(&format!("debug --console {arguments}")));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { status: output.status.code(), stdout, stderr }
}

#[test]
fn the_console_reads_commands_until_the_input_ends() {
    let sandbox = Sandbox::new();
    let input = "\u{feff}frame\r\nshot mon écran.png\r\nnonsense\r\ncontinue";
    let ran = console(&sandbox, "copper-bars --frame 5 --give-up 3", input);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    assert!(ran.stdout.contains("gave up after 3 frames\nframe 9, line $00"), "{}", ran.stdout);
    assert_eq!(ran.stderr, "error: unknown command `nonsense` (`help` lists them)\n");
    assert_same_picture(
        &sandbox.picture("mon écran.png"),
        &sandbox.render_raw("copper-bars", 5),
        "shot",
    );
}

#[test]
fn the_console_survives_bad_input_and_tells_of_a_lost_picture() {
    let input = [&[b'x'; 20_000][..], b"\n\xff\xfe\0\nshot no/such/folder.png\nline\n"].concat();
    let ran = console(&Sandbox::new(), "fire", input);
    assert_eq!(ran.status, Some(1));
    assert_eq!(ran.stderr.matches("the line is too long").count(), 1, "{}", ran.stderr);
    assert!(ran.stderr.contains("cannot write") && ran.stdout.contains("line $19d"));
}

#[test]
fn check_fails_with_the_source_line() {
    let sandbox = Sandbox::new();
    sandbox.write("late.s", LATE_WAIT);
    let ran = sandbox.run(&words("check late.s --frames 3"));
    assert_eq!(ran.status, Some(1));
    assert!(ran.stdout.starts_with("late.s:2 ($000008): WAIT for line $40"), "{}", ran.stdout);
    assert!(ran.stdout.contains("dc.w $4007,$fffe") && ran.stderr.contains("1 mistake"));
    sandbox.write("late.s", LATE_WAIT.replace("$4007", "$9007"));
    sandbox.succeed(&words("check late.s --frames 3"));
}

#[test]
fn check_shows_a_few_places_of_one_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write("many.s", " rept 40\n dc.w BPL7PTL,0\n endr\n dc.w $ffff,$fffe\n");
    let count = |line| sandbox.run(&words(line)).stdout.matches("[aga-on-ocs]").count();
    assert_eq!(count("check many.s --machine ocs --frames 1"), 3);
    assert_eq!(count("check many.s --machine ocs --frames 1 --all"), 40);
}

#[test]
fn profile_gives_json() {
    let ran = Sandbox::new().succeed(&words("profile copper-cube --frame 4 --json"));
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    for key in ["cpu_memory_bytes", "cpu_register_writes", "blits"] {
        assert!(json[key].as_u64().unwrap() > 0, "{key}");
    }
    assert_eq!((json["frame"].as_u64(), json["cpu_fits"].as_bool()), (Some(4), Some(true)));
}

/// One WAIT of the cube's list is made to name a line further down, so a band of the gradient
/// stands still and what follows comes late. The tools must lead from the picture to that word.
#[test]
fn a_bug_planted_in_the_cubes_list_is_found() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&words("trace copper-cube --machine ocs --frames 4 -o cube.trace"));
    let trace = String::from_utf8(sandbox.read("cube.trace")).unwrap();
    sandbox.write("bug.trace", trace.replace("7007fffe", "9007fffe"));
    let (good, bad) = (sandbox.render_raw("cube.trace", 3), sandbox.render_raw("bug.trace", 3));
    assert_ne!(good.pixel(0, 0x80 - 0x1c), bad.pixel(0, 0x80 - 0x1c));

    let checked = sandbox.run(&words("check bug.trace --frames 4")).stdout;
    assert!(checked.contains("WAIT for line $71, clock $06 is already passed"), "{checked}");
    let session = console(&sandbox, "bug.trace --frame 3", "why 0 100\nline 128\n").stdout;
    assert!(session.contains("in frame 3, line $6f"), "the colour is stale: {session}");
    assert!(session.contains("waiting at") && session.contains("9007 fffe"), "{session}");
}

fn assert_built_in_scenes_are_clean(frames: impl Fn(&scene::Scene) -> u64) {
    for name in rasterbox_built_in::library().scene_names() {
        for &machine in load(&Request::new(name)).machines() {
            let scene = load(&Request::new(name).on(machine));
            assert_eq!(debug::check(&scene, frames(&scene)).unwrap(), [], "{name} on {machine}");
        }
    }
}

#[test]
fn every_built_in_scene_starts_clean_on_each_machine() {
    assert_built_in_scenes_are_clean(|_| 10);
}

#[test]
#[ignore = "needs a minute"]
fn every_built_in_scene_is_clean_for_eight_seconds_or_a_period() {
    assert_built_in_scenes_are_clean(|scene| debug::Check::usual_frames(scene).min(400));
}
