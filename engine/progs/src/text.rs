//! Values as text, for entity text, saved games and the console.

use bstr::{BString, ByteSlice};
use glam::Vec3;
use temblor_formats::text::{leading_number, vector};

use crate::{Definition, Edict, Function, Kind, Machine, ValueError};

/// Whose value a [`Definition`] locates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// It is a global.
    Globals,
    /// It is a field of this edict.
    Edict(Edict),
}

impl Machine {
    fn words(&self, owner: Owner, definition: Definition) -> &[u32] {
        let all = match owner {
            Owner::Globals => &self.globals.0.words[..],
            Owner::Edict(edict) => self.edicts.words(edict),
        };
        &all[definition.offset..][..definition.kind.words()]
    }

    /// The global or field called `name`, whichever `owner` has.
    pub fn locate(&self, owner: Owner, name: &[u8]) -> Option<Definition> {
        match owner {
            Owner::Globals => self.program.global(name),
            Owner::Edict(_) => self.program.field(name),
        }
    }

    /// A value as text. Floats have the fewest digits that read back exactly; strings are not escaped.
    pub fn value_text(&self, owner: Owner, definition: Definition) -> BString {
        let words = self.words(owner, definition);
        match definition.kind {
            Kind::Float | Kind::Vector => {
                bstr::join(" ", words.iter().map(|&word| float_text(f32::from_bits(word)))).into()
            }
            Kind::Entity | Kind::Integer | Kind::Opaque => (words[0] as i32).to_string().into(),
            Kind::String => self.strings.get(bytemuck::cast(words[0])).into(),
            Kind::Function => self.program.function_name(Function(words[0])).into(),
            Kind::Field => {
                let field = self.program.fields().find(|(_, field)| field.offset == words[0] as usize);
                field.map(|(name, _)| name.into()).unwrap_or_default()
            }
        }
    }

    /// Sets a value from text. Numbers are read as leniently as C reads them; strings are taken as they are.
    pub fn set_value(&mut self, owner: Owner, definition: Definition, text: &[u8]) -> Result<(), ValueError> {
        let one = |word| [word, 0, 0];
        let words = match definition.kind {
            Kind::Float => one((leading_number(text) as f32).to_bits()),
            Kind::Vector => bytemuck::cast::<Vec3, _>(vector(text)),
            Kind::Entity | Kind::Integer | Kind::Opaque => one(leading_number(text) as i32 as u32),
            Kind::String => one(bytemuck::cast(self.strings.lasting(text))),
            Kind::Function | Kind::Field if text.is_empty() => one(0),
            Kind::Function => {
                one(self.program.function(text).ok_or_else(|| ValueError::NoFunction(text.into()))?.0)
            }
            Kind::Field => {
                one(self.program.field(text).ok_or_else(|| ValueError::NoField(text.into()))?.offset as u32)
            }
        };
        let all = match owner {
            Owner::Globals => &mut self.globals.0.words[..],
            Owner::Edict(edict) => self.edicts.words_mut(edict),
        };
        let count = definition.kind.words();
        all[definition.offset..][..count].copy_from_slice(&words[..count]);
        Ok(())
    }

    /// Whether every word of a value is zero. For a string that means null, which is not the same as empty.
    pub fn is_zero(&self, owner: Owner, definition: Definition) -> bool {
        self.words(owner, definition).iter().all(|&word| word == 0)
    }

    /// The globals that a saved game holds. A vector is there as its three floats.
    pub fn saved_globals(&self) -> impl Iterator<Item = (&[u8], Definition)> {
        let savable = |kind| matches!(kind, Kind::String | Kind::Float | Kind::Entity | Kind::Integer);
        self.program.globals().filter(move |(_, global)| global.saved && savable(global.kind))
    }

    /// The fields of an edict that are not zero; none if it is free.
    pub fn saved_fields(&self, edict: Edict) -> impl Iterator<Item = (&[u8], Definition)> {
        let in_use = !self.edicts.is_free(edict);
        self.program
            .fields()
            .filter(move |&(_, field)| in_use && field.saved && !self.is_zero(Owner::Edict(edict), field))
    }

    /// An edict's fields that are not zero, one a line, for a person to read.
    pub fn describe(&self, edict: Edict) -> BString {
        let state = if self.edicts.is_free(edict) { " (free)" } else { "" };
        let mut text = BString::from(format!("edict {}{state}\n", edict.number()));
        for (name, field) in self.saved_fields(edict) {
            text.extend(format!("  {:<15} ", name.to_str_lossy()).bytes());
            text.extend(self.value_text(Owner::Edict(edict), field).iter().chain(b"\n"));
        }
        text
    }
}

fn float_text(value: f32) -> String {
    match value {
        _ if value.is_nan() => "0".into(),
        // Too large for a float, so that it reads back as infinity.
        _ if value.is_infinite() => format!("{}e39", value.signum()),
        _ => format!("{value:?}").trim_end_matches(".0").into(),
    }
}
