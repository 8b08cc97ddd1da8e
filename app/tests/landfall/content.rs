//! The game code, the maps, the editor's definitions and the demos agree with each other and with the files.

use std::collections::BTreeSet;
use std::fs;

use temblor_client::stat;
use temblor_formats::entities;
use temblor_net::{DemoReader, Protocol, Reader};

use crate::game::{Game, folder};

fn read(path: &str) -> String {
    fs::read_to_string(folder().join(path)).unwrap()
}

/// Every file of the game code, joined.
fn game_code() -> String {
    let list = read("qc/progs.src");
    list.lines().filter(|line| line.ends_with(".qc")).map(|name| read(&format!("qc/{name}"))).collect()
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split('"').skip(1).step_by(2))
}

/// The classes of the FGD that a map can hold.
fn editor_classes() -> BTreeSet<String> {
    let fgd = read("trenchbroom/Landfall.fgd");
    let heads = fgd.lines().filter(|line| line.starts_with("@PointClass") || line.starts_with("@SolidClass"));
    heads.map(|line| line.split(" = ").nth(1).unwrap().split(' ').next().unwrap().to_owned()).collect()
}

/// These are gone from a compiled map.
fn is_for_the_compiler(class: &str) -> bool {
    class.starts_with("func_detail") || class == "func_group"
}

#[test]
fn the_editor_offers_exactly_the_entities_that_the_game_code_spawns() {
    let code = game_code();
    // A spawn function is one that only the engine calls, by a name in the maps' lower case.
    let is_unmentioned = |name: &&str| {
        let words = code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(|line| line.split('"').step_by(2));
        words
            .flat_map(|part| part.split(|c: char| c != '_' && !c.is_alphanumeric()))
            .filter(|word| word == name)
            .count()
            == 1
    };
    let functions: BTreeSet<_> =
        code.lines().filter_map(|line| Some(line.strip_prefix("void ")?.split_once("()")?.0)).collect();
    let offered = editor_classes();
    for class in offered.iter().filter(|class| !is_for_the_compiler(class)) {
        assert!(functions.contains(class.as_str()), "{class} has no spawn function");
    }
    let is_class = |name: &&str| name.chars().all(|c| c == '_' || c.is_ascii_lowercase()) && *name != "main";
    for name in functions.into_iter().filter(is_class).filter(is_unmentioned) {
        assert!(offered.contains(name), "{name} is not in the FGD, and nothing calls it");
    }
}

#[test]
fn the_maps_use_only_classes_and_keys_that_the_editor_offers_and_all_of_them_spawn() {
    let (fgd, offered) = (read("trenchbroom/Landfall.fgd"), editor_classes());
    for name in ["start", "horde"] {
        let source = read(&format!("maps/{name}.map"));
        for class in source
            .lines()
            .filter(|line| line.starts_with("\"classname\""))
            .flat_map(|line| quoted(line).skip(1))
        {
            assert!(offered.contains(class) || class == "func_group", "{name}: {class}");
        }
        let game = Game::on_map(name);
        assert!(game.server().unwrap().unspawned().is_empty());
        let map = game.assets().map(&format!("maps/{name}.bsp")).unwrap();
        for (key, _) in entities::parse(&map.entities).unwrap().iter().flat_map(|entity| &entity.pairs) {
            let is_automatic = key.starts_with(b"_")
                || ["classname", "origin", "model", "mapversion"].iter().any(|own| own == key);
            assert!(is_automatic || fgd.contains(&format!(" {key}(")), "{name}: the key {key}");
        }
    }
}

#[test]
fn every_model_and_sound_that_is_named_exists_and_is_precached() {
    let (code, fgd) = (game_code(), read("trenchbroom/Landfall.fgd"));
    let mut game = Game::on_map("start");
    game.run("save files");
    // A save lists what the level has precached.
    let precached = fs::read_to_string(game.home().join("game/files.sav")).unwrap();
    let is_file = |name: &&str| [".wav", ".mdl", ".spr"].iter().any(|extension| name.ends_with(extension));
    for name in quoted(&code).chain(quoted(&fgd)).filter(is_file) {
        let path = if name.ends_with(".wav") { format!("sound/{name}") } else { name.to_owned() };
        assert!(game.assets().files.rank_of(&path).is_some(), "there is no {path}");
        assert!(precached.contains(name) || name.starts_with("ambience/"), "{name} is not precached");
    }
}

#[test]
fn the_attract_demo_plays_behind_the_menu_and_shows_a_fight() {
    let mut game = Game::new("");
    game.wait_for(1.0, |game| game.client.status().demo && game.map() == "start");
    assert!(!game.wants_mouse());
    game.wait_for(60.0, |game| game.client.status().stat(stat::KILLED_MONSTERS) >= 5);
}

#[test]
fn the_horde_demo_shows_hundreds_of_enemies() {
    let mut game = Game::new("+playdemo horde");
    game.play(3.0);
    assert!(game.frame().scene.models.len() > 300);
}

#[test]
fn the_demos_are_in_a_protocol_that_other_engines_play() {
    for name in ["demo1", "horde"] {
        let mut demo = DemoReader::new(fs::read(folder().join(format!("game/{name}.dem"))).unwrap()).unwrap();
        let mut reader = Reader::new(demo.next_block().unwrap().packet, Protocol::NetQuake);
        while reader.message().unwrap().is_some() {}
        assert_eq!(reader.protocol(), Protocol::FitzQuake, "{name}");
    }
}

#[test]
fn the_attract_demo_pans_more_finely_than_its_protocol() {
    let mut demo = DemoReader::new(fs::read(folder().join("game/demo1.dem")).unwrap()).unwrap();
    let yaws: Vec<_> = std::iter::from_fn(|| Some(demo.next_block()?.view_angles.y)).take(150).collect();
    let is_fine = |pair: &&[f32]| (0.01..1.0).contains(&(pair[1] - pair[0]).abs());
    assert!(yaws.windows(2).filter(is_fine).count() > 50, "{yaws:?}");
}
