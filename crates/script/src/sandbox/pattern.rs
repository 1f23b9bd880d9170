//! Lua's patterns, matched with a count of steps. A short pattern can backtrack for years, and
//! Lua's own matcher cannot be interrupted.

use std::ops::Range;
use std::rc::Rc;

use mlua::{Error, IntoLua, Lua, LuaString, MultiValue, Result, Table, Value};

use super::Budget;

/// Both as in Lua.
const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;

/// Gives `strings.lua` its `search(text, pattern, start, mode, previous_last)`, which returns what
/// `string.find` does. In mode `either`, a pattern with no special byte is plain text. A match
/// that ends where the previous one did is passed over.
pub(super) fn install(lua: &Lua, budget: &Rc<Budget>, internal: &Table) -> Result<()> {
    type Arguments = (LuaString, LuaString, i64, LuaString, Option<usize>);
    let budget = Rc::clone(budget);
    let search = move |lua: &Lua, (text, pattern, start, mode, previous_end): Arguments| {
        let (text, pattern) = (text.as_bytes(), pattern.as_bytes());
        let start = match start {
            1.. => start as usize - 1,
            0 => 0,
            _ => text.len().saturating_sub(start.unsigned_abs() as usize),
        };
        let most_steps = budget.instructions_left();
        let mut matcher =
            Matcher { text: &text, pattern: &pattern, captures: Vec::new(), steps: 0, most_steps };
        let is_plain = mode == "plain"
            || mode == "either" && !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte));
        let found =
            if is_plain { matcher.find(start) } else { matcher.search(start, previous_end) };
        budget.spend(lua, matcher.steps + pattern.len() as u64)?;
        match found.map_err(Error::runtime)? {
            Some(span) => matcher.results(lua, span),
            None => Ok(MultiValue::from_vec(vec![Value::Nil])),
        }
    };
    internal.set("search", lua.create_function(search)?)
}

type Matched<T> = std::result::Result<T, &'static str>;

#[derive(Clone, Copy)]
enum Capture {
    Open(usize),
    Closed(usize, usize),
    Position(usize),
}

/// Throughout, `at` is a place in the text and `item` is a place in the pattern.
struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<Capture>,
    steps: u64,
    most_steps: u64,
}

impl Matcher<'_> {
    fn results(&self, lua: &Lua, span: Range<usize>) -> Result<MultiValue> {
        let captures = self.captures.iter().map(|capture| match *capture {
            Capture::Open(_) => Err(Error::runtime("unfinished capture")),
            Capture::Closed(start, end) => lua.create_string(&self.text[start..end])?.into_lua(lua),
            Capture::Position(at) => (at + 1).into_lua(lua),
        });
        [span.start + 1, span.end].map(|at| at.into_lua(lua)).into_iter().chain(captures).collect()
    }

    fn count(&mut self, steps: usize) -> Matched<()> {
        self.steps += steps as u64;
        if self.steps > self.most_steps { Err("the pattern takes too long") } else { Ok(()) }
    }

    fn find(&mut self, start: usize) -> Matched<Option<Range<usize>>> {
        for at in start..=self.text.len() {
            if let Some(end) = self.literal(at, self.pattern)? {
                return Ok(Some(at..end));
            }
        }
        Ok(None)
    }

    fn search(&mut self, start: usize, not_to: Option<usize>) -> Matched<Option<Range<usize>>> {
        let is_anchored = self.pattern.starts_with(b"^");
        for at in (start..=self.text.len()).take(if is_anchored { 1 } else { usize::MAX }) {
            self.captures.clear();
            let end = self.rest(at, usize::from(is_anchored), 0)?;
            if let Some(end) = end.filter(|&end| Some(end) != not_to) {
                return Ok(Some(at..end));
            }
        }
        Ok(None)
    }

    /// Matches the pattern from `item` on, and gives where in the text that ends.
    fn rest(&mut self, mut at: usize, mut item: usize, depth: usize) -> Matched<Option<usize>> {
        if depth > MAX_DEPTH {
            return Err("pattern too complex");
        }
        loop {
            self.count(1)?;
            let (end, next) = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position(at), at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => (self.balanced(at, open, close)?, item + 4),
                [b'%', b'b', ..] => return Err("malformed pattern (missing arguments to '%b')"),
                [b'%', b'f', b'[', ..] => self.frontier(at, item + 2)?,
                [b'%', b'f', ..] => return Err("missing '[' after '%f' in pattern"),
                [b'%', digit @ b'0'..=b'9', ..] => (self.again(at, digit)?, item + 2),
                _ => {
                    let class = item..self.class_end(item)?;
                    let matches = self.is_in(at, &class)?;
                    match self.pattern.get(class.end) {
                        Some(b'*' | b'-' | b'?') if !matches => (Some(at), class.end + 1),
                        Some(b'*') => return self.longest(at, &class, usize::MAX, depth),
                        Some(b'+') if matches => {
                            return self.longest(at + 1, &class, usize::MAX, depth);
                        }
                        Some(b'?') => return self.longest(at, &class, 1, depth),
                        Some(b'-') => return self.shortest(at, &class, depth),
                        _ => (matches.then_some(at + 1), class.end),
                    }
                }
            };
            let Some(end) = end else { return Ok(None) };
            (at, item) = (end, next);
        }
    }

    fn open(
        &mut self,
        new: Capture,
        at: usize,
        item: usize,
        depth: usize,
    ) -> Matched<Option<usize>> {
        if self.captures.len() == MAX_CAPTURES {
            return Err("too many captures");
        }
        self.captures.push(new);
        let end = self.rest(at, item, depth + 1)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, item: usize, depth: usize) -> Matched<Option<usize>> {
        let open = self.captures.iter().enumerate().rev().find_map(|(index, capture)| {
            if let Capture::Open(start) = *capture { Some((index, start)) } else { None }
        });
        let (index, start) = open.ok_or("invalid pattern capture")?;
        self.captures[index] = Capture::Closed(start, at);
        let end = self.rest(at, item, depth + 1)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    /// Takes up to `most` of a class, then gives them back one by one until the rest matches.
    fn longest(
        &mut self,
        at: usize,
        class: &Range<usize>,
        most: usize,
        depth: usize,
    ) -> Matched<Option<usize>> {
        let mut taken = 0;
        while taken < most && self.is_in(at + taken, class)? {
            taken += 1;
        }
        for at in (at..=at + taken).rev() {
            if let Some(end) = self.rest(at, class.end + 1, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(
        &mut self,
        mut at: usize,
        class: &Range<usize>,
        depth: usize,
    ) -> Matched<Option<usize>> {
        loop {
            let end = self.rest(at, class.end + 1, depth + 1)?;
            if end.is_some() || !self.is_in(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn literal(&mut self, at: usize, wanted: &[u8]) -> Matched<Option<usize>> {
        let same = self.text[at..].iter().zip(wanted).take_while(|(a, b)| a == b).count();
        self.count(same + 1)?;
        Ok((same == wanted.len()).then_some(at + same))
    }

    /// `%1`: the text of an earlier capture.
    fn again(&mut self, at: usize, digit: u8) -> Matched<Option<usize>> {
        match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
            Some(&Capture::Closed(start, end)) => self.literal(at, &self.text[start..end]),
            Some(Capture::Position(_)) => Ok(None),
            _ => Err("invalid capture index in pattern"),
        }
    }

    /// `%b()`: from an opening byte to the closing one that belongs to it.
    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Matched<Option<usize>> {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut level = 1;
        for at in at + 1..self.text.len() {
            self.count(1)?;
            level += if self.text[at] == close { -1 } else { i32::from(self.text[at] == open) };
            if level == 0 {
                return Ok(Some(at + 1));
            }
        }
        Ok(None)
    }

    /// `%f[set]`: between a byte outside the set and one inside it.
    fn frontier(&mut self, at: usize, item: usize) -> Matched<(Option<usize>, usize)> {
        let set = &self.pattern[item..self.class_end(item)?];
        self.count(set.len())?;
        let holds = |at: usize| class_holds(set, self.text.get(at).copied().unwrap_or(0));
        Ok(((!holds(at.wrapping_sub(1)) && holds(at)).then_some(at), item + set.len()))
    }

    fn is_in(&mut self, at: usize, class: &Range<usize>) -> Matched<bool> {
        self.count(class.len())?;
        Ok(self.text.get(at).is_some_and(|&byte| class_holds(&self.pattern[class.clone()], byte)))
    }

    /// Where the single byte, `%x` or `[set]` at `item` ends.
    fn class_end(&self, item: usize) -> Matched<usize> {
        match self.pattern[item..] {
            [b'%'] => Err("malformed pattern (ends with '%')"),
            [b'%', ..] => Ok(item + 2),
            [b'[', ..] => {
                let first = item + 1 + usize::from(self.pattern.get(item + 1) == Some(&b'^'));
                let mut place = first;
                loop {
                    match self.pattern.get(place).ok_or("malformed pattern (missing ']')")? {
                        b']' if place > first => return Ok(place + 1),
                        b'%' => place += 2,
                        _ => place += 1,
                    }
                }
            }
            _ => Ok(item + 1),
        }
    }
}

fn class_holds(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => letter_holds(*letter, byte),
        [b'[', b'^', set @ .., b']'] => !set_holds(set, byte),
        [b'[', set @ .., b']'] => set_holds(set, byte),
        _ => class == [byte],
    }
}

fn set_holds(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (holds, rest) = match set {
            [] => return false,
            [b'%', letter, rest @ ..] => (letter_holds(*letter, byte), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [single, rest @ ..] => (*single == byte, rest),
        };
        if holds {
            return true;
        }
        set = rest;
    }
}

fn letter_holds(letter: u8, byte: u8) -> bool {
    let holds = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b'\t'..=b'\r' | b' '),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    holds != letter.is_ascii_uppercase()
}
