//! The names, types and places of a program's globals and fields.

use bstr::BString;
use rustc_hash::FxHashMap;

use crate::program::words_of;
use crate::strings::Table;

/// The type of a global or field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    String,
    Float,
    Vector,
    Entity,
    Field,
    Function,
    /// FTEQCC's `int`.
    Integer,
    /// Void, a pointer, or a compiler's own type. These have no text form.
    Opaque,
}

impl Kind {
    fn from_code(code: u16) -> Self {
        match code {
            1 => Self::String,
            2 => Self::Float,
            3 => Self::Vector,
            4 => Self::Entity,
            5 => Self::Field,
            6 => Self::Function,
            8 => Self::Integer,
            _ => Self::Opaque,
        }
    }

    pub(crate) fn words(self) -> usize {
        if self == Self::Vector { 3 } else { 1 }
    }
}

/// Where a named global or field is, and what it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Definition {
    /// Its type.
    pub kind: Kind,
    /// Its first word.
    pub offset: usize,
    /// Whether a saved game holds it. Constants do not need it, nor do the parts of a vector field.
    pub saved: bool,
}

/// Definitions in the compiler's order, and by name.
#[derive(Debug, Clone, Default)]
pub(crate) struct Definitions {
    list: Vec<(BString, Definition)>,
    by_name: FxHashMap<Vec<u8>, Definition>,
}

impl Definitions {
    /// Leaves out any that lie beyond `words`: the peers do not look, and no statement needs a definition.
    pub fn read(records: &[[u8; 8]], strings: &Table, words: usize) -> Self {
        let mut definitions = Self::default();
        for &record in records {
            let [kind_and_offset, name] = words_of(&record);
            let (code, offset) = (kind_and_offset as u16, kind_and_offset as usize >> 16);
            let (kind, name) = (Kind::from_code(code & 0x7fff), strings.name(name));
            if kind != Kind::Opaque && !name.is_empty() && offset + kind.words() <= words {
                definitions.add(name, Definition { kind, offset, saved: code & 0x8000 != 0 });
            }
        }
        definitions
    }

    pub fn get(&self, name: &[u8]) -> Option<Definition> {
        self.by_name.get(name).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], Definition)> {
        self.list.iter().map(|(name, definition)| (name.as_slice(), *definition))
    }

    pub fn add(&mut self, name: &[u8], definition: Definition) {
        self.list.push((name.into(), definition));
        // A local may share its name with a saved global that is declared later.
        let known = self.by_name.entry(name.to_vec()).or_insert(definition);
        if definition.saved && !known.saved {
            *known = definition;
        }
    }

    /// Compilers flag only globals, so this flags every field but the `_x`, `_y` and `_z` of a vector.
    pub fn flag_whole_fields(&mut self) {
        for (name, definition) in &mut self.list {
            let whole = [b"_x", b"_y", b"_z"].iter().find_map(|part| name.strip_suffix(*part));
            let whole = whole.and_then(|name| self.by_name.get(name));
            definition.saved = whole.is_none_or(|whole| whole.kind != Kind::Vector);
        }
    }
}
