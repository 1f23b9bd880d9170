//! The panes that only show things, and their arrangement.

use std::fs;

use debug::Breakpoint;
use egui::accesskit::Role;
use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::{SIZE, SPLIT, View, pressed, released};

fn long_list() -> String {
    let bar = |line| format!(" dc.w ${line:02x}07,$fffe\n dc.w COLOR00,${line:03x}\n");
    (0x30..0x90).map(bar).collect::<String>() + " dc.w $ffff,$fffe\n"
}

#[test]
fn a_dragged_tab_stays_where_it_was_put_until_the_panes_are_reset() {
    let mut view = View::new("a.s", SPLIT, 0);
    let place = |view: &View| view.harness.get_by_label("Palette").rect().center();
    let (usual, picture) = (place(&view), view.harness.get_by_label("picture").rect());
    view.drag(usual, picture.center_bottom() - vec2(0.0, 40.0));
    let moved = place(&view);
    assert!(moved.x > picture.left() && view.has("colour 0: #") && view.has("Click a pixel of"));

    let mut view = View::in_folder(view.folder, "a.s", SPLIT, 0);
    assert_eq!(place(&view), moved);
    view.click("Reset panes");
    assert_eq!(place(&view), usual);
    let view = View::in_folder(view.folder, "a.s", SPLIT, 0);
    assert_eq!(place(&view), usual);

    for damaged in ["{", r#"{"amiga-source": {"Pane": "Why"}}"#] {
        let folder = tempfile::TempDir::new().unwrap();
        fs::create_dir(folder.path().join("settings")).unwrap();
        fs::write(folder.path().join("settings/panes.json"), damaged).unwrap();
        assert_eq!(place(&View::in_folder(folder, "a.s", SPLIT, 0)), usual);
    }
}

#[test]
fn the_current_row_and_line_stay_away_from_the_edges() {
    let mut view = View::new("a.s", long_list(), 0);
    for (key, count, row) in [(Key::ArrowRight, 40, 39), (Key::ArrowLeft, 13, 26)] {
        (0..count).for_each(|_| view.press(&[key]));
        let top = |label: &str| view.harness.get_by_label_contains(label).rect().top();
        let (in_list, in_source) =
            (top(&format!("${:06x}  ", 4 * row)), top(&format!("{} dc.w", row + 1)));
        let tab = |label| view.harness.get_by_label(label).rect();
        assert!(in_list > tab("Copper").bottom() + 60.0 && in_list < tab("Edit").top() - 60.0);
        assert!(in_source > tab("Source").bottom() + 32.0 && in_source < tab("Why").top() - 48.0);
    }
}

#[test]
fn the_source_takes_breakpoints_and_follows_links() {
    let mut view = View::new("a.s", SPLIT, 0);
    let margin = view.harness.get_by_label_contains("5 green:").rect().left_center();
    view.click_at(margin + vec2(8.0, 0.0), PointerButton::Primary);
    assert!(matches!(view.model().breakpoints[..], [Breakpoint::Source { line: 5, .. }]));
    view.press(&[Key::Space]);
    assert_eq!(view.model().beam().line, 0x90);
    assert!(view.is_marked("5 green:") && !view.is_marked("3 red:"));

    view.click_at(view.place_of(400, 105), PointerButton::Primary);
    view.harness.get_all_by_label("a.s:3").next().unwrap().click();
    view.harness.run();
    assert!(view.is_marked("3 red:"));
}

#[test]
fn a_long_run_is_folded_and_a_search_finds_a_row_in_it() {
    let colours: String = (1..32).map(|it| format!(" dc.w COLOR{it:02},${it:03x}\n")).collect();
    let mut view = View::new("a.s", format!(" dc.w BPLCON0,$200\n{colours} dc.l -2\n"), 0);
    assert!(!view.has("MOVE COLOR02") && view.has("ffff fffe"));
    view.press(&[Key::Slash]);
    view.harness.event(egui::Event::Text("color17".into()));
    view.harness.run();
    assert!(view.has("01a2 0011") && !view.has("MOVE COLOR16"));
    view.press(&[Key::Escape]);
    view.click("31 MOVEs that set colours");
    view.shows("MOVE COLOR02");
}

#[test]
fn a_plane_alone_shows_its_pattern_whatever_the_palette() {
    let mut view = View::of_effect("pattern-sphere");
    view.press(&[Key::I, Key::P, Key::S]);
    let picture = view.saved("scene-0010-planes.png");
    let share = |grey| {
        let count = picture.pixels().filter(|pixel| pixel.0 == [grey; 3]).count();
        100 * count / picture.pixels().len()
    };
    assert!(share(255) >= 10 && share(0) + share(255) >= 99, "{}% is white", share(255));
}

#[test]
fn bytes_are_found_by_label_and_edited() {
    let mut view = View::new("a.s", SPLIT, 0);
    view.press(&[Key::ArrowRight, Key::X]);
    view.shows("000000 01 80 00 0f 80 81 ff fe 01 80 0f 00");
    let fill = |view: &mut View, prompt, text| {
        view.harness.get_by_role_and_label(Role::TextInput, prompt).focus();
        view.harness.run();
        view.enter(text);
    };
    fill(&mut view, "Go to", "red");
    fill(&mut view, "Put at $000008", "01 80 0 ");
    view.shows("pairs of hexadecimal digits");
    fill(&mut view, "Put at $000008", "0");
    view.shows("ff fe 01 80 00 00");
    assert_eq!(view.model().log().picture.pixel(400, 105), 0);
}

#[test]
fn sprites_and_voices_are_listed() {
    let list = " dc.w SPR0PTL,ball, AUD1LCL,ball, AUD1LEN,2, AUD1PER,428, AUD1VOL,48, DMACON,$8022
                dc.w SPR1PTL,none, SPR2PTL,none, SPR3PTL,none, SPR4PTL,none, SPR5PTL,none
                dc.w SPR6PTL,none, SPR7PTL,none, $ffff,$fffe
                ball: dc.w $4050,$4200, $ffff,0, 0,$ffff
                none: dc.w 0,0\n";
    let mut view = View::new("a.s", list, 2);
    view.press(&[Key::N]);
    view.shows("SPR0 16 x 2");
    view.shows("x $a0, line $40");
    view.press(&[Key::V]);
    view.shows("AUD1 right volume 48, period 428 (8287 Hz)");
    view.shows("AUD2 right off");
}

/// Each key in each pane, on both machines and at both sizes. No button is pushed out of sight.
#[test]
fn every_key_works_in_every_pane_and_all_buttons_are_in_sight() {
    let named =
        |names: &str| Vec::from_iter(names.split(' ').map(|it| Key::from_name(it).unwrap()));
    let keys = named("Right Down Left Up J K Enter B C G W Plus Minus F I M P Y Z U F7 F8 F9");
    for (effect, size) in
        [("pattern-sphere", SIZE), ("raster-bars", SIZE), ("copper-cube", vec2(1920.0, 1080.0))]
    {
        let mut view = View::of_effect(effect);
        view.harness.set_size(size);
        view.press_shifted(Key::ArrowDown);
        for pane in named("1 2 3 4 5 6 7 8 9 0 L O D R X N V") {
            view.press(&[pane]);
            view.assert_buttons_in_sight();
            let events = keys.iter().flat_map(|&key| [pressed(key), released(key)]);
            view.harness.input_mut().events.extend(events);
            view.harness.step();
        }
        assert!(view.harness.state().1);
    }
}
