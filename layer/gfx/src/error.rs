const WHAT_TO_INSTALL: &str = if cfg!(any(windows, target_vendor = "apple")) {
    "Update the system, and install the latest driver from the maker of the graphics card."
} else {
    "Install a Vulkan driver. On Debian and Ubuntu that is libvulkan1 with mesa-vulkan-drivers (AMD, Intel, or no GPU at \
     all), or with NVIDIA's own driver. For OpenGL in its place, install libegl1 and libgl1-mesa-dri."
};

/// Why drawing cannot start or go on.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// No adapter is good enough. There is one reason for each that was tried.
    #[error("this machine cannot render: {}.\n{advice}", .0.join("; "), advice = WHAT_TO_INSTALL)]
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
