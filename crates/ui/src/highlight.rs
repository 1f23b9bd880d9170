//! Colours source. It goes by the look of the words, and never refuses any.

use std::path::Path;

use crate::theme;
use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

pub const TAB_STOP: usize = 8;

const LUA_KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil \
                            not or repeat return then true until while";
const X86_REGISTERS: &str = "al ah ax eax bl bh bx ebx cl ch cx ecx dl dh dx edx si esi di edi bp \
                             ebp sp esp cs ds es fs gs ss st0 st1 st2 st3 st4 st5 st6 st7";
const M68K_REGISTERS: &str = "d0 d1 d2 d3 d4 d5 d6 d7 a0 a1 a2 a3 a4 a5 a6 a7 sp pc sr ccr usp";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Copper and 68000 source.
    Motorola,
    Nasm,
    Lua,
    /// A scene file or a trace.
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Plain,
    Comment,
    Text,
    Number,
    Label,
    /// A keyword, mnemonic or directive.
    Verb,
    Register,
}

impl Token {
    fn ink(self) -> Color32 {
        match self {
            Token::Plain => theme::TEXT,
            Token::Comment => theme::FAINT,
            Token::Text => theme::WARNING,
            Token::Number => theme::GREEN,
            Token::Label => theme::ACCENT,
            Token::Verb => theme::BLUE,
            Token::Register => theme::VIOLET,
        }
    }
}

impl Language {
    /// Both assemblers' files can end in `.asm`, but only one has a `mov`.
    pub fn of(path: &Path, text: &str) -> Self {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "lua" => Language::Lua,
            "toml" | "trace" => Language::Data,
            _ if text.split_whitespace().any(|it| it.eq_ignore_ascii_case("mov")) => Language::Nasm,
            _ => Language::Motorola,
        }
    }

    /// `in_comment` says that a comment of several lines is open at the start of this one.
    pub fn highlight(self, line: &str, mut in_comment: bool, font: &FontId) -> LayoutJob {
        let mut job = LayoutJob::default();
        for (text, token) in self.tokens(line, &mut in_comment) {
            job.append(text, 0.0, TextFormat::simple(font.clone(), token.ink()));
        }
        job
    }

    /// egui gives every tab the width `tab`. Each is padded here to reach its stop.
    pub fn highlight_text(self, text: &str, font: &FontId, letter: f32, tab: f32) -> LayoutJob {
        let (mut job, mut in_comment) = (LayoutJob::default(), false);
        let format = |token: Token| TextFormat::simple(font.clone(), token.ink());
        job.append("", 0.0, format(Token::Plain));
        for line in text.split_inclusive('\n') {
            let mut column = 0;
            for (text, token) in self.tokens(line, &mut in_comment) {
                let columns =
                    if text == "\t" { TAB_STOP - column % TAB_STOP } else { text.chars().count() };
                let padding = if text == "\t" { columns as f32 * letter - tab } else { 0.0 };
                job.append(text, padding, format(token));
                column += columns;
            }
        }
        job
    }

    /// Whether such a comment is open at the end of the line.
    pub fn ends_in_comment(self, line: &str, mut in_comment: bool) -> bool {
        if self == Language::Lua {
            self.tokens(line, &mut in_comment);
        }
        in_comment
    }

    fn tokens<'a>(self, line: &'a str, in_comment: &mut bool) -> Vec<(&'a str, Token)> {
        let is_lua = self == Language::Lua;
        let (mut tokens, mut rest, mut has_verb) = (Vec::new(), line, false);
        while let Some(first) = rest.chars().next() {
            let is_first_word = line[..line.len() - rest.len()].trim().is_empty();
            let is_comment = match self {
                Language::Lua => rest.starts_with("--"),
                Language::Nasm => first == ';',
                Language::Data => first == '#',
                Language::Motorola => first == ';' || first == '*' && is_first_word,
            };
            let in_word = |it: char| it.is_alphanumeric() || it == '_' || it == '.' && !is_lua;
            let end_of = |found: Option<usize>, past| found.map_or(rest.len(), |at| at + past);
            let (length, token) = if *in_comment || is_lua && rest.starts_with("--[[") {
                *in_comment = !rest.contains("]]");
                (end_of(rest.find("]]"), 2), Token::Comment)
            } else if is_comment {
                (rest.len(), Token::Comment)
            } else if matches!(first, '"' | '\'') {
                (end_of(rest[1..].find(first), 2), Token::Text)
            } else if in_word(first) || matches!(first, '$' | '%') && !is_lua {
                let start = first.len_utf8();
                let word = &rest[..end_of(rest[start..].find(|it| !in_word(it)), start)];
                let is_label = rest[word.len()..].starts_with(':')
                    || self == Language::Motorola && rest.len() == line.len();
                let token = self.word(word, is_label, has_verb);
                has_verb |= token == Token::Verb;
                (word.len(), token)
            } else {
                (first.len_utf8(), Token::Plain)
            };
            let (text, after) = rest.split_at(length);
            tokens.push((text, token));
            rest = after;
        }
        tokens
    }

    fn word(self, word: &str, is_label: bool, has_verb: bool) -> Token {
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let is_number = word.trim_start_matches('%').starts_with(|it: char| it.is_ascii_digit());
        // An index register can have a size, as in `d0.w`.
        let name = word.split('.').next().unwrap_or(word).to_lowercase();
        match self {
            _ if is_number || word.starts_with('$') => Token::Number,
            Language::Lua if is_in(LUA_KEYWORDS, word) => Token::Verb,
            Language::Lua | Language::Data => Token::Plain,
            _ if !has_verb && is_label => Token::Label,
            _ if !has_verb => Token::Verb,
            Language::Nasm if is_in(X86_REGISTERS, &name) => Token::Register,
            Language::Motorola if is_in(M68K_REGISTERS, &name) => Token::Register,
            Language::Motorola if bus::custom::offset(&name.to_uppercase()).is_some() => {
                Token::Register
            }
            _ => Token::Plain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    fn coloured(language: Language, line: &str, mut in_comment: bool) -> Vec<(&str, Token)> {
        let tokens = language.tokens(line, &mut in_comment);
        assert_eq!(String::from_iter(tokens.iter().map(|token| token.0)), line);
        tokens.into_iter().filter(|token| token.1 != Plain).collect()
    }

    #[test]
    fn each_language_has_its_own_words_and_comments() {
        assert_eq!(
            coloured(Language::Motorola, ".é move.w #2*$f,color00(a6) ; 'x", false),
            [
                (".é", Label),
                ("move.w", Verb),
                ("2", Number),
                ("$f", Number),
                ("color00", Register),
                ("a6", Register),
                ("; 'x", Comment)
            ]
        );
        assert_eq!(
            coloured(Language::Nasm, "top: mov AL,';", false),
            [("top", Label), ("mov", Verb), ("AL", Register), ("';", Text)]
        );
        assert_eq!(
            coloured(Language::Lua, "if ]] end x % 2 --[[", true),
            [("if ]]", Comment), ("end", Verb), ("2", Number), ("--[[", Comment)]
        );
    }
}
