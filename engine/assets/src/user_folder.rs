//! The one place that Temblor writes to.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::draft::{Draft, write_atomically};
use crate::error::{AssetError, Result};
use crate::folder;

/// Whoever is [updating](UserFolder::update) a file of the folder holds a lock on this one.
const LOCK: &str = ".lock";
/// A program that has been stopped with the lock in hand must not stop this one.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// A folder for the user's own files. Names cannot lead out of it, and it is made when first written to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UserFolder {
    root: PathBuf,
}

impl UserFolder {
    /// The folder at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// Where it is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the file `name` is, in any letter case, or else where it would be.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let parts = folder::parts(name)?;
        if parts.is_empty() {
            return Err(AssetError::UnsafeName(name.to_owned()));
        }
        Ok(folder::find_file(&self.root, &parts).unwrap_or_else(|| self.root.join(parts.join("/"))))
    }

    /// The names directly in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        folder::entries(&self.root)
    }

    /// The file `name`, if there is one.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some).map_err(AssetError::io(path)),
        }
    }

    /// Writes the file `name` whole or not at all, and gives its path.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.prepare(name)?;
        write_atomically(&path, bytes)?;
        Ok(path)
    }

    /// Writes what `change` makes of the file `name` as it is now. Other running copies wait their turn, so that
    /// none of their changes is lost.
    pub fn update(&self, name: &str, change: impl FnOnce(Option<Vec<u8>>) -> Result<Vec<u8>>) -> Result<()> {
        let path = self.prepare(LOCK)?;
        // After a run as another user it can only be read, which is enough.
        let turn = fs::File::options().read(true).append(true).create(true).open(&path);
        let turn = turn.or_else(|fault| fs::File::open(&path).map_err(|_| fault));
        let _turn =
            turn.and_then(|file| lock(&file).map(|()| file)).map_err(AssetError::io(self.path(name)?))?;
        self.write(name, &change(self.read(name)?)?).map(drop)
    }

    /// Starts what is to replace the file `name`, for writing bit by bit.
    pub fn draft(&self, name: &str) -> Result<(Draft, fs::File)> {
        let path = self.prepare(name)?;
        Draft::of(&path).map_err(AssetError::io(path))
    }

    /// Starts the file `name` afresh, for writing bit by bit. An earlier one is lost at once.
    pub fn create(&self, name: &str) -> Result<(PathBuf, fs::File)> {
        let path = self.prepare(name)?;
        let file = fs::File::create(&path).map_err(AssetError::io(&path))?;
        Ok((path, file))
    }

    /// Starts the first file `STEM0000.EXTENSION`, `STEM0001.EXTENSION` and so on that does not exist.
    pub fn create_numbered(&self, stem: &str, extension: &str) -> Result<(PathBuf, fs::File)> {
        let mut number: u64 = 0;
        loop {
            let path = self.prepare(&format!("{stem}{number:04}.{extension}"))?;
            match fs::File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                file => return file.map_err(AssetError::io(&path)).map(|file| (path, file)),
            }
        }
    }

    fn prepare(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name)?;
        let parent = path.parent().unwrap_or(&self.root);
        fs::create_dir_all(parent).map_err(AssetError::io(parent))?;
        Ok(path)
    }
}

/// Waits for the lock of `file`, which lasts until it is closed. On a file system with no locks there is none.
fn lock(file: &fs::File) -> io::Result<()> {
    let start = Instant::now();
    while matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        if start.elapsed() > LONGEST_WAIT {
            return Err(io::Error::other("another running Temblor is writing it"));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}
