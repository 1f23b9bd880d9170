use rasterbox_debug::Direction::{Backwards, Forwards};
use rasterbox_debug::Stride;

use super::*;

fn background(debugger: &Debugger) -> u32 {
    debugger.log().picture.pixel(10, 10)
}

fn edit(debugger: &mut Debugger, address: u32, operands: &str) {
    debugger.edit(debugger.assemble(address, operands).unwrap()).unwrap();
}

#[test]
fn an_edit_draws_what_the_edited_source_would_and_can_be_taken_back() {
    let program = Program::copper(SPLIT);
    let mut debugger = program.debug(0);
    edit(&mut debugger, 4, "dc.w $50<<8+$41, $fffe");
    let edited = Program::copper(&SPLIT.replace("$8081", "$5041"));
    assert!(debugger.log().picture == edited.plain_picture(0));
    debugger.revert(|_| true).unwrap();
    assert!(debugger.log().picture == program.plain_picture(0));
}

#[test]
fn an_edit_outlasts_the_cpus_writes_and_leaves_earlier_frames_alone() {
    let rewriting =
        "rasterbox-trace 1\nmachine ocs\nreg 096 8280\nloop\nmem 0 0180000ffffffffe\nframe\n";
    let program = Program::trace(rewriting);
    let mut debugger = program.debug(30);
    debugger.step(Stride::Frame, Backwards, 25).unwrap();
    edit(&mut debugger, 0, "COLOR00,$f80");
    assert_eq!(background(&debugger), 0xff8800);
    debugger.step(Stride::Frame, Forwards, 40).unwrap();
    debugger.step(Stride::Frame, Backwards, 20).unwrap();
    assert_eq!(background(&debugger), 0xff8800);
    debugger.step(Stride::Frame, Backwards, 21).unwrap();
    assert_eq!((debugger.beam().frame, background(&debugger)), (4, 0x0000ff));
}

#[test]
fn an_edit_outlasts_the_blitters_writes() {
    let source = "
        dc.w BLTCON0,$01f0, BLTADAT,$00f, BLTAFWM,-1, BLTALWM,-1, BLTDPTL,value, BLTSIZE,$41
        dc.w $1001,$7ffe
        dc.w COLOR00
value:  dc.w 0, $ffff,$fffe";
    let mut debugger = Program::copper(source).debug(2);
    assert_eq!(background(&debugger), 0x0000ff);
    edit(&mut debugger, 30, "$f00");
    debugger.step(Stride::Frame, Forwards, 2).unwrap();
    assert_eq!(background(&debugger), 0xff0000);
}

#[test]
fn a_picked_colour_changes_both_moves_of_an_aga_pair() {
    let source = " dc.w BPLCON3,0, COLOR00,$135, BPLCON3,$200, COLOR00,$246, $ffff,$fffe";
    let mut debugger = Program::copper(source).on(Model::Aga).debug(1);
    assert_eq!((background(&debugger), debugger.colour_of_move(3)), (0x123456, Some(0x123456)));
    debugger.edit(debugger.recolour(0, 0xabcdef)).unwrap();
    assert_eq!(background(&debugger), 0xabcdef);
}

#[test]
fn a_picked_colour_is_held_against_the_cpu() {
    let amiga = "rasterbox-trace 1\nmachine aga\nloop\nreg 180 00f\nframe\n";
    for (trace, number) in [(amiga, 0), (VGA_SPLIT, 1)] {
        let program = Program::trace(trace);
        let mut debugger = program.debug(1);
        debugger.edit(debugger.recolour(number, 0x20a2ff)).unwrap();
        debugger.step(Stride::Frame, Forwards, 2).unwrap();
        assert!(debugger.log().picture.pixels().iter().all(|&pixel| pixel == 0x20a2ff));
    }
}

#[test]
fn a_wrong_edit_is_refused() {
    let debugger = Program::copper(SPLIT).debug(0);
    for (address, operands, phrase) in
        [(0, "COLR00,1", "COLOR00"), (1, "0", "even address"), (0x7fffe, "0,0", "chip RAM")]
    {
        let refusal = debugger.assemble(address, operands).unwrap_err();
        assert!(refusal.contains(phrase), "{refusal}");
    }
}

#[test]
fn an_edit_to_a_double_buffered_list_shows_in_every_frame() {
    let trace = "rasterbox-trace 1\nmachine ocs\nmem 100 0180000ffffffffe\nmem 200 0180000efffffffe\n\
        reg 082 100\nreg 096 8280\nloop\nreg 082 200\nframe\nreg 082 100\nframe\n";
    let mut debugger = Program::trace(trace).debug(2);
    let address = debugger.log().events.iter().find_map(|event| event.ran()).unwrap().address;
    debugger.edit(debugger.assemble(address, "COLOR00,$f00").unwrap()).unwrap();
    for _ in 0..4 {
        assert_eq!(background(&debugger), 0xff0000);
        debugger.step(Stride::Frame, Forwards, 1).unwrap();
    }
}
