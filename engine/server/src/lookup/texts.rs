//! Entities by the text in a field, for `find`.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use temblor_progs::{Edict, Edicts, Str, Strings};

use super::TEXTS;
use super::groups::Groups;

/// Games search two or three fields. Those past this many are scanned.
const MOST_FIELDS: usize = 16;
/// The group of temporary strings, whose text may change with no write to the field.
const UNSETTLED: u32 = 0;

#[derive(Debug)]
struct Column {
    field: usize,
    /// By edict: the value that it was last grouped by.
    values: Vec<Option<Str>>,
    groups: Groups,
}

impl Column {
    #[inline]
    fn read(&mut self, edict: Edict, value: Option<Str>, strings: &Strings) {
        if self.values.len() <= edict.index() {
            self.values.resize(edict.index() + 1, None);
        }
        if std::mem::replace(&mut self.values[edict.index()], value) != value {
            let key = |value: Str| if value.is_temporary() { UNSETTLED } else { key(strings.get(value)) };
            self.groups.place(edict, value.map(key));
        }
    }
}

fn key(text: &[u8]) -> u32 {
    FxBuildHasher.hash_one(text) as u32
}

/// A column for each field that has been searched.
#[derive(Debug, Default)]
pub struct Texts(Vec<Column>);

impl Texts {
    /// The first entity after `after` whose `field` reads `wanted`.
    pub fn find(
        &mut self,
        edicts: &mut Edicts,
        strings: &Strings,
        after: Edict,
        field: usize,
        wanted: &[u8],
    ) -> Option<Edict> {
        edicts.take_changes(TEXTS, |edict, fields| {
            for column in &mut self.0 {
                column.read(edict, fields.map(|fields| fields.get(column.field)), strings);
            }
        });
        let is_match = |edict: &Edict| strings.get(edicts.field(*edict, field)) == wanted;
        let Some(column) = self.column(field, edicts, strings) else {
            return edicts.after(after).find(is_match);
        };
        let first_in = |key| column.groups.after(key, after).iter().copied().find(is_match);
        [key(wanted), UNSETTLED].into_iter().filter_map(first_in).min()
    }

    fn column(&mut self, field: usize, edicts: &Edicts, strings: &Strings) -> Option<&Column> {
        if self.0.len() < MOST_FIELDS && self.0.iter().all(|column| column.field != field) {
            let mut column = Column { field, values: Vec::new(), groups: Groups::default() };
            for edict in edicts.after(Edict::WORLD) {
                column.read(edict, Some(edicts.field(edict, field)), strings);
            }
            self.0.push(column);
        }
        self.0.iter().find(|column| column.field == field)
    }
}
