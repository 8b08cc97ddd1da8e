use std::fs::File;

use fastrand::Rng;
use glam::Vec3;
use temblor_assets::Assets;
use temblor_client::{ClientCommand, DemoOutline, Hooks, News, Pace, Seeking, Status, stat};
use temblor_console::Console;
use temblor_net::{EntityState, PointEffect, ServerMessage as M, StaticSound, TempEntity};
use temblor_scene::{ModelEntity, SoundEvent};

use crate::rig::*;

/// Three levels in which anything may happen in any frame. Each frame prints.
fn eventful_demo(random: &mut Rng, frames: usize) -> Vec<u8> {
    let mut rig = Rig::new();
    let path = rig.files.base().join("test.dem");
    rig.client.record(File::create(&path).unwrap(), None).unwrap();
    for level in 1..=3 {
        if level > 1 {
            rig.send(&[M::StuffText("reconnect\n".into())]);
            rig.join();
        }
        let hum = StaticSound { origin: Vec3::ZERO, sound: 1, volume: 255, attenuation: 1.0 };
        rig.send(&[M::StaticSound(hum), M::CdTrack { track: level, loop_track: level }]);
        let mut things: Vec<(bool, EntityState)> =
            (WALKER..=CRATE).cycle().take(12).map(|model| (true, thing(model, [0.0, 0.0, 24.0]))).collect();
        for _ in 0..frames {
            let mut messages = vec![M::Print("frame\n".into())];
            for (number, (is_seen, state)) in (2..).zip(&mut things) {
                match random.u8(..40) {
                    0 => *is_seen ^= true,
                    1..4 => state.frame = random.u16(..8),
                    4..12 => state.origin += Vec3::new(random.f32() - 0.5, random.f32() - 0.5, 0.0) * 16.0,
                    _ => {}
                }
                messages.extend(is_seen.then(|| M::Update(update(number, *state))));
            }
            rig.body.origin.x += random.f32() - 0.5;
            rig.player.health = random.i16(1..200);
            let (pattern, fog) =
                (["a", "mz", "abcdefg"][random.usize(..3)], format!("fog {}\n", random.f32()));
            let event = match random.u8(..60) {
                0 => M::KilledMonster,
                1 => M::UpdateStat { stat: stat::FOUND_SECRETS, value: random.i32(..) },
                2 => M::LightStyle { style: random.u16(..6), pattern: pattern.into() },
                3 => M::StuffText(fog.as_str().into()),
                4 => M::SpawnStatic(thing(FLAME, [random.f32() * 100.0, 0.0, 24.0])),
                5 => M::SetAngle(Vec3::Y * random.f32() * 360.0),
                6 => M::TempEntity(TempEntity::Point { effect: PointEffect::Spike, origin: Vec3::Z }),
                _ => M::Nop,
            };
            // Some frames are late, some repeat the time, and some events come between two.
            let gap = [0.0, 0.4].get(random.usize(..50)).copied().unwrap_or(0.05);
            if random.bool() {
                rig.send(&[event]);
            } else {
                messages.push(event);
            }
            rig.send_frame(gap, &messages);
        }
    }
    rig.client.stop_recording().unwrap();
    std::fs::read(path).unwrap()
}

fn watching(demo: &[u8]) -> Rig {
    let mut rig = Rig::new();
    rig.console.declare_commands::<ClientCommand>();
    rig.client.play_demo(demo.to_vec(), Pace::Recorded).unwrap();
    rig.pass(0.0);
    rig.run("");
    rig
}

fn seek(rig: &mut Rig, seconds: f64, hooks: &mut dyn Hooks) {
    rig.client.begin_seek(seconds);
    loop {
        let stage = rig.client.continue_seek(&mut rig.console, &rig.assets, hooks).unwrap();
        rig.run("");
        if stage == Seeking::Done {
            return;
        }
    }
}

/// All but particles and the light of flashes, which differ with the frame rate too.
fn state(rig: &mut Rig) -> String {
    let (scene, status) = (rig.pass(0.0), rig.client.status());
    let models: Vec<_> =
        scene.models.iter().map(|&model| ModelEntity { light: Vec3::ZERO, ..model }).collect();
    let entities =
        (models, &scene.brushes, &scene.sprites, scene.view.map(|view| (view.origin, view.angles)));
    format!(
        "{:?}",
        (scene.time, entities, status.stats, &scene.light_styles[..8], scene.fog, &status.timeline)
    )
}

#[test]
fn seeking_either_way_gives_what_playing_up_to_that_time_gives() {
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let demo = eventful_demo(&mut random, 600);
        let DemoOutline { length, levels } = DemoOutline::of(&demo).unwrap();
        assert_eq!(levels.len(), 3);
        let mut times: Vec<f64> = (0..30).map(|_| random.f64() * length).collect();
        times.extend([
            0.0,
            levels[1].start,
            levels[1].start + 0.01,
            levels[2].start - 0.5,
            length - 1.0,
            length,
        ]);
        times.sort_by(f64::total_cmp);

        let mut player = watching(&demo);
        let mut play_to = |time| {
            while player.client.play_toward(time, &mut player.console, &player.assets, &mut ()).unwrap() {
                player.run("");
            }
            player.run("");
            (time, state(&mut player))
        };
        let mut expected: Vec<(f64, String)> = times.into_iter().map(&mut play_to).collect();

        // In order, so that some are near; then at random, when all has been seen; then by one who has seen nothing.
        let mut seeker = watching(&demo);
        for round in 0..3 {
            if round == 2 {
                seeker = watching(&demo);
            }
            for (time, played) in &expected {
                seek(&mut seeker, *time, &mut ());
                assert_eq!(&state(&mut seeker), played, "seed {seed}, round {round}, {time} seconds");
            }
            random.shuffle(&mut expected);
        }
        assert!(seeker.client.status().demo);
    }
}

struct FrameCounter(usize);

impl Hooks for FrameCounter {
    fn hear(&mut self, news: News<'_, '_>, _: &Status, _: &mut Console, _: &Assets) -> bool {
        self.0 += usize::from(matches!(news, News::Print(_)));
        true
    }
}

#[test]
fn a_seek_reads_only_its_own_level_and_little_of_that_a_second_time() {
    let demo = eventful_demo(&mut Rng::with_seed(9), 3000);
    let (mut rig, length) = (watching(&demo), DemoOutline::of(&demo).unwrap().length);
    let mut frames_read = |time| {
        let mut counter = FrameCounter(0);
        seek(&mut rig, time, &mut counter);
        (counter.0, rig.pass(0.0).level.unwrap())
    };
    let [(first, level), (second, same_level)] = [frames_read(length - 1.0), frames_read(length - 5.0)];
    assert!((2900..=3000).contains(&first) && second < 500, "{first} {second}");
    assert!(std::sync::Arc::ptr_eq(&level, &same_level), "the renderer would upload it again");
}

#[test]
fn after_a_seek_only_the_steady_sounds_are_heard() {
    let demo = eventful_demo(&mut Rng::with_seed(1), 300);
    let (mut rig, levels) = (watching(&demo), DemoOutline::of(&demo).unwrap().levels);
    rig.pass(5.0);
    rig.client.pause_demo(true);
    let mut heard = |time| {
        rig.client.take_sounds().for_each(drop);
        seek(&mut rig, time, &mut ());
        let name = |sound| match sound {
            SoundEvent::Precache(_) => None,
            SoundEvent::Static { .. } => Some("Static".into()),
            other => Some(format!("{other:?}")),
        };
        rig.client.take_sounds().filter_map(name).collect::<Vec<String>>().join(" ")
    };
    assert_eq!(heard(4.0), "StopAll Static Pause(true)");
    assert_eq!(heard(5.5), "Pause(true)");
    assert_eq!(heard(levels[2].start + 9.0), "StopAll Static Music { track: 3 } Pause(true)");
}
