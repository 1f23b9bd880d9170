//! Which method runs each instruction of the 386, and the few later ones that DOS programs use.

use iced_x86::{ConditionCode, Instruction, Mnemonic, OpKind};

use super::Handler;
use crate::cpu::Exit;
use crate::execute::{Binary, Shift};
use crate::op::Form;
use crate::registers::Register;

/// For each usual shape of operands, the forms that are worth a handler of their own.
#[rustfmt::skip]
macro_rules! fast {
    (two, $form:expr, $($run:tt)*) => {
        specialised!($form, [8, 16, 32], [(Register, Register), (Register, Memory),
            (Register, Immediate), (Memory, Register), (Memory, Immediate)], $($run)*)
    };
    (one, $form:expr, $($run:tt)*) => {
        specialised!($form, [8, 16, 32], [(Register, Nowhere), (Memory, Nowhere)], $($run)*)
    };
    (load, $form:expr, $($run:tt)*) => {
        specialised!($form, [16, 32], [(Register, Register), (Register, Memory)], $($run)*)
    };
    (shift, $form:expr, $($run:tt)*) => {
        specialised!($form, [8, 16, 32], [(Register, Immediate), (Register, Register)], $($run)*)
    };
    (stack, $form:expr, $($run:tt)*) => {
        specialised!($form, [16, 32], [(Register, Nowhere), (Immediate, Nowhere),
            (Memory, Nowhere)], $($run)*)
    };
    (none, $form:expr, $($run:tt)*) => {
        specialised!($form, [8, 16, 32], [(Nowhere, Nowhere)], $($run)*)
    };
}

pub(super) fn handler(instruction: &Instruction, form: Form) -> Option<Handler> {
    if instruction.is_string_instruction() {
        return string(instruction, form);
    }
    special_move(instruction)
        .or_else(|| arithmetic(instruction, form))
        .or_else(|| bits(instruction, form))
        .or_else(|| moves(instruction, form))
        .or_else(|| jumps(instruction, form))
        .or_else(|| system(instruction))
}

fn arithmetic(instruction: &Instruction, form: Form) -> Option<Handler> {
    use Mnemonic::*;
    Some(match instruction.mnemonic() {
        Add => fast!(two, form, |step| step.binary(Binary::Add)),
        Adc => fast!(two, form, |step| step.binary(Binary::Adc)),
        Sub => fast!(two, form, |step| step.binary(Binary::Sub)),
        Sbb => fast!(two, form, |step| step.binary(Binary::Sbb)),
        Cmp => fast!(two, form, |step| step.binary(Binary::Cmp)),
        And => fast!(two, form, |step| step.binary(Binary::And)),
        Or => fast!(two, form, |step| step.binary(Binary::Or)),
        Xor => fast!(two, form, |step| step.binary(Binary::Xor)),
        Test => fast!(two, form, |step| step.binary(Binary::Test)),
        Inc => fast!(one, form, |step| step.inc()),
        Dec => fast!(one, form, |step| step.dec()),
        Neg => fast!(one, form, |step| step.neg()),
        Not => fast!(one, form, |step| step.not()),
        Mul => fast!(one, form, |step| step.mul()),
        Imul => match instruction.op_count() {
            1 => fast!(one, form, |step| step.imul()),
            2 => fast!(load, form, |step| step.imul_by_target()),
            _ => fast!(load, form, |step| step.imul_by_immediate()),
        },
        Div => fast!(one, form, |step| step.div()),
        Idiv => fast!(one, form, |step| step.idiv()),
        Cbw => handler!(|step| step.widen(16)),
        Cwde => handler!(|step| step.widen(32)),
        Cwd => handler!(|step| step.spread_sign(16)),
        Cdq => handler!(|step| step.spread_sign(32)),
        Daa => handler!(|step| step.adjust_packed(1)),
        Das => handler!(|step| step.adjust_packed(-1)),
        Aaa => handler!(|step| step.adjust_unpacked(1)),
        Aas => handler!(|step| step.adjust_unpacked(-1)),
        Aam => handler!(|step| step.aam()),
        Aad => handler!(|step| step.aad()),
        Xadd => handler!(|step| step.xadd()),
        Cmpxchg => handler!(|step| step.cmpxchg()),
        _ => return None,
    })
}

fn bits(instruction: &Instruction, form: Form) -> Option<Handler> {
    use Mnemonic::*;
    let is_by_cl = instruction.op2_kind() == OpKind::Register;
    Some(match instruction.mnemonic() {
        Rol => fast!(shift, form, |step| step.shift(Shift::Rol)),
        Ror => fast!(shift, form, |step| step.shift(Shift::Ror)),
        Rcl => fast!(shift, form, |step| step.shift(Shift::Rcl)),
        Rcr => fast!(shift, form, |step| step.shift(Shift::Rcr)),
        Shl | Sal => fast!(shift, form, |step| step.shift(Shift::Shl)),
        Shr => fast!(shift, form, |step| step.shift(Shift::Shr)),
        Sar => fast!(shift, form, |step| step.shift(Shift::Sar)),
        Shld if is_by_cl => handler!(|step| step.shift_double(true, true)),
        Shrd if is_by_cl => handler!(|step| step.shift_double(false, true)),
        Shld => fast!(load, form, |step| step.shift_double(true, false)),
        Shrd => fast!(load, form, |step| step.shift_double(false, false)),
        Bt => handler!(|step| step.test_bit(None)),
        Bts => handler!(|step| step.test_bit(Some(|value, mask| value | mask))),
        Btr => handler!(|step| step.test_bit(Some(|value, mask| value & !mask))),
        Btc => handler!(|step| step.test_bit(Some(|value, mask| value ^ mask))),
        Bsf => handler!(|step| step.scan_bits(u32::trailing_zeros)),
        Bsr => handler!(|step| step.scan_bits(u32::ilog2)),
        Bswap => handler!(|step| step.bswap()),
        Seto | Setno | Setb | Setae | Sete | Setne | Setbe | Seta | Sets | Setns | Setp | Setnp
        | Setl | Setge | Setle | Setg => handler!(|step| step.setcc()),
        _ => return None,
    })
}

/// A `mov` to or from a register that is more than a place for a number.
fn special_move(instruction: &Instruction) -> Option<Handler> {
    use iced_x86::Register::{CR0, CS, SS};
    let is_system =
        |register: iced_x86::Register| register.is_cr() || register.is_dr() || register.is_tr();
    Some(match (instruction.op0_register(), instruction.op1_register()) {
        _ if instruction.mnemonic() != Mnemonic::Mov => return None,
        (CS, _) => handler!(|step| step.refuse(Exit::Invalid)),
        (SS, _) => handler!(|step| {
            step.mov();
            step.shield_next_instruction();
        }),
        (CR0, _) => handler!(|step| step.write_machine_status()),
        (_, CR0) => handler!(|step| step.read_machine_status()),
        (to, from) if is_system(to) || is_system(from) => {
            handler!(|step| step.refuse(Exit::Unsupported))
        }
        _ => return None,
    })
}

fn moves(instruction: &Instruction, form: Form) -> Option<Handler> {
    use Mnemonic::*;
    let is_from_byte =
        instruction.op1_register().is_gpr8() || instruction.memory_size().size() == 1;
    Some(match instruction.mnemonic() {
        Mov => fast!(two, form, |step| step.mov()),
        Movzx if is_from_byte => fast!(load, form, |step| step.extend(8, false)),
        Movsx if is_from_byte => fast!(load, form, |step| step.extend(8, true)),
        Movzx => fast!(load, form, |step| step.extend(16, false)),
        Movsx => fast!(load, form, |step| step.extend(16, true)),
        Cmovo | Cmovno | Cmovb | Cmovae | Cmove | Cmovne | Cmovbe | Cmova | Cmovs | Cmovns
        | Cmovp | Cmovnp | Cmovl | Cmovge | Cmovle | Cmovg => handler!(|step| step.cmov()),
        Xchg => {
            specialised!(form, [8, 16, 32], [(Register, Register), (Memory, Register)], |step| {
                step.xchg()
            })
        }
        Lea => specialised!(form, [16, 32], [(Register, Memory)], |step| step.lea()),
        Lds => handler!(|step| step.load_far_pointer(Register::Ds)),
        Les => handler!(|step| step.load_far_pointer(Register::Es)),
        Lfs => handler!(|step| step.load_far_pointer(Register::Fs)),
        Lgs => handler!(|step| step.load_far_pointer(Register::Gs)),
        Lss => handler!(|step| step.load_far_pointer(Register::Ss)),
        Xlatb => handler!(|step| step.xlat()),
        Salc => handler!(|step| step.salc()),
        Push => fast!(stack, form, |step| step.push_operand()),
        Pop if instruction.op0_register().is_segment_register() => {
            handler!(|step| step.pop_segment())
        }
        Pop => fast!(one, form, |step| step.pop_operand()),
        Pusha | Pushad => fast!(none, form, |step| step.pusha()),
        Popa | Popad => fast!(none, form, |step| step.popa()),
        Enter => handler!(|step| step.enter()),
        Leave => handler!(|step| step.leave()),
        In => handler!(|step| step.input()),
        Out => handler!(|step| step.output()),
        _ => return None,
    })
}

fn string(instruction: &Instruction, form: Form) -> Option<Handler> {
    use Mnemonic::*;
    let is_repeated = instruction.has_rep_prefix() || instruction.has_repne_prefix();
    macro_rules! once_or_repeated {
        ($once:ident, $many:expr) => {
            match is_repeated {
                true => fast!(none, form, |step| step.repeat(|step| step.$once(), $many)),
                false => fast!(none, form, |step| step.$once()),
            }
        };
    }
    Some(match instruction.mnemonic() {
        Movsb | Movsw | Movsd => once_or_repeated!(movs, |step, count| step.movs_many(count)),
        Stosb | Stosw | Stosd => once_or_repeated!(stos, |step, count| step.stos_many(count)),
        Lodsb | Lodsw | Lodsd => once_or_repeated!(lods, |_, _| false),
        Cmpsb | Cmpsw | Cmpsd => once_or_repeated!(cmps, |_, _| false),
        Scasb | Scasw | Scasd => once_or_repeated!(scas, |_, _| false),
        Insb | Insw | Insd => once_or_repeated!(ins, |_, _| false),
        Outsb | Outsw | Outsd => once_or_repeated!(outs, |_, _| false),
        _ => return None,
    })
}

fn jumps(instruction: &Instruction, form: Form) -> Option<Handler> {
    use Mnemonic::*;
    macro_rules! jump_on {
        ($($condition:ident)*) => {
            match instruction.condition_code() {
                $(ConditionCode::$condition => handler!(|step| step.jump_if(ConditionCode::$condition)),)*
            }
        };
    }
    Some(match instruction.mnemonic() {
        _ if instruction.is_jcc_short_or_near() || instruction.is_jmp_short_or_near() => {
            jump_on!(None o no b ae e ne be a s ns p np l ge le g)
        }
        Jmp if instruction.is_jmp_near_indirect() => handler!(|step| step.jump()),
        Jmp => handler!(|step| step.jump_far()),
        Jcxz | Jecxz => handler!(|step| step.jcxz()),
        Loop => handler!(|step| step.loop_if(ConditionCode::None)),
        Loope => handler!(|step| step.loop_if(ConditionCode::e)),
        Loopne => handler!(|step| step.loop_if(ConditionCode::ne)),
        Call if instruction.is_call_far() || instruction.is_call_far_indirect() => {
            handler!(|step| step.call_far())
        }
        Call => fast!(stack, form, |step| step.call()),
        Ret => specialised!(form, [16], [(Nowhere, Nowhere), (Immediate, Nowhere)], |step| {
            step.ret()
        }),
        Retf => {
            specialised!(form, [16], [(Nowhere, Nowhere), (Immediate, Nowhere)], |step| step.retf())
        }
        Iret | Iretd => specialised!(form, [16], [(Nowhere, Nowhere)], |step| step.iret()),
        Int => handler!(|step| step.int(None)),
        Int1 => handler!(|step| step.int(Some(1))),
        Int3 => handler!(|step| step.int(Some(3))),
        Into => handler!(|step| step.interrupt_on_overflow()),
        Bound => handler!(|step| step.bound()),
        _ => return None,
    })
}

fn system(instruction: &Instruction) -> Option<Handler> {
    use Mnemonic::*;
    Some(match instruction.mnemonic() {
        Clc => handler!(|step| step.cpu.flags.carry = false),
        Stc => handler!(|step| step.cpu.flags.carry = true),
        Cmc => handler!(|step| step.cpu.flags.carry ^= true),
        Cld => handler!(|step| step.cpu.flags.direction = false),
        Std => handler!(|step| step.cpu.flags.direction = true),
        Cli => handler!(|step| step.cpu.flags.interrupt = false),
        Sti => handler!(|step| step.sti()),
        Lahf => handler!(|step| step.lahf()),
        Sahf => handler!(|step| step.sahf()),
        Pushf | Pushfd => handler!(|step| step.pushf()),
        Popf | Popfd => handler!(|step| step.popf()),
        Hlt => handler!(|step| step.hlt()),
        Rdtsc => handler!(|step| step.rdtsc()),
        Smsw => handler!(|step| step.read_machine_status()),
        Lmsw => handler!(|step| step.write_machine_status()),
        // The descriptor tables matter only in protected mode, which stops the program.
        Nop | Pause | Wait | Clts | Lgdt | Lidt => handler!(|_| ()),
        INVALID | Ud0 | Ud1 | Ud2 | Arpl | Lar | Lsl | Sldt | Lldt | Str | Ltr | Verr | Verw => {
            handler!(|step| step.refuse(Exit::Invalid))
        }
        _ => return None,
    })
}
