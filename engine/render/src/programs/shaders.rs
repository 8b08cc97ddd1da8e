//! The files and the bind groups that each of the scene's shaders is made of.

use temblor_gfx::{Key, PipelineState, RenderDevice, ShaderDescriptor, ShaderId, ShaderServer};
use temblor_mesh::Animator;
use temblor_mesh::wgsl::{SKINNING, TABLE};
use temblor_screenfx::OUTPUT;
use temblor_screenfx::wgsl::OUTPUT as FRAGMENT;

use super::{Layouts, states};
use crate::lighting;
use crate::variation::{Edition, Program};

macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../shaders/", $name, ".wgsl"))),+)
    };
}

pub const VARIATION: &str = wgsl!("variation");
/// What every shader that binds the globals starts with.
pub const COMMON: &str = wgsl!("variation", "common");
pub const POSES: &str = wgsl!("poses");
/// What a shader needs in order to place the vertices of a shadow's caster.
pub const POSED: &str = wgsl!("poses", "lighting/posed");

const SURFACE: &str = wgsl!("finish", "texels", "dynamic_lights", "surface");
const MODEL: &str = wgsl!("finish", "texels", "poses", "model");
const LAMPS: &str = wgsl!("lighting/lamps", "lighting/shadows");

/// A shader's label, its files after the common ones, and its pipeline state.
type Recipe = (&'static str, &'static [&'static str], fn(Key) -> PipelineState);

fn recipe(program: Program, edition: Edition) -> Recipe {
    use Edition::{Flat, Lamplit};
    use Program::{Halo, Mesh, Model, Particle, Sky, Sprite, Surface};

    const FLAT: &[&str] = &[TABLE, SKINNING, POSED, wgsl!("lighting/flat")];
    match (program, edition) {
        (Surface, Lamplit) => {
            ("lamplit surface", &[SURFACE, LAMPS, wgsl!("lighting/wall")], states::lamplit_surface)
        }
        (Surface, _) => ("surface", &[SURFACE], states::surface),
        (Model, Lamplit) => {
            ("lamplit model", &[TABLE, MODEL, LAMPS, wgsl!("lighting/model")], states::lamplit_model)
        }
        (Model, Flat) => ("model's shadow", FLAT, states::flat_model),
        (Model, _) => ("model", &[TABLE, MODEL], states::model),
        (Mesh, Lamplit) => (
            "lamplit mesh",
            &[TABLE, SKINNING, MODEL, LAMPS, wgsl!("mesh", "lighting/model", "lighting/mesh")],
            states::lamplit_mesh,
        ),
        (Mesh, Flat) => ("mesh's shadow", FLAT, states::flat_mesh),
        (Mesh, _) => ("mesh", &[TABLE, SKINNING, MODEL, wgsl!("mesh")], states::mesh),
        (Sky, _) => ("sky", &[wgsl!("sky", "skyroom")], states::sky),
        (Sprite, _) => ("sprite", &[wgsl!("finish", "texels", "sprite")], states::sprite),
        (Particle, _) => ("particle", &[wgsl!("finish", "particle")], states::particle),
        (Halo, _) => ("halo", &[wgsl!("lighting/halo")], states::halo),
    }
}

/// Parses a shader.
pub fn add(
    server: &mut ShaderServer,
    gpu: &RenderDevice,
    (globals, layouts): (&wgpu::BindGroupLayout, &Layouts),
    (program, edition): (Program, Edition),
) -> ShaderId {
    let own = match program {
        Program::Surface | Program::Sky => Some(&layouts.brush),
        Program::Model | Program::Mesh => Some(&layouts.model),
        Program::Sprite => Some(&layouts.sprite),
        Program::Particle | Program::Halo => None,
    };
    let joints = (program == Program::Mesh).then(|| Animator::layout(gpu));
    let lamps = (edition == Edition::Lamplit).then(|| lighting::Groups::layout(gpu));
    let groups: Vec<_> =
        [Some(globals), own, joints.as_ref(), lamps.as_ref()].into_iter().flatten().collect();
    let lamp_group = format!("const LAMP_GROUP = {};", program.lamp_group());

    let (label, files, state) = recipe(program, edition);
    let sources = &[&[COMMON, FRAGMENT, &lamp_group], files].concat();
    let overrides = &[program.fields(), &[OUTPUT]].concat();
    server.add(&ShaderDescriptor { label, sources, groups: &groups, overrides, state })
}
