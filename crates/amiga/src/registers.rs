//! The register bus: takes each write to the chips that listen to it.

use bus::custom::bplcon3::LOCT;
use bus::custom::{self, dmacon};

use crate::beam::{LINE_CLOCKS, x_at};
use crate::chips::Amiga;
use crate::denise::{Change, ECSENA};
use crate::format::Format;
use crate::interrupts::set_or_clear;
use crate::memory::repeated;
use crate::sprites;

/// In COPCON.
const CDANG: u16 = 0x0002;
/// In BPLCON2: colour registers are read, not written.
const RDRAM: u16 = 0x0100;
/// In VPOSR and VPOSW.
const LOF: u16 = 0x8000;

/// Hires pixels by which these writes show later than a colour written in the same slot.
const BPLCON4_DELAY: usize = 2;
const MODE_DELAY: usize = 4;
const WINDOW_DELAY: usize = 12;
const SCROLL_DELAY: usize = 6;
const SPRITE_CONTROL_DELAY: usize = 4;
const SPRITE_DATA_DELAY: usize = 2;

fn needs_aga(offset: u16) -> bool {
    matches!(
        offset,
        custom::BLTCON0L..=custom::BLTSIZH
            | custom::BPL7PTH..=custom::BPL8PTL
            | custom::BPLCON3
            | custom::BPLCON4
            | custom::CLXCON2
            | custom::BPL7DAT
            | custom::BPL8DAT
            | custom::HTOTAL..=custom::FMODE
    )
}

impl Amiga {
    /// Writes a register in the slot that the beam is on.
    #[inline]
    pub(crate) fn store(&mut self, offset: u16, value: u16) {
        if !self.aga && needs_aga(offset) {
            return self.notice(offset, value);
        }
        let old = std::mem::replace(&mut self.registers[offset], value);
        match offset {
            custom::COLOR00..=custom::COLOR31 => return self.store_color(offset, value),
            custom::BLTCON0..=custom::BLTADAT => self.blitter.write(offset, value, self.beam),
            custom::COPCON => {
                let with_danger = if self.aga { 0 } else { 0x40 };
                self.copper.lowest_register = if value & CDANG != 0 { with_danger } else { 0x80 };
            }
            custom::COP1LCH..=custom::COP2LCL => {
                self.copper.set_location(offset, value, self.dma_on(dmacon::COPEN));
            }
            custom::COPJMP1 => self.copper.jump(1, false),
            custom::COPJMP2 => self.copper.jump(2, false),
            custom::BPLCON2 | custom::BPLCON3 => {
                self.notice(offset, value);
                self.show(0, Change::Control { offset, value });
            }
            custom::BEAMCON0 => self.notice(offset, value),
            custom::BPLCON4 => self.show(BPLCON4_DELAY, Change::Control { offset, value }),
            custom::CLXCON | custom::CLXCON2 => self.show(0, Change::Collision { offset, value }),
            custom::INTENA => self.interrupts.write_intena(value, self.now()),
            custom::DSKPTH..=custom::DSKLEN | custom::DSKSYNC if self.has_cpu => {
                self.disk.write(offset, value)
            }
            custom::VPOSW if self.has_cpu => self.long_frame = value & LOF != 0,
            custom::NOOP => {}
            _ => {
                self.catch_up_dma(self.beam.clock);
                self.store_for_dma(offset, value, old);
            }
        }
        self.copper_due = 0;
    }

    /// Writes a register that the fetches still to come depend on.
    fn store_for_dma(&mut self, offset: u16, value: u16, old: u16) {
        match offset {
            custom::DMACON => {
                self.registers[offset] = set_or_clear(old, value) & 0x07ff;
                let on = if self.dma_on(dmacon::DMAEN) { self.registers[offset] } else { 0 };
                self.play_audio();
                self.audio.set_dma(on & dmacon::AUDEN);
                self.replan();
            }
            custom::INTREQ => {
                self.play_audio();
                self.interrupts.write_intreq(value, self.now());
            }
            custom::ADKCON => {
                let adkcon = set_or_clear(old, value);
                (self.registers[offset], self.disk.adkcon) = (adkcon, adkcon);
                self.play_audio();
                self.audio.set_adkcon(adkcon, self.now());
            }
            custom::AUD0LCH..=custom::AUD3DAT => {
                self.play_audio();
                self.audio.write(offset, value, self.now(), &mut self.interrupts);
            }
            custom::DIWSTRT | custom::DIWSTOP | custom::DIWHIGH => self.store_window(offset),
            custom::DDFSTRT | custom::DDFSTOP => {
                self.bitplanes.write(offset, value, self.beam.clock);
                self.replan();
            }
            custom::BPL1PTH..=custom::BPL8PTL | custom::BPL1MOD | custom::BPL2MOD => {
                self.bitplanes.write(offset, value, self.beam.clock);
            }
            custom::BPLCON0 | custom::FMODE => {
                self.notice(offset, value);
                self.sprites.fmode = self.registers[custom::FMODE];
                self.bitplanes.set_format(self.format(), self.registers[custom::FMODE]);
                self.replan();
                if offset == custom::BPLCON0 && (old ^ value) & ECSENA != 0 {
                    // This bit alone acts at once.
                    self.show(0, Change::Control { offset, value: old ^ ECSENA });
                }
                self.show(MODE_DELAY, Change::Control { offset, value });
            }
            custom::BPLCON1 => {
                let value = if self.aga { value } else { value & 0xff };
                self.denise.planes.set_delays(value, x_at(self.beam.clock) + SCROLL_DELAY);
            }
            custom::BPL1DAT..=custom::BPL8DAT => {
                // A word written to a wide data register fills all of it.
                self.denise.planes.latch(usize::from(offset >> 1 & 7), repeated(value), None);
                if offset == custom::BPL1DAT {
                    // A written word shows as one fetched a slot earlier would.
                    let (x, format) = (x_at(self.beam.clock) - 4, self.format());
                    self.denise.planes.load_latches(x, format);
                }
            }
            custom::SPR0PTH..=custom::SPR7PTL => {
                self.sprites.set_pointer(offset, value, self.beam.clock)
            }
            custom::SPR0POS..=custom::SPR7DATB => {
                if offset & 4 == 0 {
                    self.sprites.set_control(offset, value, self.beam.line);
                    if self.beam.clock < sprites::END_SLOT {
                        self.replan();
                    }
                }
                // An ideal CPU can write both in one slot, and its data must not overtake.
                let late = x_at(self.beam.clock) + SPRITE_CONTROL_DELAY;
                let is_late = offset & 4 == 0 || self.denise.has_sprite_change_at(late);
                let delay = if is_late { SPRITE_CONTROL_DELAY } else { SPRITE_DATA_DELAY };
                self.show(delay, Change::Sprite { offset, data: repeated(value) });
            }
            _ => {}
        }
    }

    #[inline]
    fn store_color(&mut self, offset: u16, value: u16) {
        if self.aga && self.registers[custom::BPLCON2] & RDRAM != 0 {
            return;
        }
        let register = self.color_register(offset);
        let value = u32::from(value);
        let nibbles = (value & 0xf00) << 8 | (value & 0x0f0) << 4 | value & 0x00f;
        let rgb = &mut self.palette[usize::from(register)];
        *rgb = match self.registers[custom::BPLCON3] & LOCT {
            0 => nibbles * 0x11,
            _ => *rgb & 0xf0f0f0 | nibbles,
        };
        let rgb = *rgb;
        self.show(0, Change::Color { register, rgb });
    }

    /// The colour that COLORxx stands for in the bank that BPLCON3 selects.
    fn color_register(&self, offset: u16) -> u8 {
        (self.registers[custom::BPLCON3] >> 13 << 5 | offset >> 1 & 31) as u8
    }

    /// DIWSTRT and DIWSTOP imply their top bits, unless DIWHIGH is written after them.
    fn store_window(&mut self, written: u16) {
        let (start, stop) = (self.registers[custom::DIWSTRT], self.registers[custom::DIWSTOP]);
        let [start_high, stop_high] = match written {
            custom::DIWHIGH => self.registers[written].to_le_bytes().map(u16::from),
            _ => [0, 0x20 | !stop >> 15],
        };
        let line = |low: u16, high: u16| (high & 7) << 8 | low >> 8;
        let position = |low: u16, high: u16| (high & 0x20) << 4 | (low & 0xff) << 1 | high >> 4 & 1;
        self.bitplanes.set_window(line(start, start_high)..line(stop, stop_high), self.beam.line);
        self.replan();
        let (start, stop) = (position(start, start_high), position(stop, stop_high));
        self.show(WINDOW_DELAY, Change::Window { start, stop });
    }

    #[inline(always)]
    fn show(&mut self, delay: usize, change: Change) {
        self.denise.schedule(x_at(self.beam.clock) + delay, change);
        if self.denise.queue_is_full() {
            self.shorten_queue();
        }
    }

    #[cold]
    fn shorten_queue(&mut self) {
        self.catch_up_dma(self.beam.clock);
        self.denise.catch_up(x_at(self.beam.clock));
        if self.denise.queue_is_full() {
            self.denise.empty_queue();
        }
    }

    fn notice(&mut self, offset: u16, value: u16) {
        self.notices.note(offset, value, self.aga, self.has_cpu);
    }

    fn format(&self) -> Format {
        Format::new(self.registers[custom::BPLCON0], self.registers[custom::FMODE], self.aga)
    }

    /// VPOSR or VHPOSR as it will be `lead` slots on.
    #[inline]
    pub(crate) fn beam_counter(&self, offset: u16, lead: u16) -> u16 {
        const ALICE_ID: u16 = 0x2300;
        let (mut line, mut clock) = (self.beam.line, self.beam.clock + lead);
        if clock >= LINE_CLOCKS {
            (line, clock) = ((line + 1) % self.frame_lines, clock - LINE_CLOCKS);
        }
        match offset {
            custom::VPOSR => {
                (u16::from(self.long_frame) * LOF) | (u16::from(self.aga) * ALICE_ID) | line >> 8
            }
            _ => line << 8 | clock,
        }
    }

    /// What the CPU reads. A register that cannot be read gives an undriven bus.
    pub(crate) fn load(&self, offset: u16) -> u16 {
        const LISA_ID: u16 = 0x00f8;
        let flag = |on: bool, bits: u16| if on { bits } else { 0 };
        match offset {
            custom::DMACONR => {
                self.registers[custom::DMACON]
                    | flag(self.blitter.is_busy(), dmacon::BBUSY)
                    | flag(self.blitter.all_zero(), dmacon::BZERO)
            }
            custom::VPOSR | custom::VHPOSR => self.beam_counter(offset, 0),
            custom::CLXDAT => self.denise.collisions.clxdat(),
            custom::ADKCONR => self.registers[custom::ADKCON],
            custom::INTENAR => self.interrupts.intena,
            custom::INTREQR => self.interrupts.intreq,
            custom::DENISEID if self.aga => LISA_ID,
            custom::COLOR00..=custom::COLOR31
                if self.aga && self.registers[custom::BPLCON2] & RDRAM != 0 =>
            {
                let rgb = self.palette[usize::from(self.color_register(offset))];
                let nibbles =
                    if self.registers[custom::BPLCON3] & LOCT == 0 { rgb >> 4 } else { rgb };
                (nibbles >> 8 & 0xf00 | nibbles >> 4 & 0x0f0 | nibbles & 0x00f) as u16
            }
            ..custom::DSKPTH => 0,
            _ => 0xffff,
        }
    }

    /// The value last written to the register at `$dff000 + offset`, without side effects.
    ///
    /// Pointers, the blitter's control and data registers, SPRxPOS and SPRxCTL are as DMA has left
    /// them. DMACON, INTENA, INTREQ and ADKCON are as their writes add up. A register that the
    /// CPU can read gives what it would read, and one that this chip set lacks gives 0.
    pub fn register(&self, offset: u16) -> u16 {
        let offset = offset & 0x1fe;
        let half = |pointer: u32| (self.ram.wrap(pointer) >> (16 - 8 * (offset & 2))) as u16;
        let (blit, sprites) = (&self.blitter.registers, &self.sprites.channels);
        match offset {
            ..custom::DSKPTH => self.load(offset),
            custom::DENISEID if self.aga => self.load(offset),
            custom::INTENA => self.interrupts.intena,
            custom::INTREQ => self.interrupts.intreq,
            custom::DSKPTH | custom::DSKPTL if self.has_cpu => half(self.disk.pointer),
            custom::BLTCON0 => blit.con0,
            custom::BLTCON1 => blit.con1,
            custom::BLTAPTH | custom::BLTAPTL => half(blit.pointers[0]),
            custom::BLTBPTH | custom::BLTBPTL => half(blit.pointers[1]),
            custom::BLTCPTH | custom::BLTCPTL => half(blit.pointers[2]),
            custom::BLTDPTH | custom::BLTDPTL => half(blit.pointers[3]),
            custom::BLTADAT => blit.data[0],
            custom::BLTBDAT => blit.data[1],
            custom::BLTCDAT => blit.data[2],
            custom::BPL1PTH..=custom::BPL8PTL => {
                half(self.bitplanes.pointers[usize::from(offset >> 2 & 7)])
            }
            custom::SPR0PTH..=custom::SPR7PTL => {
                half(sprites[usize::from(offset >> 2 & 7)].pointer)
            }
            custom::SPR0POS..=custom::SPR7DATB if offset & 4 == 0 => {
                let sprite = &sprites[usize::from(offset >> 3 & 7)];
                if offset & 2 == 0 { sprite.pos } else { sprite.ctl }
            }
            _ => self.registers[offset],
        }
    }
}
