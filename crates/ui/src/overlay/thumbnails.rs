//! The gallery's pictures, made one at a time.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{Context, TextureHandle};
use scene::Request;

use crate::job::Tools;
use crate::platform::Task;
use crate::still::Shot;

/// Late enough for flames to have risen and fades to have ended.
const FRAME: u64 = 60;

pub struct Thumbnail {
    pub title: String,
    pub machines: String,
    pub texture: TextureHandle,
}

#[derive(Default)]
pub struct Thumbnails {
    /// `None` for a scene that does not run.
    known: HashMap<PathBuf, Option<Thumbnail>>,
    making: Option<(PathBuf, Task<Shot>)>,
}

impl Thumbnails {
    /// Collects one that is ready, and orders the first that is missing.
    pub fn update(&mut self, ctx: &Context, requests: &[&Request], tools: &Tools) {
        if let Some((scene, task)) = &self.making {
            let Some(still) = task.take() else { return };
            let thumbnail = still.ok().map(|still| Thumbnail {
                texture: still.texture(ctx),
                title: still.title,
                machines: still.machines,
            });
            self.known.insert(scene.clone(), thumbnail);
            ctx.request_repaint();
        }
        let missing = requests.iter().find(|request| !self.known.contains_key(&request.scene));
        self.making = missing.map(|&request| {
            let shot = Shot { request: request.clone(), frame: FRAME, counts_costs: false };
            (request.scene.clone(), Task::start(ctx, tools, shot))
        });
    }

    pub fn get(&self, request: &Request) -> Option<&Thumbnail> {
        self.known.get(&request.scene)?.as_ref()
    }
}
