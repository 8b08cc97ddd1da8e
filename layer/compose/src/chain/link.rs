//! One pass of a chain.

use temblor_canvas::Color;

use super::Target;
use crate::resources::fractions;
use crate::{ShaderError, ShaderInstance};

/// Adds colours, and leaves alpha as it was.
pub const ADDITIVE: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::One,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
};

/// One pass of a [`Chain`](super::Chain): a target, a shader and any extra inputs.
#[derive(Clone, Debug)]
#[must_use = "a link does nothing until it is pushed on a chain"]
pub struct Link {
    pub(crate) subject: Subject,
    pub(super) target: Target,
    pub(super) shader: Option<ShaderInstance>,
    pub(super) inputs: Vec<(String, Target)>,
    pub(super) blend: Option<wgpu::BlendState>,
    pub(super) clear: Option<[f32; 4]>,
}

/// What a link draws.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    List,
    Picture(Target),
    /// Areas in fractions of the target, each with a colour, whose shader can read a picture.
    Quads(Target, Vec<[[f32; 4]; 2]>),
}

impl Link {
    fn new(subject: Subject, shader: Option<ShaderInstance>) -> Self {
        Self { subject, target: Target::OUTPUT, shader, inputs: Vec::new(), blend: None, clear: None }
    }

    /// Draws the chain's list as it is, over what its target holds.
    pub fn list() -> Self {
        Self::new(Subject::List, None)
    }

    /// Draws the chain's list with `shader` in place of every call's own.
    pub fn list_with(shader: impl Into<ShaderInstance>) -> Self {
        Self::new(Subject::List, Some(shader.into()))
    }

    /// Puts `source` through `shader`, in place of what its target holds. The two may be the same.
    pub fn filter(source: Target, shader: impl Into<ShaderInstance>) -> Self {
        Self::new(Subject::Picture(source), Some(shader.into()))
    }

    /// Stretches `source` over its target, bilinearly.
    pub fn copy(source: Target) -> Self {
        Self::new(Subject::Picture(source), None)
    }

    /// Sets its target, which is otherwise the output.
    pub fn to(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Gives the shader's texture `name` a target to read, as the links before this one leave it.
    pub fn input(mut self, name: &str, source: Target) -> Result<Self, ShaderError> {
        let lacking = || {
            ShaderError::new(name, "a link takes inputs only if it has a shader: use `list_with` or `filter`")
        };
        self.shader.as_ref().ok_or_else(lacking)?.check_texture(name)?;
        self.inputs.retain(|(known, _)| known != name);
        self.inputs.push((name.into(), source));
        Ok(self)
    }

    /// Mixes it with what its target holds: by `BlendState::PREMULTIPLIED_ALPHA_BLENDING` or [`ADDITIVE`], say.
    pub fn blend(self, blend: wgpu::BlendState) -> Self {
        Self { blend: Some(blend), ..self }
    }

    /// Fills its target with `color` first.
    pub fn clear(self, color: Color) -> Self {
        Self { clear: Some(fractions(color)), ..self }
    }

    /// Sets a parameter of its shader. See [`ShaderInstance::set`].
    pub fn set(&mut self, name: &str, value: impl Into<crate::Value>) -> Result<(), ShaderError> {
        let lacking = || {
            ShaderError::new(
                name,
                "a link has parameters only if it has a shader: use `list_with` or `filter`",
            )
        };
        self.shader.as_mut().ok_or_else(lacking)?.set(name, value)
    }

    /// Its shader, if it has one.
    pub fn shader_mut(&mut self) -> Option<&mut ShaderInstance> {
        self.shader.as_mut()
    }

    pub(super) fn source(&self) -> Option<Target> {
        match self.subject {
            Subject::List => None,
            Subject::Picture(source) | Subject::Quads(source, _) => Some(source),
        }
    }

    pub(super) fn reads(&self) -> impl Iterator<Item = Target> {
        self.source().into_iter().chain(self.inputs.iter().map(|&(_, source)| source))
    }

    /// What its target starts as, if what that held does not matter.
    pub(super) fn fresh_start(&self) -> Option<[f32; 4]> {
        let replaces = matches!(self.subject, Subject::Picture(_)) && self.blend.is_none();
        self.clear.or(replaces.then_some([0.0; 4]))
    }
}
