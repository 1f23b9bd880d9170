//! Any bytes are refused or assembled, and their disassembly assembles back to them.
#![no_main]

use std::path::Path;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = copper::assemble("x.s", &mut |_: &Path| Ok(bytes.to_vec())) {
        assert!(!error.to_string().is_empty());
    }
    let bytes = &bytes[..bytes.len().min(64)];
    let listing = copper::disassemble(bytes);
    let assembly = copper::assemble("x.s", &mut |_: &Path| Ok(listing.clone().into())).unwrap();
    assert_eq!(assembly.bytes(), bytes);
});
