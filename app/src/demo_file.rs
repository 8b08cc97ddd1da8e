//! A demo's file, read and checked.

use temblor_assets::Assets;
use temblor_client::ClientError;
use temblor_net::{DemoReader, Protocol, Reader, ServerMessage};

use crate::error::{Error, Result};
use crate::names::with_extension;

#[derive(Debug, Clone)]
pub struct Demo {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Demo {
    /// The demo `name` of a game.
    pub fn find(assets: &Assets, name: &str) -> Result<Self> {
        let name = with_extension(name, "dem");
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
