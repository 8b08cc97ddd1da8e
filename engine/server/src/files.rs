//! The text files that game code opens (`FRIK_FILE`). It writes only below `data/` in the user's folder for the game.

use std::sync::Arc;

use bstr::ByteSlice;
use temblor_assets::{AssetError, SearchPath, UserFolder};

const FOLDER: &str = "data";
const MOST_OPEN: usize = 16;
/// What one level may write, with each file counting [`FILE_COST`] besides its text.
const ALLOWANCE: usize = 16 << 20;
const FILE_COST: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error("too many files are open")]
    TooMany,
    #[error("this level has written too much")]
    TooMuch,
    #[error("there is no folder to write to")]
    NoFolder,
    #[error("no such file is open for that")]
    NotOpen,
    #[error("the mode is not 0, 1 or 2")]
    Mode,
}

#[derive(Debug)]
enum Open {
    Reading {
        text: Vec<u8>,
        at: usize,
    },
    /// It is written whole when it is closed.
    Writing {
        folder: UserFolder,
        name: String,
        text: Vec<u8>,
    },
}

#[derive(Debug)]
pub struct OpenFiles {
    files: Arc<SearchPath>,
    open: [Option<Open>; MOST_OPEN],
    written: usize,
}

impl OpenFiles {
    pub fn new(files: Arc<SearchPath>) -> Self {
        Self { files, open: Default::default(), written: 0 }
    }

    /// Opens a file to read (mode 0), add to (1) or replace (2), and gives its handle.
    pub fn open(&mut self, name: &str, mode: i32) -> Result<usize, FileError> {
        let handle = self.open.iter().position(Option::is_none).ok_or(FileError::TooMany)?;
        let (folders, own_name) = (self.files.folders(), format!("{FOLDER}/{name}"));
        let folder = folders.user_folder(folders.games.len() - 1).map(UserFolder::new);
        let own = |folder: &UserFolder| folder.read(&own_name);
        self.open[handle] = Some(match mode {
            0 => {
                let shipped =
                    || self.files.read(&own_name).or_else(|_| self.files.read(name)).map(|file| file.bytes);
                Open::Reading {
                    text: folder.as_ref().map_or(Ok(None), own)?.map_or_else(shipped, Ok)?,
                    at: 0,
                }
            }
            1 | 2 => {
                let folder = folder.ok_or(FileError::NoFolder)?;
                // Reading also refuses a name that leads elsewhere.
                let text = own(&folder)?.filter(|_| mode == 1).unwrap_or_default();
                self.spend(FILE_COST)?;
                Open::Writing { folder, name: own_name, text }
            }
            _ => return Err(FileError::Mode),
        });
        Ok(handle)
    }

    /// The next line, without its ending; `None` after the last.
    pub fn read_line(&mut self, handle: usize) -> Result<Option<&[u8]>, FileError> {
        let Some(Some(Open::Reading { text, at })) = self.open.get_mut(handle) else {
            return Err(FileError::NotOpen);
        };
        let rest = &temblor_formats::text::without_bom(text)[*at..];
        *at += rest.lines_with_terminator().next().map_or(0, <[u8]>::len);
        Ok(rest.lines().next())
    }

    pub fn write(&mut self, handle: usize, more: &[u8]) -> Result<(), FileError> {
        self.spend(more.len())?;
        let Some(Some(Open::Writing { text, .. })) = self.open.get_mut(handle) else {
            return Err(FileError::NotOpen);
        };
        text.extend(more);
        Ok(())
    }

    pub fn close(&mut self, handle: usize) -> Result<(), FileError> {
        if let Open::Writing { folder, name, text } =
            self.open.get_mut(handle).and_then(Option::take).ok_or(FileError::NotOpen)?
        {
            folder.write(&name, &text)?;
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), FileError> {
        self.written =
            Some(self.written + bytes).filter(|&written| written <= ALLOWANCE).ok_or(FileError::TooMuch)?;
        Ok(())
    }
}

/// Mods leave logs open until the level ends.
impl Drop for OpenFiles {
    fn drop(&mut self) {
        (0..MOST_OPEN).for_each(|handle| _ = self.close(handle));
    }
}
