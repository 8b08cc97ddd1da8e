//! What frames cost: draws, uploads and pipelines.

use temblor_assets::Model;
use temblor_scene::{ModelEntity, Particle};
use temblor_testkit::{Brush, Image, Mdl, palette};

use crate::studio::*;

fn grid(index: u32) -> [f32; 3] {
    [100.0, (index % 20) as f32 * 9.0 - 85.0, (index / 20) as f32 * 9.0 - 85.0]
}

#[test]
fn four_hundred_models_in_any_poses_take_one_draw() {
    let mut studio = Studio::plain();
    let mdl = Mdl::cube(2).frame("big", [-3; 3], [3; 3]).skin(flat(palette::RED).without_backdrop());
    let model = studio.add_mdl(&mdl);
    let knight =
        |index| ModelEntity { poses: [index % 2, index / 2 % 2], blend: 0.3, ..model_at(model, grid(index)) };
    studio.frame.scene.models.extend((0..400).map(knight));
    studio.frame.scene.models.push(model_at(model, [-50.0, 0.0, 0.0]));
    assert!(studio.shoot().count(RED) > 400 * 4);
    let report = &studio.frame.report;
    assert_eq!((report.model_draws, report.draws), (1, 2));
    assert_eq!(report.triangles / 400, 12);
}

#[test]
fn four_hundred_brush_entities_take_one_draw() {
    let mut studio = Studio::plain();
    let item =
        studio.add(Model::Brush { bsp: bsp(&map().brush(Brush::new([-3; 3], [3; 3], "red"))), index: 0 });
    studio.frame.scene.brushes.extend((0..400).map(|index| brush_at(item, grid(index))));
    assert!(studio.shoot().count(RED) > 400 * 9);
    assert_eq!(studio.frame.report.draws, 2);
}

#[test]
fn many_textures_share_one_draw() {
    let tile = |map: temblor_testkit::MapBuilder, index: i32| {
        let (name, y) = (format!("tile{index}"), index * 8 - 100);
        let image = Image::flat(16 << (index % 3), 16 << (index % 2), palette::RED);
        map.texture(&name, image).brush(Brush::new([120, y, 0], [128, y + 4, 8], &name))
    };
    let mut studio = Studio::new(&(0..24).fold(map().room(room("wall")), tile));
    assert!(studio.shoot().count(RED) > 24 * 8);
    assert_eq!(studio.frame.report.draws, 1);
}

#[test]
fn after_load_nothing_uploads_a_texture_or_builds_a_pipeline() {
    let mut studio = Studio::new(&map().room(room("wall").light(0, 40).light(1, 40)));
    let model = studio.add_mdl(&Mdl::cube(8));
    let mut previous = studio.shoot();
    assert!(studio.frame.report.texture_uploads > 0 && studio.frame.report.pipelines_built > 0);
    studio.frame.scene.models.push(model_at(model, [64.0, 0.0, 0.0]));
    studio.frame.scene.particles.push(Particle { position: [50.0, 9.0, 9.0].into(), color: [255; 4] });
    (studio.view().underwater, studio.view().blend.w) = (true, 0.1);
    for step in 1..10 {
        studio.frame.scene.light_styles[1] = step as f32 / 5.0;
        studio.frame.scene.lights = (0..32).map(|light| light_at(grid(light * 11 + step), 50.0)).collect();
        let picture = studio.shoot();
        let report = &studio.frame.report;
        assert!(picture != previous && report.bytes_uploaded < 8 << 10, "{report:?}");
        assert_eq!((report.texture_uploads, report.pipelines_built), (0, 0));
        previous = picture;
    }
}

#[test]
fn a_new_level_uploads_only_what_is_new() {
    let mut studio = Studio::plain();
    studio.add_mdl(&Mdl::cube(8));
    studio.shoot();
    studio.add_mdl(&Mdl::cube(4));
    studio.shoot();
    assert_eq!(studio.frame.report.texture_uploads, 1);
}

#[test]
fn speeds_count_the_triangles_that_pass_the_culling_and_time_the_gpu() {
    let mut studio = Studio::new(&map().face_size(256).room(room("wall")).brush(Brush::new(
        [64, -8, -8],
        [80, 8, 8],
        "red",
    )));
    studio.view().fov /= 8.0;
    studio.shoot();
    let tested = studio.frame.report.clone();
    studio.frame.settings.speeds = true;
    studio.shoot();
    studio.shoot();
    let passed = &studio.frame.report;
    assert!(tested.gpu_time.is_none() && passed.gpu_time.is_some());
    assert!((2..tested.triangles).contains(&passed.triangles), "{tested:?} {passed:?}");
}
