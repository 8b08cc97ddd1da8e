//! A model takes the light of the map's grid or of the floor under it, and that of dynamic lights near it.

use glam::Vec3;
use temblor_assets::AliasModel;
use temblor_scene::{DynamicLight, LIGHT_STYLES};
use temblor_world::light_at;

use crate::precache::Precache;

/// The most that red, green and blue add up to.
const BRIGHTEST: f32 = 288.0;
/// The sample value at which a skin shows as painted, before overbright.
const UNIT: f32 = 200.0;
/// A floor further than this below a model's feet is not what it stands on.
const PIT_DEPTH: f32 = 48.0;

static ONLY_FIRST_STYLE: [f32; LIGHT_STYLES] = {
    let mut styles = [0.0; LIGHT_STYLES];
    styles[0] = 1.0;
    styles
};

/// What is remembered of the floor under an entity while it stands still.
#[derive(Debug, Clone, Default)]
pub struct FloorLight {
    origin: Option<Vec3>,
    /// The point whose floor gives the light.
    probe: Vec3,
    kind: FloorKind,
}

#[derive(Debug, Clone, Copy, Default)]
enum FloorKind {
    /// Finding out takes two more rays, which are wasted on what moves in every frame.
    #[default]
    Unknown,
    /// Lit by style 0 alone, with this sample.
    Steady(Vec3),
    Styled,
}

/// All the light of one frame.
pub struct Lighting<'a> {
    pub precache: &'a Precache,
    pub styles: &'a [f32; LIGHT_STYLES],
    pub lights: &'a [DynamicLight],
}

impl Lighting<'_> {
    /// The light on a model at `origin`, where the map's is `ambient`. Red, green and blue are raised to add up to
    /// `least`.
    pub fn on_model(&self, ambient: Vec3, origin: Vec3, least: f32) -> Vec3 {
        let mut light = ambient;
        for source in self.lights {
            let squared = source.origin.distance_squared(origin);
            if squared < source.radius * source.radius {
                light += source.color * (source.radius - squared.sqrt());
            }
        }
        light += (least - light.element_sum()).max(0.0) / 3.0;
        light * (BRIGHTEST / light.element_sum().max(BRIGHTEST) / UNIT)
    }

    /// The map's light on `model` at `origin`, in samples.
    pub fn ambient(&self, model: &AliasModel, origin: Vec3, floor: &mut FloorLight) -> Vec3 {
        if floor.origin != Some(origin) {
            let (probe, light) = self.find_light(model, origin).unwrap_or((origin, Vec3::ZERO));
            *floor = FloorLight { origin: Some(origin), probe, kind: FloorKind::Unknown };
            return light;
        }
        if let FloorKind::Unknown = floor.kind {
            let [first, all] = [&ONLY_FIRST_STYLE[..], &[]]
                .map(|styles| light_at(self.precache.world(), floor.probe, styles));
            floor.kind = if first == all { FloorKind::Steady(first) } else { FloorKind::Styled };
        }
        match floor.kind {
            FloorKind::Steady(sample) => sample * self.styles[0],
            _ => light_at(self.precache.world(), floor.probe, self.styles),
        }
    }

    /// The first point with a lit floor, and its light: the origin, then higher for a model that is sunk into
    /// the floor, lower for one that hangs from the ceiling, and all round for one on a grate over a pit.
    fn find_light(&self, model: &AliasModel, origin: Vec3) -> Option<(Vec3, Vec3)> {
        let lit = |probe: Vec3| {
            let light = light_at(self.precache.world(), probe, self.styles);
            // A lamp that is switched off still counts: its room is meant to be dark.
            (light != Vec3::ZERO || light_at(self.precache.world(), probe, &[]) != Vec3::ZERO)
                .then_some((probe, light))
        };
        let heights = [0.0, model.maxs.z / 2.0, (model.mins.z / 2.0).min(-8.0)];
        heights.into_iter().find_map(|height| lit(origin + Vec3::Z * height)).or_else(|| {
            let is_clear = |to: Vec3| self.precache.walls().trace(origin, to).fraction == 1.0;
            if !is_clear(origin + Vec3::Z * (model.mins.z - PIT_DEPTH)) {
                return None;
            }
            let ring =
                |radius: f32| [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(|way| origin + way * radius);
            [32.0, 80.0, 192.0].into_iter().flat_map(ring).filter(|&probe| is_clear(probe)).find_map(lit)
        })
    }
}
