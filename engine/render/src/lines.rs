//! Lines for mappers, over the finished scene. Nothing is built until a frame has some.

use std::ops::Range;

use temblor_gfx::{
    Field, Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, TargetFormat, Upload,
    depth_test, vertex,
};
use temblor_scene::{Line, Report};
use temblor_screenfx::DEPTH_FORMAT;
use wgpu::CompareFunction;

use crate::programs::COMMON;

/// Draws the parts that lie behind something, and not the others.
const HIDDEN: Field = Field::flag("HIDDEN", 32);

const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[vertex::per_instance::<Line>(
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32, 3 => Unorm8x4, 4 => Unorm8x4],
)];

pub struct Lines {
    shaders: ShaderServer,
    globals: wgpu::BindGroupLayout,
    shader: Option<ShaderId>,
    /// Where this frame's lie in the upload.
    bytes: Range<u64>,
}

impl Lines {
    pub fn new(gpu: &RenderDevice, globals: &wgpu::BindGroupLayout) -> Self {
        Self { shaders: ShaderServer::new(gpu), globals: globals.clone(), shader: None, bytes: 0..0 }
    }

    pub fn push(&mut self, upload: &mut Upload, lines: &[Line]) {
        self.bytes = upload.push(lines);
    }

    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        format: TargetFormat,
        report: &mut Report,
    ) {
        let count = (self.bytes.end - self.bytes.start) / size_of::<Line>() as u64;
        if count == 0 {
            return;
        }
        let shader = *self.shader.get_or_insert_with(|| {
            self.shaders.add(&ShaderDescriptor {
                label: "line",
                sources: &[COMMON, include_str!("shaders/line.wgsl")],
                groups: &[&self.globals],
                overrides: &[HIDDEN],
                state,
            })
        });
        pass.set_vertex_buffer(0, upload.buffer().slice(self.bytes.clone()));
        for is_hidden in [true, false] {
            pass.set_pipeline(self.shaders.pipeline(shader, Key::NONE.with(HIDDEN, is_hidden), format));
            pass.draw(0..4, 0..count as u32);
            report.draws += 1;
            report.triangles += count * 2;
        }
    }
}

fn state(key: Key) -> PipelineState {
    let compare = if key.has(HIDDEN) { CompareFunction::Less } else { CompareFunction::GreaterEqual };
    PipelineState {
        buffers: BUFFERS,
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth: Some(depth_test(DEPTH_FORMAT, compare, false)),
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Default::default()
    }
}
