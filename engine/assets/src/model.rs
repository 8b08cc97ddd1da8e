//! Models of any kind.

use std::sync::Arc;

use temblor_formats::{Bsp, Mdl, MeshModel, Sprite};

use crate::error::{AssetError, Result};
use crate::map::{self, Stamp};
use crate::{AliasModel, SearchPath};

/// A loaded model. Clones share the data.
#[derive(Debug, Clone)]
pub enum Model {
    /// `bsp.models[index]`: a whole map or item at index 0, or one of a map's moving parts.
    Brush {
        bsp: Arc<Bsp>,
        index: usize,
    },
    Alias(Arc<AliasModel>),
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
        let file = files.read(name)?;
        let (bytes, rank) = (&file.bytes, file.rank);
        if MeshModel::recognizes(bytes) {
            return AliasModel::load_mesh(files, name, &file, warn).map(|model| Self::Alias(Arc::new(model)));
        }
        let named_as_map = name.to_ascii_lowercase().ends_with(".bsp") && !bytes.starts_with(Mdl::MAGIC);
        let model = if bytes.starts_with(Sprite::MAGIC) {
            Sprite::parse(bytes).map(|sprite| Self::Sprite(Arc::new(sprite)))
        } else if named_as_map || Bsp::recognizes(bytes) {
            map::load(files, name, bytes, rank, warn).map(|bsp| Self::Brush { bsp: Arc::new(bsp), index: 0 })
        } else {
            Mdl::parse(bytes).map(|mdl| Self::Alias(Arc::new(mdl.into())))
        };
        model.map_err(AssetError::format(name))
    }

    /// Only maps are stamped: they are what changes while the game runs.
    pub(crate) fn stamp(&self, files: &SearchPath, name: &str) -> Stamp {
        let Self::Brush { bsp, .. } = self else { return Stamp::new() };
        map::stamp(files, name, bsp)
    }

    /// Whether anything but this value holds the data.
    pub(crate) fn is_shared(&self) -> bool {
        let holders = match self {
            Self::Brush { bsp, .. } => Arc::strong_count(bsp),
            Self::Alias(alias) => Arc::strong_count(alias) + usize::from(alias.body.is_shared()),
            Self::Sprite(sprite) => Arc::strong_count(sprite),
        };
        holders > 1
    }
}
