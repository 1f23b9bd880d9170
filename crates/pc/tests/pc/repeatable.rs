//! A program gives the same frames and sound however its run is cut, copied or watched. No program
//! makes the emulator panic or hang.

use bus::{Beam, Bus, Frame, Step};
use guest::{Computer, CpuObserver, CpuRegister, Flow, Input, Instruction, Status};
use host::InMemory;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rasterbox_pc::{Config, Pc, PcObserver};
use vga::Vga;

use super::code::*;
use super::{Drive, SEGMENT, load, load_from};

/// Ends the run before an instruction, once so many have run.
struct Countdown(u32);

impl CpuObserver for Countdown {
    fn pause_before(&mut self, _: Beam, _: Instruction) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_none()
    }
}

impl PcObserver for Countdown {}

/// All that can be seen of some frames.
type Film = Vec<(Frame, Vec<CpuRegister>, Status, Vec<[i16; 2]>, String)>;

fn film(mut pc: Pc, frames: u64, mut run: impl FnMut(&mut Pc)) -> Film {
    pc.enable_audio(8000);
    let mut frame = |number| {
        let key = "space".parse().unwrap();
        pc.input(if number % 2 == 0 { Input::Press(key) } else { Input::Release(key) });
        while pc.chips().beam().frame == number {
            run(&mut pc);
        }
        (
            pc.chips().frame().clone(),
            pc.registers(),
            pc.status().clone(),
            pc.take_audio(),
            pc.take_printed(),
        )
    };
    (0..frames).map(&mut frame).collect()
}

/// Returns the film, after checking it against one that goes from snapshot to snapshot.
fn assert_repeatable(pc: Pc, frames: u64, seed: u64) -> Film {
    let whole = film(pc.clone(), frames, |pc| _ = pc.run(u32::MAX));
    let mut random = Random::seed_from_u64(seed);
    let pieces = film(pc, frames, |pc| {
        let limit = random.random_range(1..4000);
        let clocks = match random.random() {
            true => pc.run(limit),
            false => pc.run_observed(limit, &mut Countdown(random.random_range(0..300))),
        };
        assert!(clocks <= limit);
        *pc = pc.clone();
    });
    assert!(whole == pieces, "seed {seed}");
    whole
}

#[test]
fn snapshots_at_random_instructions_give_the_same_frames() {
    let timer = [out(0x43, 0x34), out(0x40, 77), out(0x40, 1), out(0x61, 3)].concat();
    // It changes the palette and the note, and patches the number that the main loop adds.
    let handler: [&[u8]; 7] = [
        &[0x60, 0xe4, 0x40, 0xe6, 0x42], // pusha; in al, 40h; out 42h, al
        &mov(DX, 0x3c9),
        &[0xee, 0xfe, 0x06], // out dx, al; inc byte
        &(DATA + 0x31).to_le_bytes(),
        &out(0x20, 0x20),
        &[0x61],
        IRET,
    ];
    let mut handler = handler.concat();
    handler.resize(0x30, 0);
    let paint = forever(&[
        &[0x04, 1], // add al, 1
        &mov(CX, 333),
        &[0xf3, 0xaa, 0x50, 0xe4, 0x60, 0xaa, 0x58], // rep stosb; and port 60h too
    ]);
    let screen = [&int(0x10, 0x13)[..], &[0x68, 0x00, 0xa0, 0x07]].concat();
    let jump = [&mov(BX, DATA + 0x30)[..], &[0xff, 0xe3]].concat();
    let program = with_data(&[&screen, &hook(0x08), &timer, &jump], &[&handler, &paint]);
    for (seed, cycles) in [(0, 3000), (1, 7777), (2, 20_000)] {
        let pc = load_from(InMemory::default(), &program, Config { cycles }).unwrap();
        let film = assert_repeatable(pc, 6, seed);
        assert!(film[4].0 != film[5].0 && film[5].2 == Status::Running);
    }
}

/// Bytes alone soon stop at an invalid instruction, so these also make calls and use ports.
fn any_program(random: &mut Random) -> Vec<u8> {
    let mut piece = |_| {
        let (any, small) = (random.random::<u16>(), random.random_range(0..0x14));
        match random.random_range(0..12) {
            0 => int(0x10, small),
            1 | 2 => int(0x10, small << 8 | any & 0x37),
            3 => int(
                0x21,
                [0x02, 0x06, 0x09, 0x3d, 0x40, 0x42, 0x48, 0x49, 0x4a, 0x3b]
                    [usize::from(small / 2)]
                    << 8
                    | any & 3,
            ),
            4 => int([0x33, 0x1a][usize::from(any % 2)], small % 13),
            5 => out(
                [0x20, 0x21, 0x40, 0x42, 0x43, 0x43, 0x60, 0x61, 0x64, 0x92]
                    [usize::from(small / 2)],
                any as u8,
            ),
            6 => [
                mov(DX, [0x3c2, 0x3c4, 0x3ce, 0x3d4][usize::from(small % 4)]),
                mov(AX, any & 0xff1f),
                vec![0xef],
            ]
            .concat(),
            // mov byte [fs:], into the BIOS's variables
            7 => {
                vec![0x64, 0xc6, 0x06, 0x49 + small as u8 * 3 + (any >> 15) as u8, 0x04, any as u8]
            }
            8..=10 => mov([BX, CX, DX][usize::from(small % 3)], any >> (small % 16)),
            _ => any.to_le_bytes().into(),
        }
    };
    (0..60).flat_map(&mut piece).collect()
}

#[test]
fn random_programs_never_panic_or_hang_and_are_repeatable() {
    for seed in 0..60 {
        let mut random = Random::seed_from_u64(seed);
        let program = match seed % 2 {
            0 => (0..256).map(|_| random.random()).collect(),
            _ => any_program(&mut random),
        };
        let pc = load_from(InMemory::default(), &program, Config { cycles: 10_000 }).unwrap();
        assert_repeatable(pc, 3, seed);
    }
}

#[derive(Default)]
struct Log(Vec<String>);

impl CpuObserver for Log {
    fn pause_before(&mut self, _: Beam, instruction: Instruction) -> bool {
        self.0.push(format!("{:x}", instruction.address - SEGMENT));
        instruction.address == SEGMENT + 0x10f
    }

    fn flow(&mut self, _: Beam, flow: Flow) {
        self.0.push(format!("{flow:?}"));
    }

    fn wrote(&mut self, _: Beam, address: u32, bytes: &[u8]) {
        self.0.push(format!("{:x}={bytes:x?}", address - SEGMENT));
    }
}

impl PcObserver for Log {
    fn before_port(&mut self, beam: Beam, step: &Step, _: &Vga) {
        self.0.push(format!("{step} in clock {}", beam.clock));
    }

    fn wrote_video(&mut self, _: Beam, step: &Step, _: &Vga) {
        self.0.push(step.to_string());
    }

    fn repeat(&mut self, _: Beam, _: u32) {
        self.0.push("again".into());
    }
}

#[test]
fn an_observer_sees_each_instruction_and_access() {
    // call, pop es, mov cx, rep stosb, out, in, and again where it pauses.
    let code: [&[u8]; 4] =
        [&[0xe8, 0, 0, 0x07], &mov(CX, 2), &[0xf3, 0xaa, 0xe6, 0x80, 0xe4, 0x80, 0x90, 0x90], SPIN];
    let (mut pc, mut log) = (load(&code), Log::default());
    pc.run_observed(u32::MAX, &mut Countdown(1));
    [(0xfffc, 0x00), (0xfffd, 0xa9)].into_iter().for_each(|(at, byte)| pc.poke(SEGMENT + at, byte));
    // At 50,000 cycles a clock of text mode lasts 15.9 ticks, and the `out` takes 37.
    assert_eq!(pc.run_observed(u32::MAX, &mut log), 5);
    let wanted = "103, 104, 107, mem 0b8ffe 00, again, mem 0b8fff 00, 109, out 080 00 in clock 0, \
                  10b, in 080 in clock 2, 10d, 10e, 10f";
    assert_eq!(log.0.join(", "), wanted);
    assert_eq!(pc.get("ip"), 0x10f);

    let mut log = Log::default();
    load(&code).run_observed(1, &mut log);
    assert_eq!(log.0[..3], ["100", "fffc=[3, 1]", "Call"]);
}
