//! The graphics controller: the latches, and the logic between the CPU's byte and the four planes.

use std::ops::Range;

use bus::port::graphics::{
    BIT_MASK, COLOR_COMPARE, COLOR_DONT_CARE, DATA_ROTATE, ENABLE_SET_RESET, MISCELLANEOUS, MODE,
    READ_MAP, SET_RESET,
};

use crate::memory::Cell;

#[derive(Clone, Debug)]
pub(crate) struct Graphics {
    pub index: u8,
    pub registers: [u8; 9],
    pub latches: Cell,
}

impl Graphics {
    pub const MODE_13H: Self = Graphics {
        index: 0,
        registers: [0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x05, 0x0f, 0xff],
        latches: [0; 4],
    };

    pub fn read(&self) -> Option<u8> {
        self.registers.get(usize::from(self.index)).copied()
    }

    pub fn write(&mut self, value: u8) {
        if let Some(register) = self.registers.get_mut(usize::from(self.index)) {
            *register = value;
        }
    }

    /// The CPU addresses that the card answers.
    #[inline]
    pub fn window(&self) -> Range<u32> {
        const WINDOWS: [Range<u32>; 4] =
            [0xa_0000..0xc_0000, 0xa_0000..0xb_0000, 0xb_0000..0xb_8000, 0xb_8000..0xc_0000];
        WINDOWS[usize::from(self.get(MISCELLANEOUS) >> 2 & 3)].clone()
    }

    /// An even address and the odd one after it share a plane offset.
    pub fn is_chain_odd_even(&self) -> bool {
        self.get(MISCELLANEOUS) & 0x02 != 0
    }

    /// The shift registers send whole bytes to the attribute controller.
    pub fn is_256_colour(&self) -> bool {
        self.get(MODE) & 0x40 != 0
    }

    /// The shift registers send two bits of a byte at a time, as on a CGA.
    pub fn is_interleaved(&self) -> bool {
        self.get(MODE) & 0x20 != 0
    }

    /// The plane that read mode 0 returns for `address`, outside chain-4.
    pub fn read_plane(&self, address: u32) -> usize {
        let plane = usize::from(self.get(READ_MAP) & 3);
        let is_odd_even = self.get(MODE) & 0x10 != 0;
        if is_odd_even { plane & 2 | address as usize & 1 } else { plane }
    }

    /// Latches `cell` and returns what the CPU reads.
    #[inline]
    pub fn load(&mut self, cell: Cell, plane: usize) -> u8 {
        self.latches = cell;
        if self.get(MODE) & 0x08 == 0 {
            return cell[plane];
        }
        // Read mode 1: a bit is set where every plane that counts has the wanted value.
        let different = u32::from_le_bytes(cell) ^ spread(self.get(COLOR_COMPARE));
        let [a, b, c, d] = (different & spread(self.get(COLOR_DONT_CARE))).to_le_bytes();
        !(a | b | c | d)
    }

    /// Whether [`combine`](Self::combine) gives every plane the CPU's byte unchanged.
    pub fn is_transparent(&self) -> bool {
        self.get(MODE) & 3 == 0
            && self.get(DATA_ROTATE) & 0x1f == 0
            && self.get(ENABLE_SET_RESET) & 0x0f == 0
            && self.get(BIT_MASK) == 0xff
    }

    /// What each plane is offered when the CPU writes `byte`. The four planes are worked on at
    /// once, as the bytes of a `u32`.
    pub fn combine(&self, byte: u8) -> Cell {
        let latches = u32::from_le_bytes(self.latches);
        let rotated = repeat(byte.rotate_right(u32::from(self.get(DATA_ROTATE) & 7)));
        let set_reset = spread(self.get(SET_RESET));
        let bit_mask = repeat(self.get(BIT_MASK));
        let (data, bit_mask) = match self.get(MODE) & 3 {
            0 => (select(spread(self.get(ENABLE_SET_RESET)), set_reset, rotated), bit_mask),
            1 => return self.latches,
            2 => (spread(byte), bit_mask),
            _ => (set_reset, bit_mask & rotated),
        };
        let data = match self.get(DATA_ROTATE) >> 3 & 3 {
            0 => data,
            1 => data & latches,
            2 => data | latches,
            _ => data ^ latches,
        };
        select(bit_mask, data, latches).to_le_bytes()
    }

    #[inline]
    fn get(&self, index: u8) -> u8 {
        self.registers[usize::from(index)]
    }
}

/// `ff` for each plane whose bit is set in `planes`, `00` for the others.
pub(crate) fn spread(planes: u8) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|plane| (planes >> plane & 1) * 0xff))
}

/// The bits of `ones` where `mask` is set, and of `zeros` elsewhere.
pub(crate) fn select(mask: u32, ones: u32, zeros: u32) -> u32 {
    ones & mask | zeros & !mask
}

fn repeat(byte: u8) -> u32 {
    u32::from_le_bytes([byte; 4])
}
