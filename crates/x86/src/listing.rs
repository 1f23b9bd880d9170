//! Machine code as `iced-x86` reads it, and as NASM source.

use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, NasmFormatter};

pub const LONGEST_INSTRUCTION: usize = 15;

pub(crate) fn read_instruction(bytes: &[u8], ip: u16) -> Instruction {
    // As DOSBox does, let `lock` stand before anything.
    let options = DecoderOptions::NO_INVALID_CHECK | DecoderOptions::OLD_FPU;
    Decoder::with_ip(16, bytes, ip.into(), options).decode()
}

/// The instruction that `bytes` start with, at the offset `ip`, and its length.
pub fn disassemble(bytes: &[u8; LONGEST_INSTRUCTION], ip: u16) -> (String, u32) {
    let instruction = read_instruction(bytes, ip);
    if instruction.is_invalid() {
        return (format!("db {:#04x}", bytes[0]), 1);
    }
    let mut formatter = NasmFormatter::new();
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);
    options.set_space_after_operand_separator(true);
    let mut text = String::new();
    formatter.format(&instruction, &mut text);
    (text, instruction.len() as u32)
}
