//! The one place that Temblor writes to.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{AssetError, Result};
use crate::folder;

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

    /// The folder `name` inside this one.
    pub fn subfolder(&self, name: &str) -> Result<Self> {
        Ok(Self::new(self.root.join(folder::parts(name)?.join("/"))))
    }

    /// Where it is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the file `name` is, in any letter case, or else where it would be.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let parts = folder::parts(name)?;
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

    /// Starts the file `name` afresh, for writing bit by bit.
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

/// Replaces the file at `path` in one step, so that being killed or a full disk leaves the earlier one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // A linked file stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || -> io::Result<()> {
        let folder = target.parent().unwrap_or(Path::new(""));
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(AssetError::io(path))
}
