//! Turning a chain's stages into the links of one run.

use std::any::Any;
use std::collections::HashMap;

use super::{ChainError, Link, Target, TargetOptions, TargetSize};
use crate::{Shader, ShaderError};

/// Something that can be pushed on a [`Chain`](super::Chain): a [`Link`], or an effect that is made of several.
pub trait Stage: Any + Send {
    /// Adds its links for one run.
    fn plan(&self, plan: &mut Plan<'_>) -> Result<(), ChainError>;
}

impl Stage for Link {
    fn plan(&self, plan: &mut Plan<'_>) -> Result<(), ChainError> {
        plan.push(self.clone());
        Ok(())
    }
}

/// The links and targets of one run, as [`Stage`]s add them.
pub struct Plan<'a> {
    pub(super) output_size: [u32; 2],
    pub(super) targets: Vec<TargetOptions>,
    pub(super) links: Vec<Link>,
    pub(super) shaders: &'a mut Library,
}

impl Plan<'_> {
    /// Adds a link.
    pub fn push(&mut self, link: Link) {
        self.links.push(link);
    }

    /// The size of `target` in pixels.
    pub fn size_of(&self, target: Target) -> Result<[u32; 2], ChainError> {
        Ok(self.options(target)?.size.pixels(self.output_size))
    }

    /// Whether `target` holds floats.
    pub fn is_float(&self, target: Target) -> Result<bool, ChainError> {
        Ok(self.options(target)?.float)
    }

    /// A target for this run alone. Its memory is used again by the next run that asks for the same.
    pub fn scratch(&mut self, size: [u32; 2], float: bool) -> Target {
        self.targets.push(TargetOptions { size: TargetSize::Fixed(size), float, keep: false });
        Target(self.targets.len() - 1)
    }

    /// A shader that the chain keeps under `name`, and compiles from `wgsl` when it is first asked for.
    pub fn shader(&mut self, name: &'static str, wgsl: &str) -> Result<Shader, ShaderError> {
        self.shaders.get(name, wgsl)
    }

    pub(super) fn options(&self, target: Target) -> Result<&TargetOptions, ChainError> {
        self.targets.get(target.0).ok_or(ChainError::ForeignTarget)
    }
}

/// The shaders of a chain's effects.
#[derive(Default)]
pub(super) struct Library(HashMap<&'static str, Shader>);

impl Library {
    pub fn get(&mut self, name: &'static str, wgsl: &str) -> Result<Shader, ShaderError> {
        if !self.0.contains_key(name) {
            self.0.insert(name, Shader::new(name, wgsl)?);
        }
        Ok(self.0[name].clone())
    }
}
