//! The panes, a file each.

mod audio;
mod blits;
mod breakpoints;
mod check;
mod code_row;
mod cost;
mod cpu;
mod cursor;
mod disassembly;
mod hex;
mod list;
mod list_row;
mod memory;
mod palette;
mod planes;
mod registers;
mod screen;
mod source;
mod sprites;
mod strip;
mod time;
mod why;
mod writer;

use bus::Frame;
use debug::Debugger;
use egui::{Margin, Panel, ScrollArea, Ui};
use scene::Error;

use super::desk::Desk;
use super::pane::Pane;

#[derive(Default)]
pub struct Panes {
    pub screen: screen::Screen,
    pub list: list::List,
    pub cursor: cursor::CursorPanel,
    pub source: source::Source,
    pub disassembly: disassembly::Disassembly,
    pub why: why::Why,
    pub memory: memory::Memory,
    pub hex: hex::Hex,
    pub breakpoints: breakpoints::Breakpoints,
    pub check: check::Mistakes,
    strip: strip::Strip,
    time: time::Time,
    registers: registers::Registers,
    sprites: sprites::Sprites,
    accesses: list::List,
}

impl Panes {
    /// Does a little of any search or check that is under way. Tells whether there was one.
    pub fn work(&mut self, model: &mut Debugger) -> Result<bool, Error> {
        let writers = self.cursor.writer.work(model)? | self.hex.writer.work(model)?;
        Ok(self.check.work(model)? | self.why.work(model)? | writers)
    }

    pub fn begin_pass(&mut self) {
        self.cursor.writer.hide();
        self.hex.writer.hide();
    }

    /// A pane's picture, and a word for its file name.
    pub fn picture(&self, pane: Pane, model: &Debugger) -> Option<(&'static str, Frame)> {
        Some(match pane {
            Pane::Picture => (self.screen.picture_name(), self.screen.picture(model, false)),
            Pane::Palette => ("palette", palette::picture(model)),
            Pane::Planes => ("combinations", planes::picture(model)),
            Pane::Memory => ("memory", self.memory.picture(model)),
            Pane::Sprites => ("sprites", sprites::picture(model)?),
            _ => return None,
        })
    }

    pub fn show(&mut self, pane: Pane, ui: &mut Ui, desk: &mut Desk) {
        let margins = |x, y| egui::Frame::new().inner_margin(Margin::symmetric(x, y));
        match pane {
            Pane::Picture => {
                let strip = Panel::bottom("strip").resizable(false).show_separator_line(false);
                strip.frame(margins(3, 3)).show(ui, |ui| self.strip.show(ui, desk));
                self.screen.show(ui, desk, self.why.pixel());
            }
            Pane::List => {
                Panel::bottom("cursor").resizable(false).frame(margins(6, 3)).show(ui, |ui| {
                    self.cursor.show(ui, desk, self.list.cursor_entry(desk.model));
                });
                self.list.show(ui, desk, self.check.findings());
            }
            Pane::Accesses => {
                self.accesses.follow_cpu(desk.model);
                self.accesses.show(ui, desk, self.check.findings());
            }
            Pane::Disassembly => self.disassembly.show(ui, desk, self.check.findings()),
            Pane::Source => self.source.show(ui, desk, self.check.findings()),
            _ => _ = margins(6, 5).show(ui, |ui| self.show_within_margins(pane, ui, desk)),
        }
    }

    fn show_within_margins(&mut self, pane: Pane, ui: &mut Ui, desk: &mut Desk) {
        let scrolled = ScrollArea::vertical().auto_shrink(false);
        match pane {
            Pane::Why => self.why.show(ui, desk),
            Pane::Registers => self.registers.show(ui, desk),
            Pane::Memory => self.memory.show(ui, desk),
            Pane::Hex => self.hex.show(ui, desk),
            Pane::Time => self.time.show(ui, desk),
            Pane::Blits => blits::show(ui, desk),
            _ => {
                scrolled.show(ui, |ui| match pane {
                    Pane::Palette => palette::show(ui, desk),
                    Pane::Planes => planes::show(ui, desk, self.screen.planes),
                    Pane::Sprites => self.sprites.show(ui, desk),
                    Pane::Cpu => cpu::show(ui, desk),
                    Pane::Audio => audio::show(ui, desk),
                    Pane::Cost => cost::show(ui, desk.model),
                    Pane::Breakpoints => self.breakpoints.show(ui, desk),
                    _ => self.check.show(ui, desk),
                });
            }
        }
    }
}
