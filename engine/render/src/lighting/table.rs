//! A frame's lights as `shaders/lighting/lamps.wgsl` reads them, with the clusters that `dynamic_lights.rs` describes.
//!
//! They lie in a texture, which a software rasteriser reads much faster than a buffer. A light is a column of five
//! texels. Below those are the masks of the view's columns and rows, side by side, and then those of its slices.

use glam::{Vec3, Vec4};
use temblor_formats::lamps::Lamp;
use temblor_gfx::{RenderDevice, TextureShape};
use temblor_scene::DynamicLight;

use crate::camera::Camera;
use crate::dynamic_lights::GAIN;
use crate::shadows::Cube;

/// A mask is one texel.
pub const MAX_LIGHTS: usize = 128;
pub const CELLS: usize = MAX_LIGHTS / 2;
const LIGHT_ROWS: usize = 5;
const SIZE: [u32; 2] = [MAX_LIGHTS as u32, LIGHT_ROWS as u32 + 2];

/// A light in view.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    /// Its colour has its style's value in it.
    pub lamp: Lamp,
    /// It lights nothing outside this box.
    pub min: Vec3,
    pub max: Vec3,
    pub shadow: Option<Cube>,
}

impl Entry {
    pub fn new(lamp: Lamp) -> Self {
        Self {
            lamp,
            min: lamp.origin - lamp.falloff.reach,
            max: lamp.origin + lamp.falloff.reach,
            shadow: None,
        }
    }

    pub fn dynamic(light: &DynamicLight) -> Self {
        let reach = light.radius - light.min_light.max(0.0) / 2.0;
        Self::new(Lamp {
            casts_shadows: light.casts_shadows,
            ..Lamp::linear(light.origin, light.color * light.radius, reach)
        })
    }

    fn texels(&self, eye: Vec3) -> [Vec4; LIGHT_ROWS] {
        let Lamp { origin, color, falloff, cone, angle_scale, gloss, .. } = self.lamp;
        [
            (origin - eye).extend(falloff.reach.recip()),
            (color * GAIN).extend(angle_scale),
            falloff.divisor.extend(falloff.ramp),
            cone.map_or(Vec4::W, |cone| -cone.axis.extend(cone.outer) / (cone.inner - cone.outer).max(1e-5)),
            self.shadow.map_or(Vec3::ZERO, Cube::place).extend(gloss),
        ]
    }
}

pub struct Table {
    pub view: wgpu::TextureView,
    texels: Vec<[[u32; 4]; MAX_LIGHTS]>,
    /// Whether the texture has no lights.
    is_blank: bool,
}

impl Table {
    pub fn new(gpu: &RenderDevice) -> Self {
        let shape = TextureShape { format: wgpu::TextureFormat::Rgba32Uint, ..TextureShape::flat(SIZE) };
        let texels = vec![[[0; 4]; MAX_LIGHTS]; SIZE[1] as usize];
        Self { view: gpu.empty_texture("lights", shape), texels, is_blank: true }
    }

    pub fn write(&mut self, gpu: &RenderDevice, camera: &Camera, lights: &[Entry]) {
        if std::mem::replace(&mut self.is_blank, lights.is_empty()) && lights.is_empty() {
            return;
        }
        let (rows, masks) = self.texels.split_at_mut(LIGHT_ROWS);
        let masks = masks.as_flattened_mut();
        masks.fill([0; 4]);
        let borders =
            [(camera.axes.right, camera.slope.x), (-camera.axes.up, camera.slope.y)].map(|(way, slope)| {
                let lean = |border: usize| (border as f32 * 2.0 / CELLS as f32 - 1.0) * slope;
                std::array::from_fn::<_, { CELLS + 1 }, _>(|border| {
                    (way - camera.axes.forward * lean(border)).normalize()
                })
            });
        for (index, light) in lights.iter().enumerate() {
            for (row, texel) in rows.iter_mut().zip(light.texels(camera.eye)) {
                row[index] = texel.to_array().map(f32::to_bits);
            }
            let mut mark = |cell: usize| masks[cell][index / 32] |= 1 << (index % 32);
            for (axis, borders) in borders.iter().enumerate() {
                let spans = borders.map(|normal| span(light, camera.eye, normal));
                let touched = (0..CELLS).filter(|&cell| spans[cell][1] >= 0.0 && spans[cell + 1][0] <= 0.0);
                touched.for_each(|cell| mark(axis * CELLS + cell));
            }
            // A slice's number is the square root of its depth.
            let [near, far] = span(light, camera.eye, camera.axes.forward)
                .map(|depth| (depth.max(0.0).sqrt() as usize).min(CELLS - 1));
            (near..=far).for_each(|slice| mark(2 * CELLS + slice));
        }
        gpu.write_texture(self.view.texture(), 0, [0; 3], SIZE, bytemuck::cast_slice(&self.texels));
    }
}

/// The least and the most that a light's reach lies along `way` from the eye.
fn span(light: &Entry, eye: Vec3, way: Vec3) -> [f32; 2] {
    let (sphere, reach) = ((light.lamp.origin - eye).dot(way), light.lamp.falloff.reach);
    let (middle, half) =
        ((light.min.midpoint(light.max) - eye).dot(way), (light.max - light.min).dot(way.abs()) / 2.0);
    [(sphere - reach).max(middle - half), (sphere + reach).min(middle + half)]
}
