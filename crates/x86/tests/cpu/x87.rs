//! The x87 against a plain stack of numbers and the host's mathematics.

use std::f64::consts::PI;

use rand::{RngExt, SeedableRng};
use rasterbox_x86::Register::{Ax, Bx};

use super::{Random, Rig};

const DATA: u32 = 0x2000;
/// In a ModRM byte: the operand is at `[bx]`.
const AT_BX: u8 = 0x07;

fn any_number(random: &mut Random) -> f64 {
    let number = random.random_range(-1.0..1.0) * 2f64.powi(random.random_range(-3..18));
    // Halves are where the ways of rounding differ.
    if random.random_bool(0.3) { (number * 2.0).round() / 2.0 + 1.0 } else { number }
}

/// ST0 is the first.
fn holding(numbers: &[f64]) -> Rig {
    let mut rig = Rig::default();
    rig.cpu.registers[Bx] = DATA as u16;
    for number in numbers.iter().rev() {
        rig.poke(DATA, &number.to_le_bytes());
        rig.run(&[0xdd, AT_BX]);
    }
    rig
}

fn stack(rig: &Rig) -> Vec<f64> {
    (0..8).map_while(|depth| rig.cpu.fpu.number(depth)).collect()
}

fn trials(count: u64, mut check: impl FnMut(&mut Random, Rig, Vec<f64>)) {
    for seed in 0..count {
        let mut random = Random::seed_from_u64(seed);
        let numbers: Vec<f64> =
            (0..random.random_range(2..8)).map(|_| any_number(&mut random)).collect();
        check(&mut random, holding(&numbers), numbers);
    }
}

/// By the `reg` field of the opcode `d8`. 2 and 3 compare.
fn combine(operation: u8, top: f64, other: f64) -> f64 {
    [top + other, top * other, top, top, top - other, other - top, top / other, other / top]
        [usize::from(operation)]
}

#[test]
fn arithmetic_on_the_stack() {
    trials(1500, |random, mut rig, mut model| {
        let (operation, depth) =
            ([0, 1, 4, 5, 6, 7][random.random_range(0..6)], random.random_range(1..model.len()));
        let opcode = [0xd8, 0xdc, 0xde][random.random_range(0..3)];
        rig.run(&[opcode, 0xc0 | operation << 3 | depth as u8]);
        let result = combine(operation, model[0], model[depth]);
        model[if opcode == 0xd8 { 0 } else { depth }] = result;
        assert_eq!(stack(&rig), model[usize::from(opcode == 0xde)..], "{opcode:x} {operation}");
    });
}

#[test]
fn loads_and_arithmetic_from_memory() {
    trials(1500, |random, mut rig, mut model| {
        let number = any_number(random);
        let (opcode, bytes, value): (u8, Vec<u8>, f64) = match random.random_range(0..4) {
            0 => (0xd8, (number as f32).to_le_bytes().into(), (number as f32).into()),
            1 => (0xda, (number as i32 | 1).to_le_bytes().into(), (number as i32 | 1).into()),
            2 => (0xdc, number.to_le_bytes().into(), number),
            _ => (0xde, (number as i16 | 1).to_le_bytes().into(), (number as i16 | 1).into()),
        };
        let operation = [0, 1, 4, 5, 6, 7][random.random_range(0..6)];
        rig.poke(DATA, &bytes);
        rig.run(&[opcode, operation << 3 | AT_BX, opcode + 1, AT_BX]);
        model[0] = combine(operation, model[0], value);
        model.insert(0, value);
        assert_eq!(stack(&rig), model, "{opcode:x} {operation}");
    });
}

#[test]
fn integers_are_rounded_as_the_control_word_says() {
    trials(2000, |random, mut rig, model| {
        let direction = random.random_range(0..4);
        let whole = [f64::round_ties_even, f64::floor, f64::ceil, f64::trunc]
            [usize::from(direction)](model[0]);
        rig.poke(DATA, &[0x7f, 0x03 | direction << 2]);
        rig.run(&[0xd9, 5 << 3 | AT_BX, 0xdf, 2 << 3 | AT_BX]); // fldcw, fist word
        assert_eq!(
            i16::from_le_bytes(rig.peek(DATA)),
            i16::try_from(whole as i64).unwrap_or(i16::MIN)
        );
        rig.run(&[0xdb, 2 << 3 | AT_BX]); // fist dword
        assert_eq!(rig.long(DATA) as i32, whole as i32);
        rig.run(&[0xd9, 0xc0, 0xdf, 7 << 3 | AT_BX, 0xd9, 0xfc]); // fld st0, fistp qword, frndint
        assert_eq!(i64::from_le_bytes(rig.peek(DATA)), whole as i64);
        assert_eq!(stack(&rig), [&[whole], &model[1..]].concat());
    });
}

#[test]
fn functions() {
    trials(3000, |random, _, mut model| {
        let (x, y) = (model[0], model[1]);
        let small = x.sin();
        let remainder = |quotient: f64| vec![(-quotient).mul_add(y, x), y];
        // The second byte of the opcode, what ST0 holds, and what becomes of ST0 and ST1.
        let cases = [
            (0xe0, x, vec![-x, y]),
            (0xe1, x, vec![x.abs(), y]),
            (0xe8, x, vec![1.0, x, y]),
            (0xe9, x, vec![10f64.log2(), x, y]),
            (0xea, x, vec![1f64.exp().log2(), x, y]),
            (0xeb, x, vec![PI, x, y]),
            (0xec, x, vec![2f64.log10(), x, y]),
            (0xed, x, vec![2f64.ln(), x, y]),
            (0xee, x, vec![0.0, x, y]),
            (0xc9, x, vec![y, x]),
            (0xf0, small, vec![small.exp2() - 1.0, y]),
            (0xf1, x.abs() + 1.0, vec![y * (x.abs() + 1.0).log2()]),
            (0xf2, x, vec![1.0, x.tan(), y]),
            (0xf3, x, vec![y.atan2(x)]),
            (0xf4, 40.0, vec![1.25, 5.0, y]),
            (0xf5, x, remainder((x / y).round_ties_even())),
            (0xf8, x, remainder((x / y).trunc())),
            (0xf9, small / 4.0, vec![y * (1.0 + small / 4.0).log2()]),
            (0xfa, x.abs(), vec![x.abs().powf(0.5), y]),
            (0xfb, x, vec![x.cos(), x.sin(), y]),
            (0xfd, x, vec![x * y.trunc().exp2(), y]),
            (0xfe, x, vec![x.sin(), y]),
            (0xff, x, vec![x.cos(), y]),
        ];
        let (opcode, top, results) = cases[random.random_range(0..cases.len())].clone();
        if results.iter().any(|it| it.is_nan()) {
            return;
        }
        model[0] = top;
        let mut rig = holding(&model);
        rig.run(&[0xd9, opcode]);
        model.splice(..2, results);
        let is_near = |(a, b): (&f64, f64)| *a == b || (a - b).abs() <= 1e-10 * a.abs().max(1.0);
        assert_eq!(stack(&rig).len(), model.len(), "{opcode:x}");
        assert!(
            model.iter().zip(stack(&rig)).all(is_near),
            "{opcode:x}: {:?}, not {model:?}",
            stack(&rig)
        );
    });
}

#[test]
fn comparisons_reach_the_flags() {
    trials(600, |random, _, mut model| {
        model[1] = [model[1], model[1], model[0], f64::NAN][random.random_range(0..4)];
        let (a, b) = (model[0], model[1]);
        let wanted = if b.is_nan() { 0x45 } else { u16::from(a == b) << 6 | u16::from(a < b) };
        // fcom, fcomp, fcompp and fucompp with `fnstsw ax` and `sahf`; then fcomi and fcomip.
        let (code, pops): (&[u8], usize) = [
            (&[0xd8, 0xd1, 0xdf, 0xe0, 0x9e][..], 0),
            (&[0xd8, 0xd9, 0xdf, 0xe0, 0x9e], 1),
            (&[0xde, 0xd9, 0xdf, 0xe0, 0x9e], 2),
            (&[0xda, 0xe9, 0xdf, 0xe0, 0x9e], 2),
            (&[0xdb, 0xf1, 0xdf, 0xe0], 0),
            (&[0xdf, 0xf1, 0xdf, 0xe0], 1),
        ][random.random_range(0..6)];
        let mut rig = holding(&model);
        rig.run(code);
        assert_eq!(rig.cpu.flags.word() & 0x45, wanted, "{code:02x?} on {a} and {b}");
        assert_eq!(usize::from(rig.cpu.registers[Ax] >> 11 & 7), (8 + pops - model.len()) % 8);
    });
}

#[test]
fn other_formats() {
    let mut rig = holding(&[-1.5, -1234.0, 0.1]);
    rig.run(&[0xdb, 7 << 3 | AT_BX]); // fstp tword
    assert_eq!(rig.peek(DATA), [0, 0, 0, 0, 0, 0, 0, 0xc0, 0xff, 0xbf]);
    rig.run(&[0xdf, 6 << 3 | AT_BX]); // fbstp
    assert_eq!(rig.peek(DATA), [0x34, 0x12, 0, 0, 0, 0, 0, 0, 0, 0x80]);
    rig.run(&[0xdf, 4 << 3 | AT_BX, 0xd9, 0xc9, 0xd9, 3 << 3 | AT_BX]); // fbld, fxch, fstp dword
    assert_eq!((rig.long(DATA), stack(&rig)), (0x3dcc_cccd, vec![-1234.0]));

    // Programs copy memory with `fild` and `fistp`, which a 64-bit float alone would spoil.
    rig.poke(DATA, &0x7123_4567_89ab_cdef_u64.to_le_bytes());
    rig.run(&[0xdf, 5 << 3 | AT_BX, 0xdf, 0x7f, 8]);
    assert_eq!(rig.peek::<8>(DATA + 8), rig.peek(DATA));
}

#[test]
fn saving_and_restoring_keeps_every_number() {
    trials(100, |_, mut rig, model| {
        rig.run(&[0xdd, 6 << 3 | AT_BX]); // fnsave
        assert_eq!(stack(&rig), []);
        rig.run(&[0xd9, 0xeb, 0xdd, 4 << 3 | AT_BX]); // fldpi, frstor
        assert_eq!(stack(&rig), model);
    });
}
