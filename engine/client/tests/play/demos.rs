use std::fs::File;

use glam::Vec3;
use temblor_client::{Event, Pace, Signon, stat};
use temblor_net::{DemoReader, MAX_PACKET, PointEffect, ServerMessage as M, StaticSound, TempEntity};
use temblor_scene::{Scene, SoundEvent};

use crate::rig::*;

/// Records what `play` does from where the rig stands.
fn record(rig: &mut Rig, play: impl FnOnce(&mut Rig)) -> Vec<u8> {
    let path = rig.files.base().join("test.dem");
    rig.client.record(File::create(&path).unwrap(), None).unwrap();
    play(rig);
    rig.client.stop_recording().unwrap();
    std::fs::read(path).unwrap()
}

/// Ten frames a second for a second, in which the player walks 100 units and turns from 350 to 10 degrees.
fn stroll() -> Vec<u8> {
    record(&mut Rig::new(), |rig| {
        for step in 0..=10 {
            rig.body.origin.x = step as f32 * 10.0;
            let blast =
                M::TempEntity(TempEntity::Point { effect: PointEffect::Explosion, origin: Vec3::ZERO });
            rig.send_frame(0.1, &[M::SetAngle(Vec3::Y * (350.0 + step as f32 * 2.0)), blast]);
        }
    })
}

fn playing(demo: Vec<u8>, pace: Pace) -> Rig {
    let mut rig = Rig::new();
    rig.client.play_demo(demo, pace).unwrap();
    rig
}

fn walked(scene: &Scene) -> Vec3 {
    let view = scene.view.unwrap();
    Vec3::new(view.origin.x - 1.0 / 32.0, view.angles.y, 0.0)
}

#[test]
fn a_demo_plays_at_its_own_pace_between_its_frames() {
    let mut rig = playing(stroll(), Pace::Recorded);
    assert_near(walked(&rig.pass(9.0)), [0.0, -10.0, 0.0]);
    for frame in 1..250 {
        assert_near(walked(&rig.pass(0.004)), [0.4 * frame as f32, 0.08 * frame as f32 - 10.0, 0.0]);
    }
    assert_eq!((rig.client.next_event(), rig.take_packet()), (None, (None, Vec::new())));
    rig.pass(0.01);
    assert_eq!([rig.client.next_event(), rig.client.next_event()], [Some(Event::DemoEnded), None]);
}

#[test]
fn a_timedemo_shows_each_packet_once_at_its_time_even_if_the_file_is_cut() {
    let demo = stroll();
    let mut rig = playing(demo[..demo.len() - 20].to_vec(), Pace::EveryPacket);
    for step in 0..10 {
        assert_near(
            walked(&rig.pass(if step % 2 == 0 { 0.0 } else { 7.0 })),
            [step as f32 * 10.0, step as f32 * 2.0 - 10.0, 0.0],
        );
        assert_eq!(rig.client.next_event(), None);
    }
    rig.pass(0.0);
    assert_eq!(rig.client.next_event(), Some(Event::DemoEnded));
}

#[test]
fn playing_toward_a_time_gives_the_same_scene_each_time_and_stops_at_the_end() {
    let seek = |seconds| {
        let mut rig = playing(stroll(), Pace::Recorded);
        while rig.client.play_toward(seconds, &mut rig.console, &rig.assets, &mut ()).unwrap() {}
        (rig.pass(0.0), rig.client.next_event())
    };
    let [(first, event), (second, _)] = [seek(0.55), seek(0.55)];
    assert_near(walked(&first), [55.0, 1.0, 0.0]);
    assert!(event.is_none() && !first.particles.is_empty());
    assert_eq!((first.view, first.particles, first.lights), (second.view, second.particles, second.lights));
    assert_near(walked(&seek(0.0).0), [0.0, -10.0, 0.0]);
    assert_eq!(seek(1e30).1, Some(Event::DemoEnded));
}

#[test]
fn a_recording_from_mid_level_is_whole_from_its_first_frame() {
    let mut live = Rig::new();
    live.tick(&[
        M::SpawnStatic(thing(FLAME, [50.0, 0.0, 50.0])),
        M::StaticSound(StaticSound { origin: Vec3::ZERO, sound: 1, volume: 255, attenuation: 3.0 }),
        M::LightStyle { style: 3, pattern: "z".into() },
        M::UpdateName { player: 0, name: "Ranger".into() },
        M::CdTrack { track: 6, loop_track: 6 },
        M::KilledMonster,
    ]);
    live.run("fog 0.25");
    live.ticks(100, &[]);
    let mut first = Scene::default();
    let demo = record(&mut live, |rig| first = rig.tick(&[at(2, WALKER, [9.0, 0.0, 24.0])]));

    let mut rig = playing(demo, Pace::Recorded);
    rig.pass(0.0);
    rig.run("");
    let scene = rig.pass(0.0);
    assert_eq!((scene.time, scene.view, scene.fog), (first.time, first.view, first.fog));
    assert_eq!((scene.models, scene.light_styles), (first.models, first.light_styles));
    let status = rig.client.status();
    assert_eq!((status.stat(stat::KILLED_MONSTERS), &status.scores), (1, &live.client.status().scores));
    let sounds: Vec<_> = rig.client.take_sounds().collect();
    assert!(matches!(sounds[..], [.., SoundEvent::Static { .. }, SoundEvent::Music { track: 6 }]));
}

#[test]
fn statistics_that_come_as_text_are_joined_kept_and_recorded() {
    let mut live = Rig::new();
    let pieces = [
        "//st 40 ",
        "-2.5 41 16777217\necho seen\n//sts 42 \"two words\"\n",
        "//st 256 1 x 2 43\n//fullserverinfo \"\\a\\1\\b\\2\"\n//svi b \"3 4\"\n",
    ];
    live.tick(&pieces.map(|piece| M::StuffText(piece.into())));
    live.run("");
    assert!(live.console.log.text().contains("seen"));
    let mut played = playing(record(&mut live, |rig| drop(rig.tick(&[]))), Pace::Recorded);
    played.pass(0.0);
    for status in [live.client.status(), played.client.status()] {
        assert_eq!((status.stat(40), status.exact_stat(40), status.stat(41)), (-2, -2.5, 16777217));
        assert_eq!(status.text_stats[&42], "two words");
        assert_eq!(status.server_info, [("a".into(), "1".into()), ("b".into(), "3 4".into())].into());
    }
    live.send(&[M::UpdateStat { stat: 40, value: 7 }]);
    assert_eq!(live.client.status().exact_stat(40), 7.0);
}

#[test]
fn an_event_that_nothing_reads_costs_the_rest_of_its_packet_and_not_the_game() {
    let mut rig = Rig::new();
    for _ in 0..2 {
        rig.tick(&[M::KilledMonster, M::GameEvent, M::KilledMonster]);
    }
    assert_eq!(rig.client.status().stat(stat::KILLED_MONSTERS), 2);
    assert_eq!(rig.console.log.text().matches("no CSQC reads them").count(), 1);
}

#[test]
fn a_demo_goes_on_through_an_intermission_into_the_next_level() {
    let demo = record(&mut Rig::new(), |rig| {
        rig.ticks(20, &[]);
        (rig.body.origin, rig.body.angles) = (Vec3::splat(200.0), Vec3::new(22.5, 135.0, 0.0));
        rig.send(&[M::Intermission]);
        rig.ticks(20, &[]);
        rig.send(&[M::StuffText("reconnect\n".into())]);
        rig.body.origin = Vec3::splat(64.0);
        rig.join();
        rig.ticks(20, &[]);
    });
    let mut rig = playing(demo, Pace::Recorded);
    let mut frames = [0; 3];
    while rig.client.next_event() != Some(Event::DemoEnded) {
        let view = rig.pass(0.004).view.unwrap();
        assert_eq!(rig.client.status().signon, Signon::Playing);
        if rig.client.status().intermission.is_some() {
            assert!(
                view.origin == Vec3::splat(200.0) && view.angles.distance(Vec3::new(22.5, 135.0, 0.0)) < 0.5
            );
            frames[1] += 1;
        } else {
            frames[if view.origin.x < 1.0 { 0 } else { 2 }] += 1;
        }
    }
    assert!(frames.iter().all(|count| (64..74).contains(count)), "{frames:?}");
}

#[test]
fn a_huge_packet_is_recorded_in_blocks_that_other_engines_read() {
    let crowd: Vec<_> = (2..9000).map(|number| at(number, SPARK, [1.0, 2.0, 3.0])).collect();
    let demo = record(&mut Rig::new(), |rig| _ = rig.ticks(2, &crowd));
    let mut reader = DemoReader::new(&demo).unwrap();
    while let Some(block) = reader.next_block() {
        assert!(block.packet.len() <= MAX_PACKET);
    }
    let mut rig = playing(demo, Pace::Recorded);
    for seconds in [0.0, TICK / 2.0] {
        assert_eq!(rig.pass(seconds).sprites.len(), crowd.len());
    }
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let mut rig = Rig::new();
    rig.client.record(std::io::Cursor::new([0; 1000]), None).unwrap();
    assert!(rig.ticks(100, &[]).view.is_some());
    assert!(!rig.client.is_recording() && rig.console.log.text().contains("The recording stopped"));
}
