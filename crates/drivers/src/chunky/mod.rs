//! A screen of one byte a pixel, on either machine, and the tools to draw on it.
//!
//! An effect draws on a [`Canvas`] in the CPU's own memory. The [`Screen`] carries it over the
//! bus: into mode 13h memory on the VGA, and through chunky-to-planar conversion on AGA.

mod aga;
mod canvas;
pub mod fold;
mod mode_x;
pub mod palette;
pub mod shades;
pub mod triangle;
mod veil;
pub mod vga;

use std::cell::Cell;
use std::rc::Rc;

use bus::{AnyCpu, Bus, Cpu, Model, VgaCpu};

use crate::context::{Context, Veil};
pub use aga::chunky_to_planar;
pub use canvas::Canvas;
pub use palette::Palette;
use veil::Veiler;

/// The machines that can show 256 colours.
pub const MACHINES: &[Model] = &[Model::Vga, Model::Aga];

/// Pixels in a row, on both machines.
pub const WIDTH: usize = 320;

/// What differs between the machines' screens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode {
    pub height: usize,
    /// A pixel's height over its width. Divide a height by it to keep a circle round.
    pub aspect: f64,
    /// Frames a second, near enough to pace an animation.
    pub rate: u32,
}

impl Mode {
    pub const VGA: Mode = Mode { height: 200, aspect: 1.2, rate: 70 };
    pub const X: Mode = Mode { height: 240, aspect: 1.0, rate: 60 };
    pub const PAL: Mode = Mode { height: 256, aspect: 1.0, rate: 50 };

    pub fn of(model: Model) -> Self {
        if model.is_amiga() { Mode::PAL } else { Mode::VGA }
    }

    /// A screenful of colour 0.
    pub fn canvas(self) -> Canvas {
        Canvas::new(WIDTH, self.height)
    }
}

enum Driver {
    Vga(vga::Driver),
    ModeX(mode_x::Driver),
    Aga(aga::Driver),
}

/// The driver of a 256-colour screen. It assumes nothing of the machine's state.
pub struct Screen {
    cpu: Cpu<dyn Bus>,
    driver: Driver,
    mode: Mode,
    canvas: Canvas,
    palette: Palette,
    canvas_changed: bool,
    palette_changed: bool,
    first_frame: u64,
    /// What a playlist asks for, and what the last picture was sent with.
    veil: Rc<Cell<Veil>>,
    last_veil: Veil,
    veiler: Veiler,
}

impl Screen {
    /// Takes over the display of one of [`MACHINES`]. On AGA it uses chip RAM below `$2b000`.
    pub async fn open(context: &Context) -> Self {
        let driver = match &context.cpu {
            AnyCpu::Vga(cpu) => Driver::Vga(vga::Driver::open(cpu.clone()).await),
            AnyCpu::Amiga(cpu) => Driver::Aga(aga::Driver::open(cpu.clone()).await),
        };
        Screen::new(context, driver, Mode::of(context.cpu.common().model()))
    }

    /// Takes over a VGA in Mode X.
    pub async fn open_mode_x(context: &Context, cpu: VgaCpu) -> Self {
        Screen::new(context, Driver::ModeX(mode_x::Driver::open(cpu).await), Mode::X)
    }

    fn new(context: &Context, driver: Driver, mode: Mode) -> Self {
        let (veil, cpu) = (Rc::clone(&context.veil), context.cpu.common());
        Screen {
            driver,
            mode,
            canvas: mode.canvas(),
            palette: [0; 256],
            canvas_changed: true,
            palette_changed: true,
            first_frame: cpu.frame_count(),
            veil,
            last_veil: Veil::default(),
            veiler: Veiler::new(mode.canvas()),
            cpu,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Time since the screen was made, so that an effect moves as fast on both machines.
    pub fn seconds(&self) -> f64 {
        (self.cpu.frame_count() - self.first_frame) as f64 / f64::from(self.mode().rate)
    }

    /// The pixels, to read.
    pub fn pixels(&self) -> &Canvas {
        &self.canvas
    }

    /// The pixels, to draw on. They stay from frame to frame, and cross the bus only if this was
    /// called since they last did.
    pub fn canvas(&mut self) -> &mut Canvas {
        self.canvas_changed = true;
        &mut self.canvas
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn set_palette(&mut self, palette: &Palette) {
        self.palette_changed |= self.palette != *palette;
        self.palette = *palette;
    }

    /// Sends what has changed and waits for the next frame.
    #[track_caller]
    pub fn show(&mut self) -> impl Future<Output = ()> + use<> {
        self.present();
        self.cpu.frame()
    }

    /// Sends what has changed. Call it as a frame starts: mode 13h shows the picture in that
    /// frame, and Mode X and AGA, which swap buffers, in the next.
    #[track_caller]
    pub fn present(&mut self) {
        let veil = self.veil.get();
        let last_veil = std::mem::replace(&mut self.last_veil, veil);
        self.canvas_changed |= veil.fold > 0.0 || last_veil.fold > 0.0;
        self.palette_changed |= veil != last_veil;
        let (canvas, palette) = self.veiler.apply(veil, &self.canvas, &self.palette);
        let canvas = std::mem::take(&mut self.canvas_changed).then_some(canvas);
        let palette = std::mem::take(&mut self.palette_changed).then_some(palette);
        match &mut self.driver {
            Driver::Vga(driver) => driver.present(canvas, palette),
            Driver::ModeX(driver) => driver.present(canvas, palette),
            Driver::Aga(driver) => driver.present(canvas, palette),
        }
    }
}
