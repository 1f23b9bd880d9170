//! All that the user did to a machine.

use std::collections::BTreeSet;
use std::sync::Arc;

use guest::Input;

/// Inputs by the frame at whose start they take effect. Copies are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct InputLog(Arc<Vec<(u64, Input)>>);

impl InputLog {
    /// Puts `input` after the others of its frame.
    pub fn add(&mut self, frame: u64, input: Input) {
        let inputs = Arc::make_mut(&mut self.0);
        inputs.insert(inputs.partition_point(|&(known, _)| known <= frame), (frame, input));
    }

    /// Forgets the inputs from `frame` on, and lets go of what is held then.
    pub fn end_at(&mut self, frame: u64) {
        let (inputs, mut held) = (Arc::make_mut(&mut self.0), BTreeSet::new());
        inputs.retain(|&(known, _)| known < frame);
        for &(_, input) in inputs.iter() {
            match input {
                Input::Press(button) => _ = held.insert(button),
                Input::Release(button) => _ = held.remove(&button),
                Input::MouseMove(..) => {}
            }
        }
        inputs.extend(held.into_iter().map(|button| (frame, Input::Release(button))));
    }

    pub(crate) fn at(&self, frame: u64) -> impl Iterator<Item = Input> {
        let from_then = &self.0[self.0.partition_point(|&(known, _)| known < frame)..];
        from_then.iter().take_while(move |&&(known, _)| known == frame).map(|&(_, input)| input)
    }
}
