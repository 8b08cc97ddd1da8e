//! The keys that id's `light` and ericw-tools read.
//!
//! What has no place or direction of its own is passed over, as the lightmaps hold it: sky domes, lights that
//! surfaces give off, projected textures, local least light and negative light.

use std::collections::HashMap;

use bstr::{BStr, ByteSlice};
use glam::Vec3;

use super::{Cone, Corona, Falloff, Lamp, Lamps, MAX_LAMPS, Sun};
use crate::bsp::LIGHT_STYLES;
use crate::entities::{self, Entity};
use crate::text::{leading_number, vector};

/// The distance at which the inverse formulas give a light's own value.
const UNIT_DISTANCE: f32 = 128.0;
/// Those formulas never end. They are followed until they are this faint, or this far.
const FAINTEST: f32 = 6.0;
const FARTHEST: f32 = 1024.0;
/// They fade out over the last third of that.
const RAMP: f32 = 3.0;
/// A cone with no soft edge still gets this many degrees of one, as it has in a lightmap.
const LEAST_SOFTNESS: f32 = 4.0;
/// The classes that Quake gives a flame or a globe.
const FLAMES: [&str; 3] = ["light_torch", "light_flame", "light_globe"];

impl Lamps {
    /// Reads entity text. Text that cannot be read has no lamps.
    pub fn from_entities(text: &[u8]) -> Self {
        let all = entities::parse(text).unwrap_or_default();
        let Some(world) = all.first() else { return Self::default() };
        let named = all.iter().rev().filter_map(|entity| Some((entity.get("targetname")?, origin(entity))));
        let map = Map {
            world,
            range: number(world, &["range"]).unwrap_or(0.5),
            distance_scale: positive(world, "dist").unwrap_or(1.0),
            usual_angle_scale: own_angle_scale(world).unwrap_or(0.5),
            targets: named.collect(),
        };
        let is_light = |entity: &&Entity<'_>| {
            entity.get("classname").is_some_and(|name| name.starts_with(b"light"))
                && entity.setting(&["surface", "project_texture"]).is_none_or(|name| name.is_empty())
                && !is_set(entity, &["sunlight2", "sunlight3", "nostaticlight"])
        };
        let (suns, lamps): (Vec<_>, Vec<_>) =
            all.iter().filter(is_light).partition(|entity| is_set(entity, &["sun"]));
        let suns = suns.into_iter().map(|entity| map.entity_sun(entity)).chain(map.world_suns());
        let least = number(world, &["light", "minlight"]).unwrap_or(0.0);
        Self {
            lamps: lamps.into_iter().filter_map(|entity| map.lamp(entity)).take(MAX_LAMPS).collect(),
            sun: suns
                .filter(|sun| (sun.color + sun.toward).is_finite() && sun.color.max_element() > 0.0)
                .max_by(|a, b| a.color.element_sum().total_cmp(&b.color.element_sum())),
            least: (color(world, &["minlight_color", "mincolor"]) * least * map.range).max(Vec3::ZERO),
        }
    }
}

struct Map<'a> {
    world: &'a Entity<'a>,
    /// From a light's value to samples.
    range: f32,
    distance_scale: f32,
    usual_angle_scale: f32,
    targets: HashMap<&'a BStr, Vec3>,
}

impl Map<'_> {
    fn lamp(&self, entity: &Entity<'_>) -> Option<Lamp> {
        let (value, tint) = brightness(entity);
        let peak = value * self.range;
        let has_flame = |name: &BStr| FLAMES.iter().any(|start| name.starts_with(start.as_bytes()));
        let corona = Corona { color: tint * Vec3::new(0.5, 0.33, 0.15), radius: 40.0 };
        let lamp = Lamp {
            origin: origin(entity),
            color: tint * peak,
            falloff: self.falloff(entity, value)?,
            cone: self.aim(entity).map(|axis| cone(entity, axis)),
            angle_scale: self.angle_scale(entity),
            style: style(entity),
            casts_shadows: true,
            gloss: 1.0,
            corona: entity.get("classname").is_some_and(has_flame).then_some(corona),
        };
        (peak > 0.0 && lamp.is_usable()).then_some(lamp)
    }

    fn falloff(&self, entity: &Entity<'_>, value: f32) -> Option<Falloff> {
        let rate = positive(entity, "wait").unwrap_or(1.0) * self.distance_scale;
        let (step, excess) = (rate / UNIT_DISTANCE, value * self.range / FAINTEST);
        let endless = |reach: f32, divisor| Falloff { reach: reach.min(FARTHEST), ramp: RAMP, divisor };
        let formula = entity.setting(&["delay"]).unwrap_or_default().trim_ascii().to_ascii_lowercase();
        let names = ["linear", "inverse", "inverse2", "infinite", "localmin", "inverse2a"];
        let named = names.iter().position(|name| name.as_bytes() == formula);
        // The small constants keep a lamp finite at its own place.
        Some(match named.map_or(leading_number(&formula) as i32, |place| place as i32) {
            0 => Falloff::linear(positive(entity, "falloff").unwrap_or(value / rate)),
            1 => endless(excess / step, Vec3::new(0.01, step, 0.0)),
            2 => endless(excess.sqrt() / step, Vec3::new(0.01, 0.0, step * step)),
            3 => endless(FARTHEST, Vec3::X),
            5 => endless((excess.sqrt() - 1.0) / step, Vec3::new(1.0, 2.0 * step, step * step)),
            _ => return None,
        })
    }

    /// Where a spotlight or a sun shines.
    fn aim(&self, entity: &Entity<'_>) -> Option<Vec3> {
        let target = entity.get("target").and_then(|name| self.targets.get(name));
        let at_target = target.and_then(|&target| (target - origin(entity)).try_normalize());
        at_target.or_else(|| mangle(entity, &["mangle"]))
    }

    fn angle_scale(&self, entity: &Entity<'_>) -> f32 {
        own_angle_scale(entity).unwrap_or(self.usual_angle_scale)
    }

    fn entity_sun(&self, entity: &Entity<'_>) -> Sun {
        let (value, tint) = brightness(entity);
        Sun {
            toward: self.aim(entity).map_or(origin(entity).normalize_or(Vec3::Z), |aim| -aim),
            color: tint * value * self.range,
            angle_scale: self.angle_scale(entity),
            style: style(entity),
        }
    }

    fn world_suns(&self) -> [Sun; 2] {
        let sun = |values: &[&str], colors: &[&str], mangles: &[&str]| Sun {
            toward: mangle(self.world, mangles).map_or(Vec3::Z, |aim| -aim),
            color: color(self.world, colors) * number(self.world, values).unwrap_or(0.0) * self.range,
            angle_scale: self.angle_scale(self.world),
            style: 0,
        };
        let mangles = ["sunlight_mangle", "sun_mangle", "sun_angle"];
        [
            sun(&["sun2"], &["sun2_color"], &["sun2_mangle"]),
            sun(&["sunlight", "sun_light"], &["sunlight_color", "sun_color"], &mangles),
        ]
    }
}

fn number(entity: &Entity<'_>, names: &[&str]) -> Option<f32> {
    entity.setting(names).map(|text| leading_number(text) as f32).filter(|number| number.is_finite())
}

fn positive(entity: &Entity<'_>, name: &str) -> Option<f32> {
    number(entity, &[name]).filter(|&number| number > 0.0)
}

fn own_angle_scale(entity: &Entity<'_>) -> Option<f32> {
    number(entity, &["anglescale", "anglesense"]).filter(|scale| (0.0..=1.0).contains(scale))
}

fn is_set(entity: &Entity<'_>, names: &[&str]) -> bool {
    number(entity, names).is_some_and(|number| number != 0.0)
}

fn origin(entity: &Entity<'_>) -> Vec3 {
    vector(entity.get("origin").unwrap_or_default())
}

fn style(entity: &Entity<'_>) -> u16 {
    (number(entity, &["style"]).unwrap_or(0.0) as u16).min(LIGHT_STYLES as u16 - 1)
}

/// A light's value and colour. `light` may hold both, as red, green, blue and the value.
fn brightness(entity: &Entity<'_>) -> (f32, Vec3) {
    let text = entity.setting(&["light"]).unwrap_or(b"300".as_bstr());
    match text.fields_with(|c| c.is_ascii_whitespace()).nth(3) {
        Some(value) => (leading_number(value) as f32, from_0_to_1(vector(text))),
        None => (leading_number(text) as f32, color(entity, &["color"])),
    }
}

fn color(entity: &Entity<'_>, names: &[&str]) -> Vec3 {
    entity.setting(names).map_or(Vec3::ONE, |text| from_0_to_1(vector(text)))
}

/// Colours are written up to 1 or up to 255.
fn from_0_to_1(color: Vec3) -> Vec3 {
    if color.max_element() > 1.0 { color / 255.0 } else { color }.max(Vec3::ZERO)
}

/// A direction that is written as yaw and then pitch, with up positive.
fn mangle(entity: &Entity<'_>, names: &[&str]) -> Option<Vec3> {
    let [yaw, pitch, _] = vector(entity.setting(names)?).to_array().map(f32::to_radians);
    Vec3::new(yaw.cos() * pitch.cos(), yaw.sin() * pitch.cos(), pitch.sin()).try_normalize()
}

fn cone(entity: &Entity<'_>, axis: Vec3) -> Cone {
    let width = number(entity, &["cone"]).map(|half| half * 2.0).or_else(|| number(entity, &["angle"]));
    let width = width.map(f32::abs).filter(|&width| width > 0.0).unwrap_or(40.0).clamp(1.0, 360.0);
    let core = number(entity, &["softangle"]).filter(|&core| core > 0.0).unwrap_or(width);
    let core = core.min(width - LEAST_SOFTNESS).max(0.0);
    let [outer, inner] = [width, core].map(|degrees| (degrees / 2.0).to_radians().cos());
    Cone { axis, outer, inner }
}
