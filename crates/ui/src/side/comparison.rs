//! A scene with its shading and without, side by side, with what each costs.

use egui::{Grid, Image, RichText, TextureHandle, Ui, vec2};
use scene::{Request, Scene};

use crate::job::Tools;
use crate::platform::Task;
use crate::still::Shot;

/// By now a solid has turned far enough to show several faces.
const FRAME: u64 = 24;
const TITLES: [&str; 2] = ["With shading", "Without"];

#[derive(Default)]
pub struct Comparison {
    /// What is being compared, and the work on it.
    tasks: Option<([Request; 2], [Task<Shot>; 2])>,
    halves: [Option<Result<Half, String>>; 2],
}

struct Half {
    picture: TextureHandle,
    costs: Vec<(String, u64)>,
}

impl Comparison {
    /// Shows nothing for a scene whose shading cannot be switched.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, tools: &Tools) {
        let Some(requests) = with_and_without(scene) else { return };
        self.tasks.take_if(|(known, _)| *known != requests);
        let (_, tasks) = self.tasks.get_or_insert_with(|| {
            self.halves = [None, None];
            let shot = |request| Shot { request, frame: FRAME, counts_costs: true };
            (requests.clone(), requests.map(|request| Task::start(ui.ctx(), tools, shot(request))))
        });
        for (half, task) in self.halves.iter_mut().zip(tasks) {
            if let Some(still) = task.take() {
                *half =
                    Some(still.map(|it| Half { picture: it.texture(ui.ctx()), costs: it.costs }));
            }
        }
        ui.separator();
        match &self.halves {
            [Some(Ok(with)), Some(Ok(without))] => show_halves(ui, [with, without]),
            [Some(Err(error)), _] | [_, Some(Err(error))] => _ = ui.weak(error),
            _ => _ = ui.weak("Measuring what the shading costs…"),
        }
    }
}

/// An effect has a setting for it, and a 68000 source a name to define.
fn with_and_without(scene: &Scene) -> Option<[Request; 2]> {
    let switched = |is_on: bool| {
        let mut request = scene.request().clone();
        if scene.settings().values.iter().any(|(setting, _)| setting.name == "shading") {
            return Some(request.set("shading", is_on));
        }
        request.assembler.defines.push(("SHADING".into(), u8::from(is_on).to_string()));
        let is_lesson = scene.template().is_some_and(|it| it.name.ends_with("-68k"));
        (is_lesson && scene.has_real_cpu()).then_some(request)
    };
    Some([switched(true)?, switched(false)?])
}

fn show_halves(ui: &mut Ui, halves: [&Half; 2]) {
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for ((ui, half), title) in columns.iter_mut().zip(halves).zip(TITLES) {
            let size = vec2(1.0, 0.8) * ui.available_width();
            ui.add(Image::new((half.picture.id(), size)).corner_radius(4).alt_text(title));
            ui.vertical_centered(|ui| ui.weak(title));
        }
    });
    Grid::new("costs").striped(true).min_col_width(56.0).show(ui, |ui| {
        [&*format!("In frame {FRAME}"), "with", "without"]
            .into_iter()
            .for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for ((name, with), (_, without)) in halves[0].costs.iter().zip(&halves[1].costs) {
            ui.label(name);
            for count in [with, without] {
                ui.label(RichText::new(format!("{count:>6}")).monospace());
            }
            ui.end_row();
        }
    });
}
