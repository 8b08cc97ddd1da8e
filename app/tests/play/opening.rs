//! `temblor PATH`, and dropping files on the window.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use temblor_assets::Hud;
use temblor_assets::discovery::Environment;
use temblor_testkit::{TestGame, pak, palette};
use temblor_ui::Focus;
use tempfile::{TempDir, tempdir};

use crate::demos::recorded;
use crate::finding::{quake, with_gog};
use crate::rig::Rig;

fn map(title: &str) -> Vec<u8> {
    TestGame::end_map().world_key("message", title).build().bsp
}

fn put(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The game folders, without the marks of their places.
fn layers(rig: &Rig) -> String {
    let games = rig.assets().files.folders().games.iter();
    games.map(|name| name.split('@').next().unwrap()).collect::<Vec<_>>().join(" ")
}

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).map_or(1, |entries| entries.flatten().map(|entry| count_files(&entry.path())).sum())
}

#[test]
fn a_path_inside_a_game_brings_that_game_and_mod() {
    let game = quake();
    game.add_to("My Mod", "Maps/deep/Tower.BSP", map("Tower")).add_to("My Mod", "maps/hall.bsp", map("Hall"));
    game.add_to("My Mod", "run.dem", recorded(&game, "end"));
    game.add_to("packed", "PAK0.PAK", pak(&[("maps/a.bsp", &map("Packed"))])).add_to(
        "packed",
        "maps/a.bsp",
        map("Loose"),
    );
    for (path, expected, title) in [
        ("", "id1", "Game: Quake"),
        ("id1", "id1", "Game: Quake"),
        ("id1/maps/end.bsp", "id1", "entered end"),
        ("id1/../My Mod", "id1 My Mod", "Hall"),
        ("My Mod/Maps/deep/Tower.BSP", "id1 My Mod", "Tower"),
        ("My Mod/run.dem", "id1 My Mod", "entered end"),
        ("packed/PAK0.PAK", "id1 packed", "Packed"),
        ("packed/maps/a.bsp", "id1 packed a.bsp", "Loose"),
    ] {
        let mut rig = Rig::on(Environment::default(), &[game.base().join(path).as_ref()]);
        rig.play(0.1);
        assert!(
            layers(&rig) == expected && rig.console.log.text().contains(title),
            "{path}: {}",
            rig.console.log.text()
        );
        assert_eq!(rig.ui.focus() == Focus::Menu, rig.map().is_empty());
    }
}

#[test]
fn a_loose_map_brings_its_namesakes_and_nothing_else_and_its_name_stays_text() {
    let (game, folder) = (quake(), tempdir().unwrap());
    let name = if cfg!(unix) { "a\"; quit; é" } else { "a; quit; é" };
    let file = put(&folder, &format!("{name}.BSP"), map("First"));
    put(&folder, &format!("{name}.ent"), TestGame::end_map().world_key("message", "Second").build().entities);
    put(&folder, "start.bsp", "another download");
    let mut rig = Rig::on(with_gog(&[&game]), &[file.as_ref(), "+skill".as_ref(), "2".as_ref()]);
    assert!(rig.console.log.text().contains("Second") && !rig.wants_to_quit(), "{}", rig.console.log.text());
    assert_eq!(rig.number("skill"), 2.0);
    assert!(rig.run("changelevel start").contains("entered start"));

    let file = put(&folder, "draft.bsp", map("Draft"));
    rig.drop_file(file);
    assert!(rig.drop_on(&put(&folder, "draft.txt", "")).contains("Draft"));
    put(&folder, "draft.bsp", map("Compiled again"));
    assert!(rig.run("restart").contains("Compiled again"));
}

#[test]
fn downloads_play_without_a_write_to_the_game_and_stay_in_the_menu() {
    let (game, folder, bsp) = (quake(), tempdir().unwrap(), map("Downloaded"));
    game.add_to("Quoth", "progs/x", "");
    let (packed, before) =
        (pak(&[("maps/b_box.bsp", &bsp), ("maps/jam_start.bsp", &bsp)]), count_files(game.base()));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    // Landfall yields to Quake.
    rig.run("games 3");
    for (name, bytes, expected, first) in [
        ("Bare.ZIP", zip(&[("BARE.BSP", &bsp), ("bare.txt", b"")]), "id1 bare.zip", "BARE"),
        (
            "maps.zip",
            zip(&[("maps/m2.bsp", &bsp), ("maps/m1.bsp", &bsp), ("gfx/palette.lmp", &[9; 768])]),
            "id1 maps.zip",
            "m1",
        ),
        ("for.zip", zip(&[("quoth/maps/q.bsp", &bsp)]), "id1 Quoth for.zip", "q"),
        ("jam.zip", zip(&[("jam/PAK0.PAK", &packed)]), "id1 jam.zip", "jam_start"),
        ("jam.pak", packed.clone(), "id1 jam.pak", "jam_start"),
        ("elsewhere/maps/e.bsp", bsp.clone(), "id1 e.bsp", "e"),
    ] {
        let log = rig.drop_on(&put(&folder, name, bytes));
        assert_eq!([layers(&rig), rig.map()], [expected, first], "{log}");
    }
    put(&folder, "elsewhere/gfx/env/sky_up.tga", "");
    for path in ["elsewhere", "elsewhere/maps", "elsewhere/maps/e.bsp"] {
        rig.drop_on(&folder.path().join(path));
        assert_eq!([layers(&rig), rig.map()], ["id1 elsewhere", "e"]);
    }
    rig.relaunch_with(&[folder.path().join("maps.zip").as_ref(), "+map".as_ref(), "m2".as_ref()]);
    assert!(rig.map() == "m2" && rig.run("save quick").contains("Saved"));

    drop(folder);
    rig.relaunch_with(&[]);
    assert!(rig.run("games").contains("  7    maps.zip"));
    rig.run("games 7");
    assert_eq!(rig.map(), "m1");
    rig.run("load quick");
    assert_eq!((rig.map().as_str(), count_files(game.base())), ("m2", before));
}

#[test]
fn a_zip_of_a_whole_game_becomes_the_game() {
    let folder = tempdir().unwrap();
    let whole = pak(&[("gfx/palette.lmp", &palette::lmp()), ("maps/lq_e1m1.bsp", b"")]);
    let mut rig = Rig::on(Environment::default(), &[]);
    rig.drop_on(&put(&folder, "full.zip", zip(&[("full/id1/pak0.pak", &whole)])));
    assert_eq!(rig.saving_in(), "librequake");
    rig.relaunch_with(&[]);
    assert!(rig.saving_in() == "librequake" && !rig.run("games").contains("  full.zip"));
}

#[test]
fn the_autoexec_in_a_zip_of_a_whole_game_is_not_the_players() {
    let folder = tempdir().unwrap();
    let whole = pak(&[("gfx/palette.lmp", &palette::lmp()), ("maps/lq_e1m1.bsp", b"")]);
    let files = zip(&[("id1/pak0.pak", &whole), ("id1/autoexec.cfg", b"port 1; fov 70")]);
    let mut rig = Rig::on(Environment::default(), &[]);
    rig.drop_on(&put(&folder, "full.zip", files));
    assert_eq!(["port", "fov"].map(|name| rig.number(name)), [26000.0, 70.0]);

    rig.game_folder().write("mine.cfg", b"port 2").unwrap();
    rig.run("exec mine");
    assert_eq!(rig.number("port"), 2.0);
}

#[test]
fn a_save_of_the_rerelease_is_found_beside_the_games_and_loads_in_the_one_that_it_names() {
    let game = quake();
    game.add_to("dopa", "maps/other.bsp", map("Other"));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    rig.run("map end; wait; wait; save a");
    let save = rig.game_folder().read("a.sav").unwrap().unwrap();
    fs::write(game.base().join("theirs.sav"), [b"6\ndopa", &save[1..]].concat()).unwrap();
    fs::write(game.base().join("stray.sav"), &save).unwrap();
    assert!(rig.run("load stray").contains("stray.sav: not found"));
    let log = rig.run("map start; load theirs");
    rig.play(0.1);
    assert_eq!([layers(&rig), rig.map()], ["id1 dopa", "end"], "{log}");
}

#[test]
fn a_demo_or_save_from_elsewhere_finds_the_mod_that_has_its_map() {
    let (game, folder) = (quake(), tempdir().unwrap());
    game.add_to("mod", "maps/own.bsp", map("Own"));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    rig.run("game mod; record a own; wait; wait; save a");
    rig.play(0.5);
    rig.run("stop");
    let own = rig.game_folder();
    let copies = ["a.dem", "a.sav"].map(|name| put(&folder, name, own.read(name).unwrap().unwrap()));
    for path in copies.iter().chain([&own.path("a.sav").unwrap()]) {
        rig.relaunch_with(&["-basegame".as_ref(), "landfall".as_ref()]);
        let log = rig.drop_on(path);
        assert_eq!([layers(&rig), rig.map()], ["id1 mod", "own"], "{log}");
        assert_eq!(rig.client.status().demo, path.ends_with("a.dem"));
    }

    fs::remove_file(game.base().join("mod/maps/own.bsp")).unwrap();
    rig.run("map start");
    for path in &copies {
        assert!(rig.drop_on(path).contains(": maps/own.bsp: not found") && rig.map() == "start");
    }
}

#[test]
fn what_cannot_be_opened_is_shown_and_the_game_goes_on() {
    let (game, folder) = (quake(), tempdir().unwrap());
    let mut rig = Rig::new(game.base(), "+map start");
    for (path, cause) in [
        (folder.path().join("absent.bsp"), "absent.bsp: "),
        (put(&folder, "cut.bsp", &map("")[..500]), "cut.bsp: the file ends"),
        (put(&folder, "text.dem", "no demo"), "text.dem: "),
        (put(&folder, "text.sav", "no save"), "text.sav: "),
        (put(&folder, "text.pak", "no archive at all"), "text.pak: "),
        (put(&folder, "page.zip", "<html>"), "page.zip: "),
        (put(&folder, "cut.zip", zip(&[("cut.bsp", &map("")[..500])])), "cut.bsp: the file ends"),
        (put(&folder, "notes/a.txt", ""), "a.txt: Temblor opens"),
        (folder.path().join("notes"), "no game, mod or map"),
    ] {
        assert!(rig.drop_on(&path).contains(cause), "{}", rig.console.log.text());
        assert!(rig.take_failure().is_err() && rig.ui.focus() == Focus::Console);
        assert_eq!([layers(&rig), rig.map()], ["id1", "start"]);
    }
    rig.relaunch_with(&[folder.path().join("cut.bsp").as_ref()]);
    assert!(rig.has_failed() && rig.ui.focus() == Focus::Console && !rig.client.status().demo);
}

#[test]
fn what_is_opened_shares_no_saves_and_is_found_again_from_its_own() {
    let (game, folder) = (quake(), tempdir().unwrap());
    game.add_to("jam", "maps/start.bsp", map("Installed"));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    let mut saves = Vec::new();
    for (opened, file) in [
        ("pack", "pack/id1/maps/castle.bsp"),
        ("other/ID1", "other/ID1/maps/start.bsp"),
        ("jam", "jam/maps/start.bsp"),
        ("a/start.bsp", "a/start.bsp"),
        ("b/start.bsp", "b/start.bsp"),
    ] {
        let (file, title) = (put(&folder, file, map(&format!("From {opened}"))), format!("From {opened}"));
        assert!(rig.drop_on(&folder.path().join(opened)).contains(&title), "{opened}");
        assert!(rig.run("load quick").contains("not found") && rig.run("save quick").contains("Saved"));
        saves.push((rig.game_folder().path("quick.sav").unwrap(), title, file));
    }
    for line in ["game id1; load quick", "game jam; load quick"] {
        assert!(rig.run(line).contains("quick.sav: not found"));
    }
    for (save, title, file) in &saves {
        rig.relaunch_with(&[save.as_ref()]);
        assert!(rig.console.log.text().contains(title), "{}", rig.console.log.text());
        assert_eq!(rig.assets().files.locate(&format!("maps/{}.bsp", rig.map()))[0], *file);
        assert_eq!(rig.game_folder().root(), save.parent().unwrap());
    }

    let (save, _, file) = &saves[4];
    fs::remove_file(file).unwrap();
    assert!(rig.drop_on(save).contains(&format!("made in {}, which was not found", file.display())));
    rig.drop_on(&put(&folder, "gone.zip", zip(&[("start.bsp", &map(""))])));
    rig.run("save quick");
    fs::remove_dir_all(rig.home().join("downloads/gone.zip")).unwrap();
    let save = rig.game_folder().path("quick.sav").unwrap();
    assert!(rig.drop_on(&save).contains("made in gone.zip, which was not found"));
}

#[test]
fn folders_archives_and_odd_names_open_as_what_they_hold() {
    let (game, folder, bsp) = (quake(), tempdir().unwrap(), map(""));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    for name in ["b_box", "jam1", "start"] {
        put(&folder, &format!("bare/{name}.bsp"), map(&format!("Bare {name}")));
    }
    assert!(rig.drop_on(&folder.path().join("bare")).contains("Bare start"));
    assert!(rig.run("changelevel jam1").contains("Bare jam1"));

    put(&folder, "paks/pak0.pak", pak(&[("maps/older.bsp", &bsp)]));
    rig.drop_on(&put(&folder, "paks/pak0 (1).pak", pak(&[("maps/newer.bsp", &bsp)])));
    assert_eq!(rig.map(), "newer");
    rig.drop_on(&put(&folder, "rogue/pak0.pak", pak(&[("maps/r.bsp", &bsp)])));
    assert_eq!((rig.map().as_str(), rig.assets().files.hud()), ("r", Hud::Rogue));

    rig.drop_on(&put(&folder, "art.zip", zip(&[("art/gfx/own.lmp", b"")])));
    assert!(layers(&rig) == "id1 art.zip" && rig.assets().read("gfx/own.lmp").is_ok());
    if cfg!(unix) {
        rig.drop_on(&put(&folder, "Jam 9: lava.zip", zip(&[("Castle: readme.txt", b""), ("c.bsp", &bsp)])));
        assert_eq!([layers(&rig), rig.map()], ["id1 jam 9_ lava.zip", "c"]);
        rig.drop_on(&put(&folder, "x:y.bsp", &bsp));
        assert!(rig.map() == "x_y" && rig.run("save quick").contains("Saved"));
    }
}

#[test]
fn a_zip_of_several_game_folders_keeps_them_or_says_which_it_left_out() {
    let (game, folder, bsp) = (quake(), tempdir().unwrap(), map(""));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    for (files, played, left_out) in [
        (["a/maps/a.bsp", "b/maps/b.bsp"], "a", "b/"),
        (["Q/ad/maps/a.bsp", "Q/id1/maps/b.bsp"], "b", "Q/ad/"),
    ] {
        let log = rig.drop_on(&put(&folder, "two.zip", zip(&files.map(|name| (name, &bsp[..])))));
        assert!(rig.map() == played && log.contains(&format!("Left out of the zip: {left_out}.")), "{log}");
    }
    let whole = pak(&[("gfx/palette.lmp", &palette::lmp()), ("maps/lq_e1m1.bsp", b"")]);
    let files = zip(&[("Quake/hipnotic/pak0.pak", &pak(&[("a", b"")])), ("Quake/id1/pak0.pak", &whole)]);
    assert!(!rig.drop_on(&put(&folder, "whole.zip", files)).contains("Left out"));
    rig.run("game hipnotic");
    assert_eq!(rig.saving_in(), "librequake/mods/hipnotic");
}

#[test]
fn a_zip_that_does_not_open_replaces_nothing_and_is_not_listed() {
    let (game, folder, bsp) = (quake(), tempdir().unwrap(), map("Sound"));
    let mut rig = Rig::on(with_gog(&[&game]), &[]);
    rig.drop_on(&put(&folder, "a.zip", zip(&[("a.bsp", &bsp)])));
    for name in ["a.zip", "new.zip"] {
        assert!(rig.drop_on(&put(&folder, name, zip(&[("a.bsp", &bsp[..500])]))).contains("the file ends"));
    }
    assert!(!rig.run("games").contains("new.zip"));
    rig.relaunch_with(&["-game", "a.zip", "+map", "a"].map(AsRef::as_ref));
    assert_eq!(rig.map(), "a");
}

#[test]
fn with_only_landfall_a_map_asks_for_quake_unless_landfall_was_asked_for() {
    let (folder, bsp) = (tempdir().unwrap(), map(""));
    for path in [put(&folder, "a.bsp", &bsp), put(&folder, "a.zip", zip(&[("a.bsp", &bsp)]))] {
        let mut rig = Rig::on(Environment::default(), &[path.as_ref()]);
        assert!(rig.console.log.text().contains("needs Quake") && rig.ui.focus() == Focus::Console);
        rig.relaunch_with(&[path.as_ref(), "-basegame".as_ref(), "landfall".as_ref()]);
        assert!(!rig.console.log.text().contains("needs Quake") && rig.map() == "a");
    }
}
