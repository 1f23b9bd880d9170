//! A small picture, such as a letter, that the blitter prints without its colour 0.

use bus::{AmigaCpu, ProgramError};

use super::{Bitmap, Blitter, ChipRam, Rectangle, minterm};
use crate::chunky::Canvas;

#[derive(Clone, Copy)]
pub struct Stamp {
    width: u32,
    /// Set where the colour is not 0.
    mask: Bitmap,
    ink: Ink,
}

#[derive(Clone, Copy)]
enum Ink {
    /// With one colour the mask says it all.
    Plain(u8),
    Planes(Bitmap),
}

impl Stamp {
    /// Puts a picture in chip RAM. There is no stamp for one that is all colour 0.
    pub fn new(
        cpu: &AmigaCpu,
        ram: &mut ChipRam,
        picture: &Canvas,
    ) -> Result<Option<Self>, ProgramError> {
        let colours = || picture.pixels().iter().copied().filter(|&colour| colour != 0);
        let (Some(lowest), Some(highest)) = (colours().min(), colours().max()) else {
            return Ok(None);
        };
        let (width, height) = (picture.width() as u32, picture.height() as u32);
        let pixel = |x: u32, y: u32| picture.row(y as usize).get(x as usize).copied().unwrap_or(0);
        let mask = ram.bitmap(width, height, 1)?;
        mask.paint(cpu, |x, y| (pixel(x, y) != 0).into());
        let ink = if lowest == highest {
            Ink::Plain(lowest)
        } else {
            let planes = ram.bitmap(width, height, highest.ilog2() + 1)?;
            planes.paint(cpu, pixel);
            Ink::Planes(planes)
        };
        Ok(Some(Stamp { width, mask, ink }))
    }

    /// Prints in `colour`, or without one in its own colours.
    pub async fn print(
        &self,
        blitter: &Blitter,
        target: Bitmap,
        at: (i32, i32),
        colour: Option<u8>,
    ) {
        let Stamp { width, mask, ink } = *self;
        for (number, plane) in (0..).zip(target.each_plane()) {
            let (source, terms) = match colour.map_or(ink, Ink::Plain) {
                Ink::Planes(planes) if number < planes.planes => (planes.plane(number), minterm::B),
                Ink::Plain(colour) if colour >> number & 1 != 0 => (mask, minterm::B),
                _ => (mask, 0),
            };
            let whole = Rectangle { columns: 0..width, rows: 0..mask.height };
            blitter.copy_part(source, whole, Some(mask), plane, at, terms).await;
        }
    }
}
