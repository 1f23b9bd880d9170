//! One row of the copper list or of the CPU's accesses.

use debug::{Breakpoint, Change, Debugger, Entry, Finding, Place, file_name};
use egui::{Align2, Painter, Rect, StrokeKind, pos2, vec2};

use crate::debugger::widgets::{CODE, NOTE, colour, paint_elided};
use crate::theme;

/// The margin, where breakpoints are.
pub const MARGIN: f32 = 18.0;
/// In less room than this, the words give way to the remarks.
const WIDE: f32 = 660.0;
const TEXT_WIDTH: f32 = 140.0;

/// Where the columns start, from the row's left edge.
#[derive(Clone, Copy)]
pub struct Columns {
    words: Option<f32>,
    ran_at: f32,
    pub swatch: f32,
    pub text: f32,
    is_copper: bool,
}

impl Columns {
    /// The CPU's rows have no address and words.
    pub fn new(is_copper: bool, width: f32) -> Self {
        let words = (is_copper && width >= WIDE).then_some(MARGIN + 52.0);
        let ran_at = words.map_or(if is_copper { MARGIN + 48.0 } else { MARGIN }, |x| x + 72.0);
        Columns { words, ran_at, swatch: ran_at + 52.0, text: ran_at + 68.0, is_copper }
    }

    pub fn paint_titles(self, painter: &Painter, row: Rect) {
        let titles = [
            (self.is_copper.then_some(MARGIN), "address"),
            (self.words, "words"),
            (Some(self.ran_at + 7.0), "ran at"),
            (Some(self.text), if self.is_copper { "instruction" } else { "CPU access" }),
        ];
        for (x, title) in titles.into_iter().filter_map(|(x, title)| Some((x?, title))) {
            let at = row.left_center() + vec2(x, 0.0);
            painter.text(at, Align2::LEFT_CENTER, title, NOTE, theme::FAINT);
        }
    }

    /// Tells whether all of it fitted.
    pub fn paint(
        self,
        painter: &Painter,
        row: Rect,
        entry: &Entry,
        finding: Option<&Finding>,
        model: &Debugger,
    ) -> bool {
        let at = |x: f32| row.left_center() + vec2(x, 0.0);
        let code = |x, text: &str, ink| painter.text(at(x), Align2::LEFT_CENTER, text, CODE, ink);
        if let Some((address, [first, second])) = entry.code {
            code(MARGIN, &format!("{address:06x}"), theme::FAINT);
            self.words.map(|x| code(x, &format!("{first:04x} {second:04x}"), theme::FAINT));
        }
        let has_run =
            entry.run.is_some_and(|(event, _)| model.log().events[event].at <= model.moment());
        let ran_at = entry.run.map(|(_, beam)| format!("{:>3x},{:02x}", beam.line, beam.clock));
        let ink = if has_run { theme::ACCENT } else { theme::FAINT.gamma_multiply(0.7) };
        code(self.ran_at, ran_at.as_deref().unwrap_or(" never"), ink);
        if let Some(rgb) = entry.swatch {
            let square = Rect::from_center_size(at(self.swatch + 5.0), vec2(12.0, 12.0));
            painter.rect(square, 2, colour(rgb), (1.0, theme::OUTLINE), StrokeKind::Inside);
        }
        let ink = match entry.code {
            Some((address, _)) if is_edited(address, model) => theme::WARNING,
            Some((_, [first, _])) if first & 1 != 0 => theme::BLUE,
            _ => theme::TEXT,
        };
        let end = code(self.text, &entry.text, ink).right().max(at(self.text + TEXT_WIDTH).x);

        let (room, mut right) = (painter.with_clip_rect(row.with_min_x(end)), row.right() - 12.0);
        let place = entry.source.as_ref().map(|source| {
            let file = if entry.code.is_some() { "" } else { file_name(&source.file) };
            format!("{file}:{}", source.line)
        });
        for (text, ink) in [(&place, theme::FAINT), (&entry.label, theme::ACCENT)] {
            let Some(text) = text else { continue };
            let at = pos2(right, row.center().y);
            right = room.text(at, Align2::RIGHT_CENTER, text, CODE, ink).left() - 6.0;
        }
        let (remark, ink) = match finding {
            Some(finding) => (format!("⚠ {}", finding.rule), theme::ERROR),
            None => (entry.remark.clone(), theme::FAINT),
        };
        paint_elided(painter, pos2(end + 8.0, row.center().y), right, &remark, ink)
    }
}

fn is_edited(address: u32, model: &Debugger) -> bool {
    model.edits().iter().any(|edit| {
        matches!(edit.change, Change::Word { address: word, .. } if word.wrapping_sub(address) < 4)
    })
}

pub fn is_about(finding: &Finding, entry: &Entry) -> bool {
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
pub fn breakpoint_for(entry: &Entry, model: &Debugger) -> Option<Breakpoint> {
    let on_line =
        entry.source.clone().map(|it| Breakpoint::Source { file: it.file, line: it.line });
    let Some((address, _)) = entry.code else { return on_line };
    let addresses = |breakpoint: &Breakpoint| breakpoint.addresses(model.sources());
    let set = model.breakpoints.iter().find(|it| addresses(it).contains(&address));
    let new = || on_line.filter(|it| addresses(it) == [address]);
    Some(set.cloned().or_else(new).unwrap_or(Breakpoint::Address(address)))
}
