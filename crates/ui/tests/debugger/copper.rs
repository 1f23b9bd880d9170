//! Stepping, asking why, breakpoints and edits.

use debug::{Breakpoint, Moment};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::{SPLIT, View, load, pressed};

#[test]
fn a_key_and_its_button_move_alike() {
    let (mut by_key, mut by_button) = (View::new("a.s", SPLIT, 3), View::new("a.s", SPLIT, 3));
    for (key, button, frame, line) in [
        (Key::ArrowRight, "Step ⏵", 3, 0),
        (Key::ArrowRight, "Step ⏵", 3, 0),
        (Key::ArrowRight, "Step ⏵", 3, 0x80),
        (Key::ArrowDown, "Line ⏵", 3, 0x81),
        (Key::PageDown, "Frame ⏵", 4, 0x81),
        (Key::ArrowUp, "⏴ Line", 4, 0x80),
        (Key::PageUp, "⏴ Frame", 3, 0x80),
        (Key::End, "Bottom", 3, 312),
        (Key::ArrowLeft, "⏴ Step", 3, 0x90),
        (Key::Home, "Top", 3, 0),
    ] {
        by_key.press(&[key]);
        by_button.click(button);
        assert_eq!(
            (by_key.model().beam().frame, by_key.model().beam().line),
            (frame, line),
            "{key:?}"
        );
        assert_eq!(by_key.model().moment(), by_button.model().moment(), "{button}");
    }
}

#[test]
fn the_current_row_is_marked_and_changed_registers_are() {
    let mut view = View::new("a.s", SPLIT, 0);
    view.press(&[Key::ArrowRight; 3]);
    assert!(view.is_marked("$000008  0180 0f00") && !view.is_marked("$000000  0180 000f"));
    assert!(view.is_marked("3 red:") && !view.is_marked("1 start:"));
    view.click("Registers");
    view.shows("COLOR00 $0f00, was $000f");
}

#[test]
fn a_click_explains_a_pixel_and_another_goes_to_its_move() {
    let mut view = View::new("a.s", SPLIT, 0);
    view.click_at(view.place_of(294, 100), PointerButton::Primary);
    view.shows("pixel 294, 100 of frame 0 is #ff0000");
    view.shows("a.s:3 ($000008), red");
    view.harness.get_by_label_contains("go to frame 0, $80").click();
    view.harness.run();
    assert_eq!(view.model().event().unwrap().ran().unwrap().address, 8);

    view.press_shifted(Key::ArrowLeft);
    view.shows("pixel 293, 100 of frame 0 is #0000ff");
    view.press(&[Key::W]);
    assert_eq!(view.model().event().unwrap().ran().unwrap().address, 0);

    view.click_at(view.place_of(400, 200), PointerButton::Secondary);
    let beam = view.model().beam();
    assert_eq!((beam.line, beam.clock), amiga::pixel_to_beam(400, 200));
}

#[test]
fn zooming_keeps_the_chosen_pixel_in_the_middle() {
    let mut view = View::new("a.s", SPLIT, 0);
    view.click_at(view.place_of(100, 50), PointerButton::Primary);
    view.press(&[Key::Plus; 3]);
    let middle = view.harness.get_by_label("picture").rect().center();
    view.click_at(middle + vec2(80.0, 0.0), PointerButton::Primary);
    view.shows("pixel 110, 50 of");
}

#[test]
fn breakpoints_stop_a_run_and_outlast_a_reload() {
    let mut view = View::new("a.s", SPLIT, 5);
    view.press(&[Key::J, Key::J, Key::B]);
    view.press_shifted(Key::B);
    view.enter("gren");
    view.shows("did you mean `green`?");
    view.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    view.enter("green");
    assert_eq!(view.model().breakpoints[1], Breakpoint::Label("green".into()));
    view.press(&[Key::Space]);
    assert_eq!(view.model().beam().line, 0x80);

    let scene = load(&view.folder, view.name, SPLIT.replace("$9007", "$a007"));
    view.harness.state_mut().0.reopen(debug::Opening::new(&scene, 5).unwrap()).unwrap();
    view.click("Run ⏩");
    assert_eq!((view.model().beam().frame, view.model().beam().line), (5, 0xa0));
    view.shows("breakpoint 2, label green");
    view.press_shifted(Key::Space);
    assert_eq!(view.model().beam().line, 0x80);
}

#[test]
fn a_held_key_repeats_a_move_but_not_a_toggle() {
    let mut view = View::new("a.s", SPLIT, 0);
    let held = [Key::J, Key::J, Key::B, Key::B].map(pressed);
    view.harness.input_mut().events.extend(held);
    view.harness.run();
    assert_eq!(view.model().breakpoints.len(), 1);
    view.press(&[Key::Space]);
    assert_eq!(view.model().event().unwrap().ran().unwrap().address, 8);
}

#[test]
fn an_edit_redraws_the_frame_and_escape_only_leaves_the_field() {
    let mut view = View::new("a.s", SPLIT, 0);
    view.press(&[Key::E]);
    view.press(&[Key::Escape]);
    assert!(view.harness.state().1);
    view.press(&[Key::E]);
    view.enter("COLOR00,$ff0");
    assert_eq!(view.model().log().picture.pixel(0, 0), 0xffff00);
    view.click("Undo edits");
    assert_eq!(view.model().log().picture.pixel(0, 0), 0x0000ff);
    view.press(&[Key::Escape]);
    assert!(!view.harness.state().1);
}

#[test]
fn typing_that_arrives_with_the_key_that_opens_a_field_goes_into_it() {
    let mut view = View::new("a.s", SPLIT, 0);
    let text = |text: &str| Event::Text(text.into());
    let typed =
        [pressed(Key::E), text("e"), pressed(Key::C), text("color00,$f0f"), pressed(Key::Enter)];
    view.harness.input_mut().events.extend(typed);
    view.harness.run();
    assert_eq!(view.model().log().picture.pixel(0, 0), 0xff00ff);
}

#[test]
fn a_picked_colour_redraws_the_frame() {
    let mut view = View::new("a.s", SPLIT, 0);
    view.press(&[Key::C]);
    let picker = view.harness.get_all_by_label("MOVE at $000000").next().unwrap().rect();
    view.click_at(picker.left_top() + vec2(100.0, 150.0), PointerButton::Primary);
    let [_, red, green, blue] = view.model().log().picture.pixel(0, 0).to_be_bytes();
    assert!(red > 0 && red == green && blue > red, "a paler blue: {red}, {green}, {blue}");
}

#[test]
fn mistakes_show_and_lead_to_their_instruction() {
    let mut view = View::new("a.s", SPLIT.replace("$9007", "$4007"), 0);
    view.click("Check (1)");
    view.shows("is already passed");
    view.click("a.s:4 ($00000c)");
    assert_eq!(view.model().event().unwrap().ran().unwrap().address, 12);
}

#[test]
fn every_picture_saves() {
    let mut view = View::of_effect("copper-cube");
    let whole = view.model().log().picture.to_rgb();
    view.press(&[Key::I, Key::P, Key::S, Key::P, Key::P, Key::P, Key::S, Key::M, Key::S]);
    assert!(view.saved("scene-0010-picture.png").into_raw() == whole);
    assert!(view.saved("scene-0010-planes.png").into_raw() != whole);
    assert_eq!(view.saved("scene-0010-dma.png").height(), 313);

    view.click_at(
        view.harness.get_by_label("lines of the frame").rect().center(),
        PointerButton::Primary,
    );
    assert!((155..=157).contains(&view.model().beam().line));
    for (key, name, size) in [
        (Key::Num3, "palette", (32 * 16, 8 * 16)),
        (Key::Num4, "combinations", (8 * 16, 16)),
        (Key::Num5, "memory", (256, 256)),
    ] {
        view.press(&[key]);
        view.press_shifted(Key::S);
        assert_eq!(view.saved(&format!("scene-0010-{name}.png")).dimensions(), size);
    }
    view.press(&[Key::Num6]);
    view.shows("D = A ^ C");
}

#[test]
fn the_vga_steps_by_port_write_and_shows_its_dac() {
    let trace = "rasterbox-trace 1\nmachine vga\nline 64\nout 3c8 00\nout 3c9 3f\nout 3c9 00\nout 3c9 00\noutw 3d4 1413\n";
    let mut view = View::new("a.trace", trace, 0);
    view.press(&[Key::ArrowRight; 5]);
    assert_eq!(view.model().beam().line, 100);
    view.click("Registers");
    view.shows("CRTC.OFFSET $14, was $28");
    view.click("Palette");
    view.shows("colour 0: #ff0000");
    view.press(&[Key::K, Key::Enter]);
    assert_eq!(view.model().moment(), Moment { phase: 4, ..view.model().moment() });
}
