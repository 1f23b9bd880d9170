//! One frame of each classic effect's inner loops, with no bus and no chips.

use bus::Model;
use divan::{Bencher, black_box};
use drivers::chunky::fold::{Crease, Fold, SHADOW_LEVELS, Style};
use drivers::chunky::shades::Shades;
use drivers::chunky::{self, Canvas, Mode};
use drivers::maths::Vec2;
use drivers::settings::Settings;
use rasterbox_effects::Effect;
use rasterbox_effects::classic::texture::Texture;
use rasterbox_effects::classic::{fire, landscape, plasma, rotozoom, triangles, tunnel};

fn main() {
    divan::main();
}

fn settings(effect: &Effect, changes: &[(&str, &str)]) -> Settings {
    Settings::standalone(Model::Vga, (effect.settings)(Model::Vga), changes).unwrap()
}

/// Calls `draw` with the time of one frame after another.
fn animate(bencher: Bencher, mut draw: impl FnMut(f64, &mut Canvas)) {
    let (mut canvas, mut seconds) = (Mode::VGA.canvas(), 0.0);
    bencher.bench_local(|| {
        seconds += 1.0 / 70.0;
        draw(seconds, black_box(&mut canvas));
    });
}

#[divan::bench]
fn fire(bencher: Bencher) {
    let mut fire = fire::Fire::new(&settings(&fire::EFFECT, &[]));
    animate(bencher, |_, canvas| {
        fire.burn();
        fire.draw(canvas);
    });
}

#[divan::bench(args = [0, 32, 16, 8])]
fn rotozoom(bencher: Bencher, block: usize) {
    let texture = Texture::new(&settings(&rotozoom::EFFECT, &[]));
    animate(bencher, |seconds, canvas| {
        let walk = rotozoom::Walk::new(seconds, 1.0, 1.0);
        walk.draw(canvas, block, |address| texture.texels[usize::from(address)]);
    });
}

#[divan::bench(args = ["2", "8"])]
fn plasma(bencher: Bencher, layers: &str) {
    let plasma = plasma::Plasma::new(&settings(&plasma::EFFECT, &[("layers", layers)]));
    animate(bencher, |seconds, canvas| plasma.draw(seconds, canvas));
}

#[divan::bench]
fn tunnel(bencher: Bencher) {
    let tunnel = tunnel::Tunnel::new(&settings(&tunnel::EFFECT, &[]));
    animate(bencher, |seconds, canvas| {
        tunnel.draw(Vec2::splat(90.0 * seconds), Vec2::ZERO, canvas)
    });
}

#[divan::bench(args = ["voxels", "dots", "polygons"])]
fn landscape(bencher: Bencher, style: &str) {
    let settings = settings(&landscape::EFFECT, &[("style", style)]);
    let mut landscape = landscape::Landscape::new(&settings);
    animate(bencher, |seconds, canvas| landscape.draw(seconds, canvas));
}

#[divan::bench(args = ["flat", "gouraud", "textured"])]
fn triangles(bencher: Bencher, shading: &str) {
    let mut stage = triangles::Stage::new(&settings(&triangles::EFFECT, &[("shading", shading)]));
    animate(bencher, |seconds, canvas| stage.draw(seconds, canvas));
}

#[divan::bench(args = [Style::Flat, Style::Perspective])]
fn fold(bencher: Bencher, style: Style) {
    let (picture, shadows) = (Mode::VGA.canvas(), Shades::blank(SHADOW_LEVELS));
    let fold = Fold { crease: Crease::Vertical, style, center: 0.5, amount: 0.1 };
    animate(bencher, |_, canvas| fold.draw(&picture, &shadows, canvas));
}

#[divan::bench]
fn chunky_to_planar(bencher: Bencher) {
    let canvas = Canvas::from_fn(320, 256, |x, y| (x ^ y) as u8);
    let mut planes = canvas.pixels().to_vec();
    bencher.bench_local(|| {
        chunky::chunky_to_planar(black_box(canvas.pixels()), black_box(&mut planes))
    });
}
