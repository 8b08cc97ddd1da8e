//! Effects from files.

use glam::{Vec2, Vec3};
use temblor_assets::Assets;
use temblor_net::{BeamKind, EffectMessage, EntityState, PointEffect, ServerMessage as M, TempEntity};
use temblor_particles::{Blend, Particle};
use temblor_scene::{Mark, Scene};
use temblor_testkit::{Brush, Entity, MapBuilder};

use crate::rig::*;

const MIDDLE: Vec3 = Vec3::new(0.0, 0.0, 128.0);

fn enhanced(map: MapBuilder) -> Rig {
    let mut rig = Rig::playing(map);
    rig.run("r_preset enhanced");
    rig
}

fn in_hall() -> Rig {
    enhanced(MapBuilder::new().room(hall()))
}

fn point(effect: PointEffect, origin: impl Into<Vec3>) -> M<'static> {
    M::TempEntity(TempEntity::Point { effect, origin: origin.into() })
}

/// An effect of `count` particles that stand still for a second.
fn dots(count: usize) -> String {
    format!("version = 1\n[[emitter]]\ncount = {count}\n")
}

fn particles(scene: &Scene) -> Vec<Particle> {
    scene.effects.particles().collect()
}

/// Saves a file, and lets the client notice.
fn save(rig: &mut Rig, name: &str, text: impl AsRef<[u8]>) {
    rig.files.add(name, text);
    rig.console.log.time += 1.0;
    rig.tick(&[]);
}

/// How many particles `message` makes, in an empty world.
fn count_of(rig: &mut Rig, message: M) -> usize {
    let count = particles(&rig.tick(&[message])).len();
    (0..12).for_each(|_| _ = (rig.send_frame(0.1, &[]), rig.pass(1.0)));
    count
}

fn named(rig: &mut Rig, name: &str, velocity: Vec3, count: u16) -> Scene {
    let play = EffectMessage::Point { effect: 1, origin: MIDDLE, velocity, count };
    rig.tick(&[EffectMessage::Name { effect: 1, name: name.into() }, play].map(M::Effect))
}

#[test]
fn every_message_has_an_effect_in_place_of_the_classic_one_and_it_burns_out() {
    let mut rig = in_hall();
    let colored = TempEntity::ColoredExplosion { origin: MIDDLE, first_color: 250, colors: 0 };
    let spray = |count| M::Particle { origin: MIDDLE, direction: Vec3::Z, count, color: 3 };
    let bolt =
        |kind| M::TempEntity(TempEntity::Beam { kind, entity: 2, start: MIDDLE, end: Vec3::splat(99.0) });
    let others = [
        M::TempEntity(colored),
        spray(7),
        spray(255),
        bolt(BeamKind::Lightning1),
        bolt(BeamKind::Lightning3),
    ];
    for message in PointEffect::ALL.map(|effect| point(effect, MIDDLE)).into_iter().chain(others) {
        let scene = rig.tick(std::slice::from_ref(&message));
        assert!(
            scene.particles.is_empty() && scene.models.is_empty() && !scene.effects.is_empty(),
            "{message:?}"
        );
        let later = rig.ticks(300, &[]);
        assert!(particles(&later).is_empty() && later.lights.is_empty(), "{message:?}");
    }
    rig.client.take_sounds().count();
    rig.tick(&[point(PointEffect::Explosion, MIDDLE)]);
    assert_eq!(rig.client.take_sounds().count(), 1);
}

#[test]
fn an_explosion_turns_from_fire_to_smoke_stands_still_in_a_pause_and_ends_with_the_level() {
    let mut rig = in_hall();
    let first = rig.tick(&[point(PointEffect::Explosion, MIDDLE)]);
    let large =
        |scene: &Scene, blend| particles(scene).iter().filter(|p| p.blend == blend && p.size > 20.0).count();
    assert!(large(&first, Blend::Add) > 0 && large(&first, Blend::Alpha) == 0);
    assert!(matches!(first.lights[..], [light] if light.color.x > light.color.z));
    let later = rig.ticks(60, &[]);
    assert!(large(&later, Blend::Add) == 0 && large(&later, Blend::Alpha) > 0 && later.lights.is_empty());
    assert_eq!(particles(&rig.pass(5.0)), particles(&later));
    rig.join();
    assert!(rig.pass(0.0).effects.is_empty());
}

#[test]
fn sparks_stay_in_the_room_and_a_blast_under_water_bubbles() {
    let mut rig = enhanced(MapBuilder::new().room(Brush::new([-64, -64, 0], [64, 64, 256], "wall")));
    save(&mut rig, "effects/te_spike.toml", dots(50) + "outward = 600\ngravity = 800\nhit = \"bounce\"\n");
    rig.tick(&[point(PointEffect::Spike, MIDDLE)]);
    let sparks = particles(&rig.ticks(60, &[]));
    assert_eq!(sparks.len(), 50);
    assert!(sparks.iter().all(
        |spark| spark.position.truncate().abs().cmple(Vec2::splat(65.0)).all() && spark.position.z > -1.0
    ));

    let mut rig = enhanced(MapBuilder::new().room(hall()).brush(Brush::new(
        [-512, -512, 0],
        [512, 512, 200],
        "*water",
    )));
    rig.tick(&[point(PointEffect::Explosion, [0.0, 0.0, 60.0])]);
    let left = particles(&rig.ticks(50, &[]));
    assert!(left.len() > 30 && left.iter().all(|bubble| bubble.size < 10.0));
}

#[test]
fn a_shot_marks_the_wall_that_it_hit_and_the_mark_fades() {
    let mut rig = in_hall();
    // As game code puts a pellet, and as rounding puts a nail.
    let shots = [[508.0, 0.0, 100.0], [0.0, -512.125, 100.0], [0.0, 0.0, 100.0]];
    let decals = rig.tick(&shots.map(|shot| point(PointEffect::Spike, shot))).decals;
    assert_eq!(
        decals.iter().map(|decal| (decal.mark, decal.normal)).collect::<Vec<_>>(),
        [(Mark::Hole, Vec3::NEG_X), (Mark::Hole, Vec3::Y)]
    );
    assert!(decals[0].position.abs_diff_eq(Vec3::new(512.0, 0.0, 100.0), 0.1));
    let mut after = |seconds| {
        rig.send_frame(seconds, &[]);
        rig.pass(1.0).decals.first().map(|decal| decal.color.w / decals[0].color.w)
    };
    assert_eq!(after(20.0), Some(1.0));
    assert!(after(20.0).is_some_and(|strength| strength < 0.6));
    assert_eq!(after(20.0), None);
}

#[test]
fn marks_have_a_budget_and_do_not_heap_up() {
    let mut rig = in_hall();
    for row in 0..40 {
        let shot = |column| point(PointEffect::Spike, [row as f32 * 10.0, column as f32 * 10.0, 1.0]);
        rig.tick(&(0..40).map(shot).collect::<Vec<_>>());
    }
    let decals = rig.pass(0.0).decals;
    assert!(decals.len() == 1024 && decals[0].color.w < 0.05 && decals[1023].position.x == 390.0);

    let mut rig = in_hall();
    rig.ticks(20, &[point(PointEffect::Explosion, [0.0, 0.0, 8.0])]);
    assert_eq!(rig.ticks(80, &[]).decals.len(), 1);
}

#[test]
fn a_mark_on_a_door_is_kept_in_the_doors_own_space() {
    let door = [Brush::new([100, -50, 0], [108, 50, 100], "wall")];
    let mut rig = Rig::idle(MapBuilder::new().room(hall()).brush_entity(Entity::new("func_door"), door));
    rig.run("r_preset enhanced");
    rig.client.connect();
    rig.send(&[
        introduction(&[MAP, "progs/walker.mdl", "*1"]),
        M::SetView(1),
        M::Signon(1),
        M::Signon(2),
        M::Signon(3),
    ]);
    let turned = M::Update(update(2, EntityState { angles: Vec3::Y * 90.0, ..thing(3, [0.0, 0.0, 40.0]) }));
    let decals = rig.tick(&[turned, point(PointEffect::Gunshot, [10.0, 96.0, 120.0])]).decals;
    assert_eq!(decals[0].brush, Some(3));
    assert!(decals[0].position.abs_diff_eq(Vec3::new(100.0, -10.0, 80.0), 0.1));
    assert_near(decals[0].normal, [-1.0, 0.0, 0.0]);
}

#[test]
fn decals_and_effects_are_chosen_apart() {
    let mut rig = Rig::new();
    let mut shown = |settings, x| {
        rig.run(settings);
        let before = rig.ticks(100, &[]).decals.len();
        let scene = rig.tick(&[point(PointEffect::Gunshot, [x, 0.0, 4.0])]);
        (scene.particles.len(), !scene.effects.is_empty(), scene.decals.len() - before)
    };
    assert_eq!(shown("r_preset classic", 0.0), (20, false, 0));
    assert_eq!(shown("r_decals 1", 50.0), (20, false, 1));
    assert_eq!(shown("r_decals 0; r_effects 1", 100.0), (0, true, 0));
}

#[test]
fn a_rocket_has_one_light_and_an_unbroken_trail_but_none_across_a_teleport() {
    let mut rig = in_hall();
    let mut fly = |from: f32| {
        (0..20).map(|step| rig.tick(&[at(2, ROCKET, [from + step as f32 * 10.0, 0.0, 64.0])])).last()
    };
    fly(-450.0);
    let scene = fly(200.0).unwrap();
    assert_eq!((scene.particles.len(), scene.lights.len()), (0, 1));
    let puffs = |range: std::ops::Range<f32>| {
        particles(&scene).iter().filter(|puff| range.contains(&puff.position.x)).count()
    };
    assert!((0..6).all(|part| puffs(-450.0 + part as f32 * 30.0..-420.0 + part as f32 * 30.0) > 0));
    assert_eq!(puffs(-220.0..160.0), 0);
}

#[test]
fn a_saved_file_takes_effect_and_a_mistake_leaves_the_last_good_one() {
    let mut rig = in_hall();
    let (file, shot) = ("effects/TE_Gunshot.toml", || point(PointEffect::Gunshot, MIDDLE));
    save(&mut rig, file, dots(3));
    assert_eq!(count_of(&mut rig, shot()), 3);
    save(&mut rig, file, format!("\u{feff}{}", dots(40).replace('\n', "\r\n")));
    assert_eq!(count_of(&mut rig, shot()), 40);
    save(&mut rig, file, dots(5) + "lief = 2\n");
    assert_eq!(count_of(&mut rig, shot()), 40);
    rig.console.log.time += 1.0;
    rig.tick(&[]);
    let said = rig.console.log.text().to_string();
    assert!(said.matches("effects/TE_Gunshot.toml:4: ").count() == 1 && said.contains("lief"), "{said}");

    rig.files.remove(file);
    save(&mut rig, "other.txt", "");
    assert!((1..20).contains(&count_of(&mut rig, shot())));
}

#[test]
fn an_effect_named_for_a_sprite_replaces_it_and_one_for_a_row_of_colours_replaces_those_particles() {
    let mut rig = in_hall();
    save(&mut rig, "effects/spark.spr.toml", dots(2));
    save(&mut rig, "effects/particle_40.toml", "version = 1\n[[emitter]]\neach = 2\n");
    assert_eq!(
        count_of(&mut rig, M::Particle { origin: MIDDLE, direction: Vec3::Z, count: 9, color: 43 }),
        18
    );
    let spark = [at(2, SPARK, [0.0, 0.0, 64.0])];
    let scene = rig.ticks(5, &spark);
    assert_eq!((scene.sprites.len(), particles(&scene).len()), (0, 2));
    rig.run("r_preset classic");
    assert_eq!(rig.tick(&spark).sprites.len(), 1);
}

#[test]
fn a_mods_own_lightning_stays_and_its_effectinfo_wins_over_the_base_games_files() {
    let mut rig = Rig::idle(MapBuilder::new().room(hall()));
    rig.files.add("effects/te_spike.toml", dots(3));
    rig.files.add_to("mod", "progs/bolt.mdl", rig.assets.read("progs/bolt.mdl").unwrap());
    rig.files.add_to("mod", "effectinfo.txt", "effect TE_SPIKE\ncount 7\nalpha 256 256 256");
    rig.assets = Assets::open_base(rig.files.base(), &["mod"]).unwrap();
    rig.run("r_preset enhanced");
    rig.client.connect();
    rig.join();
    assert_eq!(count_of(&mut rig, point(PointEffect::Spike, MIDDLE)), 7);
    let bolt = TempEntity::Beam { kind: BeamKind::Lightning1, entity: 2, start: MIDDLE, end: Vec3::Z * 68.0 };
    let scene = rig.tick(&[M::TempEntity(bolt)]);
    assert!(scene.models.len() == 2 && scene.effects.is_empty());
}

const INFO: &str = "\u{feff}// A comment\r
effect Jet\r
countabsolute 1 // and another\r
count 2\r
type static\r
color 0xFF8000 0xff8000\r
size 3 3\r
sizeincrease 4\r
alpha 256 256 128\r
velocitymultiplier 0.5\r
gravity 0.25\r
gravty 1\r
time 1\r
/* effect jet\r
count 99 */\r
EFFECT jet\r
lightradius 200\r
lightradiusfade 200\r
effect line\r
trailspacing 10\r
alpha 256 256 256\r
effect mark\r
type decal\r
tex 9 10\r
size 5 5\r
alpha 256 256 0\r
originjitter 200 200 200\r
";

#[test]
fn effectinfo_is_played_in_its_own_units_even_under_classic() {
    let mut rig = Rig::new();
    rig.files.add("effectinfo.txt", INFO);
    named(&mut rig, "effectinfo.JET", Vec3::X * 200.0, 3);
    let scene = rig.ticks(36, &[]);
    let jet = particles(&scene);
    assert_eq!((jet.len(), jet[0].blend), (7, Blend::Add));
    assert!(jet[0].position.abs_diff_eq(MIDDLE + Vec3::new(50.0, 0.0, -25.0), 0.1), "{:?}", jet[0]);
    assert!((jet[0].size - 10.0).abs() < 0.1 && jet[0].color.abs_diff_eq([1.0, 0.5, 0.0, 0.75].into(), 0.01));
    assert!((scene.lights[0].radius - 100.0).abs() < 0.1);
    let said = rig.console.log.text().to_string();
    assert!(
        said.contains("effectinfo.txt:12: there is no setting `gravty`\neffectinfo.txt:13: `time` needs 2"),
        "{said}"
    );

    rig.ticks(120, &[M::Effect(EffectMessage::Name { effect: 2, name: "line".into() })]);
    let line = EffectMessage::Trail { effect: 2, start: MIDDLE, end: MIDDLE + Vec3::X * 200.0 };
    assert!((20..=21).contains(&count_of(&mut rig, M::Effect(line))));
    let follow = M::Effect(EffectMessage::Follow { effect: 2, entity: 2 });
    let flight =
        (0..11).map(|step| rig.tick(&[at(2, ROCKET, [step as f32 * 20.0, 0.0, 64.0]), follow.clone()]));
    let scene = flight.last().unwrap();
    assert!(scene.particles.is_empty() && (20..=21).contains(&particles(&scene).len()));
}

#[test]
fn a_cell_of_the_particle_font_becomes_a_decal() {
    let mut rig = in_hall();
    // A TGA of 16 by 16 from the top, in which cell 9 takes away all but red.
    let pixel =
        |at: usize| if (at % 16 / 2, at / 32) == (1, 1) { [255, 255, 0, 255] } else { [0, 0, 0, 255] };
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 0, 32, 0x28];
    save(
        &mut rig,
        "particles/particlefont.tga",
        header.into_iter().chain((0..256).flat_map(pixel)).collect::<Vec<u8>>(),
    );
    save(&mut rig, "maps/test_effectinfo.txt", INFO);
    let scene = named(&mut rig, "mark", Vec3::ZERO, 1);
    assert_eq!((scene.decals[0].mark, scene.decals[0].radius), (Mark::Image(0), 5.0));
    assert_eq!(scene.decal_images.unwrap()[0].pixels(), [[255, 0, 0, 255]; 4]);

    save(&mut rig, "particles/particlefont.txt", "9 0.5 0.5 1 1");
    let scene = named(&mut rig, "mark", Vec3::ZERO, 1);
    assert_eq!(scene.decal_images.unwrap()[1].pixels(), [[255, 255, 255, 0]; 64]);
}
