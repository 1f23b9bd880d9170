//! From bytes to an [`Op`]. `iced-x86` reads the instruction, and the tables here choose what runs it.

/// A [`Handler`] that runs the closure on a step, of the op's own form or of a given one.
macro_rules! handler {
    (|$step:pat_param| $body:expr) => {
        handler!(op, op.form, |$step| $body)
    };
    ($op:ident, $form:expr, |$step:pat_param| $body:expr) => {
        (|cpu, bus, ops| {
            let [$crate::decode::Op { operands: $op, .. }, rest @ ..] = ops else { return };
            let mut step = $crate::execute::Step::new(cpu, *bus, $op, $form, rest.len());
            let $step = &mut step;
            let () = $body;
            if let (false, [next, ..]) = (step.has_ended_block, rest) {
                (next.run)(cpu, bus, rest);
            }
        }) as $crate::decode::Handler
    };
}

/// As `handler!`, with a faster copy for each of these widths with each of these pairs of places.
macro_rules! specialised {
    ($form:expr, [$($bits:literal),*], $places:tt, |$step:ident| $body:expr) => {
        match $form.bits {
            $($bits => specialised!(@places $form, $bits, $places, |$step| $body),)*
            _ => None,
        }
        .unwrap_or(handler!(|$step| $body))
    };
    (@places $form:expr, $bits:literal, [$(($to:ident, $from:ident)),*], |$step:ident| $body:expr) => {{
        use $crate::op::{Form, Place};
        match ($form.to, $form.from) {
            $((Place::$to, Place::$from) => {
                const FORM: Form = Form { bits: $bits, to: Place::$to, from: Place::$from };
                Some(handler!(op, FORM, |$step| $body))
            })*
            _ => None,
        }
    }};
}

mod integer;
mod operands;
mod x87;

use iced_x86::FlowControl;

use crate::bus::Bus;
use crate::cpu::{Cpu, Exit};
use crate::listing::read_instruction;
use crate::op::Operands;

/// Runs the first of the ops, and then calls the handler of the next. The compiler makes that call a
/// jump, and where it does not, blocks are too short to fill the stack.
pub(crate) type Handler = fn(&mut Cpu, &mut &mut dyn Bus, &[Op]);

/// An instruction, ready to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub run: Handler,
    pub operands: Operands,
}

/// The instruction at offset `ip`, and whether the one after it is likely to be code too.
pub(crate) fn decode(bytes: &[u8], ip: u16) -> (Op, bool) {
    let instruction = read_instruction(bytes, ip);
    let mut operands = operands::of(&instruction);
    let run = integer::handler(&instruction, operands.form).or_else(|| {
        operands::adapt_to_x87(&mut operands, &instruction);
        x87::handler(&instruction, operands.form)
    });
    let can_go_on = run.is_some()
        && matches!(instruction.flow_control(), FlowControl::Next | FlowControl::ConditionalBranch);
    let run = run.unwrap_or(handler!(|step| step.refuse(Exit::Unsupported)));
    (Op { run, operands }, can_go_on)
}
