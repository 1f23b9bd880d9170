//! Executables and disks, through every command.

use super::words;
use crate::common::Sandbox;

/// Red, and green while the left mouse button is down.
const BUTTON: &str = "\
\tmove.w #$7fff,$dff096
\tmove.w #$7fff,$dff09a
loop:\tmove.w #$f00,d0
\tbtst #6,$bfe001
\tbne.s up
\tmove.w #$0f0,d0
up:\tmove.w d0,$dff180
\tbra.s loop
";

/// Prints a line with an escape sequence in it, and ends with code 3.
const HELLO: &[u8] = b"\xba\x0c\x01\xb4\x09\xcd\x21\xb8\x03\x4c\xcd\x21hello\x1b[2J\r\n$";

/// Mode 13h, and the speaker on at 1193182 / 1193 Hz.
const BEEP: &[u8] = b"\xb8\x13\x00\xcd\x10\xb0\xb6\xe6\x43\xb0\xa9\xe6\x42\xb0\x04\xe6\x42\
    \xb0\x03\xe6\x61\xf4\xeb\xfd";

fn with_button() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("button.s", BUTTON);
    sandbox
}

fn colour(sandbox: &Sandbox, line: &str) -> u32 {
    sandbox.succeed(&words(&format!("render {line} --raw -o out.png")));
    sandbox.picture("out.png").pixel(300, 150)
}

#[test]
fn an_executable_is_known_by_its_content() {
    let sandbox = with_button();
    sandbox.succeed(&words("asm button.s -o button.exe"));
    sandbox.succeed(&words("export button.s -o button.adf"));
    sandbox.write("Intro", sandbox.read("button.exe"));
    sandbox.write("intro.v2", sandbox.read("button.exe"));
    sandbox.write("scene.toml", "[program]\nexecutable = \"Intro\"\nfast = 512\n");
    for name in ["button.s", "button.exe", "Intro", "intro.v2", "scene.toml", "button.adf"] {
        assert_eq!(colour(&sandbox, &format!("{name} --frame 60")), 0xff0000, "{name}");
    }
    sandbox.write("notes.exe", "no program");
    sandbox.refuse(&words("render notes.exe -o x.png"), 1, &["notes.exe", "no Amiga executable"]);
}

#[test]
fn a_press_holds_a_button_for_five_frames_or_as_told() {
    let sandbox = with_button();
    for (frame, presses, rgb) in [
        (9, "10:mouse-left", 0xff0000),
        (10, "10:mouse-left", 0x00ff00),
        (14, "10:mouse-left", 0x00ff00),
        (15, "10:mouse-left", 0xff0000),
        (19, "10..20:mouse-left", 0x00ff00),
        (22, "5:mouse-left --press 20:mouse-left", 0x00ff00),
    ] {
        let line = format!("button.s --frame {frame} --press {presses}");
        assert_eq!(colour(&sandbox, &line), rgb, "{line}");
    }
    sandbox.refuse(&words("render button.s --press 5:spcae -o x.png"), 2, &["space"]);
}

#[test]
fn a_playlist_gives_real_programs_their_turns() {
    let sandbox = with_button();
    sandbox.write("blue.trace", "rasterbox-trace 1\nmachine ocs\nreg 180 00f\n");
    let entry = |name| format!("[[playlist]]\nscene = \"{name}\"\nseconds = 0.2\n");
    sandbox.write("list.toml", entry("button.s") + &entry("blue.trace"));
    for (frame, rgb) in [(5, 0xff0000), (15, 0x0000ff), (25, 0x00ff00)] {
        let line = format!("list.toml --frame {frame} --press 24:mouse-left");
        assert_eq!(colour(&sandbox, &line), rgb, "{line}");
    }
}

#[test]
fn printed_text_stays_text_and_the_end_is_told() {
    let sandbox = Sandbox::new();
    sandbox.write("HELLO.COM", HELLO);
    let said = sandbox.succeed(&words("render HELLO.COM --frame 5 -o out.png")).stderr;
    assert!(said.contains("hello") && !said.contains('\x1b'), "{said:?}");
    assert_eq!(said.matches("ended with code 3 in frame 0").count(), 1, "{said}");
    assert!(sandbox.picture("out.png").pixels().iter().any(|&pixel| pixel != 0));
}

#[test]
fn an_unhandled_exception_names_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.s", "start:\tnop\noops:\tillegal\n\trts\n");
    sandbox.refuse(&words("render bad.s -o x.png"), 1, &["bad.s:2", "oops", "llegal"]);
}

#[test]
fn the_speaker_is_heard_at_its_pitch() {
    let sandbox = Sandbox::new();
    sandbox.write("beep.com", BEEP);
    sandbox.succeed(&words("render beep.com --frames 10..80 -o beep.wav"));
    let mut reader = hound::WavReader::open(sandbox.path("beep.wav")).unwrap();
    let rate = f64::from(reader.spec().sample_rate);
    let left: Vec<i16> = reader.samples().step_by(2).map(Result::unwrap).collect();
    let rises = left.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    let hertz = rises as f64 * rate / left.len() as f64;
    assert!((hertz - 1000.0).abs() < 3.0, "{hertz}");
}

#[test]
fn a_film_goes_on_through_a_change_of_mode() {
    let sandbox = Sandbox::new();
    // Waits for a key in text mode first.
    sandbox.write("late.com", [b"\xb4\x00\xcd\x16", BEEP].concat());
    for name in ["late.gif", "late.y4m"] {
        sandbox
            .succeed(&words(&format!("render late.com --frames 0..12 --press 4:space -o {name}")));
    }
    let film = sandbox.read("late.y4m");
    assert_eq!(film.windows(6).filter(|bytes| bytes == b"FRAME\n").count(), 12);
}

#[test]
fn profile_counts_a_pcs_instructions_by_its_cycles() {
    let sandbox = Sandbox::new();
    sandbox.write("spin.com", b"\xb8\x13\x00\xcd\x10\xeb\xfe");
    let json = sandbox.succeed(&words("profile spin.com --set cycles=2000 --json")).stdout;
    let profile: serde_json::Value = serde_json::from_str(&json).unwrap();
    let expected = 2000.0 * 1000.0 * 800.0 * 449.0 / 25_175_000.0;
    let counted = profile["code"]["instructions"].as_f64().unwrap();
    assert!((counted / expected - 1.0).abs() < 0.01, "{json}");
}

#[test]
fn the_other_commands_take_a_real_program_or_say_why_not() {
    let sandbox = with_button();
    assert!(sandbox.succeed(&words("check button.s --frames 5")).stdout.contains("no mistakes"));
    assert!(
        sandbox.succeed(&words("bench button.s --frames 5")).stdout.contains("frames a second")
    );
    assert!(sandbox.succeed(&words("profile button.s")).stdout.contains("button.s:4"));
    sandbox.refuse(&words("trace button.s --frames 5 -o x.trace"), 1, &["real CPU"]);
}
