//! The chips' names: the hardware manual's, and those of the include files in `hardware/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bus::custom::{self, *};

#[rustfmt::skip]
const OTHER_NAMES: &[(&str, u16)] = &[
    ("POTINP", POTGOR), ("LISAID", DENISEID), ("COLOR", COLOR00), ("BPLPT", BPL1PTH),
    ("BPLDAT", BPL1DAT), ("SPRPT", SPR0PTH), ("SPR", SPR0POS),
    ("AUD", AUD0LCH), ("AUD0", AUD0LCH), ("AUD1", AUD1LCH), ("AUD2", AUD2LCH), ("AUD3", AUD3LCH),
    ("ac_ptr", 0), ("ac_len", 4), ("ac_per", 6), ("ac_vol", 8), ("ac_dat", 10), ("ac_SIZEOF", 16),
    ("sd_pos", 0), ("sd_ctl", 2), ("sd_dataa", 4), ("sd_dataB", 6), ("sd_SIZEOF", 8),
    ("DMAF_AUDIO", 0x000f), ("DMAF_ALL", 0x01ff),
    ("ADKF_PRE000NS", 0), ("ADKF_PRE140NS", 0x2000), ("ADKF_PRE280NS", 0x4000),
    ("ADKF_PRE560NS", 0x6000),
    // hardware/blit.i
    ("ABC", 0x80), ("ABNC", 0x40), ("ANBC", 0x20), ("ANBNC", 0x10),
    ("NABC", 0x08), ("NABNC", 0x04), ("NANBC", 0x02), ("NANBNC", 0x01),
    ("A_TO_D", 0xf0), ("A_OR_B", 0xfc), ("A_OR_C", 0xfa), ("A_XOR_C", 0x5a),
    ("DEST", 0x100), ("SRCC", 0x200), ("SRCB", 0x400), ("SRCA", 0x800),
    ("ASHIFTSHIFT", 12), ("BSHIFTSHIFT", 12), ("HSIZEBITS", 6), ("VSIZEBITS", 10),
    ("LINEMODE", 1), ("BLITREVERSE", 2), ("BC1F_DESC", 2), ("ONEDOT", 2), ("FILL_CARRYIN", 4),
    ("FILL_OR", 8), ("FILL_XOR", 0x10), ("OVFLAG", 0x20), ("SIGNFLAG", 0x40),
    ("AUL", 4), ("SUL", 8), ("SUD", 0x10),
    ("OCTANT1", 16), ("OCTANT2", 0), ("OCTANT3", 8), ("OCTANT4", 20),
    ("OCTANT5", 28), ("OCTANT6", 12), ("OCTANT7", 4), ("OCTANT8", 24),
    ("HSIZEMASK", 0x3f), ("VSIZEMASK", 0x3ff), ("MINBYTESPERROW", 128), ("MAXBYTESPERROW", 4096),
    // hardware/cia.i
    ("ciapra", 0x000), ("ciaprb", 0x100), ("ciaddra", 0x200), ("ciaddrb", 0x300),
    ("ciatalo", 0x400), ("ciatahi", 0x500), ("ciatblo", 0x600), ("ciatbhi", 0x700),
    ("ciatodlow", 0x800), ("ciatodmid", 0x900), ("ciatodhi", 0xa00), ("ciasdr", 0xc00),
    ("ciaicr", 0xd00), ("ciacra", 0xe00), ("ciacrb", 0xf00),
    ("CIACRBF_IN_PHI2", 0), ("CIACRBF_IN_CNT", 0x20), ("CIACRBF_IN_TA", 0x40),
    ("CIACRBF_IN_CNT_TA", 0x60),
];

/// A family's bits from bit 0 up, with `-` for a gap. Each has a number, such as `DMAB_COPPER`,
/// and a mask, such as `DMAF_COPPER`.
const BITS: [(&str, &str); 11] = [
    (
        "DMA",
        "AUD0 AUD1 AUD2 AUD3 DISK SPRITE BLITTER COPPER RASTER MASTER BLITHOG - - BLTNZERO BLTDONE SETCLR",
    ),
    (
        "INT",
        "TBE DSKBLK SOFTINT PORTS COPER VERTB BLIT AUD0 AUD1 AUD2 AUD3 RBF DSKSYNC EXTER INTEN SETCLR",
    ),
    (
        "ADK",
        "USE0V1 USE1V2 USE2V3 USE3VN USE0P1 USE1P2 USE2P3 USE3PN FAST MSBSYNC WORDSYNC UARTBRK MFMPREC PRECOMP0 PRECOMP1 SETCLR",
    ),
    ("BC0", "- - - - - - - - DEST SRCC SRCB SRCA"),
    ("CIAICR", "TA TB ALRM SP FLG - - IR"),
    ("CIAICR", "- - - - - - - SETCLR"),
    ("CIACRA", "START PBON OUTMODE RUNMODE LOAD INMODE SPMODE TODIN"),
    ("CIACRB", "START PBON OUTMODE RUNMODE LOAD INMODE0 INMODE1 ALARM"),
    ("CIA", "OVERLAY LED DSKCHANGE DSKPROT DSKTRACK0 DSKRDY GAMEPORT0 GAMEPORT1"),
    ("CIA", "PRTRBUSY PRTRPOUT PRTRSEL COMDSR COMCTS COMCD COMRTS COMDTR"),
    ("CIA", "DSKSTEP DSKDIREC DSKSIDE DSKSEL0 DSKSEL1 DSKSEL2 DSKSEL3 DSKMOTOR"),
];

/// By upper-case name.
static VALUES: LazyLock<BTreeMap<String, i32>> = LazyLock::new(|| {
    let mut values = BTreeMap::new();
    for &(name, value) in custom::ALL.iter().chain(OTHER_NAMES) {
        values.insert(name.to_ascii_uppercase(), value.into());
    }
    for &(name, offset) in custom::ALL.iter().filter(|(name, _)| is_pointer(name)) {
        values.insert(name.trim_end_matches('H').to_owned(), offset.into());
    }
    for number in 0..10 {
        values.insert(format!("COLOR{number}"), color(number).into());
    }
    for (family, bits) in BITS {
        for (bit, name) in (0..).zip(bits.split(' ')).filter(|&(_, name)| name != "-") {
            values.insert(format!("{family}B_{name}"), bit);
            values.insert(format!("{family}F_{name}"), 1 << bit);
        }
    }
    for (name, address) in [("CUSTOM", 0xdf_f000), ("CIAA", 0xbf_e001), ("CIAB", 0xbf_d000)] {
        values.extend([(name.to_owned(), address), (format!("_{name}"), address)]);
    }
    values
});

pub fn value(name: &str) -> Option<i32> {
    VALUES.get(&name.to_ascii_uppercase()).copied()
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    VALUES.keys().map(String::as_str)
}

fn is_pointer(name: &str) -> bool {
    name.ends_with("PTH") || name.ends_with("LCH")
}
