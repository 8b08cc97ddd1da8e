use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use temblor_assets::{Alpha, Assets, Bitmap, BlockFormat, Blocks, LayerShape};
use temblor_testkit::{Raster, Spr, SpriteKind, TestGame, dds, pak};

use crate::zip_of;

fn grey(level: u8) -> Vec<u8> {
    Raster::flat([4, 4], [level; 3]).tga()
}

fn level_of(bitmap: Option<Bitmap>) -> Option<u8> {
    bitmap.map(|bitmap| bitmap.into_rgba().rgba[0])
}

#[test]
fn the_highest_game_folder_wins_and_then_the_extension() {
    let game = TestGame::empty();
    game.add("Art/a.DDS", grey(1)).add_to("mod", "art/A.pcx", grey(2)).add_to("mod", "art/a.png", grey(3));
    game.add("art/b.tga", grey(4)).add("pak0.pak", pak(&[("art/b.tga", &grey(5)[..])]));
    game.add("pack.pk3", zip_of(&[("ART/c.jpeg", &Raster::flat([90, 90], [6; 3]).tga())]));
    let assets = Assets::open_base(game.base(), &["mod"]).unwrap();
    let found = |stem, rank| level_of(assets.image(stem, rank));
    assert_eq!([found("art\\a", 0), found("art/b", 0), found("art/C", 0)], [Some(3), Some(5), Some(6)]);
    assert_eq!([found("art/a", 1), found("art/b", 1), found("../id1/art/a", 0)], [Some(3), None, None]);
    assert_eq!(assets.take_warnings(), [""; 0]);
}

#[test]
fn images_in_a_lower_game_folder_belong_to_other_art() {
    let game = TestGame::empty();
    game.add("a.tga", grey(1)).add("a_luma.tga", grey(2)).add("b_glow.tga", grey(3)).add_to(
        "mod",
        "b.tga",
        grey(4),
    );
    let sprite = Spr::new(SpriteKind::Parallel).frame(&temblor_testkit::Image::flat(2, 2, 0)).build();
    game.add("old.spr", &sprite).add_to("mod", "new.spr", &sprite);
    game.add("old.spr_0.tga", grey(5)).add("new.spr_0.tga", grey(6));
    let assets = Assets::open_base(game.base(), &["mod"]).unwrap();
    assert_eq!(
        ["a", "b"].map(|stem| level_of(assets.art_files(stem, 0).unwrap().load().unwrap().glow)),
        [Some(2), None]
    );
    let replaced = |name| {
        let model = assets.model(name).unwrap();
        let temblor_assets::Model::Sprite(sprite) = &model else { panic!("{name}") };
        assets.replacements([(name, &model)]).of_sprite(sprite).len()
    };
    assert_eq!(["old.spr", "new.spr"].map(replaced), [1, 0]);
}

#[test]
fn plain_dds_and_pcx_of_24_bits_and_blocks_of_odd_sizes_are_decoded() {
    let pixels = |bytes: &[u8]| Bitmap::decode("file", bytes).unwrap().into_rgba().rgba;
    assert_eq!(pixels(&dds(87, [1, 1], 1, &[1, 2, 3, 4])), [3, 2, 1, 4]);
    let white_block = [255, 255, 0, 0, 0, 0, 0, 0];
    let odd = Bitmap::decode("file", &dds(71, [5, 3], 1, &white_block.repeat(2))).unwrap();
    assert_eq!((odd.format(), odd.into_rgba().rgba), (None, vec![255; 5 * 3 * 4]));

    let mut pcx = vec![0; 128];
    pcx[..12].copy_from_slice(&[10, 5, 1, 8, 0, 0, 0, 0, 1, 0, 0, 0]);
    pcx[65..68].copy_from_slice(&[3, 2, 0]);
    pcx.extend([0xc2, 200, 1, 2, 3, 4]);
    assert_eq!(pixels(&pcx), [200, 1, 3, 255, 200, 2, 4, 255]);
}

#[test]
fn a_damaged_image_is_refused_with_its_cause_and_never_panics() {
    let fault = |bytes: &[u8]| Bitmap::decode("file", bytes).unwrap_err().to_string();
    assert_eq!(fault(&dds(71, [8, 8], 1, &[0; 31])), "file: the file ends in the middle of its pixels");
    assert_eq!(
        fault(&dds(71, [1 << 20, 8], 1, &[])),
        "file: it is 1048576x8, and a side must be from 1 to 8192"
    );
    assert!(fault(&dds(95, [4, 4], 1, &[0; 16])).starts_with("file: its pixels are BC6H_UF16, and not BC1"));

    let encoded = |format| {
        let mut bytes = Cursor::new(Vec::new());
        RgbImage::new(8, 8).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    for whole in [grey(9), encoded(ImageFormat::Jpeg)] {
        assert!(Bitmap::decode("file", &whole).is_ok());
        assert_eq!(fault(&whole[..whole.len() - 3]), "file: the file ends in the middle of its pixels");
    }
    for stranger in ["", "<html>Not found</html>"] {
        assert_eq!(fault(stranger.as_bytes()), "file: it is not a PNG, TGA, JPEG, PCX or DDS image");
    }
    let mut pcx = vec![0; 128 + 64];
    pcx[..12].copy_from_slice(&[10, 5, 1, 4, 0, 0, 0, 0, 7, 0, 7, 0]);
    pcx[65..68].copy_from_slice(&[1, 8, 0]);
    for whole in [dds(98, [8, 8], 4, &[7; 112]), grey(9), pcx, encoded(ImageFormat::Png)] {
        assert!(Bitmap::decode("file", &whole).is_ok());
        for at in 0..whole.len() {
            let _ = Bitmap::decode("file", &whole[..at]);
            for value in [0, 1, 3, 255] {
                let mut damaged = whole.clone();
                damaged[at] = value;
                let _ = Bitmap::decode("file", &damaged);
            }
        }
    }
}

#[test]
fn a_layer_repeats_the_blocks_of_a_file_and_goes_on_where_they_end() {
    let (red, blue) = ([0, 0xf8, 0, 0, 0, 0, 0, 0], [0x1f, 0, 0, 0, 0, 0, 0, 0]);
    let (format, levels) = (BlockFormat::Bc1, vec![[red, blue, blue, red].concat(), blue.to_vec()]);
    let bitmap = Bitmap::Blocks(Blocks { format, size: [8, 8], levels });
    let layer =
        bitmap.layer(LayerShape { repeats: [2, 1], format: Some(format), ..LayerShape::plain([16, 8]) });
    assert_eq!(layer[..2], [[red, blue, red, blue, blue, red, blue, red].concat(), blue.repeat(2)]);
    assert_eq!((layer.len(), format.decode(&layer[4], [1, 1]).rgba), (5, vec![0, 0, 255, 255]));
}

#[test]
fn clear_pixels_add_no_colour_to_mips() {
    let raster = Raster::from_fn([2, 2], |x, _| if x == 0 { [200, 0, 0, 255] } else { [0, 255, 0, 0] });
    let bitmap = Bitmap::decode("file", &raster.tga()).unwrap();
    let last = |alpha| bitmap.layer(LayerShape { alpha, ..LayerShape::plain([2, 2]) }).remove(1);
    assert_eq!([last(bitmap.alpha()), last(Alpha::Opaque)], [[200, 0, 0, 128], [100, 128, 0, 128]]);
}

#[test]
fn a_tiny_image_may_repeat_more_often_than_its_layer_has_pixels() {
    let bitmap = Bitmap::decode("file", &grey(7)).unwrap();
    let layer = bitmap.layer(LayerShape { repeats: [16, 16], ..LayerShape::plain([4, 4]) });
    assert_eq!(layer[0], [7, 7, 7, 255].repeat(16));
}
