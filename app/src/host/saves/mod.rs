//! Saving and loading, by command and by itself.

mod autosave;
mod files;
mod loading;
mod queue;

use std::fs;
use std::path::PathBuf;

use bstr::BString;
use temblor_assets::{AssetError, Assets, Thumbnail};
use temblor_server::{SaveSnapshot, Server};
use temblor_ui::SavedGame;

use self::autosave::Autosave;
use self::files::{AUTOMATIC, EXTENSION};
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
        let snapshot = self.snapshot(server)?;
        let (folder, file, time) = (self.game_folder(), with_extension(name, EXTENSION), server.time());
        folder.path(&file)?;
        let order = Order { name: name.into(), is_automatic, level: self.saves.level };
        self.saves.queue.push(order, move || Ok(folder.write(&file, &snapshot.into_bytes()?)?));
        self.saves.autosave.count_from(time);
        self.picture_save(name);
        Ok(())
    }

    fn snapshot(&self, server: &Server) -> Result<SaveSnapshot> {
        if self.client.status().intermission.is_some() {
            return Err(Error::refused("cannot save: the level is over"));
        }
        let notes: Vec<BString> = self.client.environment_commands().into_iter().map(Into::into).collect();
        server.snapshot(&notes).map_err(|reason| Error::refused(reason.to_string()))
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
}
