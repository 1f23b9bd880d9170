//! CLXDAT against the hardware manual's table, applied to one pixel at a time.

use bus::custom::*;
use bus::{AmigaBus, Bus, Model, Wait};
use rand::RngExt;

use crate::{Random, case, set, set_pointer, wait_for, write_words};

const WIDTH: usize = 320;

/// One row of a display. The sprites are 16 pixels wide, and `x` counts from the window's edge.
struct Row {
    planes: Vec<[u16; WIDTH / 16]>,
    sprites: [(usize, [u16; 2]); 8],
    is_dual: bool,
    clxcon: u16,
    clxcon2: u16,
}

impl Row {
    fn random(random: &mut Random, is_aga: bool) -> Row {
        let depth = random.random_range(1..=if is_aga { 8 } else { 6 });
        let sparse = |random: &mut Random| (0..3).fold(!0, |bits, _| bits & random.random::<u16>());
        Row {
            planes: (0..depth).map(|_| std::array::from_fn(|_| random.random())).collect(),
            sprites: std::array::from_fn(|_| {
                (random.random_range(100..130), [sparse(random), sparse(random)])
            }),
            is_dual: random.random(),
            clxcon: random.random(),
            clxcon2: if is_aga { random.random::<u16>() & 0xc3 } else { 0 },
        }
    }

    fn writes(&self) -> Vec<(u16, u16)> {
        let depth = self.planes.len() as u16;
        let bplcon0 = (depth & 7) << 12 | (depth & 8) << 1 | u16::from(self.is_dual) << 10;
        let mut writes = vec![
            (DIWSTRT, 0x5081),
            (DIWSTOP, 0x51c1),
            (DDFSTRT, 0x38),
            (DDFSTOP, 0xd0),
            (BPLCON0, bplcon0),
            (CLXCON2, 0x00c3),
            (CLXCON, self.clxcon),
            (DMACON, 0x8300),
        ];
        writes.extend(Some((CLXCON2, self.clxcon2)).filter(|_| self.clxcon2 != 0));
        for (at, &(x, [a, b])) in (0..).step_by(8).zip(&self.sprites) {
            let position = 0x80 + x as u16;
            let words = [(SPR0POS, position >> 1), (SPR0CTL, position & 1), (SPR0DATB, b)];
            writes.extend(words.into_iter().chain([(SPR0DATA, a)]).map(|(to, it)| (to + at, it)));
        }
        writes
    }

    fn clxdat_at(&self, x: usize) -> u16 {
        let bit = |word: u16, number: usize| word >> number & 1 != 0;
        let plane_matches = |plane: usize| {
            let (control, at) =
                if plane < 6 { (self.clxcon, plane) } else { (self.clxcon2, plane - 6) };
            let is_set = self.planes.get(plane).is_some_and(|row| bit(row[x / 16], 15 - x % 16));
            !bit(control, 6 + at) || bit(control, at) == is_set
        };
        let [odd, even] = [0, 1].map(|first| (first..8).step_by(2).all(plane_matches));
        let shows = |sprite: usize| {
            let (left, [a, b]) = self.sprites[sprite];
            (left..left + 16).contains(&x) && bit(a | b, 15 - (x - left))
        };
        let pairs =
            [0, 1, 2, 3].map(|n| shows(2 * n) || bit(self.clxcon, 12 + n) && shows(2 * n + 1));
        let [a, b, c, d] = pairs;
        let touches = [odd && even]
            .into_iter()
            .chain(pairs.map(|pair| pair && odd && (even || self.is_dual)))
            .chain(pairs.map(|pair| pair && even))
            .chain([a && b, a && c, a && d, b && c, b && d, c && d, true]);
        touches.enumerate().map(|(number, touch)| u16::from(touch) << number).sum()
    }
}

#[test]
fn clxdat_has_the_touches_of_every_pixel_until_it_is_read() {
    let (mut ever_set, mut ever_clear) = (0, 0);
    for seed in 0..400 {
        let (mut amiga, mut random) = case(seed);
        let row = Row::random(&mut random, amiga.model() == Model::Aga);
        for (plane, words) in row.planes.iter().enumerate() {
            let address = 0x2000 + 0x100 * plane as u32;
            write_words(&mut amiga, address, words);
            set_pointer(&mut amiga, bplpt(plane), address);
        }
        set(&mut amiga, &row.writes());
        wait_for(&mut amiga, Wait::Line(0x50));
        assert_eq!(amiga.read_register(CLXDAT), 0x8000, "seed {seed}: above the window");
        wait_for(&mut amiga, Wait::Delay(227 + 8));
        let expected = (0..WIDTH).fold(0, |clxdat, x| clxdat | row.clxdat_at(x));
        assert_eq!(amiga.read_register(CLXDAT), expected, "seed {seed}");
        assert_eq!(amiga.read_register(CLXDAT), 0x8000, "seed {seed}: read again");
        (ever_set, ever_clear) = (ever_set | expected, ever_clear | !expected);
    }
    assert_eq!((ever_set, ever_clear), (0xffff, 0x7fff));
}
