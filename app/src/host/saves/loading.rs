//! Loading a saved game. If that cannot be done, whatever was running goes on as it was.

use std::fs;
use std::path::Path;

use temblor_assets::{AssetError, Assets, UserFolder};
use temblor_client::{ClientCommand, Signon};
use temblor_console::{Args, Author, Command, Console, Provenance, Source};
use temblor_server::variables::PR_WRITEFILES;
use temblor_server::{SaveSummary, Server};

use super::files::{EXTENSION, locate, read_head};
use crate::error::{Error, Result};
use crate::names::with_extension;
use crate::{Host, Role};

/// What `load` makes of the bytes of the file at `path`. An error names the file.
fn with_bytes(path: &Path, load: impl FnOnce(&[u8]) -> Result) -> Result {
    let bytes = fs::read(path).map_err(AssetError::io(path))?;
    load(&bytes).map_err(Error::in_file(&path.file_name().unwrap_or_default().to_string_lossy()))
}

impl Host {
    pub(in crate::host) fn load(&mut self, name: &str, caller: Provenance) -> Result {
        self.finish_saves()?;
        let file = with_extension(name, EXTENSION);
        let own = locate(&self.library, &self.assets, &file)?;
        let folders = self.assets.files.folders();
        // The rerelease keeps the saves of all its games beside their folders, and names the game in each.
        let mut beside = folders.bases.iter().rev().filter_map(|base| UserFolder::new(base).path(&file).ok());
        let named_game = |path: &Path| read_head(path)?.1?.game;
        let path = own
            .or_else(|| beside.find(|path| named_game(path).is_some()))
            .ok_or(AssetError::NotFound(file))?;
        // The game's quick-load key may open a port with a save that was made here. Its configs may not.
        let is_made_here = path.parent() == Some(self.game_folder().root());
        let may_open_port =
            caller.author == Author::Player || (caller.source == Source::Player && is_made_here);
        let is_coop = |bytes: Vec<u8>| SaveSummary::read(&bytes).is_ok_and(|summary| summary.is_coop);
        if !may_open_port && self.open_port().is_none() && fs::read(&path).is_ok_and(is_coop) {
            return Err(Error::refused("only the player may load a co-op game, as that opens a port"));
        }
        let game = named_game(&path);
        let is_elsewhere =
            game.zip(folders.games.last()).is_some_and(|(game, top)| !game.eq_ignore_ascii_case(top));
        if is_elsewhere { self.open(&path) } else { self.load_file(&path) }
    }

    pub(crate) fn load_file(&mut self, path: &Path) -> Result {
        self.finish_saves()?;
        if self.game.is_none() {
            // A demo, or another machine's game, is ended on the way.
            self.try_save(path, &self.assets)?;
        }
        let earlier = self.server().map(|server| (self.console.variables.clone(), self.snapshot(server)));
        let latest = self.saves.latest.clone();
        let loaded = with_bytes(path, |bytes| self.enter_save(bytes));
        match (&loaded, earlier) {
            (Ok(()), _) => self.saves.latest = Some(path.to_owned()),
            (Err(_), Some((variables, snapshot))) => {
                self.console.variables = variables.clone();
                // The fault showed only in the first ticks, when the save had taken the game's place.
                if let (None, Ok(snapshot)) = (&self.game, snapshot) {
                    self.enter_save(&snapshot.into_bytes()?)?;
                    (self.console.variables, self.saves.latest) = (variables, latest);
                }
            }
            (Err(_), None) => {}
        }
        loaded
    }

    /// If something is running that loading would end, loads the save at `path` aside, to see that it can be.
    pub(in crate::host) fn try_save(&self, path: &Path, assets: &Assets) -> Result {
        if self.game.is_none() && self.client.status().signon == Signon::Disconnected {
            return Ok(());
        }
        let mut console = Console::default();
        console.variables.declare(temblor_server::VARIABLES);
        console.variables.set(PR_WRITEFILES.name, "0", Source::Launch);
        with_bytes(path, |bytes| Ok(Server::load(bytes, &mut console, assets).map(drop)?))
    }

    fn enter_save(&mut self, bytes: &[u8]) -> Result {
        self.prepare_level(&SaveSummary::read(bytes)?.map)?;
        // The commands that its game code gives as the map spawns must not outlive a failure.
        let queue = self.console.set_queue_aside();
        let loaded = Server::load(bytes, &mut self.console, &self.assets);
        if loaded.is_err() {
            self.console.set_queue_aside();
        }
        self.console.take_queue_back(queue);
        let (server, notes) = loaded?;
        self.enter_game(server)?;
        let notes = notes.iter().filter(|_| self.role != Role::Dedicated);
        for args in notes.map(|note| Args::parse(note, Source::Server)) {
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
