//! String instructions, once and repeated.

use super::Step;
use crate::memory::{CONVENTIONAL_BYTES, linear};
use crate::registers::Register::{self, Ax, Cx, Di, Dx, Es, Si};

/// A block that is moved or filled at once has up to so many bytes.
const BLOCK_BYTES: u32 = 2048;
const LAST_BLOCK_ON_BUS: u32 = 0x10_0000 - BLOCK_BYTES;

impl Step<'_> {
    #[inline(always)]
    pub fn lods(&mut self) {
        let value = self.read_string(self.op.address.segment, Si);
        self.cpu.registers.set(self.op.to, self.bits, value);
    }

    #[inline(always)]
    pub fn stos(&mut self) {
        self.write_string(self.register(Ax));
    }

    #[inline(always)]
    pub fn movs(&mut self) {
        let value = self.read_string(self.op.address.segment, Si);
        self.write_string(value);
    }

    #[inline(always)]
    pub fn cmps(&mut self) {
        let (a, b) = (self.read_string(self.op.address.segment, Si), self.read_string(Es, Di));
        self.cpu.flags.subtract(a, b, false, self.bits);
    }

    #[inline(always)]
    pub fn scas(&mut self) {
        let (a, b) = (self.register(Ax), self.read_string(Es, Di));
        self.cpu.flags.subtract(a, b, false, self.bits);
    }

    pub fn ins(&mut self) {
        let value = self.read_port(self.cpu.registers[Dx]);
        self.write_string(value);
    }

    pub fn outs(&mut self) {
        let value = self.read_string(self.op.address.segment, Si);
        self.write_port(self.cpu.registers[Dx], value);
    }

    /// Does `once` CX times, a tick each, or as often as the run has time for. `many` may do a
    /// number of them at once, and says whether it did.
    #[inline(always)]
    pub fn repeat(&mut self, once: impl Fn(&mut Self), many: impl Fn(&mut Self, u32) -> bool) {
        self.end_block();
        let mut left = self.pointer(Cx);
        while left > 0 {
            let ticks_left = self.cpu.run_end.saturating_sub(self.cpu.time) + 1;
            let count = ticks_left.min(left.min(BLOCK_BYTES * 8 / self.bits).into()) as u32;
            let done = if count > 1 && many(self, count) { count } else { 1 };
            if done == 1 {
                once(self);
            }
            self.cpu.time += u64::from(done - 1);
            left = self.advance(Cx, -(done as i32));
            if left == 0 || !self.cpu.flags.meet(self.op.condition) {
                return;
            }
            if self.cpu.time >= self.cpu.run_end {
                (self.cpu.ip, self.cpu.is_repeating) = (self.op.ip, true);
                return;
            }
            self.cpu.time += 1;
        }
    }

    #[inline(always)]
    pub fn stos_many(&mut self, count: u32) -> bool {
        let (size, value) = (self.bits as usize / 8, self.register(Ax).to_le_bytes());
        let length = count * size as u32;
        let Some(to) = self.block_at(Es, Di, length) else { return false };
        let fill = |bytes: &mut [u8]| {
            bytes.chunks_exact_mut(size).for_each(|item| item.copy_from_slice(&value[..size]));
        };
        if let Some(bytes) = self.cpu.memory.plain_mut(to, length) {
            fill(bytes);
        } else if (CONVENTIONAL_BYTES..LAST_BLOCK_ON_BUS).contains(&to) {
            let bytes = &mut [0; BLOCK_BYTES as usize][..length as usize];
            fill(bytes);
            self.bus.write_block(to, bytes);
        } else {
            return false;
        }
        self.advance(Di, length as i32);
        true
    }

    #[inline(always)]
    pub fn movs_many(&mut self, count: u32) -> bool {
        let length = count * self.bits / 8;
        let from = self.block_at(self.op.address.segment, Si, length);
        let Some((from, to)) = from.zip(self.block_at(Es, Di, length)) else { return false };
        let (memory, source) = (&mut self.cpu.memory, from as usize..(from + length) as usize);
        // A copy into its own source repeats a pattern, which a block move would not.
        if source.end > memory.bytes.len() || source.contains(&(to as usize)) {
            return false;
        }
        if memory.plain_mut(to, length).is_some() {
            memory.bytes.copy_within(source, to as usize);
        } else if (CONVENTIONAL_BYTES..LAST_BLOCK_ON_BUS).contains(&to) {
            self.bus.write_block(to, &memory.bytes[source]);
        } else {
            return false;
        }
        self.advance(Si, length as i32);
        self.advance(Di, length as i32);
        true
    }

    /// The address of the next `length` bytes, if they lie upwards in one piece.
    #[inline(always)]
    fn block_at(&self, segment: Register, pointer: Register, length: u32) -> Option<u32> {
        let offset = self.pointer(pointer);
        let is_in_one_piece = !self.cpu.flags.direction && offset <= 0x1_0000 - length;
        is_in_one_piece.then(|| linear(self.cpu.registers[segment], offset as u16))
    }

    #[inline(always)]
    fn read_string(&mut self, segment: Register, pointer: Register) -> u32 {
        let address = self.next_item(segment, pointer);
        self.cpu.read(self.bus, address, self.bits / 8)
    }

    #[inline(always)]
    fn write_string(&mut self, value: u32) {
        let address = self.next_item(Es, Di);
        self.write_at(address, self.bits, value);
    }

    #[inline(always)]
    fn next_item(&mut self, segment: Register, pointer: Register) -> u32 {
        let address = linear(self.cpu.registers[segment], 0).wrapping_add(self.pointer(pointer));
        let size = self.bits as i32 / 8;
        self.advance(pointer, if self.cpu.flags.direction { -size } else { size });
        address
    }
}
