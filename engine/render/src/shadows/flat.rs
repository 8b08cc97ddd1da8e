//! Flat shadows: each model pressed onto the floor under it.
//!
//! A pixel's depth comes from its floor's plane alone, and so is exactly that of every other triangle on that floor.
//! The first to be drawn there shuts out the rest, which blends overlaps once with no stencil buffer.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use temblor_gfx::{Upload, vertex};
use temblor_mesh::Vertex;
use temblor_scene::Axes;

use super::casters::{Caster, Casters, Part, Posture};
use crate::level::LoadedLevel;
use crate::lighting::Walls;
use crate::queue::{Instances, Material, Queue};
use crate::sight::Sight;
use crate::variation::FLAT;

const OPACITY: f32 = 0.5;
/// Where lamps cast shadows too, it stands only for the rest of the light, and falls straight down.
const OPACITY_UNDER_LAMPS: f32 = 0.25;
/// It has faded away under a model that is this far above the floor.
const MOST_HEIGHT: f32 = 320.0;
/// How far it falls aside for each unit of height: away from the side that models are shaded from.
const SLANT: Vec2 = Vec2::new(-0.45, -0.25);
/// The least that a floor faces up.
const LEAST_LEVEL: f32 = 0.5;
const LIFT: f32 = 0.125;

pub const FLAT_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    vertex::per_vertex::<Vertex>(&Vertex::ATTRIBUTES),
    vertex::per_instance::<Instance>(&wgpu::vertex_attr_array![
        4 => Float32x4, 5 => Uint32x2, 6 => Float32x2,
        7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4
    ]),
];

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    posture: Posture,
    /// The rows that give a place on the floor.
    to_floor: [Vec4; 3],
    /// The least and greatest x and y of the floor, so that no shadow hangs over a ledge.
    edges: Vec4,
    /// From a pixel's x, y and 1 to its depth.
    depth: Vec3,
    opacity: f32,
}

#[derive(Default)]
pub struct FlatShadows {
    pub instances: Instances<Instance>,
}

impl FlatShadows {
    pub fn enqueue(
        &mut self,
        sight: Sight<'_>,
        walls: &Walls,
        level: &LoadedLevel,
        casters: &Casters,
        queue: &mut Queue,
    ) {
        self.instances.clear();
        for caster in &casters.list {
            let Some(instance) = Instance::new(sight, walls, caster) else { continue };
            let index = self.instances.add(instance);
            for (part, program, key) in caster.parts(level) {
                // The darkest goes first, as it is the one that stays.
                let (variation, order) =
                    (sight.mood.variation(program, key.with(FLAT, true)), -instance.opacity);
                queue.push(variation, Material::Shadow(part), order, index);
            }
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        upload: &Upload,
        (level, casters): (&LoadedLevel, &Casters),
        part: Part,
        instances: Range<u32>,
    ) {
        self.instances.bind(pass, 1, upload);
        casters.draw(pass, level, part, instances);
    }
}

impl Instance {
    fn new(sight @ Sight { scene, camera, .. }: Sight<'_>, walls: &Walls, caster: &Caster) -> Option<Self> {
        let Caster { ref entity, min, max, .. } = *caster;
        let (opacity, lean) =
            if sight.mood.is_realtime() { (OPACITY_UNDER_LAMPS, Vec2::ZERO) } else { (OPACITY, SLANT) };
        let aside = lean * (max.z - min.z);
        let (low, high) = (min.xy() + aside.min(Vec2::ZERO), max.xy() + aside.max(Vec2::ZERO));
        if !camera.frustum.touches_box(low.extend(min.z - MOST_HEIGHT), high.extend(max.z)) {
            return None;
        }
        let top = entity.origin.with_z(entity.origin.z.max(min.z.midpoint(max.z)) + 1.0);
        let bottom = top.with_z(min.z - MOST_HEIGHT);
        let hits = walls.between(scene, top, bottom).filter_map(|solid| {
            let trace =
                solid.hull.trace(solid.to_own.transform_point3(top), solid.to_own.transform_point3(bottom));
            (trace.fraction < 1.0 && !trace.start_solid).then_some((trace, solid))
        });
        let (trace, solid) = hits.min_by(|a, b| a.0.fraction.total_cmp(&b.0.fraction))?;
        let normal = solid.to_world.transform_vector3(trace.normal).normalize_or_zero();
        let distance = solid.to_world.transform_point3(trace.normal * trace.distance).dot(normal) + LIFT;
        let floor = top.lerp(bottom, trace.fraction);
        if normal.z < LEAST_LEVEL || camera.eye.dot(normal) <= distance {
            return None;
        }

        // The slant starts at the model's feet, so that one in the air has its shadow under it.
        let slant = Mat3::from_cols(Vec3::X, Vec3::Y, lean.extend(0.0));
        let slant = Affine3A::from_mat3_translation(slant, (-lean * min.z.max(floor.z)).extend(0.0));
        let rise = -normal.xy() / normal.z;
        let drape = Mat3::from_cols(Vec3::X.with_z(rise.x), Vec3::Y.with_z(rise.y), Vec3::ZERO);
        let drape = Affine3A::from_mat3_translation(drape, Vec3::Z * distance / normal.z);
        let under = |place: Vec2| drape.transform_point3(place.extend(0.0)) - Vec3::Z * 2.0;
        let is_floor = |place: Vec2| solid.holds(under(place)) || walls.is_solid(under(place));
        let [left, right] = [low.x, high.x].map(|x| edge(floor.xy(), floor.xy().with_x(x), is_floor).x);
        let [near, far] = [low.y, high.y].map(|y| edge(floor.xy(), floor.xy().with_y(y), is_floor).y);
        let to_floor = Mat4::from(drape * slant * caster.to_world);
        let faded = (1.0 - (min.z - floor.z) / MOST_HEIGHT).clamp(0.0, 1.0);
        Some(Self {
            posture: caster.posture,
            to_floor: [0, 1, 2].map(|row| to_floor.row(row)),
            edges: Vec4::new(left, near, right, far),
            depth: depth_plane(sight, normal, distance),
            opacity: opacity * faded * caster.presence * entity.alpha.min(1.0),
        })
    }
}

/// The last place on the way from `from` to `to` that has floor.
fn edge(mut from: Vec2, mut to: Vec2, is_floor: impl Fn(Vec2) -> bool) -> Vec2 {
    if is_floor(to) {
        return to;
    }
    for _ in 0..7 {
        let middle = from.midpoint(to);
        *(if is_floor(middle) { &mut from } else { &mut to }) = middle;
    }
    to
}

/// The depth of a plane, by pixel. It is that of the nearest part of the pixel, for the sake of MSAA.
fn depth_plane(Sight { camera, screen, .. }: Sight<'_>, normal: Vec3, distance: f32) -> Vec3 {
    let Axes { forward, right, up } = camera.axes;
    let leaning = Vec3::new(normal.dot(right), -normal.dot(up), normal.dot(forward)) * camera.near
        / (distance - camera.eye.dot(normal));
    let half = leaning.xy() * camera.slope;
    let step = half * 2.0 / screen;
    step.extend(leaning.z - half.element_sum() + step.abs().element_sum() * 0.5) * (1.0 + 1.0 / 1024.0)
}
