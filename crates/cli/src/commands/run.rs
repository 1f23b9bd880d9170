//! `rasterbox run`: a scene in a window.

use std::path::PathBuf;

use bus::Model;
use clap::ValueHint;
use scene::Scene;

use crate::arguments::{self, Changes};
use crate::failure::{Failure, Outcome};

#[derive(clap::Args, Default)]
pub struct Args {
    /// A built-in scene's name, a scene file, or a program file [default: megademo-pc, or one
    /// for the machine]
    #[arg(value_hint = ValueHint::FilePath)]
    scene: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(args: &Args) -> Outcome {
    let first_scene = match args.changes.machine {
        Some(Model::Aga) => "megademo-amiga",
        Some(Model::Ocs) => "pattern-sphere",
        _ => "megademo-pc",
    };
    let request = args.changes.request(args.scene.clone().unwrap_or(first_scene.into()));
    open(&arguments::load(&request)?, None)
}

/// Opens the window; with `debug_frame`, straight into the debugger at that frame.
#[cfg(feature = "window")]
pub fn open(scene: &Scene, debug_frame: Option<u64>) -> Outcome {
    use std::io::Write;

    use super::{export, render};
    use crate::{output, terminal};

    struct StandardError;

    impl ui::Terminal for StandardError {
        fn note(&self, message: &str) {
            terminal::note(message);
        }

        fn warn(&self, message: &str) {
            terminal::warn(message);
        }

        fn print(&self, text: &str) {
            // A reader that has gone away must not end the window.
            let mut output = std::io::stdout();
            _ = output.write_all(host::printable(text).as_bytes()).and_then(|()| output.flush());
        }

        fn error(&self, error: &scene::Error) {
            terminal::error(error);
        }
    }

    fn in_words(outcome: Outcome) -> Result<Vec<String>, String> {
        match outcome {
            Err(Failure::Failed(report) | Failure::WrongCall(report)) => Err(report.to_string()),
            _ => Ok(Vec::new()),
        }
    }

    let write = |order: &ui::Order, _: &_| {
        let ui::Order { request, content, path } = order;
        in_words(match content {
            ui::Content::Recording(frames) => {
                render::write(request, Some(frames.clone()), false, path)
            }
            &ui::Content::Export { frame } => {
                let frame = Some(frame.min(::export::MAX_FRAMES - 1));
                export::write(request, frame.filter(|_| output::extension(path) == "s"), None, path)
            }
        })
    };
    let tools = ui::Tools { library: scene.library().clone(), write };
    ui::run(scene, debug_frame, Box::new(StandardError), tools).map_err(|error| match error {
        ui::Error::Scene(error) => error.into(),
        error => Failure::new(error),
    })
}

#[cfg(not(feature = "window"))]
pub fn open(_: &Scene, _: Option<u64>) -> Outcome {
    Err(Failure::new(
        "this program was built without its `window` feature; \
         `rasterbox render SCENE -o picture.png` needs no window",
    ))
}
