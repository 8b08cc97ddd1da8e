//! Choosing a frame's draws on the CPU, and pushing all that they read.

use glam::UVec2;
use temblor_gfx::Upload;
use temblor_scene::Frame;

use super::Stage;
use crate::camera::Camera;
use crate::globals::{Globals, push_list};
use crate::lighting::Lighting;
use crate::particles;
use crate::queue::Material;
use crate::sight::{Mood, Sight};

impl Stage {
    /// Chooses and sorts the draws of a frame that [has a scene](Self::has_scene).
    pub fn select(&mut self, frame: &Frame, camera: &Camera, mood: Mood) {
        self.queue.clear();
        let Frame { scene, settings, .. } = frame;
        let Some(level) = &mut self.level else { return };
        let sight =
            Sight { scene, settings, camera, mood, screen: UVec2::from(frame.scene_size()).as_vec2() };
        self.lights.select(sight);
        self.brushes.enqueue(sight, &mut level.world, &self.lights, &mut self.queue);
        self.lighting.iter_mut().for_each(|own| own.select(sight, level, &mut self.queue));
        let probes = self.lighting.as_mut().map(|own| &mut own.probes);
        self.models.enqueue(&self.gpu, &self.programs.layouts.model, sight, (level, probes), &mut self.queue);
        self.sprites.enqueue(sight, level, &mut self.queue);
        particles::enqueue(sight, &mut self.queue);
        self.effects.select(frame, camera);
        self.queue.sort(|state, items| match state.material {
            Material::Brush(_) => self.brushes.gather(&level.world, items, state.occludes()),
            Material::Model(skin) => self.models.gather(level, skin, items),
            Material::Sprite(_) => self.sprites.quads.gather(items),
            Material::Shadow(_) => {
                self.lighting.as_mut().map_or(0..0, |own| own.flat.instances.gather(items))
            }
            Material::Halos => 0..self.lighting.as_ref().map_or(0, Lighting::halo_count),
            Material::Particles => 0..scene.particles.len() as u32,
        });
        self.occlusion.decide(frame, self.brushes.culler.tested_triangles() + self.models.triangles());
    }

    /// Pushes the globals and all that the chosen draws read. Returns the offsets for group 0.
    pub fn push(&mut self, upload: &mut Upload, frame: &Frame, camera: &Camera) -> [u32; 3] {
        let mut globals = Globals::new(frame, camera);
        upload.push(&[globals]);
        let Some(level) = self.level.as_ref().filter(|_| self.has_scene(frame)) else { return [0; 3] };
        let [lights, masks] = self.lights.push(upload);
        let animation = self.brushes.push_animation(upload, &level.world, frame.scene.time);
        self.brushes.culler.push(&self.gpu, upload, camera, &level.world);
        self.models.push(&self.gpu, upload, self.occlusion.is_on());
        self.sprites.quads.push(upload);
        self.lighting.iter_mut().for_each(|own| own.push(upload));
        self.lines.push(upload, &frame.scene.lines);
        globals.first_particle = push_list(upload, &frame.scene.particles);
        globals.lightmap_texel = level.world.lightmap_texel;
        upload.replace(0, &globals);
        [lights, masks, animation]
    }
}
