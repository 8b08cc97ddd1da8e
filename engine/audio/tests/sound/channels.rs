//! Starting, replacing and stopping sounds.

use crate::*;

const DOOR: u32 = 40;

#[test]
fn a_sound_plays_once_to_its_end() {
    let mut rig = Rig::new();
    rig.send([own("blip.wav")]);
    assert!(rig.hear(0.195).worst_error(1000.0, FULL) < 0.001);
    rig.hear(0.01);
    assert!(rig.hear(0.5).is_silent());
}

#[test]
fn only_the_same_entity_and_channel_replaces_a_sound() {
    for (first, second, replaced) in
        [((5, 1), (5, 1), true), ((5, 1), (5, 2), false), ((5, 1), (6, 1), false), ((5, 0), (5, 0), false)]
    {
        let mut rig = Rig::new();
        rig.send([start("hum.wav", first.0, first.1, Vec3::ZERO)]);
        rig.hear(0.05);
        rig.send([start("whine.wav", second.0, second.1, Vec3::ZERO)]);
        rig.settled().assert_level(441.0, [if replaced { 0.0 } else { FULL }; 2]);
        rig.settled().assert_level(2205.0, [FULL; 2]);
    }
}

#[test]
fn a_doors_loop_stopped_out_of_earshot_is_silent_on_return() {
    let endings = [
        SoundEvent::Stop { entity: DOOR, channel: 2 },
        start("blip.wav", DOOR, 2, Vec3::ZERO),
        start("missing.wav", DOOR, 2, Vec3::ZERO),
    ];
    for ending in endings {
        let mut rig = Rig::new();
        rig.send([start("hum.wav", DOOR, 2, Vec3::ZERO)]);
        rig.settled().assert_level(441.0, [FULL; 2]);
        rig.listener.origin = Vec3::X * 3000.0;
        assert!(rig.settled().is_silent());
        rig.send([ending]);
        rig.hear(0.25);
        rig.listener.origin = Vec3::ZERO;
        assert!(rig.hear(0.5).is_silent());
    }
}

#[test]
fn a_sound_out_of_earshot_keeps_its_place() {
    let tails = [Vec3::ZERO, Vec3::X * 3000.0].map(|first_place| {
        let mut rig = Rig::new();
        rig.listener.origin = first_place;
        rig.send([start("blip.wav", DOOR, 2, Vec3::ZERO)]);
        rig.hear(0.1);
        rig.listener.origin = Vec3::ZERO;
        rig.settled()
    });
    assert!(!tails[0].is_silent() && tails[0].frames == tails[1].frames);
}

#[test]
fn stopping_does_not_click() {
    for ending in
        [SoundEvent::Stop { entity: PLAYER, channel: 1 }, SoundEvent::StopAll, SoundEvent::Pause(true)]
    {
        let mut rig = Rig::new();
        rig.add("level.wav", Wav::new(RATE, vec![0.9; 100]).loop_from(0));
        rig.send([own("level.wav")]);
        let before = rig.hear(0.05);
        rig.send([ending]);
        assert!(before.then(rig.hear(0.05)).steepest() < 0.005);
        assert!(rig.hear(0.05).is_silent());
    }
}

#[test]
fn a_pause_holds_the_world_but_not_the_menu() {
    let mut rig = Rig::new();
    rig.add("click.wav", Wav::tone(11025, 3000.0, 2205));
    rig.send([own("blip.wav"), fixed("hum.wav", Vec3::ZERO)]);
    rig.hear(0.05);
    rig.send([SoundEvent::Pause(true), SoundEvent::Local { sound: "click.wav".into() }]);
    rig.settled().assert_level(3000.0, [FULL; 2]);
    rig.hear(0.5);
    assert!(rig.settled().is_silent());
    rig.send([SoundEvent::Pause(false)]);
    let resumed = rig.settled();
    resumed.assert_level(1000.0, [FULL; 2]);
    resumed.assert_level(441.0, [FULL; 2]);
}

#[test]
fn a_new_level_is_not_paused() {
    let mut rig = Rig::new();
    rig.send([SoundEvent::Pause(true), SoundEvent::StopAll, own("hum.wav")]);
    rig.settled().assert_level(441.0, [FULL; 2]);
}

#[test]
fn a_thousand_channels_play_at_once() {
    let mut rig = Rig::new();
    rig.add("faint.wav", Wav::new(RATE, vec![1.0 / 1024.0; 100]).loop_from(0));
    rig.send((10..1034).map(|entity| start("faint.wav", entity, 1, Vec3::ZERO)));
    let level = rig.settled().side(0).last().unwrap();
    assert!((level - 0.5).abs() < 0.0002, "{level}");
}

#[test]
fn a_flood_of_distant_sounds_displaces_no_near_one() {
    let mut rig = Rig::new();
    rig.send([own("blip.wav"), start("hum.wav", DOOR, 2, Vec3::ZERO)]);
    rig.send((100..2100).map(|entity| start("whine.wav", entity, 0, Vec3::X * 5000.0)));
    let heard = rig.settled();
    heard.assert_level(1000.0, [FULL; 2]);
    heard.assert_level(441.0, [FULL; 2]);
}

#[test]
fn too_much_is_turned_down_rather_than_clipped() {
    let mut rig = Rig::new();
    rig.send((0..20).map(|_| fixed("hum.wav", Vec3::ZERO)));
    let loud = rig.settled();
    loud.assert_level(441.0, [0.98; 2]);
    assert!(loud.level(3.0 * 441.0)[0] < 0.005);

    rig.send([SoundEvent::StopAll, own("hum.wav")]);
    rig.hear(0.6);
    rig.settled().assert_level(441.0, [FULL; 2]);
}

#[test]
fn copies_that_start_together_are_staggered_the_same_way_each_time() {
    let volley = |slices: usize| {
        let mut rig = Rig::new();
        rig.send((5..8).map(|entity| start("blip.wav", entity, 1, Vec3::ZERO)));
        (0..slices).map(|_| rig.hear(0.1 / slices as f64)).reduce(Heard::then).unwrap()
    };
    assert!(volley(1).level(1000.0)[0] < 2.9 * FULL);
    assert!(volley(1).frames == volley(10).frames);
}
