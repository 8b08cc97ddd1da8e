//! The passes over a whole target: ambient occlusion, glow, and the composite that lays all on the picture.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use temblor_gfx::{
    Field, Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot, TargetFormat,
};
use wgpu::{BindGroup, BindingResource, ShaderStages, TextureFormat, TextureView};

use crate::buffers::{self, Buffers, Plane, SUM_FORMAT};
use crate::lens::Lens;
use crate::setup::depth_test;
use crate::{Channel, Options, wgsl};

/// Indexes [`ENTRY_POINTS`].
const STEP: Field = Field::number("STEP", 0, 3);
pub const OCCLUDES: Field = Field::flag("OCCLUDES", 3);
pub const GLOWS: Field = Field::flag("GLOWS", 4);
/// The frame has unsorted transparent things.
pub const LAYERS: Field = Field::flag("LAYERS", 5);
const CHANNEL: Field = Field::number("CHANNEL", 6, 3);
const COARSENESS: Field = Field::number("COARSENESS", 9, 3);
const SMOOTH: Field = Field::flag("SMOOTH", 12);

#[derive(Debug, Clone, Copy)]
enum Step {
    Survey,
    Smooth,
    Blur,
    Gather,
    Shrink,
    Spread,
    Composite,
    Show,
}

const ENTRY_POINTS: [&str; 8] =
    ["survey", "smooth_over", "blur", "gather", "shrink", "spread", "composite", "show"];

/// The glow is a mix of so many sizes, of which the largest has no more rows than this. So it reaches about as far
/// across any picture.
const GLOW_SIZES: usize = 4;
const GLOW_ROWS: u32 = 180;

/// The uniform of `shaders/filter.wgsl`.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Constants {
    lens: Vec4,
    size: Vec2,
    near: f32,
    radius: f32,
    occlusion: f32,
    glow: f32,
    to_glow: Vec2,
}

/// A pass of its own.
#[derive(Debug)]
struct Filter {
    step: Step,
    inputs: BindGroup,
    output: Plane,
}

/// The passes for one set of [`Buffers`].
#[derive(Debug)]
pub struct Plan {
    /// What the keys of all its passes have.
    key: Key,
    occlusion: Vec<Filter>,
    glow: Vec<Filter>,
    to_glow: Vec2,
    composite: BindGroup,
    show: BindGroup,
}

impl Plan {
    /// Leaves out those of `parts` that make no difference to the step.
    fn key_of(&self, step: Step, parts: Key) -> Key {
        let parts = match step {
            Step::Composite => parts,
            Step::Gather | Step::Show => parts.only(&[LAYERS]),
            _ => Key::NONE,
        };
        Key(self.key.0 | parts.0).with(STEP, step as u32)
    }
}

#[derive(Debug)]
pub struct Filters {
    gpu: RenderDevice,
    shaders: ShaderServer,
    shader: ShaderId,
    layout: wgpu::BindGroupLayout,
    uniform: wgpu::Buffer,
    /// What it holds.
    constants: Constants,
    sampler: wgpu::Sampler,
    /// For the bindings that a pass does not read: of integers, and of floats.
    blanks: [TextureView; 2],
}

impl Filters {
    pub fn new(gpu: &RenderDevice) -> Self {
        let integers = (ShaderStages::FRAGMENT, Slot::IntegerTexture);
        let floats = (ShaderStages::VERTEX_FRAGMENT, Slot::Texture(wgpu::TextureViewDimension::D2));
        let (uniform, sampler) =
            ((ShaderStages::VERTEX, Slot::Uniform), (ShaderStages::FRAGMENT, Slot::Sampler));
        let layout =
            gpu.bind_group_layout("filter", &[uniform, sampler, integers, integers, floats, floats, floats]);
        let mut shaders = ShaderServer::new(gpu);
        let shader = shaders.add(&ShaderDescriptor {
            label: "screen effects",
            sources: &[
                wgsl::GEOMETRY,
                crate::lens::WGSL,
                include_str!("shaders/filter.wgsl"),
                include_str!("shaders/occlusion.wgsl"),
                include_str!("shaders/glow.wgsl"),
                include_str!("shaders/composite.wgsl"),
            ],
            groups: &[&layout],
            overrides: &[OCCLUDES, GLOWS, LAYERS, CHANNEL, COARSENESS, SMOOTH],
            state,
        });
        Self {
            gpu: gpu.clone(),
            shaders,
            shader,
            layout,
            uniform: gpu.empty_buffer("filter", size_of::<Constants>() as u64, wgpu::BufferUsages::UNIFORM),
            constants: Constants::zeroed(),
            sampler: gpu.sampler(wgpu::FilterMode::Linear, wgpu::AddressMode::ClampToEdge),
            blanks: [TextureFormat::R32Uint, TextureFormat::Rgba8Unorm]
                .map(|format| buffers::texture(gpu, [1; 2], format, 1)),
        }
    }

    /// Makes the textures between `buffers` and the picture.
    pub fn plan(&self, buffers: &Buffers) -> Plan {
        let Buffers { size, needs, geometry, emission, layers, .. } = buffers;
        let [geometry, emission] = [geometry, emission].map(|plane| Some(&plane.as_ref()?.view));
        let (light, sum) = layers.as_ref().map(|layers| (&layers.light.view, &layers.sum.view)).unzip();

        let mut occlusion: Vec<Filter> = Vec::new();
        if needs.occlusion {
            let coarse = size.map(|side| side.div_ceil(needs.coarseness));
            let steps = [Some(Step::Survey), needs.is_smooth.then_some(Step::Smooth), Some(Step::Blur)];
            for step in steps.into_iter().flatten() {
                let sources = [geometry, occlusion.last().map(|last| &last.output.view)];
                occlusion.push(self.filter(step, coarse, TextureFormat::R32Uint, sources, [None; 3]));
            }
        }
        let (glow, to_glow) =
            if needs.glow { self.plan_glow(*size, [emission, light, None]) } else { Default::default() };
        let [occluded, glowing] = [&occlusion, &glow].map(|filters| Some(&filters.last()?.output.view));
        let [composite, show] =
            [sum, emission].map(|third| self.inputs([geometry, occluded], [glowing, light, third]));
        Plan {
            key: Key::NONE.with(COARSENESS, needs.coarseness).with(SMOOTH, needs.is_smooth),
            occlusion,
            glow,
            to_glow,
            composite,
            show,
        }
    }

    /// Also returns the scale from a pixel to its place in the last filter's output.
    fn plan_glow(&self, size: [u32; 2], sources: [Option<&TextureView>; 3]) -> (Vec<Filter>, Vec2) {
        let size_at = |level: usize| size.map(|side| side.div_ceil(4 << level));
        let largest = (0..).take_while(|&level| size_at(level)[1] > GLOW_ROWS).count();
        let mut filters = vec![self.filter(Step::Gather, size_at(0), SUM_FORMAT, [None; 2], sources)];
        for level in 1..largest + GLOW_SIZES {
            let larger = [Some(&filters[level - 1].output.view), None, None];
            filters.push(self.filter(Step::Shrink, size_at(level), SUM_FORMAT, [None; 2], larger));
        }
        for level in (largest..largest + GLOW_SIZES - 1).rev() {
            let mixed =
                [Some(&filters[level].output.view), filters.last().map(|last| &last.output.view), None];
            // Every pixel reads the last, and bytes are the quickest to filter.
            let format = if level == largest { TextureFormat::Rgba8Unorm } else { SUM_FORMAT };
            filters.push(self.filter(Step::Spread, size_at(level), format, [None; 2], mixed));
        }
        (filters, (UVec2::from(size_at(largest)) * (4 << largest)).as_vec2().recip())
    }

    fn filter(
        &self,
        step: Step,
        size: [u32; 2],
        format: TextureFormat,
        integers: [Option<&TextureView>; 2],
        floats: [Option<&TextureView>; 3],
    ) -> Filter {
        let output = Plane { view: buffers::texture(&self.gpu, size, format, 1), samples: None };
        Filter { step, inputs: self.inputs(integers, floats), output }
    }

    fn inputs(&self, integers: [Option<&TextureView>; 2], floats: [Option<&TextureView>; 3]) -> BindGroup {
        let integers = integers.map(|view| view.unwrap_or(&self.blanks[0]));
        let floats = floats.map(|view| view.unwrap_or(&self.blanks[1]));
        let textures = integers.into_iter().chain(floats).map(BindingResource::TextureView);
        let shared = [self.uniform.as_entire_binding(), BindingResource::Sampler(&self.sampler)];
        self.gpu.bind_group(&self.layout, shared.into_iter().chain(textures))
    }

    pub fn set_constants(&mut self, plan: &Plan, lens: &Lens, options: &Options) {
        let strength =
            |own: f32, channel| if own <= 0.0 && options.show == Some(channel) { 1.0 } else { own };
        let constants = Constants {
            lens: lens.to_ray,
            size: lens.size,
            near: lens.near,
            radius: options.occlusion_radius.max(1e-6),
            occlusion: strength(options.occlusion, Channel::Occlusion),
            glow: strength(options.glow, Channel::Glow),
            to_glow: plan.to_glow,
        };
        if std::mem::replace(&mut self.constants, constants) != constants {
            self.gpu.write_buffer(&self.uniform, 0, &[constants]);
        }
    }

    /// Builds the passes of their own, and the composites of these `parts`.
    pub fn warm(&mut self, plan: &Plan, parts: impl IntoIterator<Item = Key>, format: TargetFormat) {
        for parts in parts {
            for filter in plan.occlusion.iter().chain(&plan.glow) {
                self.pipeline_of(plan, filter, parts);
            }
            if parts != Key::NONE {
                self.shaders.pipeline(self.shader, plan.key_of(Step::Composite, parts), format);
            }
        }
    }

    /// Records the passes that find the ambient occlusion, and returns their number.
    pub fn occlude(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan) -> u32 {
        self.run(encoder, plan, &plan.occlusion, Key::NONE)
    }

    /// The same for the glow, with or without the [`LAYERS`] of `parts`.
    pub fn spread_glow(&mut self, encoder: &mut wgpu::CommandEncoder, plan: &Plan, parts: Key) -> u32 {
        self.run(encoder, plan, &plan.glow, parts)
    }

    /// Lays `parts` over the picture, or puts a channel in its place.
    pub fn composite(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        plan: &Plan,
        parts: Key,
        show: Option<Channel>,
        format: TargetFormat,
    ) {
        let (key, inputs) = match show {
            Some(channel) => (plan.key_of(Step::Show, parts).with(CHANNEL, channel as u32), &plan.show),
            None => (plan.key_of(Step::Composite, parts), &plan.composite),
        };
        cover(pass, self.shaders.pipeline(self.shader, key, format), inputs);
    }

    fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        filters: &[Filter],
        parts: Key,
    ) -> u32 {
        for filter in filters {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(ENTRY_POINTS[filter.step as usize]),
                color_attachments: &[Some(filter.output.attachment(Some(wgpu::Color::TRANSPARENT), true))],
                ..Default::default()
            });
            cover(&mut pass, self.pipeline_of(plan, filter, parts), &filter.inputs);
        }
        filters.len() as u32
    }

    fn pipeline_of(&mut self, plan: &Plan, filter: &Filter, parts: Key) -> &wgpu::RenderPipeline {
        self.shaders.pipeline(
            self.shader,
            plan.key_of(filter.step, parts),
            filter.output.view.texture().format(),
        )
    }
}

fn cover(pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline, inputs: &BindGroup) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, inputs, &[]);
    pass.draw(0..3, 0..1);
}

fn state(key: Key) -> PipelineState {
    let is_on_picture = key.get(STEP) >= Step::Composite as u32;
    PipelineState {
        fragment: ENTRY_POINTS[key.get(STEP) as usize],
        depth: is_on_picture.then(|| depth_test(wgpu::CompareFunction::Always)),
        blend: is_on_picture.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    }
}
