//! The formats of RawDoFmt and VPrintf: `%[-][width][.limit][l]` and one of `b c d s u x`.

use super::System;
use super::access::from_bptr;

const MOST_BYTES: usize = 1 << 14;

impl System {
    /// Gives `exec_RawDoFmt` the text in memory that it is to free, and a1 past the data.
    pub(super) fn format_for_raw_do_fmt(&mut self) -> u32 {
        let (text, rest) = self.format(self.a(0), self.a(1));
        self.set_a(1, rest);
        let buffer = self.new_structure(text.len() as u32 + 1);
        buffer.inspect(|&buffer| self.set_bytes(buffer, &text)).unwrap_or(0)
    }

    /// Returns the text, and the address after the data that went into it.
    pub(super) fn format(&mut self, format: u32, mut data: u32) -> (Vec<u8>, u32) {
        let format = self.c_string(format);
        let (mut rest, mut text) = (&format[..], Vec::new());
        while let Some(&byte) = rest.split_off_first().filter(|_| text.len() < MOST_BYTES) {
            if byte != b'%' {
                text.push(byte);
                continue;
            }
            let is_left = take(&mut rest, b'-');
            let fill = if rest.starts_with(b"0") { b'0' } else { b' ' };
            let width = number(&mut rest);
            let limit = if take(&mut rest, b'.') { number(&mut rest) } else { MOST_BYTES };
            let is_long = take(&mut rest, b'l');
            let Some(&kind) = rest.split_off_first() else { break };
            let (value, signed, size) = match is_long || b"sb".contains(&kind) {
                true => (self.long(data), self.long(data) as i32, 4),
                false => (self.word(data).into(), (self.word(data) as i16).into(), 2),
            };
            let mut field = match kind {
                b'd' | b'D' => signed.to_string().into_bytes(),
                b'u' | b'U' => value.to_string().into_bytes(),
                b'x' | b'X' => format!("{value:X}").into_bytes(),
                b'c' => vec![value as u8],
                b's' | b'b' if value == 0 => Vec::new(),
                b's' => self.c_string(value),
                b'b' => self.bytes(from_bptr(value) + 1, self.byte(from_bptr(value)).into()),
                _ => {
                    text.push(kind);
                    continue;
                }
            };
            data = data.wrapping_add(size);
            self.spend_on(field.len());
            field.truncate(limit);
            let padding = vec![fill; width.saturating_sub(field.len())];
            text.extend(if is_left { [field, padding] } else { [padding, field] }.concat());
        }
        self.spend_on(text.len() + format.len());
        (text, data)
    }
}

fn take(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn number(rest: &mut &[u8]) -> usize {
    let (digits, after) = rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count());
    *rest = after;
    digits.iter().fold(0, |number, digit| (10 * number + usize::from(digit - b'0')).min(MOST_BYTES))
}
