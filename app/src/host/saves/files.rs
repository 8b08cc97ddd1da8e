//! Finding saved games.

use std::cmp::Reverse;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use temblor_assets::Assets;
use temblor_server::SaveSummary;
use temblor_ui::{SavedGame, SavedLevel};

use crate::error::Result;
use crate::library::Library;

pub const EXTENSION: &str = "sav";
/// The folder of the autosaves, as Ironwail names it.
pub const AUTOMATIC: &str = "autosave/";
/// Enough for a [`SaveSummary`].
const HEAD_LENGTH: u64 = 1024;

/// The user's own save, or else one that another engine left in the game's folder. A mod does not get `id1`'s.
pub fn locate(library: &Library, assets: &Assets, file: &str) -> Result<Option<PathBuf>> {
    let in_top_folder =
        assets.files.rank_of(file).is_some_and(|rank| rank + 1 == assets.files.folders().games.len());
    let left_by_others = assets.files.locate(file).into_iter().take(in_top_folder.into());
    Ok([library.for_game(assets).path(file)?].into_iter().chain(left_by_others).find(|path| path.is_file()))
}

/// The saves of the game in `assets`, newest first.
pub fn list(library: &Library, assets: &Assets) -> Vec<SavedGame> {
    let describe = |name: String| {
        let (written, summary) = read_head(&locate(library, assets, &format!("{name}.{EXTENSION}")).ok()??)?;
        // A damaged save is listed too, so that its slot does not look free.
        let level = summary.map(|SaveSummary { comment, map, skill, time, .. }| SavedLevel {
            comment,
            map,
            skill,
            time,
        });
        Some(SavedGame { is_automatic: name.starts_with(AUTOMATIC), name, written, level })
    };
    let in_folder =
        |folder| assets.files.list(folder, EXTENSION).into_iter().map(move |stem| format!("{folder}{stem}"));
    let mut saves: Vec<_> = ["", AUTOMATIC].into_iter().flat_map(in_folder).filter_map(describe).collect();
    saves.sort_by_key(|save| Reverse(save.written));
    saves
}

pub fn read_head(path: &Path) -> Option<(SystemTime, Option<SaveSummary>)> {
    let (file, mut head) = (fs::File::open(path).ok()?, Vec::new());
    (&file).take(HEAD_LENGTH).read_to_end(&mut head).ok()?;
    Some((file.metadata().and_then(|metadata| metadata.modified()).ok()?, SaveSummary::read(&head).ok()))
}
