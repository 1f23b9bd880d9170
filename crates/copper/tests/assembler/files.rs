//! Includes, paths and encodings.

use std::fs;
use std::path::Path;

use rasterbox_copper::{Disk, assemble};
use tempfile::TempDir;

use super::{assemble_files, assert_bytes, assert_refused};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn amiga_paths_find_their_files_in_any_letter_case() {
    let main = " incdir \"dh1:Work/INC/\"\n include One.I\n incbin 'df0:demo/gfx/LOGO.raw',1,2\n \
                include /up.i\n include \"été 2.i\"";
    let folder = folder(&[
        ("src/main.s", main),
        ("src/inc/one.i", " dc.b 1\n include near.i"),
        ("src/inc/near.i", " dc.b 2"),
        ("src/Gfx/logo.RAW", "abcd"),
        ("up.i", " dc.b 3"),
        ("src/été 2.i", " dc.b 4"),
    ]);
    let assembly = assemble(folder.path().join("src/main.s"), &mut Disk).unwrap();
    assert_bytes(&assembly, "01 02 6263 03 04");
    assert_eq!(assembly.files().len(), 6);
}

#[test]
fn a_missing_file_is_named_with_its_nearest_neighbour() {
    let folder = folder(&[("main.s", " incbin lgoo.raw"), ("logo.raw", "")]);
    let error = assemble(folder.path().join("main.s"), &mut Disk).unwrap_err();
    assert!(error.to_string().contains("`lgoo.raw`; did you mean `logo.raw`"), "{error}");
    assert_eq!(error.files, [folder.path().join("main.s")]);
    assert_refused(" include mine.i", &["x.s:1:", "mine.i"]);
    assert!(assemble(Path::new("."), &mut Disk).is_err());
}

#[test]
fn a_system_include_that_is_there_is_read() {
    let files = [
        ("x.s", &b" include hardware/custom.i\n dc.w color"[..]),
        ("hardware/custom.i", b"color=7"),
    ];
    assert_bytes(&assemble_files(&files).unwrap(), "0007");
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let text = "a=1\n\tdc.w a ; grün\n\tdc.w 2\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("{text}\x0c\n\x1a").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16,
    ];
    for form in forms {
        let assembly = assemble_files(&[("x.s", &form)]).unwrap();
        assert_bytes(&assembly, "0001 0002");
        assert_eq!(assembly.locate(0).unwrap().text(), "\tdc.w a ; grün");
        assert_eq!(assembly.locate(2).unwrap().line(), 3);
    }
}

#[test]
fn a_string_gives_the_bytes_that_were_saved() {
    assert_bytes(
        &assemble_files(&[("x.s", b" dc.b '\xfc\xa0',\"\xc3\xbc\"")]).unwrap(),
        "fca0 c3bc",
    );
}
