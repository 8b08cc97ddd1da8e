//! Draws canvases onto wgpu targets.
