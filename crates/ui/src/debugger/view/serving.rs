//! Carries out what the keys and panes ask for, and the work that goes on between them.

use std::time::Duration;

use debug::{Breakpoint, Direction, Moment, Stop, Stride, pictures};
use scene::Error;

use super::{Debugger, Running};
use crate::debugger::action::Action;
use crate::debugger::colour::Picker;
use crate::debugger::pane::Pane;
use crate::debugger::request::{Request, Target};
use crate::editor::Editor;
use crate::platform::{self, Instant, files};

/// How long a search or a check may hold up a repaint.
const TIME_SLICE: Duration = Duration::from_millis(25);
/// If the host is too slow for real time, the run slows down rather than the view.
const MOST_FRAMES_A_REPAINT: f32 = 3.0;

type Done = Result<(), Error>;

impl Debugger {
    pub(super) fn serve(&mut self, request: Request, editor: &mut Editor) {
        self.message = None;
        if matches!(request, Request::Action(Action::EditSource)) {
            self.tiles.open(Pane::Source);
            if !self.panes.source.toggle_editing(editor, &self.model) {
                self.fail(Error::new(
                    "This is no file of yours. In the player, N makes a copy to edit.",
                ));
            }
        }
        let moment = self.model.moment();
        if let Err(error) = self.carry_out(request) {
            self.fail(error);
        }
        if self.model.moment() != moment {
            self.picker = None;
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        (self.message, self.running) = (Some((error.to_string(), true)), None);
    }

    /// Brings the panes up to date with the model. Tells whether there is more to do.
    pub(super) fn catch_up(&mut self, seconds: f32) -> Result<bool, Error> {
        self.keep_running(seconds)?;
        self.follow_sources();
        self.panes.list.follow(&self.model);
        self.panes.screen.refresh(&mut self.model)?;
        if self.running.is_some() {
            return Ok(true);
        }
        let deadline = Instant::now() + TIME_SLICE;
        while self.panes.work(&mut self.model)? {
            if Instant::now() > deadline {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The history is no longer what the pixel's explanation and the scene's check were about.
    pub(super) fn after_change(&mut self) -> Done {
        self.panes.check.forget_scene();
        self.panes.why.ask_again(&mut self.model)
    }

    fn keep_running(&mut self, seconds: f32) -> Done {
        let Some(Running { way, frames_due }) = &mut self.running else { return Ok(()) };
        let rate = self.model.chips().bus().frame_rate() as f32;
        *frames_due = (*frames_due + seconds * rate).min(MOST_FRAMES_A_REPAINT);
        if *frames_due >= 1.0 {
            let stop = self.model.run(*way, *frames_due as u32)?;
            *frames_due = frames_due.fract();
            self.picker = None;
            if !matches!(stop, Stop::GaveUp(_)) {
                self.stopped(stop);
            }
        }
        Ok(())
    }

    fn stopped(&mut self, stop: Stop) {
        self.running = None;
        self.message = self.model.reason(stop).map(|reason| (reason, false));
        if let (Stop::Failure, Some(failure)) = (stop, self.model.failure()) {
            self.message = Some((failure.to_string(), true));
        }
        match self.model.watched_write(stop) {
            Some(writer) => self.show_place(&writer),
            None if self.model.is_at_cpu_instruction() => self.show_cpu(),
            None => {}
        }
    }

    fn carry_out(&mut self, request: Request) -> Done {
        match request {
            Request::Action(action) => self.act(action)?,
            Request::GoTo(moment) => self.go_to(moment)?,
            Request::GoToFrame(frame) => self.go_to(Moment { frame, ..self.model.moment() })?,
            Request::Ask { x, y } => {
                self.panes.why.ask(&mut self.model, x, y)?;
                self.tiles.open(Pane::Why);
            }
            Request::Change(changes) => {
                self.model.edit(changes)?;
                self.after_change()?;
            }
            Request::Revert(edit) => {
                self.model.revert(|other| *other == edit)?;
                self.after_change()?;
            }
            Request::PickColour(target) => self.picker = Picker::open(target, &self.model),
            Request::Toggle(breakpoint) => self.toggle(breakpoint),
            Request::TypeBreakpoint(text) => {
                self.panes.breakpoints.start_with(text);
                self.tiles.open(Pane::Breakpoints);
            }
            Request::RunUntil(goal) => {
                let refusal = goal.refusal(self.model.model(), self.model.sources());
                refusal
                    .or_else(|| self.model.doubt(&goal))
                    .map_or(Ok(()), |why| Err(Error::new(why)))?;
                let stop = self.model.run_until(&goal)?;
                self.stopped(stop);
            }
            Request::ShowBytes(address) => {
                self.panes.hex.go_to(address);
                self.tiles.open(Pane::Hex);
            }
            Request::Show(place) => self.show_place(&place),
            Request::Visit(moment, place) => {
                self.go_to(moment)?;
                place.inspect(|place| self.show_place(place));
            }
            Request::FollowCursor => self.follow_cursor(),
            Request::Save(pane) => self.save(pane)?,
            Request::ShowPlanes(planes) => self.panes.screen.planes = planes,
            Request::ShowPlaneMemory(plane) => {
                self.panes.memory.show_plane(plane, &self.model);
                self.tiles.open(Pane::Memory);
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Done {
        self.panes.list.follow(&self.model);
        match action {
            Action::Step(Stride::Frame, way) => self.step_frame(way)?,
            Action::Step(Stride::Cpu | Stride::Over | Stride::Out, _)
                if self.model.computer().is_none() =>
            {
                return Err(Error::new("No machine code runs here. Right and Left step the rest."));
            }
            Action::Step(stride, way) => {
                let stop = self.model.step(stride, way, 1)?;
                self.stopped(stop);
            }
            Action::Run(_) if self.running.is_some() => self.running = None,
            Action::Run(way) => self.running = Some(Running { way, frames_due: 1.0 }),
            Action::FrameStart => self.go_to(Moment::start_of(self.frame()))?,
            Action::FrameEnd => {
                self.go_to(self.model.log().line_starts().pop().unwrap_or_default())?;
            }
            Action::Cursor(way) => {
                self.panes.list.move_cursor(way);
                self.follow_cursor();
            }
            Action::Find => {
                self.tiles.open(Pane::List);
                self.panes.list.start_search();
            }
            Action::Fold => self.panes.list.toggle_fold_at_cursor(),
            Action::RunToCursor => self.run_to_cursor()?,
            Action::ToggleBreakpoint => {
                let breakpoint = self.panes.list.breakpoint_at_cursor(&self.model);
                breakpoint.into_iter().for_each(|breakpoint| self.toggle(breakpoint));
            }
            Action::NewBreakpoint => {
                self.tiles.open(Pane::Breakpoints);
                self.panes.breakpoints.submit_or_focus();
            }
            Action::Edit => {
                self.tiles.open(Pane::List);
                self.panes.cursor.start_editing(self.panes.list.cursor_entry(&self.model));
            }
            Action::EditSource => {}
            Action::PickColour => self.pick_colour()?,
            Action::Revert => {
                self.model.revert(|_| true)?;
                self.picker = None;
                self.after_change()?;
            }
            Action::MovePixel(right, down) => self.move_pixel(right, down)?,
            Action::RunToPixel => {
                let (x, y) = self.panes.why.pixel().ok_or_else(no_pixel)?;
                self.go_to(self.model.log().moment_of_pixel(x, y).ok_or_else(no_pixel)?)?;
            }
            Action::GoToCause
                if self.tiles.is_open(Pane::Check)
                    && (self.tiles.chosen == Pane::Check || self.panes.why.pixel().is_none()) =>
            {
                let finding = self.panes.check.next_finding(&mut self.model)?;
                self.carry_out(Request::Visit(finding.at, Some(finding.place)))?;
            }
            Action::GoToCause => {
                let cause =
                    self.panes.why.next_cause().ok_or_else(|| match self.panes.why.pixel() {
                        Some(_) => {
                            Error::new("No write to this pixel's colour or bits has been found")
                        }
                        None => no_pixel(),
                    })?;
                self.carry_out(Request::Visit(cause.at, cause.place()))?;
            }
            Action::ZoomIn => self.panes.screen.zoom_by(2.0, self.panes.why.pixel()),
            Action::ZoomOut => self.panes.screen.zoom_by(0.5, self.panes.why.pixel()),
            Action::Fit => self.panes.screen.fit(),
            Action::Dim => self.panes.screen.dims ^= true,
            Action::SlotMap => self.panes.screen.shows_slots ^= self.model.model().is_amiga(),
            Action::PlaneAlone => self.panes.screen.next_plane(true, self.model.log().planes()),
            Action::PlaneHidden => self.panes.screen.next_plane(false, self.model.log().planes()),
            Action::Greys => self.panes.screen.planes.in_greys ^= true,
            Action::SavePicture => self.save(Pane::Picture)?,
            Action::SaveChosen => self.save(self.tiles.chosen)?,
            Action::CheckScene => {
                self.tiles.open(Pane::Check);
                self.panes.check.start_scene(&self.model)?;
            }
            Action::Open(pane) => self.tiles.open(pane),
            Action::ResetPanes => self.tiles.reset(),
            Action::Help => self.shows_help ^= true,
            Action::Close if self.shows_help => self.shows_help = false,
            Action::Close if self.picker.is_some() => self.picker = None,
            Action::Close if self.panes.source.stop_editing() => {}
            Action::Close => self.is_closing = true,
        }
        Ok(())
    }

    fn go_to(&mut self, moment: Moment) -> Done {
        self.running = None;
        self.model.go_to(moment)
    }

    /// Keeping the beam's place lets the user leaf through finished pictures.
    fn step_frame(&mut self, way: Direction) -> Done {
        let now = self.model.moment();
        let frame = match way {
            Direction::Forwards => Some(now.frame + 1),
            Direction::Backwards => now.frame.checked_sub(1),
        };
        self.go_to(frame.map_or(Moment::start_of(0), |frame| Moment { frame, ..now }))
    }

    fn run_to_cursor(&mut self) -> Done {
        let Some(entry) = self.panes.list.cursor_entry(&self.model) else { return Ok(()) };
        let (now, events) = (self.model.moment(), &self.model.log().events);
        let at = entry.run.map(|(event, _)| events[event].at);
        // A row above the current one is meant in this frame, not in the next.
        if let Some(at) = at.filter(|&at| at != now || entry.code.is_none()) {
            return self.go_to(at);
        }
        if let Some((address, _)) = entry.code {
            self.carry_out(Request::RunUntil(Breakpoint::Address(address)))?;
        }
        Ok(())
    }

    fn follow_cursor(&mut self) {
        if let Some(line) = self.panes.list.cursor_entry(&self.model).and_then(|it| it.source) {
            self.panes.source.mark(line, &self.model);
        }
    }

    fn toggle(&mut self, breakpoint: Breakpoint) {
        if let Some(index) = self.model.breakpoints.iter().position(|known| *known == breakpoint) {
            self.model.breakpoints.remove(index);
        } else if let Some(refusal) = breakpoint.refusal(self.model.model(), self.model.sources()) {
            self.message = Some((refusal, true));
        } else {
            self.message = self.model.doubt(&breakpoint).map(|doubt| (doubt, false));
            self.model.breakpoints.push(breakpoint);
        }
    }

    fn pick_colour(&mut self) -> Done {
        let entry = self.panes.list.cursor_entry(&self.model);
        let at_cursor = entry.and_then(|entry| Target::of(&entry, &self.model));
        let target = at_cursor.or(self.panes.why.colour_target(&self.model));
        let target = target.ok_or(Error::new("Choose a colour write in the list, or a pixel"))?;
        self.picker = Picker::open(target, &self.model);
        Ok(())
    }

    /// The first use chooses the middle of the picture.
    fn move_pixel(&mut self, right: i8, down: i8) -> Done {
        let picture = &self.model.log().picture;
        let moved = |at: usize, by: i8, size: usize| {
            at.saturating_add_signed(by.into()).min(size.saturating_sub(1))
        };
        let (x, y) = match self.panes.why.pixel() {
            Some((x, y)) => (moved(x, right, picture.width()), moved(y, down, picture.height())),
            None => (picture.width() / 2, picture.height() / 2),
        };
        self.carry_out(Request::Ask { x, y })
    }

    fn save(&mut self, pane: Pane) -> Done {
        self.panes.screen.refresh(&mut self.model)?;
        let picture = self.panes.picture(pane, &self.model);
        let (what, picture) = picture.ok_or(Error::new("This pane has no picture"))?;
        let stem = format!("{}-{:04}-{what}", self.model.scene().name(), self.frame());
        let name = platform::free_name(&self.save_folder, &stem, "png");
        let png = pictures::png(&picture).map_err(Error::new)?;
        files::hand_out(&self.save_folder.join(&name), &png)
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", name.display())))?;
        self.message = Some((format!("Saved {}", name.display()), false));
        Ok(())
    }
}

fn no_pixel() -> Error {
    Error::new("Click a pixel of the picture first")
}
