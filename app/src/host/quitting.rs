//! Quitting, which waits if the player could still save what would be lost.

use super::Host;
use super::settings::NOT_STORED;
use crate::error::{Error, Result};

impl Host {
    /// Takes the closing of the window as `quit`.
    pub fn close(&mut self) {
        self.quit_if_all_is_stored().unwrap_or_else(|error| self.fail(error));
    }

    /// Whoever is there to see that a write has failed may want to make room. A second try ends the program.
    pub(super) fn quit_if_all_is_stored(&mut self) -> Result {
        self.finish_saves()?;
        self.finish_recording()?;
        self.settle_video();
        if let Err(error) = self.store_everything()
            && !std::mem::replace(&mut self.was_held_back, true)
        {
            let advice = Error::refused(format!("{error}\nQuit again to leave without them."));
            return Err(Error::in_file(NOT_STORED)(advice));
        }
        self.quitting = true;
        Ok(())
    }
}
