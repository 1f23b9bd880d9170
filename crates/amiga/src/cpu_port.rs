//! What a real CPU sees of the chips. It is for Rasterbox's own computer, and may change.
//!
//! The CPU owns time, in colour clocks since power-on, and the chips lag behind it. It lets them
//! catch up when it wants their bus or an interrupt may be due, and has them
//! [`settle`](Amiga::settle) before anyone else looks at them.

use std::sync::Arc;

use bus::Frame;
use bus::custom::{self, dmacon};

use crate::beam::LINE_CLOCKS;
use crate::chips::Amiga;
use crate::disk::DSKEN;
use crate::interrupts::{AUDIO, BLIT, InterruptLine, sources_above};
use crate::observer::Observer;
use crate::schedule::CpuRequest;

/// Slots by which the line and the position that the CPU reads are ahead of the beam.
const LINE_LEAD: u16 = 2;
const POSITION_LEAD: u16 = 4;

#[doc(hidden)]
impl Amiga {
    /// Switches on what only a real CPU has: interlace and the disk controller.
    pub fn attach_cpu(&mut self) {
        self.has_cpu = true;
    }

    /// When this frame ends.
    pub fn frame_end(&self) -> u64 {
        self.line_start + u64::from(self.frame_lines - self.beam.line) * u64::from(LINE_CLOCKS)
    }

    /// Runs the slots before `time`.
    #[inline]
    pub fn run_until(&mut self, time: u64) {
        if time > self.now() && !self.skip_to(time) {
            self.run_with_cpu(u64::MAX, time);
        }
    }

    /// Runs until the CPU has had the slot that it asks for, and says so, or else until `end`.
    #[inline(always)]
    pub fn take_slot(&mut self, request: CpuRequest, end: u64) -> bool {
        self.skip_to(request.since.min(end).max(self.now()));
        self.run_with_cpu(request.since, end)
    }

    /// A bit for each of the next 64 slots, set if it comes before `end` and is known to be free.
    /// Until it writes a register, the CPU can take those without running the chips.
    #[inline]
    pub fn quiet_slots(&mut self, end: u64) -> u64 {
        if self.blitter_runs() || self.beam.clock < self.disk.end_slot {
            return 0;
        }
        let quiet = u64::from(self.next_copper_step().saturating_sub(self.beam.clock));
        let known =
            u64::MAX.unbounded_shr(64 - quiet.min(end.saturating_sub(self.now())).min(64) as u32);
        self.free_slots.bits_from(self.beam.clock) & known
    }

    /// Runs one slot as [`run_observed`](Self::run_observed) does, and says whether the CPU had it.
    #[inline]
    pub fn run_slot_observed(
        &mut self,
        request: Option<CpuRequest>,
        observer: &mut impl Observer,
    ) -> bool {
        let taken = self.run_slot(request, observer);
        self.cross_boundary();
        taken
    }

    /// The word of chip RAM that an address selects.
    #[inline]
    pub fn cpu_read(&self, address: u32) -> u16 {
        self.ram.word(address)
    }

    /// Writes bytes of one aligned long word of chip RAM.
    #[inline]
    pub fn cpu_write(&mut self, address: u32, bytes: &[u8]) {
        if self.dma_may_read(address & !3, 4) {
            self.catch_up_dma(self.beam.clock);
        }
        let address = self.ram.wrap(address) | address & 1;
        self.ram.bytes_mut(address, bytes.len()).copy_from_slice(bytes);
    }

    /// Reads a register, just after the CPU's slot.
    #[inline]
    pub fn cpu_read_register(&mut self, offset: u16) -> u16 {
        match offset {
            custom::VPOSR => self.beam_counter(offset, LINE_LEAD),
            custom::VHPOSR => {
                let position = (self.beam.clock + POSITION_LEAD) % LINE_CLOCKS;
                self.beam_counter(offset, LINE_LEAD) & 0xff00 | position
            }
            _ => self.read_other_register(offset),
        }
    }

    fn read_other_register(&mut self, offset: u16) -> u16 {
        match offset {
            // OCS calls a blit done while its last word is still on the way.
            custom::DMACONR if !self.aga && self.blitter.is_draining() => {
                return self.load(offset) & !dmacon::BBUSY;
            }
            custom::DSKBYTR => return self.disk.take_byte(self.now(), self.dma_on(DSKEN)),
            custom::INTREQR => self.catch_up_audio(),
            custom::CLXDAT => self.settle(),
            // Any access strobes these.
            custom::COPJMP1 | custom::COPJMP2 => self.store(offset, 0),
            _ => {}
        }
        bus::AmigaBus::read_register(self, offset)
    }

    /// Writes a register, just after the CPU's slot.
    #[inline]
    pub fn cpu_write_register(&mut self, offset: u16, value: u16) {
        self.store(offset, value);
        if offset == custom::BLTSIZE || offset == custom::BLTSIZH && self.aga {
            self.blitter.started_a_slot_before(self.beam);
        }
    }

    /// Sets the level of an interrupt pin. Its bit of INTREQ cannot be cleared while it is active.
    pub fn set_interrupt_line(&mut self, line: InterruptLine, active: bool) {
        self.interrupts.set_line(line, active, self.now());
    }

    /// The level that the CPU's interrupt pins showed at `time`, which is not after now.
    #[inline]
    pub fn interrupt_level(&mut self, time: u64) -> u8 {
        if self.interrupts.enabled() & AUDIO != 0 {
            self.catch_up_audio();
        }
        self.interrupts.level_at(time)
    }

    /// A time before which the chips, left alone, raise no interrupt above level `mask`.
    #[inline]
    pub fn no_interrupt_before(&mut self, mask: u8) -> u64 {
        let sources = sources_above(mask);
        if sources == 0 {
            return u64::MAX;
        }
        if self.interrupts.pending() & sources != 0 || self.beam.clock < self.disk.end_slot {
            return self.now();
        }
        // The copper can request and enable any of them, and a new line can bring any.
        let enabled = self.interrupts.enabled() & sources;
        let mut time = self.line_start + u64::from(self.next_copper_step());
        if self.blitter_runs() && (enabled & BLIT != 0 || self.copper.waits_for_blitter()) {
            time = time.min(self.now() + u64::from(self.blitter.fewest_cycles_left()));
        }
        if enabled & AUDIO != 0 {
            let fetch = self.audio.slots.next(self.fetched_until).unwrap_or(LINE_CLOCKS);
            time = time.min(self.audio.next_change()).min(self.line_start + u64::from(fetch));
        }
        time
    }

    /// Whether the low-pass filter is on.
    pub fn audio_filter(&self) -> bool {
        self.audio.filter_on
    }

    /// Switches the low-pass filter that goes with the power LED.
    pub fn set_audio_filter(&mut self, on: bool) {
        self.audio.set_filter(on, self.now());
    }

    /// Gives the MFM words under the head of the selected drive, if it spins. Two pass in a line,
    /// and the first was under the head at power-on.
    pub fn set_disk_track(&mut self, track: Option<Arc<[u16]>>) {
        self.disk.track = track;
    }

    /// Makes `picture`, which these chips drew earlier, their picture for good.
    pub fn hold_picture(&mut self, picture: &Frame) {
        self.denise.freeze(picture);
    }

    /// Trades the picture for another that these chips drew.
    pub fn swap_picture(&mut self, picture: &mut Frame) {
        std::mem::swap(&mut self.denise.frame, picture);
    }

    fn catch_up_audio(&mut self) {
        if self.audio.slots.has_early_from(self.fetched_until) {
            self.catch_up_dma(self.beam.clock);
        }
        self.play_audio();
    }
}
