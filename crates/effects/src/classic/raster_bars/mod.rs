//! Raster bars on the VGA, over a split screen that the hardware scrolls.
//!
//! After start-up no pixel is written, and the picture has only three colours. The CPU races the
//! beam and reloads those three in the DAC before every scan line. That makes the sky, the bars,
//! the chrome on the letters, and the squares of the floor, which in memory is only stripes.
//!
//! ```text
//! address 0 -> | floor |                     shown below the line compare, and never moved
//!              |                         |
//!              | R A S T E R B O X  R A S|   shown above it, from the start address
//!              |                         |
//! ```
//!
//! The start address moves the upper part by rows and by four pixels; pel panning does the rest.

mod logo;

use bus::port::{self, attribute, crtc, sequencer};
use bus::{AnyCpu, Model, Program, VgaCpu};
use drivers::Context;
use drivers::chunky::palette::{Gradient, along, mix, scale};
use drivers::chunky::{Canvas, Mode, WIDTH, vga};
use drivers::maths::{cos, sin, smoothstep};
use drivers::settings::{Setting, SettingError, Settings};

use crate::Effect;
use logo::Logo;

pub const EFFECT: Effect = Effect {
    name: "raster-bars",
    machines: &[Model::Vga],
    is_chunky: false,
    settings,
    start,
    period: |_| None,
};

/// Unchained, the card's 256 KiB hold a picture of 1024 x 256.
const PITCH: usize = 1024;
const ROWS: usize = 256;
/// The lettering repeats after this many pixels, so the scroll can jump back unseen.
const LOOP: usize = PITCH - WIDTH - 4;

// Each row is shown on two scan lines.
const LINES: usize = 400;
const HORIZON: usize = 284;
const FLOOR_ROWS: usize = (LINES - HORIZON) / 2;
/// How many rows the upper part can move, and the row on which its letters start.
const BOUNCE: usize = ROWS - FLOOR_ROWS - HORIZON / 2;
const LOGO_ROW: usize = FLOOR_ROWS + BOUNCE + 14;

const SKY: &Gradient = &[(0.0, 0x000008), (0.45, 0x100838), (0.8, 0x481860), (1.0, 0xc84878)];
#[rustfmt::skip]
const CHROME: &Gradient = &[
    (0.03, 0x2038a0), (0.3, 0x68b8f8), (0.5, 0xffffff), (0.52, 0x381828), (0.72, 0xc06838), (0.97, 0xfff0b0),
];
const RAINBOW: &Gradient = &[
    (0.0, 0xff2848),
    (0.2, 0xff8818),
    (0.4, 0xe8e020),
    (0.6, 0x20d870),
    (0.8, 0x2088ff),
    (1.0, 0xa040ff),
];
const MAX_BARS: usize = 16;

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::integer("bars", 7, 0..=MAX_BARS as i64, "how many bars circle the letters"),
        Setting::integer("scroll", 2, 0..=8, "pixels a frame that the letters move"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let AnyCpu::Vga(cpu) = context.cpu else { unreachable!("it lists only the VGA") };
    let (bars, scroll): (usize, usize) = (settings.integer("bars"), settings.integer("scroll"));
    Ok(Box::pin(async move {
        set_up(&cpu).await;
        upload(&cpu, &picture());
        let mut lines = [[0; 3]; LINES];
        for frame in 0.. {
            // The card takes the start address as a frame begins, and the panning at once. So the
            // address is set a frame ahead, and the first frame has to go without its letters.
            let (now, next) = (View::at(frame, scroll), View::at(frame + 1, scroll));
            set_attribute(&cpu, attribute::PEL_PANNING, 2 * (now.left % 4) as u8).await;
            let [high, low] = (((next.top * PITCH + next.left) / 4) as u16).to_be_bytes();
            cpu.out_indexed(port::CRTC, crtc::START_ADDRESS_HIGH, high);
            cpu.out_indexed(port::CRTC, crtc::START_ADDRESS_LOW, low);

            paint_lines(&mut lines, seconds(frame), now.top, bars);
            for (line, colours) in (0..).zip(&lines) {
                cpu.line(line).await;
                vga::set_colours(&cpu, 0, colours);
            }
            cpu.frame().await;
        }
        Ok(())
    }))
}

fn seconds(frame: usize) -> f64 {
    frame as f64 / f64::from(Mode::VGA.rate)
}

/// The pixel of video memory at the top left of the screen.
struct View {
    left: usize,
    top: usize,
}

impl View {
    fn at(frame: usize, scroll: usize) -> Self {
        let height = sin(seconds(frame) / 2.6).abs();
        View { left: frame * scroll % LOOP, top: FLOOR_ROWS + (height * BOUNCE as f64) as usize }
    }
}

async fn set_up(cpu: &VgaCpu) {
    vga::set_mode_13h(cpu).await;
    // Unchain the four planes, and count their addresses in bytes.
    cpu.out_indexed(port::SEQUENCER, sequencer::MEMORY_MODE, 0x06);
    cpu.out_indexed(port::CRTC, crtc::UNDERLINE_LOCATION, 0x00);
    cpu.out_indexed(port::CRTC, crtc::MODE_CONTROL, 0xe3);
    cpu.out_indexed(port::CRTC, crtc::OFFSET, (PITCH / 8) as u8);
    // Of the line compare's ten bits, bit 8 is already set and bit 9 must be cleared.
    cpu.out_indexed(port::CRTC, crtc::LINE_COMPARE, (HORIZON - 1 - 256) as u8);
    cpu.out_indexed(port::CRTC, crtc::MAXIMUM_SCAN_LINE, 0x01);
    // Panning stops at the split.
    set_attribute(cpu, attribute::MODE_CONTROL, 0x61).await;
}

async fn set_attribute(cpu: &VgaCpu, index: u8, value: u8) {
    cpu.input(port::INPUT_STATUS).await;
    cpu.out(port::ATTRIBUTE, index | vga::ATTRIBUTE_SHOW);
    cpu.out(port::ATTRIBUTE, value);
}

/// How many squares of the floor away a scan line of it is.
fn floor_distance(line: f64) -> f64 {
    330.0 / (line + 14.0)
}

/// In the floor, colours 0 and 2 are the stripes, and 1 softens their edges.
fn picture() -> Canvas {
    let logo = Logo::new();
    Canvas::from_fn(PITCH, ROWS, |x, y| match y.checked_sub(LOGO_ROW) {
        Some(row) if row < logo::CELL.1 => logo.part(x % LOOP, row) as u8,
        _ if y < FLOOR_ROWS => {
            let stripe = |(dx, dy): (f64, f64)| {
                let squares =
                    (x as f64 + dx - 160.0) * floor_distance(2.0 * (y as f64 + dy)) / 190.0;
                (squares + 100.0) as u8 % 2
            };
            stripe((0.25, 0.25)) + stripe((0.75, 0.75))
        }
        _ => 0,
    })
}

/// Plane `n` holds every fourth pixel, from pixel `n`.
fn upload(cpu: &VgaCpu, picture: &Canvas) {
    for plane in 0..4 {
        let bytes: Vec<u8> = picture.pixels().iter().copied().skip(plane).step_by(4).collect();
        cpu.out_indexed(port::SEQUENCER, sequencer::MAP_MASK, 1 << plane);
        cpu.write(port::VIDEO_MEMORY, &bytes);
    }
}

/// Works out the three colours of each scan line.
fn paint_lines(lines: &mut [[u32; 3]; LINES], time: f64, top_row: usize, bars: usize) {
    let (sky, floor) = lines.split_at_mut(HORIZON);
    for (line, colours) in sky.iter_mut().enumerate() {
        *colours = [along(SKY, line as f64 / HORIZON as f64); 3];
    }

    // The bars ride a wheel round the letters, and are painted from the back to the front.
    let mut wheel: [_; MAX_BARS] = std::array::from_fn(|bar| {
        let part = bar as f64 / (bars.max(2) - 1) as f64;
        let turns = time / 3.4 + 0.45 * part;
        Bar { nearness: cos(turns), line: 140.0 + 118.0 * sin(turns), colour: along(RAINBOW, part) }
    });
    let wheel = &mut wheel[..bars];
    wheel.sort_unstable_by(|a, b| a.nearness.total_cmp(&b.nearness));
    let (behind, in_front) = wheel.split_at(wheel.partition_point(|bar| bar.nearness < 0.0));
    behind.iter().for_each(|bar| bar.paint(sky));
    let presence = smoothstep(0.0, 0.25, time);
    let letters = sky.iter_mut().skip(2 * (LOGO_ROW - top_row));
    for (line, [_, rim, face]) in letters.take(2 * logo::CELL.1).enumerate() {
        let part = line as f64 / (2 * logo::CELL.1) as f64;
        *rim = mix(*rim, mix(0xe8f0ff, 0x200830, part * 1.1), presence);
        *face = mix(*face, along(CHROME, part), presence);
    }
    in_front.iter().for_each(|bar| bar.paint(sky));

    for (line, colours) in floor.iter_mut().enumerate() {
        let distance = floor_distance(line as f64);
        // The stripes trade colours at every square, more gently where squares are thin.
        let softness = distance * distance / 110.0;
        let swap = smoothstep(-softness, softness, sin((distance + 2.2 * time) / 2.0));
        let mirrored = sky[(HORIZON - 1).saturating_sub(line * 12 / 5)][0];
        let [dark, light] = [0x080420, 0x6058b8].map(|square| {
            let shiny = mix(square, mirrored, 0.3);
            mix(shiny, along(SKY, 0.97), smoothstep(2.0, 21.0, distance))
        });
        *colours = [swap, 0.5, 1.0 - swap].map(|part| mix(dark, light, part));
    }
}

struct Bar {
    /// From -1, at the back, to 1.
    nearness: f64,
    line: f64,
    colour: u32,
}

impl Bar {
    /// Shades it as a round rod.
    fn paint(&self, lines: &mut [[u32; 3]]) {
        let radius = 10.5 + 2.0 * self.nearness;
        let covered = (self.line - radius) as usize..(self.line + radius) as usize + 1;
        for (colours, line) in lines[covered.clone()].iter_mut().zip(covered) {
            let across = (line as f64 + 0.5 - self.line) / radius;
            let body = scale(self.colour, 1.0 - 0.85 * across * across);
            let lit = mix(body, 0xffffff, 0.8 * smoothstep(0.42, 0.0, (across + 0.25).abs()));
            let cover = ((1.0 - across.abs()) * radius + 0.5).clamp(0.0, 1.0);
            *colours =
                colours.map(|behind| mix(behind, scale(lit, 0.82 + 0.18 * self.nearness), cover));
        }
    }
}
