//! Files that are dropped on the window, such as a source with its includes.

use std::path::{Path, PathBuf};

use host::Host;
use scene::Request;

use super::App;
use crate::platform::files;

/// What is likely to be the program, the likeliest first. An Amiga executable may have no extension.
const PROGRAMS: [&str; 9] = ["toml", "adf", "exe", "com", "lua", "s", "asm", "", "mod"];
/// No larger file is searched for the names of the others.
const MOST_SOURCE_BYTES: u64 = 1 << 20;

impl App {
    /// Opens the program among them. If they only add to the scene, that is loaded again.
    pub(super) fn take_dropped(&mut self, mut dropped: Vec<PathBuf>) {
        self.browser = None;
        let used: Vec<PathBuf> =
            self.chosen_files().iter().map(|it| files::full_path(it)).collect();
        if dropped.iter().any(|path| used.contains(&files::full_path(path))) {
            dropped.retain(|path| {
                !used.contains(&files::full_path(path)) && rank(path) < PROGRAMS.len()
            });
        }
        match program_among(&dropped, &**self.tools.library.host()) {
            Some(path) => self.open(Request::new(path)),
            None => self.reload(),
        }
    }
}

fn rank(path: &Path) -> usize {
    let extension = path.extension().unwrap_or_default();
    PROGRAMS.iter().position(|it| extension.eq_ignore_ascii_case(it)).unwrap_or(PROGRAMS.len())
}

/// Of those of the likeliest kind, one that no other names, nearest to the top folder.
fn program_among<'a>(paths: &'a [PathBuf], host: &dyn Host) -> Option<&'a PathBuf> {
    let best = paths.iter().map(|path| rank(path)).min()?;
    let likely: Vec<&PathBuf> = paths.iter().filter(|path| rank(path) == best).collect();
    let text = |path: &Path| {
        String::from_utf8_lossy(&host.read(path, MOST_SOURCE_BYTES).unwrap_or_default())
            .to_lowercase()
    };
    let texts: Vec<(&PathBuf, String)> = likely.iter().map(|&path| (path, text(path))).collect();
    let is_named = |path: &PathBuf| {
        // Lua's `require` leaves the extension out.
        let name =
            if PROGRAMS.get(best) == Some(&"lua") { path.file_stem() } else { path.file_name() };
        let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
        let loads = |line: &str| {
            line.contains(&name)
                && ["include", "require", "scene"].iter().any(|it| line.contains(it))
        };
        texts.iter().any(|(other, text)| *other != path && text.lines().any(loads))
    };
    let mut by_depth = likely.clone();
    by_depth.sort_by_key(|path| (path.components().count(), *path));
    by_depth.iter().find(|path| !is_named(path)).or(by_depth.first()).copied()
}

#[cfg(test)]
mod tests {
    use host::InMemory;

    use super::*;

    fn chosen(files: &[(&str, &str)]) -> PathBuf {
        let host =
            files.iter().fold(InMemory::default(), |host, (path, text)| host.with(path, text));
        let paths: Vec<PathBuf> = files.iter().map(|(path, _)| path.into()).collect();
        program_among(&paths, &host).unwrap().clone()
    }

    #[test]
    fn the_program_is_found_among_what_it_needs() {
        let source = ("z.S", " INCLUDE \"Lib/A.s\"\n include b.s");
        assert_eq!(chosen(&[("b.s", "; for z.S"), source, ("lib/a.s", ""), ("a.iff", "")]), *"z.S");
        assert_eq!(chosen(&[("a.lua", ""), ("b.lua", "require 'a'"), ("a.mod", "")]), *"b.lua");
        assert_eq!(chosen(&[("a.asm", ""), ("a.com", ""), ("a.lst", "")]), *"a.com");
        assert_eq!(chosen(&[("a.lua", ""), ("z.toml", "")]), *"z.toml");
        assert_eq!(chosen(&[("logo.iff", "")]), *"logo.iff");
    }
}
