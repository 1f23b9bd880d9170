//! All that the user did to a machine.

use std::sync::Arc;

use guest::Input;

/// Inputs by the frame at whose start they take effect. Copies are cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog(Arc<Vec<(u64, Input)>>);

impl InputLog {
    /// Puts `input` after the others of its frame.
    pub fn add(&mut self, frame: u64, input: Input) {
        let inputs = Arc::make_mut(&mut self.0);
        inputs.insert(inputs.partition_point(|&(known, _)| known <= frame), (frame, input));
    }

    pub(crate) fn at(&self, frame: u64) -> impl Iterator<Item = Input> {
        let from_then = &self.0[self.0.partition_point(|&(known, _)| known < frame)..];
        from_then.iter().take_while(move |&&(known, _)| known == frame).map(|&(_, input)| input)
    }
}
