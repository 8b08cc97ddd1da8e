use glam::Vec3;
use temblor_formats::sprite::Orientation;
use temblor_formats::{Bsp, Mdl, Picture, Sprite, Wad, pak};
use temblor_testkit::{self as kit, Image, Spr, SpriteKind};

fn skin(colour: u8) -> Image {
    Image::flat(16, 16, colour).without_backdrop()
}

#[test]
fn a_model_keeps_its_frames_groups_and_bounds() {
    let file = kit::Mdl::new()
        .frame("stand", [-8; 3], [8; 3])
        .frame_group("burn", &[(0.25, [-4; 3], [4; 3]), (0.25, [-2; 3], [2, 2, 30])])
        .skin(skin(1))
        .skin_group(&[(1.0, skin(2)), (1.0, skin(3)), (1.0, skin(4))]);
    let model = Mdl::parse(&file.build()).unwrap();
    let group = &model.frames[1];
    assert_eq!((group.first_pose, group.pose_count, group.interval, model.pose_count()), (1, 2, 0.25, 3));
    assert_eq!(model.frames[0].name, "stand");
    assert!(
        model.mins.abs_diff_eq(Vec3::splat(-8.0), 0.2)
            && model.maxs.abs_diff_eq(Vec3::new(8.0, 8.0, 30.0), 0.2)
    );
    let shown = |skin, time| model.skin_images[model.skin_image_at(skin, time)].pixels[100];
    assert_eq!([0.05, 0.15, 0.25, 0.35, 0.45].map(|time| shown(1, time)), [2, 3, 4, 2, 2]);
    assert_eq!(shown(7, 0.15), 1);
}

#[test]
fn a_skins_background_takes_the_colour_beside_it() {
    let file = kit::Mdl::cube(8).skin(Image::halves(16, 16, 208, 40)).build();
    let row = Mdl::parse(&file).unwrap().skin_images[0].pixels[..16].to_vec();
    assert_eq!(row, [0, 0, 0, 0, 0, 0, 0, 40, 40, 40, 40, 40, 40, 40, 40, 40]);
}

#[test]
fn sprites_of_each_kind_load_and_groups_keep_time() {
    use Orientation::*;
    let kinds = [ParallelUpright, FacingUpright, Parallel, Oriented, ParallelOriented];
    for (kind, orientation) in SpriteKind::ALL.into_iter().zip(kinds) {
        let group = [(0.5, Image::flat(2, 2, 2)), (0.25, Image::flat(2, 2, 3))];
        let file = Spr::new(kind).frame_at([-3, 5], &Image::flat(4, 2, 1)).frame_group(&group);
        let sprite = Sprite::parse(&file.build()).unwrap();
        assert_eq!(
            (sprite.orientation, sprite.images[0].left, sprite.images[0].up),
            (orientation, -3.0, 5.0)
        );
        assert_eq!([0.1, 0.6, 0.8].map(|time| sprite.image_at(1, time)), [1, 2, 1]);
        assert_eq!(sprite.image_at(2, 0.6), 0);
    }
}

#[test]
fn wad_lumps_are_found_in_any_case_even_with_a_full_name() {
    let file = kit::Wad::new().conchars().picture("SIXTEEN_LETTERS_", &Image::flat(3, 2, 9)).build();
    let wad = Wad::parse(file).unwrap();
    assert_eq!(
        wad.picture("sixteen_letters_"),
        Some(Ok(Picture { width: 3, height: 2, pixels: vec![9; 6] }))
    );
    assert_eq!(wad.picture("CONCHARS").unwrap().unwrap().pixels, kit::conchars().pixels);
    assert_eq!(wad.picture("other"), None);
}

#[test]
fn an_angled_frame_shows_the_side_that_is_seen() {
    let sides: Vec<_> = (0..8).map(|side| (0.1, Image::flat(2, 2, side))).collect();
    let file = Spr::new(SpriteKind::Parallel).frame_group(&sides).angled_frame(&sides);
    let sprite = Sprite::parse(&file.build()).unwrap();
    let seen =
        [180.0, 202.0, 203.0, -90.0, 0.0, 157.0, -540.0].map(|turn| sprite.image_from(1, turn).unwrap() - 8);
    assert_eq!((seen, sprite.image_from(0, 0.0)), ([0, 0, 1, 2, 4, 7, 0], None));
}

#[test]
fn other_formats_are_refused_by_name() {
    let fault = Mdl::parse(b"IDP3\x0f\0\0\0").unwrap_err().to_string();
    assert_eq!(fault, "expected a Quake model, found a Quake III model (MD3)");
    let mut hexen = [[0; 4]; 51];
    (hexen[0][0], hexen[30][0]) = (29, 80);
    for (fault, name) in [
        (Mdl::parse(b"IDP2\x08\0\0\0").err(), "a Quake II model (MD2)"),
        (Mdl::parse(b"IDST\x0a\0\0\0").err(), "a Half-Life model"),
        (Mdl::parse(b"RAPO\x32\0\0\0").err(), "a Hexen II model"),
        (Sprite::parse(b"IDSP\x02\0\0\0").err(), "a Half-Life sprite"),
        (Bsp::parse(&[30, 0, 0, 0]).err(), "a Half-Life map"),
        (Bsp::parse(b"IBSP\x26\0\0\0").err(), "a Quake II or Quake III map"),
        (Bsp::parse(b" 46Q").err(), "a Quake 64 map"),
        (Bsp::parse(hexen.as_flattened()).err(), "a Hexen II map"),
        (Wad::parse(b"WAD3".into()).err(), "a Half-Life WAD"),
        (pak::directory_range(b"PK\x03\x04", 4).err(), "a zip archive"),
        (pak::directory_range(b"Rar!\x1a\x07", 6).err(), "a RAR archive"),
    ] {
        assert!(
            fault.as_ref().is_some_and(|fault| fault.to_string().ends_with(name)),
            "{fault:?} for {name}"
        );
    }
}
