//! The tabs under the list, a file each.

mod blits;
mod breakpoints;
mod check;
mod cost;
mod memory;
mod palette;
mod planes;
mod registers;
mod why;

use bus::Frame;
use debug::Debugger;
use egui::{Button, RichText, ScrollArea, Ui};
use scene::Error;

use super::action::Action;
use super::desk::Desk;
use super::list::List;
use crate::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Why,
    Registers,
    Palette,
    Planes,
    Memory,
    Blits,
    Cpu,
    Cost,
    Breakpoints,
    Check,
}

impl Tab {
    fn all(model: &Debugger) -> &'static [Tab] {
        use Tab::*;
        match model.model().is_amiga() {
            true => {
                &[Why, Registers, Palette, Planes, Memory, Blits, Cpu, Cost, Breakpoints, Check]
            }
            false => &[Why, Registers, Palette, Memory, Cost, Breakpoints, Check],
        }
    }
}

pub struct Inspector {
    pub tab: Tab,
    pub why: why::Why,
    pub memory: memory::Memory,
    pub breakpoints: breakpoints::Breakpoints,
    pub check: check::Mistakes,
    registers: registers::Registers,
    cpu: List,
}

impl Default for Inspector {
    fn default() -> Self {
        let (why, memory, breakpoints, check, registers) = Default::default();
        Inspector {
            tab: Tab::Registers,
            why,
            memory,
            breakpoints,
            check,
            registers,
            cpu: List::of_cpu(),
        }
    }
}

impl Inspector {
    /// Does a little of any search or check that is under way. Tells whether there was one.
    pub fn work(&mut self, model: &mut Debugger) -> Result<bool, Error> {
        Ok(self.check.work(model)? | self.why.work(model)?)
    }

    /// The open tab's picture, and a word for its file name.
    pub fn picture(&self, model: &Debugger) -> Option<(&'static str, Frame)> {
        match self.tab {
            Tab::Palette => Some(("palette", palette::picture(model))),
            Tab::Planes => Some(("combinations", planes::picture(model))),
            Tab::Memory => Some(("memory", self.memory.picture(model))),
            _ => None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, hidden_planes: u8) {
        if !Tab::all(desk.model).contains(&self.tab) {
            self.tab = Tab::Registers;
        }
        ui.horizontal_wrapped(|ui| self.tabs(ui, desk));
        ui.add_space(3.0);
        let scrolled = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
        match self.tab {
            Tab::Why => self.why.show(ui, desk),
            Tab::Registers => self.registers.show(ui, desk),
            Tab::Memory => self.memory.show(ui, desk),
            Tab::Blits => blits::show(ui, desk),
            Tab::Cpu => {
                self.cpu.follow(desk.model);
                self.cpu.show(ui, desk, self.check.findings());
            }
            Tab::Palette => _ = scrolled.show(ui, |ui| palette::show(ui, desk)),
            Tab::Planes => _ = scrolled.show(ui, |ui| planes::show(ui, desk, hidden_planes)),
            Tab::Cost => _ = scrolled.show(ui, |ui| cost::show(ui, desk.model)),
            Tab::Breakpoints => _ = scrolled.show(ui, |ui| self.breakpoints.show(ui, desk)),
            Tab::Check => _ = scrolled.show(ui, |ui| self.check.show(ui, desk)),
        }
    }

    fn tabs(&self, ui: &mut Ui, desk: &mut Desk) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &tab in Tab::all(desk.model) {
            let action = Action::Inspect(tab);
            let label = action.binding().label;
            let mut text = RichText::new(label);
            if let (Tab::Check, count @ 1..) = (tab, self.check.findings().len()) {
                let ink = if tab == self.tab { theme::TEXT } else { theme::ERROR };
                text = RichText::new(format!("{label} ({count})")).color(ink);
            }
            desk.add_button(ui, action, true, Button::selectable(tab == self.tab, text));
        }
    }
}
