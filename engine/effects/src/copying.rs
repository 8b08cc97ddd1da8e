//! The player's own copies of effect files.

use std::path::PathBuf;

use temblor_assets::{SearchPath, UserFolder};

use crate::{FOLDER, Reading, built_in};

/// The copy of `name` in the user folder, unless a higher game folder has the file. The search path ranks that below
/// the game's own file, but an effect is copied there so as to take its place.
pub(crate) fn own_copy(files: &SearchPath, name: &str) -> Option<PathBuf> {
    name.strip_prefix(FOLDER)?.strip_prefix('/')?;
    let folder = files.folders().user_folder(files.rank_of(name)?)?;
    files.locate(name).into_iter().find(|path| path.starts_with(&folder) && path.is_file())
}

/// Writes the effect `name` and its pictures to the user folder, and gives its path.
pub fn copy(files: &SearchPath, name: &str) -> Result<PathBuf, Box<dyn std::error::Error>> {
    let file = format!("{FOLDER}/{}.toml", name.to_ascii_lowercase());
    if let Some(path) = own_copy(files, &file) {
        return Err(format!("there is already {}", path.display()).into());
    }
    let text = files.find(&file)?.map(|file| file.bytes).or_else(|| built_in::text(name).map(Vec::from));
    let text = text.ok_or_else(|| format!("\"{name}\" has no effect file; effect lists them"))?;
    let folder = files.folders().user_folder(files.folders().games.len() - 1);
    let folder = UserFolder::new(folder.ok_or("there is no folder to write to")?);

    // The editor looks for pictures beside the file. One with a mistake is copied too, to be mended.
    let mut reading = Reading::new(files);
    _ = reading.effect(&file, &text);
    for picture in reading.stamps.names().filter(|picture| own_copy(files, picture).is_none()) {
        if let Some(found) = files.find(picture)? {
            folder.write(picture, &found.bytes)?;
        }
    }
    Ok(folder.write(&file, &text)?)
}
