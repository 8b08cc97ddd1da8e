//! A map, and the files that go with it.

use std::time::SystemTime;

use temblor_formats::{Bsp, FormatError, entities};

use crate::SearchPath;
use crate::error::AssetError;

/// The size and time of each loose file that went into a map.
pub(crate) type Stamp = Vec<Option<(u64, SystemTime)>>;

/// Reads the map `name` from its `bytes`, found at `rank`. Faults in optional files go to `warn`.
pub(crate) fn load(
    files: &SearchPath,
    name: &str,
    bytes: &[u8],
    rank: usize,
    warn: impl FnMut(AssetError),
) -> Result<Bsp, FormatError> {
    let mut bsp = Bsp::parse(bytes)?;
    add_companions(files, name, rank, &mut bsp, warn);
    Ok(bsp)
}

pub(crate) fn stamp(files: &SearchPath, name: &str, bsp: &Bsp) -> Stamp {
    let stamp = |name: &String| {
        let metadata = files.locate(name).first()?.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    [name.to_owned()].iter().chain(&companion_names(name, bsp)).map(stamp).collect()
}

/// The map's `.lit`, then its two possible `.ent` files, the better first.
fn companion_names(name: &str, bsp: &Bsp) -> [String; 3] {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    [format!("{stem}.lit"), format!("{stem}@{:04x}.ent", bsp.entities_crc), format!("{stem}.ent")]
}

/// Applies the map's `.lit` and `.ent`. One from a lower game folder belongs to another map of the same name.
fn add_companions(
    files: &SearchPath,
    name: &str,
    rank: usize,
    bsp: &mut Bsp,
    mut warn: impl FnMut(AssetError),
) {
    let exists = |name: &String| files.rank_of(name).is_some_and(|own| own >= rank);
    let [lit_name, entity_names @ ..] = companion_names(name, bsp);

    if let Some(name) = Some(lit_name).filter(exists) {
        let applied =
            files.read(&name).and_then(|lit| bsp.apply_lit(&lit.bytes).map_err(AssetError::format(&name)));
        applied.unwrap_or_else(&mut warn);
    }
    if let Some(name) = entity_names.into_iter().find(exists) {
        let text = files.read(&name).and_then(|file| {
            let entities = entities::parse(&file.bytes).map_err(AssetError::format(&name))?;
            if entities.is_empty() {
                Err(AssetError::Unusable(name, "it has no entities"))
            } else {
                Ok(file.bytes)
            }
        });
        text.map(|text| bsp.entities = text).unwrap_or_else(warn);
    }
}
