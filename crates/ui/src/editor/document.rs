//! A text file that is being edited. It goes back to the disk in the encoding and with the line
//! ends that it came with, and only if nobody else has changed it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;
use host::Host;
use serde::{Deserialize, Serialize};

use crate::platform::{self, files};

/// Some 25,000 lines.
const MOST_BYTES: u64 = 1 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    /// As the scene and its errors spell it.
    pub path: PathBuf,
    pub full_path: PathBuf,
    pub draft: Draft,
    /// The file no longer holds the text that the draft started from.
    pub is_outdated: bool,
    spelling: Spelling,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// What the file held when it was last read or written.
    base: String,
}

#[derive(Clone, Copy)]
struct Spelling {
    /// Any bytes are text in Windows-1252, and come back the same. It covers the Amiga's Latin-1.
    is_utf8: bool,
    has_mark: bool,
    line_end: &'static str,
}

impl Document {
    /// `unsaved` is text that an earlier run left.
    pub fn open(path: &Path, unsaved: Option<Draft>, host: &dyn Host) -> io::Result<Self> {
        let (text, spelling) = read(path, host)?;
        let draft = unsaved.unwrap_or(Draft { base: text.clone(), text });
        let (path, full_path) = (path.to_owned(), files::full_path(path));
        let mut document = Document { path, full_path, draft, is_outdated: false, spelling };
        document.follow_file(host);
        Ok(document)
    }

    pub fn name(&self) -> String {
        host::printable_line(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft.text != self.draft.base
    }

    /// Takes over what another program has saved, unless that would lose something typed here.
    pub fn follow_file(&mut self, host: &dyn Host) {
        self.is_outdated = match read(&self.path, host) {
            Ok((text, spelling)) if !self.is_unsaved() || text == self.draft.text => {
                (self.draft, self.spelling) = (Draft { base: text.clone(), text }, spelling);
                false
            }
            Ok((text, _)) => text != self.draft.base,
            Err(cause) => cause.kind() != ErrorKind::NotFound,
        };
    }

    pub fn save(&mut self, host: &dyn Host) -> io::Result<()> {
        self.follow_file(host);
        if self.is_outdated {
            return Err(io::Error::other("it has changed on disk"));
        }
        files::replace(&self.path, &self.bytes())?;
        self.draft.base.clone_from(&self.draft.text);
        Ok(())
    }

    /// Writes the text to a new file beside its own, and goes back to what that holds.
    pub fn set_aside(&mut self, host: &dyn Host) -> io::Result<PathBuf> {
        let [stem, extension] = [self.path.file_stem(), self.path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let copy = folder.join(platform::free_name(folder, &format!("{stem}-mine"), &extension));
        files::create(&copy, &self.bytes())?;
        self.discard(host);
        Ok(copy)
    }

    pub fn discard(&mut self, host: &dyn Host) {
        self.draft.text.clone_from(&self.draft.base);
        self.follow_file(host);
    }

    /// A letter that the old encoding lacks turns the file into UTF-8.
    pub fn bytes(&self) -> Vec<u8> {
        let Spelling { is_utf8, has_mark, line_end } = self.spelling;
        let text = self.draft.text.replace('\n', line_end);
        match WINDOWS_1252.encode(&text) {
            (bytes, _, false) if !is_utf8 => bytes.into_owned(),
            _ => [if has_mark { BYTE_ORDER_MARK } else { "" }, &text].concat().into_bytes(),
        }
    }
}

fn read(path: &Path, host: &dyn Host) -> io::Result<(String, Spelling)> {
    let bytes = host.read(path, MOST_BYTES)?;
    if bytes.contains(&0) {
        return Err(io::Error::other("it is not text in UTF-8 or Latin-1"));
    }
    let utf8 = str::from_utf8(&bytes).ok();
    let text = utf8.map_or_else(|| WINDOWS_1252.decode_without_bom_handling(&bytes).0, Into::into);
    let unmarked = text.strip_prefix(BYTE_ORDER_MARK);
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let spelling = Spelling { is_utf8: utf8.is_some(), has_mark: unmarked.is_some(), line_end };
    Ok((unmarked.unwrap_or(&text).replace("\r\n", "\n").replace('\r', "\n"), spelling))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use host::Native;

    use super::*;

    fn opened(bytes: &[u8]) -> (tempfile::TempDir, Document) {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("a.s");
        fs::write(&path, bytes).unwrap();
        (folder, Document::open(&path, None, &Native).unwrap())
    }

    #[test]
    fn a_file_keeps_its_encoding_and_line_ends() {
        for (before, after) in [
            (&b"; \xe9\x81\r\n"[..], &b"; \xe9\x81\r\n\xfc\r\n"[..]),
            (b"\xef\xbb\xbfa\n", b"\xef\xbb\xbfa\n\xc3\xbc\n"),
            (b"a\r", b"a\r\xc3\xbc\r"),
        ] {
            let (_folder, mut document) = opened(before);
            document.draft.text += "ü\n";
            document.save(&Native).unwrap();
            assert_eq!(fs::read(&document.path).unwrap(), after);
        }
    }

    #[test]
    fn a_change_on_disk_and_one_typed_here_both_survive() {
        let (folder, mut document) = opened(b"first");
        fs::write(&document.path, "second").unwrap();
        document.follow_file(&Native);
        assert_eq!(document.draft.text, "second");

        document.draft.text = "typed".into();
        fs::write(&document.path, "third").unwrap();
        assert!(document.save(&Native).is_err());
        assert_eq!(document.draft.text, "typed");
        document.set_aside(&Native).unwrap();
        let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            [text("a.s"), text("a-mine.s"), document.draft.text],
            ["third", "typed", "third"]
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let (folder, real) = opened(b"old");
        fs::set_permissions(&real.path, fs::Permissions::from_mode(0o750)).unwrap();
        let link = folder.path().join("link.s");
        symlink(&real.path, &link).unwrap();
        let mut document = Document::open(&link, None, &Native).unwrap();
        document.draft.text = "new".into();
        document.save(&Native).unwrap();
        assert!(link.is_symlink() && fs::read(&real.path).unwrap() == b"new");
        assert_eq!(fs::metadata(&real.path).unwrap().permissions().mode() & 0o777, 0o750);
    }
}
