//! Machine code: its steps, registers, calls and time, and the way from a pixel to its line.

use debug::Breakpoint;
use egui::accesskit::Role;
use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::{SIZE, View};

/// Each frame, `paint` puts the next blue into the list. It is red below line $80.
const PROGRAM: &str = "\
start:  lea     $dff000,a6
        move.w  #$7fff,$9a(a6)
        move.l  #list,$80(a6)
        move.w  #$8280,$96(a6)
        moveq   #0,d7
frame:  move.w  #$20,$9c(a6)
.wait:  btst    #5,$1f(a6)
        beq.s   .wait
        bsr.s   paint
        bra.s   frame
paint:  addq.w  #1,d7
        move.w  d7,blue+2
        rts
        section chip,data_c
list:   dc.w    $100,$200,$4007,$fffe
blue:   dc.w    $180,0
        dc.w    $8007,$fffe,$180,$f00,$ffff,$fffe
";

impl View {
    fn break_at(&mut self, place: &str) {
        self.press_shifted(Key::B);
        self.enter(place);
    }

    fn register(&self, name: &str) -> u32 {
        self.model().computer().unwrap().register(name).unwrap().value
    }
}

#[test]
fn steps_go_into_over_and_out_of_a_call_both_ways() {
    let mut view = View::new("a.s", PROGRAM, 4);
    view.break_at("a.s:9");
    view.press(&[Key::Space]);
    let before = view.register("d7");
    assert!(view.is_marked("9 bsr.s"));
    view.press(&[Key::F7; 2]);
    assert!(view.is_marked("12 move.w") && view.is_marked(&format!("d7 ${:08x}", before + 1)));
    view.shows("paint+2 a.s:12");
    view.harness.get_by_label_contains(" a.s:9").click();
    view.harness.run();
    assert!(view.is_marked("9 bsr.s"));

    view.click("Out ⏵");
    assert!(view.is_marked("10 bra.s"));
    view.press_shifted(Key::F8);
    assert!(view.is_marked("9 bsr.s") && view.register("d7") == before);
    view.press(&[Key::F8]);
    assert!(view.is_marked("10 bra.s") && view.register("d7") == before + 1);
}

#[test]
fn a_pixel_and_a_row_lead_to_the_line_that_wrote_the_move() {
    let mut view = View::new("a.s", PROGRAM, 4);
    let picture = view.harness.get_by_label("picture").rect();
    view.click_at(picture.center() - vec2(0.0, picture.height() / 4.0), PointerButton::Primary);
    view.shows("move.w d7,blue+2");
    view.press(&[Key::W]);
    assert!(view.is_marked("16 blue:"));
    view.shows("written by");
    view.harness.get_all_by_label("a.s:12").next().unwrap().click();
    view.harness.run();
    assert!(view.is_marked("12 move.w"));
}

#[test]
fn a_watched_byte_stops_a_run_at_its_writer_both_ways() {
    let mut view = View::new("a.s", PROGRAM, 4);
    view.press(&[Key::X]);
    view.harness.get_by_role_and_label(Role::TextInput, "Go to").focus();
    view.harness.run();
    view.enter("blue+3");
    view.click("Watch");
    assert!(matches!(view.model().breakpoints[..], [Breakpoint::Watch { bytes: 1, .. }]));
    view.press(&[Key::Space]);
    assert!(view.is_marked("12 move.w") && view.model().moment().frame == 4);
    view.press_shifted(Key::Space);
    assert!(view.is_marked("12 move.w") && view.model().moment().frame == 3);
}

#[test]
fn time_is_told_by_symbol_and_by_line() {
    let mut view = View::new("a.s", PROGRAM, 4);
    view.press_shifted(Key::T);
    view.shows("      3  paint");
    view.click("By line");
    view.harness.get_by_label_contains("  a.s:7").click();
    view.harness.run();
    assert!(view.is_marked("7 .wait:"));
}

#[test]
fn a_program_without_source_is_disassembled() {
    // mov ax,0x13; int 0x10; inc bx; jmp short -3
    let mut view = View::new("a.com", b"\xb8\x13\x00\xcd\x10\x43\xeb\xfd", 3);
    assert!(!view.has("Edit the file"));
    let row = view.harness.get_by_label_contains("; 43").rect();
    view.click_at(row.left_center() + vec2(8.0, 0.0), PointerButton::Primary);
    view.press(&[Key::Space]);
    let before = view.register("bx");
    assert!(view.is_marked("; 43"));
    view.press(&[Key::F7]);
    assert!(view.is_marked("; ebfd") && view.register("bx") == (before + 1) & 0xffff);
}

#[test]
fn a_dos_programs_bytes_can_be_changed() {
    // mov bx,0x1111; jmp short -5
    let mut view = View::new("a.com", b"\xbb\x11\x11\xeb\xfb", 3);
    let address = view.model().computer().unwrap().register("cs").unwrap().value * 16 + 0x101;
    view.press(&[Key::X]);
    for (prompt, text) in
        [("Go to".into(), address.to_string()), (format!("Put at ${address:06x}"), "34 12".into())]
    {
        view.harness.get_by_role_and_label(Role::TextInput, &prompt).focus();
        view.harness.run();
        view.enter(&text);
    }
    view.press(&[Key::F7; 3]);
    assert_eq!(view.register("bx"), 0x1234);
}

#[test]
fn every_pane_shows_at_both_sizes() {
    for size in [SIZE, vec2(1920.0, 1080.0)] {
        let mut view = View::new("a.s", PROGRAM, 2);
        view.harness.set_size(size);
        for name in "1 2 3 4 5 6 7 8 9 0 L O D R X N V".split(' ') {
            view.press(&[Key::from_name(name).unwrap(), Key::F7]);
            view.assert_buttons_in_sight();
        }
    }
}
