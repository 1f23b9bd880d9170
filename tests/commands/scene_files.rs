use scene::Request;

use crate::commands::{LIGHTS, TRAFFIC_LIGHT, words};
use crate::common::{Sandbox, frame_of, load, project};

const FIRE: &str = "title = 'Café'\nmachines = ['vga']\nseed = 7\n[program]\neffect = 'fire'\n";

#[test]
fn list_has_a_line_for_each_scene_file_name_first() {
    let listed = Sandbox::new().succeed(&["list"]).stdout;
    assert_eq!(listed.lines().count(), std::fs::read_dir(project("scenes")).unwrap().count());
    let fire = listed.lines().find(|line| line.starts_with("fire ")).unwrap();
    assert!(fire.contains("vga,aga") && fire.contains("Fire"), "{fire}");
}

#[test]
fn list_shows_a_scenes_settings_with_defaults_and_ranges() {
    let listed = Sandbox::new().succeed(&words("list FIRE --set kernel=wide")).stdout;
    for phrase in ["kernel = wide", "default classic", "cooling = ", "from 0 to"] {
        assert!(listed.contains(phrase), "no `{phrase}` in {listed}");
    }
}

#[test]
fn each_mistake_names_the_file_line_and_cause() {
    let sandbox = Sandbox::new();
    for (text, line, cause) in [
        ("titel = 'x'", 1, "did you mean `title`?"),
        ("title = 'x\n", 1, "string"),
        ("\nseed = 'one'", 2, "invalid type"),
        ("title = 'x'\rseed = '1994'", 2, "a whole number from 0 up, without quotes"),
        ("[[playlist]]\nscene = 'fire'\nseconds = '5'", 3, "expected a number, without quotes"),
        ("playlist = ['fire']", 1, "expected a table"),
        ("title = 'x'", 1, "needs a `[program]`"),
        ("[program]\nefect = 'fire'", 2, "did you mean `effect`?"),
        ("[program]\neffect = 'fier'", 2, "did you mean `fire`?"),
        ("[program]\neffect = 3", 2, "in quotes"),
        ("[program]\neffect = 'fire'\n\nkernal = 'wide'", 4, "did you mean `kernel`?"),
        ("[program]\neffect = 'fire'\nkernel = 'wid'", 3, "did you mean `wide`?"),
        ("[program]\neffect = 'fire'\ncooling = -1", 3, "from 0 to"),
        ("[program]\neffect = 'fire'\ntrace = 'x.trace'", 3, "`trace`"),
        ("machines = ['ocs']\n[program]\neffect = 'fire'", 1, "not on ocs"),
        ("[program]\neffect = 'fire'\nCOOLING = 1\ncooling = 2", 4, "set twice"),
        ("[[playlist]]\nscene = 'fire'\nset = { COOLING = 1, cooling = 2 }", 3, "set twice"),
        ("machines = []\n[program]\neffect = 'fire'", 1, "at least one"),
        ("[program]\n\ntrace = 'gone.trace'", 3, "cannot read gone.trace"),
    ] {
        sandbox.write("x.toml", text);
        sandbox.refuse(&words("render x.toml -o x.png"), 1, &[&format!("x.toml:{line}: "), cause]);
    }
    assert_eq!(sandbox.names(), ["x.toml"]);
}

#[test]
fn a_colour_without_quotes_reads_as_it_does_after_set() {
    let sandbox = Sandbox::new();
    for (written, colour) in [("0xf80", "#ff8800"), ("0x00_0f80", "#000f80"), ("255", "#0000ff")] {
        let text = format!("[program]\neffect = 'copper-cube'\nwall_color = {written} # é");
        sandbox.write("x.toml", text);
        let listed = sandbox.succeed(&words("list x.toml")).stdout;
        assert!(listed.contains(&format!("wall_color = {colour}")), "{written}: {listed}");
    }
}

#[test]
fn a_bad_picture_is_a_failure_and_a_bad_value_a_wrong_call() {
    let sandbox = Sandbox::new();
    sandbox.write("text.png", "no picture");
    sandbox.refuse(&words("list relief --set depth=text.png"), 1, &["text.png: not a PNG"]);
    sandbox.refuse(&words("list relief --set depth=gone.png"), 1, &["cannot read gone.png"]);
    sandbox.refuse(&words("list relief --set lights=3"), 2, &["from 1 to 2"]);
    sandbox.refuse(&words("list --set lights=1"), 2, &["need a SCENE"]);
}

#[test]
fn what_is_not_a_scene_is_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "");
    sandbox.write("folder.toml/x", "");
    std::fs::File::create(sandbox.path("huge.toml")).unwrap().set_len(129 << 20).unwrap();
    sandbox.refuse(&["list", "fier"], 1, &["did you mean `fire`?"]);
    sandbox.refuse(&["list", "gone.toml"], 1, &["cannot read gone.toml"]);
    sandbox.refuse(&["list", "notes.txt"], 1, &["must end in .toml"]);
    sandbox.refuse(&["list", "folder.toml"], 1, &["not a file"]);
    sandbox.refuse(&["list", "huge.toml"], 1, &["the limit is 128 MiB"]);
}

#[test]
fn paths_in_a_scene_start_from_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("my démos/data/light.trace", TRAFFIC_LIGHT);
    sandbox.write("my démos/x.toml", "[program]\ntrace = 'data/light.trace'");
    assert_eq!(sandbox.render_raw("my démos/x.toml", 1).pixel(99, 99), LIGHTS[1]);
}

#[test]
fn a_scene_as_people_save_it_gives_the_same_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.toml", FIRE);
    let messy = FIRE.replace('\n', "\r\n").replace(' ', "\t").replace("vga", "VGA");
    sandbox.write("Messy Scène.TOML", format!("\u{feff}{messy}"));
    assert_eq!(sandbox.render_raw("Messy Scène.TOML", 9), sandbox.render_raw("clean.toml", 9));
}

#[test]
fn a_saved_scene_keeps_the_changes_made_to_it() {
    let request = Request { seed: Some(u64::MAX), ..Request::new("fire") };
    let changed = load(&request.on(bus::Model::Aga).set("kernel", "wide"));
    let sandbox = Sandbox::new();
    let saved = load(&Request::new(sandbox.write("mine.toml", changed.to_toml())));
    assert_eq!(frame_of(&saved, 9), frame_of(&changed, 9));
    assert_ne!(frame_of(&saved, 9), frame_of(&load(&Request::new("fire").on(bus::Model::Aga)), 9));
}

#[test]
fn completions_know_the_commands() {
    let script = Sandbox::new().succeed(&words("completions bash")).stdout;
    assert!(script.contains("render") && script.contains("--machine"));
}

#[test]
fn the_shipped_schema_is_the_one_that_the_code_makes() {
    let shipped = std::fs::read_to_string(project("roms/editor/scene.schema.json")).unwrap();
    assert!(Sandbox::new().succeed(&["schema"]).stdout == shipped, "see docs/testing.md");
}
