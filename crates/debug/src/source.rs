//! From a copper instruction's address back to its source, where there is any.

use std::fmt;
use std::sync::Arc;

use bus::Origin;
use copper::Assembly;
use scene::Scene;

#[derive(Clone, Default)]
pub struct SourceMap {
    assembly: Option<Arc<Assembly>>,
    /// The CPU does nothing but load the program.
    pub(crate) is_image: bool,
    hides_folders: bool,
}

/// What a finding or an answer points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A copper instruction.
    Copper(u32),
    /// A line of a script, trace or built-in effect.
    Cpu(Origin),
}

/// A line of a file. It displays as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    pub text: String,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl SourceMap {
    pub fn of(scene: &Scene) -> Self {
        SourceMap { assembly: scene.assembly(), is_image: scene.is_image(), hides_folders: false }
    }

    /// The same map, giving [names](Self::name) that fit a narrow panel.
    pub fn without_folders(&self) -> Self {
        SourceMap { hides_folders: true, ..self.clone() }
    }

    pub fn assembly(&self) -> Option<&Assembly> {
        self.assembly.as_deref()
    }

    /// The line that gave an address. For a macro, that is the line which called it.
    pub fn line(&self, address: u32) -> Option<SourceLine> {
        let location = self.assembly()?.locate(address)?.call_site();
        let text = location.text().split_whitespace().collect::<Vec<_>>().join(" ");
        Some(SourceLine {
            file: location.file().display().to_string(),
            line: location.line(),
            text,
        })
    }

    /// The label at exactly this address.
    pub fn label(&self, address: u32) -> Option<&str> {
        let (name, distance) = self.assembly()?.label_before(address)?;
        (distance == 0).then_some(name)
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.assembly().into_iter().flat_map(Assembly::labels).map(|(name, _)| name)
    }

    /// A number, or the address of a label.
    pub fn address_of(&self, name: &str) -> Result<u32, String> {
        if name.starts_with(|first: char| first == '$' || first.is_ascii_digit()) {
            return crate::number(name);
        }
        self.assembly().and_then(|assembly| assembly.label(name)).ok_or_else(|| {
            format!("no label is called `{name}`{}", bus::suggestion(name, self.labels()))
        })
    }

    /// An address by the label before it: `bars` or `bars+8`.
    pub fn symbolic(&self, address: u32) -> Option<String> {
        match self.assembly()?.label_before(address)? {
            (name, 0) => Some(name.to_owned()),
            (name, distance) => Some(format!("{name}+{distance}")),
        }
    }

    /// `bars.s:12 ($000010)`, or only the address, or the CPU's line.
    pub fn name(&self, place: &Place) -> String {
        let name = match place {
            Place::Cpu(origin) => origin.to_string(),
            Place::Copper(address) => match self.line(*address) {
                Some(line) => format!("{line} (${address:06x})"),
                None => format!("${address:06x}"),
            },
        };
        if self.hides_folders { file_name(&name).to_owned() } else { name }
    }
}

/// What follows a path's last slash, or the one before if that alone would be `mod.rs`.
pub fn file_name(path: &str) -> &str {
    let mut names = path.rmatch_indices(['/', '\\']).map(|(at, _)| &path[at + 1..]);
    names.find(|name| !name.starts_with("mod.rs")).unwrap_or(path)
}
