//! The loop that runs decoded instructions.

use std::ops::{Deref, DerefMut};

use crate::bus::Bus;
use crate::cache::Cache;
use crate::cpu::{Cpu, Exit, Transfer};
use crate::decode::Op;
use crate::registers::Register::Cs;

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
            let start = (cpu.registers[Cs], cpu.ip);
            run_block(cpu, bus, block);
            // Most blocks that matter are loops. A single op may be loose, and must be looked up.
            while (cpu.registers[Cs], cpu.ip) == start
                && cpu.time < cpu.run_end
                && block.len() > 1
                && !cpu.memory.is_code_stale
            {
                run_block(cpu, bus, block);
            }
            if cpu.is_repeating {
                self.repeating = block.iter().find(|op| op.operands.ip == cpu.ip).copied();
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

/// Runs as many of the ops as there is time for. IP and the time move past them all at once, and an
/// op that [ends the block](crate::execute::Step::end_block) sets them back.
#[inline(always)]
fn run_block(cpu: &mut Cpu, mut bus: &mut dyn Bus, ops: &[Op]) {
    let ops = &ops[..(cpu.run_end - cpu.time).min(ops.len() as u64) as usize];
    if let Some((first, last)) = ops.first().zip(ops.last()) {
        (cpu.time, cpu.ip) = (cpu.time + ops.len() as u64, last.operands.next_ip);
        (first.run)(cpu, &mut bus, ops);
    }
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
