//! Splits a line into its fields: `label: operation.size operand,operand comment`.

use super::directive;
use crate::diagnostic::Fault;

/// AsmOne has a third kind.
pub const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub label: Option<&'a str>,
    pub operation: &'a str,
    pub size: &'a str,
    /// The operands and the comment. Only the operation knows where one ends.
    pub rest: &'a str,
}

/// Control characters count too: old editors left form feeds and a final Ctrl-Z.
pub fn is_blank(c: char) -> bool {
    c <= ' '
}

pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$' | '@' | '?' | '\\') || !c.is_ascii()
}

/// The longest start of `text` whose characters all pass `test`, and what follows it.
pub fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

/// Whether nothing but a comment is left, where a field could start.
pub fn is_comment(text: &str) -> bool {
    let text = skip_blanks(text);
    text.is_empty() || text.starts_with([';', '*'])
}

impl<'a> Line<'a> {
    pub fn parse(text: &'a str) -> Self {
        let indented = text.starts_with(is_blank);
        let (word, after) = split_while(skip_blanks(text), is_name_char);
        let is_label = !word.is_empty()
            && (after.starts_with(':')
                || defines_a_name(after)
                || !indented && !directive::is_never_a_label(word));
        if is_label {
            let after = skip_blanks(after).trim_start_matches(':');
            Line { label: Some(word), ..Line::statement(after) }
        } else {
            Line::statement(text)
        }
    }

    /// Reads a line from its operation on.
    pub fn statement(text: &'a str) -> Self {
        let text = skip_blanks(text);
        if is_comment(text) {
            return Line::default();
        }
        let (word, rest) = match text.strip_prefix('=') {
            Some(rest) => ("=", rest.strip_prefix('=').unwrap_or(rest)),
            None if text.starts_with(is_name_char) => {
                split_while(text, |c| is_name_char(c) && !matches!(c, '$' | '@'))
            }
            None => ("", text),
        };
        let (word, rest) =
            if word.is_empty() { split_while(text, |c| !is_blank(c)) } else { (word, rest) };
        let (operation, size) = match word.rsplit_once('.') {
            Some((operation, size)) if !operation.is_empty() => (operation, size),
            _ => (word, ""),
        };
        Line { label: None, operation, size, rest: skip_blanks(rest) }
    }

    /// The bytes in each item of a directive such as `dc.l`.
    pub fn item_size(&self) -> Result<usize, Fault> {
        match self.size {
            "b" | "B" => Ok(1),
            "w" | "W" | "" => Ok(2),
            "l" | "L" => Ok(4),
            size => {
                Fault::mistake(format!("unknown size `.{size:.10}`: the sizes are .b, .w and .l"))
            }
        }
    }

    /// The first operand of a directive that takes a name or a path, without its quotes.
    pub fn name(&self) -> &'a str {
        match operands(self.rest).list.first() {
            // The line's end closes a quote that its author left open.
            Some(first) if string(first).is_none() && first.starts_with(QUOTES) => {
                first[1..].trim_end_matches(is_blank)
            }
            Some(first) => unquote(first),
            None => "",
        }
    }
}

/// Whether `=` or `equ` comes next, which makes a name of the word before, even an indented one.
fn defines_a_name(after: &str) -> bool {
    let after = skip_blanks(after);
    let (word, rest) = split_while(after, is_name_char);
    after.starts_with('=') || word.eq_ignore_ascii_case("equ") && !is_comment(rest)
}

/// A line's operands, and the comment after them.
pub struct Operands<'a> {
    pub list: Vec<&'a str>,
    pub comment: &'a str,
}

impl<'a> Operands<'a> {
    /// An operand that must be there.
    pub fn required(&self, index: usize, what: &str) -> Result<&'a str, Fault> {
        match self.list.get(index) {
            Some(operand) => Ok(operand),
            None => Fault::mistake(format!("{what} is missing")),
        }
    }
}

/// Splits at commas. A blank ends the field, unless it is beside a comma or inside brackets.
pub fn operands(text: &str) -> Operands<'_> {
    split(text, operand_length)
}

/// As [`operands`], but blanks beside an operator do not end the field.
pub fn spaced_operands(text: &str) -> Operands<'_> {
    let is_operator = |c| "+-*/&|^!~<>=".contains(c);
    split(text, |text| {
        let mut length = operand_length(text);
        loop {
            let (operand, rest) = (&text[..length], skip_blanks(&text[length..]));
            let is_open = operand.ends_with(is_operator) && !operand.ends_with(")+");
            match operand_length(rest) {
                more if more > 0 && (is_open || rest.starts_with(is_operator)) => {
                    length = text.len() - rest.len() + more;
                }
                _ => return length,
            }
        }
    })
}

/// As [`operands`], but `<` and `>` may enclose an argument that has commas or blanks.
pub fn macro_arguments(text: &str) -> Vec<String> {
    // Here a lone `*` starts a comment, but `*+4` is still an address.
    if text.strip_prefix('*').is_some_and(|rest| !rest.starts_with(['+', '-', ','])) {
        return Vec::new();
    }
    let length = |text: &str| enclosed_length(text).unwrap_or_else(|| operand_length(text));
    let unwrap = |argument: &str| match enclosed_length(argument) {
        Some(length) => argument[1..length - 1].replace(">>", ">"),
        None => argument.to_owned(),
    };
    split(text, length).list.into_iter().map(unwrap).collect()
}

fn split(mut text: &str, length: impl Fn(&str) -> usize) -> Operands<'_> {
    let mut list = Vec::new();
    if text.is_empty() || text.starts_with(';') {
        return Operands { list, comment: text };
    }
    loop {
        let (operand, after) = text.split_at(length(text));
        list.push(operand);
        match skip_blanks(after).strip_prefix(',') {
            Some(more) => text = skip_blanks(more),
            None => return Operands { list, comment: skip_blanks(after) },
        }
    }
}

fn operand_length(text: &str) -> usize {
    let (mut depth, mut quote) = (0_usize, None);
    for (index, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, _) if QUOTES.contains(&c) => quote = Some(c),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') => depth = depth.saturating_sub(1),
            (None, ';') => return index,
            (None, _) if depth == 0 && (c == ',' || is_blank(c)) => return index,
            (None, _) => {}
        }
    }
    text.len()
}

/// The length of `<...>` at the start of `text`. Inside, `>>` stands for `>`.
fn enclosed_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('<')?;
    loop {
        rest = rest.split_once('>')?.1;
        match rest.strip_prefix('>') {
            Some(more) => rest = more,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// Reads a string at the start of `text`: its bytes and what follows. A doubled quote is one.
pub fn string(text: &str) -> Option<(Vec<u8>, &str)> {
    let quote = text.chars().next().filter(|c| QUOTES.contains(c))?;
    let (mut bytes, mut rest) = (Vec::new(), &text[1..]);
    loop {
        let (piece, after) = rest.split_once(quote)?;
        bytes.extend(piece.chars().map(|c| c as u8));
        let Some(more) = after.strip_prefix(quote) else { return Some((bytes, after)) };
        bytes.push(quote as u8);
        rest = more;
    }
}

pub fn unquote(text: &str) -> &str {
    let pairs = QUOTES.map(|quote| (quote, quote)).into_iter().chain([('<', '>')]);
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    pairs.filter_map(inside).next().unwrap_or(text)
}
