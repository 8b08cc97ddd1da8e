//! A game's files, and the models that have been loaded from them.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use temblor_formats::{Bsp, FormatError, Palette, Picture, Wad};

use crate::error::{AssetError, Result, Warnings};
use crate::image::Catalog;
use crate::map::Stamp;
use crate::{GameFolders, LoadStep, Model, Mount, Progress, SearchPath, Skybox, folder};

/// A game's files and palette, and a cache through which server and client share their models.
#[derive(Debug)]
pub struct Assets {
    pub files: Arc<SearchPath>,
    pub palette: Arc<Palette>,
    /// Set by [`Assets::map`]. Whoever shows it also clears it.
    pub progress: Progress,
    pub(crate) images: Arc<Catalog>,
    models: Mutex<FxHashMap<String, (Model, Stamp)>>,
    pub(crate) warnings: Warnings,
}

impl Assets {
    /// Opens a game, which must at least have a palette.
    pub fn open(folders: &GameFolders) -> Result<Self> {
        Self::open_with(folders, &[])
    }

    /// The same, with files from elsewhere.
    pub fn open_with(folders: &GameFolders, mounts: &[Mount]) -> Result<Self> {
        const PALETTE: &str = "gfx/palette.lmp";
        let mut files = SearchPath::open_with(folders, mounts)?;
        let mut damaged = files.take_damaged();
        let palette = match files.read(PALETTE) {
            // The archive that could not be read is the likelier cause.
            Err(AssetError::NotFound(_)) if !damaged.is_empty() => return Err(damaged.remove(0)),
            file => Palette::parse(&file?.bytes).map_err(AssetError::format(PALETTE))?,
        };
        let (files, warnings) = (Arc::new(files), Warnings::default());
        damaged.iter().for_each(|fault| warnings.ignore(fault));
        Ok(Self {
            images: Arc::new(Catalog::new(&files, &warnings)),
            files,
            palette: Arc::new(palette),
            progress: Progress::default(),
            models: Mutex::default(),
            warnings,
        })
    }

    /// Opens `id1` under `base`, with `mods` over it.
    pub fn open_base(base: impl AsRef<Path>, mods: &[&str]) -> Result<Self> {
        let games = ["id1"].iter().chain(mods).map(|&game| game.to_owned()).collect();
        Self::open(&GameFolders { bases: vec![base.as_ref().to_owned()], user: None, games })
    }

    /// The bytes of the file `name`.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.files.read(name).map(|file| file.bytes)
    }

    /// The model in the file `name`, loaded once.
    pub fn model(&self, name: &str) -> Result<Model> {
        let key = folder::key(name);
        if let Some((model, _)) = lock(&self.models).get(&key) {
            return Ok(model.clone());
        }
        let model = Model::load(&self.files, name, |fault| self.warnings.ignore(&fault))?;
        let stamp = model.stamp(&self.files, name);
        Ok(lock(&self.models).entry(key).or_insert((model, stamp)).0.clone())
    }

    /// The map in the file `name`, such as `maps/start.bsp`, with the files that go with it applied.
    pub fn map(&self, name: &str) -> Result<Arc<Bsp>> {
        self.progress.set(Some(LoadStep::Map));
        self.images.refresh();
        let model = self.model(name);
        self.progress.set(Some(LoadStep::Models));
        match model? {
            Model::Brush { bsp, .. } => Ok(bsp),
            _ => Err(AssetError::format(name)(FormatError::WrongKind {
                expected: "a map",
                found: "a model".into(),
            })),
        }
    }

    /// The entity text in the file of the map `name`, without reading the rest.
    pub fn map_entities(&self, name: &str) -> Result<Vec<u8>> {
        // The version, and then the offset and length of the first lump.
        let header = self.files.read_part(name, 0..12)?;
        let (true, &[_, offset, length]) = (Bsp::recognizes(&header), header.as_chunks().0) else {
            return self.map(name).map(|map| map.entities.clone());
        };
        let [offset, length] = [offset, length].map(|word| u64::from(u32::from_le_bytes(word)));
        let mut text = self.files.read_part(name, offset..offset + length)?;
        text.truncate(text.iter().position(|&byte| byte == 0).unwrap_or(text.len()));
        Ok(text)
    }

    /// The model for a precached name: a file, or a part of `world` such as `*3`.
    pub fn model_in(&self, world: &Arc<Bsp>, name: &str) -> Result<Model> {
        if name.starts_with('*') { Model::inline(world, name) } else { self.model(name) }
    }

    /// [`Assets::model_in`] for each name, on all cores.
    pub fn models_in(&self, world: &Arc<Bsp>, names: &[impl AsRef<str> + Sync]) -> Vec<Result<Model>> {
        names.par_iter().map(|name| self.model_in(world, name.as_ref())).collect()
    }

    /// Makes the next use of `name` read it again if it, or its `.lit`, `.ent` or `.vis`, has changed on disk.
    pub fn forget_if_changed(&self, name: &str) {
        let (key, mut models) = (folder::key(name), lock(&self.models));
        if models.get(&key).is_some_and(|(model, stamp)| *stamp != model.stamp(&self.files, name)) {
            models.remove(&key);
        }
    }

    /// Makes the next use of `name` read it again.
    pub fn forget(&self, name: &str) {
        lock(&self.models).remove(&folder::key(name));
    }

    /// Frees the models that nothing uses.
    pub fn forget_unused(&self) {
        lock(&self.models).retain(|_, (model, _)| model.is_shared());
    }

    /// The `.lmp` picture in the file `name`.
    pub fn picture(&self, name: &str) -> Result<Picture> {
        Picture::parse(&self.read(name)?).map_err(AssetError::format(name))
    }

    /// The WAD in the file `name`.
    pub fn wad(&self, name: &str) -> Result<Wad> {
        Wad::parse(self.read(name)?).map_err(AssetError::format(name))
    }

    /// The skybox that a map's `sky` key calls `name`.
    pub fn skybox(&self, name: &str) -> Result<Arc<Skybox>> {
        self.images.refresh();
        Skybox::load(self, name).map(Arc::new)
    }

    /// Messages about damaged files that were passed over since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
