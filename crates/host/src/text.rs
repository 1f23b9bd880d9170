//! Users' text stays text: no control character in it reaches a terminal or a generated file.

/// `text` with each control character spelt out, as `\u{1b}`, but for tabs and line feeds.
pub fn printable(text: &str) -> String {
    spell_out(&text.replace("\r\n", "\n"), &['\t', '\n'])
}

/// As [`printable`], for text that must stay on its line, such as a name.
pub fn printable_line(text: &str) -> String {
    spell_out(text, &['\t'])
}

fn spell_out(text: &str, spared: &[char]) -> String {
    let mut clean = String::with_capacity(text.len());
    for character in text.chars() {
        // These reorder the text around them, or break its line.
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() || is_layout) && !spared.contains(&character) {
            clean.extend(character.escape_default());
        } else {
            clean.push(character);
        }
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}\ré\tb\r\n"), "a\\u{1b}[2J\\u{9b}\\ré\tb\n");
        assert_eq!(printable_line("a\nb\u{202e}"), "a\\nb\\u{202e}");
    }
}
