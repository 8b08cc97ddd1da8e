//! PAK: `PACK`, then the offset and length of a directory of 64-byte entries (56-byte name, offset, length).

use std::ops::Range;

use bstr::BString;

use crate::error::{FormatError, Result};
use crate::reader::Reader;

/// The bytes at the start of the archive that [`directory_range`] needs.
pub const HEADER_LENGTH: usize = 12;
const ENTRY_LENGTH: usize = 64;

/// One file of the archive. Its range may pass the end of a damaged archive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: BString,
    pub range: Range<u64>,
}

/// Where the directory lies in an archive of `archive_length` bytes.
pub fn directory_range(header: &[u8], archive_length: u64) -> Result<Range<u64>> {
    let mut reader = Reader::new(header, "header");
    reader.magic(b"PACK", "a PAK archive")?;
    let range = read_range(&mut reader)?;
    if range.end > archive_length { Err(FormatError::Truncated("directory")) } else { Ok(range) }
}

/// The entries of a directory.
pub fn parse_directory(directory: &[u8]) -> Result<Vec<Entry>> {
    Reader::new(directory, "directory").list(directory.len() / ENTRY_LENGTH, |reader| {
        Ok(Entry { name: reader.name(56)?.to_owned(), range: read_range(reader)? })
    })
}

fn read_range(reader: &mut Reader<'_>) -> Result<Range<u64>> {
    let start = u64::from(reader.u32()?);
    Ok(start..start + u64::from(reader.u32()?))
}
