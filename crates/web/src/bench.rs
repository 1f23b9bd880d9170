//! Runs built-in scenes with no window, for `bench.html` and the tests.

use scene::{Request, Scene, Session};
use wasm_bindgen::prelude::*;

use crate::{PAGES_PATIENCE, library};

/// Each as its name, a space and a machine.
#[wasm_bindgen]
pub fn scenes() -> Result<Vec<String>, JsError> {
    let (library, mut all) = (library(PAGES_PATIENCE), Vec::new());
    for name in library.scene_names() {
        let scene = Scene::load(&Request::new(name), &library)?;
        all.extend(scene.machines().iter().map(|machine| format!("{name} {machine}")));
    }
    Ok(all)
}

#[wasm_bindgen]
pub struct Run(Session);

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, machine: &str) -> Result<Run, JsError> {
        let request = Request::new(name).on(machine.parse()?);
        Ok(Run(Scene::load(&request, &library(PAGES_PATIENCE))?.start()?))
    }

    /// Runs a frame, and returns the seconds that it takes on the real machine.
    pub fn advance(&mut self) -> Result<f64, JsError> {
        self.0.run_frame()?;
        std::hint::black_box(self.0.frame().pixels());
        Ok(1.0 / self.0.frame_rate())
    }

    /// The raw picture.
    pub fn rgb(&self) -> Vec<u8> {
        self.0.frame().to_rgb()
    }
}
