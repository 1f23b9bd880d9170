//! A source's data, assembled for the copper to run with no CPU.

use std::io;
use std::path::{Path, PathBuf};

use assembler::{Data, Diagnostic, Error, Files, Image, Location, OnHost, Options, Span};
use host::Native;

/// Assembles the source at `path`. It and all that it includes are read through `files`.
///
/// ```
/// use std::path::Path;
///
/// let source = "sky: dc.w $2c<<8+7,$fffe, COLOR00,$00f";
/// let assembly = rasterbox_copper::assemble("sky.s", &mut |_: &Path| Ok(source.into()))?;
/// assert_eq!(assembly.bytes(), [0x2c, 0x07, 0xff, 0xfe, 0x01, 0x80, 0x00, 0x0f]);
/// assert_eq!(assembly.locate(4).unwrap().to_string(), "sky.s:1");
/// # Ok::<(), rasterbox_copper::Error>(())
/// ```
pub fn assemble(path: impl AsRef<Path>, files: &mut dyn Files) -> Result<Assembly, Error> {
    assembler::assemble_data(path, files, &Options::default()).map(Assembly::new)
}

/// The host's file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        OnHost(&Native).read(path)
    }

    fn list(&mut self, folder: &Path) -> Vec<String> {
        OnHost(&Native).list(folder)
    }
}

/// Assembled bytes, with the way back from each to its source.
#[derive(Clone, Debug)]
pub struct Assembly {
    origin: u32,
    bytes: Vec<u8>,
    /// By rising address.
    spans: Vec<Span>,
    /// By rising address, and then in the source's order.
    labels: Vec<(String, u32)>,
    warnings: Vec<Diagnostic>,
    has_code: bool,
    files: Vec<PathBuf>,
}

impl Assembly {
    #[doc(hidden)] // For Rasterbox's scenes, which give the assembler options.
    pub fn new(Data { image, mut labels, warnings, has_code, files }: Data) -> Self {
        let Image { origin, bytes, spans } = image;
        labels.sort_by_key(|&(_, address)| address);
        Assembly { origin, bytes, spans, labels, warnings, has_code, files }
    }

    /// The address of the first byte: 0, unless the source uses `org`.
    pub fn origin(&self) -> u32 {
        self.origin
    }

    /// The output.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The address after the last byte.
    pub fn end(&self) -> u32 {
        self.origin + self.bytes.len() as u32
    }

    /// What assembled, but perhaps not as its author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether the source had 68000 instructions. They give no bytes.
    pub fn has_code(&self) -> bool {
        self.has_code
    }

    /// Every file that was read, the source itself included.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Every label and its address, by rising address. A local one is named `global.local`.
    pub fn labels(&self) -> impl Iterator<Item = (&str, u32)> {
        self.labels.iter().map(|(name, address)| (name.as_str(), *address))
    }

    /// A label's address. Letter case only matters where it tells two labels apart, and `.local`
    /// finds the first local label of that name.
    pub fn label(&self, name: &str) -> Option<u32> {
        let find = |matches: &dyn Fn(&str) -> bool| self.labels().find(|(label, _)| matches(label));
        let found = find(&|label| label == name)
            .or_else(|| find(&|label| label.eq_ignore_ascii_case(name)))
            .or_else(|| find(&|label| name.starts_with('.') && label.ends_with(name)));
        found.map(|(_, address)| address)
    }

    /// The nearest label at or before an address in the output, and how many bytes before.
    pub fn label_before(&self, address: u32) -> Option<(&str, u32)> {
        let count = self.labels.partition_point(|&(_, label)| label <= address);
        let (name, label) = self.labels[..count].last().filter(|_| address < self.end())?;
        Some((name, address - label))
    }

    /// The line that gave the byte at `address`.
    pub fn locate(&self, address: u32) -> Option<&Location> {
        let index = self.spans.partition_point(|span| span.addresses.end <= address);
        let span = self.spans.get(index).filter(|span| span.addresses.contains(&address))?;
        Some(&span.location)
    }

    /// Where the bytes of a line start: once for each time that a repeat or a macro assembled it.
    /// A macro's call counts as the line of all that the macro gave. `file` may be just the end
    /// of the path, and an empty one stands for any file.
    pub fn addresses_of(&self, file: impl AsRef<Path>, line: u32) -> Vec<u32> {
        let is_wanted = |place: &&Location| place.line() == line && place.file().ends_with(&file);
        let (mut addresses, mut current_visit) = (Vec::new(), None);
        for Span { addresses: range, location } in &self.spans {
            let place = std::iter::once(location).chain(location.callers()).find(is_wanted);
            let visit = place.map(Location::visit);
            if visit.is_some() && visit != current_visit {
                addresses.push(range.start);
            }
            current_visit = visit;
        }
        addresses
    }
}
