//! Draws what egui has laid out.

use std::collections::HashMap;

use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::wgpu;

/// egui sends each texture once. This keeps them, for the device that follows a lost one.
#[derive(Default)]
pub struct Textures(HashMap<TextureId, Vec<ImageDelta>>);

impl Textures {
    pub fn update(&mut self, changes: &TexturesDelta) {
        for (id, change) in &changes.set {
            let history = self.0.entry(*id).or_default();
            if change.is_whole() {
                history.clear();
            }
            history.push(change.clone());
        }
        self.0.retain(|id, _| !changes.free.contains(id));
    }
}

pub struct Interface {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Interface {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        textures: &Textures,
    ) -> Self {
        // Dithering would disturb the exact colours of the debugger's pictures.
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let mut renderer = Renderer::new(device, format, options);
        for (id, history) in &textures.0 {
            history.iter().for_each(|change| renderer.update_texture(device, queue, *id, change));
        }
        Interface { device: device.clone(), queue: queue.clone(), renderer }
    }

    pub fn set_textures(&mut self, changes: &TexturesDelta) {
        for (id, change) in &changes.set {
            self.renderer.update_texture(&self.device, &self.queue, *id, change);
        }
    }

    pub fn free_textures(&mut self, changes: &TexturesDelta) {
        changes.free.iter().for_each(|id| self.renderer.free_texture(id));
    }

    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        content: &[ClippedPrimitive],
        screen: &ScreenDescriptor,
    ) {
        self.renderer.update_buffers(&self.device, &self.queue, encoder, content, screen);
    }

    pub fn render(
        &self,
        pass: &mut wgpu::RenderPass<'static>,
        content: &[ClippedPrimitive],
        screen: &ScreenDescriptor,
    ) {
        self.renderer.render(pass, content, screen);
    }

    /// Draws into a texture, at once: the renderer has only one set of buffers.
    pub fn print(
        &mut self,
        paper: &wgpu::Texture,
        content: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let screen =
            ScreenDescriptor { size_in_pixels: [paper.width(), paper.height()], pixels_per_point };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.prepare(&mut encoder, content, &screen);
        let target = paper.create_view(&Default::default());
        let mut pass = super::pass::begin(&mut encoder, &target, wgpu::Color::TRANSPARENT);
        self.render(&mut pass, content, &screen);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
