//! Any bytes, as an executable, as a disk or as code, are refused or run with no panic.
#![no_main]

use std::sync::Arc;

use amiga_computer::{AmigaComputer, Config};
use bus::Model;
use guest::{Computer, Folder};
use libfuzzer_sys::arbitrary::{self, Arbitrary};

#[derive(Arbitrary, Debug)]
enum Kind {
    /// All that follows the first long of a hunk file.
    Executable,
    /// The blocks from the root on, of a disk whose boot block is left empty.
    FileSystem,
    /// One hunk, entered with ExecBase in a6.
    Code,
}

libfuzzer_sys::fuzz_target!(|input: (bool, Kind, &[u8])| {
    const ROOT_BLOCK: usize = 880 * 512;
    let (is_aga, kind, bytes) = input;
    let file = match kind {
        Kind::Executable => [&[0, 0, 0x03, 0xf3], bytes].concat(),
        Kind::FileSystem => [b"DOS\0", &vec![0; ROOT_BLOCK - 4][..], bytes].concat(),
        Kind::Code => {
            let longs = bytes.len() as u32 / 4 + 1;
            let head = [0x3f3, 0, 1, 0, 0, longs, 0x3e9, longs, 0x2c78_0004].map(u32::to_be_bytes);
            [head.as_flattened(), &bytes[..bytes.len() / 4 * 4]].concat()
        }
    };
    let config = Config { model: if is_aga { Model::Aga } else { Model::Ocs }, fast_kib: 0 };
    let folder = Folder::new(Arc::new(host::InMemory::default().with("/a", bytes)), "/");
    if let Ok(mut computer) = AmigaComputer::load(&file, "x", config, folder) {
        computer.run(30_000);
        let printed = computer.take_printed();
        assert_eq!(host::printable(&printed), printed);
    }
});
