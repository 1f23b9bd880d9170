//! Who last wrote some memory. That takes a search of the history, which goes a little at a time.

use debug::{Answer, Debugger, Inquiry, Moment, Writer as Who};
use egui::Ui;
use scene::Error;

use crate::debugger::desk::Desk;

/// An address, a number of words, the moment of asking, and the model's revision.
type Question = (u32, u32, Moment, u64);

#[derive(Default)]
pub struct Writer {
    inquiry: Option<(Question, Inquiry)>,
    /// It is searched for only while it is on show.
    is_shown: bool,
}

impl Writer {
    /// Tells whether there was anything to do.
    pub fn work(&mut self, model: &mut Debugger) -> Result<bool, Error> {
        match &mut self.inquiry {
            Some((_, inquiry)) if self.is_shown && !inquiry.is_finished() => {
                inquiry.advance(model).inspect_err(|_| self.inquiry = None).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Before each pass.
    pub fn hide(&mut self) {
        self.is_shown = false;
    }

    /// The last write up to the moment `at`, to any of `words` words from `address` on.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, (address, words): (u32, u32), at: Moment) {
        if desk.running.is_some() {
            return;
        }
        let question = (address, words, at, desk.model.revision());
        self.inquiry.take_if(|(known, _)| *known != question);
        let ask = || (question, desk.model.writers_of(address, words, at));
        let (_, inquiry) = self.inquiry.get_or_insert_with(ask);
        self.is_shown = true;
        let causes = inquiry.clues.iter().filter_map(|clue| clue.cause());
        match causes.max_by_key(|cause| cause.at) {
            _ if inquiry.clues.iter().any(|clue| clue.answer == Answer::Edited) => {
                _ = ui.weak("edited")
            }
            Some(cause) => {
                ui.weak(if matches!(cause.writer, Who::Blit(_)) {
                    "blitted by"
                } else {
                    "written by"
                });
                desk.cause_link(ui, cause);
            }
            None if inquiry.is_finished() => _ = ui.weak("as loaded"),
            None => _ = ui.weak("written by …"),
        }
        if !inquiry.is_finished() {
            ui.ctx().request_repaint();
        }
    }
}
