//! Small pictures of scenes, made on another thread so that the one on show keeps its pace.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::{RgbImage, imageops};
use scene::{Library, Request, Scene};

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
    /// `None` while it is being made, and for a scene that does not run.
    known: HashMap<PathBuf, Option<Thumbnail>>,
    deliveries: Vec<Receiver<(PathBuf, Thumbnail)>>,
}

impl Thumbnails {
    /// Collects those that are ready, and orders those that are missing.
    pub fn update(&mut self, ctx: &Context, requests: &[Request], library: &Library) {
        let ready = self.deliveries.iter().flat_map(Receiver::try_iter);
        self.known.extend(ready.map(|(scene, thumbnail)| (scene, Some(thumbnail))));

        let is_missing = |request: &&Request| !self.known.contains_key(&request.scene);
        let missing: Vec<Request> = requests.iter().filter(is_missing).cloned().collect();
        if missing.is_empty() {
            return;
        }
        self.known.extend(missing.iter().map(|request| (request.scene.clone(), None)));
        let (sender, delivery) = mpsc::channel();
        self.deliveries.push(delivery);
        let (ctx, library) = (ctx.clone(), library.clone());
        thread::spawn(move || {
            for request in missing {
                if let Ok(thumbnail) = make(&ctx, &request, &library) {
                    _ = sender.send((request.scene, thumbnail));
                    ctx.request_repaint();
                }
            }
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
    let shown = scene.view(session.frame()).apply(session.frame());
    let shown = RgbImage::from_raw(shown.width() as u32, shown.height() as u32, shown.to_rgb());
    let small =
        imageops::thumbnail(&shown.expect("the size is its own"), SIZE[0] as u32, SIZE[1] as u32);
    let machines: Vec<String> = scene.machines().iter().copied().map(machine_name).collect();
    Ok(Thumbnail {
        title: scene.title(),
        machines: machines.join("  "),
        texture: ctx.load_texture(
            scene.name(),
            ColorImage::from_rgb(SIZE, &small),
            TextureOptions::LINEAR,
        ),
    })
}
