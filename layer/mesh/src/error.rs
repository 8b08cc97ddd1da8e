//! Why a mesh cannot be drawn.

/// Why a mesh cannot be drawn.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// The mesh or its skeleton does not hold together.
    #[error(transparent)]
    Geometry(#[from] temblor_geometry::Error),
    /// The device cannot hold so much.
    #[error("{count} {what} are more than this device's {limit}: use fewer, or split the model")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How many there are.
        count: u64,
        /// How many would fit.
        limit: u64,
    },
    /// A model was given the wrong number of materials.
    #[error("{materials} materials for {parts} parts: give one for each, or one for all")]
    Materials {
        /// How many were given.
        materials: usize,
        /// How many parts the mesh has.
        parts: usize,
    },
    /// A texture has no pixels, or not as many as its size says.
    #[error("a texture of {0} by {1} must have that many pixels, and at least one")]
    Texture(u32, u32),
    /// The device failed.
    #[error(transparent)]
    Device(#[from] temblor_gfx::Error),
}

pub(crate) fn fits(what: &'static str, count: usize, limit: u64) -> Result<(), Error> {
    if count as u64 <= limit { Ok(()) } else { Err(Error::TooLarge { what, count: count as u64, limit }) }
}
