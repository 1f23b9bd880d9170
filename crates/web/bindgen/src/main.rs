//! `bindgen IN.wasm FOLDER` does what `wasm-bindgen --target web` does, and builds sooner.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(&arguments[1]).web(true)?.out_name("rasterbox");
    bindgen
        .omit_default_module_path(false)
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    Ok(bindgen.generate(&arguments[2])?)
}
