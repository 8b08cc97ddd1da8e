use std::path::Path;

use temblor_assets::{Assets, GameFolders, SearchPath};
use temblor_testkit::pak;
use tempfile::tempdir;

use crate::{put, zip_of};

fn open(base: &Path, games: &[&str]) -> SearchPath {
    let games = games.iter().map(|&game| game.into()).collect();
    SearchPath::open(&GameFolders { bases: vec![base.into()], user: Some(base.join("user")), games }).unwrap()
}

fn text(files: &SearchPath, name: &str) -> String {
    String::from_utf8(files.read(name).unwrap().bytes).unwrap()
}

#[test]
fn any_letter_case_is_found_and_an_exact_match_wins_a_tie() {
    let base = tempdir().unwrap();
    put(
        base.path(),
        "Id1/PAK0.PAK",
        pak(&[("Sound/A.wav", b"upper"), ("sound/a.wav", b"lower"), ("gfx\\b.lmp", b"b")]),
    );
    put(base.path(), "Id1/Maps/TEST.BSP", "upper");
    put(base.path(), "Id1/Maps/test.bsp", "lower");
    put(base.path(), "Id1/maps/Other.bsp", "other");
    let files = open(base.path(), &["id1"]);
    let names =
        ["Sound/A.wav", "sound/a.wav", "GFX/B.LMP", "maps/TEST.BSP", "maps\\test.bsp", "MAPS/other.bsp"];
    assert_eq!(names.map(|name| text(&files, name)), ["upper", "lower", "b", "upper", "lower", "other"]);
    assert_eq!(files.list("maps", "bsp"), ["Other", "TEST"]);
    assert_eq!(files.list("sound", "WAV"), ["A"]);
}

#[test]
fn priority_rises_from_the_user_through_loose_files_and_archives_to_the_mod() {
    let base = tempdir().unwrap();
    let rising =
        ["user/x", "id1/x", "id1/pak0.pak", "id1/pak2.pk3", "id1/pak10.pak", "id1/art.PK3", "my mod+/x"];
    std::fs::create_dir(base.path().join("my mod+")).unwrap();
    put(base.path(), "id1/pak1_off.pak", pak(&[("x", b"turned off")]));
    for (count, place) in (1..).zip(rising) {
        let bytes = match &place.to_lowercase()[place.len() - 3..] {
            "pak" => pak(&[("x", place.as_bytes())]),
            "pk3" => zip_of(&[("x", place.as_bytes())]),
            _ => place.into(),
        };
        put(base.path(), place, bytes);
        let files = open(base.path(), &["id1", "my mod+"]);
        assert_eq!(text(&files, "x"), place);
        assert_eq!(files.locate("x").len(), count);
    }
}

#[cfg(unix)]
#[test]
fn a_mod_behind_a_symlink_loads_and_names_its_hud() {
    let base = tempdir().unwrap();
    put(base.path(), "elsewhere/x", "linked");
    std::os::unix::fs::symlink(base.path().join("elsewhere"), base.path().join("Quoth")).unwrap();
    let files = open(base.path(), &["quoth"]);
    assert_eq!((text(&files, "x").as_str(), files.hud()), ("linked", temblor_assets::Hud::Hipnotic));
}

#[test]
fn no_name_leaves_the_game_folder() {
    let base = tempdir().unwrap();
    put(base.path(), "id1/maps/x", "inside");
    put(base.path(), "outside", "outside");
    let files = open(base.path(), &["id1"]);
    let absolute = base.path().join("outside");
    for name in ["../outside", "maps/../../outside", "..\\outside", "c:/outside", absolute.to_str().unwrap()]
    {
        assert!(files.read(name).is_err(), "{name}");
    }
}

#[test]
fn damaged_archives_and_missing_games_are_named() {
    let base = tempdir().unwrap();
    let whole = pak(&[("gfx/palette.lmp", &[0; 768])]);
    put(base.path(), "id1/pak0.pak", &whole[..100]);
    let fault = |mods| Assets::open_base(base.path(), mods).unwrap_err().to_string();
    assert!(fault(&[]).ends_with("pak0.pak: the file ends in the middle of its directory"));
    assert!(fault(&["absent"]).starts_with("absent: there is no such game folder in"));

    put(base.path(), "id1/pak1.pak", whole);
    let warnings = Assets::open_base(base.path(), &[]).unwrap().take_warnings();
    assert!(warnings.len() == 1 && warnings[0].contains("pak0.pak"), "{warnings:?}");
}
