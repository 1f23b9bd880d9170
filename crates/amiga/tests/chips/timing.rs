//! The slots of small blits, against what FS-UAE's DMA debugger lists for the same copper list.

use bus::custom::*;
use bus::{Beam, Wait};
use rasterbox_amiga::{Amiga, Observer, Owner};

use crate::{set, start_copper};

const LINE: u16 = 0x30;
const LINE_CLOCKS: usize = 227;

/// A letter for each slot of [`LINE`] and the next: `c` for the copper, `A` to `D` for the blitter
/// and `#` for refresh.
struct Chart([char; 2 * LINE_CLOCKS]);

impl Observer for Chart {
    fn slot(&mut self, beam: Beam, owner: Owner, _: u32) {
        let Some(line) = beam.line.checked_sub(LINE) else { return };
        self.0[usize::from(line) * LINE_CLOCKS + usize::from(beam.clock)] = match owner {
            Owner::Copper => 'c',
            Owner::Blitter(channel) => ['A', 'B', 'C', 'D'][channel as usize],
            _ => '#',
        };
    }
}

/// The slots from `clock`, where the copper starts a blit and waits for it, to its next read.
fn chart(clock: u16, bltcon0: u16, bltcon1: u16, bltsize: u16) -> String {
    let mut amiga = Amiga::aga();
    set(&mut amiga, &[(COPCON, 2), (BLTCON0, bltcon0), (BLTCON1, bltcon1), (DMACON, 0x82c0)]);
    let (wait_for_beam, wait_for_blit) = ([LINE << 8 | clock | 1, 0xfffe], [1, 0]);
    start_copper(&mut amiga, &[wait_for_beam, [BLTSIZE, bltsize], wait_for_blit, [0xffff, 0xfffe]]);
    let mut chart = Chart(['.'; _]);
    amiga.run_observed(Wait::Line(LINE + 2), u32::MAX, &mut chart);
    let slots: String = chart.0[usize::from(clock)..].iter().collect();
    let (fifth_read, _) = slots.match_indices('c').nth(4).unwrap();
    slots[..=fifth_read].to_owned()
}

#[test]
fn a_blit_starts_and_releases_the_copper_in_the_right_slots() {
    assert_eq!(chart(0x40, 0x0800, 0, 0x42), "c.c.c.c.A.A.c");
    assert_eq!(chart(0x40, 0x0e00, 0, 0x43), "c.c.c.c.ABCABCABC.c");
    assert_eq!(chart(0x40, 0x0300, 0, 0x43), "c.c.c.c..C..CD.CD.D.c");
    assert_eq!(chart(0x40, 0x0d00, 0, 0x43), "c.c.c.c.AB.ABDABD.D.c");
    assert_eq!(chart(0x40, 0x0b00, 1, 0x82), "c.c.c.c..C.D.C.D....c");
}

#[test]
fn only_a_fill_needs_a_free_slot_before_its_last_write() {
    assert_eq!(chart(0xd8, 0x0100, 0, 0x42), "c.c.c.c...#.#D#D#c");
    assert_eq!(chart(0xd4, 0x0100, 0x12, 0x42), "c.c.c.c.....D.#.#D#c");
}
