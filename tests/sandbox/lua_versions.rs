//! The short Lua version of each effect is true to its method.
//!
//! Most checks are Lua, added to the end of a copy, where they can reach its locals.

use scene::Request;

use crate::common::{Sandbox, assert_same_picture, frame_of, load};

/// Runs a copy of the template with `checks` after it. They call `draw(n)` for its `frame(n)`.
fn check(template: &str, settings: &[&str], checks: &str) {
    let sandbox = Sandbox::new();
    sandbox.succeed(&["new", "x", "--template", template]);
    let source = String::from_utf8(sandbox.read("x/x.lua")).unwrap();
    sandbox.write(
        "x/x.lua",
        format!("{source}\nlocal draw = frame\nframe = nil\n{checks}\nprint 'checked'"),
    );
    let mut words = vec!["render", "x/x.toml", "--frame", "1", "-o", "x.png"];
    words.extend(settings.iter().flat_map(|setting| ["--set", setting]));
    assert!(sandbox.succeed(&words).stderr.contains("checked"));
}

#[test]
fn large_pixels_are_squares_that_run_on_into_the_next_row() {
    let checks = "screen.clear()
        screen.write(105, 1, {1, 2, 3}, 3)
        screen.write(-2, 0, {4, 5, 6}, 3)
        screen.write(0, 66, {7}, 3)
        local squares = {['105 1'] = 1, ['0 2'] = 2, ['1 2'] = 3, ['0 0'] = 6, ['0 66'] = 7}
        for y = 0, 199 do for x = 0, 319 do
          assert(screen.pixel(x, y) == (squares[x // 3 .. ' ' .. y // 3] or 0), x .. ' ' .. y)
        end end
        assert(not pcall(screen.write, 0, 0, {1}, 0) and not pcall(screen.write, 0, 0, {1}, 9))";
    check("vga", &[], checks);
}

#[test]
fn a_pixel_of_fire_is_the_mean_of_those_below_it() {
    let checks = "for n = 0, 9 do draw(n) end
        local function at(x, y) return screen.pixel(2 * x, 2 * y) end
        local means = {}
        for x = 1, 158 do means[x] = (at(x - 1, 95) + at(x, 95) + at(x + 1, 95) + at(x, 96)) / 4 end
        draw(10)
        for x = 1, 158 do assert(means[x] > 100 and math.abs(at(x, 94) - means[x]) < 1) end";
    check("fire", &["cooling=0"], checks);
}

#[test]
fn every_order_gives_the_same_rotozoom() {
    let picture = |block| {
        frame_of(&load(&Request::new("rotozoom-lua").set("block", block).set("spin", 4)), 5)
    };
    for block in [8, 16, 32] {
        assert_same_picture(&picture(block), &picture(0), &format!("blocks of {block}"));
    }
}

#[test]
fn the_plasmas_sum_cannot_overflow() {
    for layers in ["layers=2", "layers=7"] {
        let checks = "local highest = 0
            for i = 0, #buffer do highest = math.max(highest, buffer[i]) end
            assert(highest * settings.layers <= 255 and (highest + 2) * settings.layers > 255)";
        check("plasma", &[layers], checks);
    }
}

#[test]
fn the_tunnel_repeats_with_its_texture() {
    let scene = load(&Request::new("tunnel-lua").set("speed", 8).set("spin", 0));
    assert_same_picture(&frame_of(&scene, 33), &frame_of(&scene, 1), "256 texels on");
    assert!(frame_of(&scene, 2) != frame_of(&scene, 1));
}

#[test]
fn a_roll_slides_the_level_pictures_columns() {
    let checks = "draw(188) -- the sharpest turn
        for x = 0, 159, 5 do for y = 0, 99 do
          local slide = math.floor(8 - 16 * (x + 1) / 160 + 0.5)
          assert(screen.pixel(2 * x, 2 * y) == level[(8 + y + slide) * 160 + x + 1])
        end end";
    check("landscape", &["roll=8"], checks);
}

#[test]
fn a_triangle_covers_the_pixels_within_its_edges() {
    // The article's own example. The filler rounds each edge down to a whole pixel.
    let checks = "local corners = {{100, 10}, {20, 40}, {160, 130}}
        local function corner(n) return {x = corners[n][1] << 16, y = corners[n][2], shade = 9 << 16} end
        fill(corner(2), corner(3), corner(1))
        for y = 0, 199 do for x = 0, 319 do
          local inside = math.huge
          for n, a in ipairs(corners) do
            local b = corners[n % 3 + 1]
            local dx, dy = b[1] - a[1], b[2] - a[2]
            inside = math.min(inside, (dy * (x + 1 - a[1]) - dx * (y - a[2])) / math.abs(dy))
          end
          assert(math.abs(inside) < 0.01 or screen.pixel(x, y) == (inside > 0 and 9 or 0), x .. ' ' .. y)
        end end";
    check("triangles", &[], checks);
}

#[test]
fn flat_paper_is_the_picture() {
    let checks = "draw(0)
        for v = 0, HEIGHT - 1 do for u = 0, WIDTH - 1 do
          local shown = screen.pixel((320 - WIDTH) // 2 + u, (200 - HEIGHT) // 2 + v)
          assert(shown % 30 == picture:pixel(u, v), u .. ' ' .. v)
        end end";
    check("paper-fold", &[], checks);
}

#[test]
fn each_point_of_the_relief_is_within_a_shade_of_the_formula() {
    let checks = "draw(0)
        local bulbs = {{64 + 60 * math.sin(1), 64}, {64 + 60 * math.sin(4), 64 + 60 * math.sin(2)}}
        for y = 0, 127 do for x = 0, 127 do
          local nearness, pixel = depth:brightness(x, y), screen.pixel(32 + 2 * x, 2 * y)
          for n, shade in ipairs {pixel & 15, pixel >> 4} do
            local far = math.sqrt((x - bulbs[n][1])^2 + (y - bulbs[n][2])^2 + (127 - 127 * nearness)^2)
            local light = nearness > 0 and math.max(15.5 - 16 * far / 110.85, 0) or 0
            assert(math.abs(shade - light) < 1, x .. ' ' .. y)
          end
        end end";
    check("relief", &[], checks);
}
