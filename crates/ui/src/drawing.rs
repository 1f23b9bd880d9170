//! What the app lays out, and the GPU draws.

use bus::Frame;
use egui::{ClippedPrimitive, Rect};
use scene::View;

/// All that is in the window at one moment. Places are in pixels.
pub struct Drawing<'a> {
    pub picture: Option<Picture<'a>>,
    pub interface: Vec<ClippedPrimitive>,
    pub sheet: Option<Sheet>,
    pub pixels_per_point: f32,
}

pub struct Picture<'a> {
    pub frame: &'a Frame,
    pub view: View,
    pub place: Rect,
    pub has_monitor_look: bool,
}

/// A sheet that hangs from the top of its place.
pub struct Sheet {
    /// What is printed on it, from its own top left corner.
    pub content: Vec<ClippedPrimitive>,
    /// In pixels of the print, which `place` may be too small for.
    pub size: [u32; 2],
    pub place: Rect,
    /// 0 is flat, 1 folded shut.
    pub fold: f32,
}
