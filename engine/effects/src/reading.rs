//! Reads the files that make up an effect, and notes their state so that a change is noticed.

use std::time::SystemTime;

use temblor_assets::{Bitmap, FileStamp, ImageKind, SearchPath};
use temblor_particles::{Effect, Picture};

use crate::copying::own_copy;

/// The longest text that is read. Arcane Dimensions' `effectinfo.txt` has 160 kB.
const LONGEST_TEXT: usize = 4 << 20;

/// That of the game's file, and the size and time of the player's copy.
type Stamp = (Option<FileStamp>, Option<(u64, Option<SystemTime>)>);

fn stamp(files: &SearchPath, name: &str) -> Stamp {
    let own = own_copy(files, name).and_then(|path| path.metadata().ok());
    (files.stamp(name), own.map(|file| (file.len(), file.modified().ok())))
}

/// Every file that was asked for, found or not, as it was then.
#[derive(Debug, Default)]
pub(crate) struct Stamps(Vec<(String, Stamp)>);

impl Stamps {
    pub fn are_stale(&self, files: &SearchPath) -> bool {
        self.0.iter().any(|(name, then)| stamp(files, name) != *then)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }
}

/// One reading of a game's files. Its errors are whole messages, which name the file.
#[derive(Debug)]
pub struct Reading<'a> {
    pub(crate) files: &'a SearchPath,
    pub(crate) stamps: Stamps,
}

impl<'a> Reading<'a> {
    /// Starts one.
    pub fn new(files: &'a SearchPath) -> Self {
        Self { files, stamps: Stamps::default() }
    }

    fn find(&mut self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.stamps.0.push((name.to_owned(), stamp(self.files, name)));
        if let Some(path) = own_copy(self.files, name) {
            return std::fs::read(&path).map(Some).map_err(|error| format!("{}: {error}", path.display()));
        }
        Ok(self.files.find(name).map_err(|error| error.to_string())?.map(|file| file.bytes))
    }

    pub(crate) fn text(&mut self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.find(name)?.map(|text| check_text(name, &text).map(|()| text)).transpose()
    }

    fn picture(&mut self, name: &str) -> Result<Option<Picture>, String> {
        let Some(bytes) = self.find(name)? else { return Ok(None) };
        let image = Bitmap::decode(name, &bytes).map_err(|error| error.to_string())?.into_rgba();
        Ok(Some(Picture { width: image.width, height: image.height, pixels: image.pixels().to_vec() }))
    }

    /// The picture `name` with any ending, from the highest game folder that has one.
    pub(crate) fn picture_like(&mut self, name: &str) -> Result<Option<Picture>, String> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let names = ImageKind::EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
        self.stamps.0.extend(names.iter().map(|name| (name.clone(), stamp(self.files, name))));
        let best = names.iter().rev().max_by_key(|name| self.files.rank_of(name));
        best.map_or(Ok(None), |name| self.picture(name))
    }

    /// The effect in `text`, which is that of the file `name`. Its pictures lie beside it.
    pub fn effect(&mut self, name: &str, text: &[u8]) -> Result<Effect, String> {
        check_text(name, text)?;
        let text = str::from_utf8(text).map_err(|_| format!("{name}: save it as UTF-8 text"))?;
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let pictures = |picture: &str| {
            let path = format!("{folder}{picture}");
            self.picture(&path)?.ok_or_else(|| format!("the game has no file {path}"))
        };
        Effect::parse(name, text, pictures).map_err(|error| error.to_string())
    }
}

pub(crate) fn check_text(name: &str, text: &[u8]) -> Result<(), String> {
    if text.len() > LONGEST_TEXT {
        return Err(format!("{name}: it is longer than {} MiB", LONGEST_TEXT >> 20));
    }
    temblor_formats::text::checked(text).map(drop).map_err(|fault| format!("{name}: {fault}"))
}
