//! Exceptions that reach the system, and what to tell the user of them.

use super::access::SP;
use super::layout::TC_TRAPCODE;
use super::{Reply, System};

const ADDRESS_ERROR: u8 = 3;
const ILLEGAL_INSTRUCTION: u8 = 4;
const LINE_F: u8 = 11;

// The 68000's frame for an address error.
const FAULT_STATUS: u32 = 0;
const FAULT_ADDRESS: u32 = 2;
const FAULT_SR: u32 = 8;
const FAULT_BYTES: u32 = 14;

impl System {
    /// The task's trap handler gets the vector's number on top of the exception's frame.
    pub(super) fn exception(&mut self, vector: u8) -> Reply {
        self.push(vector.into());
        Reply::Jump(self.long(self.bases.process + TC_TRAPCODE))
    }

    /// Puts the CPU back to where the exception came from, for a debugger to show.
    pub(super) fn unhandled_exception(&mut self, vector: u8) -> Reply {
        let (frame, (_, address)) = (self.a(SP), self.hardware.last_exception());
        let address = address & super::access::ADDRESS_MASK;
        let cause =
            format!("{}{}", self.name_exception(vector, address), self.hint(vector, address));
        let (sr_offset, frame_bytes) = match (self.is_aga(), self.word(frame + 6) >> 12) {
            (false, _) if vector <= ADDRESS_ERROR => (FAULT_SR, FAULT_BYTES),
            (false, _) => (0, 6),
            (true, 2) => (0, 12),
            (true, _) => (0, 8),
        };
        self.set_a(SP, frame + frame_bytes);
        let sr = self.word(frame + sr_offset);
        self.hardware.core.set_sr(sr);
        self.stop(cause, address);
        Reply::Jump(address)
    }

    fn name_exception(&self, vector: u8, address: u32) -> String {
        let opcode = self.word(address);
        match vector {
            2 => "bus error".into(),
            ADDRESS_ERROR if self.is_aga() => "address error: a jump to an odd address".into(),
            ADDRESS_ERROR => {
                let odd = self.pointer(self.a(SP) + FAULT_ADDRESS);
                format!("address error: a word or long at the odd address ${odd:06x}")
            }
            ILLEGAL_INSTRUCTION | 10 | LINE_F => format!("illegal instruction ${opcode:04x}"),
            5 => "division by zero".into(),
            6 => "chk found a value out of bounds".into(),
            7 => "trapv found an overflow".into(),
            8 => "privilege violation: the instruction needs supervisor mode".into(),
            9 => "trace exception with no handler".into(),
            14 => "format error: rte found no valid frame on the stack".into(),
            32..48 => format!("trap #{} with no handler", vector - 32),
            _ => format!("exception {vector} with no handler"),
        }
    }

    fn hint(&self, vector: u8, address: u32) -> &'static str {
        const FPU_OPCODES: std::ops::Range<u16> = 0xf200..0xf400;
        let words: Vec<u16> = (0..11).map(|index| self.word(address + 2 * index)).collect();
        let is_instruction = || {
            let text = assembler::disassemble(&words, address, &|_| None).text;
            !text.starts_with("dc.") && text != "illegal"
        };
        match vector {
            LINE_F if FPU_OPCODES.contains(&words[0]) => {
                ": it needs an FPU, which neither machine has"
            }
            _ if self.is_aga() => "",
            ILLEGAL_INSTRUCTION if is_instruction() => ": it needs the 68020 of `--machine aga`",
            // The function code says whether it was data or a jump.
            ADDRESS_ERROR if self.word(self.a(SP) + FAULT_STATUS) & 3 == 1 => {
                ", which only the 68020 of `--machine aga` can reach"
            }
            _ => "",
        }
    }
}
