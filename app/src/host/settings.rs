//! When the player's settings and the console's history are read and stored.

use temblor_assets::UserFolder;

use super::{Host, Role};
use crate::error::{Error, Result};
use crate::history_file::HistoryFile;
use crate::settings_file::{self, SettingsFile};

pub(super) const NOT_STORED: &str = "Your settings could not be stored";
/// The seconds between looks for changed settings.
const STORING_PERIOD: f64 = 2.0;

#[derive(Debug)]
pub(super) struct StoredSettings {
    /// `None` where settings are not to be stored.
    file: Option<SettingsFile>,
    next_storing: f64,
    /// Whether the last try failed, and the player has been told.
    is_failing: bool,
    history: HistoryFile,
}

impl StoredSettings {
    pub fn new(user: &UserFolder, role: Role) -> Self {
        let file = (role == Role::Player).then(|| SettingsFile::new(user.clone()));
        Self { file, next_storing: 0.0, is_failing: false, history: HistoryFile::default() }
    }
}

impl Host {
    /// Runs before the game's scripts, whose defaults then give way to it.
    pub(super) fn load_settings(&mut self) {
        let Some(file) = self.settings.file.take() else { return };
        match file.read() {
            Ok(text) => {
                self.scripts.first_run = text.is_none();
                self.console.queue(text.unwrap_or_default());
                self.run_commands();
            }
            Err(error) => self.fail(error.into()),
        }
        self.settings.file.insert(file).mark_loaded(&self.console);
        self.settings.history = HistoryFile::load(&self.library.user, &mut self.ui);
    }

    /// So that being killed loses next to nothing.
    pub(super) fn store_settings_now_and_then(&mut self) {
        // With new video settings the player may be looking at a black screen, and about to pull the plug.
        if self.now() < self.settings.next_storing || self.hardware.seconds_to_confirm.is_some() {
            return;
        }
        self.settings.next_storing = self.now() + STORING_PERIOD;
        let stored = self.store_settings();
        if let (false, Err(error)) =
            (std::mem::replace(&mut self.settings.is_failing, stored.is_err()), stored)
        {
            self.tell(format_args!("{NOT_STORED}: {error}"));
        }
    }

    pub(super) fn write_config(&mut self) -> Result {
        if self.role != Role::Player {
            return Err(Error::refused("only a player's settings are stored"));
        }
        self.store_settings()?;
        let path = self.library.user.path(settings_file::NAME)?;
        self.console.print_line(format_args!("Your settings are in {}", path.display()));
        Ok(())
    }

    pub(super) fn store_everything(&mut self) -> Result {
        self.store_settings()?;
        if self.role == Role::Player {
            self.settings.history.store(&self.library.user, &mut self.ui)?;
        }
        Ok(())
    }

    fn store_settings(&mut self) -> Result {
        self.settings.file.as_mut().map_or(Ok(()), |file| Ok(file.store(&self.console)?))
    }
}
