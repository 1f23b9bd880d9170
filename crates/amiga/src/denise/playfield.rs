//! From the bits of the planes to colours.

use super::control::{Control, EVEN_PLANES, Mode, ODD_PLANES};

/// Each colour register twice, which is a lores pixel.
pub(super) type Colors = [[u32; 2]; 256];

/// The bits of the planes for a stretch of hires pixels.
#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub bits: &'a [u8],
    /// They are known to come in equal pairs.
    pub paired: bool,
}

/// Paints `pixels` into `out`. `held` is the colour of the pixel before, for hold-and-modify.
#[inline(always)]
pub(super) fn paint(
    out: &mut [u32],
    pixels: Pixels,
    control: &Control,
    palette: &Colors,
    held: &mut u32,
) {
    if control.is_plain() {
        paint_plain(out, pixels, palette);
    } else {
        paint_any_mode(out, pixels, control, palette, held);
    }
}

#[inline(always)]
pub(super) fn paint_plain(out: &mut [u32], pixels: Pixels, palette: &Colors) {
    map(out, pixels, |bits| palette[usize::from(bits)]);
}

#[inline(never)]
pub(super) fn paint_any_mode(
    out: &mut [u32],
    pixels: Pixels,
    control: &Control,
    palette: &Colors,
    held: &mut u32,
) {
    let (mask, xor) = (control.shown_planes, control.xor());
    let color = |register: u8| palette[usize::from(register)];
    match control.mode {
        Mode::Plain => map(out, pixels, |bits| color(bits & mask ^ xor)),
        Mode::Dual => {
            let dual = Dual::new(control);
            map(out, pixels, |bits| color(dual.register(bits & mask) ^ xor))
        }
        Mode::HalfBrite | Mode::Plane5Alone => {
            map(out, pixels, |bits| match half_brite(bits & mask ^ xor, control.mode) {
                (register, true) => [halve(color(register)[0], control.aga); 2],
                (register, false) => color(register),
            })
        }
        Mode::Ham6 | Mode::Ham8 => map(out, pixels, |bits| {
            *held = hold_and_modify(*held, bits & mask, control, palette);
            [*held; 2]
        }),
    }
}

/// Asks `color` for each pixel in turn, but only once for the two halves of a lores pixel.
#[inline(always)]
fn map(out: &mut [u32], pixels: Pixels, mut color: impl FnMut(u8) -> [u32; 2]) {
    if pixels.paired {
        for (out, &[bits, _]) in out.as_chunks_mut().0.iter_mut().zip(pixels.bits.as_chunks().0) {
            *out = color(bits);
        }
    } else {
        for (out, &bits) in out.iter_mut().zip(pixels.bits) {
            *out = color(bits)[0];
        }
    }
}

/// The colour register that a pixel shows, if any, and whether at half brightness.
pub(super) fn register(bits: u8, control: &Control) -> (Option<u8>, bool) {
    let number = bits ^ control.xor();
    match control.mode {
        Mode::Plain => (Some(number), false),
        Mode::Dual => (Some(Dual::new(control).register(bits) ^ control.xor()), false),
        Mode::HalfBrite | Mode::Plane5Alone => {
            let (register, halved) = half_brite(number, control.mode);
            (Some(register), halved)
        }
        Mode::Ham6 | Mode::Ham8 => {
            let (operation, value) = ham_fields(number, control.mode);
            ((operation == 0).then_some(value), false)
        }
    }
}

/// Whether playfield 2 is the one that shows in a dual playfield.
pub(super) const fn shows_playfield_2(bits: u8, second_in_front: bool) -> bool {
    bits & EVEN_PLANES != 0 && (bits & ODD_PLANES == 0 || second_in_front)
}

/// How a dual playfield chooses its colours.
struct Dual {
    /// For the bits of the planes: the number in the playfield that shows, and above it 1 if that
    /// is playfield 2.
    choices: &'static [u8; 256],
    registers: [u8; 32],
}

impl Dual {
    fn new(control: &Control) -> Self {
        static CHOICES: [[u8; 256]; 2] = [Dual::choices(false), Dual::choices(true)];
        let mut registers: [u8; 32] = std::array::from_fn(|choice| choice as u8 % 16);
        let (first, is_shown) = (control.playfield_2_colors(), !control.has_illegal_priority());
        for register in &mut registers[16..] {
            *register = if is_shown { register.wrapping_add(first) } else { 0 };
        }
        Dual { choices: &CHOICES[usize::from(control.playfield_2_in_front())], registers }
    }

    const fn choices(second_in_front: bool) -> [u8; 256] {
        let (mut choices, mut index) = ([0; 256], 0);
        while index < 256 {
            let is_second = shows_playfield_2(index as u8, second_in_front);
            let bits = index as u8 >> is_second as u8;
            let number = bits & 1 | bits >> 1 & 2 | bits >> 2 & 4 | bits >> 3 & 8;
            choices[index] = (is_second as u8) << 4 | number;
            index += 1;
        }
        choices
    }

    #[inline(always)]
    fn register(&self, bits: u8) -> u8 {
        self.registers[usize::from(self.choices[usize::from(bits)] % 32)]
    }
}

/// The register, and whether its colour is halved.
fn half_brite(number: u8, mode: Mode) -> (u8, bool) {
    match number {
        _ if mode == Mode::Plane5Alone && number & 16 != 0 => (16, false),
        32..64 => (number - 32, true),
        _ => (number, false),
    }
}

fn halve(rgb: u32, aga: bool) -> u32 {
    if aga { rgb >> 1 & 0x7f7f7f } else { (rgb >> 1 & 0x070707) * 0x11 }
}

/// The operation and its value.
fn ham_fields(number: u8, mode: Mode) -> (u8, u8) {
    if mode == Mode::Ham8 { (number & 3, number >> 2) } else { (number >> 4 & 3, number & 15) }
}

#[inline(always)]
fn hold_and_modify(held: u32, planes: u8, control: &Control, palette: &Colors) -> u32 {
    let (operation, value) = ham_fields(planes ^ control.xor(), control.mode);
    let (bits, component) = match control.mode {
        Mode::Ham8 => (0xfc, value << 2),
        // As in FS-UAE, the XOR spares the value of a modify in HAM6.
        _ => (0xff, (planes & 15) * 0x11),
    };
    // Operation 0 sets the whole colour, and the others modify blue, red and green. Pictures mix
    // them too freely for a branch to be predicted.
    let changed = [0xffffff, bits, bits << 16, bits << 8][usize::from(operation)];
    let modified = u32::from(component) * 0x010101;
    let new =
        std::hint::select_unpredictable(operation == 0, palette[usize::from(value)][0], modified);
    held & !changed | new & changed
}
