//! Demos and saved games.

use std::collections::BTreeSet;

use temblor_console::plain_text;
use temblor_net::{DemoReader, Protocol, Reader, ServerInfo, ServerMessage};
use temblor_server::SaveSummary;

use super::{Outcome, Report, Subject, limits};
use crate::names::map_file;

/// What a demo holds of one level.
#[derive(Default)]
struct Level {
    map: String,
    models: usize,
    sounds: usize,
    statics: usize,
    edicts: usize,
    /// Of its first frame and its last.
    times: Option<[f32; 2]>,
}

pub fn demo(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let mut demo = DemoReader::new(file.bytes)?;
    let (mut protocol, mut levels, mut needed) = (Protocol::default(), Vec::<Level>::new(), BTreeSet::new());
    let (mut blocks, mut longest, mut has_ended) = (0, 0, false);
    while let Some(block) = demo.next_block().filter(|_| !has_ended) {
        (blocks, longest) = (blocks + 1, block.packet.len().max(longest));
        let mut packet = Reader::new(block.packet, protocol);
        while let Some(message) = packet.message().map_err(|fault| format!("block {blocks}: {fault}"))? {
            match (message, levels.last_mut()) {
                (ServerMessage::ServerInfo(info), _) => levels.push(begin_level(&info, &mut needed)),
                // Only the game's client code knows how long it is.
                (ServerMessage::GameEvent, _) => break,
                (ServerMessage::Disconnect, _) => has_ended = true,
                (ServerMessage::Time(now), Some(level)) => level.times.get_or_insert([now; 2])[1] = now,
                (ServerMessage::SpawnStatic(_), Some(level)) => level.statics += 1,
                (ServerMessage::Update(update), Some(level)) => {
                    level.edicts = level.edicts.max(usize::from(update.entity) + 1);
                }
                _ => {}
            }
        }
        protocol = packet.protocol();
    }
    if levels.is_empty() {
        return Err("it ends before it names a map".into());
    }
    report.format = format!("protocol {}", protocol.number());
    report.fact("maps", levels.iter().map(|level| level.map.clone()).collect::<Vec<_>>());
    report.seconds(
        levels.iter().filter_map(|level| level.times).map(|[first, last]| f64::from(last - first)).sum(),
    );
    report.fact("blocks", blocks);
    let most = |count: fn(&Level) -> usize| levels.iter().map(count).max().unwrap_or(0);
    report.count(limits::MODELS, most(|level| level.models));
    report.count(limits::SOUNDS, most(|level| level.sounds));
    report.count(limits::STATIC_ENTITIES, most(|level| level.statics));
    report.count(limits::EDICTS, most(|level| level.edicts));
    report.count(limits::MESSAGE_BYTES, longest);
    file.seek(needed, report);
    if !has_ended {
        report.warnings.push("it is cut short, and plays as far as it goes".into());
    }
    Ok(())
}

fn begin_level(info: &ServerInfo<'_>, needed: &mut BTreeSet<(&'static str, String)>) -> Level {
    let mut files = info.models.iter().filter(|name| !name.starts_with(b"*")).map(ToString::to_string);
    let map = files.next().unwrap_or_default();
    needed.insert(("maps", map.clone()));
    needed.extend(files.map(|name| ("models", name)));
    needed.extend(info.sounds.iter().map(|name| ("sounds", format!("sound/{name}"))));
    // Both lists start at 1.
    Level { map, models: info.models.len() + 1, sounds: info.sounds.len() + 1, ..Level::default() }
}

pub fn save(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let (save, edicts) = SaveSummary::check(file.bytes)?;
    let map = map_file(&save.map);
    report.format = format!("version {}", if save.game.is_some() { 6 } else { 5 });
    report.fact("comment", plain_text(save.comment.trim_ascii()));
    report.fact("map", map.clone());
    report.fact("skill", save.skill);
    report.seconds(save.time);
    report.count(limits::EDICTS, edicts);
    file.seek([("maps", map)], report);
    Ok(())
}
