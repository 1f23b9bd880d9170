//! What the panel can ask for.

use std::ops::Range;

use egui::{Button, Ui};
use scene::{Request, Template};

use crate::action::Action;

pub enum Wish {
    Action(Action),
    Change(Request),
    /// Save the scene under this file name.
    Save(String),
    New(&'static Template),
    Record(Range<u32>),
    /// In the format with this extension.
    Export(&'static str),
}

/// Tells whether it was clicked.
pub fn button(ui: &mut Ui, action: Action) -> bool {
    let binding = action.binding();
    // It takes no focus, or the space bar would press it as well as pause.
    let button = Button::new(binding.text).sense(egui::Sense::CLICK);
    ui.add(button).on_hover_text(binding.hint()).clicked()
}
