//! Small pictures of scenes.

use std::collections::HashMap;
use std::path::PathBuf;

use bus::Frame;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::{RgbImage, imageops};
use scene::{Library, Request, Scene};

use crate::platform::Task;
use crate::theme::machine_name;

/// Late enough for flames to have risen and fades to have ended.
const FRAME: u64 = 60;
const SIZE: [usize; 2] = [320, 240];

pub struct Thumbnail {
    pub title: String,
    pub machines: String,
    pub texture: TextureHandle,
}

#[derive(Default)]
pub struct Thumbnails {
    /// `None` for a scene that does not run.
    known: HashMap<PathBuf, Option<Thumbnail>>,
    making: Option<(PathBuf, Task<Option<Thumbnail>>)>,
}

impl Thumbnails {
    /// Collects one that is ready, and orders the first that is missing.
    pub fn update(&mut self, ctx: &Context, requests: &[&Request], library: &Library) {
        if let Some((scene, task)) = &self.making {
            let Some(thumbnail) = task.take() else { return };
            self.known.insert(scene.clone(), thumbnail);
            ctx.request_repaint();
        }
        let missing = requests.iter().find(|request| !self.known.contains_key(&request.scene));
        self.making = missing.map(|&request| {
            let (painter, wanted, library) = (ctx.clone(), request.clone(), library.clone());
            (
                request.scene.clone(),
                Task::start(ctx, [move || make(&painter, &wanted, &library).ok()]),
            )
        });
    }

    pub fn get(&self, request: &Request) -> Option<&Thumbnail> {
        self.known.get(&request.scene)?.as_ref()
    }
}

fn make(ctx: &Context, request: &Request, library: &Library) -> Result<Thumbnail, scene::Error> {
    let scene = Scene::load(request, library)?;
    let mut session = scene.start()?;
    (0..=FRAME).try_for_each(|_| session.run_frame())?;
    let machines: Vec<String> = scene.machines().iter().copied().map(machine_name).collect();
    let texture = thumbnail_texture(ctx, &scene, session.frame());
    Ok(Thumbnail { title: scene.title(), machines: machines.join("  "), texture })
}

/// From one of the scene's raw pictures.
pub fn thumbnail_texture(ctx: &Context, scene: &Scene, raw: &Frame) -> TextureHandle {
    let shown = scene.view(raw).apply(raw);
    let shown = RgbImage::from_raw(shown.width() as u32, shown.height() as u32, shown.to_rgb());
    let [width, height] = SIZE.map(|side| side as u32);
    let small = imageops::thumbnail(&shown.expect("the size is its own"), width, height);
    ctx.load_texture(scene.name(), ColorImage::from_rgb(SIZE, &small), TextureOptions::LINEAR)
}
