//! The lists of games to load and to save over.

use temblor_client::stat;
use temblor_console::{Key, plain_text, quoted};

use super::maps::SKILLS;
use super::{Item, Shelf, Subject, age, browser, title_or};
use crate::hud::clock;
use crate::menu::hints::Hint;
use crate::menu::sheet::Title;
use crate::menu::{Page, Reply, dialog};
use crate::{Host, SavedGame};

struct Saves {
    saving: bool,
    /// The name for a new save: the first of QuakeSpasm's slots that is free.
    free_name: String,
    /// Whether the files are to be listed, once the commands that change them have run.
    is_stale: bool,
}

/// Every saved game, the newest first.
pub fn load() -> Box<dyn Page> {
    browser(Saves { saving: false, free_name: String::new(), is_stale: true })
}

/// A new save, and then those that can be saved over.
pub fn save(host: &Host<'_>) -> Box<dyn Page> {
    match why_not_save(host) {
        Some(reason) => dialog::tell(reason),
        None => browser(Saves { saving: true, free_name: String::new(), is_stale: true }),
    }
}

fn why_not_save(host: &Host<'_>) -> Option<&'static str> {
    let status = host.status;
    let reasons = [
        (!host.playing(), "There is no game to save."),
        (status.remote, "Only the host can save the game."),
        (status.scores.len() > 1 && status.deathmatch, "A deathmatch cannot be saved."),
        (status.intermission.is_some(), "A game cannot be saved between levels."),
        (
            status.stat(stat::HEALTH) <= 0 && status.scores.len() < 2,
            "A game cannot be saved while you are dead.",
        ),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

fn describe(save: SavedGame) -> Item {
    let kind = if save.is_automatic { "Autosave" } else { &save.name };
    let detail = format!("{kind}, {}", age(save.written)).into();
    let Some(level) = save.level else {
        return Item { name: save.name, title: "(damaged)".into(), detail, ..Item::default() };
    };
    let (title, kills) = level.title_and_kills();
    let skill = SKILLS[usize::from(level.skill).min(SKILLS.len() - 1)];
    let facts = [format!("{skill} on {}", level.map), format!("Time {}", clock(level.time))];
    let kills = kills.map(|kills| format!("Kills {}", plain_text(kills).replace(' ', "")));
    Item {
        title: title_or(title, &level.map),
        detail,
        facts: facts.into_iter().chain(kills).collect(),
        subjects: vec![Subject::Save(save.name.clone()), Subject::Map(level.map)],
        name: save.name,
        ..Item::default()
    }
}

impl Shelf for Saves {
    fn title(&self) -> Title {
        if self.saving { Title(Some("gfx/p_save"), "Save") } else { Title(Some("gfx/p_load"), "Load") }
    }

    fn restock(&mut self, items: &mut Vec<Item>, host: &Host<'_>) -> bool {
        if !self.is_stale || !(items.is_empty() || host.console.is_idle()) {
            return false;
        }
        let mut saves = (host.saves)();
        (*items, self.is_stale) = (Vec::new(), false);
        if self.saving {
            saves.retain(|save| !save.is_automatic);
            let is_free = |name: &String| !saves.iter().any(|save| save.name.eq_ignore_ascii_case(name));
            self.free_name =
                (0..=saves.len()).map(|slot| format!("s{slot}")).find(is_free).unwrap_or_default();
            items.push(Item {
                name: self.free_name.clone(),
                title: "New save".into(),
                detail: self.free_name.clone().into(),
                facts: vec![
                    format!("On {}", host.status.map_name),
                    format!("Time {}", clock(host.status.time)),
                ],
                subjects: vec![Subject::Map(host.status.map_name.clone())],
                ..Item::default()
            });
        }
        items.extend(saves.into_iter().map(describe));
        true
    }

    fn when_empty(&self) -> &'static str {
        "There are no saved games yet."
    }

    fn hints(&self, item: &Item) -> Vec<Hint> {
        match self.saving {
            true if item.name == self.free_name => vec![(Key::ENTER, "Save")],
            true => vec![(Key::ENTER, "Replace"), (Key::DEL, "Delete")],
            false => vec![(Key::ENTER, "Load"), (Key::DEL, "Delete")],
        }
    }

    fn key(&mut self, key: Key, item: &Item, host: &mut Host<'_>) -> Reply {
        let file = quoted(format!("{}.sav", item.name));
        if key == Key::DEL {
            self.is_stale = true;
            return Reply::Open(dialog::ask_warily(
                format!("Delete {}?", item.name),
                format!("deletesave {file}"),
            ));
        } else if !self.saving {
            return Reply::run(format!("load {file}"), host);
        }
        let command = format!("save {}", quoted(&item.name));
        let save = move |host: &mut Host<'_>| Reply::run(&command, host);
        if item.name == self.free_name {
            save(host)
        } else {
            Reply::Open(dialog::ask(format!("Save over {}?", item.name), save))
        }
    }
}
