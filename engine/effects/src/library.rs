//! Which effect each name stands for on one map, as the game's files are now.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use temblor_assets::SearchPath;
use temblor_particles::Effect;

use crate::copying::own_copy;
use crate::reading::Stamps;
use crate::{Reading, built_in, effectinfo};

/// The game's folder of effect files.
pub const FOLDER: &str = "effects";
/// FTE's game code puts this before the name of an effect in `effectinfo.txt`.
const NAMESPACE: &str = "effectinfo.";

/// An effect, and where it is from.
#[derive(Debug, Clone)]
pub struct Found {
    pub effect: Arc<Effect>,
    /// The file, or none if it is built in. The player's own has its whole path.
    pub file: Option<Arc<str>>,
    /// That of the file's game folder.
    pub rank: usize,
}

/// What was last read well from one file or set of files.
#[derive(Debug, Default)]
struct Source {
    effects: Vec<(String, Found)>,
    /// None before the first reading.
    stamps: Option<Stamps>,
}

impl Source {
    /// Reads it if it has changed, and says whether it had.
    fn refresh(
        &mut self,
        files: &SearchPath,
        faults: &mut Vec<String>,
        read: impl FnOnce(&mut Reading, &mut Vec<String>) -> Result<Vec<(String, Found)>, String>,
    ) -> bool {
        if self.stamps.as_ref().is_some_and(|stamps| !stamps.are_stale(files)) {
            return false;
        }
        let mut reading = Reading::new(files);
        match read(&mut reading, faults) {
            Ok(effects) => self.effects = effects,
            Err(fault) => faults.push(fault),
        }
        self.stamps = Some(reading.stamps);
        true
    }
}

/// The effects of one game and map. It is empty until [`Library::refresh`].
#[derive(Debug)]
pub struct Library {
    files: Arc<SearchPath>,
    map: String,
    /// By name in lower case.
    own: BTreeMap<String, Source>,
    info: Source,
    winners: FxHashMap<String, Found>,
}

impl Library {
    /// For the map `maps/MAP.bsp`.
    pub fn new(files: Arc<SearchPath>, map: &str) -> Self {
        Self {
            files,
            map: map.into(),
            own: BTreeMap::new(),
            info: Source::default(),
            winners: FxHashMap::default(),
        }
    }

    /// Reads what is new or has changed, and says whether anything had. A file with a mistake keeps its last good
    /// effect, and adds a line to `faults`.
    pub fn refresh(&mut self, faults: &mut Vec<String>) -> bool {
        let (mut old, listed) = (std::mem::take(&mut self.own), self.files.list(FOLDER, "toml"));
        let mut has_changed = self
            .info
            .refresh(&self.files, faults, |reading, faults| effectinfo::of_map(reading, &self.map, faults));
        for stem in listed {
            let name = stem.to_ascii_lowercase();
            let mut source = old.remove(&name).unwrap_or_default();
            has_changed |= source.refresh(&self.files, faults, |reading, _| {
                let file = format!("{FOLDER}/{stem}.toml");
                let Some(text) = reading.text(&file)? else { return Ok(Vec::new()) };
                let (effect, rank) = (reading.effect(&file, &text)?.into(), reading.files.rank_of(&file));
                let file = own_copy(reading.files, &file).map_or(file, |path| path.display().to_string());
                Ok(vec![(name.clone(), Found { effect, file: Some(file.into()), rank: rank.unwrap_or(0) })])
            });
            self.own.insert(name, source);
        }
        has_changed |= !old.is_empty();
        if has_changed {
            self.choose_winners();
        }
        has_changed
    }

    /// A higher game folder wins. Within one, an effect file wins over `effectinfo.txt`.
    fn choose_winners(&mut self) {
        let built_in = (built_in::EFFECTS.iter())
            .map(|(name, effect)| (name.to_string(), Found { effect: effect.clone(), file: None, rank: 0 }));
        let sources = [&self.info].into_iter().chain(self.own.values());
        let mut all: Vec<_> = built_in.chain(sources.flat_map(|source| source.effects.clone())).collect();
        all.sort_by_key(|(_, found)| found.rank);
        self.winners = all.into_iter().collect();
    }

    /// The effect called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Found> {
        let name = name.to_ascii_lowercase();
        self.winners.get(name.strip_prefix(NAMESPACE).unwrap_or(&name))
    }

    /// Every effect, in the order of their names.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Found)> {
        self.winners
            .iter()
            .map(|(name, found)| (name.as_str(), found))
            .collect::<BTreeMap<_, _>>()
            .into_iter()
    }
}
