//! What the player can do. `roms/disk/player.s` has a routine for each.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// From here on, [`WaitFrame`](Self::WaitFrame) waits for a frame that has yet to start.
    PictureDone,
    /// Waits for line 0, unless there has been one since the last such wait.
    WaitFrame,
    /// Waits until the beam has reached a position, or the frame has ended.
    WaitBeam {
        line: u16,
        clock: u8,
    },
    WaitBlitter,
    NoteTime,
    /// Waits until so many lines have begun since [`NoteTime`](Self::NoteTime).
    WaitLines(u8),
    /// Switches the low-pass filter on or off.
    Filter(bool),
    /// Offsets and values, which may first wait for the blitter.
    Registers {
        after_blit: bool,
        writes: Vec<(u16, u16)>,
    },
    Set {
        address: u32,
        word: u16,
    },
    Add {
        address: u32,
        amount: u16,
    },
    Copy {
        address: u32,
        longs: Vec<u32>,
    },
    Fill {
        address: u32,
        count: u32,
        long: u32,
    },
    /// Unpacks the rest of the disk, and stops the drive.
    LoadChipRam,
}

/// The most rounds of a `dbra` loop.
const MOST_LONGS: usize = 0x1_0000;
/// From so many longs on, a copy or fill is smaller and quicker than single words.
const SHORTEST_COPY: usize = 4;
const SHORTEST_FILL: usize = 8;
/// Copies are cut at multiples of this address, so that a part that comes again is seen to.
const COPY_BYTES: u32 = 64;

impl Action {
    pub fn registers(writes: impl IntoIterator<Item = (u16, u16)>) -> Action {
        Action::Registers { after_blit: false, writes: writes.into_iter().collect() }
    }

    /// How many bytes it takes in the player's stream, at least.
    pub fn least_bytes(&self) -> usize {
        match self {
            Action::Registers { writes, .. } => 2 + 2 * writes.len(),
            Action::WaitBeam { .. } | Action::WaitLines(_) => 4,
            Action::Set { .. } | Action::Add { .. } => 4,
            Action::Copy { longs, .. } => 4 * longs.len(),
            Action::Fill { .. } => 12,
            _ => 2,
        }
    }

    /// The first address that it writes.
    pub fn address(&self) -> Option<u32> {
        use Action::{Add, Copy, Fill, Set};
        match *self {
            Set { address, .. } | Add { address, .. } => Some(address),
            Copy { address, .. } | Fill { address, .. } => Some(address),
            _ => None,
        }
    }
}

/// The actions that clear memory from `start` up to `end`, both multiples of 4.
pub fn clear(start: u32, end: u32) -> impl Iterator<Item = Action> {
    (start..end).step_by(4 * MOST_LONGS).map(move |address| {
        let count = ((end - address) / 4).min(MOST_LONGS as u32);
        Action::Fill { address, count, long: 0 }
    })
}

/// The actions that write some words, which are given by rising address.
pub fn write_words(words: &[(u32, u16)]) -> Vec<Action> {
    let (mut actions, mut singles) = (Vec::new(), Vec::new());
    for run in words.chunk_by(|a, b| a.0 + 2 == b.0) {
        if run.len() < 2 * SHORTEST_COPY {
            singles.extend(run);
            continue;
        }
        let (pairs, odd_one) = run.as_chunks::<2>();
        let join = |[high, low]: &[(u32, u16); 2]| u32::from(high.1) << 16 | u32::from(low.1);
        for pairs in pairs.chunks(MOST_LONGS) {
            write_longs(pairs[0][0].0, &pairs.iter().map(join).collect::<Vec<_>>(), &mut actions);
        }
        singles.extend(odd_one);
    }
    actions.extend(singles.into_iter().map(|(address, word)| Action::Set { address, word }));
    actions
}

fn write_longs(mut address: u32, longs: &[u32], actions: &mut Vec<Action>) {
    let mut is_copying = false;
    for run in longs.chunk_by(|a, b| a == b) {
        if run.len() >= SHORTEST_FILL {
            actions.push(Action::Fill { address, count: run.len() as u32, long: run[0] });
            (address, is_copying) = (address + 4 * run.len() as u32, false);
            continue;
        }
        for &long in run {
            match actions.last_mut() {
                Some(Action::Copy { longs, .. }) if is_copying && address % COPY_BYTES >= 4 => {
                    longs.push(long);
                }
                _ => actions.push(Action::Copy { address, longs: vec![long] }),
            }
            (address, is_copying) = (address + 4, true);
        }
    }
}
