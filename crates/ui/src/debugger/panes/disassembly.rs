//! The code in memory around the CPU's place, with its labels.

use debug::{Breakpoint, CodeLine, Debugger, Finding, Moment, Place};
use egui::text::LayoutJob;
use egui::{ScrollArea, TextFormat, Ui};

use super::code_row::CodeRow;
use super::cpu;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, Scroller, entered};
use crate::highlight::Language;
use crate::theme;

/// Instructions before the one of interest, and in all.
const BEFORE: usize = 100;
const LISTED: usize = 600;
/// Nearer than this to an end of the list, a new one is made.
const EDGE: usize = 20;

#[derive(Default)]
pub struct Disassembly {
    rows: Vec<Row>,
    /// The revision and moment of the model that `rows` are for.
    seen: Option<(u64, Moment)>,
    /// The instruction that a link has led to.
    marked: Option<u32>,
    scroller: Scroller,
    typed: String,
    error: Option<String>,
}

enum Row {
    Label(String),
    Code(CodeLine),
}

impl Disassembly {
    pub fn mark(&mut self, address: u32, model: &Debugger) {
        self.follow(model);
        self.reveal(address, model);
        self.marked = Some(address);
    }

    fn follow(&mut self, model: &Debugger) {
        let now = (model.revision(), model.moment());
        if let Some(computer) = model.computer().filter(|_| self.seen.replace(now) != Some(now)) {
            self.marked = None;
            self.reveal(computer.pc(), model);
        }
    }

    /// Code can change itself, so it is read again. The list keeps its start if it can.
    fn reveal(&mut self, address: u32, model: &Debugger) {
        let start = self.rows.iter().find_map(Row::address);
        self.rows = start.map(|start| rows_from(start, model)).unwrap_or_default();
        let row_of = |rows: &[Row]| rows.iter().position(|row| row.address() == Some(address));
        if !row_of(&self.rows).is_some_and(|row| (EDGE..LISTED - EDGE).contains(&row)) {
            self.rows = rows_from(model.code_before(address, BEFORE), model);
        }
        self.scroller.reveal(row_of(&self.rows).unwrap_or(0));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, findings: &[Finding]) {
        let model = desk.model;
        self.follow(model);
        egui::Frame::new().inner_margin(3).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                cpu::step_buttons(ui, desk);
                if entered(ui, "Code at", &mut self.typed, "label or $1000") {
                    let address = model.address_of(self.typed.trim());
                    self.error = address.map(|address| self.mark(address, model)).err();
                }
            });
            self.error.as_ref().map(|error| ui.colored_label(theme::ERROR, error));
        });
        let language = if model.model().is_amiga() { Language::Motorola } else { Language::Nasm };
        let pc = model.computer().map(|computer| computer.pc());
        let set: Vec<_> =
            model.breakpoints.iter().map(|it| (it, it.addresses(model.sources()))).collect();
        self.scroller.show(ui, ScrollArea::both(), self.rows.len(), |ui, index| {
            let (line, row) = match &self.rows[index] {
                Row::Code(line) => {
                    (line, CodeRow::new(format!("{:06x}", line.address), text_of(line, language)))
                }
                Row::Label(label) => {
                    let text = LayoutJob::single_section(
                        format!("{label}:"),
                        TextFormat::simple(CODE, theme::ACCENT),
                    );
                    _ = CodeRow::new(" ".repeat(6), text)
                        .show(ui, desk, || Breakpoint::Label(label.clone()));
                    return;
                }
            };
            let row = CodeRow {
                is_current: pc == Some(line.address),
                is_marked: self.marked == Some(line.address),
                finding: findings.iter().find(|it| it.place == Place::Code(line.address)),
                breakpoint: set.iter().find(|(_, at)| at.contains(&line.address)).map(|it| it.0),
                ..row
            };
            if row.show(ui, desk, || Breakpoint::Address(line.address)) {
                desk.ask(Request::TypeBreakpoint(format!("${:06x} if ", line.address)));
            }
        });
    }
}

impl Row {
    fn address(&self) -> Option<u32> {
        if let Row::Code(line) = self { Some(line.address) } else { None }
    }
}

fn rows_from(start: u32, model: &Debugger) -> Vec<Row> {
    let rows =
        |line: CodeLine| line.label.clone().map(Row::Label).into_iter().chain([Row::Code(line)]);
    model.disassemble(start).take(LISTED).flat_map(rows).collect()
}

fn text_of(line: &CodeLine, language: Language) -> LayoutJob {
    let (verb, operands) = line.text.split_once(' ').unwrap_or((&line.text, ""));
    let text = format!("  {verb:<7} {:<30} ; {}", operands.trim(), hex::encode(&line.bytes));
    language.highlight(&text, false, &CODE)
}
