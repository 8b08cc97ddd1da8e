//! Maps and mods as they are downloaded: zips, which are unpacked once and kept.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::archive::{MOST_EXPANSION, read_zip};
use crate::discovery::is_usual_folder;
use crate::error::{AssetError, Result};
use crate::folder::{self, extension, safe_name};
use crate::zip_layout::{Entry, Layout};

/// The most that a zip may unpack to. The largest mods take a quarter of it.
const MAX_UNPACKED: u64 = 8 << 30;
/// Up to this much, it may be any number of times its own size.
const SURELY_UNPACKED: u64 = 1 << 30;
/// Lists what a download was unpacked from, so that it is unpacked only once.
const LISTING: &str = "unpacked.txt";
/// Starts the name of a folder in which a zip is being unpacked.
const WORKPLACE: &str = ".unpacking-";
/// Every program that has a workplace holds a shared lock on this file.
const LOCK: &str = ".lock";

/// A folder of unpacked zips. Each is a base folder, named as its zip is.
#[derive(Debug, Clone)]
pub struct Downloads {
    root: PathBuf,
}

/// A download on trial: unless it is [kept](Unpacked::keep), the one that it replaced comes back.
#[derive(Debug)]
#[must_use]
pub struct Unpacked {
    /// Its name among the downloads.
    pub name: String,
    /// The zip's game folders that were unpacked beside its `id1` or `lq1`.
    pub siblings: Vec<String>,
    /// Those that were not unpacked.
    pub left_out: Vec<String>,
    base: PathBuf,
    /// With its lock. There is none if this very zip had been unpacked before.
    workplace: Option<(TempDir, fs::File)>,
}

impl Unpacked {
    /// Deletes the download that it replaced.
    pub fn keep(mut self) {
        self.workplace = None;
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        if let Some((workplace, _)) = &self.workplace {
            // Either may be absent.
            let _ = fs::rename(&self.base, workplace.path().join("refused"));
            let _ = fs::rename(workplace.path().join("old"), &self.base);
        }
    }
}

impl Downloads {
    /// The downloads in `root`, which is made when it is needed.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// Their names, such as `castle.zip`, sorted.
    pub fn names(&self) -> Vec<String> {
        folder::entries(&self.root).into_iter().filter(|name| extension(name) == "zip").collect()
    }

    /// Their base folders.
    pub fn bases(&self) -> Vec<PathBuf> {
        self.names().iter().map(|name| self.root.join(name)).collect()
    }

    /// The game folder of the download `name`. It is called what it was in the zip, or else `id1`.
    pub fn game_folder(&self, name: &str) -> Option<PathBuf> {
        let base = self.root.join(self.names().into_iter().find(|own| own.eq_ignore_ascii_case(name))?);
        let mut names = folder::entries(&base);
        names.sort_by_key(|name| !is_usual_folder(name));
        names.iter().map(|name| base.join(name)).find(|path| path.is_dir())
    }

    /// Unpacks the zip at `path`, whole or not at all, in the place of any other of its name.
    pub fn unpack(&self, path: &Path) -> Result<Unpacked> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        self.unpack_as(path, safe_name(&stem) + ".zip").map_err(AssetError::io(path))
    }

    fn unpack_as(&self, path: &Path, name: String) -> io::Result<Unpacked> {
        let limit =
            fs::metadata(path)?.len().saturating_mul(MOST_EXPANSION).clamp(SURELY_UNPACKED, MAX_UNPACKED);
        let mut zip = read_zip(fs::File::open(path)?)?;
        let (entries, listing) = read_directory(&mut zip, limit)?;
        let layout =
            Layout::of(&entries).ok_or_else(|| io::Error::other("there is no map, mod or demo in it"))?;
        let shown = |roots: &[&[String]]| roots.iter().map(|root| root.join("/") + "/").collect();
        let (base, siblings, left_out) =
            (self.root.join(&name), shown(&layout.kept[1..]), shown(&layout.left_out));
        let mut unpacked = Unpacked { name, siblings, left_out, base: base.clone(), workplace: None };
        if fs::read_to_string(base.join(LISTING)).is_ok_and(|earlier| earlier == listing) {
            return Ok(unpacked);
        }
        let lock = self.sweep_and_lock()?;
        let workplace = TempDir::with_prefix_in(WORKPLACE, &self.root)?;
        let draft = workplace.path().join("new");
        for entry in &entries {
            let Some(inside) = layout.place_of(entry) else { continue };
            let (target, file) = (draft.join(inside), zip.by_index(entry.index)?);
            fs::create_dir_all(target.parent().unwrap_or(&draft))?;
            let stated = file.size();
            // One byte more, so that the reader meets the end and checks the CRC.
            if io::copy(&mut file.take(stated + 1), &mut fs::File::create(target)?)? != stated {
                return Err(io::Error::other(format!("the size of {} is not the stated one", entry.name)));
            }
        }
        fs::write(draft.join(LISTING), listing)?;
        if base.exists() {
            fs::rename(&base, workplace.path().join("old"))?;
        }
        unpacked.workplace = Some((workplace, lock));
        fs::rename(draft, base).map(|()| unpacked)
    }

    /// Removes what interrupted programs have left, unless another is at work, and keeps others from doing so.
    fn sweep_and_lock(&self) -> io::Result<fs::File> {
        fs::create_dir_all(&self.root)?;
        let lock = fs::File::options().read(true).append(true).create(true).open(self.root.join(LOCK))?;
        if lock.try_lock().is_ok() {
            let is_workplace = |name: &&String| name.starts_with(WORKPLACE) && extension(name) != "zip";
            for name in folder::entries(&self.root).iter().filter(is_workplace) {
                let _ = fs::remove_dir_all(self.root.join(name));
            }
            lock.unlock()?;
        }
        // On a file system without locks nobody sweeps.
        let _ = lock.lock_shared();
        Ok(lock)
    }
}

/// The zip's files, and a line for each with its checksum and size.
fn read_directory(zip: &mut ZipArchive<BufReader<fs::File>>, limit: u64) -> io::Result<(Vec<Entry>, String)> {
    let names: Vec<String> =
        zip.file_names().map(|name| name.map(String::from).unwrap_or_default()).collect();
    let (mut entries, mut listing, mut total) = (Vec::new(), String::new(), 0u64);
    for (index, path) in names.iter().enumerate() {
        let safe = path.split(['/', '\\']).map(safe_name).collect::<Vec<_>>().join("/");
        let parts = folder::parts(&safe).map_err(io::Error::other)?;
        let Some((name, folders)) = parts.split_last() else { continue };
        // macOS adds a shadow of each file.
        if path.ends_with(['/', '\\']) || name.starts_with("._") {
            continue;
        }
        let file = zip.by_index_raw(index)?;
        total = total.saturating_add(file.size());
        listing += &format!("{:08x} {} {path}\n", file.crc32(), file.size());
        entries.push(Entry {
            index,
            folders: folders.iter().map(|&own| own.into()).collect(),
            name: (*name).into(),
        });
    }
    if total > limit {
        return Err(io::Error::other(format!(
            "it unpacks to {total} bytes, and the limit for its size is {limit}"
        )));
    }
    Ok((entries, listing))
}
