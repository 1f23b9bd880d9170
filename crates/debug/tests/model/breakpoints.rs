use rasterbox_debug::Direction::{Backwards, Forwards};
use rasterbox_debug::{Breakpoint, Moment, Stop};

use super::*;

fn with_breakpoint(program: &Program, text: &str) -> Debugger {
    let mut debugger = program.debug(0);
    let breakpoint = Breakpoint::parse(text, debugger.model(), debugger.sources()).unwrap();
    debugger.breakpoints.push(breakpoint);
    debugger
}

fn run(debugger: &mut Debugger) {
    assert_eq!(debugger.run(Forwards, 3).unwrap(), Stop::Breakpoint(0));
}

#[test]
fn an_address_a_label_and_a_source_line_stop_at_their_instruction() {
    let program = Program::copper(SPLIT);
    for text in ["8", "$8", "0x8", "address 8", "red", "RED", ":3", "list.s:3"] {
        let mut debugger = with_breakpoint(&program, text);
        for frame in 0..2 {
            run(&mut debugger);
            let ran = debugger.event().unwrap().ran().unwrap();
            assert_eq!((ran.address, debugger.beam().frame), (8, frame), "{text}");
        }
    }
}

#[test]
fn a_register_stops_at_each_write_in_both_directions() {
    let mut debugger = with_breakpoint(&Program::copper(SPLIT), "color00");
    for rgb in [0x0000ff, 0xff0000, 0x00ff00, 0x0000ff] {
        run(&mut debugger);
        assert_eq!(debugger.chips().palette()[0], rgb);
    }
    for rgb in [0x00ff00, 0xff0000, 0x0000ff] {
        assert_eq!(debugger.run(Backwards, 1).unwrap(), Stop::Breakpoint(0));
        assert_eq!((debugger.beam().frame, debugger.chips().palette()[0]), (0, rgb));
    }
    assert_eq!(debugger.run(Backwards, 1).unwrap(), Stop::PowerOn);
}

#[test]
fn a_beam_position_is_exact() {
    for program in [Program::copper(SPLIT), Program::trace(VGA_SPLIT)] {
        let mut debugger = with_breakpoint(&program, "beam $123 77");
        run(&mut debugger);
        let beam = debugger.chips().bus().beam();
        assert_eq!((beam.line, beam.clock), (0x123, 77));
    }
}

#[test]
fn the_cpu_meets_breakpoints_too() {
    let program = Program::trace(BLIT);
    for text in ["BLTSIZE", "write $dff058", "steps.trace:15"] {
        let mut debugger = with_breakpoint(&program, text);
        run(&mut debugger);
        assert!(debugger.chips().amiga().unwrap().blitter_busy() && debugger.beam().frame == 1);
    }
    let program = Program::trace(VGA_SPLIT);
    for (text, accesses) in [("port $3c8", 2), ("DAC1", 3)] {
        let mut debugger = with_breakpoint(&program, text);
        run(&mut debugger);
        assert_eq!(debugger.moment(), Moment { frame: 0, clock: 0, phase: accesses });
    }
}

#[test]
fn a_run_that_meets_nothing_gives_up() {
    let mut debugger = with_breakpoint(&Program::copper(SPLIT), "BLTSIZE");
    assert_eq!(debugger.run(Forwards, 9).unwrap(), Stop::GaveUp(9));
    assert_eq!(debugger.moment(), Moment::start_of(9));
}

#[test]
fn one_that_cannot_be_met_is_refused() {
    let debugger = Program::copper(SPLIT).debug(0);
    for (text, phrase) in [
        ("gren", "did you mean `green`?"),
        ("COLOUR00", "did you mean `COLOR00`?"),
        (":99", "source line 99 gives no instruction"),
        ("$80000", "not an even address in chip RAM"),
        ("beam 313", "the last line is $138"),
        ("port $3c8", "no ports"),
        ("two words", "a breakpoint is"),
    ] {
        let refusal = Breakpoint::parse(text, debugger.model(), debugger.sources()).unwrap_err();
        assert!(refusal.contains(phrase), "{refusal}");
    }
}
