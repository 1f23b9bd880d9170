//! `program { }`.

use bus::Model::{self, Aga, Ocs, Vga};
use drivers::settings::{Setting, Settings};
use rasterbox_script::Declaration;

use crate::rig::{Rig, fails, script};

#[test]
fn a_declaration_is_read_without_running_the_rest() {
    let source = r#"program {
          title = "Demo", machines = { "AGA", "ocs" }, period = 64, overscan = true,
          settings = {
            zoom = setting.number(1, 0.5, 2, "How near"),
            bars = setting.integer(3, 1, machine == "aga" and 9 or 5),
          },
        }
        while true do end"#;
    let settings = vec![
        Setting::number("zoom", 1.0, 0.5..=2.0, "How near"),
        Setting::integer("bars", 3, 1..=9, ""),
    ];
    let (title, machines) = (Some("Demo".to_owned()), vec![Aga, Ocs]);
    let expected =
        Declaration { title, machines, period: Some(64), overscan: true, music: None, settings };
    assert_eq!(script(source).declaration(Aga), Ok(expected));
}

#[test]
fn a_script_without_one_runs_on_any_machine() {
    for source in ["", "screen.open()", "while true do pcall(wait.frame) end", "copper.list()"] {
        assert_eq!(script(source).declaration(Vga).unwrap().machines, Model::ALL);
    }
}

#[test]
fn the_script_gets_the_values_of_its_settings() {
    let script = script(
        r#"local settings = program { settings = {
          zoom = setting.number(1, 0, 2), on = setting.switch(true), tint = setting.color(0x102030),
          shape = setting.choice("ring", { "ring", "star" }), words = setting.text("hello"),
        } }
        assert(settings.zoom == 1.5 and settings.on == false and settings.tint == 0x102030)
        assert(settings.shape == "star" and settings.words == "hello")
        return settings.zom"#,
    );
    let changes = [("zoom", "1.5"), ("on", "false"), ("shape", "STAR")];
    let settings = Settings::standalone(Vga, script.declaration(Vga).unwrap().settings, &changes);
    let error = Rig::with(&script, &settings.unwrap()).finish().unwrap_err();
    assert_eq!(error.to_string(), "main.lua:7: `settings` has no `zom`; did you mean `zoom`?");
}

#[test]
fn wrong_declarations_are_refused_with_their_line() {
    for (keys, phrase) in [
        ("machine = 'vga'", "did you mean `machines`?"),
        ("machines = 'vga'", "must be a list"),
        ("machines = {}", "must be a list"),
        ("machines = { 'ecs' }", "unknown machine `ecs`"),
        ("period = 0", "from 1 to"),
        ("title = {}", "`title`: string expected"),
        ("settings = { speed = 1 }", "setting `speed`: make it with"),
        ("settings = { speed = setting.number(9, 0, 1) }", "`speed` must be from 0 to 1"),
        ("settings = { a = setting.choice('x', { 'y' }) }", "must be y"),
        ("settings = { a = setting.picture('gone.png') }", "there is no gone.png"),
        ("settings = { script = setting.text('') }", "could not use this name"),
    ] {
        let error =
            script(format!("\nprogram {{ {keys} }}")).declaration(Vga).unwrap_err().to_string();
        assert!(error.starts_with("main.lua:2: ") && error.contains(phrase), "{keys}: {error}");
    }
    fails(Vga, "wait.frame()\nprogram {}", 2, "before the machine is used");
}
