//! Atlases and filtering.

use temblor_canvas::{Canvas, Color, Image, Rect, Sprite, Vec2, uvec2, vec2};
use temblor_compose::List;
use temblor_gfx::Offscreen;

use crate::{ALL, BLUE, Bench, RED, SIZE, assert_picture, pixels, place};

#[test]
fn nothing_bleeds_into_a_smooth_sprite_however_small_or_turned() {
    let cell = Rect::new(13.0, 21.0, 75.0, 50.0);
    let sheet = Image::from_fn(101, 99, |x, y| if cell.contains(uvec2(x, y).as_vec2()) { BLUE } else { RED })
        .smooth();
    let (neighbour, whole) =
        (Image::from_fn(64, 64, |_, _| RED), Image::from_fn(37, 64, |_, _| BLUE).smooth());
    let mut bench = Bench::new();
    for samples in [1, 4] {
        bench.composer.set_samples(samples);
        let (picture, _) = bench.paint(|screen| {
            screen.image(&neighbour, Vec2::ZERO, Color::WHITE);
            screen.fill(ALL, BLUE);
            for step in (0..400).map(|step| step as f32) {
                let (at, scale) = (vec2(step * 1.37 % 40.0, step * 0.71 % 30.0), 4.0 * 0.985f32.powf(step));
                let mut part = screen.clipped(Rect::new(3.3, 2.2, 30.0, 25.0));
                part.sprite(Sprite::new(&sheet, at).source(cell).scale(scale).rotation(step));
                part.sprite(Sprite::new(&whole, at).scale(scale).rotation(step));
            }
        });
        assert_picture(&picture, |_, _| BLUE);
    }
}

#[test]
fn a_shrunken_smooth_image_is_averaged() {
    let stripes =
        Image::from_fn(2048, 2048, |x, _| if x % 2 == 0 { Color::WHITE } else { Color::BLACK }).smooth();
    let mut bench = Bench::new();
    for scale in [0.5, 0.31, 0.11, 0.03] {
        let (picture, _) = bench.paint(|screen| {
            screen.sprite(Sprite::new(&stripes, ALL.center()).scale(scale).rotation(0.4));
            screen.clipped(ALL.grown(-9.0)).transformed(Vec2::ZERO, scale / 8.0).tile(
                &stripes,
                ALL.grown(1e5),
                Color::WHITE,
            );
        });
        assert_picture(&picture, |_, _| Color::rgb(128, 128, 128));
    }
}

#[test]
fn an_enlarged_smooth_image_is_blended_even_across_its_repeats() {
    let ramp = Image::from_fn(2, 1, |x, _| Color::rgb(x as u8 * 200, 0, 0)).smooth();
    let (picture, _) =
        Bench::new().paint(|screen| screen.transformed(Vec2::ZERO, 10.0).tile(&ramp, ALL, Color::WHITE));
    assert_picture(&picture, |x, _| Color::rgb((((x + 5) % 20 * 20 + 10).abs_diff(200)) as u8, 0, 0));
}

#[test]
fn a_page_grows_and_earlier_lists_stay_as_they_were() {
    let (mut bench, mut canvas, mut early) = (Bench::new(), Canvas::default(), List::default());
    canvas.painter().image(&Image::from_fn(40, 30, place), Vec2::ZERO, Color::WHITE);
    bench.composer.upload(&canvas, SIZE, &mut early);
    canvas.clear();

    let (picture, stats) = bench.paint(|screen| {
        for column in 0..10 {
            let image = Image::from_fn(700, 700, |x, y| place(column * 4 + x, y));
            screen.image(&image, vec2(column as f32 * 4.0, 0.0), Color::WHITE);
        }
    });
    assert_picture(&picture, place);
    assert_eq!((stats.draws, bench.composer.page_count()), (1, 1));
    assert_picture(&bench.in_pass(|pass| early.draw(pass, Offscreen::FORMAT)), place);
}

#[test]
fn wide_sheets_share_a_draw() {
    let sheets: Vec<_> = (0..16).map(|_| Image::from_fn(2048, 30, place)).collect();
    let (picture, stats) = Bench::new().paint(|screen| {
        for (x, sheet) in (0..40u8).map(f32::from).zip(sheets.iter().cycle()) {
            screen.stretch(
                sheet,
                Rect::new(1792.0 + x, 0.0, 1.0, 30.0),
                Rect::new(x, 0.0, 1.0, 30.0),
                Color::WHITE,
            );
        }
    });
    assert_picture(&picture, place);
    assert_eq!(stats.draws, 1);
}

#[test]
fn an_adopted_texture_is_drawn_and_can_be_mirrored() {
    let (mut bench, mut canvas) = (Bench::new(), Canvas::default());
    let texture = Offscreen::new(&bench.gpu, SIZE, Offscreen::FORMAT).unwrap();
    let image = bench.composer.adopt(&texture.target.view);
    canvas.background(RED);
    canvas.painter().image(&Image::from_fn(40, 30, place), Vec2::ZERO, Color::WHITE);
    let mut encoder = bench.gpu.encoder();
    bench.composer.render(&mut encoder, &canvas, &texture.target.view);
    bench.gpu.submit(encoder);
    let mirror = Rect::new(40.0, 0.0, -40.0, 30.0);
    let (picture, _) = bench.paint(|screen| screen.stretch(&image, mirror, ALL, Color::WHITE));
    assert_picture(&picture, |x, y| place(39 - x, y));
}

#[test]
fn a_million_turned_sprites_of_sixteen_images_take_two_draws() {
    let alpha = |index: u32| if index.is_multiple_of(2) { 1.0 } else { 0.5 };
    let images: Vec<_> =
        (0..16).map(|index| Image::from_fn(300, 300, |_, _| BLUE.faded(alpha(index)))).collect();
    let (picture, stats) = Bench::new().paint(|screen| {
        for (index, (x, y)) in (0..999_999).zip(pixels().cycle()) {
            let sprite = Sprite::new(&images[index % 15], uvec2(x, y).as_vec2() + 0.5).size(Vec2::splat(0.5));
            screen.sprite(sprite.rotation(index as f32).depth((index % 7) as f32));
        }
        screen
            .sprite(Sprite::new(&images[15], vec2(0.5, 0.5)).size(Vec2::ONE).tint(Color::BLACK).depth(-1.0));
    });
    assert_eq!((stats.draws, stats.quads, stats.skipped), (2, 1_000_000, 0));
    assert!(pixels().skip(1).all(|(x, y)| picture.pixel(x, y)[2] >= 254));
    assert!(picture.pixel(0, 0)[2].abs_diff(127) <= 1);
}
