//! The card: its units together, and the passing of time.

use std::fmt;

use bus::{Beam, Bus, Frame, Model, Progress, VgaBus, Wait};

use crate::attribute::Attribute;
use crate::beam::Counters;
use crate::crtc::Crtc;
use crate::dac::Dac;
use crate::graphics::Graphics;
use crate::host::Layout;
use crate::memory::Memory;
use crate::ports::{MISC_28_MHZ, MISC_MODE_13H};
use crate::scanout::{PIXELS_A_CHARACTER, Screen};
use crate::sequencer::Sequencer;

/// An IBM VGA with 256 KiB. Drive it through [`Bus`] and [`VgaBus`].
#[derive(Clone)]
pub struct Vga {
    pub(crate) misc_output: u8,
    pub(crate) feature_control: u8,
    pub(crate) sequencer: Sequencer,
    pub(crate) graphics: Graphics,
    pub(crate) crtc: Crtc,
    pub(crate) attribute: Attribute,
    pub(crate) dac: Dac,
    pub(crate) memory: Memory,
    pub(crate) counters: Counters,
    pub(crate) screen: Screen,
    pub(crate) layout: Layout,
    was_mode_supported: bool,
}

impl Vga {
    /// A VGA as the BIOS leaves it in mode 13h, with memory cleared, at the start of vertical retrace.
    pub fn new() -> Self {
        Vga {
            misc_output: MISC_MODE_13H,
            feature_control: 0,
            sequencer: Sequencer::MODE_13H,
            graphics: Graphics::MODE_13H,
            crtc: Crtc::MODE_13H,
            attribute: Attribute::MODE_13H,
            dac: Dac::new(),
            memory: Memory::new(),
            counters: Counters::at_power_on(&Crtc::MODE_13H),
            screen: Screen::new(80, PIXELS_A_CHARACTER as u8, 400),
            layout: Layout::Chained,
            was_mode_supported: true,
        }
    }

    /// False if the last frame was black, wholly or in part, because the graphics and attribute
    /// controllers did not agree on 256 colours.
    pub fn is_mode_supported(&self) -> bool {
        self.was_mode_supported
    }

    /// The crystal in kHz, and how many of its periods make a character clock.
    pub fn character_clock(&self) -> (u32, u32) {
        let crystal_khz = if self.misc_output & MISC_28_MHZ != 0 { 28_322 } else { 25_175 };
        (crystal_khz, self.sequencer.periods_a_character())
    }

    /// How many clocks take the beam just past the drawing of this line, or else to its end. A CPU
    /// may run so far ahead, as long as it brings the card up to date before it uses a port.
    pub fn clocks_to_next_change(&self) -> u32 {
        let end = match self.counters.is_line_drawn {
            true => self.crtc.characters_a_line(),
            false => self.crtc.characters_hidden() + 1,
        };
        end.saturating_sub(self.counters.beam.clock).max(1).into()
    }

    /// As [`Bus::write`], but quicker for the few bytes of one instruction.
    #[inline]
    pub fn store<const SIZE: usize>(&mut self, address: u32, bytes: [u8; SIZE]) {
        self.screen.is_undisturbed = false;
        self.store_memory(address, bytes);
    }

    /// Moves along the line by `clocks`, or to its end if that is nearer. Returns the clocks that
    /// passed and whether the line is over.
    fn advance(&mut self, clocks: u32) -> (u32, bool) {
        let clock = self.counters.beam.clock;
        // The horizontal total may just have been set below the beam.
        let left = self.crtc.characters_a_line().saturating_sub(clock).max(1);
        let step = clocks.min(left.into()) as u16;
        self.counters.beam.clock += step;
        if !self.counters.is_line_drawn && clock + step > self.crtc.characters_hidden() {
            self.counters.is_line_drawn = true;
            self.draw_line();
        }
        (step.into(), step == left)
    }
}

impl Default for Vga {
    fn default() -> Self {
        Vga::new()
    }
}

impl fmt::Debug for Vga {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vga").field("beam", &self.counters.beam).finish_non_exhaustive()
    }
}

impl Bus for Vga {
    fn model(&self) -> Model {
        Model::Vga
    }

    fn write(&mut self, address: u32, bytes: &[u8]) {
        self.screen.is_undisturbed = false;
        self.write_memory(address, bytes);
    }

    fn fill(&mut self, address: u32, count: u32, byte: u8) {
        self.screen.is_undisturbed = false;
        self.fill_memory(address, count, byte);
    }

    fn run(&mut self, wait: Wait, limit: u32) -> Progress {
        let limit = match wait {
            Wait::Frame | Wait::Line(_) => limit,
            Wait::Delay(delay) => limit.min(delay),
            _ => return Progress { clocks: 0, rest: None, frame_ended: false },
        };
        let (mut clocks, mut frame_ended, mut is_at_line) = (0, false, false);
        while clocks < limit && !frame_ended && !is_at_line {
            let (passed, is_line_over) = self.advance(limit - clocks);
            clocks += passed;
            if is_line_over {
                frame_ended = self.counters.next_line(&self.crtc);
                is_at_line = wait == Wait::Line(self.counters.beam.line);
            }
        }
        if frame_ended {
            self.was_mode_supported = !std::mem::take(&mut self.screen.has_unsupported_line);
        }
        let rest = match wait {
            Wait::Delay(delay) => (clocks < delay).then(|| Wait::Delay(delay - clocks)),
            Wait::Frame => (!frame_ended).then_some(wait),
            _ => (!is_at_line).then_some(wait),
        };
        Progress { clocks, rest, frame_ended }
    }

    fn beam(&self) -> Beam {
        self.counters.beam
    }

    fn frame(&self) -> &Frame {
        &self.screen.frame
    }

    fn frame_rate(&self) -> f64 {
        let (crystal_khz, periods) = self.character_clock();
        let characters = u32::from(self.clocks_a_line()) * u32::from(self.lines_a_frame());
        f64::from(crystal_khz * 1000) / f64::from(characters * periods)
    }
}

impl VgaBus for Vga {
    fn out(&mut self, port: u16, value: u8) {
        self.screen.is_undisturbed = false;
        self.write_port(port, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.read_port(port)
    }

    #[inline]
    fn peek(&mut self, address: u32) -> u8 {
        self.read_memory(address)
    }
}
