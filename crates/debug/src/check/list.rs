//! Mistakes in the flow and timing of a copper list.

use amiga::{Amiga, CopperState, FRAME_LINES, LINE_CLOCKS};
use bus::Model;
use bus::custom::{BLTCON0, DSKPTH};
use copper::{Condition, Instruction};

use super::{Findings, Rule, START_UP_FRAMES, Suspect};
use crate::{Actor, Chips, Event, Log, Outcome, Ran, Register};

/// A MOVE that ends this soon after the next WAIT's position only just touches it.
const CLOCKS_FORGIVEN: u32 = 4;

/// Returns the frame's events, less the instructions that were really data.
pub(super) fn check<'a>(log: &'a Log, at_end: &Amiga, findings: &mut Findings) -> Vec<&'a Event> {
    let mut walk = Walk { log, findings, previous: None, last_sensible: None, stretch: None };
    let (mut meant, mut is_lost) = (Vec::new(), false);
    for event in &log.events {
        match event.actor {
            Actor::Jump { .. } => {
                // The CPU's strobe can come at any time, and then passed WAITs are no mistake.
                let is_early = event.at.clock < LINE_CLOCKS.into();
                walk.stretch = walk.stretch.filter(|_| is_early);
                (walk.previous, walk.last_sensible, is_lost) = (None, None, false);
            }
            Actor::Copper(_) if is_lost => continue,
            Actor::Copper(ran) if is_even_wait(ran, at_end) => {
                walk.even_wait(event, ran);
                continue;
            }
            Actor::Copper(ran) if is_data(ran) => {
                walk.ran_into_data(event, ran);
                is_lost = true;
                continue;
            }
            Actor::Copper(ran) => walk.instruction(event, ran),
            Actor::Cpu { .. } => {}
        }
        meant.push(event);
    }
    if !is_lost && at_end.copper_state() != CopperState::Off {
        walk.still_waiting();
    }
    meant
}

/// Whether the words cannot have been meant as an instruction.
fn is_data(ran: Ran) -> bool {
    let Instruction::Move { register, value } = ran.instruction() else { return false };
    let names_no_register = register != ran.words[0] || register < DSKPTH && value == 0;
    names_no_register && ran.outcome != Outcome::Skipped
}

/// Whether a MOVE to no register has the second word of a WAIT or SKIP, and a list goes on after it.
fn is_even_wait(ran: Ran, amiga: &Amiga) -> bool {
    let words = [4, 6].map(|offset| Chips::Amiga(amiga).word(ran.address + offset).unwrap_or(0));
    let next = Ran { words, outcome: Outcome::Plain, ..ran };
    let goes_on = !is_data(next) && (next.instruction().is_end() || !may_be_data(next));
    is_data(ran) && matches!(ran.words[1], 0xfffe | 0xff00 | 0xff01 | 0x80fe) && goes_on
}

/// Half of all words make a WAIT or a SKIP, but seldom one with a mask that people write.
fn may_be_data(ran: Ran) -> bool {
    let (Instruction::Wait(it) | Instruction::Skip(it)) = ran.instruction() else { return false };
    let is_usual = matches!(it.line_mask, 0x80 | 0xff) && matches!(it.clock_mask, 0 | 0xfe);
    !is_usual || u16::from(it.clock) > LINE_CLOCKS
}

/// The MOVEs since a WAIT that the copper was in time for.
#[derive(Clone, Copy, Default)]
struct Stretch {
    /// In clocks since the frame began, like `last_move`.
    position: u32,
    moves: u32,
    last_move: u32,
}

struct Walk<'a, 'b> {
    log: &'a Log,
    findings: &'b mut Findings,
    /// The instruction before, unless a jump came between.
    previous: Option<&'a Event>,
    /// The same, leaving out those that look like data.
    last_sensible: Option<&'a Event>,
    /// `None` while the copper is late for a reason that is known.
    stretch: Option<Stretch>,
}

impl<'a> Walk<'a, '_> {
    fn report(&mut self, rule: Rule, event: &Event, message: String) {
        self.findings.add(rule, Suspect::new(event, self.log), || message);
    }

    fn instruction(&mut self, event: &'a Event, ran: Ran) {
        if self.previous.is_none() && event.at.clock < LINE_CLOCKS.into() {
            self.stretch = Some(Stretch::default());
        }
        match (ran.instruction(), ran.outcome) {
            (Instruction::Move { register, .. }, Outcome::Forbidden) => {
                self.forbidden(event, register);
            }
            (Instruction::Move { .. }, _) => {
                if let Some(stretch) = &mut self.stretch {
                    (stretch.moves, stretch.last_move) = (stretch.moves + 1, event.at.clock);
                }
            }
            (Instruction::Wait(condition), Outcome::Woke { at, waited }) => {
                let position = position(condition, at.line);
                if condition.blitter {
                    self.stretch = self.stretch.filter(|_| !waited);
                } else if waited {
                    let woke = u32::from(at.line) * u32::from(LINE_CLOCKS) + u32::from(at.clock);
                    let position = if condition.is_masked() { woke } else { position };
                    self.stretch = Some(Stretch { position, ..Stretch::default() });
                } else if !condition.is_masked() && position > 0 {
                    self.passed(event, condition, position);
                }
            }
            _ => {}
        }
        self.previous = Some(event);
        if !may_be_data(ran) {
            self.last_sensible = Some(event);
        }
    }

    /// Judges a WAIT whose `position` the beam had reached already.
    fn passed(&mut self, event: &Event, wait: Condition, position: u32) {
        let Some(stretch) = self.stretch.take() else { return };
        let beam = self.log.beam(event.at);
        let arrival = format!("line ${:02x}, clock ${:02x}", beam.line, beam.clock);
        if position < stretch.position {
            let may_mean_wrap = beam.line < 256 && u16::from(wait.line) < FRAME_LINES - 256;
            let hint = match may_mean_wrap && beam.line >= 0x80 {
                true => "; for a line after 255, put `dc.w $ffdf,$fffe` before it",
                false => "",
            };
            let message =
                format!("WAIT for {wait} is already passed: the beam is at {arrival}{hint}");
            self.report(Rule::WaitPassed, event, message);
        } else if position == stretch.position {
            // Generated lists often wait for one place twice, meaning only "not before".
            self.stretch = Some(stretch);
        } else if stretch.last_move > position + CLOCKS_FORGIVEN {
            let message = format!(
                "more MOVEs than fit their line: the {} before this WAIT for {wait} take until \
                 {arrival}, {} clocks too long",
                stretch.moves,
                stretch.last_move - position
            );
            self.report(Rule::TooManyMoves, event, message);
        } else {
            self.stretch = Some(Stretch { position, ..Stretch::default() });
        }
    }

    fn forbidden(&mut self, event: &Event, register: u16) {
        let remedy = match self.log.model == Model::Ocs && register < BLTCON0 {
            true => "on OCS not even the danger bit (CDANG in COPCON) lets the copper write it",
            false => "the danger bit (CDANG in COPCON) is not set",
        };
        let name = Register::Custom(register);
        let message = format!("MOVE to the protected register {name} stops the copper: {remedy}");
        self.report(Rule::ProtectedRegister, event, message);
    }

    fn even_wait(&mut self, event: &'a Event, Ran { words: [first, second], .. }: Ran) {
        let meant = if second & 1 == 0 { "WAIT" } else { "SKIP" };
        let message = format!(
            "bit 0 of ${first:04x} is clear, so this is a MOVE to {}, not a {meant}; write ${:04x}",
            Register::Custom(first & 0x1fe),
            first | 1
        );
        self.report(Rule::EvenWait, event, message);
        (self.previous, self.last_sensible, self.stretch) = (Some(event), Some(event), None);
    }

    fn ran_into_data(&mut self, event: &Event, Ran { address, words: [first, second], .. }: Ran) {
        let data = format!("${first:04x},${second:04x} at ${address:06x}");
        match self.last_sensible.or(self.previous) {
            Some(last) => {
                let message = format!(
                    "the list has no end: after this instruction the copper runs on into {data}; \
                     finish it with `dc.w $ffff,$fffe`"
                );
                self.report(Rule::NoEnd, last, message);
            }
            None if self.log.frame >= START_UP_FRAMES => {
                let message = format!("the copper is sent to {data}, which is not a list");
                self.report(Rule::NoEnd, event, message);
            }
            None => {}
        }
    }

    /// Judges the WAIT that the copper is in as the frame ends, if it is in one.
    fn still_waiting(&mut self) {
        let Some((event, ran)) = self.previous.and_then(|event| Some((event, event.ran()?))) else {
            return;
        };
        let Instruction::Wait(wait) = ran.instruction() else { return };
        let would_end = wait.is_reached(FRAME_LINES - 1, u8::MAX) || ran.outcome != Outcome::Plain;
        if would_end || ran.instruction().is_end() {
            return;
        }
        let line = self.log.beam(event.at).line;
        let reason = match (line, wait.line) {
            (256.., 0xff) => format!("the copper only gets here on line ${line:02x}, after 255"),
            (256.., low) => format!(
                "after line 255 it means line ${:02x}, and the frame ends with line ${:02x}",
                0x100 + u16::from(low),
                FRAME_LINES - 1
            ),
            _ => "the frame ends first".into(),
        };
        let message = format!("WAIT for {wait} is never reached: {reason}");
        self.report(Rule::WaitNeverReached, event, message);
    }
}

/// The clock of the frame that a WAIT names, when the beam is on `line`.
fn position(wait: Condition, line: u16) -> u32 {
    let line = u32::from(line & 0x100) + u32::from(wait.line);
    line * u32::from(LINE_CLOCKS) + u32::from(wait.clock).min(LINE_CLOCKS.into())
}
