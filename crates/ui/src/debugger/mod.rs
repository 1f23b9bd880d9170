//! The debugger view.

use scene::Scene;

pub struct Debugger {
    frame: u64,
}

impl Debugger {
    pub fn new(_: Scene, frame: u64) -> Result<Self, scene::Error> {
        Ok(Debugger { frame })
    }

    pub fn reload(&mut self, _: Scene) -> Result<(), scene::Error> {
        Ok(())
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Returns false when it wants to close.
    pub fn show(&mut self, ui: &mut egui::Ui) -> bool {
        ui.label("The debugger view is not built yet.");
        !ui.input(|input| input.key_pressed(egui::Key::Escape))
    }
}
