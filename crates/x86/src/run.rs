//! The loop that runs decoded instructions.

use std::ops::{Deref, DerefMut};

use crate::bus::Bus;
use crate::cache::Cache;
use crate::cpu::{Cpu, Exit, Transfer};
use crate::decode::Op;

const SINGLE_STEP: u8 = 1;

/// A [`Cpu`] with the instructions that it has decoded. A clone leaves those behind, and no program
/// can tell.
#[derive(Debug, Default)]
pub struct Processor {
    cpu: Cpu,
    /// The string instruction that was cut short. It goes on even if it has overwritten itself.
    repeating: Option<Op>,
    cache: Cache,
}

impl Clone for Processor {
    fn clone(&self) -> Self {
        Processor { cpu: self.cpu.clone(), repeating: self.repeating, cache: Cache::default() }
    }
}

impl Processor {
    /// Runs each instruction that starts before the tick `end`. It returns sooner with an exit, when
    /// the bus asks for that, or when a requested interrupt may have become possible.
    pub fn run(&mut self, bus: &mut dyn Bus, end: u64) -> Option<Exit> {
        let cpu = &mut self.cpu;
        let is_traced = cpu.flags.trap && cpu.time < end;
        let is_shielded = cpu.is_interrupt_requested && cpu.time < cpu.shielded_until;
        cpu.run_end = if is_traced || is_shielded { end.min(cpu.time + 1) } else { end };
        if is_traced {
            cpu.transfer = None;
        }

        if cpu.time < cpu.run_end && std::mem::take(&mut cpu.is_repeating) {
            run_block(cpu, bus, self.repeating.as_slice());
        }
        while cpu.time < cpu.run_end {
            let block = self.cache.block(cpu, bus);
            let last = run_block(cpu, bus, block);
            if cpu.is_repeating {
                self.repeating = last.copied();
                break;
            }
        }

        let has_trapped = matches!(cpu.transfer, Some(Transfer::Interrupt(_)));
        if is_traced && !has_trapped && cpu.exit.is_none() && cpu.time >= cpu.shielded_until {
            cpu.interrupt(bus, SINGLE_STEP);
        }
        cpu.exit.take()
    }
}

/// Runs ops in a row. Returns the one that ended that, if it was not simply the last.
#[inline(always)]
fn run_block<'a>(cpu: &mut Cpu, bus: &mut dyn Bus, ops: &'a [Op]) -> Option<&'a Op> {
    cpu.block_end = cpu.run_end;
    // An op that takes more than its tick also ends the block.
    let mut time = cpu.time;
    ops.iter().find(|op| {
        time += 1;
        (cpu.time, cpu.ip) = (time, op.operands.next_ip);
        (op.run)(cpu, bus, &op.operands);
        time >= cpu.block_end
    })
}

impl Deref for Processor {
    type Target = Cpu;

    fn deref(&self) -> &Cpu {
        &self.cpu
    }
}

impl DerefMut for Processor {
    fn deref_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }
}
