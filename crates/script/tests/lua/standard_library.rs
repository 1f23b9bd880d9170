//! The functions that the sandbox replaces behave as Lua's own, and alike on every host.

use bus::Model::Vga;
use drivers::settings::Settings;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::rig::{Rig, fails, passes, script};

/// Defines `show`, which gives a call's results as text, or only that it failed.
const SHOW: &str = r#"
    local function show(f)
      local results = table.pack(pcall(f))
      if not results[1] then return "error" end
      for i = 1, results.n do results[i] = tostring(results[i]) end
      return table.concat(results, "|")
    end
    local function all(iterator)
      local found = {}
      for a, b in iterator do found[#found + 1] = tostring(a) .. "," .. tostring(b) end
      return table.concat(found, ";")
    end
"#;

/// Each function body must give the same in the sandbox as in plain Lua.
fn same_as_plain_lua(bodies: &[impl AsRef<str>]) {
    let plain = mlua::Lua::new();
    let mut source = SHOW.to_owned();
    for body in bodies.iter().map(AsRef::as_ref) {
        let call = format!("show(function() {body} end)");
        let expected: String = plain.load(format!("{SHOW} return {call}")).eval().unwrap();
        source +=
            &format!("do local got = {call} assert(got == {expected:?}, {body:?} .. got) end\n");
    }
    passes(Vga, &source);
}

#[test]
fn random_patterns_match_as_in_lua() {
    let items = [
        "a", "b", ".", "%a", "%d", "%S", "%p", "[ab]", "[^a]", "[a-c1]", "[%d(]", "[]]", "[a-]",
        "*", "*", "+", "-", "?", "(", ")", "(a*)", "(.)", "()", "%1", "%b()", "%f[%a]", "^", "$",
        "%", "[",
    ];
    let letters = ["a", "a", "b", "c", "1", " ", "(", ")", "]", "-", "^"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(54);
    let mut bodies = Vec::new();
    for _ in 0..700 {
        let mut pick = |from: &[&str], most| -> String {
            (0..random.random_range(0..most)).map(|_| *from.choose(&mut random).unwrap()).collect()
        };
        let both = format!("'{}', '{}'", pick(&letters, 10), pick(&items, 5));
        let start = random.random_range(-3..5);
        bodies.push(format!("return string.match({both}, {start})"));
        bodies.push(format!("return string.find({both}, {start}, {})", random.random_ratio(1, 5)));
        bodies.push(format!("return all(string.gmatch({both}))"));
        // Lua overlooks an unfinished capture that a template does not use; a function uses all.
        bodies.push(format!("string.gsub({both}, type) return string.gsub({both}, '<%0%1%%>')"));
    }
    same_as_plain_lua(&bodies);
}

#[test]
fn other_functions_behave_as_in_lua() {
    same_as_plain_lua(&[
        "return ('abc'):gsub('%w', { a = 1, b = false }, 2)",
        "return ('a=1, b=2'):gsub('(%w)=(%w)', function(k, v) return v .. k end)",
        "return ('abc'):gsub('b', '%2')",
        "return ('abc'):gsub('b', function() return {} end)",
        "return string.find(1234, 3), string.rep('ab', 3, '-'), ('x'):rep(-1)",
        "return string.find(nil, 'a')",
        "local t = { 1, 2 } table.insert(t, 3) table.insert(t, 1, 0) return table.unpack(t)",
        "table.insert({ 1 }, 3, 0)",
        "table.insert({}, 1, 2, 3)",
        "local t = { 1, 2, 3 } return table.remove(t, 1), table.remove(t), #t, t[1]",
        "return table.remove({}), table.remove({}, 0), table.remove({ 1 }, 2)",
        "table.remove({ 1 }, 3)",
        "return table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ',', 2), table.concat {}",
        "local t = {} for i = 1, 99 do t[i] = i * 37 % 101 end table.sort(t) return table.unpack(t)",
        "table.sort { 1, 'a' }",
        "return next {}, next({ 5 }), next({ 5 }, 1)",
        "next({ 1 }, 'x')",
        "local t = { a = 1, b = 2, 3 } for k in pairs(t) do t[k] = nil end return next(t)",
        "local t = { a = 1, b = 2, 3 } for k in next, t do t[k] = nil end return next(t)",
        "local step, t = pairs { 'a', 'b' } return step(t, step(t))",
        "return all(pairs(setmetatable({}, { __pairs = function() return ('ab'):gmatch '.' end })))",
        "return xpcall(function(a) return a, 2 end, print, 1)",
        "return xpcall(error, function(e) return e + 1 end, 1)",
        "return load('return x', 'name', 't', { x = 4 })(), load(('return 5'):gmatch '.')()",
        "local c = coroutine.wrap(function(a) return coroutine.yield(a + 1) end) return c(1), c(7)",
        "local c = coroutine.create(error) return coroutine.resume(c, 5), coroutine.status(c)",
        "local c = coroutine.wrap(function() end) c() c()",
        "return select(2, coroutine.running()), coroutine.isyieldable()",
        "return coroutine.wrap(coroutine.isyieldable)()",
        "coroutine.yield()",
        "return math.log(8, 2), math.log(100, 10), math.atan(0, -1), math.exp(0), math.cos '0'",
        "math.randomseed(3) return math.random(1000), math.random(0)",
    ]);
}

#[test]
fn keys_and_equal_items_come_in_one_order() {
    passes(
        Vga,
        r#"local t = { 10, 20, z = 0, b = 0, a = 0, [true] = 0, [false] = 0, [0] = 0, [7.5] = 0 }
        for _, walk in ipairs { pairs, function(t) return next, t end } do
          local keys = {}
          for key in walk(t) do keys[#keys + 1] = tostring(key) end
          assert(table.concat(keys, " ") == "1 2 0 7.5 a b z false true")
        end
        local items = {}
        for i = 1, 500 do items[i] = i end
        table.sort(items, function(a, b) return a % 3 < b % 3 end)
        for i = 2, 500 do assert(items[i - 1] % 3 < items[i] % 3 or items[i - 1] < items[i]) end"#,
    );
}

#[test]
fn next_empties_a_large_table_within_a_small_budget() {
    passes(Vga, include_str!("samples/next-drain.lua"));
    // A work list that grows as it is worked off.
    passes(
        Vga,
        "local open, done = { true }, 0
        while next(open) do
          local n = next(open)
          open[n], done = nil, done + 1
          if n < 2048 then open[2 * n], open[2 * n + 1] = true, true end
        end
        assert(done == 4095)",
    );
}

#[test]
fn next_visits_each_key_once_whatever_is_cleared_or_looked_at_meanwhile() {
    passes(Vga, include_str!("samples/next-clear.lua"));
    passes(
        Vga,
        "for _, size in ipairs { 8, 40, 150 } do
          local t = {}
          for _ = 1, 25 do
            for _ = 1, math.random(size) do
              t[math.random(size)] = math.random(4) > 1 or nil
              if math.random(9) == 1 then next(t) end
            end
            local left, clears = {}, math.random(4)
            for key in pairs(t) do left[key] = true end
            for key in next, t do
              assert(left[key])
              left[key] = nil
              if math.random(clears) == 1 then t[key] = nil end
              if math.random(3) == 1 then assert(next(t) == nil or t[next(t)]) end
              if math.random(40) == 1 then for _ in next, t do end end
            end
            for _ in pairs(left) do error 'a key was missed' end
          end
          wait.frame()
        end",
    );
}

#[test]
fn the_zero_byte_has_a_class_and_the_libraries_can_be_required() {
    same_as_plain_lua(&[
        r#"return ("lazy\0"):gsub("%z", ".")"#,
        r#"return ("z\0"):find("[%Z]+")"#,
        "return require 'math' == math, require 'string' == string, require '_G' == _G",
    ]);
}

#[test]
fn maths_comes_from_libm() {
    type Unary = fn(f64) -> f64;
    let functions: [(&str, Unary); 5] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("exp", libm::exp),
        ("log", libm::log),
    ];
    let mut source = String::new();
    for (name, function) in functions {
        for x in (1..400).map(|n| f64::from(n) * 0.137) {
            source += &format!("assert(math.{name}({x:?}) == {:?})\n", function(x));
        }
    }
    passes(Vga, &source);
}

#[test]
fn random_numbers_follow_the_seed_alone() {
    let source =
        "vga.outw(0, math.random(65535)) math.randomseed() vga.outw(0, math.random(65535))";
    let numbers = |seed| {
        Rig::with(&script(source), &Settings { model: Vga, seed, values: Vec::new() })
            .run(1)
            .trace()
    };
    assert_eq!(numbers(1), numbers(1));
    assert_ne!(numbers(1), numbers(2));
    assert_eq!(numbers(1)[0], numbers(1)[1]);
}

#[test]
fn waits_pass_through_coroutines_pcall_and_callbacks() {
    let mut rig = passes(
        Vga,
        r#"local part = coroutine.wrap(function()
          coroutine.wrap(function() pcall(wait.line, 1) end)()
          coroutine.yield(vga.input "PEL_MASK")
          table.sort({ 1, 2 }, function() wait.line(3) end)
          return "done"
        end)
        assert(part() == 255)
        wait.line(2)
        assert(part() == "done")"#,
    );
    assert_eq!(rig.trace(), ["line 1", "in 3c6", "line 2", "line 3"]);
    fails(Vga, "coroutine.yield()", 1, "call `wait.frame()`");
}

#[test]
fn a_module_runs_once_and_may_wait() {
    passes(Vga, "assert(require 'lib.slow'[1] == 7 and require 'lib.slow' and loads == 1)");
    let error = Rig::new(Vga, "require 'itself'").finish().unwrap_err();
    assert_eq!(error.to_string(), "itself.lua:1: `itself` requires itself");
}
