//! Dynamic lights, and the clusters that tell a pixel which of them may reach it.
//!
//! The view is cut into 64 columns, 64 rows and 64 slices of depth, each with a bit for every light that touches
//! it. A cluster's lights are those in its column, its row and its slice, so 262,144 clusters cost 192 masks.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use temblor_gfx::Upload;
use temblor_scene::DynamicLight;

use crate::camera::Camera;
use crate::globals::push_uniform;
use crate::sight::Sight;
use crate::variation::LightSearch;

/// When more than this are in view, the nearest are used.
const MAX_LIGHTS: usize = 256;
/// What [`LightSearch::Few`] always reads.
const FEW_LIGHTS: usize = 2;
const CELLS: usize = 64;
/// From Quake's light units to a factor for a texel, with overbright.
pub const GAIN: f32 = 2.0 / 255.0;

pub const LIST_BYTES: usize = size_of::<Header>() + MAX_LIGHTS * size_of::<Light>();
pub const MASK_BYTES: usize = MAX_LIGHTS / 32 * size_of::<Masks>();

/// For 32 lights, each cell's masks as a column, a row and a slice. The fourth is padding.
type Masks = [[u32; 4]; CELLS];

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Header {
    pixel_to_cell: Vec2,
    /// A scale and an offset.
    depth_to_cell: Vec2,
    /// From x and y in clip space to view space.
    slope: Vec2,
    words: f32,
    padding: f32,
}

/// A light in view space.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Light {
    origin: Vec3,
    radius: f32,
    color: Vec3,
    least: f32,
}

impl Light {
    fn reach(&self) -> f32 {
        self.radius - self.least
    }
}

#[derive(Debug, Default)]
pub struct DynamicLights {
    in_view: Vec<DynamicLight>,
    list: Vec<Light>,
    masks: Vec<Masks>,
    header: Header,
}

impl DynamicLights {
    /// Picks the lights that matter to this frame, and clusters them.
    pub fn select(&mut self, Sight { scene, settings, camera, screen, mood }: Sight<'_>) {
        self.in_view.clear();
        if !settings.look.flash_blend && !mood.is_realtime() {
            self.in_view.extend(scene.lights.iter().filter(|light| shines(light, camera)));
        }
        if self.in_view.len() > MAX_LIGHTS {
            let gap = |light: &DynamicLight| light.origin.distance(camera.eye) - light.radius;
            self.in_view.sort_unstable_by(|a, b| gap(a).total_cmp(&gap(b)));
            self.in_view.truncate(MAX_LIGHTS);
        }
        self.list.clear();
        self.list.extend(self.in_view.iter().map(|light| Light {
            origin: camera.view_space(light.origin),
            radius: light.radius,
            color: light.color * GAIN,
            least: light.min_light.max(0.0),
        }));
        self.header.slope = camera.slope * Vec2::new(1.0, -1.0);
        if self.list.len() > FEW_LIGHTS {
            self.cluster(camera, screen);
        } else {
            self.list.resize(FEW_LIGHTS, Light::zeroed());
            self.masks.clear();
        }
    }

    /// What faces within a box need.
    pub fn search(&self, min: Vec3, max: Vec3) -> LightSearch {
        let reaches = |light: &DynamicLight| {
            light.origin.max(min).min(max).distance_squared(light.origin) < light.radius.powi(2)
        };
        match self.in_view.iter().any(reaches) {
            false => LightSearch::OutOfReach,
            true if self.masks.is_empty() => LightSearch::Few,
            true => LightSearch::Clustered,
        }
    }

    /// Pushes the list and the masks, and returns their offsets.
    pub fn push(&self, upload: &mut Upload) -> [u32; 2] {
        let list = push_uniform(upload, &[self.header]);
        upload.push(&self.list);
        [list, push_uniform(upload, &self.masks)]
    }

    fn cluster(&mut self, camera: &Camera, screen: Vec2) {
        let depths =
            |light: &Light| [(light.origin.z - light.reach()).max(0.0), light.origin.z + light.reach()];
        let [near, far] =
            self.list.iter().map(depths).fold([f32::MAX, 0.0], |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        // The slices span the lights, but for the first and last, which take all that is before and behind.
        let scale = (CELLS - 3) as f32 / (far - near).max(1.0);
        let slice = |depth: f32| (((depth - near) * scale + 1.0) as usize).min(CELLS - 1);

        self.masks.clear();
        self.masks.resize(self.list.len().div_ceil(32), [[0; 4]; CELLS]);
        for (index, light) in self.list.iter().enumerate() {
            let (masks, bit) = (&mut self.masks[index / 32], 1 << (index % 32));
            mark_wedges(masks, 0, bit, light, camera);
            mark_wedges(masks, 1, bit, light, camera);
            let [first, last] = depths(light).map(slice);
            masks.iter_mut().take(last + 1).skip(first).for_each(|cell| cell[2] |= bit);
        }
        self.header.pixel_to_cell = CELLS as f32 / screen;
        self.header.depth_to_cell = Vec2::new(scale, 1.0 - near * scale);
        self.header.words = self.masks.len() as f32;
    }
}

/// Whether a light may reach something in view.
pub fn shines(light: &DynamicLight, camera: &Camera) -> bool {
    let finite = (light.origin + light.color + light.radius + light.min_light).is_finite();
    finite
        && light.radius > light.min_light.max(0.0)
        && camera.frustum.touches_sphere(light.origin, light.radius)
}

/// Sets `bit` in the columns (axis 0) or rows (axis 1) that a light touches.
fn mark_wedges(masks: &mut Masks, axis: usize, bit: u32, light: &Light, camera: &Camera) {
    let beyond_border = |border: usize| {
        let slope = (border as f32 * 2.0 / CELLS as f32 - 1.0) * camera.slope[axis];
        (light.origin[axis] - slope * light.origin.z) / (1.0 + slope * slope).sqrt()
    };
    for (cell, mask) in masks.iter_mut().enumerate() {
        if beyond_border(cell) >= -light.reach() && beyond_border(cell + 1) <= light.reach() {
            mask[axis] |= bit;
        }
    }
}
