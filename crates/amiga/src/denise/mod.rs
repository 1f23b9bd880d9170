//! Denise, or Lisa on AGA: the chip that turns bitplanes and sprites into pixels.
//!
//! It works behind the beam. Register writes wait in a queue, each with the `x` from which it
//! shows, and the row is painted in spans from one to the next.

mod collisions;
mod control;
mod planar;
mod planes;
mod playfield;
mod sprites;

use std::ops::Range;

use bus::Frame;

use crate::beam::{FIRST_X, HEIGHT, ROW_END_X, ROW_START_X, WIDTH, x_of_position};
use crate::observer::{Layer, Pixel};
use collisions::Collisions;
pub(crate) use control::ECSENA;
use control::{Control, Mode};
use planes::Planes;
use playfield::Colors;
use sprites::Sprites;

/// Sprites can show this many hires pixels before the first bitplane data.
const SPRITE_LEAD: usize = 2;
/// More writes than this in the queue are a CPU's, made in no time.
const LONGEST_QUEUE: usize = 512;
/// An `x` that the beam does not meet.
const NEVER: usize = usize::MAX;

/// A register write on its way to the picture.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Color {
        register: u8,
        rgb: u32,
    },
    /// BPLCON0, 2, 3 or 4, or FMODE.
    Control {
        offset: u16,
        value: u16,
    },
    /// The positions, in hires pixels, at which the display window opens and closes.
    Window {
        start: u16,
        stop: u16,
    },
    /// One of a sprite's four registers, with the word or words at the top of `data`.
    Sprite {
        offset: u16,
        data: u64,
    },
    /// CLXCON or CLXCON2.
    Collision {
        offset: u16,
        value: u16,
    },
}

#[derive(Clone)]
pub(crate) struct Denise {
    pub frame: Frame,
    pub planes: Planes,
    pub collisions: Collisions,
    /// A debugger wants the planes' bits in place of colours.
    pub draws_bits: bool,
    sprites: Sprites,
    control: Control,
    palette: Colors,
    /// Where in a row the window opens and closes, or `NEVER`.
    window: [usize; 2],
    in_window: bool,
    /// The border, a new colour or a control write has come since the last pixel of the playfield.
    interrupted: bool,
    /// The last colour of hold-and-modify.
    held: u32,
    /// The row being painted, if it is in the picture, and how far it is done.
    row: Option<usize>,
    x: usize,
    /// The picture is kept as it is.
    frozen: bool,
    /// By rising `x`.
    queue: Vec<(usize, Change)>,
}

impl Denise {
    pub fn new(aga: bool) -> Self {
        Denise {
            frame: Frame::new(WIDTH, HEIGHT),
            planes: Planes::new(),
            collisions: Collisions::default(),
            draws_bits: false,
            sprites: Sprites::new(),
            control: Control::new(aga),
            palette: [[0; 2]; 256],
            window: [NEVER, 0x200],
            in_window: false,
            interrupted: true,
            held: 0,
            row: None,
            x: ROW_END_X,
            frozen: false,
            queue: Vec::new(),
        }
    }

    pub fn hide_planes(&mut self, mask: u8) {
        self.control.shown_planes = !mask;
    }

    /// Shows `picture` from now on, and paints no more.
    pub fn freeze(&mut self, picture: &Frame) {
        self.frame.clone_from(picture);
        (self.row, self.frozen) = (None, true);
    }

    /// In the first lines of a frame OCS lets its counter run through all values, so it meets a
    /// start of the window that other lines miss.
    pub fn start_frame(&mut self) {
        self.in_window |= !self.control.aga && self.window[0] == NEVER;
    }

    /// Makes a change show from `x` on.
    #[inline(always)]
    pub fn schedule(&mut self, x: usize, change: Change) {
        match self.queue.last() {
            Some(&(last, _)) if last > x => {
                let place = self.queue.partition_point(|&(other, _)| other <= x);
                self.queue.insert(place, (x, change));
            }
            _ => self.queue.push((x, change)),
        }
    }

    pub fn has_sprite_change_at(&self, x: usize) -> bool {
        let mut from_x = self.queue.iter().rev().take_while(|&&(at, _)| at >= x);
        from_x.any(|&(at, change)| at == x && matches!(change, Change::Sprite { .. }))
    }

    pub fn queue_is_full(&self) -> bool {
        self.queue.len() > LONGEST_QUEUE
    }

    /// Makes all changes now, even those that are not due yet.
    pub fn empty_queue(&mut self) {
        for index in 0..self.queue.len() {
            self.apply(self.queue[index].1);
        }
        self.queue.clear();
    }

    /// Finishes the row and starts another.
    pub fn next_row(&mut self, row: Option<usize>) {
        self.draw_to(ROW_END_X);
        self.empty_queue();
        self.planes.start_row();
        self.sprites.start_row();
        (self.row, self.x) = (row.filter(|_| !self.frozen), ROW_START_X);
    }

    /// Paints the row up to `end`. All data that shows before it must have been fetched.
    pub fn draw_to(&mut self, end: usize) {
        let mut done = 0;
        while let Some(&(x, change)) = self.queue.get(done).filter(|&&(x, _)| x < end) {
            if self.x < x {
                self.paint_to(x);
                done += self.paint_color_changes(done, end);
                continue;
            }
            self.apply(change);
            done += 1;
        }
        self.queue.drain(..done);
        self.paint_to(end);
    }

    /// A short cut for a copper that changes colours all along a line. Makes the changes from
    /// `first` in the queue on, and paints up to each, for as long as they are colours and nothing
    /// but a plain playfield or border lies between them. Returns how many it has made.
    fn paint_color_changes(&mut self, first: usize, end: usize) -> usize {
        let (Some(row), true) = (self.row, self.is_plain()) else { return 0 };
        let end = self.next_edge(end).min(self.sprites.next_start()).min(FIRST_X + WIDTH);
        let border = self.is_border(self.x);
        let out = self.frame.row_mut(row);
        let mut done = 0;
        for &(x, change) in &self.queue[first..] {
            let (Change::Color { register, rgb }, true) = (change, x < end) else { break };
            let out = &mut out[self.x - FIRST_X..x - FIRST_X];
            if border {
                out.fill(self.palette[0][0]);
            } else {
                playfield::paint_plain(out, self.planes.within(&(self.x..x)), &self.palette);
            }
            self.palette[usize::from(register)] = [rgb; 2];
            (self.x, done) = (x, done + 1);
        }
        done
    }

    /// Whether the colours alone decide what is painted next.
    fn is_plain(&self) -> bool {
        self.x >= FIRST_X
            && !self.edges().contains(&self.x)
            && self.control.is_plain()
            && !(self.control.blanks_border() && self.is_border(self.x))
            && !(self.draws_bits || self.planes.half_pixel || self.sprites.any_shown())
            && self.collisions.playfields_have_touched()
    }

    /// Where in a row the border can start or end.
    fn edges(&self) -> [usize; 4] {
        let [opens, closes] = self.window;
        [opens, closes, self.planes.opens_at - SPRITE_LEAD, self.planes.opens_at]
    }

    fn next_edge(&self, end: usize) -> usize {
        self.edges().into_iter().filter(|&edge| edge > self.x).fold(end, usize::min)
    }

    /// As [`draw_to`](Self::draw_to), and makes the changes that are due at `x` itself.
    pub fn catch_up(&mut self, x: usize) {
        self.draw_to(x);
        let due = self.queue.partition_point(|&(at, _)| at <= x);
        for index in 0..due {
            self.apply(self.queue[index].1);
        }
        self.queue.drain(..due);
    }

    #[inline(always)]
    fn apply(&mut self, change: Change) {
        match change {
            Change::Color { register, rgb } => {
                let old = std::mem::replace(&mut self.palette[usize::from(register)], [rgb; 2]);
                self.interrupted |= old[0] != rgb;
            }
            Change::Control { offset, value } => {
                self.control.write(offset, value);
                self.sprites.forget_positions();
                self.interrupted = true;
            }
            Change::Window { start, stop } => {
                self.window =
                    [start, stop].map(|position| x_of_position(position).unwrap_or(NEVER));
            }
            Change::Sprite { offset, data } => self.sprites.write(offset, data),
            Change::Collision { offset, value } => self.collisions.write(offset, value),
        }
    }

    /// Paints on to `end` with the registers as they are, split where the border starts or ends.
    #[inline]
    fn paint_to(&mut self, end: usize) {
        if self.x < end && self.row.is_some() {
            self.sprites.trigger(&(self.x..end), &self.control);
        }
        while self.x < end {
            let [opens, closes] = self.window;
            self.in_window = (self.in_window || opens == self.x) && closes != self.x;
            let next = self.next_edge(end);
            self.paint(self.x..next);
            self.x = next;
        }
    }

    /// As in FS-UAE, an armed sprite ends a plain border where sprites can first show.
    fn is_border(&self, x: usize) -> bool {
        let ends_early = || {
            !self.control.has_special_border()
                && !self.planes.half_pixel
                && self.sprites.any_armed()
        };
        let opens_at = self.planes.opens_at;
        !self.in_window || x + SPRITE_LEAD < opens_at || x < opens_at && !ends_early()
    }

    fn shows_sprites(&self, x: usize) -> bool {
        let lead = if self.control.blanks_border() { 0 } else { SPRITE_LEAD };
        self.in_window && x + lead >= self.planes.opens_at || self.control.sprites_in_border()
    }

    #[inline]
    fn paint(&mut self, span: Range<usize>) {
        let Some(row) = self.row else { return };
        let border = self.is_border(span.start);
        let shows_sprites = border && self.sprites.any_shown() && self.shows_sprites(span.start);
        let before_data = border || span.start < self.planes.opens_at;
        if std::mem::replace(&mut self.interrupted, before_data)
            && !before_data
            && self.planes.half_pixel
        {
            self.resume_playfield(span.start, row);
        }
        let visible =
            span.start.clamp(FIRST_X, FIRST_X + WIDTH)..span.end.clamp(FIRST_X, FIRST_X + WIDTH);
        let (control, palette, planes) = (&self.control, &self.palette, self.planes.pixels());
        if border {
            self.held = palette[0][0];
        } else {
            self.collisions.detect(&span, planes, &self.sprites, control.mode == Mode::Dual);
            if span.start < FIRST_X {
                // Pixels to the left of the picture still modify the held colour.
                let unseen = self.planes.within(&(span.start..span.end.min(FIRST_X)));
                let out = &mut [0; FIRST_X][..unseen.bits.len()];
                playfield::paint_any_mode(out, unseen, control, palette, &mut self.held);
            }
        }
        if visible.is_empty() {
            return;
        }
        let out = &mut self.frame.row_mut(row)[visible.start - FIRST_X..visible.end - FIRST_X];
        if self.draws_bits {
            let shown = if border { 0 } else { control.shown_planes };
            out.iter_mut()
                .zip(&planes[visible])
                .for_each(|(out, bits)| *out = (bits & shown).into());
        } else if !border {
            playfield::paint(out, self.planes.within(&visible), control, palette, &mut self.held);
            self.sprites.paint(out, &visible, planes, control, palette);
        } else {
            out.fill(if control.blanks_border() { 0 } else { palette[0][0] });
            if shows_sprites {
                self.sprites.paint(out, &visible, &[0; ROW_END_X], control, palette);
            }
        }
    }

    fn resume_playfield(&mut self, x: usize, row: usize) {
        let cuts_data = self.control.sprites_in_border() && x > self.planes.opens_at;
        let hurried = (self.control.blanks_border() || cuts_data) && self.sprites.any_armed();
        if self.planes.cut_half_pixel(x, hurried)
            && let Some(before) = self.frame.row_mut(row).get_mut(x.wrapping_sub(FIRST_X + 1))
        {
            *before = self.palette[0][0];
        }
    }

    /// Paints the row up to and including a pixel that lies ahead, and says why it is as it is.
    pub fn explain(&mut self, column: usize, row: usize) -> Pixel {
        let x = column + FIRST_X;
        self.draw_to(x + 1);
        let (control, border) = (&self.control, self.is_border(x));
        let bits = if border { 0 } else { self.planes.pixels()[x] & control.shown_planes };
        let sprite = self.sprites.explain(x, bits, control);
        let (layer, (register, half_brite)) = match sprite {
            Some((number, register)) if self.shows_sprites(x) => {
                (Layer::Sprite(number), (Some(register), false))
            }
            _ if border => (Layer::Border, ((!control.blanks_border()).then_some(0), false)),
            _ if bits == 0 => (Layer::Background, playfield::register(bits, control)),
            _ => {
                let second = control.mode == Mode::Dual
                    && playfield::shows_playfield_2(bits, control.playfield_2_in_front());
                (Layer::Playfield(1 + u8::from(second)), playfield::register(bits, control))
            }
        };
        let depth = if border { 0 } else { usize::from(control.depth) };
        let planes = (0..depth).map(|plane| self.planes.explain(plane, x)).collect();
        Pixel { rgb: self.frame.pixel(column, row), layer, register, half_brite, planes }
    }
}
