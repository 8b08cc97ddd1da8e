//! The values that messages are made of.

use bstr::{BStr, ByteSlice};
use glam::Vec3;

use crate::{Error, Protocol, ProtocolFlags};

/// Appends values and messages to a packet.
///
/// Writing never fails. What protocol 15 cannot hold is left out: high bytes, alpha, scale, and sounds
/// with large numbers.
pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    pub(crate) protocol: Protocol,
}

/// Rounds half away from zero. Callers keep the low bits, so that angles wrap.
fn nearest(value: f64) -> i64 {
    (value + 0.5f64.copysign(value)) as i64
}

impl<'a> Writer<'a> {
    /// A writer that appends to `bytes`.
    pub fn new(bytes: &'a mut Vec<u8>, protocol: Protocol) -> Self {
        Self { bytes, protocol }
    }

    /// The length of the packet so far.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// An unsigned byte.
    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.bytes.push(value);
        self
    }

    /// A signed byte.
    pub fn i8(&mut self, value: i8) -> &mut Self {
        self.u8(value as u8)
    }

    /// An unsigned short.
    pub fn u16(&mut self, value: u16) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    /// A signed short.
    pub fn i16(&mut self, value: i16) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    /// A signed long.
    pub fn i32(&mut self, value: i32) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    /// A float, exactly.
    pub fn f32(&mut self, value: f32) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    /// Bytes that are already encoded.
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// A short that says how many bytes there are, and the bytes.
    pub(crate) fn counted(&mut self, bytes: &[u8]) -> &mut Self {
        self.u16(bytes.len() as u16).raw(bytes)
    }

    /// Text up to its first NUL, and a NUL.
    pub fn string(&mut self, text: &[u8]) -> &mut Self {
        self.raw(&text[..text.find_byte(0).unwrap_or(text.len())]).u8(0)
    }

    /// A coordinate, rounded to what the protocol holds.
    pub fn coord(&mut self, value: f32) -> &mut Self {
        let flags = self.protocol.flags();
        let exact = f64::from(value);
        if flags.contains(ProtocolFlags::FLOAT_COORD) {
            self.f32(value)
        } else if flags.contains(ProtocolFlags::INT32_COORD) {
            self.i32(nearest(exact * 16.0) as i32)
        } else if flags.contains(ProtocolFlags::COORD_24) {
            let steps = nearest(exact * 255.0);
            self.i16(steps.div_euclid(255) as i16).u8(steps.rem_euclid(255) as u8)
        } else {
            self.i16(nearest(exact * 8.0) as i16)
        }
    }

    /// Three coordinates.
    pub fn point(&mut self, point: Vec3) -> &mut Self {
        self.coord(point.x).coord(point.y).coord(point.z)
    }

    /// An angle in degrees, rounded to what the protocol holds.
    pub fn angle(&mut self, degrees: f32) -> &mut Self {
        if self.protocol.flags().intersects(ProtocolFlags::FLOAT_ANGLE | ProtocolFlags::SHORT_ANGLE) {
            self.fine_angle(degrees)
        } else {
            self.u8(nearest(f64::from(degrees) * 256.0 / 360.0) as u8)
        }
    }

    /// An angle of at least 16 bits.
    pub(crate) fn fine_angle(&mut self, degrees: f32) -> &mut Self {
        if self.protocol.flags().contains(ProtocolFlags::FLOAT_ANGLE) {
            self.f32(degrees)
        } else {
            self.u16(nearest(f64::from(degrees) * 65536.0 / 360.0) as u16)
        }
    }

    /// An index of one byte, or two if `wide`.
    pub(crate) fn index(&mut self, value: u16, wide: bool) -> &mut Self {
        if wide { self.u16(value) } else { self.u8(value as u8) }
    }

    /// A byte that a flag has announced, or nothing.
    pub(crate) fn optional(&mut self, value: Option<u8>) -> &mut Self {
        self.bytes.extend(value);
        self
    }
}

/// Takes values and messages from the front of a packet.
#[derive(Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
    pub(crate) protocol: Protocol,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `packet`.
    pub fn new(packet: &'a [u8], protocol: Protocol) -> Self {
        Self { rest: packet, protocol }
    }

    /// The protocol in force. Reading a server's introduction changes it.
    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// The bytes not yet read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (first, rest) = self.rest.split_first_chunk().ok_or(Error::CutShort)?;
        self.rest = rest;
        Ok(*first)
    }

    /// An unsigned byte.
    pub fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    /// A signed byte.
    pub fn i8(&mut self) -> Result<i8, Error> {
        self.array().map(i8::from_le_bytes)
    }

    /// An unsigned short.
    pub fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    /// A signed short.
    pub fn i16(&mut self) -> Result<i16, Error> {
        self.array().map(i16::from_le_bytes)
    }

    /// A signed long.
    pub fn i32(&mut self) -> Result<i32, Error> {
        self.array().map(i32::from_le_bytes)
    }

    /// A float, exactly.
    pub fn f32(&mut self) -> Result<f32, Error> {
        self.array().map(f32::from_le_bytes)
    }

    pub(crate) fn counted(&mut self) -> Result<&'a [u8], Error> {
        let count = self.u16()?.into();
        self.rest.split_off(..count).ok_or(Error::CutShort)
    }

    /// Text up to a NUL.
    pub fn string(&mut self) -> Result<&'a BStr, Error> {
        let (text, rest) = self.rest.split_at(self.rest.find_byte(0).ok_or(Error::CutShort)?);
        self.rest = &rest[1..];
        Ok(text.as_bstr())
    }

    /// A float that is to be computed with: infinities and NaN become 0.
    pub fn finite(&mut self) -> Result<f32, Error> {
        self.f32().map(|value| if value.is_finite() { value } else { 0.0 })
    }

    /// A coordinate.
    pub fn coord(&mut self) -> Result<f32, Error> {
        let flags = self.protocol.flags();
        Ok(if flags.contains(ProtocolFlags::FLOAT_COORD) {
            self.finite()?
        } else if flags.contains(ProtocolFlags::INT32_COORD) {
            self.i32()? as f32 / 16.0
        } else if flags.contains(ProtocolFlags::COORD_24) {
            f32::from(self.i16()?) + f32::from(self.u8()?) / 255.0
        } else {
            f32::from(self.i16()?) / 8.0
        })
    }

    pub(crate) fn point(&mut self) -> Result<Vec3, Error> {
        self.triple(Self::coord)
    }

    /// An angle in degrees.
    pub fn angle(&mut self) -> Result<f32, Error> {
        if self.protocol.flags().intersects(ProtocolFlags::FLOAT_ANGLE | ProtocolFlags::SHORT_ANGLE) {
            self.fine_angle()
        } else {
            Ok(f32::from(self.i8()?) * (360.0 / 256.0))
        }
    }

    pub(crate) fn fine_angle(&mut self) -> Result<f32, Error> {
        if self.protocol.flags().contains(ProtocolFlags::FLOAT_ANGLE) {
            self.finite()
        } else {
            Ok(f32::from(self.i16()?) * (360.0 / 65536.0))
        }
    }

    pub(crate) fn index(&mut self, wide: bool) -> Result<u16, Error> {
        if wide { self.u16() } else { self.u8().map(u16::from) }
    }

    pub(crate) fn triple(&mut self, read: impl Fn(&mut Self) -> Result<f32, Error>) -> Result<Vec3, Error> {
        Ok(Vec3::new(read(self)?, read(self)?, read(self)?))
    }

    /// A value that is there only if `bit` is among `bits`.
    pub(crate) fn flagged<T>(
        &mut self,
        bits: u32,
        bit: u32,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if bits & bit == 0 { Ok(None) } else { read(self).map(Some) }
    }

    /// Completes 16 flag bits: in 666 and 999, bits 15 and 23 each announce another byte.
    pub(crate) fn extend_flags(&mut self, mut bits: u32) -> Result<u32, Error> {
        for shift in [16, 24] {
            bits |= u32::from(self.flagged(bits, 1 << (shift - 1), Self::u8)?.unwrap_or(0)) << shift;
        }
        Ok(bits)
    }
}

/// Sets bits 15 and 23 where the bytes above them hold flags, and gives those bytes.
pub(crate) fn extend_flags(mut bits: u32) -> (u32, [Option<u8>; 2]) {
    for shift in [24, 16] {
        bits |= flag(bits >> shift != 0, 1 << (shift - 1));
    }
    (bits, [16, 24].map(|shift| (bits >> shift != 0).then_some((bits >> shift) as u8)))
}

/// `bit` if `set`, else 0.
pub(crate) fn flag(set: bool, bit: u32) -> u32 {
    if set { bit } else { 0 }
}

/// The high byte of `value`, unless it is 0.
pub(crate) fn high_byte(value: u16) -> Option<u8> {
    Some((value >> 8) as u8).filter(|&high| high != 0)
}
