//! Writes a saved game.

use std::io::{self, Write};

use bstr::{BString, ByteSlice};
use temblor_progs::{Definition, Edict, Kind, Machine, Owner, Snapshot};

use super::COOP_VERSION;
use super::trailer::{ExactString, Trailer};
use crate::clients::Place;
use crate::level::CLASSIC_STYLES;
use crate::{ClientId, Error, Server};

/// QuakeSpasm reads each word into 1024 bytes, and does not check.
const LONGEST_WORD: usize = 1000;
/// Four times what the most entities take, with every field of a large mod set.
const LARGEST_SAVE: usize = 256 << 20;
const TITLE_LENGTH: usize = 22;
const COMMENT_LENGTH: usize = 39;

/// A game as it was when it was saved. Taking one is quick, and its text can be made on another thread.
pub struct SaveSnapshot {
    machine: Snapshot,
    header: Vec<u8>,
    /// The players who are away, with their true [`Place::FIELDS`].
    away: Vec<(Edict, Place)>,
    trailer: Trailer,
}

impl SaveSnapshot {
    /// The bytes of its `.sav` file.
    pub fn into_bytes(self) -> Result<Vec<u8>, Error> {
        let Self { machine, header, away, trailer } = self;
        let mut writer = SaveWriter { machine: &machine, away, out: header, trailer, text_length: 0 };
        writer.write()?;
        Ok(writer.out)
    }
}

fn out_of_memory(_: io::Error) -> Error {
    Error::CannotSave("out of memory")
}

impl Server {
    /// The game as the bytes of a `.sav` file. `notes` are lines for [`Server::load`] to give back, such as `fog 0.05`.
    pub fn save(&self, notes: &[BString]) -> Result<Vec<u8>, Error> {
        self.snapshot(notes)?.into_bytes()
    }

    /// The part of [`Server::save`] that needs the server.
    pub fn snapshot(&self, notes: &[BString]) -> Result<SaveSnapshot, Error> {
        let clients = &self.clients;
        let health = |slot: ClientId| match clients.place_in(slot) {
            Some(place) => Some(place.hidden[0]),
            None => {
                clients.has_body(slot).then(|| self.machine.edicts[slot.edict(&self.machine.edicts)].health)
            }
        };
        let is_shared = self.max_clients() > 1;
        match clients.slots().filter_map(health).reduce(f32::max) {
            _ if is_shared && self.machine.globals.deathmatch != 0.0 => {
                return Err(Error::CannotSave("this is a deathmatch"));
            }
            None => return Err(Error::CannotSave("the player is not in the game yet")),
            Some(..=0.0) if is_shared => return Err(Error::CannotSave("every player is dead")),
            Some(..=0.0) => return Err(Error::CannotSave("the player is dead")),
            Some(_) => {}
        }
        let (mut header, mut trailer) = (Vec::new(), self.trailer(notes));
        self.save_header(&mut header, &mut trailer).map_err(out_of_memory)?;
        let away = |slot: ClientId| {
            clients.place_in(slot).map(|place| (slot.edict(&self.machine.edicts), place.clone()))
        };
        let away = clients.slots().filter_map(away).collect();
        Ok(SaveSnapshot { machine: self.machine.snapshot(), header, away, trailer })
    }

    fn trailer(&self, notes: &[BString]) -> Trailer {
        let precache = &self.level.precache;
        let is_shared = self.max_clients() > 1;
        let numbered = |(index, name): (usize, &bstr::BStr)| (index + 1, name.to_owned());
        Trailer {
            models: precache
                .models()
                .iter()
                .enumerate()
                .skip(precache.map.models.len())
                .map(numbered)
                .collect(),
            sounds: precache.sounds.iter().enumerate().map(numbered).collect(),
            effects: precache.effects.iter().enumerate().map(numbered).collect(),
            serverflags: Some(self.level.entry_flags),
            random: Some(self.level.library.random.get_seed()),
            stats: self.level.stats.iter().filter_map(|stat| stat.named(self.machine.program())).collect(),
            slots: is_shared.then_some(self.max_clients()),
            teamplay: is_shared.then_some(self.settings.teamplay),
            players: if is_shared { self.clients.roll() } else { Vec::new() },
            notes: notes.to_vec(),
            ..Trailer::default()
        }
    }

    fn save_header(&self, out: &mut Vec<u8>, trailer: &mut Trailer) -> io::Result<()> {
        let version = if self.max_clients() > 1 { COOP_VERSION } else { b"5" };
        out.extend([version, b"\n", &self.save_comment()[..], b"\n"].concat());
        self.clients[ClientId::FIRST].parms.iter().try_for_each(|parm| writeln!(out, "{parm:?}"))?;
        writeln!(out, "{}\n{}\n{:?}", self.level.skill, self.level.name, self.level.time)?;
        for (style, pattern) in self.level.light_styles.iter().enumerate() {
            let is_word = (1..=LONGEST_WORD).contains(&pattern.len())
                && !pattern.iter().any(|&byte| breaks_word(byte) || byte == b'{');
            let has_line = style < CLASSIC_STYLES;
            if has_line {
                out.extend(if is_word { pattern.as_slice() } else { b"m" }.iter().chain(b"\n"));
            }
            if !(has_line && is_word) {
                trailer.light_styles.push((style, pattern.clone()));
            }
        }
        Ok(())
    }

    /// The level's title and the kills, as one word.
    fn save_comment(&self) -> Vec<u8> {
        let title = self.machine.strings.get(self.machine.edicts[Edict::WORLD].message);
        let title =
            if title.is_empty() { self.level.name.as_bytes() } else { self.level.translator.known(title) };
        let whole_letters =
            title.to_str().map_or(TITLE_LENGTH, |title| title.floor_char_boundary(TITLE_LENGTH));
        let mut comment = title[..title.len().min(whole_letters)].to_vec();
        comment.resize(TITLE_LENGTH, b' ');
        let (killed, total) =
            (self.machine.globals.killed_monsters as i32, self.machine.globals.total_monsters as i32);
        comment.extend(format!("kills:{killed:3}/{total:3}").bytes());
        comment.resize(COMMENT_LENGTH, b' ');
        comment.iter().map(|&byte| if breaks_word(byte) { b'_' } else { byte }).collect()
    }
}

/// Whether C would take the byte as white space or, on Windows, as the end of the file.
fn breaks_word(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ' | 0x1a)
}

struct SaveWriter<'a> {
    machine: &'a Machine,
    away: Vec<(Edict, Place)>,
    out: Vec<u8>,
    trailer: Trailer,
    /// Of all names and values so far, uncut.
    text_length: usize,
}

impl SaveWriter<'_> {
    fn write(&mut self) -> Result<(), Error> {
        let machine = self.machine;
        self.block(Owner::Globals, machine.saved_globals())?;
        for edict in machine.edicts.all() {
            self.block(Owner::Edict(edict), machine.saved_fields(edict))?;
        }
        self.trailer.write(&mut self.out).map_err(out_of_memory)
    }

    fn block<'a>(
        &mut self,
        owner: Owner,
        values: impl Iterator<Item = (&'a [u8], Definition)>,
    ) -> Result<(), Error> {
        self.out.extend(b"{\n");
        for (name, definition) in values {
            let mut text = self.machine.value_text(owner, definition);
            self.text_length += name.len() + text.len();
            if self.text_length > LARGEST_SAVE {
                return Err(Error::CannotSave("it would take more than 256 MiB"));
            }
            if definition.kind == Kind::String {
                text = self.string(owner, name, definition, text);
            }
            self.out.extend([b"\"", name, b"\" \"", &text, b"\"\n"].concat());
        }
        if let Some((_, place)) = self.away.iter().find(|(edict, _)| owner == Owner::Edict(*edict)) {
            for (name, value) in Place::FIELDS.into_iter().zip(place.hidden) {
                self.out.extend(format!("\"{name}\" \"{value:?}\"\n").bytes());
            }
        }
        self.out.extend(b"}\n");
        Ok(())
    }

    /// A string as the body can hold it. If that loses anything, the trailer gets the true text.
    fn string(&mut self, owner: Owner, name: &[u8], definition: Definition, text: BString) -> BString {
        let mut safe = BString::default();
        for (place, &byte) in text.iter().enumerate() {
            match byte {
                _ if safe.len() >= LONGEST_WORD => break,
                b'\\' => safe.extend(br"\\"),
                b'\n' => safe.extend(br"\n"),
                b'"' => safe.push(b'\''),
                // QuakeSpasm takes a leading brace for the end of the block, quoted or not.
                b'}' if place == 0 => safe.push(b')'),
                0x1a => safe.push(b' '),
                _ => safe.push(byte),
            }
        }
        let edict = match owner {
            Owner::Globals => None,
            Owner::Edict(edict) => Some(edict.number().into()),
        };
        // An empty global is read as null, which is what it nearly always was.
        let is_misread = edict.is_none() && text.is_empty() && !self.machine.is_zero(owner, definition);
        if is_misread || *crate::spawn::unescape(&safe) != *text.as_bytes() {
            self.trailer.strings.push(ExactString { edict, name: name.into(), text });
        }
        safe
    }
}
