//! The bind group of `shaders/lighting/lamps.wgsl`. There is one for each thing that has normal or gloss maps, and
//! one for all the rest.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use temblor_formats::lamps::Sun;
use temblor_gfx::{RenderDevice, Slot};
use temblor_scene::ModelId;
use wgpu::{BindingResource, ShaderStages, TextureView, TextureViewDimension};

use super::relief::Relief;
use super::table::{CELLS, Table};
use crate::dynamic_lights::GAIN;
use crate::shadows::{SUN_CELLS, SUN_PAGE, ShadowMaps, SunView};
use crate::sight::Sight;

/// Lamps give way to the lightmaps over this share of their range.
const FADE: f32 = 0.3;

/// `LampFrame` in the shader.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniform {
    from_clip: [Vec4; 3],
    pixel_to_cell: Vec2,
    nearness: Vec2,
    sun_color: Vec4,
    sun_toward: Vec3,
    pub most_gain: f32,
    sun_across: Vec4,
    sun_down: Vec4,
    sun_depth: Vec4,
    sun_grids: Vec3,
    pub dynamic_count: u32,
    pub first_probe: u32,
    dynamic_on_walls: f32,
    padding: [u32; 2],
}

impl Uniform {
    pub fn new(Sight { settings, camera, screen, .. }: Sight<'_>) -> Self {
        let axes = [camera.axes.right * camera.slope.x, camera.axes.up * camera.slope.y, camera.axes.forward];
        Self {
            from_clip: axes.map(|axis| axis.extend(0.0)),
            pixel_to_cell: CELLS as f32 / screen,
            dynamic_on_walls: (!settings.look.flash_blend).into(),
            ..Self::zeroed()
        }
    }

    /// Sets the distance at which the map's lamps end.
    pub fn set_range(&mut self, range: f32) {
        self.nearness = Vec2::new(-1.0 / range.max(1.0), 1.0) / FADE;
    }

    pub fn set_sun(&mut self, sun: Sun, view: SunView, eye: Vec3) {
        let from_eye = |row: Vec4| row.with_w(row.dot(eye.extend(1.0)));
        self.sun_color = (sun.color * GAIN).extend(sun.angle_scale);
        self.sun_toward = sun.toward;
        [self.sun_across, self.sun_down, self.sun_depth] =
            [view.across.extend(0.0), view.down.extend(0.0), view.depth].map(from_eye);
        self.sun_grids = Vec2::from(SUN_CELLS).extend(SUN_PAGE as f32);
    }
}

/// What has normal or gloss maps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wearer {
    /// One of the map's texture arrays.
    Walls(u32),
    /// A model's image.
    Skin(ModelId, u32),
}

pub struct Groups {
    pub table: Table,
    uniform: wgpu::Buffer,
    plain: wgpu::BindGroup,
    with_relief: FxHashMap<Wearer, wgpu::BindGroup>,
}

impl Groups {
    pub fn layout(gpu: &RenderDevice) -> wgpu::BindGroupLayout {
        let (both, fragment) = (ShaderStages::VERTEX_FRAGMENT, ShaderStages::FRAGMENT);
        let slots = [
            (both, Slot::Uniform),
            (fragment, Slot::IntegerTexture),
            (fragment, Slot::DepthTexture(TextureViewDimension::D2Array)),
            (fragment, Slot::ComparisonSampler),
            (both, Slot::Texture(TextureViewDimension::D2)),
            (both, Slot::Texture(TextureViewDimension::D2)),
            (fragment, Slot::Texture(TextureViewDimension::D2Array)),
            (ShaderStages::VERTEX, Slot::Storage),
        ];
        gpu.bind_group_layout("lamps", &slots)
    }

    /// `lightmaps` are the baked ones, and what is left of them without the lamps.
    pub fn new(
        gpu: &RenderDevice,
        maps: Option<&ShadowMaps>,
        lightmaps: [&TextureView; 2],
        reliefs: &[(Wearer, Relief)],
    ) -> Self {
        let (layout, table) = (Self::layout(gpu), Table::new(gpu));
        let uniform =
            gpu.empty_buffer("lamp frame", size_of::<Uniform>() as u64, wgpu::BufferUsages::UNIFORM);
        let atlas = maps.map_or_else(|| ShadowMaps::atlas(gpu, 1, 1), |maps| maps.atlas.clone());
        // The sun's grids wrap round.
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let group = |relief: &Relief| {
            let resources = [
                uniform.as_entire_binding(),
                BindingResource::TextureView(&table.view),
                BindingResource::TextureView(&atlas),
                BindingResource::Sampler(&sampler),
                BindingResource::TextureView(lightmaps[0]),
                BindingResource::TextureView(lightmaps[1]),
                BindingResource::TextureView(&relief.view),
                relief.layers.as_entire_binding(),
            ];
            gpu.bind_group(&layout, resources)
        };
        let with_relief = reliefs.iter().map(|(wearer, relief)| (*wearer, group(relief))).collect();
        Self { plain: group(&Relief::new(gpu, &[])), with_relief, table, uniform }
    }

    pub fn write(&self, gpu: &RenderDevice, uniform: Uniform) {
        gpu.write_buffer(&self.uniform, 0, &[uniform]);
    }

    pub fn of(&self, wearer: Wearer) -> &wgpu::BindGroup {
        self.with_relief.get(&wearer).unwrap_or(&self.plain)
    }
}
