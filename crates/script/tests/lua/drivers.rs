//! The screen, copper lists, the blitter and pictures, checked by what they show.

use bus::Model::{Aga, Ocs, Vga};
use bus::Step;
use drivers::settings::Settings;
use rasterbox_script::Limits;

use crate::rig::{Rig, fails, passes, script};

#[test]
fn the_screen_shows_the_same_on_both_machines() {
    let source = "local width, height = screen.open()
        assert(width == 320 and height == (machine == 'vga' and 200 or 256))
        screen.colors({ 0xff0000, 0x00ff00 }, 1)
        screen.color(3, 0x0000ff)
        screen.clear(3)
        screen.plot(5.7, 6, 1)
        screen.plot(-1, 1e30, 1)
        screen.write(319, 10, { 1, 2 })
        screen.write(-1, 0, '\\1\\2')";
    for model in [Vga, Aga] {
        let rig = passes(model, source);
        let pixels = [(5, 6), (6, 6), (319, 10), (0, 11), (0, 0)].map(|(x, y)| rig.pixel(x, y));
        assert_eq!(pixels, [0xff0000, 0x0000ff, 0xff0000, 0x00ff00, 0x00ff00], "{model}");
    }
}

#[test]
fn triangles_and_pictures_are_drawn() {
    passes(
        Vga,
        "screen.open()
        screen.triangle({ 0, 0 }, { 10, 0 }, { 0, 10 }, 9)
        assert(screen.pixel(4, 4) == 9 and screen.pixel(5, 5) == 0 and screen.pixel(-1, 0) == 0)
        screen.shaded_triangle({ 0.5, 0, 0 }, { 100.5, 0, 200 }, { 0.5, 100, 0 })
        assert(screen.pixel(30, 5) == 60)
        local tile = assets.picture 'tile.png'
        screen.textured_triangle({ 0, 0, 0, 0 }, { 80, 0, 8, 0 }, { 0, 80, 0, 8 }, tile)
        assert(screen.pixel(15, 5) == 1 and screen.pixel(25, 15) == 2)
        screen.clear(7)
        screen.draw(tile, 318, 0, 0)
        assert(screen.pixel(318, 0) == 7 and screen.pixel(319, 1) == 3)
        screen.shaded_triangle({ -1e300, 0, 1e300 }, { math.huge, 1, 0 }, { 0, 1e9, -1e300 })",
    );
}

#[test]
fn pictures_and_palettes_give_their_numbers() {
    passes(
        Ocs,
        "local tile = assets.picture 'tile.png'
        assert(tile.width == 2 and tile:colors()[2] == 0xff0000 and tile:pixel(-1, 2) == 1)
        assert(tile:brightness(1, 1) == 1 and tile:brightness(0, 0) == 0)
        assert(tile:fit(4, 1):pixels() == '\\2\\2\\3\\3')
        assert(tile:fit(4, 2, 'contain'):pixels() == '\\0\\0\\1\\0\\0\\2\\3\\0')
        assert(#tile:reduce(2):colors() == 2)
        assert(assets.read('tile.png'):sub(2, 4) == 'PNG')
        assert(palette.rgb(300, 1.5, -4) == 0xff0100 and select(2, palette.split(0x123456)) == 0x34)
        assert(palette.mix(0, 0x204060, 0.5) == 0x102030 and palette.rgb12(0xff8800) == 0xf80)
        assert(table.concat(palette.gradient({ 0, 8, 0 }, 5), ' ') == '0 4 8 4 0')",
    );
}

#[test]
fn handles_patch_the_running_list() {
    let source = "local list = copper.list()
        local top = list:move('COLOR00', 0x111)
        local split = list:wait(100)
        local bottom = list:color(0, 0x222222)
        list:wait(280)
        list:color(0, 0x333333)
        top:set(0x444)
        list:install()
        wait.frame()
        split:set(144)
        bottom:set(0x123456)";
    for (model, patched) in [(Ocs, 0x113355), (Aga, 0x123456)] {
        let mut rig = Rig::new(model, source);
        let column = |rig: &mut Rig| [55, 56, 100, 235, 236].map(|y| rig.pixel(0, y));
        assert_eq!(column(rig.run(1)), [0x444444, 0x222222, 0x222222, 0x222222, 0x333333]);
        assert_eq!(column(rig.run(1)), [0x444444, 0x444444, patched, patched, 0x333333]);
    }
}

#[test]
fn a_list_that_is_built_anew_shows_whole_in_the_next_frame() {
    let source = "local list = copper.list()
        function frame(n)
          wait.line(100)
          list:clear()
          for y = 0, n * 100 do list:wait(44 + y // 4) list:move('COLOR00', n) end
          list:install()
        end";
    let mut rig = Rig::new(Ocs, source);
    rig.run(1);
    for shown in 0..9 {
        rig.run(1);
        assert_eq!([rig.pixel(200, 0), rig.pixel(200, 250)], [shown * 17; 2]);
    }
}

#[test]
fn misused_lists_are_errors() {
    let list = "local list = copper.list() ";
    for (source, phrase) in [
        ("local h = list:wait(50) list:clear() h:set(60)", "cleared"),
        ("list:wait(250):set(260)", "8 bits"),
        ("while true do list:wait(50) end", "32768 instructions"),
        ("list:color(32, 0)", "from 0 to 31"),
        ("list:show(amiga.bitmap(48, 8, 1))", "multiple of 32"),
        ("list:show(amiga.bitmap(320, 8, 7))", "6 planes"),
    ] {
        fails(Ocs, &format!("{list}{source}"), 1, phrase);
    }
    fails(Aga, "amiga.allocate(8) screen.open()", 1, "before taking chip RAM");
}

#[test]
fn the_blitter_draws_and_a_list_shows_it() {
    let source = "local bitmap, other = amiga.bitmap(320, 256, 3), amiga.bitmap(320, 256, 3)
        local tile = amiga.load(assets.picture 'tile.png')
        blitter.polygon(bitmap, { { 10, 10 }, { 50, 10 }, { 50, 50 }, { 10, 50 } }, 7)
        blitter.line(bitmap, -10, 90, 10, 110, 5)
        blitter.copy(tile, bitmap, 21, 20)
        blitter.copy(tile, bitmap, 31, 30, tile:plane(0))
        blitter.outline(other, { { 0, 0 }, { 40, 0 }, { 0, 40 } }, 2)
        blitter.fill(other)
        blitter.combine(other, 0xf0 ~ 0xcc, other, bitmap)
        wait.blitter()
        for _, case in ipairs {
          { 10, 10, 7 }, { 49, 49, 7 }, { 50, 49, 0 }, { 5, 105, 5 },
          { 21, 20, 0 }, { 22, 21, 3 }, { 37, 21, 7 }, { 31, 31, 7 }, { 32, 30, 1 },
        } do
          assert(bitmap:pixel(case[1], case[2]) == case[3], case[1] .. ', ' .. case[2])
        end
        assert(other:pixel(5, 5) == 2 and other:pixel(12, 12) == 5)
        blitter.clear(other)
        wait.blitter()
        assert(other:pixel(5, 5) == 0)

        local list = copper.list()
        list:show(bitmap)
        list:colors({ 0xff0000, 0, 0x00ff00 }, 5)
        list:install()";
    for model in [Ocs, Aga] {
        let rig = passes(model, source);
        let pixels = [(9, 10), (10, 10), (5, 105)].map(|(x, y)| rig.pixel(x, y));
        assert_eq!(pixels, [0, 0x00ff00, 0xff0000], "{model}");
    }
}

#[test]
fn any_area_of_a_bitmap_is_copied_to_any_pixel() {
    let source = "local function noise(width)
          local bitmap = amiga.bitmap(width, 3, 1)
          for i = 0, 3 * width // 8 - 1 do memory.poke(bitmap.address + i, math.random(0, 255)) end
          return bitmap
        end
        local function pixels(bitmap)
          local all = {}
          for at = 0, 3 * bitmap.width - 1 do
            all[at] = bitmap:pixel(at % bitmap.width, at // bitmap.width)
          end
          return all
        end
        for round = 1, 600 do
          local source, target = noise(64), noise(16 * math.random(1, 5))
          local left, x = math.random(0, 63), math.random(-20, target.width)
          local top = math.random(0, 1)
          if round % 4 == 0 then target, left, x = source, left // 4, 0 end -- scrolls in place
          local width = round % 3 == 0 and 64 - left or math.random(1, 64 - left)
          local from, before = pixels(source), pixels(target)
          blitter.copy(source, target, x, 0, { left, top, width, 2 })
          wait.blitter()
          for at, pixel in pairs(pixels(target)) do
            local column, row = at % target.width, at // target.width
            local is_inside = row < 2 and column >= x and column < x + width
            assert(pixel == (is_inside and from[64 * (row + top) + left + column - x] or before[at]))
          end
        end";
    let mut script = script(format!("{source} error 'the end'"));
    script.limits = Limits::default();
    let settings = Settings { model: Ocs, seed: 0, values: Vec::new() };
    assert_eq!(Rig::with(&script, &settings).finish().unwrap_err().message, "the end");
    let copy = "local b = amiga.bitmap(16, 4, 1) blitter.copy(b, b, 0, 0, ";
    fails(Ocs, &format!("{copy} {{ 8, 0, 9, 1 }})"), 1, "the area's width");
    fails(Ocs, &format!("{copy} {{ 8, 0 }})"), 1, "{x, y, width, height}");
}

#[test]
fn mode_x_has_240_rows_and_flips_between_two_pages() {
    let source = "assert(select(2, screen.open 'x') == 240)
        screen.colors({ 0xff0000, 0x00ff00, 0x0000ff }, 1)
        function frame(n)
          screen.clear()
          screen.write(317, 239, { n + 1, 0, n + 1 })
        end";
    let mut rig = Rig::new(Vga, source);
    let (mut colours, mut pages) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        pages.extend(rig.run(1).steps().iter().filter_map(|recorded| match recorded.step {
            Step::Mem { address, .. } => Some(address),
            _ => None,
        }));
        if rig.height() == 480 && rig.pixel(317, 239) != 0 {
            assert_eq!([rig.pixel(318, 239), rig.pixel(319, 239)], [0, rig.pixel(317, 239)]);
            colours.push(rig.pixel(317, 239));
        }
    }
    pages.dedup();
    assert_eq!(colours[..3], [0xff0000, 0x00ff00, 0x0000ff]);
    assert_eq!(pages[..3], [0xa0000 + 80 * 240, 0xa0000, 0xa0000 + 80 * 240]);
    fails(Aga, "screen.open 'x'", 1, "a VGA");
}
