//! Takes the panes to a line or an instruction.

use debug::Place;

use super::{Debugger, read_sources};
use crate::debugger::pane::Pane;

impl Debugger {
    /// Marks it wherever it shows, and brings the best of those panes to the front.
    pub(super) fn show_place(&mut self, place: &Place) {
        let line = self.model.sources().line_of(place);
        let has_source = line.is_some_and(|line| self.panes.source.mark(line, &self.model));
        self.lacked_source = !has_source;
        match *place {
            Place::Code(address) => self.panes.disassembly.mark(address, &self.model),
            Place::Copper(address) if !self.panes.list.put_cursor_on(address, &self.model) => {
                self.panes.hex.go_to(address);
            }
            _ => {}
        }
        match place {
            _ if has_source => self.tiles.open(Pane::Source),
            Place::Code(_) => self.tiles.open(Pane::Disassembly),
            _ => {}
        }
    }

    /// After a step of the CPU, the disassembly stands in for as long as there is no source.
    pub(super) fn show_cpu(&mut self) {
        let line = self.model.current_line();
        let has_source = line.is_some_and(|line| self.model.sources().text(&line.file).is_some());
        if !has_source && !self.tiles.is_open(Pane::Disassembly) {
            self.tiles.open(Pane::Disassembly);
            self.lacked_source = true;
        } else if has_source && std::mem::take(&mut self.lacked_source) {
            self.tiles.open(Pane::Source);
        }
    }

    pub(super) fn follow_sources(&mut self) {
        let lines = self.model.sources().symbols().lines().count();
        if std::mem::replace(&mut self.known_lines, lines) < lines {
            self.kind = read_sources(&self.model, &mut self.panes);
            self.tiles.set_kind(self.kind);
        }
    }
}
