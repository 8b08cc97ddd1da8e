//! Tables that spare questions about all entities from going through all entities.
//!
//! Game code may write to any field at any time. So a table is not told of changes: before it answers, it reads
//! again the edicts that have been written to since it last did. The answers are always those of a full scan,
//! and a table that nobody asks costs nothing.

mod centres;
mod groups;
mod movables;
mod texts;

use temblor_progs::Watcher;

use crate::grid::Bounds;

// Everything that follows the changes to edicts has its own watcher.
pub const AREA: Watcher = Watcher::new(0);
const CENTRES: Watcher = Watcher::new(1);
const MOVABLES: Watcher = Watcher::new(2);
const TEXTS: Watcher = Watcher::new(3);
pub const FLASHES: Watcher = Watcher::new(4);

#[derive(Debug)]
pub struct Lookup {
    pub centres: centres::Centres,
    pub movables: movables::Movables,
    pub texts: texts::Texts,
}

impl Lookup {
    pub fn new(world: Bounds) -> Self {
        let (centres, movables) = (centres::Centres::new(world), movables::Movables::new(world));
        Self { centres, movables, texts: texts::Texts::default() }
    }
}
