//! A map's entities, and what they name that is not there.

use std::collections::{BTreeSet, HashSet};

use bstr::{BStr, ByteSlice};
use temblor_assets::Skybox;
use temblor_console::plain_text;
use temblor_formats::Bsp;
use temblor_formats::entities::Entity;

use super::{Report, Subject, extension, limits};
use crate::names::map_file;

pub fn has_start(entities: &[Entity<'_>]) -> bool {
    classes(entities).any(|class| class.starts_with(b"info_player_"))
}

pub fn add_entities(file: &Subject<'_>, entities: &[Entity<'_>], map: Option<&Bsp>, report: &mut Report) {
    let world = entities.first().cloned().unwrap_or_default();
    if let Some(title) = world.get("message") {
        report.fact("title", plain_text(title));
    }
    report.fact("entities", entities.len());
    // Game code removes a light that nothing switches, and makes a torch static.
    let is_light = |entity: &&Entity<'_>| {
        entity.get("classname").is_some_and(|class| class.starts_with(b"light"))
            && entity.get("targetname").is_none()
    };
    report.count(limits::EDICTS, entities.len() - entities.iter().filter(is_light).count());

    if let Some(sky) = world.setting(&["sky", "skyname", "qlsky"]).filter(|sky| !sky.is_empty()) {
        let sides = Skybox::SIDES.iter().map(|side| format!("gfx/env/{sky}{side}"));
        sides.filter(|side| file.game.image(side, 0).is_none()).for_each(|side| report.lacks("images", side));
    }
    file.seek(named_files(entities, map), report);
    // The entities of an item's box are never spawned.
    if has_start(entities) {
        add_unknown_classes(file, entities, report);
        add_unknown_targets(entities, report);
    }
}

fn classes<'a>(entities: &[Entity<'a>]) -> impl Iterator<Item = &'a BStr> {
    entities.iter().filter_map(|entity| entity.get("classname"))
}

/// Each with its kind.
fn named_files(entities: &[Entity<'_>], map: Option<&Bsp>) -> BTreeSet<(&'static str, String)> {
    // Keys that start with an underscore are for the compilers.
    let pairs = entities.iter().flat_map(|entity| &entity.pairs).filter(|(key, _)| !key.starts_with(b"_"));
    let named_file = |(key, value): &(&BStr, &BStr)| {
        let value = value.to_str_lossy();
        let part = value.strip_prefix('*').and_then(|number| number.parse::<usize>().ok());
        Some(match extension(&value).as_str() {
            _ if *key == "map" => ("maps", map_file(&value)),
            "wav" => ("sounds", format!("sound/{value}")),
            "mdl" | "spr" | "spr32" | "bsp" | "iqm" | "md3" | "md5mesh" => ("models", value.into()),
            _ if *key == "model" && part.zip(map).is_some_and(|(part, map)| part >= map.models.len()) => {
                ("models", value.into())
            }
            _ => return None,
        })
    };
    pairs.filter(|(key, value)| *key != "message" && !value.is_empty()).filter_map(named_file).collect()
}

/// Slips of the pen, and the signs of a map that was made for another mod.
fn add_unknown_classes(file: &Subject<'_>, entities: &[Entity<'_>], report: &mut Report) {
    let Some(code) = file.game_code() else { return };
    for class in classes(entities).filter(|class| code.function(class).is_none()) {
        report.lacks("classes", class);
    }
}

fn add_unknown_targets(entities: &[Entity<'_>], report: &mut Report) {
    // Mods add `target2`, `targetname2` and so on.
    let values_of = |keys: &'static [&str]| {
        let pairs = entities.iter().flat_map(|entity| &entity.pairs);
        pairs.filter_map(move |&(key, value)| {
            let stem = key.trim_end_with(|letter| letter.is_ascii_digit());
            (!value.is_empty() && keys.iter().any(|own| own.as_bytes() == stem)).then_some(value)
        })
    };
    let names: HashSet<&BStr> = values_of(&["targetname"]).collect();
    for target in values_of(&["target", "killtarget"]).filter(|target| !names.contains(target)) {
        report.lacks("targets", target);
    }
}
