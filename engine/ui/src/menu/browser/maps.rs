//! The maps that a game can be started on.

use std::cmp::Reverse;
use std::sync::Arc;

use temblor_assets::{Assets, Translations};
use temblor_console::common::SKILL;
use temblor_console::{Key, plain_text, quoted};
use temblor_formats::entities;

use super::background::Background;
use super::{Item, Shelf, Subject, browser, natural_order, title_or};
use crate::Host;
use crate::menu::hints::Hint;
use crate::menu::sheet::Title;
use crate::menu::titles::NEW_GAME;
use crate::menu::{Page, Reply, dialog};

pub const SKILLS: &[&str] = &["Easy", "Normal", "Hard", "Nightmare"];

struct Maps(Background<Item>);

/// A mod's own come first, and those in subfolders after the others of their mod.
pub fn maps(host: &Host<'_>) -> Box<dyn Page> {
    let assets = Arc::clone(host.assets);
    let language = host.console.variables.find_text("language").unwrap_or_default().to_string();
    let current = host.playing().then(|| host.status.map_name.clone());
    let work = move || {
        let rank_of = |name: &str| assets.files.rank_of(&format!("maps/{name}.bsp")).unwrap_or(0);
        let mut maps: Vec<_> =
            assets.files.list_below("maps", "bsp").into_iter().map(|name| (rank_of(&name), name)).collect();
        maps.sort_by_cached_key(|(rank, name)| {
            (
                Reverse(*rank),
                name.contains('/'),
                !name.to_ascii_lowercase().contains("start"),
                natural_order(name),
            )
        });
        let translations = Translations::load(&assets.files, &language, drop);
        maps.into_iter().filter_map(move |(rank, name)| {
            let is_current = current.as_ref().is_some_and(|current| current.eq_ignore_ascii_case(&name));
            Some(Item { is_current, ..describe(name, rank, &assets, &translations)? })
        })
    };
    browser(Maps(Background::start(work).patiently()))
}

/// Item boxes are maps too, but have nowhere to start. A damaged map is listed, and starting it tells what is wrong.
fn describe(name: String, rank: usize, assets: &Assets, translations: &Translations) -> Option<Item> {
    let text = assets.map_entities(&format!("maps/{name}.bsp"));
    let mut item = Item { title: name.clone().into(), detail: name.clone().into(), ..Item::default() };
    match text.as_ref().ok().and_then(|text| entities::parse(text).ok()) {
        Some(entities) => {
            let count = |start: &str| {
                let classes = entities.iter().filter_map(|entity| entity.get("classname"));
                classes.filter(|class| class.starts_with(start.as_bytes())).count()
            };
            let world = entities.first().filter(|_| count("info_player_") > 0)?;
            let title = world
                .get("message")
                .map_or(&b""[..], |title| translations.get(title).map_or(title, str::as_bytes));
            item.title = title_or(&bstr::ByteSlice::replace(title, r"\n", " "), &name);
            item.facts.extend(world.setting(&["author"]).map(|author| format!("By {}", plain_text(author))));
            let counts = [
                ("Secrets", count("trigger_secret")),
                ("Deathmatch starts", count("info_player_deathmatch")),
            ];
            item.facts.extend(
                counts.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what}: {count}")),
            );
        }
        None => item.facts.push("It cannot be read".into()),
    }
    item.facts.extend(assets.files.folders().games.get(rank).map(|folder| format!("From {folder}")));
    Some(Item { subjects: vec![Subject::Map(name.clone())], name, ..item })
}

impl Shelf for Maps {
    fn title(&self) -> Title {
        Title(None, "Maps")
    }

    fn restock(&mut self, items: &mut Vec<Item>, _: &Host<'_>) -> bool {
        self.0.deliver(items)
    }

    fn when_empty(&self) -> &'static str {
        if self.0.is_done() { "This game has no maps." } else { "Looking for maps..." }
    }

    fn hints(&self, _: &Item) -> Vec<Hint> {
        vec![(Key::ENTER, "Play")]
    }

    fn key(&mut self, _: Key, item: &Item, host: &mut Host<'_>) -> Reply {
        let (map, skill) = (quoted(&item.name), host.console.variables.number(&SKILL) as usize);
        let start = move |skill, host: &mut Host<'_>| {
            Reply::run(format!("{NEW_GAME}\nskill {skill}\nmap {map}"), host)
        };
        Reply::Open(dialog::choose(
            dialog::with_warning(&format!("Play {} at which skill?", item.name), host),
            SKILLS,
            skill,
            start,
        ))
    }
}
