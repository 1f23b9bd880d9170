//! Decides where the copper starts.

use bus::custom::DIWSTRT;

use crate::assembly::Assembly;
use crate::instruction::{Instruction, is_likely, split};

/// Why a source has no place to start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntryError {
    /// The label that was asked for does not exist.
    #[error("there is no label `{name}`{hint}")]
    #[non_exhaustive]
    UnknownLabel {
        /// What was asked for.
        name: String,
        /// The end of the message, with the nearest label if one is near.
        hint: String,
    },
    /// The source has 68000 code, and not exactly one thing that looks like a copper list.
    #[error(
        "the 68000 code would have chosen the copper list, so the start is unclear; {}",
        describe(candidates)
    )]
    #[non_exhaustive]
    Unclear {
        /// The labels that do look like lists.
        candidates: Vec<String>,
    },
    /// The copper can only read words.
    #[error("the list starts at the odd address ${0:x}: put `even` before it")]
    OddAddress(u32),
}

fn describe(candidates: &[String]) -> String {
    match candidates {
        [] => "no label looks like the start of one".to_owned(),
        _ => {
            format!("these look like lists: {}", candidates[..candidates.len().min(12)].join(", "))
        }
    }
}

impl Assembly {
    /// Where the copper starts: at `label`, or else at the first byte. In a source with 68000 code
    /// the first byte means nothing, so there it is the one label that looks like a list.
    pub fn entry(&self, label: Option<&str>) -> Result<u32, EntryError> {
        let address = match label {
            Some(name) => self.label(name).ok_or_else(|| EntryError::UnknownLabel {
                name: name.to_owned(),
                hint: bus::suggestion(name, self.labels().map(|(label, _)| label)),
            })?,
            None if self.has_code() => match self.lists()[..] {
                [(_, address)] => address,
                ref lists => {
                    let candidates = lists.iter().map(|&(name, _)| name.to_owned()).collect();
                    return Err(EntryError::Unclear { candidates });
                }
            },
            None => self.origin(),
        };
        if address % 2 == 0 { Ok(address) } else { Err(EntryError::OddAddress(address)) }
    }

    /// The labels from which likely instructions run to an end, but not those within such a run.
    fn lists(&self) -> Vec<(&str, u32)> {
        // Instructions are two words long, so a run that fails says nothing of the words between.
        let (mut lists, mut examined) = (Vec::new(), [self.origin(); 2]);
        for (_, start) in self.labels() {
            let phase = (start / 2 % 2) as usize;
            if start < examined[phase] || start % 2 == 1 {
                continue;
            }
            let bytes = self.bytes().get((start - self.origin()) as usize..).unwrap_or_default();
            let (length, is_list) = likely_run(bytes);
            examined[phase] = start.saturating_add(length.max(1));
            if is_list && let Some((name, _)) = self.label_before(start) {
                lists.push((name, start));
                examined = [start + length; 2];
            }
        }
        lists
    }
}

/// How many bytes look like instructions, and whether they make a whole list.
fn likely_run(bytes: &[u8]) -> (u32, bool) {
    let (mut length, mut moves, mut opens_window) = (0, 0, false);
    for &long in bytes.as_chunks().0 {
        let words = split(long);
        let instruction = Instruction::decode(words);
        match instruction {
            // Room that the code would fill.
            _ if words == [0, 0] && length > 0 => {}
            _ if instruction.is_end() => return (length + 4, moves > 0),
            _ if !is_likely(words) => break,
            Instruction::Move { register, .. } => {
                moves += 1;
                opens_window |= register == DIWSTRT;
            }
            _ => {}
        }
        length += 4;
    }
    // A long run that sets up a display is a list even if its author forgot to end it.
    (length, opens_window && moves >= 8)
}
