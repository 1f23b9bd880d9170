//! Writes instructions and data as commented source.

use std::fmt::{self, Write};

use bus::custom::bplcon3::LOCT;
use bus::custom::{self, BPLCON3, COLOR00, COLOR31};

use crate::fields::is_pointer;
use crate::instruction::split;
use crate::{Instruction, describe};

/// Fewer equal instructions than this read better one by one than as a `dcb.l`.
const SHORTEST_RUN: usize = 4;
const DATA_BYTES_A_LINE: usize = 16;

/// Source text in the making.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    text: String,
    /// The MOVE before this one, to join the halves of a pointer.
    last_move: Option<(u16, u16)>,
    bplcon3: u16,
    past_line_255: bool,
}

impl Listing {
    /// Adds a line of comment.
    pub fn comment(&mut self, comment: &str) {
        self.line(format_args!("; {comment}"));
    }

    /// Adds a label, after an empty line.
    pub fn label(&mut self, name: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.line(format_args!("{gap}{name}:"));
    }

    /// Adds an instruction, with its meaning in a comment after `prefix`.
    pub fn instruction(&mut self, words: [u16; 2], prefix: &str) {
        let instruction = Instruction::decode(words);
        let name =
            custom::name(words[0]).map_or_else(|| format!("${:04x}", words[0]), String::from);
        let meaning = self.meaning(instruction, name.starts_with('$'));
        self.statement("dc.w", &format!("{name},${:04x}", words[1]), &format!("{prefix}{meaning}"));
    }

    /// Adds data, with each line's address in a comment.
    pub fn data(&mut self, bytes: &[u8], address: usize) {
        let mut done = 0;
        while done < bytes.len() {
            let (rest, place) = (&bytes[done..], format!("{:06x}", address + done));
            let words = rest.as_chunks::<2>().0;
            let run = words.iter().take_while(|&word| *word == words[0]).count();
            let hex = |word: &[u8; 2]| format!("${:04x}", u16::from_be_bytes(*word));
            if words.is_empty() {
                self.statement("dc.b", &format!("${:02x}", rest[0]), &place);
                done += 1;
            } else if 2 * run >= DATA_BYTES_A_LINE {
                self.statement("dcb.w", &format!("{run},{}", hex(&words[0])), &place);
                done += 2 * run;
            } else {
                let row: Vec<_> = words.iter().take(DATA_BYTES_A_LINE / 2).map(hex).collect();
                self.statement("dc.w", &row.join(","), &place);
                done += 2 * row.len();
            }
        }
    }

    /// Adds any statement, in the same columns as the rest.
    pub fn statement(&mut self, operation: &str, operands: &str, comment: &str) {
        match comment.trim_end() {
            "" => self.line(format_args!("        {operation:8}{operands}")),
            comment => self.line(format_args!("        {operation:8}{operands:23} ; {comment}")),
        }
    }

    /// The source.
    pub fn into_text(self) -> String {
        self.text
    }

    /// Adds instructions up to the end of the list, and returns how many bytes they are.
    pub(crate) fn list(&mut self, bytes: &[u8], address: usize) -> usize {
        let (longs, mut done) = (bytes.as_chunks::<4>().0, 0);
        self.past_line_255 = false;
        while let Some(&long) = longs.get(done) {
            let place = format!("{:06x}  ", address + 4 * done);
            let instruction = Instruction::decode(split(long));
            if instruction.is_end() {
                self.instruction(split(long), &place);
                return 4 * (done + 1);
            }
            let run = longs[done..].iter().take_while(|&&other| other == long).count();
            if run >= SHORTEST_RUN {
                let operands = format!("{run},${:08x}", u32::from_be_bytes(long));
                self.statement("dcb.l", &operands, &format!("{place}{instruction}"));
                done += run;
            } else {
                self.instruction(split(long), &place);
                done += 1;
            }
        }
        4 * done
    }

    fn meaning(&mut self, instruction: Instruction, unnamed: bool) -> String {
        let last_move = self.last_move.take();
        match instruction {
            Instruction::Move { register, value } => {
                self.last_move = Some((register, value));
                if register == BPLCON3 {
                    self.bplcon3 = value;
                }
                match last_move {
                    _ if unnamed => instruction.to_string(),
                    Some((first, high)) if first + 2 == register && is_pointer(first) => {
                        format!("points at ${:06x}", u32::from(high) << 16 | u32::from(value))
                    }
                    _ => self.colour_number(register) + &describe(register, value),
                }
            }
            _ if instruction.is_end() => "end of the list".to_owned(),
            Instruction::Wait(until) if until.line == 0xff && until.clock >= 0xd8 => {
                self.past_line_255 = true;
                format!("{instruction}: line numbers start again")
            }
            Instruction::Wait(until) if self.past_line_255 && !until.is_masked() => {
                format!("{instruction}: line {}", 256 + u16::from(until.line))
            }
            _ => instruction.to_string(),
        }
    }

    /// Which of AGA's colours a register reaches, where BPLCON3 makes that more than its name says.
    fn colour_number(&self, register: u16) -> String {
        let (bank, low_nibbles) = (self.bplcon3 >> 13, self.bplcon3 & LOCT != 0);
        if !(COLOR00..=COLOR31).contains(&register) || bank == 0 && !low_nibbles {
            return String::new();
        }
        let half = if low_nibbles { ", low nibbles" } else { "" };
        format!("colour {}{half}: ", 32 * bank + (register - COLOR00) / 2)
    }

    fn line(&mut self, line: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        _ = writeln!(self.text, "{line}");
    }
}
