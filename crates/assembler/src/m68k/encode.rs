//! Finds the row of the table that an instruction fits, and fills in its bits.

use super::form::{self, Form, Slot, allows, swap_mode_and_register};
use super::modes::mode_of;
use super::operand::{Base, Computed, FieldPart, Operand};
use super::output::Output;
use crate::diagnostic::Fault;
use crate::value::Value;

/// Encodes the instruction `name`, which has these forms, as it is written: nothing is shortened.
pub fn encode(
    name: &str,
    suffix: &str,
    forms: &[&Form],
    operands: &[Operand],
    output: &mut Output,
) -> Result<(), Fault> {
    let suffix = match *suffix.to_ascii_lowercase().as_bytes() {
        [] => None,
        [size @ (b'b' | b'w' | b'l' | b's')] => Some(char::from(size)),
        _ => return Fault::mistake(format!("unknown size `.{suffix:.10}`")),
    };
    let chosen = forms.iter().find_map(|form| {
        form.size(suffix).filter(|&(size, _)| takes(form, operands, size)).map(|size| (form, size))
    });
    let Some((form, (size, size_bits))) = chosen else {
        return Fault::mistake(why_not(&name.to_ascii_lowercase(), suffix, forms, operands));
    };
    output.needs(form.cpu);
    output.bytes.resize(2 * form.words(), 0);
    let mut bits = form.opcode | form.put('s', size_bits);
    for (&slot, operand) in form.slots.iter().zip(operands) {
        bits |= operand_bits(form, slot, operand, size, output);
    }
    output.bytes[..2 * form.words()].copy_from_slice(&bits.to_be_bytes()[8 - 2 * form.words()..]);
    Ok(())
}

fn takes(form: &Form, operands: &[Operand], size: char) -> bool {
    form.slots.len() == operands.len()
        && form.slots.iter().zip(operands).all(|(&slot, operand)| fits(slot, operand, size))
}

fn fits(slot: Slot, operand: &Operand, size: char) -> bool {
    match (slot, *operand) {
        (Slot::Ea(modes) | Slot::Destination(modes), _) => {
            mode_of(operand).is_some_and(|mode| allows(modes, mode, size))
        }
        (Slot::D(_) | Slot::Twice(..), Operand::Register(register)) => register < 8,
        (Slot::A(_), Operand::Register(register)) => register >= 8,
        (Slot::Displaced(_), Operand::Computed(address)) => matches!(
            address,
            Computed {
                base: Some(Base { register: Some(_), suppressed: false }),
                index: None,
                through_memory: false,
                ..
            }
        ),
        (Slot::Named(wanted), Operand::Named(name)) => name == wanted,
        (Slot::OneOf(_, names), Operand::Named(name)) => names.iter().any(|known| known.0 == name),
        (Slot::Pair(..), Operand::Pair(high, low)) => high < 8 && low < 8,
        (Slot::R(_), Operand::Register(_))
        | (Slot::Post(_), Operand::Postincrement(_))
        | (Slot::Pre(_), Operand::Predecrement(_))
        | (Slot::Displaced(_), Operand::Indirect(_))
        | (Slot::Immediate | Slot::Unsigned(_), Operand::Immediate(_))
        | (Slot::Signed(_) | Slot::Quick(_), Operand::Immediate(_))
        | (Slot::Target, Operand::Absolute(_))
        | (Slot::List | Slot::ReversedList, Operand::List(_) | Operand::Register(_))
        | (Slot::List | Slot::ReversedList, Operand::Immediate(_))
        | (Slot::IndirectPair(..), Operand::IndirectPair(..))
        | (Slot::BitField, Operand::BitField(..)) => true,
        _ => false,
    }
}

/// What an operand that fits its slot gives to the pattern. Its other words go to `output`.
fn operand_bits(
    form: &Form,
    slot: Slot,
    operand: &Operand,
    size: char,
    output: &mut Output,
) -> u64 {
    let register = mode_of(operand).unwrap_or_default();
    let (letter, value) = match (slot, *operand) {
        (Slot::Ea(_), _) => ('e', output.effective_address(operand, size)),
        (Slot::Destination(_), _) => {
            ('m', swap_mode_and_register(output.effective_address(operand, size)))
        }
        (Slot::D(at) | Slot::A(at) | Slot::R(at) | Slot::Post(at) | Slot::Pre(at), _) => {
            (at, register)
        }
        (Slot::Displaced(at), operand) => {
            output.displacement_word(match operand {
                Operand::Computed(Computed { displacement: Some(number), .. }) => number.value,
                _ => Value::from(0),
            });
            (at, register)
        }
        (Slot::Immediate, Operand::Immediate(value)) => {
            output.immediate(value, size);
            return 0;
        }
        (Slot::Unsigned(at), Operand::Immediate(value)) => {
            (at, output.within(value, 0..=(1 << form.mask(at).count_ones()) - 1, "the number"))
        }
        (Slot::Signed(at), Operand::Immediate(value)) => (at, signed_byte(value, output)),
        (Slot::Quick(at), Operand::Immediate(value)) => {
            (at, output.within(value, 1..=8, "the number"))
        }
        (Slot::Target, Operand::Absolute(target)) => ('d', branch(target.value, size, output)),
        (Slot::List | Slot::ReversedList, Operand::Immediate(mask)) => {
            ('l', output.narrow(mask, 16, -0x8000, "the mask"))
        }
        (Slot::List, Operand::List(list)) => ('l', list),
        (Slot::List, _) => ('l', 1 << register),
        (Slot::ReversedList, Operand::List(list)) => ('l', list.reverse_bits()),
        (Slot::ReversedList, _) => ('l', 0x8000 >> register),
        (Slot::OneOf(at, names), Operand::Named(name)) => {
            (at, names.iter().find(|known| known.0 == name).map_or(0, |known| known.1))
        }
        (Slot::Twice(a, b), _) => return form.put(a, register) | form.put(b, register),
        (Slot::Pair(a, b), Operand::Pair(left, right))
        | (Slot::IndirectPair(a, b), Operand::IndirectPair(left, right)) => {
            return form.put(a, left) | form.put(b, right);
        }
        (Slot::BitField, Operand::BitField(offset, width)) => {
            let mut bits = |part, most, what| match part {
                FieldPart::Register(register) => 0x20 | register,
                FieldPart::Number(value) => output.within(value, 0..=most, what) & 0x1f,
            };
            return form.put('o', bits(offset, 31, "the offset"))
                | form.put('w', bits(width, 32, "the width"));
        }
        _ => return 0,
    };
    form.put(letter, value)
}

fn signed_byte(value: Value, output: &mut Output) -> u16 {
    let number = output.known(value);
    if (0x80..=0xff).contains(&number) {
        output.warn(format!("`moveq` extends the sign, so {number} gives {}", number - 0x100));
        return number as u16;
    }
    output.within(value, -0x80..=0x7f, "the number")
}

/// Returns a short branch's byte.
fn branch(target: Value, size: char, output: &mut Output) -> u16 {
    let distance = output.distance(target);
    let bytes = distance.number;
    if !target.is_address() && !output.here().is_known() {
        output.warn("a branch to a number counts it from the section's start: use `jmp` or `jsr`");
    } else if bytes % 2 != 0 {
        output.warn("this branches to an odd address, which stops a 68000: put `even` before it");
    }
    match size {
        // These two bytes announce the longer forms.
        's' if matches!(bytes, 0 | -1) => {
            output.refuse("a short branch cannot go to the next instruction: use `.w`");
        }
        's' if i8::try_from(bytes).is_err() => {
            output.refuse(format!("{bytes} bytes is too far for a short branch: use `.w`"));
        }
        's' => return bytes as u16,
        'l' => output.long(distance),
        _ => {
            if i16::try_from(bytes).is_err() {
                output.refuse(format!("{bytes} bytes is too far for a branch: use `jmp` or `jsr`"));
            }
            output.word(bytes as u16);
        }
    }
    0
}

/// Says what is wrong with an instruction that fits none of its forms.
fn why_not(name: &str, suffix: Option<char>, forms: &[&Form], operands: &[Operand]) -> String {
    let takes_size = |size: char| {
        forms.iter().any(|form| form.size(Some(size)).is_some() && takes(form, operands, size))
    };
    let sizes: Vec<_> =
        "bwl".chars().filter(|&it| takes_size(it)).map(|it| format!(".{it}")).collect();
    if let (Some(size), false) = (suffix, sizes.is_empty()) {
        return format!(
            "with these operands `{name}` has no size .{size}, only {}",
            sizes.join(" and ")
        );
    }
    let counted: Vec<_> = forms.iter().filter(|form| form.slots.len() == operands.len()).collect();
    if counted.is_empty() {
        return match forms[0].slots.len() {
            1 => format!("`{name}` takes one operand, not {}", operands.len()),
            count => format!("`{name}` takes {count} operands, not {}", operands.len()),
        };
    }
    let ordinals = if operands.len() == 1 { ["", "", ""] } else { ["first ", "second ", "third "] };
    for (index, (operand, ordinal)) in operands.iter().zip(ordinals).enumerate() {
        if !counted.iter().any(|form| fits(form.slots[index], operand, 'w')) {
            let (given, wanted) = (describe(operand), wanted(counted[0].slots[index]));
            return format!(
                "the {ordinal}operand of `{name}` cannot be {given}: it takes {wanted}"
            );
        }
    }
    let given: Vec<_> = operands.iter().map(describe).collect();
    format!("`{name}` cannot take {}", given.join(" and then "))
}

fn describe(operand: &Operand) -> &'static str {
    match operand {
        Operand::Register(0..8) => "a data register",
        Operand::Register(_) => "an address register",
        Operand::Postincrement(_) => "`(An)+`",
        Operand::Predecrement(_) => "`-(An)`",
        Operand::Computed(Computed { base: Some(Base { register: None, .. }), .. }) => {
            "relative to `pc`"
        }
        Operand::Indirect(_) | Operand::Computed(_) | Operand::Absolute(_) => "a place in memory",
        Operand::Immediate(_) => "a number with `#`",
        Operand::List(_) => "a list of registers",
        Operand::Named(name) => name,
        Operand::Pair(..) | Operand::IndirectPair(..) => "a pair of registers",
        Operand::BitField(..) => "a bit field",
    }
}

fn wanted(slot: Slot) -> &'static str {
    match slot {
        Slot::Ea(modes) | Slot::Destination(modes) => match modes {
            form::ALL => "a register, a place in memory or a number with `#`",
            form::DATA => "a data register, a place in memory or a number with `#`",
            form::ALTERABLE => "a register or a place that can be written",
            form::DATA_ALTERABLE => "a data register or a place that can be written",
            form::MEMORY_ALTERABLE => "a place that can be written",
            _ => "an address",
        },
        Slot::D(_) | Slot::Twice(..) => "a data register",
        Slot::A(_) => "an address register",
        Slot::R(_) => "a register",
        Slot::Post(_) => "`(An)+`",
        Slot::Pre(_) => "`-(An)`",
        Slot::Displaced(_) => "`displacement(An)`",
        Slot::Immediate | Slot::Unsigned(_) | Slot::Signed(_) | Slot::Quick(_) => {
            "a number with `#`"
        }
        Slot::Target => "a label",
        Slot::List | Slot::ReversedList => "a list of registers",
        Slot::Named(name) => name,
        Slot::OneOf(..) => "the name of a control register or cache",
        Slot::Pair(..) | Slot::IndirectPair(..) => "a pair of registers",
        Slot::BitField => "`{offset:width}`",
    }
}
