//! Demo files: the packets that a client received.
//!
//! The first line is a CD track number in ASCII, -1 if the level is to choose. Blocks follow: a 32-bit length,
//! the view's three angles as floats, and that many bytes of server messages. The last packet is a disconnect,
//! but a file that was cut off is played as far as it goes.

use std::io::{self, Write};

use bstr::ByteSlice;
use glam::Vec3;

use crate::entity::UPDATE;
use crate::server_message::code;
use crate::{Error, Protocol, Reader};

/// A length and three angles.
const BLOCK_HEADER: usize = 16;

/// One packet of a demo.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DemoBlock<'a> {
    /// Where the player was looking when the packet came.
    pub view_angles: Vec3,
    pub packet: &'a [u8],
}

/// Steps through a demo in memory.
pub struct DemoReader<B> {
    file: B,
    offset: usize,
    forced_track: Option<u8>,
}

impl<B: AsRef<[u8]>> DemoReader<B> {
    /// Reads the first line of `file`.
    pub fn new(file: B) -> Result<Self, Error> {
        let text = file.as_ref().trim_ascii_start();
        let first_line = text.split_once_str(
            "
",
        );
        let start =
            first_line.and_then(|(line, rest)| Some((line.trim_ascii().to_str().ok()?.parse().ok()?, rest)));
        let (track, rest): (i32, _) = start.ok_or_else(|| refusal(file.as_ref()))?;
        Ok(Self { offset: file.as_ref().len() - rest.len(), forced_track: track.try_into().ok(), file })
    }

    /// The music to play in place of each level's own.
    pub fn forced_track(&self) -> Option<u8> {
        self.forced_track
    }

    /// Where in the file the next block is.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Goes on from an earlier or later [`DemoReader::offset`].
    pub fn go_to(&mut self, offset: usize) {
        self.offset = offset;
    }

    /// Whether the next block starts with an entity update, and so holds more of the last block's frame.
    pub fn frame_continues(&self) -> bool {
        self.file.as_ref().get(self.offset + BLOCK_HEADER).is_some_and(|first| first & UPDATE != 0)
    }

    /// The next whole block, if there is one.
    pub fn next_block(&mut self) -> Option<DemoBlock<'_>> {
        let file = self.file.as_ref();
        let mut reader = Reader::new(file.get(self.offset..)?, Protocol::NetQuake);
        let length = usize::try_from(reader.i32().ok()?).ok()?;
        let view_angles = reader.triple(Reader::finite).ok()?;
        let (packet, rest) = reader.rest().split_at_checked(length)?;
        self.offset = file.len() - rest.len();
        Some(DemoBlock { view_angles, packet })
    }
}

/// Names the kind of a file that has no track number. Other games' demos soon introduce their protocols.
fn refusal(file: &[u8]) -> Error {
    let has = |introductions: &[&[u8]]| {
        introductions.iter().any(|bytes| file[..file.len().min(256)].contains_str(bytes))
    };
    Error::OtherDemo(match file {
        [0x1f, 0x8b, 8, ..] => "a gzip archive",
        [b'D', b'Z', 1 | 2, ..] => "a Dzip archive",
        _ if has(&[b"\x0b\x1c\0\0\0", b"\x0bFTEX", b"\x0bFTE2", b"\x0bMVD1"]) => "a QuakeWorld demo",
        _ if has(&[b"\x0c\x1f\0\0\0", b"\x0c\x22\0\0\0"]) => "a Quake II demo",
        _ => return Error::NotADemo,
    })
}

/// Writes a demo.
pub struct DemoWriter<W> {
    file: W,
}

impl<W: Write> DemoWriter<W> {
    /// Writes the first line to `file`, which had best be buffered.
    pub fn new(mut file: W, forced_track: Option<u8>) -> io::Result<Self> {
        writeln!(file, "{}", forced_track.map_or(-1, i32::from))?;
        Ok(Self { file })
    }

    /// Appends a block.
    pub fn block(&mut self, view_angles: Vec3, packet: &[u8]) -> io::Result<()> {
        self.file.write_all(&i32::try_from(packet.len()).map_err(io::Error::other)?.to_le_bytes())?;
        self.file.write_all(view_angles.to_array().map(f32::to_le_bytes).as_flattened())?;
        self.file.write_all(packet)
    }

    /// Appends the closing disconnect, flushes, and gives the file back.
    pub fn finish(mut self, view_angles: Vec3) -> io::Result<W> {
        self.block(view_angles, &[code::DISCONNECT])?;
        self.file.flush()?;
        Ok(self.file)
    }
}
