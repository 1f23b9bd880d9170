//! What an observer is told, and what can be inspected.

use std::collections::HashMap;

use bus::custom::*;
use bus::{AmigaBus, Beam, Bus, Wait};
use rasterbox_amiga::{
    Amiga, Blit, Channel, CopperEvent, CopperState, HEIGHT, Layer, Observer, Owner, Pixel, WIDTH,
    beam_to_pixel, pixel_to_beam,
};

use crate::{LIST, set, set_pointer, start_copper, write_words};

const END: [u16; 2] = [0xffff, 0xfffe];

#[derive(Default)]
struct Log {
    slots: HashMap<Owner, usize>,
    used: Vec<Beam>,
    copper: Vec<CopperEvent>,
    blits: Vec<Blit>,
    blit_writes: Vec<(u32, u16)>,
    blits_ended: usize,
    stop_at_register: Option<u16>,
    stopping: bool,
    probe: Option<(usize, usize)>,
    pixel: Option<Pixel>,
}

impl Observer for Log {
    fn slot(&mut self, beam: Beam, owner: Owner, _: u32) {
        *self.slots.entry(owner).or_default() += 1;
        self.used.push(beam);
    }

    fn copper(&mut self, _: Beam, event: CopperEvent) {
        if !matches!(event, CopperEvent::Fetched { .. } | CopperEvent::Executed { .. }) {
            self.copper.push(event);
        }
    }

    fn register_written(&mut self, _: Beam, _: u32, offset: u16, _: u16) {
        self.stopping = self.stop_at_register == Some(offset);
    }

    fn blit_started(&mut self, _: Beam, blit: &Blit) {
        self.blits.push(*blit);
    }

    fn blit_wrote(&mut self, _: Beam, address: u32, value: u16) {
        self.blit_writes.push((address, value));
    }

    fn blit_ended(&mut self, _: Beam) {
        self.blits_ended += 1;
    }

    fn probe(&self) -> Option<(usize, usize)> {
        self.probe
    }

    fn pixel(&mut self, _: Beam, pixel: &Pixel) {
        self.pixel = Some(pixel.clone());
    }

    fn should_stop(&mut self) -> bool {
        self.stopping
    }
}

fn observe_frame(amiga: &mut Amiga, mut log: Log) -> Log {
    amiga.run_observed(Wait::Frame, u32::MAX, &mut log);
    log
}

/// Two lores planes, at `$10000` and `$20000`, in the usual window, and a sprite of two lines.
fn screen() -> Amiga {
    let mut amiga = Amiga::ocs();
    set(&mut amiga, &[(DIWSTRT, 0x2c81), (DIWSTOP, 0x2cc1), (DDFSTRT, 0x38), (DDFSTOP, 0xd0)]);
    set(&mut amiga, &[(BPLCON0, 0x2200), (COLOR02, 0x0f0), (COLOR17, 0xf00), (DMACON, 0x83e0)]);
    set_pointer(&mut amiga, BPL1PTH, 0x1_0000);
    set_pointer(&mut amiga, BPL2PTH, 0x2_0000);
    write_words(&mut amiga, 0x3000, &[0x4050, 0x4200, 0x8000, 0, 0x8000, 0]);
    set_pointer(&mut amiga, SPR1PTH, 0x3000);
    start_copper(&mut amiga, &[END]);
    amiga
}

#[test]
fn every_slot_has_one_owner_and_the_counts_add_up() {
    let mut amiga = screen();
    write_words(&mut amiga, 0x4000, &[7; 60]);
    set(&mut amiga, &[(BLTCON0, 0x09f0), (BLTAFWM, 0xffff), (BLTALWM, 0xffff)]);
    set(&mut amiga, &[(BLTAPTL, 0x4000), (BLTDPTL, 0x5000), (BLTSIZE, 3 << 6 | 20)]);
    let log = observe_frame(&mut amiga, Log::default());

    assert!(log.used.is_sorted_by(|a, b| a < b));
    assert_eq!(log.slots[&Owner::Refresh], 4 * 313);
    assert_eq!(log.slots[&Owner::Bitplane(1)], 20 * 256);
    assert_eq!(log.slots[&Owner::Sprite(0)], 2);
    assert_eq!(log.slots[&Owner::Sprite(1)], 2 + 4 + 2);
    assert_eq!(log.slots[&Owner::Blitter(Channel::A)], 60);
    assert_eq!(log.slots[&Owner::Blitter(Channel::D)], 60);
    let [blit] = log.blits[..] else { panic!("{:?}", log.blits) };
    assert_eq!((blit.pointers, blit.width, blit.height), ([0x4000, 0, 0, 0x5000], 20, 3));
    assert!(log.blit_writes.into_iter().eq((0..60).map(|word| (0x5000 + 2 * word, 7))));
    assert_eq!(log.blits_ended, 1);
    assert_eq!(amiga.register(BPL2PTL), 40 * 256);
}

#[test]
fn the_copper_tells_its_story() {
    let mut amiga = screen();
    let (wait, skip, skipped, forbidden) =
        ([0x4007, 0xfffe], [0x3001, 0xffff], [COLOR00, 1], [BLTSIZE, 2]);
    start_copper(&mut amiga, &[wait, wait, skip, skipped, forbidden]);
    amiga.run(Wait::Line(0x20), u32::MAX);
    assert_eq!((amiga.copper_state(), amiga.copper_pc()), (CopperState::Waiting, LIST));

    let mut log = Log::default();
    amiga.run_observed(Wait::Line(0x50), u32::MAX, &mut log);
    assert_eq!(amiga.copper_state(), CopperState::Stopped);
    amiga.run_frame();
    amiga.run_observed(Wait::Line(1), u32::MAX, &mut log);
    let expected = [
        CopperEvent::Woke { address: LIST, waited: true },
        CopperEvent::Woke { address: LIST + 4, waited: false },
        CopperEvent::SkipTaken { address: LIST + 8 },
        CopperEvent::Skipped { address: LIST + 12, words: skipped },
        CopperEvent::Forbidden { address: LIST + 16, words: forbidden },
        CopperEvent::Jumped { target: LIST, list: 1, restart: true },
    ];
    assert_eq!(log.copper, expected);
}

#[test]
fn a_stop_leaves_the_picture_drawn_up_to_the_beam() {
    let mut amiga = screen();
    start_copper(&mut amiga, &[[0x5061, 0xfffe], [COLOR00, 0x00f], END]);
    observe_frame(&mut amiga, Log { stop_at_register: Some(COLOR00), ..Log::default() });
    assert_eq!(amiga.beam(), Beam { frame: 0, line: 0x50, clock: 0x63 });

    // After a WAIT for h, a colour shows from column 4h - 218.
    let (column, row) = (4 * 0x60 - 218, 0x50 - 0x1c);
    assert_eq!(beam_to_pixel(0x50, 0x62), Some((column, row)));
    assert_eq!(amiga.frame().row(row)[column - 1..column + 5], [0, 0xff, 0xff, 0xff, 0xff, 0]);
    assert_eq!(amiga.palette()[0], 0xff);
}

#[test]
fn a_pixel_is_traced_to_its_layer_register_and_words() {
    let mut amiga = screen();
    amiga.write_register(BPLCON1, 0x0030);
    write_words(&mut amiga, 0x2_0000 + 40 + 2, &[0x2000]);
    let why = |column, row| {
        let log = Log { probe: Some((column, row)), ..Log::default() };
        observe_frame(&mut amiga.clone(), log).pixel.unwrap()
    };

    // Pixel 18 of the second row of plane 2, delayed by 3.
    let pixel = why(32 + 2 * 21, 17);
    assert_eq!((pixel.layer, pixel.register, pixel.rgb), (Layer::Playfield(1), Some(2), 0x00ff00));
    let planes: Vec<_> = pixel.planes.iter().map(|bit| (bit.set, bit.source)).collect();
    assert_eq!(planes, [(false, Some((0x1_002a, 10))), (true, Some((0x2_002a, 13)))]);

    let sprite = why(32 + 2 * 0x20, 0x40 - 0x1c);
    assert_eq!((sprite.layer, sprite.register, sprite.rgb), (Layer::Sprite(1), Some(17), 0xff0000));
    assert_eq!(why(100, 100).layer, Layer::Background);
    assert_eq!(why(703, 279).layer, Layer::Border);
}

#[test]
fn hidden_planes_are_drawn_as_zeros() {
    let mut amiga = screen();
    amiga.fill(0x1_0000, 0x2_0000, 0xff);
    amiga.hide_planes(0b01);
    assert_eq!(amiga.run_frame().pixel(100, 100), 0x00ff00);
}

#[test]
fn every_pixel_maps_to_a_slot_and_back() {
    for (column, row) in (2..WIDTH).flat_map(|column| [(column, 0), (column, HEIGHT - 1)]) {
        let (line, clock) = pixel_to_beam(column, row);
        assert_eq!(beam_to_pixel(line, clock), Some((column - (column + 2) % 4, row)));
    }
}

#[test]
fn waits_move_forward_and_the_beam_can_be_read() {
    let mut amiga = Amiga::aga();
    assert_eq!(amiga.run(Wait::Blit, u32::MAX).clocks, 0);
    assert_eq!(amiga.run(Wait::Line(0x105), u32::MAX).clocks, 0x105 * 227);
    amiga.run(Wait::Delay(0x42), u32::MAX);
    assert_eq!([VPOSR, VHPOSR].map(|offset| amiga.read_register(offset)), [0xa301, 0x0542]);
    let progress = amiga.run(Wait::Line(0x105), u32::MAX);
    assert_eq!((progress.rest, progress.frame_ended), (Some(Wait::Line(0x105)), true));
}
