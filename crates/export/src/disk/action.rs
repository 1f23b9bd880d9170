//! What the player can do.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Waits for the next line 0.
    WaitFrame,
    /// Waits for line 0 only if the beam is near the bottom: for work that may run into the
    /// next frame.
    WaitTop,
    /// Waits until the beam has reached or passed a position.
    WaitBeam {
        line: u16,
        clock: u8,
    },
    WaitBlitter,
    Register {
        offset: u16,
        value: u16,
    },
    /// Single words, each with its distance from `base`.
    Poke {
        base: u32,
        words: Vec<(u16, u16)>,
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
    /// Unpacks the disk's next part.
    Load {
        address: u32,
    },
    StopDrive,
}

/// The most rounds of a `dbra` loop.
const MOST_LONGS: usize = 0x1_0000;
/// From here on, a copy or fill is smaller and quicker than single words.
const SHORTEST_COPY: usize = 4;
const SHORTEST_FILL: usize = 8;
/// An index register counts as signed.
const POKE_REACH: u32 = 0x8000;

impl Action {
    pub fn register((offset, value): (u16, u16)) -> Action {
        Action::Register { offset, value }
    }

    /// About how many bytes it takes in the player's stream; never more than it does.
    pub fn least_bytes(&self) -> usize {
        match self {
            Action::Poke { words, .. } => 8 + 4 * words.len(),
            Action::Copy { longs, .. } => 8 + 4 * longs.len(),
            Action::WaitBlitter => 0,
            _ => 2,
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

/// The actions that write some words, given by their addresses.
pub fn write_words(words: &BTreeMap<u32, u16>) -> Vec<Action> {
    let words: Vec<(u32, u16)> = words.iter().map(|(&address, &word)| (address, word)).collect();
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
    let mut singles: &[(u32, u16)] = &singles;
    while let Some(&(base, _)) = singles.first() {
        let near;
        (near, singles) =
            singles.split_at(singles.partition_point(|word| word.0 < base + POKE_REACH));
        let words = near.iter().map(|&(address, word)| ((address - base) as u16, word)).collect();
        actions.push(Action::Poke { base, words });
    }
    actions
}

fn write_longs(mut address: u32, longs: &[u32], actions: &mut Vec<Action>) {
    let mut is_copying = false;
    for run in longs.chunk_by(|a, b| a == b) {
        let is_fill = run.len() >= SHORTEST_FILL;
        match actions.last_mut() {
            _ if is_fill => {
                actions.push(Action::Fill { address, count: run.len() as u32, long: run[0] })
            }
            Some(Action::Copy { longs, .. }) if is_copying => longs.extend(run),
            _ => actions.push(Action::Copy { address, longs: run.to_vec() }),
        }
        is_copying = !is_fill;
        address += 4 * run.len() as u32;
    }
}
