//! The comment at the end of a saved game, which other engines skip. It is one command to a line:
//!
//! | Line | Holds |
//! |---|---|
//! | `sv.model_precache N "name"`, `sv.sound_precache N "name"`, `sv.particle_precache N "name"` | the order of precaches, as vkQuake writes it |
//! | `sv.serverflags N` | `serverflags` on arrival, for a restart |
//! | `sv.random N` | the state of the random generator |
//! | `sv.lightstyle N "pattern"` | a style that is empty, is not one word, or is past the body's 64 |
//! | `sv.clientstat N TYPE "field"`, `sv.globalstat N TYPE "global"` | a statistic that game code has added |
//! | `sv.string EDICT "name" "text"` | a string that the body could not hold; edict -1 is the globals |
//! | `sv.slots N`, `sv.teamplay N` | the number of slots and the team rules of a co-op game |
//! | `sv.player SLOT "name" PARM...` | one of its players, with the 16 spawn parameters |
//! | anything else | a line that the server's owner gave, such as `fog 0.05` |
//!
//! Awkward bytes are written as `\xNN`.

use std::io::Write;

use bstr::{BString, ByteSlice, ByteVec};
use temblor_console::{Args, Source};

use crate::clients::{NamedStat, Place};

/// A string's true text.
#[derive(Debug, Clone, PartialEq)]
pub struct ExactString {
    /// `None` for a global.
    pub edict: Option<u32>,
    pub name: BString,
    pub text: BString,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trailer {
    /// Models besides the map and its parts, with their numbers.
    pub models: Vec<(usize, BString)>,
    pub sounds: Vec<(usize, BString)>,
    pub effects: Vec<(usize, BString)>,
    pub serverflags: Option<f32>,
    pub random: Option<u64>,
    pub light_styles: Vec<(usize, BString)>,
    pub strings: Vec<ExactString>,
    pub stats: Vec<NamedStat>,
    pub slots: Option<usize>,
    pub teamplay: Option<f32>,
    pub players: Vec<Place>,
    pub notes: Vec<BString>,
}

impl Trailer {
    pub fn write(&self, out: &mut Vec<u8>) -> std::io::Result<()> {
        writeln!(out, "/*")?;
        for (key, list) in [
            ("model_precache", &self.models),
            ("sound_precache", &self.sounds),
            ("particle_precache", &self.effects),
            ("lightstyle", &self.light_styles),
        ] {
            list.iter().try_for_each(|(number, text)| {
                writeln!(out, "sv.{key} {number} \"{}\"", escape(text, b"\""))
            })?;
        }
        self.serverflags.iter().try_for_each(|flags| writeln!(out, "sv.serverflags {flags}"))?;
        self.random.iter().try_for_each(|state| writeln!(out, "sv.random {state}"))?;
        for ExactString { edict, name, text } in &self.strings {
            let edict = edict.map_or(-1, i64::from);
            writeln!(out, "sv.string {edict} \"{}\" \"{}\"", escape(name, b"\""), escape(text, b"\""))?;
        }
        for NamedStat { number, kind, is_global, name } in &self.stats {
            let owner = if *is_global { "global" } else { "client" };
            writeln!(out, "sv.{owner}stat {number} {kind} \"{}\"", escape(name, b"\""))?;
        }
        self.slots.iter().try_for_each(|slots| writeln!(out, "sv.slots {slots}"))?;
        self.teamplay.iter().try_for_each(|rules| writeln!(out, "sv.teamplay {rules}"))?;
        for Place { slot, name, parms, .. } in &self.players {
            let parms = parms.map(|parm| format!("{parm:?}")).join(" ");
            writeln!(out, "sv.player {slot} \"{}\" {parms}", escape(name, b"\""))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "{}", escape(note, b"")))?;
        writeln!(out, "*/")
    }

    /// Reads what follows the last block. Without a comment there, everything is left at its default.
    pub fn read(text: &[u8]) -> Self {
        let comment =
            text.split_once_str("/*").and_then(|(_, rest)| rest.split_str("*/").next()).unwrap_or_default();
        let mut trailer = Self::default();
        for line in comment.lines().map(<[u8]>::trim_ascii) {
            let args = Args::parse(line, Source::Server);
            let word = |index| unescape(args.bytes(index));
            let numbered = (args.number(1) as usize, word(2));
            match args.name().as_bytes() {
                b"sv.model_precache" => trailer.models.push(numbered),
                b"sv.sound_precache" => trailer.sounds.push(numbered),
                b"sv.particle_precache" => trailer.effects.push(numbered),
                b"sv.lightstyle" => trailer.light_styles.push(numbered),
                b"sv.serverflags" => trailer.serverflags = Some(args.number(1)),
                b"sv.random" => trailer.random = args.text(1).parse().ok(),
                b"sv.string" => {
                    trailer.strings.push(ExactString {
                        edict: args.text(1).parse().ok(),
                        name: word(2),
                        text: word(3),
                    });
                }
                key @ (b"sv.clientstat" | b"sv.globalstat") => trailer.stats.push(NamedStat {
                    number: args.number(1),
                    kind: args.number(2),
                    is_global: key == b"sv.globalstat",
                    name: word(3),
                }),
                b"sv.slots" => trailer.slots = Some(numbered.0),
                b"sv.teamplay" => trailer.teamplay = Some(args.number(1)),
                b"sv.player" => trailer.players.push(Place {
                    slot: numbered.0 as u8,
                    name: numbered.1,
                    parms: std::array::from_fn(|parm| args.number(3 + parm)),
                    hidden: Default::default(),
                }),
                // Other engines' own lines.
                [] | [b's', b'v', b'.', ..] | [b'/', b'/', ..] | b"spawnparm" => {}
                _ => trailer.notes.push(unescape(line)),
            }
        }
        trailer
    }
}

/// Text that is printable, has none of the bytes in `also`, and cannot end the comment.
fn escape(text: &[u8], also: &[u8]) -> String {
    let is_plain = |byte| matches!(byte, b' '..=b'~') && byte != b'\\' && !also.contains(&byte);
    let pieces = text
        .iter()
        .map(|&byte| if is_plain(byte) { char::from(byte).into() } else { format!("\\x{byte:02X}") });
    pieces.collect::<String>().replace("*/", "*\\x2F")
}

fn unescape(text: &[u8]) -> BString {
    Vec::unescape_bytes(text.to_str_lossy()).into()
}
