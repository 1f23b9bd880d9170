//! The disassembly of every opcode assembles back to itself.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbox_assembler::disassemble;

use super::assembled;

const ADDRESS: u32 = 0x10_0000;

/// The text and the bytes of each of 65,536 first words, with the words that `rest` gives.
fn round_trip(mut rest: impl FnMut() -> u16) -> Vec<(String, Vec<u8>, Vec<u8>)> {
    let (mut source, mut lines) = (format!(" mc68040\n org {ADDRESS}\n"), Vec::new());
    let mut address = ADDRESS;
    for opcode in 0..=u16::MAX {
        let words: Vec<u16> = [opcode].into_iter().chain((0..10).map(|_| rest())).collect();
        let instruction = disassemble(&words, address, &|_| None);
        writeln!(source, " {}", instruction.text).unwrap();
        let bytes = words.iter().flat_map(|word| word.to_be_bytes());
        lines.push((instruction.text, bytes.take(instruction.bytes as usize).collect::<Vec<_>>()));
        address += instruction.bytes;
    }
    let mut again = assembled(&source).link(0).bytes.into_iter();
    let mut take = |count| again.by_ref().take(count).collect::<Vec<_>>();
    lines.into_iter().map(|(text, bytes)| (text, take(bytes.len()), bytes)).collect()
}

#[test]
fn every_opcode_gives_its_own_bytes_again() {
    for extension in [0x0000, 0x0012] {
        for (text, again, bytes) in round_trip(|| extension) {
            assert_eq!(hex::encode(again), hex::encode(bytes), "{text}");
        }
    }
}

/// Some bits of an extension word mean nothing, such as those above a byte.
#[test]
fn with_any_extension_words_an_opcode_gives_the_same_instruction_again() {
    let (mut random, mut address) = (Xoshiro256PlusPlus::seed_from_u64(1), ADDRESS);
    for (text, again, bytes) in round_trip(|| random.random()) {
        let words: Vec<u16> =
            again.as_chunks().0.iter().map(|&it| u16::from_be_bytes(it)).collect();
        assert_eq!(again[..2], bytes[..2], "{text}");
        assert_eq!(disassemble(&words, address, &|_| None).text, text);
        address += bytes.len() as u32;
    }
}

/// Counted from the programmer's manual: all addressing modes, of all sizes that may use them.
#[test]
fn only_real_instructions_are_disassembled() {
    let count = |opcodes: std::ops::RangeInclusive<u16>| {
        let text = |opcode| disassemble(&[opcode, 0, 0, 0, 0], 0, &|_| None).text;
        opcodes.filter(|&opcode| !text(opcode).starts_with("dc.w")).count()
    };
    assert_eq!(count(0x1000..=0x1fff), 53 * 50);
    assert_eq!(count(0x2000..=0x3fff), 2 * 61 * 58);
    assert_eq!(count(0x6000..=0x7fff), 4096 + 8 * 256);
    assert_eq!(count(0xa000..=0xafff), 0);
}

#[test]
fn an_instruction_that_is_cut_short_is_data() {
    assert_eq!(disassemble(&[0x203c, 0], 0, &|_| None).text, "dc.w $203c");
}
