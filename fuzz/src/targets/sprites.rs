//! Sprites. One that loads is animated and drawn.

use temblor_formats::Sprite;
use temblor_testkit::{Image, Spr, SpriteKind};

use crate::Kind;
use crate::arena::art::sprite;

pub const KINDS: &[Kind] = &[Kind {
    file: "progs/spark.spr",
    seeds: |_| SpriteKind::ALL.map(sprite).into_iter().chain([true_color(), eight_sided()]).collect(),
    run: |trial| Sprite::parse(trial.bytes).is_ok() && trial.play("map arena"),
}];

/// One pixel, in version 32.
fn true_color() -> Vec<u8> {
    let mut file = Spr::new(SpriteKind::Parallel).frame(&Image::flat(1, 1, 200)).build();
    file[4] = 32;
    file.extend([100, 50, 128]);
    file
}

fn eight_sided() -> Vec<u8> {
    const FIRST_FRAMES_KIND: usize = 36;
    let mut file = Spr::new(SpriteKind::Parallel).frame_group(&vec![(0.1, Image::flat(1, 1, 9)); 8]).build();
    file[FIRST_FRAMES_KIND] = 2;
    file
}
