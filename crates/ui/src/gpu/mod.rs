//! Draws the window on pixels' wgpu device: the picture, then egui, then the help sheet.

mod fold;
mod interface;
mod quad;
mod retry;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bus::Frame;
use egui::{ClippedPrimitive, Rect, vec2};
use pixels::wgpu::{self, TextureFormat};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use scene::View;
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::Error;
use fold::Fold;
use interface::Interface;
pub use interface::Textures;
use quad::Quad;
use retry::RetryGuard;

/// A surface that stays outdated for this many draws at one size is taken to be lost.
const MOST_MISSES: u32 = 10;

/// All that is in the window at one moment. Places are in pixels.
pub struct Drawing<'a> {
    pub picture: Option<Picture<'a>>,
    pub interface: Vec<ClippedPrimitive>,
    pub sheet: Option<Sheet>,
    pub pixels_per_point: f32,
}

pub struct Picture<'a> {
    pub frame: &'a Frame,
    pub view: View,
    pub place: Rect,
}

/// A sheet that hangs from the top of its place.
pub struct Sheet {
    /// What is printed on it, from its own top left corner.
    pub content: Vec<ClippedPrimitive>,
    /// In pixels of the print, which `place` may be too small for.
    pub size: [u32; 2],
    pub place: Rect,
    /// 0 is flat, 1 folded shut.
    pub fold: f32,
}

pub struct Gpu {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    size: PhysicalSize<u32>,
    picture: Quad,
    fold: Fold,
    interface: Interface,
    retry: RetryGuard,
    misses: u32,
    has_failed: Arc<AtomicBool>,
}

impl Gpu {
    pub fn new(window: &Arc<Window>, textures: &Textures) -> Result<Self, Error> {
        let format = surface_format(window)?;
        // A frame's `0x00RRGGBB` words are this format's bytes. Matching the surface in sRGB means
        // that colours are either never converted, or converted and converted back.
        let frame_format = if format.is_srgb() {
            TextureFormat::Bgra8UnormSrgb
        } else {
            TextureFormat::Bgra8Unorm
        };
        let surface = SurfaceTexture::new(1, 1, Arc::clone(window));
        let pixels = PixelsBuilder::new(1, 1, surface)
            .texture_format(frame_format)
            .surface_texture_format(format)
            .build()
            .map_err(Error::gpu)?;

        let device = pixels.device();
        let has_failed = Arc::new(AtomicBool::new(false));
        let (on_error, on_loss) = (Arc::clone(&has_failed), Arc::clone(&has_failed));
        let retry = RetryGuard::default();
        let retry_on_error = retry.clone();
        device.on_uncaptured_error(Arc::new(move |_| {
            on_error.store(true, Ordering::Relaxed);
            retry_on_error.give_up_waiting();
        }));
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        Ok(Gpu {
            window: Arc::clone(window),
            size: PhysicalSize::new(1, 1),
            picture: Quad::new(device, format, wgpu::include_wgsl!("picture.wgsl"), None),
            fold: Fold::new(device, format),
            interface: Interface::new(device, pixels.queue(), format, textures),
            retry,
            misses: 0,
            has_failed,
            pixels,
        })
    }

    pub fn max_texture_side(&self) -> usize {
        self.pixels.device().limits().max_texture_dimension_2d as usize
    }

    /// Draws and shows. After an error this `Gpu` is of no more use, but a new one may be.
    pub fn draw(&mut self, drawing: &Drawing, textures: &egui::TexturesDelta) -> Result<(), Error> {
        self.interface.set_textures(textures);
        if let Some(sheet) = &drawing.sheet {
            let paper = self.fold.paper(self.pixels.device(), sheet.size);
            self.interface.print(&paper, &sheet.content, drawing.pixels_per_point);
        }
        if let Some(picture) = &drawing.picture {
            self.load(picture)?;
        }
        // The window may have changed since its last event.
        let size = self.window.inner_size();
        if size.width > 0 && size.height > 0 {
            self.present(drawing, size)?;
        }
        self.interface.free_textures(textures);
        match self.has_failed.load(Ordering::Relaxed) || self.misses > MOST_MISSES {
            true => Err(Error::gpu("the device or its surface was lost")),
            false => Ok(()),
        }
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

    fn present(&mut self, drawing: &Drawing, size: PhysicalSize<u32>) -> Result<(), Error> {
        if size != self.size {
            self.pixels.resize_surface(size.width, size.height).map_err(Error::gpu)?;
            (self.size, self.misses) = (size, 0);
        }
        let target_size = vec2(size.width as f32, size.height as f32);
        let presented = self.retry.render(&self.pixels, |encoder, target, context| {
            let (device, queue) = (&context.device, &context.queue);
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: size.into(),
                pixels_per_point: drawing.pixels_per_point,
            };
            self.interface.prepare(encoder, &drawing.interface, &screen);
            let mut pass = begin_pass(encoder, target, wgpu::Color::BLACK);
            if let Some(Picture { place, .. }) = drawing.picture {
                let uniforms = [
                    quad::clip_rect(place, target_size),
                    [place.width(), place.height(), 0.0, 0.0],
                ];
                self.picture.draw(device, queue, &mut pass, &context.texture, uniforms, 4);
            }
            self.interface.render(&mut pass, &drawing.interface, &screen);
            if let Some(sheet) = &drawing.sheet {
                let place = quad::clip_rect(sheet.place, target_size);
                self.fold.draw(device, queue, &mut pass, place, sheet.fold);
            }
            self.window.pre_present_notify();
        });
        let Some(result) = presented else {
            self.misses += 1;
            self.window.request_redraw();
            return Ok(());
        };
        self.misses = 0;
        result.map_err(Error::gpu)
    }
}

/// The surface's best format. Without sRGB conversion, the machine's colours stay exact.
fn surface_format(window: &Arc<Window>) -> Result<TextureFormat, Error> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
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

fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    clear: wgpu::Color,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
    };
    let descriptor =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
