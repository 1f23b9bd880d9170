use rasterbox_debug::Direction::{Backwards, Forwards};
use rasterbox_debug::{Breakpoint, Moment, Stop, Stride};

use super::*;

/// Its waits end neither at a frame nor at a line, so each frame starts in the middle of one.
const DRIFTING: &str = "rasterbox-trace 1\nmachine ocs\nloop\n\
    reg 180 f00\ndelay 7531\nreg 180 0f0\ndelay 9999\nreg 180 00f\ndelay 123\n";

#[test]
fn ten_seconds_are_kept_and_earlier_frames_can_still_be_reached() {
    let program = Program::trace(DRIFTING);
    let mut debugger = program.debug(900);
    assert!(debugger.log().picture == program.plain_picture(900));
    assert!((1..=400).contains(&debugger.oldest_frame()), "{}", debugger.oldest_frame());
    for frame in [400, 3] {
        debugger.go_to(Moment::start_of(frame)).unwrap();
        assert!(debugger.log().picture == program.plain_picture(frame), "frame {frame}");
    }
}

#[test]
fn the_history_stops_growing() {
    let mut debugger = Program::effect("fire").debug(0);
    let mut bytes_at = |frame| {
        debugger.go_to(Moment::start_of(frame)).unwrap();
        debugger.history_bytes()
    };
    let (early, full) = (bytes_at(80), bytes_at(880));
    assert!(early < full / 5 && full < 256 << 20, "{early}, {full}");
    assert!(bytes_at(1200) < full + full / 50);
}

#[test]
#[ignore = "needs 400 MiB"]
fn a_program_that_writes_a_great_deal_gets_a_shorter_history() {
    let script = "program { machines = { 'aga' } }
        local bytes = string.rep('x', 2 << 20)
        function frame(n) for i = 1, 4 do memory.write(0, bytes) end end";
    let mut debugger = Program::new("heavy.lua", script).debug(100);
    assert!(debugger.history_bytes() < 300 << 20 && debugger.oldest_frame() > 0);
    assert_eq!(debugger.step(Stride::Frame, Backwards, 20).unwrap(), Stop::Arrived);
    assert!(debugger.failure().is_none());
}

#[test]
fn a_frame_that_is_too_large_to_record_is_told_with_the_limit() {
    let script = "program { machines = { 'aga' } }
        local bytes = string.rep('x', 2 << 20)
        for i = 1, 20 do memory.write(0, bytes) end";
    let debugger = Program::new("huge.lua", script).debug(0);
    assert!(debugger.failure().unwrap().to_string().contains("the limit is 24 MiB"));
}

#[test]
fn a_reload_keeps_the_place_and_breakpoints_follow_their_labels() {
    let program = Program::copper(SPLIT);
    let mut debugger = program.debug(12);
    debugger.breakpoints.push(Breakpoint::Label("green".into()));
    debugger.step(Stride::Line, Forwards, 40).unwrap();
    let moment = debugger.moment();

    program.save(&format!(" dc.w COLOR01,$123\n{}", SPLIT.replace("$0f0", "$ff0")));
    debugger.reload(&program.scene()).unwrap();
    assert_eq!((debugger.moment(), debugger.chips().palette()[1]), (moment, 0x112233));
    assert_eq!(debugger.run(Forwards, 5).unwrap(), Stop::Breakpoint(0));
    assert_eq!((debugger.beam().frame, debugger.chips().palette()[0]), (12, 0xffff00));
}

#[test]
fn after_a_script_fails_its_frames_can_still_be_stepped() {
    let script = "program { machines = { 'ocs' } }
        function frame(n)
          amiga.set('COLOR00', n)
          if n == 3 then error('enough') end
        end";
    let mut debugger = Program::new("fails.lua", script).debug(0);
    assert!(debugger.failure().is_none());
    debugger.step(Stride::Frame, Forwards, 20).unwrap();
    assert!(debugger.failure().unwrap().to_string().contains("fails.lua:4"));
    assert_eq!(debugger.chips().palette()[0], 0x000033);
}

#[test]
fn a_reload_that_fails_as_it_runs_leaves_the_old_version() {
    let good = "program { machines = { 'ocs' } }\nfunction frame(n) amiga.set('COLOR00', n) end";
    let program = Program::new("demo.lua", good);
    let (mut debugger, picture) = (program.debug(5), program.plain_picture(5));
    program.save(&good.replace("', n)", "', n < 3 and n or nil)"));
    let error = debugger.reload(&program.scene()).unwrap_err();
    assert!(error.to_string().contains("demo.lua:2"), "{error}");
    assert!(debugger.failure().is_none() && debugger.log().picture == picture);
}
