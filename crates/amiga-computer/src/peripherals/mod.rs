//! What is wired to the CPU besides memory and the chips: nothing so far.

use amiga::Amiga;

#[derive(Clone, Default)]
pub struct Peripherals;

impl Peripherals {
    pub fn read_cia(&mut self, _: u32, _: &mut Amiga) -> u8 {
        0xff
    }

    pub fn write_cia(&mut self, _: u32, _: u8, _: &mut Amiga) {}

    pub fn next_event(&self) -> u64 {
        u64::MAX
    }

    pub fn catch_up(&mut self, _: &mut Amiga) {}

    pub fn read_register(&mut self, _: u16, _: &Amiga) -> Option<u16> {
        None
    }

    pub fn write_register(&mut self, _: u16, _: u16) {}
}
