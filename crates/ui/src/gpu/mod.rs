//! Draws the window on pixels' wgpu device: the picture, then egui, then the help sheet.

mod fold;
mod interface;
mod pass;
mod quad;

use std::sync::Arc;

use egui::vec2;
use pixels::wgpu::{self, TextureFormat};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::drawing::{Drawing, Picture};
use crate::error::Error;
use crate::platform::screen;
use fold::Fold;
use interface::Interface;
pub use interface::Textures;
use quad::Quad;

pub struct Gpu {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    size: PhysicalSize<u32>,
    picture: Quad,
    fold: Fold,
    interface: Interface,
}

impl Gpu {
    pub fn new(window: &Arc<Window>, textures: &Textures) -> Result<Self, Error> {
        let format = surface_format(window)?;
        // WebGL has no BGRA textures, so the shader swaps red and blue. Matching the surface in sRGB
        // means that colours are either never converted, or converted and converted back.
        let frame_format = if format.is_srgb() {
            TextureFormat::Rgba8UnormSrgb
        } else {
            TextureFormat::Rgba8Unorm
        };
        let surface = SurfaceTexture::new(1, 1, Arc::clone(window));
        let pixels = PixelsBuilder::new(1, 1, surface)
            .wgpu_backend(screen::backends())
            .texture_format(frame_format)
            .surface_texture_format(format);
        // Only WebGPU's futures ever wait, so this does not block a page.
        let pixels = pollster::block_on(pixels.build_async()).map_err(Error::gpu)?;

        let device = pixels.device();
        // By default an error panics. One that matters makes the next draw fail.
        device.on_uncaptured_error(Arc::new(|_| {}));
        Ok(Gpu {
            window: Arc::clone(window),
            size: PhysicalSize::new(1, 1),
            picture: Quad::new(device, format, wgpu::include_wgsl!("picture.wgsl"), None),
            fold: Fold::new(device, format),
            interface: Interface::new(device, pixels.queue(), format, textures),
            pixels,
        })
    }

    pub fn max_texture_side(&self) -> usize {
        self.pixels.device().limits().max_texture_dimension_2d as usize
    }

    /// Draws and shows. After an error this `Gpu` is of no more use, but a new one may be.
    pub fn draw(&mut self, drawing: &Drawing, textures: &egui::TexturesDelta) -> Result<(), Error> {
        self.interface.set_textures(textures);
        if let Some(picture) = &drawing.picture {
            self.load(picture)?;
        }
        // The window may have changed since its last event.
        let size = self.window.inner_size();
        let is_shown = size.width > 0 && size.height > 0 && self.present(drawing, size)?;
        if !is_shown {
            // Uploads wait for a submit, and pixels makes none for a window that is covered.
            self.pixels.queue().submit([]);
        }
        self.interface.free_textures(textures);
        Ok(())
    }

    /// Copies the part of the picture that is on view into pixels' buffer.
    fn load(&mut self, &Picture { frame, view, .. }: &Picture) -> Result<(), Error> {
        let (width, height) = (view.width as u32, view.height as u32);
        if (self.pixels.texture().width(), self.pixels.texture().height()) != (width, height) {
            self.pixels.resize_buffer(width, height).map_err(Error::gpu)?;
        }
        let rows = self.pixels.frame_mut().chunks_exact_mut(view.width * size_of::<u32>());
        for (y, row) in (view.top..).zip(rows) {
            row.copy_from_slice(bytemuck::cast_slice(&frame.row(y)[view.left..][..view.width]));
        }
        Ok(())
    }

    /// Tells whether the window took the drawing.
    fn present(&mut self, drawing: &Drawing, size: PhysicalSize<u32>) -> Result<bool, Error> {
        if size != self.size {
            self.pixels.resize_surface(size.width, size.height).map_err(Error::gpu)?;
            self.size = size;
        }
        let target_size = vec2(size.width as f32, size.height as f32);
        let mut waiting = Some(fail_instead_of_retrying(&self.pixels));
        let presented = self.pixels.render_with(|encoder, target, context| {
            waiting = None;
            let (device, queue) = (&context.device, &context.queue);
            if let Some(sheet) = &drawing.sheet {
                let paper = self.fold.paper(device, sheet.size);
                self.interface.print(&paper, &sheet.content, drawing.pixels_per_point);
            }
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: size.into(),
                pixels_per_point: drawing.pixels_per_point,
            };
            self.interface.prepare(encoder, &drawing.interface, &screen);
            let mut pass = pass::begin(encoder, target, wgpu::Color::BLACK);
            if let Some(Picture { place, view, has_monitor_look, .. }) = drawing.picture {
                let scan_lines = if has_monitor_look { view.height as f32 } else { 0.0 };
                let uniforms = [
                    quad::clip_rect(place, target_size),
                    [place.width(), place.height(), scan_lines, 0.0],
                ];
                self.picture.draw(device, queue, &mut pass, &context.texture, uniforms, 4);
            }
            self.interface.render(&mut pass, &drawing.interface, &screen);
            if let Some(sheet) = &drawing.sheet {
                let place = quad::clip_rect(sheet.place, target_size);
                self.fold.draw(device, queue, &mut pass, place, sheet.fold);
            }
            self.window.pre_present_notify();
            Ok(())
        });
        presented.map_err(|_| Error::gpu("the device or its surface was lost"))?;
        Ok(waiting.is_none())
    }
}

/// `Pixels::render_with` retries a lost or outdated surface for ever, at the size that it was last
/// told, which never succeeds if the window has just been resized. A retry either waits for the
/// queue or reports an error. For as long as the result is kept, both destroy the device, and
/// `render_with` then returns an error.
fn fail_instead_of_retrying(pixels: &Pixels) -> Arc<wgpu::Device> {
    let device = Arc::new(pixels.device().clone());
    let while_kept = Arc::downgrade(&device);
    let destroy = move || _ = while_kept.upgrade().map(|device| device.destroy());
    pixels.queue().on_submitted_work_done(destroy.clone());
    device.on_uncaptured_error(Arc::new(move |_| destroy()));
    device
}

/// The surface's best format. Without sRGB conversion, the machine's colours stay exact.
fn surface_format(window: &Arc<Window>) -> Result<TextureFormat, Error> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: screen::backends(),
        ..wgpu::InstanceDescriptor::new_without_display_handle().with_env()
    });
    let surface = instance
        .create_surface(Arc::clone(window))
        .map_err(|_| Error::gpu("no driver was found"))?;
    let adapter = wgpu::util::initialize_adapter_from_env_or_default(&instance, Some(&surface));
    let adapter = pollster::block_on(adapter).map_err(|_| Error::gpu("no driver was found"))?;
    let offered = surface.get_capabilities(&adapter).formats;
    let exact = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
    let mut formats = exact.iter().filter(|format| offered.contains(format)).chain(&offered);
    formats.next().copied().ok_or_else(|| Error::gpu("the driver cannot draw on this display"))
}
