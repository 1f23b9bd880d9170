//! The sequencer: the character clock, and which planes the CPU reaches.

use bus::port::sequencer::{CLOCKING_MODE, MAP_MASK, MEMORY_MODE};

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

    /// Periods of the crystal in one character clock.
    pub fn dots_a_character(&self) -> u32 {
        let mode = self.get(CLOCKING_MODE);
        let dots = if mode & 0x01 != 0 { 8 } else { 9 };
        if mode & 0x08 != 0 { dots * 2 } else { dots }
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
