//! A demo's file: read and checked, or being recorded.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::PathBuf;

use temblor_assets::{Assets, UserFolder};
use temblor_client::ClientError;
use temblor_net::{DemoReader, Protocol, Reader, ServerMessage};

use crate::error::{Error, Result};
use crate::names::with_extension;

pub const EXTENSION: &str = "dem";

#[derive(Debug, Clone)]
pub struct Demo {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Demo {
    /// The demo `name` of a game.
    pub fn find(assets: &Assets, name: &str) -> Result<Self> {
        let name = with_extension(name, EXTENSION);
        Self::new(assets.read(&name)?, name)
    }

    pub fn new(bytes: Vec<u8>, name: String) -> Result<Self> {
        DemoReader::new(&bytes[..]).map_err(ClientError::from).map_err(Error::in_file(&name))?;
        Ok(Self { name, bytes })
    }

    /// The files of its first map and of that map's models.
    pub fn models(&self) -> Option<Vec<String>> {
        let mut demo = DemoReader::new(&self.bytes[..]).ok()?;
        loop {
            let mut packet = Reader::new(demo.next_block()?.packet, Protocol::RMQ);
            while let Some(message) = packet.message().ok()? {
                if let ServerMessage::ServerInfo(info) = message {
                    let files = info.models.iter().filter(|name| !name.starts_with(b"*"));
                    return Some(files.map(ToString::to_string).collect());
                }
            }
        }
    }
}

/// The file of a recording. If the program is killed, it plays as far as it goes, and an earlier demo is still whole.
#[derive(Debug)]
pub struct DemoDraft {
    /// Where it is once it is finished.
    pub path: PathBuf,
    /// Where it is until then, which is elsewhere if there is an earlier demo.
    present_path: PathBuf,
    file: File,
}

impl DemoDraft {
    /// Starts the demo in the file `name`.
    pub fn named(folder: &UserFolder, name: &str) -> Result<Self> {
        let path = folder.path(name)?;
        let (present_path, file) = match name.rsplit_once('.') {
            Some((stem, _)) if path.is_file() => {
                folder.create_numbered(&format!("{stem}_unfinished"), EXTENSION)?
            }
            _ => folder.create(name)?,
        };
        Ok(Self { path, present_path, file })
    }

    /// Starts one under the first number after `stem` that is free.
    pub fn numbered(folder: &UserFolder, stem: &str) -> Result<Self> {
        let (path, file) = folder.create_numbered(stem, EXTENSION)?;
        Ok(Self { present_path: path.clone(), path, file })
    }

    pub fn writer(&self) -> io::Result<BufWriter<File>> {
        self.file.try_clone().map(BufWriter::new)
    }

    /// Puts it in the place of any earlier demo. Call it when all has been written.
    pub fn finish(self) -> io::Result<()> {
        if self.present_path == self.path {
            return Ok(());
        }
        self.file.sync_all()?;
        fs::rename(self.present_path, self.path)
    }

    pub fn discard(self) {
        // At worst an empty demo is left.
        let _ = fs::remove_file(self.present_path);
    }
}
