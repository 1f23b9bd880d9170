//! `rasterbox export`, and the built-in demo that needs no CPU.

mod disks;

use crate::common::{Sandbox, assert_same_picture, frame_of, load};
use bus::Frame;
use scene::Request;

/// A still picture that the CPU sets up: a list far from address 0, and a bitplane right there.
const STILL: &str = "
    mem 0 f0f0cccc0ff0aaaa5555ff00123456789abc
    mem 7000 00e0000000e200008007fffe01800036fffffffe
    reg 08e 2c81\nreg 090 2cc1\nreg 092 38\nreg 094 d0\nreg 100 1200\nreg 108 ffd8
    reg 180 036\nreg 182 fa0\nreg 106 e00\nreg 182 f73\nreg 082 7000\nreg 088 0\nreg 096 8380";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn with_trace(machine: &str, steps: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("x.trace", format!("rasterbox-trace 1\nmachine {machine}\n{steps}"));
    sandbox
}

fn frame_of_file(sandbox: &Sandbox, name: &str, machine: &str, frame: u32) -> Frame {
    frame_of(&load(&Request::new(sandbox.path(name)).on(machine.parse().unwrap())), frame)
}

#[test]
fn an_image_does_the_start_up_that_the_cpu_did() {
    for machine in ["ocs", "aga"] {
        let sandbox = with_trace(machine, STILL);
        sandbox.succeed(&words("export x.trace -o x.dat"));
        for frame in [0, 3] {
            let [image, trace] =
                ["x.dat", "x.trace"].map(|x| frame_of_file(&sandbox, x, machine, frame));
            assert_same_picture(&image, &trace, machine);
        }
    }
}

#[test]
fn a_source_that_starts_at_0_is_its_own_image() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.succeed(&words("export no-cpu -o x.dat")).stderr, "");
    sandbox.succeed(&words("copper asm rom:copper/no-cpu.s -o x.bin"));
    assert!(sandbox.read("x.dat") == sandbox.read("x.bin"));
}

#[test]
fn an_image_that_relies_on_undefined_registers_gets_a_warning() {
    let sandbox = Sandbox::new();
    let source = " dc.w DIWSTRT,$2c81,DIWSTOP,$2cc1,DDFSTRT,$38,DDFSTOP,$d0
        dc.w BPL1PTH,0,BPL1PTL,plane,BPLCON0,$1200,COLOR01,$fff
        dc.w $ffff,$fffe\nplane: dcb.w 20*256,$ff00";
    for (source, names) in [
        (source.to_owned(), "on BPL1MOD being"),
        (source.replace("COLOR01,$fff", "BPL1MOD,0"), "on COLOR01 being"),
    ] {
        sandbox.write("x.s", source);
        let warning = sandbox.succeed(&words("export x.s -o x.dat")).stderr;
        assert!(warning.contains(names), "{warning}");
    }
}

#[test]
fn an_image_is_refused_with_the_step_that_needs_a_cpu() {
    let sandbox = with_trace("ocs", "reg 180 f00\nframe\nframe\nreg 180 00f");
    sandbox.refuse(&words("export x.trace -o x.dat"), 1, &["frame 2", "x.trace:6", "reg 180 000f"]);
    sandbox.refuse(&words("export copper-bars -o x.dat"), 1, &["needs a CPU"]);
    assert_eq!(sandbox.names(), ["x.trace"]);
}

#[test]
fn exported_source_is_the_list_that_ran() {
    let sandbox = Sandbox::new();
    let list = "dc.w $180,$f00,COP2LCH,0,COP2LCL,far,COPJMP2,0\n ds.w 9\nfar dc.w $8007,-2,$180,$0f0,-1,-2";
    for source in [format!(" {list}"), " dc.w $180,$123,$9007,-2,$180,0,-1,-2".into()] {
        sandbox.write("in.s", source);
        sandbox.succeed(&words("export in.s -o out.s"));
        let [exported, original] = ["out.s", "in.s"].map(|x| frame_of_file(&sandbox, x, "ocs", 1));
        assert_same_picture(&exported, &original, "the exported list");
    }
    sandbox.succeed(&words("export copper-bars --frames 9 -o bars.s"));
    let source = String::from_utf8(sandbox.read("bars.s")).unwrap();
    assert!(source.contains("frame 8") && source.contains("BPLCON0,"), "{source}");
    sandbox.succeed(&words("copper asm bars.s -o bars.bin"));
    assert!(sandbox.read("bars.bin").ends_with(&[0xff, 0xff, 0xff, 0xfe]));
}

#[test]
fn wrong_calls_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuse(&words("export raster-bars -o x.adf"), 1, &["only Amiga scenes"]);
    sandbox.refuse(&words("export no-cpu -o x.png"), 2, &[".adf, .dat or .s"]);
    sandbox.refuse(&words("export no-cpu --frames 30001 -o x.adf"), 2, &["30000"]);
    sandbox.write("x.s", " dc.l -2");
    sandbox.refuse(&words("export x.s -o x.s"), 2, &["also an input"]);
}

#[test]
fn the_demo_moves_sounds_and_comes_round_with_no_cpu() {
    let mut session = load(&Request::new("no-cpu")).start().unwrap();
    session.enable_audio(8000);
    let mut pictures = Vec::new();
    for frame in 0..=514 {
        session.run_frame().unwrap();
        assert!(session.is_finished());
        if [2, 3, 514].contains(&frame) {
            pictures.push(session.frame().clone());
        }
    }
    assert!(pictures[0] != pictures[1]);
    assert_same_picture(&pictures[2], &pictures[0], "512 frames later");

    // The tune's first note is an E of 659 Hz, on the right. A semitone off there is little.
    let right: Vec<f64> = session.take_audio()[200..3800].iter().map(|s| s[1].into()).collect();
    let strength = |hertz: f64| {
        let turn = |(n, sample): (usize, &f64)| {
            let (sin, cos) = (std::f64::consts::TAU * hertz * n as f64 / 8000.0).sin_cos();
            (sample * sin, sample * cos)
        };
        let (x, y) =
            right.iter().enumerate().map(turn).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        f64::hypot(x, y)
    };
    assert!(strength(659.5) > 10.0 * strength(622.3).max(strength(698.5)));
}

#[test]
#[ignore = "needs FS-UAE"]
fn images_show_the_same_frames_on_fs_uae() {
    let sandbox = with_trace("aga", STILL);
    for (scene, machine) in [("no-cpu", "ocs"), ("no-cpu", "aga"), ("x.trace", "aga")] {
        sandbox.succeed(&["export", scene, "--machine", machine, "-o", "x.dat"]);
        sandbox.fs_uae(&format!("--chip x.dat --machine {machine} --frames 1,77 %d.png"));
        for frame in [1, 77] {
            let ours = frame_of_file(&sandbox, "x.dat", machine, frame);
            assert_same_picture(&ours, &sandbox.picture(&format!("{frame}.png")), scene);
        }
    }
}
