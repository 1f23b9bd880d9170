//! Solids as distance functions, negative inside, and a camera that takes their depth.
//!
//! `min` joins two solids, `max` keeps what they share, and `max` with a negated one cuts it out.

use drivers::maths::{Vec2, Vec3, lerp, rotation};
use image::{GrayImage, Luma};

const WIDTH: u32 = 320;
const HEIGHT: u32 = 256;

/// A camera without perspective. X is right, Y up and Z towards it.
pub struct View {
    /// In turns: how far it goes round the object, and how far it rises.
    pub yaw: f64,
    pub pitch: f64,
    pub target: Vec3,
    /// The picture's height, in the object's lengths.
    pub height: f64,
    /// The depth value of the farthest point. The nearest is close to 255.
    pub farthest: f64,
    /// How much small steps in depth are exaggerated.
    pub carving: f64,
}

pub fn depth_picture(distance: fn(Vec3) -> f64, view: &View) -> GrayImage {
    let turn = rotation(-view.pitch, view.yaw, 0.0);
    let pixel_size = view.height / f64::from(HEIGHT);
    // Each ray steps towards the solid by a safe part of its distance from it.
    let nearness = |at: u32| {
        let from_middle =
            |at: u32, size: u32| (f64::from(at) + 0.5 - f64::from(size / 2)) * pixel_size;
        let (x, y) = (from_middle(at % WIDTH, WIDTH), -from_middle(at / WIDTH, HEIGHT));
        let mut z = view.height;
        while z > -view.height {
            let gap = distance(view.target + turn * Vec3::new(x, y, z));
            if gap < pixel_size / 20.0 {
                return Some(z);
            }
            z -= 0.6 * gap;
        }
        None
    };
    let plain: Vec<Option<f64>> = (0..WIDTH * HEIGHT).map(nearness).collect();
    let [far, near] = [f64::min, f64::max]
        .map(|pick| plain.iter().flatten().copied().reduce(pick).unwrap_or(0.0));

    // Light that goes by distance alone barely shows small features. So, as on a coin, what stands
    // out from its surroundings is raised further, and hollows are deepened.
    GrayImage::from_fn(WIDTH, HEIGHT, |x, y| {
        let Some(z) = plain[(y * WIDTH + x) as usize] else { return Luma([0]) };
        let carved = z + view.carving
            * (prominence(&plain, x, y, 2, 3.0 * pixel_size)
                + prominence(&plain, x, y, 7, 5.0 * pixel_size));
        Luma([lerp(view.farthest, 245.0, (carved - far) / (near - far)).clamp(1.0, 255.0) as u8])
    })
}

/// How much nearer a pixel is than those within `radius`, counting each difference up to `limit`.
fn prominence(nearness: &[Option<f64>], x: u32, y: u32, radius: u32, limit: f64) -> f64 {
    let at = |x: u32, y: u32| nearness[(y * WIDTH + x) as usize];
    let around =
        |middle: u32, size: u32| middle.saturating_sub(radius)..(middle + radius + 1).min(size);
    let here = at(x, y).unwrap_or(0.0);
    let others = around(y, HEIGHT).flat_map(|y| around(x, WIDTH).filter_map(move |x| at(x, y)));
    let steps: Vec<f64> = others.map(|other| (here - other).clamp(-limit, limit)).collect();
    steps.iter().sum::<f64>() / steps.len() as f64
}

/// Joins two solids with a fillet.
pub fn blend(a: f64, b: f64, radius: f64) -> f64 {
    let overlap = (radius - (a - b).abs()).max(0.0) / radius;
    a.min(b) - overlap * overlap * radius / 4.0
}

/// Keeps what two solids share, with its edges rounded.
pub fn trim(a: f64, b: f64, radius: f64) -> f64 {
    -blend(-a, -b, radius)
}

pub fn ellipsoid(point: Vec3, centre: [f64; 3], radii: [f64; 3]) -> f64 {
    let radii = Vec3::from(radii);
    (((point - Vec3::from(centre)) / radii).length() - 1.0) * radii.min_element()
}

pub fn rod(point: Vec3, from: [f64; 3], to: [f64; 3], radius: f64) -> f64 {
    let (point, axis) = (point - Vec3::from(from), Vec3::from(to) - Vec3::from(from));
    point.distance(axis * (point.dot(axis) / axis.dot(axis)).clamp(0.0, 1.0)) - radius
}

/// The flat shapes serve as profiles, to be turned on a lathe or cut through a solid.
pub fn circle(point: Vec2, centre: [f64; 2], radius: f64) -> f64 {
    point.distance(centre.into()) - radius
}

pub fn rectangle(point: Vec2, centre: [f64; 2], half_size: [f64; 2], rounding: f64) -> f64 {
    let beyond = (point - Vec2::from(centre)).abs() - Vec2::from(half_size) + rounding;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - rounding
}
