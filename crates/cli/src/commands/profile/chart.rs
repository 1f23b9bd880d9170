//! A line chart, laid out once and written as SVG or PNG.

use std::convert::Infallible;
use std::io::Cursor;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_9X15};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Polyline, PrimitiveStyle};
use embedded_graphics::text::{Alignment, Text};
use image::{ImageFormat, ImageResult, Rgb, RgbImage};

const SIZE: Size = Size::new(840, 520);
/// The corners of the area inside the axes.
const ORIGIN: Point = Point::new(80, 460);
const FAR_CORNER: Point = Point::new(800, 76);

const PAPER: u32 = 0x101420;
const GRID: u32 = 0x2c3448;
const INK: u32 = 0xd8dce8;

pub(super) struct Curve {
    pub(super) name: String,
    pub(super) colour: u32,
    /// At 0, 1, 2 and so on.
    pub(super) values: Vec<u32>,
}

pub(super) struct Chart {
    pub(super) title: &'static str,
    /// The horizontal axis's name, and the step between its grid lines.
    pub(super) across: (&'static str, usize),
    /// The step between the vertical axis's grid lines.
    pub(super) up: usize,
    pub(super) curves: Vec<Curve>,
}

enum Mark {
    Line { points: Vec<Point>, width: u32 },
    Label { text: String, at: Point, alignment: Alignment },
}

impl Chart {
    fn marks(&self) -> Vec<(u32, Mark)> {
        let values = self.curves.iter().flat_map(|curve| curve.values.iter().enumerate());
        let (right, top) =
            values.fold((1, 1), |(right, top), (x, &y)| (x.max(right), (y as usize).max(top)));
        let top = top.next_multiple_of(self.up);
        let span = FAR_CORNER - ORIGIN;
        let place = |x: usize, y: usize| {
            ORIGIN + Point::new(span.x * x as i32 / right as i32, span.y * y as i32 / top as i32)
        };
        let label = |text: &dyn ToString, at, alignment| Mark::Label {
            text: text.to_string(),
            at,
            alignment,
        };

        let middle = place(right / 2, 0).x;
        let mut marks = vec![
            (INK, label(&self.title, Point::new(middle, 28), Alignment::Center)),
            (INK, label(&self.across.0, Point::new(middle, ORIGIN.y + 44), Alignment::Center)),
        ];
        for x in (0..=right).step_by(self.across.1) {
            marks.push((GRID, Mark::Line { points: vec![place(x, 0), place(x, top)], width: 1 }));
            marks.push((INK, label(&x, place(x, 0) + Point::new(0, 20), Alignment::Center)));
        }
        for y in (0..=top).step_by(self.up) {
            marks.push((GRID, Mark::Line { points: vec![place(0, y), place(right, y)], width: 1 }));
            marks.push((INK, label(&y, place(0, y) + Point::new(-10, 4), Alignment::Right)));
        }
        for (n, curve) in self.curves.iter().enumerate() {
            let points = curve.values.iter().enumerate().map(|(x, &y)| place(x, y as usize));
            marks.push((curve.colour, Mark::Line { points: points.collect(), width: 2 }));
            let legend =
                place(right * (2 * n + 1) / (2 * self.curves.len()), top) - Point::new(0, 18);
            marks.push((curve.colour, label(&curve.name, legend, Alignment::Center)));
        }
        marks
    }

    pub(super) fn to_svg(&self) -> String {
        let element = |(colour, mark): (u32, Mark)| match mark {
            Mark::Line { points, width } => {
                let points: Vec<_> = points.iter().map(|at| format!("{},{}", at.x, at.y)).collect();
                let style = format!("fill='none' stroke='#{colour:06x}' stroke-width='{width}'");
                format!("<polyline {style} points='{}'/>\n", points.join(" "))
            }
            Mark::Label { text, at: Point { x, y }, alignment } => {
                let anchor = if alignment == Alignment::Right { "end" } else { "middle" };
                format!(
                    "<text x='{x}' y='{y}' text-anchor='{anchor}' fill='#{colour:06x}'>{text}</text>\n"
                )
            }
        };
        let Size { width, height } = SIZE;
        let elements: String = self.marks().into_iter().map(element).collect();
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             font-family='monospace' font-size='14'>\n\
             <rect width='{width}' height='{height}' fill='#{PAPER:06x}'/>\n{elements}</svg>\n"
        )
    }

    pub(super) fn to_png(&self) -> ImageResult<Vec<u8>> {
        let rgb = |colour| Rgb888::from(RawU24::new(colour));
        let mut page = Page(RgbImage::new(SIZE.width, SIZE.height));
        let Ok(()) = page.clear(rgb(PAPER));
        for (colour, mark) in self.marks() {
            let Ok(()) = match mark {
                Mark::Line { points, width } => {
                    let style = PrimitiveStyle::with_stroke(rgb(colour), width);
                    Polyline::new(&points).into_styled(style).draw(&mut page)
                }
                Mark::Label { text, at, alignment } => {
                    let style = MonoTextStyle::new(&FONT_9X15, rgb(colour));
                    Text::with_alignment(&text, at, style, alignment).draw(&mut page).map(drop)
                }
            };
        }
        let mut bytes = Cursor::new(Vec::new());
        page.0.write_to(&mut bytes, ImageFormat::Png)?;
        Ok(bytes.into_inner())
    }
}

/// Lets `embedded_graphics` draw on an image.
struct Page(RgbImage);

impl OriginDimensions for Page {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Page {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            if let Some(pixel) = self.0.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                *pixel = Rgb([colour.r(), colour.g(), colour.b()]);
            }
        }
        Ok(())
    }
}
