//! Opens the window in a page, and does a job in a worker.

use scene::Scene;
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

use crate::app::App;
use crate::job::Job;
pub use crate::platform::files::{Page, hand_out};
use crate::still::Shot;
use crate::window::Host;
use crate::{Error, Order, Store, Terminal, Tools};

/// Shows the scene at `place`, which is what follows a link's `#`, or else `scene`. It returns at
/// once, with a function that wakes the window.
pub fn start(
    scene: &Scene,
    place: &str,
    terminal: Box<dyn Terminal>,
    tools: Tools,
    fail: fn(Error),
) -> Result<impl Fn() + use<>, Error> {
    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, scene, None, (terminal, tools, Store::of_user()))?;
    app.arrive(place);
    let event_loop = EventLoop::with_user_event().build().map_err(Error::display)?;
    let host = Host::new(app, ctx.clone(), &event_loop, Box::new(fail));
    event_loop.spawn_app(host);
    Ok(move || ctx.request_repaint())
}

pub fn work(name: &str, input: &[u8], tools: &Tools) -> postcard::Result<Vec<u8>> {
    fn run<J: Job>(input: &[u8], tools: &Tools) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(&postcard::from_bytes::<J>(input)?.run(tools))
    }
    if name == Shot::NAME { run::<Shot>(input, tools) } else { run::<Order>(input, tools) }
}
