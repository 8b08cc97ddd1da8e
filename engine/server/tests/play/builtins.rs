//! What game code may ask of the engine, and what happens when it asks wrongly.

use temblor_console::Source;
use temblor_testkit::{Entity, TestGame};

use crate::{Folder, failure, printed, room, script};

#[test]
fn a_long_loop_ends_and_an_endless_one_gives_a_stack_trace() {
    assert_eq!(printed("float i;", "while (i < 1000000) i = i + 1; dprint(ftos(i));"), "1000000");
    let error =
        failure(script("void() spin = { while (1) vlen('1 2 3'); };", "spin();").start("test", "", 1));
    let lines: Vec<&str> = error.lines().map(|line| line.split(" (").next().unwrap()).collect();
    assert_eq!(lines, ["game code: runaway loop", "  in spin", "  in script"]);
}

#[test]
fn each_misuse_has_its_own_message() {
    let code = r#"
        void() unheard_of = #4321;
        void() late_precache = { precache_sound("late.wav"); };
        void() write_world = { world.health = 1; };
        void() bounce = { self = other; walkmove(0, 0); };
        void() walk = { walkmove(0, 0); };
        void(void() what) later = { self.think = what; self.nextthink = time; };
        void() recurse = {
            local entity pad;
            pad = spawn(); pad.solid = SOLID_TRIGGER; pad.touch = bounce; setorigin(pad, '0 0 99');
            self.solid = SOLID_BBOX; self.flags = FL_FLY; setorigin(self, '0 0 99'); later(walk);
        };"#;
    let cases = [
        (r#"error("too ", "bad\n");"#, "too bad"),
        ("unheard_of();", "no builtin #4321 (unheard_of)"),
        (r#"setmodel(self, "progs/other.mdl");"#, "\"progs/other.mdl\" was not precached"),
        (r#"precache_model("progs/other.mdl");"#, "progs/other.mdl: not found"),
        ("later(late_precache);", "only be precached in a spawn function"),
        ("later(write_world);", "assignment to the world"),
        ("self.nextthink = time;", "null function for edict 3 (script)"),
        ("self.movetype = 77;", "cannot have movetype 77"),
        ("setsize(self, '1 1 1', '0 0 0');", "inside out"),
        (r#"stuffcmd(self, "hello");"#, "not a client"),
        ("WriteByte(9, 0);", "no message destination 9"),
        ("while (1) spawn();", "too many entities"),
        (r#"while (1) localcmd("a command that never ends ");"#, "too long"),
        ("recurse();", "stack overflow"),
    ];
    let choices: String = cases
        .iter()
        .enumerate()
        .map(|(n, (body, _))| format!("if (cvar(\"temp1\") == {n}) {{ {body} }}\n"))
        .collect();
    let folder = script(code, &choices);
    for (n, (_, message)) in cases.iter().enumerate() {
        let error = failure(folder.start("test", &format!("temp1 {n}"), 1));
        assert!(error.contains(message), "wanted {message:?} in {error:?}");
    }
}

#[test]
fn small_slips_are_reported_and_the_game_goes_on() {
    let body = r#"sound(self, 0, "absent.wav", 1, 1); lightstyle(1024, "a"); remove(world); objerror("odd"); dprint("on we go");"#;
    let rig = script("", body).play("test", "");
    let log = rig.console.log.text();
    assert!(
        ["absent.wav", "no style 1024", "Removing an entity: odd", "on we go"]
            .iter()
            .all(|part| log.contains(part)),
        "{log}"
    );
    assert!(rig.server.find("script").is_empty());
}

#[test]
fn a_removed_edict_keeps_most_fields_and_rests_before_it_is_used_again() {
    let code = r#"
        entity gone;
        void() report = { dprint(ftos(spawn() == gone)); };
        void() again = { report(); self.think = report; self.nextthink = time + 0.3; };
        void() drop = {
            gone = spawn(); gone.health = 7; gone.frame = 3; remove(gone);
            dprint(ftos(gone.health), ftos(gone.frame), " ");
            self.think = again; self.nextthink = time + 0.3;
        };"#;
    let body =
        "gone = spawn(); remove(gone); report(); dprint(\" \"); self.think = drop; self.nextthink = 3;";
    let mut rig = script(code, body).start("test", "", 1).unwrap();
    rig.run(3.0);
    assert_eq!(rig.console.log.text().trim(), "1 70 01");
}

#[test]
fn random_numbers_lie_strictly_between_the_ends_and_spread_evenly() {
    let body = "for (i = 0; i < 200000; i = i + 1) { r = random(); if (r <= 0 || r >= 1) error(\"end\"); low = low + (r < 0.25); }
        dprint(ftos(rint(low / 2000)));";
    assert_eq!(printed("float i, r, low;", body), "25");
}

#[test]
fn the_rereleases_builtins_bind_by_name() {
    let code = r#"
        void(...) ex_bprint = #0;
        float() ex_finaleFinished = #0;
        float(string name) checkextension = #99;
        float(string name) checkcommand = #294;
        void() speak = {
            ex_bprint(ftos(ex_finaleFinished()), ftos(checkextension("FTE_SV_POINTPARTICLES")));
            ex_bprint(ftos(checkextension("FTE_QC_CHECKCOMMAND")), ftos(checkcommand("echo")), ftos(checkcommand("skill")));
        };"#;
    let mut rig = script(code, "self.think = speak; self.nextthink = 2;").play("test", "");
    rig.run(1.0);
    assert!(rig.players[0].text.ends_with("00113"), "{}", rig.players[0].text);
}

#[test]
fn variables_flow_both_ways() {
    let body = r#"cvar_set("sv_gravity", "100"); localcmd("temp1 "); localcmd("5\n"); dprint(ftos(cvar("SV_GRAVITY") + cvar("nothing")));"#;
    let mut rig = script("var float autocvar_boost = 3;", body).start("test", "", 1).unwrap();
    assert_eq!(rig.console.variables.find_number("boost"), Some(3.0));
    rig.console.variables.set("boost", "4", Source::Player);
    rig.run(0.1);
    assert_eq!(rig.console.log.text().trim(), "100");
    assert_eq!(rig.console.variables.find_number("temp1"), Some(5.0));
    assert_eq!(rig.server.global("autocvar_boost").unwrap(), "4");
}

#[test]
fn a_local_command_needs_no_line_break() {
    let code = r#"void() later = { localcmd("saved1 7"); };"#;
    let body = r#"localcmd("temp1 1\ntemp1 "); localcmd("5"); self.think = later; self.nextthink = 2;"#;
    let mut rig = script(code, body).play("test", "");
    rig.run(1.0);
    assert_eq!(
        ["temp1", "saved1"].map(|name| rig.console.variables.find_number(name)),
        [Some(5.0), Some(7.0)]
    );
}

#[test]
fn monsters_notice_only_a_living_player_in_a_room_that_they_may_see() {
    let code = "void() look = { self.enemy = checkclient(); self.nextthink = time + 0.1; };
        void() watcher = { self.think = look; self.nextthink = time + 0.1; };";
    let sealed = temblor_testkit::Brush::new([1000, 0, 0], [1200, 200, 200], "wall");
    let watchers = [[300, 0, 50], [1100, 100, 50]].map(|place| Entity::new("watcher").at(place));
    let map = watchers.into_iter().fold(room().room(sealed).with_vis(), |map, watcher| map.entity(watcher));
    let mut rig = Folder::with(code, map).play("test", "");
    let enemies = |rig: &mut crate::Rig| {
        rig.run(0.5);
        rig.server.find("watcher").iter().map(|&watcher| rig.number(watcher, "enemy")).collect::<Vec<_>>()
    };
    assert_eq!(enemies(&mut rig), [1.0, 0.0]);
    rig.set(rig.body(), "health", 0);
    assert_eq!(enemies(&mut rig), [0.0, 0.0]);
}

#[test]
fn aim_tips_toward_a_target_only_when_assisted() {
    let body = "e = spawn(); e.solid = SOLID_BBOX; e.takedamage = DAMAGE_AIM; setsize(e, '-8 -8 -8', '8 8 8');
        setorigin(e, '400 0 200'); setorigin(self, '0 0 100'); makevectors('0 0 0'); dprint(vtos(aim(self, 1000) * 100));";
    let folder = script("entity e;", body);
    let aimed = |settings| folder.start("test", settings, 1).unwrap().console.log.text();
    assert!(aimed("").starts_with("'100.0   0.0"));
    assert_eq!(aimed("sv_aim 0.93").trim(), "' 97.0   0.0  24.3'");
}

#[test]
fn a_monster_finds_its_way_round_a_pillar() {
    let code = "void() go = { movetogoal(10); self.nextthink = time + 0.1; };
        void() walker = {
            self.solid = SOLID_SLIDEBOX; self.movetype = MOVETYPE_STEP; self.yaw_speed = 45;
            setsize(self, '-16 -16 -24', '16 16 32'); droptofloor();
            self.goalentity = self.enemy = find(world, classname, \"info_player_start\");
            setorigin(self.enemy, self.enemy.origin);
            self.think = go; self.nextthink = time + 0.1;
        };";
    let pillar = temblor_testkit::Brush::new([150, -48, 0], [200, 48, 512], "wall");
    let map = room().brush(pillar).entity(Entity::new("walker").at([400, 0, 30]));
    let mut rig = Folder::with(code, map).start("test", "", 1).unwrap();
    let walker = rig.server.find("walker")[0];
    rig.run_until("the walker arrives", |rig| rig.origin(walker).truncate().length() < 45.0);
}

#[test]
fn missing_or_foreign_game_code_is_named() {
    let folder = Folder(TestGame::new());
    folder.0.add("progs.dat", [7; 100]);
    assert!(failure(folder.start("start", "", 1)).starts_with("progs.dat: it is version"));
    folder.0.remove("progs.dat");
    assert_eq!(failure(folder.start("start", "", 1)), "progs.dat: not found");
}
