//! Saving and loading.

use bstr::{BString, ByteSlice};
use temblor_formats::text::{Token, Tokens};
use temblor_net::ServerMessage;
use temblor_server::{Edict, SaveSummary, Server};
use temblor_testkit::Entity;

use crate::{Folder, failure, room, script};

#[test]
fn the_view_the_place_and_the_notes_come_back() {
    let folder = Folder::standard();
    let mut rig = folder.play("start", "skill 2");
    (rig.players[0].input.angles.x, rig.players[0].input.side) = (-60.0, 99);
    rig.run(0.5);
    let notes: Vec<BString> = vec!["fog 0.05 1 0 0".into(), "sky \"a*/b\\c\"".into()];
    let (save, place, time) = (rig.server.save(&notes).unwrap(), rig.origin(rig.body()), rig.server.time());
    let summary = SaveSummary::read(&save[..300]).unwrap();
    assert_eq!(
        (summary.comment, summary.map, summary.skill),
        ("The start             kills:  0/  0    ".into(), "start".into(), 2)
    );

    let mut rig = folder.play("end", "");
    rig.server = Server::load(&save, &mut rig.console, &rig.assets).unwrap().0;
    rig.server.tick(1.0, false, &mut rig.console).unwrap();
    assert_eq!((rig.origin(rig.body()), rig.server.time()), (place, time));

    assert_eq!(rig.load(&save).unwrap(), notes);
    assert!((rig.players[0].input.angles.x + 60.0).abs() < 0.01);
    assert_eq!(rig.console.variables.find_number("skill"), Some(2.0));
}

#[test]
fn a_snapshot_gives_the_text_of_its_moment_on_another_thread() {
    let folder = Folder::standard();
    let mut rig = folder.play("start", "");
    rig.set(rig.body(), "netname", "before");
    let (save, snapshot) = (rig.server.save(&[]).unwrap(), rig.server.snapshot(&[]).unwrap());
    assert!(save.contains_str("\"netname\" \"before\""));
    rig.set(rig.body(), "netname", "after");
    rig.players[0].input.forward = 200;
    rig.run(0.5);
    drop(rig);
    let text = std::thread::spawn(|| snapshot.into_bytes().unwrap()).join().unwrap();
    assert_eq!(text.as_bstr(), save.as_bstr());
}

#[test]
fn awkward_strings_are_intact_here_and_harmless_to_other_engines() {
    let folder = script(".string wad; string blank, unset;", r#"blank = ""; lightstyle(5, "a b");"#);
    let mut rig = folder.play("test", "");
    let texts = [
        ("wad", r"c:\new\textures.wad;".repeat(100)),
        ("message", "say \"hi\"\n*/ // \\n\u{e9}".into()),
        ("netname", "} leading".into()),
        ("target", "back\\slash\nonly\\".into()),
    ];
    texts.iter().for_each(|(name, text)| rig.set(Edict::WORLD, name, text));
    let save = rig.server.save(&[]).unwrap();
    let is_safe = |word: &[u8]| word.len() < 1024 && !word.starts_with(b"}");
    assert!(Tokens::new(&save).all(|token| !matches!(token, Token::Word(word) if !is_safe(word))));

    rig.load(&save).unwrap();
    for (name, text) in texts {
        assert_eq!(rig.server.field(Edict::WORLD, name).unwrap(), text);
    }
    assert!(
        rig.players[0]
            .messages()
            .any(|message| message == ServerMessage::LightStyle { style: 5, pattern: "a b".into() })
    );
}

#[test]
fn integers_functions_and_exact_floats_survive() {
    let code =
        ".int count; var int tally = -5; .float tiny, huge, item_1; .vector far; float zero; .float() pick;
        float() seven = { return 7; };";
    let body = "self.tiny = 1 / 30000000; self.huge = 1 / zero; self.item_1 = 2;
        self.far = '1 2 3' * 0.1; self.pick = seven; self.enemy = self;";
    let folder = script(code, body);
    let mut rig = folder.play("test", "");
    rig.set(rig.server.find("script")[0], "count", 16_777_217);
    let values = |rig: &crate::Rig| {
        let names = ["count", "tiny", "huge", "item_1", "far", "pick", "enemy"];
        (
            names.map(|name| rig.server.field(rig.server.find("script")[0], name).unwrap()),
            rig.server.global("tally"),
        )
    };
    let before = values(&rig);
    assert_eq!(before.0, ["16777217", "3.3333333e-8", "1e39", "2", "0.1 0.2 0.3", "seven", "3"]);
    assert_eq!(before.1.as_ref().unwrap(), "-5");
    rig.server = Server::load(&rig.server.save(&[]).unwrap(), &mut rig.console, &rig.assets).unwrap().0;
    assert_eq!(values(&rig), before);
}

#[test]
fn only_the_saved_entities_exist_however_often_it_is_loaded() {
    let folder = Folder::with(
        "",
        (0..20).fold(room(), |map, _| map.entity(Entity::new("item_shells").at([60, 0, 24]))),
    );
    let mut rig = folder.play("test", "");
    let save = rig.server.save(&[]).unwrap();
    let first_item = save.find("\"item_shells\"").unwrap();
    let mut save = save[..save[..first_item].rfind("{").unwrap()].to_vec();
    for _ in 0..100 {
        rig.load(&save).unwrap();
        save = rig.server.save(&[]).unwrap();
    }
    rig.players[0].input.forward = 200;
    rig.run(1.0);
    assert_eq!((rig.server.entities().count(), rig.number(rig.body(), "ammo_shells")), (3, 25.0));
}

#[test]
fn precache_order_and_the_flags_on_arrival_are_kept() {
    let body = r#"if (cvar("temp1")) precache_sound("a.wav"); precache_sound("b.wav"); precache_sound("a.wav");
        serverflags = serverflags + 1;"#;
    let folder = script("", body);
    let save = folder.play("test", "temp1 1").server.save(&[]).unwrap();
    let mut rig = folder.play("end", "");
    rig.load(&save).unwrap();
    let has_order = |message| matches!(message, ServerMessage::ServerInfo(info) if info.sounds == ["beep.wav", "a.wav", "b.wav"]);
    assert!(rig.players[0].messages().any(has_order));
    rig.server.restart(&mut rig.console, &rig.assets).unwrap();
    assert_eq!(rig.server.global("serverflags").unwrap(), "1");
}

#[test]
fn other_engines_dialects_load() {
    let folder = Folder::standard();
    let mut rig = folder.play("start", "");
    rig.set(rig.body(), "health", 42);
    let save = rig.server.save(&[]).unwrap();
    let body = &save[..save.find("/*").unwrap()];
    let dialects = [
        [b"\xef\xbb\xbf", &body.replace("\n", "\r\n")[..]].concat(),
        body.replace("\n", "\r"),
        body.replace("\naz\n", "\n\n"),
        body.replace("\n", "\n\n"),
        [b"6\nid1", &body[1..]].concat(),
        body.replace("{\n", "{ // #1\n").replace("\n1\nstart\n", "\n1.000000\nstart\n"),
        [body, b"/*\n// a remark\nsv.model_precache 2 \"*1\"\nsv.particle_precache 1 \"x\"\nspawnparm 17 \"1\"\n*/\n"].concat(),
    ];
    for dialect in dialects {
        assert!(rig.load(&dialect).unwrap().is_empty());
        assert_eq!(rig.number(rig.body(), "health"), 42.0);
    }
}

#[test]
fn a_damaged_save_is_refused_or_tolerated() {
    let folder = Folder::standard();
    let save = folder.play("start", "skill 3").server.save(&[]).unwrap();
    let mut rig = folder.play("end", "");
    let mut load =
        |bytes: &[u8]| Server::load(bytes, &mut rig.console, &rig.assets).map(|(server, _)| server);
    assert!(failure(load(b"4\n")).contains("version 5 or 6"));
    assert!(failure(load(&save[..100])).contains("cut short"));
    assert!(failure(load(&save[..save.find("\"player\"").unwrap()])).contains("block 2"));
    assert_eq!(failure(load(&save.replace("\nstart\n", "\ngone\n"))), "maps/gone.bsp: not found");
    assert!(failure(load(&save.replace("shells_touch", "other_touch"))).contains("another mod"));
    assert_eq!(rig.console.variables.find_number("skill"), Some(1.0));

    let mut random = fastrand::Rng::with_seed(1);
    let mut loaded = 0;
    for _ in 0..300 {
        let mut damaged = save.clone();
        for _ in 0..3 {
            let at = random.usize(..damaged.len());
            let noise = random.choice(["99999999", "-", "e30", "\"", "\n", "\0"]).unwrap();
            damaged.splice(at..=at, noise.bytes());
        }
        if let Ok((mut server, _)) = Server::load(&damaged, &mut rig.console, &rig.assets) {
            loaded += 1;
            let client = server.connect(&mut rig.console).unwrap();
            for packet in [&b""[..], b"\x04prespawn\0\x04spawn\0\x04begin\0", b""] {
                let _ = server
                    .receive(client, packet, &mut rig.console)
                    .and_then(|()| server.tick(0.1, false, &mut rig.console));
            }
        }
    }
    assert!(loaded > 30);
}

#[test]
fn a_dead_player_or_a_deathmatch_cannot_be_saved() {
    let folder = Folder::standard();
    let mut rig = folder.play("end", "");
    rig.set(rig.body(), "health", 0);
    assert_eq!(failure(rig.server.save(&[])), "cannot save: the player is dead");
    assert!(failure(folder.start("end", "", 1).unwrap().server.save(&[])).contains("not in the game yet"));
    assert!(failure(folder.start("end", "deathmatch 1", 2).unwrap().server.save(&[])).contains("deathmatch"));
}

#[test]
fn one_string_that_every_entity_has_does_not_make_a_vast_save() {
    let folder = script(
        "string(...) strcat = #115; string(string text) strzone = #118; string text; float count;",
        "text = \"x\"; while (count++ < 14) text = strcat(text, text); text = strzone(text);
        while (count++ < 6000) { self = spawn(); self.message = self.noise = self.netname = text; }",
    );
    let refusal = failure(folder.play("test", "").server.save(&[]));
    assert_eq!(refusal, "cannot save: it would take more than 256 MiB");
}
