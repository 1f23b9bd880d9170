//! Any text is refused or becomes an executable, and any words disassemble to text that
//! assembles to the same instruction.
#![no_main]

use std::path::Path;

use assembler::{Options, assemble, assemble_text, disassemble};

const ADDRESS: u32 = 0x10_0000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match assemble("x.s", &mut |_: &Path| Ok(bytes.to_vec()), &Options::default()) {
        Ok(program) => assert!(program.executable().starts_with(&[0, 0, 3, 0xf3])),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    let text = instruction(bytes);
    let source = format!(" mc68040\n org {ADDRESS}\n {text}");
    assert_eq!(instruction(&assemble_text("x.s", &source).unwrap().link(0).bytes), text);
});

fn instruction(bytes: &[u8]) -> String {
    let words = bytes.as_chunks().0.iter().take(11).map(|&word| u16::from_be_bytes(word));
    disassemble(&words.collect::<Vec<_>>(), ADDRESS, &|_| None).text
}
