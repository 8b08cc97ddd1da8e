use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// How what is drawn is combined with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// It covers it, as far as it is opaque.
    #[default]
    Over,
    /// The colours are added, as for fire and light.
    Add,
    /// The colours are multiplied, which darkens. It is meant for an opaque background.
    Multiply,
    /// The inverse colours are multiplied, which lightens.
    Screen,
}

/// A renderer's own way to shade calls, such as a shader with its parameters. The canvas only carries it.
///
/// Two materials are equal if one is a clone of the other. Calls with a material count as transparent.
#[derive(Clone)]
pub struct Material(Arc<dyn Any + Send + Sync>);

impl Material {
    /// Wraps what a renderer needs.
    pub fn new(contents: impl Any + Send + Sync) -> Self {
        Self(Arc::new(contents))
    }

    /// What was wrapped, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }

    /// A number that no other material has while this one lives.
    #[inline]
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl PartialEq for Material {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Material {}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({:#x})", self.id())
    }
}
