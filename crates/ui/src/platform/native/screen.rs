//! A window on a desktop. winit and egui-winit do nearly all of it.

use pixels::wgpu::Backends;
use winit::event::WindowEvent;
use winit::window::{Window, WindowAttributes};

pub fn backends() -> Backends {
    Backends::all().with_env()
}

pub fn attributes() -> WindowAttributes {
    Window::default_attributes()
}

pub fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

/// A desktop has no address bar, so there is nothing for a link to start with.
pub fn link_to(_place: &str) -> Option<String> {
    None
}

pub fn set_address(_place: &str) {}

pub fn adapt(event: WindowEvent) -> WindowEvent {
    event
}

pub fn add_input(_: &mut egui::RawInput) {}

pub fn take_output(_: &egui::PlatformOutput) {}
