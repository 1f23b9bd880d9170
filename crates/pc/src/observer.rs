//! What a PC tells a debugger while it runs.

use bus::{Beam, Step};
use guest::CpuObserver;
use vga::Vga;

/// Sees the CPU's instructions and accesses, and those that the system makes for it.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait PcObserver: CpuObserver {
    /// A byte is about to be read from any port, or written to one.
    fn before_port(&mut self, beam: Beam, step: &Step, vga: &Vga) {}

    fn wrote_video(&mut self, beam: Beam, step: &Step, vga: &Vga) {}

    /// The string instruction at `address` is about to run once more. That takes the time of an
    /// instruction, but [`pause_before`](CpuObserver::pause_before) is asked only the first time.
    fn repeat(&mut self, beam: Beam, address: u32) {}
}

impl PcObserver for () {}
