//! Random bytes as code, arguments, executable or disk are refused or run, with no panic or hang.

use guest::{Computer, Status};
use host::InMemory;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::*;
use crate::disks::{boot_disk, dos_disk, seal};

const ROUNDS: u64 = 100;

/// Runs what `make` gives for each seed, and says how many of those were loaded.
fn survivors(make: impl Fn(&mut Xoshiro256PlusPlus) -> Vec<u8>) -> usize {
    let survives = |&seed: &u64| {
        let bytes = make(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let config = if seed % 2 == 0 { A500 } else { A1200 };
        let Ok(mut computer) = load_among(&bytes, config, InMemory::default()) else {
            return false;
        };
        assert_eq!(computer.run(20_000), 20_000, "seed {seed}");
        let mut said = computer.take_printed() + &computer.take_warnings().concat();
        if let Status::Stopped { cause, .. } = computer.status() {
            said += cause;
        }
        assert_eq!(host::printable(&said), said, "seed {seed}");
        true
    };
    (0..ROUNDS).filter(survives).count()
}

fn damage(bytes: &mut [u8], places: usize, random: &mut Xoshiro256PlusPlus) {
    for _ in 0..places {
        bytes[random.random_range(0..bytes.len())] = random.random();
    }
}

#[test]
fn as_code() {
    // Each exception goes on a word further, or else few of the bytes would run.
    let source = "
 lea $8.w,a0
 moveq #22-1,d0
vectors: move.l #onwards,(a0)+
 dbf d0,vectors
 move.l #onwards,$80.w
 trap #0
onwards: addq.l #2,place
 move.l place,a0
 lea $7000,sp
 lea $dff000,a1
 lea $bfd000,a2
 jmp (a0)
place: dc.l code
code: dcb.b 2000,$55";
    let template = executable(source);
    let start = template.windows(8).position(|bytes| bytes == [0x55; 8]).unwrap();
    let loaded = survivors(|random| {
        let mut bytes = template.clone();
        bytes[start..start + 2000].fill_with(|| random.random());
        bytes
    });
    assert_eq!(loaded, ROUNDS as usize);
}

#[test]
fn as_arguments_of_every_call() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for library in ["exec", "dos", "graphics", "intuition", "utility", "mathffp", "mathtrans"] {
        let source = format!(
            " open {library}\n movem.l arguments(pc),d0-d4/a0-a3/a5\n jmp (a6,a5.l)\n\
             arguments: ds.l 10\nnoise: ds.l 64"
        );
        for config in [A500, A1200] {
            let start = load(&executable(&source), config);
            let (arguments, noise) = (label(&start, "arguments"), label(&start, "noise"));
            for (_, offset) in assembler::system::functions(library) {
                let mut value = || match random.random_range(0..6) {
                    0 => 0,
                    1 => u32::MAX - random.random_range(0..8),
                    2 => random.random_range(0..300),
                    3 => random.random(),
                    _ => noise + 4 * random.random_range(0..32),
                };
                let mut longs: Vec<u32> = (0..74).map(|_| value()).collect();
                longs[9] = offset as u32;
                let mut computer = start.clone();
                let bytes = longs.into_iter().flat_map(u32::to_be_bytes);
                (arguments..).zip(bytes).for_each(|(address, byte)| computer.poke(address, byte));
                assert_eq!(computer.run(3000), 3000);
            }
        }
    }
}

#[test]
fn as_an_executable() {
    let sound = executable(" open dos\n lea list,a0\n section list,data_c\nlist: dc.l list");
    let loaded = survivors(|random| {
        let mut bytes = sound.clone();
        damage(&mut bytes[4..], 12, random);
        bytes
    });
    assert!((10..ROUNDS as usize - 10).contains(&loaded), "{loaded} were loaded");
}

#[test]
fn as_a_boot_block_or_a_file_system() {
    let script = "cd demo\nif not exists x\ntype y\nendif\nexecute y\nx";
    let sound = dos_disk(0, script, &[("x", executable("")), ("y", b"echo a\nx".to_vec())]);
    let blank = boot_disk("", 0);
    let loaded = survivors(|random| {
        if random.random_range(0..4) == 0 {
            let mut disk = blank.clone();
            disk[12..1024].fill_with(|| random.random());
            seal(&mut disk);
            return disk;
        }
        // Links that lead to blocks in use make circles.
        let mut disk = sound.clone();
        for _ in 0..4 {
            let field = [8, 24, 308, 324, 496, 504][random.random_range(0..6)];
            let place = 512 * random.random_range(880..892) + field;
            disk[place..place + 4]
                .copy_from_slice(&random.random_range(880..892_u32).to_be_bytes());
        }
        damage(&mut disk[880 * 512..892 * 512], 30, random);
        disk
    });
    assert_eq!(loaded, ROUNDS as usize);
}

#[test]
fn a_script_that_runs_itself_lets_time_pass() {
    let mut computer = load(&dos_disk(0, "execute s/startup-sequence", &[]), A500);
    run_frames(&mut computer, 2);
    assert_eq!(*computer.status(), Status::Running);
}
