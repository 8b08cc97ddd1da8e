//! Models of any kind, and the files that go with a map.

use std::sync::Arc;
use std::time::SystemTime;

use temblor_formats::{Bsp, Mdl, Sprite, entities};

use crate::error::{AssetError, Result};
use crate::{File, SearchPath};

/// The size and time of each loose file that went into a model.
pub(crate) type Stamp = Vec<Option<(u64, SystemTime)>>;

/// A loaded model. Clones share the data.
#[derive(Debug, Clone)]
pub enum Model {
    /// `bsp.models[index]`: a whole map or item at index 0, or one of a map's moving parts.
    Brush {
        bsp: Arc<Bsp>,
        index: usize,
    },
    Mdl(Arc<Mdl>),
    Sprite(Arc<Sprite>),
}

impl Model {
    /// The part of `world` that a name such as `*3` stands for.
    pub fn inline(world: &Arc<Bsp>, name: &str) -> Result<Self> {
        let index = name.strip_prefix('*').and_then(|number| number.parse().ok());
        let index = index.filter(|&index: &usize| index < world.models.len());
        index
            .map(|index| Self::Brush { bsp: world.clone(), index })
            .ok_or_else(|| AssetError::NotFound(name.into()))
    }

    /// Tells the kind by the content, as Quake does. Faults in optional files go to `warn`.
    pub(crate) fn load(files: &SearchPath, name: &str, warn: impl FnMut(AssetError)) -> Result<Self> {
        let File { bytes, rank } = files.read(name)?;
        let named_as_map = name.to_ascii_lowercase().ends_with(".bsp") && !bytes.starts_with(Mdl::MAGIC);
        let model = if bytes.starts_with(Sprite::MAGIC) {
            Sprite::parse(&bytes).map(|sprite| Self::Sprite(Arc::new(sprite)))
        } else if named_as_map || Bsp::recognizes(&bytes) {
            Bsp::parse(&bytes).map(|mut bsp| {
                add_companions(files, name, rank, &mut bsp, warn);
                Self::Brush { bsp: Arc::new(bsp), index: 0 }
            })
        } else {
            Mdl::parse(&bytes).map(|mdl| Self::Mdl(Arc::new(mdl)))
        };
        model.map_err(AssetError::format(name))
    }

    /// Only maps are stamped: they are what changes while the game runs.
    pub(crate) fn stamp(&self, files: &SearchPath, name: &str) -> Stamp {
        let Self::Brush { bsp, .. } = self else { return Stamp::new() };
        let stamp = |name: &String| {
            let metadata = files.locate(name).first()?.metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        };
        [name.to_owned()].iter().chain(&companion_names(name, bsp)).map(stamp).collect()
    }

    /// Whether anything but this value holds the data.
    pub(crate) fn is_shared(&self) -> bool {
        let holders = match self {
            Self::Brush { bsp, .. } => Arc::strong_count(bsp),
            Self::Mdl(mdl) => Arc::strong_count(mdl),
            Self::Sprite(sprite) => Arc::strong_count(sprite),
        };
        holders > 1
    }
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
