//! Links what Lua's C code needs in WebAssembly.

fn main() {
    println!("cargo::rerun-if-changed=lua");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Lua's build asks the linker for a library of this name.
        cc::Build::new()
            .file("lua/runtime.c")
            .flags(["-mllvm", "-wasm-enable-sjlj", "-w"])
            .link_lib_modifier("+whole-archive")
            .compile("setjmp");
        println!("cargo::rustc-link-search=/usr/lib/wasm32-wasi");
        println!("cargo::rustc-link-lib=c");
        // As deep as a desktop's, which the limits on nesting count on.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}
