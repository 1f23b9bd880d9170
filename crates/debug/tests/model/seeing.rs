//! Folds, search, sprites, audio channels and greys.

use rasterbox_debug::Direction::{Backwards, Forwards};
use rasterbox_debug::{Fold, Rows, Voice, pictures};

use crate::{BLIT, Program, SPLIT};

#[test]
fn long_runs_fold_and_a_search_goes_round() {
    let colours = " dc.w COLOR01,$123, COLOR02,$456\n".repeat(10);
    let debugger =
        Program::copper(&format!(" dc.w $2007,$fffe\n{colours} dc.w BPLCON1,0\n{SPLIT}")).debug(1);
    let rows = Rows::of(&debugger);
    assert_eq!(rows.folds, [Fold { rows: 1..21, summary: "20 MOVEs that set colours".into() }]);
    let find = |text, from, way| rows.find(text, from, way, &debugger);
    assert_eq!(find("color00,$0f00", 0, Forwards), Some(24));
    assert_eq!(find("color02", 21, Forwards), Some(2));
    assert_eq!(find("color02", 0, Backwards), Some(20));
    assert_eq!(find("color03", 0, Forwards), None);
}

/// Channel 0 shows two sprites, and channels 2 and 3 are attached.
const SPRITES: &str = "
        dc.w SPR0PTH,0, SPR0PTL,twice, SPR2PTH,0, SPR2PTL,low, SPR3PTH,0, SPR3PTL,high
        dc.w SPR1PTL,none, SPR4PTL,none, SPR5PTL,none, SPR6PTL,none, SPR7PTL,none
        dc.w DMACON,$8020, COLOR17,$f00, COLOR18,$0f0, COLOR19,$00f, COLOR25,$ff0
        dc.w $ffff,$fffe
twice:  dc.w $4050,$4201, $a000,$6000, $0001,$0000
        dc.w $4360,$4400, $8000,$8000
none:   dc.w 0,0
low:    dc.w $8070,$8100, $8000,$0000, 0,0
high:   dc.w $8070,$8180, $0000,$8000, 0,0
";

#[test]
fn sprites_are_read_from_their_fetches() {
    let debugger = Program::copper(SPRITES).debug(2);
    let sprites = pictures::sprites(&debugger);
    let places = sprites.iter().map(|it| (it.channel, it.x, it.first_line, it.rows.len()));
    assert_eq!(
        Vec::from_iter(places),
        [(0, 0xa1, 0x40, 2), (0, 0xc0, 0x43, 1), (2, 0xe0, 0x80, 1)]
    );
    assert_eq!(sprites[0].picture(&debugger).row(0)[..3], [0xff0000, 0x00ff00, 0x0000ff]);
    assert_eq!(sprites[2].picture(&debugger).pixel(0, 0), 0xffff00, "%1001 is colour 25");
}

#[test]
fn a_voice_shows_its_registers_and_what_it_fetches() {
    let tone = "rasterbox-trace 1\nmachine ocs\nmem 1000 4040c0c0\n\
                reg 0b2 1000\nreg 0b4 0002\nreg 0b6 01bb\nreg 0b8 0020\nreg 096 8202\n";
    let voices = Voice::all(&Program::trace(tone).debug(2));
    assert_eq!(Vec::from_iter(voices.iter().map(|it| it.has_dma)), [false, true, false, false]);
    let voice = &voices[1];
    assert_eq!((voice.location, voice.length, voice.volume, voice.is_left), (0x1000, 4, 32, false));
    assert_eq!(voice.samples_a_second(), 3_546_895 / 443);
    assert!(voice.samples.len().abs_diff(227 * 313 / 443) <= 2);
    assert!(voice.samples.windows(3).all(|it| it[0].abs() == 64 && it[0] == -it[2]));
}

#[test]
fn greys_count_only_the_chosen_planes() {
    let mut bits = bus::Frame::new(4, 1);
    bits.pixels_mut().copy_from_slice(&[0b010, 0b001, 0b110, 0b111]);
    assert_eq!(pictures::greys(&bits, 0b101).pixels(), [0, 0x555555, 0xaaaaaa, 0xffffff]);
}

#[test]
fn plane_bits_show_where_the_palette_hides_them() {
    let mut debugger = Program::trace(&BLIT.replace("0182fff0", "01820000")).debug(0);
    assert!(debugger.log().picture.pixels().iter().all(|&pixel| pixel == 0));
    let bits = debugger.plane_bits().unwrap();
    assert_eq!(bits.pixels().iter().filter(|&&pixel| pixel == 1).count(), 2, "one lores pixel");
}
