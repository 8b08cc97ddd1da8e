//! A thin G-buffer, ambient occlusion, glow, decals and order-independent transparency, on wgpu.
