//! The labels and source lines of a loaded program.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bus::Origin;

/// By their addresses in the computer's memory. Copies are cheap.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// The stretches of memory that were loaded. A label or line does not reach past its own.
    segments: Vec<Range<u32>>,
    labels: Arc<BTreeMap<u32, Vec<String>>>,
    lines: Arc<BTreeMap<u32, Origin>>,
}

impl Symbols {
    pub fn add_segment(&mut self, addresses: Range<u32>) {
        self.segments.push(addresses);
    }

    pub fn add_label(&mut self, address: u32, name: String) {
        Arc::make_mut(&mut self.labels).entry(address).or_default().push(name);
    }

    /// The bytes from `address` up to those of the next line come from `origin`.
    pub fn add_line(&mut self, address: u32, origin: Origin) {
        Arc::make_mut(&mut self.lines).insert(address, origin);
    }

    pub fn is_loaded(&self, address: u32) -> bool {
        self.segments.iter().any(|segment| segment.contains(&address))
    }

    pub fn labels(&self) -> impl Iterator<Item = (u32, &str)> {
        let labels = self.labels.iter();
        labels.flat_map(|(&address, names)| names.iter().map(move |name| (address, &name[..])))
    }

    pub fn lines(&self) -> impl Iterator<Item = (u32, &Origin)> {
        self.lines.iter().map(|(&address, origin)| (address, origin))
    }

    /// The last label at or before `address`, and how far before it is.
    pub fn label_at(&self, address: u32) -> Option<(&str, u32)> {
        let (start, names) = self.last_up_to(&self.labels, address)?;
        Some((&names[0], address - start))
    }

    /// As [`label_at`](Self::label_at), but passing over local labels, which have a dot or `$`.
    pub fn routine_at(&self, address: u32) -> Option<&str> {
        let segment = self.segments.iter().rfind(|segment| segment.contains(&address))?;
        let mut names = self.labels.range(segment.start..=address).rev().flat_map(|(_, it)| it);
        names.find(|name| !name.contains(['.', '$'])).map(String::as_str)
    }

    /// A label in its own letter case, or else in any.
    pub fn address_of(&self, name: &str) -> Option<u32> {
        let exact = self.labels().find(|&(_, label)| label == name);
        let found = exact.or_else(|| self.labels().find(|(_, it)| it.eq_ignore_ascii_case(name)));
        found.map(|(address, _)| address)
    }

    pub fn line_at(&self, address: u32) -> Option<&Origin> {
        Some(self.last_up_to(&self.lines, address)?.1)
    }

    /// `$c0012a (main+$12)`, or only the number where there is no label.
    pub fn describe(&self, address: u32) -> String {
        match self.label_at(address) {
            Some((name, 0)) => format!("${address:06x} ({name})"),
            Some((name, offset)) => format!("${address:06x} ({name}+${offset:x})"),
            None => format!("${address:06x}"),
        }
    }

    fn last_up_to<'a, T>(&self, map: &'a BTreeMap<u32, T>, address: u32) -> Option<(u32, &'a T)> {
        let segment = self.segments.iter().rfind(|segment| segment.contains(&address))?;
        map.range(segment.start..=address).next_back().map(|(&start, value)| (start, value))
    }
}
