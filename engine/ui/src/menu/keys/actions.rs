//! What keys can be bound to: the engine's list, and a game's own `bindlist.lst`.
//!
//! Each line of that file is a command and its label, both in quotes. A command of `-` makes the label a heading.

use bstr::{BString, ByteSlice};
use temblor_assets::Hud;
use temblor_console::{Args, Author, Source};
use temblor_formats::text::without_bom;

use crate::Host;

/// A label and a command.
type Table = &'static [(&'static str, &'static str)];

const MOST_OF_A_GAME: usize = 256;

const MOVING: Table = &[
    ("Forward", "+forward"),
    ("Back", "+back"),
    ("Step left", "+moveleft"),
    ("Step right", "+moveright"),
    ("Jump", "+jump"),
    ("Run or walk", "+speed"),
    ("Swim up", "+moveup"),
    ("Swim down", "+movedown"),
];
const FIGHTING: Table = &[
    ("Attack", "+attack"),
    ("Next weapon", "impulse 10"),
    ("Previous weapon", "impulse 12"),
    ("Zoom", "+zoom"),
];
const WEAPONS: Table = &[
    ("Axe", "impulse 1"),
    ("Shotgun", "impulse 2"),
    ("Super shotgun", "impulse 3"),
    ("Nailgun", "impulse 4"),
    ("Super nailgun", "impulse 5"),
    ("Grenades", "impulse 6"),
    ("Rockets", "impulse 7"),
    ("Thunderbolt", "impulse 8"),
];
const HIPNOTIC_WEAPONS: Table = &[("Laser cannon", "impulse 225"), ("Mjolnir", "impulse 226")];
const LOOKING: Table = &[
    ("Turn left", "+left"),
    ("Turn right", "+right"),
    ("Look up", "+lookup"),
    ("Look down", "+lookdown"),
    ("Level the view", "centerview"),
    ("Sidestep", "+strafe"),
];
const OTHER: Table = &[
    ("Show scores", "+showscores"),
    ("Quick save", "save quick"),
    ("Quick load", "load quick"),
    ("Save menu", "menu_save"),
    ("Load menu", "menu_load"),
    ("Maps menu", "menu_maps"),
    ("Pause", "pause"),
    ("Chat", "messagemode"),
    ("Team chat", "messagemode2"),
    ("Screenshot", "screenshot"),
    ("Console", "toggleconsole"),
    ("Second layer", "+altmodifier"),
];

#[derive(Debug, Clone)]
pub enum Action {
    Heading(BString),
    Bind { label: BString, command: String, author: Author },
    ResetAll,
}

impl Action {
    pub fn is_heading(&self) -> bool {
        matches!(self, Self::Heading(_))
    }

    pub fn command(&self) -> Option<&str> {
        if let Self::Bind { command, .. } = self { Some(command) } else { None }
    }
}

pub fn all(host: &Host<'_>) -> Vec<Action> {
    let mut own = of_game(host);
    let is_own =
        |command: &str| own.iter().filter_map(Action::command).any(|own| own.eq_ignore_ascii_case(command));
    let listed = |table: Table| {
        table.iter().map(|&(label, command)| Action::Bind {
            label: label.into(),
            command: command.into(),
            author: Author::Player,
        })
    };
    let heading = |words: &str| [Action::Heading(words.into())];
    // A game that names the first weapon is taken to name them all.
    let weapons = if is_own(WEAPONS[0].1) { &[] } else { WEAPONS };
    let more_weapons = if host.assets.files.hud() == Hud::Hipnotic { HIPNOTIC_WEAPONS } else { &[] };
    let weapons =
        listed(weapons).chain(listed(more_weapons)).filter(|weapon| !weapon.command().is_some_and(is_own));
    let mut actions: Vec<Action> = (heading("Moving").into_iter().chain(listed(MOVING)))
        .chain(heading("Weapons").into_iter().chain(listed(FIGHTING)).chain(weapons))
        .collect();

    let is_engines = |command: &str| {
        [MOVING, FIGHTING, LOOKING, OTHER].concat().iter().any(|(_, own)| own.eq_ignore_ascii_case(command))
    };
    own.retain(|action| !action.command().is_some_and(is_engines));
    actions.extend(own);
    actions.extend(heading("Looking").into_iter().chain(listed(LOOKING)));
    actions.extend(heading("Other").into_iter().chain(listed(OTHER)).chain([Action::ResetAll]));
    actions
}

/// Such lists are written for several engines, so commands that nothing here knows are left out.
fn of_game(host: &Host<'_>) -> Vec<Action> {
    let text = host.assets.read("bindlist.lst").unwrap_or_default();
    let action = |line: &[u8]| {
        let words = Args::parse(line, Source::Game);
        let (command, label) = (words.text(0).into_owned(), words.bytes(1).to_owned());
        let is_known = host.console.kind_of(Args::parse(&command, Source::Game).name()).is_some();
        match &*command {
            _ if label.is_empty() => None,
            "-" => Some(Action::Heading(label)),
            _ => is_known.then_some(Action::Bind { label, command, author: Author::Game }),
        }
    };
    without_bom(&text)
        .fields_with(|letter| matches!(letter, '\r' | '\n'))
        .filter_map(action)
        .take(MOST_OF_A_GAME)
        .collect()
}
