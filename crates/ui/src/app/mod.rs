//! What the user sees and does, apart from any real window.

mod actions;
mod debugging;
mod loading;
mod program;
mod saving;
mod scene_list;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Instant;

use bus::Frame;
use debug::Opening;
use egui::epaint::ClippedShape;
use egui::{Context, Rect, Ui};
use scene::{Request, Scene, View};

use crate::action::Action;
use crate::debugger::Debugger;
use crate::drawing::{Drawing, Picture};
use crate::handover::Handover;
use crate::layout;
use crate::overlay::{self, Bar, Help, Picker, SettingsPanel, Toasts};
use crate::player::Player;
use crate::sound::Sound;
use crate::terminal::Terminal;
use crate::theme::machine_name;
use crate::watch::Watch;
use scene_list::SceneList;

pub struct App {
    ctx: Context,
    terminal: Box<dyn Terminal>,
    scenes: SceneList,
    player: Player,
    debugger: Option<Debugger>,
    /// A new or reloaded debugger, and the frame that it is on its way to.
    opening: Option<(Opening, u64)>,
    /// Where the arrangement of the debugger's panes is kept.
    panes_file: Option<PathBuf>,
    handover: Option<Handover>,
    sound: Sound,
    watch: Watch,
    /// Why the scene on show is not the one that was asked for, or why it has stopped.
    problem: Option<scene::Error>,
    /// The room for the picture, in points.
    picture_space: Rect,
    bar: Bar,
    help: Help,
    picker: Picker,
    settings: Option<SettingsPanel>,
    toasts: Toasts,
}

impl App {
    pub fn new(
        ctx: &Context,
        scene: &Scene,
        debug_frame: Option<u64>,
        terminal: Box<dyn Terminal>,
        panes_file: Option<PathBuf>,
    ) -> Result<Self, scene::Error> {
        crate::theme::apply(ctx);
        let open_at = |frame| Opening::new(scene, frame).map(|opening| (opening, frame));
        let mut app = App {
            ctx: ctx.clone(),
            terminal,
            scenes: SceneList::new(scene),
            player: Player::new(scene)?,
            debugger: None,
            opening: debug_frame.map(open_at).transpose()?,
            panes_file,
            handover: None,
            sound: Sound::default(),
            watch: Watch::new(ctx.clone()),
            problem: None,
            picture_space: Rect::ZERO,
            bar: Bar::default(),
            help: Help::default(),
            picker: Picker::default(),
            settings: None,
            toasts: Toasts::default(),
        };
        app.run_frames(Instant::now());
        app.watch_files();
        if debug_frame.is_none() {
            app.toasts.say(format!("{}  ·  H for help", scene.title()));
        }
        Ok(app)
    }

    pub fn title(&self) -> String {
        let scene = self.player.scene();
        let state = match (&self.problem, &self.debugger) {
            (Some(_), _) => " - error".to_owned(),
            (None, Some(_)) => " - debugger".to_owned(),
            _ if self.has_handed_over() => " - F12 takes keys and mouse back".to_owned(),
            _ if self.player.is_paused => {
                format!(" - paused at frame {}", self.player.shown_frame())
            }
            _ => String::new(),
        };
        format!("{} ({}){state} - Rasterbox", scene.title(), machine_name(scene.model()))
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
        self.watch_files();
        is_saved || has_run
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        let frame = self.player.due(now).filter(|_| self.debugger.is_none());
        let frame = self.opening.as_ref().map(|_| now).or(frame);
        frame.into_iter().chain(self.watch.due()).min()
    }

    /// Takes input, and lays out all but the picture.
    pub fn show(&mut self, ui: &mut Ui) {
        for action in ui.input_mut(Action::take_chords) {
            self.perform(action);
        }
        if let Some(path) = ui.input(|input| input.raw.dropped_files.last()?.path.clone()) {
            self.open(Request::new(path));
        }
        match self.debugger.as_mut().map(|debugger| debugger.show(ui)) {
            Some(true) => {}
            Some(false) => self.leave_debugger(),
            None => self.show_player(ui),
        }
        if let Some(problem) = &self.problem
            && !overlay::problem(ui, problem)
        {
            self.problem = None;
        }
        if let Some((opening, frame)) = &self.opening {
            overlay::progress(ui, &format!("Running to frame {frame}"), opening.progress());
        }
        overlay::drop_hint(ui);
        self.toasts.show(ui);
    }

    /// The picture and the help sheet, with the `shapes` that [`show`](Self::show) made.
    pub fn drawing(&self, shapes: Vec<ClippedShape>, pixels_per_point: f32) -> Drawing<'_> {
        let picture = self.picture().map(|(frame, view)| {
            let place =
                layout::fit(layout::shown_size(view), self.picture_space * pixels_per_point);
            Picture { frame, view, place }
        });
        Drawing {
            sheet: picture.as_ref().and_then(|_| self.help.sheet(&self.ctx, pixels_per_point)),
            picture,
            interface: self.ctx.tessellate(shapes, pixels_per_point),
            pixels_per_point,
        }
    }

    fn show_player(&mut self, ui: &mut Ui) {
        for action in self.pressed_actions(ui) {
            self.perform(action);
        }
        if let Some(panel) = &mut self.settings
            && let Some(wish) = panel.show(ui, self.player.next_scene())
        {
            self.grant(wish);
        }
        self.picture_space = ui.available_rect_before_wrap();
        if let Some(handover) = &self.handover {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
            return overlay::banner(ui, handover.hint());
        }
        let picture = ui.allocate_rect(self.picture_space, egui::Sense::CLICK);
        self.help.is_open &= !picture.clicked();
        if picture.double_clicked() {
            self.perform(Action::FullScreen);
        }
        if let Some(action) =
            self.bar.show(ui, self.picture_space, &self.player, self.sound.is_muted)
        {
            self.perform(action);
        }
        if let Some(request) =
            self.picker.show(ui, self.scenes.all(), self.player.scene().library())
        {
            self.open(request);
        }
        self.help.show(ui);
    }

    fn run_frames(&mut self, now: Instant) -> bool {
        let ran = self.player.advance(now, self.sound.speed());
        let samples = self.player.take_audio();
        if !self.player.is_paused {
            self.sound.play(&samples);
        }
        for warning in self.player.take_warning().into_iter().chain(self.sound.take_warning()) {
            self.warn(warning);
        }
        self.report(ran).unwrap_or(true)
    }

    /// Shows an error over the picture, until the scene is mended or another is chosen.
    fn report<T>(&mut self, result: Result<T, scene::Error>) -> Option<T> {
        let show = |error| {
            self.terminal.error(&error);
            self.problem = Some(error);
            self.take_back();
            self.toasts.unsay();
            self.ctx.request_repaint();
        };
        result.map_err(show).ok()
    }

    fn warn(&mut self, warning: String) {
        self.terminal.warn(&warning);
        self.toasts.warn(warning);
        self.ctx.request_repaint();
    }
}
