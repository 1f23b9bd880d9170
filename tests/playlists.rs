//! Playlists: timing, transitions, a clean machine for each entry, and their refusals.

use crate::common::{Sandbox, assert_same_picture, load, project};
use bus::{Frame, Model};
use scene::{Request, Scene};

fn frames(scene: &Scene, count: usize) -> Vec<Frame> {
    let mut session = scene.start().unwrap();
    let next = |_| {
        session.run_frame().unwrap();
        session.frame().clone()
    };
    (0..count).map(next).collect()
}

/// A playlist of entries, each given as the inside of an inline table.
fn text(entries: &[&str]) -> String {
    let entries: String = entries.iter().map(|entry| format!("{{ {entry} }},\n")).collect();
    format!("playlist = [\n{entries}]\n")
}

fn playlist(sandbox: &Sandbox, entries: &[&str]) -> Request {
    Request::new(sandbox.write("list.toml", text(entries)))
}

/// A sandbox with `orange.png` and `blue.png`, each a screenful of one colour.
fn with_pictures() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, colour) in [("orange.png", [255, 130, 0]), ("blue.png", [0, 0, 255])] {
        image::RgbImage::from_pixel(320, 256, image::Rgb(colour)).save(sandbox.path(name)).unwrap();
    }
    sandbox
}

fn middle(frame: &Frame) -> u32 {
    frame.pixel(frame.width() / 2, frame.height() / 2)
}

#[test]
fn entries_play_for_their_time_with_their_settings_and_start_again() {
    let sandbox = Sandbox::new();
    let entries = [
        "scene = 'fire', seconds = 0.2, set = { kernel = 'wide' }",
        "scene = 'plasma', seconds = 0.1",
    ];
    let scene = load(&playlist(&sandbox, &entries));
    assert_eq!((scene.machines(), scene.period()), (&[Model::Vga, Model::Aga][..], Some(14 + 7)));
    let played = frames(&scene, 23);
    let fire = frames(&load(&Request::new("fire").set("kernel", "wide")), 13);
    let plasma = frames(&load(&Request::new("plasma")), 6);
    assert!(played[..13] == fire && played[14..20] == plasma && played[21..] == fire[..2]);
}

#[test]
fn an_amiga_entry_is_right_from_its_first_frame() {
    let sandbox = with_pictures();
    // This one moves the window up to line 0, where it opens before the next entry can act.
    sandbox.write("top.trace", "rasterbox-trace 1\nmachine aga\nreg 08e 0081\n");
    for (model, before, name) in [
        (Model::Aga, "top.trace", "fire"),
        (Model::Aga, "copper-bars", "fire"),
        (Model::Ocs, "copper-bars", "orange.png"),
    ] {
        let entries = [format!("scene = '{before}', seconds = 0.1"), format!("scene = '{name}'")];
        let entries = entries.each_ref().map(String::as_str);
        let played = frames(&load(&playlist(&sandbox, &entries).on(model)), 8);
        let alone = frames(&load(&playlist(&sandbox, &entries[1..]).on(model)), 3);
        for (played, alone) in played[5..].iter().zip(&alone) {
            assert_same_picture(played, alone, &format!("{name} after {before}"));
        }
    }
}

/// Each conformance case leaves the chips in another odd state, and counts on a fresh machine.
#[test]
fn any_entry_finds_the_machine_as_at_power_on() {
    const SETTLED: usize = 12;
    for (folder, model) in [("vga", Model::Vga), ("amiga", Model::Ocs), ("amiga", Model::Aga)] {
        let files = project("tests/conformance").join(folder).read_dir().unwrap();
        let mut cases: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        cases.retain(|path| path.extension().is_some_and(|extension| extension == "trace"));
        cases.sort();
        let cases: Vec<Scene> = cases.iter().map(|path| load(&Request::new(path))).collect();
        let cases: Vec<_> = cases.into_iter().filter(|case| case.model() == model).collect();
        let entry = |case: &Scene| format!("scene = '{}', seconds = 0.3", case.location());
        let entries: Vec<String> = cases.iter().map(entry).collect();

        let sandbox = Sandbox::new();
        let list =
            load(&playlist(&sandbox, &entries.iter().map(String::as_str).collect::<Vec<_>>()));
        let mut session = list.start().unwrap();
        for case in &cases {
            for frame in 0..list.period().unwrap() as usize / cases.len() {
                session.run_frame().unwrap();
                if frame == SETTLED {
                    let alone = crate::common::frame_of(case, SETTLED as u32);
                    assert_same_picture(session.frame(), &alone, &case.name());
                }
            }
        }
    }
}

#[test]
fn a_fade_goes_through_black_in_the_palette_alone() {
    let sandbox = with_pictures();
    let entries = [
        "scene = 'orange.png', seconds = 2",
        "scene = 'blue.png', seconds = 2, transition = 'fade'",
    ];
    for (model, rate) in [(Model::Vga, 70), (Model::Aga, 50)] {
        let scene = load(&playlist(&sandbox, &entries).on(model));
        let colours: Vec<u32> = frames(&scene, 3 * rate + 1).iter().map(middle).collect();
        let turns = [colours[rate], colours[2 * rate - 1], colours[2 * rate], colours[3 * rate]];
        assert_eq!(turns, [0xff8200, 0, 0, 0x0000ff]);
        let (closing, opening) = colours[rate..].split_at(rate);
        assert!(closing.is_sorted_by(|a, b| a >= b && (a >> 16) - (b >> 16) < 16));
        assert!(opening.is_sorted_by(|a, b| a <= b && b - a < 16));
        let written = debug::profile(&scene, 2 * rate as u64 - 20).unwrap().cpu_memory_bytes;
        assert!(written < 2400, "{written} bytes are more than a copper list");
    }
}

#[test]
fn a_fold_narrows_one_scene_to_nothing_and_opens_the_next() {
    let sandbox = with_pictures();
    let entries = [
        "scene = 'orange.png', seconds = 2, set = { fit = 'stretch' }",
        "scene = 'blue.png', seconds = 2, transition = 'FOLD', set = { fit = 'stretch' }",
    ];
    let played = frames(&load(&playlist(&sandbox, &entries).on(Model::Vga)), 211);
    let width = |frame: usize| played[frame].row(200).iter().filter(|&&pixel| pixel != 0).count();
    // A half takes 56 frames, and is halfway after 28.
    assert_eq!([70, 110, 139, 140, 168, 210].map(width), [320, 160, 0, 0, 160, 320]);
    let (edge, crease) = (played[168].pixel(80, 200), played[168].pixel(160, 200));
    assert!(edge == 0x0000ff && crease.abs_diff(0x80) < 8, "{edge:06x} {crease:06x}");
    assert_eq!(played[168].pixel(160, 40), 0, "the crease's end has slid down");
}

#[test]
fn a_playlist_with_transitions_replays_from_its_trace() {
    let sandbox = Sandbox::new();
    sandbox.write("inner.toml", text(&["scene = 'plasma', seconds = 0.1, transition = 'fade'"]));
    let entries = [
        "scene = 'fire', seconds = 0.2",
        "scene = 'inner.toml', seconds = 0.3, transition = 'fold'",
    ];
    let list = playlist(&sandbox, &entries);
    for model in [Model::Vga, Model::Aga] {
        sandbox.succeed(&[
            "trace",
            "list.toml",
            "--machine",
            model.name(),
            "--frames",
            "40",
            "-o",
            "x.trace",
        ]);
        let replayed = frames(&load(&Request::new(sandbox.path("x.trace"))), 40);
        assert!(replayed == frames(&load(&list.clone().on(model)), 40));
    }
}

#[test]
fn mistakes_are_refused_at_their_line() {
    let sandbox = Sandbox::new();
    for (second, phrase) in [
        ("scene = 'fyre'", "`fire`"),
        ("scene = 'gone.toml'", "gone.toml"),
        ("scene = 'fire', second = 1", "`seconds`"),
        ("scene = 'fire', seconds = 0", "from 0.1 to 3600"),
        ("scene = 'fire', seconds = nan", "from 0.1 to 3600"),
        ("scene = 'fire', transition = 'fadee'", "`fade`"),
        ("scene = 'fire', set = { colling = 1 }", "`cooling`"),
        ("scene = 'fire', set = { cooling = 99 }", "from 0 to 8"),
        ("scene = 'fire', transition = 'fold'", "raster-bars is not one"),
        ("scene = 'copper-cube'", "only on vga"),
        ("scene = './list.toml'", "contains itself"),
    ] {
        playlist(&sandbox, &["scene = 'raster-bars'", second]);
        sandbox.refuse(&["list", "list.toml"], 1, &["list.toml:3", phrase]);
    }
    playlist(&sandbox, &[]);
    sandbox.refuse(&["list", "list.toml"], 1, &["empty"]);
    sandbox.write("both.toml", text(&["scene = 'fire'"]) + "[program]\neffect = 'fire'\n");
    sandbox.refuse(&["list", "both.toml"], 1, &["both.toml:4", "not both"]);
}

#[test]
fn nesting_has_limits() {
    let sandbox = Sandbox::new();
    let chain = |copies: usize| {
        for depth in 1..=9 {
            let inner = if depth == 1 { "fire".into() } else { format!("{}.toml", depth - 1) };
            sandbox.write(
                &format!("{depth}.toml"),
                text(&vec![&*format!("scene = '{inner}'"); copies]),
            );
        }
    };
    chain(1);
    sandbox.succeed(&["render", "8.toml", "-o", "x.png"]);
    sandbox.refuse(&["list", "9.toml"], 1, &["the limit is 8"]);
    chain(10);
    sandbox.refuse(&["list", "8.toml"], 1, &["the limit is 1000"]);
    sandbox.write("1.toml", text(&["scene = '3.toml'"]));
    sandbox.refuse(&["list", "3.toml"], 1, &["1.toml:2", "3.toml contains itself"]);
}

#[test]
fn a_mistake_in_a_scene_that_is_named_twice_is_placed_at_the_right_entry() {
    let sandbox = Sandbox::new();
    let (good, bad) =
        ("scene = 'fire', set = { cooling = 1 }", "scene = 'fire', set = { cooling = 99 }");
    playlist(&sandbox, &[good, "scene = 'plasma'", good, bad]);
    sandbox.refuse(&["list", "list.toml"], 1, &["list.toml:5", "from 0 to 8"]);
    playlist(&sandbox, &[good, "scene = 'plasma', set = { none = 1 }", bad]);
    sandbox.refuse(&["list", "list.toml"], 1, &["list.toml:3", "`none`"]);
}

#[test]
fn an_entry_that_is_gone_by_its_turn_is_an_error() {
    let sandbox = with_pictures();
    let entries = ["scene = 'orange.png', seconds = 0.1", "scene = 'blue.png'"];
    let mut session = load(&playlist(&sandbox, &entries)).start().unwrap();
    std::fs::remove_file(sandbox.path("blue.png")).unwrap();
    let error = (0..10).find_map(|_| session.run_frame().err()).unwrap().to_string();
    assert!(error.contains("cannot read") && error.contains("blue.png"), "{error}");
}
