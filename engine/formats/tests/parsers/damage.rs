//! A damaged file is refused, or gives data that can be used with no check.

use glam::Vec3;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use temblor_formats::{Bsp, Mdl, MeshModel, Sprite, Wad, entities};
use temblor_testkit::{self as kit, BspFormat, Image, Spr, SpriteKind};

/// Gives `use_file` copies of `file` with some bytes changed. It says whether the copy loaded.
fn damage(file: &[u8], use_file: impl Fn(&[u8]) -> bool) {
    let config =
        Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let byte = prop_oneof![Just(0xff), Just(0x7f), Just(0), any::<u8>()];
    let outcome =
        TestRunner::new(config).run(&prop::collection::vec((any::<Index>(), byte), 1..6), |edits| {
            let mut copy = file.to_vec();
            edits.iter().for_each(|(at, byte)| copy[at.index(file.len())] = *byte);
            use_file(&copy);
            Ok(())
        });
    outcome.unwrap();
    assert!(use_file(file));
    assert!((0..file.len() / 2).step_by(7).all(|length| !use_file(&file[..length])), "half a file loaded");
}

#[test]
fn maps() {
    for format in BspFormat::ALL {
        damage(&crate::maps::two_rooms().format(format).build().bsp, |file| {
            let Ok(map) = Bsp::parse(file) else { return false };
            let mut row = Vec::new();
            map.visible_from(map.leaf_at(Vec3::splat(32.0)), &mut row);
            assert_eq!(row.len(), map.visibility_row_length());
            for &face in map.leafs.iter().flat_map(|leaf| map.faces_in_leaf(leaf)) {
                assert!(
                    map.light_layers(face as usize).all(|(_, samples)| samples.end <= map.lighting.len())
                );
                let face = &map.faces[face as usize];
                assert_eq!(map.face_vertices(face).collect::<Vec<_>>().len(), face.corners.len());
                let picture = &map.face_texture(face).picture;
                assert_eq!(picture.pixels.len(), (picture.width * picture.height) as usize);
            }
            entities::parse(&map.entities).is_ok()
        });
    }
}

#[test]
fn models() {
    let file = kit::Mdl::cube(4).frame_group("group", &[(0.1, [0; 3], [1; 3]); 2]).skin(Image::flat(4, 4, 3));
    damage(&file.build(), |file| {
        let Ok(model) = Mdl::parse(file) else { return false };
        assert!(model.skin_image_at(0, 0.3) < model.skin_images.len());
        let last_pose = model.frames.last().map(|frame| frame.first_pose + frame.pose_count - 1).unwrap();
        let pose = model.pose(last_pose as usize);
        assert!(
            model
                .triangles
                .iter()
                .flat_map(|triangle| triangle.vertices)
                .all(|at| pose[at as usize].normal < 162)
        );
        true
    });
}

#[test]
fn meshes() {
    let (arm, md3) = (crate::meshes::arm(), kit::Md3::new().cube("a", "b", 1.0, &[[0.0; 3]; 2]).build());
    for file in [arm.iqm(1), arm.iqm(2), arm.md5_mesh().into(), arm.md5_animation().into(), md3] {
        damage(&file, |file| {
            let Ok(model) = MeshModel::parse(file) else { return false };
            assert_eq!((model.mesh.check(), model.surfaces.len()), (Ok(()), model.mesh.parts.len()));
            let frames = model.motion.frame_count() as u32;
            assert!(model.motion.clips.iter().all(|clip| clip.first + clip.count <= frames));
            model
                .skeleton
                .iter()
                .for_each(|skeleton| skeleton.check(&model.mesh, &model.keyframes()).unwrap());
            true
        });
    }
}

#[test]
fn sprites_and_wads() {
    let image = Image::flat(2, 2, 1);
    let file = Spr::new(SpriteKind::Parallel)
        .frame(&image)
        .frame_group(&[(0.1, image.clone()), (0.1, image.clone())]);
    damage(&file.build(), |file| {
        Sprite::parse(file).inspect(|sprite| assert!(sprite.image_at(1, 0.15) < sprite.images.len())).is_ok()
    });
    damage(&kit::Wad::new().picture("face", &image).build(), |file| {
        Wad::parse(file.to_vec()).is_ok_and(|wad| matches!(wad.picture("face"), Some(Ok(_))))
    });
}
