//! PAK and WAD2 files: a 12-byte header, the contents, then a directory.

use crate::bytes::Put;
use crate::{Image, palette};

const HEADER: usize = 12;

/// A PAK file of the given paths and contents.
pub fn pak(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        directory.name(path, 56);
        directory.i32(HEADER + contents.len());
        directory.i32(bytes.len());
        contents.put(bytes);
    }
    let mut out = b"PACK".to_vec();
    out.i32(HEADER + contents.len());
    out.i32(directory.len());
    [out, contents, directory].concat()
}

/// The console font: 16 by 16 glyphs of 8 by 8 pixels, on index 0.
///
/// A glyph is not a letter but its code: row 0 is a bar, and in rows 1 to 6 column `n` is set where bit `n` is.
/// The low half is white, the high half is yellow, and the space is blank.
pub fn conchars() -> Image {
    Image::from_fn(128, 128, |x, y| {
        let code = y / 8 * 16 + x / 8;
        let set = code != 32 && (y % 8 == 0 || (y % 8 < 7 && (code >> (x % 8)) & 1 == 1));
        match (set, code) {
            (false, _) => 0,
            (true, 0..128) => palette::WHITE,
            (true, _) => palette::YELLOW,
        }
    })
}

/// Builds a WAD2 file.
#[derive(Clone, Debug, Default)]
pub struct Wad {
    lumps: Vec<(String, u8, Vec<u8>)>,
}

impl Wad {
    /// A WAD with no lumps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a 2D picture.
    pub fn picture(self, name: &str, image: &Image) -> Self {
        self.lump(name, b'B', image.lmp())
    }

    /// Adds a map texture.
    pub fn texture(self, name: &str, image: &Image) -> Self {
        self.lump(name, b'D', image.miptex(name))
    }

    /// Adds [`conchars`] as Quake does: bare pixels, marked as a texture, under a name in capitals.
    pub fn conchars(self) -> Self {
        self.lump("CONCHARS", b'D', conchars().pixels)
    }

    /// Adds any bytes under any type.
    pub fn lump(mut self, name: &str, kind: u8, bytes: Vec<u8>) -> Self {
        self.lumps.push((name.to_owned(), kind, bytes));
        self
    }

    /// The file.
    pub fn build(&self) -> Vec<u8> {
        let (mut contents, mut directory) = (Vec::new(), Vec::new());
        for (name, kind, bytes) in &self.lumps {
            directory.i32(HEADER + contents.len());
            directory.i32(bytes.len());
            directory.i32(bytes.len());
            directory.put(&[*kind, 0, 0, 0]);
            directory.name(name, 16);
            contents.put(bytes);
        }
        let mut out = b"WAD2".to_vec();
        out.i32(self.lumps.len());
        out.i32(HEADER + contents.len());
        [out, contents, directory].concat()
    }
}
