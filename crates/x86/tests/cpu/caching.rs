//! No program can tell that instructions are decoded only once, or where a run is cut.

use rand::{RngExt, SeedableRng};
use rasterbox_x86::Register::{Ax, Bx, Cs, Sp};

use super::{Random, Rig};

#[test]
fn a_loop_sees_its_own_patches() {
    let mut rig = Rig::default();
    rig.run(&[
        0xb9, 100, 0, // mov cx, 100
        0xff, 0x06, 0x08, 0x01, // inc word [the number below]
        0x05, 0, 0, // add ax, 0
        0xe2, 0xf7, // loop
    ]);
    assert_eq!(rig.cpu.registers[Ax], 5050);
}

#[test]
fn one_routine_can_be_reached_through_two_segments() {
    let mut rig = Rig::default();
    rig.cpu.registers[Sp] = 0x1000;
    rig.poke(0x500, &[0xe8, 0, 0, 0x58, 0x01, 0xc3, 0xcb]); // ax = ip, bx += ax, retf
    rig.run(&[0x9a, 0x00, 0x05, 0, 0, 0x9a, 0, 0, 0x50, 0]); // call 0:500h, call 50h:0
    assert_eq!([rig.cpu.registers[Bx], rig.cpu.registers[Cs]], [0x503 + 0x3, 0]);
}

/// A clone forgets what was decoded, so cloning after each tick is a plain interpreter.
#[test]
fn random_code_runs_the_same_with_and_without_the_cache() {
    const TICKS: u64 = 400;
    for seed in 0..60 {
        let mut random = Random::seed_from_u64(seed);
        // With all registers 0, it mostly writes over itself.
        let code: Vec<u8> = (0..0x200).map(|_| random.random()).collect();
        let [mut cached, mut plain] = [(); 2].map(|_| Rig::default());
        for (rig, is_plain) in [(&mut cached, false), (&mut plain, true)] {
            rig.poke(0, &code);
            while rig.cpu.time < TICKS {
                let end = if is_plain { rig.cpu.time + 1 } else { TICKS };
                if rig.cpu.run(&mut rig.bus, end).is_some() {
                    rig.cpu.ip = rig.cpu.ip.wrapping_add(1);
                }
                if is_plain {
                    rig.cpu = rig.cpu.clone();
                }
            }
        }
        let state =
            |rig: &Rig| (rig.cpu.registers.clone(), rig.cpu.ip, rig.cpu.flags.word(), rig.cpu.time);
        assert_eq!(state(&cached), state(&plain), "seed {seed}");
        assert!(
            cached.cpu.memory_in_use().iter().zip(plain.cpu.memory_in_use()).all(|(a, b)| a == b)
        );
    }
}
