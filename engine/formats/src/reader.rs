//! A cursor over little-endian records.

use std::ops::RangeInclusive;

use bstr::{BStr, ByteSlice};
use glam::Vec3;

use crate::error::{FormatError, Result, describe};

/// The largest count that a 32-bit field can hold.
pub(crate) const ANY_COUNT: usize = i32::MAX as usize;

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// What is being read, for the error when the bytes run out.
    pub part: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { rest: bytes, part }
    }

    /// A reader that starts `offset` bytes in.
    pub fn at(bytes: &'a [u8], offset: usize, part: &'static str) -> Result<Self> {
        Ok(Self::new(bytes.get(offset..).ok_or(FormatError::Truncated(part))?, part))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or(FormatError::Truncated(self.part))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.rest.split_first_chunk().ok_or(FormatError::Truncated(self.part))?;
        self.rest = rest;
        Ok(*first)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    /// A signed 32-bit count or size that must lie in `range`.
    pub fn count(&mut self, what: &'static str, range: RangeInclusive<usize>) -> Result<usize> {
        let value = self.i32()?;
        usize::try_from(value).ok().filter(|count| range.contains(count)).ok_or(FormatError::OutOfRange {
            what,
            value: value.into(),
            min: *range.start(),
            max: *range.end(),
        })
    }

    /// A name in a field of `length` bytes. One that fills the field has no closing NUL.
    pub fn name(&mut self, length: usize) -> Result<&'a BStr> {
        self.take(length).map(until_nul)
    }

    /// Checks the four bytes that open a file.
    pub fn magic(&mut self, magic: &[u8; 4], expected: &'static str) -> Result<()> {
        let found = self.array()?;
        if &found == magic {
            Ok(())
        } else {
            Err(FormatError::WrongKind { expected, found: describe(found) })
        }
    }

    /// Checks a version number.
    pub fn version(&mut self, version: i32, expected: &'static str) -> Result<()> {
        match self.i32()? {
            found if found == version => Ok(()),
            found => Err(FormatError::WrongKind { expected, found: format!("version {found}") }),
        }
    }

    /// `count` items. Memory grows as they are read, so a false count costs nothing.
    pub fn list<T>(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..count).map(|_| item(self)).collect()
    }
}

pub(crate) fn until_nul(bytes: &[u8]) -> &BStr {
    bytes[..bytes.find_byte(0).unwrap_or(bytes.len())].as_bstr()
}
