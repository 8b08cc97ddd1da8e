//! What other engines can take, as they start up.

const ENGINES: [&str; 4] = ["Quake", "QuakeSpasm", "Ironwail", "vkQuake"];
/// No limit, or none that is known.
const ANY: usize = usize::MAX;

/// A thing that is counted, and the most that each of [`ENGINES`] takes.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub name: &'static str,
    most: [usize; 4],
}

#[derive(Debug)]
pub struct Excess {
    pub what: &'static str,
    pub count: usize,
    pub engine: &'static str,
    pub limit: usize,
}

impl Limit {
    const fn new(name: &'static str, most: [usize; 4]) -> Self {
        Self { name, most }
    }

    pub fn passed_by(self, count: usize) -> impl Iterator<Item = Excess> {
        let passed = ENGINES.into_iter().zip(self.most).filter(move |&(_, limit)| count > limit);
        passed.map(move |(engine, limit)| Excess { what: self.name, count, engine, limit })
    }
}

pub const EDICTS: Limit = Limit::new("edicts", [600, 8192, 16384, 32000]);
pub const MODELS: Limit = Limit::new("models", [256, 4096, 4096, 8192]);
pub const SOUNDS: Limit = Limit::new("sounds", [256, 2048, 2048, 2048]);
pub const STATIC_ENTITIES: Limit = Limit::new("static_entities", [128, 4096, 4096, ANY]);
pub const MESSAGE_BYTES: Limit = Limit::new("longest_message", [8000, 64000, 64000, 64000]);

pub const FACES: Limit = Limit::new("faces", [32767, ANY, ANY, ANY]);
pub const NODES: Limit = Limit::new("nodes", [32767, ANY, ANY, ANY]);
pub const CLIP_NODES: Limit = Limit::new("clip_nodes", [32767, ANY, ANY, ANY]);
pub const MARK_SURFACES: Limit = Limit::new("mark_surfaces", [32767, ANY, ANY, ANY]);
pub const VISIBLE_LEAFS: Limit = Limit::new("visible_leafs", [8192, ANY, ANY, ANY]);
pub const BSP29_LEAFS: Limit = Limit::new("leafs", [32767; 4]);
pub const LIGHT_STYLE: Limit = Limit::new("highest_light_style", [63; 4]);
pub const LIT_EXTENT: Limit = Limit::new("widest_lit_face", [256, 2000, 2000, 2000]);

pub const MDL_VERTICES: Limit = Limit::new("vertices", [2000, 2000, 32767, 32767]);
pub const MDL_POSES: Limit = Limit::new("poses", [256, 1024, 1024, 2048]);
pub const MDL_SKINS: Limit = Limit::new("skins", [32; 4]);
pub const PAK_FILES: Limit = Limit::new("files", [2048; 4]);
