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

#[cfg(test)]
mod tests {
    use drivers::chunky::fold::{self as software, Crease, Style};

    use super::*;

    const SIDE: usize = 128;
    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    const ROWS: wgpu::TexelCopyBufferLayout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(4 * SIDE as u32),
        rows_per_image: None,
    };

    /// Red and green tell which texel this is, and blue shows the shadow.
    fn texel(u: usize, v: usize) -> [u8; 4] {
        [2 * u as u8, 2 * v as u8, 255, 255]
    }

    fn fold_on_gpu(device: &wgpu::Device, queue: &wgpu::Queue, amount: f32) -> Vec<[u8; 4]> {
        let mut fold = Fold::new(device, FORMAT);
        let paper = fold.paper(device, [SIDE as u32; 2]);
        let texels: Vec<_> = (0..SIDE * SIDE).map(|at| texel(at % SIDE, at / SIDE)).collect();
        queue.write_texture(paper.as_image_copy(), texels.as_flattened(), ROWS, paper.size());

        let target = blank_paper(device, FORMAT, [SIDE as u32; 2]);
        let mut encoder = device.create_command_encoder(&Default::default());
        let view = target.create_view(&Default::default());
        let mut pass = crate::gpu::pass::begin(&mut encoder, &view, wgpu::Color::TRANSPARENT);
        // The software fold keeps its crease still, where the sheet keeps its top edge.
        let lower = 2.0 * CENTER * amount;
        fold.draw(device, queue, &mut pass, [-1.0, 1.0 - lower, 1.0, -1.0 - lower], amount);
        drop(pass);

        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of_val(&*texels) as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: ROWS };
        encoder.copy_texture_to_buffer(target.as_image_copy(), copy, target.size());
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).as_chunks().0.to_vec()
    }

    fn fold_in_software(amount: f32) -> Vec<[u8; 4]> {
        let (center, amount) = (CENTER.into(), amount.into());
        let fold =
            software::Fold { crease: Crease::Horizontal, style: Style::Flat, center, amount };
        let mut pixels = vec![[0; 4]; SIDE * SIDE];
        fold.map((SIDE, SIDE), |(x, y), (u, v)| {
            let brightness = fold.brightness((v as f64 + 0.5) / SIDE as f64);
            let [red, green, blue, _] =
                texel(u, v).map(|level| (f64::from(level) * brightness).round() as u8);
            pixels[y * SIDE + x] = [red, green, blue, 255];
        });
        pixels
    }

    #[test]
    #[ignore = "needs a GPU adapter, such as lavapipe"]
    fn the_gpu_folds_as_the_software_does() {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
        let (device, queue) =
            pollster::block_on(adapter.unwrap().request_device(&Default::default())).unwrap();
        assert_eq!(fold_on_gpu(&device, &queue, 0.0), fold_in_software(0.0));
        for amount in [0.25, 0.5, 0.875, 1.0] {
            let (gpu, software) = (fold_on_gpu(&device, &queue, amount), fold_in_software(amount));
            // The GPU blends texels where the software picks one: half a texel, and its shadow.
            let is_near =
                |a: &[u8; 4], b: &[u8; 4]| a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= 3);
            let wrong =
                gpu.iter().zip(&software).position(|(gpu, software)| !is_near(gpu, software));
            assert_eq!(
                wrong.map(|at| (at % SIDE, at / SIDE, gpu[at], software[at])),
                None,
                "at {amount}"
            );
        }
    }
}
