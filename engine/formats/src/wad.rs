//! WAD2: `WAD2`, a count and the offset of a directory of 32-byte entries
//! (offset, stored size, size, kind, compression, padding, 16-byte name).

use std::collections::HashMap;
use std::ops::Range;

use bstr::BStr;

use crate::Picture;
use crate::error::Result;
use crate::reader::{ANY_COUNT, Reader};

/// Named lumps, such as the 2D art in `gfx.wad`.
#[derive(Debug, Clone, Default)]
pub struct Wad {
    bytes: Vec<u8>,
    /// Each with its kind.
    lumps: HashMap<Vec<u8>, (u8, Range<usize>)>,
}

impl Wad {
    /// The kind of lump that holds a [`Picture`].
    pub const PICTURE: u8 = b'B';
    /// The kind that holds a map's texture.
    pub const TEXTURE: u8 = b'D';

    /// Reads the directory. A lump that runs past the file's end is cut there.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut header = Reader::new(&bytes, "header");
        header.magic(b"WAD2", "a Quake WAD")?;
        let count = header.count("the number of lumps", 0..=ANY_COUNT)?;
        let mut directory = Reader::at(&bytes, header.u32()? as usize, "directory")?;
        let mut lumps = HashMap::new();
        for _ in 0..count {
            let start = (directory.u32()? as usize).min(bytes.len());
            let end = start.saturating_add(directory.u32()? as usize).min(bytes.len());
            let [_, _, _, _, kind, _, _, _] = directory.array()?;
            lumps.entry(directory.name(16)?.to_ascii_lowercase()).or_insert((kind, start..end));
        }
        Ok(Self { bytes, lumps })
    }

    /// The length of its file.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The names of the lumps of one kind, in lower case and in no order.
    pub fn names_of(&self, kind: u8) -> impl Iterator<Item = &BStr> {
        self.lumps.iter().filter(move |(_, (own, _))| *own == kind).map(|(name, _)| BStr::new(name))
    }

    /// The bytes of the lump `name`, in any letter case.
    pub fn lump(&self, name: &str) -> Option<&[u8]> {
        self.lumps.get(name.to_ascii_lowercase().as_bytes()).map(|(_, range)| &self.bytes[range.clone()])
    }

    /// The picture `name`. The font, `conchars`, is stored with no header.
    pub fn picture(&self, name: &str) -> Option<Result<Picture>> {
        // Quake goes by the picture's header alone, and some tools leave that out of the directory's size.
        let (_, range) = self.lumps.get(name.to_ascii_lowercase().as_bytes())?;
        let lump = &self.bytes[range.start..];
        Some(if name.eq_ignore_ascii_case("conchars") {
            Picture::read(&mut Reader::new(lump, "font"), [128, 128])
        } else {
            Picture::parse(lump)
        })
    }
}
