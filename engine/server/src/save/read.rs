//! Reads a saved game: the map is spawned afresh, and then every global and edict is overwritten.

use std::borrow::Cow;
use std::fmt::Display;

use bstr::{BString, ByteSlice};
use temblor_assets::Assets;
use temblor_console::common::{COOP, DEATHMATCH, SKILL, TEAMPLAY};
use temblor_console::{Console, Source, Variable};
use temblor_formats::entities::{self, next_block};
use temblor_formats::text::{Tokens, checked, leading_number};
use temblor_progs::{Edict, Entity, Kind, Owner, SPAWN_PARMS, Str};

use super::COOP_VERSION;
use super::trailer::{ExactString, Trailer};
use crate::area::Area;
use crate::clients::Clients;
use crate::game::Game;
use crate::level::{CLASSIC_STYLES, Record};
use crate::lookup::Lookup;
use crate::spawn::{Arrival, Files, unescape};
use crate::{ClientId, Error, MAX_CLIENTS, Server};

fn bad(fault: impl Display) -> Error {
    Error::BadSave(fault.to_string())
}

/// What the first lines of a saved game say.
#[derive(Debug, Clone, PartialEq)]
pub struct SaveSummary {
    /// The level's title in 22 characters, then the kills. Spaces are spaces again.
    pub comment: BString,
    /// The map's name, such as `start`.
    pub map: String,
    /// From 0 to 3.
    pub skill: u8,
    /// Game time in seconds.
    pub time: f64,
    /// The top game folder, which only the rerelease's saves name.
    pub game: Option<String>,
    /// Whether it is a game for several players, so that loading it opens a server.
    pub is_coop: bool,
    parms: [f32; SPAWN_PARMS],
}

impl SaveSummary {
    /// Reads a save's first lines. The file's first 1024 bytes are enough.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_lines(&mut Lines(&with_line_feeds(bytes)?))
    }

    /// Reads a whole save, as far as that can be done with no game. Also gives the number of its edicts.
    pub fn check(bytes: &[u8]) -> Result<(Self, usize), Error> {
        Save::parse(&with_line_feeds(bytes)?).map(|save| (save.summary, save.blocks.len() - 1))
    }

    fn from_lines(lines: &mut Lines) -> Result<Self, Error> {
        let version = lines.next()?;
        let game = match version {
            b"5" | COOP_VERSION => None,
            b"6" => lines.next()?.rsplit_str(";").next().map(|top| top.to_str_lossy().into()),
            _ => return Err(bad("it is not a Quake save of version 5 or 6")),
        };
        let comment = lines.next()?.replace("_", " ").into();
        let mut parms = [0.0; SPAWN_PARMS];
        for parm in &mut parms {
            *parm = leading_number(lines.next()?) as f32;
        }
        // Version 1.06 wrote the skill as a float.
        let skill = ((leading_number(lines.next()?) + 0.1) as u8).min(3);
        let (map, time) = (lines.next()?.to_str_lossy().into(), leading_number(lines.next()?));
        if !(0.0..1e9).contains(&time) {
            return Err(bad("its time is out of range"));
        }
        Ok(Self { comment, map, skill, time, game, is_coop: version == COOP_VERSION, parms })
    }
}

/// The text of a file that an editor may have given a BOM, or carriage returns in place of all line feeds.
fn with_line_feeds(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let text = checked(bytes).map_err(bad)?;
    Ok(if text.contains(&b'\n') { text.into() } else { text.replace("\r", "\n").into() })
}

/// The lines that are not blank.
struct Lines<'a>(&'a [u8]);

impl<'a> Lines<'a> {
    fn next(&mut self) -> Result<&'a [u8], Error> {
        let (line, rest) =
            self.0.trim_ascii_start().split_once_str("\n").ok_or_else(|| bad("it is cut short"))?;
        self.0 = rest;
        Ok(line.trim_ascii_end())
    }

    /// The lines before the first block. Other engines write an empty style as a blank line.
    fn light_styles(&mut self) -> Result<Vec<&'a [u8]>, Error> {
        let is_style = |line: &&[u8]| !line.trim_ascii_start().starts_with(b"{");
        let (styles, blocks) =
            self.0.split_at(self.0.lines_with_terminator().take_while(is_style).map(<[u8]>::len).sum());
        if blocks.is_empty() {
            return Err(bad("it is cut short"));
        }
        self.0 = blocks;
        let mut styles: Vec<_> = styles.lines().map(<[u8]>::trim_ascii).collect();
        if styles.len() > CLASSIC_STYLES {
            styles.retain(|style| !style.is_empty());
        }
        Ok(styles)
    }
}

struct Save<'a> {
    summary: SaveSummary,
    light_styles: Vec<&'a [u8]>,
    /// The globals, the world, the player and the rest.
    blocks: Vec<entities::Entity<'a>>,
    trailer: Trailer,
}

impl<'a> Save<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut lines = Lines(bytes);
        let summary = SaveSummary::from_lines(&mut lines)?;
        let light_styles = lines.light_styles()?;
        let (mut tokens, mut blocks, mut rest) = (Tokens::new(lines.0), Vec::new(), lines.0);
        while let Some(block) =
            next_block(&mut tokens).map_err(|fault| bad(format_args!("block {}: {fault}", blocks.len())))?
        {
            blocks.push(block);
            rest = tokens.rest();
        }
        let mut trailer = Trailer::read(rest);
        if !summary.is_coop {
            (trailer.slots, trailer.players) = (Some(1), Vec::new());
        }
        trailer.players.sort_by_key(|place| place.slot);
        trailer.players.dedup_by_key(|place| place.slot);
        let Some(slots) =
            trailer.slots.filter(|&slots| slots <= MAX_CLIENTS && (slots > 1) == summary.is_coop)
        else {
            return Err(bad("it does not say how many players it is for"));
        };
        let is_filled = |block: usize| blocks.get(block).is_some_and(|block| !block.pairs.is_empty());
        let has_body = |slot: usize| slot < slots && is_filled(2 + slot);
        let has_players = if summary.is_coop {
            trailer.players.iter().all(|place| has_body(place.slot.into()))
        } else {
            has_body(0)
        };
        if !is_filled(1) || !has_players || slots == 0 || blocks.len() < 2 + slots {
            return Err(bad("it has no world or no player"));
        }
        Ok(Self { summary, light_styles, blocks, trailer })
    }

    fn arrival(&self) -> Arrival {
        let mut clients = Clients::new(self.trailer.slots.unwrap_or(1));
        let first = &mut clients[ClientId::FIRST];
        (first.parms, first.is_restored) = (self.summary.parms, !self.summary.is_coop);
        let saved_flags = self.blocks[0].get("serverflags").map(|flags| leading_number(flags) as f32);
        // The map's own parts are there already.
        let names = |list: &[(usize, BString)]| {
            list.iter().map(|(_, name)| name.clone()).filter(|name| !name.starts_with(b"*")).collect()
        };
        Arrival {
            clients,
            serverflags: self.trailer.serverflags.or(saved_flags).unwrap_or(0.0),
            seed: 0,
            restoring: Some(
                [&self.trailer.models, &self.trailer.sounds, &self.trailer.effects].map(|list| names(list)),
            ),
        }
    }
}

fn set_rules(rules: [(Variable, Option<f32>); 4], console: &mut Console) {
    for (rule, value) in rules {
        if let Some(value) = value {
            console.variables.set_number(rule.name, value, Source::Server);
        }
    }
}

impl Server {
    /// A game from the bytes of a `.sav` file, and the notes that were saved with it. They are text from a file:
    /// trust them no more than a server. The game stands still until a client has connected and spawned.
    pub fn load(bytes: &[u8], console: &mut Console, assets: &Assets) -> Result<(Self, Vec<BString>), Error> {
        let bytes = with_line_feeds(bytes)?;
        let save = Save::parse(&bytes)?;
        let files = Files::read(&save.summary.map, assets)?;
        let global = |name| save.blocks[0].get(name).map(|value| leading_number(value) as f32);
        let rules = [
            (SKILL, Some(save.summary.skill.into())),
            (COOP, global("coop")),
            (DEATHMATCH, global("deathmatch")),
            (TEAMPLAY, save.trailer.teamplay),
        ];
        let old_rules = rules.map(|(rule, _)| (rule, Some(console.variables.number(&rule))));
        set_rules(rules, console);
        let restored = files.spawn(save.arrival(), console).and_then(|mut server| {
            server.game(console).restore(&save)?;
            Ok((server, save.trailer.notes))
        });
        if restored.is_err() {
            set_rules(old_rules, console);
        }
        restored
    }
}

impl Game<'_> {
    fn restore(&mut self, save: &Save) -> Result<(), Error> {
        self.forget_edicts();
        self.restore_block(Owner::Globals, &save.blocks[0])?;
        for (number, block) in save.blocks[1..].iter().enumerate() {
            let edict = if number == 0 { Edict::WORLD } else { self.append_edict()? };
            if block.pairs.is_empty() {
                self.remove(edict);
            }
            self.restore_block(Owner::Edict(edict), block)?;
            self.link(edict);
        }
        save.trailer.strings.iter().for_each(|string| _ = self.restore_string(string));
        let exact = save.trailer.light_styles.iter().map(|(style, pattern)| (*style, pattern.as_slice()));
        for (style, pattern) in save.light_styles.iter().copied().enumerate().chain(exact) {
            self.level.set_light_style(style, pattern);
        }
        for stat in &save.trailer.stats {
            self.add_stat(stat.located(self.machine.program()));
        }
        self.level.library.random.seed(save.trailer.random.unwrap_or(save.summary.time.to_bits()));
        (self.level.time, self.level.paused) = (save.summary.time, true);
        if save.summary.is_coop {
            self.await_players(save.trailer.players.clone());
        }
        self.level.library.reread_variables(self.machine, &self.console.variables);
        Ok(())
    }

    /// Baselines stay, as they are what joining clients will be sent.
    fn forget_edicts(&mut self) {
        self.machine.edicts.reset();
        let level = &mut *self.level;
        let world = level.area.world;
        (level.area, level.lookup, level.vacancies) =
            (Area::new(world), Lookup::new(world), Default::default());
        level
            .records
            .iter_mut()
            .for_each(|record| *record = Record { baseline: record.baseline, ..Record::default() });
        (level.lookout, level.next_exit) = Default::default();
        level.broadcasts.reliable.clear();
        level.broadcasts.unreliable.clear();
    }

    fn restore_block(&mut self, owner: Owner, block: &entities::Entity) -> Result<(), Error> {
        for &(name, text) in &block.pairs {
            let Some(definition) = self.machine.locate(owner, name) else { continue };
            if owner == Owner::Globals && definition.kind == Kind::String && text.is_empty() {
                self.machine.globals.set(definition.offset, Str::default());
            } else {
                let outcome = self.machine.set_value(owner, definition, &unescape(text));
                outcome.map_err(|fault| bad(format_args!("{fault}; is it from another mod?")))?;
            }
        }
        Ok(())
    }

    fn restore_string(&mut self, string: &ExactString) -> Option<()> {
        let owner = match string.edict {
            Some(number) => Owner::Edict(self.machine.edicts.get(Entity(number))?),
            None => Owner::Globals,
        };
        self.machine.set_value(owner, self.machine.locate(owner, &string.name)?, &string.text).ok()
    }
}
