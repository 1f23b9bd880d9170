//! The picture in chip RAM, with each row in several widths.
//!
//! The chips cannot shrink a row, but the modulo can choose one that was shrunk beforehand. A row
//! only needs the widths that it can come to, so those near the crease have the most.

use bus::{AmigaCpu, Model, ProgramError};
use drivers::planar::{Bitmap, ChipRam, Display};
use picture::Indexed;

/// More would crowd the animation off an exported disk.
fn most_rows(model: Model) -> u32 {
    if model == Model::Aga { 2400 } else { 1200 }
}

pub struct Copies {
    pub bitmap: Bitmap,
    /// For each row of the picture, the bitmap's row with its widest copy. Narrower ones follow.
    widest: Vec<u32>,
    /// Each copy is this many pixels shorter at both ends than the one before.
    step: u32,
}

impl Copies {
    /// `most_insets` has, for each row, the pixels that it can lose at each end.
    pub fn new(
        cpu: &AmigaCpu,
        ram: &mut ChipRam,
        picture: &Indexed,
        (planes, first_colour): (u32, u8),
        most_insets: &[u32],
    ) -> Result<Self, ProgramError> {
        let count = |step: u32| most_insets.iter().map(|most| most / step + 1).sum::<u32>();
        let step =
            (1..).find(|&step| count(step) <= most_rows(cpu.model())).expect("one copy each fits");
        let (mut widest, mut copies) = (Vec::new(), Vec::new());
        for (row, &most) in picture.indices.chunks(picture.width).zip(most_insets) {
            widest.push(copies.len() as u32);
            copies.extend((0..=most).step_by(step as usize).map(|inset| (row, inset as usize)));
        }

        let bitmap = ram.bitmap_to_show(Display::WIDTH, copies.len() as u32, planes)?;
        bitmap.paint(cpu, |x, y| {
            let (row, inset) = copies[y as usize];
            let width = row.len() - 2 * inset;
            let x = (x as usize).saturating_sub((Display::WIDTH as usize - width) / 2);
            first_colour + row[(2 * x.min(width - 1) + 1) * row.len() / (2 * width)]
        });
        Ok(Copies { bitmap, widest, step })
    }

    /// The bitmap's row with the narrowest copy of a `row` that has lost no more than `inset`.
    pub fn find(&self, row: usize, inset: u32) -> u32 {
        self.widest[row] + inset / self.step
    }
}
