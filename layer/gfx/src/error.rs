/// Why drawing cannot start or go on.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// No adapter is good enough. There is one reason for each that was tried.
    #[error("this machine cannot render: {}", .0.join("; "))]
    NoAdapter(Vec<String>),
    /// The window cannot be drawn to.
    #[error("cannot draw to the window: {0}")]
    Surface(String),
    /// A target is empty or larger than the device allows.
    #[error("cannot draw at {width}x{height}: each side must be from 1 to {limit}")]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The device's longest side.
        limit: u32,
    },
    /// Some content is beyond the device's limits. Drawing can go on without it.
    #[error("{0} is too large for this graphics device")]
    TooLarge(&'static str),
    /// The device is gone, as after a driver reset. Open a new one.
    #[error("the graphics device was lost: {0}")]
    Lost(String),
    /// wgpu refused a call or ran out of memory.
    #[error("graphics error: {0}")]
    Device(String),
    /// The render thread could not start, or has stopped.
    #[error("the render thread {0}")]
    Thread(String),
}
