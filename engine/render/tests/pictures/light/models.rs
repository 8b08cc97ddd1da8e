//! `r_modellight` and `r_itemlight`.

use glam::Vec3;
use temblor_assets::Model;
use temblor_scene::ModelEntity;

use super::*;

fn by_pixel() -> Look {
    Look { model_light: true, ..Look::default() }
}

/// Shows a cube from straight ahead, wherever along y it is.
fn front_of(studio: &mut Studio, cube: ModelId, y: f32) -> Color {
    studio.frame.scene.models = vec![model_at(cube, [80.0, y, 0.0])];
    studio.view().origin.y = y;
    studio.shoot().centre()
}

#[test]
fn a_light_falls_on_the_middle_of_a_model_and_on_its_near_side_only() {
    let mut studio = studio(&dark_room(), by_pixel());
    let cube = add_cube(&mut studio, 32);
    studio.frame.scene.models.push(model_at(cube, [96.0, 0.0, 0.0]));
    studio
        .frame
        .scene
        .lights
        .push(temblor_scene::DynamicLight { color: Vec3::splat(8.0), ..light_at([54.0, 0.0, 0.0], 30.0) });
    let picture = studio.shoot();
    assert!(sample(picture.centre()) > 80, "no vertex is in its reach");
    assert_eq!(picture.at(36, 36), BLACK);
    for (turn, x, is_lit) in
        [(0.0, 126.0, false), (0.0, 20.0, true), (135.0, 20.0, true), (180.0, 126.0, false)]
    {
        studio.frame.scene.models[0].angles.y = turn;
        studio.frame.scene.lights[0] = light_at([x, 0.0, 0.0], 200.0);
        assert_eq!(studio.shoot().centre() != BLACK, is_lit, "{turn} {x}");
    }
}

#[test]
fn a_model_takes_its_floor_and_changes_by_degrees_from_one_face_to_the_next() {
    let halves =
        map().room(Brush::new([-128, -128, -32], [128, 0, 128], "wall").coloured_light(0, [20, 0, 0])).room(
            Brush::new([-128, 0, -32], [128, 128, 128], "wall")
                .coloured_light(0, [60, 0, 0])
                .coloured_light(5, [0, 50, 0]),
        );
    let mut studio = studio(&halves, by_pixel());
    let cube = add_cube(&mut studio, 8);
    let walk: Vec<Color> = (-12..=12).map(|step| front_of(&mut studio, cube, step as f32 * 4.0)).collect();
    let (dim, bright) = (walk[0], walk[24]);
    assert!(dim[1] == 0 && bright[1] > 30 && bright[0].abs_diff(dim[0] * 3) <= 3, "{walk:?}");
    let step = (bright[0] - dim[0]) / 4;
    assert!(
        walk.windows(2).all(|pair| pair[1][0] >= pair[0][0] && pair[1][0] - pair[0][0] <= step),
        "{walk:?}"
    );

    studio.frame.scene.light_styles[5] = 0.0;
    assert_near(studio.shoot().centre(), [bright[0], 0, 0]);
    // Lit by the vertex with the same sample, it is as bright.
    studio.frame.scene.models[0] =
        ModelEntity { light: Vec3::X * 60.0 / 200.0, ..studio.frame.scene.models[0] };
    studio.frame.settings.look = Look::default();
    assert_near(studio.shoot().centre(), [bright[0], 0, 0]);
}

#[test]
fn a_light_grid_comes_before_the_floor_and_a_black_floor_after_what_the_client_found() {
    let grid = map().room(room("wall").light(0, 90)).light_grid([-128; 3], 64, 5, |[_, y, _]| {
        Some(vec![(0, if y < 0 { [80, 0, 0] } else { [0, 0, 80] })])
    });
    let mut studio = studio(&grid, by_pixel());
    let cube = add_cube(&mut studio, 8);
    let [right, left] = [-100.0, 60.0].map(|y| front_of(&mut studio, cube, y));
    assert!(right[0] > 40 && right[1..] == [0, 0] && left == [0, 0, right[0]], "{right:?} {left:?}");

    studio.load(&dark_room());
    let cube = add_cube(&mut studio, 8);
    studio.frame.scene.models[0] =
        ModelEntity { ambient: Vec3::Y * 80.0, ..model_at(cube, [80.0, 60.0, 0.0]) };
    assert_near(studio.shoot().centre(), [0, right[0], 0]);
}

#[test]
fn each_item_takes_the_light_of_where_it_stands() {
    let halves = map()
        .room(Brush::new([-128; 3], [128, 0, 128], "wall").coloured_light(0, [100, 0, 0]))
        .room(Brush::new([-128, 0, -128], [128; 3], "wall").coloured_light(3, [0, 0, 100]));
    let mut studio = studio(&halves, Look { item_light: true, ..Look::default() });
    let item = map().brush(Brush::new([0, -8, -8], [16, 8, 8], "wall").light(0, 128));
    let item = studio.add(Model::Brush { bsp: bsp(&item), index: 0 });
    studio.frame.scene.brushes = vec![brush_at(item, [64.0, 40.0, 0.0]), brush_at(item, [64.0, -40.0, 0.0])];
    let picture = studio.shoot();
    assert_near(picture.at(24, 64), [0, 0, 94]);
    assert_near(picture.at(104, 64), [94, 0, 0]);
    studio.frame.settings.look = Look::default();
    assert_near(studio.shoot().at(24, 64), GREY);
}
