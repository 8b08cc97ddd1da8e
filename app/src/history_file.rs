//! `history.txt`: the lines that were typed into the console, oldest first.

use temblor_assets::{AssetError, UserFolder};
use temblor_formats::text::lines;
use temblor_ui::Ui;

const NAME: &str = "history.txt";

/// The lines that are known to be in the file.
#[derive(Debug, Default)]
pub struct HistoryFile(Vec<u8>);

impl HistoryFile {
    /// Gives `ui` the lines of earlier runs.
    pub fn load(folder: &UserFolder, ui: &mut Ui) -> Self {
        ui.restore_history(&folder.read(NAME).ok().flatten().unwrap_or_default());
        Self(ui.history())
    }

    /// Adds this run's lines to the file as it is by now, so that another running copy's are kept.
    pub fn store(&mut self, folder: &UserFolder, ui: &mut Ui) -> Result<(), AssetError> {
        let history = ui.history();
        let (known, all): (Vec<_>, Vec<_>) = (lines(&self.0).collect(), lines(&history).collect());
        // The oldest may have made room for newer ones.
        let added = (0..=known.len()).find_map(|gone| all.strip_prefix(&known[gone..])).unwrap_or_default();
        if added.is_empty() {
            return Ok(());
        }
        let written = folder.update(NAME, |on_disk| {
            ui.restore_history(&[on_disk.unwrap_or_default(), b"\n".into(), added.join(&b'\n')].concat());
            Ok(ui.history())
        });
        ui.restore_history(&history);
        written.map(|()| self.0 = history)
    }
}
