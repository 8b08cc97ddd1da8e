//! The files that go with a map.

use serde_json::Value;
use temblor_formats::bsp::{leak_trail, vis_patch_names};
use temblor_formats::lamps::parse_rtlights;
use temblor_formats::{Bsp, FormatError, entities};

use super::entities::add_entities;
use super::{Outcome, Report, Subject, file_name};

/// How the `.vis` starts in which ericw-tools keeps its progress.
const COMPILER_STATE: &[u8] = b"1RYT";

/// The map that `file` is named after, as it was compiled, with its name.
fn own_map(file: &Subject<'_>, report: &mut Report) -> Option<(Bsp, String)> {
    let stem = file.name.rsplit_once('.')?.0;
    let name = format!(
        "{}.bsp",
        stem.rsplit_once('@').filter(|(_, mark)| mark.len() == 4).map_or(stem, |(map, _)| map)
    );
    let map = Bsp::parse(&file.game.read(&name).ok()?).ok()?;
    report.fact("map", name.clone());
    Some((map, name))
}

pub fn light(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let (format, sample_length) = match file.bytes.first_chunk() {
        Some(b"QLIT\x01\0\0\0") => ("RGB", 3),
        Some(b"QLIT\x01\0\x01\0") => ("HDR", 4),
        _ => return Err("it is not a .lit file of version 1, nor one with HDR light".into()),
    };
    let length = file.bytes.len() - 8;
    report.format = format.into();
    report.fact("samples", length / sample_length);
    match own_map(file, report) {
        Some((mut map, _)) => map.apply_lit(file.bytes)?,
        None if !length.is_multiple_of(sample_length) => return Err(FormatError::Truncated("samples").into()),
        None => report.warnings.push("there is no map of its name to try it on".into()),
    }
    Ok(())
}

pub fn visibility(file: &Subject<'_>, report: &mut Report) -> Outcome {
    if file.bytes.starts_with(COMPILER_STATE) {
        report.format = "a compiler's progress, which engines pass over".into();
        return Ok(());
    }
    let names = vis_patch_names(file.bytes)?;
    report.fact("patches", names.iter().map(ToString::to_string).collect::<Value>());
    if let Some((mut map, name)) = own_map(file, report)
        && !map.apply_vis(file.bytes, &file_name(&name))?
    {
        report.warnings.push(format!("it has no patch for {name}"));
    }
    Ok(())
}

pub fn entities(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let entities = entities::parse(file.bytes)?;
    if entities.is_empty() {
        return Err("it has no entities".into());
    }
    let map = own_map(file, report).map(|(map, _)| map);
    add_entities(file, &entities, map.as_ref(), report);
    Ok(())
}

pub fn rt_lights(file: &Subject<'_>, report: &mut Report) -> Outcome {
    report.fact("lights", parse_rtlights(file.bytes)?.len());
    Ok(())
}

pub fn leak(file: &Subject<'_>, report: &mut Report) -> Outcome {
    report.fact("corners", leak_trail(file.bytes)?.len());
    Ok(())
}
