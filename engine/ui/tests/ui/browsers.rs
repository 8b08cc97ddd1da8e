use temblor_client::stat;
use temblor_console::Key;
use temblor_testkit::{Brush, Entity, MapBuilder, Raster, TestGame};
use temblor_ui::GameChoice;

use crate::rig::{Rig, smooth_glyphs};

const ENTER: Key = Key::ENTER;
const DOWN: Key = Key::DOWNARROW;
const UP: Key = Key::UPARROW;

#[test]
fn any_save_can_be_found_loaded_and_deleted() {
    let mut rig = Rig::idle();
    rig.run("menu_load");
    assert!(rig.shows("no saved games"));
    (0..400).for_each(|number| rig.add_save(&format!("s{number}"), "The start"));
    rig.add_save("odd; quit", "The end   kills:  1/  2");
    rig.run("menu_load");
    rig.press(&[UP]);
    assert!(rig.shows("odd; quit, 2 hours ago") && rig.shows("Hard on start, Time 1:01, Kills 1/2"));
    rig.press(&[ENTER]);
    assert_eq!(rig.commands(), ["load \"odd; quit.sav\""]);

    rig.run("menu_load");
    rig.type_in("START s399");
    rig.press(&[Key::DEL, ENTER]);
    assert!(rig.commands().is_empty());
    rig.press(&[Key::DEL, UP, ENTER]);
    assert_eq!(rig.commands(), ["deletesave \"s399.sav\""]);
    rig.saves.remove(399);
    assert!(rig.shows("Nothing matches"));
}

#[test]
fn saving_takes_a_free_name_asks_before_replacing_and_says_why_it_cannot() {
    let mut rig = Rig::playing();
    ["autosave/start", "S0", "s2"].into_iter().for_each(|name| rig.add_save(name, "x"));
    rig.run("menu_save");
    assert!(!rig.shows("Autosave"));
    rig.press(&[ENTER]);
    assert_eq!(rig.commands(), ["save \"s1\""]);
    rig.run("menu_save");
    rig.press(&[DOWN, ENTER]);
    assert!(rig.shows("Save over S0?") && rig.commands().is_empty());
    rig.press(&[ENTER]);
    assert_eq!(rig.commands(), ["save \"S0\""]);
    rig.set_stat(stat::HEALTH, 0);
    rig.run("menu_save");
    assert!(rig.shows("you are dead"));
    rig.press(&[ENTER]);
    assert!(rig.commands().is_empty());
}

#[test]
fn maps_are_listed_by_title_with_a_mods_first_and_started_at_a_skill() {
    let room = || MapBuilder::new().room(Brush::new([0; 3], [128; 3], "wall"));
    let titled = |title| {
        room().world_key("message", title).entity(Entity::new("info_player_start").at([64; 3])).build().bsp
    };
    let game = TestGame::empty();
    let pak = temblor_testkit::pak(&[("readme", &b"first"[..]), ("maps/a.bsp", &titled("Base"))]);
    game.add("pak0.pak", pak).add("maps/b_box.bsp", room().build().bsp).add("maps/cut.bsp", "junk");
    game.add_to("jam", "maps/m10; quit.bsp", titled("Ten\\nlines")).add_to("jam", "maps/M9.BSP", titled(""));
    game.add_to("jam", "maps/m9.tga", Raster::flat([3, 2], [9, 8, 7]).tga());
    game.add_to("jam", "maps/extra/start.bsp", titled("Deep")).add_to(
        "jam",
        "maps/extra/rock.bsp",
        room().build().bsp,
    );
    let mut rig = Rig::with(game, &["jam"]);
    rig.run("menu_maps");
    rig.wait_for(|rig| rig.shows("cut"));
    assert_eq!(
        rig.rows()[2..12],
        ["M9", "M9", "Ten lines", "m10; quit", "Deep", "extra/start", "Base", "a", "cut", "cut"]
    );
    let is_picture = |image: &temblor_canvas::Image| image.bytes().starts_with(&[9, 8, 7]);
    rig.wait_for(|rig| rig.draw().quads().filter(|quad| quad.image.is_some_and(is_picture)).count() == 1);

    rig.type_in("ten\n");
    rig.press(&[DOWN, ENTER]);
    assert_eq!(
        (rig.commands(), rig.value("skill")),
        (vec!["disconnect".into(), "map \"m10; quit\"".into()], "2".into())
    );
}

#[test]
fn demos_are_listed_from_their_folders_and_a_game_is_not_left_unasked() {
    let game = TestGame::empty();
    game.add("demo1.dem", "junk").add("autodemos/start_0000.DEM", "junk");
    let mut rig = Rig::with(game, &[]).started();
    rig.run("menu_demos");
    rig.wait_for(|rig| rig.shows("demo1"));
    rig.click_on("start_0000");
    assert!(rig.shows("Watch this demo?") && rig.commands().is_empty());
    rig.click_on("Yes");
    assert_eq!(rig.commands(), ["playdemo \"autodemos/start_0000.dem\""]);
}

#[test]
fn the_games_menu_lists_filters_asks_and_says_how_to_get_more() {
    let mut rig = Rig::playing();
    let choice = |name: &str, is_mod| GameChoice {
        name: name.into(),
        place: "/jeux/vidéo".into(),
        is_mod,
        is_current: !is_mod,
        picture: None,
    };
    rig.games = vec![choice("Quake", false), choice("my mod+", true)];
    rig.press(&[Key::ESCAPE, DOWN, DOWN, DOWN, ENTER]);
    assert!(rig.shows("Playing now") && rig.shows("my mod+"));
    assert_eq!(smooth_glyphs(&rig.draw()).len(), 2 * "/jeux/vidéo".chars().count());
    rig.press(&[UP, ENTER]);
    assert!(rig.shows("Steam") && rig.shows("LibreQuake"));
    rig.press(&[Key::ESCAPE]);
    rig.clipboard.0 = "MOD+\n".into();
    rig.chord(Key::SHIFT, Key::INS);
    rig.press(&[ENTER]);
    assert!(rig.shows("Change the game?") && rig.commands().is_empty());
    rig.type_in("y");
    assert_eq!(rig.commands(), ["games 2"]);
}
