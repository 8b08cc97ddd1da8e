//! Maps, and the files that go with them.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use rayon::prelude::*;
use serde_json::{Map, Value};
use temblor_assets::{ImageFile, TextureFiles};
use temblor_console::plain_text;
use temblor_formats::bsp::{BspFormat, Spacing, leak_trail, vis_patch_names};
use temblor_formats::entities::{self, Entity};
use temblor_formats::lamps::parse_rtlights;
use temblor_formats::{Bsp, FormatError};

use super::{Outcome, Report, Subject, cause, extension, file_name, limits};
use crate::maps::player_start;
use crate::names::map_file;

/// How the `.vis` starts in which ericw-tools keeps its progress.
const COMPILER_STATE: &[u8] = b"1RYT";

pub fn map(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let warn = |fault| report.warnings.push(format!("Ignoring {fault}"));
    let map = file.game.map_from(file.name, file.bytes, warn).map_err(cause)?;
    report.format = match map.format {
        BspFormat::Bsp29 => "BSP29",
        BspFormat::Psb2 => "2PSB",
        BspFormat::Bsp2 => "BSP2",
    }
    .into();
    add_entities(file, &entities::parse(&map.entities)?, Some(&map), report);
    report.fact("player_start", player_start(&map).is_some());
    add_tree(&map, report);
    add_light(&map, report);
    add_textures(file, &map, report);
    add_portability(&map, report);
    let lumps = map.extensions.iter().map(|lump| (lump.name.to_string(), Value::from(lump.length)));
    report.fact("bspx_lumps", lumps.collect::<Map<_, _>>());
    Ok(())
}

/// What other engines cannot take, whatever its size.
fn add_portability(map: &Bsp, report: &mut Report) {
    if map.format != BspFormat::Bsp29 {
        report.warnings.push("the original Quake reads only BSP29".into());
    }
    if map
        .faces
        .iter()
        .any(|face| face.lightmap.style_count > 0 && face.lightmap.spacing == Spacing::Decoupled)
    {
        report.warnings.push("QuakeSpasm, Ironwail and vkQuake do not read its decoupled lightmaps".into());
    }
}

fn add_tree(map: &Bsp, report: &mut Report) {
    report.count(limits::MODELS, map.models.len());
    report.count(limits::FACES, map.faces.len());
    report.count(limits::NODES, map.nodes.len());
    report.count(limits::CLIP_NODES, map.clip_nodes.len());
    report.count(limits::MARK_SURFACES, map.leaf_faces.len());
    match map.format {
        BspFormat::Bsp29 => report.count(limits::BSP29_LEAFS, map.leafs.len()),
        _ => report.fact(limits::BSP29_LEAFS.name, map.leafs.len()),
    }
    report.count(limits::VISIBLE_LEAFS, map.visible_leaf_count);
    report.fact("sealed", map.is_sealed());
    report.fact("visibility", !map.visibility.is_empty());
}

fn add_light(map: &Bsp, report: &mut Report) {
    let light = match &map.lighting[..] {
        [] => "none",
        _ if !map.hdr_lighting.is_empty() => "HDR",
        samples if samples.iter().all(|[red, green, blue]| red == green && green == blue) => "grey",
        _ => "coloured",
    };
    report.fact("light", light);
    let styles = (0..map.faces.len()).flat_map(|face| map.light_layers(face).map(|(style, _)| style));
    report.count(limits::LIGHT_STYLE, styles.max().unwrap_or(0).into());
    let lit = map.faces.iter().map(|face| face.lightmap).filter(|lightmap| lightmap.style_count > 0);
    let extents = lit.filter_map(|lightmap| match lightmap.spacing {
        Spacing::Texels { shift } => Some((lightmap.size[0].max(lightmap.size[1]) as usize - 1) << shift),
        Spacing::Decoupled => None,
    });
    report.count(limits::LIT_EXTENT, extents.max().unwrap_or(0));
}

fn add_textures(file: &Subject<'_>, map: &Bsp, report: &mut Report) {
    let decodes = |files: &TextureFiles| match files {
        TextureFiles::Surface(files) => files.load().is_some(),
        TextureFiles::Sky(file) => file.load().is_some(),
        TextureFiles::SkyLayers(layers) => layers.iter().flatten().filter_map(ImageFile::load).count() > 0,
    };
    let replaced: Vec<(u32, TextureFiles)> =
        file.game.texture_files(file.name, map).into_par_iter().filter(|(_, files)| decodes(files)).collect();
    report.fact("textures", map.textures.len() - 1);
    report.fact("replaced_textures", replaced.len());
    for texture in map.missing_textures() {
        if texture.name.is_empty() {
            report.lacks("textures", "(unnamed)");
        } else if !replaced.iter().any(|&(index, _)| map.textures[index as usize].name == texture.name) {
            report.lacks("textures", &texture.name);
        }
    }
}

fn add_entities(file: &Subject<'_>, entities: &[Entity<'_>], map: Option<&Bsp>, report: &mut Report) {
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
        let has = |side: &&str| file.game.image(&format!("gfx/env/{sky}{side}"), 0).is_some();
        for side in temblor_assets::Skybox::SIDES.iter().filter(|side| !has(side)) {
            report.lacks("images", format_args!("gfx/env/{sky}{side}"));
        }
    }
    // Keys that start with an underscore are for the compilers.
    let pairs = entities.iter().flat_map(|entity| &entity.pairs).filter(|(key, _)| !key.starts_with(b"_"));
    let mut needed = BTreeSet::new();
    for (key, value) in pairs.filter(|(key, value)| *key != "message" && !value.is_empty()) {
        let value = value.to_str_lossy();
        let part = value.strip_prefix('*').and_then(|number| number.parse::<usize>().ok());
        needed.insert(match extension(&value).as_str() {
            _ if *key == "map" => ("maps", map_file(&value)),
            "wav" => ("sounds", format!("sound/{value}")),
            "mdl" | "spr" | "spr32" | "bsp" | "iqm" | "md3" | "md5mesh" => ("models", value.into()),
            _ if *key == "model" && part.zip(map).is_some_and(|(part, map)| part >= map.models.len()) => {
                ("models", value.into())
            }
            _ => continue,
        });
    }
    file.seek(needed, report);
}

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
