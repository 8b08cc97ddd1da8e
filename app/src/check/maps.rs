//! Maps.

use rayon::prelude::*;
use serde_json::{Map, Value};
use temblor_assets::{ImageFile, TextureFiles};
use temblor_formats::bsp::{BspFormat, Spacing};
use temblor_formats::{Bsp, entities};

use super::entities::{add_entities, has_start};
use super::{Outcome, Report, Subject, cause, limits};

pub fn map(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let warn = |fault| report.warnings.push(format!("Ignoring {fault}"));
    let map = file.game.map_from(file.name, file.bytes, warn).map_err(cause)?;
    report.format = match map.format {
        BspFormat::Bsp29 => "BSP29",
        BspFormat::Psb2 => "2PSB",
        BspFormat::Bsp2 => "BSP2",
    }
    .into();
    let entities = entities::parse(&map.entities)?;
    add_entities(file, &entities, Some(&map), report);
    report.fact("player_start", has_start(&entities));
    add_unfinished_work(&map, has_start(&entities), report);
    add_tree(&map, report);
    add_light(&map, report);
    add_textures(file, &map, report);
    add_portability(&map, report);
    let lumps = map.extensions.iter().map(|lump| (lump.name.to_string(), Value::from(lump.length)));
    report.fact("bspx_lumps", lumps.collect::<Map<_, _>>());
    Ok(())
}

/// What a mapper has still to do. An item's box is a map too, which has no start and is open to the void.
fn add_unfinished_work(map: &Bsp, has_start: bool, report: &mut Report) {
    let is_sealed = map.is_sealed();
    if !has_start && !is_sealed {
        return;
    }
    let work = [
        (!has_start, "it has no info_player_start"),
        (!is_sealed, "it leaks; in the game, pointfile shows where"),
        (is_sealed && map.visibility.is_empty(), "it has no visibility data: run vis"),
        (map.lighting.is_empty(), "it has no lightmaps: run light"),
    ];
    report.warnings.extend(work.iter().filter(|(is_left, _)| *is_left).map(|(_, what)| what.to_string()));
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
