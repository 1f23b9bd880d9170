//! Into the debugger and out of it. It runs to its frame in slices, and the window goes on.

use debug::Opening;

use super::App;
use crate::debugger::Debugger;
use crate::layout;
use crate::platform::Instant;
use crate::player::TIME_SLICE;

impl App {
    /// Whether the debugger is open, or on its way to a frame. The player then stands still.
    pub fn is_debugging(&self) -> bool {
        self.debugger.is_some() || self.opening.is_some()
    }

    pub(super) fn enter_debugger(&mut self) {
        let scene = self.player.with_inputs(self.player.next_scene());
        let frame = self.player.frame_number();
        self.opening = self.report(Opening::new(&scene, frame)).map(|opening| (opening, frame));
        self.help.is_open = false;
        self.stop_recording();
    }

    /// Goes on with the opening. Tells whether there was one.
    pub(super) fn keep_opening(&mut self) -> bool {
        let Some((mut opening, frame)) = self.opening.take() else { return false };
        let deadline = Instant::now() + TIME_SLICE;
        while opening.advance() {
            if Instant::now() > deadline {
                self.opening = Some((opening, frame));
                return true;
            }
        }
        if let Some(debugger) = &mut self.debugger {
            let reopened = debugger.reopen(opening);
            self.report(reopened);
        } else {
            let model = debug::Debugger::open(opening);
            self.debugger = Some(Debugger::new(model, self.store.clone()));
            self.make_room(layout::DEBUGGER_SIZE);
        }
        true
    }

    /// The player goes on from the frame that the debugger came to.
    pub(super) fn leave_debugger(&mut self) {
        self.opening = None;
        if let Some(debugger) = self.debugger.take()
            && debugger.frame() != self.player.frame_number()
        {
            self.go_to_frame(debugger.frame());
        }
        self.ctx.request_repaint();
    }
}
