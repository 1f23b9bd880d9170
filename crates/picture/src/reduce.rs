//! Brings a picture down to a palette.

use std::collections::HashMap;

use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::color_space::srgb8_to_oklab;
use quantette::deps::palette::{Oklab, Srgb, cast};
use quantette::dither::FloydSteinberg;
use quantette::{ImageRef, PaletteBuf, PaletteSize, Pipeline, QuantizeMethod};

use crate::{Cell, Cycle, Indexed, Picture, Rgb};

/// The palette that a picture must make do with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reduction {
    colors: usize,
    twelve_bit: bool,
    dither: bool,
}

impl Reduction {
    /// At most `colors` colours, from 1 to 256, without dithering.
    pub fn to(colors: usize) -> Reduction {
        Reduction { colors: colors.clamp(1, 256), twelve_bit: false, dither: false }
    }

    /// Only colours that the original Amiga chip set has.
    pub fn twelve_bit(self) -> Reduction {
        Reduction { twelve_bit: true, ..self }
    }

    /// Whether to hide missing colours by Floyd-Steinberg dithering.
    pub fn dither(self, dither: bool) -> Reduction {
        Reduction { dither, ..self }
    }

    fn snap(self, color: Rgb) -> Rgb {
        if self.twelve_bit { color.map(|part| nibble(part) * 17) } else { color }
    }
}

fn nibble(part: u8) -> u8 {
    ((u16::from(part) + 8) / 17) as u8
}

/// The nearest colour of the original Amiga chip set, as `0xRGB`.
pub fn twelve_bit(color: Rgb) -> u16 {
    color.iter().fold(0, |word, &part| word << 4 | u16::from(nibble(part)))
}

impl Picture {
    /// This picture with a palette that keeps to `reduction`.
    ///
    /// An indexed picture keeps its indices and cycles if they fit, and failing that drops the
    /// colours that it does not use. Only if that is not enough is it quantised, without cycles.
    /// A palette that is made here runs from dark to bright.
    pub fn reduce(&self, reduction: Reduction) -> Indexed {
        let kept = self.indexed().and_then(|indexed| indexed.within(reduction.colors));
        if let Some(mut indexed) = kept {
            indexed.palette.iter_mut().for_each(|color| *color = reduction.snap(*color));
            return indexed;
        }
        let pixels = self.rgb();
        let mut palette = distinct(&pixels, reduction.colors)
            .map(|colors| colors.into_iter().map(|color| reduction.snap(color)).collect())
            .unwrap_or_else(|| quantise(&pixels, reduction));
        palette.sort_by_key(|&color| (crate::luma(color.map(u16::from)), color));
        palette.dedup();
        self.remap(&palette, reduction.dither)
    }

    /// This picture in the nearest colours of `palette`. Panics unless there are 1 to 256.
    pub fn remap(&self, palette: &[Rgb], dither: bool) -> Indexed {
        assert!((1..=256).contains(&palette.len()), "a palette of {} colours", palette.len());
        let pixels = self.rgb();
        let places: HashMap<Rgb, u8> = palette.iter().copied().zip(0..=u8::MAX).rev().collect();
        let exact: Option<Vec<u8>> = pixels.iter().map(|rgb| places.get(rgb).copied()).collect();
        let indices = exact.unwrap_or_else(|| {
            let map = PaletteBuf::new(oklab(palette)).expect("1 to 256 colours");
            let map = NearestNeighborColorMap::new(map);
            let pixels = oklab(&pixels);
            if !dither {
                return map.map_to_indices(&pixels);
            }
            let image = ImageRef::new(self.width as u32, self.height as u32, &pixels);
            let image = image.expect("a picture has width * height pixels");
            FloydSteinberg::new().dither_image_to_indexed(image, map).indices().to_vec()
        });
        Indexed::new(self.width, self.height, indices, palette.to_vec())
    }
}

impl Indexed {
    /// The same picture with at most `colors` colours, if dropping unused ones is enough.
    fn within(&self, colors: usize) -> Option<Indexed> {
        let mut used = [false; 256];
        self.indices.iter().for_each(|&index| used[usize::from(index)] = true);
        let mut cycles = self.cycles.clone();
        cycles.retain(|cycle| cycle.indices().any(|index| used[index]));
        cycles.iter().flat_map(Cycle::indices).for_each(|index| used[index] = true);

        if !used[colors..].contains(&true) {
            let palette = self.palette.iter().copied().take(colors).collect();
            return Some(Indexed { palette, cycles, ..self.clone() });
        }
        let mut palette = Vec::new();
        let mut places = [0; 256];
        for (index, &color) in self.palette.iter().enumerate().filter(|&(index, _)| used[index]) {
            places[index] = palette.len() as u8;
            palette.push(color);
        }
        let place = |index: u8| places[usize::from(index)];
        for cell in cycles.iter_mut().flat_map(|cycle| &mut cycle.cells) {
            if let Cell::Index(index) = cell {
                *index = place(*index);
            }
        }
        let indices = self.indices.iter().copied().map(place).collect();
        (palette.len() <= colors).then_some(Indexed { indices, palette, cycles, ..*self })
    }
}

/// The colours of `pixels`, unless there are more than `most`.
fn distinct(pixels: &[Rgb], most: usize) -> Option<Vec<Rgb>> {
    let mut colors = Vec::new();
    for pixel in pixels {
        if let Err(place) = colors.binary_search(pixel) {
            if colors.len() == most {
                return None;
            }
            colors.insert(place, *pixel);
        }
    }
    Some(colors)
}

fn quantise(pixels: &[Rgb], reduction: Reduction) -> Vec<Rgb> {
    let palette_of = |colors: usize| {
        let palette = Pipeline::new()
            .palette_size(PaletteSize::from_usize_clamped(colors))
            .quantize_method(QuantizeMethod::kmeans())
            .input_slice(srgb(pixels))
            .expect("a picture has pixels")
            .output_srgb8_palette();
        let mut palette: Vec<Rgb> = palette.iter().map(|&c| reduction.snap(c.into())).collect();
        palette.sort_unstable();
        palette.dedup();
        palette
    };
    let palette = palette_of(reduction.colors);
    // Close colours fall together in 12 bits. Asking for as many more wins those registers back.
    let lost = reduction.colors - palette.len();
    let fuller = (reduction.twelve_bit && lost > 0).then(|| palette_of(reduction.colors + lost));
    fuller.filter(|fuller| fuller.len() <= reduction.colors).unwrap_or(palette)
}

fn srgb(colors: &[Rgb]) -> &[Srgb<u8>] {
    cast::from_array_slice(colors)
}

fn oklab(colors: &[Rgb]) -> Vec<Oklab> {
    srgb8_to_oklab(srgb(colors))
}
