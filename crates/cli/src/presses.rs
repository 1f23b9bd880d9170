//! `--press`: input for a program that has no window.

use std::str::FromStr;

use guest::{Button, Input};
use machine::InputLog;

use crate::arguments::number;

/// About as long as a finger holds a key.
const FRAMES_HELD: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Press {
    down: u64,
    up: u64,
    button: Button,
}

impl FromStr for Press {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (frames, key) = text.split_once(':').ok_or("expected FRAME:KEY, as in 50:space")?;
        let frame = |text: &str| number::<u32>(text.trim()).map(u64::from);
        let (down, up) = match frames.split_once("..") {
            Some((first, end)) => (frame(first)?, frame(end)?),
            None => (frame(frames)?, frame(frames)? + FRAMES_HELD),
        };
        if up <= down {
            return Err("the key must go up in a later frame than it goes down".into());
        }
        Ok(Press { down, up, button: key.trim().parse()? })
    }
}

pub fn log(presses: &[Press]) -> InputLog {
    let (mut presses, mut log) = (presses.to_vec(), InputLog::default());
    presses.sort_unstable();
    for (index, &Press { down, up, button }) in presses.iter().enumerate() {
        // A key must be up before it can go down again.
        let again = presses[index + 1..].iter().find(|later| later.button == button);
        let up = again.map_or(up, |again| up.min(again.down.saturating_sub(1)).max(down));
        log.add(down, Input::Press(button));
        log.add(up, Input::Release(button));
    }
    log
}
