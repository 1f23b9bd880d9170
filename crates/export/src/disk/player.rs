//! Assembles the boot block, the loader and the player of `roms/disk/` for one disk.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::io;
use std::path::Path;

use assembler::{Linked, Options};
use bus::custom;

use super::action::Action;

pub const BOOT_BLOCK_BYTES: usize = 1024;
/// The registers that are free once the disk has been read, in the order in which `movem` fills them.
const SPARE: [&str; 12] = ["d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a1", "a2", "a3", "a4"];
/// Routines are found by a signed word, so they must end within 32 KiB of the workspace's start.
const ROOM_FOR_RUNS: usize = 24 << 10;

/// A run of registers without its values: whether it first waits for the blitter, and the offsets.
type Shape = (bool, Vec<u16>);

/// Where things lie in the machine. `roms/disk/boot.s` explains each.
pub struct Memory {
    pub chip_bytes: u32,
    pub chip_workspace: Option<u32>,
    pub mfm_buffer: u32,
}

pub struct Player {
    code: Linked,
    labels: BTreeMap<String, u32>,
    runs: BTreeMap<Shape, u16>,
}

impl Player {
    /// `actions` are all that it will do, so that the commonest runs get routines of their own.
    pub fn assemble<'a>(memory: &Memory, actions: impl Iterator<Item = &'a Action>) -> Player {
        let shapes = commonest_shapes(actions);
        let mut files = |path: &Path| {
            let text = match path.file_name().and_then(|name| name.to_str()) {
                Some("boot.s") => include_str!("../../../../roms/disk/boot.s").to_owned(),
                Some("loader.s") => include_str!("../../../../roms/disk/loader.s").to_owned(),
                Some("player.s") => include_str!("../../../../roms/disk/player.s").to_owned(),
                Some("memory.i") => format!(
                    "CHIP_BYTES = {}\nCHIP_WORKSPACE = {}\nMFM_BUFFER = {}\n",
                    memory.chip_bytes,
                    memory.chip_workspace.unwrap_or(0),
                    memory.mfm_buffer
                ),
                Some("runs.s") => shapes.iter().enumerate().map(run_source).collect(),
                _ => return Err(io::Error::from(io::ErrorKind::NotFound)),
            };
            Ok(text.into_bytes())
        };
        let program = assembler::assemble(Path::new("boot.s"), &mut files, &Options::default());
        let code = program.unwrap_or_else(|error| panic!("our own source: {error}")).link(0);
        let labels: BTreeMap<String, u32> = code.labels.iter().cloned().collect();
        let runs = shapes.into_iter().enumerate();
        let runs = runs.map(|(n, shape)| (shape, labels[&format!("run_{n}")] as u16)).collect();
        Player { code, labels, runs }
    }

    /// The workspace, up to the stream.
    pub fn bytes(&self) -> &[u8] {
        &self.code.bytes[..self.offset("stream").into()]
    }

    /// Where a label lies in the workspace. This is how the stream names a routine.
    pub fn offset(&self, label: &str) -> u16 {
        self.labels[label] as u16
    }

    /// The routine that takes just the values of these writes, if there is one.
    pub fn run(&self, after_blit: bool, writes: &[(u16, u16)]) -> Option<u16> {
        self.runs.get(&shape(after_blit, writes)).copied()
    }

    /// The ROM runs a block whose longs add up, with their carries, to all ones.
    pub fn boot_block(&self) -> Vec<u8> {
        let mut block = self.bytes()[..BOOT_BLOCK_BYTES].to_vec();
        let sum = block.as_chunks().0.iter().fold(0_u32, |sum, &long| {
            let (sum, carry) = sum.overflowing_add(u32::from_be_bytes(long));
            sum + u32::from(carry)
        });
        block[4..8].copy_from_slice(&(!sum).to_be_bytes());
        block
    }
}

fn shape(after_blit: bool, writes: &[(u16, u16)]) -> Shape {
    (after_blit, writes.iter().map(|&(offset, _)| offset).collect())
}

/// As many as there is room for, of those that make the most writes.
fn commonest_shapes<'a>(actions: impl Iterator<Item = &'a Action>) -> Vec<Shape> {
    let mut uses = BTreeMap::<Shape, usize>::new();
    for action in actions {
        if let Action::Registers { after_blit, writes } = action {
            *uses.entry(shape(*after_blit, writes)).or_default() += 1;
        }
    }
    let mut shapes: Vec<_> = uses.into_iter().filter(|&(_, count)| count > 1).collect();
    shapes.sort_by_key(|((_, registers), count)| Reverse(registers.len() * count));
    let mut bytes = 0;
    let has_room = |(_, registers): &Shape| {
        // An instruction for each register, and the rest of the longest routine.
        bytes += 4 * registers.len() + 40;
        bytes <= ROOM_FOR_RUNS
    };
    shapes.into_iter().map(|(shape, _)| shape).take_while(has_room).collect()
}

/// In the macros of `roms/disk/player.s`.
fn run_source((number, (after_blit, registers)): (usize, &Shape)) -> String {
    let name = |&offset: &u16| custom::name(offset).map_or(offset.to_string(), str::to_owned);
    let mut source = format!("run_{number}:\n");
    let (early, late) =
        registers.split_at(if *after_blit { registers.len().min(SPARE.len()) } else { 0 });
    if *after_blit {
        _ = writeln!(source, "\tfetch\t{}\n\tawait_blitter", SPARE[..early.len()].join("/"));
    }
    for (spare, register) in SPARE.iter().zip(early) {
        _ = writeln!(source, "\tput\t{spare},{}", name(register));
    }
    let mut late = late.iter().peekable();
    while let Some(register) = late.next() {
        let size = if late.next_if_eq(&&(register + 2)).is_some() { 'l' } else { 'w' };
        _ = writeln!(source, "\tput_next.{size}\t{}", name(register));
    }
    source + "\tgo_on\n"
}
