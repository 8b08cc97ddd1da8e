//! The main and single player menus, whose rows are one picture.

use temblor_console::Key;

use super::list::List;
use super::{Page, Reply, dialog, help, load, options, quit, save, setup};
use crate::Host;
use crate::art::glyph;
use crate::input::Press;
use crate::pen::Pen;

const NEW_GAME: &str = "disconnect\ndeathmatch 0\ncoop 0\nmap start";

/// A row's words, for when the picture is missing, and what choosing it does.
type Entry = (&'static str, fn(&mut Host<'_>) -> Reply);

struct Titles {
    heading: (&'static str, &'static str),
    picture: &'static str,
    entries: &'static [Entry],
    list: List,
}

fn titles(
    heading: (&'static str, &'static str),
    picture: &'static str,
    entries: &'static [Entry],
) -> Box<dyn Page> {
    Box::new(Titles { heading, picture, entries, list: List::new(entries.len(), 32, 20) })
}

pub fn main() -> Box<dyn Page> {
    const ENTRIES: &[Entry] = &[
        ("Single player", |_| Reply::Open(single_player())),
        ("Multiplayer", |host| Reply::Open(setup(host))),
        ("Options", |host| Reply::Open(options(host, None))),
        ("Help", |_| Reply::Open(help())),
        ("Quit", |_| Reply::Open(quit())),
    ];
    titles(("gfx/ttl_main", "Main"), "gfx/mainmenu", ENTRIES)
}

pub fn single_player() -> Box<dyn Page> {
    const ENTRIES: &[Entry] = &[
        ("New game", new_game),
        ("Load", |host| Reply::Open(load(host))),
        ("Save", |host| Reply::Open(save(host))),
    ];
    titles(("gfx/ttl_sgl", "Single player"), "gfx/sp_menu", ENTRIES)
}

fn new_game(host: &mut Host<'_>) -> Reply {
    let start = |host: &mut Host<'_>| Reply::run(NEW_GAME, host);
    match host.playing() {
        true => Reply::Open(dialog::ask("Start a new game? What you have not saved will be lost.", start)),
        false => start(host),
    }
}

impl Page for Titles {
    fn list(&mut self) -> &mut List {
        &mut self.list
    }

    fn draw(&self, pen: &mut Pen<'_>, host: &Host<'_>) {
        pen.picture(16, 4, "gfx/qplaque");
        pen.heading(4, self.heading.0, self.heading.1);
        if !pen.picture(72, 32, self.picture) {
            self.list.rows().for_each(|(row, y)| pen.enlarged(76, y + 2, self.entries[row].0));
        }
        let (y, frame) = (self.list.chosen_y(), (host.time() * 10.0) as u64 % 6 + 1);
        if !pen.picture(54, y, format_args!("gfx/menudot{frame}")) {
            pen.enlarged(54, y + 2, [glyph::ARROW]);
        }
    }

    fn key(&mut self, press: Press, host: &mut Host<'_>) -> Reply {
        if press.key == Key::ENTER { self.entries[self.list.chosen].1(host) } else { Reply::Nothing }
    }
}
