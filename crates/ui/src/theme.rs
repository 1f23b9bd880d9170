//! The look of everything that is drawn over or beside the picture.

use bus::Model;
use egui::{
    Color32, Context, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2,
};

pub const BACKGROUND: Color32 = Color32::from_rgb(0x10, 0x12, 0x1a);
pub const PANEL: Color32 = Color32::from_rgb(0x19, 0x1c, 0x28);
pub const WIDGET: Color32 = Color32::from_rgb(0x2a, 0x2f, 0x42);
pub const OUTLINE: Color32 = Color32::from_rgb(0x3b, 0x42, 0x5c);
pub const TEXT: Color32 = Color32::from_rgb(0xdf, 0xe3, 0xee);
pub const FAINT: Color32 = Color32::from_rgb(0x91, 0x99, 0xb3);
/// Copper.
pub const ACCENT: Color32 = Color32::from_rgb(0xf2, 0x9b, 0x54);
pub const BLUE: Color32 = Color32::from_rgb(0x8f, 0xc4, 0xff);
pub const GREEN: Color32 = Color32::from_rgb(0x9c, 0xdc, 0x9c);
pub const VIOLET: Color32 = Color32::from_rgb(0xd0, 0xa8, 0xf5);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xd0, 0x64);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x73, 0x73);

pub fn apply(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.spacing.button_padding = vec2(6.0, 2.0);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        visuals.extreme_bg_color = BACKGROUND;
        visuals.window_stroke = Stroke::new(1.0, OUTLINE);
        visuals.weak_text_color = Some(FAINT);
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        visuals.hyperlink_color = ACCENT;
        visuals.selection.bg_fill = Color32::from_rgb(0x8f, 0x52, 0x22);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        // Blinking would keep a paused window awake.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = WIDGET;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, WIDGET, TEXT),
            (&mut widgets.open, WIDGET, TEXT),
            (&mut widgets.hovered, OUTLINE, Color32::WHITE),
            (&mut widgets.active, OUTLINE, Color32::WHITE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}

pub fn machine_name(model: Model) -> String {
    model.name().to_uppercase()
}

/// The frame of something that floats over the picture.
pub fn card() -> Frame {
    Frame::new()
        .fill(PANEL.gamma_multiply(0.96))
        .stroke(Stroke::new(1.0, OUTLINE))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(14, 10))
        .shadow(Shadow {
            offset: [0, 4],
            blur: 16,
            spread: 0,
            color: Color32::from_black_alpha(110),
        })
}
