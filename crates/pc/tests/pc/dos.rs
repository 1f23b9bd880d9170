//! The calls of DOS, and all that a program cannot do to its host.

use bus::Bus;
use guest::{Computer, Status};
use host::InMemory;
use rasterbox_pc::{Config, Pc};

use super::code::*;
use super::{Drive, load, load_from};

fn printing(text: &[u8]) -> Pc {
    load(&[&with_data(&[&mov(DX, DATA), &int(0x21, 0x0900), &int(0x21, 0x4c07)], &[text, b"$"])])
}

/// Makes a call with a path at DS:DX, and then `more`. SI is `ffff` if the last call failed.
fn with_path(ax: u16, path: &str, more: &[&[u8]]) -> Pc {
    let host = InMemory::default()
        .with("here/Data.bin", "0123456789")
        .with("here/art/title.pcx", "picture")
        .with("secret.txt", "secret")
        .with("/etc/passwd", "secret");
    let code: [&[u8]; 5] = [&mov(DX, DATA), &int(0x21, ax), &more.concat(), &[0x19, 0xf6], SPIN];
    load_from(host, &with_data(&code, &[path.as_bytes(), &[0]]), Config::default())
        .unwrap()
        .after(2)
}

fn read_file(path: &str) -> Pc {
    with_path(
        0x3d00,
        path,
        &[&[0x72, 12, 0x93], &mov(DX, RESULTS), &mov(CX, 7), &int(0x21, 0x3f00)],
    )
}

#[test]
fn text_is_printed_and_shown_and_stays_after_the_end() {
    let mut pc = printing(b"\xdb ok\r\n\x82").after(3);
    assert_eq!((pc.take_printed(), pc.status()), ("█ ok\né".into(), &Status::Ended(7)));
    assert_eq!([0, 4, 160].map(|offset| pc.peek(0xb_8000 + offset).unwrap()), [0xdb, b'o', 0x82]);
    let frame = pc.chips().frame();
    assert_eq!((frame.width(), frame.height()), (720, 400));
    assert_eq!([frame.pixel(8, 15), frame.pixel(9, 15)], [0xaa_aaaa, 0]);
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let all: Vec<u8> = (0..=u8::MAX).filter(|&code| code != b'$').collect();
    let printed = printing(&all).after(3).take_printed();
    assert!(printed.contains("xyz") && printed.contains('←'));
    assert_eq!(printed.matches(char::is_control).collect::<String>(), "\t\n");
    let warnings = read_file("\x1b[2J\x07\n.txt").take_warnings();
    assert!(warnings.len() == 1 && !warnings[0].contains(char::is_control), "{warnings:?}");
}

#[test]
fn a_line_is_read_with_its_corrections() {
    let pc = load(&[&with_data(&[&mov(DX, DATA), &int(0x21, 0x0a00), RET], &[&[4]])]);
    let pc = pc.typing("a x backspace b c d enter");
    assert_eq!(
        (&pc.bytes(DATA.into(), 6)[..], pc.status()),
        (&b"\x04\x03abc\r"[..], &Status::Ended(0))
    );
}

#[test]
fn files_are_read_in_any_case_and_from_folders_below() {
    for (path, wanted) in [
        ("DATA.BIN", "0123456"),
        ("c:\\art\\..\\data.bin", "0123456"),
        ("ART\\TITLE.PCX", "picture"),
        ("./art/title.pcx", "picture"),
    ] {
        assert_eq!(read_file(path).bytes(RESULTS.into(), 7), wanted.as_bytes(), "{path}");
    }
    let from_end = [mov(CX, 0xffff), mov(DX, 0xfffd), int(0x21, 0x4202)].concat();
    let pc =
        with_path(0x3d00, "data.bin", &[&[0x93], &from_end, &mov(DX, RESULTS), &int(0x21, 0x3f00)]);
    assert_eq!((pc.get("ax"), &pc.bytes(RESULTS.into(), 4)[..]), (3, &b"789\0"[..]));
}

#[test]
fn nothing_outside_the_folder_can_be_read() {
    for path in [
        "..\\secret.txt",
        "../secret.txt",
        "art\\..\\..\\secret.txt",
        "\\..\\secret.txt",
        "/etc/passwd",
        "d:..\\secret.txt",
        "...\\secret.txt",
    ] {
        let mut pc = read_file(path);
        assert_eq!((pc.get("si"), pc.bytes(RESULTS.into(), 7)), (0xffff, vec![0; 7]), "{path}");
        assert!(pc.take_warnings()[0].contains("cannot open"), "{path}");
        assert_eq!(with_path(0x4300, path, &[]).get("si"), 0xffff, "{path}");
    }
    // Going up from the root stays there, as in DOS.
    let pc = with_path(0x3b00, "..\0secret.txt", &[&mov(DX, DATA + 3), &int(0x21, 0x3d00)]);
    assert_eq!([pc.get("si"), pc.get("ax")], [0xffff, 2]);
}

#[test]
fn every_way_to_change_a_file_is_denied() {
    let write: [&[u8]; 3] = [&[0x93], &mov(CX, 1), &int(0x21, 0x4000)];
    let calls =
        [0x3900, 0x3a00, 0x3c00, 0x4100, 0x4301, 0x5600, 0x5a00, 0x5b00].map(|ax| (ax, &[][..]));
    for (ax, more) in calls.into_iter().chain([(0x3d02, &write[..])]) {
        let mut pc = with_path(ax, "data.bin", more);
        assert_eq!([pc.get("si"), pc.get("ax")], [0xffff, 5], "{ax:x}");
        assert!(pc.take_warnings()[0].ends_with("but it may only read"));
    }
}

#[test]
fn memory_is_handed_out_at_dosbox_s_segments() {
    let allocate = |size| [mov(BX, size), int(0x21, 0x4800), STOSW.into()].concat();
    let shrink = [mov(BX, 0x1000), int(0x21, 0x4a00)].concat();
    let free_first = [&[0x06, 0x68, 0x93, 0x11, 0x07][..], &int(0x21, 0x4900), &[0x07]].concat();
    let steps = [
        allocate(1),
        shrink,
        allocate(0xfa0),
        allocate(16),
        free_first,
        allocate(8),
        allocate(0xffff),
    ];
    let pc = load(&[&mov(DI, RESULTS), &steps.concat(), SPIN]).after(1);
    let wanted = [8u16, 0x1193, 0x2134, 0x1193, 8].map(u16::to_le_bytes);
    assert_eq!((pc.bytes(RESULTS.into(), 10), pc.get("bx")), (wanted.concat(), 0x9fff - 0x2145));
}

#[test]
fn what_is_not_emulated_stops_the_program_by_name() {
    let cases: [(&[u8], &str); 8] = [
        (
            &int(0x21, 0x4b00),
            "the program calls int 21h, function 4bh (run another program), which is not emulated, at 0192:0103",
        ),
        (&int(0x67, 0x4000), "int 67h, function 40h (expanded memory)"),
        (&int(0x10, 0x4f02), "int 10h, function 4fh (VESA graphics)"),
        (&int(0x10, 0x0069), "set video mode 69h"),
        (
            &[0x0f, 0x20, 0xc0, 0x40, 0x0f, 0x22, 0xc0],
            "protected mode, but only real mode is emulated, at 0192:0104",
        ),
        (&[0x90, 0xf7, 0xf3], "a division by zero, or with too large a result, at 0192:0101"),
        (&[0x0f, 0x77], "`emms` needs more than a 386"),
        (&[0xff, 0xff], "the bytes ff ff are no instruction"),
    ];
    for (code, cause) in cases {
        let pc = load(&[code]).after(2);
        assert!(pc.cause().contains(cause), "{}", pc.cause());
        assert_eq!(pc.chips().beam().frame, 2);
    }
}

#[test]
fn a_program_can_handle_its_own_faults() {
    let pc = load(&[&with_data(&[&hook(0x06), &[0xff, 0xff]], &[&mov(SI, 77), SPIN])]);
    assert_eq!(pc.after(1).get("si"), 77);
}
