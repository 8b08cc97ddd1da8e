//! The demos that can be watched.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::SystemTime;

use temblor_assets::Assets;
use temblor_client::DemoOutline;
use temblor_console::{Key, quoted};

use super::background::Background;
use super::{Item, Shelf, Subject, age, browser, natural_order, title_or};
use crate::Host;
use crate::hud::clock;
use crate::menu::hints::Hint;
use crate::menu::sheet::Title;
use crate::menu::{Page, Reply, dialog};

const FOLDERS: [&str; 3] = ["", "demos/", "autodemos/"];

struct Demos(Background<Item>);

/// The player's own come first, the newest at the top.
pub fn demos(host: &Host<'_>) -> Box<dyn Page> {
    let assets = Arc::clone(host.assets);
    let work = move || {
        let in_folder =
            |folder| assets.files.list(folder, "dem").into_iter().map(move |stem| format!("{folder}{stem}"));
        let mut demos: Vec<_> =
            FOLDERS.into_iter().flat_map(in_folder).map(|name| (recorded(&name, &assets), name)).collect();
        demos.sort_by_cached_key(|(recorded, name)| (Reverse(*recorded), natural_order(name)));
        demos.into_iter().map(move |(recorded, name)| describe(name, recorded, &assets))
    };
    browser(Demos(Background::start(work).patiently()))
}

/// When the player recorded it. The date of one that came with the game says nothing.
fn recorded(name: &str, assets: &Assets) -> Option<SystemTime> {
    let path = assets.files.locate(&format!("{name}.dem")).into_iter().next()?;
    let is_own = assets.files.folders().user.as_ref().is_some_and(|user| path.starts_with(user));
    path.metadata().and_then(|file| file.modified()).ok().filter(|_| is_own)
}

fn describe(name: String, recorded: Option<SystemTime>, assets: &Assets) -> Item {
    let outline = assets.read(&format!("{name}.dem")).ok().and_then(|bytes| DemoOutline::of(&bytes));
    let Some(DemoOutline { length, levels }) = outline else {
        return Item {
            title: name.clone().into(),
            detail: "It cannot be read".into(),
            name,
            ..Item::default()
        };
    };
    let maps: Vec<&str> = levels.iter().map(|level| level.map.as_str()).collect();
    let facts = [format!("Length {}", clock(length)), format!("On {}", maps.join(" "))];
    Item {
        title: title_or(&levels[0].title, maps[0]),
        detail: format!("{name}  {}", clock(length)).into(),
        facts: recorded.map(|time| format!("Recorded {}", age(time))).into_iter().chain(facts).collect(),
        subjects: vec![Subject::Map(maps[0].into())],
        name,
        ..Item::default()
    }
}

impl Shelf for Demos {
    fn title(&self) -> Title {
        Title(None, "Demos")
    }

    fn restock(&mut self, items: &mut Vec<Item>, _: &Host<'_>) -> bool {
        self.0.deliver(items)
    }

    fn when_empty(&self) -> &'static str {
        match self.0.is_done() {
            true => "There are no demos yet. The Game options can record every level that you play.",
            false => "Looking for demos...",
        }
    }

    fn hints(&self, _: &Item) -> Vec<Hint> {
        vec![(Key::ENTER, "Watch")]
    }

    fn key(&mut self, _: Key, item: &Item, host: &mut Host<'_>) -> Reply {
        let command = format!("playdemo {}", quoted(format!("{}.dem", item.name)));
        dialog::leave_game_for("Watch this demo?", command, host)
    }
}
