/// Work that a device has done since [`RenderDevice::take_counters`](crate::RenderDevice::take_counters).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counters {
    /// Bytes sent to buffers and textures.
    pub bytes_uploaded: u64,
    /// Writes to buffers.
    pub buffer_uploads: u32,
    /// Writes to textures.
    pub texture_uploads: u32,
    /// Pipelines compiled.
    pub pipelines_built: u32,
}
