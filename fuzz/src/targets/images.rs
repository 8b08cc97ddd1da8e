//! True-colour images in each of their uses, and the 2D art.

use std::io::Cursor;

use image::ImageFormat;
use temblor_assets::Bitmap;
use temblor_testkit::{Image, Wad, dds, palette};

use crate::Kind;
use crate::arena::art::picture;
use crate::studio::{Studio, Trial};

/// A few bytes can hold an image of 8,192 pixels a side. That is allowed, and takes seconds.
const LONGEST_SIDE_SHOWN: u32 = 1024;

pub const KINDS: &[Kind] = &[
    Kind { file: "textures/wall.tga", seeds: images, run: show },
    Kind { file: "textures/{fence.tga", seeds: images, run: show },
    Kind { file: "textures/sky1.tga", seeds: |_| vec![picture().tga()], run: show },
    Kind {
        file: "textures/wall_norm.tga",
        seeds: |_| vec![picture().tga(), blocks(83)],
        run: |trial| is_small(&trial) && trial.play("r_realtime 1; map arena"),
    },
    Kind { file: "progs/thing.mdl_0.tga", seeds: |_| vec![picture().tga(), blocks(71)], run: show },
    Kind { file: "progs/spark.spr_0.tga", seeds: |_| vec![picture().tga()], run: show },
    Kind { file: "gfx/env/dusk_up.tga", seeds: |_| vec![picture().tga()], run: show },
    Kind { file: "gfx/conchars.tga", seeds: |_| vec![picture().tga()], run: show },
    Kind { file: "gfx/pause.lmp", seeds: |_| vec![Image::flat(4, 4, palette::RED).lmp()], run: show_2d },
    Kind { file: "gfx/palette.lmp", seeds: |_| vec![palette::lmp()], run: show_2d },
    Kind { file: "gfx.wad", seeds: |_| vec![wad()], run: show_2d },
];

fn blocks(format: u32) -> Vec<u8> {
    dds(format, [8, 4], 3, &std::array::from_fn::<u8, 64, _>(|at| at as u8 * 3 + 64))
}

fn images(_: &mut Studio) -> Vec<Vec<u8>> {
    let rgba = image::load_from_memory_with_format(&picture().tga(), ImageFormat::Tga).expect("a TGA");
    let encoded = |image: &image::DynamicImage, format| {
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, format).expect("a format that holds it");
        file.into_inner()
    };
    let mut pcx = Vec::new();
    let mut writer = pcx::WriterRgb::new(&mut pcx, (2, 1), (72, 72)).expect("room in memory");
    writer.write_row(&[200; 6]).and_then(|()| writer.finish()).expect("room in memory");
    let others = [
        picture().tga(),
        encoded(&rgba, ImageFormat::Tga),
        encoded(&rgba, ImageFormat::Png),
        encoded(&rgba.to_rgb8().into(), ImageFormat::Jpeg),
        dds(28, [4, 4], 1, &[150; 64]),
        pcx,
    ];
    [71, 74, 77, 83, 98].map(blocks).into_iter().chain(others).collect()
}

fn wad() -> Vec<u8> {
    let pictures = ["sbar", "ibar", "num_0", "num_1", "face1", "backtile", "sb_shells", "inv2_shotgun"];
    pictures.iter().fold(Wad::new(), |wad, name| wad.picture(name, &Image::flat(2, 2, palette::RED))).build()
}

fn is_small(trial: &Trial<'_>) -> bool {
    let size = Bitmap::decode(trial.file, trial.bytes).map(|bitmap| bitmap.size());
    size.is_ok_and(|[width, height]| width * height <= LONGEST_SIDE_SHOWN.pow(2))
}

fn show(trial: Trial<'_>) -> bool {
    is_small(&trial) && trial.play("map arena; sky dusk_")
}

fn show_2d(trial: Trial<'_>) -> bool {
    trial.play("cl_nocsqc 1; map arena; pause")
}
