//! Shows an animated glTF model under moving lights, beside a fire. Drag to turn it, scroll to zoom, press Space for its
//! next animation, and E to do without the screen-space effects.
//!
//!     model FILE [PICTURE.png]
//!
//! With a second name it opens no window, and writes there how it looks after one second.

mod effects;
mod import;
mod motion;

use std::error::Error;
use std::process::ExitCode;

use temblor_mesh::geometry::Mesh;
use temblor_mesh::gfx::{RenderDevice, Transforms};
use temblor_mesh::glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use temblor_mesh::{Fog, GpuMesh, Light, Material, MeshRenderer, Model, Pose, Scene};
use temblor_shell::{App, Controls, Key, MouseButton, Output};

use effects::Effects;
use import::Document;

const AIR: Vec3 = vec3(0.02, 0.025, 0.04);

/// What is on the GPU.
struct Stage {
    renderer: MeshRenderer,
    effects: Effects,
    models: Vec<Model>,
    floor: Model,
    bulb: Model,
}

impl Stage {
    fn new(gpu: &RenderDevice, document: &Document) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let solid = |mesh: Mesh, material: Material| Model::new(gpu, GpuMesh::new(gpu, &mesh)?, &[material]);
        Ok(Self {
            renderer: MeshRenderer::new(gpu),
            effects: Effects::new(gpu)?,
            models: document.upload(gpu)?,
            floor: solid(
                Mesh::cube(),
                Material { color: Vec3::splat(0.25).extend(1.0), ..Material::default() },
            )?,
            bulb: solid(Mesh::ball(16), Material { unlit: true, ..Material::default() })?,
        })
    }

    /// A floor at y = 0, a dim sun, a spot from above, and two lamps that circle.
    fn dress(&self, scene: &mut Scene, time: f32) {
        let slab =
            Affine3A::from_scale_rotation_translation(vec3(40.0, 0.1, 40.0), Quat::IDENTITY, Vec3::Y * -0.05);
        scene.add_scenery(&self.floor, slab);
        scene.lights.push(Light::Directional { direction: vec3(-1.0, -1.5, -2.0), color: Vec3::splat(0.3) });
        let (position, color) = (vec3(time.sin() * 0.5, 2.5, 0.8), vec3(0.65, 0.6, 0.5));
        scene.lights.push(Light::Spot {
            position,
            color,
            range: 8.0,
            direction: -position,
            cone: [0.25, 0.35],
        });
        for (speed, color) in [(1.0, vec3(1.0, 0.35, 0.1)), (-0.7, vec3(0.15, 0.4, 1.0))] {
            let position = Quat::from_rotation_y(time * speed) * vec3(0.0, 0.45, 0.75);
            scene.lights.push(Light::Point { position, color: color * 1.5, range: 1.5 });
            let place =
                Affine3A::from_scale_rotation_translation(Vec3::splat(0.04), Quat::IDENTITY, position);
            scene.add_tinted(&self.bulb, place, Pose::REST, color.extend(1.0));
        }
    }
}

/// What the user has chosen.
struct View {
    /// Yaw and pitch.
    angles: Vec2,
    distance: f32,
    animation: usize,
    has_screen_effects: bool,
    last_cursor: Vec2,
}

impl View {
    fn follow(&mut self, controls: &Controls) {
        if controls.is_button_down(MouseButton::Left) {
            self.angles -= (controls.cursor - self.last_cursor) * 0.01;
            self.angles.y = self.angles.y.clamp(-1.5, 0.1);
        }
        self.last_cursor = controls.cursor;
        self.distance = (self.distance * 0.9_f32.powi(controls.wheel)).clamp(0.3, 10.0);
        self.animation += usize::from(controls.was_pressed(Key::Space));
        self.has_screen_effects ^= controls.was_pressed(Key::KeyE);
    }

    fn camera(&self, size: Vec2, target: Vec3) -> Transforms {
        let back = Quat::from_rotation_y(self.angles.x) * Quat::from_rotation_x(self.angles.y) * Vec3::Z;
        Transforms::default().looking(target + back * self.distance, -back, Vec3::Y).lens(0.76, size, 0.01)
    }
}

pub fn show(file: &str, picture: Option<&str>) -> Result<(), Box<dyn Error>> {
    let document = Document::open(file).map_err(|error| format!("{file}: {error}"))?;
    // Whatever its size, the model is brought to 1 and stood on the floor.
    let bounds = document.bounds();
    let scale = 0.5 / bounds.reach().max_element().max(1e-6);
    let stand = Affine3A::from_scale(Vec3::splat(scale))
        * Affine3A::from_translation(-bounds.centre().with_y(bounds.min.y));
    let mut view = View {
        angles: Vec2::new(0.6, -0.3),
        distance: 2.0,
        animation: 0,
        has_screen_effects: true,
        last_cursor: Vec2::ZERO,
    };

    let app = App::with_state(file, None::<Stage>).size([960, 600]).on_device_lost(|stage, _| *stage = None);
    let app = if picture.is_some() { app.output(Output::Offscreen).frames(1) } else { app };
    let outcome = app.run(|stage, frame| {
        let stage = match stage {
            Some(stage) => stage,
            None => stage.insert(Stage::new(frame.gpu, &document)?),
        };
        view.follow(frame.controls);
        let mut scene = Scene::new(view.camera(frame.size, stand.transform_point3(bounds.centre())));
        (scene.background, scene.fog) =
            (Some(AIR), Fog::Linear { color: AIR, start: view.distance, end: view.distance + 6.0 });
        let time = if picture.is_some() { 1.0 } else { frame.time };
        stage.dress(&mut scene, time);
        document.add_to(&mut scene, &stage.models, stand, view.animation, time);
        stage.effects.render(
            frame,
            &mut stage.renderer,
            &mut scene,
            (time.into(), view.has_screen_effects),
        )?;
        if frame.controls.was_pressed(Key::Escape) {
            frame.quit();
        }
        Ok(())
    })?;
    if let Some((path, image)) = picture.zip(outcome.picture) {
        image::save_buffer(path, image.bytes(), image.size().x, image.size().y, image::ColorType::Rgba8)?;
    }
    Ok(())
}

pub fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &words[..] {
        [file] => show(file, None),
        [file, picture] => show(file, Some(picture)),
        _ => Err("usage: model FILE [PICTURE.png]".into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
