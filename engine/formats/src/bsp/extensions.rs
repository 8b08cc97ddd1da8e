//! BSPX. After the last lump, at a multiple of four bytes, come `BSPX`, a count, and for each further lump a name of
//! 24 bytes, an offset and a length.

use bstr::{BStr, BString};

use crate::error::{FormatError, Result};
use crate::reader::Reader;

/// A BSPX lump.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Extension {
    pub name: BString,
    /// In bytes.
    pub length: usize,
}

/// A file's BSPX lumps, and what was wrong with those that have been read.
pub(super) struct Extensions<'a> {
    file: &'a [u8],
    /// Each one's name, offset and length.
    entries: Vec<(&'a BStr, usize, usize)>,
    pub faults: Vec<FormatError>,
}

impl<'a> Extensions<'a> {
    /// Reads the list that follows the byte `end`, if there is one.
    pub fn find(file: &'a [u8], end: usize) -> Self {
        let mut extensions = Self { file, entries: Vec::new(), faults: Vec::new() };
        if let Some(list) = file.get(end.next_multiple_of(4)..).and_then(|rest| rest.strip_prefix(b"BSPX")) {
            let mut reader = Reader::new(list, "list of BSPX lumps");
            let entry = |reader: &mut Reader<'a>| {
                Ok((reader.name(24)?, reader.u32()? as usize, reader.u32()? as usize))
            };
            match reader.u32().and_then(|count| reader.list(count as usize, entry)) {
                Ok(entries) => extensions.entries = entries,
                Err(fault) => extensions.faults.push(fault),
            }
        }
        extensions
    }

    pub fn list(&self) -> Vec<Extension> {
        self.entries.iter().map(|&(name, _, length)| Extension { name: name.into(), length }).collect()
    }

    /// What `parse` makes of the lump `name`, if it is there and sound.
    pub fn read<T>(&mut self, name: &str, parse: impl FnOnce(&'a [u8]) -> Result<T>) -> Option<T> {
        let &(_, offset, length) =
            self.entries.iter().find(|&&(own, _, length)| own == name && length > 0)?;
        let parsed =
            Reader::at(self.file, offset, "data").and_then(|mut rest| rest.take(length)).and_then(parse);
        let blame = |fault| self.faults.push(FormatError::Malformed(format!("its {name} lump: {fault}")));
        parsed.map_err(blame).ok()
    }
}

/// `bytes` as exactly `count` records, one for each of the map's `things`.
pub(super) fn one_for_each<'a, const N: usize>(
    bytes: &'a [u8],
    count: usize,
    things: &str,
) -> Result<&'a [[u8; N]]> {
    let (found, wanted) = (bytes.len(), count * N);
    if found == wanted {
        return Ok(bytes.as_chunks().0);
    }
    Err(FormatError::Malformed(format!(
        "it holds {found} bytes and the map's {things} need {wanted}: they are from different compiles"
    )))
}
