//! The value of a setting.

use std::fmt;
use std::sync::Arc;

use picture::Picture;

/// It displays as text that [`Setting::parse`](super::Setting::parse) reads back.
#[derive(Clone, Debug)]
pub enum Value {
    Switch(bool),
    Integer(i64),
    Number(f64),
    /// `0xRRGGBB`.
    Colour(u32),
    /// One of the setting's words.
    Word(String),
    Text(String),
    Picture {
        name: String,
        picture: Arc<Picture>,
    },
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Switch(on) => on.fmt(f),
            Value::Integer(integer) => integer.fmt(f),
            Value::Number(number) => number.fmt(f),
            Value::Colour(colour) => write!(f, "#{colour:06x}"),
            Value::Word(text) | Value::Text(text) | Value::Picture { name: text, .. } => {
                f.pad(text)
            }
        }
    }
}

/// Reads an integer: decimal, or hexadecimal after `$` or `0x`.
pub fn parse_integer<T: TryFrom<i128>>(text: &str) -> Option<T> {
    let integer = match hex_digits(text) {
        Some(digits) => i128::from_str_radix(digits, 16),
        None => text.parse(),
    };
    T::try_from(integer.ok()?).ok()
}

/// Reads `#rrggbb` or the Amiga's `#rgb`; `$` and `0x` do for `#`.
pub(super) fn parse_colour(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').or_else(|| hex_digits(text))?;
    let scale = match digits.len() {
        3 => 8,
        6 => 4,
        _ => return None,
    };
    digits.chars().try_fold(0, |colour, digit| {
        let nibble = digit.to_digit(16)?;
        Some(colour << scale | nibble << (scale - 4) | nibble)
    })
}

fn hex_digits(text: &str) -> Option<&str> {
    ["$", "0x", "0X"].iter().find_map(|prefix| text.strip_prefix(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_decimal_unless_marked() {
        assert_eq!(["10", "$10", "0x10", "-3"].map(parse_integer), [10, 16, 16, -3].map(Some));
        assert_eq!(["1f", "$", "", "256"].map(parse_integer::<u8>), [None; 4]);
    }

    #[test]
    fn short_colours_repeat_each_nibble() {
        assert_eq!(["#f80", "$F80", "0xff8800"].map(parse_colour), [Some(0xff8800); 3]);
        assert_eq!(["f80", "#ff80", "#ggg", "#+12"].map(parse_colour), [None; 4]);
    }
}
