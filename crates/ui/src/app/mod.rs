//! What the user sees and does, apart from any real window.

mod actions;
mod debugging;
mod dropping;
mod editing;
mod linking;
mod loading;
mod part;
mod program;
mod saving;
mod scene_list;
#[cfg(test)]
mod tests;

use bus::Frame;
use debug::Opening;
use egui::epaint::ClippedShape;
use egui::{Context, Rect, Ui};
use scene::{Scene, View};
use serde::{Deserialize, Serialize};

use crate::action::{Action, Tab};
use crate::debugger::Debugger;
use crate::drawing::{Drawing, Picture};
use crate::editor::{Browser, Editor};
use crate::handover::Handover;
use crate::job::Tools;
use crate::layout;
use crate::overlay::{self, Bar, Help, Picker, Printout, Toasts};
use crate::platform::{Instant, Sound, Store, Watch};
use crate::player::Player;
use crate::side::{Side, Subject};
use crate::terminal::Terminal;
use crate::theme::machine_name;
use part::CurrentPart;
use saving::Writing;
use scene_list::SceneList;

const PREFERENCES: &str = "window";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    has_seen_help: bool,
    has_monitor_look: bool,
}

pub struct App {
    ctx: Context,
    terminal: Box<dyn Terminal>,
    tools: Tools,
    store: Store,
    preferences: Preferences,
    scenes: SceneList,
    player: Player,
    part: CurrentPart,
    debugger: Option<Debugger>,
    /// A new or reloaded debugger, and the frame that it is on its way to.
    opening: Option<(Opening, u64)>,
    editor: Editor,
    handover: Option<Handover>,
    sound: Sound,
    watch: Watch,
    /// The frame that a recording started at.
    recording: Option<u64>,
    writings: Vec<Writing>,
    /// Why the scene on show is not the one that was asked for, or why it has stopped.
    problem: Option<scene::Error>,
    /// The room for the picture, in points.
    picture_space: Rect,
    /// A widget had the keys when the last pass ended. egui takes them away on Escape before
    /// anything is shown, and that press must not close something too.
    was_typing: bool,
    is_asking_to_quit: bool,
    browser: Option<Browser>,
    bar: Bar,
    help: Help,
    picker: Picker,
    printout: Printout,
    side: Side,
    toasts: Toasts,
}

impl App {
    pub fn new(
        ctx: &Context,
        scene: &Scene,
        debug_frame: Option<u64>,
        (terminal, tools, store): (Box<dyn Terminal>, Tools, Store),
    ) -> Result<Self, scene::Error> {
        crate::theme::apply(ctx);
        let open_at = |frame| Opening::new(scene, frame).map(|opening| (opening, frame));
        let mut app = App {
            ctx: ctx.clone(),
            terminal,
            tools,
            preferences: store.get(PREFERENCES),
            editor: Editor::new(scene.library().host().clone(), store.clone()),
            store,
            scenes: SceneList::new(scene),
            player: Player::new(scene)?,
            part: CurrentPart::default(),
            debugger: None,
            opening: debug_frame.map(open_at).transpose()?,
            handover: None,
            sound: Sound::default(),
            watch: Watch::new(ctx.clone()),
            recording: None,
            writings: Vec::new(),
            problem: None,
            picture_space: Rect::ZERO,
            was_typing: false,
            is_asking_to_quit: false,
            browser: None,
            bar: Bar::default(),
            help: Help::default(),
            picker: Picker::default(),
            printout: Printout::default(),
            side: Side::default(),
            toasts: Toasts::default(),
        };
        app.brief_editor();
        if debug_frame.is_none() {
            app.announce();
        }
        app.run_frames(Instant::now());
        app.watch_files();
        Ok(app)
    }

    pub fn title(&self) -> String {
        let state = match (&self.problem, &self.debugger) {
            (Some(_), _) => " - error".to_owned(),
            (None, Some(_)) => " - debugger".to_owned(),
            _ if self.has_handed_over() => " - F12 takes keys and mouse back".to_owned(),
            _ if self.player.is_paused => {
                format!(" - paused at frame {}", self.player.shown_frame())
            }
            _ if self.player.session().ended().is_some() => " - ended".to_owned(),
            _ => String::new(),
        };
        let machine = machine_name(self.player.scene().model());
        host::printable_line(&format!("{} ({machine}){state} - Rasterbox", self.caption()))
    }

    /// The machine's picture, unless the debugger has the window.
    pub fn picture(&self) -> Option<(&Frame, View)> {
        self.debugger.is_none().then(|| self.player.picture())
    }

    /// Does what has fallen due, seen or not. Tells whether there is anything new to draw.
    pub fn advance(&mut self, now: Instant) -> bool {
        let is_saved = self.watch.take_change(now);
        if is_saved {
            self.reload();
        }
        let has_run = self.keep_opening() || self.debugger.is_none() && self.run_frames(now);
        while let Some(warning) = self.debugger.as_mut().and_then(Debugger::take_warning) {
            self.warn(warning);
        }
        self.editor.advance(now);
        self.collect_writings();
        self.watch_files();
        is_saved || has_run
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        let frame = self.player.due(now).filter(|_| self.debugger.is_none());
        let frame = self.opening.as_ref().map(|_| now).or(frame);
        [frame, self.watch.due(), self.editor.due()].into_iter().flatten().min()
    }

    /// Takes input, and lays out all but the picture.
    pub fn show(&mut self, ui: &mut Ui) {
        for action in ui.input_mut(Action::take_chords) {
            self.perform(action);
        }
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            self.take_dropped(dropped.into_iter().filter_map(|file| file.path).collect());
        }
        self.show_dialogs(ui);
        match self.debugger.as_mut().map(|debugger| debugger.show(ui, &mut self.editor)) {
            Some(true) => {}
            Some(false) => self.leave_debugger(),
            None => self.show_player(ui),
        }
        self.run_what_was_saved();
        self.show_problem(ui);
        if let Some((opening, frame)) = &self.opening {
            overlay::progress(ui, &format!("Running to frame {frame}"), opening.progress());
        }
        overlay::drop_hint(ui);
        self.toasts.show(ui);
        self.was_typing = ui.ctx().egui_wants_keyboard_input();
    }

    /// The picture and the help sheet, with the `shapes` that [`show`](Self::show) made.
    pub fn drawing(&self, shapes: Vec<ClippedShape>, pixels_per_point: f32) -> Drawing<'_> {
        let picture = self.picture().map(|(frame, view)| {
            let space = self.picture_space * pixels_per_point;
            let place = layout::fit(layout::shown_size(view), space);
            Picture { frame, view, place, has_monitor_look: self.preferences.has_monitor_look }
        });
        Drawing {
            sheet: picture.as_ref().and_then(|_| self.help.sheet(&self.ctx, pixels_per_point)),
            picture,
            interface: self.ctx.tessellate(shapes, pixels_per_point),
            pixels_per_point,
        }
    }

    fn show_player(&mut self, ui: &mut Ui) {
        for action in self.take_actions(ui) {
            self.perform(action);
        }
        self.show_side(ui);
        let space = ui.available_rect_before_wrap();
        self.picture_space = space;
        self.printout.show(ui, space, self.player.picture().0);
        if let Some(handover) = &self.handover {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
            return overlay::banner(ui, space, handover.hint());
        }
        overlay::corner(ui, space, &self.standing_notes());
        let picture = ui.allocate_rect(space, egui::Sense::CLICK);
        self.help.is_open &= !picture.clicked();
        if picture.double_clicked() {
            self.perform(Action::FullScreen);
        }
        self.show_bar(ui);
        if let Some(request) = self.picker.show(ui, &self.scenes.groups(), &self.tools) {
            self.open(request);
        }
        self.help.show(ui);
    }

    fn show_side(&mut self, ui: &mut Ui) {
        let (whole, frame) = (self.player.next_scene(), self.player.frame_number());
        let tools = &self.tools;
        let subject = match self.side.tab.and_then(|_| self.part.scene(whole.library())) {
            Some(scene) => Subject { scene, playlist: Some(whole), frame, tools },
            None => Subject { scene: whole, playlist: None, frame, tools },
        };
        if let Some(wish) = self.side.show(ui, &subject, &mut self.editor) {
            self.grant(wish);
        }
    }

    fn show_bar(&mut self, ui: &Ui) {
        let state = overlay::BarState {
            caption: self.caption(),
            is_muted: self.sound.is_muted,
            is_recording: self.recording.is_some(),
        };
        let asked = self.bar.show(ui, self.picture_space, &self.player, &state);
        self.player.is_held = asked.holds_slider;
        asked.frame.into_iter().for_each(|frame| self.go_to_frame(frame));
        asked.action.into_iter().for_each(|action| self.perform(action));
    }

    /// The editor shows a problem itself, at its line.
    fn show_problem(&mut self, ui: &Ui) {
        let can_edit = self.debugger.is_none() && !self.editor.sources.is_empty();
        let is_editing = can_edit && self.side.tab == Some(Tab::Source);
        let Some(problem) = self.problem.as_ref().filter(|_| !is_editing) else { return };
        match overlay::problem(ui, problem, can_edit) {
            Some(Action::Close) => self.problem = None,
            Some(action) => self.perform(action),
            None => {}
        }
    }

    /// What stays in the picture's corner for as long as it holds.
    fn standing_notes(&self) -> Vec<String> {
        let hint = (!self.preferences.has_seen_help).then(|| "H for help".to_owned());
        let recording = self.recording.map(|_| "Recording  ·  V stops".to_owned());
        let writings = self.writings.iter().map(|it| format!("Writing {}…", it.path.display()));
        let ending = self.player.session().ended().map(|(_, code)| match code {
            0 => "The program has ended  ·  R restarts it".to_owned(),
            _ => format!("The program has ended with code {code}  ·  R restarts it"),
        });
        [hint, ending, recording].into_iter().flatten().chain(writings).collect()
    }

    fn run_frames(&mut self, now: Instant) -> bool {
        let ran = self.player.advance(now, self.sound.speed());
        let samples = self.player.session_mut().take_audio();
        if self.player.is_playing() {
            self.sound.play(&samples);
        }
        let warning = self.player.session_mut().take_warning();
        warning.into_iter().chain(self.sound.take_warning()).for_each(|it| self.warn(it));
        self.hear_program();
        self.follow_part();
        self.report(ran).unwrap_or(true)
    }

    fn prefer(&mut self, change: impl Fn(&mut Preferences)) {
        change(&mut self.preferences);
        // It still holds until the window closes.
        _ = self.store.change(PREFERENCES, change);
    }

    /// Shows an error over the picture, until the scene is mended or another is chosen.
    fn report<T>(&mut self, result: Result<T, scene::Error>) -> Option<T> {
        let show = |error| {
            self.terminal.error(&error);
            self.problem = Some(error);
            self.take_back();
            self.toasts.unsay();
            self.brief_editor();
            self.ctx.request_repaint();
        };
        result.map_err(show).ok()
    }

    fn note(&mut self, note: String) {
        self.terminal.note(&note);
        self.toasts.say(note);
        self.ctx.request_repaint();
    }

    fn warn(&mut self, warning: String) {
        self.terminal.warn(&warning);
        self.toasts.warn(warning);
        self.ctx.request_repaint();
    }
}
