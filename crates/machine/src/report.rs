//! What a machine has to tell its user.

use std::sync::Arc;

use bus::ProgramError;
use guest::{Computer, Status};

use crate::Chips;

/// Of what has been printed and not taken. Older text is dropped.
const MOST_PRINTED_BYTES: usize = 256 << 10;
const MOST_WARNINGS: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Report {
    pub warnings: Vec<String>,
    pub printed: Arc<String>,
    /// Why a real program cannot go on.
    pub failure: Option<ProgramError>,
    /// The frame in which a real program returned, and its code.
    pub ended: Option<(u64, i32)>,
    has_warned_of_mode: bool,
}

impl Report {
    pub fn hear(&mut self, computer: &mut dyn Computer, frame: u64) {
        computer.take_warnings().into_iter().for_each(|warning| self.warn(warning));
        let text = computer.take_printed();
        if !text.is_empty() {
            let printed = Arc::make_mut(&mut self.printed);
            printed.push_str(&text);
            let excess = printed.len().saturating_sub(MOST_PRINTED_BYTES);
            printed.drain(..printed.ceil_char_boundary(excess));
        }
        match computer.status() {
            Status::Running => self.ended = None,
            &Status::Ended(code) => _ = self.ended.get_or_insert((frame, code)),
            Status::Stopped { cause, origin, .. } if self.failure.is_none() => {
                let mut error = ProgramError::new(format!("in frame {frame}: {cause}"));
                error.origin.clone_from(origin);
                self.failure = Some(error);
            }
            Status::Stopped { .. } => {}
        }
    }

    /// What is wrong with the display mode, unless that has been said before.
    pub fn mode_warning(&self, chips: Chips) -> Option<String> {
        match chips {
            _ if self.has_warned_of_mode => None,
            Chips::Vga(vga) => (!vga.is_mode_supported()).then(|| {
                "the VGA's graphics and attribute controllers disagree about 256 colours, so the \
                 picture is black"
                    .to_owned()
            }),
            Chips::Amiga(amiga) => amiga.mode_not_shown().map(|mode| {
                format!("the Amiga is set to {mode}, which is not emulated, so the picture differs")
            }),
        }
    }

    pub fn warn_of_mode(&mut self, warning: &str, frame: u64) {
        self.has_warned_of_mode = true;
        self.warn(format!("in frame {frame} {warning}"));
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
