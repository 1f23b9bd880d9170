//! The copper list, or the CPU's accesses, with the current row marked and followed.

use debug::{
    Breakpoint, Change, Debugger, Direction, Entry, Finding, Listing, Moment, Place, file_name,
};
use egui::{
    Align2, Color32, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};

use super::action::Action;
use super::colour::Target;
use super::desk::{CODE, Desk, NOTE, ROW_HEIGHT, Request, colour};
use crate::theme;

/// Where the columns start.
const ADDRESS: f32 = 18.0;
const WORDS: f32 = 70.0;
const RAN_AT: f32 = 142.0;
const SWATCH: f32 = 194.0;
const TEXT: f32 = 210.0;
/// The CPU's rows have no address and words.
const CPU_SHIFT: f32 = ADDRESS - RAN_AT;
const TEXT_WIDTH: f32 = 140.0;
/// Rows that stay in sight above and below the one that is followed.
const CONTEXT_ROWS: f32 = 3.0;

enum Rows {
    Copper(Listing),
    /// Indices of events.
    Cpu(Vec<usize>),
}

pub struct List {
    only_cpu: bool,
    rows: Rows,
    /// The revision and moment of the model that `rows` and `current` are for.
    seen: Option<(u64, Moment)>,
    current: Option<usize>,
    cursor: usize,
    reveals_cursor: bool,
    scrolled: f32,
}

impl Default for List {
    /// The copper list, on a machine and in a frame that has one.
    fn default() -> Self {
        List {
            only_cpu: false,
            rows: Rows::Cpu(Vec::new()),
            seen: None,
            current: None,
            cursor: 0,
            reveals_cursor: false,
            scrolled: 0.0,
        }
    }
}

impl List {
    pub fn of_cpu() -> Self {
        List { only_cpu: true, ..List::default() }
    }

    /// Catches up with the model. After a move, the cursor goes to the current row.
    pub fn follow(&mut self, model: &Debugger) {
        let seen = self.seen.replace((model.revision(), model.moment()));
        let (log, moment) = (model.log(), model.moment());
        if seen.is_none_or(|(revision, _)| revision != model.revision()) {
            let listing = (!self.only_cpu).then(|| Listing::of(model));
            let by_cpu = (0..log.events.len()).filter(|&it| log.events[it].step().is_some());
            self.rows = match listing.filter(|listing| !listing.is_empty()) {
                Some(listing) => Rows::Copper(listing),
                None => Rows::Cpu(by_cpu.collect()),
            };
        }
        self.current = match &self.rows {
            Rows::Copper(listing) => listing.current(model),
            Rows::Cpu(events) => {
                events.partition_point(|&it| log.events[it].at <= moment).checked_sub(1)
            }
        };
        if seen.is_none_or(|(_, seen)| seen != moment) {
            (self.cursor, self.reveals_cursor) = (self.current.unwrap_or(0), true);
        }
        self.cursor = self.cursor.min(self.len().saturating_sub(1));
    }

    fn len(&self) -> usize {
        match &self.rows {
            Rows::Copper(listing) => listing.len(),
            Rows::Cpu(events) => events.len(),
        }
    }

    fn entry(&self, row: usize, model: &Debugger) -> Entry {
        match &self.rows {
            Rows::Copper(listing) => listing.entry(row, model),
            Rows::Cpu(events) => Entry::of_event(events[row], model),
        }
    }

    pub fn cursor_entry(&self, model: &Debugger) -> Option<Entry> {
        (self.cursor < self.len()).then(|| self.entry(self.cursor, model))
    }

    pub fn move_cursor(&mut self, way: Direction) {
        let by = if way == Direction::Forwards { 1 } else { -1 };
        self.cursor = self.cursor.saturating_add_signed(by).min(self.len().saturating_sub(1));
        self.reveals_cursor = true;
    }

    pub fn breakpoint_at_cursor(&self, model: &Debugger) -> Option<Breakpoint> {
        breakpoint_for(&self.cursor_entry(model)?, model)
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, findings: &[Finding]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.heading(ui);
        if self.len() == 0 {
            ui.centered_and_justified(|ui| ui.weak("Nothing runs here in this frame"));
            return;
        }
        let mut area = ScrollArea::vertical().id_salt(self.only_cpu).auto_shrink(false);
        if std::mem::take(&mut self.reveals_cursor) {
            let (top, height) = (self.cursor as f32 * ROW_HEIGHT, ui.available_height());
            let margin = (CONTEXT_ROWS * ROW_HEIGHT).min(height / 3.0);
            let offset = self.scrolled.max(top + ROW_HEIGHT + margin - height).min(top - margin);
            let last = self.len() as f32 * ROW_HEIGHT - height;
            area = area.vertical_scroll_offset(offset.min(last).max(0.0));
        }
        let shown = area.show_rows(ui, ROW_HEIGHT, self.len(), |ui, rows| {
            rows.for_each(|row| self.show_row(ui, desk, row, findings));
        });
        self.scrolled = shown.state.offset.y;
    }

    fn heading(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
        let columns: &[_] = match self.rows {
            Rows::Copper(_) => {
                &[(ADDRESS, "address"), (WORDS, "words"), (RAN_AT, "ran at"), (TEXT, "instruction")]
            }
            Rows::Cpu(_) => &[(RAN_AT + CPU_SHIFT, "ran at"), (TEXT + CPU_SHIFT, "CPU access")],
        };
        for &(x, title) in columns {
            let at = rect.left_center() + vec2(x, 0.0);
            ui.painter().text(at, Align2::LEFT_CENTER, title, NOTE, theme::FAINT);
        }
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::WIDGET));
    }

    fn show_row(&mut self, ui: &mut Ui, desk: &mut Desk, row: usize, findings: &[Finding]) {
        let (model, entry) = (desk.model, self.entry(row, desk.model));
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let is_current = self.current == Some(row);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::SelectableLabel, true, is_current, &entry)
        });
        let finding = findings.iter().find(|finding| is_about(finding, &entry));
        let painter = ui.painter_at(rect);
        if is_current {
            painter.rect_filled(rect, 0, theme::ACCENT.gamma_multiply(0.28));
        } else if response.hovered() {
            painter.rect_filled(rect, 0, theme::WIDGET);
        }
        if row == self.cursor {
            let edge = if is_current { theme::ACCENT } else { theme::FAINT };
            painter.rect_stroke(rect, 2, (1.0, edge), StrokeKind::Inside);
        }
        let gutter = rect.left_center() + vec2(ADDRESS / 2.0, 0.0);
        if breakpoint_for(&entry, model).is_some_and(|it| model.breakpoints.contains(&it)) {
            painter.circle_filled(gutter, 4.5, theme::ERROR);
        }
        paint_entry(&painter, rect, &entry, finding, model);

        let x = response.interact_pointer_pos().map_or(0.0, |pointer| pointer.x - rect.left());
        let on_swatch = (SWATCH..TEXT).contains(&(x - shift(&entry)));
        if response.clicked() {
            self.cursor = row;
            if x < ADDRESS {
                desk.requests.extend(breakpoint_for(&entry, model).map(Request::Toggle));
            } else if on_swatch {
                desk.requests.extend(Target::of(&entry, model).map(Request::PickColour));
            } else if response.double_clicked() || self.only_cpu {
                let at = entry.run.map(|(event, _)| model.log().events[event].at);
                desk.ask(at.map_or(Request::Action(Action::RunToCursor), Request::GoTo));
            }
        }
        if let Some(finding) = finding {
            response.on_hover_text(&finding.message);
        }
    }
}

fn shift(entry: &Entry) -> f32 {
    if entry.code.is_some() { 0.0 } else { CPU_SHIFT }
}

fn paint_entry(
    painter: &Painter,
    row: Rect,
    entry: &Entry,
    finding: Option<&Finding>,
    model: &Debugger,
) {
    let at = |x: f32| row.left_center() + vec2(x + shift(entry), 0.0);
    let code = |x, text: &str, ink| painter.text(at(x), Align2::LEFT_CENTER, text, CODE, ink);
    let has_run =
        entry.run.is_some_and(|(event, _)| model.log().events[event].at <= model.moment());
    if let Some((address, [first, second])) = entry.code {
        let is_edited = model.edits().iter().any(|edit| {
            matches!(edit.change, Change::Word { address: word, .. } if (address..address + 4).contains(&word))
        });
        code(ADDRESS, &format!("{address:06x}"), theme::FAINT);
        code(
            WORDS,
            &format!("{first:04x} {second:04x}"),
            if is_edited { theme::WARNING } else { theme::FAINT },
        );
    }
    let ran_at = entry.run.map(|(_, beam)| format!("{:>3x},{:02x}", beam.line, beam.clock));
    let ink = if has_run { theme::ACCENT } else { theme::FAINT.gamma_multiply(0.7) };
    code(RAN_AT, ran_at.as_deref().unwrap_or(" never"), ink);
    if let Some(rgb) = entry.swatch {
        let square = Rect::from_center_size(at(SWATCH + 5.0), vec2(12.0, 12.0));
        painter.rect(square, 2, colour(rgb), (1.0, theme::OUTLINE), StrokeKind::Inside);
    }
    let is_move = entry.code.is_none_or(|(_, [first, _])| first & 1 == 0);
    let ink = if is_move { theme::TEXT } else { Color32::from_rgb(0x8f, 0xc4, 0xff) };
    let x = code(TEXT, &entry.text, ink).right().max(at(TEXT + TEXT_WIDTH).x) + 8.0;

    let mut right = row.right() - 12.0;
    if let Some(source) = &entry.source {
        let file = if entry.code.is_some() { "" } else { file_name(&source.file) };
        let (at, text) = (pos2(right, row.center().y), format!("{file}:{}", source.line));
        right = painter.text(at, Align2::RIGHT_CENTER, text, CODE, theme::FAINT).left() - 6.0;
    }
    if let Some(label) = &entry.label {
        let (at, room) = (pos2(right, row.center().y), painter.with_clip_rect(row.with_min_x(x)));
        right = room.text(at, Align2::RIGHT_CENTER, label, CODE, theme::ACCENT).left() - 6.0;
    }
    let (remark, ink) = match finding {
        Some(finding) => (format!("⚠ {}", finding.rule), theme::ERROR),
        None => (entry.remark.clone(), theme::FAINT),
    };
    let room = painter.with_clip_rect(row.with_max_x(right));
    room.text(pos2(x, row.center().y), Align2::LEFT_CENTER, remark, NOTE, ink);
}

fn is_about(finding: &Finding, entry: &Entry) -> bool {
    match (&finding.place, entry.code, &entry.source) {
        (Place::Copper(place), Some((address, _)), _) => *place == address,
        (Place::Cpu(origin), None, Some(source)) => {
            origin.line() == source.line && origin.file() == source.file
        }
        _ => false,
    }
}

/// The breakpoint that is on a row, or else the one to put there. A source line is chosen where it
/// gives only this instruction, because it stays right when code before it changes.
fn breakpoint_for(entry: &Entry, model: &Debugger) -> Option<Breakpoint> {
    let on_line =
        entry.source.clone().map(|it| Breakpoint::Source { file: it.file, line: it.line });
    let Some((address, _)) = entry.code else { return on_line };
    let addresses = |breakpoint: &Breakpoint| breakpoint.addresses(model.sources());
    let set = model.breakpoints.iter().find(|it| addresses(it).contains(&address));
    let new = || on_line.filter(|it| addresses(it) == [address]);
    Some(set.cloned().or_else(new).unwrap_or(Breakpoint::Address(address)))
}
