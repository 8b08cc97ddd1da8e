//! Replacement textures, sprites and skies, from files in a game folder to pixels.

use std::sync::Arc;

use glam::Vec3;
use temblor_assets::{Assets, BlockFormat, Model};
use temblor_render::{RenderDevice, device_options};
use temblor_scene::{Level, SpriteEntity};
use temblor_testkit::{
    Brush, Entity, Image, MapBuilder, Raster, Side, Spr, SpriteKind, TestGame, dds, palette,
};

use crate::studio::*;

const ORANGE: Color = [255, 130, 0];
const FORMATS: [(BlockFormat, u32); 5] = [
    (BlockFormat::Bc1, 71),
    (BlockFormat::Bc2, 74),
    (BlockFormat::Bc3, 77),
    (BlockFormat::Bc5, 83),
    (BlockFormat::Bc7, 98),
];

struct Gallery {
    game: TestGame,
    assets: Assets,
    studio: Studio,
}

impl Gallery {
    fn new(map: &MapBuilder) -> Self {
        Self::on(Studio::plain(), map)
    }

    fn on(studio: Studio, map: &MapBuilder) -> Self {
        let game = TestGame::empty();
        game.add("maps/hall.bsp", map.build().bsp);
        Self { assets: Assets::open_base(game.base(), &[]).unwrap(), game, studio }
    }

    fn add(&self, name: &str, size: [usize; 2], color: Color) -> &Self {
        self.game.add(&format!("{name}.tga"), Raster::flat(size, color).tga());
        self
    }

    /// Loads the map as a client does, with `others` as its models from 2 on.
    fn shoot_with(&mut self, others: &[&str]) -> Picture {
        let world = self.assets.map("maps/hall.bsp").unwrap();
        let names = [&["maps/hall.bsp"], others].concat();
        let models: Vec<Model> =
            self.assets.models_in(&world, &names).into_iter().map(Result::unwrap).collect();
        let replacements = self.assets.replacements(names.into_iter().zip(&models));
        let models = [None].into_iter().chain(models.into_iter().map(Some)).collect();
        let level = Level { palette: self.assets.palette.clone(), world, models, replacements };
        self.studio.frame.scene.level = Some(Arc::new(level));
        self.studio.shoot()
    }

    fn shoot(&mut self) -> Picture {
        self.shoot_with(&[])
    }
}

fn opaque([red, green, blue]: Color) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Red on the left, and `right` on the right.
fn halves(size: [usize; 2], right: [u8; 4]) -> Raster {
    Raster::from_fn(size, |x, _| if x < size[0] / 2 { opaque(RED) } else { right })
}

/// A file with no mips.
fn compressed(raster: &Raster, (format, number): (BlockFormat, u32)) -> Vec<u8> {
    let [width, height] = raster.size.map(|side| side as u32);
    let image = temblor_assets::Image { width, height, rgba: raster.pixels.concat() };
    dds(number, [width, height], 1, &format.encode(&image))
}

fn without_compression() -> Studio {
    let mut options = device_options();
    options.wishes.remove(wgpu::Features::TEXTURE_COMPRESSION_BC);
    Studio::on(RenderDevice::open(&options).unwrap(), &map().room(room("wall")))
}

#[test]
fn a_replacement_of_any_size_lies_where_the_original_did() {
    let striped = Image::halves(64, 32, palette::RED, palette::BLUE);
    let mut gallery = Gallery::new(&map().texture("Stripes", striped).room(room("Stripes")));
    let original = gallery.shoot();
    for size in [[64, 32], [128, 16], [96, 40]] {
        gallery.game.add("textures/stripes.tga", halves(size, opaque(GREEN)).tga());
        let replaced = gallery.shoot();
        let moved = |(old, new): &(&Color, &Color)| **new != if **old == BLUE { GREEN } else { **old };
        assert_eq!(original.pixels.iter().zip(&replaced.pixels).filter(moved).count(), 0, "{size:?}");
    }
    gallery.add("textures/hall/stripes", [4, 4], ORANGE);
    assert_near(gallery.shoot().centre(), ORANGE);
    gallery.assets.set_replacing(false);
    assert!(gallery.shoot() == original);
}

#[test]
fn a_glow_is_added_to_the_lit_texture() {
    let mut gallery = Gallery::new(&map().room(room("wall").light(0, 64)));
    gallery.add("textures/wall", [32, 32], [200, 200, 0]).add("textures/wall_luma", [8, 8], [0, 50, 90]);
    assert_near(gallery.shoot().centre(), [100, 150, 90]);
    gallery.add("textures/wall_glow", [64, 64], [40, 0, 0]);
    assert_near(gallery.shoot().centre(), [140, 100, 0]);
    gallery.studio.frame.settings.fullbrights = false;
    assert_near(gallery.shoot().centre(), [100, 100, 0]);
}

#[test]
fn frames_that_a_pack_leaves_out_keep_their_pictures_and_fullbrights() {
    let map = map().texture("+0sign", flat(palette::RED)).texture("+1sign", flat(palette::FULLBRIGHT_BLUE));
    let map = map.texture("+2sign", flat(palette::RED)).room(room("+0sign").light(0, 64));
    let mut gallery = Gallery::new(&map);
    gallery.add("textures/+0sign", [64, 64], [0, 200, 0]).add("textures/+2sign", [24, 24], [200; 3]);
    for (time, color) in [(0.1, [0, 100, 0]), (0.3, BLUE), (0.5, [100; 3])] {
        gallery.studio.frame.scene.time = time;
        assert_near(gallery.shoot().centre(), color);
    }
}

#[test]
fn a_fence_has_holes_with_no_fringe_and_a_liquid_goes_by_a_hash_sign() {
    let sheet = Brush::new([64, -128, -128], [66, 128, 128], "{bars");
    let map = map().texture("{bars", flat(palette::BLUE)).texture("*pool", flat(palette::BLUE));
    let map = map.room(room("wall")).brush(Brush::new([100, -128, -128], [128, 128, 128], "*pool"));
    let mut gallery = Gallery::new(&map.brush_entity(Entity::new("func_wall"), [sheet]));
    gallery.add("textures/#pool", [100, 100], GREEN);
    gallery.game.add("textures/{bars.tga", halves([32, 32], [0; 4]).tga());

    gallery.studio.frame.scene.brushes.push(brush_at(2, [0.0; 3]));
    gallery.studio.frame.settings.filter.smooth = true;
    let picture = gallery.shoot_with(&["*1"]);
    let (red, green) = (picture.count(RED), picture.count(GREEN));
    assert!(red > 7000 && red + green == picture.pixels.len(), "a fringe: {red} and {green}");

    gallery.game.add("textures/{bars.dds", compressed(&halves([32, 32], [0; 4]), (BlockFormat::Bc1, 71)));
    let picture = gallery.shoot_with(&["*1"]);
    assert_eq!([picture.count(RED), picture.count(GREEN)], [red, green]);
}

#[test]
fn an_item_box_has_a_folder_of_its_own() {
    let mut gallery = Gallery::new(&map().room(Brush::new([-512; 3], [512; 3], "red")));
    gallery.game.add("maps/b_box.bsp", map().room(room("red")).build().bsp);
    gallery.studio.frame.scene.brushes.push(brush_at(2, [0.0; 3]));
    gallery.add("textures/b_box/red", [8, 8], ORANGE);
    assert_near(gallery.shoot_with(&["maps/b_box.bsp"]).centre(), ORANGE);
}

#[test]
fn blocks_stay_compressed_where_they_can_and_look_the_same_where_not() {
    let map = map().texture("mural", Image::flat(256, 256, palette::GREY)).room(room("mural"));
    let raster = Raster::from_fn([128, 128], |x, y| [(x * 2) as u8, (y * 2) as u8, (x ^ y) as u8, 255]);
    let mut galleries = [Studio::plain(), without_compression()].map(|studio| Gallery::on(studio, &map));
    assert!(galleries[0].studio.gpu.device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC));
    for format in FORMATS {
        let [(kept, kept_bytes), (decoded, decoded_bytes)] = galleries.each_mut().map(|gallery| {
            gallery.game.add("textures/mural.dds", compressed(&raster, format));
            (gallery.shoot(), gallery.studio.frame.report.bytes_uploaded)
        });
        kept.pixels.iter().zip(&decoded.pixels).for_each(|(&one, &other)| assert_near(one, other));
        assert!(
            kept.pixels.iter().any(|pixel| pixel[0] > 240) && kept.pixels.iter().any(|pixel| pixel[0] < 16)
        );
        let saved = (128 * 128 * 4 - format.0.length([128, 128])) as u64 * 4 / 3;
        assert!(
            (decoded_bytes - kept_bytes).abs_diff(saved) < 100,
            "{format:?}: {kept_bytes}, {decoded_bytes}"
        );
    }
}

#[test]
fn blocks_get_the_mips_and_the_glow_that_their_file_lacks() {
    let mut gallery = Gallery::new(&map().room(room("wall")));
    let checks = Raster::from_fn([64, 64], |x, y| opaque(if (x + y) % 2 == 0 { RED } else { BLACK }));
    gallery.add("textures/wall_luma", [16, 16], GREEN);
    for format in FORMATS {
        gallery.game.add("textures/wall.dds", compressed(&checks, format));
        assert_near_within(gallery.shoot().centre(), [128, 255, 0], 5);
    }
}

fn assert_near_within(found: Color, wanted: Color, slack: u8) {
    assert!((0..3).all(|at| found[at].abs_diff(wanted[at]) <= slack), "found {found:?}, wanted {wanted:?}");
}

#[test]
fn a_damaged_image_is_a_warning_and_the_original_shows() {
    let mut gallery = Gallery::new(&map().room(room("wall").side(Side::Bottom, "red")));
    gallery.add("textures/red", [32, 32], ORANGE);
    let whole = [Raster::flat([32, 32], GREEN).tga(), compressed(&Raster::flat([32, 32], GREEN), FORMATS[0])];
    for damaged in [&whole[0][..10], &whole[0][..200], &whole[1][..200]] {
        gallery.game.add("textures/wall.tga", damaged);
        gallery.studio.view().angles.x = 45.0;
        let picture = gallery.shoot();
        assert_near(picture.at(64, 10), GREY);
        assert_near(picture.at(64, 118), ORANGE);
        let warnings = gallery.assets.take_warnings();
        assert!(
            warnings.len() == 1 && warnings[0].starts_with("Ignoring textures/wall.tga: "),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_thousand_textures_of_many_sizes_and_formats_take_twelve_draws() {
    const SIDES: [usize; 8] = [8, 16, 24, 32, 40, 64, 96, 128];
    let color = |at: usize| [(at % 4 * 85) as u8, (at / 4 % 4 * 85) as u8, 0];
    let place = |at: usize| [at % 32, at / 32].map(|step| step as i32 * 8 - 128);
    let tile = |map: MapBuilder, at: usize| {
        let ([y, z], name) = (place(at), format!("t{at}"));
        map.texture(&name, flat(palette::BLUE)).brush(Brush::new(
            [WALL, y, z],
            [WALL + 8, y + 8, z + 8],
            &name,
        ))
    };
    let hall = map().room(Brush::new([-WALL; 3], [WALL + 8, WALL, WALL], "wall"));
    let mut gallery = Gallery::new(&(0..1024).fold(hall, tile));
    let original = gallery.shoot();
    let (draws, bytes) = (gallery.studio.frame.report.draws, gallery.studio.frame.report.bytes_uploaded);

    let mut own_bytes = 0;
    for at in 0..1024 {
        let raster = Raster::flat([SIDES[at % 8], SIDES[at / 8 % 8]], color(at));
        let file = FORMATS.get(at % 7).map_or_else(|| raster.tga(), |&format| compressed(&raster, format));
        own_bytes += file.len() as u64 * 4 / 3;
        gallery.game.add(&format!("textures/t{at}.dds"), file);
        if at % 50 == 0 {
            gallery.add(&format!("textures/t{at}_glow"), [8, 8], BLACK);
        }
    }
    let picture = gallery.shoot();
    let report = &gallery.studio.frame.report;
    assert!(report.draws <= draws + 12, "{} draws, from {draws}", report.draws);
    assert!(report.bytes_uploaded < bytes + own_bytes * 3, "{} bytes for {own_bytes}", report.bytes_uploaded);
    for at in 0..1024 {
        let [x, y] = place(at).map(|edge| (62 - edge / 2) as u32);
        assert_eq!(original.at(x, y), BLUE);
        assert_near_within(picture.at(x, y), color(at), 5);
    }
    gallery.shoot();
    assert_eq!(gallery.studio.frame.report.texture_uploads, 0, "an unchanged pack is not uploaded again");
}

#[test]
fn sprites_keep_their_size_and_take_soft_alpha() {
    let mut gallery = Gallery::new(&map().room(room("blue")));
    let square = Image::flat(32, 32, palette::RED);
    let sprite =
        Spr::new(SpriteKind::Parallel).frame(&square).frame_group(&[(1.0, square.clone()), (1.0, square)]);
    let mut deep = Spr::new(SpriteKind::Parallel).frame(&Image::flat(32, 32, 0)).build();
    deep.truncate(deep.len() - 32 * 32);
    deep.extend(Raster::from_fn([32, 32], |_, _| [255, 0, 0, 128]).pixels.concat());
    deep[4] = 32;
    gallery.game.add("progs/puff.spr", sprite.build()).add("progs/deep.spr", deep);
    gallery.game.add("progs/puff.spr_0.tga", Raster::from_fn([128, 128], |_, _| [0, 255, 0, 64]).tga());
    gallery.game.add("progs/puff.spr_1_1.tga", halves([64, 64], [9, 99, 9, 0]).tga());
    let cases = [(2, 0, [0, 64, 191], 32), (2, 1, RED, 32), (2, 2, RED, 16), (3, 0, [128, 0, 127], 32)];
    for (model, image, color, width) in cases {
        let origin = Vec3::X * 64.0;
        gallery.studio.frame.scene.sprites =
            vec![SpriteEntity { model, origin, angles: Vec3::ZERO, scale: 1.0, alpha: 1.0, image }];
        let picture = gallery.shoot_with(&["progs/puff.spr", "progs/deep.spr"]);
        assert_eq!(picture.extent(color), Some([48, 48, width, 32]), "{model}, {image}");
    }
}

#[test]
fn a_sky_is_replaced_whole_or_by_layer() {
    let sky = Image::halves(256, 128, palette::BLACK, palette::BLUE);
    let mut gallery = Gallery::new(&map().texture("sky1", sky).room(room("sky1")));
    gallery.studio.view().angles.x = -90.0;
    let whole = Raster::from_fn([64, 32], |x, _| opaque(if x < 32 { BLACK } else { GREEN }));
    gallery.game.add("textures/sky1.tga", whole.tga());
    assert_near(gallery.shoot().centre(), GREEN);
    gallery.game.add("textures/sky1_alpha.tga", Raster::from_fn([8, 8], |_, _| [255, 0, 0, 128]).tga());
    assert_near(gallery.shoot().centre(), [128, 0, 127]);
    gallery.add("textures/sky1_solid", [300, 300], GREEN);
    for is_fast in [false, true] {
        gallery.studio.frame.settings.fast_sky = is_fast;
        assert_near(gallery.shoot().centre(), [128, 127, 0]);
    }
}

#[test]
fn a_skybox_may_be_compressed_or_of_mixed_formats() {
    for studio in [Studio::plain(), without_compression()] {
        let mut gallery = Gallery::on(studio, &map().texture("sky1", flat(0)).room(room("sky1")));
        for side in temblor_assets::Skybox::SIDES {
            let file = compressed(&halves([16, 16], opaque(GREEN)), FORMATS[4]);
            gallery.game.add(&format!("gfx/env/all{side}.dds"), file);
        }
        gallery.game.add("gfx/env/mixrt.dds", compressed(&halves([8, 8], opaque(GREEN)), FORMATS[0]));
        gallery.add("gfx/env/mixup", [20, 30], BLUE);
        for name in ["all", "mix"] {
            gallery.studio.frame.scene.skybox = Some(gallery.assets.skybox(name).unwrap());
            let picture = gallery.shoot();
            assert_near(picture.at(32, 64), RED);
            assert_near(picture.at(96, 64), GREEN);
        }
    }
}
