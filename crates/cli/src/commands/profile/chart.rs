//! A line chart, laid out once and written as SVG or PNG.

use bus::Frame;
use font8x8::legacy::BASIC_LEGACY;

/// To the right and down.
type Point = (i32, i32);

const SIZE: (usize, usize) = (840, 520);
/// The corners of the area inside the axes.
const ORIGIN: Point = (80, 460);
const FAR_CORNER: Point = (800, 76);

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
    Line {
        points: Vec<Point>,
        width: i32,
    },
    /// It is centred on `at`, or else ends there.
    Label {
        text: String,
        at: Point,
        is_centred: bool,
    },
}

impl Chart {
    fn marks(&self) -> Vec<(u32, Mark)> {
        let values = self.curves.iter().flat_map(|curve| curve.values.iter().enumerate());
        let (right, top) =
            values.fold((1, 1), |(right, top), (x, &y)| (x.max(right), (y as usize).max(top)));
        let top = top.next_multiple_of(self.up);
        let across = |x: usize| ORIGIN.0 + (FAR_CORNER.0 - ORIGIN.0) * x as i32 / right as i32;
        let up = |y: usize| ORIGIN.1 + (FAR_CORNER.1 - ORIGIN.1) * y as i32 / top as i32;
        let label = |text: &dyn ToString, at, is_centred| Mark::Label {
            text: text.to_string(),
            at,
            is_centred,
        };
        let rule = |from, to| (GRID, Mark::Line { points: vec![from, to], width: 1 });

        let mut marks = vec![
            (INK, label(&self.title, (across(right / 2), 28), true)),
            (INK, label(&self.across.0, (across(right / 2), ORIGIN.1 + 44), true)),
        ];
        for x in (0..=right).step_by(self.across.1) {
            marks.push(rule((across(x), up(0)), (across(x), up(top))));
            marks.push((INK, label(&x, (across(x), up(0) + 20), true)));
        }
        for y in (0..=top).step_by(self.up) {
            marks.push(rule((across(0), up(y)), (across(right), up(y))));
            marks.push((INK, label(&y, (across(0) - 10, up(y) + 4), false)));
        }
        for (n, curve) in self.curves.iter().enumerate() {
            let points = curve.values.iter().enumerate().map(|(x, &y)| (across(x), up(y as usize)));
            marks.push((curve.colour, Mark::Line { points: points.collect(), width: 2 }));
            let legend = (across(right * (2 * n + 1) / (2 * self.curves.len())), up(top) - 18);
            marks.push((curve.colour, label(&curve.name, legend, true)));
        }
        marks
    }

    pub(super) fn to_svg(&self) -> String {
        let element = |(colour, mark): (u32, Mark)| match mark {
            Mark::Line { points, width } => {
                let points: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
                let style = format!("fill='none' stroke='#{colour:06x}' stroke-width='{width}'");
                format!("<polyline {style} points='{}'/>\n", points.join(" "))
            }
            Mark::Label { text, at: (x, y), is_centred } => {
                let anchor = if is_centred { "middle" } else { "end" };
                format!(
                    "<text x='{x}' y='{y}' text-anchor='{anchor}' fill='#{colour:06x}'>{text}</text>\n"
                )
            }
        };
        let (width, height) = SIZE;
        let elements: String = self.marks().into_iter().map(element).collect();
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             font-family='monospace' font-size='14'>\n\
             <rect width='{width}' height='{height}' fill='#{PAPER:06x}'/>\n{elements}</svg>\n"
        )
    }

    pub(super) fn to_picture(&self) -> Frame {
        let mut page = Frame::new(SIZE.0, SIZE.1);
        page.pixels_mut().fill(PAPER);
        for (colour, mark) in self.marks() {
            let dots = mark.dots().into_iter().map(|(x, y)| (x as usize, y as usize));
            for (x, y) in dots.filter(|&(x, y)| x < SIZE.0 && y < SIZE.1) {
                page.row_mut(y)[x] = colour;
            }
        }
        page
    }
}

impl Mark {
    fn dots(&self) -> Vec<Point> {
        let mut dots = Vec::new();
        match self {
            Mark::Line { points, width } => {
                for &[(x, y), (end_x, end_y)] in points.array_windows() {
                    let steps = (end_x - x).abs().max((end_y - y).abs()).max(1);
                    let at =
                        |step| (x + (end_x - x) * step / steps, y + (end_y - y) * step / steps);
                    for (x, y) in (0..=steps).map(at) {
                        dots.extend((0..width * width).map(|n| (x + n % width, y + n / width)));
                    }
                }
            }
            // Each row of the font is drawn twice, as a VGA does with 200 lines.
            Mark::Label { text, at: (x, y), is_centred } => {
                let left = x - text.len() as i32 * if *is_centred { 4 } else { 8 };
                for (left, letter) in (left..).step_by(8).zip(text.bytes()) {
                    let rows = BASIC_LEGACY[usize::from(letter & 0x7f)];
                    let inked = (0..8 * 16).filter(|n| rows[*n as usize / 16] >> (n % 8) & 1 == 1);
                    dots.extend(inked.map(|n| (left + n % 8, y - 12 + n / 8)));
                }
            }
        }
        dots
    }
}
