//! A file that exists from the opening of the window to its first frame, and so outlasts a start that never got there.

use std::fs::{self, File};
use std::path::PathBuf;

use temblor_assets::UserFolder;

const NAME: &str = "starting.txt";

/// The file, locked, so that a second copy of Temblor can tell a start in progress from one that failed.
pub struct StartMark {
    path: PathBuf,
    _lock: File,
    pub last_start_failed: bool,
}

impl StartMark {
    /// There is none where the folder cannot be written, or while another copy is starting.
    pub fn set(folder: &UserFolder) -> Option<Self> {
        let path = folder.path(NAME).ok()?;
        let last_start_failed = path.exists();
        fs::create_dir_all(folder.root()).ok()?;
        let file = File::options().create(true).write(true).truncate(false).open(&path).ok()?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return None;
        }
        Some(Self { path, _lock: file, last_start_failed })
    }

    pub fn clear(self) {
        // The worst that comes of a failure is a small window.
        let _ = fs::remove_file(&self.path);
    }
}

#[test]
fn only_a_start_that_ended_with_its_mark_set_has_failed() {
    let home = tempfile::tempdir().unwrap();
    let folder = UserFolder::new(home.path().join("new"));
    let first = StartMark::set(&folder).unwrap();
    assert!(!first.last_start_failed && StartMark::set(&folder).is_none());
    first.clear();
    assert!(folder.names().is_empty());
}
