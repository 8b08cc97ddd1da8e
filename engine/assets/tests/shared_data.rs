//! Other people's files.

use std::fs;
use std::path::{Path, PathBuf};

use temblor_assets::{Assets, Bitmap, GameFolders, Model, SearchPath};
use temblor_formats::{Bsp, Mdl, Sprite, Wad, entities};
use temblor_testkit::{TestGame, shared_data};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_map_model_sprite_and_wad_parses() {
    let mut count = 0;
    for path in files_under(&shared_data()) {
        let bytes = || fs::read(&path).unwrap();
        let outcome = match path.extension().and_then(|extension| extension.to_str()) {
            Some("bsp") => Bsp::parse(&bytes()).and_then(|map| entities::parse(&map.entities).map(drop)),
            Some("mdl") => Mdl::parse(&bytes()).map(drop),
            Some("spr") => Sprite::parse(&bytes()).map(drop),
            Some("wad") => Wad::parse(bytes()).map(drop),
            _ => continue,
        };
        assert_eq!(outcome, Ok(()), "{}", path.display());
        count += 1;
    }
    assert!(count > 100, "only {count} files");
}

#[test]
fn one_map_in_three_formats_is_the_same_and_lit_files_apply() {
    let assets = Assets::open_base(shared_data().join("librequake"), &[]).unwrap();
    let map = assets.map("maps/lq_e0m3.bsp").unwrap();
    assert!(assets.map("maps/lq_e0m1.bsp").unwrap().lighting.iter().any(|[red, green, _]| red != green));
    for name in ["maps/lq_e0m3_bsp2.bsp", "maps/lq_e0m3_2psb.bsp"] {
        let Model::Brush { bsp: wide, .. } = assets.model(name).unwrap() else { panic!("{name}") };
        assert!(wide.clip_nodes == map.clip_nodes && wide.corners == map.corners);
        // Each was lit by its own run of the compiler, so the samples lie in another order and round differently.
        for (ours, theirs) in map.faces.iter().zip(&wide.faces) {
            let (ours, theirs) =
                (ours.lightmap.layers(&map.lighting), theirs.lightmap.layers(&wide.lighting));
            for ((our_style, ours), (their_style, theirs)) in ours.zip(theirs) {
                assert_eq!((our_style, ours.len()), (their_style, theirs.len()));
                assert!(ours.iter().zip(theirs).all(|(ours, theirs)| ours[0].abs_diff(theirs[0]) <= 2));
            }
        }
    }
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn lightmaps_lie_end_to_end_as_the_light_compiler_laid_them() {
    let assets = Assets::open_base(shared_data().join("librequake"), &[]).unwrap();
    let map = assets.map("maps/lq_e1m5.bsp").unwrap();
    let mut lightmaps: Vec<_> =
        map.faces.iter().map(|face| face.lightmap).filter(|at| at.style_count > 0).collect();
    lightmaps.sort_by_key(|lightmap| lightmap.offset);
    assert!(lightmaps.len() > 10_000);
    for pair in lightmaps.windows(2) {
        let length = pair[0].size[0] * pair[0].size[1] * u32::from(pair[0].style_count);
        assert_eq!(pair[0].offset + length.next_multiple_of(4), pair[1].offset, "{pair:?}");
    }
}

#[test]
fn paks_shadow_each_other_and_skyboxes_load() {
    let bases = vec![shared_data().join("samples/pak/trenchbroom")];
    let files =
        SearchPath::open(&GameFolders { bases, user: None, games: vec!["id1".into(), "mod1".into()] })
            .unwrap();
    let places: Vec<_> = files.places().map(|place| place.file_name().unwrap()).collect();
    assert_eq!(places, ["pak1.PAK", "pak0.pak", "mod1", "pak0.pak", "id1"]);

    let game = TestGame::empty();
    for path in files_under(&shared_data().join("samples/skybox")) {
        game.add(&format!("gfx/env/{}", path.file_name().unwrap().display()), fs::read(&path).unwrap());
    }
    let assets = Assets::open_base(game.base(), &[]).unwrap();
    assert_eq!(
        ["ndu", "verruckt_sky"].map(|name| assets.skybox(name).unwrap().sides[5].size()[0]),
        [128, 256]
    );
}

#[test]
fn images_match_the_expected_pictures() {
    let decode = |path: &Path| Bitmap::decode("", &fs::read(path).unwrap()).unwrap().into_rgba();
    let mut count = 0;
    for path in ["tga", "dds"].iter().flat_map(|kind| files_under(&shared_data().join("samples").join(kind)))
    {
        let name = path.file_name().unwrap().to_str().unwrap();
        // Decoders may round the steps between a block's two colours differently.
        let (stem, slack) = match name.rsplit_once('.') {
            Some(("ati2" | "bc5u", "dds")) => ("bc5_unorm".into(), 1),
            Some((stem, "dds")) => (stem.into(), if stem.to_lowercase().contains("bc7") { 0 } else { 1 }),
            Some((stem, "tga")) => (stem.split('_').take(2).collect::<Vec<_>>().join("_"), 0),
            _ => continue,
        };
        let expected = path.with_file_name(stem + ".png");
        if expected.exists() {
            let (ours, theirs) = (decode(&path), decode(&expected));
            let worst = ours.rgba.iter().zip(&theirs.rgba).map(|(ours, &theirs)| ours.abs_diff(theirs)).max();
            assert!(ours.size() == theirs.size() && worst <= Some(slack), "{name} is off by {worst:?}");
            count += 1;
        }
    }
    assert_eq!(count, 29);
}
