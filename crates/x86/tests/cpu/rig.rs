//! A CPU with plain memory at every address, and ports that read `ff`.

use std::collections::HashMap;

use rasterbox_x86::{Bus, Processor};

#[derive(Default)]
pub struct UpperMemory(HashMap<u32, u8>);

impl Bus for UpperMemory {
    fn read(&mut self, address: u32, size: u32) -> u32 {
        (0..size).map(|index| u32::from(self.peek(address + index)) << (8 * index)).sum()
    }

    fn peek(&self, address: u32) -> u8 {
        self.0.get(&address).copied().unwrap_or(0)
    }

    fn is_rom(&self, _: u32) -> bool {
        false
    }

    fn write(&mut self, address: u32, size: u32, value: u32) {
        self.0.extend((address..address + size).zip(value.to_le_bytes()));
    }

    fn input(&mut self, _: u16, size: u32, _: u64) -> u32 {
        u32::MAX >> (32 - 8 * size)
    }

    fn output(&mut self, _: u16, _: u32, _: u32, _: u64) -> bool {
        false
    }

    fn is_a20_on(&self) -> bool {
        true
    }
}

#[derive(Default)]
pub struct Rig {
    pub cpu: Processor,
    pub bus: UpperMemory,
}

impl Rig {
    pub fn poke(&mut self, address: u32, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.cpu.write(&mut self.bus, address, 1, byte.into());
        }
    }

    pub fn peek<const SIZE: usize>(&self, address: u32) -> [u8; SIZE] {
        std::array::from_fn(|index| self.cpu.peek(&self.bus, address + index as u32))
    }
}
