//! Text on the screen and through the blitter.

use bus::Model::{Aga, Ocs, Vga};

use crate::rig::{fails, passes};

/// `rows` gives an area as `assets.drawing` takes it. `font` has the letters `a` and `Ö`.
const TOOLS: &str = "local function rows(pixel, left, top, width, height)
      local text = ''
      for y = top, top + height - 1 do
        for x = left, left + width - 1 do text = text .. ('%x'):format(pixel(x, y) & 15) end
        text = text .. ' '
      end
      return text:sub(1, -2)
    end
    local font = fonts.from_picture(assets.drawing('1.22 .13.', { 0, 1, 2, 3 }), 2, 2, 'aÖ')
    ";

/// Runs `source` with a `write` and a `pixel` for each way to draw, on a background of 4.
fn on_both(source: &str) {
    let screen = "screen.open() screen.clear(4) local write, pixel = screen.text, screen.pixel\n";
    let blitter = "local bitmap = amiga.bitmap(320, 200, 4)
        blitter.combine(bitmap:plane(2), 0xff)
        local function write(...) blitter.text(bitmap, ...) wait.blitter() end
        local function pixel(x, y) return bitmap:pixel(x, y) end\n";
    for (model, way) in [(Vga, screen), (Aga, screen), (Ocs, blitter)] {
        passes(model, &format!("{TOOLS}{way}{source}"));
    }
}

#[test]
fn the_built_in_font_writes_over_what_is_there() {
    on_both(
        "write('L', 13, 5, 1)
        assert(rows(pixel, 13, 5, 8, 8) ==
          '11114444 41144444 41144444 41144444 41144414 41144114 11111114 44444444')
        write('▀', 100, 0, nil, fonts.built_in(2))
        assert(rows(pixel, 115, 7, 2, 2) == 'f4 44')",
    );
}

#[test]
fn a_picture_font_keeps_its_colours_and_is_clipped() {
    on_both(
        "write('a?ö\\nA', 15, 0, nil, font)
        assert(rows(pixel, 15, 0, 6, 4) == '144422 414434 144444 414444')
        write('Öa', -1, 50, 9, font)
        assert(rows(pixel, 0, 50, 3, 2) == '994 449')
        write('ÖÖ', 319, 199, 9, font)
        assert(pixel(319, 199) == 9 and pixel(0, 199) == 4)
        write('a', 1e30, -1e30)",
    );
}

#[test]
fn text_is_measured_and_made_a_picture() {
    let source = "local width, height = fonts.built_in(3):measure 'äb\\nc'
        assert(width == 48 and height == 48 and font.width == 2)
        assert(font:picture('Öa'):pixels() == '\\2\\2\\1\\0\\3\\0\\0\\1')
        local plain = font:picture('Ö', 0xff8800)
        assert(plain:pixels() == '\\1\\1\\1\\0' and plain:colors()[2] == 0xff8800)
        assert(font:picture('Öa'):crop(1, 0, 2, 1):pixels() == '\\2\\1')";
    passes(Vga, &format!("{TOOLS}{source}"));
}

#[test]
fn mistakes_are_named() {
    for (source, phrase) in [
        ("fonts.built_in(9)", "from 1 to 8"),
        ("fonts.from_picture(assets.picture 'tile.png', 3, 1)", "from 1 to 2"),
        ("fonts.built_in():picture(('x'):rep(600))", "4096"),
        ("screen.open() screen.text('x', 0, 0, 1, 'topaz')", "font expected"),
        ("assets.picture('tile.png'):crop(1, 0, 2, 1)", "the area's width"),
    ] {
        fails(Vga, source, 1, phrase);
    }
}
