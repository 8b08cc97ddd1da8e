//! Which model and which images are drawn for a name.

use std::sync::Arc;

use temblor_assets::{AliasModel, Assets, Body, Model, Playback, SkinPicture};
use temblor_formats::mdl::ModelFlags;
use temblor_formats::mesh::MeshFormat;
use temblor_testkit::{Image, JointPlace, Md3, Mdl, Raster, Skeletal, TestGame, palette};

fn tga() -> Vec<u8> {
    Raster::flat([1; 2], [1, 2, 3]).tga()
}

fn frames(count: usize) -> Vec<Vec<JointPlace>> {
    vec![vec![JointPlace::at([0.0; 3])]; count]
}

fn walker() -> Skeletal {
    Skeletal::one_cube("hide.png", 40.0).clip(20.0, true, &frames(2)).clip(0.0, false, &frames(3))
}

/// The model and the warnings.
fn dressed(game: &TestGame, name: &str, enhanced: bool) -> (Arc<AliasModel>, String) {
    game.add_to("mod", "readme.txt", "");
    let assets = Assets::open_base(game.base(), &["mod"]).unwrap();
    let mut model = assets.model(name).unwrap();
    assets.dress([(name, &mut model)], enhanced);
    let Model::Alias(alias) = model else { panic!("{name} has no frames") };
    (alias, assets.take_warnings().join("\n"))
}

fn format_of(game: &TestGame) -> Option<MeshFormat> {
    match &dressed(game, "progs/ogre.mdl", true).0.body {
        Body::Mdl(_) => None,
        Body::Mesh(mesh) => Some(mesh.format),
    }
}

/// What each part wears.
fn worn(model: &AliasModel, skin: usize, time: f64) -> Vec<String> {
    let outfit = &model.wardrobe.outfits[model.wardrobe.outfit_at(skin, time) as usize];
    let name = |&image: &u32| match &model.wardrobe.images[image as usize] {
        image if image.files.is_some() => image.files.as_ref().unwrap().base.name.to_lowercase(),
        image => match &image.picture {
            SkinPicture::Lmp(picture) => format!("lmp {}", picture.pixels[0]),
            other => format!("{other:?}"),
        },
    };
    outfit.iter().map(name).collect()
}

fn runs(model: &AliasModel) -> [(u32, u32); 3] {
    [0, 1, 6].map(|frame| (model.frames.get(frame).first_pose, model.frames.get(frame).pose_count))
}

#[test]
fn a_model_of_the_same_name_replaces_an_mdl_unless_its_folder_ranks_lower() {
    let game = TestGame::empty();
    let mdl = Mdl::cube(8).flags(8).build();
    game.add("progs/ogre.mdl", &mdl).add("progs/ogre.md5mesh", walker().md5_mesh());
    assert_eq!(format_of(&game), None);
    assert!(
        dressed(&game, "progs/ogre.mdl", true).1.ends_with("Ignoring progs/ogre.md5mesh: it has no skin")
    );
    game.add("progs/hide.tga", tga());
    assert_eq!(format_of(&game), Some(MeshFormat::Md5));
    game.add("progs/Ogre.MD3", Md3::new().cube("hide", "", 1.0, &[[0.0; 3]]).build());
    assert_eq!(format_of(&game), Some(MeshFormat::Md3));
    game.add("progs/ogre.iqm", walker().iqm(1));
    assert_eq!(format_of(&game), Some(MeshFormat::Iqm(1)));
    game.add("pak0.pak", temblor_testkit::pak(&[("progs/OGRE/tris.iqm", &walker().iqm(2)[..])]));
    assert_eq!(format_of(&game), Some(MeshFormat::Iqm(2)));

    let (model, _) = dressed(&game, "progs/ogre.mdl", true);
    assert!(model.flags == ModelFlags::ROTATE && model.maxs.x < 9.0 && model.extent.max.x >= 40.0);
    assert!(matches!(dressed(&game, "progs/ogre.mdl", false).0.body, Body::Mdl(_)));
    game.add_to("mod", "progs/ogre.mdl", mdl);
    assert_eq!(format_of(&game), None);
    game.add_to("mod", "progs/ogre.iqm", &walker().iqm(2)[..200]);
    assert!(dressed(&game, "progs/ogre.mdl", true).1.starts_with("Ignoring progs/ogre.iqm: the file ends"));
    game.add_to("mod", "progs/ogre.md3", Md3::new().cube("hide", "", 1.0, &[[0.0; 3]]).build());
    assert_eq!(format_of(&game), Some(MeshFormat::Md3));

    game.add("progs/dog.mdl", Mdl::cube(1).frame("run", [0; 3], [1; 3]).build())
        .add("progs/dog.md5mesh", walker().md5_mesh());
    assert_eq!(dressed(&game, "progs/dog.mdl", true).1, "Ignoring progs/dog.md5mesh: it has no animation");
}

#[test]
fn a_frame_is_an_animation_in_an_iqm_of_its_own_name_and_a_pose_in_a_stand_in() {
    let game = TestGame::empty();
    game.add("progs/hide.tga", tga()).add("progs/a.iqm", walker().iqm(2)).add("progs/b.mdl", walker().iqm(2));
    let (own, _) = dressed(&game, "progs/a.iqm", true);
    assert_eq!(runs(&own), [(0, 2), (2, 3), (0, 2)]);
    let timing = [0, 1].map(|frame| (own.frames.get(frame).interval, own.frames.get(frame).playback));
    assert_eq!(timing, [(0.05, Playback::Looping), (0.1, Playback::Once)]);
    assert_eq!(runs(&dressed(&game, "progs/b.mdl", true).0), [(0, 1), (1, 1), (1, 1)]);

    let standing_in = |mdl: Mdl| runs(&dressed(game.add("progs/a.mdl", mdl.build()), "progs/a.mdl", true).0);
    let group = |count| vec![(0.1, [0; 3], [1; 3]); count];
    assert_eq!(standing_in(Mdl::cube(1)), [(0, 1), (1, 1), (1, 1)]);
    assert_eq!(standing_in(Mdl::cube(1).frame_group("burn", &group(4))), [(0, 1), (1, 4), (0, 1)]);
    assert_eq!(standing_in(Mdl::new().frame_group("burn", &group(2))), [(0, 5); 3]);
    game.add("progs/a.iqm.framegroups", "4 1\r\n1 3 10 0\r\n");
    assert_eq!(standing_in(Mdl::cube(1)), [(4, 1), (1, 3), (4, 1)]);
}

#[test]
fn animations_are_added_from_the_files_that_a_list_names() {
    let game = TestGame::empty();
    let run = Skeletal::new().joint(None, JointPlace::at([0.0; 3])).clip(30.0, true, &frames(4));
    game.add("progs/a.iqm", Skeletal::one_cube("", 1.0).color([255; 4]).iqm(2))
        .add("progs/moves/run.iqm", run.iqm(2));
    game.add("progs/walk.md5anim", walker().md5_animation());
    game.add(
        "progs/a.iqm.animations",
        "\u{feff}moves\\Run.iqm\r\n\r\nlost.iqm // not made yet\r\nwalk.md5anim",
    );
    let (model, warnings) = dressed(&game, "progs/a.iqm", true);
    assert_eq!((runs(&model), &*warnings), ([(0, 4), (4, 5), (0, 4)], "Ignoring progs/lost.iqm: not found"));
    let fault = Assets::open_base(game.base(), &[]).unwrap().model("progs/moves/run.iqm").unwrap_err();
    assert_eq!(fault.to_string(), "progs/moves/run.iqm: it is an animation, with no mesh");
}

#[test]
fn each_surface_finds_its_images() {
    let game = TestGame::empty();
    let at = [[0.0; 3]];
    let md3 = Md3::new()
        .cube("head", "", 1.0, &at)
        .cube("x", "art/body.jpg", 1.0, &at)
        .cube("hat", "felt", 1.0, &at);
    let lmp = |color| Image::flat(2, 2, color).lmp();
    game.add("progs/a.md3", md3.build()).add("art/Body.tga", tga()).add("textures/head_1.tga", tga());
    game.add("progs/head_00_00.lmp", lmp(7)).add("progs/head_00_01.lmp", lmp(8));
    game.add("progs/a_2.skin", "Straw hat\nHAT,C:\\art\\straw.png\nx,common/nodraw")
        .add("progs/straw.tga", tga());
    let (model, warnings) = dressed(&game, "progs/a.md3", true);
    assert_eq!(warnings, "progs/a.md3 has no image for \"felt\"");
    assert_eq!(worn(&model, 0, 0.0), ["lmp 7", "art/body.tga", "Plain"]);
    assert_eq!(worn(&model, 9, 0.15), ["lmp 8", "art/body.tga", "Plain"]);
    assert_eq!(worn(&model, 1, 0.15), ["textures/head_1.tga", "art/body.tga", "Plain"]);
    assert_eq!(worn(&model, 2, 0.0), ["lmp 7", "Hidden", "progs/straw.tga"]);
}

#[test]
fn an_mdls_skins_are_replaced_by_darkplaces_names_alone() {
    let (game, skin) = (TestGame::empty(), Image::flat(8, 8, palette::RED));
    let mdl = Mdl::cube(1)
        .skin(skin.clone())
        .skin(skin.clone())
        .skin_group(&[(0.1, skin.clone()), (0.1, skin)])
        .build();
    game.add("progs/a.mdl", &mdl);
    ["a.tga", "a_0.tga", "a.mdl_1.tga", "A.mdl_2_1.TGA"]
        .iter()
        .for_each(|name| _ = game.add(&format!("progs/{name}"), tga()));
    let all = || {
        let (model, _) = dressed(&game, "progs/a.mdl", true);
        [(0, 0.0), (1, 0.0), (2, 0.0), (2, 0.15)].map(|(skin, time)| worn(&model, skin, time).concat())
    };
    assert_eq!(all(), ["Own(0)", "progs/a.mdl_1.tga", "Own(2)", "progs/a.mdl_2_1.tga"]);
    game.add_to("mod", "progs/a.mdl", mdl);
    assert_eq!(all(), ["Own(0)", "Own(1)", "Own(2)", "Own(3)"]);
}
