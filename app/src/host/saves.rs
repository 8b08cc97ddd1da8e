//! Saved games as files.

use std::cmp::Reverse;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bstr::BString;
use temblor_assets::{AssetError, Assets, UserFolder};
use temblor_client::ClientCommand;
use temblor_console::{Args, Command, Source};
use temblor_server::{SaveSummary, Server};
use temblor_ui::SavedGame;

use super::Host;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::names::with_extension;

const EXTENSION: &str = "sav";
/// Enough for a [`SaveSummary`].
const HEAD_LENGTH: u64 = 1024;

impl Host {
    pub(super) fn save(&mut self, name: &str) -> Result {
        let Some(server) = self.server() else { return Ok(()) };
        if self.client.status().intermission.is_some() {
            return Err(Error::refused("cannot save: the level is over"));
        }
        let notes: Vec<BString> = self.client.environment_commands().into_iter().map(Into::into).collect();
        let bytes = server.save(&notes).map_err(|reason| Error::refused(reason.to_string()))?;
        self.game_folder().write(&with_extension(name, EXTENSION), &bytes)?;
        self.picture_save(name);
        self.console.print_line(format_args!("Saved {name}"));
        Ok(())
    }

    /// If the save cannot be loaded, whatever was running goes on.
    pub(super) fn load(&mut self, name: &str) -> Result {
        let file = with_extension(name, EXTENSION);
        let own = locate(&self.library, &self.assets, &file)?;
        let folders = self.assets.files.folders();
        // The rerelease keeps the saves of all its games beside their folders, and names the game in each.
        let mut beside = folders.bases.iter().rev().filter_map(|base| UserFolder::new(base).path(&file).ok());
        let named_game = |path: &Path| read_head(path)?.1?.game;
        let path = own
            .or_else(|| beside.find(|path| named_game(path).is_some()))
            .ok_or(AssetError::NotFound(file))?;
        let game = named_game(&path);
        let is_elsewhere =
            game.zip(folders.games.last()).is_some_and(|(game, top)| !game.eq_ignore_ascii_case(top));
        if is_elsewhere { self.open(&path) } else { self.load_file(&path) }
    }

    pub(crate) fn load_file(&mut self, path: &Path) -> Result {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let bytes = fs::read(path).map_err(AssetError::io(path))?;
        let summary = SaveSummary::read(&bytes).map_err(Error::in_file(&file))?;
        let variables = self.console.variables.clone();
        let loaded = self
            .prepare_level(&summary.map)
            .and_then(|()| Ok(Server::load(&bytes, &mut self.console, &self.assets)?));
        let (server, notes) =
            loaded.inspect_err(|_| self.console.variables = variables).map_err(Error::in_file(&file))?;
        self.enter_game(server)?;
        for args in notes.iter().map(|note| Args::parse(note, Source::Server)) {
            // A save may be a stranger's file, so its notes are not run as they stand.
            if let Some(command @ (ClientCommand::Fog | ClientCommand::Sky | ClientCommand::Skyroom)) =
                ClientCommand::parse(args.name())
            {
                self.client.command(command, &args, &mut self.console, &self.assets);
            }
        }
        Ok(())
    }
}

/// The user's own save, or else one that another engine left in the game's folder. A mod does not get `id1`'s.
fn locate(library: &Library, assets: &Assets, file: &str) -> Result<Option<PathBuf>> {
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
        let comment = summary.map_or("(damaged)".into(), |summary| summary.comment);
        Some((written, SavedGame { name, comment }))
    };
    let mut saves: Vec<_> = assets.files.list("", EXTENSION).into_iter().filter_map(describe).collect();
    saves.sort_by_key(|(written, _)| Reverse(*written));
    saves.into_iter().map(|(_, save)| save).collect()
}

fn read_head(path: &Path) -> Option<(SystemTime, Option<SaveSummary>)> {
    let (file, mut head) = (fs::File::open(path).ok()?, Vec::new());
    (&file).take(HEAD_LENGTH).read_to_end(&mut head).ok()?;
    Some((file.metadata().and_then(|metadata| metadata.modified()).ok()?, SaveSummary::read(&head).ok()))
}
