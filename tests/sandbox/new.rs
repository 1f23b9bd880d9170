//! `rasterbox new`.

use std::collections::HashSet;

use scene::{Request, Template};

use crate::common::{Sandbox, assert_same_picture, frame_of, load};

/// Late enough for a real program to have made its tables.
const FRAME: u32 = 20;

#[test]
fn each_template_runs_cleanly_and_shows_the_picture_of_its_scene() {
    let library = rasterbox_built_in::library();
    for Template { name, .. } in Template::ALL {
        let sandbox = Sandbox::new();
        let scene = "my démo's/my démo's.toml";
        sandbox.succeed(&["new", "my démo's", "--template", name]);
        sandbox.succeed(&["check", scene, "--frames", "5"]);
        let copy = sandbox.render_raw(scene, FRAME);

        let originals = [format!("{name}-lua"), name.to_string()];
        match originals.iter().find(|name| library.scene_names().contains(&name.as_str())) {
            Some(original) => {
                assert_same_picture(&copy, &frame_of(&load(&Request::new(original)), FRAME), name);
            }
            None => assert!(copy.pixels().iter().collect::<HashSet<_>>().len() > 10, "{name}"),
        }
    }
}

#[test]
fn each_effect_is_explained_and_has_a_version_to_edit() {
    for name in rasterbox_built_in::library().scene_names() {
        let scene = load(&Request::new(name));
        if scene.effect().is_some() || name.ends_with("-com") {
            assert!(scene.about().is_some_and(|about| about.contains(". ")), "{name}");
            assert!(scene.template().is_some_and(|template| !template.needs_nasm()), "{name}");
        }
    }
}

#[test]
fn list_prints_the_about_text_in_paragraphs_and_as_text() {
    let sandbox = Sandbox::new();
    let about = "One\r\n  line.\r\n\r\n\r\nTwo \\u001b[2J.\r\n";
    let program = "[program]\neffect = 'fire'";
    sandbox.write("x.toml", format!("about = \"\"\"\n{about}\"\"\"\ntemplate = 'Fire'\n{program}"));
    let listed = sandbox.succeed(&["list", "x.toml"]).stdout;
    assert!(listed.contains("\n\nOne line.\n\nTwo \\u{1b}[2J.\n\n"), "{listed}");
    assert!(listed.contains("new NAME --template fire\n"), "{listed}");

    sandbox.write("x.toml", format!("\ntemplate = 'fier'\n{program}"));
    sandbox.refuse(&["list", "x.toml"], 1, &["x.toml:2", "did you mean `fire`?"]);
}

#[cfg(unix)]
#[test]
fn a_shell_reads_the_printed_command_as_it_was_meant() {
    let names = ["it's", "a b", "$HOME", "`id`", "a;b&c", "\"*\"", "~", "#1", "a\nb\x1b\x7f", "-x"];
    for name in names {
        let sandbox = Sandbox::new();
        let printed = sandbox.succeed(&["new", "--", name]).stdout;
        assert!(!printed.contains(['\x1b', '\x7f']), "{printed:?}");
        let words = printed.lines().find_map(|line| line.strip_prefix("    rasterbox run "));

        let mut shell = std::process::Command::new("bash");
        shell.arg("-c").arg(format!("printf '%s\\0' {}", words.unwrap()));
        let read = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        assert_eq!(read.trim_start_matches("./"), format!("{name}/{name}.toml\0"));
        sandbox.succeed(&["list", read.trim_end_matches('\0')]);
    }
}

#[test]
fn editors_find_the_schema_and_the_annotations() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&["new", "demo"]);
    let scene = String::from_utf8(sandbox.read("demo/demo.toml")).unwrap();
    let schema = scene.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    assert_eq!(sandbox.read(&format!("demo/{schema}")), scene::schema().as_bytes());

    let options: serde_json::Value =
        serde_json::from_slice(&sandbox.read("demo/.luarc.json")).unwrap();
    let library = options["workspace.library"][0].as_str().unwrap();
    assert!(sandbox.read(&format!("demo/{library}/rasterbox.lua")).starts_with(b"---@meta"));
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("demo/demo.lua", "mine");
    sandbox.refuse(&["new", "demo"], 1, &["demo.lua is already there"]);
    assert_eq!(sandbox.read("demo/demo.lua"), b"mine");
    assert_eq!(sandbox.path("demo").read_dir().unwrap().count(), 1);
}
