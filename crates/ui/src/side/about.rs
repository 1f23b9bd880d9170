//! Who made the effect first, and how it works.

use egui::{RichText, ScrollArea, Ui};

use super::comparison::Comparison;
use super::subject::Subject;
use super::wish::{self, Wish};
use crate::action::Action;

#[derive(Default)]
pub struct About {
    comparison: Comparison,
}

impl About {
    pub fn show(&mut self, ui: &mut Ui, &Subject { scene, tools, .. }: &Subject) -> Option<Wish> {
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match scene.about() {
                Some(about) => {
                    about.lines().filter(|line| !line.is_empty()).for_each(|paragraph| {
                        ui.label(RichText::new(paragraph).size(13.5).line_height(Some(18.0)));
                        ui.add_space(2.0);
                    })
                }
                None => {
                    _ = ui
                        .weak("Nothing is written about it. A scene file's `about` would be here.")
                }
            }
            self.comparison.show(ui, scene, tools);
            ui.add_space(6.0);
            let edit = Action::editing(scene.is_built_in());
            let buttons = |ui: &mut Ui| {
                Vec::from_iter([edit, Action::Debug].into_iter().filter(|&it| wish::button(ui, it)))
            };
            ui.horizontal(buttons).inner.pop()
        });
        shown.inner.map(Wish::Action)
    }
}
