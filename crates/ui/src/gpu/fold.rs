//! The paper fold on the GPU; `fold.wgsl` has the geometry and the shadow.

use pixels::wgpu;

use super::quad::Quad;

/// The crease is half-way down.
const CENTER: f32 = 0.5;

pub struct Fold {
    strip: Quad,
    paper: wgpu::Texture,
}

impl Fold {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let strip = Quad::new(device, format, wgpu::include_wgsl!("fold.wgsl"), blend);
        Fold { strip, paper: blank_paper(device, format, [1, 1]) }
    }

    /// The texture that is folded, to be drawn on first.
    pub fn paper(&mut self, device: &wgpu::Device, size: [u32; 2]) -> wgpu::Texture {
        if [self.paper.width(), self.paper.height()] != size {
            self.paper = blank_paper(device, self.paper.format(), size);
        }
        self.paper.clone()
    }

    /// Draws the paper folded by `amount`. Flat, it would cover `place`, which is in clip space.
    pub fn draw(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pass: &mut wgpu::RenderPass,
        place: [f32; 4],
        amount: f32,
    ) {
        self.strip.draw(device, queue, pass, &self.paper, [place, [amount, CENTER, 0.0, 0.0]], 8);
    }
}

fn blank_paper(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    [width, height]: [u32; 2],
) -> wgpu::Texture {
    use wgpu::TextureUsages as Usage;
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("paper"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usage::RENDER_ATTACHMENT
            | Usage::TEXTURE_BINDING
            | Usage::COPY_SRC
            | Usage::COPY_DST,
        view_formats: &[],
    })
}
