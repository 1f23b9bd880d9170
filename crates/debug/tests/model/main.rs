//! The debugger's model, on small programs whose behaviour can be worked out by reading them.

mod breakpoints;
mod console;
mod editing;
mod history;
mod lints;
mod profile;
mod real_cpus;
mod seeing;
mod stepping;
mod why;

use std::fs;

use bus::{Frame, Model};
use rasterbox_debug::{Debugger, Register};
use scene::{Library, Request, Scene};
use tempfile::TempDir;

/// The background turns from blue to red in the middle of line $80. The conformance cases say
/// where: after a WAIT for clock h, a colour shows from column 4h - 218, which is 294.
const SPLIT: &str = "\
start:  dc.w COLOR00,$00f
        dc.w $8081,$fffe
red:    dc.w COLOR00,$f00
        dc.w $9007,$fffe
green:  dc.w COLOR00,$0f0
        dc.w $ffff,$fffe
";
const SPLIT_PIXEL: (usize, usize) = (4 * 0x80 - 218, 0x80 - 0x1c);

/// A plane at $1000 whose first word the CPU sets, and whose second row a blit fills in frame 1.
const BLIT: &str = "\
rasterbox-trace 1
machine ocs
mem 100 00e0000000e21000010012000182fff0fffffffe
mem 1000 8000
reg 08e 2c81
reg 090 2cc1
reg 092 38
reg 094 d0
reg 082 100
reg 088 0
reg 096 83c0
frame
reg 040 01ff
reg 056 1028
reg 058 0054
";

/// Colour 1 fills the screen. It is red from line 100 and blue again from the retrace.
const VGA_SPLIT: &str = "\
rasterbox-trace 1
machine vga
fill a0000 fa00 01
loop
out 3c8 01
out 3c9 00
out 3c9 00
out 3c9 3f
line 64
out 3c8 01
out 3c9 3f
out 3c9 00
out 3c9 00
frame
";

/// A program file in a folder of its own.
struct Program {
    folder: TempDir,
    request: Request,
}

impl Program {
    fn new(name: &str, text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let program = Program { request: Request::new(folder.path().join(name)), folder };
        program.save(text);
        program
    }

    fn copper(text: &str) -> Self {
        Program::new("list.s", text)
    }

    fn trace(text: &str) -> Self {
        Program::new("steps.trace", text)
    }

    fn effect(name: &str) -> Self {
        Program::new("scene.toml", &format!("[program]\neffect = \"{name}\"\n"))
    }

    fn on(self, model: Model) -> Self {
        Program { request: self.request.on(model), folder: self.folder }
    }

    fn save(&self, text: &str) {
        fs::write(&self.request.scene, text).unwrap();
    }

    fn scene(&self) -> Scene {
        Scene::load(&self.request, &Library::default()).unwrap_or_else(|error| panic!("{error}"))
    }

    fn debug(&self, frame: u64) -> Debugger {
        Debugger::new(&self.scene(), frame).unwrap()
    }

    /// The picture of a run that the debugger has no part in.
    fn plain_picture(&self, frame: u64) -> Frame {
        let mut session = self.scene().start().unwrap();
        (0..=frame).for_each(|_| session.run_frame().unwrap());
        session.frame().clone()
    }
}

/// All that can be seen of the machine.
fn state(debugger: &Debugger) -> impl PartialEq + use<> {
    let chips = debugger.chips();
    let registers: Vec<u32> =
        Register::all(chips.model()).iter().map(|it| it.value(chips)).collect();
    let memory: Vec<u8> = (0..).map_while(|address| chips.byte(address)).collect();
    let copper = chips.amiga().map(|it| (it.copper_pc(), it.copper_state(), it.blitter_busy()));
    (debugger.moment(), chips.bus().beam(), registers, chips.palette(), memory, copper)
}

fn line_and_clock(debugger: &Debugger) -> (u16, u16) {
    (debugger.beam().line, debugger.beam().clock)
}
