//! What follows the `#` of a link: a scene, its settings, a frame, and the files that it needs.
//!
//! People keep links, so every later release must read these.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use scene::{Library, Request};

/// Browsers take more, but chats and mail programs do not.
pub const MOST_CHARACTERS: usize = 32_000;
/// Of all its files, unpacked.
pub const MOST_BYTES: u64 = 1 << 20;
/// An hour of a VGA.
pub const LAST_FRAME: u64 = 252_000;

#[derive(Debug, Default, PartialEq)]
pub struct Link {
    pub request: Request,
    pub frame: u64,
    pub view: View,
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Playing,
    Paused,
    Debugger,
}

impl Link {
    /// A file that equals a built-in one goes by that one's name.
    pub fn write(&self, library: &Library) -> String {
        let Request { scene, machine, seed, settings, .. } = &self.request;
        let mut pairs = vec![("scene", scene.display().to_string())];
        pairs.extend(machine.map(|model| ("machine", model.to_string())));
        pairs.extend(seed.map(|seed| ("seed", seed.to_string())));
        pairs.extend(settings.iter().map(|(name, value)| ("set", format!("{name}={value}"))));
        pairs.extend((self.frame > 0).then(|| ("frame", self.frame.to_string())));
        match self.view {
            View::Playing => {}
            View::Paused => pairs.push(("view", "paused".into())),
            View::Debugger => pairs.push(("view", "debugger".into())),
        }
        for (path, bytes) in &self.files {
            pairs.push(match library.path_of(bytes) {
                Some(built_in) => ("copy", format!("{}*{built_in}", path.display())),
                None => ("file", format!("{}*{}", path.display(), pack(bytes))),
            });
        }
        let text = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        // These need no escape where they stand, and read better without.
        text.replace("%2F", "/").replace("%3D", "=")
    }

    pub fn read(text: &str, library: &Library) -> Result<Link, String> {
        if text.len() > MOST_CHARACTERS {
            return Err(format!("it is too long: the limit is {MOST_CHARACTERS} characters"));
        }
        let mut link = Link::default();
        for (key, value) in form_urlencoded::parse(text.as_bytes()) {
            link.take(&key, &value, library).map_err(|cause| format!("`{key}`: {cause}"))?;
        }
        if link.request.scene.as_os_str().is_empty() {
            return Err("it names no scene".into());
        }
        Ok(link)
    }

    fn take(&mut self, key: &str, value: &str, library: &Library) -> Result<(), String> {
        let number = || value.parse::<u64>().map_err(|_| "expected a whole number");
        match key {
            "scene" => self.request.scene = value.into(),
            "machine" => self.request.machine = Some(value.parse().map_err(|it| format!("{it}"))?),
            "seed" => self.request.seed = Some(number()?),
            "set" => {
                let (name, value) = value.split_once('=').ok_or("expected NAME=VALUE")?;
                self.request.settings.push((name.into(), value.into()));
            }
            "frame" if number()? > LAST_FRAME => return Err(format!("the limit is {LAST_FRAME}")),
            "frame" => self.frame = number()?,
            "view" if value == "paused" => self.view = View::Paused,
            "view" if value == "debugger" => self.view = View::Debugger,
            "view" => return Err("expected paused or debugger".into()),
            "file" | "copy" => {
                let (path, content) = value.rsplit_once('*').ok_or(CUT)?;
                let used: u64 = self.files.iter().map(|(_, bytes)| bytes.len() as u64).sum();
                let bytes = match key {
                    "file" => unpack(content)?,
                    _ => library.file(content).ok_or("there is no such built-in file")?.to_vec(),
                };
                if used + bytes.len() as u64 > MOST_BYTES {
                    return Err(format!("the limit for all files is {} MiB", MOST_BYTES >> 20));
                }
                self.files.push((inside(path)?, bytes));
            }
            _ => return Err("a link has no such part".into()),
        }
        Ok(())
    }

    /// The same scene, with its files below `folder`.
    pub fn moved_to(&self, folder: &Path) -> Request {
        let is_carried = |path: &Path| self.files.iter().any(|(carried, _)| carried == path);
        let mut request = self.request.clone();
        if is_carried(&request.scene) {
            request.scene = folder.join(&request.scene);
        }
        for (_, value) in request.settings.iter_mut().filter(|(_, it)| is_carried(it.as_ref())) {
            *value = folder.join(&value).display().to_string();
        }
        request
    }
}

const CUT: &str = "it is cut short or damaged";

fn inside(path: &str) -> Result<PathBuf, String> {
    let is_plain = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let plain = Some(path.into()).filter(|_| is_plain && !path.is_empty());
    plain.ok_or_else(|| format!("`{path}` is no path inside a folder"))
}

fn pack(bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    let read = DeflateEncoder::new(bytes, Compression::best()).read_to_end(&mut packed);
    read.expect("it reads from memory");
    BASE64_URL_SAFE_NO_PAD.encode(packed)
}

/// Stops one byte past the limit.
fn unpack(text: &str) -> Result<Vec<u8>, &'static str> {
    let (packed, mut bytes) = (BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|_| CUT)?, Vec::new());
    DeflateDecoder::new(&*packed).take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|_| CUT)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use bus::Model;

    use super::*;

    fn library() -> Library {
        Library::from_iter([("roms/lua/shared.lua".to_owned(), &b"return 1"[..])])
    }

    fn refusal(text: &str) -> String {
        Link::read(text, &library()).unwrap_err()
    }

    /// The file was packed by Python's `zlib` and `base64`.
    #[test]
    fn a_link_of_the_first_format_opens() {
        let text = "scene=a/b.lua&machine=ocs&seed=7&set=text=1+%26+2&frame=30&view=paused\
                    &file=a/b.lua*KyjKzCvRMNQEAA&copy=a/c.lua*roms/lua/shared.lua";
        let request = Request::new("a/b.lua").on(Model::Ocs).set("text", "1 & 2");
        let link = Link {
            request: Request { seed: Some(7), ..request },
            frame: 30,
            view: View::Paused,
            files: vec![
                ("a/b.lua".into(), "print(1)".into()),
                ("a/c.lua".into(), "return 1".into()),
            ],
        };
        assert_eq!(Link::read(text, &library()).as_ref(), Ok(&link));
        assert_eq!(link.write(&library()), text);
    }

    #[test]
    fn any_name_and_any_bytes_come_back() {
        let name = "é *&=%2F#+.lua";
        let files = vec![(name.into(), (0..=255).collect())];
        let link = Link { request: Request::new(name).set("a", "=%3D"), files, ..Link::default() };
        assert_eq!(Link::read(&link.write(&library()), &library()), Ok(link));
    }

    #[test]
    fn a_link_that_is_cut_inside_a_file_is_refused() {
        let files = vec![("a.lua".into(), "for i = 1, 9 do print(i) end\n".repeat(9).into())];
        let text =
            Link { request: Request::new("a.lua"), files, ..Link::default() }.write(&library());
        for end in text.find("file").unwrap() + 1..text.len() - 1 {
            assert!(Link::read(&text[..end], &library()).is_err(), "{}", &text[..end]);
        }
    }

    #[test]
    fn no_changed_letter_makes_a_link_panic_or_leave_its_folder() {
        let text = "scene=a&set=b=1&frame=3&file=a/b*KyjKzCvRMNQEAA&copy=c*roms/lua/shared.lua";
        for (at, letter) in (0..text.len()).flat_map(|at| ('\0'..='ÿ').map(move |it| (at, it))) {
            let changed = format!("{}{letter}{}", &text[..at], &text[at + 1..]);
            let files = Link::read(&changed, &library()).map(|link| link.files).unwrap_or_default();
            assert!(files.iter().all(|(path, _)| !path.has_root()), "{changed}");
        }
    }

    #[test]
    fn mistakes_and_limits_name_their_part() {
        assert_eq!(refusal("frame=3"), "it names no scene");
        assert_eq!(refusal("scene=a&frame=x"), "`frame`: expected a whole number");
        assert_eq!(refusal("scene=a&frame=252001"), "`frame`: the limit is 252000");
        assert!(refusal("scene=a&file=../x*AwA").contains("no path inside a folder"));
        assert!(refusal("scene=a&file=/x*AwA").contains("no path inside a folder"));
        assert!(refusal(&"a".repeat(32_001)).contains("32000 characters"));
        let half = format!("&file=a*{}", pack(&vec![0; 600_000]));
        assert!(refusal(&format!("scene=a{half}{half}")).contains("1 MiB"));
    }
}
