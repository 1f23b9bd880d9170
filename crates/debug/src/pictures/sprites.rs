//! The sprites that DMA fetches in a frame. A channel can show one after another.

use amiga::{LINE_CLOCKS, Owner};
use bus::custom::{BPLCON4, SPR0CTL, SPR0POS};
use bus::{Frame, Model};
use machine::Moment;

use crate::debugger::Debugger;

/// Every channel fetches its first control words on this line.
const FIRST_LINE: u16 = 0x19;
/// In SPRxCTL.
const ATTACH: u16 = 0x0080;
/// Shows through where a sprite has colour 0.
const BACKDROP: [u32; 2] = [0x20242f, 0x2c3140];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// An attached pair has its even channel.
    pub channel: u8,
    pub is_attached: bool,
    /// HSTART, in lores pixels.
    pub x: u16,
    pub first_line: u16,
    /// Of its first row of data.
    pub address: u32,
    /// Just after that row was fetched.
    pub at: Moment,
    /// Each pixel's two bits, or four if attached.
    pub rows: Vec<Vec<u8>>,
}

/// By channel, and then from the top. Their data is read as it stands at the beam.
pub fn sprites(debugger: &Debugger) -> Vec<Sprite> {
    let mut all: Vec<Sprite> = Vec::new();
    for mut sprite in (0..8).flat_map(|channel| of_channel(channel, debugger)) {
        let is_partner = |even: &&mut Sprite| {
            let place = |it: &Sprite| (it.channel | 1, it.x, it.first_line, it.rows.len());
            sprite.is_attached && place(even) == place(&sprite)
        };
        let Some(even) = all.iter_mut().find(is_partner) else {
            if sprite.is_attached {
                sprite.rows.iter_mut().flatten().for_each(|bits| *bits <<= 2);
            }
            all.push(sprite);
            continue;
        };
        even.is_attached = true;
        let pixels = even.rows.iter_mut().flatten().zip(sprite.rows.iter().flatten());
        pixels.for_each(|(low, high)| *low |= high << 2);
    }
    all
}

fn of_channel(channel: u8, debugger: &Debugger) -> Vec<Sprite> {
    let (log, chips) = (debugger.log(), debugger.chips());
    let (mut sprites, mut pos, mut ctl, mut is_new) = (Vec::<Sprite>::new(), 0, 0, true);
    let mut writes =
        log.events.iter().filter_map(|it| Some((it.at, it.custom_write()?))).peekable();
    for (line, slots) in (0..).zip(log.slots.chunks(LINE_CLOCKS.into())) {
        let mut fetches = (0..).zip(slots).filter_map(|(clock, &slot)| match slot? {
            (owner, address) if owner == Owner::Sprite(channel) => Some((clock, address)),
            _ => None,
        });
        let (Some((_, first)), Some((clock, second))) = (fetches.next(), fetches.next()) else {
            continue;
        };
        let at = Moment::after_slot(bus::Beam { frame: log.frame, line, clock });
        while let Some((_, (offset, value))) = writes.next_if(|&(written, _)| written < at) {
            match offset.wrapping_sub(8 * u16::from(channel)) {
                SPR0POS => pos = value,
                SPR0CTL => ctl = value,
                _ => {}
            }
        }
        let word = |address| chips.word(address).unwrap_or_default();
        if line == FIRST_LINE || line == ctl >> 8 | (ctl & 2) << 7 {
            (pos, ctl, is_new) = (word(first), word(second), true);
            continue;
        }
        if std::mem::take(&mut is_new) {
            let (x, is_attached) =
                ((pos & 0xff) << 1 | ctl & 1, channel & 1 == 1 && ctl & ATTACH != 0);
            let (first_line, address, rows) = (line, first, Vec::new());
            sprites.push(Sprite { channel, is_attached, x, first_line, address, at, rows });
        }
        let bit = |plane: u32, x: u32| (word(plane + x / 16 * 2) >> (15 - x % 16) & 1) as u8;
        let width = 8 * second.wrapping_sub(first).clamp(2, 8);
        let row = (0..width).map(|x| bit(first, x) | bit(second, x) << 1);
        sprites.last_mut().expect("it has just been added").rows.push(row.collect());
    }
    sprites
}

impl Sprite {
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// In the colours at the beam.
    pub fn picture(&self, debugger: &Debugger) -> Frame {
        let (palette, aga) = (debugger.chips().palette(), debugger.model() == Model::Aga);
        let amiga = debugger.chips().amiga().filter(|_| aga);
        let banks = amiga.map_or(0x11, |amiga| usize::from(amiga.register(BPLCON4)));
        let is_odd = self.is_attached || self.channel & 1 == 1;
        let bank = if is_odd { banks << 4 } else { banks } & 0xf0;
        let first = bank + if self.is_attached { 0 } else { usize::from(self.channel / 2 * 4) };
        let mut picture = Frame::new(self.width(), self.rows.len());
        for (y, row) in self.rows.iter().enumerate() {
            for (x, (pixel, &bits)) in picture.row_mut(y).iter_mut().zip(row).enumerate() {
                *pixel = match bits {
                    0 => BACKDROP[(x / 4 + y / 4) % 2],
                    _ => palette[first + usize::from(bits)],
                };
            }
        }
        picture
    }
}
