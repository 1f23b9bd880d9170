//! A small picture of one frame of a scene, and what that frame costs.

use bus::Frame;
use debug::{Debugger, Profile};
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::{RgbImage, imageops};
use scene::{Library, Request, Scene};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Outcome, Tools};
use crate::theme::machine_name;

const SIZE: [usize; 2] = [320, 240];

#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub request: Request,
    pub frame: u64,
    pub counts_costs: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Still {
    pub title: String,
    pub machines: String,
    pub costs: Vec<(String, u64)>,
    rgb: Vec<u8>,
}

impl Still {
    pub fn texture(&self, ctx: &Context) -> TextureHandle {
        ctx.load_texture(&self.title, ColorImage::from_rgb(SIZE, &self.rgb), TextureOptions::LINEAR)
    }

    fn of(scene: &Scene, raw: &Frame, costs: Vec<(String, u64)>) -> Self {
        let shown = scene.view(raw).apply(raw);
        let shown = RgbImage::from_raw(shown.width() as u32, shown.height() as u32, shown.to_rgb());
        let [width, height] = SIZE.map(|side| side as u32);
        let rgb =
            imageops::thumbnail(&shown.expect("the size is its own"), width, height).into_raw();
        let machines: Vec<String> = scene.machines().iter().copied().map(machine_name).collect();
        Still { title: scene.title(), machines: machines.join("  "), costs, rgb }
    }
}

impl Job for Shot {
    const NAME: &str = "shot";
    type Output = Still;

    fn run(self, tools: &Tools) -> Outcome<Self> {
        self.take(&tools.library).map_err(|error| error.to_string())
    }
}

impl Shot {
    fn take(&self, library: &Library) -> Result<Still, scene::Error> {
        let scene = Scene::load(&self.request, library)?;
        if self.counts_costs {
            let debugger = Debugger::new(&scene, self.frame)?;
            let profile = Profile::of(debugger.log(), debugger.sources());
            return Ok(Still::of(&scene, &debugger.log().picture, costs(profile)));
        }
        let mut session = scene.start()?;
        (0..=self.frame).try_for_each(|_| session.run_frame())?;
        Ok(Still::of(&scene, session.frame(), Vec::new()))
    }
}

fn costs(profile: Profile) -> Vec<(String, u64)> {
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
    costs.into_iter().map(|(name, count)| (name.to_owned(), count)).collect()
}
