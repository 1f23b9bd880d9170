//! The whole app without a window: egui's harness stands in for the user.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use scene::{Library, Request};
use tempfile::TempDir;

use super::*;
use crate::layout::DEBUGGER_SIZE;

const FIRE: &str = "[program]\neffect = \"fire\"\n";
const PLASMA: &str = "about = \"After Tran.\"\n[program]\neffect = \"plasma\"\n";

fn library() -> Library {
    let scenes = [("fire", FIRE), ("plasma", PLASMA)];
    scenes
        .map(|(name, text)| (format!("scenes/{name}.toml"), text.as_bytes()))
        .into_iter()
        .collect()
}

fn picture_of(request: &Request, frame: u64) -> Frame {
    let mut session = Scene::load(request, &library()).unwrap().start().unwrap();
    (0..=frame).for_each(|_| session.run_frame().unwrap());
    session.frame().clone()
}

/// A script whose picture at frame n is all colour n + `first`, until `last_frame`.
fn script(first: u8, last_frame: u32) -> String {
    format!(
        "program{{ machines = {{'vga'}} }}\nfunction frame(n)\n\
         assert(n <= {last_frame}, 'too late')\nmemory.fill(0xa0000, 64000, n + {first})\nend\n"
    )
}

#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn surroundings(&self, store: Store) -> (Box<dyn Terminal>, Tools, Store) {
        (Box::new(self.clone()), Tools { library: library(), write: |_, _| unreachable!() }, store)
    }
}

impl Terminal for Log {
    fn note(&self, message: &str) {
        self.0.borrow_mut().push(message.to_owned());
    }

    fn warn(&self, message: &str) {
        self.note(message);
    }

    fn print(&self, text: &str) {
        self.note(text);
    }

    fn error(&self, error: &scene::Error) {
        self.note(&error.to_string());
    }
}

struct User {
    harness: Harness<'static, Option<App>>,
    log: Log,
}

impl User {
    /// Opens a scene, and pauses on `frame`.
    fn paused_at(scene: impl AsRef<Path>, frame: u64) -> Self {
        let mut user = User::with_store(scene, Store::default());
        (0..frame).for_each(|_| user.press(Key::Period));
        user
    }

    /// Paused on frame 0.
    fn with_store(scene: impl AsRef<Path>, store: Store) -> Self {
        let show = |ui: &mut Ui, app: &mut Option<App>| app.iter_mut().for_each(|app| app.show(ui));
        let mut harness = Harness::builder().with_size(DEBUGGER_SIZE).build_ui_state(show, None);
        let scene = Scene::load(&Request::new(scene.as_ref()), &library()).unwrap();
        let log = Log::default();
        *harness.state_mut() =
            Some(App::new(&harness.ctx, &scene, None, log.surroundings(store)).unwrap());
        let mut user = User { harness, log };
        user.press(Key::Space);
        user
    }

    fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn picture(&mut self) -> Frame {
        self.app().player.picture().0.clone()
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    fn settle(&mut self) {
        self.harness.step();
        let is_busy = |app: &App| {
            app.opening.is_some() || app.debugger.is_none() && app.player.seek_progress().is_some()
        };
        while is_busy(self.app()) {
            self.app().advance(Instant::now());
        }
        self.harness.run_steps(2);
    }

    /// Writes a file, and lets the app notice.
    fn save(&mut self, path: &Path, text: &str) {
        fs::write(path, text).unwrap();
        self.let_it_reload();
    }

    fn let_it_reload(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while self.app().watch.due().is_none() {
            assert!(Instant::now() < deadline, "the save was not noticed");
            std::thread::sleep(Duration::from_millis(5));
        }
        while let Some(due) = self.app().watch.due() {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            self.app().advance(Instant::now());
        }
        self.settle();
    }
}

fn folder_with(name: &str, text: &str) -> (TempDir, std::path::PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn paused_it_steps_both_ways_and_has_nothing_to_wake_for() {
    let mut user = User::paused_at("fire", 9);
    assert_eq!(user.picture(), picture_of(&Request::new("fire"), 9));
    user.press(Key::Comma);
    assert_eq!(user.picture(), picture_of(&Request::new("fire"), 8));
    assert_eq!(user.app().due(Instant::now()), None);
    user.harness.run_steps(20);
    assert!(!user.harness.ctx.has_requested_repaint());
    user.press(Key::Space);
    assert!(user.app().due(Instant::now()).is_some());
}

#[test]
fn the_scenes_are_a_ring_that_includes_the_users_file() {
    let (_folder, path) = folder_with("mine.toml", FIRE);
    let mut user = User::paused_at(&path, 0);
    let mut name_after = |key| {
        user.press(key);
        user.app().player.scene().name()
    };
    let keys = [Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft];
    assert_eq!(keys.map(&mut name_after), ["fire", "plasma", "mine", "plasma"]);
    assert_eq!(
        [Key::L, Key::ArrowLeft, Key::Enter].map(&mut name_after),
        ["plasma", "plasma", "fire"]
    );
    user.press(Key::L);
    user.click("mine.toml");
    assert_eq!(user.app().player.scene().name(), "mine");
}

#[test]
fn a_changed_setting_shows_at_the_same_frame_and_is_saved_as_a_new_file() {
    let (folder, path) = folder_with("mine.toml", PLASMA);
    let mut user = User::paused_at(&path, 3);
    let before = user.picture();
    user.press(Key::E);
    user.click("ember");
    let changed = user.picture();
    assert_ne!(changed, before);
    assert_eq!(changed, picture_of(&Request::new("plasma").set("palette", "ember"), 3));

    user.click("Save");
    let saved = Request::new(folder.path().join("my-mine.toml"));
    assert_eq!(picture_of(&saved, 3), changed);
    user.click("Reset");
    assert_eq!(user.picture(), before);
    user.click("Save");
    user.harness.get_by_label_contains("is already there");
    assert_eq!(picture_of(&saved, 3), changed);
}

#[test]
fn typing_a_name_presses_no_keys() {
    let mut user = User::paused_at("fire", 2);
    user.press(Key::E);
    user.harness.get_by_role(Role::TextInput).focus();
    user.settle();
    [Key::R, Key::Space, Key::Escape].into_iter().for_each(|key| user.press(key));
    assert!(user.app().title().contains("paused at frame 2") && user.app().side.tab.is_some());
}

#[test]
fn a_save_that_fails_on_the_way_to_the_frame_keeps_the_last_good_picture() {
    let (_folder, path) = folder_with("mine.lua", &script(1, 100));
    let mut user = User::paused_at(&path, 4);
    let good = user.picture();
    user.save(&path, &script(2, 2));
    user.harness.get_by_label_contains("mine.lua:3: too late");
    user.harness.get_by_label("3  assert(n <= 2, 'too late')");
    assert_eq!(user.picture(), good);

    user.save(&path, &script(2, 100));
    assert!(user.app().problem.is_none());
    assert_ne!(user.picture(), good);
    assert_eq!(user.picture(), picture_of(&Request::new(&path), 4));
}

#[test]
fn a_program_that_fails_stops_on_its_last_frame_and_is_reported_once() {
    let (_folder, path) = folder_with("mine.lua", &script(1, 2));
    let mut user = User::paused_at(&path, 6);
    assert_eq!(user.picture(), picture_of(&Request::new(&path), 2));
    assert_eq!(user.log.0.borrow().len(), 1);
}

#[test]
fn a_file_that_was_missing_is_picked_up_when_it_comes() {
    let (folder, path) = folder_with("mine.toml", FIRE);
    let mut user = User::paused_at(&path, 1);
    user.save(&path, "[program]\nscript = \"late.lua\"\n");
    assert!(user.app().title().contains("error"));
    user.save(&folder.path().join("late.lua"), &script(1, 100));
    assert_eq!(user.picture(), picture_of(&Request::new(&path), 1));
}

#[test]
fn the_debugger_opens_at_the_frame_on_show_and_keeps_it_over_a_save() {
    let (_folder, path) = folder_with("mine.lua", &script(1, 100));
    let mut user = User::paused_at(&path, 5);
    user.press(Key::D);
    user.save(&path, &script(2, 100));
    assert_eq!(user.app().debugger.as_ref().map(Debugger::frame), Some(5));
    user.press(Key::Escape);
    assert!(user.app().title().contains("paused at frame 5"));
    assert_eq!(user.picture(), picture_of(&Request::new(&path), 5));
}

#[test]
fn a_dropped_file_plays() {
    let (_folder, path) = folder_with("dropped é.toml", PLASMA);
    let mut user = User::paused_at("fire", 0);
    let file = egui::DroppedFile { path: Some(path), ..Default::default() };
    user.harness.input_mut().dropped_files.push(file);
    user.settle();
    assert_eq!(user.app().title(), "dropped é (VGA) - Rasterbox");
}

#[test]
fn the_way_to_a_late_frame_takes_turns_with_the_window_and_can_be_given_up() {
    /// Hours of running.
    const LATE: u64 = 1 << 30;
    let mut user = User::paused_at("fire", 0);
    let scene = user.app().player.scene().clone();
    let ctx = user.harness.ctx.clone();
    *user.app() =
        App::new(&ctx, &scene, Some(LATE), Log::default().surroundings(Store::default())).unwrap();
    for _ in 0..2 {
        assert!(user.app().advance(Instant::now()));
        user.harness.run_steps(2);
        user.harness.get_by_label(&format!("Running to frame {LATE}"));
        user.app().reload();
    }
    user.press(Key::Escape);
    assert!(!user.app().is_debugging());
}

#[test]
fn the_slider_goes_to_any_frame() {
    let (_folder, path) = folder_with("mine.lua", &script(1, 5000));
    let mut user = User::paused_at(&path, 1);
    for part in [0.03, 0.01] {
        let track = user.harness.get_by_label("time").rect().shrink2(egui::vec2(6.0, 0.0));
        let place = track.lerp_inside([part, 0.5]);
        user.harness.hover_at(place);
        user.harness.drag_at(place);
        user.harness.drop_at(place);
        user.settle();
        let frame = user.app().player.shown_frame();
        assert!(frame.abs_diff((part * 60.0 * 70.086) as u64) <= 1, "{frame}");
        assert_eq!(user.picture(), picture_of(&Request::new(&path), frame));
    }
}

#[test]
fn machine_code_goes_back_from_a_snapshot_with_its_input() {
    // The background counts the frames in which the left button is down.
    let source = "start: move.w #$7fff,$dff096\n moveq #0,d7\nframe: move.w #$20,$dff09c\n\
                  move.w #$7fff,$dff09a\n";
    let source = source.replace("\nmove", "\n move")
        + ".wait: btst #5,$dff01f\n beq.s .wait\n btst #6,$bfe001\n bne.s frame\n\
           \x20addq.w #1,d7\n move.w d7,$dff180\n bra.s frame\n";
    let (_folder, path) = folder_with("count.s", &source);
    let mut user = User::paused_at(&path, 3);
    user.app().player.input(guest::Input::Press(guest::Button::MouseLeft));
    user.press(Key::Period);
    let mut colour_at = |frame| {
        user.app().go_to_frame(frame);
        let start = user.app().player.seek_progress().unwrap();
        user.settle();
        (start, user.picture().pixel(0, 0))
    };
    let [(_, first), _, (start, again)] = [104, 110, 104].map(&mut colour_at);
    assert!(start > 0.9, "it set out from frame 100");
    assert_eq!([first, again], [0x006655; 2], "101 frames, from 4 to 104");
}

#[test]
fn a_playlists_part_is_named_explained_and_opened_by_a_change() {
    let list = "[[playlist]]\nscene = \"fire\"\nseconds = 0.1\n[[playlist]]\nscene = \"plasma\"\n";
    let (_folder, path) = folder_with("show.toml", list);
    let mut user = User::paused_at(&path, 2);
    assert!(user.app().title().starts_with("show: fire (VGA)"));
    user.app().go_to_frame(12);
    user.press(Key::A);
    assert!(user.app().title().starts_with("show: plasma (VGA)"));
    user.harness.get_by_label("After Tran.");
    user.press(Key::E);
    user.click("ember");
    assert!(user.app().title().starts_with("plasma (VGA) - paused at frame 5"));
    assert_eq!(user.picture(), picture_of(&Request::new("plasma").set("palette", "ember"), 5));
}

#[test]
fn the_hint_for_help_stays_until_it_is_used_and_then_for_good() {
    let folder = TempDir::new().unwrap();
    let open = || User::with_store("fire", Store::in_folder(folder.path().into()));
    let has_hint = |user: &User| user.harness.query_by_label("H for help").is_some();
    let mut user = open();
    user.harness.run_steps(100);
    assert!(has_hint(&user));
    user.press(Key::H);
    assert!(!has_hint(&user) && !has_hint(&open()));
}

#[test]
fn an_automatic_setting_shows_the_value_that_it_has_taken() {
    let (_folder, path) = folder_with("mine.toml", "[program]\neffect = \"pattern-sphere\"\n");
    let mut user = User::paused_at(&path, 0);
    user.press(Key::E);
    let scene = user.app().player.scene().clone();
    let radius = (scene.settings().values.iter()).find(|(it, _)| it.name == "radius").unwrap();
    let radius = radius.0.automatic.unwrap()(scene.settings()).unwrap();
    let sliders = user.harness.query_all_by_role(Role::Slider);
    assert!(
        sliders.filter_map(|it| it.accesskit_node().numeric_value()).any(|it| it == radius as f64)
    );
    assert_eq!(
        picture_of(&Request::new(&path).set("radius", radius), 5),
        picture_of(&Request::new(&path), 5)
    );
}

impl User {
    fn type_at_the_top(&mut self, text: &str) {
        self.harness.get_by_role(Role::MultilineTextInput).focus();
        self.settle();
        self.chord(Key::ArrowUp);
        self.harness.event(egui::Event::Paste(text.into()));
        self.settle();
    }

    fn chord(&mut self, key: Key) {
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, key);
        self.settle();
    }

    fn typed(&self) -> String {
        self.harness.get_by_role(Role::MultilineTextInput).value().unwrap()
    }
}

#[test]
fn a_save_in_the_editor_runs_and_a_mistake_takes_the_cursor_to_its_line() {
    let (_folder, path) = folder_with("mine.lua", &script(1, 100));
    let mut user = User::paused_at(&path, 2);
    let before = user.picture();
    user.press(Key::T);
    user.type_at_the_top("local memory = { fill = function(a, b) memory.fill(a, b, 9) end }\n");
    user.chord(Key::S);
    user.let_it_reload();
    assert_ne!(user.picture(), before);
    assert_eq!(user.picture(), picture_of(&Request::new(&path), 2));

    user.type_at_the_top("\n\n  local = 1\n");
    user.chord(Key::S);
    user.let_it_reload();
    user.harness.get_by_label_contains("mine.lua:3: ");
    let (key, modifiers) = (Key::S, egui::Modifiers::COMMAND);
    let save =
        egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    user.harness.input_mut().events.extend([egui::Event::Text("--".into()), save]);
    user.settle();
    user.let_it_reload();
    assert!(user.typed().starts_with("\n\n  --local = 1\n") && user.app().problem.is_none());
}

#[test]
fn unsaved_text_outlasts_another_scene_a_change_on_disk_and_the_window() {
    let (folder, path) = folder_with("mine.lua", &script(1, 100));
    let store = Store::in_folder(folder.path().join("settings"));
    let mut user = User::with_store(&path, store.clone());
    user.press(Key::T);
    user.type_at_the_top("-- mine\n");
    [Key::Escape, Key::ArrowRight, Key::ArrowLeft, Key::Q]
        .into_iter()
        .for_each(|key| user.press(key));
    user.harness.get_by_label("Not saved: mine.lua");
    user.click("Cancel");
    assert!(user.typed().starts_with("-- mine\n"));
    drop(user);

    fs::write(&path, script(2, 100)).unwrap();
    let mut user = User::with_store(&path, store);
    user.press(Key::T);
    user.click("Save and run");
    assert_eq!(fs::read_to_string(&path).unwrap(), script(2, 100));
    user.click("Save mine as a new file");
    let aside = fs::read_to_string(folder.path().join("mine-mine.lua")).unwrap();
    assert_eq!((aside, user.typed()), (format!("-- mine\n{}", script(1, 100)), script(2, 100)));
    assert!(user.app().may_quit());
}

#[test]
fn a_file_is_opened_by_a_part_of_its_name() {
    let (folder, path) = folder_with("first.toml", FIRE);
    fs::create_dir(folder.path().join("more")).unwrap();
    fs::write(folder.path().join("more/second.toml"), PLASMA).unwrap();
    let mut user = User::paused_at(&path, 0);
    user.press(Key::O);
    user.click("more/");
    user.harness.event(egui::Event::Text("SEC".into()));
    user.press(Key::Enter);
    assert_eq!(user.app().player.scene().name(), "second");
}
