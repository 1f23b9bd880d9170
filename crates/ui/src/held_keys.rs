//! Pairs each key's release with its press.
//!
//! egui knows held keys by what they type. Let go of Shift first, and the key that went down as `?`
//! comes up as `/`: `?` then counts as held for ever, and each later press as a repeat.

use std::collections::HashMap;

use egui::{Event, Key};

/// What each physical key typed when it went down.
#[derive(Default)]
pub struct HeldKeys(HashMap<Key, Key>);

impl HeldKeys {
    pub fn pair_up(&mut self, events: &mut [Event]) {
        for event in events {
            match event {
                Event::Key { key, physical_key: Some(physical), pressed: true, .. } => {
                    *key = *self.0.entry(*physical).or_insert(*key);
                }
                Event::Key { key, physical_key: Some(physical), pressed: false, .. } => {
                    *key = self.0.remove(physical).unwrap_or(*key);
                }
                Event::WindowFocused(false) => self.0.clear(),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{InputState, Modifiers, RawInput};

    use super::*;

    #[test]
    fn a_key_that_changes_its_meaning_while_held_is_still_released() {
        let slash = |(key, pressed)| Event::Key {
            key,
            physical_key: Some(Key::Slash),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let mut events =
            [(Key::Questionmark, true), (Key::Slash, true), (Key::Slash, false)].map(slash);
        HeldKeys::default().pair_up(&mut events);
        let raw = RawInput { events: events.into(), ..RawInput::default() };
        let input = InputState::default().begin_pass(raw, false, 1.0, Default::default());
        assert!(input.keys_down.is_empty(), "{:?}", input.keys_down);
    }
}
