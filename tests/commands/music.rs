//! Modules by themselves, in scenes and in playlists, and video with their sound.

use std::process::Command;

use music::{Cell, Module, ROWS, Sample};

use crate::commands::words;
use crate::common::{Sandbox, load};

const MACHINES: [(&str, f64); 3] = [("ocs", 49.92), ("aga", 49.92), ("vga", 70.086)];
const RATE: f64 = 48_000.0;

/// Two patterns of 8 rows, or 0.96 s. The left side holds a level of 50 in the first, and of -50
/// in the second, so the sound says where the tune is.
fn tune() -> Module {
    let level = |byte: i8| Sample {
        bytes: vec![byte as u8; 64],
        volume: 64,
        repeat: Some(0..64),
        ..Sample::default()
    };
    let pattern = |first: &str| {
        let mut pattern = [[Cell::default(); 4]; ROWS];
        (pattern[0][0], pattern[7][1]) = (first.parse().unwrap(), "--- 00 D00".parse().unwrap());
        pattern[2][2] = "--- 00 E00".parse().unwrap();
        pattern
    };
    Module {
        title: "up \u{1b}and down".into(),
        samples: vec![level(50), level(-50)],
        patterns: vec![pattern("C-2 01"), pattern("C-2 02")],
        order: vec![0, 1],
        restart: 0,
    }
}

fn with_tune() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tune.mod", tune().to_bytes());
    sandbox
}

/// The left side's sign, 50 times a second, as runs: each is a sign and how long it lasts.
fn heard(sandbox: &Sandbox, scene: &str) -> Vec<(i16, usize)> {
    sandbox.succeed(&words(&format!("render {scene} -o x.wav")));
    let reader = hound::WavReader::open(sandbox.path("x.wav")).unwrap();
    let left = reader.into_samples::<i16>().skip(960).step_by(2 * RATE as usize / 50);
    let signs: Vec<i16> = left.map(|level| (level.unwrap() / 4000).signum()).collect();
    signs.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

const ONCE: [(i16, usize); 2] = [(1, 48), (-1, 48)];

#[test]
fn a_module_plays_once_on_each_machine_under_either_name() {
    let sandbox = with_tune();
    sandbox.write("MOD.Tune.v2", tune().to_bytes());
    for (machine, _) in MACHINES {
        assert_eq!(heard(&sandbox, &format!("tune.mod --machine {machine}")), ONCE, "{machine}");
    }
    assert_eq!(heard(&sandbox, "MOD.Tune.v2"), ONCE);
    assert!(sandbox.succeed(&words("list tune.mod")).stdout.contains("up  and down"));
    sandbox.succeed(&words("check tune.mod"));
    assert_ne!(sandbox.render_raw("tune.mod", 3), sandbox.render_raw("tune.mod", 9));
}

#[test]
fn a_module_with_notes_that_paula_cannot_reach_starts_on_the_vga() {
    let (sandbox, mut module) = (Sandbox::new(), tune());
    for (note, machine) in [("B-3", bus::Model::Ocs), ("C-4", bus::Model::Vga)] {
        module.patterns[1][3][3] = note.parse().unwrap();
        let path = sandbox.write("high.mod", module.to_bytes());
        assert_eq!(load(&scene::Request::new(path)).model(), machine);
    }
}

#[test]
fn a_trace_carries_the_music() {
    let sandbox = with_tune();
    sandbox.write("bars.toml", "music = 'tune.mod'\n[program]\neffect = 'copper-bars'");
    sandbox.succeed(&words("trace bars.toml --frames 96 -o bars.trace"));
    assert_eq!(heard(&sandbox, "bars.toml"), ONCE);
    assert!(String::from_utf8_lossy(&sandbox.read("bars.trace")).contains("\nfilter 1\n"));
    let live = sandbox.read("x.wav");
    heard(&sandbox, "bars.trace --frames 0..96");
    assert!(sandbox.read("x.wav") == live);
}

#[test]
fn music_plays_beside_every_kind_of_program_and_leaves_its_picture_alone() {
    let sandbox = with_tune();
    sandbox.write("list.s", " dc.w $180,$f00,$8001,$fffe,$180,$00f\n dc.l -2");
    sandbox.write("light.trace", crate::commands::TRAFFIC_LIGHT);
    for program in [
        "effect = 'fire'",
        "effect = 'raster-bars'",
        "effect = 'copper-cube'",
        "copper = 'list.s'",
        "trace = 'light.trace'",
        "picture = 'rom:pictures/postcard.png'",
    ] {
        sandbox.write("mute.toml", format!("[program]\n{program}"));
        sandbox.write("loud.toml", format!("music = 'tune.mod'\n[program]\n{program}"));
        assert_eq!(heard(&sandbox, "loud.toml"), ONCE, "{program}");
        let [mute, loud] = ["mute.toml", "loud.toml"].map(|name| sandbox.render_raw(name, 50));
        assert!(mute == loud, "{program}");
    }
}

#[test]
fn a_playlist_s_music_plays_on_and_its_entries_are_cut_to_patterns() {
    let sandbox = with_tune();
    let colour = "function frame() if machine == 'vga' then vga.color(0, RGB) \
        else amiga.set('COLOR00', palette.rgb12(RGB)) end end";
    sandbox.write("red.lua", colour.replace("RGB", "0xff0000"));
    sandbox.write("blue.lua", colour.replace("RGB", "0x0000ff"));
    let list = "music = 'tune.mod'\nplaylist = [{ scene = 'red.lua', seconds = 0.3 }, \
        { scene = 'blue.lua', patterns = 1 }, { scene = 'red.lua', patterns = 1 }]";
    let list = sandbox.write("list.toml", list);
    for (machine, rate) in MACHINES {
        assert_eq!(heard(&sandbox, &format!("list.toml --machine {machine}"))[0], ONCE[0]);
        let scene = load(&scene::Request::new(&list).on(machine.parse().unwrap()));
        let [first, second] = [0.96, 1.92].map(|seconds: f64| (seconds * rate).ceil() as usize);
        assert_eq!(scene.period(), Some(second as u32), "{machine}");
        let mut session = scene.start().unwrap();
        let mut next_colour = |_| {
            session.run_frame().unwrap();
            session.frame().pixel(100, 100)
        };
        let colours: Vec<u32> = (0..=first).map(&mut next_colour).collect();
        assert_eq!(colours[first - 1..], [0x0000ff, 0xff0000], "{machine}");
    }
}

#[test]
fn an_entry_s_own_music_ends_with_it() {
    let sandbox = with_tune();
    let list =
        "playlist = [{ scene = 'tune.mod', seconds = 0.4 }, { scene = 'fire', seconds = 0.2 }]";
    sandbox.write("list.toml", list);
    let runs = heard(&sandbox, "list.toml --machine aga --frames 0..50");
    assert_eq!(runs, [(1, 20), (0, 10), (1, 20)]);
}

#[test]
fn mistakes_are_named() {
    let sandbox = with_tune();
    sandbox.write("cut.mod", &tune().to_bytes()[..2500]);
    sandbox.refuse(&words("render cut.mod -o x.wav"), 1, &["cut.mod", "cut short"]);
    let large = Sample { bytes: vec![0; 100 << 10], ..Sample::default() };
    sandbox.write("large.mod", Module { samples: vec![large; 4], ..tune() }.to_bytes());
    sandbox.succeed(&words("render large.mod --frame 1 -o x.png"));
    sandbox.write("full.dat", vec![0; 512 << 10]);
    sandbox.write("full.toml", "music = 'tune.mod'\n[program]\nchip = 'full.dat'");
    sandbox.refuse(&words("render full.toml --machine ocs -o x.png"), 1, &["the music needs"]);
    for (text, phrase) in [
        ("music = 'cut.mod'\n[program]\neffect = 'fire'", "cut short"),
        ("music = 'absent.mod'\n[program]\neffect = 'fire'", "absent.mod"),
        ("music = 'large.mod'\nmachines = ['ocs']\n[program]\neffect = 'copper-cube'", "401 KiB"),
        ("playlist = [{ scene = 'fire', patterns = 1 }]", "needs a tune"),
        ("playlist = [{ scene = 'fire', patterns = 0 }]\nmusic = 'tune.mod'", "from 1 to 128"),
        ("playlist = [{ scene = 'fire', patterns = 1, seconds = 1 }]", "not both"),
    ] {
        sandbox.write("wrong.toml", text);
        sandbox.refuse(&words("render wrong.toml -o x.png"), 1, &["wrong.toml:1", phrase]);
    }
}

#[test]
fn video_without_ffmpeg_says_to_install_it_and_leaves_nothing() {
    let sandbox = with_tune();
    let mut command = sandbox.command(&words("render tune.mod -o x.mp4"));
    let output = command.env("PATH", sandbox.path("nowhere")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("install"));
    assert_eq!(sandbox.names(), ["tune.mod"]);
}

#[cfg(unix)]
#[test]
fn a_failure_of_ffmpeg_is_passed_on_and_the_older_file_stays() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = with_tune();
    let ffmpeg = sandbox.write("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 3\n");
    std::fs::set_permissions(ffmpeg, PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.write("x.webm", "older");
    let mut command = sandbox.command(&words("render tune.mod -o x.webm"));
    let output = command.env("PATH", sandbox.path("bin")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Unknown encoder"), "{output:?}");
    assert_eq!(sandbox.names(), ["bin", "tune.mod", "x.webm"]);
    assert_eq!(sandbox.read("x.webm"), b"older");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_has_each_frame_in_its_colours_and_the_sound() {
    let sandbox = with_tune();
    sandbox.write("light.trace", crate::commands::TRAFFIC_LIGHT);
    sandbox.write("loud.toml", "music = 'tune.mod'\n[program]\ntrace = 'light.trace'");
    let decode = |name: &str, options: &str| {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.arg("-i").arg(sandbox.path(name)).args(words(options)).arg("-");
        ffmpeg.output().unwrap().stdout
    };
    for name in ["a b:c.mp4", "x.WEBM"] {
        sandbox.succeed(&["render", "loud.toml", "--frames", "0..30", "-o", name]);
        let pixels = decode(name, "-fps_mode passthrough -vf crop=8:8,format=rgb24 -f rawvideo");
        assert_eq!(pixels.len(), 30 * 8 * 8 * 3, "{name}");
        for (frame, colour) in pixels.chunks(8 * 8 * 3).zip(crate::commands::LIGHTS.iter().cycle())
        {
            let wanted = &colour.to_be_bytes()[1..];
            assert!(frame.iter().zip(wanted).all(|(ours, it)| ours.abs_diff(*it) < 8), "{name}");
        }
        let sound = decode(name, "-ar 48000 -f u8");
        let seconds = sound.len() as f64 / 2.0 / RATE;
        assert!((seconds - 0.6).abs() < 0.05 && sound.iter().any(|&level| level > 136), "{name}");
    }
    sandbox.succeed(&words("render fire --frames 0..3 -o silent.mp4"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn pictures_stay_with_the_sound_when_a_vga_changes_its_rate() {
    let sandbox = with_tune();
    sandbox.write("x.lua", "program { music = 'tune.mod' } wait.frame(7) screen.open 'x'");
    sandbox.succeed(&words("render x.lua --frames 0..67 -o x.mp4"));
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(words("-show_entries stream=duration -of csv=p=0")).arg(sandbox.path("x.mp4"));
    let durations = String::from_utf8(ffprobe.output().unwrap().stdout).unwrap();
    // 7 frames at 70 Hz, and 60 at 60.
    let is_right = |seconds: &str| (seconds.parse::<f64>().unwrap() - 1.1).abs() < 0.03;
    assert_eq!(durations.lines().map(is_right).collect::<Vec<_>>(), [true; 2], "{durations}");
}
