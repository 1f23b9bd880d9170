//! The panel beside the picture, a file for each of its tabs. It holds nothing of the scene: it
//! shows the one that it is given, and returns what the user wishes for.

mod about;
mod comparison;
mod output;
mod settings;
mod source;
mod subject;
mod wish;

use egui::{Button, Frame, Margin, Panel, RichText, Sides, Ui, Vec2, vec2};

use crate::action::{Action, Tab};
use crate::editor::Editor;
use crate::theme;
pub use subject::Subject;
pub use wish::Wish;

const WIDTH: f32 = 340.0;
/// A hundred columns.
const SOURCE_WIDTH: f32 = 820.0;

#[derive(Default)]
pub struct Side {
    pub tab: Option<Tab>,
    pub settings: settings::Settings,
    pub output: output::Output,
    about: about::About,
    source: source::Source,
}

impl Side {
    /// The least that leaves the picture its room beside `tab`.
    pub fn window_size(tab: Tab) -> Vec2 {
        if tab == Tab::Source { vec2(1280.0, 640.0) } else { vec2(640.0 + WIDTH, 512.0) }
    }

    pub fn show(&mut self, ui: &mut Ui, subject: &Subject, editor: &mut Editor) -> Option<Wish> {
        let (tab, room) = (self.tab?, ui.available_width());
        let panel = match tab {
            // A window of another size starts from the usual width again.
            Tab::Source => Panel::right(egui::Id::new(("source", room as u32)))
                .default_size(SOURCE_WIDTH.min(0.63 * room)),
            _ => Panel::right("side").exact_size(WIDTH.min(room)).resizable(false),
        };
        let shown = panel.frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
            ui.take_available_space();
            let margins = |x, y| Frame::new().inner_margin(Margin::symmetric(x, y));
            let asked = margins(8, 6).show(ui, |ui| tabs(ui, tab)).inner;
            let wish = match tab {
                Tab::Source => self.source.show(ui, subject, editor),
                _ => margins(14, 8).show(ui, |ui| self.show_tab(ui, tab, subject)).inner,
            };
            asked.map(Wish::Action).or(wish)
        });
        shown.inner
    }

    fn show_tab(&mut self, ui: &mut Ui, tab: Tab, subject: &Subject) -> Option<Wish> {
        ui.spacing_mut().item_spacing.y = 5.0;
        if tab == Tab::Output {
            return self.output.show(ui, subject.playlist.unwrap_or(subject.scene), subject.frame);
        }
        ui.label(RichText::new(subject.scene.title()).size(20.0));
        let opens_part = subject.playlist.is_some_and(|playlist| {
            ui.weak(format!("Now playing in {}", playlist.title()));
            wish::button(ui, Action::OpenPart)
        });
        let wish = match tab {
            Tab::About => self.about.show(ui, subject),
            _ => self.settings.show(ui, subject.scene),
        };
        wish.or(opens_part.then_some(Wish::Action(Action::OpenPart)))
    }
}

fn tabs(ui: &mut Ui, open: Tab) -> Option<Action> {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_clicked = |&(tab, title): &(Tab, &str)| {
            let button = Button::selectable(tab == open, title).sense(egui::Sense::CLICK);
            ui.add(button).on_hover_text(Action::Show(tab).binding().hint()).clicked()
                && tab != open
        };
        Vec::from_iter(Tab::TITLES.into_iter().filter(is_clicked)).pop().map(|(tab, _)| tab)
    };
    let (chosen, closes) = Sides::new().show(ui, row, |ui| ui.button("Close").clicked());
    chosen.or(closes.then_some(open)).map(Action::Show)
}
