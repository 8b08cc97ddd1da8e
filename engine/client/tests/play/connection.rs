use fastrand::Rng;
use glam::Vec3;
use temblor_client::{ClientError, Event, Intermission, Signon, stat};
use temblor_net::{ServerMessage as M, Sound};
use temblor_scene::SoundEvent;
use temblor_testkit::MapBuilder;

use crate::rig::*;

#[test]
fn each_signon_stage_is_answered_and_the_first_update_starts_play() {
    let mut rig = Rig::idle(MapBuilder::new().room(hall()));
    rig.run("name \"a;b\" c; color 4 99");
    rig.client.connect();
    rig.send(&[introduction(&[MAP]), M::Signon(1)]);
    assert_eq!(rig.take_packet(), (None, vec!["prespawn".into()]));
    rig.send(&[M::Signon(2)]);
    assert_eq!(rig.take_packet().1, ["name \"a;b c\"", "color 4 13", "spawn"]);
    rig.send(&[M::Signon(3)]);
    assert_eq!(rig.take_packet().1, ["begin"]);
    let loading = rig.pass(TICK);
    assert!(loading.level.is_some() && loading.view.is_none());
    assert!(rig.tick(&[]).view.is_some());
    let status = rig.client.status();
    assert_eq!((status.signon, &*status.map_name), (Signon::Playing, "test"));
    rig.run("cmd say \"hello  there\"");
    assert_eq!(rig.take_packet().1, ["say \"hello  there\""]);
}

#[test]
fn a_level_change_in_one_packet_leaves_the_client_playing_the_new_level() {
    let mut rig = Rig::new();
    rig.tick(&[M::KilledMonster, M::Intermission, M::StuffText("reconnect\n".into())]);
    assert_eq!(rig.client.next_event(), Some(Event::Reconnect));
    rig.join();
    let status = rig.client.status();
    assert_eq!((status.signon, status.intermission), (Signon::Playing, None));
    assert_eq!(status.stat(stat::KILLED_MONSTERS), 0);
    assert!(rig.console.is_idle());
    rig.send(&[M::Disconnect]);
    assert_eq!(rig.client.next_event(), Some(Event::Disconnected));
    rig.client.disconnect();
    assert!(rig.pass(TICK).level.is_none());
}

#[test]
fn the_status_follows_the_messages() {
    let mut rig = Rig::idle(MapBuilder::new().room(hall()));
    rig.player.items = 1;
    rig.client.connect();
    rig.join();
    (rig.player.items, rig.player.ammo_counts) = (3, [1, 2, 3, 400]);
    rig.tick(&[
        M::UpdateFrags { player: 0, frags: -2 },
        M::UpdateFrags { player: 9, frags: 5 },
        M::FoundSecret,
    ]);
    rig.tick(&[M::Damage { armor: 0, blood: 5, from: Vec3::X }, M::Finale("The end".into())]);
    let status = rig.client.status();
    assert_eq!((status.stat(stat::CELLS), status.stat(stat::FOUND_SECRETS)), (400, 1));
    assert!(status.item_times[0] < 0.0 && status.item_times[1] > 1.0 && status.pain_until > status.time);
    assert_eq!(status.scores.iter().map(|score| score.frags).collect::<Vec<_>>(), [-2]);
    assert_eq!(status.intermission, Some(Intermission::Finale));
    assert_eq!(status.center_print.as_ref().unwrap().text, "The end");
}

#[test]
fn stuffed_text_runs_when_its_line_ends_and_is_never_stored() {
    let mut rig = Rig::new();
    // A packet that may have been full.
    rig.send(&[vec![M::Nop; 512], vec![M::StuffText("\x01\x02\x03fov 1".into())]].concat());
    assert!(rig.console.is_idle());
    rig.send(&[M::StuffText("20\n//st 40 1\n".into()), M::Print("caf\u{e9}\n".into())]);
    rig.run("");
    assert_eq!(rig.view().fov.x.round(), 120.0);
    assert!(rig.console.chosen_settings().is_empty());
    assert!(rig.console.log.text().contains("caf"));
}

#[test]
fn a_stuffed_line_with_no_break_ends_with_its_packet() {
    let mut rig = Rig::new();
    rig.send(&[M::StuffText("fov 1".into()), M::StuffText("00".into())]);
    rig.send(&[M::StuffText("//st 40 7".into())]);
    rig.run("");
    assert_eq!((rig.view().fov.x.round(), rig.client.status().stat(40)), (100.0, 7));
}

#[test]
fn sounds_are_named_and_unknown_ones_are_dropped() {
    let mut rig = Rig::new();
    assert!(
        matches!(rig.client.take_sounds().next(), Some(SoundEvent::Precache(names)) if &*names[0] == "beep.wav")
    );
    let sound = Sound { entity: 5, channel: 2, sound: 1, volume: 255, attenuation: 0.5, origin: Vec3::X };
    rig.send(&[M::Sound(sound), M::Sound(Sound { sound: 0, ..sound }), M::LocalSound(900)]);
    rig.send(&[M::CdTrack { track: 4, loop_track: 4 }, M::SetPause(true)]);
    rig.client.disconnect();
    let start = SoundEvent::Start {
        sound: "beep.wav".into(),
        entity: 5,
        channel: 2,
        origin: Vec3::X,
        volume: 1.0,
        attenuation: 0.5,
    };
    let ending = [
        SoundEvent::Pause(true),
        SoundEvent::Music { track: 0 },
        SoundEvent::Pause(false),
        SoundEvent::StopAll,
    ];
    assert_eq!(
        rig.client.take_sounds().collect::<Vec<_>>(),
        [&[start, SoundEvent::Music { track: 4 }][..], &ending].concat()
    );
}

#[test]
fn chat_has_a_sound_and_other_prints_have_none() {
    let mut rig = Rig::new();
    rig.client.take_sounds().for_each(drop);
    rig.send(&[M::Print("You got the nails\n".into()), M::Print("\x01player: hello\n".into())]);
    let talk = SoundEvent::Local { sound: "misc/talk.wav".into() };
    assert_eq!(rig.client.take_sounds().collect::<Vec<_>>(), [talk]);
}

#[test]
fn a_centre_print_is_kept_in_the_console_once_and_not_as_news() {
    let mut rig = Rig::new();
    rig.console.log.clear();
    let locked = M::CenterPrint("You need\nthe gold key\n".into());
    rig.send(&[M::Print("half a line".into()), locked.clone(), locked, M::CenterPrint("".into())]);
    assert_eq!(rig.console.log.text(), "half a line\nYou need\nthe gold key\n");
    assert!(rig.console.log.lines()[2].time < rig.console.log.time - 1000.0);
}

#[test]
fn a_missing_model_or_map_is_an_error_that_names_it() {
    let mut rig = Rig::new();
    for models in
        [[MAP, "progs/absent.mdl"], [MAP, "*7"], ["maps/absent.bsp", MAP], ["progs/walker.mdl", MAP]]
    {
        let error = rig.try_send(&[introduction(&models)]).unwrap_err().to_string();
        assert!(models.iter().any(|&name| name != MAP && error.contains(name)), "{error}");
    }
    assert!(matches!(rig.try_send(&[introduction(&[])]), Err(ClientError::NoMap)));
}

#[test]
fn noise_and_wild_settings_never_stop_the_picture() {
    let mut rig = Rig::new();
    let mut random = Rng::with_seed(2);
    let mut refused = 0;
    for round in 0..3000 {
        let code = if random.bool() { random.u8(..57) } else { random.u8(128..) };
        let packet: Vec<u8> =
            (0..40).map(|at| if at == 0 { code } else { random.u8(..) >> random.u8(..8) }).collect();
        refused += usize::from(rig.client.receive(&packet, &mut rig.console, &rig.assets, &mut ()).is_err());
        let variable = random.choice(temblor_client::VARIABLES).unwrap().name;
        rig.run(&format!("{variable} {}", random.choice(["0", "1", "-1", "1e38", "-1e38", "nan"]).unwrap()));
        rig.mouse(random.f32(), random.f32(), TICK);
        rig.take_packet();
        assert!(rig.pass(TICK).view.is_some());
        if round % 100 == 0 {
            rig.client.connect();
            rig.join();
        }
    }
    assert!(refused > 0);
}
