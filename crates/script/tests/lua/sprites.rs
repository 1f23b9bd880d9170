//! Sprites from pictures, checked by what the chips show.

use bus::Model::{Aga, Ocs};

use crate::rig::{fails, passes};

/// Colour 16 + n is n in red, and `palette` serves any drawing.
const SCREEN: &str = "local sprites, list, palette = amiga.sprites(), copper.list(), {} \
    for n = 0, 15 do palette[n] = n * 0x110000 end \
    list:show(amiga.bitmap(320, 256, 1)) list:sprites(sprites) list:colors(palette, 16) \
    list:install() ";

fn shown<const N: usize>(source: &str, places: [(usize, usize); N]) -> [u32; N] {
    let [ocs, aga] = [Ocs, Aga].map(|model| {
        let rig = passes(model, &format!("{SCREEN}{source}"));
        places.map(|(x, y)| rig.pixel(x, y) / 0x110000)
    });
    assert_eq!(ocs, aga);
    ocs
}

#[test]
fn a_sprite_lands_on_its_pixels_in_its_channel_s_colours() {
    let source = "local shape = assets.drawing('1.2 .3.', palette)
        sprites:draw(shape, 0, 0)
        sprites:draw(shape, 101, 211, 2)
        sprites:draw(shape, -2, 100)
        sprites:draw(shape, 50, -1)
        sprites:draw(shape, 1e9, -1e9)
        assert(sprites:show() == 0)";
    assert_eq!(shown(source, [(0, 0), (1, 0), (2, 0), (1, 1), (1, 2)]), [1, 0, 2, 3, 0]);
    // The second row is line 256, where the ninth bit counts.
    assert_eq!(shown(source, [(101, 211), (102, 212), (0, 100), (51, 0)]), [5, 7, 2, 3]);
}

#[test]
fn many_colours_take_attached_pairs_and_a_wide_picture_takes_several() {
    let source =
        "sprites:draw(assets.drawing('123456789abcdef.f4', palette), 30, 40) sprites:show()";
    let row: [_; 18] = std::array::from_fn(|x| (30 + x, 40));
    assert_eq!(shown(source, row), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 15, 4]);
}

#[test]
fn channels_are_used_again_and_what_does_not_fit_is_counted() {
    let source = "local dot = assets.drawing('1', palette)
        for y = 254, 0, -2 do
          for x = 0, 7 do sprites:draw(dot, 40 * x, y) end
        end
        assert(sprites:show() == 0)
        wait.frame()
        for x = 0, 9 do sprites:draw(dot, 10 * x, 20) end
        for y = 100, 250, 2 do sprites:draw(dot, 5, y) end
        assert(sprites:show() == 2)";
    let places = [(0, 20), (70, 20), (80, 20), (5, 100), (5, 249), (5, 250), (40, 0)];
    assert_eq!(shown(source, places), [1, 13, 0, 1, 0, 1, 0]);
}

#[test]
fn mistakes_are_named() {
    for (source, phrase) in [
        ("assets.drawing('11 1', palette)", "one length"),
        ("assets.drawing('2', { 0, 0 })", "`2` is not"),
        ("sprites:draw(assets.drawing(('1'):rep(129), palette), 0, 0)", "128 pixels wide"),
        ("sprites:draw(assets.drawing('4', palette), 0, 0, 1)", "0, 2, 4, 6, not at 1"),
        ("local s = assets.drawing('1', palette) while 1 do sprites:draw(s, 0, 0) end", "1024"),
    ] {
        fails(Ocs, &format!("{SCREEN}{source}"), 1, phrase);
    }
}
