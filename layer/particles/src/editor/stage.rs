//! Draws a rehearsal, with the screen effects that a game would have.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4, vec3};
use temblor_gfx::{
    Error, Key, Offscreen, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer, Slot,
    Transforms,
};
use temblor_screenfx::{DEPTH_FORMAT, OUTPUT, Options, Phase, ScreenFx, wgsl, with_targets};

use super::rehearsal::{Cue, Rehearsal};
use crate::{Effect, MarkList, Renderer, View};

const VERTICAL_FOV: f32 = 0.8;

/// A camera that circles a point, and the surroundings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Orbit {
    pub target: Vec3,
    pub distance: f32,
    /// Yaw and pitch.
    pub angles: Vec2,
    /// The width of the floor's squares.
    pub square: f32,
    /// The floor's brightness.
    pub shade: f32,
}

impl Orbit {
    pub fn around(rehearsal: &Rehearsal) -> Self {
        let (target, radius) = rehearsal.bounds();
        let square = (radius / 4.0).log2().round().exp2();
        Self { target, distance: radius * 2.6, angles: Vec2::new(0.3, -0.4), square, shade: 0.3 }
    }

    /// From a camera that looks along y, with z up.
    pub fn turn(&self) -> Quat {
        Quat::from_rotation_z(self.angles.x) * Quat::from_rotation_x(self.angles.y)
    }

    fn transforms(&self, size: Vec2) -> Transforms {
        let forward = self.turn() * Vec3::Y;
        let eye = Transforms::default().looking(self.target - forward * self.distance, forward, Vec3::Z);
        eye.lens(VERTICAL_FOV, size, self.distance / 64.0)
    }
}

/// That of `floor.wgsl`.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
struct Floor {
    to_clip: Mat4,
    square_radius_shade: Vec4,
    backdrop: Vec4,
    lights: [[Vec4; 2]; 4],
}

#[derive(Debug)]
pub struct Stage {
    gpu: RenderDevice,
    fx: ScreenFx,
    renderer: Renderer,
    marks: MarkList,
    shaders: ShaderServer,
    floor: (ShaderId, wgpu::Buffer, wgpu::BindGroup),
    picture: Option<Offscreen>,
    /// What that shows.
    shown: Option<(Arc<Effect>, Cue, f32, Orbit, UVec2)>,
}

impl Stage {
    pub fn new(gpu: &RenderDevice) -> Self {
        let layout = gpu.bind_group_layout("floor", &[(wgpu::ShaderStages::VERTEX_FRAGMENT, Slot::Uniform)]);
        let buffer = gpu.empty_buffer("floor", size_of::<Floor>() as u64, wgpu::BufferUsages::UNIFORM);
        let (group, mut shaders) =
            (gpu.bind_group(&layout, [buffer.as_entire_binding()]), ShaderServer::new(gpu));
        let sources = &[wgsl::OUTPUT, include_str!("floor.wgsl")];
        let shader = shaders.add(&ShaderDescriptor {
            label: "floor",
            sources,
            groups: &[&layout],
            overrides: &[OUTPUT],
            state,
        });
        let (fx, renderer, marks) = (ScreenFx::new(gpu), Renderer::new(gpu), MarkList::default());
        Self {
            gpu: gpu.clone(),
            fx,
            renderer,
            marks,
            shaders,
            floor: (shader, buffer, group),
            picture: None,
            shown: None,
        }
    }

    /// Draws and submits a picture, unless it would be the last one again.
    pub fn draw(&mut self, rehearsal: &Rehearsal, orbit: &Orbit, size: UVec2) -> Result<&Offscreen, Error> {
        let picture = Offscreen::reuse(&mut self.picture, &self.gpu, size.into(), Offscreen::FORMAT)?;
        let now = (rehearsal.effect.clone(), rehearsal.cue, rehearsal.time(), *orbit, size);
        if self.shown.replace(now) == self.shown {
            return Ok(picture);
        }
        let (camera, backdrop) = (orbit.transforms(size.as_vec2()), vec3(0.42, 0.45, 0.52) * orbit.shade);
        let light = |index: usize| match rehearsal.system.lights().get(index) {
            Some(light) => [light.position.extend(light.radius), light.color.extend(0.0)],
            None => [Vec4::W, Vec4::ZERO],
        };
        let floor = Floor {
            to_clip: camera.view_projection(),
            square_radius_shade: Vec4::new(orbit.square, orbit.square * 24.0, orbit.shade, 0.0),
            backdrop: backdrop.extend(1.0),
            lights: std::array::from_fn(light),
        };
        self.gpu.write_buffer(&self.floor.1, 0, &[floor]);

        let [r, g, b] = backdrop.to_array().map(f64::from);
        let options =
            Options { background: wgpu::Color { r, g, b, a: 1.0 }, occlusion: 0.0, ..Options::all() };
        self.marks.clear();
        self.marks.add(&rehearsal.marks);
        let decals = self.marks.decals(rehearsal.time().into(), &mut self.fx);
        self.fx.prepare(&picture.target, &camera, &options, decals)?;
        let mut encoder = self.gpu.encoder();
        self.renderer.prepare(
            &mut encoder,
            &rehearsal.snapshot,
            &View { sorted: false, ..View::new(camera, size.y) },
        );
        self.fx.draw(&mut encoder, true, |pass, setup| match setup.phase {
            Phase::Opaque => {
                pass.set_pipeline(self.shaders.pipeline(self.floor.0, setup.key(Key::NONE), setup.format));
                pass.set_bind_group(0, &self.floor.2, &[]);
                pass.draw(0..4, 0..1);
            }
            Phase::Transparent => self.renderer.draw(pass, setup),
            Phase::Overlay => {}
        });
        self.gpu.submit(encoder);
        Ok(picture)
    }
}

fn state(key: Key) -> PipelineState {
    let depth = temblor_gfx::depth_test(DEPTH_FORMAT, wgpu::CompareFunction::GreaterEqual, true);
    // From below, the floor is seen through.
    let (topology, cull_mode) = (wgpu::PrimitiveTopology::TriangleStrip, Some(wgpu::Face::Back));
    let primitive = wgpu::PrimitiveState { topology, cull_mode, ..Default::default() };
    with_targets(key, PipelineState { primitive, depth: Some(depth), ..Default::default() })
}
