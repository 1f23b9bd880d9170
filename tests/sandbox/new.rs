//! `rasterbox new`.

use std::collections::HashSet;

use crate::common::Sandbox;

#[test]
fn each_template_runs_cleanly_and_shows_a_picture() {
    for template in ["vga", "amiga", "intro", "copper"] {
        let sandbox = Sandbox::new();
        let scene = "my démo's/my démo's.toml";
        sandbox.succeed(&["new", "my démo's", "--template", template]);
        sandbox.succeed(&["check", scene, "--frames", "5"]);
        let frame = sandbox.render_raw(scene, 3);
        assert!(frame.pixels().iter().collect::<HashSet<_>>().len() > 10, "{template}");
    }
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
