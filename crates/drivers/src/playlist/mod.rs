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

pub struct Part {
    pub start: Box<dyn Fn(Context) -> Result<Program, ProgramError>>,
    /// At least 2.
    pub frames: u32,
    /// From the part before, which for the first is the last.
    pub transition: Transition,
}

pub async fn play(context: Context, parts: Vec<Part>) -> Result<(), ProgramError> {
    let power_on = PowerOn::note(&context.cpu).await;
    for (part, next) in parts.iter().cycle().zip(parts.iter().cycle().skip(1)) {
        run(&context, part, next.transition).await?;
        context.cpu.set_origin(None);
        power_on.restore_after_frame().await;
    }
    Ok(())
}

/// Runs a part until its last frame has begun. The chips show that one alone.
async fn run(context: &Context, part: &Part, ending: Transition) -> Result<(), ProgramError> {
    let (clock, veil) = (context.cpu.common(), &context.veil);
    let first_frame = clock.frame_count();
    let age = || (clock.frame_count() - first_frame) as f64;
    let last_drawn = f64::from(part.frames - 2);
    let half = SECONDS_A_HALF * f64::from(Mode::of(clock.model()).rate);
    let half = half.min(f64::from(part.frames) / 2.0);

    let mut program = (part.start)(context.clone())?;
    poll_fn(|task| {
        if age() > last_drawn {
            return Poll::Ready(Ok(()));
        }
        let opening = part.transition.veil(smoothstep(half, 0.0, age()));
        let closing = ending.veil(smoothstep(half, 0.0, last_drawn - age()));
        let outer = veil.replace(veil.get().and(opening).and(closing));
        let progress = program.as_mut().poll(task);
        veil.set(outer);
        progress
    })
    .await?;

    // A program that has ended leaves the chips to run on.
    while age() <= last_drawn {
        clock.frame().await;
    }
    Ok(())
}
