//! How far the loading of a level has come, for another thread to show.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

/// The steps of loading a level, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoadStep {
    Map,
    Models,
    Upload,
    Pipelines,
}

/// The step that is under way. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Progress(Arc<AtomicU8>);

impl Progress {
    /// Notes that `step` has begun, or with `None` that nothing is being loaded.
    pub fn set(&self, step: Option<LoadStep>) {
        self.0.store(step.map_or(0, |step| step as u8 + 1), Ordering::Relaxed);
    }

    /// What was last set.
    pub fn get(&self) -> Option<LoadStep> {
        use LoadStep::*;
        [None, Some(Map), Some(Models), Some(Upload), Some(Pipelines)]
            [usize::from(self.0.load(Ordering::Relaxed))]
    }
}
