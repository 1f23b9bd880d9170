//! Rasterbox in a browser: what the scripts in `site` call. `.ci/web` builds it.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.
#![cfg(target_family = "wasm")]

mod bench;
mod writing;

use std::time::Duration;

use host::{Host, printable};
use scene::{Library, Request, Scene};
use wasm_bindgen::prelude::*;

const FIRST_SCENE: &str = "megademo-pc";
/// The page stands still while a script computes, and must not do so for a second.
const PAGES_PATIENCE: Duration = Duration::from_millis(800);

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn fail(message: &str);
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn log(text: &str);
    fn warn(text: &str);
    fn error(text: &str);
}

struct Console;

impl ui::Terminal for Console {
    fn note(&self, message: &str) {
        log(&printable(message));
    }

    fn warn(&self, message: &str) {
        warn(&printable(message));
    }

    fn print(&self, text: &str) {
        log(&printable(text));
    }

    fn error(&self, cause: &scene::Error) {
        error(&printable(&cause.to_string()));
    }
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&format!("Rasterbox has a bug: {panic}"))));
}

/// Opens the window at what follows a link's `#`, and returns the function that wakes it.
#[wasm_bindgen]
pub fn open_window(place: &str) -> Result<JsValue, JsError> {
    let tools = tools(PAGES_PATIENCE);
    let scene = Scene::load(&Request::new(FIRST_SCENE), &tools.library)?;
    let wake = ui::start(&scene, place, Box::new(Console), tools, |why| fail(&why.to_string()))?;
    Ok(Closure::<dyn Fn()>::new(wake).into_js_value())
}

/// Does one of the window's jobs, in a worker.
#[wasm_bindgen]
pub fn work(name: &str, input: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(ui::work(name, input, &tools(host::Native.patience()))?)
}

fn tools(patience: Duration) -> ui::Tools {
    ui::Tools { library: library(patience), write: writing::download }
}

fn library(patience: Duration) -> Library {
    rasterbox_built_in::library().on(ui::Page { patience })
}
