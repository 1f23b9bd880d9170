//! Reading keys and printing, through the BIOS.

use std::collections::VecDeque;

use x86::Register::{Ax, Cx, Ds, Dx};

use crate::system::{Call, Outcome};

const BACKSPACE: u8 = 0x08;
const LONGEST_LINE: u8 = 127;

#[derive(Clone, Default)]
pub struct Console {
    /// A key with no character is read as 0, and then as this, its scan code.
    scan_code: Option<u8>,
    /// The line that is being typed.
    line: Vec<u8>,
    /// What is left of the last line, for a program that reads the console as a file.
    unread: VecDeque<u8>,
    last_printed: u8,
}

impl Call<'_> {
    pub(super) fn console_service(&mut self, function: u8) -> Outcome {
        let (dl, buffer) = (self.low(Dx), self.address(Ds, Dx));
        match function {
            0x01 | 0x07 | 0x08 => {
                let Some(code) = self.take_character() else { return Outcome::Wait };
                self.set_low(Ax, code);
                if function == 0x01 {
                    self.print(&[code]);
                }
            }
            0x06 if dl == 0xff => {
                let code = self.take_character();
                self.set_low(Ax, code.unwrap_or(0));
                self.return_zero(code.is_none());
            }
            0x02 | 0x06 => {
                self.print(&[dl]);
                self.set_low(Ax, dl);
            }
            0x09 => {
                let text = self.string(buffer, b'$', 0xffff);
                self.print(&text);
            }
            0x0a => {
                let room = self.byte(buffer).saturating_sub(1);
                let Some(line) = self.take_line(room) else { return Outcome::Wait };
                self.set_bytes(buffer + 1, &[&[line.len() as u8], &line[..], b"\r"].concat());
            }
            0x0b => {
                let has_key =
                    self.system.dos.console.scan_code.is_some() || self.next_key().is_some();
                self.set_low(Ax, if has_key { 0xff } else { 0 });
            }
            _ => {
                self.drop_keys();
                let then = self.low(Ax);
                if matches!(then, 0x01 | 0x06..=0x08 | 0x0a) {
                    // If it waits, it comes back as that function, and so keeps the new key.
                    self.set_high(Ax, then);
                    return self.console_service(then);
                }
                self.set_low(Ax, 0);
            }
        }
        Outcome::Done
    }

    pub(super) fn read_console(&mut self) -> Outcome {
        if self.system.dos.console.unread.is_empty() {
            let Some(line) = self.take_line(LONGEST_LINE) else { return Outcome::Wait };
            self.system.dos.console.unread = [&line[..], b"\r\n"].concat().into();
            self.print(b"\n");
        }
        let (most, unread) = (usize::from(self[Cx]), &mut self.system.dos.console.unread);
        let bytes: Vec<u8> = unread.drain(..most.min(unread.len())).collect();
        self.set_bytes(self.address(Ds, Dx), &bytes);
        self[Ax] = bytes.len() as u16;
        self.return_carry(false);
        Outcome::Done
    }

    pub(super) fn print(&mut self, text: &[u8]) {
        for &code in text {
            let last = std::mem::replace(&mut self.system.dos.console.last_printed, code);
            if code == b'\n' && last != b'\r' {
                self.system.to_print.push_back(b'\r');
            }
            self.system.to_print.push_back(code);
        }
    }

    fn take_character(&mut self) -> Option<u8> {
        self.system.dos.console.scan_code.take().or_else(|| {
            let [character, scan_code] = self.take_key()?.to_le_bytes();
            self.system.dos.console.scan_code = (character == 0).then_some(scan_code);
            Some(character)
        })
    }

    /// Takes and echoes the keys that wait. There is a line once one of them is Enter.
    fn take_line(&mut self, room: u8) -> Option<Vec<u8>> {
        // As many as the BIOS can hold. A program may have bent its ring so that it never empties.
        for _ in 0..16 {
            let code = self.take_key()? as u8;
            let line = &mut self.system.dos.console.line;
            match code {
                b'\r' => {
                    self.print(b"\r");
                    return Some(std::mem::take(&mut self.system.dos.console.line));
                }
                BACKSPACE if line.pop().is_some() => self.print(&[BACKSPACE, b' ', BACKSPACE]),
                b' '.. if line.len() < room.into() => {
                    line.push(code);
                    self.print(&[code]);
                }
                _ => {}
            }
        }
        None
    }
}
