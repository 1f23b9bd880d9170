//! Decoded instructions, kept until the program changes them.
//!
//! A block is a row of ops up to a jump that is always taken, and can be entered at any of them.
//! Its bytes are marked as code. The first write that changes such a byte empties the whole cache
//! and marks that byte as patched. From then on its instruction stays out of blocks, and is compared
//! with memory each time that it runs. So a program that patches its inner loop pays for one
//! instruction at a time, and other programs pay nothing.

use crate::bus::Bus;
use crate::cpu::Cpu;
use crate::decode::{Op, decode};
use crate::listing::LONGEST_INSTRUCTION;
use crate::memory::linear;
use crate::registers::Register::Cs;

const LONGEST_BLOCK: usize = 96;
/// An entry counts ops in 16 bits.
const MOST_OPS: usize = u16::MAX as usize - LONGEST_BLOCK;
const LOOSE_SLOTS: usize = 1024;

type Bytes = [u8; LONGEST_INSTRUCTION];

#[derive(Debug, Default)]
pub(crate) struct Cache {
    ops: Vec<Op>,
    /// The address of each op.
    addresses: Vec<u32>,
    /// For each address, the start and end of the ops to run from there.
    entries: Vec<[u16; 2]>,
    /// Instructions that are patched or outside conventional memory, by their address's low bits.
    loose: Vec<Option<Loose>>,
}

#[derive(Clone, Debug)]
struct Loose {
    address: u32,
    /// None in ROM.
    bytes: Option<Bytes>,
    op: Op,
}

impl Cache {
    /// The ops to run from CS:IP on.
    #[inline(always)]
    pub fn block(&mut self, cpu: &mut Cpu, bus: &dyn Bus) -> &[Op] {
        let [start, end] = self.entries.get(cpu.pc() as usize).copied().unwrap_or_default();
        let block = usize::from(start)..usize::from(end);
        // The same address may have been decoded as part of another segment.
        let is_known = start < end && self.ops[block.start].operands.ip == cpu.ip;
        if is_known && !cpu.memory.is_code_stale { &self.ops[block] } else { self.find(cpu, bus) }
    }

    #[inline(never)]
    fn find(&mut self, cpu: &mut Cpu, bus: &dyn Bus) -> &[Op] {
        if cpu.memory.is_code_stale || self.ops.len() > MOST_OPS {
            self.empty(cpu);
        }
        if self.loose.is_empty() {
            self.loose = vec![None; LOOSE_SLOTS];
        }
        let (address, slot) = (cpu.pc(), cpu.pc() as usize % LOOSE_SLOTS);
        let is_unchanged = self.loose[slot].as_ref().is_some_and(|loose| {
            let length = loose.op.operands.length() as usize;
            (loose.address, loose.op.operands.ip) == (address, cpu.ip)
                && loose.bytes.as_ref().is_none_or(|bytes| {
                    fetch(cpu, bus, cpu.ip).zip(&bytes[..length]).all(|(now, &then)| now == then)
                })
        });
        if !is_unchanged {
            let start = self.ops.len();
            match self.add_block(cpu, bus) {
                None => return &self.ops[start..],
                loose => self.loose[slot] = loose,
            }
        }
        self.loose[slot].as_ref().map_or(&[], |loose| std::slice::from_ref(&loose.op))
    }

    /// Decodes a block from CS:IP on, or else returns the first instruction, which cannot be in one.
    fn add_block(&mut self, cpu: &mut Cpu, bus: &dyn Bus) -> Option<Loose> {
        let (start, mut ip) = (self.ops.len(), cpu.ip);
        for _ in 0..LONGEST_BLOCK {
            let address = linear(cpu.registers[Cs], ip);
            let mut bytes = Bytes::default();
            bytes.iter_mut().zip(fetch(cpu, bus, ip)).for_each(|(byte, fetched)| *byte = fetched);
            let (op, can_go_on) = decode(&bytes, ip);
            let wraps = op.operands.next_ip < ip;
            if wraps || !cpu.memory.claim_as_code(address, op.operands.length()) {
                if self.ops.len() == start {
                    let is_fixed =
                        !wraps && [address, address + 14].iter().all(|&it| bus.is_rom(it));
                    return Some(Loose { address, bytes: (!is_fixed).then_some(bytes), op });
                }
                break;
            }
            self.ops.push(op);
            self.addresses.push(address);
            ip = op.operands.next_ip;
            if !can_go_on {
                break;
            }
        }
        let end = linear(cpu.registers[Cs], ip) as usize;
        self.entries.resize(self.entries.len().max(end), [0; 2]);
        for (number, &address) in self.addresses.iter().enumerate().skip(start) {
            self.entries[address as usize] = [number as u16, self.ops.len() as u16];
        }
        None
    }

    fn empty(&mut self, cpu: &mut Cpu) {
        for (op, address) in self.ops.drain(..).zip(self.addresses.drain(..)) {
            self.entries[address as usize] = [0; 2];
            cpu.memory.release_code(address, op.operands.length());
        }
        cpu.memory.is_code_stale = false;
    }
}

/// The bytes of the code segment from `ip` on.
fn fetch(cpu: &Cpu, bus: &dyn Bus, ip: u16) -> impl Iterator<Item = u8> {
    (0..).map(move |index| cpu.peek(bus, linear(cpu.registers[Cs], ip.wrapping_add(index))))
}
