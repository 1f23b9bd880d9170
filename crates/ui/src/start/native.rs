//! Opens the window on a desktop.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use scene::Scene;
use winit::event_loop::EventLoop;

use crate::app::App;
use crate::window::{Host, Repaint};
use crate::{Error, Store, Terminal, Tools};

/// Shows `scene` until the user quits; with `debug_frame`, in the debugger at that frame.
pub fn run(
    scene: &Scene,
    debug_frame: Option<u64>,
    terminal: Box<dyn Terminal>,
    tools: Tools,
) -> Result<(), Error> {
    let ctx = egui::Context::default();
    let app = App::new(&ctx, scene, debug_frame, (terminal, tools, Store::of_user()))?;
    let (event_loop, (report, failures)) = (event_loop()?, mpsc::channel());
    let mut host = Host::new(app, ctx, &event_loop, Box::new(move |error| _ = report.send(error)));
    event_loop.run_app(&mut host).map_err(Error::display)?;
    failures.try_recv().map_or(Ok(()), Err)
}

/// winit panics when it cannot load a library that it needs, such as libxkbcommon-x11.
fn event_loop() -> Result<EventLoop<Repaint>, Error> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| EventLoop::with_user_event().build()));
    panic::set_hook(usual_hook);
    built.map_err(|_| Error::display("a system library is missing"))?.map_err(Error::display)
}
