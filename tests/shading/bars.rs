//! The bars are the copper's, and the logo is in bitplanes.

use std::collections::BTreeSet;

use crate::shading::rig::{AMIGAS, Rig, lores};

#[test]
fn the_bars_move_behind_a_logo_whose_planes_never_change() {
    for model in AMIGAS {
        let mut rig = Rig::new("copper-bars", model, "");
        rig.frames(2);
        let (logo, first) = (rig.colour_numbers(320, 188), rig.picture());
        rig.frames(30);
        assert!(rig.colour_numbers(320, 188) == logo);

        let later = rig.picture();
        let mut changed_rows = BTreeSet::new();
        // The display is scrolled 4 pixels to the right.
        for (x, y) in (0..188).flat_map(|y| (0..316).map(move |x| (x, y))) {
            let (before, now) = (lores(&first, x + 4, y), lores(&later, x + 4, y));
            if logo[y * 320 + x] == 0 {
                assert_eq!(now, later.pixel(0, 16 + y), "the bar goes on into the border");
                changed_rows.extend((now != before).then_some(y));
            } else {
                assert_eq!(now, before, "a bar shows through the logo at {x}, {y}");
            }
        }
        assert!(changed_rows.len() > 120);
        assert!(logo.iter().filter(|&&number| number != 0).count() > 10_000);
    }
}
