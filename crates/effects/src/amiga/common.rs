//! What the effects for both Amigas share.

use std::ops::Range;

use bus::{AmigaCpu, AnyCpu, Model, Program, ProgramError};
use drivers::Context;
use drivers::chunky::palette::{join, split};
use drivers::settings::{Setting, SettingError, Settings};
use music::Music;

pub const MACHINES: &[Model] = &[Model::Aga, Model::Ocs];

/// The rows that a monitor can show, border included, counted from the top of a 256-line window.
pub const VISIBLE_ROWS: Range<i32> = -16..264;

/// Starts an effect's main loop, on an Amiga.
pub fn program<Run>(
    context: Context,
    run: impl FnOnce(AmigaCpu, Music) -> Run,
) -> Result<Program, SettingError>
where
    Run: Future<Output = Result<(), ProgramError>> + 'static,
{
    match context.cpu {
        AnyCpu::Amiga(cpu) => Ok(Box::pin(run(cpu, context.music))),
        AnyCpu::Vga(_) => Err(SettingError::new("effect", "this effect needs an Amiga")),
    }
}

/// The clock of an animation that repeats. It counts frames, not pictures, so a slow CPU drops
/// pictures and keeps the pace.
pub struct Turn {
    cpu: AmigaCpu,
    first_frame: u64,
    frames: u32,
}

impl Turn {
    pub fn setting(default: i64) -> Setting {
        Setting::integer("frames", default, 16..=4096, "frames until the movement repeats")
    }

    /// Frames until the bus repeats too, which takes an even number with two buffers.
    pub fn period(settings: &Settings) -> Option<u32> {
        let frames: u32 = settings.integer("frames");
        Some(if frames.is_multiple_of(2) { frames } else { 2 * frames })
    }

    pub fn start(cpu: &AmigaCpu, settings: &Settings) -> Self {
        Turn {
            cpu: cpu.clone(),
            first_frame: cpu.frame_count(),
            frames: settings.integer("frames"),
        }
    }

    /// How much of the turn has passed, from 0 to 1.
    pub fn phase(&self) -> f64 {
        let frame = (self.cpu.frame_count() - self.first_frame) % u64::from(self.frames);
        frame as f64 / f64::from(self.frames)
    }
}

/// On OCS, nudges a row's colour up or down, so that rows interleave where 12 bits make a step.
pub fn dither_row(model: Model, colour: u32, y: i32) -> u32 {
    let nudge = if model == Model::Aga { 0 } else { [-6, 2, -2, 6][y.rem_euclid(4) as usize] };
    join(split(colour).map(|level| level.saturating_add_signed(nudge)))
}
