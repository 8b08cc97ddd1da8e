//! The pipelines and buffers that draw quads, wherever those were made.

use std::ops::Range;

use temblor_gfx::{
    Field, Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot, TextureShape,
};
use temblor_screenfx::{DEPTH_FORMAT, OUTPUT, Setup, wgsl, with_targets};
use wgpu::{
    BindingResource, BlendComponent, BlendFactor, BlendState, BufferUsages, ShaderStages, TextureView,
};

use super::quad::{Camera, Quad};
use crate::Blend;

const ADDS: Field = Field::flag("ADDS", 0);
const DARKENS: Field = Field::flag("DARKENS", 1);
const SOFT: Field = Field::flag("SOFT", 2);
/// It darkens in a pass where that can be done exactly.
const MULTIPLIES: Field = Field::flag("MULTIPLIES", 3);

const LEAST_QUADS: u32 = 1 << 12;

#[derive(Debug)]
pub struct Painter {
    gpu: RenderDevice,
    shaders: ShaderServer,
    shader: ShaderId,
    layouts: [wgpu::BindGroupLayout; 2],
    sampler: wgpu::Sampler,
    pub camera: wgpu::Buffer,
    pub quads: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// Each with the texture that it names.
    groups: [Option<(TextureView, wgpu::BindGroup)>; 2],
    no_geometry: TextureView,
}

impl Painter {
    pub fn new(gpu: &RenderDevice) -> Self {
        let (vertex, fragment) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let sprites = Slot::Texture(wgpu::TextureViewDimension::D2Array);
        let slots = [
            (vertex, Slot::Uniform),
            (vertex, Slot::Storage),
            (fragment, sprites),
            (fragment, Slot::Sampler),
        ];
        let layouts =
            [&slots[..], &[(fragment, Slot::IntegerTexture)]].map(|it| gpu.bind_group_layout("quads", it));
        let mut shaders = ShaderServer::new(gpu);
        let shader = shaders.add(&ShaderDescriptor {
            label: "particles",
            sources: &[wgsl::OUTPUT, wgsl::GEOMETRY, include_str!("quad.wgsl"), include_str!("draw.wgsl")],
            groups: &layouts.each_ref(),
            overrides: &[ADDS, DARKENS, SOFT, OUTPUT],
            state,
        });
        // Sprites are soft, so the nearest mip level will do, at half the reads.
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let (quads, indices) = buffers(gpu, LEAST_QUADS);
        let blank = TextureShape { format: wgpu::TextureFormat::R32Uint, ..TextureShape::flat([1, 1]) };
        Self {
            gpu: gpu.clone(),
            shaders,
            shader,
            layouts,
            sampler,
            camera: gpu.empty_buffer("camera", size_of::<Camera>() as u64, BufferUsages::UNIFORM),
            quads,
            indices,
            groups: [None, None],
            no_geometry: gpu.empty_texture("no geometry", blank),
        }
    }

    /// Makes room for so many quads, which may lose those that were there.
    pub fn reserve(&mut self, count: u32) {
        if u64::from(count) * size_of::<Quad>() as u64 > self.quads.size() {
            (self.quads, self.indices) = buffers(&self.gpu, count + count / 2);
            self.groups[0] = None;
        }
    }

    pub fn warm(&mut self, blends: &[Blend], setup: &Setup, is_soft: bool) {
        self.shaders
            .warm(blends.iter().map(|&blend| (self.shader, key(blend, setup, is_soft))), setup.format);
    }

    pub fn bind(&mut self, pass: &mut wgpu::RenderPass<'_>, setup: &Setup, sprites: &TextureView) {
        let geometry = setup.geometry.as_ref().unwrap_or(&self.no_geometry);
        let resources = [
            self.camera.as_entire_binding(),
            self.quads.as_entire_binding(),
            BindingResource::TextureView(sprites),
            BindingResource::Sampler(&self.sampler),
        ];
        let groups = [(sprites, &resources[..]), (geometry, &[BindingResource::TextureView(geometry)])];
        for (index, (view, resources)) in groups.into_iter().enumerate() {
            let kept = self.groups[index].take().filter(|(named, _)| named == view);
            let make =
                || (view.clone(), self.gpu.bind_group(&self.layouts[index], resources.iter().cloned()));
            let group = kept.unwrap_or_else(make);
            pass.set_bind_group(index as u32, &self.groups[index].insert(group).1, &[]);
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, setup: &Setup, blend: Blend, quads: &Range<u32>) {
        let key = key(blend, setup, setup.geometry.is_some());
        pass.set_pipeline(self.shaders.pipeline(self.shader, key, setup.format));
        pass.draw_indexed(quads.start * 6..quads.end * 6, 0, 0..1);
    }
}

/// For quads, and their indices.
fn buffers(gpu: &RenderDevice, count: u32) -> (wgpu::Buffer, wgpu::Buffer) {
    let indices: Vec<_> = (0..count).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
    let bytes = u64::from(count) * size_of::<Quad>() as u64;
    (
        gpu.empty_buffer("quads", bytes, BufferUsages::STORAGE),
        gpu.buffer("quads", &indices, BufferUsages::INDEX),
    )
}

fn key(blend: Blend, setup: &Setup, is_soft: bool) -> Key {
    let darkens = blend == Blend::Darken;
    let key = Key::NONE.with(ADDS, blend == Blend::Add).with(DARKENS, darkens).with(SOFT, is_soft);
    setup.key(key.with(MULTIPLIES, darkens && !setup.is_order_independent()))
}

fn state(key: Key) -> PipelineState {
    let (src_factor, dst_factor) = (BlendFactor::Zero, BlendFactor::OneMinusSrc);
    let product = BlendComponent { src_factor, dst_factor, ..Default::default() };
    let state = PipelineState {
        depth: Some(temblor_gfx::depth_test(DEPTH_FORMAT, wgpu::CompareFunction::GreaterEqual, false)),
        blend: Some(match key.has(MULTIPLIES) {
            true => BlendState { color: product, alpha: product },
            false => BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        }),
        ..Default::default()
    };
    with_targets(key, state)
}
