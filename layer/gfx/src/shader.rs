//! Shaders, and a pipeline for each of their variations.

use std::collections::HashMap;

use crate::{Field, Key, RenderDevice, TargetFormat};

/// The parts of a pipeline that are not overrides. The default draws unblended, unculled triangles with
/// the entry points `vertex` and `fragment`, no vertex buffers and no depth.
#[derive(Debug, Clone)]
pub struct PipelineState {
    /// The vertex entry point. Overrides cannot remove inputs or outputs, but another entry point can.
    pub vertex: &'static str,
    /// The fragment entry point.
    pub fragment: &'static str,
    /// The vertex buffers.
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    /// Topology and culling.
    pub primitive: wgpu::PrimitiveState,
    /// The depth test.
    pub depth: Option<wgpu::DepthStencilState>,
    /// Blending.
    pub blend: Option<wgpu::BlendState>,
    /// The channels that are written.
    pub write_mask: wgpu::ColorWrites,
    /// The pass's other colour targets, from `@location(1)` up. An output with no target is dropped.
    pub more_targets: Vec<Option<wgpu::ColorTargetState>>,
}

impl Default for PipelineState {
    fn default() -> Self {
        Self {
            vertex: "vertex",
            fragment: "fragment",
            buffers: &[],
            primitive: wgpu::PrimitiveState::default(),
            depth: None,
            blend: None,
            write_mask: wgpu::ColorWrites::ALL,
            more_targets: Vec::new(),
        }
    }
}

/// A depth test with no stencil and no bias, for [`PipelineState::depth`].
pub fn depth_test(
    format: wgpu::TextureFormat,
    compare: wgpu::CompareFunction,
    writes: bool,
) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

/// A shader and how it varies.
#[derive(Debug, Clone, Copy)]
pub struct ShaderDescriptor<'a> {
    /// A name for error messages and debuggers.
    pub label: &'static str,
    /// WGSL files, which are joined in order.
    pub sources: &'a [&'a str],
    /// The layout of each `@group`.
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// The fields of a key that the source declares as overrides.
    pub overrides: &'a [Field],
    /// The rest of the pipeline for a key.
    pub state: fn(Key) -> PipelineState,
}

/// Names a shader in its [`ShaderServer`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderId(usize);

#[derive(Debug)]
struct Shader {
    label: &'static str,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    overrides: Vec<Field>,
    state: fn(Key) -> PipelineState,
}

/// Compiles each variation of a shader once, when it is first asked for.
#[derive(Debug)]
pub struct ShaderServer {
    gpu: RenderDevice,
    shaders: Vec<Shader>,
    pipelines: HashMap<(ShaderId, Key, TargetFormat), wgpu::RenderPipeline>,
}

impl ShaderServer {
    /// A server with no shaders.
    pub fn new(gpu: &RenderDevice) -> Self {
        Self { gpu: gpu.clone(), shaders: Vec::new(), pipelines: HashMap::new() }
    }

    /// Parses a shader. Errors in it come from [`RenderDevice::check`].
    pub fn add(&mut self, descriptor: &ShaderDescriptor<'_>) -> ShaderId {
        let &ShaderDescriptor { label, sources, groups, overrides, state } = descriptor;
        let (module, layout) = self.gpu.module_and_layout(label, sources, groups);
        self.shaders.push(Shader { label, module, layout, overrides: overrides.to_vec(), state });
        ShaderId(self.shaders.len() - 1)
    }

    /// The pipeline that draws a variation to targets of `format`. A depth format stands for no colour at
    /// `@location(0)`.
    pub fn pipeline(
        &mut self,
        shader: ShaderId,
        key: Key,
        format: impl Into<TargetFormat>,
    ) -> &wgpu::RenderPipeline {
        let format = format.into();
        self.pipelines
            .entry((shader, key, format))
            .or_insert_with(|| self.shaders[shader.0].build(&self.gpu, key, format))
    }

    /// Builds variations ahead of their first use, on all cores.
    pub fn warm(
        &mut self,
        variations: impl IntoIterator<Item = (ShaderId, Key)>,
        format: impl Into<TargetFormat>,
    ) {
        let format = format.into();
        let is_missing =
            |&(shader, key): &(ShaderId, Key)| !self.pipelines.contains_key(&(shader, key, format));
        let mut missing: Vec<_> = variations.into_iter().filter(is_missing).collect();
        missing.sort_unstable();
        missing.dedup();
        let mut built = vec![None; missing.len()];
        let share =
            missing.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from)).max(1);
        let (gpu, shaders) = (&self.gpu, &self.shaders);
        std::thread::scope(|scope| {
            for (wanted, built) in missing.chunks(share).zip(built.chunks_mut(share)) {
                scope.spawn(move || {
                    for (&(shader, key), slot) in wanted.iter().zip(built) {
                        *slot = Some(((shader, key, format), shaders[shader.0].build(gpu, key, format)));
                    }
                });
            }
        });
        self.pipelines.extend(built.into_iter().flatten());
    }
}

impl Shader {
    fn build(
        &self,
        gpu: &RenderDevice,
        key: Key,
        TargetFormat { format, samples }: TargetFormat,
    ) -> wgpu::RenderPipeline {
        let state = (self.state)(key);
        let constants: Vec<_> =
            self.overrides.iter().map(|&field| (field.name(), f64::from(key.get(field)))).collect();
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let first = wgpu::ColorTargetState { format, blend: state.blend, write_mask: state.write_mask };
        let mut targets = vec![format.has_color_aspect().then_some(first)];
        targets.extend(state.more_targets);
        gpu.count(|counters| counters.pipelines_built += 1);
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("{} {:#x}", self.label, key.0)),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(state.vertex),
                compilation_options: options.clone(),
                buffers: state.buffers,
            },
            primitive: state.primitive,
            depth_stencil: state.depth,
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(state.fragment),
                compilation_options: options,
                targets: if targets.iter().any(Option::is_some) { &targets } else { &[] },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl RenderDevice {
    /// Compiles joined WGSL files into one compute pipeline for each entry point. Shared memory is not
    /// zeroed for them.
    pub fn compute_pipelines<const N: usize>(
        &self,
        sources: &[&str],
        groups: &[&wgpu::BindGroupLayout],
        entry_points: [&str; N],
    ) -> [wgpu::ComputePipeline; N] {
        let (module, layout) = self.module_and_layout(&entry_points.join(", "), sources, groups);
        self.count(|counters| counters.pipelines_built += N as u32);
        entry_points.map(|entry_point| {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry_point),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[],
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
        })
    }

    fn module_and_layout(
        &self,
        label: &str,
        sources: &[&str],
        groups: &[&wgpu::BindGroupLayout],
    ) -> (wgpu::ShaderModule, wgpu::PipelineLayout) {
        let source = wgpu::ShaderSource::Wgsl(sources.join("\n").into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source });
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        (module, layout)
    }
}
