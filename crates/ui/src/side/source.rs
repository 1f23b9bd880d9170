//! The editor, or a built-in scene's source to read.

use std::path::PathBuf;

use egui::{Frame, Margin, RichText, ScrollArea, Ui};
use scene::{Scene, Template};

use super::subject::Subject;
use super::wish::{self, Wish};
use crate::action::Action;
use crate::editor::Editor;

#[derive(Default)]
pub struct Source {
    /// The name and text of the source that was last shown for a template.
    preview: Option<(&'static Template, PathBuf, String)>,
}

impl Source {
    pub fn show(&mut self, ui: &mut Ui, subject: &Subject, editor: &mut Editor) -> Option<Wish> {
        let mut wish = None;
        if !editor.sources.is_empty() {
            editor.show(ui, |ui| wish = new_and_open(ui));
            return wish;
        }
        Frame::new().inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let copies = subject.scene.is_built_in() && wish::button(ui, Action::EditCopy);
                wish = new_and_open(ui).or(copies.then_some(Wish::Action(Action::EditCopy)));
            });
            ui.weak(advice(subject.scene));
        });
        if let Some(template) = subject.scene.template() {
            self.preview.take_if(|(known, ..)| *known != template);
            let (_, name, text) = self.preview.get_or_insert_with(|| {
                let (name, bytes) =
                    template.files(template.name, subject.scene.library()).remove(1);
                (template, name, String::from_utf8_lossy(&bytes).into_owned())
            });
            editor.show_built_in(ui, name, text);
        }
        wish
    }
}

fn advice(scene: &Scene) -> &'static str {
    match (scene.is_built_in(), scene.template(), scene.effect()) {
        (true, Some(_), Some(_)) => {
            "The same method in short. Edit a copy to run it and change it."
        }
        (true, ..) => "This scene is built in. Edit a copy to change it.",
        _ => "This program came without source. The debugger shows its code.",
    }
}

fn new_and_open(ui: &mut Ui) -> Option<Wish> {
    let mut wish = None;
    ui.menu_button("New", |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 120.0).show(
            ui,
            |ui| {
                for template in Template::ALL {
                    let row = egui::Button::new(template.name)
                        .right_text(RichText::new(template.about).weak());
                    if ui.add(row).clicked() {
                        wish = Some(Wish::New(template));
                    }
                }
            },
        );
    });
    wish::button(ui, Action::OpenFile).then_some(Wish::Action(Action::OpenFile)).or(wish)
}
