//! Writes [`Action`]s as the words that `roms/disk/player.s` reads, wherever memory is free.

use std::ops::Range;

use super::action::Action;
use super::player::Player;

const JUMP_BYTES: usize = 6;
/// The most rounds of one routine, so that little of a gap's end is left over.
const MOST_ROUNDS: usize = 256;
/// An index register counts as signed.
const REACH: Range<u32> = 0..0x8000;

/// A place in the stream.
#[derive(Clone, Copy)]
pub enum Place {
    Workspace(u32),
    ChipRam(u32),
}

/// Memory is full.
pub struct Full;

pub struct Stream<'a> {
    player: &'a Player,
    pub workspace: Vec<u8>,
    /// The scene's own bytes, with more of the stream in their gaps.
    pub chip_ram: Vec<u8>,
    pub place: Place,
    /// The bytes left at `place`.
    room: usize,
    gaps: &'a [Range<u32>],
}

impl<'a> Stream<'a> {
    pub fn new(
        player: &'a Player,
        workspace_bytes: u32,
        chip_ram: &[u8],
        gaps: &'a [Range<u32>],
    ) -> Self {
        let workspace = player.bytes().to_vec();
        let place = Place::Workspace(workspace.len() as u32);
        let room = (workspace_bytes as usize).saturating_sub(workspace.len());
        Stream { player, workspace, chip_ram: chip_ram.to_vec(), place, room, gaps }
    }

    pub fn call(&mut self, target: Place) -> Result<(), Full> {
        self.put(&self.transfer(["call_near", "call_far"], target))
    }

    pub fn jump(&mut self, target: Place) -> Result<(), Full> {
        self.put(&self.transfer(["jump_near", "jump_far"], target))
    }

    /// Changes where the jump that ends at `end` of the workspace leads.
    pub fn redirect(&mut self, end: u32, target: Place) {
        let bytes = as_bytes(&self.transfer(["jump_near", "jump_far"], target));
        self.workspace[end as usize - JUMP_BYTES..end as usize].copy_from_slice(&bytes);
    }

    pub fn routine(&mut self, name: &str, values: &[u16]) -> Result<(), Full> {
        self.put(&[&[self.player.offset(name)], values].concat())
    }

    pub fn actions(&mut self, mut actions: &[&Action]) -> Result<(), Full> {
        while !actions.is_empty() {
            actions = &actions[self.first_of(actions)?..];
        }
        Ok(())
    }

    /// Writes the first action, with any that the same routine can do, and gives their number.
    fn first_of(&mut self, actions: &[&Action]) -> Result<usize, Full> {
        match *actions[0] {
            Action::PictureDone => self.routine("picture_done", &[])?,
            Action::WaitFrame => self.routine("wait_frame", &[])?,
            Action::WaitBeam { line, clock } => {
                self.routine("wait_beam", &[line << 7 | u16::from(clock) >> 1])?;
            }
            Action::WaitBlitter => self.routine("wait_blitter", &[])?,
            Action::NoteTime => self.routine("note_time", &[])?,
            Action::WaitLines(lines) => self.routine("wait_lines", &[lines.into()])?,
            Action::Filter(on) => self.routine(if on { "filter_on" } else { "filter_off" }, &[])?,
            Action::LoadChipRam => self.routine("load_chip_ram", &[])?,
            Action::Registers { after_blit, ref writes } => self.registers(after_blit, writes)?,
            Action::Fill { address, count, long } => {
                self.rounds("fill_longs", address, count as usize, &halves(long))?;
            }
            Action::Copy { address, .. } => return self.copies(address, actions),
            Action::Set { address, .. } | Action::Add { address, .. } => {
                return self.words(address, actions);
            }
        }
        Ok(1)
    }

    fn registers(&mut self, after_blit: bool, writes: &[(u16, u16)]) -> Result<(), Full> {
        if let Some(routine) = self.player.run(after_blit, writes) {
            let values = writes.iter().map(|&(_, value)| value);
            return self.put(&[routine].into_iter().chain(values).collect::<Vec<_>>());
        }
        if after_blit {
            self.routine("wait_blitter", &[])?;
        }
        writes
            .iter()
            .try_for_each(|&(offset, value)| self.routine("set_register", &[offset, value]))
    }

    fn copies(&mut self, start: u32, actions: &[&Action]) -> Result<usize, Full> {
        let (mut all, mut count) = (Vec::new(), 0);
        while let Some(Action::Copy { address, longs }) = actions.get(count)
            && *address == start + 4 * all.len() as u32
            && all.len() < MOST_ROUNDS
        {
            all.extend(longs.iter().map(|&long| halves(long)));
            count += 1;
        }
        self.rounds("copy_longs", start, all.len(), all.as_flattened()).map(|()| count)
    }

    fn words(&mut self, base: u32, actions: &[&Action]) -> Result<usize, Full> {
        let adds = matches!(actions[0], Action::Add { .. });
        let round = |action: &&Action| {
            let (address, value) = match **action {
                Action::Set { address, word } if !adds => (address, word),
                Action::Add { address, amount } if adds => (address, amount),
                _ => return None,
            };
            let offset = address.wrapping_sub(base);
            REACH.contains(&offset).then_some([offset as u16, value])
        };
        let rounds: Vec<_> = actions.iter().take(MOST_ROUNDS).map_while(round).collect();
        let name = if adds { "add_words" } else { "set_words" };
        self.rounds(name, base, rounds.len(), rounds.as_flattened()).map(|()| rounds.len())
    }

    fn rounds(
        &mut self,
        name: &str,
        address: u32,
        count: usize,
        values: &[u16],
    ) -> Result<(), Full> {
        self.routine(name, &[&halves(address)[..], &[(count - 1) as u16], values].concat())
    }

    fn transfer(&self, [near, far]: [&str; 2], target: Place) -> [u16; 3] {
        let (name, [high, low]) = match target {
            Place::Workspace(offset) => (near, halves(offset)),
            Place::ChipRam(address) => (far, halves(address)),
        };
        [self.player.offset(name), high, low]
    }

    /// Room for a jump to the next gap is always kept.
    fn put(&mut self, words: &[u16]) -> Result<(), Full> {
        while size_of_val(words) + JUMP_BYTES > self.room {
            let gap =
                self.gaps.split_off_first().filter(|_| self.room >= JUMP_BYTES).ok_or(Full)?;
            self.store(&self.transfer(["jump_near", "jump_far"], Place::ChipRam(gap.start)));
            (self.place, self.room) = (Place::ChipRam(gap.start), gap.len());
        }
        self.store(words);
        Ok(())
    }

    fn store(&mut self, words: &[u16]) {
        let bytes = as_bytes(words);
        match self.place {
            Place::Workspace(_) => self.workspace.extend(&bytes),
            Place::ChipRam(at) => {
                self.chip_ram[at as usize..][..bytes.len()].copy_from_slice(&bytes)
            }
        }
        let (Place::Workspace(at) | Place::ChipRam(at)) = &mut self.place;
        *at += bytes.len() as u32;
        self.room -= bytes.len();
    }
}

fn halves(long: u32) -> [u16; 2] {
    [(long >> 16) as u16, long as u16]
}

fn as_bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}
