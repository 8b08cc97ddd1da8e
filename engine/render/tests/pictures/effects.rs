//! The particles of effect files, in the game's picture.

use std::sync::Arc;

use glam::Vec3;
use temblor_particles::{Effect, Spawn, System};
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::{Fog, Preset};

use crate::studio::*;

/// Red squares that are 16 units wide.
fn show(studio: &mut Studio, places: &[[f32; 3]]) {
    let text = "version = 1\n[[emitter]]\ncount = 1\nsprite = \"square\"\nsize = 16\ntint = \"#f00\"";
    let (effect, mut system) =
        (Arc::new(Effect::parse("red", text, |_| unreachable!()).unwrap()), System::default());
    places.iter().for_each(|&place| system.play(&effect, 0.0, Spawn::at(place.into())));
    system.update(0.5, &());
    system.snapshot(&mut studio.frame.scene.effects);
}

#[test]
fn they_stand_where_they_are_behind_walls_and_in_fog_and_outlive_the_device() {
    let mut studio = Studio::plain();
    show(&mut studio, &[[64.0, 32.0, 16.0], [200.0, 0.0, 0.0]]);
    for preset in [Preset::Classic, Preset::Enhanced] {
        studio.frame.settings.look = preset.into();
        assert_eq!(studio.shoot().extent(RED), Some([24, 40, 16, 16]), "{preset:?}");
    }
    studio.frame.settings.look = Preset::Classic.into();
    let before = studio.shoot();
    studio.gpu.device.destroy();
    studio.gpu = RenderDevice::open(&device_options()).unwrap();
    studio.renderer = Renderer::offscreen(&studio.gpu);
    assert!(studio.shoot() == before);

    // As much is left of it as of a wall at that depth: 1 / e.
    studio.frame.scene.fog = Fog { density: 1.0, color: Vec3::ZERO, sky: 0.0 };
    assert_near(studio.shoot().at(32, 48), [95, 1, 1]);
}
