//! What a stranger's script cannot do. The rules for files are tested with scenes.

use std::time::Duration;

use bus::Model::{self, Ocs, Vga};
use drivers::settings::Settings;
use rasterbox_script::{Limits, Script};

use crate::rig::{Rig, fails, passes, script};

const SETTINGS: Settings = Settings { model: Model::Vga, seed: 0, values: Vec::new() };

/// `source`, on line 2, must be stopped there.
#[track_caller]
fn is_stopped(source: &str) {
    fails(Vga, &format!("local function spin() end\n{source}"), 2, "never waits");
}

#[test]
fn nothing_leads_to_the_host() {
    for name in ["io", "os", "package", "debug", "dofile", "loadfile", "string.dump", "('').dump"] {
        passes(Vga, &format!("assert({name} == nil and load(\"return {name}\")() == nil)"));
    }
    fails(Vga, "\nos.time()", 2, "scripts have no `os`");
    fails(Vga, "require 'os'", 1, "there is no os.lua");
    passes(Vga, "assert(getmetatable(assets.picture 'tile.png') == false)");
}

#[test]
fn binary_chunks_are_refused() {
    let binary = mlua::Lua::new().load("return 1").into_function().unwrap().dump(true);
    let error = Rig::with(&script(binary.clone()), &SETTINGS).finish().unwrap_err();
    assert!(error.message.contains("binary chunk"), "{error}");

    let escaped: String = binary.iter().map(|byte| format!("\\{byte}")).collect();
    for call in ["load(b)", "load(b, 'x', 'b')", "load(b, 'x', 'bt')", "load(b:gmatch '.')"] {
        fails(Vga, &format!("local b = '{escaped}' assert({call})"), 1, "binary chunk");
    }
}

#[test]
fn a_loop_that_never_waits_is_stopped_at_its_line() {
    is_stopped("while true do end");
    is_stopped("::again:: goto again");
    is_stopped("local function again() return again() end again()");
    is_stopped("function frame() repeat until false end");
    is_stopped("load('while true do end')()");
    is_stopped("while true do memory.fill(0xa0000, 65536, 1) end");
}

#[test]
fn waits_that_take_no_time_do_not_count() {
    is_stopped("while true do wait.clocks(0) end");
    is_stopped("while true do wait.frame(0) end");
    is_stopped("while true do vga.input 'DAC_DATA' end");
    fails(Ocs, "\nwhile true do wait.blitter() end", 2, "never waits");
}

#[test]
fn each_frame_has_a_budget_of_its_own() {
    passes(Vga, "for _ = 1, 4 do for _ = 1, 3000000 do end wait.frame() end");
}

#[test]
fn nothing_swallows_the_stop() {
    let spin = "function() while true do end end";
    is_stopped(&format!("while true do pcall({spin}) end"));
    is_stopped(&format!("pcall({spin}) memory.poke(0xa0000, 1) wait.frame()"));
    is_stopped(&format!("while true do xpcall({spin}, {spin}) end"));
    is_stopped(&format!("xpcall(error, {spin})"));
    is_stopped(&format!("while true do coroutine.resume(coroutine.create({spin})) end"));
    is_stopped(&format!("while true do pcall(coroutine.wrap({spin})) end"));
    is_stopped(&format!("while true do pcall(table.sort, {{ 1, 2 }}, {spin}) end"));
    is_stopped(&format!("while true do pcall(string.gsub, 'a', 'a', {spin}) end"));
    is_stopped(&format!("while true do pcall(load, {spin}) end"));
}

#[test]
fn closing_and_finalising_cannot_run_unwatched() {
    let guard =
        "local _ <close> = setmetatable({}, { __close = function() while true do end end })";
    is_stopped(&format!("{guard} while true do end"));
    is_stopped(&format!("pcall(function() {guard} while true do end end)"));
    is_stopped(&format!(
        "local c = coroutine.create(function() {guard} while true do end end) \
         coroutine.resume(c) coroutine.close(c)"
    ));
    is_stopped(&format!(
        "local c = coroutine.create(function() {guard} coroutine.yield() end) \
         coroutine.resume(c) coroutine.close(c) wait.frame()"
    ));
    is_stopped(
        "getmetatable('').__close = function() while true do end end \
         local _ <close> = 'text' while true do end",
    );
    // The handler comes after the metatable is set, and again after each stop.
    is_stopped(
        "local m = {} local o = setmetatable({}, m) while true do \
         coroutine.resume(coroutine.create(function() \
         m.__close = function() while true do end end local _ <close> = o while true do end end)) end",
    );
    // Every handler sets up the next.
    is_stopped(
        "local m = {} function m.__close() local _ <close> = setmetatable({}, m) \
         while true do end end pcall(m.__close)",
    );
    fails(Vga, "setmetatable({}, { __gc = function() while true do end end })", 1, "`__gc`");
    passes(
        Vga,
        "local m = {} setmetatable({}, m) m.__gc = function() while true do end end \
                 collectgarbage()",
    );
    let failing = "local _ <close> = setmetatable({}, { __close = function() error 'second' end })";
    fails(Vga, &format!("{failing} return nil + 1"), 1, "arithmetic");
    // Dropping a script that is waiting runs nothing of it.
    Rig::new(Vga, &format!("{guard} wait.frame(9)")).run(1);
}

#[test]
fn an_error_object_cannot_spin_while_it_is_reported() {
    let source = "error(setmetatable({}, { __tostring = function() while true do end end }))";
    fails(Vga, source, 1, "never waits");
}

#[test]
fn coroutines_too_short_for_the_hook_are_counted() {
    let source = "local function split(n) if n > 0 then \
                  coroutine.wrap(split)(n - 1) coroutine.wrap(split)(n - 1) end end split(40)";
    is_stopped(source);
}

#[test]
fn patterns_that_backtrack_for_ever_are_stopped() {
    for call in ["find(p)", "match(p)", "gmatch(p)()", "gsub(p, '')"] {
        is_stopped(&format!("local s, p = ('a'):rep(99), ('a*'):rep(30) .. 'b' s:{call}"));
    }
    is_stopped("local s = ('a'):rep(1e6) s:find(('a'):rep(5e5) .. 'b', 1, true)");
    is_stopped("local s = ('('):rep(1e6) s:find('%b()')");
}

#[test]
fn library_loops_over_nothing_are_stopped() {
    passes(Vga, "assert(string.rep('', math.maxinteger) == '' and (''):rep(1 << 60, '') == '')");
    let endless = "setmetatable({}, { __len = function() return 1 << 60 end })";
    is_stopped("table.move({}, 1, 1 << 60, 2)");
    is_stopped("table.move({}, '1', '1000000000000000', 2)");
    is_stopped(&format!("table.insert({endless}, 1, 0)"));
    is_stopped(&format!("table.remove({endless}, 1)"));
    is_stopped(&format!("table.sort({endless})"));
    is_stopped(&format!("table.concat({endless})"));
    is_stopped("while true do collectgarbage() end");
}

#[test]
fn slow_instructions_meet_the_time_limit() {
    let mut script = script("local s = ('x'):rep(1e6)\nwhile true do local _ = s .. s end");
    (script.limits.instructions, script.limits.time) = (u64::MAX, Duration::from_millis(50));
    let error = Rig::with(&script, &SETTINGS).finish().unwrap_err().to_string();
    assert!(error.starts_with("main.lua:2: the script never waits") && error.contains("50ms"));
}

#[test]
fn memory_is_limited_wherever_it_is_kept() {
    for source in [
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t[#t + 1] = {} end",
        "local _ = ('x'):rep(1e9)",
        "local _ = string.pack('c1000000000', '')",
        "coroutine.wrap(function() local s = 'x' while true do s = s .. s end end)()",
        "local t = {} while true do t[#t + 1] = assets.picture('tile.png'):fit(700, 700) wait.frame() end",
    ] {
        fails(Vga, &format!("\n{source}"), 2, "not enough memory: the limit is 8 MiB");
    }
    let lists = "local t = {} while true do t[#t + 1] = copper.list() \
                 for _ = 1, 60 do t[#t]:colors(all) end end";
    let source = format!("all = palette.gradient {{ 0, 0xffffff }}\n{lists}");
    fails(Model::Aga, &source, 2, "not enough memory");
}

#[test]
fn garbage_does_not_count_against_the_memory_limit() {
    passes(Vga, "for _ = 1, 10 do assets.picture('tile.png'):fit(700, 700) wait.frame() end");
    passes(Vga, "for i = 1, 50 do local _ = ('x'):rep(1e6) .. i end");
}

#[test]
fn endless_recursion_is_an_error_not_a_crash() {
    let sources = [
        "local function f() return 1 + f() end f()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) return t.x",
        "local function f() coroutine.wrap(f)() end f()",
        "local t = setmetatable({}, { __tostring = tostring }) print(t)",
        "assert(load(('('):rep(1000)))",
    ];
    for source in sources {
        let error = Rig::new(Vga, source).finish().unwrap_err().to_string();
        assert!(error.contains("overflow") || error.contains("memory"), "{error}");
        assert!(error.starts_with("main.lua:1: "), "{error}");
    }
}

fn with_usual_limits(source: &str) -> Result<(), bus::ProgramError> {
    let script = Script { limits: Limits::default(), ..script(source) };
    Rig::with(&script, &SETTINGS).finish()
}

#[test]
fn a_full_stack_is_called_a_stack_overflow() {
    let recursion = "local function f() return 1 + f() end";
    let error = with_usual_limits(&format!("\n{recursion} f()")).unwrap_err().to_string();
    assert!(error.starts_with("main.lua:2: stack overflow"), "{error}");
    let caught = format!("{recursion} assert(select(2, pcall(f)):find 'stack overflow')");
    with_usual_limits(&caught).unwrap();
}

#[test]
fn a_frame_has_room_for_three_million_pokes() {
    let mut script = script("for i = 1, 30000 do memory.poke(0xa0000 + i % 64000, i) end");
    script.limits.instructions = Limits::default().instructions / 100;
    Rig::with(&script, &SETTINGS).finish().unwrap();
}

#[test]
fn small_objects_count_against_the_memory_limit_in_full() {
    for object in ["list:move('COLOR00', 1)", "copper.list()", "bitmap:plane(0)"] {
        let source = format!(
            "local t, bitmap = {{}}, amiga.bitmap(16, 1, 1) while true do local list = copper.list() \
             for _ = 1, 9000 do t[#t + 1] = {object} end wait.frame() end"
        );
        let mut rig = Rig::new(Ocs, &source);
        let heap = allocation_counter::measure(|| {
            assert!(rig.finish().unwrap_err().message.contains("not enough memory"));
        });
        assert!(heap.bytes_max < 8 << 20, "{object}: {} bytes", heap.bytes_max);
    }
}
