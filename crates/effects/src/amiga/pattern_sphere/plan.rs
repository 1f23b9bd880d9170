//! Shares out the bitplanes and the blitter's time.

use bus::Model;
use drivers::maths::{Vec2, sin};
use drivers::planar::{Bitmap, Display};
use drivers::settings::{SettingError, Settings};

use super::Sphere;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Palette,
    Blitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    None,
    Sky,
    Still,
    Moving,
}

pub(super) const CUTS: [(&str, Cut); 2] = [("palette", Cut::Palette), ("blitter", Cut::Blitter)];
pub(super) const BACKDROPS: [(&str, Backdrop); 4] = [
    ("none", Backdrop::None),
    ("sky", Backdrop::Sky),
    ("still", Backdrop::Still),
    ("moving", Backdrop::Moving),
];

/// What a plane of the display shows: this plane of the pattern, the vectors or the backdrop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pattern(u32),
    Vector(u32),
    Backdrop(u32),
}

/// The settings, with every `auto` decided.
#[derive(Clone, Debug)]
pub struct Plan {
    pub model: Model,
    pub cut: Cut,
    pub backdrop: Backdrop,
    pub pattern_planes: u32,
    pub vector_planes: u32,
    pub backdrop_planes: u32,
    pub radius: u32,
    pub bands: u32,
    pub segments: u32,
}

/// DMA slots in a frame, less those of memory refresh.
const FRAME_SLOTS: u32 = 313 * (227 - 4);
/// The most colours that the copper can change before the beam comes to the sphere.
const SKY_MOVES: u32 = 16;

impl Plan {
    /// Refuses what the machine cannot show.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        let chosen = |name| settings.word(name).is_none().then(|| settings.integer::<u32>(name));
        let is_aga = settings.model == Model::Aga;
        let mut plan = Plan {
            model: settings.model,
            cut: settings.choice("cut", &CUTS),
            backdrop: settings.choice("backdrop", &BACKDROPS),
            pattern_planes: chosen("pattern_planes").unwrap_or(if is_aga { 4 } else { 3 }),
            vector_planes: settings.integer("vector_planes"),
            backdrop_planes: 0,
            radius: chosen("radius").unwrap_or(if is_aga { 104 } else { 88 }),
            bands: settings.integer("bands"),
            segments: settings.integer("segments"),
        };
        if matches!(plan.backdrop, Backdrop::Still | Backdrop::Moving) {
            plan.backdrop_planes = chosen("backdrop_planes").unwrap_or(if is_aga { 2 } else { 1 });
        }

        // If planes are short, what was left to `auto` gives way: first the backdrop.
        if chosen("backdrop_planes").is_none() && plan.excess_planes() > 0 {
            plan.backdrop_planes = plan.backdrop_planes.min(1);
        }
        if chosen("pattern_planes").is_none() {
            plan.pattern_planes = plan.pattern_planes.saturating_sub(plan.excess_planes()).max(2);
        }
        plan.check()?;
        while chosen("radius").is_none() && plan.radius > 32 && !plan.fits_a_frame() {
            plan.radius -= 8;
        }
        Ok(plan)
    }

    fn excess_planes(&self) -> u32 {
        (self.roles().len() as u32).saturating_sub(if self.model == Model::Aga { 8 } else { 5 })
    }

    fn check(&self) -> Result<(), SettingError> {
        let Plan { model, pattern_planes: pattern, backdrop_planes: backdrop, .. } = *self;
        if self.excess_planes() > 0 {
            let total = self.roles().len() as u32;
            let limit = if model == Model::Aga {
                "aga shows 8 at most"
            } else {
                "ocs has colour registers for 5 (a sixth only halves the brightness)"
            };
            let vectors = total - pattern - backdrop;
            return Err(SettingError::new(
                if pattern > 2 { "pattern_planes" } else { "backdrop" },
                format!(
                    "{pattern} pattern, {vectors} vector and {backdrop} backdrop planes make \
                     {total}, but {limit}"
                ),
            ));
        }
        if self.backdrop == Backdrop::Sky && self.hiding_colours() > SKY_MOVES {
            return Err(SettingError::new(
                "backdrop",
                format!(
                    "with {pattern} pattern planes a sky takes {} MOVEs on each line, but the \
                     copper has time for {SKY_MOVES}",
                    self.hiding_colours()
                ),
            ));
        }
        Ok(())
    }

    /// The planes of the display, from the lowest bit of the colour number.
    ///
    /// Once the blitter has cut the pattern, any light that is not on the outside is on the
    /// inside, so the inside's plane need not be shown.
    pub fn roles(&self) -> Vec<Role> {
        let is_shown = |&bit: &u32| self.cut == Cut::Palette || 1 << bit != super::INSIDE;
        let vectors = (0..self.vector_planes).filter(is_shown).map(Role::Vector);
        let backdrop = (0..self.backdrop_planes).map(Role::Backdrop);
        (0..self.pattern_planes).map(Role::Pattern).chain(vectors).chain(backdrop).collect()
    }

    /// How many colours, from 0 up, show a backdrop that has no planes.
    pub(super) fn hiding_colours(&self) -> u32 {
        if self.cut == Cut::Palette { 1 << self.pattern_planes } else { 1 }
    }

    /// Without a backdrop in planes, a small window leaves the blitter more slots.
    pub fn display(&self) -> Display {
        let (width, height) = match (self.backdrop_planes, self.model) {
            (0, Model::Aga) => (Display::WIDTH, 2 * self.radius),
            (0, _) => (2 * self.radius, 2 * self.radius),
            _ => (Display::WIDTH, Display::HEIGHT),
        };
        Display::new(self.model, width, height).with_wide_fetch()
    }

    /// The part of a window-sized bitmap that the sphere can touch.
    pub fn around_sphere(&self, bitmap: Bitmap) -> Bitmap {
        let radius = self.radius;
        bitmap.area(bitmap.width / 2 - radius, bitmap.height / 2 - radius, 2 * radius, 2 * radius)
    }

    /// The sphere within that part. After half a tumble it looks as it did before.
    pub fn sphere(&self, phase: f64) -> Sphere {
        let margin = (self.display().width() / 2 - self.radius) % 16;
        Sphere {
            centre: Vec2::new((margin + self.radius).into(), self.radius.into()),
            radius: self.radius.into(),
            bands: self.bands,
            segments: self.segments,
            tilt: (phase + 0.65) % 1.0 / 2.0 - 0.25,
            roll: 0.02 + 0.09 * sin(phase + 0.1),
        }
    }

    pub(super) fn copper_instructions(&self) -> u32 {
        let palette = (1 << self.roles().len()) * if self.model == Model::Aga { 2 } else { 1 };
        let sky =
            if self.backdrop == Backdrop::Sky { 280 * (1 + self.hiding_colours()) } else { 0 };
        64 + palette + sky
    }

    /// Whether the blitter has time for the sphere, at any angle, in the slots that are left to it.
    pub fn fits_a_frame(&self) -> bool {
        let display = self.display();
        let pixels_a_fetch = if self.model == Model::Aga { 64 } else { 16 };
        let fetches =
            self.roles().len() as u32 * display.height() * display.width() / pixels_a_fetch;

        // Slots for a word: 2 to clear it, 3 to fill it, 4 to cut it. A line takes 4 for a dot.
        let words = 2 * self.radius * 2 * self.radius.div_ceil(16);
        let cut_planes = if self.cut == Cut::Blitter { self.pattern_planes } else { 0 };
        let areas = words * (5 * self.vector_planes + 4 * cut_planes);
        let circles = 2 * (self.bands - 1);
        let dots = self.radius * (4 * circles + 7) * (self.vector_planes + 2) / 4;
        let lines = 4 * dots + 6 * circles * self.segments;

        fetches + 2 * self.copper_instructions() + areas + lines <= FRAME_SLOTS
    }
}
