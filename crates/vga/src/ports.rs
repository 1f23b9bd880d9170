//! Decodes I/O ports, and holds the few registers that belong to no unit.

use bus::port::{
    ATTRIBUTE, ATTRIBUTE_READ, CRTC, DAC_DATA, DAC_READ_INDEX, DAC_WRITE_INDEX, GRAPHICS,
    INPUT_STATUS, MISC_OUTPUT, MISC_OUTPUT_READ, PEL_MASK, SEQUENCER, STATUS_BLANK, STATUS_RETRACE,
};

use crate::Vga;

/// What the CPU reads where nothing answers.
pub(crate) const OPEN_BUS: u8 = 0xff;

pub(crate) const MISC_MODE_13H: u8 = 0x63;
pub(crate) const MISC_RAM_ENABLE: u8 = 0x02;
pub(crate) const MISC_28_MHZ: u8 = 0x04;
const MISC_COLOUR_PORTS: u8 = 0x01;

const SEQUENCER_DATA: u16 = SEQUENCER + 1;
const GRAPHICS_DATA: u16 = GRAPHICS + 1;
const CRTC_DATA: u16 = CRTC + 1;
const INPUT_STATUS_0: u16 = MISC_OUTPUT;
const DAC_STATE: u16 = DAC_READ_INDEX;
const FEATURE_CONTROL: u16 = INPUT_STATUS;
const FEATURE_CONTROL_READ: u16 = 0x3ca;

impl Vga {
    pub(crate) fn write_port(&mut self, port: u16, value: u8) {
        match self.as_colour_port(port) {
            ATTRIBUTE => self.attribute.write(value),
            MISC_OUTPUT => {
                self.misc_output = value;
                self.update_layout();
            }
            SEQUENCER => self.sequencer.index = value & 0x07,
            SEQUENCER_DATA => {
                self.sequencer.write(value);
                self.update_layout();
            }
            PEL_MASK => self.dac.mask = value,
            DAC_READ_INDEX => self.dac.set_read_index(value),
            DAC_WRITE_INDEX => self.dac.set_write_index(value),
            DAC_DATA => self.dac.write(value),
            GRAPHICS => self.graphics.index = value & 0x0f,
            GRAPHICS_DATA => {
                self.graphics.write(value);
                self.update_layout();
            }
            CRTC => self.crtc.index = value,
            CRTC_DATA => {
                self.crtc.write(value);
                self.counters.is_interrupt_pending &= self.crtc.is_interrupt_armed();
            }
            FEATURE_CONTROL => self.feature_control = value,
            _ => {}
        }
    }

    pub(crate) fn read_port(&mut self, port: u16) -> u8 {
        match self.as_colour_port(port) {
            INPUT_STATUS => {
                self.attribute.expects_value = false;
                self.input_status()
            }
            ATTRIBUTE => self.attribute.index,
            ATTRIBUTE_READ => self.attribute.read().unwrap_or(OPEN_BUS),
            INPUT_STATUS_0 => u8::from(self.counters.is_interrupt_pending) << 7,
            SEQUENCER => self.sequencer.index,
            SEQUENCER_DATA => self.sequencer.read().unwrap_or(OPEN_BUS),
            PEL_MASK => self.dac.mask,
            DAC_STATE => u8::from(self.dac.is_reading) * 3,
            DAC_WRITE_INDEX => self.dac.address,
            DAC_DATA => self.dac.read(),
            FEATURE_CONTROL_READ => self.feature_control,
            MISC_OUTPUT_READ => self.misc_output,
            GRAPHICS => self.graphics.index,
            GRAPHICS_DATA => self.graphics.read().unwrap_or(OPEN_BUS),
            CRTC => self.crtc.index,
            CRTC_DATA => self.crtc.read().unwrap_or(OPEN_BUS),
            _ => OPEN_BUS,
        }
    }

    /// What port `3da` would read, without resetting the attribute flip-flop.
    pub fn input_status(&self) -> u8 {
        let is_shown = self.counters.is_displaying
            && self.counters.beam.clock >= self.crtc.characters_hidden();
        let blank = if is_shown { 0 } else { STATUS_BLANK };
        let retrace = if self.counters.is_retracing { STATUS_RETRACE } else { 0 };
        blank | retrace
    }

    /// Standing in for a monochrome card, the VGA answers at `3bx` instead of `3dx`.
    fn as_colour_port(&self, port: u16) -> u16 {
        let is_monochrome = self.misc_output & MISC_COLOUR_PORTS == 0;
        match port {
            0x3b0..0x3c0 if is_monochrome => port + 0x20,
            0x3d0..0x3e0 if is_monochrome => port - 0x20,
            _ => port,
        }
    }
}
