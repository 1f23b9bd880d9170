//! The copper list, or the CPU's accesses, with the current row marked and followed.

use std::collections::HashSet;

use debug::{Breakpoint, Debugger, Direction, Entry, Finding, Fold, Moment, Rows};
use egui::{
    Align, Align2, Key, Layout, Rect, ScrollArea, Sense, StrokeKind, TextEdit, Ui, UiBuilder,
    WidgetInfo, WidgetType, vec2,
};

use super::list_row::{Columns, MARGIN, breakpoint_for, is_about};
use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::{Request, Target};
use crate::debugger::widgets::{CODE, ROW_HEIGHT, Scroller, colour};
use crate::theme;

#[derive(Default)]
pub struct List {
    /// It is an Amiga's second list, which has no part in the keys.
    only_cpu: bool,
    rows: Option<Rows>,
    /// The revision and moment of the model that `rows` and `current` are for.
    seen: Option<(u64, Moment)>,
    current: Option<usize>,
    cursor: usize,
    reveals_cursor: bool,
    scroller: Scroller,
    /// By their first rows.
    open_folds: HashSet<usize>,
    sought: String,
    is_missing: bool,
    starts_search: bool,
}

/// A line on screen. A closed fold still shows the current row and the cursor's.
#[derive(Clone, Copy, PartialEq)]
enum Line<'a> {
    Row(usize),
    Fold(&'a Fold),
}

impl List {
    pub fn follow_cpu(&mut self, model: &Debugger) {
        self.only_cpu = true;
        self.follow(model);
    }

    /// Catches up with the model. After a move, the cursor goes to the current row.
    pub fn follow(&mut self, model: &Debugger) {
        let seen = self.seen.replace((model.revision(), model.moment()));
        self.rows.take_if(|_| seen.is_none_or(|(revision, _)| revision != model.revision()));
        let of = if self.only_cpu { Rows::of_cpu } else { Rows::of };
        let rows = self.rows.get_or_insert_with(|| of(model));
        self.current = rows.current(model);
        if seen.is_none_or(|(_, seen)| seen != model.moment()) {
            (self.cursor, self.reveals_cursor) = (self.current.unwrap_or(0), true);
        }
        self.cursor = self.cursor.min(rows.len().saturating_sub(1));
    }

    pub fn cursor_entry(&self, model: &Debugger) -> Option<Entry> {
        let rows = self.rows.as_ref().filter(|rows| !rows.is_empty())?;
        Some(rows.entry(self.cursor, model))
    }

    /// A closed fold is left in one move.
    pub fn move_cursor(&mut self, way: Direction) {
        let closed = self.fold_at_cursor().filter(|it| !self.open_folds.contains(&it.rows.start));
        let here = closed.map_or(self.cursor..self.cursor + 1, |fold| fold.rows.clone());
        let last = self.rows.as_ref().map_or(0, |rows| rows.len().saturating_sub(1));
        self.cursor = match way {
            Direction::Forwards => here.end.min(last),
            Direction::Backwards => here.start.saturating_sub(1),
        };
        self.reveals_cursor = true;
    }

    /// Tells whether an instruction of this frame's list covers the address.
    pub fn put_cursor_on(&mut self, address: u32, model: &Debugger) -> bool {
        self.follow(model);
        let row = self.rows.as_ref().and_then(|rows| rows.row_of(address));
        (self.cursor, self.reveals_cursor) = (row.unwrap_or(self.cursor), true);
        row.is_some()
    }

    pub fn breakpoint_at_cursor(&self, model: &Debugger) -> Option<Breakpoint> {
        breakpoint_for(&self.cursor_entry(model)?, model)
    }

    pub fn start_search(&mut self) {
        self.starts_search = true;
        self.sought.clear();
    }

    pub fn toggle_fold_at_cursor(&mut self) {
        if let Some(first) = self.fold_at_cursor().map(|fold| fold.rows.start) {
            self.toggle_fold(first);
            self.reveals_cursor = true;
        }
    }

    fn toggle_fold(&mut self, first: usize) {
        if !self.open_folds.remove(&first) {
            self.open_folds.insert(first);
        }
    }

    fn fold_at_cursor(&self) -> Option<&Fold> {
        self.rows.as_ref()?.folds.iter().find(|fold| fold.rows.contains(&self.cursor))
    }

    fn lines<'a>(&self, rows: &'a Rows) -> Vec<Line<'a>> {
        let (mut lines, mut next) = (Vec::new(), 0);
        for fold in &rows.folds {
            lines.extend((next..fold.rows.start).map(Line::Row).chain([Line::Fold(fold)]));
            let is_open = self.open_folds.contains(&fold.rows.start);
            let shows = |&row: &usize| is_open || row == self.cursor || Some(row) == self.current;
            lines.extend(fold.rows.clone().filter(shows).map(Line::Row));
            next = fold.rows.end;
        }
        lines.extend((next..rows.len()).map(Line::Row));
        lines
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, findings: &[Finding]) {
        let Some(rows) = self.rows.take_if(|rows| !rows.is_empty()) else {
            ui.centered_and_justified(|ui| ui.weak("Nothing runs here in this frame"));
            return;
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let columns = Columns::new(rows.is_copper(), ui.available_width());
        let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        columns.paint_titles(ui.painter(), heading);
        ui.painter().hline(heading.x_range(), heading.bottom() - 0.5, (1.0, theme::WIDGET));
        let corner = UiBuilder::new().max_rect(heading.shrink2(vec2(6.0, 1.0)));
        let corner = corner.layout(Layout::right_to_left(Align::Center));
        self.show_search(&mut ui.new_child(corner), desk, &rows);

        let (lines, mut scroller) = (self.lines(&rows), std::mem::take(&mut self.scroller));
        if std::mem::take(&mut self.reveals_cursor) {
            scroller.reveal(lines.iter().position(|&it| it == Line::Row(self.cursor)).unwrap_or(0));
        }
        scroller.show(ui, ScrollArea::vertical(), lines.len(), |ui, line| match lines[line] {
            Line::Fold(fold) => self.show_fold(ui, desk.model, &rows, fold, columns),
            Line::Row(row) => {
                let entry = rows.entry(row, desk.model);
                let finding = findings.iter().find(|finding| is_about(finding, &entry));
                self.show_row(ui, desk, (row, &entry), finding, columns);
            }
        });
        (self.rows, self.scroller) = (Some(rows), scroller);
    }

    /// Typing finds the nearest row; Enter finds the next, and with Shift the one before.
    fn show_search(&mut self, ui: &mut Ui, desk: &mut Desk, rows: &Rows) {
        let id = ui.id().with("search");
        if std::mem::take(&mut self.starts_search) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.sought).id(id).font(CODE).return_key(None);
        let field = field.text_color(if self.is_missing { theme::ERROR } else { theme::TEXT });
        let field = ui.add(field.hint_text("Find").desired_width(110.0));
        let field = field.on_hover_text(Action::Find.binding().hint());
        let is_entered = field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let (from, way) = match (is_entered, ui.input(|input| input.modifiers.shift)) {
            _ if field.changed() => (self.cursor, Direction::Forwards),
            (true, false) => (self.cursor + 1, Direction::Forwards),
            (true, true) => (self.cursor + rows.len() - 1, Direction::Backwards),
            (false, _) => return,
        };
        let found = rows.find(&self.sought, from, way, desk.model);
        self.is_missing = found.is_none();
        (self.cursor, self.reveals_cursor) = (found.unwrap_or(self.cursor), true);
        ui.ctx().request_repaint();
    }

    fn show_fold(&mut self, ui: &mut Ui, model: &Debugger, rows: &Rows, fold: &Fold, at: Columns) {
        const SAMPLES: usize = 32;
        let (rect, response) = allocate_row(ui);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &fold.summary));
        let painter = ui.painter_at(rect);
        let fill = theme::WIDGET.gamma_multiply(if response.hovered() { 1.0 } else { 0.5 });
        painter.rect_filled(rect, 0, fill);
        let arrow = if self.open_folds.contains(&fold.rows.start) { "⏷" } else { "⏵" };
        let place = |x| rect.left_center() + vec2(x, 0.0);
        painter.text(place(at.swatch), Align2::LEFT_CENTER, arrow, CODE, theme::FAINT);
        let text =
            painter.text(place(at.text), Align2::LEFT_CENTER, &fold.summary, CODE, theme::FAINT);
        // An odd stride meets each of the three levels of a DAC's colour.
        let sampled = fold.rows.clone().step_by(fold.rows.len().div_ceil(SAMPLES) | 1);
        for (index, rgb) in sampled.filter_map(|row| rows.entry(row, model).swatch).enumerate() {
            let middle = text.right_center() + vec2(14.0 + 5.0 * index as f32, 0.0);
            painter.rect_filled(Rect::from_center_size(middle, vec2(5.0, 10.0)), 0, colour(rgb));
        }
        if response.on_hover_text(Action::Fold.binding().hint()).clicked() {
            self.toggle_fold(fold.rows.start);
            ui.ctx().request_repaint();
        }
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        (row, entry): (usize, &Entry),
        finding: Option<&Finding>,
        columns: Columns,
    ) {
        let (model, (rect, response)) = (desk.model, allocate_row(ui));
        let is_current = self.current == Some(row);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::SelectableLabel, true, is_current, entry)
        });
        let painter = ui.painter_at(rect);
        if is_current {
            painter.rect_filled(rect, 0, theme::ACCENT.gamma_multiply(0.28));
        } else if response.hovered() {
            painter.rect_filled(rect, 0, theme::WIDGET);
        } else if !self.sought.trim().is_empty() && entry.mentions(&self.sought) {
            painter.rect_filled(rect, 0, theme::BLUE.gamma_multiply(0.16));
        }
        if row == self.cursor {
            let edge = if is_current { theme::ACCENT } else { theme::FAINT };
            painter.rect_stroke(rect, 2, (1.0, edge), StrokeKind::Inside);
        }
        if breakpoint_for(entry, model).is_some_and(|it| model.breakpoints.contains(&it)) {
            painter.circle_filled(rect.left_center() + vec2(MARGIN / 2.0, 0.0), 4.5, theme::ERROR);
        }
        let fits = columns.paint(&painter, rect, entry, finding, model);

        let x = response.interact_pointer_pos().map_or(0.0, |pointer| pointer.x - rect.left());
        if response.clicked() {
            self.cursor = row;
            if x < MARGIN {
                desk.requests.extend(breakpoint_for(entry, model).map(Request::Toggle));
            } else if (columns.swatch..columns.text).contains(&x) {
                desk.requests.extend(Target::of(entry, model).map(Request::PickColour));
            } else if response.double_clicked() || self.only_cpu {
                let at = entry.run.map(|(event, _)| model.log().events[event].at);
                desk.ask(at.map_or(Request::Action(Action::RunToCursor), Request::GoTo));
            } else {
                desk.ask(Request::FollowCursor);
            }
        }
        if let Some(text) = finding.map(|it| &it.message).or((!fits).then_some(&entry.remark)) {
            response.on_hover_text(text);
        }
    }
}

fn allocate_row(ui: &mut Ui) -> (Rect, egui::Response) {
    ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK)
}
