//! Any bytes, as a .COM file, an MZ file or their listing, are refused or run with no panic.
#![no_main]

use std::sync::Arc;

use guest::{Computer, Folder, Input};
use pc::{Config, Pc};

libfuzzer_sys::fuzz_target!(|input: (bool, &[u8], &[u8])| {
    let (is_mz, listing, bytes) = input;
    let file = [if is_mz { &b"MZ"[..] } else { b"" }, bytes].concat();
    let folder = Folder::new(Arc::new(host::InMemory::default().with("/a.lst", listing)), "/");
    if let Ok(mut pc) = Pc::load(&file, "a.com", Config { cycles: 5000 }, folder) {
        pc.enable_audio(8000);
        pc.input(Input::Press("enter".parse().unwrap()));
        pc.input(Input::MouseMove(9, 9));
        pc.run(20_000);
        let printed = pc.take_printed();
        assert_eq!(host::printable(&printed), printed);
    }
});
