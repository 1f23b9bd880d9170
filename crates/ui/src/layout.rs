//! Sizes and places, in pixels.

use egui::{Rect, Vec2, vec2};
use scene::View;

/// The least that the debugger is comfortable in, in points.
pub const DEBUGGER_SIZE: Vec2 = vec2(1280.0, 720.0);
/// The most of a monitor that a picture takes unasked.
const ROOMY: f32 = 0.9;
const TITLE_BAR: f32 = 48.0;

/// The size in square pixels at which a picture looks right.
pub fn shown_size(view: View) -> Vec2 {
    vec2(view.shown_size.0 as f32, view.shown_size.1 as f32)
}

/// The largest rectangle of whole pixels with the shape of `shown` in the middle of `space`.
pub fn fit(shown: Vec2, space: Rect) -> Rect {
    let size = (shown * (space.size() / shown).min_elem()).round().max(Vec2::splat(1.0));
    Rect::from_min_size((space.center() - size / 2.0).floor().max(space.min), size)
}

/// A picture's size in a new window: as large as leaves room for the desktop around it.
pub fn first_size(shown: Vec2, monitor: Option<Vec2>) -> Vec2 {
    let Some(monitor) = monitor else { return shown };
    let most_zoom = (ROOMY * monitor / shown).min_elem();
    let zoom = [2.0, 1.5, 1.0].into_iter().find(|&zoom| zoom <= most_zoom);
    (shown * zoom.unwrap_or(most_zoom)).round()
}

/// `size`, or less on a smaller monitor, with room for a title bar.
pub fn within(monitor: Option<Vec2>, size: Vec2) -> Vec2 {
    monitor.map_or(size, |monitor| size.min(monitor - vec2(0.0, TITLE_BAR)))
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    const VGA: Vec2 = vec2(640.0, 480.0);

    #[test]
    fn the_picture_keeps_its_shape_between_even_bars() {
        let fitted =
            |width, height| fit(VGA, Rect::from_min_size(pos2(0.0, 0.0), vec2(width, height)));
        assert_eq!(
            fitted(1920.0, 1080.0),
            Rect::from_min_max(pos2(240.0, 0.0), pos2(1680.0, 1080.0))
        );
        assert_eq!(fitted(400.0, 900.0), Rect::from_min_max(pos2(0.0, 300.0), pos2(400.0, 600.0)));
        assert_eq!(fitted(1.0, 1.0), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
    }

    #[test]
    fn a_new_window_fits_its_monitor() {
        let on = |width, height| first_size(VGA, Some(vec2(width, height)));
        assert_eq!(on(1920.0, 1080.0), vec2(1280.0, 960.0));
        assert_eq!(on(1440.0, 900.0), vec2(960.0, 720.0));
        assert_eq!(on(1366.0, 768.0), VGA);
        assert_eq!(on(800.0, 480.0), vec2(576.0, 432.0));
        assert_eq!(within(Some(vec2(1366.0, 768.0)), DEBUGGER_SIZE), DEBUGGER_SIZE);
        assert_eq!(within(Some(vec2(1024.0, 600.0)), DEBUGGER_SIZE), vec2(1024.0, 552.0));
    }
}
