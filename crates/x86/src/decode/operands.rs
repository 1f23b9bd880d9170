//! An instruction's operands, in the shape that is quickest to use.

use iced_x86::{Code, ConditionCode, Instruction, MemorySize, Mnemonic, OpKind};

use crate::op::{Address, Form, Operands, Place};
use crate::registers::Register::{self, *};
use crate::registers::Slot;

const GENERAL: [Register; 8] = [Ax, Cx, Dx, Bx, Sp, Bp, Si, Di];
const SEGMENTS: [Register; 6] = [Es, Cs, Ss, Ds, Fs, Gs];

pub(super) fn of(instruction: &Instruction) -> Operands {
    let is_string = instruction.is_string_instruction();
    let [to, from] = [0, 1].map(|operand| match instruction.op_kind(operand) {
        _ if operand >= instruction.op_count() || is_string => Place::Nowhere,
        OpKind::Register => Place::Register,
        OpKind::Memory => Place::Memory,
        _ => Place::Immediate,
    });
    let has_implied_al = is_string || instruction.mnemonic() == Mnemonic::Xlatb;
    Operands {
        ip: instruction.ip16(),
        next_ip: instruction.next_ip16(),
        form: Form { bits: bits(instruction), to, from },
        to: if has_implied_al { Ax.into() } else { slot(instruction.op0_register()) },
        from: slot(instruction.op1_register()),
        address: address(instruction),
        immediate: immediate(instruction),
        condition: condition(instruction),
    }
}

/// The x87's result goes to a register, ST0 unless it names two. Its last operand is the source.
pub(super) fn adapt_to_x87(operands: &mut Operands, instruction: &Instruction) {
    use MemorySize::*;
    let stack = |register: iced_x86::Register| Slot::from(GENERAL[register.number() % 8]);
    let (first, second) = (instruction.op0_register(), instruction.op1_register());
    (operands.to, operands.from) = match instruction.op_count() {
        2 => (stack(first), stack(second)),
        1 => (Ax.into(), stack(first)),
        _ => (Ax.into(), Cx.into()),
    };
    let (from, bits) = match instruction.memory_size() {
        _ if operands.form.to != Place::Memory => (Place::Register, 80),
        Int16 | Int32 | Int64 => (Place::Integer, operands.form.bits),
        FpuEnv14 | FpuState94 => (Place::Memory, 16),
        FpuEnv28 | FpuState108 => (Place::Memory, 32),
        _ => (Place::Memory, operands.form.bits),
    };
    operands.form = Form { bits, to: Place::Register, from };
}

/// The width that the instruction works in.
fn bits(instruction: &Instruction) -> u8 {
    use Code::*;
    let pushed = instruction.stack_pointer_increment().unsigned_abs() as usize;
    let bytes = match instruction.code() {
        Pushaw | Popaw | Enterw_imm16_imm8 | Leavew | Iretw | Retnw | Retnw_imm16 | Retfw
        | Retfw_imm16 | Call_ptr1616 | Call_m1616 | Jmp_m1616 => 2,
        Pushad | Popad | Enterd_imm16_imm8 | Leaved | Iretd | Retnd | Retnd_imm16 | Retfd
        | Retfd_imm16 | Call_ptr1632 | Call_m1632 | Jmp_m1632 => 4,
        _ if pushed != 0 => pushed,
        _ if instruction.mnemonic() == Mnemonic::Out => instruction.op1_register().size(),
        _ if instruction.is_string_instruction() => instruction.memory_size().size(),
        _ if instruction.op_count() == 0 => 2,
        _ => match instruction.op0_kind() {
            OpKind::Register => instruction.op0_register().size(),
            OpKind::Memory => instruction.memory_size().size(),
            _ => 2,
        },
    };
    (bytes * 8) as u8
}

fn slot(register: iced_x86::Register) -> Slot {
    match register.number() {
        number if register.is_gpr8() => {
            Slot { register: GENERAL[number % 4], shift: (number / 4 * 8) as u8 }
        }
        number if register.is_gpr() => GENERAL[number % 8].into(),
        number if register.is_segment_register() => SEGMENTS[number].into(),
        _ => Zero.into(),
    }
}

fn address(instruction: &Instruction) -> Address {
    use Code::*;
    let (base, index) = (instruction.memory_base(), instruction.memory_index());
    let is_wide = base.is_gpr32()
        || index.is_gpr32()
        || instruction.memory_displ_size() == 4
        || instruction
            .op_kinds()
            .any(|kind| matches!(kind, OpKind::MemorySegESI | OpKind::MemoryESEDI))
        || matches!(
            instruction.code(),
            Jecxz_rel8_16
                | Loop_rel8_16_ECX
                | Loope_rel8_16_ECX
                | Loopne_rel8_16_ECX
                | Jecxz_rel8_32
                | Loop_rel8_32_ECX
                | Loope_rel8_32_ECX
                | Loopne_rel8_32_ECX
        );
    Address {
        segment: slot(instruction.memory_segment()).register,
        base: slot(base).register,
        index: slot(index).register,
        scale: instruction.memory_index_scale() as u8,
        displacement: instruction.memory_displacement32(),
        is_wide,
    }
}

fn immediate(instruction: &Instruction) -> u32 {
    let value = |operand| match instruction.op_kind(operand) {
        OpKind::NearBranch16 | OpKind::NearBranch32 => instruction.near_branch_target() as u32,
        OpKind::FarBranch16 | OpKind::FarBranch32 => {
            u32::from(instruction.far_branch_selector()) << 16
                | u32::from(instruction.far_branch16())
        }
        OpKind::Immediate8_2nd => u32::from(instruction.immediate8_2nd()) << 16,
        _ => instruction.try_immediate(operand).unwrap_or(0) as u32,
    };
    (0..instruction.op_count()).fold(0, |immediate, operand| immediate | value(operand))
}

fn condition(instruction: &Instruction) -> ConditionCode {
    use Mnemonic::*;
    match instruction.mnemonic() {
        Cmpsb | Cmpsw | Cmpsd | Scasb | Scasw | Scasd => match instruction.has_repne_prefix() {
            true => ConditionCode::ne,
            false => ConditionCode::e,
        },
        _ => instruction.condition_code(),
    }
}
