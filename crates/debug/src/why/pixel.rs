//! Asks the chips what a pixel is made of.

use amiga::{Layer, Observer, Owner, Pixel};
use bus::{Beam, Model, Step};
use machine::{Site, Watcher};
use scene::Error;

use super::{Clue, Subject};
use crate::{Chips, ColourWrite, Debugger, Log, Moment};

/// What the pixel shows in words, and the clues to follow, its colour first.
pub(super) fn examine(
    debugger: &mut Debugger,
    (x, y): (usize, usize),
    drawn: Moment,
) -> Result<(String, Vec<Clue>), Error> {
    let mut machine = debugger.frame_start()?;
    if debugger.model().is_amiga() {
        let last_write = Moment::start_of(drawn.frame);
        let mut probe = Probe { position: (x, y), last_write, pixel: None };
        machine.finish_frame(&mut probe);
        let Some(pixel) = &probe.pixel else { return Ok(("nothing".into(), Vec::new())) };
        return Ok((shows(pixel), amiga_clues(pixel, probe.last_write, drawn, debugger.log())));
    }
    machine.run_to(drawn, &mut ());
    let Some(source) = machine.chips().vga().and_then(|vga| vga.pixel_source(x, y)) else {
        return Ok(("no video memory".into(), Vec::new()));
    };
    let (plane, offset, address, value) =
        (source.plane, source.offset, source.address, source.value);
    let colour = Subject::Colour(ColourWrite { number: source.colour_number, is_low: false });
    let subjects = [colour, Subject::Byte { plane, offset, address, value }];
    Ok((format!("colour {}", source.colour_number), subjects.map(|it| Clue::new(it, drawn)).into()))
}

fn amiga_clues(pixel: &Pixel, last_write: Moment, drawn: Moment, log: &Log) -> Vec<Clue> {
    let mut clues = Vec::new();
    if let Some(number) = pixel.register {
        let halves: &[bool] = if log.model == Model::Aga { &[false, true] } else { &[false] };
        let colour =
            |&is_low| Clue::new(Subject::Colour(ColourWrite { number, is_low }), last_write);
        clues.extend(halves.iter().map(colour));
    }
    for (plane, bit) in (0..).zip(&pixel.planes) {
        let fetched = bit.source.and_then(|(address, _)| fetch_of(plane, address, drawn, log));
        let subject = Subject::Plane { plane, is_set: bit.set, source: bit.source };
        clues.push(Clue::new(subject, fetched.unwrap_or(drawn)));
    }
    clues
}

/// When a plane's word was last fetched before the pixel was drawn.
fn fetch_of(plane: u8, word: u32, drawn: Moment, log: &Log) -> Option<Moment> {
    const WIDEST_FETCH: u32 = 8;
    let clock = log.slots[..=drawn.clock as usize].iter().rposition(|slot| {
        slot.is_some_and(|(owner, address)| {
            owner == Owner::Bitplane(plane) && (address..address + WIDEST_FETCH).contains(&word)
        })
    })?;
    Some(Moment { clock: clock as u32, ..drawn })
}

fn shows(pixel: &Pixel) -> String {
    let layer = match pixel.layer {
        Layer::Border => "the border".into(),
        Layer::Playfield(number) => format!("playfield {number}"),
        Layer::Sprite(number) => format!("sprite {number}"),
        _ => "the background".into(),
    };
    let bits: String =
        pixel.planes.iter().rev().map(|bit| if bit.set { '1' } else { '0' }).collect();
    let planes = if bits.is_empty() { bits } else { format!(", planes %{bits}") };
    let colour = match pixel.register {
        Some(number) if pixel.half_brite => format!("colour {number} at half brightness"),
        Some(number) => format!("colour {number}"),
        None if pixel.layer == Layer::Border => "blanked".into(),
        None => "held from the pixel before and modified".into(),
    };
    format!("{layer}{planes}, {colour}")
}

struct Probe {
    position: (usize, usize),
    /// The last write that came in time for the pixel.
    last_write: Moment,
    pixel: Option<Pixel>,
}

impl Probe {
    fn note_write(&mut self, at: Moment) {
        if self.pixel.is_none() {
            self.last_write = at;
        }
    }
}

impl Watcher for Probe {
    fn before_access(&mut self, at: Moment, _: &Step, _: &Site, _: Chips) {
        self.note_write(at);
    }
}

impl Observer for Probe {
    fn register_written(&mut self, beam: Beam, _address: u32, _offset: u16, _value: u16) {
        self.note_write(Moment::after_slot(beam));
    }

    fn probe(&self) -> Option<(usize, usize)> {
        Some(self.position)
    }

    fn pixel(&mut self, _: Beam, pixel: &Pixel) {
        self.pixel = Some(pixel.clone());
    }
}
