//! Where the panes are: at first, and as the user left them.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::pane::{Kind, Pane};
use crate::platform::Store;

const PANES: &str = "panes";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrangement {
    Pane(Pane),
    /// With the index of the one that is open.
    Tabs(Vec<Arrangement>, usize),
    /// Side by side, each with its share of the width.
    Row(Vec<(f32, Arrangement)>),
    Column(Vec<(f32, Arrangement)>),
}

/// By the [name](Kind::name) of their kind.
type Saved = BTreeMap<String, Arrangement>;

impl Arrangement {
    /// The shares are pixels of a window of 1280 x 720 or, if it `is_large`, of 1920 x 1080. They
    /// leave an Amiga's picture its full size, but for machine code in the smaller window.
    pub fn usual(kind: Kind, is_large: bool) -> Self {
        use Pane::*;
        let tabs = |panes: &[Pane]| {
            let panes = panes.iter().copied().filter(|&pane| kind.has(pane));
            Self::Tabs(panes.map(Self::Pane).collect(), 0)
        };
        let has_panes = |(_, part): &(f32, Self)| !part.panes().is_empty();
        let column = |parts: Vec<_>| Self::Column(parts.into_iter().filter(has_panes).collect());
        let (lists, code) = (tabs(&[List, Accesses, Blits, Hex]), tabs(&[Source, Disassembly]));
        // A PC's program is its code; an Amiga shows its copper list first.
        let (list_share, code_share) = if kind.is_amiga { (340.0, 330.0) } else { (220.0, 450.0) };
        Self::Row(match (is_large, kind.has_cpu) {
            (true, _) => {
                let under = tabs(&[Palette, Planes, Memory, Sprites, Audio, Time, Cost]);
                let state = tabs(&[Cpu, Registers, Breakpoints, Check]);
                let left = match code.panes().is_empty() {
                    true => vec![(665.0, tabs(&[List])), (360.0, tabs(&[Hex, Accesses, Blits]))],
                    false => vec![(list_share, lists), (code_share, code)],
                };
                vec![
                    (760.0, column(left)),
                    (712.0, column(vec![(665.0, tabs(&[Picture])), (360.0, under)])),
                    (448.0, column(vec![(560.0, tabs(&[Why])), (465.0, state)])),
                ]
            }
            (false, true) => {
                let top = Self::Row(vec![(480.0, tabs(&[Picture])), (230.0, tabs(&[Cpu]))]);
                let under = tabs(&[
                    Why,
                    Registers,
                    Palette,
                    Planes,
                    Memory,
                    Sprites,
                    Audio,
                    Time,
                    Cost,
                    Breakpoints,
                    Check,
                ]);
                vec![
                    (570.0, column(vec![(list_share, lists), (code_share, code)])),
                    (710.0, column(vec![(400.0, top), (270.0, under)])),
                ]
            }
            (false, false) => {
                let lists = tabs(&[List, Accesses, Blits, Hex, Memory]);
                let under = tabs(&[
                    Why,
                    Registers,
                    Palette,
                    Planes,
                    Sprites,
                    Audio,
                    Cost,
                    Breakpoints,
                    Check,
                ]);
                let list_share = if kind.has_source { 270.0 } else { 330.0 };
                let left = column(vec![(list_share, lists), (170.0, code), (230.0, under)]);
                vec![(570.0, left), (710.0, tabs(&[Picture]))]
            }
        })
    }

    /// One that has lost or gained a pane, as from another release, is passed over.
    pub fn load(store: &Store, kind: Kind) -> Option<Self> {
        let usual = Arrangement::usual(kind, false).panes();
        store.get::<Saved>(PANES).remove(&kind.name()).filter(|saved| saved.panes() == usual)
    }

    /// `None` goes back to the usual one.
    pub fn save(arrangement: Option<Self>, store: &Store, kind: Kind) -> io::Result<()> {
        store.change(PANES, |saved: &mut Saved| {
            saved.remove(&kind.name());
            saved.extend(arrangement.map(|arrangement| (kind.name(), arrangement)));
        })
    }

    /// Sorted.
    fn panes(&self) -> Vec<Pane> {
        let mut panes: Vec<Pane> = match self {
            Self::Pane(pane) => vec![*pane],
            Self::Tabs(parts, _) => parts.iter().flat_map(Self::panes).collect(),
            Self::Row(parts) | Self::Column(parts) => {
                parts.iter().flat_map(|(_, part)| part.panes()).collect()
            }
        };
        panes.sort_unstable();
        panes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sizes_have_the_same_panes_and_each_once() {
        for bits in 0..8 {
            let [is_amiga, has_source, has_cpu] = [1, 2, 4].map(|bit| bits & bit != 0);
            let kind = Kind { is_amiga, has_source, has_cpu };
            let panes = Arrangement::usual(kind, false).panes();
            assert_eq!(panes, Arrangement::usual(kind, true).panes());
            assert!(panes.windows(2).all(|pair| pair[0] != pair[1]), "{panes:?}");
        }
    }
}
