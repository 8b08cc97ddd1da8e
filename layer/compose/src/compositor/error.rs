/// Why a [`Compositor`](super::Compositor) refused something.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub enum CompositeError {
    /// A picture or layer is empty, or beyond the device's limits.
    #[error("cannot composite {}x{} pixels: each side must be from 1 to {side}, and all must fit in {bytes} bytes; work in tiles", size[0], size[1])]
    Size {
        /// The width and height asked for.
        size: [u32; 2],
        /// The device's longest side.
        side: u32,
        /// The device's largest buffer.
        bytes: u64,
    },
    /// Rows would overlap.
    #[error("a stride of {stride} is too short for {width} pixels: give it in bytes, four for each pixel")]
    Stride {
        /// The stride given.
        stride: usize,
        /// Pixels in a row.
        width: u32,
    },
    /// A buffer does not hold the whole picture or layer.
    #[error("the buffer has {length} bytes, but {}x{} pixels need {needed}: pass all of it, even where only part changes", size[0], size[1])]
    ShortBuffer {
        /// The bytes that it has.
        length: usize,
        /// The bytes that it should have.
        needed: usize,
        /// The width and height that it should hold.
        size: [u32; 2],
    },
    /// Part of a canvas was left out.
    #[error(
        "an image on the canvas, or the number of its shapes, is beyond this device's limits: split it up"
    )]
    Canvas,
    /// The device cannot take [`ReadPath::Direct`](super::ReadPath::Direct).
    #[error("direct readback needs a device that was opened with Features::MAPPABLE_PRIMARY_BUFFERS")]
    NotMappable,
    /// The device was lost, or ran out of memory.
    #[error(
        "the graphics device was lost or is out of memory: open a new one, and make a new compositor on it"
    )]
    Device,
}

/// As its message, which is what `main` and `unwrap` print.
impl std::fmt::Debug for CompositeError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}
