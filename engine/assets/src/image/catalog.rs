//! Finds images by their names without extensions. Each directory is listed once, so a miss touches no disk.

use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::decode::Header;
use super::{Art, Bitmap, BlockFormat, ImageKind};
use crate::assets::lock;
use crate::error::Warnings;
use crate::location::{Location, Stamp};
use crate::{Assets, SearchPath, folder};

/// Nearly every header is within so many bytes.
const HEADER_REACH: u64 = 4096;

#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub name: String,
    pub location: Location,
    rank: usize,
    /// Its place in [`ImageKind::EXTENSIONS`].
    extension: usize,
}

/// The winning image of each name in a directory, in lower case.
type Listing = FxHashMap<String, Listed>;

#[derive(Debug)]
pub(crate) struct Catalog {
    pub files: Arc<SearchPath>,
    pub warnings: Warnings,
    directories: Mutex<FxHashMap<String, Listing>>,
    is_replacing_off: AtomicBool,
}

impl Catalog {
    pub fn new(files: &Arc<SearchPath>, warnings: &Warnings) -> Self {
        Self {
            files: Arc::clone(files),
            warnings: warnings.clone(),
            directories: Mutex::default(),
            is_replacing_off: AtomicBool::default(),
        }
    }

    pub fn find(&self, stem: &str, least_rank: usize) -> Option<Listed> {
        let stem = folder::parts(stem).ok()?.join("/").to_ascii_lowercase();
        let (directory, name) = stem.rsplit_once('/').unwrap_or(("", &stem));
        self.look_in(directory, |listing| listing.get(name).filter(|file| file.rank >= least_rank).cloned())
    }

    pub fn has_any_in(&self, directory: &str) -> bool {
        self.look_in(&directory.to_ascii_lowercase(), |listing| !listing.is_empty())
    }

    fn look_in<T>(&self, directory: &str, look: impl FnOnce(&Listing) -> T) -> T {
        look(
            lock(&self.directories)
                .entry(directory.to_owned())
                .or_insert_with(|| list(&self.files, directory)),
        )
    }

    /// Makes the next search see files that have come or gone.
    pub fn refresh(&self) {
        lock(&self.directories).clear();
    }
}

fn list(files: &SearchPath, directory: &str) -> Listing {
    let mut listing = Listing::default();
    for (rank, name, location) in files.files_in(directory) {
        let Some((stem, extension)) = name.rsplit_once('.') else { continue };
        let known = ImageKind::EXTENSIONS.iter().position(|known| known.eq_ignore_ascii_case(extension));
        let Some(extension) = known else { continue };
        let name = format!("{directory}/{name}").trim_start_matches('/').to_owned();
        let file = Listed { name, location, rank, extension };
        match listing.entry(stem.to_ascii_lowercase()) {
            Entry::Vacant(entry) => _ = entry.insert(file),
            Entry::Occupied(mut old) if rank == old.get().rank && extension < old.get().extension => {
                old.insert(file);
            }
            Entry::Occupied(_) => {}
        }
    }
    listing
}

/// An image of which only the header has been read. Two are equal if they are one file, unchanged.
#[derive(Debug, Clone)]
pub struct ImageFile {
    pub name: String,
    pub size: [u32; 2],
    /// How it is compressed, if it can stay so.
    pub format: Option<BlockFormat>,
    pub(crate) rank: usize,
    location: Location,
    stamp: Stamp,
    warnings: Warnings,
}

impl PartialEq for ImageFile {
    fn eq(&self, other: &Self) -> bool {
        self.stamp == other.stamp
    }
}

impl ImageFile {
    /// Reads and decodes it. A fault is one of [`Assets::take_warnings`].
    pub fn load(&self) -> Option<Bitmap> {
        self.warnings.or_ignore(self.location.read().and_then(|bytes| Bitmap::decode(&self.name, &bytes)))
    }
}

/// The files of an [`Art`].
#[derive(Debug, Clone, PartialEq)]
pub struct ArtFiles {
    pub base: ImageFile,
    pub glow: Option<ImageFile>,
}

impl ArtFiles {
    /// Reads and decodes both. A glow that is damaged is left out.
    pub fn load(&self) -> Option<Art> {
        Some(Art { base: self.base.load()?, glow: self.glow.as_ref().and_then(ImageFile::load) })
    }
}

impl Assets {
    /// The image called `stem` with any of [`ImageKind::EXTENSIONS`], from the highest game folder that has one, if
    /// that has at least `least_rank`. One that is damaged is a warning.
    pub fn image(&self, stem: &str, least_rank: usize) -> Option<Bitmap> {
        self.image_file(stem, least_rank)?.load()
    }

    /// [`Assets::image`], still to be decoded.
    pub fn image_file(&self, stem: &str, least_rank: usize) -> Option<ImageFile> {
        let Listed { name, location, rank, .. } = self.images.find(stem, least_rank)?;
        let header = (location.read_start(HEADER_REACH).and_then(|start| Header::parse(&name, &start)))
            .or_else(|_| Header::parse(&name, &location.read()?));
        let warnings = self.warnings.clone();
        let Header { size, format } = warnings.or_ignore(header)?;
        Some(ImageFile { name, size, format, rank, stamp: location.stamp(), location, warnings })
    }

    /// The same, with the `STEM_glow` or else `STEM_luma` that goes with it. A glow in a lower game folder belongs to
    /// another image.
    pub fn art_files(&self, stem: &str, least_rank: usize) -> Option<ArtFiles> {
        let base = self.image_file(stem, least_rank)?;
        let glow =
            ["glow", "luma"].iter().find_map(|end| self.image_file(&format!("{stem}_{end}"), base.rank));
        Some(ArtFiles { base, glow })
    }

    /// Whether images are to take the place of a game's own pictures.
    pub fn replaces(&self) -> bool {
        !self.images.is_replacing_off.load(Ordering::Relaxed)
    }

    /// Sets [`Assets::replaces`] for what is loaded from now on.
    pub fn set_replacing(&self, replaces: bool) {
        self.images.is_replacing_off.store(!replaces, Ordering::Relaxed);
    }
}
