//! The window itself: passes winit's events to the app, sleeps until something is due, and draws.

use std::sync::Arc;
use std::time::Duration;

use egui::{ViewportCommand, ViewportId, ViewportInfo, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{CursorGrabMode, Window, WindowId};

use crate::app::App;
use crate::error::Error;
use crate::gpu::{Gpu, Textures};
use crate::held_keys::HeldKeys;
use crate::layout;
use crate::platform::{Instant, screen};

/// A device that has shown nothing for this long will not come back.
const LONGEST_RECOVERY: Duration = Duration::from_secs(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(20);

/// egui, or another thread, wants the window drawn at this time.
pub struct Repaint(Instant);

struct Open {
    gpu: Option<Gpu>,
    input: egui_winit::State,
    info: ViewportInfo,
    held_keys: HeldKeys,
    is_covered: bool,
    has_grabbed_mouse: bool,
    title: String,
    place: String,
    window: Arc<Window>,
}

impl Open {
    fn is_visible(&self) -> bool {
        let PhysicalSize { width, height } = self.window.inner_size();
        width > 0 && height > 0 && !self.is_covered && self.window.is_minimized() != Some(true)
    }

    fn grab_mouse(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.has_grabbed_mouse, is_wanted) == is_wanted {
            return;
        }
        // X11 can only confine it, and macOS only lock it.
        let grab = |mode| self.window.set_cursor_grab(mode);
        _ = match is_wanted {
            true => grab(CursorGrabMode::Locked).or_else(|_| grab(CursorGrabMode::Confined)),
            false => grab(CursorGrabMode::None),
        };
    }
}

pub struct Host {
    app: App,
    ctx: egui::Context,
    open: Option<Open>,
    textures: Textures,
    repaint_at: Option<Instant>,
    failing_since: Option<Instant>,
    fail: Box<dyn Fn(Error)>,
}

impl Host {
    /// `fail` is told why, if the window cannot go on.
    pub fn new(
        app: App,
        ctx: egui::Context,
        event_loop: &EventLoop<Repaint>,
        fail: Box<dyn Fn(Error)>,
    ) -> Self {
        let proxy = event_loop.create_proxy();
        ctx.set_request_repaint_callback(move |request| {
            if let Some(at) = Instant::now().checked_add(request.delay) {
                _ = proxy.send_event(Repaint(at));
            }
        });
        let (open, textures, repaint_at, failing_since) = Default::default();
        Host { app, ctx, open, textures, repaint_at, failing_since, fail }
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Open, Error> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let monitor = monitor.map(|monitor| {
            let size = monitor.size().to_logical(monitor.scale_factor());
            vec2(size.width, size.height)
        });
        let size = match self.app.picture().filter(|_| !self.app.is_debugging()) {
            Some((_, view)) => layout::first_size(layout::shown_size(view), monitor),
            None => layout::within(monitor, layout::DEBUGGER_SIZE),
        };
        let attributes = screen::attributes()
            .with_title(self.app.title())
            .with_inner_size(LogicalSize::new(size.x, size.y))
            .with_min_inner_size(LogicalSize::new(320, 240));
        let window = Arc::new(event_loop.create_window(attributes).map_err(Error::display)?);
        let gpu = Gpu::new(&window, &self.textures)?;
        let (scale, side) = (window.scale_factor() as f32, gpu.max_texture_side());
        let input = egui_winit::State::new(
            self.ctx.clone(),
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(side),
        );
        let (info, held_keys, is_covered, has_grabbed_mouse) = Default::default();
        let (gpu, title, place) = (Some(gpu), String::new(), String::new());
        Ok(Open {
            gpu,
            input,
            info,
            held_keys,
            is_covered,
            has_grabbed_mouse,
            title,
            place,
            window,
        })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let Some(Open { gpu, input, info, held_keys, window, .. }) = &mut self.open else {
            return Ok(());
        };
        egui_winit::update_viewport_info(info, &self.ctx, window, false);
        let mut events = input.take_egui_input(window);
        screen::add_input(&mut events);
        held_keys.pair_up(&mut events.events);
        events.viewports.insert(ViewportId::ROOT, info.clone());
        let mut output = self.ctx.run_ui(events, |ui| self.app.show(ui));
        screen::take_output(&output.platform_output);
        input.handle_platform_output(window, output.platform_output);
        let commands = output.viewport_output.remove(&ViewportId::ROOT).map(|root| root.commands);
        let commands = commands.unwrap_or_default();
        if commands.contains(&ViewportCommand::Close) {
            event_loop.exit();
        }
        egui_winit::process_viewport_commands(&self.ctx, info, commands, window, &mut Vec::new());

        let drawing = self.app.drawing(output.shapes, output.pixels_per_point);
        let device = gpu.take().map_or_else(|| Gpu::new(window, &self.textures), Ok);
        self.textures.update(&output.textures_delta);
        let mut device = device?;
        device.draw(&drawing, &output.textures_delta)?;
        *gpu = Some(device);
        Ok(())
    }

    /// A failed draw has dropped the `Gpu`, and the next makes a new one.
    fn redraw_or_recover(&mut self, event_loop: &ActiveEventLoop) {
        let Err(error) = self.redraw(event_loop) else { return self.failing_since = None };
        if self.failing_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_RECOVERY {
            self.fail(event_loop, error);
        }
        self.repaint(Instant::now() + PAUSE_AFTER_FAILURE);
    }

    fn repaint(&mut self, at: Instant) {
        self.repaint_at = Some(self.repaint_at.map_or(at, |other| other.min(at)));
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        (self.fail)(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Repaint> for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, Repaint(at): Repaint) {
        self.repaint(at);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let event = screen::adapt(event);
        match event {
            WindowEvent::CloseRequested if self.app.may_quit() => return event_loop.exit(),
            WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => return self.redraw_or_recover(event_loop),
            WindowEvent::Occluded(is_covered) => open.is_covered = is_covered,
            _ => {}
        }
        if self.app.hand_on(&event) || open.input.on_window_event(&open.window, &event).repaint {
            self.repaint(Instant::now());
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event {
            self.app.hand_on_motion(vec2(right as f32, down as f32));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.app.advance(Instant::now()) {
            self.repaint(Instant::now());
        }
        let Some(open) = &mut self.open else { return };
        let now = Instant::now();
        if self.repaint_at.take_if(|at| *at <= now).is_some() && open.is_visible() {
            open.window.request_redraw();
        }
        open.grab_mouse(self.app.has_handed_over());
        let title = self.app.title();
        if title != open.title {
            screen::set_title(&open.window, &title);
            open.title = title;
        }
        let place = self.app.place();
        if place != open.place {
            screen::set_address(&place);
            open.place = place;
        }
        let due = self.repaint_at.into_iter().chain(self.app.due(now)).min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still there.
        self.open = None;
        self.app.finish();
    }
}
