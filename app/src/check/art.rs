//! Images, paletted pictures and WADs.

use temblor_assets::{Alpha, Bitmap, ImageKind};
use temblor_formats::{FormatError, Palette, Picture, Wad};

use super::{Outcome, Report, Subject, cause, file_name};

pub fn image(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let bitmap = Bitmap::decode(file.name, file.bytes).map_err(cause)?;
    report.format = format!("{:?}", ImageKind::of(file.bytes)).to_uppercase();
    add_size(bitmap.size(), report);
    let alpha = match bitmap.alpha() {
        Alpha::Opaque => "none",
        Alpha::Cutout => "holes",
        Alpha::Soft => "soft",
    };
    report.fact("alpha", alpha);
    if let Bitmap::Blocks(blocks) = bitmap {
        report.fact("compression", format!("{:?}", blocks.format).to_uppercase());
        report.fact("mip_levels", blocks.levels.len());
    }
    Ok(())
}

fn add_size([width, height]: [u32; 2], report: &mut Report) {
    report.fact("width", width);
    report.fact("height", height);
}

/// Three of Quake's `.lmp` files are tables, with no header.
pub fn picture(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let table =
        |length: usize| (file.bytes.len() >= length).then_some(()).ok_or(FormatError::Truncated("table"));
    report.format = match file_name(file.name).as_str() {
        "palette.lmp" => Palette::parse(file.bytes).map(|_| "palette")?,
        "colormap.lmp" => table(64 * 256).map(|()| "colour map")?,
        "pop.lmp" => table(256).map(|()| "proof of purchase")?,
        _ => {
            let picture = Picture::parse(file.bytes)?;
            add_size([picture.width, picture.height], report);
            "LMP"
        }
    }
    .into();
    Ok(())
}

pub fn wad(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let wad = Wad::parse(file.bytes.to_vec())?;
    report.format = "WAD2".into();
    let mut pictures: Vec<_> = wad.names_of(Wad::PICTURE).collect();
    pictures.sort();
    report.fact("textures", wad.names_of(Wad::TEXTURE).count());
    report.fact("pictures", pictures.len());
    for name in pictures {
        if let Some(Err(fault)) = wad.picture(&name.to_string()) {
            report.warnings.push(format!("{name}: {fault}"));
        }
    }
    Ok(())
}
