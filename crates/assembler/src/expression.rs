//! Expressions, in 32 bits and with the Motorola assemblers' precedence, which is not C's.

use crate::diagnostic::Fault;
use crate::limit;
use crate::text::line::{QUOTES, is_name_char, skip_blanks, split_while, string};
use crate::value::Value;

/// Gives a name's value. `*`, the current address, is a name too.
pub type Names<'a> = &'a mut dyn FnMut(&str) -> Result<Value, Fault>;

/// A binary operator: how it is written, how tightly it binds, and what it does.
type Operator = (&'static str, u8, fn(i32, i32) -> Option<i32>);

/// Longer spellings come first, so that `<<` is not read as `<`.
const OPERATORS: [Operator; 23] = [
    ("<<", 10, |a, b| Some(a.unbounded_shl(b as u32))),
    (">>", 10, |a, b| Some(a.unbounded_shr(b as u32))),
    ("//", 6, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
    ("<=", 4, |a, b| truth(a <= b)),
    (">=", 4, |a, b| truth(a >= b)),
    ("==", 3, |a, b| truth(a == b)),
    ("!=", 3, |a, b| truth(a != b)),
    ("<>", 3, |a, b| truth(a != b)),
    ("&&", 2, |a, b| truth(a != 0 && b != 0)),
    ("||", 1, |a, b| truth(a != 0 || b != 0)),
    ("&", 9, |a, b| Some(a & b)),
    ("^", 8, |a, b| Some(a ^ b)),
    ("~", 8, |a, b| Some(a ^ b)),
    ("|", 7, |a, b| Some(a | b)),
    ("!", 7, |a, b| Some(a | b)),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, |a, b| (b != 0).then(|| a.wrapping_div(b))),
    ("%", 6, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
    ("+", 5, |a, b| Some(a.wrapping_add(b))),
    ("-", 5, |a, b| Some(a.wrapping_sub(b))),
    ("<", 4, |a, b| truth(a < b)),
    (">", 4, |a, b| truth(a > b)),
    ("=", 3, |a, b| truth(a == b)),
];

/// True is all ones, so that it can serve as a mask.
fn truth(holds: bool) -> Option<i32> {
    Some(-i32::from(holds))
}

/// The value, and a warning if there is one.
pub fn evaluate(text: &str, names: Names<'_>) -> Result<(Value, Option<String>), Fault> {
    let mut parser = Parser { rest: text, names, depth: 0, warning: None };
    let value = parser.binary(0)?;
    match skip_blanks(parser.rest) {
        "" => Ok((value, parser.warning)),
        rest => Fault::mistake(format!("unexpected `{rest:.20}` in `{text:.60}`")),
    }
}

pub fn starts_with_operator(text: &str) -> bool {
    operator(text).is_some()
}

fn operator(text: &str) -> Option<&'static Operator> {
    let first = *text.as_bytes().first()?;
    OPERATORS.iter().find(|(sign, ..)| sign.as_bytes()[0] == first && text.starts_with(sign))
}

struct Parser<'a, 'n> {
    rest: &'a str,
    names: Names<'n>,
    depth: usize,
    warning: Option<String>,
}

impl<'a> Parser<'a, '_> {
    /// Reads operands joined by operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Value, Fault> {
        let mut left = self.nested(Self::operand)?;
        loop {
            self.rest = skip_blanks(self.rest);
            let Some(&(sign, binding, apply)) = operator(self.rest).filter(|found| found.1 > floor)
            else {
                return Ok(left);
            };
            self.rest = &self.rest[sign.len()..];
            let right = self.binary(binding)?;
            let Some(number) = apply(left.number, right.number) else {
                return Fault::mistake("division by zero");
            };
            left = match sign {
                "+" => left + right,
                "-" => left - right,
                // Two labels of one section compare alike wherever it is loaded.
                _ if matches!(binding, 3 | 4) => (left - right).derived(0.into(), number),
                _ => left.derived(right, number),
            };
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Value, Fault>) -> Result<Value, Fault> {
        if self.depth > limit::EXPRESSION_DEPTH {
            let limit = limit::EXPRESSION_DEPTH;
            return Fault::mistake(format!(
                "the expression nests too deeply: the limit is {limit}"
            ));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn operand(&mut self) -> Result<Value, Fault> {
        let text = skip_blanks(self.rest);
        let mut chars = text.chars();
        let Some(first) = chars.next() else { return Fault::mistake("a value is missing") };
        self.rest = chars.as_str();
        match first {
            '+' => self.nested(Self::operand),
            '-' => self.nested(Self::operand).map(|value| -value),
            '~' => self.nested(Self::operand).map(|value| value.derived(value, !value.number)),
            '!' => self.nested(Self::operand).map(|it| it.derived(it, -i32::from(it.number == 0))),
            '(' => self.bracketed(')'),
            '[' => self.bracketed(']'),
            '*' => (self.names)("*"),
            _ if QUOTES.contains(&first) => self.characters(text),
            '$' => self.number(16, "hexadecimal"),
            '%' => self.number(2, "binary"),
            '@' if self.rest.starts_with(|c: char| c.is_ascii_digit()) => self.number(8, "octal"),
            _ if is_name_char(first) => self.word(text),
            _ => Fault::mistake(format!("expected a number or a name, not `{text:.20}`")),
        }
    }

    fn bracketed(&mut self, close: char) -> Result<Value, Fault> {
        let value = self.binary(0)?;
        let rest = self.rest.strip_prefix(close);
        self.rest = rest.ok_or_else(|| Fault::Mistake(format!("a `{close}` is missing")))?;
        Ok(value)
    }

    fn number(&mut self, radix: u32, kind: &str) -> Result<Value, Fault> {
        let (digits, rest) = split_while(self.rest, |c| c.is_ascii_alphanumeric());
        self.rest = rest;
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Fault::mistake(format!("`{digits:.40}` is not a {kind} number"));
        }
        if u32::from_str_radix(digits, radix).is_err() {
            self.warning =
                Some(format!("`{digits:.40}` is too long: only its low 32 bits are kept"));
        }
        let digits = digits.chars().filter_map(|digit| digit.to_digit(radix));
        let number = digits.fold(0_u32, |sum, digit| sum.wrapping_mul(radix).wrapping_add(digit));
        Ok(Value::from(number as i32))
    }

    /// A name, a decimal number, or a local label such as `1$`.
    fn word(&mut self, text: &'a str) -> Result<Value, Fault> {
        let (word, rest) = split_while(text, is_name_char);
        if !word.starts_with(|c: char| c.is_ascii_digit()) || word.ends_with('$') {
            self.rest = rest;
            return (self.names)(word);
        }
        let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
        self.rest = hexadecimal.unwrap_or(text);
        if hexadecimal.is_some() {
            self.number(16, "hexadecimal")
        } else {
            self.number(10, "decimal")
        }
    }

    fn characters(&mut self, text: &'a str) -> Result<Value, Fault> {
        let Some((bytes, rest)) = string(text) else {
            return Fault::mistake("the string has no closing quote");
        };
        if bytes.len() > 4 {
            return Fault::mistake("only `dc.b` takes a string of more than 4 characters");
        }
        self.rest = rest;
        Ok(bytes.into_iter().fold(0, |value, byte| value << 8 | i32::from(byte)).into())
    }
}
