//! The floppy drive DF0, with a write-protected disk or none. All its lines are active when low.

use std::sync::Arc;

use super::mfm;
use crate::formats::{CYLINDERS, Disk};

// From CIA-B's port B.
const STEP: u8 = 0x01;
const DIR_INWARDS: u8 = 0x02;
const SIDE_UPPER: u8 = 0x04;
const SEL0: u8 = 0x08;
const MTR: u8 = 0x80;

// To CIA-A's port A.
const CHNG: u8 = 0x04;
const WPRO: u8 = 0x08;
const TK0: u8 = 0x10;
const RDY: u8 = 0x20;

#[derive(Clone, Default)]
pub(crate) struct Drive {
    pub disk: Option<Disk>,
    pub cylinder: u8,
    pub motor_is_on: bool,
    /// The control lines that are low.
    active: u8,
    /// The last track that was read, by its number.
    encoded: Option<(u8, Arc<[u16]>)>,
}

impl Drive {
    pub(super) fn control(&mut self, port: u8) {
        let (before, now) = (self.active, !port);
        self.active = now;
        // The drive takes note of the motor line as it is selected. Loaders change both lines in
        // one write, so the line counts if it is active on either side of that moment.
        if now & !before & SEL0 != 0 {
            self.motor_is_on = (before | now) & MTR != 0;
        }
        // The head moves at the end of a step pulse.
        if before & SEL0 != 0 && before & !now & STEP != 0 {
            let step = if before & DIR_INWARDS != 0 { 1 } else { -1 };
            self.cylinder = self.cylinder.saturating_add_signed(step).min(CYLINDERS as u8 - 1);
        }
    }

    /// The pins of CIA-A's port A that the drive pulls low.
    pub(super) fn pulled_low(&self) -> u8 {
        let pin = |is_active: bool, bit| if is_active && self.is_selected() { bit } else { 0 };
        pin(true, WPRO)
            | pin(self.disk.is_none(), CHNG)
            | pin(self.cylinder == 0, TK0)
            | pin(self.is_reading(), RDY)
    }

    pub(super) fn is_reading(&self) -> bool {
        self.is_selected() && self.motor_is_on && self.disk.is_some()
    }

    /// The number of the track that passes the head, if one does.
    pub(super) fn track(&self) -> Option<u8> {
        self.is_reading().then_some(2 * self.cylinder + u8::from(self.active & SIDE_UPPER != 0))
    }

    pub(super) fn words_under_head(&mut self) -> Option<Arc<[u16]>> {
        let (track, disk) = (self.track()?, self.disk.as_ref()?);
        self.encoded.take_if(|(known, _)| *known != track);
        let encode = || (track, mfm::encode(track, disk.track(track)).into());
        Some(Arc::clone(&self.encoded.get_or_insert_with(encode).1))
    }

    fn is_selected(&self) -> bool {
        self.active & SEL0 != 0
    }
}
