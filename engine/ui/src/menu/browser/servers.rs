//! The games that are being played on the local network.

use temblor_console::Key;

use super::{Item, Shelf, Subject, browser, title_or};
use crate::menu::hints::Hint;
use crate::menu::multiplayer::join;
use crate::menu::sheet::Title;
use crate::menu::{Page, Reply};
use crate::{Host, LocalGames};

struct Servers(LocalGames);

pub fn servers(host: &mut Host<'_>) -> Box<dyn Page> {
    host.console.queue("slist");
    browser(Servers(LocalGames { is_searching: true, found: Vec::new() }))
}

impl Shelf for Servers {
    fn title(&self) -> Title {
        Title(None, "Games nearby")
    }

    fn restock(&mut self, items: &mut Vec<Item>, host: &Host<'_>) -> bool {
        let before = std::mem::replace(&mut self.0, (host.local_games)());
        *items = (self.0.found.iter())
            .map(|game| Item {
                name: game.address.clone(),
                title: title_or(&game.name, &game.address),
                detail: format!("{}  {} of {} players", game.map, game.players, game.max_players).into(),
                facts: vec![format!("At {}", game.address)],
                subjects: vec![Subject::Map(game.map.clone())],
                ..Item::default()
            })
            .collect();
        before.found != self.0.found
    }

    fn when_empty(&self) -> &'static str {
        if self.0.is_searching {
            "Looking for games..."
        } else {
            "No game has answered. Go back to look again."
        }
    }

    fn hints(&self, _: &Item) -> Vec<Hint> {
        vec![(Key::ENTER, "Join")]
    }

    fn key(&mut self, _: Key, item: &Item, host: &mut Host<'_>) -> Reply {
        join(&item.name, host)
    }
}
