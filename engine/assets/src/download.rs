//! Maps and mods as they are downloaded: zips, laid out in whatever way their authors chose.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::error::{AssetError, Result};
use crate::folder;
use crate::search_path::is_archive;

/// The most that a zip may unpack to. The largest mods take a quarter of it.
const MAX_UNPACKED: u64 = 8 << 30;
/// Lists what a download was unpacked from, so that it is unpacked only once.
const LISTING: &str = "unpacked.txt";

/// A folder of unpacked zips. Each is a base folder, named as its zip is, with one game folder in it.
#[derive(Debug, Clone)]
pub struct Downloads {
    root: PathBuf,
}

/// A file in a zip.
struct Entry {
    index: usize,
    folders: Vec<String>,
    name: String,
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
        folder::entries(&base).iter().map(|name| base.join(name)).find(|path| path.is_dir())
    }

    /// Unpacks the zip at `path`, whole or not at all, in the place of any other of its name. Gives that name.
    pub fn unpack(&self, path: &Path) -> Result<String> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase() + ".zip";
        let base = self.root.join(folder::parts(&name)?.concat());
        self.unpack_to(path, &base).map_err(AssetError::io(path))?;
        Ok(name)
    }

    fn unpack_to(&self, path: &Path, base: &Path) -> io::Result<()> {
        let mut zip = ZipArchive::new(BufReader::new(fs::File::open(path)?))?;
        let (entries, listing) = read_directory(&mut zip)?;
        if fs::read_to_string(base.join(LISTING)).is_ok_and(|earlier| earlier == listing) {
            return Ok(());
        }
        let root =
            game_root(&entries).ok_or_else(|| io::Error::other("there is no map, mod or demo in it"))?;
        fs::create_dir_all(&self.root)?;
        let workplace = tempfile::tempdir_in(&self.root)?;
        let draft = workplace.path().join("new");
        let game_folder = draft.join(root.last().map_or("id1", String::as_str));
        for entry in &entries {
            let Some(inside) = entry.place_below(root) else { continue };
            let (target, file) = (game_folder.join(inside), zip.by_index(entry.index)?);
            fs::create_dir_all(target.parent().unwrap_or(&game_folder))?;
            let stated = file.size();
            // One byte more, so that the reader meets the end and checks the CRC.
            if io::copy(&mut file.take(stated + 1), &mut fs::File::create(target)?)? != stated {
                return Err(io::Error::other(format!("the size of {} is not the stated one", entry.name)));
            }
        }
        fs::write(draft.join(LISTING), listing)?;
        if base.exists() {
            fs::rename(base, workplace.path().join("old"))?;
        }
        fs::rename(draft, base)
    }
}

/// The zip's files, and a line for each with its checksum and size.
fn read_directory(zip: &mut ZipArchive<BufReader<fs::File>>) -> io::Result<(Vec<Entry>, String)> {
    let names: Vec<String> =
        zip.file_names().map(|name| name.map(String::from).unwrap_or_default()).collect();
    let (mut entries, mut listing, mut total) = (Vec::new(), String::new(), 0u64);
    for (index, path) in names.iter().enumerate() {
        let parts = folder::parts(path).map_err(io::Error::other)?;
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
    if total > MAX_UNPACKED {
        return Err(io::Error::other(format!(
            "it unpacks to {total} bytes, and the limit is {MAX_UNPACKED}"
        )));
    }
    Ok((entries, listing))
}

/// The folder of the zip that is the game folder: the one with the best sign of it, and of those the outermost.
fn game_root(entries: &[Entry]) -> Option<&[String]> {
    let signs = entries.iter().filter_map(|entry| {
        let maps = entry.folders.iter().position(|folder| folder.eq_ignore_ascii_case("maps"));
        match (extension(&entry.name).as_str(), maps) {
            _ if entry.name.eq_ignore_ascii_case("progs.dat") || is_archive(&entry.name) => {
                Some((0, &entry.folders[..]))
            }
            ("bsp", Some(maps)) => Some((0, &entry.folders[..maps])),
            ("bsp", None) => Some((1, &entry.folders[..])),
            ("dem", _) => Some((2, &entry.folders[..])),
            _ => None,
        }
    });
    signs.min_by_key(|(weakness, root)| (*weakness, root.len())).map(|(_, root)| root)
}

impl Entry {
    /// Where it goes in the game folder, if it is below `root`. Bare maps and skies go where they are sought.
    fn place_below(&self, root: &[String]) -> Option<PathBuf> {
        let (above, inside) = self.folders.split_at_checked(root.len())?;
        if !above.iter().zip(root).all(|(own, other)| own.eq_ignore_ascii_case(other)) {
            return None;
        }
        let prefix = match (inside, extension(&self.name).as_str()) {
            ([], "bsp" | "lit" | "ent" | "vis") => "maps",
            ([], "tga") => "gfx/env",
            ([first, ..], _) if first.eq_ignore_ascii_case("env") => "gfx",
            _ => "",
        };
        Some([prefix].into_iter().chain(inside.iter().chain([&self.name]).map(String::as_str)).collect())
    }
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}
