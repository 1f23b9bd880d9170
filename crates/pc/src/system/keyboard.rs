//! The keyboard's interrupt, which turns scan codes into characters, and `int 16h`.

use x86::Register::{Ax, Cx};

use super::{Call, Outcome};

const SHIFT_FLAGS: u32 = 0x417;
const SHIFT: u8 = 0x03;
const CTRL: u8 = 0x04;
const ALT: u8 = 0x08;
const CAPS_LOCK: u8 = 0x40;

/// A ring of 16 keys. Its head and tail are offsets from `0040:0000`.
const HEAD: u32 = 0x41a;
const TAIL: u32 = 0x41c;
const RING: std::ops::Range<u16> = 0x1e..0x3e;

/// A US keyboard, by scan code.
const PLAIN: &[u8] = b"\0\x1b1234567890-=\x08\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";
const SHIFTED: &[u8] = b"\0\x1b!@#$%^&*()_+\x08\0QWERTYUIOP{}\r\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 ";

impl Call<'_> {
    pub(super) fn reset_keyboard(&mut self) {
        for (address, offset) in
            [(HEAD, RING.start), (TAIL, RING.start), (0x480, RING.start), (0x482, RING.end)]
        {
            self.set_word(address, offset);
        }
    }

    pub(super) fn keyboard_interrupt(&mut self) {
        let (byte, flags) = (self.input(0x60), self.byte(SHIFT_FLAGS));
        let (code, is_pressed) = (byte & 0x7f, byte < 0x80);
        match [0x36, 0x2a, 0x1d, 0x38].iter().position(|&modifier| modifier == code) {
            Some(bit) => {
                self.set_byte(SHIFT_FLAGS, flags & !(1 << bit) | u8::from(is_pressed) << bit)
            }
            None if byte == 0x3a => self.set_byte(SHIFT_FLAGS, flags ^ CAPS_LOCK),
            None if is_pressed && code != 0 => _ = self.add_key(key(code, flags)),
            None => {}
        }
        self.end_interrupt();
    }

    pub(super) fn keyboard_service(&mut self) -> Option<Outcome> {
        match self.high(Ax) {
            0x00 | 0x10 => match self.take_key() {
                Some(key) => self[Ax] = key,
                None => return Some(Outcome::Wait),
            },
            0x01 | 0x11 => {
                let key = self.next_key();
                self[Ax] = key.unwrap_or(self[Ax]);
                self.return_zero(key.is_none());
            }
            0x02 | 0x12 => {
                let flags = self.byte(SHIFT_FLAGS);
                self.set_low(Ax, flags);
            }
            0x05 => {
                let is_full = !self.add_key(self[Cx]);
                self.set_low(Ax, is_full.into());
            }
            // A BIOS passes over the rest, such as a rate of repeating that it cannot set.
            _ => {}
        }
        Some(Outcome::Done)
    }

    /// The scan code over the character, which is 0 for a key that has none.
    pub(super) fn next_key(&mut self) -> Option<u16> {
        let head = self.word(HEAD);
        (head != self.word(TAIL)).then(|| self.word(0x400 + u32::from(head)))
    }

    pub(super) fn take_key(&mut self) -> Option<u16> {
        let (key, head) = (self.next_key()?, self.word(HEAD));
        self.set_word(HEAD, after(head));
        Some(key)
    }

    pub(super) fn drop_keys(&mut self) {
        let tail = self.word(TAIL);
        self.set_word(HEAD, tail);
    }

    fn add_key(&mut self, key: u16) -> bool {
        let tail = self.word(TAIL);
        let has_room = after(tail) != self.word(HEAD);
        if has_room {
            self.set_word(0x400 + u32::from(tail), key);
            self.set_word(TAIL, after(tail));
        }
        has_room
    }
}

fn after(offset: u16) -> u16 {
    offset.checked_add(2).filter(|next| RING.contains(next)).unwrap_or(RING.start)
}

fn key(code: u8, flags: u8) -> u16 {
    let plain = PLAIN.get(usize::from(code)).copied().unwrap_or(0);
    let is_capital = flags & CAPS_LOCK != 0 && plain.is_ascii_lowercase();
    let (code, character) = match code {
        0x3b..=0x44 if flags & ALT != 0 => (code + 0x2d, 0),
        0x3b..=0x44 if flags & CTRL != 0 => (code + 0x23, 0),
        0x3b..=0x44 if flags & SHIFT != 0 => (code + 0x19, 0),
        _ if flags & ALT != 0 => (code, 0),
        0x4a => (code, b'-'),
        0x4e => (code, b'+'),
        _ if flags & CTRL != 0 && plain.is_ascii_lowercase() => (code, plain & 0x1f),
        _ if (flags & SHIFT != 0) != is_capital => {
            (code, SHIFTED.get(usize::from(code)).copied().unwrap_or(0))
        }
        _ => (code, plain),
    };
    u16::from_be_bytes([code, character])
}
