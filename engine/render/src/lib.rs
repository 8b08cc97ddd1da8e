//! Draws a frame on the GPU.
