//! The CPU against plain models, on seeded random operands. What a 286 has too is checked against a
//! real chip by `examples/single_step.rs`.

mod caching;
mod integer;
mod rig;
mod x87;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rasterbox_x86::Exit;
use rig::Rig;

const CODE: u16 = 0x100;
const HLT: u8 = 0xf4;

impl Rig {
    /// Runs `code` at 0000:0100 to its end.
    fn run(&mut self, code: &[u8]) {
        self.poke(CODE.into(), &[code, &[HLT]].concat());
        self.cpu.ip = CODE;
        let end = self.cpu.time + 100_000;
        assert_eq!(self.cpu.run(&mut self.bus, end), Some(Exit::Halt), "{code:02x?}");
    }

    fn long(&self, address: u32) -> u32 {
        u32::from_le_bytes(self.peek(address))
    }
}

/// Often next to a power of two, where carries and signs turn.
fn any_long(random: &mut Random) -> u32 {
    let near_power = (1u32 << random.random_range(0..32)).wrapping_sub(random.random_range(0..2));
    match random.random_range(0..5) {
        0 => near_power,
        1 => near_power.wrapping_neg(),
        2 => random.random::<u32>() >> random.random_range(0..32),
        _ => random.random(),
    }
}
