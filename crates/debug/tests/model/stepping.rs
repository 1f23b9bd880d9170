use bus::Model;
use rasterbox_debug::Direction::{Backwards, Forwards};
use rasterbox_debug::{Debugger, Entry, Listing, Moment, Register, Stop, Stride};

use super::*;

fn step(debugger: &mut Debugger, count: u32) {
    assert_eq!(debugger.step(Stride::Instruction, Forwards, count).unwrap(), Stop::Arrived);
}

fn busy_programs() -> [Program; 5] {
    [
        Program::effect("copper-cube").on(Model::Aga),
        Program::effect("pattern-sphere").on(Model::Ocs),
        Program::effect("raster-bars"),
        Program::effect("fire"),
        Program::trace(VGA_SPLIT),
    ]
}

#[test]
fn stepping_through_a_whole_frame_gives_the_picture_of_a_plain_run() {
    for program in busy_programs() {
        for stride in [Stride::Instruction, Stride::Line] {
            let mut debugger = program.debug(5);
            let marks = match stride {
                Stride::Line => debugger.log().line_starts(),
                _ => debugger.log().stops(),
            };
            while debugger.moment() < marks[marks.len() - 1] {
                debugger.step(stride, Forwards, 1).unwrap();
            }
            // The same chips that were stopped all those times draw the rest.
            let picture = match debugger.chips() {
                rasterbox_debug::Chips::Amiga(amiga) => {
                    bus::Bus::run_frame(&mut amiga.clone()).clone()
                }
                rasterbox_debug::Chips::Vga(vga) => bus::Bus::run_frame(&mut vga.clone()).clone(),
            };
            let plain = program.plain_picture(5);
            assert!(picture == plain, "{stride:?} in {}", debugger.scene().title());
            assert!(debugger.log().picture == plain);
            assert!(plain.pixels().iter().any(|&pixel| pixel != plain.pixel(0, 0)));
        }
    }
}

#[test]
fn n_steps_and_n_back_restore_the_state() {
    for program in busy_programs() {
        let mut debugger = program.debug(7);
        // From the start of a frame, the start of a line, and an instruction; across frames too.
        for (stride, count) in [(Stride::Line, 1), (Stride::Instruction, 37), (Stride::Frame, 0)] {
            let many = debugger.log().stops().len() as u32 * 3 + 1;
            for steps in [1, many] {
                let before = state(&debugger);
                step(&mut debugger, steps);
                assert!(state(&debugger) != before);
                debugger.step(Stride::Instruction, Backwards, steps).unwrap();
                assert!(state(&debugger) == before, "{steps} in {}", debugger.scene().title());
            }
            debugger.step(stride, Forwards, count).unwrap();
        }
    }
}

#[test]
fn a_step_stops_in_the_slot_of_the_write_and_the_picture_follows() {
    let mut debugger = Program::copper(SPLIT).debug(0);
    step(&mut debugger, 3);
    let written = debugger.moment();
    let (x, y) = SPLIT_PIXEL;
    assert_eq!(amiga::beam_to_pixel(debugger.beam().line, debugger.beam().clock), Some((x, y)));
    assert_eq!(debugger.chips().palette()[0], 0xff0000);
    assert_eq!(debugger.log().pixels_drawn(written), y * amiga::WIDTH + x + 4);
    let changed: Vec<_> = debugger.registers().filter(|it| it.2.is_some()).collect();
    assert!(changed.contains(&(Register::Custom(bus::custom::COLOR00), 0xf00, Some(0))));

    debugger.go_to(Moment { phase: 0, ..written }).unwrap();
    assert_eq!(debugger.chips().palette()[0], 0x0000ff, "one slot earlier it is still blue");
    assert_eq!(debugger.log().pixels_drawn(debugger.moment()), y * amiga::WIDTH + x);
}

#[test]
fn lines_and_frames_are_stepped_to_their_starts() {
    let mut debugger = Program::copper(SPLIT).debug(0);
    debugger.step(Stride::Line, Forwards, 313 + 5).unwrap();
    assert_eq!((debugger.beam().frame, line_and_clock(&debugger)), (1, (5, 0)));
    debugger.step(Stride::Line, Backwards, 6).unwrap();
    assert_eq!((debugger.beam().frame, line_and_clock(&debugger)), (0, (312, 0)));
    debugger.step(Stride::Frame, Forwards, 3).unwrap();
    assert_eq!(debugger.moment(), Moment::start_of(3));
    assert_eq!(debugger.step(Stride::Frame, Backwards, 4).unwrap(), Stop::PowerOn);
    assert_eq!(debugger.moment(), Moment::start_of(0));
}

#[test]
fn the_vga_steps_by_port_write_and_scan_line() {
    let program = Program::trace(VGA_SPLIT);
    let mut debugger = program.debug(1);
    step(&mut debugger, 7);
    assert_eq!((line_and_clock(&debugger), debugger.chips().palette()[1]), ((100, 0), 0x0000ff));
    step(&mut debugger, 1);
    assert_eq!((line_and_clock(&debugger), debugger.chips().palette()[1]), ((100, 0), 0xff0000));
    assert_eq!(debugger.log().pixels_drawn(debugger.moment()), 100 * 320);
    debugger.step(Stride::Line, Forwards, 1).unwrap();
    assert_eq!(debugger.log().pixels_drawn(debugger.moment()), 101 * 320);
}

#[test]
fn the_listing_follows_a_jump_and_leaves_out_what_is_jumped_over() {
    let source = "
        dc.w COP2LCL,far, COPJMP2,0
        dcb.w 20,$1234
far:    dc.w COLOR00,$f80
        dc.w $ffff,$fffe";
    let mut debugger = Program::copper(source).debug(0);
    step(&mut debugger, 3);
    let listing = Listing::of(&debugger);
    assert_eq!((listing.len(), listing.current(&debugger)), (4, Some(2)));
    let Entry { code, swatch, label, source, .. } = listing.entry(2, &debugger);
    assert_eq!((code, swatch), (Some((48, [0x180, 0xf80])), Some(0xff8800)));
    assert_eq!((label.as_deref(), source.unwrap().line), (Some("far"), 4));
}
