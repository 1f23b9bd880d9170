//! The functions of `host.js`, which describes them.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub fn file_names() -> Vec<String>;
    pub fn read_file(path: &str) -> Option<Vec<u8>>;
    pub fn write_file(path: &str, bytes: &[u8]);
    pub fn take_changed_files() -> Vec<String>;
    pub fn take_dropped_files() -> Vec<String>;
    pub fn ask_for_files();
    pub fn download(name: &str, bytes: &[u8]);

    pub fn stored(key: &str) -> Option<String>;
    pub fn store(key: &str, text: &str) -> Option<String>;

    pub fn canvas() -> web_sys::HtmlCanvasElement;
    pub fn set_title(title: &str);
    pub fn link_to(place: &str) -> String;
    pub fn set_address(place: &str);
    pub fn is_dragging() -> bool;
    pub fn take_pasted() -> Option<String>;
    pub fn copy(text: &str);

    pub fn play(samples: &[i16], rate: u32) -> f64;
    pub fn is_sound_held() -> bool;

    pub type Job;
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, input: &[u8]) -> Job;
    #[wasm_bindgen(method)]
    pub fn take_output(this: &Job) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub fn take_failure(this: &Job) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Job);
}
