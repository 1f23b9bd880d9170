//! The sequencer: the character clock, and which planes the CPU reaches.

use bus::port::sequencer::{CHARACTER_MAP, CLOCKING_MODE, MAP_MASK, MEMORY_MODE};

#[derive(Clone, Debug)]
pub(crate) struct Sequencer {
    pub index: u8,
    pub registers: [u8; 5],
}

impl Sequencer {
    pub const MODE_13H: Self = Sequencer { index: 0, registers: [0x03, 0x01, 0x0f, 0x00, 0x0e] };

    pub fn read(&self) -> Option<u8> {
        self.registers.get(usize::from(self.index)).copied()
    }

    pub fn write(&mut self, value: u8) {
        if let Some(register) = self.registers.get_mut(usize::from(self.index)) {
            *register = value;
        }
    }

    pub fn dots_a_character(&self) -> u8 {
        if self.get(CLOCKING_MODE) & 0x01 != 0 { 8 } else { 9 }
    }

    /// Periods of the crystal in one character clock.
    pub fn periods_a_character(&self) -> u32 {
        let periods_a_dot = if self.get(CLOCKING_MODE) & 0x08 != 0 { 2 } else { 1 };
        u32::from(self.dots_a_character()) * periods_a_dot
    }

    /// Where a font starts in plane 2. A character's bright bit chooses between two.
    pub fn font_offset(&self, is_bright: bool) -> u16 {
        let maps = u16::from(self.get(CHARACTER_MAP));
        let (quarter, half) = if is_bright { (maps >> 2, maps >> 5) } else { (maps, maps >> 4) };
        (quarter & 3) << 14 | (half & 1) << 13
    }

    pub fn is_screen_off(&self) -> bool {
        self.get(CLOCKING_MODE) & 0x20 != 0
    }

    /// A bit for each plane that the CPU may write.
    pub fn map_mask(&self) -> u8 {
        self.get(MAP_MASK) & 0x0f
    }

    /// The low two bits of a CPU address choose the plane.
    pub fn is_chain_4(&self) -> bool {
        self.get(MEMORY_MODE) & 0x08 != 0
    }

    /// Even addresses are written to planes 0 and 2, odd ones to planes 1 and 3.
    pub fn is_odd_even(&self) -> bool {
        self.get(MEMORY_MODE) & 0x04 == 0
    }

    fn get(&self, index: u8) -> u8 {
        self.registers[usize::from(index)]
    }
}
