//! Sprites. One that loads is animated and drawn.

use temblor_formats::Sprite;
use temblor_testkit::{Image, Spr, SpriteKind};

use crate::Kind;
use crate::arena::art::sprite;

pub const KINDS: &[Kind] = &[Kind {
    file: "progs/spark.spr",
    seeds: |_| SpriteKind::ALL.map(sprite).into_iter().chain([true_color()]).collect(),
    run: |trial| Sprite::parse(trial.bytes).is_ok() && trial.play("map arena"),
}];

/// One pixel, in version 32.
fn true_color() -> Vec<u8> {
    let mut file = Spr::new(SpriteKind::Parallel).frame(&Image::flat(1, 1, 200)).build();
    file[4] = 32;
    file.extend([100, 50, 128]);
    file
}
