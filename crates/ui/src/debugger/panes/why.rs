//! Why the chosen pixel has its colour. Each answer is a link to the moment of the write.

use debug::{Cause, Clue, Debugger, Inquiry, Subject};
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};
use scene::Error;

use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::{Request, Target};
use crate::debugger::widgets::{NOTE, code, swatch};
use crate::theme;

#[derive(Default)]
pub struct Why {
    inquiry: Option<Inquiry>,
    /// How many causes the key has gone to.
    visited: usize,
}

impl Why {
    pub fn pixel(&self) -> Option<(usize, usize)> {
        self.inquiry.as_ref().map(|inquiry| (inquiry.x, inquiry.y))
    }

    pub fn ask(&mut self, model: &mut Debugger, x: usize, y: usize) -> Result<(), Error> {
        *self = Why { inquiry: Some(model.why(x, y)?), visited: 0 };
        Ok(())
    }

    pub fn ask_again(&mut self, model: &mut Debugger) -> Result<(), Error> {
        let pixel = std::mem::take(self).pixel();
        let pixel = pixel.filter(|&(x, y)| model.log().moment_of_pixel(x, y).is_some());
        pixel.map_or(Ok(()), |(x, y)| self.ask(model, x, y))
    }

    pub fn work(&mut self, model: &mut Debugger) -> Result<bool, Error> {
        let Some(inquiry) = self.inquiry.as_mut().filter(|it| !it.is_finished()) else {
            return Ok(false);
        };
        inquiry.advance(model).inspect_err(|_| self.inquiry = None).map(|()| true)
    }

    pub fn next_cause(&mut self) -> Option<Cause> {
        let causes = self.inquiry.iter().flat_map(|it| &it.clues).filter_map(Clue::cause);
        self.visited += 1;
        causes.cycle().nth(self.visited - 1).cloned()
    }

    /// What to change to give the pixel another colour.
    pub fn colour_target(&self, model: &Debugger) -> Option<Target> {
        let clue = self.inquiry.as_ref()?.clues.first()?;
        let Subject::Colour(colour) = clue.subject else { return None };
        let at = clue.cause().map(|cause| cause.at);
        let event =
            model.log().events.iter().position(|it| Some(it.at) == at && it.write.is_some());
        event.and_then(|it| Target::of_event(it, model)).or(Some(Target::Palette(colour.number)))
    }

    pub fn show(&self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                desk.button(ui, Action::MovePixel(right, down));
            }
            desk.button_if(ui, Action::RunToPixel, self.inquiry.is_some());
            desk.button_if(ui, Action::GoToCause, self.inquiry.is_some());
        });
        let Some(inquiry) = &self.inquiry else {
            ui.centered_and_justified(|ui| ui.weak("Click a pixel of the picture"));
            return;
        };
        ui.horizontal(|ui| {
            if swatch(ui, inquiry.rgb, 18.0, || "Change this colour".into()).clicked() {
                desk.requests.extend(self.colour_target(desk.model).map(Request::PickColour));
            }
            ui.add(Label::new(inquiry.headline()).wrap());
        });
        ScrollArea::vertical().id_salt("why").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            inquiry.clues.iter().for_each(|clue| show_clue(ui, desk, clue));
        });
    }
}

fn show_clue(ui: &mut Ui, desk: &mut Desk, clue: &Clue) {
    ui.spacing_mut().interact_size.y = 15.0;
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.label(code(clue.topic(desk.model.model())));
        let Some(cause) = clue.cause() else { return };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(12.0);
            let bus::Beam { frame, line, clock } = cause.beam;
            let link = code(format!("go to frame {frame}, ${line:02x},${clock:02x}"));
            if ui.link(link).clicked() {
                desk.ask(Request::Visit(cause.at, cause.place()));
            }
        });
    });
    ui.horizontal(|ui| {
        ui.add_space(14.0);
        let verdict = clue.verdict(&desk.model.sources().without_folders());
        ui.add(Label::new(RichText::new(verdict).font(NOTE).color(theme::FAINT)).wrap());
    });
    let is_at_hand = |place: &_| {
        let line = desk.model.sources().line_of(place);
        matches!(place, debug::Place::Code(_)) || line.is_some_and(|line| !line.text.is_empty())
    };
    let is_loaded = desk.model.scene().is_image() && !matches!(clue.subject, Subject::Colour(_));
    if let Some(place) = clue.place().filter(|place| !is_loaded && is_at_hand(place)) {
        ui.horizontal(|ui| {
            ui.add_space(14.0);
            desk.place_link(ui, place, true);
        });
    }
}
