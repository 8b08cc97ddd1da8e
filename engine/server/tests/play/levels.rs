//! Spawning a map's entities, and going from level to level.

use glam::vec3;
use temblor_console::{Args, Source};
use temblor_server::ServerCommand;
use temblor_testkit::{Brush, Entity};

use crate::{Folder, Rig, failure, room, script};

fn rejoin(rig: &mut Rig) {
    rig.run(0.2);
    assert!(rig.players[0].is_playing);
}

#[test]
fn the_exit_keeps_what_the_player_has_and_a_restart_goes_back_to_the_arrival() {
    let folder = Folder::standard();
    let mut rig = folder.play("start", "");
    rig.players[0].input.forward = 400;
    rig.run_until("the next map", |rig| rig.server.map() == "end");
    rig.players[0].input.forward = 0;
    rejoin(&mut rig);
    assert!(rig.players[0].text.ends_with("reconnect\nentered end with 35 shells\n"));
    rig.set(rig.body(), "ammo_shells", 1);
    rig.players[0].command("kill");
    rejoin(&mut rig);
    assert_eq!(rig.number(rig.body(), "ammo_shells"), 35.0);
}

#[test]
fn serverflags_pass_on_but_a_restart_undoes_this_levels() {
    let folder = script("", "serverflags = serverflags * 2 + 1;");
    let mut rig = folder.play("test", "");
    rig.server.change_level("test", &mut rig.console, &rig.assets).unwrap();
    assert_eq!(rig.server.global("serverflags").unwrap(), "3");
    rig.server.restart(&mut rig.console, &rig.assets).unwrap();
    assert_eq!(rig.server.global("serverflags").unwrap(), "3");
}

#[test]
fn an_exit_to_a_missing_map_leaves_the_level_running_and_its_name_stays_one_word() {
    let code = "void() leave = { changelevel(self.message); self.nextthink = time + 0.01; };
        void() trapdoor = { self.think = leave; self.nextthink = 2; };";
    let folder = Folder::with(
        code,
        room().entity(Entity::new("trapdoor").key("message", r"no where; temp1 1\ntemp1 2")),
    );
    let mut rig = folder.play("test", "");
    let errors: Vec<String> =
        (0..72 * 4).filter_map(|_| rig.tick().err()).map(|error| error.to_string()).collect();
    assert_eq!(errors, ["maps/no where; temp1 1 temp1 2.bsp: not found"; 2]);
    assert_eq!(rig.console.variables.find_number("temp1"), Some(0.0));
    assert!(rig.players[0].is_playing && !rig.players[0].text.contains("reconnect"));
}

#[test]
fn skill_deathmatch_and_nomonsters_choose_the_entities() {
    let map = [256, 512, 1024, 2048]
        .iter()
        .fold(room(), |map, flag| map.entity(Entity::new("monster_x").key("spawnflags", flag)));
    let folder = Folder::with("void() monster_x = {};", map);
    let flags_left = |settings| {
        let rig = folder.start("test", settings, 1).unwrap();
        rig.server
            .find("monster_x")
            .iter()
            .map(|&monster| rig.number(monster, "spawnflags") as i32)
            .collect::<Vec<_>>()
    };
    assert_eq!(flags_left("skill -4"), [512, 1024, 2048]);
    assert_eq!(flags_left("skill 0.6"), [256, 1024, 2048]);
    assert_eq!(flags_left("skill 9"), [256, 512, 2048]);
    assert_eq!(flags_left("deathmatch 1"), [256, 512, 1024]);
    assert_eq!(flags_left("deathmatch 1; coop 1"), [256, 1024, 2048]);
    assert_eq!(flags_left("nomonsters 1"), [0; 0]);
}

#[test]
fn entity_text_is_read_as_quake_reads_it() {
    let thing = [
        ("angle", "90"),
        ("light", "200x"),
        ("_health", "5"),
        ("unknown", "1"),
        ("movedir", "1 2"),
        ("message", r"a\nb\qc"),
    ];
    let thing = thing.iter().fold(Entity::new("thing"), |entity, (key, value)| entity.key(key, value));
    let map = room().entity(thing).brush_entity(
        Entity::new("func_novel").at([1, 2, 3]),
        [Brush::new([100, 0, 0], [116, 16, 16], "wall")],
    );
    let mut rig =
        Folder::with(".float light_lev, _health; void() thing = {};", map).start("test", "", 1).unwrap();
    let thing = rig.server.find("thing")[0];
    let fields = ["angles", "light_lev", "_health", "movedir", "message"]
        .map(|name| rig.server.field(thing, name).unwrap());
    assert_eq!(fields, ["0 90 0", "200", "0", "1 2 0", "a\nb\\c"]);

    let [novel] = rig.server.unspawned() else { panic!("{:?}", rig.server.unspawned()) };
    assert_eq!((&novel.model, novel.origin), (&"*1".into(), vec3(1.0, 2.0, 3.0)));
    assert!(rig.console.log.text().contains("No spawn function for \"func_novel\""));

    for (command, line) in
        [(ServerCommand::Edict, format!("edict {}", thing.number())), (ServerCommand::EdictCount, "".into())]
    {
        rig.server.command(command, &Args::parse(line, Source::Player), &mut rig.console);
    }
    assert!(["light_lev       200", "    4 in use"].iter().all(|part| rig.console.log.text().contains(part)));
}

#[test]
fn a_map_that_names_a_missing_function_is_refused() {
    let folder = Folder::with("", room().entity(Entity::new("item_shells").key("use", "nothing")));
    assert_eq!(
        failure(folder.start("test", "", 1)),
        "maps/test.bsp: entity 2: the game code has no function \"nothing\""
    );
}
