//! Saving and loading, by command and by itself.

mod autosave;
mod files;
mod queue;

use std::fs;
use std::path::{Path, PathBuf};

use bstr::BString;
use temblor_assets::{AssetError, Assets, Thumbnail, UserFolder};
use temblor_client::ClientCommand;
use temblor_console::{Args, Command, Source};
use temblor_server::{SaveSummary, Server};
use temblor_ui::SavedGame;

use self::autosave::Autosave;
use self::files::{AUTOMATIC, EXTENSION, locate, read_head};
use self::queue::SaveQueue;
use super::{Host, Role};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::names::with_extension;

temblor_console::variables! {
    SV_AUTOSAVE "sv_autosave" = "1", Saved, "1 saves a single player game as autosave/MAP now and then, at a safe moment.";
    SV_AUTOSAVE_INTERVAL "sv_autosave_interval" = "30", Saved, "The least seconds of play from one save to the next autosave.";
    SV_AUTOLOAD "sv_autoload" = "1", Saved, "1 brings a dead player back to this level's last save, and 0 to its start.";
}

#[derive(Default)]
pub(super) struct Saves {
    queue: SaveQueue<Order>,
    autosave: Autosave,
    /// Counts the levels that have begun.
    level: u64,
    /// The file that was last saved or loaded in this level.
    latest: Option<PathBuf>,
}

/// A save that is being written.
struct Order {
    name: String,
    is_automatic: bool,
    level: u64,
}

impl Saves {
    /// Call it whenever a level begins, at the level's `time`.
    pub fn begin_level(&mut self, time: f64) {
        (self.autosave, self.level, self.latest) = (Autosave::starting_at(time), self.level + 1, None);
    }

    /// The saves of the game in `assets`, newest first.
    pub fn list(&self, library: &Library, assets: &Assets) -> Vec<SavedGame> {
        self.queue.wait();
        files::list(library, assets)
    }
}

impl Host {
    pub(super) fn save(&mut self, name: &str) -> Result {
        self.start_saving(name, false)?;
        // A tool's next step may be to read it.
        if self.role == Role::Tool { self.finish_saves() } else { Ok(()) }
    }

    fn start_saving(&mut self, name: &str, is_automatic: bool) -> Result {
        let Some(server) = self.server() else { return Ok(()) };
        if self.client.status().intermission.is_some() {
            return Err(Error::refused("cannot save: the level is over"));
        }
        let notes: Vec<BString> = self.client.environment_commands().into_iter().map(Into::into).collect();
        let snapshot = server.snapshot(&notes).map_err(|reason| Error::refused(reason.to_string()))?;
        let (folder, file, time) = (self.game_folder(), with_extension(name, EXTENSION), server.time());
        folder.path(&file)?;
        let order = Order { name: name.into(), is_automatic, level: self.saves.level };
        self.saves.queue.push(order, move || Ok(folder.write(&file, &snapshot.into_bytes()?)?));
        self.saves.autosave.count_from(time);
        self.picture_save(name);
        Ok(())
    }

    /// Waits for the saves that are being written. It is an error if one that the player asked for has failed.
    pub fn finish_saves(&mut self) -> Result {
        self.saves.queue.wait();
        self.report_saves()
    }

    fn report_saves(&mut self) -> Result {
        let mut outcome = Ok(());
        while let Some((Order { name, is_automatic, level }, written)) = self.saves.queue.pop() {
            match written {
                Ok(path) => {
                    if level == self.saves.level {
                        self.saves.latest = Some(path);
                    }
                    match is_automatic {
                        true => self.console.log.print_quietly(format!("Saved {name}").as_bytes()),
                        false => self.console.print_line(format_args!("Saved {name}")),
                    }
                }
                // It is not worth stopping the game for, or telling of twice in a level.
                Err(error) if is_automatic => {
                    self.console.print_line(format_args!("The autosave failed: {error}"));
                    self.saves.autosave.count_from(f64::INFINITY);
                }
                Err(error) => {
                    let error = Error::in_file(&format!("{name} was not saved"))(error);
                    if let Err(earlier) = std::mem::replace(&mut outcome, Err(error)) {
                        self.console.print_line(earlier);
                    }
                }
            }
        }
        outcome
    }

    /// Tells of the saves that have been written, and makes one if it is time.
    pub(super) fn tend_saves(&mut self) {
        self.report_saves().unwrap_or_else(|error| self.fail(error));
        let (variables, Some(player)) = (&self.console.variables, self.player()) else { return };
        let Some(game) = self.game.as_ref().filter(|_| self.plays_alone() && variables.flag(&SV_AUTOSAVE))
        else {
            return;
        };
        if self.saves.autosave.is_due(&game.server, player, variables.number(&SV_AUTOSAVE_INTERVAL)) {
            let name = format!("{AUTOMATIC}{}", game.server.map());
            if self.start_saving(&name, true).is_err() {
                self.saves.autosave.count_from(f64::INFINITY);
            }
        }
    }

    fn plays_alone(&self) -> bool {
        let status = self.client.status();
        self.role == Role::Player && status.scores.len() == 1 && !status.deathmatch
    }

    /// Goes on to `map`, and has the first autosave there come soon.
    pub(super) fn take_exit(&mut self, map: &str) -> Result {
        self.change_level(Some(map))?;
        self.saves.autosave.count_from(f64::NEG_INFINITY);
        Ok(())
    }

    /// Starts the level again, unless the player is dead and has a save in it.
    pub(super) fn restart(&mut self) -> Result {
        let health =
            self.server().zip(self.player()).and_then(|(server, player)| server.number(player, "health"));
        if self.plays_alone()
            && health.is_some_and(|health| health <= 0.0)
            && self.console.variables.flag(&SV_AUTOLOAD)
        {
            let loaded = self
                .finish_saves()
                .and_then(|()| self.saves.latest.take().map(|path| self.load_file(&path)).transpose());
            match loaded {
                Ok(Some(())) => return Ok(()),
                Ok(None) => {}
                Err(error) => self.console.print_line(error),
            }
        }
        self.change_level(None)
    }

    /// Only one in the user folder, as nothing else is written to.
    pub(super) fn delete_save(&mut self, name: &str) -> Result {
        self.finish_saves()?;
        let folder = self.game_folder();
        let path = folder.path(&with_extension(name, EXTENSION))?;
        if !path.is_file() {
            let folder = folder.root().display();
            return Err(Error::in_file(name)(Error::refused(format!(
                "only saves in {folder} can be deleted"
            ))));
        }
        fs::remove_file(&path).map_err(AssetError::io(&path))?;
        // It may have no picture.
        let _ = fs::remove_file(folder.path(&Thumbnail::Save(name).file())?);
        self.saves.latest.take_if(|latest| *latest == path);
        self.console.print_line(format_args!("Deleted {}", path.display()));
        Ok(())
    }

    /// If the save cannot be loaded, whatever was running goes on.
    pub(super) fn load(&mut self, name: &str, may_open_port: bool) -> Result {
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
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let bytes = fs::read(path).map_err(AssetError::io(path))?;
        let summary = SaveSummary::read(&bytes).map_err(Error::in_file(&file))?;
        // A demo, or another machine's game, is ended on the way, and its settings with it.
        let variables = self.game.is_some().then(|| self.console.variables.clone());
        let loaded = self
            .prepare_level(&summary.map)
            .and_then(|()| Ok(Server::load(&bytes, &mut self.console, &self.assets)?));
        if let Some(variables) = variables.filter(|_| loaded.is_err()) {
            self.console.variables = variables;
        }
        let (server, notes) = loaded.map_err(Error::in_file(&file))?;
        self.enter_game(server)?;
        self.saves.latest = Some(path.to_owned());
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
