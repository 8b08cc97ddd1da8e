//! What frames cost: draws, uploads and pipelines.

use std::sync::Arc;

use temblor_assets::Model;
use temblor_formats::Picture;
use temblor_formats::bsp::TexInfo;
use temblor_render::Error;
use temblor_scene::{BrushEntity, ModelEntity, Particle};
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
    let item =
        studio.add(Model::Brush { bsp: bsp(&map().brush(Brush::new([-3; 3], [3; 3], "red"))), index: 0 });
    let mut previous = studio.shoot();
    assert!(studio.frame.report.texture_uploads > 0 && studio.frame.report.pipelines_built > 0);
    studio.frame.scene.models.push(model_at(model, [64.0, 0.0, 0.0]));
    studio.frame.scene.models.push(ModelEntity { alpha: 0.5, ..model_at(model, [64.0, 30.0, 0.0]) });
    studio.frame.scene.brushes.push(BrushEntity { alpha: 0.5, ..brush_at(item, [64.0, -30.0, 0.0]) });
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
    assert_eq!(studio.frame.report.texture_uploads, 2, "the new model's skin and table");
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
    assert!(tested.gpu_times.is_none() && passed.gpu_times.is_some());
    assert!((2..tested.triangles).contains(&passed.triangles), "{tested:?} {passed:?}");
}

#[test]
fn a_map_that_would_fill_memory_is_refused_once() {
    let mut studio = Studio::plain();
    let level = Arc::make_mut(studio.frame.scene.level.as_mut().unwrap());
    let world = Arc::make_mut(&mut level.world);
    // Each sliver would be tiled to 256 by 256.
    let mut sliver = world.textures[0].clone();
    sliver.picture = Picture { width: 1, height: 256, pixels: vec![0; 256] };
    for _ in 0..9000 {
        let mut face = world.faces[0].clone();
        face.tex_info = world.tex_infos.len() as u32;
        world.tex_infos.push(TexInfo { texture: world.textures.len() as u32, ..world.tex_infos[0] });
        world.textures.push(sliver.clone());
        world.faces.push(face);
    }
    assert!(matches!(studio.renderer.draw(&mut studio.frame), Err(Error::TooLarge(_))));
    assert_near(studio.shoot().centre(), BLACK);
    studio.load(&map().room(room("wall")));
    assert_near(studio.shoot().centre(), GREY);
}

#[test]
fn more_textures_than_an_array_holds_are_all_shown() {
    let mut studio = Studio::new(&map().face_size(4).room(Brush::new([-8, -128, -128], [128; 3], "wall")));
    let world = Arc::make_mut(&mut Arc::make_mut(studio.frame.scene.level.as_mut().unwrap()).world);
    let facing: Vec<_> =
        (0..world.faces.len()).filter(|&face| world.face_plane(&world.faces[face]).0.x < 0.0).collect();
    for (count, face) in facing.into_iter().enumerate() {
        let mut texture = world.textures[0].clone();
        texture.picture.pixels.fill(if count < 3000 { palette::RED } else { palette::BLUE });
        let info = world.tex_infos[world.faces[face].tex_info as usize];
        world.faces[face].tex_info = world.tex_infos.len() as u32;
        world.tex_infos.push(TexInfo { texture: world.textures.len() as u32, ..info });
        world.textures.push(texture);
    }
    let picture = studio.shoot();
    assert_eq!([picture.count(RED), picture.count(BLUE)], [3000 * 4, 1096 * 4]);
}
