use glam::Vec2;

use crate::{ChainError, Link, Plan, Stage, Target};

/// The widest that the shader's 17 texels hold. Wider blurs are done on a smaller copy.
const WIDEST: f32 = 3.0;

/// A Gaussian blur. A wide one costs no more than a narrow one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blur {
    /// The standard deviation in the source's pixels, as in CSS's `blur()`. The default is 4.
    pub radius: f32,
    /// What it reads.
    pub source: Target,
    /// What it replaces.
    pub target: Target,
}

impl Blur {
    /// A blur of the output.
    pub fn new(radius: f32) -> Self {
        Self { radius, source: Target::OUTPUT, target: Target::OUTPUT }
    }
}

impl Default for Blur {
    fn default() -> Self {
        Self::new(4.0)
    }
}

impl Stage for Blur {
    fn plan(&self, plan: &mut Plan<'_>) -> Result<(), ChainError> {
        let (mut picture, mut size, float) =
            (self.source, plan.size_of(self.source)?, plan.is_float(self.source)?);
        let (mut radius, shader) = (self.radius, plan.shader("blur", include_str!("blur.wgsl"))?);
        if radius.is_nan() || radius <= 0.0 {
            if self.source != self.target {
                plan.push(Link::copy(self.source).to(self.target));
            }
            return Ok(());
        }
        while radius > WIDEST && size != [1, 1] {
            (size, radius) = (size.map(|side| side.div_ceil(2)), radius / 2.0);
            let half = plan.scratch(size, float);
            plan.push(Link::copy(std::mem::replace(&mut picture, half)).to(half));
        }
        let is_shrunk = picture != self.source;
        if is_shrunk {
            // Shrinking and stretching blur too, by a variance of a quarter of a small texel.
            radius = (radius.min(WIDEST).powi(2) - 0.25).sqrt();
        }
        let (across, down) = (plan.scratch(size, float), if is_shrunk { picture } else { self.target });
        for (from, to, step) in
            [(picture, across, Vec2::X / size[0] as f32), (across, down, Vec2::Y / size[1] as f32)]
        {
            plan.push(Link::filter(from, shader.instance().with("taps", &taps(radius, step)[..])?).to(to));
        }
        if is_shrunk {
            plan.push(Link::copy(down).to(self.target));
        }
        Ok(())
    }
}

fn taps(radius: f32, step: Vec2) -> [[f32; 4]; 5] {
    let weight = |texel: usize| (-0.5 * (texel as f32 / radius).powi(2)).exp();
    let total = 1.0 + 2.0 * (1..=8).map(weight).sum::<f32>();
    std::array::from_fn(|tap| {
        let Some(near) = (2 * tap).checked_sub(1) else { return [0.0, 0.0, 1.0 / total, 0.0] };
        let both = weight(near) + weight(near + 1);
        let offset = step * (near as f32 + weight(near + 1) / both.max(f32::MIN_POSITIVE));
        [offset.x, offset.y, both / total, 0.0]
    })
}
