//! The games and mods that were found, and how to get more.

use temblor_console::Key;

use super::list::{self, List};
use super::{Page, Reply, dialog, draw_advice};
use crate::input::Press;
use crate::pen::{LETTER, Pen};
use crate::scale::CLASSIC;
use crate::wrap::{columns_of, wrap};
use crate::{GameChoice, Host};

const LEFT: i32 = 20;
const NAME_COLUMNS: usize = 26;
/// Two rows of the three for advice.
const PLACE_COLUMNS: usize = 76;
const IN_PLAY: &str = "playing";
const MORE: &str = "Get more games...";
const WAYS: [(&str, &str); 3] = [
    (
        "Quake",
        "Buy it on Steam, GOG or the Epic Games Store and install it: it shows up here. For a copy elsewhere, \
        run: temblor FOLDER",
    ),
    (
        "LibreQuake, which is free",
        "Download full.zip from the releases at github.com/lavenderdotpet/LibreQuake and run: temblor full.zip",
    ),
    (
        "Maps and mods",
        "Get a zip from quaddicted.com and run: temblor FILE. Dropping any of these on this window works too, but not on Wayland.",
    ),
];

struct Games {
    choices: Vec<GameChoice>,
    /// It has one more row, which leads to [`Ways`].
    list: List,
}

pub fn games(host: &Host<'_>) -> Box<dyn Page> {
    let choices = (host.games)();
    let mut list = List::of_text(choices.len() + 1);
    list.choose(choices.iter().position(|choice| choice.is_current).unwrap_or(0));
    Box::new(Games { choices, list })
}

impl Page for Games {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        pen.heading(4, "gfx/p_games", "Games");
        for (row, y) in self.list.rows() {
            let Some(choice) = self.choices.get(row) else {
                pen.tinted(LEFT, y, MORE);
                continue;
            };
            let name = ending_in(&choice.name, NAME_COLUMNS);
            if choice.is_mod {
                pen.tinted(LEFT + 2 * LETTER, y, name)
            } else {
                pen.text(LEFT, y, name)
            }
            if choice.is_current {
                pen.text(pen.width - LETTER - pen.width_of(IN_PLAY), y, IN_PLAY);
            }
        }
        self.list.draw_marks(pen, LEFT - 12, host.time());
        match self.choices.get(self.list.chosen) {
            Some(choice) => draw_advice(pen, ending_in(&choice.place, PLACE_COLUMNS)),
            None => draw_advice(pen, "How to get Quake, LibreQuake and maps."),
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        let command = format!("games {}", self.list.chosen + 1);
        let change = move |host: &mut Host<'_>| Reply::run(&command, host);
        match self.choices.get(self.list.chosen) {
            _ if press.key != Key::ENTER => Reply::Nothing,
            None => Reply::Open(Box::new(Ways(List::new(1, 0, CLASSIC.y as i32)))),
            Some(_) if host.playing() => {
                Reply::Open(dialog::ask("Change the game? What you have not saved will be lost.", change))
            }
            Some(_) => change(host),
        }
    }
}

/// As much of the end of `text` as fits `columns`: that is where paths and versions differ.
fn ending_in(text: &str, columns: usize) -> String {
    let text = text.replace(char::is_control, "?");
    let fits = |text: &str, columns| columns_of(text.as_bytes()) <= columns;
    let mut ends = text.char_indices().map(|(at, _)| &text[at..]);
    if fits(&text, columns) {
        text
    } else {
        format!("...{}", ends.find(|end| fits(end, columns - 3)).unwrap_or(""))
    }
}

/// How to get games. Its one row fills the screen, so that a click anywhere goes back.
struct Ways(List);

impl Page for Ways {
    fn list(&mut self) -> &mut List {
        &mut self.0
    }

    fn draw(&self, pen: &mut Pen<'_>, _: &Host<'_>) {
        pen.heading(4, "gfx/p_games", "Games");
        let mut y = list::TOP;
        for (title, way) in WAYS {
            pen.text(LETTER, y, title);
            for row in wrap(way.as_bytes(), pen.columns() - 2) {
                y += LETTER + 2;
                pen.tinted(LETTER, y, row);
            }
            y += 2 * LETTER + 2;
        }
    }

    fn key(&mut self, press: Press, _: &mut Host<'_>) -> Reply {
        if press.key == Key::ENTER { Reply::Back } else { Reply::Nothing }
    }
}
