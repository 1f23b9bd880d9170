//! A short cut for loops that wait: for the beam, the blitter, a button or a flag in memory.
//!
//! Programs spend much of each frame in those. One turn of such a loop is taped, with the bus
//! cycles of each instruction. In further turns an instruction is played from the tape if the slots
//! of all its cycles are known in advance, and is otherwise left to the interpreter. Both take the
//! same time and give the same result.

mod operation;

use bus::custom;

use super::access::{CpuBus, Event, read_cycle};
use super::clock::TICKS_A_SLOT;
use super::core::{Checkpoint, Core};
use super::memory::{ADDRESS_MASK, Region};
use operation::Operation;

/// Instructions in the longest loop that is taped.
pub(super) const LONGEST_LOOP: usize = 12;

/// An instruction that the interpreter has just run.
pub(super) struct Recording {
    before: Checkpoint,
    opcode: u16,
    branched: bool,
    events: Vec<Event>,
}

impl Recording {
    /// There is none if waiting loops have no instruction of this kind.
    pub fn new(before: Checkpoint, core: &Core, events: Vec<Event>) -> Option<Self> {
        let opcode = core.ir as u16;
        let branched = Operation::decode(opcode, &|_| Some(0))?.branches(core);
        Some(Recording { before, opcode, branched, events })
    }

    /// Tells the 68000's prefetch, which reads on after the opcode, from its other reads.
    fn mark_prefetches(&mut self, next_pc: u32) {
        let ahead = self.before.pc & ADDRESS_MASK..(next_pc & ADDRESS_MASK) + 4;
        for event in &mut self.events {
            if let Event::Read { address, bytes: 2, data } = *event
                && (self.branched || ahead.contains(&address))
            {
                *event = Event::Code { address, word: data as u16 };
            }
        }
    }
}

/// A bus cycle.
#[derive(Clone, Copy)]
struct Beat {
    /// Ticks of work before it.
    work: u64,
    region: Region,
    /// The bytes of the operand that it reads, or 0 for code.
    bytes: u8,
    address: u32,
}

pub(super) struct Taped {
    pub before: Checkpoint,
    operation: Operation,
    branched: bool,
    /// If not, it is always left to the interpreter.
    is_playable: bool,
    needs_slots: bool,
    beats: Vec<Beat>,
    /// Ticks of work after the last beat.
    work: u64,
}

pub(super) struct Tape {
    pub instructions: Vec<Taped>,
    /// The address of each word of code, and the word that the CPU read there.
    code: Vec<(u32, u16)>,
}

impl Tape {
    pub fn new(mut turn: Vec<Recording>, bus: &CpuBus) -> Option<Self> {
        for index in (0..turn.len()).filter(|_| !bus.wide) {
            let next_pc = turn[(index + 1) % turn.len()].before.pc;
            turn[index].mark_prefetches(next_pc);
        }
        let code = turn.iter().flat_map(|one| &one.events).filter_map(|event| match *event {
            Event::Code { address, word } => Some((address, word)),
            _ => None,
        });
        let code: Vec<_> = code.collect();
        let instructions = turn.iter().map(|one| Taped::new(one, &code, bus));
        Some(Tape { instructions: instructions.collect::<Option<_>>()?, code })
    }

    /// Plays from instruction `next` on, and returns the first that is left to the interpreter.
    #[inline(never)]
    pub fn play(&self, mut next: usize, core: &mut Core, bus: &mut CpuBus) -> usize {
        let (first, now) = (&self.instructions[next], bus.clock.now);
        if !first.is_playable || bus.clock.next_cycle() > now {
            return next;
        }
        let devices = &mut bus.devices;
        if first.needs_slots
            && (devices.chips.blitter_busy() || !devices.renew_leeway(bus.clock.slot()))
        {
            return next;
        }
        // Nothing can change the code for as long as the slots that it is read in are known.
        if !self.is_still_the_code(bus) {
            return next;
        }
        while self.instructions[next].play(core, bus) {
            next = if next + 1 < self.instructions.len() { next + 1 } else { 0 };
        }
        core.go_to(&self.instructions[next].before);
        next
    }

    fn is_still_the_code(&self, bus: &CpuBus) -> bool {
        self.code.iter().all(|&(address, word)| bus.peek_code(address) == Some(word))
    }
}

impl Taped {
    fn new(recording: &Recording, code: &[(u32, u16)], bus: &CpuBus) -> Option<Self> {
        let &Recording { before, opcode, branched, .. } = recording;
        let operation = Operation::decode(opcode, &|number| {
            let address = before.pc.wrapping_add(2 + 2 * number) & ADDRESS_MASK;
            code.iter().find(|&&(at, _)| at == address).map(|&(_, word)| word)
        })?;
        // A copy of the clock turns the CPU's clocks into ticks, with bus cycles of no length.
        let (mut beats, mut clock) = (Vec::new(), bus.clock.clone());
        let mut last = clock.next_cycle();
        clock.now = last;
        for &event in &recording.events {
            let mut beat = |address, bytes| {
                let region = bus.memory.region(address);
                let work = clock.now - std::mem::replace(&mut last, clock.now);
                clock.pass_cycle(read_cycle(region, false), last);
                beats.push(Beat { work, region, bytes, address });
            };
            match event {
                Event::Read { address, bytes, .. } => beat(address, bytes),
                // The 68020 plays a tape only from its cache.
                Event::Code { .. } if bus.wide => {}
                Event::Code { address, .. } => beat(address, 0),
                Event::Work(clocks) => clock.work(clocks),
                Event::End(clocks) => clock.finish(clocks),
            }
        }
        let strobes = |beat: &Beat| {
            beat.region == Region::Registers && beat.address as u16 & 0x1fe >= custom::DSKPTH
        };
        let reads = || beats.iter().filter(|beat| beat.bytes > 0);
        let is_playable = !operation.writes_memory()
            && !reads().any(strobes)
            && reads().count() <= 2
            && reads().map(|beat| u32::from(beat.bytes)).sum::<u32>() == operation.bytes_read();
        let needs_slots = beats.iter().any(|beat| beat.region.is_shared());
        let work = clock.now - last;
        Some(Taped { before, operation, branched, is_playable, needs_slots, beats, work })
    }

    /// Runs the instruction and says so, or else changes nothing.
    #[inline(always)]
    fn play(&self, core: &mut Core, bus: &mut CpuBus) -> bool {
        if !self.is_playable || self.operation.branches(core) != self.branched {
            return false;
        }
        let (mut now, mut times, mut count) = (bus.clock.now, [(0, 0); 2], 0);
        for (index, beat) in self.beats.iter().enumerate() {
            let foreseen = bus.devices.foresee(now + beat.work, beat.region, bus.clock.bus_cycle);
            let Some((seen, done)) = foreseen else { return false };
            now = done;
            if beat.bytes > 0 {
                times[count % 2] = (index, seen);
                count += 1;
            }
        }
        now += self.work;
        // This also spares the question of when it looked at the interrupt pins.
        if now / TICKS_A_SLOT >= bus.devices.quiet_until {
            return false;
        }
        bus.clock.now = now;
        let mut read = 0_u32;
        for &(index, time) in &times[..count] {
            let Beat { region, address, bytes, .. } = self.beats[index];
            read = read.unbounded_shl(8 * u32::from(bytes))
                | bus.read_at(time, region, address, bytes);
        }
        self.operation.compute(core, read);
        true
    }
}
