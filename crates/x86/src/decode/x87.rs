//! Which method runs each instruction of the x87.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2, PI};

use iced_x86::{ConditionCode, Instruction, Mnemonic};

use super::Handler;
use crate::op::Form;

/// A handler of its own for each usual format of the operand.
macro_rules! fast {
    ($form:expr, $($run:tt)*) => {
        match $form.bits {
            80 => specialised!($form, [80], [(Register, Register)], $($run)*),
            16 => specialised!($form, [16], [(Register, Integer)], $($run)*),
            _ => specialised!($form, [32], [(Register, Integer), (Register, Memory)], $($run)*),
        }
    };
}

pub(super) fn handler(instruction: &Instruction, form: Form) -> Option<Handler> {
    use Mnemonic::*;
    Some(match instruction.mnemonic() {
        Fld | Fild => fast!(form, |step| step.fld()),
        Fst | Fist => fast!(form, |step| step.fst(false)),
        Fstp | Fistp | Fstpnce => fast!(form, |step| step.fst(true)),
        Fisttp => handler!(|step| step.fisttp()),
        Fbld => handler!(|step| step.fbld()),
        Fbstp => handler!(|step| step.fbstp()),
        Fxch => handler!(|step| step.fxch()),
        Fldz => handler!(|step| step.cpu.fpu.push(0.0)),
        Fld1 => handler!(|step| step.cpu.fpu.push(1.0)),
        Fldpi => handler!(|step| step.cpu.fpu.push(PI)),
        Fldl2e => handler!(|step| step.cpu.fpu.push(LOG2_E)),
        Fldl2t => handler!(|step| step.cpu.fpu.push(LOG2_10)),
        Fldlg2 => handler!(|step| step.cpu.fpu.push(LOG10_2)),
        Fldln2 => handler!(|step| step.cpu.fpu.push(LN_2)),

        Fadd | Fiadd => fast!(form, |step| step.combine(false, |a, b| a + b)),
        Fsub | Fisub => fast!(form, |step| step.combine(false, |a, b| a - b)),
        Fsubr | Fisubr => fast!(form, |step| step.combine(false, |a, b| b - a)),
        Fmul | Fimul => fast!(form, |step| step.combine(false, |a, b| a * b)),
        Fdiv | Fidiv => fast!(form, |step| step.combine(false, |a, b| a / b)),
        Fdivr | Fidivr => fast!(form, |step| step.combine(false, |a, b| b / a)),
        Faddp => fast!(form, |step| step.combine(true, |a, b| a + b)),
        Fsubp => fast!(form, |step| step.combine(true, |a, b| a - b)),
        Fsubrp => fast!(form, |step| step.combine(true, |a, b| b - a)),
        Fmulp => fast!(form, |step| step.combine(true, |a, b| a * b)),
        Fdivp => fast!(form, |step| step.combine(true, |a, b| a / b)),
        Fdivrp => fast!(form, |step| step.combine(true, |a, b| b / a)),

        Fabs => handler!(|step| step.map(f64::abs)),
        Fchs => handler!(|step| step.map(|x| -x)),
        Fsqrt => handler!(|step| step.map(f64::sqrt)),
        F2xm1 => handler!(|step| step.map(|x| libm::expm1(x * LN_2))),
        Fyl2x => handler!(|step| step.fold(|x, y| y * libm::log2(x))),
        Fyl2xp1 => handler!(|step| step.fold(|x, y| y * libm::log1p(x) * LOG2_E)),
        Fpatan => handler!(|step| step.fold(|x, y| libm::atan2(y, x))),
        Fsin => handler!(|step| step.trigonometry(|x| (libm::sin(x), None))),
        Fcos => handler!(|step| step.trigonometry(|x| (libm::cos(x), None))),
        Fptan => handler!(|step| step.trigonometry(|x| (libm::tan(x), Some(1.0)))),
        Fsincos => handler!(|step| step.trigonometry(|x| {
            let (sine, cosine) = libm::sincos(x);
            (sine, Some(cosine))
        })),
        Frndint => handler!(|step| step.frndint()),
        Fscale => handler!(|step| step.fscale()),
        Fxtract => handler!(|step| step.fxtract()),
        Fprem => handler!(|step| step.fprem(libm::fmod)),
        Fprem1 => handler!(|step| step.fprem(libm::remainder)),

        Fcom | Ficom | Fucom => fast!(form, |step| step.fcom(0)),
        Fcomp | Ficomp | Fucomp => fast!(form, |step| step.fcom(1)),
        Fcompp | Fucompp => handler!(|step| step.fcom(2)),
        Fcomi | Fucomi => handler!(|step| step.fcomi(false)),
        Fcomip | Fucomip => handler!(|step| step.fcomi(true)),
        Ftst => handler!(|step| step.ftst()),
        Fxam => handler!(|step| step.fxam()),
        Fcmovb => handler!(|step| step.fcmov(ConditionCode::b)),
        Fcmove => handler!(|step| step.fcmov(ConditionCode::e)),
        Fcmovbe => handler!(|step| step.fcmov(ConditionCode::be)),
        Fcmovu => handler!(|step| step.fcmov(ConditionCode::p)),
        Fcmovnb => handler!(|step| step.fcmov(ConditionCode::ae)),
        Fcmovne => handler!(|step| step.fcmov(ConditionCode::ne)),
        Fcmovnbe => handler!(|step| step.fcmov(ConditionCode::a)),
        Fcmovnu => handler!(|step| step.fcmov(ConditionCode::np)),

        Ffree => handler!(|step| step.ffree(false)),
        Ffreep => handler!(|step| step.ffree(true)),
        Fincstp => handler!(|step| step.cpu.fpu.turn(1)),
        Fdecstp => handler!(|step| step.cpu.fpu.turn(-1)),
        Fninit => handler!(|step| step.cpu.fpu.reset()),
        Fldcw => handler!(|step| step.fldcw()),
        Fnstcw => handler!(|step| step.fstcw()),
        Fnstsw => handler!(|step| step.fstsw()),
        Fnstenv => handler!(|step| step.fstenv()),
        Fldenv => handler!(|step| step.fldenv()),
        Fnsave => handler!(|step| step.fsave()),
        Frstor => handler!(|step| step.frstor()),
        // No exception is ever raised, so there is none to clear or to enable.
        Fnop | Fnclex | Fneni | Fndisi | Fnsetpm => handler!(|_| ()),
        _ => return None,
    })
}
