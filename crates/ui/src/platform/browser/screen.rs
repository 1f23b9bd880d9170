//! A canvas as the window, and what winit and egui-winit leave undone there.

use egui::{DroppedFile, Event, HoveredFile, OutputCommand};
use pixels::wgpu::Backends;
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowAttributes};

use super::page;
pub use page::set_address;

/// Some browsers offer WebGPU and then have no adapter for it.
pub fn backends() -> Backends {
    Backends::GL
}

pub fn attributes() -> WindowAttributes {
    Window::default_attributes().with_canvas(Some(page::canvas()))
}

pub fn set_title(_: &Window, title: &str) {
    page::set_title(title);
}

pub fn link_to(place: &str) -> Option<String> {
    Some(page::link_to(place))
}

/// egui-winit cannot know that it is on a Mac, so the Command key passes for Ctrl.
pub fn adapt(event: WindowEvent) -> WindowEvent {
    match event {
        WindowEvent::ModifiersChanged(held) if held.state().super_key() => {
            WindowEvent::ModifiersChanged((held.state() | ModifiersState::CONTROL).into())
        }
        other => other,
    }
}

pub fn add_input(input: &mut egui::RawInput) {
    let dropped = |path: String| DroppedFile { path: Some(path.into()), ..DroppedFile::default() };
    input.dropped_files.extend(page::take_dropped_files().into_iter().map(dropped));
    input.hovered_files.extend(page::is_dragging().then(HoveredFile::default));
    input.events.extend(page::take_pasted().map(|text| Event::Paste(text.replace("\r\n", "\n"))));
}

pub fn take_output(output: &egui::PlatformOutput) {
    for command in &output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::copy(text);
        }
    }
}
