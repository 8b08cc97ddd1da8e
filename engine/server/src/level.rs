//! All that the engine keeps about one visit to one map, besides the game code's own state.

use bstr::BString;
use glam::Vec3;
use temblor_builtins::Library;
use temblor_formats::bsp::{Contents, LIGHT_STYLES, Skyroom};
use temblor_net::{EntityState, Protocol, Writer};
use temblor_progs::{Edict, Function};
use temblor_world::VisibleSet;

use crate::Unspawned;
use crate::area::{Area, Rank};
use crate::clients::{CustomStat, Presence};
use crate::files::OpenFiles;
use crate::lookup::Lookup;
use crate::physics::Candidate;
use crate::precache::Precache;
use crate::translator::Translator;
use crate::vacancies::Vacancies;

/// How many light styles every engine has.
pub const CLASSIC_STYLES: usize = 64;
/// Game code that leaves this many bytes waiting to be sent is in a loop.
pub const LONGEST_BACKLOG: usize = 16 << 20;
/// A signon packet is closed past this length, to stay under the 32000 bytes that QuakeSpasm receives.
const SIGNON_PACKET: usize = 31000;

/// What the engine knows of an edict that game code does not see.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// What clients assume of it; updates hold the difference.
    pub baseline: EntityState,
    pub presence: Presence,
    pub thought_at: f32,
    pub frame_before_thought: f32,
    /// What its origin is in, and the leaf that its eye is in.
    pub contents: LastAnswer<Contents>,
    pub eye_leaf: LastAnswer<u32>,
}

/// Something about a place in the map, kept because most entities stand still.
#[derive(Debug, Clone)]
pub struct LastAnswer<T>(Option<(Vec3, T)>);

impl<T> Default for LastAnswer<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> LastAnswer<T> {
    #[inline]
    pub fn at(&mut self, point: Vec3, ask: impl FnOnce(Vec3) -> T) -> T {
        match self.0 {
            Some((asked, answer)) if asked == point => answer,
            _ => self.0.insert((point, ask(point))).1,
        }
    }
}

/// Where the game code keeps what it is free to leave out.
#[derive(Debug)]
pub struct Extras {
    pub alpha: usize,
    pub scale: usize,
    pub gravity: usize,
    pub items2: Option<usize>,
    /// `.traileffectnum`.
    pub trail_effect: Option<usize>,
    /// `SV_ParseClientCommand`.
    pub command_parser: Option<Function>,
    /// The bits of `.effects` that mean to this game what they mean to the client.
    pub effects: u8,
}

/// The player whom monsters may notice now, and what that player may see.
#[derive(Debug, Default)]
pub struct Lookout {
    pub player: Edict,
    pub chosen_at: f64,
    pub sees: VisibleSet,
}

/// Lists that are kept so that a tick allocates nothing.
#[derive(Debug, Default)]
pub struct Scratch {
    pub candidates: Vec<Candidate>,
    pub triggers: Vec<(Rank, Edict)>,
    pub to_push: Vec<(Edict, bool)>,
    pub pushed: Vec<(Edict, Vec3)>,
    /// Each with the key that sorts the nearest first.
    pub visible: Vec<(u32, Edict)>,
    pub flashing: Vec<Edict>,
    pub view: VisibleSet,
    pub packet: Vec<u8>,
    pub frame_parts: [Vec<u8>; 3],
    pub text: Vec<u8>,
}

/// Messages that are for every client.
#[derive(Debug, Default)]
pub struct Broadcasts {
    /// Sent to each client as it joins: baselines, static entities and ambient sounds.
    pub signon: Vec<u8>,
    /// Where `signon` is cut into packets.
    pub signon_cuts: Vec<usize>,
    pub reliable: Vec<u8>,
    pub unreliable: Vec<u8>,
    /// What game code has written for its next `multicast`.
    pub multicast: Vec<u8>,
}

#[derive(Debug)]
pub struct Level {
    pub name: String,
    pub skill: u8,
    /// `serverflags` as it was on arrival, which is what a restart goes back to.
    pub entry_flags: f32,
    pub protocol: Protocol,
    /// The mission packs' status bars want the number of the weapon's bit, not its value.
    pub weapon_as_bit_number: bool,
    pub time: f64,
    /// The length of the current tick.
    pub step: f64,
    pub paused: bool,
    /// Game code's `changelevel` is ignored before this time.
    pub next_exit: f64,
    pub library: Library,
    pub translator: Translator,
    pub files: OpenFiles,
    pub precache: Precache,
    pub area: Area,
    pub lookup: Lookup,
    /// The classic ones, and as many more as have been set.
    pub light_styles: Vec<BString>,
    pub stats: Vec<CustomStat>,
    /// At least one for each edict.
    pub records: Vec<Record>,
    pub vacancies: Vacancies,
    pub extras: Extras,
    pub lookout: Lookout,
    /// Clients are also sent what can be seen from there.
    pub skyroom: Option<Skyroom>,
    pub unspawned: Vec<Unspawned>,
    pub broadcasts: Broadcasts,
    pub scratch: Scratch,
}

impl Level {
    /// A writer for whole messages to every client that will ever join.
    pub fn signon(&mut self) -> Writer<'_> {
        let Broadcasts { signon, signon_cuts, .. } = &mut self.broadcasts;
        if signon.len() - signon_cuts.last().unwrap_or(&0) > SIGNON_PACKET {
            signon_cuts.push(signon.len());
        }
        Writer::new(signon, self.protocol)
    }

    /// A writer for messages that every client must get.
    pub fn reliable(&mut self) -> Writer<'_> {
        Writer::new(&mut self.broadcasts.reliable, self.protocol)
    }

    /// A writer for sights and sounds, or `None` if this tick has had all that a packet holds.
    pub fn unreliable(&mut self) -> Option<Writer<'_>> {
        let has_room = self.broadcasts.unreliable.len() < temblor_net::MAX_PACKET / 2;
        has_room.then(|| Writer::new(&mut self.broadcasts.unreliable, self.protocol))
    }

    /// Sets a light style, and gives its number if there is such a style.
    pub fn set_light_style(&mut self, style: usize, pattern: &[u8]) -> Option<u16> {
        (style < LIGHT_STYLES).then(|| {
            self.light_styles.resize(self.light_styles.len().max(style + 1), BString::default());
            pattern.clone_into(&mut self.light_styles[style]);
            style as u16
        })
    }

    /// Whether the protocol can name a model, sound or frame with this number.
    pub fn can_send(&self, number: u16) -> bool {
        self.protocol.is_extended() || number < 256
    }
}
