//! What `rasterbox check` finds: in this frame always, and in the whole scene when asked.

use debug::{Check, Debugger, Finding};
use egui::Ui;
use scene::Error;

use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::code;
use crate::theme;

#[derive(Default)]
pub struct Mistakes {
    in_frame: Vec<Finding>,
    /// The revision of the model that `in_frame` is for.
    revision: Option<u64>,
    /// How many findings the key has gone to.
    visited: usize,
    /// The check of the scene, and the number of frames that it covers.
    scene: Option<(Check, u64)>,
}

impl Mistakes {
    /// Those of the current frame.
    pub fn findings(&self) -> &[Finding] {
        &self.in_frame
    }

    pub fn next_finding(&mut self, model: &mut Debugger) -> Result<Finding, Error> {
        self.work(model)?;
        let findings = self.scene.as_ref().map_or(self.findings(), |(check, _)| check.findings());
        let next = findings.iter().cycle().nth(self.visited).cloned();
        self.visited += 1;
        next.ok_or(Error::new("No mistake has been found"))
    }

    pub fn start_scene(&mut self, model: &Debugger) -> Result<(), Error> {
        let frames = Check::usual_frames(model.scene());
        self.scene = Some((Check::new(model.scene(), model.edits(), 0..frames)?, frames));
        Ok(())
    }

    pub fn forget_scene(&mut self) {
        self.scene = None;
    }

    pub fn work(&mut self, model: &mut Debugger) -> Result<bool, Error> {
        if self.revision.replace(model.revision()) != Some(model.revision()) {
            self.in_frame = model.findings()?;
        }
        self.scene.as_mut().map_or(Ok(false), |(check, _)| check.advance())
    }

    pub fn show(&self, ui: &mut Ui, desk: &mut Desk) {
        let (findings, scope) = match &self.scene {
            Some((check, frames)) => {
                (check.findings(), format!("the first {} frames", frames - check.frames_left()))
            }
            None => (self.findings(), "this frame".to_owned()),
        };
        ui.horizontal(|ui| {
            desk.button(ui, Action::CheckScene);
            ui.weak(match findings.len() {
                0 => format!("No mistakes in {scope}"),
                1 => format!("1 mistake in {scope}"),
                count => format!("{count} mistakes in {scope}"),
            });
        });
        let sources = desk.model.sources().without_folders();
        for finding in findings {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                ui.colored_label(theme::ERROR, format!("⚠ {}", finding.rule));
                if ui.link(code(sources.name(&finding.place))).clicked() {
                    desk.ask(Request::Visit(finding.at, Some(finding.place.clone())));
                }
            });
            ui.label(&finding.message);
        }
    }
}
