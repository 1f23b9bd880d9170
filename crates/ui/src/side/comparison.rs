//! A scene with its shading and without, side by side, with what each costs.

use debug::{Debugger, Profile};
use egui::{Context, Grid, Image, RichText, TextureHandle, Ui, vec2};
use scene::{Library, Request, Scene};

use crate::overlay::thumbnail_texture;
use crate::platform::Task;

/// By now a solid has turned far enough to show several faces.
const FRAME: u64 = 24;
const TITLES: [&str; 2] = ["With shading", "Without"];

#[derive(Default)]
pub struct Comparison {
    /// What is being compared, and the work on it.
    task: Option<([Request; 2], Task<Measured>)>,
    halves: Vec<Measured>,
}

type Measured = Result<Half, String>;

struct Half {
    picture: TextureHandle,
    costs: Vec<(&'static str, u64)>,
}

impl Comparison {
    /// Shows nothing for a scene whose shading cannot be switched.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) {
        let Some(requests) = with_and_without(scene) else { return };
        self.task.take_if(|(known, _)| *known != requests);
        let (_, task) = self.task.get_or_insert_with(|| {
            self.halves.clear();
            let job = |request: Request| {
                let (ctx, library) = (ui.ctx().clone(), scene.library().clone());
                move || measure(&ctx, &request, &library).map_err(|error| error.to_string())
            };
            (requests.clone(), Task::start(ui.ctx(), requests.map(job)))
        });
        self.halves.extend(std::iter::from_fn(|| task.take()));
        ui.separator();
        match &self.halves[..] {
            [Ok(with), Ok(without)] => show_halves(ui, [with, without]),
            [Err(error), ..] | [_, Err(error)] => _ = ui.weak(error),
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

fn measure(ctx: &Context, request: &Request, library: &Library) -> Result<Half, scene::Error> {
    let scene = Scene::load(request, library)?;
    let debugger = Debugger::new(&scene, FRAME)?;
    let (profile, picture) =
        (Profile::of(debugger.log(), debugger.sources()), &debugger.log().picture);
    let mut costs = vec![("Bytes that the CPU writes", profile.cpu_memory_bytes)];
    costs.push(("Registers that it writes", profile.cpu_register_writes));
    costs.extend(profile.code.map(|code| ("Its instructions", code.instructions)));
    if let Some(slots) = profile.dma.map(|dma| dma.slots) {
        costs.extend([
            ("Blitter slots", slots.blitter),
            ("Copper slots", slots.copper),
            ("Bitplane slots", slots.bitplanes),
        ]);
    }
    Ok(Half { picture: thumbnail_texture(ctx, &scene, picture), costs })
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
        for (&(name, with), &(_, without)) in halves[0].costs.iter().zip(&halves[1].costs) {
            ui.label(name);
            for count in [with, without] {
                ui.label(RichText::new(format!("{count:>6}")).monospace());
            }
            ui.end_row();
        }
    });
}
