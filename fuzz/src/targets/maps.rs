//! Maps, and the files that go with them. One that loads is traced, lit, played and drawn.

use glam::Vec3;
use temblor_formats::Bsp;
use temblor_testkit::{BspFormat, MapBuilder, Wad};
use temblor_world::{HullSize, Hulls, VisibleSet, light_at};

use super::texts;
use crate::studio::Trial;
use crate::{Kind, arena};

const LAMPS: &str = "48 0 80 200 1 0.5 0.2 1 \"\" 0.5 0 0 0 0.25 0.1 1 1 2\n!16 16 40 100 1 1 1 0\n";
const KEYS: [(&str, &str); 12] = [
    ("_skyroom", "48 0 48 0.05 10 0 0 1"),
    ("skyfog", "0.5"),
    ("sky", "dusk_"),
    ("lavaalpha", "0.5"),
    ("_sunlight", "200"),
    ("_sunlight_mangle", "30 -60 0"),
    ("_sunlight2", "50"),
    ("_minlight", "10"),
    ("_dist", "1"),
    ("_range", "0.5"),
    ("_gamma", "1"),
    ("sounds", "2"),
];

pub const KINDS: &[Kind] = &[
    Kind { file: "maps/arena.bsp", seeds: |_| maps().map(|map| map.build().bsp).collect(), run: explore },
    Kind { file: "maps/arena.ent", seeds: |_| vec![with_keys().build().entities.into()], run: beside_map },
    Kind {
        file: "maps/arena.lit",
        seeds: |_| vec![arena::map().build().lit, arena::map().build().hdr_lit(2)],
        run: beside_map,
    },
    Kind { file: "maps/arena.vis", seeds: |_| vec![arena::map().build().vis("arena.bsp")], run: beside_map },
    Kind {
        file: "maps/arena.rtlights",
        seeds: |_| texts(&[LAMPS]),
        run: |trial| trial.play("r_realtime 1; map arena"),
    },
    Kind {
        file: "maps/arena.pts",
        seeds: |_| texts(&["0 0 24\n8 0 24\n16 0 24\n90 40 200\n"]),
        run: |trial| trial.play("map arena; pointfile"),
    },
    Kind { file: "arena.wad", seeds: |_| vec![wad()], run: |trial| trial.play("map bare") },
];

fn with_keys() -> MapBuilder {
    KEYS.iter().fold(arena::map(), |map, (key, value)| map.world_key(key, value))
}

fn maps() -> impl Iterator<Item = MapBuilder> {
    let grid = |[x, ..]: [i32; 3]| (x < 90).then(|| vec![(0, [x as u8, 60, 60])]);
    let extended = [
        with_keys().shifted_light(32).rgb_light(),
        arena::map().decoupled_light(32).hdr_light(1).light_grid([0, -48, 0], 48, 3, grid),
    ];
    BspFormat::ALL.into_iter().map(|format| arena::map().format(format)).chain(extended)
}

fn wad() -> Vec<u8> {
    arena::TEXTURES.iter().fold(Wad::new(), |wad, name| wad.texture(name, &arena::texture(name))).build()
}

fn beside_map(trial: Trial<'_>) -> bool {
    trial.play("map arena")
}

fn explore(trial: Trial<'_>) -> bool {
    let Ok(map) = Bsp::parse(trial.bytes) else { return false };
    let (hulls, mut visible) = (Hulls::new(&map), VisibleSet::default());
    let places = [
        Vec3::new(0.0, 0.0, 24.0),
        Vec3::new(80.0, -40.0, 8.0),
        Vec3::new(84.0, 30.0, 50.0),
        Vec3::splat(4e3),
    ];
    for (&start, &end) in places.iter().zip(places.iter().cycle().skip(1)) {
        for model in 0..map.models.len().min(8) {
            for size in [0.0, 32.0, 64.0].map(HullSize::for_width) {
                hulls.hull(model, size).trace(start, end);
            }
        }
        visible.look_from_around(&map, start);
        light_at(&map, start, &[1.0; 4]);
    }
    beside_map(trial)
}
