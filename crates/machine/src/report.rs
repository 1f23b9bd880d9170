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

    pub fn check_mode(&mut self, chips: Chips, frame: u64) {
        let warning = match chips {
            _ if self.has_warned_of_mode => return,
            Chips::Vga(vga) if !vga.is_mode_supported() => {
                "the VGA's graphics and attribute controllers disagree about 256 colours, so the \
                 picture is black"
                    .to_owned()
            }
            Chips::Amiga(amiga) if let Some(mode) = amiga.mode_not_shown() => {
                format!("the Amiga is set to {mode}, which is not emulated, so the picture differs")
            }
            _ => return,
        };
        self.has_warned_of_mode = true;
        self.warn(format!("in frame {frame} {warning}"));
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
