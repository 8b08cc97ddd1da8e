//! Side, distance, ambience and water.

use crate::*;

fn hum_at(origin: Vec3, volume: f32, attenuation: f32) -> Heard {
    let mut rig = Rig::new();
    rig.send([SoundEvent::Start {
        sound: "hum.wav".into(),
        entity: 5,
        channel: 1,
        origin,
        volume,
        attenuation,
    }]);
    rig.settled()
}

#[test]
fn a_sound_is_heard_on_its_side() {
    hum_at(Vec3::NEG_Y * 500.0, 1.0, 1.0).assert_level(441.0, [0.0, FULL]);
    hum_at(Vec3::Y * 500.0, 1.0, 1.0).assert_level(441.0, [FULL, 0.0]);
    hum_at(Vec3::new(400.0, 300.0, 0.0), 1.0, 1.0).assert_level(441.0, [0.8 * FULL, 0.2 * FULL]);
}

#[test]
fn loudness_follows_distance_volume_and_attenuation() {
    let cases =
        [(0.0, 1.0, 1.0, 1.0), (250.0, 1.0, 1.0, 0.75), (250.0, 0.5, 2.0, 0.25), (9000.0, 1.0, 0.0, 1.0)];
    for (distance, volume, attenuation, share) in cases {
        hum_at(Vec3::X * distance, volume, attenuation).assert_level(441.0, [share * FULL; 2]);
    }
    assert!(hum_at(Vec3::X * 1001.0, 1.0, 1.0).is_silent());
}

#[test]
fn turning_round_swaps_the_sides_without_a_click() {
    let mut rig = Rig::new();
    rig.send([start("hum.wav", 5, 1, Vec3::Y * 500.0)]);
    let before = rig.hear(0.1);
    let smooth = before.steepest();
    rig.listener.right = Vec3::Y;
    assert!(before.then(rig.hear(0.1)).steepest() < smooth * 1.1);
    rig.settled().assert_level(441.0, [0.0, FULL]);
}

#[test]
fn the_view_entity_is_always_at_full_volume() {
    let mut rig = Rig::new();
    rig.send([start("hum.wav", PLAYER, 1, Vec3::Y * 5000.0)]);
    rig.settled().assert_level(441.0, [FULL; 2]);
}

#[test]
fn static_sounds_add_up_and_last_until_the_level_ends() {
    let mut rig = Rig::new();
    let places = [Vec3::Y * 250.0, Vec3::Y * 250.0, Vec3::NEG_Y * 300.0, Vec3::X * 400.0];
    rig.send(places.map(|origin| fixed("hum.wav", origin)));
    rig.hear(2.0);
    rig.settled().assert_level(441.0, [FULL, 0.2 * FULL]);
    rig.send([SoundEvent::StopAll]);
    assert!(rig.settled().is_silent());
}

#[test]
fn a_static_sound_with_no_loop_is_refused() {
    let mut rig = Rig::new();
    rig.send([fixed("blip.wav", Vec3::ZERO), fixed("blip.wav", Vec3::X)]);
    assert!(rig.settled().is_silent());
    assert_eq!(rig.printed("sound/blip.wav: it has no loop"), 1);
}

#[test]
fn water_and_wind_fade_with_the_leaf() {
    let mut rig = Rig::new();
    rig.add("ambience/water1.wav", Wav::tone(11025, 441.0, 250));
    rig.add("ambience/wind2.wav", Wav::tone(11025, 2205.0, 250).loop_from(0));
    rig.listener.ambient_levels = [255, 20];
    rig.hear(0.335);
    // A third of a second on, at 100 of 255 a second.
    rig.settled().assert_level(441.0, [38.0 / 255.0 * FULL; 2]);
    rig.hear(0.5);
    rig.settled().assert_level(441.0, [0.3 * FULL; 2]);
    rig.settled().assert_level(2205.0, [0.0; 2]);

    rig.run("ambient_level 1; ambient_fade 100000");
    rig.listener.ambient_levels = [0, 255];
    rig.settled().assert_level(441.0, [0.0; 2]);
    rig.settled().assert_level(2205.0, [FULL; 2]);
    rig.send([SoundEvent::StopAll]);
    rig.settled().assert_level(2205.0, [FULL; 2]);
    rig.run("ambient_level 0");
    assert!(rig.settled().is_silent());
}

#[test]
fn water_muffles_high_notes_at_any_rate() {
    for rate in [22050, 44100, 96000] {
        let mut rig = Rig::at_rate(rate);
        rig.send([own("hum.wav"), start("whine.wav", PLAYER, 2, Vec3::ZERO)]);
        rig.listener.underwater = true;
        rig.hear(0.3);
        let muffled = rig.settled();
        assert!(muffled.level(441.0)[0] > 0.75 * FULL);
        assert!((0.2..0.32).contains(&(muffled.level(2205.0)[0] / FULL)));

        rig.run("snd_waterfx 0");
        rig.hear(0.3);
        rig.settled().assert_level(2205.0, [FULL; 2]);
    }
}

#[test]
fn impossible_numbers_spoil_no_other_sound() {
    let mut rig = Rig::new();
    rig.send([own("hum.wav"), fixed("whine.wav", Vec3::NAN), start("whine.wav", 5, 1, Vec3::INFINITY)]);
    for (volume, attenuation) in [(f32::NAN, 1.0), (1.0, f32::NAN), (-1.0, 0.0), (1e30, f32::INFINITY)] {
        let sound = "whine.wav".into();
        rig.send([SoundEvent::Start { sound, entity: 6, channel: 0, origin: Vec3::X, volume, attenuation }]);
    }
    rig.settled().assert_level(2205.0, [0.0; 2]);
    rig.run("volume 1e38; ambient_fade -1e38; ambient_level -1e38; snd_waterfx -5");
    rig.listener.origin = Vec3::NAN;
    rig.settled().assert_level(441.0, [FULL; 2]);
}
