//! The VGA's data paths with no shortcuts: four arrays, a plane at a time, a pixel at a time.
//! It takes only its register values from the card under test.

use bus::Step;
use rasterbox_vga::{Unit, Vga};

fn bit(value: u8, number: usize) -> bool {
    value >> number & 1 != 0
}

fn all_or_none(is_set: bool) -> u8 {
    if is_set { 0xff } else { 0x00 }
}

pub struct Model {
    planes: [Vec<u8>; 4],
    latches: [u8; 4],
}

impl Model {
    pub fn new() -> Self {
        Model { planes: std::array::from_fn(|_| vec![0; 0x1_0000]), latches: [0; 4] }
    }

    pub fn planes(&self, offset: u16) -> [u8; 4] {
        self.planes.each_ref().map(|plane| plane[usize::from(offset)])
    }

    pub fn read(&mut self, vga: &Vga, address: u32) -> u8 {
        let Some(offset) = decode(vga, address) else { return 0xff };
        let graphics = vga.registers(Unit::Graphics);
        self.latches = self.planes(offset);
        if bit(graphics[5], 3) {
            let matches = |pixel, plane| {
                !bit(graphics[7], plane)
                    || bit(self.latches[plane], pixel) == bit(graphics[2], plane)
            };
            let pixels = (0..8).filter(|&pixel| (0..4).all(|plane| matches(pixel, plane)));
            return pixels.map(|pixel| 1 << pixel).sum();
        }
        let plane = match (bit(vga.registers(Unit::Sequencer)[4], 3), bit(graphics[5], 4)) {
            (true, _) => address as u8 & 3,
            (false, true) => graphics[4] & 2 | address as u8 & 1,
            (false, false) => graphics[4] & 3,
        };
        self.latches[usize::from(plane)]
    }

    pub fn write(&mut self, vga: &Vga, step: &Step) {
        let (first, bytes) = match *step {
            Step::Mem { address, ref bytes } => (address, bytes.clone()),
            Step::Fill { address, count, byte } => (address, vec![byte; count as usize]),
            _ => panic!("{step} is not a write"),
        };
        let sequencer = vga.registers(Unit::Sequencer);
        for (address, byte) in (first..).zip(bytes) {
            let Some(offset) = decode(vga, address) else { continue };
            let interleave = if bit(sequencer[4], 3) {
                4
            } else if bit(sequencer[4], 2) {
                1
            } else {
                2
            };
            for plane in 0..4 {
                if bit(sequencer[2], plane) && plane % interleave == address as usize % interleave {
                    self.planes[plane][usize::from(offset)] = self.written(vga, plane, byte);
                }
            }
        }
    }

    fn written(&self, vga: &Vga, plane: usize, byte: u8) -> u8 {
        let graphics = vga.registers(Unit::Graphics);
        let latch = self.latches[plane];
        let rotated = byte.rotate_right(u32::from(graphics[3]) % 8);
        let set_reset = all_or_none(bit(graphics[0], plane));
        let (source, mask) = match graphics[5] % 4 {
            0 if bit(graphics[1], plane) => (set_reset, graphics[8]),
            0 => (rotated, graphics[8]),
            1 => (0, 0),
            2 => (all_or_none(bit(byte, plane)), graphics[8]),
            _ => (set_reset, graphics[8] & rotated),
        };
        let functions = [source, source & latch, source | latch, source ^ latch];
        functions[usize::from(graphics[3] / 8 % 4)] & mask | latch & !mask
    }
}

/// The plane offset of a CPU address.
fn decode(vga: &Vga, address: u32) -> Option<u16> {
    let miscellaneous = vga.registers(Unit::Graphics)[6];
    let windows = [(0xa_0000, 128), (0xa_0000, 64), (0xb_0000, 32), (0xb_8000, 32)];
    let (base, kibibytes) = windows[usize::from(miscellaneous / 4 % 4)];
    let place = address.checked_sub(base).filter(|&place| place < kibibytes * 1024)?;
    let offset = if bit(vga.registers(Unit::Sequencer)[4], 3) {
        place / 4 * 4 + place / 0x4000 % 4
    } else if bit(miscellaneous, 1) {
        place / 2 * 2 + place / 0x1_0000
    } else {
        place
    };
    Some(offset as u16)
}

/// The colour of column `x` on a line whose address counter starts at `row_address`.
pub fn pixel(vga: &Vga, row_address: u16, x: u16) -> u32 {
    let (crtc, attribute) = (vga.registers(Unit::Crtc), vga.registers(Unit::Attribute));
    let x = x + u16::from(attribute[0x13] % 8 / 2);
    let count = u32::from(row_address.wrapping_add(x / 4));
    let offset = match (bit(crtc[0x14], 6), bit(crtc[0x17], 6), bit(crtc[0x17], 5)) {
        (true, _, _) => count * 4 + count / 0x1000 % 4,
        (false, true, _) => count,
        (false, false, true) => count * 2 + count / 0x8000,
        (false, false, false) => count * 2 + count / 0x2000 % 2,
    };
    let value = vga.planes(offset as u16)[usize::from(x % 4)];
    let [high, low] = [value / 16, value % 16].map(|dot| attribute[usize::from(dot)] % 16);
    let colour = vga.dac_colour((high * 16 + low) & vga.pel_mask());
    colour.into_iter().fold(0, |pixel, level| pixel * 256 + u32::from(level * 4 + level / 16))
}
