//! The registers of both machines, by name.

use std::fmt;

use bus::custom::bplcon3::{BANK_SHIFT, LOCT};
use bus::custom::{self, BPLCON3, COLOR00, COLOR31};
use bus::{Model, Step, port};
use machine::Chips;
use vga::{Unit, Vga};

/// The names and indices of a unit's registers.
type Names = &'static [(&'static str, u8)];

const UNITS: [(Unit, &str, Names); 4] = [
    (Unit::Sequencer, "SEQ", port::sequencer::ALL),
    (Unit::Graphics, "GC", port::graphics::ALL),
    (Unit::Crtc, "CRTC", port::crtc::ALL),
    (Unit::Attribute, "ATTR", port::attribute::ALL),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    /// An Amiga register, by its offset from `$dff000`.
    Custom(u16),
    /// Two of them that hold an address, by the offset of the high word.
    Pointer(u16),
    /// A VGA register behind an index port.
    Indexed(Unit, u8),
    MiscOutput,
    PelMask,
    Dac(u8),
}

impl Register {
    /// The registers that hold something on this machine, the VGA's DAC entries aside.
    pub fn all(model: Model) -> Vec<Register> {
        if model.is_amiga() {
            let offsets = custom::ALL.iter().map(|&(_, offset)| offset);
            let exists = |offset: &u16| model == Model::Aga || !is_missing_on_ocs(*offset);
            return offsets.filter(holds_a_value).filter(exists).map(Register::Custom).collect();
        }
        let indexed = UNITS.iter().flat_map(|&(unit, _, names)| {
            names.iter().map(move |&(_, index)| Register::Indexed(unit, index))
        });
        [Register::MiscOutput, Register::PelMask].into_iter().chain(indexed).collect()
    }

    /// A register by its name, in any letter case. A VGA register's unit may be left out.
    pub fn named(name: &str, model: Model) -> Result<Register, String> {
        let known: Vec<Register> = match model.is_amiga() {
            true => {
                let is_high = |name: &str| name.ends_with("PTH") || name.ends_with("LCH");
                let pointers = custom::ALL.iter().filter(|it| is_high(it.0));
                let words = custom::ALL.iter().map(|it| Register::Custom(it.1));
                words.chain(pointers.map(|it| Register::Pointer(it.1))).collect()
            }
            false => [Register::all(model), (0..=u8::MAX).map(Register::Dac).collect()].concat(),
        };
        let names: Vec<String> = known.iter().map(Register::to_string).collect();
        let is_it = |known: &String| {
            let short = known.split_once('.').map_or(known.as_str(), |(_, short)| short);
            known.eq_ignore_ascii_case(name) || short.eq_ignore_ascii_case(name)
        };
        let mut found = known.iter().zip(&names).filter(|(_, name)| is_it(name));
        match (found.next(), found.next()) {
            (Some((&register, _)), None) => Ok(register),
            (Some((_, one)), Some((_, other))) => Err(format!("`{name}` may be {one} or {other}")),
            (None, _) => {
                let hint = bus::suggestion(name, names.iter().map(String::as_str));
                Err(format!("no register is called `{name}`{hint}"))
            }
        }
    }

    /// A DAC entry gives its three levels as `0x00RRGGBB`.
    pub fn value(self, chips: Chips) -> u32 {
        match (self, chips) {
            (Register::Custom(offset), Chips::Amiga(amiga)) => amiga.register(offset).into(),
            (Register::Pointer(high), Chips::Amiga(amiga)) => {
                u32::from(amiga.register(high)) << 16 | u32::from(amiga.register(high + 2))
            }
            (Register::Indexed(unit, index), Chips::Vga(vga)) => {
                vga.registers(unit).get(usize::from(index)).copied().unwrap_or_default().into()
            }
            (Register::MiscOutput, Chips::Vga(vga)) => vga.misc_output().into(),
            (Register::PelMask, Chips::Vga(vga)) => vga.pel_mask().into(),
            (Register::Dac(number), Chips::Vga(vga)) => {
                let [red, green, blue] = vga.dac_colour(number);
                u32::from_be_bytes([0, red, green, blue])
            }
            _ => 0,
        }
    }

    /// Whether a write to `other` is one to this.
    pub(crate) fn includes(self, other: Register) -> bool {
        match (self, other) {
            (Register::Pointer(high), Register::Custom(offset)) => offset & !2 == high,
            _ => self == other,
        }
    }

    /// A value in as many digits as the register has.
    pub fn format(self, value: u32) -> String {
        match self {
            Register::Custom(_) => format!("${value:04x}"),
            Register::Pointer(_) | Register::Dac(_) => format!("${value:06x}"),
            _ => format!("${value:02x}"),
        }
    }

    /// What it holds, in words, where its bit fields are known.
    pub fn describe(self, value: u32) -> String {
        use custom::{ADKCON, DMACON, INTENA, INTREQ, dmacon::SET};
        match self {
            Register::Custom(DMACON | INTENA | INTREQ | ADKCON) if value == 0 => "all off".into(),
            Register::Custom(offset @ (DMACON | INTENA | INTREQ | ADKCON)) => {
                copper::describe(offset, value as u16 | SET)
            }
            Register::Custom(offset) => copper::describe(offset, value as u16),
            _ => String::new(),
        }
    }

    /// Where an access that is about to be made will land, and the value.
    pub(crate) fn written_by(step: &Step, chips: Chips) -> Option<(Register, u16)> {
        match (step, chips) {
            (&Step::Reg { offset, value }, Chips::Amiga(_)) => {
                Some((Register::Custom(offset & 0x1fe), value))
            }
            (&Step::Out { port, value }, Chips::Vga(vga)) => {
                Some((behind_port(port, None, vga)?, value.into()))
            }
            (&Step::OutW { port, value }, Chips::Vga(vga)) => {
                let [index, value] = value.to_le_bytes();
                Some((behind_port(port.wrapping_add(1), Some(index), vga)?, value.into()))
            }
            _ => None,
        }
    }
}

/// The register that a data port leads to, after its index port has been given `index`.
fn behind_port(data_port: u16, index: Option<u8>, vga: &Vga) -> Option<Register> {
    let indexed = |unit| Register::Indexed(unit, index.unwrap_or(vga.index(unit)));
    match data_port {
        port::MISC_OUTPUT => Some(Register::MiscOutput),
        port::PEL_MASK => Some(Register::PelMask),
        port::DAC_DATA => Some(Register::Dac(index.unwrap_or(vga.dac_address()))),
        port::ATTRIBUTE if vga.attribute_expects_value() => {
            Some(Register::Indexed(Unit::Attribute, vga.index(Unit::Attribute) & 0x1f))
        }
        _ if data_port == port::SEQUENCER + 1 => Some(indexed(Unit::Sequencer)),
        _ if data_port == port::GRAPHICS + 1 => Some(indexed(Unit::Graphics)),
        _ if data_port == port::CRTC + 1 => Some(indexed(Unit::Crtc)),
        _ => None,
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match *self {
            Register::Custom(offset) => {
                custom::name(offset).map_or_else(|| format!("${offset:03x}"), str::to_owned)
            }
            Register::Pointer(high) => {
                Register::Custom(high).to_string().trim_end_matches('H').to_owned()
            }
            Register::Indexed(unit, index) => {
                let (_, prefix, names) = UNITS.iter().find(|u| u.0 == unit).ok_or(fmt::Error)?;
                match names.iter().find(|&&(_, known)| known == index) {
                    Some((name, _)) => format!("{prefix}.{name}"),
                    None => format!("{prefix}.${index:02x}"),
                }
            }
            Register::MiscOutput => "MISC_OUTPUT".into(),
            Register::PelMask => "PEL_MASK".into(),
            Register::Dac(number) => format!("DAC{number}"),
        };
        f.pad(&name)
    }
}

/// Leaves out strobes, read-only registers, and those of the disk, serial port and sync.
fn holds_a_value(register: &u16) -> bool {
    use custom::*;
    matches!(*register, COPCON | BLTCON0..=BLTSIZE | BLTSIZV..=BLTADAT | COP1LCH..=COP2LCL
        | DIWSTRT..=COLOR31 | DIWHIGH | FMODE)
}

pub(crate) fn is_missing_on_ocs(register: u16) -> bool {
    use custom::*;
    matches!(register, BLTCON0L..=BLTSIZH | BPL7PTH..=BPL8PTL | BPLCON3 | BPLCON4 | CLXCON2
        | BPL7DAT | BPL8DAT | HTOTAL..=FMODE)
}

/// The part of the Amiga's palette that a write to a COLORxx register reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourWrite {
    pub number: u8,
    /// Only the low nibble of each component is set, as AGA does with LOCT.
    pub is_low: bool,
}

/// Follows BPLCON3, which steers AGA's colour writes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColourBanks {
    bplcon3: Option<u16>,
}

impl ColourBanks {
    pub fn of(chips: Chips) -> Self {
        let aga = chips.amiga().filter(|_| chips.model() == Model::Aga);
        ColourBanks { bplcon3: aga.map(|amiga| amiga.register(BPLCON3)) }
    }

    /// Takes note of any register write, and tells if it sets a colour.
    pub fn write(&mut self, register: Register, value: u16) -> Option<ColourWrite> {
        match register {
            Register::Custom(BPLCON3) => self.bplcon3 = self.bplcon3.and(Some(value)),
            Register::Custom(offset @ COLOR00..=COLOR31) => {
                let bplcon3 = self.bplcon3.unwrap_or_default();
                let number = 32 * (bplcon3 >> BANK_SHIFT) + (offset - COLOR00) / 2;
                return Some(ColourWrite { number: number as u8, is_low: bplcon3 & LOCT != 0 });
            }
            Register::Dac(number) => return Some(ColourWrite { number, is_low: false }),
            _ => {}
        }
        None
    }
}

/// `$RGB` as `0x00RRGGBB`.
pub fn widen_colour(word: u16) -> u32 {
    let [red, green, blue] = [8, 4, 0].map(|shift| (word >> shift & 0xf) as u8 * 17);
    u32::from_be_bytes([0, red, green, blue])
}
