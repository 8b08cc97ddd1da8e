//! Statistics that game code adds for its own HUD. Each is sent, reliably, when it changes.
//!
//! As in Ironwail, a whole value below number 32 is an ordinary message. The rest are stuffed comments, which
//! other engines skip: `//st NUMBER VALUE` and `//sts NUMBER "TEXT"`.

use bstr::{BString, ByteSlice};
use temblor_console::quoted;
use temblor_net::{ServerMessage, stat};
use temblor_progs::{Definition, Kind, Program, Str};

use super::ClientId;
use crate::game::Game;

/// Engines with no CSQC have room for no more.
const CLASSIC_STATS: u8 = 32;
/// Other engines read a stuffed line into 1024 bytes.
const LONGEST_TEXT: usize = 1000;

/// QuakeC's numbers for types.
const STRING: f32 = 1.0;
const FLOAT: f32 = 2.0;
const VECTOR: f32 = 3.0;
const ENTITY: f32 = 4.0;
const INTEGER: f32 = 8.0;

/// A field of each player, or a global, that clients are told of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CustomStat {
    pub number: f32,
    pub kind: f32,
    pub is_global: bool,
    pub offset: usize,
}

/// A [`CustomStat`] as a saved game holds it, since offsets change when a mod is compiled again.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedStat {
    pub number: f32,
    pub kind: f32,
    pub is_global: bool,
    pub name: BString,
}

impl CustomStat {
    pub fn named(self, program: &Program) -> Option<NamedStat> {
        let Self { number, kind, is_global, offset } = self;
        let is_it = |(_, known): &(&[u8], Definition)| known.offset == offset && known.kind != Kind::Field;
        let (name, _) = if is_global { program.globals().find(is_it) } else { program.fields().find(is_it) }?;
        Some(NamedStat { number, kind, is_global, name: name.into() })
    }
}

impl NamedStat {
    pub fn located(&self, program: &Program) -> Option<CustomStat> {
        let Self { number, kind, is_global, ref name } = *self;
        let offset = if is_global { program.global(name) } else { program.field(name) }?.offset;
        Some(CustomStat { number, kind, is_global, offset })
    }
}

/// What a client was last told of one statistic. It starts with zeros and empty text.
#[derive(Debug, Clone, Default)]
pub struct Told {
    value: f64,
    text: Vec<u8>,
}

impl Game<'_> {
    /// Adds a statistic in place of any with its number; texts are numbered apart. Says whether it can be sent.
    pub fn add_stat(&mut self, stat: Option<CustomStat>) -> bool {
        let Some(stat) = stat.map(|stat| CustomStat { number: stat.number.trunc(), ..stat }) else {
            return false;
        };
        if stat.kind == VECTOR {
            return (0..3_u8).all(|part| {
                let (number, offset) = (stat.number + f32::from(part), stat.offset + usize::from(part));
                self.add_stat(Some(CustomStat { number, offset, kind: FLOAT, ..stat }))
            });
        }
        // The numbers below these come with every frame.
        let first = if stat.kind == STRING { 0 } else { stat::TOTAL_SECRETS };
        let is_sendable = [STRING, FLOAT, ENTITY, INTEGER].contains(&stat.kind)
            && (first.into()..256.0).contains(&stat.number);
        if is_sendable {
            let stats = &mut self.level.stats;
            stats.retain(|old| (old.number, old.kind == STRING) != (stat.number, stat.kind == STRING));
            stats.push(stat);
        }
        is_sendable
    }

    pub(super) fn send_stats(&mut self, slot: ClientId) {
        let (player, protocol) = (self.edict_of(slot), self.level.protocol);
        let (machine, client) = (&*self.machine, &mut self.clients[slot]);
        for &CustomStat { number, kind, is_global, offset } in &self.level.stats {
            let word: i32 =
                if is_global { machine.globals.get(offset) } else { machine.edicts.field(player, offset) };
            let number = number as u8;
            client.told_stats.resize(client.told_stats.len().max(usize::from(number) + 1), Told::default());
            let told = &mut client.told_stats[usize::from(number)];
            if kind == STRING {
                let text = machine.strings.get(bytemuck::cast::<_, Str>(word));
                let text = &text[..text.len().min(LONGEST_TEXT)];
                if told.text != text {
                    text.clone_into(&mut told.text);
                    let line = [format!("//sts {number} ").as_bytes(), &quoted(text), b"\n"].concat();
                    client.send(&ServerMessage::StuffText(line.as_bstr()), protocol);
                }
                continue;
            }
            let float = Some(bytemuck::cast::<_, f32>(word)).filter(|float| float.is_finite()).unwrap_or(0.0);
            let value = if kind == FLOAT { f64::from(float) } else { word.into() };
            if std::mem::replace(&mut told.value, value) == value {
                continue;
            }
            let is_whole = f64::from(value as i32) == value;
            if is_whole && number < CLASSIC_STATS {
                client.send(&ServerMessage::UpdateStat { stat: number, value: value as i32 }, protocol);
            } else {
                let line = if is_whole {
                    format!("//st {number} {}\n", value as i32)
                } else {
                    format!("//st {number} {float}\n")
                };
                client.send(&ServerMessage::StuffText(line.as_bytes().as_bstr()), protocol);
            }
        }
    }
}
