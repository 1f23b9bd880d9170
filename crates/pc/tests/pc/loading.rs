//! .COM and MZ files, and listings.

use guest::{Computer, Status};
use host::InMemory;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rasterbox_pc::{Config, Kind, Pc};

use super::code::*;
use super::{Drive, SEGMENT, load, load_from};

const PROGRAM: &[u8] = include_bytes!("listing/demo.com");
const LISTING: &str = include_str!("listing/demo.lst");

fn try_load(bytes: &[u8]) -> Result<Pc, String> {
    load_from(InMemory::default(), bytes, Config::default())
}

/// A paragraph of data, and then code that loads the data's segment into BX.
fn mz() -> Vec<u8> {
    let header: [u16; 16] = [0x5a4d, 53, 1, 1, 2, 0x20, 0x30, 0x10, 0x200, 0, 0, 1, 0x1c, 0, 1, 1];
    [&header.map(u16::to_le_bytes).concat(), &[7; 16][..], &mov(BX, 0), SPIN].concat()
}

fn with_listing(listing: &str, has_source: bool) -> Pc {
    let host = InMemory::default().with("here/demo.lst", listing);
    let host = if has_source { host.with("here/demo.asm", "") } else { host };
    load_from(host, PROGRAM, Config::default()).unwrap()
}

fn line_at(pc: &Pc, offset: u32) -> (&str, u32) {
    let origin = pc.symbols().line_at(SEGMENT + offset).unwrap();
    (origin.file(), origin.line())
}

#[test]
fn a_com_file_starts_as_in_dosbox_and_ends_with_ret() {
    let pc = load(&[RET]);
    let names = ["ax", "bx", "cx", "dx", "si", "di", "bp", "sp", "cs", "ss", "fs", "ip"];
    let values = [0, 0, 0xff, 0x192, 0x100, 0xfffe, 0x91c, 0xfffe, 0x192, 0x192, 0, 0x100];
    assert_eq!(names.map(|name| pc.get(name)), values);
    assert_eq!((pc.bytes(0, 4), pc.flags()), (vec![0xcd, 0x20, 0xff, 0x9f], "I".into()));
    assert_eq!(pc.after(1).status(), &Status::Ended(0));
}

#[test]
fn an_mz_file_is_relocated() {
    let pc = try_load(&mz()).unwrap().after(1);
    assert_eq!(
        ["bx", "cs", "ss", "sp", "ds"].map(|it| pc.get(it)),
        [0x1a2, 0x1a3, 0x1b2, 0x200, 0x192]
    );
    // Its memory ends after its one page, less the header, and the 30h paragraphs that it asks for.
    assert_eq!(pc.bytes(2, 2), (0x1a2u16 + 30 + 0x30).to_le_bytes());
}

#[test]
fn files_are_told_apart() {
    assert_eq!(Kind::of(b"MZ", "a.com"), Some(Kind::Mz));
    assert_eq!(Kind::of(b"\xb0\x13", "A.COM"), Some(Kind::Com));
    assert_eq!(Kind::of(b"\0\0\x03\xf3", "amiga.exe"), None);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let changed = |offset: usize, value: u16| {
        let mut file = mz();
        file[offset..][..2].copy_from_slice(&value.to_le_bytes());
        file
    };
    let windows = [&changed(0x18, 0x40)[..], &[0; 7], b"\x40\0\0\0PE\0\0"].concat();
    for (file, cause) in [
        (vec![], "empty"),
        (vec![0x90; 65_279], "a .COM file may have 65278"),
        (b"MZ\0\0".into(), "ends inside its MZ header"),
        (changed(0x04, 9), "cut short: it has 53 of its 4149 bytes"),
        (changed(0x06, 99), "ends inside its relocations"),
        (changed(0x08, 99), "no room for code"),
        (changed(0x0a, 0xf000), "needs 961 KiB of memory"),
        (windows, "for Windows"),
    ] {
        let error = try_load(&file).err().unwrap_or_default();
        assert!(error.contains(cause), "{error:?}, not {cause}");
    }
    assert!(load_from(InMemory::default(), RET, Config { cycles: 0 }).is_err());
}

#[test]
fn a_listing_gives_labels_and_lines() {
    for listing in [LISTING.into(), LISTING.replace('\n', "\r\n")] {
        let pc = with_listing(&listing, true);
        let labels: Vec<_> = pc.symbols().labels().map(|(at, name)| (name, at - SEGMENT)).collect();
        let code = [("start", 0x100), ("routine", 0x102), ("main", 0x104), ("main.spin", 0x106)];
        assert_eq!(
            labels,
            [&code[..], &[("value", 0x148), ("buffer", 0x14c), ("after", 0x278)]].concat()
        );
        assert_eq!(line_at(&pc, 0x103), ("here/routine.inc", 3));
        let lines = [0x100, 0x105, 0x110, 0x11b, 0x11c].map(|offset| line_at(&pc, offset));
        assert_eq!(lines, [6, 9, 10, 12, 14].map(|line| ("here/demo.asm", line)));
        assert_eq!(pc.disassemble(SEGMENT + 0x11c), ("mov ax, [0x148]".into(), 3));
        let pc = pc.after(1);
        assert!(matches!(pc.status(), Status::Stopped { origin: Some(it), .. } if it.line() == 15));
    }
}

#[test]
fn without_the_source_lines_are_those_of_the_listing() {
    let pc = with_listing(LISTING, false);
    let (file, line) = line_at(&pc, 0x11c);
    assert_eq!(file, "here/demo.lst");
    assert!(LISTING.lines().nth(line as usize - 1).unwrap().ends_with("mov ax, [value]"));
}

#[test]
fn a_stale_listing_is_left_out_with_a_warning() {
    for listing in [&LISTING.replace("CD13", "CD10"), "Turbo Assembler  Version 3.1"] {
        let mut pc = with_listing(listing, true);
        assert_eq!(pc.symbols().labels().count(), 0);
        assert!(pc.take_warnings()[0].starts_with("here/demo.lst is not NASM's listing"));
    }
}

#[test]
fn sources_are_found_in_any_case_and_an_edit_since_nasm_ran_is_told() {
    let source = include_str!("listing/demo.asm");
    let with_source = |source: &str| {
        let host = InMemory::default().with("here/DEMO.LST", LISTING).with("here/ROUTINE.INC", "");
        load_from(host.with("here/DEMO.ASM", source), PROGRAM, Config::default()).unwrap()
    };
    let mut pc = with_source(&source.replace('\n', " ; new\r\n"));
    assert_eq!([0x100, 0x103].map(|at| line_at(&pc, at).0), ["here/DEMO.ASM", "here/ROUTINE.INC"]);
    assert_eq!(pc.take_warnings(), [""; 0]);
    let warnings = with_source(&format!("\n\n{source}")).take_warnings();
    assert!(warnings[0].starts_with("here/DEMO.ASM:6: this has changed"), "{warnings:?}");
}

#[test]
fn damaged_headers_and_listings_never_panic() {
    let mut loaded = 0;
    for seed in 0..150 {
        let mut random = Random::seed_from_u64(seed);
        let (mut file, mut listing) = (mz(), LISTING.as_bytes().to_vec());
        file[random.random_range(2..32)] = random.random();
        for _ in 0..30 {
            let index = random.random_range(0..listing.len());
            listing[index] = b"0F<> \n[h\xff"[random.random_range(0..9)];
        }
        let host = InMemory::default().with("here/demo.lst", listing);
        loaded += u32::from(load_from(host, &file, Config::default()).is_ok());
    }
    assert!((30..150).contains(&loaded));
}
