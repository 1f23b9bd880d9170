//! The blitter against a model that works one bit at a time.

use bus::custom::*;
use bus::{AmigaBus, Bus, Wait};
use rand::{Rng, RngExt};
use rasterbox_amiga::Amiga;

use crate::{Random, case, set, set_pointer, wait_for};

const BLITTER_ON: (u16, u16) = (DMACON, dmacon::SET | dmacon::DMAEN | dmacon::BLTEN);
const POINTERS: [u16; 4] = [BLTAPTH, BLTBPTH, BLTCPTH, BLTDPTH];
const MODULOS: [u16; 4] = [BLTAMOD, BLTBMOD, BLTCMOD, BLTDMOD];
/// Each channel works in its own stretch of this many bytes.
const AREA: usize = 0x1000;

/// An area blit. Arrays are in the order A, B, C, D.
#[derive(Debug)]
struct Area {
    used: [bool; 4],
    pointers: [usize; 4],
    modulos: [i16; 4],
    constants: [u16; 3],
    shifts: [usize; 2],
    masks: [u16; 2],
    minterms: u8,
    descending: bool,
    /// Whether the fill is exclusive, and its carry.
    fill: Option<(bool, bool)>,
    width: usize,
    height: usize,
}

impl Area {
    fn random(random: &mut Random) -> Area {
        let descending = random.random();
        let used: [bool; 4] = std::array::from_fn(|_| random.random_ratio(3, 4));
        Area {
            used,
            pointers: [0, 1, 2, 3].map(|channel| channel * AREA + AREA / 2),
            modulos: std::array::from_fn(|_| random.random_range(-30..30)),
            constants: random.random(),
            shifts: [
                random.random_range(0..16),
                if used[1] { random.random_range(0..16) } else { 0 },
            ],
            masks: random.random(),
            minterms: random.random(),
            descending,
            fill: (descending && random.random()).then(|| random.random()),
            width: random.random_range(1..=40),
            height: random.random_range(1..=12),
        }
    }

    fn start(&self, amiga: &mut Amiga) {
        let channels = self.used.iter().fold(0, |bits, &used| bits << 1 | u16::from(used));
        let fill = self
            .fill
            .map_or(0, |(exclusive, carry)| 8 << u16::from(exclusive) | u16::from(carry) << 2);
        let con0 = (self.shifts[0] as u16) << 12 | channels << 8 | u16::from(self.minterms);
        let con1 = (self.shifts[1] as u16) << 12 | fill | u16::from(self.descending) << 1;
        set(amiga, &[(BLTCON0, con0), (BLTCON1, con1)]);
        set(amiga, &[(BLTAFWM, self.masks[0]), (BLTALWM, self.masks[1])]);
        for channel in 0..4 {
            set_pointer(amiga, POINTERS[channel], self.pointers[channel] as u32);
            amiga.write_register(MODULOS[channel], self.modulos[channel] as u16);
        }
        let [a, b, c] = self.constants;
        set(amiga, &[(BLTADAT, a), (BLTBDAT, b), (BLTCDAT, c)]);
        amiga.write_register(BLTSIZE, (self.height << 6 | self.width) as u16);
    }

    /// The address of a channel's word, counted through the whole blit.
    fn address(&self, channel: usize, word: usize) -> usize {
        let modulo = isize::from(self.modulos[channel] & !1);
        let distance = 2 * word as isize + (word / self.width) as isize * modulo;
        self.pointers[channel].wrapping_add_signed(if self.descending {
            -distance
        } else {
            distance
        })
    }

    /// The place in its word of a bit, counted through the whole blit in its direction.
    fn place(&self, bit: usize) -> usize {
        if self.descending { bit % 16 } else { 15 - bit % 16 }
    }

    fn source_bit(&self, ram: &[u8], channel: usize, bit: usize) -> bool {
        let shift = self.shifts.get(channel).copied().unwrap_or(0);
        let Some(bit) = bit.checked_sub(shift) else { return false };
        let (address, column) = (self.address(channel, bit / 16), bit / 16 % self.width);
        let fetched = u16::from_be_bytes([ram[address], ram[address + 1]]);
        let word = if self.used[channel] { fetched } else { self.constants[channel] };
        let is_set = |word: u16| word >> self.place(bit) & 1 != 0;
        let masked_out = column == 0 && !is_set(self.masks[0])
            || column == self.width - 1 && !is_set(self.masks[1]);
        is_set(word) && !(channel == 0 && masked_out)
    }

    /// Does the blit, and returns whether its result was all zeros.
    fn model(&self, ram: &mut [u8]) -> bool {
        let (mut inside, mut all_zero) = (false, true);
        for bit in 0..16 * self.width * self.height {
            let term = (0..3)
                .fold(0, |term, channel| 2 * term + u8::from(self.source_bit(ram, channel, bit)));
            let mut result = self.minterms >> term & 1 != 0;
            if let Some((exclusive, carry)) = self.fill {
                if bit % (16 * self.width) == 0 {
                    inside = carry;
                }
                inside ^= result;
                result = inside || result && !exclusive;
            }
            all_zero &= !result;
            if self.used[3] {
                let byte = &mut ram[self.address(3, bit / 16) + 1 - self.place(bit) / 8];
                let place = self.place(bit) % 8;
                *byte = *byte & !(1 << place) | u8::from(result) << place;
            }
        }
        all_zero
    }
}

#[test]
fn area_blits_match_the_model() {
    for seed in 0..2 {
        let (mut amiga, mut random) = case(seed);
        set(&mut amiga, &[BLITTER_ON]);
        for _ in 0..1000 {
            let mut expected = vec![0; 4 * AREA];
            random.fill_bytes(&mut expected);
            amiga.write(0, &expected);
            let blit = Area::random(&mut random);
            let all_zero = blit.model(&mut expected);

            blit.start(&mut amiga);
            assert_ne!(amiga.read_register(DMACONR) & dmacon::BBUSY, 0);
            wait_for(&mut amiga, Wait::Blit);
            assert!(amiga.chip_ram()[..4 * AREA] == expected, "{blit:?}");
            let flags = amiga.read_register(DMACONR) & (dmacon::BBUSY | dmacon::BZERO);
            assert_eq!(flags, if all_zero { dmacon::BZERO } else { 0 }, "{blit:?}");
            for (channel, pointer) in POINTERS.into_iter().enumerate() {
                let words = if blit.used[channel] { blit.width * blit.height } else { 0 };
                let left_at = usize::from(amiga.register(pointer + 2));
                assert_eq!(left_at, blit.address(channel, words), "{blit:?}");
            }
        }
    }
}

#[test]
fn lines_have_the_dots_nearest_to_the_true_line() {
    const SIDE: i32 = 128;
    const ROW_BYTES: i32 = SIDE / 8;
    let (mut amiga, mut random) = case(0);
    set(&mut amiga, &[BLITTER_ON, (BLTAFWM, 0xffff), (BLTCMOD, ROW_BYTES as u16)]);
    for _ in 0..1000 {
        let [x, y, to_x, to_y] = std::array::from_fn(|_| random.random_range(0..SIDE));
        let (texture, one_dot): (u16, bool) = random.random();
        let (dx, dy) = (to_x - x, to_y - y);
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));

        let mut expected = [0; (SIDE * ROW_BYTES) as usize];
        let mut last_row = None;
        for dot in 0..=long {
            let along =
                |delta: i32| delta.signum() * ((2 * dot * delta.abs() + long) / (2 * long).max(1));
            let (x, y) = (x + along(dx), y + along(dy));
            let first_in_row = last_row.replace(y) != Some(y);
            if texture << (dot % 16) & 0x8000 != 0 && (first_in_row || !one_dot) {
                expected[(y * ROW_BYTES + x / 8) as usize] |= 0x80 >> (x % 8);
            }
        }

        let octant = match dx.abs() >= dy.abs() {
            true => 0x10 | u16::from(dy < 0) << 3 | u16::from(dx < 0) << 2,
            false => u16::from(dx < 0) << 3 | u16::from(dy < 0) << 2,
        };
        let error = 4 * short - 2 * long;
        let con1 = 0xf001 | u16::from(error < 0) << 6 | octant | u16::from(one_dot) << 1;
        let start = (y * ROW_BYTES + x / 16 * 2) as u32;
        amiga.fill(0, expected.len() as u32, 0);
        set_pointer(&mut amiga, BLTCPTH, start);
        set_pointer(&mut amiga, BLTDPTH, start);
        set(&mut amiga, &[(BLTCON0, (x as u16 % 16) << 12 | 0x0bca), (BLTCON1, con1)]);
        set(&mut amiga, &[(BLTADAT, 0x8000), (BLTBDAT, texture), (BLTAPTL, error as u16)]);
        set(&mut amiga, &[(BLTAMOD, (4 * (short - long)) as u16), (BLTBMOD, (4 * short) as u16)]);
        amiga.write_register(BLTSIZE, (long as u16 + 1) << 6 | 2);
        wait_for(&mut amiga, Wait::Blit);
        assert!(amiga.chip_ram()[..expected.len()] == expected, "({x}, {y}) to ({to_x}, {to_y})");
    }
}

#[test]
fn writes_land_as_the_blit_goes_and_only_with_dma_on() {
    let mut amiga = Amiga::ocs();
    let filled_words =
        |amiga: &Amiga| amiga.chip_ram().iter().take_while(|&&byte| byte == 0xff).count() / 2;
    set(&mut amiga, &[(BLTCON0, 0x01ff), (BLTSIZE, 100 << 6 | 20)]);
    assert_eq!(amiga.run(Wait::Blit, u32::MAX).rest, Some(Wait::Blit));
    assert_eq!(filled_words(&amiga), 0);

    // A word takes 2 of the 223 slots that refresh leaves in a line.
    set(&mut amiga, &[BLITTER_ON]);
    wait_for(&mut amiga, Wait::Line(10));
    assert!(filled_words(&amiga).abs_diff(10 * 223 / 2) <= 2);
    wait_for(&mut amiga, Wait::Blit);
    assert_eq!(filled_words(&amiga), 2000);
    assert_ne!(amiga.read_register(INTREQR) & 0x0040, 0);
}
