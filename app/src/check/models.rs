//! Models and sprites, which Quake tells apart by content.

use serde_json::Value;
use temblor_formats::mesh::MeshFormat;
use temblor_formats::{Bsp, Mdl, MeshModel, Sprite};

use super::{Outcome, Report, Subject, limits, maps};

pub fn any(file: &Subject<'_>, report: &mut Report) -> Outcome {
    match file.bytes {
        bytes if bytes.starts_with(Sprite::MAGIC) => sprite(bytes, report),
        bytes if MeshModel::recognizes(bytes) => mesh(file, report),
        bytes if Bsp::recognizes(bytes) => {
            report.kind = "map";
            maps::map(file, report)
        }
        bytes if report.kind == "sprite" && !bytes.starts_with(Mdl::MAGIC) => sprite(bytes, report),
        bytes => mdl(bytes, report),
    }
}

fn sprite(bytes: &[u8], report: &mut Report) -> Outcome {
    let sprite = Sprite::parse(bytes)?;
    (report.kind, report.format) = ("sprite", if sprite.true_color { "SPR32" } else { "SPR" }.into());
    report.fact("orientation", format!("{:?}", sprite.orientation));
    report.fact("frames", sprite.frame_count());
    report.fact("images", sprite.images.len());
    report.fact("width", sprite.images.iter().map(|image| image.picture.width).max());
    report.fact("height", sprite.images.iter().map(|image| image.picture.height).max());
    Ok(())
}

fn mdl(bytes: &[u8], report: &mut Report) -> Outcome {
    let mdl = Mdl::parse(bytes)?;
    (report.kind, report.format) = ("model", "MDL".into());
    report.count(limits::MDL_VERTICES, mdl.tex_coords.len());
    report.fact("triangles", mdl.triangles.len());
    report.fact("frames", mdl.frames.len());
    report.count(limits::MDL_POSES, mdl.pose_count());
    report.count(limits::MDL_SKINS, mdl.skins.len());
    report.fact("flags", mdl.flags.iter_names().map(|(name, _)| name.to_lowercase()).collect::<Value>());
    Ok(())
}

fn mesh(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let model = MeshModel::parse(file.bytes)?;
    report.kind = if model.surfaces.is_empty() { "animation" } else { "model" };
    report.format = match model.format {
        MeshFormat::Iqm(version) => format!("IQM {version}"),
        MeshFormat::Md5 => "MD5".into(),
        MeshFormat::Md3 => "MD3".into(),
    };
    report.fact("animations", model.motion.clips.len());
    if model.surfaces.is_empty() {
        report.fact("poses", model.motion.frame_count());
        return Ok(());
    }
    report.fact("poses", model.pose_count());
    report.fact("vertices", model.mesh.vertex_count());
    report.fact("triangles", model.mesh.triangles.len());
    report.fact("joints", model.skeleton.as_ref().map_or(0, |skeleton| skeleton.joints().len()));
    report.fact("materials", model.surfaces.iter().map(|surface| &surface.material[..]).collect::<Value>());
    // Loading it as the game does warns of skins and animations that are missing.
    if let Ok(mut loaded) = file.game.model(file.name) {
        file.game.dress([(file.name, &mut loaded)], false);
    }
    Ok(())
}
