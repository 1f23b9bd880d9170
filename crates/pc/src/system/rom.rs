//! The stand-in's ROM: a few instructions for each interrupt, and the fonts.

use std::sync::LazyLock;

use x86::linear;

use super::font;

/// `ud2`
pub const TRAP: [u8; 2] = [0x0f, 0x0b];
const STI: u8 = 0xfb;
const IRET: u8 = 0xcf;

pub const VIDEO_SEGMENT: u16 = 0xc000;
const BIOS_SEGMENT: u16 = 0xf000;
const FIRST_HANDLER: u16 = 0x1000;
const HANDLER_BYTES: u16 = 32;
/// Those above are 0, which tells a program that they are free.
const LAST_VECTOR: u8 = 0x77;

/// A font's height, and its offset in the video ROM. These are where DOSBox has them.
pub type Font = (u8, u16);
pub const SMALL_FONT: Font = (8, 0x0100);
pub const MEDIUM_FONT: Font = (14, 0x0900);
pub const TALL_FONT: Font = (16, 0x1700);
/// Every PC has the first half of the small font here as well.
const BIOS_FONT: usize = 0xfa6e;

static VIDEO_ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut rom = vec![0; 0x8000];
    rom[..3].copy_from_slice(&[0x55, 0xaa, 0x40]);
    for (height, offset) in [SMALL_FONT, MEDIUM_FONT, TALL_FONT] {
        put(&mut rom, offset.into(), &font::glyphs(height));
    }
    rom
});

static BIOS_ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut rom = vec![0; 0x1_0000];
    for vector in 0..=LAST_VECTOR {
        put(&mut rom, handler_offset(vector).into(), &handler(vector));
    }
    put(&mut rom, BIOS_FONT, &VIDEO_ROM[SMALL_FONT.1.into()..][..128 * 8]);
    // A restart, as `int 19h`; the date; and the model, an AT.
    put(&mut rom, 0xfff0, b"\xcd\x19\0\0\x0001/01/92\0\xfc");
    rom
});

/// Whether an address lies in the stand-in for the system.
pub fn is_rom(address: u32) -> bool {
    matches!(address, 0xc_0000..0xc_8000 | 0xf_0000..0x10_0000)
}

pub fn rom_byte(address: u32) -> Option<u8> {
    let rom = if address < linear(BIOS_SEGMENT, 0) { &VIDEO_ROM } else { &BIOS_ROM };
    is_rom(address).then(|| rom[address as usize & 0xffff])
}

/// What a vector holds at power-on.
pub fn entry(vector: u8) -> (u16, u16) {
    match vector {
        0x1f => (VIDEO_SEGMENT, SMALL_FONT.1 + 128 * 8),
        0x60..=0x67 | 0x78.. => (0, 0),
        _ => (BIOS_SEGMENT, handler_offset(vector)),
    }
}

/// The vector whose handler has its trap at this address.
pub fn vector_served_at(address: u32) -> Option<u8> {
    let offset = address.checked_sub(linear(BIOS_SEGMENT, FIRST_HANDLER))?;
    let is_trap = [0, 1].map(|index| rom_byte(address + index)) == TRAP.map(Some);
    u8::try_from(offset / u32::from(HANDLER_BYTES)).ok().filter(|_| is_trap)
}

fn handler_offset(vector: u8) -> u16 {
    FIRST_HANDLER + u16::from(vector) * HANDLER_BYTES
}

fn handler(vector: u8) -> Vec<u8> {
    let (before, after): (&[u8], &[u8]) = match vector {
        0x08 => (
            &[],
            &[
                0x1e, 0x50, 0x52, // push ds, ax, dx
                0xcd, 0x1c, 0xfa, // int 1ch, cli
                0xb0, 0x20, 0xe6, 0x20, // mov al, 20h; out 20h, al
                0x5a, 0x58, 0x1f, // pop dx, ax, ds
            ],
        ),
        // The program's mouse routine may change any register: pushad, push ds, es, and back.
        0x0a => (&[0x66, 0x60, 0x1e, 0x06], &[0x07, 0x1f, 0x66, 0x61]),
        0x15 | 0x16 | 0x1a | 0x21 => (&[STI], &[]),
        // Traps, devices that are not there, hooks, and drivers that are not installed.
        0x01..=0x05
        | 0x07
        | 0x0b..=0x0f
        | 0x1b
        | 0x1c
        | 0x23
        | 0x24
        | 0x28
        | 0x2a
        | 0x2f
        | 0x68.. => {
            return vec![IRET];
        }
        _ => (&[], &[]),
    };
    [before, &TRAP, after, &[IRET]].concat()
}

fn put(rom: &mut [u8], offset: usize, bytes: &[u8]) {
    rom[offset..][..bytes.len()].copy_from_slice(bytes);
}
