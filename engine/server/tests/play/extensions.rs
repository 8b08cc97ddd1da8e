//! The extensions that need a server.

use temblor_console::Source;
use temblor_net::{PointEffect, ServerMessage, TempEntity};
use temblor_testkit::{Brush, Entity, MapBuilder, Side};

use crate::{Folder, printed, room, script};

const STATS: &str = r#"
    void(...) clientstat = #232; void(...) globalstat = #233;
    .float mana; .vector tint; .string quest; float tide;
    void() late = { clientstat(50, 1, quest); globalstat(60, 2, "tide"); tide = 7; };"#;

#[test]
fn statistics_are_sent_when_they_change_and_again_after_a_load() {
    let body = "clientstat(20, 2, mana); clientstat(40, 3, tint); clientstat(300, 2, mana); self.think = late; self.nextthink = 2;";
    let folder = script(STATS, body);
    let mut rig = folder.play("test", "");
    assert!(rig.console.log.text().contains("statistic 300"));
    rig.run(1.0);
    for (field, value) in [("mana", "3"), ("tint", "0 0.25 -16777216"), ("quest", "find\n\"it\"")] {
        rig.set(rig.body(), field, value);
    }
    rig.run(1.0);
    let check = |rig: &crate::Rig| {
        let mut lines: Vec<&str> =
            rig.players[0].text.lines().filter(|line| line.starts_with("//")).collect();
        lines.sort_unstable();
        assert_eq!(lines, ["//st 41 0.25", "//st 42 -16777216", "//st 60 7", "//sts 50 \"find 'it'\""]);
        let mana = ServerMessage::UpdateStat { stat: 20, value: 3 };
        assert_eq!(rig.players[0].messages().filter(|message| *message == mana).count(), 1);
    };
    check(&rig);
    rig.load(&rig.server.save(&[]).unwrap()).unwrap();
    check(&rig);
}

#[test]
fn a_setting_of_the_game_code_keeps_the_consoles_value_through_a_load() {
    let folder = script(r#"var vector autocvar_wind = '1 2 3'; var string autocvar_motto = "old";"#, "");
    let mut rig = folder.play("test", "");
    let save = rig.server.save(&[]).unwrap();
    rig.console.variables.set("motto", "new", Source::Player);
    rig.load(&save).unwrap();
    assert_eq!(
        ["autocvar_wind", "autocvar_motto"].map(|name| rig.server.global(name).unwrap()),
        ["1 2 3", "new"]
    );
}

#[test]
fn game_code_hears_commands_first_and_passes_on_the_rest() {
    let code = r#"
        void(entity client, string line) clientcommand = #440;
        void(string line) SV_ParseClientCommand = {
            if (line == "wave") sprint(self, "waved;");
            else if (line != "notarget") clientcommand(self, line);
        };"#;
    let folder = script(code, "");
    let mut rig = folder.play("test", "");
    ["wave", "notarget", "god"].iter().for_each(|line| rig.players[0].command(line));
    rig.run(0.1);
    assert_eq!(rig.number(rig.body(), "flags") as i32 & (64 | 128), 64);

    // One that comes while the next level loads waits for the player.
    rig.console.queue("restart");
    rig.players[0].command("wave");
    rig.run(0.5);
    assert_eq!(rig.players[0].text.matches("waved;").count(), 2);
}

#[test]
fn a_multicast_reaches_those_it_is_meant_for_and_an_event_ends_its_packet() {
    let code = r#"
        void(vector origin, float to) multicast = #82; void(vector origin) te_teleport = #426;
        void(string text, vector origin, float to) tell = { WriteByte(4, 8); WriteString(4, text); multicast(origin, to); };
        void() cast = {
            msg_entity = nextent(world);
            tell("[all]", '0 0 0', 0); tell("[near]", '0 0 50', 5); tell("[far]", '1100 100 50', 5);
            WriteByte(4, 83); WriteByte(4, 1); multicast('0 0 0', 7);
            tell("[one]", '0 0 0', 7); te_teleport('1 2 3');
        };
        void() caster = { self.think = cast; self.nextthink = 2; };"#;
    let map = room().room(Brush::new([1000, 0, 0], [1200, 200, 200], "wall")).with_vis();
    let folder = Folder::with(code, map.entity(Entity::new("caster")));
    let mut rig = folder.start("test", "coop 1", 2).unwrap();
    rig.join().join().run(1.0);
    assert!(rig.players[0].text.ends_with("[all][near][one]"), "{}", rig.players[0].text);
    assert!(rig.players[1].text.ends_with("[all][near]"), "{}", rig.players[1].text);
    assert!(rig.players[0].packets.iter().any(|packet| packet.ends_with(b"[near]\0\x53\x01")));
    let splash = TempEntity::Point { effect: PointEffect::Teleport, origin: glam::vec3(1.0, 2.0, 3.0) };
    assert!(rig.players[1].messages().any(|message| message == ServerMessage::TempEntity(splash)));
}

#[test]
fn entities_are_found_by_any_field_and_copied() {
    let code = r#"
        entity(...) findfloat = #98, findchain = #402, findchainfloat = #403, findflags = #449, findchainflags = #450;
        entity(float number) edict_num = #459; float(entity e) num_for_edict = #512, wasfreed = #353;
        void(entity from, entity to) copyentity = #400;
        entity a, b;
        void(entity e) show = { for (; e; e = e.chain) dprint(ftos(num_for_edict(e))); dprint(" "); };"#;
    let body = r#"a = spawn(); b = spawn(); a.frags = 6; a.netname = "x"; a.enemy = self; copyentity(a, b); b.frags = 3;
        show(findfloat(world, frags, 3)); show(findfloat(world, enemy, self)); show(findflags(a, frags, 2));
        show(edict_num(5)); show(findchainflags(frags, 4)); show(findchainfloat(frags, 9)); show(findchain(netname, "x"));
        remove(a); dprint(ftos(wasfreed(a)), ftos(wasfreed(b)));"#;
    assert_eq!(printed(code, body), "5 4 5 5 4  54 10");
}

#[test]
fn boxes_and_throws_are_traced() {
    let code = "void(...) tracebox = #90, tracetoss = #64, changepitch = #63; .float pitch_speed;";
    let body = "tracebox('0 0 100', '-16 -16 -24', '16 16 32', '0 0 -100', 1, self); dprint(vtos(trace_endpos));
        self.origin = '0 0 110'; self.velocity = '200 0 0'; tracetoss(self, world); dprint(vtos(trace_endpos), vtos(self.origin));
        self.idealpitch = 350; self.pitch_speed = 5.625; changepitch(self); dprint(ftos(self.angles_x));";
    assert_eq!(printed(code, body), "'  0.0   0.0  24.0''100.0   0.0   0.0''  0.0   0.0 110.0'354.4");
}

#[test]
fn the_nearest_surface_tells_its_texture_and_shape() {
    let code = r#"
        float(...) getsurfacenumpoints = #434, getsurfacenearpoint = #438; string(...) getsurfacetexture = #437;
        vector(...) getsurfacepoint = #435, getsurfacenormal = #436, getsurfaceclippedpoint = #439;
        void(vector at) show = {
            local float face; face = getsurfacenearpoint(world, at);
            dprint(getsurfacetexture(world, face), ftos(getsurfacenumpoints(world, face) > 2));
            dprint(vtos(getsurfacenormal(world, face) + '0 0 0'), vtos(getsurfaceclippedpoint(world, face, at)), "\n");
        };
        void() asker = {
            show('10 20 990'); show('30 40 5'); show('0 0 500');
            dprint(ftos(getsurfacepoint(world, getsurfacenearpoint(world, '0 0 999'), 1) * '0 0 1'));
        };"#;
    let hall = Brush::new([-512, -512, 0], [512, 512, 1000], "wall").side(Side::Top, "roof");
    let map = MapBuilder::new().room(hall).entity(Entity::new("asker"));
    let text = Folder::with(code, map).start("test", "", 1).unwrap().console.log.text().replace(' ', "");
    let wanted = [
        "roof1'0.00.0-1.0''10.020.01000.0'",
        "wall1'0.00.01.0''30.040.00.0'",
        "0'0.00.00.0''0.00.00.0'",
        "1000",
    ];
    assert_eq!(text.lines().collect::<Vec<_>>(), wanted);
}

#[test]
fn light_styles_past_the_classic_ones_reach_the_client_and_survive_a_save() {
    let code = r#"void() late = { lightstyle(100, "b"); lightstyle(1023, "c"); };"#;
    let folder = script(code, "self.think = late; self.nextthink = 2;");
    let mut rig = folder.play("test", "");
    rig.run(1.0);
    rig.load(&rig.server.save(&[]).unwrap()).unwrap();
    let high = |message| match message {
        ServerMessage::LightStyle { style: style @ 64.., pattern } => Some(format!("{style}{pattern}")),
        _ => None,
    };
    assert_eq!(rig.players[0].messages().filter_map(high).collect::<Vec<_>>(), ["100b", "1023c"]);
}

const EFFECTS: &str = r#"
    float(string name) particleeffectnum = #335; void(...) trailparticles = #336; void(...) pointparticles = #337;
    .float traileffectnum; float early;
    void() show = {
        pointparticles(early, '1 2 3.5');
        pointparticles(particleeffectnum("late"), '1 2 3', '0 0 -9', 4);
        pointparticles(particleeffectnum(""), '1 2 3', '0 0 0', 1);
        trailparticles(early, self, '0 0 0', '8 0 0');
        trailparticles(self, early, '0 0 0', '0 8 0');
        self.nextthink = time + 1;
    };"#;

#[test]
fn named_effects_reach_the_client_after_their_names_and_keep_their_numbers_through_a_load() {
    use glam::Vec3;
    use temblor_net::EffectMessage::{Follow, Name, Point, Trail};
    let folder =
        script(EFFECTS, r#"early = particleeffectnum("early"); self.think = show; self.nextthink = 2;"#);
    let mut rig = folder.play("test", "");
    let check = |rig: &mut crate::Rig| {
        rig.run(1.0);
        let heard = rig.players[0].messages().filter_map(|message| match message {
            ServerMessage::Effect(effect) => Some(effect),
            _ => None,
        });
        let expected = [
            Name { effect: 1, name: "early".into() },
            Name { effect: 2, name: "late".into() },
            Point { effect: 1, origin: Vec3::new(1.0, 2.0, 3.5), velocity: Vec3::ZERO, count: 1 },
            Point { effect: 2, origin: Vec3::new(1.0, 2.0, 3.0), velocity: Vec3::Z * -9.0, count: 4 },
            Trail { effect: 1, start: Vec3::ZERO, end: Vec3::X * 8.0 },
            Trail { effect: 1, start: Vec3::ZERO, end: Vec3::Y * 8.0 },
        ];
        assert_eq!(heard.collect::<Vec<_>>(), expected);
    };
    check(&mut rig);
    rig.load(&rig.server.save(&[]).unwrap()).unwrap();
    check(&mut rig);

    let follows = |rig: &mut crate::Rig, effect| {
        rig.set(rig.body(), "traileffectnum", effect);
        rig.players[0].packets.clear();
        rig.run(3.0 * rig.tick_length);
        rig.players[0]
            .messages()
            .filter(|message| matches!(message, ServerMessage::Effect(Follow { effect: 2, entity: 1 })))
            .count()
    };
    assert_eq!([follows(&mut rig, 2), follows(&mut rig, 0)], [3, 0]);
}

#[test]
fn game_code_hears_of_named_effects_only_while_effects_are_on() {
    let body = r#"dprint(ftos(checkextension("dp_sv_pointparticles") + 2 * checkextension("FRIK_FILE")));"#;
    let folder = script("float(string name) checkextension = #99;", body);
    let answers = ["", "r_preset enhanced", "r_preset realtime; r_effects 0", "r_effects 1"]
        .map(|settings| folder.start("test", settings, 1).unwrap().console.log.text().trim().to_owned());
    assert_eq!(answers, ["2", "3", "2", "3"]);
}
