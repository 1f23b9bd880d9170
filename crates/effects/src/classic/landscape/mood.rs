//! The landscape's colours.

use drivers::chunky::palette::{Gradient, along, join, mix, split};

use super::surface::Surface;

pub(super) struct Mood {
    /// By how steeply one looks up. It starts with the colour of the haze.
    pub(super) sky: &'static Gradient,
    /// From thin to thick.
    pub(super) cloud: &'static Gradient,
    /// What the air adds in the middle distance, before the haze takes over.
    air: u32,
    /// From shadow to full sun. `0x808080` leaves a material as it is.
    light: &'static Gradient,
    /// From shore to peak.
    land: &'static Gradient,
    /// From shadow to full sun.
    water: &'static Gradient,
    /// From shore to peak.
    dots: &'static Gradient,
}

pub(super) const MOODS: [(&str, &Mood); 4] =
    [("evening", &EVENING), ("noon", &NOON), ("night", &NIGHT), ("mars", &MARS)];

#[rustfmt::skip]
const ALPS: &Gradient = &[
    (0.0, 0x889058), (0.08, 0x608840), (0.3, 0x387040), (0.45, 0x586840), (0.55, 0x786458),
    (0.7, 0x887870), (0.78, 0xd8d8e0), (1.0, 0xf0f0f8),
];
const NEON: &Gradient = &[(0.0, 0x40a0ff), (0.3, 0x50ffe8), (0.65, 0xfff070), (1.0, 0xffffff)];

const EVENING: Mood = Mood {
    sky: &[(0.0, 0xf8c8a0), (0.08, 0xf0b098), (0.22, 0xa888b0), (0.4, 0x4860a8), (0.65, 0x203878)],
    cloud: &[(0.1, 0xffc8a0), (0.35, 0xffdcb8), (0.6, 0xd09098), (1.0, 0x685888)],
    air: 0x9880b0,
    light: &[(0.0, 0x1c2448), (0.25, 0x485890), (0.55, 0x9c8080), (1.0, 0xe8b080)],
    land: ALPS,
    water: &[(0.2, 0x284888), (0.9, 0x70a0d8)],
    dots: NEON,
};

const NOON: Mood = Mood {
    sky: &[(0.0, 0xd8e8f0), (0.1, 0xa8d0f0), (0.3, 0x5898e0), (0.65, 0x2050b0)],
    cloud: &[(0.4, 0xffffff), (1.0, 0x98a8c0)],
    air: 0x88b0e0,
    light: &[(0.0, 0x203048), (0.25, 0x506888), (0.55, 0x888888), (1.0, 0xb8b098)],
    land: ALPS,
    water: &[(0.2, 0x184878), (0.9, 0x3888c0)],
    dots: NEON,
};

const NIGHT: Mood = Mood {
    sky: &[(0.0, 0x682070), (0.06, 0x401868), (0.2, 0x140c40), (0.5, 0x040414)],
    cloud: &[(0.2, 0x402870), (0.5, 0x684090), (1.0, 0x201848)],
    air: 0x080828,
    light: &[(0.0, 0x040410), (0.25, 0x101430), (1.0, 0x6078b8)],
    land: ALPS,
    water: &[(0.2, 0x080c28), (0.9, 0x202868)],
    dots: NEON,
};

const MARS: Mood = Mood {
    sky: &[(0.0, 0xffd8a0), (0.08, 0xf8b078), (0.25, 0xc86050), (0.45, 0x682850), (0.65, 0x301840)],
    cloud: &[(0.2, 0xffb880), (0.5, 0xf09068), (1.0, 0x884058)],
    air: 0xd07868,
    light: &[(0.0, 0x201428), (0.25, 0x48284c), (0.55, 0x886058), (1.0, 0xc8b090)],
    land: &[(0.0, 0xc88850), (0.3, 0xb85830), (0.6, 0x984030), (0.8, 0xc88058), (1.0, 0xf0d0b0)],
    water: &[(0.2, 0x402030), (0.9, 0x783838)],
    dots: &[(0.0, 0xe03820), (0.5, 0xffa030), (1.0, 0xffffe0)],
};

impl Mood {
    pub(super) fn surface(&self, surface: Surface) -> u32 {
        let (material, light) = (f64::from(surface >> 4), f64::from(surface & 15) / 15.0);
        if material == 0.0 {
            return along(self.water, light);
        }
        let (land, light) =
            (split(along(self.land, (material - 1.0) / 14.0)), split(along(self.light, light)));
        join([0, 1, 2].map(|n| (u16::from(land[n]) * u16::from(light[n]) / 128).min(255) as u8))
    }

    pub(super) fn dot(&self, surface: Surface) -> u32 {
        let (hue, glow) = (f64::from(surface >> 4) / 15.0, f64::from(surface & 15) / 15.0);
        mix(0x020208, along(self.dots, hue), glow)
    }

    /// A colour behind a thickness of haze from 0 to 1.
    pub(super) fn hazy(&self, colour: u32, thickness: f64) -> u32 {
        let veil = mix(self.air, self.sky[0].1, thickness);
        mix(colour, veil, thickness)
    }
}
