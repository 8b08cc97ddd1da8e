//! Particle effects from text files: simulation, drawing and an editor, on wgpu.
