//! The arena's models and sprites, in every format.

use temblor_testkit::{Image, JointPlace, Md3, Mdl, Raster, Skeletal, Spr, SpriteKind, palette};

pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("progs/thing.mdl", mdl()),
        ("progs/bolt2.mdl", mdl()),
        ("progs/spark.spr", sprite(SpriteKind::Parallel)),
        ("progs/arm.iqm", arm().iqm(2)),
        ("progs/arm.md5mesh", arm().md5_mesh().into()),
        ("progs/arm.md5anim", arm().md5_animation().into()),
        ("progs/sleeve.tga", picture().tga()),
    ]
}

/// It has groups of poses and of skins, and leaves a rocket's trail.
pub fn mdl() -> Vec<u8> {
    let (shirt, red) = (Image::flat(4, 4, palette::SHIRT), Image::flat(4, 4, palette::FULLBRIGHT_RED));
    let model = Mdl::cube(4).frame_group("wave", &[(0.1, [0; 3], [8; 3]), (0.1, [-8; 3], [0; 3])]);
    model.skin(shirt.clone()).skin_group(&[(0.1, shirt), (0.1, red)]).flags(1).build()
}

pub fn arm() -> Skeletal {
    let bent = |degrees: f32| {
        [[0.0; 3], [9.0, 0.0, 2.0]]
            .map(|place| JointPlace::at(place).turned([0.0, 0.0, 1.0], degrees))
            .to_vec()
    };
    Skeletal::new()
        .joint(None, bent(0.0)[0])
        .joint(Some(0), bent(0.0)[1])
        .cube("sleeve", [4.0, 0.0, 0.0], 4.0, &[(0, 0.25), (1, 0.75)])
        .clip(24.0, true, &[bent(10.0), bent(70.0)])
}

pub fn md3() -> Vec<u8> {
    Md3::new().cube("arm", "progs/sleeve", 4.0, &[[0.0; 3], [4.0; 3]]).build()
}

pub fn sprite(kind: SpriteKind) -> Vec<u8> {
    let dot = Image::checker(2, 2, 1, [palette::RED, palette::TRANSPARENT]);
    Spr::new(kind).frame(&dot).frame_group(&[(0.1, dot.clone()), (0.2, dot)]).build()
}

pub fn picture() -> Raster {
    Raster::from_fn([4, 4], |x, y| [x as u8 * 80, y as u8 * 80, 200, if x == y { 128 } else { 255 }])
}
