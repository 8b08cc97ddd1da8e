//! Each parser against files from the test kit, whole and damaged.

mod art;
mod costs;
mod damage;
mod lamps;
mod map_extras;
mod maps;
mod meshes;
mod slightly_wrong;
mod text;
