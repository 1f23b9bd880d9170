//! The program's source, with the current line marked and breakpoints in the margin. It gives way
//! to the editor on request.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use debug::{Breakpoint, Debugger, Finding, Moment, SourceLine, file_name};
use egui::{ComboBox, ScrollArea, Ui};

use super::code_row::CodeRow;
use super::cpu;
use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, Scroller};
use crate::editor::Editor;
use crate::highlight::{Language, TAB_STOP};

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
    is_editing: bool,
}

struct File {
    language: Language,
    /// Each with whether it starts inside a comment.
    lines: Vec<(String, bool)>,
}

impl Source {
    /// Takes the text of a scene that is new or reloaded. Tells whether it has any.
    pub fn read(&mut self, model: &Debugger) -> bool {
        let read = |name: String| Some((name.clone(), File::read(&name, model)?));
        self.files = source_files(model).into_iter().filter_map(read).collect();
        if !self.files.contains_key(&self.shown) {
            self.shown = self.files.keys().next().cloned().unwrap_or_default();
        }
        (self.seen, self.marked) = (None, None);
        !self.files.is_empty()
    }

    /// Tells whether the line's file is at hand.
    pub fn mark(&mut self, line: SourceLine, model: &Debugger) -> bool {
        self.follow(model);
        let is_at_hand = self.reveal(&line, model);
        self.marked = Some(line);
        is_at_hand
    }

    /// Edits the line of interest, or stops editing. Tells whether the file is one of the user's.
    pub fn toggle_editing(&mut self, editor: &mut Editor, model: &Debugger) -> bool {
        if std::mem::take(&mut self.is_editing) {
            return true;
        }
        let mut lines = [&self.marked, &self.current].into_iter().flatten();
        let line = lines.find(|line| line.file == self.shown).map_or(1, |it| it.line as usize);
        let path = Path::new(&self.shown);
        self.is_editing = !model.scene().is_built_in() && editor.open(path, Some(line));
        self.is_editing
    }

    pub fn stop_editing(&mut self) -> bool {
        std::mem::take(&mut self.is_editing)
    }

    fn follow(&mut self, model: &Debugger) {
        if self.seen.replace(model.moment()) != Some(model.moment()) {
            (self.current, self.marked) = (model.current_line(), None);
            if let Some(line) = self.current.clone() {
                self.reveal(&line, model);
            }
        }
    }

    fn reveal(&mut self, line: &SourceLine, model: &Debugger) -> bool {
        if !self.files.contains_key(&line.file) {
            let Some(file) = File::read(&line.file, model) else { return false };
            self.files.insert(line.file.clone(), file);
        }
        self.shown.clone_from(&line.file);
        self.scroller.reveal(line.line.saturating_sub(1) as usize);
        true
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, findings: &[Finding]) {
        if self.is_editing {
            let done = |ui: &mut Ui| self.is_editing = !ui.button("Back to stepping").clicked();
            return desk.editor.show(ui, done);
        }
        self.follow(desk.model);
        egui::Frame::new()
            .inner_margin(3)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.buttons(ui, desk)));
        let (model, name) = (desk.model, &self.shown);
        let Some(File { language, lines }) = self.files.get(name) else { return };
        let line_of = |finding: &Finding| model.sources().line_of(&finding.place);
        let findings: Vec<_> = findings.iter().map(|it| (line_of(it), it)).collect();
        let (set, columns) = (breakpoint_lines(name, model), CodeRow::columns(ui, 4));
        self.scroller.show(ui, ScrollArea::both(), lines.len(), |ui, index| {
            let ((text, in_comment), number) = (&lines[index], index as u32 + 1);
            let is_here = |line: &Option<SourceLine>| {
                line.as_ref().is_some_and(|it| it.line == number && it.file == *name)
            };
            let row = CodeRow {
                place: format!("{number:>4}"),
                text: language.highlight(&squeezed(text, columns), *in_comment, &CODE),
                is_current: is_here(&self.current),
                is_marked: is_here(&self.marked),
                finding: findings.iter().find(|(line, _)| is_here(line)).map(|&(_, it)| it),
                breakpoint: set.get(&number).copied(),
            };
            let here = || Breakpoint::Source { file: name.clone(), line: number };
            if row.show(ui, desk, here) {
                desk.ask(Request::TypeBreakpoint(format!("{}:{number} if ", file_name(name))));
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk) {
        cpu::step_buttons(ui, desk);
        desk.button(ui, Action::EditSource);
        let files = ComboBox::from_id_salt("file").selected_text(file_name(&self.shown)).truncate();
        files.show_ui(ui, |ui| {
            for name in self.files.keys() {
                let row = ui.selectable_value(&mut self.shown, name.clone(), file_name(name));
                row.on_hover_text(name);
            }
        });
    }
}

impl File {
    fn read(name: &str, model: &Debugger) -> Option<File> {
        let text = model.sources().text(name)?;
        let (language, mut in_comment) = (Language::of(Path::new(name), &text), false);
        let line = |text: &str| {
            let ends_in_comment = language.ends_in_comment(text, in_comment);
            (without_tabs(text), std::mem::replace(&mut in_comment, ends_in_comment))
        };
        Some(File { language, lines: text.lines().map(line).collect() })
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

/// Those that gave a real program, and those that this frame's events came from.
fn source_files(model: &Debugger) -> BTreeSet<String> {
    let mut places: Vec<_> = model.log().events.iter().map(debug::Event::place).collect();
    places.dedup();
    let lines = places.iter().filter_map(|place| model.sources().line_of(place));
    let mut names: BTreeSet<String> = lines.chain(model.current_line()).map(|it| it.file).collect();
    let loaded: BTreeSet<&str> =
        model.sources().symbols().lines().map(|(_, it)| it.file()).collect();
    names.extend(loaded.into_iter().map(str::to_owned));
    if model.scene().effect().is_none() {
        let scripts = model
            .scene()
            .files()
            .into_iter()
            .filter(|it| it.extension().is_some_and(|it| it == "lua"));
        names.extend(scripts.map(|path| path.display().to_string()));
    }
    names
}

/// The breakpoints in a file by their lines, whether they were set there or on an address.
fn breakpoint_lines<'a>(name: &str, model: &'a Debugger) -> BTreeMap<u32, &'a Breakpoint> {
    let line = |breakpoint: &Breakpoint| match breakpoint.without_condition() {
        Breakpoint::Source { file, line } => Path::new(name).ends_with(file).then_some(*line),
        other => {
            let line = model.sources().line(*other.addresses(model.sources()).first()?)?;
            (line.file == name).then_some(line.line)
        }
    };
    model.breakpoints.iter().filter_map(|it| Some((line(it)?, it))).collect()
}
