//! Pointers that lead out of chip RAM, and bitplane pointers that are left at 0 or to run on.

use amiga::Owner;
use bus::custom::{self, BLTAPTH, BLTBPTH, BLTCPTH, BLTDPTH, BPL1PTH, BPL8PTL, BPLCON0};

use super::{Findings, Rule, START_UP_FRAMES, Suspect};
use crate::blits::{is_line, uses_channel};
use crate::{Event, Log, Place, Register};

const BLITTER_POINTERS: [u16; 4] = [BLTAPTH, BLTBPTH, BLTCPTH, BLTDPTH];

#[derive(Default)]
pub(super) struct Pointers {
    planes: [Plane; 8],
    /// The last write that turned planes on.
    planes_on: Option<Suspect>,
    /// Writes that put a blitter pointer out of range, which is harmless until a blit uses it.
    stray_blitter: [Option<(Suspect, u16)>; 4],
}

#[derive(Default)]
struct Plane {
    /// Of the pointer's high and low word.
    last_writes: [Option<Suspect>; 2],
    /// In the frame before: the address of its first fetch, and the clock of its last.
    fetched: Option<(u32, u32)>,
}

impl Pointers {
    pub fn check(&mut self, events: &[&Event], log: &Log, findings: &mut Findings) {
        let mut blits = log.blits.iter().peekable();
        for &event in events {
            if let Some((offset, value)) = event.custom_write() {
                self.note_write(Suspect::new(event, log), offset, value, log, findings);
            }
            while let Some(logged) = blits.next_if(|blit| log.events[blit.event].at <= event.at) {
                for (channel, stray) in self.stray_blitter.iter_mut().enumerate() {
                    // In a line, channel A's pointer is a number, and may be negative.
                    let is_address = channel != 0 || !is_line(&logged.blit);
                    if is_address
                        && uses_channel(&logged.blit, channel)
                        && let Some((suspect, high)) = stray.take()
                    {
                        report_outside(suspect, BLITTER_POINTERS[channel], high, log, findings);
                    }
                }
            }
        }
        self.check_reloading(log, findings);
    }

    fn note_write(&mut self, by: Suspect, offset: u16, value: u16, log: &Log, to: &mut Findings) {
        let is_outside = u32::from(value) << 16 >= log.model.memory().end;
        if let Some(channel) = BLITTER_POINTERS.iter().position(|&known| known == offset) {
            self.stray_blitter[channel] = is_outside.then_some((by, value));
            return;
        }
        let is_high_word = |name: &str| name.ends_with("PTH") || name.ends_with("LCH");
        if is_outside && custom::name(offset).is_some_and(is_high_word) {
            report_outside(by.clone(), offset, value, log, to);
        }
        match offset {
            BPL1PTH..=BPL8PTL => {
                let word = usize::from(offset - BPL1PTH) / 2;
                self.planes[word / 2].last_writes[word % 2] = Some(by);
            }
            BPLCON0 if value & 0x7010 != 0 => self.planes_on = Some(by),
            _ => {}
        }
    }

    /// A source's list holds zeros where its code is to put the planes' addresses.
    fn check_filled_in(
        &self,
        fetched: &[Option<(u32, u32)>],
        log: &Log,
        to: &mut Findings,
    ) -> bool {
        let blank =
            self.planes.iter().zip(fetched).zip(1..).find_map(|((plane, fetched), number)| {
                let write = plane.last_writes[0].as_ref().or(plane.last_writes[1].as_ref())?;
                let is_blank = fetched.is_some_and(|(address, _)| address == 0);
                (is_blank && matches!(write.place, Place::Copper(_))).then_some((write, number))
            });
        let Some((write, number)) = blank.filter(|_| log.frame >= START_UP_FRAMES) else {
            return false;
        };
        to.add(Rule::PointersNotSet, write.clone(), || {
            format!(
                "bitplane pointer BPL{number}PT is 0, so the plane shows the start of memory; was \
                 its address never filled in?"
            )
        });
        true
    }

    fn check_reloading(&mut self, log: &Log, findings: &mut Findings) {
        let mut fetched = [None; 8];
        for (clock, slot) in (0..).zip(&log.slots) {
            if let Some((Owner::Bitplane(plane), address)) = *slot {
                fetched[usize::from(plane)].get_or_insert((address, clock)).1 = clock;
            }
        }
        let mut is_reported = self.check_filled_in(&fetched, log, findings);
        for (index, (plane, fetched)) in self.planes.iter_mut().zip(fetched).enumerate() {
            let before = std::mem::replace(&mut plane.fetched, fetched);
            let (Some((old, last_clock)), Some((new, _))) = (before, fetched) else { continue };
            let last_fetch = (log.frame - 1, last_clock);
            let is_fresh = |write: &Suspect| (write.at.frame, write.at.clock) >= last_fetch;
            // A negative modulo can bring a pointer back by itself.
            let [high, low] = &plane.last_writes;
            let runs_on = |(write, bits): (&Option<Suspect>, u32)| {
                (new ^ old) & bits != 0 && !write.as_ref().is_some_and(is_fresh)
            };
            if is_reported || ![(high, 0xffff_0000), (low, 0xffff)].into_iter().any(runs_on) {
                continue;
            }
            let Some(suspect) = low.as_ref().or(high.as_ref()).or(self.planes_on.as_ref()).cloned()
            else {
                continue;
            };
            is_reported = true;
            findings.add(Rule::PointersNotReloaded, suspect, || {
                format!(
                    "bitplane pointer BPL{}PT is not reloaded for frame {}, so it runs on from \
                     ${old:06x} to ${new:06x}; set the pointers in every frame",
                    index + 1,
                    log.frame
                )
            });
        }
    }
}

fn report_outside(suspect: Suspect, offset: u16, high: u16, log: &Log, findings: &mut Findings) {
    findings.add(Rule::OutsideMemory, suspect, || {
        format!(
            "{} is set to ${high:04x}: that pointer is outside chip RAM, which ends at ${:06x}",
            Register::Custom(offset),
            log.model.memory().end - 1
        )
    });
}
