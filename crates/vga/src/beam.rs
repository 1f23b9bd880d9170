//! The CRTC's counters: where the beam is, and which row of memory it shows.
//!
//! Here a line starts where the display of the line before it ends, so that a program which has
//! waited for a line has the whole horizontal blank to prepare it:
//!
//! ```text
//! clock  0          20                                     100   (mode 13h)
//!        |  hidden  |  shown                                |
//!                   ^ the line is drawn                     ^ the row address moves on
//! ```

use bus::Beam;

use crate::crtc::Crtc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Counters {
    pub beam: Beam,
    pub is_line_drawn: bool,
    /// Between line 0 and the vertical display end.
    pub is_displaying: bool,
    pub is_retracing: bool,
    pub is_interrupt_pending: bool,
    /// Line compare has matched since line 0.
    pub is_below_split: bool,
    /// The address counter's value at the left edge of this row.
    pub row_address: u16,
    /// Which scan line of its row this is.
    pub row_scan: u16,
    /// With scan doubling, this is the second line with this row scan.
    is_second_scan: bool,
    /// The start address as it was when retrace started.
    start_address: u16,
    /// There has been no retrace since line 0. Allowing only one keeps a change of mode from
    /// making a frame with no picture in it.
    is_retrace_due: bool,
}

impl Counters {
    /// The start of vertical retrace.
    pub fn at_power_on(crtc: &Crtc) -> Self {
        let beam = Beam { frame: 0, line: crtc.retrace_start(), clock: 0 };
        Counters { beam, is_retracing: true, ..Counters::default() }
    }

    /// Moves to the start of the next line, and tells whether a frame starts there.
    pub fn next_line(&mut self, crtc: &Crtc) -> bool {
        self.next_scan(crtc);
        self.beam.line += 1;
        self.beam.clock = 0;
        self.is_line_drawn = false;

        let mut starts_frame = false;
        if self.beam.line >= crtc.lines_a_frame() {
            // Registers that give no retrace must still give frames.
            starts_frame = self.is_retrace_due;
            self.return_to_top(crtc);
        }
        if self.is_displaying && self.beam.line >= crtc.lines_shown() {
            self.is_displaying = false;
            self.is_interrupt_pending = crtc.is_interrupt_armed();
        }
        if self.is_retrace_due && self.beam.line == crtc.retrace_start() {
            (self.is_retracing, self.is_retrace_due) = (true, false);
            self.start_address = crtc.start_address();
            starts_frame = true;
        } else if crtc.ends_retrace(self.beam.line) {
            self.is_retracing = false;
        }
        self.beam.frame += u64::from(starts_frame);
        starts_frame
    }

    fn return_to_top(&mut self, crtc: &Crtc) {
        self.beam.line = 0;
        (self.is_displaying, self.is_retrace_due, self.is_below_split) = (true, true, false);
        self.start_row(self.start_address, crtc.preset_row_scan());
    }

    fn next_scan(&mut self, crtc: &Crtc) {
        if self.beam.line == crtc.line_compare() {
            self.is_below_split = true;
            self.start_row(0, 0);
        } else if crtc.is_scan_doubled() && !self.is_second_scan {
            self.is_second_scan = true;
        } else if self.row_scan == crtc.last_row_scan() {
            self.start_row(self.row_address.wrapping_add(crtc.row_pitch()), 0);
        } else {
            self.row_scan = (self.row_scan + 1) & 0x1f;
            self.is_second_scan = false;
        }
    }

    fn start_row(&mut self, address: u16, row_scan: u16) {
        (self.row_address, self.row_scan, self.is_second_scan) = (address, row_scan, false);
    }
}
