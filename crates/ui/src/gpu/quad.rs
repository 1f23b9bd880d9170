//! A textured triangle strip whose shader makes its own vertices from eight numbers.

use egui::{Rect, Vec2};
use pixels::wgpu;

pub type Uniforms = [[f32; 4]; 2];

pub struct Quad {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    uniforms: wgpu::Buffer,
}

impl Quad {
    pub fn new(
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
        shader: wgpu::ShaderModuleDescriptor,
        blend: Option<wgpu::BlendState>,
    ) -> Self {
        let label = shader.label;
        let module = &device.create_shader_module(shader);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Quad { pipeline, sampler, uniforms }
    }

    pub fn draw(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pass: &mut wgpu::RenderPass,
        texture: &wgpu::Texture,
        uniforms: Uniforms,
        vertices: u32,
    ) {
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let view = texture.create_view(&Default::default());
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: self.uniforms.as_entire_binding() },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(&self.sampler),
                },
            ],
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..vertices, 0..1);
    }
}

/// Left, top, right and bottom of `place` in clip space, where the target spans -1 to 1, y up.
pub fn clip_rect(place: Rect, target_size: Vec2) -> [f32; 4] {
    let [min, max] = [place.min, place.max].map(|corner| corner.to_vec2() / target_size * 2.0);
    [min.x - 1.0, 1.0 - min.y, max.x - 1.0, 1.0 - max.y]
}
