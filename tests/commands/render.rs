use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::commands::{LIGHTS, traffic_light, words};
use crate::common::Sandbox;

#[test]
fn frames_count_from_zero_in_decimal_or_hexadecimal() {
    let sandbox = traffic_light();
    for (written, frame) in [("0", 0), ("10", 10), ("$11", 17), ("0x12", 18)] {
        sandbox.succeed(&["render", "light.trace", "--frame", written, "-o", "x.png"]);
        assert_eq!(sandbox.picture("x.png").pixel(300, 300), LIGHTS[frame % 3], "{written}");
    }
}

#[test]
fn pictures_have_the_shape_of_the_monitor_unless_raw() {
    let sandbox = traffic_light();
    sandbox.write("cropped.toml", "overscan = false\n[program]\ntrace = 'light.trace'");
    for (call, size) in [
        ("fire", (640, 480)),
        ("fire --raw", (320, 400)),
        ("cropped.toml", (640, 512)),
        ("light.trace", (704, 560)),
        ("cropped.toml --raw", (704, 280)),
    ] {
        sandbox.succeed(&words(&format!("render {call} --frame 1 -o x.PNG")));
        let picture = sandbox.picture("x.PNG");
        assert_eq!((picture.width(), picture.height()), size, "{call}");
    }
}

#[test]
fn numbered_pngs_carry_their_frame_and_leave_out_the_last() {
    let sandbox = traffic_light();
    sandbox.succeed(&words("render light.trace --frames 9..11 -o 100%-%04d.png"));
    assert_eq!(sandbox.names(), ["100%-0009.png", "100%-0010.png", "light.trace"]);
    assert_eq!(sandbox.picture("100%-0010.png").pixel(300, 300), LIGHTS[1]);
}

#[test]
fn a_gif_has_every_frame_in_its_exact_colours() {
    let sandbox = traffic_light();
    sandbox.succeed(&words("render light.trace --frames 1..5 -o x.gif"));
    let decoder = GifDecoder::new(std::io::Cursor::new(sandbox.read("x.gif"))).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 4);
    for (number, frame) in (1..).zip(frames) {
        let pixel = u32::from_be_bytes(frame.buffer().get_pixel(300, 300).0);
        assert_eq!(pixel >> 8, LIGHTS[number % 3]);
        assert_eq!(frame.delay().numer_denom_ms(), (20, 1));
    }
}

#[test]
fn y4m_has_the_pal_rate_and_the_colours_of_bt_601() {
    let sandbox = traffic_light();
    let output = sandbox.command(&words("render light.trace --frames 0..3 -o -")).output().unwrap();
    let mut video = y4m::decode(&output.stdout[..]).unwrap();
    let rate = video.get_framerate();
    assert!((rate.num as f64 / rate.den as f64 - 3_546_895.0 / 227.0 / 313.0).abs() < 1e-4);
    for expected in [[81, 90, 240], [145, 54, 34], [41, 240, 110]] {
        let frame = video.read_frame().unwrap();
        let planes = [frame.get_y_plane(), frame.get_u_plane(), frame.get_v_plane()];
        assert_eq!(planes.map(|plane| plane[704 * 300 + 300]), expected);
    }
    assert!(video.read_frame().is_err());
}

#[test]
fn a_wav_holds_the_sound_of_just_those_frames() {
    let sandbox = traffic_light();
    // Channel 0 loops the two samples +64 and -64, each for 3547 clocks: 500 Hz.
    let tone = "mem 0 40c0\nreg a4 1\nreg a6 ddb\nreg a8 40\nreg 96 8201";
    sandbox.write("tone.trace", format!("rasterbox-trace 1\nmachine ocs\n{tone}"));
    sandbox.succeed(&words("render tone.trace --frames 10..60 -o x.wav"));
    let mut wav = hound::WavReader::open(sandbox.path("x.wav")).unwrap();
    let seconds = 50.0 * 313.0 * 227.0 / 3_546_895.0;
    assert!((f64::from(wav.duration()) - seconds * f64::from(wav.spec().sample_rate)).abs() < 2.0);
    let left: Vec<i16> = wav.samples().step_by(2).map(Result::unwrap).collect();
    let cycles = left.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    assert!((cycles as f64 - seconds * 500.0).abs() < 2.0, "{cycles}");
}

#[test]
fn wrong_calls_end_with_status_2_and_write_nothing() {
    let sandbox = Sandbox::new();
    for (call, phrase) in [
        ("render fire --frames 5..5 -o x.gif", "greater"),
        ("render fire --frames 5 -o x.gif", "A..B"),
        ("render fire --frame 1f -o x.png", "hexadecimal after"),
        ("render fire --frame 99999999999 -o x.png", "out of range"),
        ("render fire --frames 0..2 -o x.png", "%04d"),
        ("render fire -o x.tiff", ".png"),
        ("render fire -o x.wav", "no sound"),
        ("render fire --machine ocs -o x.png", "not on ocs"),
        ("render fire --machine agaa -o x.png", "did you mean `aga`?"),
        ("render fire --set kernel -o x.png", "KEY=VALUE"),
        ("render fire --set kernal=wide -o x.png", "did you mean `kernel`?"),
        ("render fire --set cooling=9999 -o x.png", "from 0 to"),
        ("bench fire --frames 0", "at least 1"),
    ] {
        sandbox.refuse(&words(call), 2, &[phrase]);
    }
    assert!(sandbox.names().is_empty());
}

#[test]
fn a_seed_picks_the_frames() {
    let sandbox = Sandbox::new();
    let render = |seed| {
        sandbox.succeed(&["render", "fire", "--seed", seed, "--frame", "20", "-o", "x.png"]);
        sandbox.read("x.png")
    };
    assert_eq!(render("16"), render("$10"));
    assert_ne!(render("16"), render("17"));
}

#[test]
fn an_unsupported_vga_mode_is_black_with_one_warning() {
    let sandbox = Sandbox::new();
    // The graphics controller is set to 16 colours, and the attribute controller left at 256.
    let half_a_mode = "fill a0000 fa00 0f\noutw 3ce 0005";
    sandbox.write("x.trace", format!("rasterbox-trace 1\nmachine vga\n{half_a_mode}"));
    let ran = sandbox.succeed(&words("render x.trace --frame 5 -o x.png"));
    assert_eq!(ran.stderr.matches("warning").count(), 1, "{}", ran.stderr);
    assert!(sandbox.picture("x.png").pixels().iter().all(|&pixel| pixel == 0));
}

#[test]
fn bench_prints_frames_a_second() {
    let printed = Sandbox::new().succeed(&words("bench fire --frames 5")).stdout;
    let (speed, rest) = printed.split_once(' ').unwrap();
    assert!(speed.parse::<f64>().is_ok() && rest.starts_with("frames a second (5 frames"));
}

#[test]
fn a_gif_of_one_period_loops_without_the_black_start() {
    let sandbox = Sandbox::new();
    let script = "program { machines = { 'aga' }, period = 3 }\n\
        screen.open() screen.color(0, 0xff0000) function frame() end";
    sandbox.write("red.lua", script);
    sandbox.succeed(&words("render red.lua -o red.gif"));
    let file = std::io::Cursor::new(sandbox.read("red.gif"));
    let frames = GifDecoder::new(file).unwrap().into_frames();
    let middles: Vec<_> = frames.map(|frame| frame.unwrap().buffer()[(320, 256)].0).collect();
    assert_eq!(middles, [[255, 0, 0, 255]; 3]);
}
