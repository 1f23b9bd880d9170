//! The table of plane combinations.

use bus::Model;
use bus::custom::{BPLCON0, BPLCON2, BPLCON3, BPLCON4};

use crate::Chips;

/// What one combination of plane bits shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    Colour {
        number: u8,
        rgb: u32,
    },
    HalfBrite {
        number: u8,
        rgb: u32,
    },
    /// Hold-and-modify changes this component of the pixel before: `0xff0000` for red.
    Modify {
        component: u32,
    },
}

impl Combination {
    pub fn rgb(self) -> u32 {
        match self {
            Combination::Colour { rgb, .. } | Combination::HalfBrite { rgb, .. } => rgb,
            Combination::Modify { component } => component & 0x606060,
        }
    }
}

/// The table of plane combinations with the registers as they stand: an entry for each value of
/// the planes that are on, plane 1 being its lowest bit.
pub fn combinations(chips: Chips) -> Vec<Combination> {
    const HAM: u16 = 0x0800;
    const DUAL_PLAYFIELD: u16 = 0x0400;
    const PF2_IN_FRONT: u16 = 0x0040;
    const KILL_HALF_BRITE: u16 = 0x0200;
    let Some(amiga) = chips.amiga() else { return Vec::new() };
    let is_aga = chips.model() == Model::Aga;
    let [con0, con2, con3, con4] =
        [BPLCON0, BPLCON2, BPLCON3, BPLCON4].map(|it| amiga.register(it));
    let planes = match is_aga {
        true if con0 & 0x10 != 0 => 8,
        true => con0 >> 12 & 7,
        false => (con0 >> 12 & 7).min(6),
    };
    let flip = if is_aga { (con4 >> 8) as u8 } else { 0 };
    let second_base =
        if is_aga { [0, 2, 4, 8, 16, 32, 64, 128][usize::from(con3 >> 10 & 7)] } else { 8 };
    let has_half_brite = planes == 6 && !(is_aga && con2 & KILL_HALF_BRITE != 0);
    let colour =
        |number: u8| Combination::Colour { number, rgb: amiga.palette()[usize::from(number)] };
    let modify = |control: u8| Combination::Modify {
        component: [0xff, 0xff0000, 0xff00][usize::from(control) - 1],
    };
    let combination = |value: u8| {
        let flipped = value ^ flip;
        if con0 & HAM != 0 {
            let (control, data) = if planes > 6 {
                (flipped & 3, flipped >> 2)
            } else {
                (flipped >> 4 & 3, flipped & 15)
            };
            return if control == 0 { colour(data) } else { modify(control) };
        }
        if con0 & DUAL_PLAYFIELD != 0 {
            let gather = |bits: u8| (0..4).map(|at| (bits >> (2 * at) & 1) << at).sum::<u8>();
            let (first, second) = (gather(value), gather(value >> 1));
            let shows_second = second != 0 && (first == 0 || con2 & PF2_IN_FRONT != 0);
            return colour(if shows_second { second_base + second } else { first } ^ flip);
        }
        if has_half_brite && flipped & 32 != 0 {
            let number = flipped & !32;
            let half = colour(number).rgb() >> 1;
            let rgb = if is_aga { half & 0x7f7f7f } else { (half >> 4 & 0x070707) * 17 };
            return Combination::HalfBrite { number, rgb };
        }
        colour(flipped)
    };
    (0..1u16 << planes).map(|value| combination(value as u8)).collect()
}
