//! What the status bar, the scoreboard and the intermission screens are drawn from.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bstr::{BStr, BString};
use temblor_net::stat;

use crate::Timeline;

/// How far the client has got into a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Signon {
    /// There is no server and no demo.
    #[default]
    Disconnected,
    /// Waiting for a level, or being told about one.
    Loading,
    /// In a level, with a view to draw.
    Playing,
}

/// One player's line of the scoreboard. A slot with an empty name is unused.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Score {
    pub name: BString,
    pub frags: i32,
    /// The shirt's palette row, 0 to 15.
    pub top: u8,
    /// The trousers' palette row, 0 to 15.
    pub bottom: u8,
}

/// What is shown over the level once play has stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intermission {
    /// Time, secrets and kills, or the frags of a deathmatch.
    Tally,
    /// The "congratulations" picture, and [`Status::center_print`] typed out letter by letter.
    Finale,
    /// The typed text alone.
    Cutscene,
}

/// Text for the middle of the screen.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct CenterPrint {
    pub text: BString,
    /// The [`Status::time`] at which it came.
    pub start: f64,
}

/// The state of the game as the player is told it. Times are in seconds of [`Status::time`].
#[derive(Debug, Clone, PartialEq)]
pub struct Status {
    pub signon: Signon,
    /// Whether a demo is being played.
    pub demo: bool,
    /// Where that demo has got to, unless it is being timed.
    pub timeline: Option<Timeline>,
    /// Whether the server is on another machine.
    pub remote: bool,
    /// Game time, which stands still in a pause.
    pub time: f64,
    pub paused: bool,
    /// The map's file name, without folder or extension.
    pub map_name: String,
    /// The title that the mapper gave it.
    pub level_name: BString,
    pub deathmatch: bool,
    /// By the numbers in [`stat`]; see [`Status::stat`].
    pub stats: [i32; 256],
    /// Those that came as text, which may have a fraction; see [`Status::exact_stat`].
    pub told_stats: BTreeMap<u8, f64>,
    /// Those that game code made of a string field.
    pub text_stats: BTreeMap<u8, BString>,
    /// What a QSS or vkQuake server says of itself, such as `hostname`.
    pub server_info: BTreeMap<BString, BString>,
    /// The bits of game code's `.items`, with the runes in the top four.
    pub items: u32,
    /// When each bit of `items` was gained; minus infinity for those that the player arrived with.
    pub item_times: [f64; 32],
    /// The face shows pain until this time.
    pub pain_until: f64,
    /// One for each player that the server has room for.
    pub scores: Vec<Score>,
    /// The entity that is looked out of. Entity 1 is the player of `scores[0]`.
    pub view_entity: u16,
    pub intermission: Option<Intermission>,
    /// When the intermission began.
    pub completed_time: f64,
    /// The latest centre print, however old, or the text of a finale or cutscene.
    pub center_print: Option<CenterPrint>,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            signon: Signon::Disconnected,
            demo: false,
            timeline: None,
            remote: false,
            time: 0.0,
            paused: false,
            map_name: String::new(),
            level_name: BString::default(),
            deathmatch: false,
            stats: [0; 256],
            told_stats: BTreeMap::new(),
            text_stats: BTreeMap::new(),
            server_info: BTreeMap::new(),
            items: 0,
            item_times: [f64::NEG_INFINITY; 32],
            pain_until: f64::NEG_INFINITY,
            scores: Vec::new(),
            view_entity: 0,
            intermission: None,
            completed_time: 0.0,
            center_print: None,
        }
    }
}

impl Status {
    /// A statistic, such as [`stat::HEALTH`].
    pub fn stat(&self, number: u8) -> i32 {
        self.stats[usize::from(number)]
    }

    /// The same with its fraction.
    pub fn exact_stat(&self, number: u8) -> f32 {
        self.told_stats.get(&number).map_or(self.stat(number) as f32, |&value| value as f32)
    }

    /// Whether the keys and the mouse fly the camera through a demo.
    pub fn has_free_camera(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.free_camera)
    }

    /// The players, best first, each with their place in `scores`.
    pub fn ranking(&self) -> Vec<(usize, &Score)> {
        let mut players: Vec<_> =
            self.scores.iter().enumerate().filter(|(_, score)| !score.name.is_empty()).collect();
        players.sort_by_key(|(_, score)| Reverse(score.frags));
        players
    }

    /// A player's round trip to the server in milliseconds, by their place in `scores`. Only Temblor tells it.
    pub fn ping(&self, place: usize) -> Option<u32> {
        let pings = self.server_info.get(BStr::new("pings"))?;
        str::from_utf8(pings.split(|&byte| byte == b' ').nth(place)?).ok()?.parse().ok()
    }

    pub(crate) fn tell_stat(&mut self, number: u8, value: f64) {
        *self.stat_mut(number) = value as i32;
        self.told_stats.insert(number, value);
    }

    pub(crate) fn stat_mut(&mut self, number: u8) -> &mut i32 {
        self.told_stats.remove(&number);
        &mut self.stats[usize::from(number)]
    }

    /// What came during loading counts as coming with the first frame.
    pub(crate) fn begin_playing(&mut self, time: f64) {
        (self.signon, self.time, self.completed_time) = (Signon::Playing, time, time);
        self.center_print.iter_mut().for_each(|print| print.start = time);
    }

    pub(crate) fn count(&mut self, number: u8) {
        *self.stat_mut(number) = self.stat(number).saturating_add(1);
    }

    pub(crate) fn begin_intermission(&mut self, kind: Intermission, text: Option<&BStr>) {
        self.intermission = Some(kind);
        self.completed_time = self.time;
        self.center_print = text.map(|text| CenterPrint { text: text.into(), start: self.time });
    }

    pub(crate) fn set_items(&mut self, items: u32) {
        if self.signon == Signon::Playing {
            let gained = items & !self.items;
            for bit in (0..32).filter(|bit| gained >> bit & 1 != 0) {
                self.item_times[bit] = self.time;
            }
        }
        self.items = items;
        *self.stat_mut(stat::ITEMS) = items as i32;
    }
}
