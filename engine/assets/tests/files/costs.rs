//! Names and archives that would cost far more than their size.

use std::sync::Arc;

use temblor_assets::{Archive, Assets, Downloads};
use temblor_testkit::{TestGame, pak};

use crate::{put, zip_of};

#[test]
fn a_model_is_loaded_once_however_its_name_is_spelt() {
    let game = TestGame::new();
    let assets = Assets::open_base(game.base(), &[]).unwrap();
    let first = assets.map("maps/start.bsp").unwrap();
    for name in ["./maps/start.bsp", "MAPS//start.bsp", "maps\\.\\start.bsp"] {
        assert!(Arc::ptr_eq(&first, &assets.map(name).unwrap()), "{name}");
    }
    assets.forget("/maps/start.bsp");
    assert!(!Arc::ptr_eq(&first, &assets.map("maps/start.bsp").unwrap()));
}

#[test]
fn the_files_of_a_pak_cannot_all_be_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let open = |copies: usize| {
        let mut file = pak(&[("a.mdl", &vec![0; 1 << 20])]);
        file.extend(file[file.len() - 64..].repeat(copies - 1));
        file[8..12].copy_from_slice(&(copies as u32 * 64).to_le_bytes());
        put(folder.path(), "pak0.pak", file);
        Archive::open(&folder.path().join("pak0.pak"))
    };
    assert_eq!(open(100).unwrap().names.len(), 100);
    assert!(open(200).unwrap_err().to_string().ends_with("its files use the same bytes over and over"));
}

#[test]
fn only_so_many_game_folders_of_a_zip_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..300).map(|number| format!("{number}/a.bsp")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    put(folder.path(), "many.zip", zip_of(&files));
    let unpacked = Downloads::new(folder.path().join("downloads")).unpack(&folder.path().join("many.zip"));
    assert_eq!(unpacked.unwrap().left_out.len(), 255);
}
