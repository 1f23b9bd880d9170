//! Blocks of memory, in paragraphs of 16 bytes.

use std::collections::BTreeMap;

use x86::Register::{Ax, Bx, Es};
use x86::linear;

use super::{ENVIRONMENT, Error, MEMORY_TOP, PSP};
use crate::system::Call;

/// The size of each block in use, by its segment. DOS's header lies in the paragraph before each.
/// A program can read that, but here the chain of them does not depend on it.
#[derive(Clone, Default)]
pub struct Blocks(BTreeMap<u16, u16>);

impl Blocks {
    /// How far a block at `segment` can reach.
    fn room_at(&self, segment: u16) -> u16 {
        let next = self.0.range(segment + 1..).next().map_or(MEMORY_TOP, |(next, _)| next - 1);
        next.saturating_sub(segment)
    }

    /// The segment and size of each free stretch.
    fn gaps(&self) -> impl Iterator<Item = (u16, u16)> {
        let starts = self.0.iter().map(|(segment, size)| segment + size + 1);
        let free = [PSP].into_iter().chain(starts).filter(|it| !self.0.contains_key(it));
        free.filter(|&it| it <= MEMORY_TOP).map(|it| (it, self.room_at(it)))
    }
}

impl Call<'_> {
    pub(super) fn start_memory(&mut self, end: u16) {
        self.set_block(ENVIRONMENT, PSP - 1 - ENVIRONMENT);
        self.set_block(PSP, end - PSP);
    }

    pub(super) fn memory_service(&mut self, function: u8) -> Result<(), Error> {
        let (segment, size, blocks) = (self[Es], self[Bx], &mut self.system.dos.memory);
        self.bytes_moved += 16 * blocks.0.len() as u64;
        match function {
            0x48 => {
                let fitting = blocks.gaps().find(|&(_, room)| room >= size);
                let Some((segment, _)) = fitting else {
                    self[Bx] = blocks.gaps().map(|(_, room)| room).max().unwrap_or(0);
                    return Err(Error::OutOfMemory);
                };
                self.set_block(segment, size);
                self[Ax] = segment;
            }
            _ if !blocks.0.contains_key(&segment) => return Err(Error::InvalidBlock),
            0x49 => _ = blocks.0.remove(&segment),
            _ => {
                let room = blocks.room_at(segment);
                self.set_block(segment, size.min(room));
                if size > room {
                    self[Bx] = room;
                    return Err(Error::OutOfMemory);
                }
                self[Ax] = segment;
            }
        }
        Ok(())
    }

    fn set_block(&mut self, segment: u16, size: u16) {
        self.system.dos.memory.0.insert(segment, size);
        let header = linear(segment - 1, 0);
        self.set_byte(header, if segment + size == MEMORY_TOP { b'Z' } else { b'M' });
        self.set_word(header + 1, PSP);
        self.set_word(header + 3, size);
    }
}
