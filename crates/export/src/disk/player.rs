//! The player: threaded code. Its stream is a routine's offset in the workspace, then the values
//! that the routine reads, and so on. A0 is the place in the stream.
//!
//! A 68000 has little time for a frame's blits, so each common run of register writes, such as
//! the eight of a blitter line, gets a routine of its own, and the stream holds only its values.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bus::custom::{DMACONR, VPOSR};

use super::action::Action;
use super::boot::custom;
use super::loader::Loader;
use super::m68000::Operand::*;
use super::m68000::Size::*;
use super::m68000::When::*;
use super::m68000::*;

/// Registers that are free once the disk has been read, in the order in which `movem` fills them.
#[rustfmt::skip]
const SPARE: [Operand; 11] = [
    Data(D0), Data(D1), Data(D2), Data(D3), Data(D4), Data(D5), Data(D6), Data(D7),
    Address(A1), Address(A2), Address(A3),
];
const LONGEST_RUN: usize = 32;
/// Routines are found by a signed word.
const ROUTINES_END: usize = 0x7e00;

/// The offset of each routine.
struct Routines {
    wait_frame: u16,
    wait_top: u16,
    wait_beam: u16,
    wait_blitter: u16,
    register: u16,
    poke: u16,
    copy: u16,
    fill: u16,
    load: u16,
    stop_drive: u16,
    jump: u16,
    runs: BTreeMap<Shape, u16>,
}

/// A run without its values: whether it starts by waiting for the blitter, and its registers.
type Shape = (bool, Vec<u16>);

/// Adds the player to `code`, and returns it all with a stream that does `intro` once and then
/// `body` for ever.
pub fn finish(mut code: Code, loader: &Loader, intro: &[Action], body: &[Action]) -> Vec<u8> {
    let [stream_start] = code.labels();
    code.lea(Near(stream_start), A0);
    next_routine(&mut code);
    let mut routines = fixed_routines(&mut code, loader);
    for shape in shapes_by_use(body) {
        if code.length() < ROUTINES_END {
            let offset = routine(&mut code, |code| write_run(code, &shape));
            routines.runs.insert(shape, offset);
        }
    }
    code.put(stream_start);

    let mut stream = Stream(code.finish());
    runs(intro).for_each(|run| stream.run(run, &routines));
    let body_start = stream.0.len() as u32;
    runs(body).for_each(|run| stream.run(run, &routines));
    stream.word(routines.jump).long(body_start);
    stream.0
}

fn next_routine(code: &mut Code) {
    code.mov(Word, Next(A0), D0);
    code.jmp(Indexed(A5, D0));
}

fn routine(code: &mut Code, body: impl FnOnce(&mut Code)) -> u16 {
    let offset = code.length() as u16;
    body(code);
    next_routine(code);
    offset
}

fn fixed_routines(code: &mut Code, loader: &Loader) -> Routines {
    // Bit 8 of the line number is set from line 256 to the end of the frame.
    let wait_while_bit_8 = |code: &mut Code, is: When| {
        let again = code.here();
        code.btst(0, custom(VPOSR + 1));
        code.branch(is, again);
    };
    // Reads an address to A1 and a count less one to D1, then repeats `round`.
    let repeat = |code: &mut Code, round: fn(&mut Code)| {
        code.mov(Long, Next(A0), A1);
        code.mov(Word, Next(A0), D1);
        let again = code.here();
        round(code);
        code.dbra(D1, again);
    };
    Routines {
        wait_frame: routine(code, |code| {
            wait_while_bit_8(code, Zero);
            wait_while_bit_8(code, NotZero);
        }),
        wait_top: routine(code, |code| wait_while_bit_8(code, NotZero)),
        wait_beam: routine(code, |code| {
            code.mov(Long, Next(A0), D1);
            let again = code.here();
            code.mov(Long, custom(VPOSR), D0);
            code.and(Long, Value(0x1_ffff), D0);
            code.cmp(Long, D1, D0);
            code.branch(Lower, again);
        }),
        wait_blitter: routine(code, wait_blitter),
        register: routine(code, |code| {
            code.mov(Word, Next(A0), D0);
            code.mov(Word, Next(A0), Indexed(A6, D0));
        }),
        poke: routine(code, |code| {
            repeat(code, |code| {
                code.mov(Word, Next(A0), D0);
                code.mov(Word, Next(A0), Indexed(A1, D0));
            });
        }),
        copy: routine(code, |code| repeat(code, |code| code.mov(Long, Next(A0), Next(A1)))),
        fill: routine(code, |code| {
            code.mov(Long, Next(A0), D0);
            repeat(code, |code| code.mov(Long, D0, Next(A1)));
        }),
        load: routine(code, |code| {
            code.mov(Long, Next(A0), A1);
            code.jsr(Near(loader.unpack));
        }),
        stop_drive: routine(code, |code| loader.stop_drive(code)),
        jump: routine(code, |code| {
            code.mov(Long, At(A0), A0);
            code.add(Long, A5, A0);
        }),
        runs: BTreeMap::new(),
    }
}

fn wait_blitter(code: &mut Code) {
    // The first Agnus can report an idle blitter just after the start, so read twice.
    code.tst(Word, custom(DMACONR));
    let again = code.here();
    code.btst(6, custom(DMACONR));
    code.branch(NotZero, again);
}

fn write_run(code: &mut Code, (waits, registers): &Shape) {
    let mut registers = &registers[..];
    if *waits {
        // The values are fetched while the last blit still runs, so that the next starts sooner.
        let early;
        (early, registers) = registers.split_at(registers.len().min(SPARE.len()));
        code.load_words(A0, &SPARE[..early.len()]);
        wait_blitter(code);
        for (spare, &register) in SPARE.into_iter().zip(early) {
            code.mov(Word, spare, custom(register));
        }
    }
    let mut registers = registers.iter().peekable();
    while let Some(&register) = registers.next() {
        let has_neighbour = registers.next_if_eq(&&(register + 2)).is_some();
        code.mov(if has_neighbour { Long } else { Word }, Next(A0), custom(register));
    }
}

/// Cuts the actions into runs of register writes, each with the blitter wait before it, and
/// single other actions.
fn runs(actions: &[Action]) -> impl Iterator<Item = &[Action]> {
    let joined = |a: &Action, b: &Action| {
        matches!((a, b), (Action::WaitBlitter | Action::Register { .. }, Action::Register { .. }))
    };
    actions.chunk_by(joined).flat_map(|run| run.chunks(LONGEST_RUN))
}

fn writes(run: &[Action]) -> impl Iterator<Item = (u16, u16)> {
    run.iter().filter_map(|action| match *action {
        Action::Register { offset, value } => Some((offset, value)),
        _ => None,
    })
}

fn shape(run: &[Action]) -> Shape {
    (run[0] == Action::WaitBlitter, writes(run).map(|(offset, _)| offset).collect())
}

/// The shapes of all runs, those that make the most writes first.
fn shapes_by_use(actions: &[Action]) -> Vec<Shape> {
    let mut uses = BTreeMap::<Shape, usize>::new();
    for shape in runs(actions).map(shape).filter(|(_, registers)| !registers.is_empty()) {
        *uses.entry(shape).or_default() += 1;
    }
    let mut shapes: Vec<_> = uses.into_iter().collect();
    shapes.sort_by_key(|((_, registers), count)| Reverse(registers.len() * count));
    shapes.into_iter().map(|(shape, _)| shape).collect()
}

struct Stream(Vec<u8>);

impl Stream {
    fn word(&mut self, word: u16) -> &mut Self {
        self.0.extend(word.to_be_bytes());
        self
    }

    fn long(&mut self, long: u32) -> &mut Self {
        self.0.extend(long.to_be_bytes());
        self
    }

    /// What `repeat` reads.
    fn rounds(&mut self, address: u32, count: usize) -> &mut Self {
        self.long(address).word((count - 1) as u16)
    }

    fn run(&mut self, run: &[Action], routines: &Routines) {
        match routines.runs.get(&shape(run)) {
            Some(&routine) => {
                _ = writes(run).fold(self.word(routine), |s, (_, value)| s.word(value))
            }
            None => run.iter().for_each(|action| self.action(action, routines)),
        }
    }

    fn action(&mut self, action: &Action, routines: &Routines) {
        match *action {
            Action::WaitFrame => self.word(routines.wait_frame),
            Action::WaitTop => self.word(routines.wait_top),
            Action::WaitBeam { line, clock } => {
                self.word(routines.wait_beam).long(u32::from(line) << 8 | u32::from(clock))
            }
            Action::WaitBlitter => self.word(routines.wait_blitter),
            Action::Register { offset, value } => {
                self.word(routines.register).word(offset).word(value)
            }
            Action::Poke { base, ref words } => {
                self.word(routines.poke).rounds(base, words.len());
                words.iter().fold(self, |stream, &(at, word)| stream.word(at).word(word))
            }
            Action::Copy { address, ref longs } => {
                self.word(routines.copy).rounds(address, longs.len());
                longs.iter().fold(self, |stream, &long| stream.long(long))
            }
            Action::Fill { address, count, long } => {
                self.word(routines.fill).long(long).rounds(address, count as usize)
            }
            Action::Load { address } => self.word(routines.load).long(address),
            Action::StopDrive => self.word(routines.stop_drive),
        };
    }
}
