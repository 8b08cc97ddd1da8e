//! Frames of generated content, drawn on this machine's adapter and checked by their pixels.

mod art;
mod brushes;
mod city;
mod costs;
mod effects;
mod light;
mod lighting;
mod lightmaps;
mod mapping;
mod meshes;
mod models;
mod occlusion;
mod postfx;
mod screen;
mod screen_effects;
mod sky;
mod sprites;
mod studio;
