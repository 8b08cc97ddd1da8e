//! The depth pyramid. A cell of level 0 holds the farthest depth of 4 by 4 pixels, and each level halves the last.
//!
//! It is a buffer, not a texture with mips, as OpenGL cannot read one mip while it writes another. The levels lie
//! one below the other, in rows as long as those of level 0.

use bytemuck::{Pod, Zeroable};
use temblor_gfx::{RenderDevice, Slot, Target, Upload};
use wgpu::{BindingResource, BufferUsages, ShaderStages};

const CELL: u32 = 4;
/// That of `shaders/cull/pyramid.wgsl`. A wide one reads along rows, which on a CPU takes half the time of a square one.
const WORKGROUP: [u32; 2] = [32, 2];

/// That of `shaders/cull/shape.wgsl`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shape {
    screen: [u32; 2],
    stride: u32,
    rows: u32,
    level: u32,
    padding: [u32; 3],
}

pub struct Pyramid {
    build_layout: wgpu::BindGroupLayout,
    pub test_layout: wgpu::BindGroupLayout,
    /// For level 0, and for the others.
    steps: [wgpu::ComputePipeline; 2],
    /// The triangles that tests have found hidden.
    pub hidden_count: wgpu::Buffer,
    cells: Cells,
    /// The depth buffer that it was last built from, and the group that names it.
    source: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

/// The buffers for one size of screen.
struct Cells {
    /// The cells across and down each level.
    sizes: Vec<[u32; 2]>,
    /// One for each level.
    shapes: Upload,
    depths: wgpu::Buffer,
    test_group: wgpu::BindGroup,
}

impl Pyramid {
    pub fn new(gpu: &RenderDevice) -> Self {
        let layout = |slots: [Slot; 3]| {
            gpu.bind_group_layout("pyramid", &slots.map(|slot| (ShaderStages::COMPUTE, slot)))
        };
        let build_layout = layout([Slot::MovingUniform, Slot::RawTexture, Slot::WritableStorage]);
        let test_layout = layout([Slot::Uniform, Slot::Storage, Slot::WritableStorage]);
        let sources = [super::SOURCES[0], include_str!("../shaders/cull/pyramid.wgsl")];
        let hidden_count = gpu.empty_buffer("hidden", 4, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        Self {
            steps: gpu.compute_pipelines(&sources, &[&build_layout], ["from_pixels", "from_cells"]),
            cells: Cells::new(gpu, &test_layout, &hidden_count, [1, 1]),
            build_layout,
            test_layout,
            hidden_count,
            source: None,
        }
    }

    pub fn test_group(&self) -> &wgpu::BindGroup {
        &self.cells.test_group
    }

    pub fn build(&mut self, gpu: &RenderDevice, pass: &mut wgpu::ComputePass<'_>, depth: &Target) {
        let source = self.source.take().filter(|(view, _)| *view == depth.view).unwrap_or_else(|| {
            self.cells = Cells::new(gpu, &self.test_layout, &self.hidden_count, depth.size);
            let Cells { shapes, depths, .. } = &self.cells;
            let resources =
                [first_shape(shapes), BindingResource::TextureView(&depth.view), depths.as_entire_binding()];
            (depth.view.clone(), gpu.bind_group(&self.build_layout, resources))
        });
        let (_, group) = &*self.source.insert(source);
        for (level, size) in self.cells.sizes.iter().enumerate() {
            let [across, down] = [0, 1].map(|axis| size[axis].div_ceil(WORKGROUP[axis]));
            pass.set_pipeline(&self.steps[level.min(1)]);
            pass.set_bind_group(0, group, &[(level * Upload::BINDING_ALIGNMENT) as u32]);
            pass.dispatch_workgroups(across, down, 1);
        }
    }
}

impl Cells {
    fn new(
        gpu: &RenderDevice,
        layout: &wgpu::BindGroupLayout,
        hidden_count: &wgpu::Buffer,
        screen: [u32; 2],
    ) -> Self {
        // A test never needs a level at which the whole screen is under two cells across.
        let halve = |size: &[u32; 2]| (size[0].max(size[1]) > 2).then(|| size.map(|cells| cells.div_ceil(2)));
        let sizes: Vec<_> =
            std::iter::successors(Some(screen.map(|side| side.div_ceil(CELL))), halve).collect();
        let (stride, rows) = (sizes[0][0], sizes[0][1].next_power_of_two().max(1 << sizes.len()));
        let mut shapes = Upload::new(gpu, "pyramid", BufferUsages::UNIFORM, 0);
        for level in 0..sizes.len() as u32 {
            shapes.push_aligned(
                &[Shape { screen, stride, rows, level, padding: [0; 3] }],
                Upload::BINDING_ALIGNMENT,
            );
        }
        shapes.flush(gpu);
        let bytes = u64::from(stride * rows * 2) * size_of::<f32>() as u64;
        let depths = gpu.empty_buffer("pyramid", bytes, BufferUsages::STORAGE);
        let resources = [first_shape(&shapes), depths.as_entire_binding(), hidden_count.as_entire_binding()];
        Self { test_group: gpu.bind_group(layout, resources), sizes, shapes, depths }
    }
}

fn first_shape(shapes: &Upload) -> BindingResource<'_> {
    shapes.binding(0..size_of::<Shape>() as u64)
}
