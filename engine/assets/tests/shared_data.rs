//! Other people's files.

use std::fs;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2, Vec3};
use temblor_assets::{Assets, Bitmap, GameFolders, Model, SearchPath};
use temblor_formats::{Bsp, Mdl, Sprite, Wad, entities};
use temblor_testkit::{Brush, MapBuilder, Side, TestGame, shared_data};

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
        for face in 0..map.faces.len() {
            for ((our_style, ours), (their_style, theirs)) in
                map.light_layers(face).zip(wide.light_layers(face))
            {
                let (ours, theirs) = (&map.lighting[ours], &wide.lighting[theirs]);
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
fn decoupled_lightmaps_cover_their_faces_and_the_light_grid_follows_the_lamps() {
    for name in ["qbsp/example-bsp29.bsp", "qbsp/example-bsp2.bsp", "bevy_trenchbroom/example_q1.bsp"] {
        let map = Bsp::parse(&fs::read(shared_data().join("samples/bsp").join(name)).unwrap()).unwrap();
        let lit: Vec<_> =
            map.faces.iter().enumerate().filter(|(_, face)| face.lightmap.style_count > 0).collect();
        assert!(lit.len() > 400 && map.ignored.is_empty(), "{name}");
        for (index, face) in lit {
            let last = (UVec2::from(face.lightmap.size) - 1).as_vec2();
            for position in
                map.face_vertices(face).map(|corner| map.lightmap_position(index, corner, Vec2::ZERO))
            {
                assert!(
                    position.clamp(Vec2::ZERO, last).abs_diff_eq(position, 0.01),
                    "{name}: {position} of {last}"
                );
            }
        }
        // The map has a green lamp and a red one in this style.
        let grid = map.light_grid.unwrap();
        let [green, red] = [Vec3::new(168.0, -4.0, 48.0), Vec3::new(0.0, 172.0, 56.0)].map(|lamp| {
            let point = ((lamp - grid.origin) / grid.spacing).round().as_ivec3();
            grid.light(point).unwrap().find(|&(style, _)| style == 5).unwrap().1
        });
        assert!(green[1] > green[0] && red[0] / 2 > red[1], "{name}: {green:?} {red:?}");
    }
}

#[test]
fn real_wads_fill_a_map() {
    let (game, names) = (TestGame::empty(), ["{trigger", "hintskip"]);
    for path in files_under(&shared_data().join("samples/wad/ericw-tools")) {
        game.add(&path.file_name().unwrap().to_string_lossy(), fs::read(&path).unwrap());
    }
    let room = Brush::new([0; 3], [64; 3], "hint").side(Side::Top, names[0]).side(Side::East, names[1]);
    let map =
        MapBuilder::new().without_pixels().world_key("wad", "deprecated/fence.wad;deprecated/hintskip.wad");
    game.add("maps/a.bsp", map.room(room).build().bsp);
    let map = Assets::open_base(game.base(), &[]).unwrap().map("maps/a.bsp").unwrap();
    assert_eq!(map.missing_textures().collect::<Vec<_>>(), [&map.textures[0]; 0]);
    assert!(map.faces.iter().all(|face| map.face_texture(face).size == [64; 2]));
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

/// The exporter stored the box round each frame, which is its own account of the skinning.
#[test]
fn skinning_the_sample_models_gives_the_bounds_that_their_files_record() {
    for name in ["player", "cthulhu", "tentacle"] {
        let bytes = std::fs::read(shared_data().join(format!("samples/iqm/ld37/{name}.iqm"))).unwrap();
        let word = |at: usize| *bytes[at..].first_chunk().unwrap();
        let model = temblor_formats::MeshModel::parse(&bytes).unwrap();
        let skeleton = model.skeleton.as_ref().unwrap();
        for (frame, pose) in model.keyframes().chunks(skeleton.joints().len()).enumerate() {
            let start = u32::from_le_bytes(word(104)) as usize + frame * 32;
            let [min, max] =
                [0, 12].map(|side| [0, 4, 8].map(|at| f32::from_le_bytes(word(start + side + at))));
            let found = temblor_geometry::Bounds::around(
                model.mesh.skinned_positions(&skeleton.skinning_matrices(pose)),
            );
            let slack = found.reach().length() * 0.01;
            assert!(
                found.min.abs_diff_eq(min.into(), slack) && found.max.abs_diff_eq(max.into(), slack),
                "{name} {frame}"
            );
        }
    }
}

#[test]
fn a_real_games_models_find_their_skins() {
    let game = temblor_testkit::TestGame::empty();
    let bases = vec![game.base().into(), shared_data().join("samples/iqm")];
    let games = vec!["id1".into(), "lumiasgarden".into()];
    let assets = Assets::open(&temblor_assets::GameFolders { bases, user: None, games }).unwrap();
    for name in ["progs/player.iqm", "progs/lumia.iqm", "progs/weapon_views/v_rocket.iqm"] {
        let mut model = assets.model(name).unwrap();
        assets.dress([(name, &mut model)], true);
        let temblor_assets::Model::Alias(alias) = model else { panic!("{name} has no skins") };
        assert!(alias.wardrobe.images.iter().all(|image| image.files.is_some()), "{name}");
    }
}
