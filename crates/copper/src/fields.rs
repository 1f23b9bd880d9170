//! A register's value in words.

use bus::custom::{self, *};

use crate::minterm_formula;

/// The names of single bits, from bit 15 down. An empty name is a bit that is not listed.
type BitNames = [&'static str; 16];

#[rustfmt::skip]
const DMA_BITS: BitNames = [
    "", "", "", "", "", "blitter priority", "master", "bitplanes",
    "copper", "blitter", "sprites", "disk", "audio 3", "audio 2", "audio 1", "audio 0",
];
#[rustfmt::skip]
const INTERRUPT_BITS: BitNames = [
    "", "master", "external", "disk sync", "serial in", "audio 3", "audio 2", "audio 1",
    "audio 0", "blitter", "vertical blank", "copper", "ports", "software", "disk", "serial out",
];
#[rustfmt::skip]
const ADKCON_BITS: BitNames = [
    "", "PRECOMP1", "PRECOMP0", "MFMPREC", "UARTBRK", "WORDSYNC", "MSBSYNC", "FAST",
    "USE3PN", "USE2P3", "USE1P2", "USE0P1", "USE3VN", "USE2V3", "USE1V2", "USE0V1",
];
#[rustfmt::skip]
const BPLCON0_BITS: BitNames = [
    "hires", "", "", "", "HAM", "dual playfield", "colour on", "genlock audio",
    "", "super hires", "", "", "light pen", "interlace", "external sync", "BPLCON3 on",
];

const AUDIO_CLOCK_HZ: u32 = 3_546_895;

/// What writing `value` to a register means. It is empty where the number says it all.
///
/// ```
/// use rasterbox_copper::bus::custom::{BPLCON0, DIWSTRT};
/// use rasterbox_copper::describe;
///
/// assert_eq!(describe(BPLCON0, 0xc200), "4 planes, hires, colour on");
/// assert_eq!(describe(DIWSTRT, 0x2c81), "window starts at line $2c, x $81");
/// ```
pub fn describe(register: u16, value: u16) -> String {
    let word = Word(value);
    let (high, low) = (word.field(8, 8), word.field(0, 8));
    match register {
        _ if is_pointer(register) => "high word of the address".into(),
        _ if is_pointer(register.wrapping_sub(2)) => "low word of the address".into(),
        COPCON if word.bit(1) => "the copper may write the blitter's registers".into(),
        COPCON => "the blitter's registers are protected".into(),
        COPJMP1 => "jump to COP1LC".into(),
        COPJMP2 => "jump to COP2LC".into(),
        DMACON => set_or_clear(word, &DMA_BITS),
        INTENA | INTREQ => set_or_clear(word, &INTERRUPT_BITS),
        ADKCON => set_or_clear(word, &ADKCON_BITS),
        DIWSTRT => format!("window starts at line ${high:02x}, x ${low:02x}"),
        DIWSTOP => {
            let line = if high < 0x80 { high + 0x100 } else { high };
            format!("window stops at line ${line:02x}, x ${:03x}", low + 0x100)
        }
        DDFSTRT => format!("first fetch at clock ${low:02x}"),
        DDFSTOP => format!("last fetch at clock ${low:02x}"),
        BPLCON0 | BPLCON1 | BPLCON2 | BPLCON3 | BPLCON4 | FMODE => playfield(register, word),
        BPL1MOD | BPL2MOD | BLTAMOD | BLTBMOD | BLTCMOD | BLTDMOD => {
            format!("{:+} bytes after each row", (value & !1) as i16)
        }
        BLTCON0..=BLTSIZH => blitter(register, word),
        AUD0LCH..=AUD3DAT => audio(register - (register - AUD0LCH) / 16 * 16, value),
        SPR0POS..=SPR7DATB => sprite(SPR0POS + register % 8, word),
        COLOR00..=COLOR31 => {
            let [red, green, blue] = [8, 4, 0].map(|lowest| word.field(lowest, 4));
            format!("red {red}, green {green}, blue {blue}")
        }
        BEAMCON0 => if word.bit(5) { "PAL" } else { "NTSC" }.into(),
        NOOP => "does nothing".into(),
        _ => String::new(),
    }
}

/// Whether a register is the high half of a chip RAM address, whose low half is the next one.
pub(crate) fn is_pointer(register: u16) -> bool {
    custom::name(register).is_some_and(|name| name.ends_with("PTH") || name.ends_with("LCH"))
}

#[derive(Clone, Copy)]
struct Word(u16);

impl Word {
    fn bit(self, bit: u32) -> bool {
        self.field(bit, 1) == 1
    }

    fn field(self, lowest_bit: u32, width: u32) -> u16 {
        self.0 >> lowest_bit & ((1 << width) - 1)
    }

    fn flag(self, bit: u32, text: &str) -> String {
        if self.bit(bit) { text.into() } else { String::new() }
    }

    fn names(self, names: &BitNames) -> String {
        list((0..16).rev().zip(names).map(|(bit, name)| self.flag(bit, name)))
    }
}

fn list(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn unless_zero(name: &str, number: u16) -> String {
    if number == 0 { String::new() } else { format!("{name} {number}") }
}

fn count(number: u32, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// In size registers, 0 stands for the one value that the field is too narrow for.
fn size(field: u16, when_zero: u32, thing: &str) -> String {
    count(if field == 0 { when_zero } else { field.into() }, thing)
}

fn set_or_clear(word: Word, names: &BitNames) -> String {
    match word.names(names) {
        names if names.is_empty() => "changes nothing".into(),
        names => format!("{}: {names}", if word.bit(15) { "on" } else { "off" }),
    }
}

fn playfield(register: u16, word: Word) -> String {
    match register {
        BPLCON0 => {
            let planes = word.field(12, 3) + 8 * word.field(4, 1);
            list([count(planes.into(), "plane"), word.names(&BPLCON0_BITS)])
        }
        BPLCON1 => {
            // AGA adds two bits above each delay, and two below for quarter pixels.
            let [odd, even] = [0, 4].map(|at| {
                let pixels = word.field(at, 4) + 16 * word.field(at + 10, 2);
                f32::from(pixels) + f32::from(word.field(at + 8, 2)) / 4.0
            });
            format!("delay odd planes {odd}, even planes {even} pixels")
        }
        BPLCON2 => list([
            format!("sprite pairs over playfield 1: {}", word.field(0, 3)),
            format!("over playfield 2: {}", word.field(3, 3)),
            word.flag(6, "playfield 2 in front"),
            word.flag(9, "no half-brite"),
        ]),
        BPLCON3 => list([
            format!("colour bank {}", word.field(13, 3)),
            word.flag(9, "low nibbles"),
            format!("playfield 2 from colour {}", (1 << word.field(10, 3)) & !1),
            ["", "lores sprites", "hires sprites", "super hires sprites"]
                [usize::from(word.field(6, 2))]
            .into(),
            word.flag(5, "black border"),
            word.flag(1, "sprites in the border"),
        ]),
        BPLCON4 => list([
            format!("colour XOR ${:02x}", word.field(8, 8)),
            format!("even sprites from colour {}", 16 * word.field(4, 4)),
            format!("odd from {}", 16 * word.field(0, 4)),
        ]),
        _ => {
            let [planes, sprites] =
                [0, 2].map(|at| [16, 32, 32, 64][usize::from(word.field(at, 2))]);
            list([
                format!("{planes}-bit plane fetches, {sprites}-pixel sprites"),
                word.flag(14, "planes scan-doubled"),
                word.flag(15, "sprites scan-doubled"),
            ])
        }
    }
}

fn blitter(register: u16, word: Word) -> String {
    let formula = || format!("D = {}", minterm_formula(word.0 as u8));
    match register {
        BLTCON0 => {
            let channels = [(11, "A"), (10, "B"), (9, "C"), (8, "D")];
            let channels = channels.map(|(bit, name)| word.flag(bit, name)).concat();
            let channels = if channels.is_empty() { "no DMA" } else { &channels };
            list([formula(), format!("uses {channels}"), unless_zero("A shift", word.field(12, 4))])
        }
        BLTCON0L => formula(),
        BLTCON1 if word.bit(0) => list([
            format!("line, octant code {}", word.field(2, 3)),
            word.flag(1, "one dot a row"),
            word.flag(6, "error negative"),
            unless_zero("texture bit", word.field(12, 4)),
        ]),
        BLTCON1 => list([
            if word.bit(1) { "descending" } else { "ascending" }.into(),
            word.flag(3, "inclusive fill"),
            word.flag(4, "exclusive fill"),
            word.flag(2, "fill starts on"),
            word.flag(7, "D off"),
            unless_zero("B shift", word.field(12, 4)),
        ]),
        BLTAFWM => "mask for A's first word in each row".into(),
        BLTALWM => "mask for A's last word in each row".into(),
        BLTSIZE => {
            let width = size(word.field(0, 6), 64, "word");
            format!("start: {width} by {}", size(word.field(6, 10), 1024, "row"))
        }
        BLTSIZV => size(word.field(0, 15), 32_768, "row"),
        _ => format!("start: {} wide", size(word.field(0, 11), 2048, "word")),
    }
}

/// `register` is channel 0's.
fn audio(register: u16, value: u16) -> String {
    match register {
        AUD0LEN => size(value, 65_536, "word"),
        AUD0PER if value > 0 => format!("{} samples a second", AUDIO_CLOCK_HZ / u32::from(value)),
        AUD0VOL => format!("volume {} of 64", (value & 0x7f).min(64)),
        _ => String::new(),
    }
}

/// `register` is sprite 0's.
fn sprite(register: u16, word: Word) -> String {
    match register {
        SPR0POS => format!("starts at line ${:02x}, x ${:02x}", word.0 >> 8, 2 * word.field(0, 8)),
        SPR0CTL => list([
            format!("stops at line ${:02x}", word.field(8, 8) + 256 * word.field(1, 1)),
            word.flag(2, "starts 256 lines lower"),
            word.flag(0, "x + 1"),
            word.flag(7, "attached"),
        ]),
        SPR0DATA => "arms the sprite".into(),
        _ => String::new(),
    }
}
