//! Reading files, and following them.

use std::time::{Duration, Instant};

use temblor_particles::glam::{Vec3, vec3};
use temblor_particles::{Blend, Effect, EffectFile, Emitter, Error, Picture, Span};

use crate::effect;

fn parse(text: &str) -> Result<Effect, Error> {
    let cells = Picture::from_fn(8, 4, |x, y| [(x / 2 + y / 2 * 4) as u8, 0, 0, 255]);
    Effect::parse("fire.toml", text, |name| match name {
        "cells.png" => Ok(cells.clone()),
        _ => Err(format!("{name} is missing")),
    })
}

#[test]
fn each_value_has_a_short_and_a_long_form() {
    let read = effect(
        "[[emitter]]; life = [3, 2]; size = 5; scatter = 2; offset = [1, 2, 3.5]; blend = 'Add'; alpha = [0, 1, 0]
         scale = [[1, 4], [0.5, 2]]; color = ['#f00', '#0000FF']",
    );
    let Emitter { life, scatter, offset, look, .. } = &read.emitters[0];
    assert_eq!((*life, look.size), (Span { min: 2.0, max: 3.0 }, 5.0.into()));
    assert_eq!((*scatter, *offset, look.blend), (Vec3::splat(2.0), vec3(1.0, 2.0, 3.5), Blend::Add));
    assert_eq!((look.alpha.at(0.25), look.scale.at(0.75)), (0.5, 3.0));
    assert_eq!(look.color.at(0.5), vec3(0.5, 0.0, 0.5));
}

#[test]
fn a_mistake_gives_its_file_line_and_cause() {
    for (tables, message) in [
        ("[[emitter]]\ngravty = 1", "3: [[emitter]] has no key `gravty`; is it `gravity`?"),
        ("[[emitter]]\n\nCOUNT = 1", "4: [[emitter]] has no key `COUNT`; is it `count`?"),
        ("[[emitter]]\nlife = [1, 2, 3]", "3: `life` takes a number from 0 to 3600, or [least, most]"),
        ("[[emitter]]\ncount = nan", "3: `count` takes a number from 0 to 1000000"),
        ("[[beam]]\nblend = 'mix'", "3: `blend` takes one of \"alpha\", \"add\", \"darken\""),
        ("[[beam]]\nsegments = 1.5", "3: `segments` takes a whole number"),
        ("[[light]]\ncolor = '#ffé'", "3: `color` takes a colour"),
        ("[[light]]\nscale = []", "3: `scale` takes a number"),
        ("[[decal]]\nsprite = 'smok'", "3: \"smok\" is neither an image"),
        ("[[decal]]\nsprite = 'gone.png'", "3: gone.png is missing"),
        ("[[decal]]\nsprite = 'cells.png'\ncells = 1", "3: `cells` names none"),
        ("[[decal]]\nfrom = 'drops'", "3: no emitter is named \"drops\""),
        ("[[decal]]\nblend = 'add'", "3: a decal cannot add light"),
        ("[emitter]", "2: write [[emitter]]"),
        ("[[emiter]]", "2: `emiter` is not one of"),
        ("[[emitter]]\ncount = 1\ncount = 2", "4: duplicate key"),
        ("[[emitter]]\nblend = add", "3: string values must be quoted"),
    ] {
        let error = parse(&format!("version = 1\n{tables}")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("fire.toml:{message}")), "{error}");
    }
    assert!(parse("").unwrap_err().cause.contains("version = 1"));
    assert!(parse("version = 2\n[[ribbon]]").unwrap_err().cause.contains("newer program"));
    assert!(parse(&format!("version = 1{}", "\n[[light]]".repeat(257))).unwrap_err().cause.contains("256"));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let clean = "version = 1\n\n[[emitter]] # fire\ncount = 3\n";
    assert_eq!(parse(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))).unwrap(), parse(clean).unwrap());
}

#[test]
fn an_image_is_cut_into_cells() {
    let read =
        parse("version = 1\n[[emitter]]\nsprite = 'cells.png'\ngrid = [4, 2]\ncells = [3, 5]").unwrap();
    let frames = read.emitters[0].look.sprite.frames();
    let cells: Vec<_> = frames.iter().map(|frame| frame.pixels.clone()).collect();
    assert_eq!(cells, [3, 4, 5].map(|cell| vec![[cell, 0, 0, 255]; 4]));
}

#[test]
fn clamping_brings_a_hand_built_effect_within_the_format() {
    let wild = Emitter { count: f32::NAN, life: [-1.0, 1e9].into(), ..Emitter::default() };
    let mut built = Effect { emitters: vec![wild], ..Effect::default() };
    built.clamp();
    assert_eq!(built, *effect("[[emitter]]; life = [0, 3600]"));
}

#[test]
fn a_save_is_followed_and_a_bad_one_leaves_the_last_good_version() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fire.toml");
    let save = |table: &str| std::fs::write(&path, format!("version = 1\n[[emitter]]\n{table}")).unwrap();
    let reload = |file: &mut EffectFile| {
        let start = Instant::now();
        loop {
            if let Some(outcome) = file.reload() {
                return (outcome.err().and_then(|error| error.line), file.effect().emitters[0].count);
            }
            assert!(start.elapsed() < Duration::from_secs(10), "the save was not seen");
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    save("count = 1");
    let mut file = EffectFile::open(&path).unwrap();
    save("count = 20");
    assert_eq!(reload(&mut file), (None, 20.0));
    save("count = 300\nsprite = 'leaf.png'");
    assert_eq!(reload(&mut file), (Some(4), 20.0));
    image::RgbaImage::new(2, 2).save(folder.path().join("leaf.png")).unwrap();
    assert_eq!(reload(&mut file), (None, 300.0));
}
