//! Drives the real debugger view with keys and clicks.

mod code;
mod copper;
mod panes;

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use rasterbox_ui::debugger::Debugger;
use rasterbox_ui::{Editor, Store};
use scene::{Library, Request, Scene};
use tempfile::TempDir;

const SIZE: egui::Vec2 = vec2(1280.0, 720.0);

/// Blue, then red from column 294 of row 100, then green from row 116.
const SPLIT: &str = "\
start:  dc.w COLOR00,$00f
        dc.w $8081,$fffe
red:    dc.w COLOR00,$f00
        dc.w $9007,$fffe
green:  dc.w COLOR00,$0f0
        dc.w $ffff,$fffe
";

struct View {
    harness: Harness<'static, (Debugger, bool)>,
    folder: TempDir,
    name: &'static str,
}

fn load(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) -> Scene {
    fs::write(folder.path().join(name), text).unwrap();
    Scene::load(&Request::new(folder.path().join(name)), &Library::default()).unwrap()
}

impl View {
    fn new(name: &'static str, text: impl AsRef<[u8]>, frame: u64) -> Self {
        View::in_folder(TempDir::new().unwrap(), name, text, frame)
    }

    /// At the smallest size that it is made for.
    fn in_folder(folder: TempDir, name: &'static str, text: impl AsRef<[u8]>, frame: u64) -> Self {
        let model = debug::Debugger::new(&load(&folder, name, text), frame).unwrap();
        let debugger = Debugger::new(model, Store::in_folder(folder.path().join("settings")));
        let mut editor = Editor::new(Library::default().host().clone(), Store::default());
        let state = (debugger.saving_in(folder.path().into()), true);
        let builder = Harness::builder().with_size(SIZE).with_max_steps(400);
        let mut harness = builder.build_ui_state(
            move |ui, (debugger, is_open)| {
                let mut whole =
                    ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect()));
                *is_open = debugger.show(&mut whole, &mut editor);
            },
            state,
        );
        rasterbox_ui::theme::apply(&harness.ctx);
        harness.run();
        View { harness, folder, name }
    }

    fn of_effect(effect: &str) -> Self {
        View::new("scene.toml", format!("[program]\neffect = \"{effect}\"\n"), 10)
    }

    fn model(&self) -> &debug::Debugger {
        self.harness.state().0.model()
    }

    fn press(&mut self, keys: &[Key]) {
        self.harness
            .input_mut()
            .events
            .extend(keys.iter().flat_map(|&key| [pressed(key), released(key)]));
        self.harness.run();
    }

    fn press_shifted(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::SHIFT, key);
        self.harness.run();
    }

    fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.harness.run();
        self.press(&[Key::Enter]);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run();
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.harness.run();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.run();
        self.harness.drag_at(from);
        for part in [0.25, 0.5, 1.0, 1.0] {
            self.harness.hover_at(from.lerp(to, part));
            self.harness.run_steps(2);
        }
        self.harness.drop_at(to);
        self.harness.run();
    }

    /// Whether the row that holds `phrase` is the current one, or the one that a link led to.
    #[track_caller]
    fn is_marked(&self, phrase: &str) -> bool {
        let row = self.harness.get_by_label_contains(phrase);
        row.accesskit_node().toggled() == Some(egui::accesskit::Toggled::True)
    }

    fn has(&self, phrase: &str) -> bool {
        self.harness.query_all_by_label_contains(phrase).next().is_some()
    }

    /// At this size an Amiga's picture is shown 1:1, in the middle of its panel.
    fn place_of(&self, x: u16, y: u16) -> Pos2 {
        let corner =
            (self.harness.get_by_label("picture").rect().center() - vec2(352.0, 280.0)).round();
        corner + vec2(f32::from(x) + 0.5, 2.0 * f32::from(y) + 1.0)
    }

    #[track_caller]
    fn shows(&self, phrase: &str) {
        assert!(self.has(phrase), "no `{phrase}`");
    }

    /// None passes the window's edge, or that of the column on the left.
    #[track_caller]
    fn assert_buttons_in_sight(&self) {
        let tab = self.harness.get_by_label("Picture").rect();
        let window = self.harness.ctx.content_rect();
        for button in self.harness.query_all_by_role(egui::accesskit::Role::Button) {
            let place = button.rect().shrink(1.0);
            let is_on_the_left = place.left() < tab.left() - 4.0 && place.top() > tab.top();
            let edge = if is_on_the_left { tab.left() } else { window.right() };
            assert!(place.right() <= edge, "{button:?}");
        }
    }

    #[track_caller]
    fn saved(&self, name: &str) -> image::RgbImage {
        image::open(self.folder.path().join(name)).unwrap().into_rgb8()
    }
}

fn released(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: false,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

fn pressed(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}
