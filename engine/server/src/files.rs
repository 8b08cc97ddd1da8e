//! The text files that game code opens (`FRIK_FILE`). It writes only below `data/` in the user's folder for the game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use bstr::ByteSlice;
use temblor_assets::{AssetError, Draft, SearchPath, UserFolder};
use temblor_console::Console;

const FOLDER: &str = "data";
const MOST_OPEN: usize = 16;
/// The largest file, and the most that one level may add to the folder. A new file counts [`FILE_COST`] besides its text.
const ALLOWANCE: usize = 16 << 20;
const FILE_COST: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("too many files are open")]
    TooMany,
    #[error("the file is too large, or this level has written too much")]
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
    /// It has no buffer, so the next level finds all of it even if this one never closes it.
    Writing {
        file: File,
        size: usize,
        replacing: Option<Replacing>,
    },
    /// What is written goes nowhere.
    Discarding,
}

/// The file at `path` stays whole until game code closes the new one or has had its turn.
#[derive(Debug)]
struct Replacing {
    path: PathBuf,
    draft: Draft,
    /// What went back to the allowance for the earlier file.
    refund: usize,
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
    pub fn open(&mut self, name: &str, mode: i32, may_write: bool) -> Result<usize, FileError> {
        let handle = self.open.iter().position(Option::is_none).ok_or(FileError::TooMany)?;
        let (folders, own_name) = (self.files.folders(), format!("{FOLDER}/{name}"));
        let folder = folders.user_folder(folders.games.len() - 1).map(UserFolder::new);
        if let Some(path) = folder.as_ref().map(|folder| folder.path(&own_name)).transpose()? {
            let is_same = |open: &&mut Open| matches!(open, Open::Writing { replacing: Some(own), .. } if own.path == path);
            self.open.iter_mut().flatten().filter(is_same).try_for_each(Open::publish)?;
        }
        self.open[handle] = Some(match mode {
            0 => {
                let shipped =
                    || self.files.read(&own_name).or_else(|_| self.files.read(name)).map(|file| file.bytes);
                Open::Reading {
                    text: folder
                        .as_ref()
                        .map_or(Ok(None), |folder| folder.read(&own_name))?
                        .map_or_else(shipped, Ok)?,
                    at: 0,
                }
            }
            1 | 2 if !may_write => Open::Discarding,
            1 | 2 => self.open_to_write(&folder.ok_or(FileError::NoFolder)?, &own_name, mode == 1)?,
            _ => return Err(FileError::Mode),
        });
        Ok(handle)
    }

    fn open_to_write(
        &mut self,
        folder: &UserFolder,
        name: &str,
        is_added_to: bool,
    ) -> Result<Open, FileError> {
        let path = folder.path(name)?;
        let mut refund = 0;
        match fs::metadata(&path).map(|old| old.len() as usize) {
            Ok(size) if is_added_to => {
                return Ok(Open::Writing {
                    file: File::options().append(true).open(path)?,
                    size,
                    replacing: None,
                });
            }
            Ok(size) => refund = size.min(self.written),
            Err(_) => self.written = within_allowance(self.written + FILE_COST)?,
        }
        let (draft, file) = folder.draft(name)?;
        self.written -= refund;
        Ok(Open::Writing { file, size: 0, replacing: Some(Replacing { path, draft, refund }) })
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
        let open = self.open.get_mut(handle).and_then(Option::as_mut).ok_or(FileError::NotOpen)?;
        let (file, size, replacing) = match open {
            Open::Writing { file, size, replacing } => (file, size, replacing),
            Open::Discarding => return Ok(()),
            Open::Reading { .. } => return Err(FileError::NotOpen),
        };
        let mut write = || {
            (*size, self.written) =
                (within_allowance(*size + more.len())?, within_allowance(self.written + more.len())?);
            Ok(file.write_all(more)?)
        };
        let written = write();
        if let (Err(_), Some(replacing)) = (&written, replacing) {
            // A part must not take the place of the earlier file, which so counts again.
            self.written = self.written.saturating_sub(*size) + replacing.refund;
            *open = Open::Discarding;
        }
        written
    }

    pub fn close(&mut self, handle: usize) -> Result<(), FileError> {
        Ok(self.open.get_mut(handle).and_then(Option::take).ok_or(FileError::NotOpen)?.publish()?)
    }

    /// Puts the files that were left open in their places. Call it when game code has had its turn.
    pub fn publish(&mut self, console: &mut Console) {
        for fault in self.open.iter_mut().flatten().filter_map(|open| open.publish().err()) {
            console.print_line(format_args!("A file of the game was not written: {fault}"));
        }
    }
}

impl Drop for OpenFiles {
    fn drop(&mut self) {
        self.open.iter_mut().flatten().for_each(|open| _ = open.publish());
    }
}

impl Open {
    fn publish(&mut self) -> io::Result<()> {
        let Self::Writing { replacing, .. } = self else { return Ok(()) };
        replacing.take().map_or(Ok(()), |replacing| replacing.draft.publish())
    }
}

fn within_allowance(bytes: usize) -> Result<usize, FileError> {
    if bytes <= ALLOWANCE { Ok(bytes) } else { Err(FileError::TooMuch) }
}
