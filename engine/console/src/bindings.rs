//! What each key does.

use std::collections::BTreeMap;

use bstr::{BStr, BString, ByteSlice};

use crate::args::split_commands;
use crate::provenance::Script;
use crate::setting::Setting;
use crate::{Key, Provenance, Source};

/// The commands bound to keys.
#[derive(Debug, Clone, Default)]
pub struct Bindings {
    keys: BTreeMap<Key, Setting<Script>>,
    /// For each key that is down, the `-` commands that letting go runs, whatever it is bound to by then.
    releases: BTreeMap<Key, Script>,
}

impl Bindings {
    /// The commands bound to `key`.
    pub fn get(&self, key: Key) -> Option<&BStr> {
        self.keys
            .get(&key)
            .map(|setting| setting.value.text.as_bstr())
            .filter(|commands| !commands.is_empty())
    }

    /// The commands that the game binds to `key`, whatever the player has chosen.
    pub fn by_default(&self, key: Key) -> Option<&BStr> {
        self.keys
            .get(&key)
            .map(|setting| setting.default.text.as_bstr())
            .filter(|commands| !commands.is_empty())
    }

    /// Binds `key`; empty `commands` unbind it.
    pub fn set(&mut self, key: Key, commands: impl AsRef<[u8]>, from: impl Into<Provenance>) {
        let Provenance { source, author } = from.into();
        self.keys.entry(key).or_default().set(Script { text: commands.as_ref().into(), author }, source);
    }

    /// Every bound key with its commands, in the keys' order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &BStr)> {
        self.keys.keys().filter_map(|&key| Some((key, self.get(key)?)))
    }

    /// The keys bound to exactly `commands`.
    pub fn keys_for<'a>(&'a self, commands: &'a str) -> impl Iterator<Item = Key> + 'a {
        self.iter().filter(|(_, bound)| bound.eq_ignore_ascii_case(commands.as_bytes())).map(|(key, _)| key)
    }

    pub(crate) fn unbind_all(&mut self, source: Source) {
        self.keys.values_mut().for_each(|setting| setting.set(Script::default(), source));
    }

    pub(crate) fn reset_all(&mut self, source: Source) {
        self.keys.values_mut().for_each(|setting| setting.reset(source));
    }

    pub(crate) fn forget_server(&mut self) {
        self.keys.values_mut().for_each(Setting::restore);
    }

    /// The player's own bindings; an empty one is a key that they unbound.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = (Key, &Script)> {
        self.keys.iter().filter_map(|(&key, setting)| Some((key, setting.chosen.as_ref()?)))
    }

    /// What to run for a press, with the key's code after each `+` command. A key that is down already gives none.
    pub(crate) fn press(&mut self, key: Key) -> Option<Script> {
        let Script { text, author } =
            &self.keys.get(&key).filter(|_| !self.releases.contains_key(&key))?.value;
        let code = format!(" {}\n", key.code());
        let (mut press, mut release) = (BString::default(), BString::default());
        for command in split_commands(text) {
            match command.trim_ascii() {
                [b'+', button @ ..] => {
                    press.extend([b"+", button, code.as_bytes()].concat());
                    release.extend([b"-", button, code.as_bytes()].concat());
                }
                command => press.extend([command, b"\n"].concat()),
            }
        }
        self.releases.insert(key, Script { text: release, author: *author });
        Some(Script { text: press, author: *author })
    }

    pub(crate) fn release(&mut self, key: Key) -> Option<Script> {
        self.releases.remove(&key)
    }

    pub(crate) fn held(&self) -> Vec<Key> {
        self.releases.keys().copied().collect()
    }
}
