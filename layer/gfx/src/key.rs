//! The 64-bit number that picks a variation of a shader.

/// A run of bits in a [`Key`]. A shader that lists the field gets it as the WGSL `override` of that name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    name: &'static str,
    shift: u32,
    bits: u32,
}

impl Field {
    /// One bit, for a `bool`.
    pub const fn flag(name: &'static str, shift: u32) -> Self {
        Self::number(name, shift, 1)
    }

    /// Up to 32 bits starting at bit `shift`, for a `u32`.
    pub const fn number(name: &'static str, shift: u32, bits: u32) -> Self {
        assert!(bits >= 1 && bits <= 32 && shift + bits <= 64, "the field does not fit in a key");
        Self { name, shift, bits }
    }

    /// The name of its override.
    pub const fn name(self) -> &'static str {
        self.name
    }

    const fn mask(self) -> u64 {
        ((1 << self.bits) - 1) << self.shift
    }
}

/// A set of features. Keys sort by their highest fields first.
///
/// ```
/// use temblor_gfx::{Field, Key};
///
/// const FOG: Field = Field::flag("FOG", 0);
/// const LIGHTS: Field = Field::number("LIGHTS", 1, 3);
///
/// let key = Key::NONE.with(FOG, true).with(LIGHTS, 4u32);
/// assert_eq!((key.has(FOG), key.get(LIGHTS), key.0), (true, 4, 0b1001));
/// assert_eq!(key.only(&[FOG]), Key(1));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    /// Every field zero.
    pub const NONE: Self = Self(0);

    /// This key with one field replaced. Bits of `value` that do not fit are dropped.
    #[must_use]
    pub fn with(self, field: Field, value: impl Into<u32>) -> Self {
        Self(self.0 & !field.mask() | u64::from(value.into()) << field.shift & field.mask())
    }

    /// A field's value.
    pub const fn get(self, field: Field) -> u32 {
        ((self.0 & field.mask()) >> field.shift) as u32
    }

    /// Whether a field is other than zero.
    pub const fn has(self, field: Field) -> bool {
        self.get(field) != 0
    }

    /// This key with everything but `fields` cleared.
    #[must_use]
    pub fn only(self, fields: &[Field]) -> Self {
        Self(self.0 & fields.iter().fold(0, |mask, field| mask | field.mask()))
    }

    /// Every combination of values that `fields` can take.
    pub fn all(fields: &[Field]) -> impl Iterator<Item = Self> + use<> {
        let mask = Self(u64::MAX).only(fields).0;
        std::iter::successors(Some(0), move |&bits| {
            (bits != mask).then(|| (bits | !mask).wrapping_add(1) & mask)
        })
        .map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOW: Field = Field::flag("LOW", 1);
    const HIGH: Field = Field::number("HIGH", 62, 2);

    #[test]
    fn a_value_too_wide_leaves_other_fields_alone() {
        assert_eq!(Key::NONE.with(LOW, 7u32), Key(2));
        assert_eq!(Key(u64::MAX).with(HIGH, 1u32), Key(u64::MAX >> 1));
    }

    #[test]
    fn all_lists_each_combination_once() {
        let values: Vec<_> = Key::all(&[LOW, HIGH]).map(|key| key.get(HIGH) * 2 + key.get(LOW)).collect();
        assert_eq!(values, [0, 1, 2, 3, 4, 5, 6, 7]);
    }
}
