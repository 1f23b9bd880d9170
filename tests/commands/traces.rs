use crate::commands::{LIGHTS, TRAFFIC_LIGHT, traffic_light, words};
use crate::common::Sandbox;

#[test]
fn a_recording_unrolls_the_loop() {
    let recorded = traffic_light().succeed(&words("trace light.trace --frames 4 -o -")).stdout;
    let frames =
        ["0f00", "00f0", "000f", "0f00"].map(|colour| format!("reg 180 {colour}\nframe\n"));
    assert_eq!(recorded, format!("rasterbox-trace 1\nmachine ocs\n{}", frames.concat()));
}

#[test]
fn a_gzipped_trace_replays_and_then_the_machine_runs_on() {
    let sandbox = traffic_light();
    sandbox.succeed(&words("trace light.trace --frames 2 -o x.TRACE.GZ"));
    assert_eq!(sandbox.read("x.TRACE.GZ")[..2], [0x1f, 0x8b]);
    assert_eq!(sandbox.render_raw("x.TRACE.GZ", 0).pixel(99, 99), LIGHTS[0]);
    assert_eq!(sandbox.render_raw("x.TRACE.GZ", 8).pixel(99, 99), LIGHTS[1]);
}

#[test]
fn a_cut_off_gzip_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&words("trace fire --frames 3 -o x.trace.gz"));
    let whole = sandbox.read("x.trace.gz");
    sandbox.write("x.trace.gz", &whole[..whole.len() / 2]);
    sandbox.refuse(
        &words("render x.trace.gz --frame 0 -o x.png"),
        1,
        &["x.trace.gz:", "cannot read"],
    );
}

#[test]
fn a_trace_as_people_save_it_gives_the_same_picture() {
    let sandbox = Sandbox::new();
    let messy = TRAFFIC_LIGHT.to_uppercase().replace(' ', "\t").replace('\n', " \r\n");
    let utf16 = format!("\u{feff}{messy}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", messy.as_bytes()].concat();
    let returns = TRAFFIC_LIGHT.replace('\n', "\r").into_bytes();
    for bytes in [format!("\u{feff}{messy}").into_bytes(), utf16, latin1, returns] {
        sandbox.write("x.trace", bytes);
        assert_eq!(sandbox.render_raw("x.trace", 2).pixel(99, 99), LIGHTS[2]);
    }
}

#[test]
fn a_mistake_is_found_even_after_the_frame_that_is_wanted() {
    let sandbox = Sandbox::new();
    for line_end in ["\n", "\r\n", "\r"] {
        sandbox.write("x.trace", format!("{TRAFFIC_LIGHT}rge 180 0").replace('\n', line_end));
        let phrases = ["x.trace:10: ", "did you mean `reg`?"];
        sandbox.refuse(&words("render x.trace --frame 0 -o x.png"), 1, &phrases);
    }
}

#[test]
fn the_machine_runs_on_under_a_wait_that_never_ends() {
    let sandbox = Sandbox::new();
    sandbox.write("x.trace", "rasterbox-trace 1\nmachine ocs\nreg 180 f00\nline 200\nreg 180 0f0");
    assert_eq!(sandbox.render_raw("x.trace", 5).pixel(99, 99), LIGHTS[0]);
}

#[test]
fn an_endless_line_meets_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("x.trace", vec![b'0'; 17 << 20]);
    sandbox.refuse(&words("list x.trace"), 1, &["x.trace:1: ", "the limit is 16 MiB"]);
}
