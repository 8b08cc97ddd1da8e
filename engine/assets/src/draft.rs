//! Replacing a file in one step, so that being killed or a full disk leaves the earlier one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use crate::error::{AssetError, Result};
use crate::folder;

const PREFIX: &str = ".temblor-draft-";
/// A draft lasts for moments. One that is this old was left by a program that was killed.
const STALE_AGE: Duration = Duration::from_secs(60 * 60);

/// A hidden file beside the one that it is to replace. It is removed unless it is [published](Draft::publish).
#[derive(Debug)]
pub struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Starts one for the file at `path`, which need not exist, and gives it with the file to write to.
    pub fn of(path: &Path) -> io::Result<(Self, File)> {
        // A linked file stays a link.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.with_file_name("");
        remove_stale_drafts(&folder);
        let draft = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        if let Ok(earlier) = target.metadata() {
            // Not every file system has them.
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok((Self { path, target }, file))
    }

    /// Puts it in the place of the earlier file.
    pub fn publish(self) -> io::Result<()> {
        Ok(self.path.persist(&self.target)?)
    }
}

fn remove_stale_drafts(folder: &Path) {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    let drafts = folder::entries(folder).into_iter().filter(|name| name.starts_with(PREFIX));
    for path in drafts.map(|name| folder.join(name)).filter(|path| age(path) > Some(STALE_AGE)) {
        // Another program may have been quicker.
        let _ = fs::remove_file(path);
    }
}

/// Writes the file at `path` whole or not at all. Its bytes are on the disk before it takes the earlier one's place.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = |(draft, mut file): (Draft, File)| {
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        draft.publish()
    };
    Draft::of(path).and_then(write).map_err(AssetError::io(path))
}
