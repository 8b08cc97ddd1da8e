//! Console variables.

use std::collections::BTreeSet;

use bstr::{BStr, BString, ByteSlice};
use rustc_hash::FxHashMap;
use temblor_formats::text::leading_number;

use crate::setting::Setting;
use crate::{Author, Names, Provenance, Source};

/// How long a variable keeps a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// A personal setting. The player's value goes into their config; a server's lasts until the level ends.
    Saved,
    /// The same, but it starts from its default on each run.
    Unsaved,
    /// Part of the game, such as `skill`. The last value stands, whoever set it.
    Rule,
    /// A rule that goes into the config, even when game code set it.
    SavedRule,
    /// It opens the machine to others, or is a secret: only what the player wrote sets it, for this run.
    Guarded,
}

impl Storage {
    pub(crate) fn is_saved(self) -> bool {
        matches!(self, Self::Saved | Self::SavedRule)
    }
}

/// The declaration of a variable. Its name is in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variable {
    pub name: &'static str,
    pub default: &'static str,
    pub storage: Storage,
    pub help: &'static str,
}

/// Declares a constant for each variable, and `VARIABLES`, which lists them for [`Variables::declare`].
///
/// ```
/// temblor_console::variables! {
///     SV_GRAVITY "sv_gravity" = "800", Rule, "How fast things fall.";
/// }
/// let mut variables = temblor_console::Variables::default();
/// variables.declare(VARIABLES);
/// variables.set("sv_gravity", "100", temblor_console::Source::Player);
/// assert_eq!(variables.number(&SV_GRAVITY), 100.0);
/// ```
#[macro_export]
macro_rules! variables {
    ($($constant:ident $name:literal = $default:literal, $storage:ident, $help:literal;)*) => {
        $(
            #[doc = $help]
            pub const $constant: $crate::Variable =
                $crate::Variable { name: $name, default: $default, storage: $crate::Storage::$storage, help: $help };
        )*
        /// The variables that this module declares.
        pub const VARIABLES: &[$crate::Variable] = &[$($constant),*];
    };
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub setting: Setting<BString>,
    number: f32,
    /// The default before any game's scripts ran.
    declared: BString,
    pub storage: Storage,
    pub help: &'static str,
    is_engines: bool,
}

impl Entry {
    pub fn is_shut_to(&self, author: Author) -> bool {
        self.storage == Storage::Guarded && author != Author::Player
    }

    fn is_rule(&self) -> bool {
        matches!(self.storage, Storage::Rule | Storage::SavedRule)
    }

    fn change(&mut self, source: Source, change: impl FnOnce(&mut Setting<BString>, Source)) {
        if source == Source::Game && self.storage == Storage::Rule {
            self.setting.chosen = None;
        }
        change(&mut self.setting, source);
        self.number = finite_number(&self.setting.value);
    }
}

pub(crate) fn finite_number(text: &[u8]) -> f32 {
    (leading_number(text) as f32).clamp(f32::MIN, f32::MAX)
}

/// All that every source had said of one variable at some moment.
#[derive(Debug, Clone)]
pub struct Remembered {
    name: &'static str,
    setting: Setting<BString>,
}

impl Remembered {
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What [`Variables::own_text`] was.
    pub fn own_text(&self) -> &BStr {
        self.setting.own_value().as_bstr()
    }
}

/// All variables. Names are in any letter case. One that was never declared reads as its default.
#[derive(Debug, Clone, Default)]
pub struct Variables {
    entries: FxHashMap<Vec<u8>, Entry>,
    changes: u64,
    /// While [`Source::Server`] is a stranger, the personal settings that it may change.
    pub(crate) open_to_stranger: Option<Names>,
}

impl Variables {
    /// Adds `variables`; those that exist keep their values.
    pub fn declare(&mut self, variables: &[Variable]) {
        for variable in variables {
            self.create(
                variable.name.as_bytes(),
                variable.default.as_bytes(),
                variable.storage,
                variable.help,
            );
            self.entries.entry(variable.name.into()).and_modify(|entry| entry.is_engines = true);
        }
    }

    /// Adds a variable at run time, as `set` and game code do, unless it exists.
    pub fn create(&mut self, name: &[u8], default: &[u8], storage: Storage, help: &'static str) {
        let entry = || Entry {
            setting: Setting::new(default.into()),
            number: finite_number(default),
            declared: default.into(),
            storage,
            help,
            is_engines: false,
        };
        self.entries.entry(name.to_ascii_lowercase()).or_insert_with(entry);
    }

    /// Has a variable that was made at run time go into the config.
    pub(crate) fn keep(&mut self, name: &[u8]) {
        if let Some(entry) =
            self.entries.get_mut(&name.to_ascii_lowercase()).filter(|entry| !entry.is_engines)
        {
            entry.storage = Storage::SavedRule;
        }
    }

    /// The value as a number, which is always finite.
    #[inline]
    pub fn number(&self, variable: &Variable) -> f32 {
        let entry = self.entries.get(variable.name.as_bytes());
        entry.map_or_else(|| finite_number(variable.default.as_bytes()), |entry| entry.number)
    }

    /// Whether the value is not 0.
    #[inline]
    pub fn flag(&self, variable: &Variable) -> bool {
        self.number(variable) != 0.0
    }

    /// Whether it has the value that the engine or the game's scripts gave it, as nobody has asked for one.
    pub fn is_default(&self, variable: &Variable) -> bool {
        let setting = self.entries.get(variable.name.as_bytes()).map(|entry| &entry.setting);
        setting.is_none_or(|own| own.chosen.is_none() && own.launched.is_none() && own.value == own.default)
    }

    /// The value as it was written.
    pub fn text(&self, variable: &Variable) -> &BStr {
        let entry = self.entries.get(variable.name.as_bytes());
        entry.map_or(variable.default.into(), |entry| entry.setting.value.as_bstr())
    }

    /// The text of the variable called `name`, if there is one.
    pub fn find_text(&self, name: impl AsRef<[u8]>) -> Option<&BStr> {
        self.entry(name.as_ref()).map(|entry| entry.setting.value.as_bstr())
    }

    /// The text that the variable called `name` has when no server or demo has a say.
    pub fn own_text(&self, name: &str) -> Option<&BStr> {
        self.entry(name.as_bytes()).map(|entry| entry.setting.own_value().as_bstr())
    }

    /// The variable called `name` as it is now, for [`Variables::recall`].
    pub fn remember(&self, name: &'static str) -> Option<Remembered> {
        self.entry(name.as_bytes()).map(|entry| Remembered { name, setting: entry.setting.clone() })
    }

    /// Puts a variable back as it was, down to whether its value is to be stored.
    pub fn recall(&mut self, remembered: &Remembered) {
        self.change(remembered.name.as_bytes(), Source::Player.into(), |setting, _| {
            setting.clone_from(&remembered.setting);
            setting.restore();
        });
    }

    /// The number of the variable called `name`, if there is one.
    pub fn find_number(&self, name: impl AsRef<[u8]>) -> Option<f32> {
        self.entry(name.as_ref()).map(|entry| entry.number)
    }

    /// Sets the variable called `name`, and says whether there is one.
    pub fn set(
        &mut self,
        name: impl AsRef<[u8]>,
        value: impl AsRef<[u8]>,
        from: impl Into<Provenance>,
    ) -> bool {
        self.change(name.as_ref(), from.into(), |setting, source| setting.set(value.as_ref().into(), source))
    }

    /// Sets the variable called `name` to a number, and says whether there is one.
    pub fn set_number(&mut self, name: impl AsRef<[u8]>, value: f32, from: impl Into<Provenance>) -> bool {
        self.set(name, value.to_string(), from)
    }

    /// Gives the variable called `name` its default, and says whether there is one.
    pub fn reset(&mut self, name: impl AsRef<[u8]>, from: impl Into<Provenance>) -> bool {
        self.change(name.as_ref(), from.into(), Setting::reset)
    }

    /// A count that moves whenever any variable is set, so that copies need refreshing only then.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Undoes what a level's game code did to everything but the rules.
    pub fn forget_level(&mut self) {
        self.changes += 1;
        let settings = self.entries.values_mut().filter(|entry| !entry.is_rule());
        settings.for_each(|entry| entry.change(Source::Server, |setting, _| setting.restore()));
    }

    /// Undoes what a stranger did to the rules, and removes what it `made` unless the player has taken that up.
    pub(crate) fn forget_stranger(&mut self, made: &BTreeSet<Vec<u8>>) {
        self.changes += 1;
        self.entries.retain(|name, entry| {
            entry.change(Source::Server, |setting, _| setting.restore());
            entry.setting.chosen.is_some() || !made.contains(name)
        });
    }

    pub(crate) fn forget_game(&mut self) {
        self.changes += 1;
        for entry in self.entries.values_mut() {
            let declared = entry.declared.clone();
            entry.change(Source::Game, |setting, source| setting.set(declared, source));
        }
    }

    pub(crate) fn entry(&self, name: &[u8]) -> Option<&Entry> {
        self.entries.get(name).or_else(|| self.entries.get(&name.to_ascii_lowercase()))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&BStr, &Entry)> {
        self.entries.iter().map(|(name, entry)| (name.as_bstr(), entry))
    }

    pub(crate) fn names(&self) -> Vec<BString> {
        self.entries().map(|(name, _)| name.to_owned()).collect()
    }

    fn change(
        &mut self,
        name: &[u8],
        Provenance { source, author }: Provenance,
        change: impl FnOnce(&mut Setting<BString>, Source),
    ) -> bool {
        self.changes += 1;
        let name = name.to_ascii_lowercase();
        let Some(entry) = self.entries.get_mut(&name) else { return false };
        match (source, self.open_to_stranger) {
            _ if entry.is_shut_to(author) => {}
            (Source::Server, None) if entry.is_rule() => entry.change(Source::Player, change),
            (Source::Server, Some(open)) if entry.is_engines && !entry.is_rule() && !open.has(&name) => {}
            _ => entry.change(source, change),
        }
        true
    }
}
