//! Decals, projected onto the G-buffer. Any number are one draw.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use temblor_gfx::{
    Image, Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot, TargetFormat,
    Upload, vertex,
};
use wgpu::{BindingResource, BlendComponent, BlendFactor, ShaderStages, TextureView};

use crate::lens::Lens;
use crate::marks::{self, Mark, Marks};
use crate::setup::depth_test;
use crate::wgsl;

/// The kind of surface that a decal lands on. It leaves all others alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    /// What was drawn as `KIND_FIXED`: walls and floors.
    Fixed = 2,
    /// What was drawn as `KIND_MOVING`: doors and lifts. Move the decal with them.
    Moving = 3,
}

/// A mark on whatever lies within a box. It multiplies the surface's colour, and so takes its light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Decal {
    /// Its middle.
    pub position: Vec3,
    /// Out of the surface. Surfaces that face another way take less of it, or none.
    pub normal: Vec3,
    /// Half of its width.
    pub radius: f32,
    /// How far it reaches along the normal, each way.
    pub depth: f32,
    /// Its turn about the normal, in radians.
    pub angle: f32,
    /// What the surface is multiplied by, and as `w` how strongly.
    pub color: Vec4,
    /// Its shape.
    pub mark: Mark,
    /// What it lands on.
    pub on: Receiver,
}

impl Decal {
    /// A black mark on fixed surfaces, half as deep as it is wide.
    pub fn new(mark: Mark, position: Vec3, normal: Vec3, radius: f32) -> Self {
        Self {
            position,
            normal,
            radius,
            depth: radius / 2.0,
            angle: 0.0,
            color: Vec4::W,
            mark,
            on: Receiver::Fixed,
        }
    }
}

/// That of `shaders/decal.wgsl`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    /// Two corners in clip space.
    rectangle: [Vec2; 2],
    /// The rows from view space to the decal's own, in which it runs from -1 to 1.
    to_own: [Vec4; 3],
    normal: Vec3,
    /// That of its nearest corner, so that what hides it costs nothing.
    buffered_depth: f32,
    color: Vec4,
    layer_level_and_kind: Vec4,
    lens: Vec4,
}

const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[vertex::per_instance::<Instance>(
    &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4,
        7 => Float32x4
    ],
)];

/// One of a smaller radius, in pixels, is left out.
const LEAST_RADIUS: f32 = 0.25;

impl Instance {
    /// `None` if it is out of view, or makes no sense.
    fn new(decal: &Decal, lens: &Lens, layers: u32) -> Option<Self> {
        let &Decal { position, radius, depth, angle, color, .. } = decal;
        let (centre, normal) = (lens.to_view.transform_point3(position), decal.normal.try_normalize()?);
        let pixels = radius / (centre.z.max(lens.near) * lens.to_ray.y);
        let is_sound = (centre + radius + depth + angle).is_finite() && color.is_finite() && depth > 0.0;
        let layer = decal.mark.layer().filter(|&layer| layer < layers)?;
        if !is_sound || color.w <= 0.0 || pixels < LEAST_RADIUS {
            return None;
        }
        let ((one, two), (sin, cos)) = (normal.any_orthonormal_pair(), angle.sin_cos());
        let across = one * cos + two * sin;
        let axes = [across * radius, across.cross(normal) * radius, normal * depth]
            .map(|axis| lens.to_view.transform_vector3(axis));
        let (rectangle, nearest) = outline(centre, axes, lens)?;

        let normal = axes[2].normalize();
        // Between the mip levels that suit its long and its short side.
        let slant = normal.dot(centre.normalize_or_zero()).abs().max(0.1).sqrt();
        let level = (marks::SIDE as f32 / (2.0 * pixels * slant)).log2().max(0.0);
        Some(Self {
            rectangle,
            to_own: axes.map(|axis| axis.extend(-axis.dot(centre)) / axis.length_squared()),
            normal,
            buffered_depth: lens.buffered(nearest),
            color: color.clamp(Vec4::ZERO, Vec4::ONE),
            layer_level_and_kind: Vec4::new(layer as f32, level, decal.on as u32 as f32, 0.0),
            lens: lens.to_ray,
        })
    }
}

/// The part of the screen that a box in view space covers, and its least depth.
fn outline(centre: Vec3, axes: [Vec3; 3], lens: &Lens) -> Option<([Vec2; 2], f32)> {
    let corner = |number: usize| {
        (0..3).fold(
            centre,
            |sum, axis| if number >> axis & 1 == 0 { sum - axes[axis] } else { sum + axes[axis] },
        )
    };
    let corners: [Vec3; 8] = std::array::from_fn(corner);
    let (mut low, mut high, mut nearest) = (Vec2::INFINITY, Vec2::NEG_INFINITY, f32::INFINITY);
    let mut hold = |point: Vec3| {
        let place = lens.on_screen(point.xy() / point.z);
        (low, high, nearest) = (low.min(place), high.max(place), nearest.min(point.z));
    };
    for (number, &corner) in corners.iter().enumerate().filter(|(_, corner)| corner.z >= lens.near) {
        hold(corner);
        // Where its edges cross the near plane.
        for behind in [1, 2, 4].map(|bit| corners[number ^ bit]).into_iter().filter(|end| end.z < lens.near) {
            hold(corner.lerp(behind, (corner.z - lens.near) / (corner.z - behind.z)));
        }
    }
    let (low, high) = (low.max(Vec2::NEG_ONE), high.min(Vec2::ONE));
    low.cmplt(high).all().then_some(([low, high], nearest))
}

#[derive(Debug)]
pub struct Decals {
    gpu: RenderDevice,
    shaders: ShaderServer,
    shader: ShaderId,
    layout: wgpu::BindGroupLayout,
    marks: Marks,
    array: TextureView,
    /// The geometry that it names, and the group.
    group: Option<(TextureView, wgpu::BindGroup)>,
    upload: Upload,
    /// Those in view.
    pub count: u32,
}

impl Decals {
    pub fn new(gpu: &RenderDevice, images: Vec<Image>) -> Self {
        let slots = [Slot::IntegerTexture, Slot::Texture(wgpu::TextureViewDimension::D2Array), Slot::Sampler];
        let layout = gpu.bind_group_layout("decals", &slots.map(|slot| (ShaderStages::FRAGMENT, slot)));
        let mut shaders = ShaderServer::new(gpu);
        let shader = shaders.add(&ShaderDescriptor {
            label: "decal",
            sources: &[wgsl::GEOMETRY, crate::lens::WGSL, include_str!("shaders/decal.wgsl")],
            groups: &[&layout],
            overrides: &[],
            state,
        });
        let upload = Upload::new(gpu, "decals", wgpu::BufferUsages::VERTEX, 1 << 15);
        let mut marks = Marks::new();
        Self {
            gpu: gpu.clone(),
            shaders,
            shader,
            layout,
            array: marks.upload(gpu, images),
            marks,
            group: None,
            upload,
            count: 0,
        }
    }

    pub fn set_images(&mut self, images: Vec<Image>) {
        (self.array, self.group) = (self.marks.upload(&self.gpu, images), None);
    }

    /// Uploads those of `decals` that are in view.
    pub fn prepare(&mut self, decals: &[Decal], lens: &Lens, format: TargetFormat) {
        self.shaders.pipeline(self.shader, Key::NONE, format);
        let layers = self.array.texture().depth_or_array_layers();
        self.count = 0;
        for instance in decals.iter().filter_map(|decal| Instance::new(decal, lens, layers)) {
            self.upload.push(&[instance]);
            self.count += 1;
        }
        self.upload.flush(&self.gpu);
    }

    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, geometry: &TextureView, format: TargetFormat) {
        let group = self.group.take().filter(|(named, _)| named == geometry).unwrap_or_else(|| {
            let sampler = self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            });
            let [seen, marks] = [geometry, &self.array].map(BindingResource::TextureView);
            (
                geometry.clone(),
                self.gpu.bind_group(&self.layout, [seen, marks, BindingResource::Sampler(&sampler)]),
            )
        });
        pass.set_pipeline(self.shaders.pipeline(self.shader, Key::NONE, format));
        pass.set_bind_group(0, &self.group.insert(group).1, &[]);
        pass.set_vertex_buffer(0, self.upload.buffer().slice(..));
        pass.draw(0..4, 0..self.count);
    }
}

fn state(_: Key) -> PipelineState {
    let product =
        BlendComponent { src_factor: BlendFactor::Zero, dst_factor: BlendFactor::Src, ..Default::default() };
    PipelineState {
        buffers: BUFFERS,
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth: Some(depth_test(wgpu::CompareFunction::GreaterEqual)),
        blend: Some(wgpu::BlendState { color: product, alpha: product }),
        ..Default::default()
    }
}
