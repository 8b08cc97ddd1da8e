//! The pipelines of the 3D scene, by [`Variation`]. `shaders.rs` says what each is made of, and `states.rs` how it draws.

mod shaders;
mod states;

use std::collections::BTreeMap;

use temblor_gfx::{Key, RenderDevice, ShaderId, ShaderServer, Slot};
use temblor_screenfx::Setup;
use wgpu::{ShaderStages, TextureViewDimension};

pub use shaders::{COMMON, POSED, POSES, VARIATION};

use crate::variation::{Edition, Program, Variation};

/// What group 1 holds, for each kind of thing.
#[derive(Clone)]
pub struct Layouts {
    /// A texture array and the lightmaps.
    pub brush: wgpu::BindGroupLayout,
    /// A skin and the model's table.
    pub model: wgpu::BindGroupLayout,
    pub sprite: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(gpu: &RenderDevice) -> Self {
        let texels = (ShaderStages::VERTEX_FRAGMENT, Slot::Texture(TextureViewDimension::D2Array));
        let lightmaps = (ShaderStages::FRAGMENT, Slot::Texture(TextureViewDimension::D2));
        Self {
            brush: gpu.bind_group_layout("brush", &[texels, lightmaps]),
            model: gpu.bind_group_layout(
                "model",
                &[texels, (ShaderStages::VERTEX | ShaderStages::COMPUTE, Slot::IntegerTexture)],
            ),
            sprite: gpu.bind_group_layout("sprite", &[texels]),
        }
    }
}

pub struct Programs {
    pub layouts: Layouts,
    gpu: RenderDevice,
    globals: wgpu::BindGroupLayout,
    server: ShaderServer,
    shaders: BTreeMap<(Program, Edition), ShaderId>,
}

impl Programs {
    /// Parses the shaders that nearly every level needs. The rest wait until they are asked for.
    pub fn new(gpu: &RenderDevice, globals: &wgpu::BindGroupLayout, layouts: Layouts) -> Self {
        let (server, shaders) = (ShaderServer::new(gpu), BTreeMap::new());
        let mut programs = Self { layouts, gpu: gpu.clone(), globals: globals.clone(), server, shaders };
        for program in [Program::Surface, Program::Sky, Program::Model, Program::Sprite, Program::Particle] {
            programs.shader(Variation::new(program, Key::NONE));
        }
        programs
    }

    pub fn pipeline(&mut self, variation: Variation, setup: &Setup) -> &wgpu::RenderPipeline {
        let shader = self.shader(variation);
        self.server.pipeline(shader, setup.key(variation.key()), setup.format)
    }

    /// Builds those of `variations` that are drawn in the pass of `setup`.
    pub fn warm(&mut self, variations: &[Variation], setup: &Setup) {
        let named: Vec<_> = variations
            .iter()
            .filter(|variation| variation.phase() == setup.phase)
            .map(|&variation| (self.shader(variation), setup.key(variation.key())))
            .collect();
        self.server.warm(named, setup.format);
    }

    fn shader(&mut self, variation: Variation) -> ShaderId {
        let Self { layouts, gpu, globals, server, shaders } = self;
        let name = (variation.program(), variation.edition());
        *shaders.entry(name).or_insert_with(|| shaders::add(server, gpu, (globals, layouts), name))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use temblor_screenfx::Options;

    use super::*;
    use crate::globals::Bindings;
    use crate::variation::{BLEND, STYLES};

    /// Every value of every `width` fields together, unlit and lit: light brings fields into play that are dropped
    /// without it.
    fn variations(width: usize) -> Vec<Variation> {
        use Program::*;
        let mut found = BTreeSet::new();
        for program in [Surface, Sky, Model, Mesh, Sprite, Particle, Halo] {
            let pairs =
                program.fields().iter().flat_map(|&one| program.fields().iter().map(move |&two| [one, two]));
            for key in pairs.flat_map(|pair| Key::all(&pair[..width])) {
                let lit = key.with(STYLES, key.get(STYLES).max(1));
                found.extend([key, lit].map(|key| Variation::new(program, key)));
            }
        }
        found.into_iter().collect()
    }

    #[test]
    fn every_pair_of_features_builds_and_each_for_every_pass() {
        let gpu = RenderDevice::open(&crate::device_options()).unwrap();
        let mut programs = Programs::new(&gpu, &Bindings::new(&gpu).layout, Layouts::new(&gpu));
        let (pairs, format) = (variations(2), wgpu::TextureFormat::Rgba8Unorm);
        Options::default().setups(format).for_each(|setup| programs.warm(&pairs, &setup));
        assert_eq!(gpu.take_counters().pipelines_built as usize, pairs.len());

        let blended = |single: &Variation| Variation::new(single.program(), single.key().with(BLEND, true));
        let singles: Vec<_> = variations(1).iter().flat_map(|single| [*single, blended(single)]).collect();
        for options in [Options::all(), Options { samples: 4, order_independent: false, ..Options::all() }] {
            options.setups(format).for_each(|setup| programs.warm(&singles, &setup));
        }
        gpu.check().unwrap();
    }
}
