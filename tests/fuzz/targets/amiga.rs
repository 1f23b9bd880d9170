//! Any accesses leave the Amiga running, and the fast path equal to the slot-by-slot one.
#![no_main]

use amiga::{Amiga, Observer};
use bus::{AmigaBus, Bus, Wait};
use libfuzzer_sys::arbitrary::{self, Arbitrary};

#[derive(Arbitrary, Debug)]
enum Access {
    Register(u8, u16),
    Memory(u8, [u8; 8]),
    Fill(u32, u16, u8),
    Delay(u16),
}

struct Watcher;

impl Observer for Watcher {}

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<Access>)| {
    let (is_aga, accesses) = input;
    let mut fast = if is_aga { Amiga::aga() } else { Amiga::ocs() };
    let mut plain = fast.clone();
    for access in accesses {
        for amiga in [&mut fast, &mut plain] {
            match access {
                Access::Register(index, value) => amiga.write_register(2 * u16::from(index), value),
                Access::Memory(address, bytes) => amiga.write(2 * u32::from(address), &bytes),
                Access::Fill(address, count, byte) => amiga.fill(address >> 10, count.into(), byte),
                Access::Delay(_) => {}
            }
        }
        if let Access::Delay(clocks) = access {
            let wait = Wait::Delay(u32::from(clocks / 8));
            assert_eq!(fast.run(wait, u32::MAX), plain.run_observed(wait, u32::MAX, &mut Watcher));
        }
    }
    plain.run_observed(Wait::Frame, u32::MAX, &mut Watcher);
    assert!(fast.run_frame() == plain.frame(), "the pictures differ");
    assert!(fast.chip_ram() == plain.chip_ram(), "chip RAM differs");
});
