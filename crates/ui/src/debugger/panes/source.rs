//! The program's source, with the current line marked and breakpoints in the margin.

use std::collections::BTreeMap;
use std::path::Path;

use debug::{Breakpoint, Debugger, Entry, Finding, Moment, Place, SourceLine, file_name};
use egui::{ComboBox, ScrollArea, Ui};

use super::code_row::CodeRow;
use crate::debugger::desk::Desk;
use crate::debugger::highlight::Language;
use crate::debugger::request::Request;
use crate::debugger::widgets::Scroller;

const TAB_STOP: usize = 8;
/// Of a longer line, such as a table that a tool wrote, the rest is left out.
const MOST_COLUMNS: usize = 400;

#[derive(Default)]
pub struct Source {
    /// By name.
    files: BTreeMap<String, File>,
    shown: String,
    /// The model's moment that `current` is for.
    seen: Option<Moment>,
    current: Option<SourceLine>,
    /// The line that a link or the list's cursor has led to.
    marked: Option<SourceLine>,
    scroller: Scroller,
}

struct File {
    language: Language,
    /// Each with whether it starts inside a comment.
    lines: Vec<(String, bool)>,
}

impl Source {
    /// Takes the text of a scene that is new or reloaded. Tells whether it has any.
    pub fn read(&mut self, model: &Debugger) -> bool {
        let names = source_files(model);
        let read = |name: &String| Some((name.clone(), File::read(name, model)?));
        self.files = names.iter().filter_map(read).collect();
        if !self.files.contains_key(&self.shown) {
            let first = names.into_iter().find(|name| self.files.contains_key(name));
            self.shown = first.unwrap_or_default();
        }
        (self.seen, self.marked) = (None, None);
        !self.files.is_empty()
    }

    pub fn mark(&mut self, line: SourceLine, model: &Debugger) {
        self.follow(model);
        self.reveal(&line, model);
        self.marked = Some(line);
    }

    fn follow(&mut self, model: &Debugger) {
        if self.seen.replace(model.moment()) != Some(model.moment()) {
            (self.current, self.marked) = (current_line(model), None);
            if let Some(line) = self.current.clone() {
                self.reveal(&line, model);
            }
        }
    }

    fn reveal(&mut self, line: &SourceLine, model: &Debugger) {
        if !self.files.contains_key(&line.file) {
            let Some(file) = File::read(&line.file, model) else { return };
            self.files.insert(line.file.clone(), file);
        }
        self.shown.clone_from(&line.file);
        self.scroller.reveal(line.line.saturating_sub(1) as usize);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, findings: &[Finding]) {
        self.follow(desk.model);
        if self.files.len() > 1 {
            egui::Frame::new().inner_margin(3).show(ui, |ui| self.choose_file(ui));
        }
        let (model, name) = (desk.model, &self.shown);
        let Some(File { language, lines }) = self.files.get(name) else { return };
        let findings: Vec<_> = findings.iter().map(|it| (line_of(&it.place, model), it)).collect();
        let columns = CodeRow::columns(ui, 4);
        self.scroller.show(ui, ScrollArea::both(), lines.len(), |ui, index| {
            let ((text, in_comment), number) = (&lines[index], index as u32 + 1);
            let is_here = |line: &Option<SourceLine>| {
                line.as_ref().is_some_and(|it| it.line == number && it.file == *name)
            };
            let row = CodeRow {
                place: format!("{number:>4}"),
                text: language.highlight(&squeezed(text, columns), *in_comment),
                is_current: is_here(&self.current),
                is_marked: is_here(&self.marked),
                finding: findings.iter().find(|(line, _)| is_here(line)).map(|&(_, it)| it),
                breakpoint: model.breakpoints.iter().find(|it| is_on(it, name, number, model)),
            };
            let here = || Breakpoint::Source { file: name.clone(), line: number };
            if row.show(ui, desk, here) {
                desk.ask(Request::TypeBreakpoint(format!("{}:{number} if ", file_name(name))));
            }
        });
    }

    fn choose_file(&mut self, ui: &mut Ui) {
        let files = ComboBox::from_id_salt("file").selected_text(file_name(&self.shown));
        files.show_ui(ui, |ui| {
            for name in self.files.keys() {
                ui.selectable_value(&mut self.shown, name.clone(), file_name(name))
                    .on_hover_text(name);
            }
        });
    }
}

impl File {
    fn read(name: &str, model: &Debugger) -> Option<File> {
        let language = match Path::new(name).extension() {
            Some(extension) if extension.eq_ignore_ascii_case("lua") => Language::Lua,
            _ if model.model().is_amiga() => Language::Motorola,
            _ => Language::Nasm,
        };
        let mut in_comment = false;
        let line = |text: &str| {
            let ends_in_comment = language.ends_in_comment(text, in_comment);
            (without_tabs(text), std::mem::replace(&mut in_comment, ends_in_comment))
        };
        Some(File { language, lines: model.scene().source_text(name)?.lines().map(line).collect() })
    }
}

fn without_tabs(line: &str) -> String {
    let mut characters = Vec::new();
    for character in host::printable_line(line).chars().take(MOST_COLUMNS) {
        match character {
            '\t' => characters.resize((characters.len() + 1).next_multiple_of(TAB_STOP), ' '),
            _ => characters.push(character),
        }
    }
    characters.into_iter().collect()
}

/// A line that is too long gives up the blanks before its comment, and then those of its other gaps.
fn squeezed(line: &str, columns: usize) -> String {
    let (mut line, code) = (line.trim_end().to_owned(), line.len() - line.trim_start().len());
    while line.chars().count() > columns
        && let Some(gap) = line.rfind("   ").filter(|&gap| gap >= code)
    {
        line.remove(gap);
    }
    line
}

fn source_files(model: &Debugger) -> Vec<String> {
    let first = model.log().events.iter().enumerate();
    let mut names: Vec<String> = first
        .filter_map(|(index, _)| Entry::of_event(index, model).source)
        .map(|it| it.file)
        .collect();
    names.dedup();
    names
}

fn current_line(model: &Debugger) -> Option<SourceLine> {
    Entry::current(model)?.1.source
}

fn line_of(place: &Place, model: &Debugger) -> Option<SourceLine> {
    match place {
        Place::Copper(address) => model.sources().line(*address),
        Place::Cpu(origin) => Some(SourceLine {
            file: origin.file().into(),
            line: origin.line(),
            text: String::new(),
        }),
    }
}

fn is_on(breakpoint: &Breakpoint, name: &str, number: u32, _: &Debugger) -> bool {
    matches!(breakpoint, Breakpoint::Source { file, line } if *line == number && Path::new(name).ends_with(file))
}
