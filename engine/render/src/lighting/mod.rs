//! All light that `classic` has not: lighting by pixel, shadows, the map's lamps, and halos. `docs/lighting.md` says
//! what each is.
//!
//! None of it exists until a frame asks for some. A frame then calls [`Lighting::select`], [`push`],
//! [`cast`] ahead of its other passes, and [`bind`] or [`draw`] for its draws.
//!
//! [`push`]: Lighting::push
//! [`cast`]: Lighting::cast
//! [`bind`]: Lighting::bind
//! [`draw`]: Lighting::draw

mod fixtures;
mod group;
mod halos;
mod indirect;
mod probes;
mod realtime;
mod relief;
mod table;
mod walls;

use std::sync::Arc;

use temblor_formats::lamps::Sun;
use temblor_gfx::{RenderDevice, Upload};
use temblor_scene::{Level, Look, Report, Shadows};

pub use fixtures::FARTHEST;
pub use group::{Groups, Wearer};
pub use halos::HALO_BUFFERS;
pub use probes::Probes;
pub use relief::Member;
pub use table::Entry;
pub use walls::Walls;

use self::group::Uniform;
use self::halos::Halos;
use self::realtime::Realtime;
use self::table::MAX_LIGHTS;
use crate::level::LoadedLevel;
use crate::queue::{Draw, Material, Queue};
use crate::shadows::{Casters, FlatShadows, ShadowMaps, SunView};
use crate::sight::Sight;
use crate::variation::{LAMPS, LampSet};

/// Beside a map's lamps, so many dynamic lights are drawn, the nearest first.
const MOST_DYNAMIC_BESIDE_LAMPS: usize = 48;
/// So many dynamic lights have shadows.
const MOST_DYNAMIC_SHADOWS: usize = 16;

/// What the textures and groups are made for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Needs {
    has_maps: bool,
    is_realtime: bool,
}

pub struct Lighting {
    gpu: RenderDevice,
    source: Arc<Level>,
    needs: Needs,
    walls: Walls,
    realtime: Option<Realtime>,
    maps: Option<ShadowMaps>,
    groups: Groups,
    casters: Casters,
    pub flat: FlatShadows,
    pub probes: Probes,
    halos: Halos,
    lights: Vec<Entry>,
    uniform: Uniform,
}

impl Lighting {
    /// Makes `slot` fit `level` and `look`, keeping what still does.
    pub fn prepare(
        slot: &mut Option<Self>,
        gpu: &RenderDevice,
        skin: &wgpu::BindGroupLayout,
        (level, loaded): (&Arc<Level>, &mut LoadedLevel),
        look: Look,
    ) {
        let needs =
            Needs { has_maps: look.realtime || look.shadows == Shadows::Mapped, is_realtime: look.realtime };
        if !(needs.has_maps
            || look.shadows != Shadows::Off
            || look.model_light
            || look.flash_blend
            || look.coronas)
        {
            *slot = None;
        } else if !slot.as_ref().is_some_and(|old| Arc::ptr_eq(&old.source, level) && old.needs == needs) {
            *slot = Some(Self::new(gpu, skin, (level, loaded), needs, slot.take()));
        }
        loaded.world.least_light = slot.as_ref().and_then(|own| own.realtime.as_ref()?.least_light());
    }

    fn new(
        gpu: &RenderDevice,
        skin: &wgpu::BindGroupLayout,
        (level, loaded): (&Arc<Level>, &mut LoadedLevel),
        needs: Needs,
        old: Option<Self>,
    ) -> Self {
        let reliefs = if needs.is_realtime { relief::load_all(gpu, level, loaded) } else { Vec::new() };
        let (walls, world) = (Walls::new(&level.world), &loaded.world);
        let kept = old.filter(|old| old.needs == needs).map(|old| (old.realtime, old.maps, old.casters));
        let (realtime, mut maps, mut casters) = kept.unwrap_or_default();
        maps.iter_mut().for_each(|maps| maps.change_level(level));
        let realtime = realtime.filter(|old| old.is_for(level, world));
        let realtime =
            realtime.or_else(|| needs.is_realtime.then(|| Realtime::new(gpu, level, &walls, world)));
        let mut maps =
            maps.or_else(|| needs.has_maps.then(|| ShadowMaps::new(gpu, skin, level, needs.is_realtime)));
        maps.iter_mut().for_each(|maps| maps.warm(loaded));
        casters.prepare(gpu, loaded);
        let lightmaps = realtime.as_ref().map_or([&world.lightmaps; 2], Realtime::lightmaps);
        Self {
            gpu: gpu.clone(),
            source: Arc::clone(level),
            needs,
            groups: Groups::new(gpu, maps.as_ref(), lightmaps, &reliefs),
            halos: Halos::default(),
            walls,
            realtime,
            maps,
            casters,
            flat: FlatShadows::default(),
            probes: Probes::default(),
            lights: Vec::new(),
            uniform: bytemuck::Zeroable::zeroed(),
        }
    }

    /// Chooses the frame's lights and shadows, and queues its flat shadows and halos.
    pub fn select(&mut self, sight: Sight<'_>, level: &LoadedLevel, queue: &mut Queue) {
        let look = sight.settings.look;
        self.probes.clear();
        self.casters.find(sight, level, look.shadows != Shadows::Off && sight.mood.is_lit);
        self.flat.enqueue(sight, &self.walls, level, &self.casters, queue);
        self.halos.enqueue(sight, &self.walls, queue);
        if look.shadows != Shadows::Mapped {
            self.casters.list.clear();
        }

        self.uniform = Uniform::new(sight);
        self.choose_dynamic_lights(sight);
        self.uniform.dynamic_count = self.lights.len() as u32;
        let mut sun = None;
        if let Some(realtime) = self.realtime.as_mut().filter(|_| sight.mood.is_realtime()) {
            self.uniform.set_range(realtime.fixtures.choose(sight, &self.walls.bsp, &mut self.lights));
            self.uniform.most_gain = realtime.most_gain();
            sun = realtime.fixtures.sun;
        }
        if let Some(maps) = self.maps.as_mut().filter(|_| sight.mood.lamps_on_walls != LampSet::None) {
            maps.begin(sight, &self.casters);
            maps.add_lights(sight, (level, &self.casters), &mut self.lights);
            if let Some(sun) = sun {
                let view = SunView::new(sun.toward, maps.scenery.bounds());
                maps.add_sun(sight, (level, &self.casters), view);
                let color = sun.color * sight.scene.light_styles[usize::from(sun.style)];
                self.uniform.set_sun(Sun { color, ..sun }, view, sight.camera.eye);
            }
        }
        self.groups.table.write(&self.gpu, sight.camera, &self.lights);
    }

    fn choose_dynamic_lights(&mut self, Sight { scene, settings, camera, mood, .. }: Sight<'_>) {
        self.lights.clear();
        if (mood.lamps_on_walls, mood.lamps_on_models) == (LampSet::None, LampSet::None) {
            return;
        }
        let shining = scene.lights.iter().filter(|light| crate::dynamic_lights::shines(light, camera));
        self.lights.extend(shining.map(Entry::dynamic));
        let gap = |light: &Entry| light.lamp.origin.distance(camera.eye) - light.lamp.falloff.reach;
        self.lights.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        self.lights.truncate(if mood.is_realtime() { MOST_DYNAMIC_BESIDE_LAMPS } else { MAX_LIGHTS });
        let has_shadows = settings.look.shadows == Shadows::Mapped && !settings.look.flash_blend;
        let mut left = if has_shadows { MOST_DYNAMIC_SHADOWS } else { 0 };
        for Entry { lamp, .. } in &mut self.lights {
            // One that is buried in a wall would light nothing, and so shines through it.
            let open =
                (lamp.casts_shadows && left > 0).then(|| self.walls.open_place_near(lamp.origin)).flatten();
            (lamp.origin, lamp.casts_shadows) = (open.unwrap_or(lamp.origin), open.is_some());
            left -= usize::from(open.is_some());
        }
    }

    pub fn halo_count(&self) -> u32 {
        self.halos.count()
    }

    pub fn push(&mut self, upload: &mut Upload) {
        self.uniform.first_probe = self.probes.push(upload);
        self.groups.write(&self.gpu, self.uniform);
        self.flat.instances.push(upload);
        self.halos.push(upload);
        self.maps.iter_mut().for_each(|maps| maps.push(upload));
    }

    /// Records the passes that bring the shadow maps up to date.
    pub fn cast(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        upload: &Upload,
        level: &LoadedLevel,
        report: &mut Report,
    ) {
        self.casters.pose(encoder);
        if let Some(maps) = &mut self.maps {
            maps.draw(encoder, upload, (level, &self.casters), report);
        }
    }

    /// Sets the group that a draw of the map or of a model takes, if it is lit by pixel.
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, Draw { state, .. }: &Draw) {
        let wearer = match state.material {
            _ if !state.variation.key().has(LAMPS) => None,
            Material::Brush(brush) => brush.wearer(),
            Material::Model(skin) => Some(skin.wearer()),
            _ => None,
        };
        if let Some(wearer) = wearer {
            pass.set_bind_group(state.variation.program().lamp_group(), self.groups.of(wearer), &[]);
        }
    }

    /// Records a draw of flat shadows or of halos.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, upload: &Upload, level: &LoadedLevel, draw: &Draw) {
        match draw.state.material {
            Material::Shadow(part) => {
                self.flat.draw(pass, upload, (level, &self.casters), part, draw.range.clone())
            }
            _ => self.halos.draw(pass, upload),
        }
    }
}
