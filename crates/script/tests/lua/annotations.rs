//! The files for editors, and the manual, name just what a script really has.

use std::collections::BTreeSet;

use bus::Model::{Aga, Vga};
use bus::{custom, port};

use crate::rig::{Rig, passes};

const API: &str = include_str!("../../../../roms/editor/rasterbox.lua");
const REGISTERS: &str = include_str!("../../../../roms/editor/registers.lua");
const MANUAL: &str = include_str!("../../../../docs/lua.md");

/// `screen.plot`, `Bitmap:pixel` and so on.
fn annotated() -> impl Iterator<Item = &'static str> {
    API.lines().filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0))
}

fn alias(name: &str) -> Vec<&'static str> {
    let lines = REGISTERS.lines().skip_while(|line| *line != format!("---@alias {name}")).skip(1);
    lines.map_while(|line| line.strip_prefix("---| \"")?.strip_suffix('"')).collect()
}

#[test]
fn every_function_is_annotated_and_no_other() {
    let standard = "_G coroutine math string table utf8";
    let source = format!(
        r#"local names = {{ "program", "require" }}
        for global, library in pairs(_G) do
          if type(library) == "table" and not (" {standard} "):find(" " .. global .. " ") then
            for name in pairs(library) do names[#names + 1] = global .. "." .. name end
          end
        end
        error(table.concat(names, " "))"#
    );
    let real = Rig::new(Vga, &source).finish().unwrap_err().message;
    let functions: BTreeSet<_> = annotated().filter(|name| !name.contains(':')).collect();
    assert_eq!(functions, real.split(' ').collect());
}

#[test]
fn every_annotated_method_and_field_exists() {
    let mut source = "local Bitmap, CopperList = amiga.bitmap(1, 1, 1), copper.list()
        local CopperHandle, Picture = CopperList:wait(0), assets.picture 'tile.png'
        local Sprites, CopperSource = amiga.sprites(), copper.load 'lists/bars.s'
        local Font, Sample = fonts.built_in(), music.sample { 1, 2 }
        music.play 'tune.mod'
        local Heard = music.channel(0)\n"
        .to_owned();
    let mut members: Vec<String> =
        annotated().filter(|name| name.contains(':')).map(|name| name.replace(':', ".")).collect();
    let mut class = "";
    for line in API.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["---@class", name] => class = name,
            ["---@field", name, ..] if class != "Declaration" => {
                members.push(format!("{class}.{}", name.trim_end_matches('?')))
            }
            _ => {}
        }
    }
    assert!(members.len() > 20);
    members.iter().for_each(|member| source += &format!("assert({member}, '{member}')\n"));
    passes(Aga, &source);
}

#[test]
fn the_manual_has_every_function() {
    for name in annotated() {
        let written = name.find(':').map_or(name, |colon| &name[colon..]);
        assert!(MANUAL.contains(&format!("{written}(")), "docs/lua.md lacks {name}");
    }
}

#[test]
fn the_annotated_names_are_those_of_the_bus() {
    let (amiga, vga) = (alias("AmigaRegister"), alias("VgaRegister"));
    assert!(custom::ALL.iter().all(|(name, _)| amiga.contains(name)));
    let units = [port::sequencer::ALL, port::graphics::ALL, port::crtc::ALL, port::attribute::ALL];
    assert_eq!(vga.len(), units.concat().len());

    let each = |names: Vec<&str>, call: &str| -> String {
        assert!(!names.is_empty());
        names.iter().map(|name| format!("{call}('{name}', 0)\n")).collect()
    };
    passes(Aga, &each(amiga, "copper.list():move"));
    passes(Vga, &(each(alias("VgaPort"), "vga.input") + &each(vga, "vga.set")));
}
