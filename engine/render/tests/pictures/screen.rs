//! The canvas, whole-screen effects, and the renderer's life.

use glam::{Vec2, Vec3, Vec4};
use temblor_canvas::Rect;
use temblor_render::{Error, RenderDevice, RenderThread, Renderer, device_options};
use temblor_scene::{BrushEntity, Frame, ModelEntity, Particle, SpriteEntity};
use temblor_testkit::{Brush, Entity, Image, Mdl, Spr, SpriteKind, palette};

use crate::studio::*;

fn with_badge(mut studio: Studio) -> Studio {
    let badge = Rect::at(Vec2::splat(8.0), Vec2::splat(8.0));
    studio.frame.canvas.painter().fill(badge, temblor_canvas::Color::rgb(0, 64, 0));
    studio
}

/// One of everything.
fn busy(gpu: RenderDevice) -> Studio {
    let pool = Brush::new([32, -128, -128], [128, 128, -32], "*water").light(0, 64);
    let door = [Brush::new([-8; 3], [8; 3], "green")];
    let walls = room("wall").light(0, 40).light(1, 40).side(temblor_testkit::Side::Top, "sky1");
    let mut studio =
        with_badge(Studio::on(gpu, &map().room(walls).brush(pool).brush_entity(Entity::new("door"), door)));
    let model = studio.add_mdl(&Mdl::cube(8).skin(flat(palette::RED).without_backdrop()));
    let sprite = studio.add_sprite(&Spr::new(SpriteKind::Parallel).frame(&flat(palette::YELLOW)));
    studio.view().origin.x = -40.0;
    let scene = &mut studio.frame.scene;
    scene.liquid_alpha = [0.5; 4];
    scene.brushes.push(brush_at(2, [64.0, 40.0, 0.0]));
    scene.models.extend([
        model_at(model, [64.0, -40.0, 0.0]),
        ModelEntity { alpha: 0.5, ..model_at(model, [64.0, -40.0, 30.0]) },
    ]);
    scene.sprites.push(SpriteEntity {
        model: sprite,
        origin: Vec3::X * 64.0,
        angles: Vec3::ZERO,
        scale: 1.0,
        alpha: 1.0,
        image: 0,
    });
    scene.particles.push(Particle { position: Vec3::new(-30.0, 0.0, 3.0), color: [255; 4] });
    scene.lights.push(light_at([100.0, 0.0, 0.0], 150.0));
    studio
}

fn open() -> RenderDevice {
    RenderDevice::open(&device_options()).unwrap()
}

#[test]
fn with_no_view_the_canvas_lies_over_black() {
    let mut studio = with_badge(Studio::plain());
    studio.shoot();
    studio.frame.scene.view = None;
    let picture = studio.shoot();
    assert_eq!((picture.extent([0, 64, 0]), picture.centre()), (Some([8; 4]), BLACK));
}

#[test]
fn the_colour_shift_covers_the_scene_and_not_the_canvas() {
    let mut studio = with_badge(Studio::plain());
    studio.view().blend = Vec4::new(1.0, 0.0, 0.0, 0.25);
    let picture = studio.shoot();
    assert_near(picture.centre(), [166, 102, 102]);
    assert_eq!(picture.at(10, 10), [0, 64, 0]);
}

#[test]
fn gamma_and_contrast_cover_the_canvas_too_and_cost_nothing_when_neutral() {
    let mut studio = with_badge(Studio::plain());
    studio.shoot();
    assert_eq!(studio.frame.report.draws, 2);
    (studio.frame.settings.gamma, studio.frame.settings.contrast) = (0.5, 1.5);
    let picture = studio.shoot();
    assert_near(picture.centre(), [228; 3]);
    assert_near(picture.at(10, 10), [0, 156, 0]);
    assert_eq!(studio.frame.report.draws, 3);
}

#[test]
fn under_water_the_scene_wavers_and_the_canvas_does_not() {
    let checks = Image::checker(32, 32, 16, [palette::RED, palette::BLUE]);
    let mut studio = with_badge(Studio::new(&map().texture("checks", checks).room(room("checks"))));
    let still = studio.shoot();
    studio.view().underwater = true;
    let wavering = studio.shoot();
    assert!(wavering != still && wavering.count(RED) > 5000);
    assert_eq!(wavering.extent([0, 64, 0]), Some([8; 4]));
    studio.frame.scene.time = 0.5;
    assert!(studio.shoot() != wavering);
    studio.frame.settings.water_warp = false;
    assert!(studio.shoot() == still);
}

#[test]
fn the_size_may_change_and_an_impossible_one_is_an_error() {
    let mut studio = Studio::plain();
    studio.frame.settings.gamma = 0.999;
    for size in [[1, 1], [333, 77], [64, 200]] {
        studio.frame.size = size;
        assert_eq!(studio.shoot().count(GREY) as u32, size[0] * size[1]);
    }
    studio.frame.size = [100_000, 10];
    assert!(matches!(studio.renderer.draw(&mut studio.frame), Err(Error::Size { .. })));
}

#[test]
fn nonsense_in_a_frame_is_harmless() {
    let mut studio = busy(open());
    let sound = studio.shoot();
    let scene = studio.frame.scene.clone();
    for wild in [f32::NAN, f32::INFINITY, -1e30, 0.0] {
        let (vector, scene) = (Vec3::splat(wild), &mut studio.frame.scene);
        for model in [0, 1, 2, 3, 4, 999] {
            scene.brushes.push(BrushEntity { scale: wild, angles: vector, ..brush_at(model, [wild; 3]) });
            scene.models.push(ModelEntity { alpha: wild, blend: wild, ..model_at(model, [64.0, 0.0, 0.0]) });
            scene.sprites.push(SpriteEntity {
                model,
                origin: vector,
                angles: vector,
                scale: wild,
                alpha: 1.0,
                image: 99,
            });
        }
        scene.lights.extend([light_at([wild; 3], 100.0), light_at([0.0; 3], wild.abs())]);
        scene.particles.push(Particle { position: vector, color: [0; 4] });
        (scene.time, scene.liquid_alpha) = (wild.into(), [wild; 4]);
        studio.shoot();
        let view = *studio.view();
        *studio.view() =
            temblor_scene::View { origin: vector, angles: vector, fov: Vec2::splat(wild), ..view };
        studio.shoot();
        *studio.view() = view;
    }
    studio.frame.scene = scene;
    assert!(studio.shoot() == sound);
}

#[test]
fn the_thread_draws_the_same_bytes() {
    let Studio { mut renderer, mut frame, gpu, .. } = busy(open());
    renderer.draw(&mut frame).unwrap();
    let inline = frame.report.capture.take();
    let mut thread = RenderThread::spawn(Renderer::offscreen(&gpu)).unwrap();
    thread.submit(frame).unwrap();
    let frame: Frame = thread.wait().unwrap().unwrap();
    assert!(inline.is_some() && frame.report.capture == inline);
}

#[test]
fn a_lost_device_is_reported_and_a_new_renderer_carries_on() {
    let mut studio = busy(open());
    let before = studio.shoot();
    studio.gpu.device.destroy();
    assert!(matches!(studio.renderer.draw(&mut studio.frame), Err(Error::Lost(_))));
    studio.renderer = Renderer::offscreen(&open());
    assert!(studio.shoot() == before);
}

#[test]
#[cfg(target_os = "linux")]
fn opengl_draws_the_same_picture() {
    let mut options = device_options();
    options.backends = wgpu::Backends::GL;
    let (usual, gl) = (busy(open()).shoot(), busy(RenderDevice::open(&options).unwrap()).shoot());
    let differs = |(a, b): &(&Color, &Color)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 4);
    assert!(usual.pixels.iter().zip(&gl.pixels).filter(differs).count() < 200);
}
