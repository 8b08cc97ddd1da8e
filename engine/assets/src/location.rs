//! Where one file is, whether loose or in an archive.

use std::fs;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use crate::archive::Archive;
use crate::error::{AssetError, Result};

/// A file's path, and the size and time of a loose one.
pub(crate) type Stamp = (PathBuf, Option<(u64, SystemTime)>);

#[derive(Debug, Clone)]
pub(crate) enum Location {
    Loose(PathBuf),
    Packed(Arc<Archive>, usize),
}

impl Location {
    /// One in an archive is shown as a path below it.
    pub fn path(&self) -> PathBuf {
        match self {
            Self::Loose(path) => path.clone(),
            Self::Packed(archive, entry) => archive.path.join(&archive.names[*entry]),
        }
    }

    pub fn stamp(&self) -> Stamp {
        let Self::Loose(path) = self else { return (self.path(), None) };
        (path.clone(), path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok())
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        match self {
            Self::Loose(path) => fs::read(path).map_err(AssetError::io(path)),
            Self::Packed(archive, entry) => archive.read(*entry, u64::MAX),
        }
    }

    /// Its first bytes, up to `most`.
    pub fn read_start(&self, most: u64) -> Result<Vec<u8>> {
        self.read_part(0..most)
    }

    /// As much of `part` as it has.
    pub fn read_part(&self, part: Range<u64>) -> Result<Vec<u8>> {
        match self {
            Self::Loose(path) => {
                let mut bytes = Vec::new();
                let read = fs::File::open(path).and_then(|mut file| {
                    file.seek(SeekFrom::Start(part.start))?;
                    file.take(part.end - part.start).read_to_end(&mut bytes)
                });
                read.map(|_| bytes).map_err(AssetError::io(path))
            }
            Self::Packed(archive, entry) => archive.read_part(*entry, part),
        }
    }
}
