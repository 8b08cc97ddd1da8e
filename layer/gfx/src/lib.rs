//! Render, display and transform devices, shader variations and the render thread, on wgpu.
