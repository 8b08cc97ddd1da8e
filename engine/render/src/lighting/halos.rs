//! Light that is seen in the air: coronas, and the balls that `gl_flashblend` draws in place of dynamic light.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use temblor_formats::lamps::{Corona, Lamp};
use temblor_gfx::{Key, Upload, vertex};

use super::fixtures::{FARTHEST, lamps_of};
use super::walls::Walls;
use crate::queue::{Material, Queue};
use crate::sight::Sight;
use crate::variation::{BLEND, Program};

/// Those of `shaders/lighting/halo.wgsl`.
pub const SEGMENTS: u32 = 16;
/// A ball's share of its light's radius, and the colour of a white light's.
const BALL_SIZE: f32 = 0.35;
const BALL_COLOR: Vec3 = Vec3::new(0.2, 0.1, 0.0);
/// The same for a corona.
const CORONA_SIZE: f32 = 0.2;
const CORONA_COLOR: Vec3 = Vec3::new(0.45, 0.36, 0.22);
/// A corona fades as the eye comes within twice this, so that the player's own lights have none.
const NEAREST: f32 = 56.0;
/// How far round a light the rays go that find how much of it is in sight.
const SOURCE_RADIUS: f32 = 5.0;
const MOST_CORONAS: usize = 128;

pub const HALO_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[vertex::per_instance::<Halo>(
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x3, 3 => Float32x3],
)];

/// A disc that faces the eye, or a cone that points at it.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Halo {
    centre: Vec3,
    /// The share of the way to the eye that its middle stands out by.
    bulge: f32,
    color: Vec3,
    /// It fades toward its rim with this power.
    power: f32,
    across: Vec3,
    down: Vec3,
}

#[derive(Default)]
pub struct Halos {
    /// The map's lamps that have a corona, once a frame has asked for them.
    lamps: Option<Vec<Lamp>>,
    list: Vec<Halo>,
    bytes: Range<u64>,
}

impl Halos {
    pub fn enqueue(
        &mut self,
        sight @ Sight { scene, settings, .. }: Sight<'_>,
        walls: &Walls,
        queue: &mut Queue,
    ) {
        self.list.clear();
        let lights = scene.lights.iter().filter(|light| light.radius > 0.0);
        // Quake's own lights are white, and stand for fire.
        let hue =
            |color: Vec3, of_white: Vec3| if color == Vec3::ONE { of_white } else { color * of_white.x };
        if settings.look.flash_blend {
            let balls = lights
                .filter_map(|light| ball(sight, light.origin, light.radius, hue(light.color, BALL_COLOR)));
            self.list.extend(balls);
        } else if settings.look.coronas {
            let coronas = lights.filter_map(|light| {
                let color = hue(light.color, CORONA_COLOR).min(Vec3::splat(CORONA_COLOR.x)) * light.corona;
                corona(sight, walls, light.origin, Corona { color, radius: light.radius * CORONA_SIZE })
            });
            self.list.extend(coronas.take(MOST_CORONAS));
        }
        if let Some(level) = scene.level.as_ref().filter(|_| settings.look.coronas) {
            let find = || lamps_of(level).lamps.into_iter().filter(|lamp| lamp.corona.is_some()).collect();
            let coronas = self.lamps.get_or_insert_with(find).iter().filter_map(|lamp| {
                let (own, value) = (lamp.corona?, scene.light_styles[usize::from(lamp.style)]);
                corona(sight, walls, lamp.origin, Corona { color: own.color * value, ..own })
            });
            self.list.extend(coronas.take(MOST_CORONAS));
        }
        if !self.list.is_empty() {
            queue.push(
                sight.mood.variation(Program::Halo, Key::NONE.with(BLEND, true)),
                Material::Halos,
                0.0,
                0,
            );
        }
    }

    pub fn count(&self) -> u32 {
        self.list.len() as u32
    }

    pub fn push(&mut self, upload: &mut Upload) {
        self.bytes = upload.push(&self.list);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, upload: &Upload) {
        pass.set_vertex_buffer(0, upload.buffer().slice(self.bytes.clone()));
        pass.draw(0..SEGMENTS * 3, 0..self.count());
    }
}

fn facing(Sight { camera, .. }: Sight<'_>, centre: Vec3, radius: f32, color: Vec3) -> Option<Halo> {
    let [across, down] = [camera.axes.right, camera.axes.up].map(|way| way * radius);
    let shows = color.max_element() > 0.002 && (centre + color + radius).is_finite();
    (shows && camera.frustum.touches_sphere(centre, radius)).then_some(Halo {
        centre,
        bulge: 0.0,
        color,
        power: 1.0,
        across,
        down,
    })
}

fn ball(sight @ Sight { camera, .. }: Sight<'_>, origin: Vec3, reach: f32, color: Vec3) -> Option<Halo> {
    let (radius, distance) = (reach * BALL_SIZE, origin.distance(camera.eye));
    if distance < radius {
        // From inside, it tints the whole view.
        let depth = camera.near * 2.0;
        let wide = depth * camera.slope.length() * 16.0;
        return facing(
            sight,
            camera.eye + camera.axes.forward * depth,
            wide,
            color * (reach * 0.0015).min(1.0),
        );
    }
    Some(Halo { bulge: (radius / distance).min(0.8), ..facing(sight, origin, radius, color)? })
}

fn corona(sight: Sight<'_>, walls: &Walls, origin: Vec3, Corona { color, radius }: Corona) -> Option<Halo> {
    let Sight { scene, camera, .. } = sight;
    let distance = origin.distance(camera.eye);
    let fade = (distance / NEAREST - 1.0).min(4.0 * (1.0 - distance / FARTHEST)).clamp(0.0, 1.0);
    // It is drawn nearer than its light, so that the wall behind does not cut it.
    let scale = (1.0 - radius / distance).max(0.5);
    let halo = facing(sight, camera.eye.lerp(origin, scale), radius * scale, color * fade)?;
    let ends = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|aside| {
        let aside = camera.axes.right * aside.x + camera.axes.up * aside.y;
        camera.eye.lerp(origin, 1.0 - 2.0 * SOURCE_RADIUS / distance) + aside * SOURCE_RADIUS
    });
    let mut in_sight = [true; 5];
    for solid in walls.between(scene, camera.eye, origin) {
        in_sight
            .iter_mut()
            .zip(ends)
            .for_each(|(seen, end)| *seen = *seen && solid.is_clear(camera.eye, end));
        if !in_sight.contains(&true) {
            return None;
        }
    }
    let share = in_sight.iter().filter(|&&seen| seen).count() as f32 / ends.len() as f32;
    Some(Halo { color: halo.color * share, power: 3.0, ..halo })
}
