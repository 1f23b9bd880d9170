//! Every mistake names its line and its cause.

use bus::Model::{Aga, Ocs, Vga};

use crate::rig::{Rig, fails, passes};

#[test]
fn lua_errors_have_their_line() {
    fails(Vga, "local a = 1\nlocal b = = 2", 2, "unexpected symbol");
    fails(Vga, "function frame(n)\n  if n == 2 then error 'two' end\nend", 2, "two");
    fails(Vga, "\nerror('bare', 0)", 2, "bare");
    fails(Vga, "\nerror {}", 2, "table");
    fails(Vga, "\ntable.concat { {} }", 2, "invalid value");
    fails(Vga, "coroutine.wrap(function()\n  memory.poke(0, 0)\nend)()", 2, "outside");
    let error = Rig::new(Vga, "require 'lib.broken'").finish().unwrap_err();
    assert!(error.to_string().starts_with("lib/broken.lua:3: "), "{error}");
}

#[test]
fn a_file_as_editors_save_it_keeps_its_lines() {
    fails(Vga, "\u{feff}#!/usr/bin/env rasterbox\r\n\t-- é\r\nerror 'here'\r\n", 3, "here");
}

#[test]
fn misspelt_names_get_the_nearest() {
    fails(Vga, "scren.open()", 1, "did you mean `screen`?");
    fails(Vga, "screen.colours {}", 1, "did you mean `colors`?");
    fails(Vga, "vga.out('DAC_DAT', 0)", 1, "did you mean `DAC_DATA`?");
    fails(Vga, "vga.set('crtc.OFSET', 0)", 1, "did you mean `OFFSET`?");
    fails(Vga, "vga.set('MAP_MASK', 0)", 1, "`sequencer.MAP_MASK`");
    fails(Ocs, "amiga.set('COLOUR00', 0)", 1, "did you mean `COLOR00`?");
}

#[test]
fn wrong_arguments_are_named() {
    fails(Vga, "memory.poke(0xa0000)", 1, "bad argument #2: number expected, got nil");
    fails(Vga, "memory.poke(0xa0000, 0 / 0)", 1, "NaN");
    fails(Vga, "memory.write(0xa0000, { 1, 'x' })", 1, "number expected, got string");
    fails(Vga, "vga.colors({ 0, 0 }, 255)", 1, "do not fit");
    fails(Vga, "screen.plot(0, 0, 0)", 1, "call `screen.open()` first");
    fails(Ocs, "wait.line(313)", 1, "from 0 to 312, not 313");
    fails(Ocs, "amiga.set(0x181, 0)", 1, "even and below 0x200");
    fails(Ocs, "copper.list().wait(44)", 1, "call it with `:`");
    fails(Ocs, "copper.list():move('COLOR00')", 1, "bad argument #2");
    fails(Ocs, "blitter.clear(5)", 1, "bitmap expected");
    fails(Ocs, "blitter.polygon(amiga.bitmap(16, 16, 1), { 1, 2, 3 }, 1)", 1, "{ {x, y}");
    fails(Ocs, "amiga.allocate(600000)", 1, "out of chip RAM");
}

#[test]
fn the_wrong_machine_says_how_to_ask_for_the_right_one() {
    fails(Vga, "copper.list()", 1, r#"program { machines = { "ocs", "aga" } }"#);
    fails(Aga, "vga.out(0x3c8, 0)", 1, r#"program { machines = { "vga" } }"#);
    fails(Ocs, "screen.open()", 1, r#"program { machines = { "vga", "aga" } }"#);
}

#[test]
fn memory_outside_the_machine_is_refused() {
    fails(Vga, "memory.poke(0, 1)", 1, "0xa0000 to 0xbffff");
    fails(Vga, "memory.poke(0x1000a0000, 1)", 1, "outside");
    fails(Vga, "memory.write(0xbffff, 'ab')", 1, "outside");
    fails(Ocs, "memory.fill(0, 0x80001, 0)", 1, "0x0 to 0x7ffff");
    fails(Ocs, "memory.peek(-2)", 1, "at -0x2");
    passes(Aga, "memory.write_words(0x1ffffe, { 1 })");
}

#[test]
fn pcall_gets_our_errors_as_strings() {
    passes(
        Vga,
        "local ok, message = pcall(function() memory.poke(0, 0) end)
         assert(not ok and message:find '^main.lua:1: 1 byte')",
    );
}
