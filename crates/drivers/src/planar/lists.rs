//! Two copper lists: the copper runs one while the program builds the other.

use bus::{AmigaCpu, ProgramError};
use copper::List;

use super::ChipRam;

pub struct CopperLists {
    cpu: AmigaCpu,
    hidden: Buffer,
    shown: Buffer,
    /// The bytes of chip RAM that each list has.
    room: u32,
}

struct Buffer {
    list: List,
    /// What chip RAM holds there.
    uploaded: Vec<u16>,
}

impl CopperLists {
    /// Room for two lists of up to `instructions` each.
    ///
    /// Allocate them first. In the lowest 64 KiB they share the high word of their address, so
    /// a frame that starts between the two writes to COP1LC still finds a list.
    pub fn new(cpu: &AmigaCpu, ram: &mut ChipRam, instructions: u32) -> Result<Self, ProgramError> {
        let room = instructions.saturating_mul(4);
        let mut buffer = || {
            ram.allocate(room).map(|address| Buffer { list: List::at(address), uploaded: vec![] })
        };
        Ok(CopperLists { cpu: cpu.clone(), hidden: buffer()?, shown: buffer()?, room })
    }

    /// The hidden list, empty. Build all of it, but for its end.
    pub fn begin(&mut self) -> &mut List {
        self.hidden.list.clear();
        &mut self.hidden.list
    }

    /// Ends and uploads the hidden list, waits for the blitter, and swaps the lists at the next
    /// frame. When it returns, all that the old list showed is free to draw in.
    pub async fn show(&mut self) -> Result<(), ProgramError> {
        self.hidden.list.end();
        let instructions = self.hidden.list.words().len() / 2;
        if instructions > self.room as usize / 4 {
            return Err(ProgramError::new(format!(
                "the copper list has {instructions} instructions, but room for only {}",
                self.room / 4
            )));
        }
        self.hidden.upload_changes(&self.cpu);
        self.cpu.blitter_idle().await;
        self.hidden.list.install(&self.cpu);
        self.cpu.frame().await;
        std::mem::swap(&mut self.hidden, &mut self.shown);
        Ok(())
    }
}

impl Buffer {
    /// Most of a list is the same in every frame, so only the words that differ are written.
    fn upload_changes(&mut self, cpu: &AmigaCpu) {
        let words = self.list.words();
        for (index, word) in words.iter().enumerate() {
            if self.uploaded.get(index) != Some(word) {
                cpu.write(self.list.address() + 2 * index as u32, &word.to_be_bytes());
            }
        }
        words.clone_into(&mut self.uploaded);
    }
}
