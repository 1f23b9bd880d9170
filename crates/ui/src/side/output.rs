//! Recording a stretch of the scene, and exporting it for a real Amiga.

use egui::{Button, DragValue, Grid, RichText, Ui};
use scene::Scene;

use super::wish::{self, Wish};
use crate::action::Action;
use crate::platform::IN_BROWSER;

/// Each format's extension, and a hint.
const FORMATS: [(&str, &str); 4] = [
    ("gif", "Loops, with no sound"),
    ("mp4", "With sound; needs ffmpeg"),
    ("webm", "With sound; needs ffmpeg"),
    ("wav", "The sound alone"),
];
const EXPORTS: [(&str, &str, &str); 3] = [
    ("adf", "Disk", "boots on an Amiga"),
    ("s", "Copper list", "this frame's, as source"),
    ("dat", "Chip RAM", "for the No-CPU Challenge"),
];
/// For a scene that has no period: five seconds on the Amiga.
const USUAL_FRAMES: u32 = 250;
/// An hour of a VGA.
const MOST_FRAMES: u32 = 252_000;

#[derive(Default)]
pub struct Output {
    format: usize,
    /// The first and the last frame, once the user has chosen, and the name of their scene.
    frames: Option<(String, [u32; 2])>,
}

impl Output {
    pub fn extension(&self) -> &'static str {
        FORMATS[self.format].0
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, frame: u64) -> Option<Wish> {
        let mut wish = None;
        ui.label(RichText::new("Record").size(20.0));
        ui.horizontal(|ui| {
            for (index, (extension, hint)) in FORMATS.into_iter().enumerate() {
                if IN_BROWSER && hint.contains("ffmpeg") {
                    continue;
                }
                let button = Button::new(extension.to_uppercase()).selected(index == self.format);
                if ui.add(button).on_hover_text(hint).clicked() {
                    self.format = index;
                }
            }
        });
        let [first, last] = self.choose_frames(ui, scene, frame.min(MOST_FRAMES.into()) as u32);
        ui.horizontal(|ui| {
            if ui.add_enabled(first <= last, Button::new("Write these frames")).clicked() {
                wish = Some(Wish::Record(first..last + 1));
            }
            if wish::button(ui, Action::Record) {
                wish = Some(Wish::Action(Action::Record));
            }
        });

        ui.add_space(14.0);
        ui.label(RichText::new("Export").size(20.0));
        if !scene.model().is_amiga() {
            ui.weak("Only a scene on an Amiga can be exported.");
        }
        ui.add_enabled_ui(scene.model().is_amiga(), |ui| {
            Grid::new("exports").show(ui, |ui| {
                for (extension, title, hint) in EXPORTS {
                    if ui.button(title).clicked() {
                        wish = Some(Wish::Export(extension));
                    }
                    ui.weak(format!("{hint} (.{extension})"));
                    ui.end_row();
                }
            });
        });
        ui.add_space(14.0);
        ui.weak(if IN_BROWSER {
            "Each is a download."
        } else {
            "Each is a new file in the current folder."
        });
        wish
    }

    fn choose_frames(&mut self, ui: &mut Ui, scene: &Scene, now: u32) -> [u32; 2] {
        self.frames.take_if(|(name, _)| *name != scene.name());
        let usual = [0, scene.period().unwrap_or(USUAL_FRAMES).clamp(1, MOST_FRAMES) - 1];
        let before = self.frames.as_ref().map_or(usual, |&(_, frames)| frames);
        let mut frames = before;
        Grid::new("frames").show(ui, |ui| {
            for (frame, title) in frames.iter_mut().zip(["From frame", "To frame"]) {
                let title = ui.label(title);
                ui.add(DragValue::new(frame).range(0..=MOST_FRAMES)).labelled_by(title.id);
                if ui.button("This frame").clicked() {
                    *frame = now;
                }
                ui.end_row();
            }
        });
        if frames != before {
            self.frames = Some((scene.name(), frames));
        }
        frames
    }
}
