//! What a playlist puts between an effect and the screen: a palette fade, or the paper fold.
//!
//! The effect draws on, unaware. The [`Screen`](super::Screen) finds the veil in its context,
//! and sends the chips a darker palette or a folded picture instead.

use super::fold::{Crease, Fold, SHADOW_LEVELS, Style, shadowed};
use super::shades::Shades;
use super::{Canvas, Palette, palette};
use crate::context::Veil;

/// Veils pictures, in memory of its own.
pub(super) struct Veiler {
    canvas: Canvas,
    palette: Palette,
    shadows: Shades,
    /// The effect's palette that `shadows` was made for, and the one that it leads into.
    shadowed: Option<(Palette, Palette)>,
}

impl Veiler {
    pub(super) fn new(canvas: Canvas) -> Self {
        Veiler { canvas, palette: [0; 256], shadows: Shades::blank(SHADOW_LEVELS), shadowed: None }
    }

    pub(super) fn apply<'a>(
        &'a mut self,
        veil: Veil,
        mut canvas: &'a Canvas,
        palette: &'a Palette,
    ) -> (&'a Canvas, &'a Palette) {
        if veil == Veil::default() {
            return (canvas, palette);
        }
        self.palette = *palette;
        if veil.fold > 0.0 {
            self.palette = self.match_shadows(palette);
            let (crease, style) = (Crease::Vertical, Style::Flat);
            let fold = Fold { crease, style, center: 0.5, amount: veil.fold };
            fold.draw(canvas, &self.shadows, &mut self.canvas);
            canvas = &self.canvas;
        }
        self.palette = self.palette.map(|colour| palette::scale(colour, 1.0 - veil.fade));
        (canvas, &self.palette)
    }

    /// Returns the palette to show the fold with.
    fn match_shadows(&mut self, own: &Palette) -> Palette {
        if let Some((known, shown)) = &self.shadowed
            && known == own
        {
            return *shown;
        }
        let shown = with_shadows(own);
        self.shadows.rematch(&shown, |level, index| shadowed(own[usize::from(index)], level));
        self.shadowed = Some((*own, shown));
        shown
    }
}

/// An effect's palette may have no dark colours to spare, but it has many that are nearly alike.
/// This keeps one of each kind, and spends what that frees on black and on darker copies.
fn with_shadows(own: &Palette) -> Palette {
    /// As `palette::distance` counts: about 4 steps of 256 in each component.
    const ALIKE: u32 = 150;
    let mut shown = [0; 256];
    let mut count = 1;
    for (brightness, tolerance) in
        [(1.0, ALIKE), (0.5, 8 * ALIKE), (0.75, 8 * ALIKE), (0.25, 8 * ALIKE)]
    {
        for colour in own.map(|colour| palette::scale(colour, brightness)) {
            let nearest = shown[usize::from(palette::nearest(&shown[..count], colour))];
            if count < shown.len() && palette::distance(colour, nearest) > tolerance {
                shown[count] = colour;
                count += 1;
            }
        }
    }
    shown
}
