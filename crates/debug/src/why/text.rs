//! An inquiry in words.

use bus::Model;
use copper::Instruction;

use super::{Answer, Clue, Inquiry, Subject, Writer};
use crate::listing::in_words;
use crate::{ColourWrite, Debugger, Place, Position, SourceMap, blits};

impl Inquiry {
    pub fn headline(&self) -> String {
        self.headline.clone()
    }

    pub fn report(&self, debugger: &Debugger) -> String {
        let lines = self.clues.iter().map(|clue| {
            let when = clue.cause().map(|cause| format!(", in {}", Position(cause.beam)));
            let (subject, answer) =
                (clue.topic(debugger.model()), clue.verdict(debugger.sources()));
            format!("\n  {subject}: {answer}{}", when.unwrap_or_default())
        });
        self.headline() + &lines.collect::<String>()
    }
}

impl Clue {
    /// What it is about: `COLOR03`, or `plane 2 is 1, bit 5 of $012340`.
    pub fn topic(&self, model: Model) -> String {
        match self.subject {
            Subject::Colour(ColourWrite { is_low: true, .. }) => "its low nibbles".into(),
            Subject::Colour(ColourWrite { number, .. }) => match (model, number) {
                (Model::Vga, _) => format!("DAC entry {number}"),
                (_, ..32) => format!("COLOR{number:02}"),
                _ => format!("COLOR{:02} of bank {}", number % 32, number / 32),
            },
            Subject::MoveValue { address } => format!("that MOVE's value at ${address:06x}"),
            Subject::Word { address } => format!("the word at ${address:06x}"),
            Subject::Plane { plane, is_set, source } => {
                let source = source.map(|(address, bit)| format!(", bit {bit} of ${address:06x}"));
                format!("plane {} is {}{}", plane + 1, u8::from(is_set), source.unwrap_or_default())
            }
            Subject::Byte { plane, offset, address, value } => {
                format!("byte ${value:02x} at ${address:05x} (plane {plane}, offset ${offset:04x})")
            }
        }
    }

    /// Who made it so.
    pub fn verdict(&self, sources: &SourceMap) -> String {
        let cause = match (&self.answer, self.subject) {
            (Answer::Found(cause), _) => cause,
            (Answer::Edited, _) => return "held by an edit".into(),
            (Answer::Searching, _) => return "searching the history...".into(),
            (_, Subject::Plane { source: None, .. }) => return "no fetch supplied it".into(),
            (Answer::PowerOn, subject)
                if let Some(address) = subject.word_address()
                    && sources.symbols().is_loaded(address) =>
            {
                return format!(
                    "loaded with the program, at {}",
                    sources.name(&Place::Copper(address))
                );
            }
            (Answer::PowerOn, _) => return "unchanged since power-on".into(),
        };
        let verb = if matches!(self.subject, Subject::Colour(_)) { "set" } else { "changed" };
        match &cause.writer {
            Writer::Move { address, words } => {
                let label = sources.symbolic(*address).map(|label| format!(", {label}"));
                let place = sources.name(&Place::Copper(*address)) + &label.unwrap_or_default();
                format!("{verb} by {} at {place}", Instruction::decode(*words))
            }
            Writer::Cpu { .. } if sources.is_image() => "loaded with the program".into(),
            Writer::Cpu { step, site } => {
                let place = sources.name(&site.into());
                format!("{verb} by the CPU at {place} ({})", in_words(step))
            }
            Writer::Blit(Some((blit, starter))) => format!(
                "{verb} by a blit ({}, {}) started at {}",
                blits::shape(blit),
                blits::formula(blit),
                sources.name(starter)
            ),
            Writer::Blit(None) => format!("{verb} by a blit that began in an earlier frame"),
        }
    }
}
