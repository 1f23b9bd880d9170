//! The directives that bring in other files.

use std::path::{Path, PathBuf};

use super::diagnostic::Fault;
use super::files::{Found, host_paths};
use super::limit;
use super::line::{Line, unquote};
use super::pass::Pass;
use super::predefined::{SystemInclude, system_include};

impl Pass<'_, '_> {
    /// `incbin name,offset,length`.
    pub fn include_binary(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let operands = self.operands(line);
        let name = unquote(operands.required(0, "the file's name")?);
        let found = match self.find(name)? {
            Some(found) => found,
            // A whole program names music and pictures that its list can be run without.
            None if self.report.has_code() => {
                let message = format!("cannot find the file `{name:.200}`: it is left out");
                self.report.warn_once(name, &self.location, message);
                return Ok(());
            }
            None => return self.missing(name),
        };
        let [offset, length] = [1, 2].map(|index| operands.list.get(index).map(|n| self.count(n)));
        let (offset, length) = (offset.unwrap_or(Ok(0))?, length.unwrap_or(Ok(u32::MAX))?);
        let Some(bytes) = found.bytes.get(offset as usize..) else {
            return Fault::mistake(format!("`{name}` has only {} bytes", found.bytes.len()));
        };
        self.sections.emit(&bytes[..bytes.len().min(length as usize)], 1, &self.location)
    }

    pub fn include(&mut self, name: &str) -> Result<(), Fault> {
        match (self.find(name)?, system_include(name)) {
            (Some(found), _) => {
                let source = self.library.source(found);
                self.reader.include(source.map_err(|error| Fault::Mistake(error.to_string()))?)?;
            }
            (None, Some(SystemInclude::Hardware)) => self.symbols.includes_hardware = true,
            (None, Some(SystemInclude::Other)) => self.lacks_system_includes = true,
            (None, None) => return self.missing(name),
        }
        Ok(())
    }

    /// `incdir`.
    pub fn include_folder(&mut self, name: &str) -> Result<(), Fault> {
        for path in host_paths(name) {
            let folder = folder_of(&self.main.path).join(path);
            if !self.folders.contains(&folder) {
                self.folders.push(folder);
            }
        }
        if self.folders.len() > limit::INCLUDE_FOLDERS {
            let limit = limit::INCLUDE_FOLDERS;
            return Fault::fatal(format!("too many `incdir` folders: the limit is {limit}"));
        }
        Ok(())
    }

    fn find(&mut self, name: &str) -> Result<Option<Found>, Fault> {
        if name.is_empty() {
            return Fault::mistake("the file's name is missing");
        }
        let (main, own) = (folder_of(&self.main.path), folder_of(self.location.file()));
        self.library.find(&[&[main], &self.folders[..], &[own]].concat(), name)
    }

    fn missing(&mut self, name: &str) -> Result<(), Fault> {
        if self.report.has_error() {
            return Ok(());
        }
        let hint = self.library.suggest(&folder_of(self.location.file()), name);
        Fault::mistake(format!("cannot find the file `{name:.200}`{hint}"))
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().map(Path::to_owned).unwrap_or_default()
}
