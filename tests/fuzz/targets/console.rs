//! Any lines in the debugger's console get an answer, on both kinds of machine.
#![no_main]

use debug::{Console, Debugger};
use scene::{Library, Request, Scene};

const COPPER_SOURCE: &[u8] = include_bytes!("../../../roms/templates/copper.s");
const VGA_TRACE: &[u8] =
    b"rasterbox-trace 1\nmachine vga\nfill a0000 99 1\nloop\nline 9\nout 3c8 1\nout 3c9 3f\nframe";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = [("roms/x.s".to_owned(), COPPER_SOURCE), ("roms/x.trace".to_owned(), VGA_TRACE)];
    let name = if text.len().is_multiple_of(2) { "rom:x.s" } else { "rom:x.trace" };
    let scene = Scene::load(&Request::new(name), &Library::from_iter(files)).unwrap();
    let mut debugger = Debugger::new(&scene, 0).unwrap();
    debugger.patience = 2;
    let mut console = Console::new(debugger);
    for line in text.lines() {
        _ = console.execute(line);
    }
});
