//! Effects on disk, and following them as they are saved.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::Effect;
use super::read::{MOST_BYTES, TOO_LONG};
use crate::{Error, Picture};

const LOOK_EVERY: Duration = Duration::from_millis(100);

impl Effect {
    /// Reads a file. The images that it names are looked for from its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        open(path.as_ref(), &mut Vec::new())
    }
}

/// Adds the images that it tried to `images`.
fn open(path: &Path, images: &mut Vec<PathBuf>) -> Result<Effect, Error> {
    Effect::parse(&path.display().to_string(), &read_text(path)?, |name| {
        Picture::open(images.push_mut(path.with_file_name("").join(name)))
    })
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    // A part of the file will not do, as the editor would save that over the whole.
    if read.map_err(|error| Error::of_file(path, error))? > MOST_BYTES {
        return Err(Error::of_file(path, TOO_LONG));
    }
    String::from_utf8(bytes).map_err(|_| Error::of_file(path, "save it as UTF-8 text"))
}

/// An effect that follows its file and its images.
#[derive(Debug)]
pub struct EffectFile {
    path: PathBuf,
    effect: Arc<Effect>,
    watch: Watch,
}

impl EffectFile {
    /// Reads a file, as [`Effect::open`] does.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        let mut file = Self { watch: Watch::new([&path]), path, effect: Arc::default() };
        file.read().map(|()| file)
    }

    /// The last good version.
    pub fn effect(&self) -> &Arc<Effect> {
        &self.effect
    }

    /// Call it every frame. After a save it reads the file again, and says how that went.
    pub fn reload(&mut self) -> Option<Result<(), Error>> {
        self.watch.changed().then(|| self.read())
    }

    fn read(&mut self) -> Result<(), Error> {
        let mut images = Vec::new();
        let effect = open(&self.path, &mut images);
        // The effect's own stamp is from before the reading, so that no save is missed.
        self.watch.files.truncate(1);
        self.watch.files.extend(Watch::new(images).files);
        self.effect = Arc::new(effect?);
        Ok(())
    }
}

/// Tells when files are saved, made or removed.
///
/// It looks at them by name, ten times a second. That follows a save by renaming, through a link or over a network,
/// which notifications do not.
#[derive(Debug)]
pub struct Watch {
    files: Vec<Watched>,
    looked: Instant,
}

#[derive(Debug)]
struct Watched {
    path: PathBuf,
    reported: Stamp,
    seen: Stamp,
}

type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

impl Watch {
    /// Starts from the files as they are now. They need not exist.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let watched = |path: PathBuf| {
            let seen = stamp(&path);
            Watched { path, reported: seen, seen }
        };
        Self { files: paths.into_iter().map(Into::into).map(watched).collect(), looked: Instant::now() }
    }

    /// True once for each change. Call it every frame.
    pub fn changed(&mut self) -> bool {
        if self.looked.elapsed() < LOOK_EVERY {
            return false;
        }
        self.looked = Instant::now();
        let mut changed = false;
        for file in &mut self.files {
            // A file in the middle of a save is missing or short, so it has to look the same twice.
            let before = std::mem::replace(&mut file.seen, stamp(&file.path));
            if file.seen == before {
                changed |= std::mem::replace(&mut file.reported, before) != before;
            }
        }
        changed
    }
}
