//! The look-up tables against the floating-point formula.

use bus::Model;
use effects::amiga::relief::bulbs;
use image::{GrayImage, ImageBuffer, Luma};
use scene::Request;

use crate::common::{Sandbox, project};
use crate::shading::rig::Rig;

/// Every depth value, with holes of 0.
fn ripples() -> GrayImage {
    GrayImage::from_fn(320, 256, |x, y| Luma([((x * 7 + y * 3) % 300).saturating_sub(44) as u8]))
}

fn start(save: impl FnOnce(&std::path::Path), settings: &[(&str, &str)]) -> Rig {
    let sandbox = Sandbox::new();
    save(&sandbox.path("depth.png"));
    let request = Request::new("relief").set("depth", sandbox.path("depth.png").display());
    Rig::of(&settings.iter().fold(request, |request, (name, value)| request.set(name, value)))
}

/// `depth` has a pixel for each point: 320 x 256, or 160 x 128 at the article's size.
fn check_against_the_formula(mut rig: Rig, depth: &GrayImage) {
    let settings = rig.scene.settings().clone();
    let points_a_unit = f64::from(depth.height()) / 128.0;
    let fills_screen = settings.word("background") == Some("far");
    for _ in 0..8 {
        let bulbs = bulbs(&settings, rig.draw_in_one_frame());
        for (at, number) in (0..).zip(rig.colour_numbers(320, 256)) {
            let [x, y] = [at % 320, at / 320].map(|pixel| pixel * depth.height() / 256);
            let Luma([value]) = depth[(x, y)];
            if value == 0 && !fills_screen {
                assert_eq!(number, 0, "the void is lit at {x}, {y}");
                continue;
            }
            let point = [f64::from(x) / points_a_unit - 80.0, f64::from(y) / points_a_unit - 64.0];
            let z = f64::from(255 - value) / 2.0;
            for (bulb, shade) in bulbs.iter().zip([number & 15, number >> 4]) {
                let distance = bulb.map_or(f64::INFINITY, |bulb| {
                    (point[0] - bulb.x).hypot(point[1] - bulb.y).hypot(z)
                });
                let exact = (15.0 * (1.0 - distance / settings.number("reach"))).max(0.0);
                assert!((f64::from(shade) - exact).abs() <= 1.0, "{x}, {y}: {shade} for {exact}");
            }
        }
        rig.frames(1);
    }
}

#[test]
fn every_pixel_of_the_lamp_and_the_car_is_within_one_shade() {
    for (scene, file) in [("relief", "lamp"), ("relief-car", "car")] {
        let depth = image::open(project(&format!("roms/pictures/{file}.png"))).unwrap();
        check_against_the_formula(Rig::new(scene, Model::Aga, "frames=16"), &depth.into_luma8());
    }
}

#[test]
fn so_it_is_with_any_reach_one_bulb_a_far_background_or_bulbs_far_outside() {
    for setting in [
        ("reach", "221.7"),
        ("reach", "32"),
        ("lights", "1"),
        ("background", "far"),
        ("dither", "false"),
        ("sweep", "3"),
        ("sweep", "16"),
    ] {
        let rig = start(|path| ripples().save(path).unwrap(), &[setting, ("frames", "16")]);
        check_against_the_formula(rig, &ripples());
    }
}

#[test]
fn so_it_is_at_the_articles_size() {
    let depth = image::imageops::crop_imm(&ripples(), 0, 0, 160, 128).to_image();
    let rig = start(|path| depth.save(path).unwrap(), &[("size", "128"), ("frames", "16")]);
    check_against_the_formula(rig, &depth);
}

#[test]
fn a_large_16_bit_picture_with_near_dark_is_the_same_object() {
    let small = ripples();
    let large = ImageBuffer::from_fn(960, 768, |x, y| {
        Luma([257 * u16::from(255 - small[(x / 3, y / 3)][0])])
    });
    let rig = start(|path| large.save(path).unwrap(), &[("near", "dark"), ("frames", "16")]);
    check_against_the_formula(rig, &small);
}

#[test]
fn stretching_recovers_depth_from_the_low_bits() {
    let full = GrayImage::from_fn(320, 256, |_, y| Luma([y as u8]));
    let faint = ImageBuffer::from_fn(320, 256, |_, y| Luma([0x4000 + y as u16]));
    let settings = [("stretch", "true"), ("background", "far"), ("frames", "16")];
    check_against_the_formula(start(|path| faint.save(path).unwrap(), &settings), &full);
}

#[test]
fn a_picture_of_another_shape_keeps_its_shape_in_the_middle() {
    for ((width, height), covered) in
        [((1, 1), (32..288, 0..256)), ((1000, 250), (0..320, 88..168))]
    {
        let depth = GrayImage::from_pixel(width, height, Luma([255]));
        let mut rig = start(|path| depth.save(path).unwrap(), &[("reach", "221"), ("sweep", "0")]);
        rig.frame();
        for (at, number) in rig.colour_numbers(320, 256).into_iter().enumerate() {
            assert_eq!(
                number != 0,
                covered.0.contains(&(at % 320)) && covered.1.contains(&(at / 320))
            );
        }
    }
}
