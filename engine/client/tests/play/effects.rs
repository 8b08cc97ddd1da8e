use glam::Vec3;
use temblor_net::{BeamKind, EntityState, PointEffect, ServerMessage as M, TempEntity};

use crate::rig::*;

fn effect(effect: PointEffect) -> M<'static> {
    M::TempEntity(TempEntity::Point { effect, origin: Vec3::Z * 100.0 })
}

#[test]
fn every_effect_has_its_classic_count_and_burns_out() {
    let mut rig = Rig::new();
    let colored = TempEntity::ColoredExplosion { origin: Vec3::ZERO, first_color: 250, colors: 0 };
    let spray = |count| M::Particle { origin: Vec3::ZERO, direction: Vec3::Z, count, color: 73 };
    let points = PointEffect::ALL.map(effect).into_iter().zip([10, 20, 20, 1024, 1024, 30, 20, 1024, 896]);
    for (message, count) in points.chain([(M::TempEntity(colored), 512), (spray(7), 7), (spray(255), 1024)]) {
        assert_eq!(rig.tick(std::slice::from_ref(&message)).particles.len(), count, "{message:?}");
        let later = rig.ticks(200, &[]);
        assert!(later.particles.is_empty() && later.lights.is_empty(), "{message:?}");
    }
}

#[test]
fn an_explosion_spreads_darkens_and_freezes_with_time() {
    let mut rig = Rig::new();
    let first = rig.tick(&[effect(PointEffect::Explosion)]);
    assert!(
        first.particles.iter().all(|spark| (spark.position - Vec3::Z * 100.0).abs().max_element() <= 16.0)
    );
    let later = rig.ticks(17, &[]);
    assert!(later.particles.iter().any(|spark| spark.position.x > 60.0));
    let brightest = rig.assets.palette.rgba(111);
    assert!(first.particles.iter().any(|spark| spark.color == brightest));
    assert!(later.particles.iter().all(|spark| spark.color != brightest));
    assert!((later.lights[0].radius - 275.0).abs() < 1.0);
    let frozen = rig.pass(1.0);
    assert_eq!((frozen.particles, frozen.lights), (later.particles, later.lights));
}

#[test]
fn a_trail_is_as_dense_at_any_frame_rate() {
    for frames_a_tick in [1, 7, 50] {
        let mut rig = Rig::new();
        rig.tick(&[at(2, ROCKET, [0.0, 0.0, 64.0])]);
        for step in 1..=20 {
            rig.send_frame(TICK, &[at(2, ROCKET, [step as f32 * 10.0, 0.0, 64.0])]);
            (0..frames_a_tick).for_each(|_| _ = rig.pass(TICK * 1.01 / f64::from(frames_a_tick)));
        }
        let scene = rig.pass(0.0);
        assert_eq!((scene.particles.len(), scene.lights.len()), (200 / 3, 1));
    }
}

#[test]
fn three_hundred_entities_all_give_light_nearest_first() {
    let mut rig = Rig::new();
    let lamp = |number| EntityState { effects: 8, ..thing(WALKER, [400.0 - f32::from(number), 0.0, 50.0]) };
    let lamps: Vec<_> = (2..302).map(|number| M::Update(update(number, lamp(number)))).collect();
    let lights = rig.tick(&lamps).lights;
    assert_eq!((lights.len(), lights[0].origin.x), (300, 99.0));
    assert!(lights.iter().all(|light| (200.0..232.0).contains(&light.radius)));
    rig.run("r_dynamic 0");
    assert!(rig.pass(0.0).lights.is_empty());
}

#[test]
fn a_muzzle_flash_between_two_pictures_is_still_seen() {
    let mut rig = Rig::new();
    rig.body.effects = 2;
    rig.send_frame(TICK, &[]);
    rig.body.effects = 0;
    assert_near(rig.tick(&[]).lights[0].origin, [18.0, 0.0, 40.0]);
    assert!(rig.ticks(8, &[]).lights.is_empty());
}

#[test]
fn the_players_beam_follows_the_player_and_replaces_its_last() {
    let mut rig = Rig::new();
    let end = Vec3::new(0.0, 0.0, 124.0);
    let beam = |kind, entity| M::TempEntity(TempEntity::Beam { kind, entity, start: Vec3::X * 99.0, end });
    let bolt = beam(BeamKind::Lightning1, 1);
    let links = rig.tick(&[bolt.clone(), bolt, beam(BeamKind::Grapple, 2)]).models;
    assert_eq!(links.iter().map(|link| link.origin.z).collect::<Vec<_>>(), [24.0, 54.0, 84.0, 114.0]);
    assert_eq!(links[0].angles.x, -90.0);
    assert_eq!(rig.pass(1.0).models, links);
    assert!(rig.ticks(15, &[]).models.is_empty());
}

#[test]
fn a_bright_field_swarms_round_its_entity() {
    let state = EntityState { effects: 1, ..thing(WALKER, [0.0; 3]) };
    let swarm = Rig::new().ticks(3, &[M::Update(update(2, state))]).particles;
    assert_eq!(swarm.len(), 162);
    assert!(swarm.iter().all(|spark| (47.9..80.1).contains(&spark.position.length())));
}
