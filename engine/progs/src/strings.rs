//! The text behind string values. Text is bytes in Quake's character set, with no NUL.

use std::sync::Arc;

use bstr::ByteSlice;
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

/// How many results of builtins stay readable before the oldest is overwritten.
const TEMPORARIES: usize = 1024;
/// Room for a number or a vector as text, so that making one allocates nothing.
const USUAL_TEMPORARY: usize = 32;
/// The slot of the first string that game code keeps with `strzone`.
const FIRST_ZONED: usize = 1 << 30;
/// How many bytes those strings may take in all, each counting [`USUAL_TEMPORARY`] besides its text.
const ZONE_SIZE: usize = 64 << 20;
/// Longer names are cut. Any number of records may share one text.
const LONGEST_NAME: usize = 256;

/// A string value: an offset in the program's table, or, if negative, a string made while running.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Str(i32);

impl Str {
    /// Whether it is a builtin's result, whose text a later one may overwrite.
    #[inline]
    pub fn is_temporary(self) -> bool {
        self.0 < 0 && !(TEMPORARIES..FIRST_ZONED).contains(&self.slot())
    }

    #[inline]
    fn slot(self) -> usize {
        !self.0 as usize
    }
}

/// The program's own strings, each ended by a NUL.
#[derive(Debug)]
pub(crate) struct Table {
    bytes: Vec<u8>,
    /// For each offset, where its string ends.
    ends: Vec<u32>,
}

impl Table {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let mut ends = vec![0; bytes.len()];
        let mut end = bytes.len();
        for (offset, &byte) in bytes.iter().enumerate().rev() {
            // Offset 0 is the null string, whatever the compiler put there.
            if byte == 0 || offset == 0 {
                end = offset;
            }
            ends[offset] = end as u32;
        }
        Self { bytes: bytes.to_vec(), ends }
    }

    #[inline]
    pub(crate) fn get(&self, offset: u32) -> &[u8] {
        self.ends.get(offset as usize).map_or(&[], |&end| &self.bytes[offset as usize..end as usize])
    }

    /// The same for the name of a global, field, function or file.
    pub(crate) fn name(&self, offset: u32) -> &[u8] {
        let name = self.get(offset);
        &name[..name.len().min(LONGEST_NAME)]
    }
}

/// Every string that game code can refer to.
#[derive(Debug)]
pub struct Strings {
    table: Arc<Table>,
    /// The ring of temporaries, then the lasting strings.
    made: Vec<Vec<u8>>,
    lasting: FxHashMap<Vec<u8>, Str>,
    next_temporary: usize,
    zone: Zone,
}

/// The strings that game code keeps and frees by itself.
#[derive(Debug, Clone, Default)]
struct Zone {
    texts: Vec<Option<Box<[u8]>>>,
    vacant: Vec<usize>,
    size: usize,
}

impl Zone {
    #[cold]
    fn get(&self, slot: usize) -> &[u8] {
        self.texts.get(slot.wrapping_sub(FIRST_ZONED)).and_then(Option::as_deref).unwrap_or_default()
    }
}

impl Strings {
    pub(crate) fn new(table: Arc<Table>) -> Self {
        let made = (0..TEMPORARIES).map(|_| Vec::with_capacity(USUAL_TEMPORARY)).collect();
        Self { table, made, lasting: FxHashMap::default(), next_temporary: 0, zone: Zone::default() }
    }

    /// A copy to read from. It does not know which texts are lasting already.
    pub(crate) fn texts(&self) -> Self {
        let (table, made, zone) = (self.table.clone(), self.made.clone(), self.zone.clone());
        Self { table, made, lasting: FxHashMap::default(), next_temporary: self.next_temporary, zone }
    }

    /// The text of a value. Null and wild values are empty.
    #[inline]
    pub fn get(&self, value: Str) -> &[u8] {
        match u32::try_from(value.0) {
            Ok(offset) => self.table.get(offset),
            Err(_) => self.made.get(value.slot()).map_or_else(|| self.zone.get(value.slot()), Vec::as_slice),
        }
    }

    /// A value that lasts as long as the machine. Equal texts share one. It is never null, even if empty.
    pub fn lasting(&mut self, text: &[u8]) -> Str {
        let text = before_nul(text);
        if let Some(&value) = self.lasting.get(text) {
            return value;
        }
        let value = Str(!(self.made.len() as i32));
        self.made.push(text.to_vec());
        self.lasting.insert(text.to_vec(), value);
        value
    }

    /// A value for a builtin to return, which a later one will overwrite.
    pub fn temporary(&mut self, text: &[u8]) -> Str {
        let slot = self.next_temporary;
        self.next_temporary = (slot + 1) % TEMPORARIES;
        before_nul(text).clone_into(&mut self.made[slot]);
        Str(!(slot as i32))
    }

    /// A value that lasts until it is released; `None` if too much is kept already.
    pub fn zone(&mut self, text: &[u8]) -> Option<Str> {
        let (zone, text) = (&mut self.zone, before_nul(text));
        zone.size = Some(zone.size + text.len() + USUAL_TEMPORARY).filter(|&size| size <= ZONE_SIZE)?;
        let index = zone.vacant.pop().unwrap_or(zone.texts.len());
        zone.texts.resize(zone.texts.len().max(index + 1), None);
        zone.texts[index] = Some(text.into());
        Some(Str(!((FIRST_ZONED + index) as i32)))
    }

    /// Frees a value from [`Strings::zone`]. Any other is left alone: those in a saved game come back as lasting.
    pub fn release(&mut self, value: Str) {
        let index = value.slot().wrapping_sub(FIRST_ZONED);
        if let Some(text) = self.zone.texts.get_mut(index).and_then(Option::take) {
            self.zone.size -= text.len() + USUAL_TEMPORARY;
            self.zone.vacant.push(index);
        }
    }
}

fn before_nul(text: &[u8]) -> &[u8] {
    &text[..text.find_byte(0).unwrap_or(text.len())]
}
