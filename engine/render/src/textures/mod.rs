//! Pictures to textures, for every kind of thing that has some.

pub mod paletted;
pub mod sky;
pub mod true_color;
