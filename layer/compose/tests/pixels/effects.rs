//! The shipped effects, against their formulas.

use glam::{Vec2, Vec3, vec2};
use temblor_canvas::{Canvas, Color, Image, Rect, Sprite};
use temblor_compose::effects::{Blur, Glow, Grade, Light, Lighting};
use temblor_compose::{Chain, ChainError, Link, Stage};
use temblor_gfx::Offscreen;

use crate::chains::showing;
use crate::{ALL, Bench, SIZE, assert_picture, pixels};

fn after_list(effect: impl Stage) -> Chain {
    let mut chain = Chain::new();
    chain.push(Link::list());
    chain.push(effect);
    chain
}

#[test]
fn blur_is_gaussian_at_any_radius() {
    let (mut bench, mut canvas, mut chain) =
        (Bench::new(), Canvas::default(), after_list(Blur::new(f32::NAN)));
    canvas.painter().fill(Rect::new(0.0, 0.0, 101.0, 97.0), Color::WHITE);
    let blur = chain.push(Blur::default());
    for radius in [0.0, 0.01, 0.7, 3.0, 3.1, 8.0, 20.0] {
        chain[blur].radius = radius;
        let (picture, _) = bench.try_chain(&mut chain, &canvas, [200, 190], Offscreen::FORMAT).unwrap();
        let weight = |offset: i32| (-0.5 * (offset as f32 / radius.max(1e-3)).powi(2)).exp();
        let share =
            |inside: i32| (-200..inside).map(weight).sum::<f32>() / (-200..200).map(weight).sum::<f32>();
        for (x, y) in (0..190).flat_map(|at| [(at, 40), (40, at), (at, at)]) {
            let (found, expected) =
                (picture.pixel(x, y)[0], 255.0 * share(101 - x as i32) * share(97 - y as i32));
            assert!((f32::from(found) - expected).abs() < 4.5, "{radius} at {x}, {y}: {found}, {expected}");
        }
    }
    chain[blur].radius = f32::INFINITY;
    assert_eq!(bench.chain(&mut chain, &canvas).0.pixel(3, 3), [255; 4]);
}

#[test]
fn only_what_is_bright_glows() {
    let (mut bench, mut canvas) = (Bench::new(), Canvas::default());
    canvas.painter().fill(Rect::new(8.0, 0.0, 1.0, 30.0), Color::rgb(255, 0, 0));
    canvas.painter().fill(Rect::new(28.0, 0.0, 4.0, 30.0), Color::rgb(0, 170, 0));
    let (picture, _) =
        bench.chain(&mut after_list(Glow { radius: 2.0, strength: 2.0, ..Glow::default() }), &canvas);
    let [near, far] = [10, 13].map(|x| picture.pixel(x, 15)[0]);
    assert!(near > 40 && near > far && far > 0, "{near}, {far}");
    assert_eq!([27, 30].map(|x| picture.pixel(x, 15)), [[0, 0, 0, 255], [0, 170, 0, 255]]);
}

#[test]
fn grading_follows_its_fields_and_its_table() {
    let color = |x: u32, y: u32| Color::rgb((x * 6) as u8, (y * 8) as u8, (255 - x * 3 - y * 4) as u8);
    let (mut bench, canvas, neutral) =
        (Bench::new(), showing(&Image::from_fn(40, 30, color)), Grade::neutral_table());
    assert_picture(&bench.chain(&mut after_list(Grade::default()), &canvas).0, color);

    let swapped =
        Image::from_fn(256, 16, |x, y| Color([2, 0, 1, 3].map(|channel| neutral.pixel(x, y).0[channel])));
    let (tint, table) = ([1.0, 0.5, 1.2], Some(swapped));
    let grade = Grade {
        brightness: 0.9,
        tint,
        contrast: 0.8,
        saturation: 0.5,
        gamma: 1.3,
        table,
        ..Grade::default()
    };
    let (picture, _) = bench.chain(&mut after_list(grade), &canvas);
    let fractions = |[red, green, blue, _]: [u8; 4]| Vec3::new(red.into(), green.into(), blue.into()) / 255.0;
    for (x, y) in pixels() {
        let flat = (fractions(color(x, y).0) * 0.9 * Vec3::from(tint) - 0.5) * 0.8 + 0.5;
        let [red, green, blue] =
            ((flat + flat.dot(Vec3::new(0.2126, 0.7152, 0.0722))) / 2.0).powf(1.3).into();
        assert!(
            fractions(picture.pixel(x, y)).abs_diff_eq(Vec3::new(blue, red, green), 2.0 / 255.0),
            "at {x}, {y}"
        );
    }
    let mut crooked = after_list(Grade { table: Some(Image::from_fn(16, 16, color)), ..Grade::default() });
    assert_eq!(
        bench.try_chain(&mut crooked, &canvas, SIZE, Offscreen::FORMAT).unwrap_err(),
        ChainError::Table([16, 16])
    );
}

#[test]
fn five_hundred_lights_add_up_on_turned_normals() {
    let (mut random, mut canvas) = (fastrand::Rng::with_seed(3), Canvas::default());
    let leaning_right = Image::from_fn(1, 1, |_, _| Color::rgb(204, 128, 230));
    let tile = Image::from_fn(1, 1, |_, _| Color::WHITE).with_normals(&leaning_right).unwrap();
    canvas.painter().fill(ALL, Color::rgb(255, 128, 0));
    canvas
        .painter()
        .sprite(Sprite::new(&tile, vec2(20.0, 15.0)).size(Vec2::splat(10.0)).rotation(90_f32.to_radians()));
    let mut light = || {
        let position = vec2(random.f32() * 60.0 - 10.0, random.f32() * 50.0 - 10.0);
        Light {
            intensity: 0.06,
            ..Light::new(position, 4.0 + random.f32() * 12.0, Color::rgb(255, 255, random.u8(..)))
        }
    };
    let lights: Vec<_> = (0..500).map(|_| light()).collect();
    let (picture, stats) = Bench::new()
        .chain(&mut after_list(Lighting { lights: lights.clone(), ..Default::default() }), &canvas);
    assert_eq!(stats.passes, 4);
    for (x, y) in pixels() {
        let on_tile = (15..25).contains(&x) && (10..20).contains(&y);
        let (normal, paint) =
            if on_tile { (Vec3::new(0.0, 0.6, 0.8), [255.0; 3]) } else { (Vec3::Z, [255.0, 128.0, 0.0]) };
        for (channel, paint) in paint.into_iter().enumerate() {
            let shine = |light: &Light| {
                let offset = light.position - vec2(x as f32 + 0.5, y as f32 + 0.5);
                let reach = (1.0 - offset.length_squared() / light.radius.powi(2)).max(0.0).powi(2);
                let facing = offset.extend(light.height).normalize().dot(normal).max(0.0);
                f32::from(light.color.0[channel]) * light.intensity * reach * facing
            };
            let expected = ((40.0 + lights.iter().map(shine).sum::<f32>()) / 255.0 * paint).min(255.0);
            assert!(
                (f32::from(picture.pixel(x, y)[channel]) - expected).abs() < 5.0,
                "at {x}, {y}: {expected}"
            );
        }
    }
}
