//! Tells the vertex shader where in the lightmaps the floor under each model is.
//!
//! Probes stand on a lattice that is fixed to the map. A model takes the nine round it, and each vertex blends four
//! of those, so light changes smoothly as it moves, even from one face to another. Where a map has a light grid, a
//! probe holds that grid's colour instead.

use glam::{IVec2, IVec3, Mat3, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use half::f16;
use rustc_hash::FxHashMap;
use temblor_formats::bsp::Contents;
use temblor_gfx::Upload;
use temblor_scene::ModelEntity;
use temblor_world::{Floor, floor_below, light_in_grid};

use crate::camera::entity_transform;
use crate::globals::push_list;
use crate::sight::Sight;
use crate::world::World;

/// That of `shaders/lighting/model.wgsl`. It is so small that a probe hardly gets through a wall.
const SPACING: f32 = 24.0;
const RISE: f32 = 8.0;
/// A floor that is lower than this under a model counts for less than the ledge that it stands on.
const STANDING_HEIGHT: f32 = 64.0;
const MOST_REMEMBERED: usize = 1 << 16;

/// A place in the lightmaps or else 0; the step to its next style and its weight; then the values of four styles, or
/// else a colour. All but the first are pairs of half floats.
type Probe = [u32; 4];

#[derive(Default)]
pub struct Probes {
    floors: FxHashMap<IVec3, Option<Floor>>,
    rows: Vec<[u32; 4]>,
}

impl Probes {
    pub fn clear(&mut self) {
        self.rows.clear();
        if self.floors.len() > MOST_REMEMBERED {
            self.floors.clear();
        }
    }

    /// Adds a model's record, and returns its place among those that are pushed.
    pub fn add(&mut self, sight: Sight<'_>, world: &World, entity: &ModelEntity) -> u32 {
        let first = self.rows.len() as u32;
        let place = entity.origin.xy() / SPACING;
        let corner = place.round() - 1.0;
        let turn = Quat::from_mat3(&Mat3::from(entity_transform(Vec3::ZERO, entity.angles, 1.0).matrix3));
        let from_eye = (entity.origin - sight.camera.eye).xy();
        let head = [
            (world.least_light.unwrap_or(entity.ambient) / 255.0).extend(entity.least_light / 255.0),
            Vec4::from((from_eye, place - corner)),
            turn.into(),
        ];
        self.rows.extend(head.map(|row| row.to_array().map(f32::to_bits)));
        for index in 0..9 {
            let column = corner.as_ivec2().saturating_add(IVec2::new(index % 3, index / 3));
            let probe = self.probe(sight, world, column, entity.origin.z);
            self.rows.push(probe.unwrap_or_default());
        }
        first
    }

    fn probe(&mut self, sight: Sight<'_>, world: &World, column: IVec2, height: f32) -> Option<Probe> {
        let (bsp, styles) = (world.bsp(), &sight.scene.light_styles);
        let over = column.as_vec2() * SPACING;
        // The grid has the lamps' light in it, so it cannot stand for what is left without them.
        let grid = bsp.light_grid.as_ref().filter(|_| !sight.mood.is_realtime());
        if let Some(color) = grid.and_then(|grid| light_in_grid(grid, over.extend(height), styles)) {
            return Some(pack(Vec2::ZERO, 0.0, 1.0, (color / 255.0).extend(0.0)));
        }
        let level = (height / RISE + 0.5).ceil();
        let floor = (*self.floors.entry(column.extend(level as i32)).or_insert_with(|| {
            let point = over.extend(level * RISE);
            let is_open = bsp.leafs[bsp.leaf_at(point)].contents != Contents::SOLID;
            // A black floor is one that something hides, such as a lift.
            is_open.then(|| floor_below(bsp, point))?.filter(|floor| floor.light(bsp, &[]) != Vec3::ZERO)
        }))?;
        let weight = STANDING_HEIGHT / (height - floor.height).max(STANDING_HEIGHT);
        let lightmap = &bsp.faces[floor.face].lightmap;
        let Some((uv, step)) = world.place_in_lightmaps(floor.face, floor.position) else {
            return Some(pack(Vec2::ZERO, 0.0, weight, (floor.light(bsp, styles) / 255.0).extend(0.0)));
        };
        let value = |slot: usize| {
            if slot < lightmap.style_count.into() { styles[usize::from(lightmap.styles[slot])] } else { 0.0 }
        };
        Some(pack(uv, step as f32, weight, Vec4::from_array(std::array::from_fn(value))))
    }

    /// Returns their index in the shaders' `frame_data`.
    pub fn push(&self, upload: &mut Upload) -> u32 {
        push_list(upload, &self.rows)
    }
}

fn pack(uv: Vec2, step: f32, weight: f32, values: Vec4) -> Probe {
    let halves = |low: f32, high: f32| bytemuck::cast([low, high].map(|half| f16::from_f32(half).to_bits()));
    let place = bytemuck::cast(temblor_gfx::vertex::Unorm16x2::from(uv));
    [place, halves(step, weight), halves(values.x, values.y), halves(values.z, values.w)]
}
