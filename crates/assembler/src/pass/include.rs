//! The directives that bring in other files.

use std::path::{Path, PathBuf};

use super::state::Pass;
use crate::diagnostic::Fault;
use crate::iff::Picture;
use crate::limit;
use crate::system::{self, Include};
use crate::text::files::{Found, has_drive, host_paths};
use crate::text::line::{self, Line};

impl Pass<'_, '_> {
    /// `incbin name,offset,length`.
    pub fn include_binary(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let (name, operands) = (line.name(), self.operands(line).list);
        let Some(found) = self.find_data(name)? else { return Ok(()) };
        let [offset, length] = [1, 2].map(|index| operands.get(index).map(|n| self.count(n)));
        let (offset, length) = (offset.unwrap_or(Ok(0))?, length.unwrap_or(Ok(u32::MAX))?);
        let Some(bytes) = found.bytes.get(offset as usize..) else {
            return Fault::mistake(format!("`{name}` has only {} bytes", found.bytes.len()));
        };
        self.emit_bytes(&bytes[..bytes.len().min(length as usize)])
    }

    /// `inciff name,RB|RN,N|B|A,ECS|AGA` gives the planes, interleaved or not, with no colours or
    /// with them before or after. `inciffp name,12|24` gives the colours.
    pub fn include_picture(&mut self, line: &Line<'_>, with_planes: bool) -> Result<(), Fault> {
        let Some(found) = self.find_data(line.name())? else { return Ok(()) };
        let picture = Picture::read(&found.bytes).map_err(|cause| {
            Fault::Mistake(format!("cannot read `{:.200}`: {cause}", line.name()))
        })?;
        let (mut interleaved, mut deep) = (true, false);
        let (mut before, mut after) = (!with_planes, false);
        for option in &line::operands(line.rest).list[1..] {
            match (option.to_ascii_uppercase().as_str(), with_planes) {
                ("RB" | "N", true) | ("ECS" | "12", _) => {}
                ("RN", true) => interleaved = false,
                ("B", true) => before = true,
                ("A", true) => after = true,
                ("AGA" | "24", _) => deep = true,
                _ => return Fault::mistake(format!("unknown option `{option:.20}`")),
            }
        }
        let color = |&[red, green, blue]: &[u8; 3]| match deep {
            true => vec![0, red, green, blue],
            false => vec![red >> 4, green & 0xf0 | blue >> 4],
        };
        let colors: Vec<u8> = picture.colors.iter().flat_map(color).collect();
        let planes = if with_planes { picture.planes(interleaved) } else { Vec::new() };
        // Unpacking is work that the limit on the output does not see.
        self.reader.charge_bytes(found.bytes.len() + picture.size())?;
        let parts = [(before, &colors), (true, &planes), (after, &colors)];
        parts.iter().filter(|part| part.0).try_for_each(|part| self.emit_bytes(part.1))
    }

    /// AsmOne's `>extern name,address,length` loads a file once the source is assembled.
    pub fn load_later(&mut self, _: &Line<'_>) -> Result<(), Fault> {
        let message = "`>extern` loads nothing here: use `incbin` to bring the file in";
        self.report.warn_once(">extern", &self.location, message);
        Ok(())
    }

    pub fn include(&mut self, name: &str) -> Result<(), Fault> {
        match (self.find(name)?, system::include(name)) {
            (Some(found), _) => self.read(found),
            (None, Some(Include::Hardware)) => {
                self.symbols.includes_hardware = true;
                Ok(())
            }
            (None, Some(include)) => {
                if include == Include::Absent {
                    self.report.absent_system_include.get_or_insert_with(|| name.to_owned());
                }
                if std::mem::replace(&mut self.symbols.includes_system, true) {
                    return Ok(());
                }
                let (path, text) = system::MACROS;
                self.read(Found { path: path.into(), bytes: text.as_bytes().into() })
            }
            (None, None) => {
                self.report.note_missing_include();
                self.missing(name)
            }
        }
    }

    /// `incdir`.
    pub fn include_folder(&mut self, name: &str) -> Result<(), Fault> {
        let main = folder_of(&self.main.path);
        for path in host_paths(name) {
            let folder = if has_drive(&path) { path.clone() } else { main.join(&path) };
            if self.folders.contains(&folder) {
                continue;
            }
            self.folders.push(folder);
            if name.contains(':') && !has_drive(&path) {
                self.folders_above.extend(folders_above(&main).map(|above| above.join(&path)));
            }
        }
        if self.folders.len() > limit::INCLUDE_FOLDERS {
            let limit = limit::INCLUDE_FOLDERS;
            return Fault::fatal(format!("too many `incdir` folders: the limit is {limit}"));
        }
        Ok(())
    }

    fn read(&mut self, found: Found) -> Result<(), Fault> {
        let source = self.library.source(found);
        self.reader.include(source.map_err(|error| Fault::Mistake(error.to_string()))?)
    }

    /// A whole program names music and pictures that its list can be run without.
    fn find_data(&mut self, name: &str) -> Result<Option<Found>, Fault> {
        let found = self.find(name)?;
        if found.is_none() && self.skips_code() {
            let message = format!("cannot find the file `{name:.200}`: it is left out");
            self.report.warn_once(name, &self.location, message);
        } else if found.is_none() {
            self.missing(name)?;
        }
        Ok(found)
    }

    fn find(&mut self, name: &str) -> Result<Option<Found>, Fault> {
        if name.is_empty() {
            return Fault::mistake("the file's name is missing");
        }
        let (main, own) = (folder_of(&self.main.path), folder_of(self.location.file()));
        let above = Vec::from_iter(folders_above(&main).filter(|_| name.contains(':')));
        let asked = &self.options.include_folders[..];
        let folders = [&[main], asked, &self.folders, &[own], &above, &self.folders_above];
        self.library.find(&folders.concat(), name)
    }

    fn missing(&mut self, name: &str) -> Result<(), Fault> {
        if self.report.is_full() {
            return Ok(());
        }
        let hint = match self.library.suggest(&folder_of(self.location.file()), name) {
            none if none.is_empty() => "; if it is in another folder, name that with `-I`".into(),
            hint => hint,
        };
        Err(Fault::Missing(format!("cannot find the file `{name:.200}`{hint}")))
    }
}

/// A volume often was the whole project, of which the source has one folder.
fn folders_above(folder: &Path) -> impl Iterator<Item = PathBuf> {
    ["..", "../.."].into_iter().map(|up| folder.join(up))
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().map(Path::to_owned).unwrap_or_default()
}
