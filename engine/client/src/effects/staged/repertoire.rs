//! The effects that a level may use. Nothing is read until one is wanted.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use temblor_assets::{Assets, SearchPath};
use temblor_console::Console;
use temblor_effects::Library;
use temblor_net::BeamKind;
use temblor_particles::Effect;

/// Seconds between looks for files that were saved.
const LOOK_PERIOD: f64 = 0.3;
const MOST_MISSED: usize = 64;

pub struct Repertoire {
    files: Arc<SearchPath>,
    library: Library,
    /// None until the first.
    next_look: Option<f64>,
    /// For each of the level's models: its file's name, and the effect of that name.
    models: Vec<(String, Option<Arc<Effect>>)>,
    /// In the order of [`BeamKind::ALL`].
    beams: [Option<Arc<Effect>>; 4],
    /// The names that game code has played in vain.
    missed: FxHashSet<String>,
    /// Whether the game has ever given a model an effect.
    pub dresses_models: bool,
}

impl Repertoire {
    pub fn new(assets: &Assets, map: &str, models: &[String]) -> Self {
        Self {
            files: assets.files.clone(),
            library: Library::new(assets.files.clone(), map),
            next_look: None,
            models: models.iter().map(|name| (name.clone(), None)).collect(),
            beams: Default::default(),
            missed: FxHashSet::default(),
            dresses_models: false,
        }
    }

    /// Reads the files, if that is still to do or they have changed, and prints their mistakes.
    pub fn keep_up(&mut self, console: &mut Console) {
        let (now, mut faults) = (console.log.time, Vec::new());
        if self.next_look.is_some_and(|next| now < next) {
            return;
        }
        let is_again = self.next_look.replace(now + LOOK_PERIOD).is_some();
        if !self.library.refresh(&mut faults) {
            return;
        }
        faults.iter().for_each(|fault| console.print_line(fault));
        if is_again && faults.is_empty() {
            console.print_line("Reloaded the effects");
        }
        self.beams = self.find_beams();
        for index in 0..self.models.len() {
            let path = &self.models[index].0;
            let name = path.rsplit('/').next().unwrap_or_default();
            self.dresses_models |= self.library.find(name).is_some_and(|found| found.file.is_some());
            self.models[index].1 = self.in_place_of(name, path).cloned();
        }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Effect>> {
        self.library.find(name).map(|found| &found.effect)
    }

    /// The effect `name`, unless the model in `path` is from a higher game folder: a mod's own art stays.
    pub fn in_place_of(&self, name: &str, path: &str) -> Option<&Arc<Effect>> {
        let found = self.library.find(name)?;
        (self.files.rank_of(path) <= Some(found.rank)).then_some(&found.effect)
    }

    pub fn of_beam(&self, kind: BeamKind) -> Option<&Arc<Effect>> {
        self.beams[BeamKind::ALL.iter().position(|&own| own == kind)?].as_ref()
    }

    /// Tells a developer, once, that there is no such effect.
    pub fn miss(&mut self, name: &str, console: &mut Console) {
        if self.missed.len() < MOST_MISSED && self.missed.insert(name.into()) {
            console.debug(format!("Game code plays the effect \"{name}\", which no file describes\n"));
        }
    }

    pub fn of_model(&self, model: u32) -> Option<&Arc<Effect>> {
        self.models.get(model as usize)?.1.as_ref()
    }
}
