//! Follows `docs/tutorial.md` as a reader would, and holds it to `roms/tutorial`.
//!
//! After a change to a program, look at its picture again:
//! `RASTERBOX_BLESS=1 cargo test --test main sandbox::tutorial`

use std::{env, fs};

use scene::Request;

use crate::common::{self, Sandbox, assert_same_picture, project};

const TEXT: &str = include_str!("../../docs/tutorial.md");
const PICTURED_FRAME: u32 = 20;

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = TEXT.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// The name and source of each program, in order.
fn programs() -> Vec<(String, String)> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    let mut programs: Vec<_> = project("roms/tutorial").read_dir().unwrap().map(read).collect();
    programs.sort();
    programs
}

#[test]
fn the_text_has_the_programs_word_for_word() {
    let sources: Vec<String> = programs().into_iter().map(|(_, source)| source).collect();
    assert_eq!([blocks("lua"), vec![blocks("asm")[0]]].concat(), sources);
}

#[test]
fn every_command_works() {
    let sandbox = Sandbox::new();
    for (name, source) in programs() {
        sandbox.write(&name, source);
    }
    for line in blocks("sh").iter().flat_map(|block| block.lines()) {
        let mut words: Vec<&str> = line.split(' ').skip(1).collect();
        // These open a window, so their frame goes to a file instead.
        if matches!(words[0], "run" | "debug") {
            words[0] = "render";
            words.extend(["-o", "window.png"]);
        }
        sandbox.succeed(&words);
    }
    let pixel = sandbox.picture("pixel.png");
    assert_eq!([pixel.pixel(320, 240), pixel.pixel(0, 0)], [0xffffff, 0]);
    assert!(sandbox.read("star.adf").starts_with(b"DOS"));
    let source = sandbox.render_raw("7-beam.s", PICTURED_FRAME);
    assert_same_picture(&sandbox.render_raw("./beam", PICTURED_FRAME), &source, "the executable");
}

/// The background colour on each line of frames 8 and 10.
fn bars(source: &str) -> [Vec<u32>; 2] {
    let sandbox = Sandbox::new();
    let scene = common::load(&Request::new(sandbox.write("x.s", source)));
    [8, 10]
        .map(|n| common::frame_of(&scene, n))
        .map(|frame| (0..200).map(|y| frame.pixel(690, y)).collect())
}

#[test]
fn the_changes_to_the_68000_program_do_what_the_text_says() {
    let [source, waste] = blocks("asm")[..] else { panic!("there are two blocks") };
    let [earlier, later] = bars(source);
    assert_eq!(earlier[2..], later[..198]);
    let [down_earlier, down_later] = bars(&source.replace("addq.w  #1,d2", "subq.w  #2,d2"));
    assert_eq!(down_earlier[..196], down_later[4..]);

    let line = "        move.b  VHPOSR(a6),d3";
    let wasteful = |count| source.replace(line, &(waste.replace("120", count) + line));
    assert_eq!(bars(&wasteful("60")), [earlier, later]);
    let [tall, _] = bars(&wasteful("120"));
    assert!(tall[2..198].chunk_by(|a, b| a == b).skip(1).take(90).all(|run| run.len() == 2));
}

#[test]
fn the_pictures_are_what_the_programs_show() {
    for (name, _) in programs().iter().skip(1) {
        let scene = common::load(&Request::new(format!("rom:tutorial/{name}")));
        let frame = common::frame_of(&scene, PICTURED_FRAME);
        let mut view = scene.view(&frame);
        view.shown_size = (view.shown_size.0 / 2, view.shown_size.1 / 2);
        let picture =
            format!("pictures/tutorial-{}", name.replace(".lua", ".png").replace(".s", ".png"));
        assert!(TEXT.contains(&picture), "the text lacks {picture}");
        let path = project("docs").join(picture);
        if env::var_os("RASTERBOX_BLESS").is_some() {
            common::write_picture(&path, &view.apply(&frame));
        }
        assert_same_picture(&view.apply(&frame), &common::read_picture(&path), name);
    }
}

#[test]
fn programs_repeat_after_their_period() {
    for name in ["tutorial/4-bars.lua", "tutorial/5-polygon.lua", "templates/amiga.lua"] {
        let scene = common::load(&Request::new(format!("rom:{name}")));
        let [first, second, again] =
            [3, 4, 3 + scene.period().unwrap()].map(|n| common::frame_of(&scene, n));
        assert!(first != second, "{name} stands still");
        assert_same_picture(&again, &first, name);
    }
}
