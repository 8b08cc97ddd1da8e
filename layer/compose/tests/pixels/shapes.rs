//! Circles, paths, frames and cameras.

use std::f32::consts::PI;

use temblor_canvas::{Camera, Color, Image, Painter, Path, Rect, Sprite, Stroke, Vec2, vec2};

use crate::{ALL, BLUE, Bench, RED, assert_picture, pixels, place};

const CENTER: Vec2 = vec2(20.0, 15.0);
const GLASS: Color = Color([0, 0, 100, 100]);

/// `distance` is negative inside the figure, which must be painted exactly once.
#[track_caller]
fn assert_figure(bench: &mut Bench, paint: impl FnOnce(&mut Painter<'_>), distance: impl Fn(Vec2) -> f32) {
    let (picture, _) = bench.paint(paint);
    assert_picture(&picture, |x, y| match distance(vec2(x as f32, y as f32) + 0.5) {
        ..-0.12 => GLASS,
        0.12.. => Color::TRANSPARENT,
        _ => Color(picture.pixel(x, y)),
    });
}

#[test]
fn curves_are_round_at_any_zoom() {
    let bench = &mut Bench::new();
    let disc = |at: Vec2| at.distance(CENTER) - 13.0;
    let ring = |at: Vec2| (at.distance(CENTER) - 11.0).abs() - 2.0;
    let round = |radius: f32| Path::new(vec2(radius, 0.0)).arc(Vec2::ZERO, 2.0 * PI).close();
    for zoom in [0.01, 1.0, 300.0] {
        let mut check = |paint: &dyn Fn(&mut Painter<'_>), distance: &dyn Fn(Vec2) -> f32| {
            assert_figure(bench, |screen| paint(&mut screen.transformed(CENTER, zoom)), distance);
        };
        check(&|world| world.circle(Vec2::ZERO, 13.0 / zoom, GLASS), &disc);
        check(&|world| world.fill_path(&round(13.0 / zoom), GLASS), &disc);
        check(&|world| world.ring(Vec2::ZERO, 13.0 / zoom, 4.0 / zoom, GLASS), &ring);
        check(&|world| world.stroke_path(&round(11.0 / zoom), 4.0 / zoom, GLASS), &ring);
    }
}

#[test]
fn boxes_have_round_corners_holes_and_outlines() {
    let bench = &mut Bench::new();
    let from = |area: Rect, at: Vec2| {
        let beyond = (at - area.center()).abs() - area.size() / 2.0;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
    };
    let (area, hole) = (ALL.grown(-2.0), ALL.grown(-9.0));
    let [a, b, c, d] = hole.corners();
    let holed = Path::rounded_rect(area, 6.0).move_to(a).line_to(b).line_to(d).line_to(c);
    assert_figure(
        bench,
        |screen| screen.fill_path(&holed, GLASS),
        |at| (from(area.grown(-6.0), at) - 6.0).max(-from(hole, at)),
    );
    assert_figure(bench, |screen| screen.outline(area, 7.0, GLASS), |at| from(area, at).max(-from(hole, at)));
    let top = Path::lines([a, b]);
    assert_figure(
        bench,
        |screen| screen.stroke_path(&top, Stroke::round(10.0), GLASS),
        |at| from(Rect { min: a, max: b }, at) - 5.0,
    );
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let frame = Image::from_fn(6, 5, place);
    let (picture, _) = Bench::new()
        .paint(|screen| screen.nine_slice(&frame, Rect::new(2.0, 1.0, 1.0, 1.0), ALL, Color::WHITE));
    assert_picture(&picture, |x, y| place(x.min(2) + x.saturating_sub(36), y.min(1) + y.saturating_sub(26)));
}

#[test]
fn turned_tiles_leave_no_cracks() {
    let mut bench = Bench::new();
    for turn in 1..20 {
        let (picture, _) = bench.paint(|screen| {
            let camera =
                Camera { zoom: 0.73, rotation: turn as f32, ..Camera::new(vec2(5000.0, 5000.0), ALL.max) };
            let mut world = screen.through(&camera);
            for (x, y) in (4960..5040).flat_map(|y| (4960..5040).map(move |x| (x as f32, y as f32))) {
                world.fill(Rect::new(x, y, 1.0, 1.0), GLASS);
            }
        });
        assert_picture(&picture, |_, _| GLASS);
    }
}

#[test]
fn a_huge_sprite_whose_centre_and_corners_are_far_away_is_seen() {
    let (picture, stats) = Bench::new().paint(|screen| {
        let mut world = screen.through(&Camera { rotation: 1.0, ..Camera::new(Vec2::ZERO, ALL.max) });
        world.sprite(Sprite::solid(vec2(4e5, 4e5), vec2(2e6, 100.0), BLUE).rotation(PI / 4.0));
        world.sprite(Sprite::solid(vec2(90.0, 0.0), vec2(50.0, 50.0), RED));
    });
    assert!(pixels().all(|(x, y)| picture.pixel(x, y) == BLUE.0));
    assert_eq!(stats.quads, 1);
}
