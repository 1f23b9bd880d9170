//! Plays programs one after another, for ever, like the loader of a megademo.
//!
//! A part never knows that it is one. The player passes its waits on, drops it when its time is
//! up, and puts the machine back as it was at power-on for the next.

mod reset;

use std::future::poll_fn;
use std::task::Poll;

use bus::{Program, ProgramError};

use crate::chunky::Mode;
use crate::context::{Context, Veil};
use crate::maths::smoothstep;
use reset::PowerOn;

/// A transition takes this long to leave one part, and as long again to reveal the next.
const SECONDS_A_HALF: f64 = 0.8;

/// How one part gives way to the next. All but a cut need parts that use the chunky screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    Cut,
    Fade,
    Fold,
}

impl Transition {
    pub const NAMES: [(&str, Transition); 3] =
        [("cut", Transition::Cut), ("fade", Transition::Fade), ("fold", Transition::Fold)];

    fn veil(self, amount: f64) -> Veil {
        match self {
            Transition::Cut => Veil::default(),
            Transition::Fade => Veil { fade: amount, fold: 0.0 },
            Transition::Fold => Veil { fade: 0.0, fold: amount },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// At least 2.
    Frames(u32),
    /// Until so many more patterns of the music have begun.
    Patterns(usize),
}

impl Length {
    /// What a pattern counts as once the music has stopped: 64 rows of 6 ticks.
    pub const USUAL_PATTERN_SECONDS: f64 = 7.68;
}

pub struct Part {
    pub start: Box<dyn Fn(Context) -> Result<Program, ProgramError>>,
    pub length: Length,
    /// From the part before, which for the first is the last.
    pub transition: Transition,
}

pub async fn play(context: Context, parts: Vec<Part>) -> Result<(), ProgramError> {
    let power_on = PowerOn::note(&context.cpu).await;
    // Music that was there first plays on. What a part starts ends with that part.
    let keeps_music = context.music.has_tune();
    for (part, next) in parts.iter().cycle().zip(parts.iter().cycle().skip(1)) {
        run(&context, part, next.transition).await?;
        context.cpu.set_origin(None);
        power_on.restore_after_frame(&context, keeps_music).await;
    }
    Ok(())
}

/// Runs a part until its last frame has begun. The chips show that one alone.
async fn run(context: &Context, part: &Part, ending: Transition) -> Result<(), ProgramError> {
    let (clock, veil) = (context.cpu.common(), &context.veil);
    let first_frame = clock.frame_count();
    let age = || (clock.frame_count() - first_frame) as f64;
    let mut frames = match part.length {
        Length::Frames(frames) => f64::from(frames),
        Length::Patterns(count) => context
            .music
            .frames_for_patterns(&context.cpu, count)
            .map_or(count as f64 * Length::USUAL_PATTERN_SECONDS * clock.frame_rate(), f64::from),
    };
    let half = SECONDS_A_HALF * f64::from(Mode::of(clock.model()).rate);
    let half = half.min(frames / 2.0);

    let mut rate = clock.frame_rate();
    let mut frames_left = || {
        // The music keeps its pace when a part changes the display mode.
        if matches!(part.length, Length::Patterns(_)) && rate != clock.frame_rate() {
            frames = age() + (frames - age()) * clock.frame_rate() / rate;
            rate = clock.frame_rate();
        }
        frames.round() - 2.0 - age()
    };

    let mut program = (part.start)(context.clone())?;
    poll_fn(|task| {
        if frames_left() < 0.0 {
            return Poll::Ready(Ok(()));
        }
        let opening = part.transition.veil(smoothstep(half, 0.0, age()));
        let closing = ending.veil(smoothstep(half, 0.0, frames_left()));
        let outer = veil.replace(veil.get().and(opening).and(closing));
        let progress = program.as_mut().poll(task);
        veil.set(outer);
        progress
    })
    .await?;

    // A program that has ended leaves the chips to run on.
    while frames_left() >= 0.0 {
        clock.frame().await;
    }
    Ok(())
}
