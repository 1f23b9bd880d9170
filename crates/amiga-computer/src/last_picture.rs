//! The picture to keep when a program ends.
//!
//! By then it has given the display back, and the last frames show only the system's grey. So
//! each frame is kept that the program had to itself from start to finish.

use std::sync::Arc;

use amiga::Amiga;
use bus::custom::{DMACONR, dmacon};
use bus::{AmigaBus, Bus, Frame};

/// Who has the display.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Display {
    is_own_list: bool,
    dma: u16,
}

#[derive(Clone, Default)]
pub(crate) struct LastPicture {
    pub frame: Option<Arc<Frame>>,
    /// The chips hold the frame to keep, until they next run.
    is_with_chips: bool,
    /// As the last frame ended.
    display: Display,
    has_had_own_list: bool,
}

impl LastPicture {
    pub fn frame_has_ended(&mut self, chips: &mut Amiga, is_own_list: bool) {
        const COPPER: u16 = dmacon::DMAEN | dmacon::COPEN;
        let dma = chips.read_register(DMACONR) & (COPPER | dmacon::BPLEN);
        let display = Display { is_own_list, dma };
        let is_steady = std::mem::replace(&mut self.display, display) == display;
        // With no copper list, the CPU can still draw in the background colour.
        let pixels = chips.frame().pixels();
        let is_drawn = || pixels[1..] != pixels[..pixels.len() - 1];
        let has_given_back = self.has_had_own_list && !is_own_list;
        self.has_had_own_list |= is_own_list;
        self.is_with_chips =
            is_steady && !has_given_back && (is_own_list && dma & COPPER == COPPER || is_drawn());
    }

    /// A run that `paints_all` of the next frame can do so over any picture, which spares a copy.
    pub fn run_starts(&mut self, chips: &mut Amiga, paints_all: bool) {
        if std::mem::take(&mut self.is_with_chips) {
            match self.frame.as_mut().and_then(Arc::get_mut) {
                Some(kept) if paints_all => chips.swap_picture(kept),
                _ => self.frame = Some(Arc::new(chips.frame().clone())),
            }
        }
    }
}
