//! From an address back to its label and its source, where there are any.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use bus::Origin;
use copper::Assembly;
use guest::{CpuRegister, Symbols};
use machine::{Machine, Site};
use scene::Scene;

#[derive(Clone)]
pub struct SourceMap {
    scene: Scene,
    assembly: Option<Arc<Assembly>>,
    /// A real program's. It can load more as it runs.
    symbols: Symbols,
    cpu_registers: Vec<CpuRegister>,
    texts: Rc<RefCell<HashMap<String, Option<Rc<str>>>>>,
    hides_folders: bool,
}

/// What a finding or an answer points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A copper instruction.
    Copper(u32),
    /// A line of a script, trace or built-in effect.
    Cpu(Origin),
    /// A real CPU's instruction.
    Code(u32),
}

impl From<&Site> for Place {
    fn from(site: &Site) -> Self {
        match site {
            Site::Line(origin) => Place::Cpu(origin.clone()),
            Site::Code(address) => Place::Code(*address),
        }
    }
}

/// A line of a file. It displays as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    /// Empty if the file is not at hand.
    pub text: String,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl SourceMap {
    pub fn of(scene: &Scene) -> Self {
        SourceMap {
            scene: scene.clone(),
            assembly: scene.assembly(),
            symbols: Symbols::default(),
            cpu_registers: Vec::new(),
            texts: Rc::default(),
            hides_folders: false,
        }
    }

    /// Takes in what the scene's machine has loaded.
    pub(crate) fn follow(&mut self, machine: &Machine) {
        let computer = machine.computer();
        self.symbols = computer.map(|it| it.symbols().clone()).unwrap_or_default();
        self.cpu_registers = computer.map(|it| it.registers()).unwrap_or_default();
    }

    /// The same map, giving [names](Self::name) that fit a narrow panel.
    pub fn without_folders(&self) -> Self {
        SourceMap { hides_folders: true, ..self.clone() }
    }

    pub fn assembly(&self) -> Option<&Assembly> {
        self.assembly.as_deref()
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Whether the CPU does nothing but load the program.
    pub(crate) fn is_image(&self) -> bool {
        self.scene.is_image()
    }

    pub fn has_real_cpu(&self) -> bool {
        !self.cpu_registers.is_empty()
    }

    pub(crate) fn has_cpu_register(&self, name: &str) -> bool {
        CpuRegister::find(&self.cpu_registers, name).is_some()
    }

    /// Whether an address lies in the stand-in for the system.
    pub fn is_system(&self, address: u32) -> bool {
        machine::is_rom(self.scene.model(), address)
    }

    /// The whole text of a file that a [`SourceLine`] names.
    pub fn text(&self, file: &str) -> Option<Rc<str>> {
        let read = || self.scene.source_text(file).map(|text| text.into());
        self.texts.borrow_mut().entry(file.to_owned()).or_insert_with(read).clone()
    }

    /// The line that gave an address. For a macro, that is the line which called it.
    pub fn line(&self, address: u32) -> Option<SourceLine> {
        let Some(assembly) = self.assembly() else {
            return Some(self.quote(self.symbols.line_at(address)?));
        };
        let location = assembly.locate(address)?.call_site();
        let (file, text) = (location.file().display().to_string(), squeeze(&location.text()));
        Some(SourceLine { file, line: location.line(), text })
    }

    /// The line to open for a place.
    pub fn line_of(&self, place: &Place) -> Option<SourceLine> {
        match place {
            Place::Cpu(origin) => Some(self.quote(origin)),
            Place::Copper(address) | Place::Code(address) => self.line(*address),
        }
    }

    fn quote(&self, origin: &Origin) -> SourceLine {
        let (file, line) = (origin.file().to_owned(), origin.line());
        let whole = self.text(&file).unwrap_or_default();
        let text = whole.lines().nth((line as usize).wrapping_sub(1)).unwrap_or_default();
        SourceLine { text: squeeze(text), file, line }
    }

    /// Where the code or data of a line starts: in several places, if it is repeated. The end of
    /// a path does for `file`, and an empty one stands for any.
    pub fn addresses_of(&self, file: &str, line: u32) -> Vec<u32> {
        if let Some(assembly) = self.assembly() {
            return assembly.addresses_of(file, line);
        }
        let is_it = |origin: &Origin| origin.line() == line && ends_with(origin.file(), file);
        self.symbols.lines().filter(|(_, origin)| is_it(origin)).map(|(at, _)| at).collect()
    }

    /// The label at exactly this address.
    pub fn label(&self, address: u32) -> Option<&str> {
        let (name, distance) = self.label_before(address)?;
        (distance == 0).then_some(name)
    }

    fn label_before(&self, address: u32) -> Option<(&str, u32)> {
        self.assembly()
            .map_or_else(|| self.symbols.label_at(address), |it| it.label_before(address))
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let assembled = self.assembly().into_iter().flat_map(Assembly::labels).map(|it| it.0);
        assembled.chain(self.symbols.labels().map(|(_, name)| name))
    }

    /// A number, a label, or `label+number`.
    pub fn address_of(&self, name: &str) -> Result<u32, String> {
        let (name, offset) = name.split_once('+').unwrap_or((name, "0"));
        let address = if name.starts_with(|first: char| first == '$' || first.is_ascii_digit()) {
            crate::number(name)?
        } else {
            let assembled = self.assembly().and_then(|assembly| assembly.label(name));
            assembled.or_else(|| self.symbols.address_of(name)).ok_or_else(|| {
                format!("no label is called `{name}`{}", bus::suggestion(name, self.labels()))
            })?
        };
        Ok(address.saturating_add(crate::number(offset)?))
    }

    /// An address by the label before it: `bars` or `bars+8`.
    pub fn symbolic(&self, address: u32) -> Option<String> {
        match self.label_before(address)? {
            (name, 0) => Some(name.to_owned()),
            (name, distance) => Some(format!("{name}+{distance}")),
        }
    }

    /// `bars.s:12 ($000010)`, or the address with its label, or an ideal CPU's line.
    pub fn name(&self, place: &Place) -> String {
        let name = match place {
            Place::Cpu(origin) => origin.to_string(),
            Place::Copper(address) | Place::Code(address) => match self.line(*address) {
                Some(line) => format!("{line} (${address:06x})"),
                None if self.is_system(*address) => format!("${address:06x} (the system)"),
                None => self.symbols.describe(*address),
            },
        };
        if self.hides_folders { file_name(&name).to_owned() } else { name }
    }
}

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// An executable's paths are spelt as on the system that built it.
fn ends_with(path: &str, end: &str) -> bool {
    let mut names = path.rsplit(['/', '\\']);
    end.is_empty() || end.rsplit(['/', '\\']).all(|name| names.next() == Some(name))
}

/// What follows a path's last slash, or the one before if that alone would be `mod.rs`.
pub fn file_name(path: &str) -> &str {
    let mut names = path.rmatch_indices(['/', '\\']).map(|(at, _)| &path[at + 1..]);
    names.find(|name| !name.starts_with("mod.rs")).unwrap_or(path)
}
