//! Reads operands. Motorola's old spelling, `4(a0,d0)`, and its new, `(4,a0,d0)`, are both read.

use super::form::{Form, Slot};
use super::operand::{Base, Computed, FieldPart, Index, Number, Operand, register_named};
use crate::diagnostic::Fault;
use crate::value::Value;

/// What the names in an operand mean.
pub trait Context {
    /// An expression's value. A fault is reported and gives 0, so that the line keeps its size.
    fn value(&mut self, expression: &str) -> Value;

    fn is_defined(&self, name: &str) -> bool;

    /// The register that `equr` gave this name.
    fn register(&self, name: &str) -> Option<u16>;

    /// The registers that `reg` gave this name.
    fn register_list(&self, name: &str) -> Option<u16>;

    /// What `basereg` says an address register points at.
    fn base_address(&self, register: u16) -> Option<Value>;
}

/// The operands of an instruction that has these forms. A bit field counts as one of its own.
pub fn parse(
    texts: &[&str],
    forms: &[&Form],
    context: &mut dyn Context,
) -> Result<Vec<Operand>, Fault> {
    let mut parser = Parser { context };
    let mut operands = Vec::new();
    for text in texts {
        let field = text.strip_suffix('}').and_then(|text| text.rsplit_once('{'));
        let text = trim(field.map_or(text, |(before, _)| before));
        operands.push(match special_name(text, forms) {
            Some(name) => Operand::Named(name),
            None => parser.operand(text)?,
        });
        if let Some((_, field)) = field {
            let Some((offset, width)) = field.split_once(':') else {
                return Fault::mistake("a bit field is written `{offset:width}`");
            };
            operands.push(Operand::BitField(parser.field_part(offset), parser.field_part(width)));
        }
    }
    Ok(operands)
}

/// `d0-d3/a0`, with a bit for each register. AsmOne also writes `d0-3`.
pub fn register_list(text: &str, context: &dyn Context) -> Option<u16> {
    let register = |name: &str| register_named(trim(name)).or_else(|| context.register(trim(name)));
    text.split('/').try_fold(0, |list, part| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let Some(first) = register(first) else {
            return Some(list | context.register_list(trim(part))?);
        };
        let digit = || trim(last).parse::<u16>().ok().filter(|&digit| digit < 8);
        let last = register(last).or_else(|| Some(first & 8 | digit()?))?;
        Some((first.min(last)..=first.max(last)).fold(list, |list, register| list | 1 << register))
    })
}

/// `vbr` is a register only to an instruction that takes it, and a label to the others.
fn special_name(text: &str, forms: &[&Form]) -> Option<&'static str> {
    let is_it = |name: &&str| name.eq_ignore_ascii_case(text);
    let mut slots = forms.iter().flat_map(|form| form.slots);
    ["sr", "ccr", "usp"].into_iter().find(is_it).or_else(|| {
        slots.find_map(|slot| match slot {
            Slot::OneOf(_, names) => names.iter().map(|&(name, _)| name).find(is_it),
            _ => None,
        })
    })
}

struct Parser<'a> {
    context: &'a mut dyn Context,
}

impl Parser<'_> {
    fn operand(&mut self, text: &str) -> Result<Operand, Fault> {
        if let Some(value) = text.strip_prefix('#') {
            return Ok(Operand::Immediate(self.context.value(without_size(value).0)));
        }
        if let Some(simple) = self.without_values(text) {
            return Ok(simple);
        }
        if let Some((before, inside)) = last_brackets(text)
            && self.is_computed(before, inside)
        {
            return self.computed(before, inside).map(Operand::Computed);
        }
        // `(4.w)` is `4.w`.
        let sized = enclosed(text, '(', ')').filter(|inside| without_size(inside).1.is_some());
        Ok(Operand::Absolute(self.number(sized.unwrap_or(text))))
    }

    /// The operands that are made of registers alone.
    fn without_values(&self, text: &str) -> Option<Operand> {
        let indirect = |text: &str| self.register(enclosed(trim(text), '(', ')')?);
        let pointer = |text: &str| indirect(text).filter(|&register| register >= 8);
        if let Some((left, right)) = text.split_once(':') {
            let pair = || Some(Operand::Pair(self.register(left)?, self.register(right)?));
            return pair()
                .or_else(|| Some(Operand::IndirectPair(indirect(left)?, indirect(right)?)));
        }
        None.or_else(|| self.register(text).map(Operand::Register))
            .or_else(|| pointer(text).map(Operand::Indirect))
            .or_else(|| pointer(text.strip_suffix('+')?).map(Operand::Postincrement))
            .or_else(|| pointer(text.strip_prefix('-')?).map(Operand::Predecrement))
            .or_else(|| register_list(text, self.context).map(Operand::List))
    }

    /// Whether the last brackets of an operand are more than part of an expression.
    fn is_computed(&self, before: &str, inside: &str) -> bool {
        let parts = split_outside_brackets(inside);
        let through_memory = enclosed(parts[0], '[', ']').is_some();
        parts.len() > 1
            || self.base(parts[0]).is_some()
            || self.index_register(parts[0]).is_some()
            || through_memory && before.is_empty()
    }

    fn computed(&mut self, before: &str, inside: &str) -> Result<Computed, Fault> {
        let mut address = Computed::default();
        let mut parts = split_outside_brackets(inside);
        if let Some(inner) = enclosed(parts[0], '[', ']').filter(|_| before.is_empty()) {
            split_outside_brackets(inner).iter().try_for_each(|it| self.part(it, &mut address))?;
            address.through_memory = true;
            parts.remove(0);
        } else if !before.is_empty() {
            parts.insert(0, before);
        }
        parts.iter().try_for_each(|part| self.part(part, &mut address))?;
        if let (Some(Base { register: Some(register), .. }), Some(displacement)) =
            (address.base, &mut address.displacement)
            && let Some(base) = self.context.base_address(register)
            && displacement.value.is_address()
        {
            displacement.value = displacement.value - base;
        }
        Ok(address)
    }

    /// Puts what stands between two commas in the first place that it fits.
    fn part(&mut self, text: &str, address: &mut Computed) -> Result<(), Fault> {
        let after_memory = address.through_memory;
        let taken = match (self.base(text), self.index_register(text)) {
            _ if text.is_empty() => false,
            (Some(base), _) if address.base.is_none() && !after_memory => {
                address.base.replace(base).is_some()
            }
            (Some(_), None) => true,
            (_, Some((index, scale))) => {
                let shift = scale.map_or(Ok(0), |scale| self.scale(scale))?;
                address.postindexed = after_memory;
                address.index.replace(Index { shift, ..index }).is_some()
            }
            _ if after_memory => address.outer.replace(self.number(text)).is_some(),
            _ => address.displacement.replace(self.number(text)).is_some(),
        };
        if taken {
            return Fault::mistake(format!(
                "`{text:.40}` is one too many: an address is `displacement(base,index)`"
            ));
        }
        Ok(())
    }

    fn base(&self, text: &str) -> Option<Base> {
        let (name, suppressed) = self.without_z(text);
        if name.eq_ignore_ascii_case("pc") {
            return Some(Base { register: None, suppressed });
        }
        let register = self.register(name).filter(|&register| register >= 8)?;
        Some(Base { register: Some(register), suppressed })
    }

    /// `d0.l*4`: the index, and the text of its scale.
    fn index_register<'t>(&self, text: &'t str) -> Option<(Index, Option<&'t str>)> {
        let (name, scale) = text.split_once('*').map_or((text, None), |(a, b)| (a, Some(b)));
        let (name, size) = without_size(trim(name));
        let (name, suppressed) = self.without_z(name);
        let index =
            Index { register: self.register(name)?, long: size == Some('l'), shift: 0, suppressed };
        Some((index, scale))
    }

    /// `za1` is a register that is left out, unless it is a label, as it often is in 3D code.
    fn without_z<'t>(&self, name: &'t str) -> (&'t str, bool) {
        let is_register = |rest: &&str| {
            (register_named(rest).is_some() || rest.eq_ignore_ascii_case("pc"))
                && !self.context.is_defined(name)
        };
        name.strip_prefix(['z', 'Z']).filter(is_register).map_or((name, false), |it| (it, true))
    }

    fn scale(&mut self, text: &str) -> Result<u16, Fault> {
        match self.context.value(text).number {
            scale @ (1 | 2 | 4 | 8) => Ok(scale.trailing_zeros() as u16),
            scale => Fault::mistake(format!("an index is scaled by 1, 2, 4 or 8, not by {scale}")),
        }
    }

    fn field_part(&mut self, text: &str) -> FieldPart {
        match self.register(text).filter(|&register| register < 8) {
            Some(register) => FieldPart::Register(register),
            None => FieldPart::Number(self.context.value(trim(text).trim_start_matches('#'))),
        }
    }

    fn number(&mut self, text: &str) -> Number {
        let (expression, size) = without_size(text);
        Number { value: self.context.value(expression), size }
    }

    fn register(&self, name: &str) -> Option<u16> {
        register_named(trim(name)).or_else(|| self.context.register(trim(name)))
    }
}

/// The parts of an addressing mode, without their blanks. There is at least one.
fn split_outside_brackets(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        c == ',' && depth == 0
    };
    text.split(is_separator).map(trim).collect()
}

fn trim(text: &str) -> &str {
    text.trim_ascii()
}

/// Takes off a final `.w` or `.l`, unless that is a local label's whole name.
fn without_size(text: &str) -> (&str, Option<char>) {
    let ends_a_value = |c: char| !"+-*/&|!^~<>=(\\".contains(c);
    match text.rsplit_once('.') {
        Some((value, "w" | "W")) if value.ends_with(ends_a_value) => (value, Some('w')),
        Some((value, "l" | "L")) if value.ends_with(ends_a_value) => (value, Some('l')),
        _ => (text, None),
    }
}

/// What stands before the brackets that end `text`, and what stands in them.
fn last_brackets(text: &str) -> Option<(&str, &str)> {
    let open = opener(text.strip_suffix(')')?, '(', ')')?;
    Some((trim(&text[..open]), &text[open + 1..text.len() - 1]))
}

/// The inside of `text`, if one pair of brackets holds all of it.
fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    let text = text.strip_suffix(close)?;
    (opener(text, open, close)? == 0).then(|| trim(&text[1..]))
}

/// Where the bracket opens that is still open at the end of `text`.
fn opener(text: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 1;
    let found = text.char_indices().rev().find(|&(_, c)| {
        depth += i32::from(c == close) - i32::from(c == open);
        depth == 0
    });
    found.map(|(index, _)| index)
}
