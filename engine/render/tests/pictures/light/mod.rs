//! Light beyond `classic`. On the wall that the camera faces, a place (y, z) is the pixel (64 - y / 2, 64 - z / 2).

mod halos;
mod models;
mod realtime;
mod shadows;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use temblor_scene::{Look, ModelId, Scene, Shading, View};
use temblor_testkit::{Brush, MapBuilder, Mdl, palette};

use crate::studio::*;

/// A light here throws the shadow of what stands at [`BETWEEN`] on the middle of the wall, clear of that thing itself.
const LAMP: [f32; 3] = [24.0, 96.0, 0.0];
const BETWEEN: [f32; 3] = [76.0, 48.0, 0.0];

/// One studio for all these tests, as its shaders take longer to build than they take to run.
fn studio(map: &MapBuilder, look: Look) -> MutexGuard<'static, Studio> {
    static SHARED: LazyLock<Mutex<Studio>> = LazyLock::new(|| Mutex::new(Studio::plain()));
    let mut studio = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let view = View { fov: glam::Vec2::splat(90.0), ..View::default() };
    studio.frame.scene = Scene { view: Some(view), ..Scene::default() };
    studio.frame.settings.look = look;
    studio.frame.settings.overbright_models = true;
    studio.frame.settings.samples = 1;
    studio.frame.settings.shading = Shading::Full;
    studio.load(map);
    studio
}

fn dark_room() -> MapBuilder {
    map().room(room("wall").light(0, 0))
}

fn pillar() -> Brush {
    Brush::new([72, 40, -128], [80, 56, 128], "wall")
}

fn add_cube(studio: &mut Studio, half: i32) -> ModelId {
    studio.add_mdl(&Mdl::cube(half).skin(flat(palette::GREY).without_backdrop()))
}

/// The brightness of a grey pixel, as the sample that would light the grey wall so.
fn sample([red, ..]: Color) -> i32 {
    (f32::from(red) * 255.0 / 272.0).round() as i32
}

#[track_caller]
fn assert_sample(color: Color, wanted: i32) {
    assert!((sample(color) - wanted).abs() <= 3, "found {}, wanted {wanted}", sample(color));
}
