//! A fire beside the model, and the screen-space effects that the whole scene is drawn with.

use std::error::Error;
use std::sync::Arc;

use temblor_mesh::gfx::RenderDevice;
use temblor_mesh::glam::{Vec3, vec3};
use temblor_mesh::screenfx::{Options, Phase, ScreenFx};
use temblor_mesh::{Light, MeshRenderer, Scene};
use temblor_particles::{Effect, Floor, MarkList, Renderer, Snapshot, Spawn, System, View};
use temblor_shell::Frame;

pub struct Effects {
    brazier: Arc<Effect>,
    system: System,
    snapshot: Snapshot,
    marks: MarkList,
    particles: Renderer,
    screen: ScreenFx,
}

impl Effects {
    pub fn new(gpu: &RenderDevice) -> Result<Self, temblor_particles::Error> {
        let no_images = |name: &str| Err(format!("{name} is not built in"));
        let mut effects = Self {
            brazier: Arc::new(Effect::parse("brazier.toml", include_str!("brazier.toml"), no_images)?),
            system: System::with_up(Vec3::Y),
            snapshot: Snapshot::default(),
            marks: MarkList::default(),
            particles: Renderer::new(gpu),
            screen: ScreenFx::new(gpu),
        };
        // It has been burning for a while.
        effects.burn(-3.0);
        Ok(effects)
    }

    fn burn(&mut self, time: f64) {
        self.system.keep(0, &self.brazier, Spawn { scale: 0.01, ..Spawn::at(vec3(-0.85, 0.0, 0.3)) });
        self.system.update(time, &Floor(Vec3::Y));
        self.system.snapshot(&mut self.snapshot);
        self.marks.add(self.system.marks());
    }

    /// Adds the fire's light to `scene`, and draws them both.
    pub fn render(
        &mut self,
        frame: &mut Frame<'_>,
        meshes: &mut MeshRenderer,
        scene: &mut Scene,
        (time, has_screen_effects): (f64, bool),
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.burn(time);
        for light in self.system.lights() {
            scene.lights.push(Light::Point {
                position: light.position,
                color: light.color,
                range: light.radius,
            });
        }
        let target = frame.target;
        let has_msaa = ScreenFx::sample_counts(frame.gpu, target.format).contains(&4);
        let all = Options { samples: if has_msaa { 4 } else { 1 }, occlusion_radius: 0.2, ..Options::all() };
        let options = Options {
            background: scene.clear_color(target.format).unwrap_or_default(),
            ..if has_screen_effects { all } else { Options::default() }
        };

        meshes.prepare(frame.encoder, scene);
        let view = View { sorted: !options.order_independent, ..View::new(scene.camera, target.size[1]) };
        self.particles.prepare(frame.encoder, &self.snapshot, &view);
        let decals = self.marks.decals(time, &mut self.screen);
        self.screen.prepare(target, &scene.camera, &options, decals)?;
        self.screen.draw(frame.encoder, true, |pass, setup| {
            meshes.draw_phase(pass, setup, target.format);
            if setup.phase == Phase::Transparent {
                self.particles.draw(pass, setup);
            }
        });
        Ok(())
    }
}
