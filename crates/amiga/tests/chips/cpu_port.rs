//! The chips as a real CPU sees them: its slots, interrupts, the disk and interlace.

use bus::custom::*;
use bus::{AmigaBus, Bus};
use rasterbox_amiga::{Amiga, CpuRequest, InterruptLine};

use crate::{set, set_pointer};

const LINE: u64 = 227;

fn with_cpu() -> Amiga {
    let mut amiga = Amiga::ocs();
    amiga.attach_cpu();
    amiga
}

/// The slots of this line that a CPU gets when it asks again two clocks after each.
fn slots_granted(amiga: &mut Amiga, count: usize) -> Vec<u16> {
    let mut since = amiga.now();
    let next = |_| {
        assert!(amiga.take_slot(CpuRequest { since, address: 0 }, u64::MAX));
        since = amiga.now() + 1;
        amiga.beam().clock - 1
    };
    (0..count).map(next).collect()
}

#[test]
fn six_lores_planes_leave_the_cpu_two_slots_in_eight() {
    let mut amiga = with_cpu();
    set(&mut amiga, &[(DIWSTRT, 0x2c81), (DIWSTOP, 0x2cc1), (DDFSTRT, 0x38), (DDFSTOP, 0xd0)]);
    set(&mut amiga, &[(BPLCON0, 0x6200), (DMACON, 0x8300)]);
    amiga.run_until(0x40 * LINE + 0x34);
    assert_eq!(slots_granted(&mut amiga, 6), [0x34, 0x36, 0x38, 0x3c, 0x40, 0x44]);
}

#[test]
fn the_blitter_yields_after_three_slots_unless_it_has_priority() {
    let granted = |dmacon| {
        let mut amiga = with_cpu();
        amiga.run_until(0x10);
        set(&mut amiga, &[(DMACON, dmacon), (BLTCON0, 0x0f00), (BLTSIZE, 0x40 | 20)]);
        amiga.run_until(0x20);
        slots_granted(&mut amiga, 3)
    };
    assert_eq!(granted(0x8240), [0x23, 0x28, 0x2d]);
    // 20 words of four cycles from slot $14 end at $64, and one slot passes before the last write.
    assert_eq!(granted(0x8640), [0x64, 0x66, 0x68]);
}

#[test]
fn each_source_interrupts_at_its_level_from_when_it_was_requested() {
    for (bit, level) in [1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6].into_iter().enumerate() {
        let mut amiga = with_cpu();
        amiga.write_register(INTENA, 0xc000 | 1 << bit);
        amiga.run_until(100);
        amiga.write_register(INTREQ, 0xbfff);
        assert_eq!([99, 100].map(|time| amiga.interrupt_level(time)), [0, level], "bit {bit}");
        amiga.write_register(INTENA, 0x4000);
        assert_eq!(amiga.interrupt_level(100), 0);
    }
}

#[test]
fn a_request_cannot_be_cleared_while_its_pin_is_active() {
    let mut amiga = with_cpu();
    amiga.set_interrupt_line(InterruptLine::External, true);
    amiga.write_register(INTREQ, 0x7fff);
    amiga.set_interrupt_line(InterruptLine::External, false);
    assert_eq!(amiga.read_register(INTREQR), 0x2000);
    amiga.write_register(INTREQ, 0x7fff);
    assert_eq!(amiga.read_register(INTREQR), 0);
}

#[test]
fn interlace_makes_every_other_frame_a_line_short() {
    let mut amiga = with_cpu();
    amiga.write_register(BPLCON0, 0x0204);
    let frames = [(); 4].map(|()| {
        let (start, long) = (amiga.now(), amiga.read_register(VPOSR) >> 15);
        amiga.run_frame();
        (long, (amiga.now() - start) / LINE)
    });
    assert_eq!(frames, [(1, 313), (0, 312), (1, 313), (0, 312)]);
}

#[test]
fn disk_dma_starts_after_the_sync_word_at_any_bit() {
    for shift in 0..16 {
        let bits = 0xaaaa_4489_f234_5678_9abc_aaaa_u128 << shift;
        let words = (0..8).rev().map(|word| (bits >> (16 * word)) as u16);
        let mut amiga = with_cpu();
        amiga.set_disk_track(Some(words.collect()));
        set_pointer(&mut amiga, DSKPTH, 0x1000);
        set(&mut amiga, &[(DMACON, 0x8210), (ADKCON, 0x8400), (DSKSYNC, 0x4489), (DSKLEN, 0x8003)]);
        amiga.run_until(8 * LINE);
        assert_eq!(amiga.read_register(INTREQR), 0x1000, "one write to DSKLEN starts nothing");
        amiga.write_register(DSKLEN, 0x8003);
        amiga.run_until(16 * LINE);
        assert_eq!(amiga.chip_ram()[0x1000..0x1008], [0xf2, 0x34, 0x56, 0x78, 0x9a, 0xbc, 0, 0]);
        assert_eq!(amiga.read_register(INTREQR), 0x1002);
    }
}

#[test]
fn modes_that_are_not_shown_are_named() {
    let named = |mut amiga: Amiga, offset, value| {
        amiga.write_register(offset, value);
        amiga.mode_not_shown()
    };
    assert_eq!(named(Amiga::aga(), BPLCON0, 0x2240), Some("superhires"));
    assert_eq!(named(Amiga::aga(), BPLCON3, 0x0cc0), Some("superhires sprites"));
    assert_eq!(named(Amiga::aga(), BEAMCON0, 0), Some("NTSC"));
    assert_eq!(named(Amiga::aga(), BEAMCON0, 0x1ba0), Some("programmable sync"));
    assert_eq!(named(Amiga::ocs(), BPLCON0, 0x1204), Some("interlace"));
    assert_eq!(named(with_cpu(), BPLCON0, 0x1204), None);
    assert_eq!(named(Amiga::aga(), BEAMCON0, 0x0020), None);
    assert_eq!(named(Amiga::ocs(), BPLCON0, 0x2240), None, "OCS has no such bit");
}
