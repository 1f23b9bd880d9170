//! The 386's own instructions, against wide arithmetic and bit-by-bit loops.

use rand::{RngExt, SeedableRng};
use rasterbox_x86::Register::{self, *};

use super::{CODE, HLT, Random, Rig, any_long};

const CF: u16 = 0x001;
const PF: u16 = 0x004;
const AF: u16 = 0x010;
const ZF: u16 = 0x040;
const SF: u16 = 0x080;
const OF: u16 = 0x800;
const ALL: u16 = CF | PF | AF | ZF | SF | OF;

const DATA: u32 = 0x2000;
const GENERAL: [Register; 8] = [Ax, Cx, Dx, Bx, Sp, Bp, Si, Di];
/// The operand size prefix.
const WIDE: u8 = 0x66;

/// Random registers and flags, and an operand in EBX or in memory.
struct Trial {
    rig: Rig,
    random: Random,
    is_in_memory: bool,
    /// Before the instruction.
    operand: u32,
    eax: u32,
    ecx: u32,
    edx: u32,
    flags: u16,
    code: Vec<u8>,
}

fn trials(count: u64, mut check: impl FnMut(&mut Trial)) {
    for seed in 0..count {
        let (mut rig, mut random) = (Rig::default(), Random::seed_from_u64(seed));
        let [operand, eax, ecx, edx] = [(); 4].map(|_| any_long(&mut random));
        let (is_in_memory, flags) = (random.random(), random.random::<u16>() & ALL);
        let ebx = if is_in_memory { DATA } else { operand };
        for (register, value) in [(Ax, eax), (Cx, ecx), (Dx, edx), (Bx, ebx), (Sp, 0x1000)] {
            rig.cpu.registers.set_extended(register, value);
        }
        rig.poke(DATA, &operand.to_le_bytes());
        rig.cpu.flags.set_word(flags);
        let code = Vec::new();
        check(&mut Trial { rig, random, is_in_memory, operand, eax, ecx, edx, flags, code });
    }
}

impl Trial {
    /// Runs an instruction on 32 bits, with `reg` beside the operand in its ModRM byte.
    fn run(&mut self, opcode: &[u8], reg: u8, immediate: &[u8]) {
        let modrm = reg << 3 | if self.is_in_memory { 0x07 } else { 0xc3 };
        self.code = [&[WIDE], opcode, &[modrm], immediate].concat();
        self.rig.run(&self.code);
    }

    fn result(&self) -> u32 {
        if self.is_in_memory { self.rig.long(DATA) } else { self.get(Bx) }
    }

    fn get(&self, register: Register) -> u32 {
        self.rig.cpu.registers.extended(register)
    }

    #[track_caller]
    fn expect(&self, found: impl Into<u64>, wanted: impl Into<u64>, flags: u16, defined: u16) {
        let Trial { code, operand, eax, ecx, edx, .. } = self;
        assert_eq!(
            (found.into(), self.rig.cpu.flags.word() & defined),
            (wanted.into(), flags & defined),
            "{code:02x?} on {operand:x}, with eax {eax:x}, ecx {ecx:x}, edx {edx:x}"
        );
    }
}

fn flag(flag: u16, is_set: bool) -> u16 {
    if is_set { flag } else { 0 }
}

fn result_flags(result: u32) -> u16 {
    let ones = (0..8).filter(|bit| result >> bit & 1 != 0).count();
    flag(ZF, result == 0) | flag(SF, result >= 1 << 31) | flag(PF, ones % 2 == 0)
}

/// `a + sign * (b + carry)`, and its flags.
fn sum(a: u32, sign: i64, b: u32, carry: bool) -> (u32, u16) {
    let whole = |view: fn(u32) -> i64| view(a) + sign * (view(b) + i64::from(carry));
    let result = whole(i64::from) as u32;
    let flags = flag(CF, u32::try_from(whole(i64::from)).is_err())
        | flag(OF, i32::try_from(whole(|it| (it as i32).into())).is_err())
        | flag(AF, !(0..16).contains(&whole(|it| (it % 16).into())));
    (result, flags | result_flags(result))
}

#[test]
fn arithmetic_and_logic() {
    trials(4000, |it| {
        let (operation, carry) = (it.random.random_range(0..8), it.flags & CF != 0);
        let (a, b, found) = match it.random.random_range(0..4) {
            0 => {
                it.run(&[operation << 3 | 1], 0, &[]);
                (it.operand, it.eax, it.result())
            }
            1 => {
                it.run(&[operation << 3 | 3], 0, &[]);
                (it.eax, it.operand, it.get(Ax))
            }
            2 => {
                it.run(&[0x81], operation, &it.ecx.to_le_bytes());
                (it.operand, it.ecx, it.result())
            }
            _ => {
                it.run(&[0x83], operation, &[it.ecx as u8]);
                (it.operand, it.ecx as i8 as u32, it.result())
            }
        };
        let logic = |result| (result, result_flags(result));
        let (wanted, flags) = [
            sum(a, 1, b, false),
            logic(a | b),
            sum(a, 1, b, carry),
            sum(a, -1, b, carry),
            logic(a & b),
            sum(a, -1, b, false),
            logic(a ^ b),
            (a, sum(a, -1, b, false).1),
        ][usize::from(operation)];
        it.expect(
            found,
            wanted,
            flags,
            if matches!(operation, 1 | 4 | 6) { ALL & !AF } else { ALL },
        );
    });
}

#[test]
fn one_operand() {
    trials(1000, |it| {
        let keeping_carry = |(result, flags): (u32, u16)| (result, flags & !CF | it.flags & CF);
        let (opcode, reg, (wanted, flags)) = [
            (0xff, 0, keeping_carry(sum(it.operand, 1, 1, false))),
            (0xff, 1, keeping_carry(sum(it.operand, -1, 1, false))),
            (0xf7, 2, (u32::MAX - it.operand, it.flags)),
            (0xf7, 3, sum(0, -1, it.operand, false)),
        ][it.random.random_range(0..4)];
        it.run(&[opcode], reg, &[]);
        it.expect(it.result(), wanted, flags, ALL);
    });
}

#[test]
fn products() {
    trials(2000, |it| {
        let signed = |factor: u32| i128::from(it.operand as i32) * i128::from(factor as i32);
        let kind = it.random.random_range(0..4);
        let product = [
            i128::from(it.operand) * i128::from(it.eax),
            signed(it.eax),
            signed(it.eax),
            signed(it.ecx),
        ][kind];
        match kind {
            0 | 1 => it.run(&[0xf7], 4 + kind as u8, &[]),
            2 => it.run(&[0x0f, 0xaf], 0, &[]),
            _ => it.run(&[0x69], 0, &it.ecx.to_le_bytes()),
        }
        let fits =
            if kind == 0 { u32::try_from(product).is_ok() } else { i32::try_from(product).is_ok() };
        it.expect(it.get(Ax), product as u32, flag(CF | OF, !fits), CF | OF);
        it.expect(it.get(Dx), if kind < 2 { (product >> 32) as u32 } else { it.edx }, 0, 0);
    });
}

#[test]
fn quotients_or_a_fault() {
    const HANDLER: u16 = 0x500;
    let mut faults = 0;
    trials(3000, |it| {
        it.rig.poke(0, &HANDLER.to_le_bytes());
        it.rig.poke(HANDLER.into(), &[HLT]);
        let (is_signed, both) = (it.random.random(), u64::from(it.edx) << 32 | u64::from(it.eax));
        let (dividend, divisor, range) = match is_signed {
            true => (i128::from(both as i64), i128::from(it.operand as i32), -(1 << 31)..1 << 31),
            false => (both.into(), it.operand.into(), 0..1 << 32),
        };
        it.run(&[0xf7], 6 + u8::from(is_signed), &[]);
        if let Some(quotient) = dividend.checked_div(divisor).filter(|it| range.contains(it)) {
            it.expect(it.get(Ax), quotient as u32, 0, 0);
            it.expect(it.get(Dx), (dividend % divisor) as u32, 0, 0);
        } else {
            faults += 1;
            it.expect(it.rig.cpu.ip, HANDLER + 1, 0, 0);
            it.expect(it.rig.long(it.rig.cpu.stack()), CODE, 0, 0);
            it.expect(it.get(Ax), it.eax, 0, 0);
        }
    });
    assert!((500..2500).contains(&faults));
}

#[test]
fn shifts_and_rotations() {
    trials(5000, |it| {
        // After the eight that share an opcode come `shld` and `shrd`, filling from EAX.
        let (operation, is_by_cl) = (it.random.random_range(0..10), it.random.random::<bool>());
        let immediate = if is_by_cl { &[][..] } else { &[it.ecx as u8] };
        match operation {
            0..8 => it.run(&[if is_by_cl { 0xd3 } else { 0xc1 }], operation, immediate),
            _ => it.run(&[0x0f, 0xa4 + (operation - 8) * 8 + u8::from(is_by_cl)], 0, immediate),
        }
        let (mut value, mut carry, count) = (it.operand, u32::from(it.flags & CF), it.ecx % 32);
        for step in 0..count {
            let is_left = operation % 2 == 0;
            let leaving = if is_left { value >> 31 } else { value & 1 };
            let entering = match operation {
                0 | 1 => leaving,
                2 | 3 => carry,
                7 => value >> 31,
                8 => it.eax >> (31 - step) & 1,
                9 => it.eax >> step & 1,
                _ => 0,
            };
            value = if is_left { value << 1 | entering } else { value >> 1 | entering << 31 };
            carry = leaving;
        }
        let others = if operation < 4 || count == 0 { it.flags } else { result_flags(value) };
        let flags = others & !(CF | OF) | carry as u16 | flag(OF, (value ^ it.operand) >> 31 != 0);
        it.expect(it.result(), value, flags, CF | ZF | SF | PF | flag(OF, count == 1));
    });
}

#[test]
fn single_bits() {
    trials(2000, |it| {
        let (operation, is_immediate) = (it.random.random_range(0..4), it.random.random::<bool>());
        let mut address = DATA;
        if is_immediate {
            it.run(&[0x0f, 0xba], 4 + operation, &[it.ecx as u8]);
        } else {
            // In memory, the number of the bit reaches other doublewords, either way.
            let longs = if it.is_in_memory { it.random.random_range(-100..100) } else { 7 };
            address = DATA.wrapping_add_signed(4 * longs);
            it.rig.poke(address, &it.operand.to_le_bytes());
            it.rig.cpu.registers.set_extended(Cx, (32 * longs) as u32 + it.ecx % 32);
            it.run(&[0x0f, 0xa3 + 8 * operation], 1, &[]);
        }
        let mask = 2u32.pow(it.ecx % 32);
        let wanted = [it.operand, it.operand | mask, it.operand & !mask, it.operand ^ mask];
        let found = if it.is_in_memory { it.rig.long(address) } else { it.result() };
        it.expect(found, wanted[usize::from(operation)], flag(CF, it.operand & mask != 0), CF);
    });
}

#[test]
fn scans_for_a_bit() {
    trials(500, |it| {
        let is_reverse: bool = it.random.random();
        it.run(&[0x0f, 0xbc + u8::from(is_reverse)], 0, &[]);
        let mut set = (0..32).filter(|bit| it.operand >> bit & 1 != 0);
        let found = if is_reverse { set.next_back() } else { set.next() };
        it.expect(it.get(Ax), found.unwrap_or(it.eax), flag(ZF, found.is_none()), ZF);
    });
}

#[test]
fn moves_and_widening() {
    trials(1000, |it| {
        let value = it.operand;
        let (opcode, wanted): (&[u8], _) = [
            (&[0x8b][..], value),
            (&[0x87], value),
            (&[0x0f, 0xb6], value % 0x100),
            (&[0x0f, 0xb7], value % 0x1_0000),
            (&[0x0f, 0xbe], value as i8 as u32),
            (&[0x0f, 0xbf], value as i16 as u32),
        ][it.random.random_range(0..6)];
        it.run(opcode, 0, &[]);
        it.expect(it.get(Ax), wanted, it.flags, ALL);
        it.expect(it.result(), if opcode == [0x87] { it.eax } else { value }, 0, 0);

        // cdq, cwde, and two moves that must leave the rest of their register: mov cx, ax; mov ch, dl
        it.rig.run(&[WIDE, 0x99, WIDE, 0x98, 0x89, 0xc1, 0x88, 0xd5]);
        let sign = if wanted >= 1 << 31 { u32::MAX } else { 0 };
        it.expect(it.get(Dx), sign, 0, 0);
        it.expect(it.get(Ax), wanted as i16 as u32, 0, 0);
        it.expect(it.get(Cx), it.ecx & 0xffff_0000 | sign & 0xff00 | wanted & 0xff, 0, 0);
    });
}

#[test]
fn conditions_after_a_comparison() {
    trials(2000, |it| {
        let (a, b, condition) = (
            it.eax,
            [it.eax, it.ecx, it.ecx][it.random.random_range(0..3)],
            it.random.random_range(0..16),
        );
        let (signed_a, signed_b, difference) = (a as i32, b as i32, a.wrapping_sub(b));
        let holds = [
            signed_a.checked_sub(signed_b).is_none(),
            a < b,
            a == b,
            a <= b,
            (difference as i32) < 0,
            result_flags(difference) & PF != 0,
            signed_a < signed_b,
            signed_a <= signed_b,
        ][usize::from(condition / 2)]
            != (condition % 2 == 1);
        // cmp eax, b; setcc dl; a near jump over mov dh, 0
        let (compare, set) = ([WIDE, 0x3d], [0x0f, 0x90 + condition, 0xc2]);
        let jump = [0x0f, 0x80 + condition, 2, 0, 0xb6, 0];
        it.rig.cpu.registers[Dx] = 0x0707;
        it.rig.run(&[&compare[..], &b.to_le_bytes(), &set, &jump].concat());
        it.expect(it.rig.cpu.registers[Dx], if holds { 0x0701u16 } else { 0 }, 0, 0);
    });
}

#[test]
fn addresses_of_32_bits() {
    trials(1000, |it| {
        let values = GENERAL.map(|_| any_long(&mut it.random));
        GENERAL
            .iter()
            .zip(values)
            .for_each(|(&register, value)| it.rig.cpu.registers.set_extended(register, value));
        let sib: u8 = it.random.random();
        let [scale, index, base] = [sib >> 6, sib >> 3 & 7, sib & 7].map(usize::from);
        let index = if index == 4 { 0 } else { u64::from(values[index]) << scale };
        // lea eax, [base + index * scale + displacement]
        it.rig.run(&[&[WIDE, 0x67, 0x8d, 0x84, sib][..], &it.operand.to_le_bytes()].concat());
        it.expect(
            it.get(Ax),
            (u64::from(values[base]) + index + u64::from(it.operand)) as u32,
            0,
            0,
        );
    });
}

#[test]
fn fs_and_gs_and_the_stack() {
    trials(100, |it| {
        it.rig.poke(0x3004, &it.operand.to_le_bytes());
        let code = [
            &[0x68, 0x00, 0x03, 0x0f, 0xa1, 0x68, 0x00, 0x04, 0x0f, 0xa9][..], // fs = 300h, gs = 400h
            &[0x64, WIDE, 0xff, 0x36, 4, 0, 0x65, WIDE, 0x8f, 0x06, 8, 0], // push [fs:4], pop [gs:8]
            &[WIDE, 0x60, WIDE, 0x31, 0xc0, WIDE, 0x99, WIDE, 0x61],       // pushad, zeros, popad
        ];
        it.rig.run(&code.concat());
        it.expect(it.rig.long(0x4008), it.operand, 0, 0);
        assert_eq!([Ax, Dx, Sp].map(|register| it.get(register)), [it.eax, it.edx, 0x1000]);
        assert_eq!([0xffc, 0xff8, 0xff0 - 4].map(|at| it.rig.long(at)), [it.eax, it.ecx, 0x1000]);
    });
}

#[test]
fn nested_stack_frames() {
    trials(200, |it| {
        let (locals, depth) = (it.random.random_range(0..200), it.random.random_range(0..6));
        let outer_frames: [u8; 10] = it.random.random();
        it.rig.poke(0x1800 - 10, &outer_frames);
        it.rig.cpu.registers[Bp] = 0x1800;
        it.rig.run(&[0xc8, locals, 0, depth]); // enter

        let word = |at: u32| u16::from_le_bytes(it.rig.peek(at));
        let mut wanted = vec![0x1800];
        wanted.extend((1..u32::from(depth)).map(|level| word(0x1800 - 2 * level)));
        wanted.extend((depth > 0).then_some(0xffe));
        let size = 2 * wanted.len() as u32;
        assert!((0x1000 - size..0x1000).step_by(2).rev().map(word).eq(wanted));
        assert_eq!([it.get(Bp), it.get(Sp)], [0xffe, 0x1000 - size - u32::from(locals)]);
        it.rig.run(&[0xc9]); // leave
        assert_eq!([it.get(Bp), it.get(Sp)], [0x1800, 0x1000]);
    });
}

#[test]
fn repeated_doublewords_that_overlap_or_wrap() {
    trials(150, |it| {
        // Across the end of conventional memory, or not.
        let segment = [0x1000, 0x9800, 0xa000][it.random.random_range(0..3)];
        let mut model: Vec<u8> = (0..0x1_0003u32).map(|offset| (offset % 251) as u8).collect();
        let start =
            [0x7000, 0xf000][it.random.random_range(0..2)] + it.random.random_range(0..0xf00u16);
        let (mut from, mut to) =
            (start, start.wrapping_add_signed(it.random.random_range(-40..3000)));
        let (count, is_down, is_move) =
            (it.random.random_range(0..1500), it.random.random_bool(0.2), it.random.random());
        it.rig.poke(u32::from(segment) * 16, &model);
        for (register, value) in [(Ds, segment), (Es, segment), (Si, from), (Di, to), (Cx, count)] {
            it.rig.cpu.registers[register] = value;
        }
        it.rig.cpu.flags.direction = is_down;
        it.rig.run(&[0xf3, WIDE, if is_move { 0xa5 } else { 0xab }]);

        for _ in 0..count {
            let item = if is_move {
                *model[from.into()..].first_chunk().unwrap()
            } else {
                it.eax.to_le_bytes()
            };
            model[to.into()..][..4].copy_from_slice(&item);
            [from, to] = [from, to].map(|it| it.wrapping_add_signed(if is_down { -4 } else { 4 }));
        }
        assert!((u32::from(segment) * 16..).zip(model).all(|(at, byte)| it.rig.peek(at) == [byte]));
        assert_eq!([Di, Cx].map(|register| it.rig.cpu.registers[register]), [to, 0]);
        assert_eq!(it.rig.cpu.time, u64::from(count.max(1)) + 1, "a tick for each, and the hlt");
    });
}
