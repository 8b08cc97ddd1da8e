//! The games and mods that were found, and how to get more.

use temblor_console::Key;

use super::{Item, Shelf, Subject, browser};
use crate::input::Press;
use crate::menu::hints::Hint;
use crate::menu::list::{self, List};
use crate::menu::sheet::Title;
use crate::menu::{Page, Reply, dialog};
use crate::pen::{LETTER, Pen};
use crate::scale::CLASSIC;
use crate::wrap::{columns_of, wrap};
use crate::{GameChoice, Host};

/// What fits in a row, and in the two rows of help.
const ROW_COLUMNS: usize = 29;
const PLACE_COLUMNS: usize = 76;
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

/// Each item's name is its number for `games`. The last has none, and leads to [`Ways`].
struct Games;

pub fn games() -> Box<dyn Page> {
    browser(Games)
}

fn describe((choice, number): (GameChoice, usize)) -> Item {
    let detail = if choice.is_current { "Playing now" } else { &choice.place };
    Item {
        name: number.to_string(),
        title: choice.name.replace(char::is_control, "?").into(),
        detail: if choice.is_mod { detail.into() } else { ending_in(detail, ROW_COLUMNS).into() },
        facts: vec![ending_in(&choice.place, PLACE_COLUMNS)],
        subjects: choice.picture.into_iter().map(Subject::File).collect(),
        is_indented: choice.is_mod,
        is_current: choice.is_current,
    }
}

impl Shelf for Games {
    fn title(&self) -> Title {
        Title(Some("gfx/p_games"), "Games")
    }

    fn restock(&mut self, items: &mut Vec<Item>, host: &Host<'_>) -> bool {
        let is_new = items.is_empty();
        if is_new {
            items.extend((host.games)().into_iter().zip(1..).map(describe));
            items.push(Item {
                title: "Get more games...".into(),
                detail: "Quake, LibreQuake and maps".into(),
                ..Item::default()
            });
        }
        is_new
    }

    fn when_empty(&self) -> &'static str {
        "No game was found."
    }

    fn hints(&self, item: &Item) -> Vec<Hint> {
        vec![(Key::ENTER, if item.name.is_empty() { "Read" } else { "Play" })]
    }

    fn key(&mut self, _: Key, item: &Item, host: &mut Host<'_>) -> Reply {
        if item.name.is_empty() {
            Reply::Open(Box::new(Ways(List::new(1, 0, CLASSIC.y as i32))))
        } else {
            dialog::leave_game_for("Change the game?", format!("games {}", item.name), host)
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
