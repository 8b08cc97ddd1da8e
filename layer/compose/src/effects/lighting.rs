use glam::{UVec2, Vec2};
use temblor_canvas::Color;

use crate::chain::Subject;
use crate::resources::fractions;
use crate::{ADDITIVE, ChainError, Link, Plan, Stage, Target};

const NORMALS: &str =
    "fn shade(in: Pixel) -> vec4f { return vec4f(in.normal * 0.5 + 0.5, 1.0) * in.color.a; }";
const LIT: &str = "var light: texture_2d<f32>;
fn shade(in: Pixel) -> vec4f {
    return vec4f(in.color.rgb * textureSample(light, smooth_sampler, in.uv).rgb, in.color.a);
}";

/// A point of light above the picture. Lengths are in the output's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// What it is above.
    pub position: Vec2,
    /// The distance along the picture at which it has faded to nothing, as (1 − (d / radius)²)².
    pub radius: f32,
    /// How far above the picture it is. A low light brings out bumps.
    pub height: f32,
    /// Its colour.
    pub color: Color,
    /// What its colour is multiplied by.
    pub intensity: f32,
}

impl Light {
    /// A light of intensity 1, at a height of a quarter of its radius.
    pub fn new(position: Vec2, radius: f32, color: Color) -> Self {
        Self { position, radius, height: radius / 4.0, color, intensity: 1.0 }
    }
}

/// Lights a picture by its normals. All lights are one draw, and each costs only the pixels that it reaches.
/// Nothing casts shadows.
///
/// By default it draws the chain's list again for its normals: give images theirs with
/// [`Image::with_normals`](temblor_canvas::Image::with_normals).
#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    /// Any number of lights.
    pub lights: Vec<Light>,
    /// The light that falls everywhere. The default is a dark grey.
    pub ambient: Color,
    /// Normals that earlier links have drawn, as `(normal * 0.5 + 0.5) * alpha`, in place of the list's.
    pub normals: Option<Target>,
    /// The colours that it lights.
    pub source: Target,
    /// What it replaces.
    pub target: Target,
}

impl Default for Lighting {
    fn default() -> Self {
        let ambient = Color::rgb(40, 40, 40);
        Self { lights: Vec::new(), ambient, normals: None, source: Target::OUTPUT, target: Target::OUTPUT }
    }
}

impl Lighting {
    fn draw_normals(&self, plan: &mut Plan<'_>) -> Result<Target, ChainError> {
        let normals = plan.scratch(plan.size_of(self.source)?, false);
        let link = Link::list_with(&plan.shader("normals", NORMALS)?);
        plan.push(link.blend(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING).to(normals));
        Ok(normals)
    }
}

impl Stage for Lighting {
    fn plan(&self, plan: &mut Plan<'_>) -> Result<(), ChainError> {
        let normals = self.normals.map_or_else(|| self.draw_normals(plan), Ok)?;
        let (sum, screen) = (
            plan.scratch(plan.size_of(normals)?, true),
            UVec2::from(plan.size_of(Target::OUTPUT)?).as_vec2(),
        );
        let quads = self.lights.iter().filter(|light| light.radius > 0.0).map(|light| {
            let [min, max] = [-light.radius, light.radius].map(|reach| (light.position + reach) / screen);
            let [red, green, blue, _] = fractions(light.color).map(|channel| channel * light.intensity);
            [[min.x, min.y, max.x, max.y], [red, green, blue, light.height / light.radius]]
        });
        let mut lights = Link::filter(normals, &plan.shader("light", include_str!("light.wgsl"))?);
        lights.subject = Subject::Quads(normals, quads.collect());
        plan.push(lights.clear(self.ambient).blend(ADDITIVE).to(sum));
        let lit = Link::filter(self.source, &plan.shader("lit", LIT)?);
        plan.push(lit.input("light", sum)?.to(self.target));
        Ok(())
    }
}
