//! The settings. It holds no values: it shows the scene's, and asks for a changed scene.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use drivers::settings::{Kind, Setting, Value};
use egui::emath::Numeric;
use egui::{
    Button, ComboBox, DragValue, Key, Panel, RichText, ScrollArea, Sides, Slider, SliderClamping,
    TextEdit, Ui,
};
use scene::{Request, Scene};

use super::wish::{self, Wish};
use crate::action::Action;
use crate::platform;
use crate::theme::{self, machine_name};

#[derive(Default)]
pub struct Settings {
    /// Why the last wish was not granted.
    pub refusal: Option<String>,
    /// Text that is being typed, by the name of its setting.
    drafts: HashMap<String, String>,
    /// The name to save under, and the scene that it was proposed for.
    file_name: String,
    named_after: String,
}

impl Settings {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) -> Option<Wish> {
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        let footer = Panel::bottom("save").resizable(false).frame(egui::Frame::NONE);
        let saved = footer.show(ui, |ui| self.footer(ui, scene)).inner;
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let changed = self.values(ui, scene).map(Wish::Change);
            let edit = Action::editing(scene.is_built_in());
            ui.weak("All else can be changed in its source.");
            changed.or(wish::button(ui, edit).then_some(Wish::Action(edit)))
        });
        shown.inner.or(saved)
    }

    fn values(&mut self, ui: &mut Ui, scene: &Scene) -> Option<Request> {
        ui.add_space(4.0);
        let mut changed = ui.horizontal(|ui| machine_and_seed(ui, scene)).inner;
        ui.separator();
        if scene.settings().values.is_empty() {
            ui.weak("This scene has no settings.");
        }
        for (setting, value) in &scene.settings().values {
            let mut without = scene.request().clone();
            without.settings.retain(|(name, _)| !name.eq_ignore_ascii_case(&setting.name));
            ui.push_id(&setting.name, |ui| {
                let is_reset = heading(ui, setting, without != *scene.request());
                match self.editor(ui, setting, value, scene) {
                    Some(text) => changed = Some(without.set(&setting.name, text)),
                    None if is_reset => changed = Some(without),
                    None => {}
                }
            });
            ui.add_space(8.0);
        }
        changed
    }

    /// The widgets for one setting. Returns its new value, as it would follow `--set`.
    fn editor(
        &mut self,
        ui: &mut Ui,
        setting: &Setting,
        value: &Value,
        scene: &Scene,
    ) -> Option<String> {
        let text = value.to_string();
        let mut words: Vec<&str> = setting.words.iter().map(String::as_str).collect();
        if setting.kind == Kind::Picture {
            words.extend(scene.library().picture_names());
        }
        let chosen = choose_word(ui, &words, &text);
        let edited = match &setting.kind {
            Kind::Choice => None,
            Kind::Switch => choose_word(ui, &["true", "false"], &text),
            Kind::Integer(range) => {
                let automatic = setting
                    .automatic
                    .filter(|_| text == "auto")
                    .and_then(|it| it(scene.settings()));
                slide(
                    ui,
                    &automatic.map_or(text.clone(), |number| number.to_string()),
                    range.clone(),
                )
            }
            Kind::Number(range) => slide(ui, &text, range.clone()),
            Kind::Colour => pick_colour(ui, value),
            Kind::Text | Kind::Picture => self.type_text(ui, &setting.name, &text),
        };
        chosen.or(edited).filter(|new| *new != text)
    }

    /// Half a file name is of no use, so text counts when its field is left.
    fn type_text(&mut self, ui: &mut Ui, name: &str, text: &str) -> Option<String> {
        let mut draft = self.drafts.remove(name).unwrap_or_else(|| text.to_owned());
        let response = ui.add(TextEdit::singleline(&mut draft).desired_width(f32::INFINITY));
        if response.has_focus() {
            self.drafts.insert(name.to_owned(), draft.clone());
        }
        (response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape)))
            .then_some(draft)
    }

    fn footer(&mut self, ui: &mut Ui, scene: &Scene) -> Option<Wish> {
        if self.named_after != scene.name() {
            self.named_after = scene.name();
            let free =
                platform::free_name(&scene.folder(), &format!("my-{}", scene.name()), "toml");
            self.file_name = free.to_string_lossy().into_owned();
            self.refusal = None;
        }
        ui.add_space(8.0);
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::ERROR, refusal);
        }
        ui.weak("Save as a new scene file");
        let row = ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.file_name)
                    .desired_width(ui.available_width() - 56.0),
            );
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            ui.button("Save").clicked() || is_entered
        });
        row.inner.then(|| Wish::Save(self.file_name.clone()))
    }
}

fn machine_and_seed(ui: &mut Ui, scene: &Scene) -> Option<Request> {
    let mut changed = None;
    for &model in scene.machines() {
        if ui.add(Button::new(machine_name(model)).selected(model == scene.model())).clicked() {
            changed = Some(scene.request().clone().on(model));
        }
    }
    ui.add_space(12.0);
    ui.label("seed");
    let mut seed = scene.settings().seed;
    if ui.add(DragValue::new(&mut seed).speed(0.1)).changed() {
        changed = Some(Request { seed: Some(seed), ..scene.request().clone() });
    }
    changed
}

/// A setting's name and help. Tells whether the user wants its change undone.
fn heading(ui: &mut Ui, setting: &Setting, is_changed: bool) -> bool {
    let colour = if is_changed { theme::ACCENT } else { theme::TEXT };
    let name = |ui: &mut Ui| ui.label(RichText::new(&setting.name).size(15.0).color(colour));
    let reset = |ui: &mut Ui| is_changed && ui.small_button("Reset").clicked();
    let (_, is_reset) = Sides::new().show(ui, name, reset);
    ui.label(RichText::new(&setting.help).size(12.0).weak());
    is_reset
}

fn choose_word(ui: &mut Ui, words: &[&str], current: &str) -> Option<String> {
    const MOST_BUTTONS: usize = 8;
    let mut chosen = None;
    let buttons = |ui: &mut Ui| {
        for &word in words {
            if ui.add(Button::new(word).selected(word == current)).clicked() {
                chosen = Some(word.to_owned());
            }
        }
    };
    match words.len() {
        0 => {}
        1..=MOST_BUTTONS => _ = ui.horizontal_wrapped(buttons),
        _ => _ = ComboBox::from_id_salt("words").selected_text(current).show_ui(ui, buttons),
    }
    chosen
}

/// While the setting has a word that stands for no one number, the slider rests at its start.
fn slide<N: Numeric + FromStr + ToString>(
    ui: &mut Ui,
    text: &str,
    range: RangeInclusive<N>,
) -> Option<String> {
    let current: Option<N> = text.parse().ok();
    let mut number = current.unwrap_or(*range.start());
    let slider = Slider::new(&mut number, range)
        .clamping(SliderClamping::Edits)
        .show_value(current.is_some());
    ui.add(slider).changed().then(|| number.to_string())
}

fn pick_colour(ui: &mut Ui, value: &Value) -> Option<String> {
    let [_, mut rgb @ ..] =
        if let Value::Colour(colour) = value { colour.to_be_bytes() } else { [0; 4] };
    let row = ui.horizontal(|ui| {
        let response = ui.color_edit_button_srgb(&mut rgb);
        ui.monospace(value.to_string());
        response.changed()
    });
    row.inner.then(|| Value::Colour(u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).to_string())
}
