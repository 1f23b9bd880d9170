//! Writes that the hardware loses or takes badly.

use std::collections::HashMap;

use bus::Model;
use bus::custom::{
    BEAMCON0, BLTADAT, BLTCON0, BLTSIZE, BLTSIZH, BPLCON0, BPLCON3, BPLCON4, DIWHIGH, FMODE,
};
use bus::port::crtc::{END_HORIZONTAL_RETRACE, VERTICAL_RETRACE_END, VERTICAL_TOTAL};
use machine::memory_written;
use vga::Unit;

use super::{Findings, Rule, Suspect};
use crate::registers::is_missing_on_ocs;
use crate::{Chips, Event, Log, Place, Register, RegisterWrite};

const EIGHT_PLANES: u16 = 0x0010;

pub(super) fn check_amiga(events: &[&Event], log: &Log, findings: &mut Findings) {
    // A missing wait spoils a whole run of writes, up to the one that starts the next blit.
    let mut is_in_spoilt_run = false;
    for &event in events {
        check_memory(event, log, findings);
        let (Some(write), Some((offset, value))) = (event.write, event.custom_write()) else {
            continue;
        };
        let name = write.register;
        if (BLTCON0..=BLTADAT).contains(&offset) {
            if write.is_blitter_busy && !is_in_spoilt_run {
                findings.add(Rule::BlitterBusy, Suspect::new(event, log), || {
                    format!("{name} is written while the blitter is busy; wait for it first")
                });
            }
            is_in_spoilt_run = write.is_blitter_busy && !matches!(offset, BLTSIZE | BLTSIZH);
        }
        if log.model == Model::Ocs && needs_aga(offset, value) {
            findings.add(Rule::AgaOnOcs, Suspect::new(event, log), || match offset {
                BPLCON0 => "BPLCON0 asks for 8 planes, which needs AGA; OCS ignores bit 4".into(),
                _ => format!("{name} is an AGA register: OCS ignores this write of ${value:04x}"),
            });
        }
    }
}

/// A real CPU draws into memory that a running blit, such as a clear, has yet to reach.
pub(super) fn check_overwritten(log: &Log, findings: &mut Findings) {
    let mut starts = log.blits.iter().map(|blit| log.events[blit.event].at).peekable();
    // By word: what the CPU has written since the last blit started.
    let mut written = HashMap::new();
    for write in log.writes.iter().filter(|_| !log.code.executed.is_empty()) {
        while starts.next_if(|&start| start < write.at).is_some() {
            written.clear();
        }
        if let Some(site) = write.site {
            let words = write.address / 2..(write.address + write.bytes).div_ceil(2);
            written.extend(words.map(|word| (word, (site, write.at))));
        } else if let Some((site, at)) = written.remove(&(write.address / 2)) {
            let suspect = Suspect { place: Place::Code(site), at, beam: log.beam(at) };
            findings.add(Rule::BlitterBusy, suspect, || {
                let address = write.address;
                format!("a running blit overwrites what this writes at ${address:06x}; wait for it first")
            });
        }
    }
}

/// Well-behaved OCS programs reset the later chips' registers, so those values are no mistake.
fn needs_aga(offset: u16, value: u16) -> bool {
    match (offset, value) {
        (BPLCON0, _) => value & EIGHT_PLANES != 0,
        (FMODE | BPLCON3 | BPLCON4 | DIWHIGH, 0) => false,
        (BPLCON3, 0x0c00) | (BPLCON4, 0x0011) | (BEAMCON0, 0x0020) => false,
        _ => is_missing_on_ocs(offset),
    }
}

/// Whether the CRTC's horizontal timing and vertical total are write-protected.
pub(super) struct CrtcLock(bool);

impl CrtcLock {
    const REGISTER: Register = Register::Indexed(Unit::Crtc, VERTICAL_RETRACE_END);
    const PROTECT: u32 = 0x80;

    pub fn of(chips: Chips) -> Self {
        CrtcLock(Self::REGISTER.value(chips) & Self::PROTECT != 0)
    }
}

pub(super) fn check_vga(log: &Log, mut lock: CrtcLock, findings: &mut Findings) {
    for event in &log.events {
        check_memory(event, log, findings);
        let Some(RegisterWrite { register, value, .. }) = event.write else { continue };
        match register {
            CrtcLock::REGISTER => lock.0 = u32::from(value) & CrtcLock::PROTECT != 0,
            Register::Indexed(Unit::Crtc, ..=END_HORIZONTAL_RETRACE | VERTICAL_TOTAL) if lock.0 => {
                findings.add(Rule::ProtectedCrtc, Suspect::new(event, log), || {
                    format!("{register} is protected: clear bit 7 of {} first", CrtcLock::REGISTER)
                });
            }
            Register::Dac(number) if value > 63 => {
                findings.add(Rule::DacLevel, Suspect::new(event, log), || {
                    format!("colour {number} is given the level {value}: the DAC takes 0 to 63")
                });
            }
            _ => {}
        }
    }
}

fn check_memory(event: &Event, log: &Log, findings: &mut Findings) {
    let Some((address, count)) = event.step().and_then(memory_written) else { return };
    if count > 0 && !log.model.holds(address, count as usize) {
        let memory = if log.model.is_amiga() { "chip RAM" } else { "video memory" };
        findings.add(Rule::OutsideMemory, Suspect::new(event, log), || {
            format!("a write of {count} bytes at ${address:06x} goes outside {memory}")
        });
    }
}
