use crate::ShaderError;

/// Why a [`Chain`](super::Chain) could not be run.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub enum ChainError {
    /// A shader, or something given to it, is at fault.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// A target is empty, or beyond the device's limits.
    #[error("a chain's target cannot be {}x{}: each side must be from 1 to {side}", size[0], size[1])]
    Size {
        /// The width and height that it came to.
        size: [u32; 2],
        /// The device's longest side.
        side: u32,
    },
    /// A link names a target that the chain does not have.
    #[error("a link names a target of another chain: make it with this chain's `add_target`")]
    ForeignTarget,
    /// A link draws the list, in a run that has none.
    #[error("a link draws the list, but `Chain::filter` has none: use `Chain::run`")]
    NoList,
    /// The canvas has something on it, and would be thrown away.
    #[error("no link draws the canvas: push `Link::list()` first")]
    CanvasUnused,
    /// The destination cannot be drawn to.
    #[error("a chain draws to a texture with RENDER_ATTACHMENT usage and one sample a pixel")]
    Destination,
    /// A colour table is not of the right shape.
    #[error("a colour table of {}x{} must be N squares of N by N side by side, such as 256x16: start from `Grade::neutral_table`", .0[0], .0[1])]
    Table([u32; 2]),
}

/// As its message, which is what `main` and `unwrap` print.
impl std::fmt::Debug for ChainError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}
