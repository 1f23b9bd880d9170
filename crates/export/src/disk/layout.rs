//! Fits a recording into the machine's memory, and that onto a disk.
//!
//! ```text
//! track 0      the boot block
//! track 1 on   the player with the start of its stream, then chip RAM as the loop starts, with
//!              the rest of the stream in its gaps; all packed
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use bus::custom::{BEAMCON0, VPOSW};
use bus::{AmigaBus, Bus, Model};

use super::action::{self, Action};
use super::player::{BOOT_BLOCK_BYTES, Memory, Player};
use super::recording::Recording;
use super::repeats::{Item, Repeats};
use super::rewind::set_going;
use super::sound;
use super::stream::{Full, Place, Stream};
use super::tape::Tape;
use crate::memory_use::MemoryUse;

const TRACK_BYTES: usize = 11 * 512;
pub const DISK_BYTES: usize = 160 * TRACK_BYTES;
/// Enough for what the loader reads of one track.
const MFM_BUFFER_BYTES: u32 = 0x3400;
const EXTRA_RAM_BYTES: u32 = 512 << 10;
/// The most that the workspace takes of chip RAM.
const CHIP_WORKSPACE_BYTES: u32 = 128 << 10;
const SMALLEST_GAP: usize = 2 << 10;
/// A call takes time, so short repeats, in bytes, are called only if the room is needed.
const SHORTEST_CALLED: [usize; 2] = [256, 12];

/// What was too small, and the lines that take the most of it, each with its share in percent.
#[derive(Clone, Debug)]
pub struct Excess {
    pub place: &'static str,
    pub lines: Vec<(String, usize)>,
}

/// The used part of the disk with the first `frames` of a recording.
pub fn lay_out(recording: &Recording, frames: usize) -> Result<Vec<u8>, Excess> {
    let (tape, order) = (&recording.tape, recording.order(frames));
    let room = Room::of(recording);
    let player = Player::assemble(&room.memory, order.iter().map(|&place| tape.action(place)));
    let repeats = Repeats::find(order, tape.actions.len() as u32);
    let attempt = |shortest| {
        let bodies = repeats.bodies(|place| tape.action(place).least_bytes(), shortest);
        let excess = |place| Excess { place, lines: largest_lines(tape, &bodies) };
        let stream = write_stream(recording, &room, &player, &bodies);
        let image = pack(&stream.map_err(|Full| excess(room.name))?, &room, &player);
        // The loader reads a track ahead, and the head must not go past the last one.
        (image.len() <= DISK_BYTES - TRACK_BYTES)
            .then_some(image)
            .ok_or_else(|| excess("an 880 KiB disk"))
    };
    attempt(SHORTEST_CALLED[0]).or_else(|_| attempt(SHORTEST_CALLED[1]))
}

/// The memory that the scene leaves to the player.
struct Room {
    name: &'static str,
    memory: Memory,
    workspace_bytes: u32,
    /// In chip RAM, the largest first.
    gaps: Vec<Range<u32>>,
}

impl Room {
    fn of(recording: &Recording) -> Room {
        let model = recording.start.0.model();
        let chip_bytes = model.memory().end;
        let mfm_buffer = chip_bytes - MFM_BUFFER_BYTES;
        let gaps = recording.memory_use.stretches(false).into_iter();
        let gaps = gaps.map(|gap| gap.start.max(BOOT_BLOCK_BYTES as u32)..gap.end.min(mfm_buffer));
        let mut gaps: Vec<_> = gaps.filter(|gap| gap.len() >= SMALLEST_GAP).collect();
        gaps.sort_by_key(|gap| Reverse(gap.len()));
        let mut memory = Memory { chip_bytes, chip_workspace: None, mfm_buffer };
        if model == Model::Ocs {
            return Room {
                name: "an A500 with 1 MiB",
                memory,
                workspace_bytes: EXTRA_RAM_BYTES,
                gaps,
            };
        }
        // It goes as high as it can, furthest from what the scene may grow into.
        let workspace_bytes =
            gaps.first().map_or(0, |gap| CHIP_WORKSPACE_BYTES.min(gap.len() as u32));
        if let Some(largest) = gaps.first_mut() {
            largest.end -= workspace_bytes;
            memory.chip_workspace = Some(largest.end);
        }
        gaps.retain(|gap| gap.len() >= SMALLEST_GAP);
        Room { name: "an A1200's chip RAM", memory, workspace_bytes, gaps }
    }
}

/// The start-up, which jumps over the bodies that are called, to the last one: the loop.
fn write_stream<'a>(
    recording: &Recording,
    room: &'a Room,
    player: &'a Player,
    bodies: &[Vec<Item>],
) -> Result<Stream<'a>, Full> {
    let mut stream =
        Stream::new(player, room.workspace_bytes, recording.start.0.chip_ram(), &room.gaps);
    stream.actions(&start_up(recording, room).iter().collect::<Vec<_>>())?;
    stream.jump(stream.place)?;
    let Place::Workspace(start_up_end) = stream.place else { return Err(Full) };
    let mut starts = Vec::new();
    for body in bodies {
        let (start, mut actions) = (stream.place, Vec::new());
        starts.push(start);
        for item in body {
            match *item {
                Item::Plain(place) => actions.push(recording.tape.action(place)),
                Item::Call(earlier) => {
                    stream.actions(&std::mem::take(&mut actions))?;
                    stream.call(starts[earlier])?;
                }
            }
        }
        stream.actions(&actions)?;
        if starts.len() < bodies.len() {
            stream.routine("go_back", &[])?;
        } else {
            stream.jump(start)?;
            stream.redirect(start_up_end, start);
        }
    }
    Ok(stream)
}

/// Brings a machine in any state to the loop's start.
fn start_up(recording: &Recording, room: &Room) -> Vec<Action> {
    const PAL: u16 = 0x0020;
    const LONG_FRAME: u16 = 0x8000;
    let (start, Memory { chip_workspace, mfm_buffer, .. }) = (&recording.start, &room.memory);
    let taken = chip_workspace.map_or(0..0, |address| address..address + room.workspace_bytes);
    let mut actions: Vec<Action> = action::clear(0, taken.start).collect();
    actions.extend(action::clear(taken.end, *mfm_buffer));
    actions.push(Action::LoadChipRam);
    // Only now is the top of chip RAM free of the disk's raw data.
    let top = start.0.chip_ram()[*mfm_buffer as usize..].as_chunks().0;
    let top = (*mfm_buffer..).step_by(2).zip(top.iter().map(|&word| u16::from_be_bytes(word)));
    actions.extend(action::write_words(&top.collect::<Vec<_>>()));

    actions.extend([
        Action::registers([(BEAMCON0, PAL)]),
        Action::PictureDone,
        Action::WaitFrame,
        // VPOSW also sets bit 8 of the line, so it is written where that is 0 already.
        Action::WaitBeam { line: 32, clock: 0 },
        Action::registers([(VPOSW, LONG_FRAME)]),
        Action::registers(start.writes(None)),
        Action::PictureDone,
    ]);
    actions.extend(sound::resume(start));
    actions.extend(set_going(start));
    actions
}

/// As `unpack` and `load_chip_ram` in `roms/disk/` read it.
fn pack(stream: &Stream, room: &Room, player: &Player) -> Vec<u8> {
    let part = |bytes: &[u8]| {
        [&(bytes.len() as u32).to_be_bytes()[..], &lz4_flex::block::compress(bytes)].concat()
    };
    let mut image = player.boot_block();
    image.resize(TRACK_BYTES, 0);
    image.extend(part(&stream.workspace[player.offset("player").into()..]));
    let chip_ram = &stream.chip_ram[..room.memory.mfm_buffer as usize];
    for used in MemoryUse::of(chip_ram).stretches(true) {
        image.extend(used.start.to_be_bytes());
        image.extend(part(&chip_ram[used.start as usize..used.end as usize]));
    }
    image.extend(u32::MAX.to_be_bytes());
    image
}

fn largest_lines(tape: &Tape, bodies: &[Vec<Item>]) -> Vec<(String, usize)> {
    const MOST_LINES: usize = 3;
    const LEAST_PERCENT: usize = 5;
    let mut bytes = BTreeMap::<_, usize>::new();
    for item in bodies.iter().flatten() {
        if let Item::Plain(place) = *item
            && let (action, Some(origin)) = &tape.actions[place as usize]
        {
            *bytes.entry((origin.file(), origin.line())).or_default() += action.least_bytes();
        }
    }
    let total: usize = bytes.values().sum();
    let shares =
        bytes.into_iter().map(|((file, line), own)| (format!("{file}:{line}"), own * 100 / total));
    let mut shares: Vec<_> = shares.collect();
    shares.sort_by_key(|&(_, percent)| Reverse(percent));
    let large = shares.iter().filter(|&&(_, percent)| percent >= LEAST_PERCENT).count();
    shares.truncate(large.clamp(1, MOST_LINES));
    shares
}
