//! ciaa.resource and ciab.resource, which share out the five interrupt sources of each CIA.
//!
//! Reading a CIA's ICR clears it, so the resource keeps what is pending, and `cia_server` in the
//! ROM calls the handlers.

use bus::custom;

use super::layout::*;
use super::{Reply, System};
use crate::peripherals::cia::{CRB, DDRA, DDRB, ICR, PRA, PRB, SET};
use crate::peripherals::{CIA_A, CIA_B, cia_address};

// As in `rom.s`.
const CR_CHIP: u32 = 34;
const CR_REQUEST: u32 = 38;
const CR_ENABLED: u32 = 40;
const CR_PENDING: u32 = 41;
const CR_VECTORS: u32 = 64;

const SOURCES: u8 = 0x1f;
const SERIAL_SOURCE: u32 = 3;

impl System {
    pub(super) fn start_cias(&mut self) -> Option<()> {
        const PRIORITY: u8 = 120;
        // The LED is bright, no drive is selected, and a timer runs, which programs take for dice.
        let a = [(PRA, 0x00), (DDRA, 0x03), (CRB, 0x01)];
        let b = [(PRA, 0xff), (DDRA, 0xc0), (PRB, 0xff), (DDRB, 0xff)];
        let cias = [
            ("ciaa.resource", CIA_A, INTB_PORTS, &a[..]),
            ("ciab.resource", CIA_B, INTB_EXTER, &b),
        ];
        for (name, chip, source, writes) in cias {
            writes.iter().for_each(|&(register, byte)| self.write_cia(chip, register, byte));
            let resource = self.open(RESOURCE_LIST, name)?;
            self.set_long(resource + CR_CHIP, chip);
            self.set_word(resource + CR_REQUEST, 1 << source);
            let server = self.new_interrupt("cia_server", resource, PRIORITY)?;
            self.add_server(source, server);
        }
        let keyboard = self.new_interrupt("keyboard_handler", self.bases.input, 0)?;
        let resource = self.open(RESOURCE_LIST, "ciaa.resource")?;
        self.add_cia_handler(resource, SERIAL_SOURCE, keyboard);
        Some(())
    }

    pub(super) fn cia_resource(&mut self, function: &str) -> Option<Reply> {
        let (resource, source, bits) = (self.a(6), self.d(0) & 7, self.d(0) as u8);
        let result = match function {
            "AddICRVector" => self.add_cia_handler(resource, source, self.a(1)),
            "RemICRVector" => {
                self.able_icr(resource, 1 << source & SOURCES);
                self.set_handler(resource + CR_VECTORS + IV_SIZE * source, 0)
            }
            "AbleICR" => self.able_icr(resource, bits).into(),
            "SetICR" => {
                let hardware = &mut self.hardware;
                let icr = cia_address(hardware.peek_long(resource + CR_CHIP) & 0xff_ffff, ICR);
                let arrived = hardware.peripherals.read_cia(icr, &mut hardware.chips) & SOURCES;
                self.change_sources(resource, CR_PENDING, SET | arrived);
                self.change_sources(resource, CR_PENDING, bits).into()
            }
            _ => return None,
        };
        if self.byte(resource + CR_PENDING) & self.byte(resource + CR_ENABLED) != 0 {
            self.hardware.write_custom(custom::INTREQ, SETCLR | self.word(resource + CR_REQUEST));
        }
        Some(result.into())
    }

    /// Returns the handler that has the source already, or 0.
    fn add_cia_handler(&mut self, resource: u32, source: u32, interrupt: u32) -> u32 {
        let vector = resource + CR_VECTORS + IV_SIZE * source;
        let owner = self.long(vector + IV_NODE);
        if owner == 0 {
            self.set_handler(vector, interrupt);
            self.able_icr(resource, SET | 1 << source);
        }
        owner
    }

    fn able_icr(&mut self, resource: u32, bits: u8) -> u8 {
        self.write_cia(self.pointer(resource + CR_CHIP), ICR, bits);
        self.change_sources(resource, CR_ENABLED, bits)
    }

    /// Sets or clears bits as a write to ICR does, and returns the old ones.
    fn change_sources(&mut self, resource: u32, field: u32, bits: u8) -> u8 {
        let old = self.byte(resource + field);
        let new = if bits & SET != 0 { old | bits } else { old & !bits };
        self.set_byte(resource + field, new & SOURCES);
        old
    }

    fn write_cia(&mut self, chip: u32, register: u8, byte: u8) {
        let hardware = &mut self.hardware;
        hardware.peripherals.write_cia(cia_address(chip, register), byte, &mut hardware.chips);
    }
}
