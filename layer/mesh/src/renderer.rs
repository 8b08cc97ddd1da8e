//! Sorts a scene into draws, and records them.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use temblor_gfx::{
    Key, Offscreen, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot, Target, Upload,
};
use temblor_screenfx::{Phase, Setup};
use wgpu::{BufferUsages, ShaderStages, TextureFormat};

use crate::scene::Instance;
use crate::variation::{self, ALPHA, BLENDS, ENCODES, FOG, MIRRORED, PASS, SCENERY, SKINNED, encodes};
use crate::{Animator, Error, Light, Model, Pass, Scene, wgsl};

/// What a scene came to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    /// Draw calls in a colour pass.
    pub draws: u32,
    /// Copies of models that are in view.
    pub objects: u32,
    /// Their triangles.
    pub triangles: u64,
}

/// The uniform of `shaders/mesh.wgsl`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    to_clip: Mat4,
    eye: Vec3,
    fog_slope: f32,
    fog_color: Vec3,
    fog_offset: f32,
    ambient: Vec4,
}

/// One part of one object.
#[derive(Debug, Clone, Copy)]
struct Item {
    key: Key,
    /// The model's address, and the part's number.
    part: (usize, usize),
    distance: f32,
    object: usize,
    first_joint: u32,
}

impl Item {
    fn blends(&self) -> bool {
        self.key.get(ALPHA) == BLENDS
    }

    /// What blends comes last, from far to near. The rest goes by state, and then from near to far.
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        let nearer = self.distance.total_cmp(&other.distance);
        let order = match (self.blends(), other.blends()) {
            (true, true) => nearer.reverse(),
            (one, two) => (one, self.key, self.part).cmp(&(two, other.key, other.part)).then(nearer),
        };
        order.then((self.object, self.part.1).cmp(&(other.object, other.part.1)))
    }
}

#[derive(Debug)]
struct Draw {
    key: Key,
    model: Model,
    part: usize,
    instances: Range<u32>,
}

/// Draws [`Scene`]s. It holds one at a time: submit its commands before preparing another, or use another renderer.
#[derive(Debug)]
pub struct MeshRenderer {
    gpu: RenderDevice,
    shaders: ShaderServer,
    shader: ShaderId,
    animator: Animator,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    upload: Upload,
    group: Option<wgpu::BindGroup>,
    items: Vec<Item>,
    draws: Vec<Draw>,
    first_instance_byte: u64,
    depth: Option<Offscreen>,
}

impl MeshRenderer {
    /// The format of the depth buffer that [`draw`](Self::draw) needs. Clear it to 0.
    pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

    /// A renderer, which builds each pipeline when it is first needed.
    pub fn new(gpu: &RenderDevice) -> Self {
        let fragment = ShaderStages::FRAGMENT;
        let slots = [
            (ShaderStages::VERTEX_FRAGMENT, Slot::Uniform),
            (fragment, Slot::Storage),
            (fragment, Slot::Sampler),
        ];
        let layout = gpu.bind_group_layout("scene", &slots);
        let mut shaders = ShaderServer::new(gpu);
        let shader = shaders.add(&ShaderDescriptor {
            label: "mesh",
            sources: &[
                temblor_screenfx::wgsl::OUTPUT,
                wgsl::TABLE,
                wgsl::SKINNING,
                include_str!("shaders/mesh.wgsl"),
            ],
            groups: &[&layout, &Model::layout(gpu), &Animator::layout(gpu)],
            overrides: variation::OVERRIDES,
            state: variation::state,
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::VERTEX;
        Self {
            gpu: gpu.clone(),
            shaders,
            shader,
            animator: Animator::new(gpu),
            layout,
            sampler,
            upload: Upload::new(gpu, "scene", usage, 1 << 14),
            group: None,
            items: Vec::new(),
            draws: Vec::new(),
            first_instance_byte: 0,
            depth: None,
        }
    }

    /// Draws `scene` to `target`, with a depth buffer of its own.
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        target: &Target,
    ) -> Result<Stats, Error> {
        let depth = Offscreen::reuse(&mut self.depth, &self.gpu, target.size, Self::DEPTH_FORMAT)?
            .target
            .view
            .clone();
        let stats = self.prepare(encoder, scene);
        let background = scene.clear_color(target.format);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("meshes"),
            color_attachments: &[Some(target.attachment(background))],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.draw(&mut pass, Pass::Color, target.format);
        Ok(stats)
    }

    /// Culls, sorts and uploads `scene`, and records the posing of its skeletons.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene) -> Stats {
        let camera = temblor_gfx::Transforms { model: Mat4::IDENTITY, ..scene.camera };
        let (fog, fog_color, [fog_slope, fog_offset]) = scene.fog.parts();
        let (to_clip, ambient) = (camera.view_projection(), scene.ambient.extend(0.0));
        self.upload.push(&[Frame { to_clip, eye: camera.eye(), fog_slope, fog_color, fog_offset, ambient }]);
        let key = self.push_lights(&scene.lights).with(FOG, fog);
        let mut stats = Stats { objects: self.list_items(scene, camera, key), ..Stats::default() };

        self.items.sort_unstable_by(Item::order);
        self.draws.clear();
        self.first_instance_byte = self.upload.push::<Instance>(&[]).start;
        for items in self.items.chunk_by(|a, b| (a.key, a.part) == (b.key, b.part)) {
            for item in items {
                self.upload.push(&[scene.objects[item.object].instance(item.first_joint)]);
            }
            let Item { key, part: (_, part), object, .. } = items[0];
            let (model, first) =
                (scene.objects[object].model.clone(), self.draws.last().map_or(0, |draw| draw.instances.end));
            stats.triangles += (model.mesh().parts()[part].len() / 3 * items.len()) as u64;
            self.draws.push(Draw { key, model, part, instances: first..first + items.len() as u32 });
        }
        if self.upload.flush(&self.gpu) || self.group.is_none() {
            let resources = [
                self.upload.binding(0..size_of::<Frame>() as u64),
                self.upload.buffer().as_entire_binding(),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            self.group = Some(self.gpu.bind_group(&self.layout, resources));
        }
        if !self.animator.is_empty() {
            self.animator.run(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default()));
        }
        Stats { draws: self.draws.len() as u32, ..stats }
    }

    /// Records the prepared scene, as often as wanted. The pass has one sample a pixel, a depth buffer of
    /// [`DEPTH_FORMAT`](Self::DEPTH_FORMAT), and one colour target of `format`, or none for [`Pass::Depth`].
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, kind: Pass, format: TextureFormat) {
        let setup = Setup::plain(if kind == Pass::Depth { Self::DEPTH_FORMAT } else { format });
        let key = Key::NONE.with(PASS, kind as u32).with(ENCODES, encodes(format));
        self.record(pass, &setup, key, |blends| kind == Pass::Color || !blends);
    }

    /// Records the part of the prepared scene that belongs in a phase of
    /// [`ScreenFx::draw`](temblor_screenfx::ScreenFx::draw), whose target is of `format`. Emission and unlit materials glow.
    pub fn draw_phase(&mut self, pass: &mut wgpu::RenderPass<'_>, setup: &Setup, format: TextureFormat) {
        let key = Key::NONE.with(PASS, Pass::Color as u32).with(ENCODES, encodes(format));
        self.record(pass, setup, key, |blends| {
            setup.phase == if blends { Phase::Transparent } else { Phase::Opaque }
        });
    }

    /// `takes` is asked of each draw, with whether that blends.
    fn record(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        setup: &Setup,
        pass_key: Key,
        takes: impl Fn(bool) -> bool,
    ) {
        if self.draws.is_empty() {
            return;
        }
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_bind_group(2, self.animator.group(), &[]);
        pass.set_vertex_buffer(1, self.upload.buffer().slice(self.first_instance_byte..));
        for draw in self.draws.iter().filter(|draw| takes(draw.key.get(ALPHA) == BLENDS)) {
            let key = variation::canonical(setup.key(Key(draw.key.0 | pass_key.0)));
            pass.set_pipeline(self.shaders.pipeline(self.shader, key, setup.format));
            pass.set_bind_group(1, &draw.model.parts()[draw.part].group, &[]);
            draw.model.mesh().bind(pass);
            pass.draw_indexed(draw.model.mesh().parts()[draw.part].clone(), 0, draw.instances.clone());
        }
    }

    /// Pushes the rows at which each kind of light ends, then the lights. Returns which kinds there are.
    fn push_lights(&mut self, lights: &[Light]) -> Key {
        let header = self.upload.push(&[[0_u32; 4]]);
        let (mut key, mut end) = (Key::NONE, header.end);
        let ends = Light::KINDS.map(|kind| {
            for light in lights.iter().filter(|light| light.kind() == kind) {
                (key, end) = (key.with(kind, true), self.upload.push(&light.rows()).end);
            }
            ((end - header.end) / size_of::<Vec4>() as u64) as u32
        });
        self.upload.replace(header.start, &ends);
        key
    }

    /// Lists the parts of the objects in view, and returns the number of those objects.
    fn list_items(&mut self, scene: &Scene, camera: temblor_gfx::Transforms, scene_key: Key) -> u32 {
        let (frustum, eye, mut seen) = (camera.frustum(), camera.eye(), 0);
        self.items.clear();
        self.animator.clear();
        for (index, object) in scene.objects.iter().enumerate() {
            let (mesh, bounds) = (object.model.mesh(), object.bounds());
            if object.tint.w <= 0.0
                || bounds.is_some_and(|bounds| !frustum.touches_box(bounds.min, bounds.max))
            {
                continue;
            }
            let posed = if mesh.key.has(SKINNED) {
                self.animator.pose(mesh, scene.joints_of(object))
            } else {
                Some(0)
            };
            let Some(first_joint) = posed else { continue };
            let distance = eye.distance_squared(
                bounds.map_or(object.transform.translation.into(), |bounds| bounds.centre()),
            );
            let is_mirrored = object.transform.matrix3.determinant() < 0.0;
            let object_key = scene_key.with(MIRRORED, is_mirrored).with(SCENERY, object.is_scenery);
            self.items.extend(object.model.parts().iter().enumerate().map(|(number, part)| {
                let key = Key(object_key.0 | part.key.0);
                let key = if object.tint.w < 1.0 { key.with(ALPHA, BLENDS) } else { key };
                Item {
                    key,
                    part: (Arc::as_ptr(&object.model.0).addr(), number),
                    distance,
                    object: index,
                    first_joint,
                }
            }));
            seen += 1;
        }
        seen
    }
}
