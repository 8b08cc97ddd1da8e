//! What clients are sent, and what they may ask for.

use glam::vec3;
use temblor_net::{Alpha, Buttons, EntityUpdate, Scale, ServerMessage};
use temblor_testkit::{Brush, Entity};

use crate::{Folder, Rig, failure, room, script};

const PROP: &str = r#"void() prop = { setmodel(self, "progs/box.mdl"); };"#;

/// The updates in the first player's next frame.
fn next_frame(rig: &mut Rig) -> Vec<EntityUpdate> {
    rig.players[0].packets.clear();
    rig.tick().unwrap();
    let updates = rig.players[0].messages().filter_map(|message| match message {
        ServerMessage::Update(update) => Some(update),
        _ => None,
    });
    updates.collect()
}

fn ask(rig: &mut Rig, player: usize, line: &str) -> String {
    rig.players.iter_mut().for_each(|player| player.text.clear());
    rig.players[player].command(line);
    rig.tick().unwrap();
    rig.players[player].text.clone()
}

#[test]
fn a_client_joins_moves_and_fires_in_each_protocol() {
    let folder = Folder::standard();
    for number in [15, 666, 999] {
        let mut rig = folder.play("start", &format!("sv_protocol {number}"));
        assert_eq!(rig.players[0].protocol.number(), number);
        (rig.players[0].input.forward, rig.players[0].input.buttons) = (200, Buttons::ATTACK);
        rig.run(1.0);
        assert!(rig.players[0].text.ends_with("fired, 24 shells left\ngot 10 shells\n"));
        assert!(
            rig.players[0]
                .messages()
                .any(|message| matches!(message, ServerMessage::Sound(sound) if sound.entity == 1))
        );
        let told = next_frame(&mut rig)[0].origin[0].unwrap();
        assert!((told - rig.origin(rig.body()).x).abs() <= 1.0 / 16.0);
    }
}

#[test]
fn only_entities_that_may_be_seen_are_sent() {
    let map = (room().with_vis().room(Brush::new([1000, 0, 0], [1200, 200, 200], "wall")))
        .entity(Entity::new("prop").at([100, 0, 50]).key("alpha", 0.5).key("scale", 2))
        .entity(Entity::new("prop").at([200, 0, 50]).key("alpha", -1))
        .entity(Entity::new("prop").at([1100, 100, 50]));
    let mut rig = Folder::with(PROP, map).play("test", "");
    let props = rig.server.find("prop");
    let sent = |rig: &mut Rig| next_frame(rig).iter().map(|update| update.entity).collect::<Vec<_>>();
    assert!(rig.players[0].messages().any(|message| {
        matches!(message, ServerMessage::SpawnBaseline { state, .. } if (state.alpha, state.scale) == (Alpha(128), Scale(32)))
    }));
    assert_eq!(sent(&mut rig), [1, props[0].number()]);
    rig.place(props[2], vec3(300.0, 0.0, 50.0));
    assert_eq!(sent(&mut rig), [1, props[0].number(), props[2].number()]);
}

#[test]
fn a_crowd_is_thinned_from_the_far_end_and_statics_are_split() {
    let body = r#"for (i = 0; i < 4000; i = i + 1) {
        e = spawn(); setmodel(e, "progs/box.mdl"); makestatic(e);
        e = spawn(); setmodel(e, "progs/box.mdl"); e.classname = "mote";
        e.movetype = MOVETYPE_NOCLIP; e.velocity = e.avelocity = '9 9 9'; setorigin(e, '450 0 99' - '0.1 0 0' * i);
    }"#;
    let mut rig = script("float i; entity e;", body).play("test", "");
    assert_eq!(
        rig.players[0].messages().filter(|message| matches!(message, ServerMessage::SpawnStatic(_))).count(),
        4000
    );
    rig.run(0.1);
    let (motes, frame) = (rig.server.find("mote"), next_frame(&mut rig));
    let is_sent = |index: usize| frame.iter().any(|update| update.entity == motes[index].number());
    assert!((2000..4000).contains(&frame.len()) && is_sent(3999) && !is_sent(0));
}

#[test]
fn three_hundred_sounds_are_named_unless_the_protocol_cannot() {
    let precaches: String = (0..300).map(|n| format!("precache_sound(\"s{n}.wav\");")).collect();
    let code = r#"void() play = { sound(self, 0, "s299.wav", 1, 1); };"#;
    let folder = script(code, &format!("{precaches} self.think = play; self.nextthink = 1.5;"));
    for (protocol, heard) in [(999, true), (15, false)] {
        let mut rig = folder.play("test", &format!("sv_protocol {protocol}"));
        rig.run(0.5);
        let is_last = |message| matches!(message, ServerMessage::Sound(sound) if sound.sound == 301);
        assert_eq!(rig.players[0].messages().any(is_last), heard);
    }
}

#[test]
fn an_unusual_frame_length_is_sent_and_a_muzzle_flash_lasts_one_tick() {
    let code =
        "void() flicker = { self.frame = !self.frame; self.effects = 2; self.nextthink = time + 0.05; };";
    let body = r#"setmodel(self, "progs/box.mdl"); setorigin(self, '99 0 50'); self.think = flicker; self.nextthink = 1.1;"#;
    let mut rig = script(code, body).play("test", "");
    let updates: Vec<EntityUpdate> = (0..36).map(|_| next_frame(&mut rig)[1]).collect();
    assert!(updates.iter().all(|update| update.next_think.is_some_and(|left| left <= 13)));
    assert_eq!(updates.iter().filter(|update| update.effects == Some(2)).count(), 10);
}

#[test]
fn cheats_work_except_in_deathmatch() {
    let folder = Folder::standard();
    let mut rig = folder.play("end", "");
    let replies = ["god", "GOD 1", "notarget", "fly", "fly"].map(|line| ask(&mut rig, 0, line)).concat();
    assert_eq!(replies, "godmode ON\ngodmode ON\nnotarget ON\nflymode ON\nflymode OFF\n");
    for line in ["give 7", "give r 9", "give a 200", "give h 55", "setpos (0 -64 99) (-10 45 0)"] {
        ask(&mut rig, 0, line);
    }
    let fields =
        ["items", "ammo_rockets", "armortype", "health", "movetype"].map(|name| rig.number(rig.body(), name));
    assert_eq!(fields, [(1 + 256 + 32 + 32768) as f32, 9.0, 0.8, 55.0, 8.0]);
    assert_eq!((rig.origin(rig.body()), rig.players[0].input.angles.y), (vec3(0.0, -64.0, 99.0), 45.0));
    assert_eq!(ask(&mut folder.play("end", "deathmatch 1"), 0, "noclip"), "No cheats in deathmatch.\n");
}

#[test]
fn a_client_runs_nothing_but_player_commands_and_bad_bytes_drop_it() {
    let mut rig = Folder::standard().play("end", "");
    rig.set(rig.body(), "health", 5);
    for line in
        ["sv_gravity 1", "changelevel start", "say hi; temp1 1\ntemp1 2", "spawn", "prespawn", "godzilla"]
    {
        ask(&mut rig, 0, line);
    }
    assert!(rig.console.is_idle() && rig.players[0].is_playing);
    assert_eq!(
        ["sv_gravity", "temp1"].map(|name| rig.console.variables.find_number(name)),
        [Some(800.0), Some(0.0)]
    );
    assert_eq!((rig.server.map(), rig.number(rig.body(), "health")), ("end", 5.0));

    rig.server.receive(rig.players[0].id, &[99], &mut rig.console).unwrap();
    rig.tick().unwrap();
    assert!(!rig.server.is_connected(rig.players[0].id));
    assert_eq!(rig.players[0].messages().last(), Some(ServerMessage::Disconnect));
}

#[test]
fn players_have_names_teams_and_chat() {
    let mut rig = Folder::standard().start("end", "coop 1; teamplay 1", 3).unwrap();
    for (index, name) in ["Ann", "Bob", "a name that is far too long"].into_iter().enumerate() {
        rig.join();
        ask(&mut rig, index, &format!("name \"{name}\""));
        ask(&mut rig, index, &format!("color 4 {}", index / 2));
    }
    assert_eq!(failure(rig.server.connect(&mut rig.console)), "the server is full");
    let heard = |rig: &mut Rig, line| {
        ask(rig, 0, line);
        rig.players.iter().map(|player| player.text == "\x01Ann: hi there\n").collect::<Vec<_>>()
    };
    assert_eq!(heard(&mut rig, "say hi there"), [true, true, true]);
    assert_eq!(heard(&mut rig, "say_team \"hi there\""), [true, true, false]);
    assert_eq!(heard(&mut rig, "tell bob hi there"), [false, true, false]);
    assert!(ask(&mut rig, 1, "status").ends_with("frags  a name that is \n"));
    assert_eq!(ask(&mut rig, 1, "ping").lines().count(), 3);

    rig.server.disconnect(rig.players[1].id, &mut rig.console).unwrap();
    rig.tick().unwrap();
    assert!(
        rig.players[0]
            .messages()
            .any(|message| message == ServerMessage::UpdateName { player: 1, name: "".into() })
    );
    assert_eq!(rig.server.connect(&mut rig.console).unwrap().index(), 1);
}

#[test]
fn pause_and_the_menu_stop_time_but_the_menu_only_for_one_player() {
    let folder = Folder::standard();
    let mut rig = folder.play("end", "");
    let time = rig.server.time();
    rig.server.tick(0.1, true, &mut rig.console).unwrap();
    ask(&mut rig, 0, "pause");
    rig.run(1.0);
    assert_eq!(rig.server.time(), time);
    ask(&mut rig, 0, "pause");
    assert!(rig.server.time() > time);

    let mut rig = folder.start("end", "", 2).unwrap();
    rig.server.tick(0.5, true, &mut rig.console).unwrap();
    assert!(rig.server.time() > 1.6);
}
