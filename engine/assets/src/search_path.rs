//! Where files are sought, and in what order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::archive::Archive;
use crate::error::{AssetError, Result};
use crate::location::{Location, Stamp};
use crate::mount::BareMaps;
use crate::{Contents, Mount, folder, has_bare_maps};

/// The folders that make up a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct GameFolders {
    /// Folders that hold game folders, in rising priority.
    pub bases: Vec<PathBuf>,
    /// The user's folder for this game. In each game folder it ranks below the bases, so that it never hides
    /// their files.
    pub user: Option<PathBuf>,
    /// Game folders in rising priority, such as `id1` and then a mod.
    pub games: Vec<String>,
}

impl GameFolders {
    /// Where the user's own files are for the game folder of this rank: the first has [`GameFolders::user`] itself,
    /// and each other one a folder in its `mods`.
    pub fn user_folder(&self, rank: usize) -> Option<PathBuf> {
        let (user, name) = (self.user.as_ref()?, folder::parts(self.games.get(rank)?).ok()?.join("/"));
        Some(if rank == 0 { user.clone() } else { user.join("mods").join(name.to_ascii_lowercase()) })
    }
}

/// Which status bar the game has. It also changes how the active weapon is sent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Hud {
    #[default]
    Standard,
    Hipnotic,
    Rogue,
}

/// A file that was found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    pub bytes: Vec<u8>,
    /// The place of its game folder in [`GameFolders::games`].
    pub rank: usize,
    /// Whether it is a file of its own, and in no archive.
    pub is_loose: bool,
}

/// See [`SearchPath::stamp`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileStamp(Stamp);

#[derive(Debug)]
enum Place {
    Folder(PathBuf),
    Archive(Arc<Archive>),
    Maps(BareMaps),
}

/// The folders and archives of a game.
#[derive(Debug, Default)]
pub struct SearchPath {
    /// With their ranks, the winner first.
    places: Vec<(usize, Place)>,
    folders: GameFolders,
    hud: Hud,
    damaged: Vec<AssetError>,
}

impl SearchPath {
    /// Reads the archives' directories. Every game folder must exist somewhere.
    pub fn open(folders: &GameFolders) -> Result<Self> {
        Self::open_with(folders, &[])
    }

    /// The same, with files from elsewhere.
    pub fn open_with(folders: &GameFolders, mounts: &[Mount]) -> Result<Self> {
        let mut path = Self { folders: folders.clone(), ..Self::default() };
        for (rank, game) in folders.games.iter().enumerate() {
            let parts = folder::parts(game)?;
            let in_bases =
                folders.bases.iter().flat_map(|base| folder::matches(base, &parts).into_iter().rev());
            // The user's is listed before it exists, as their first save or demo makes it.
            let own = folders.user_folder(rank).into_iter();
            let mut found: Vec<PathBuf> = own.chain(in_bases.filter(|folder| folder.is_dir())).collect();
            found.dedup();
            let mut mounts = mounts.iter().filter(|mount| mount.game.eq_ignore_ascii_case(game)).peekable();
            if parts.is_empty() || (mounts.peek().is_none() && !found.iter().any(|folder| folder.is_dir())) {
                let user_mods = folders.user.iter().map(|user| user.join("mods")).filter(|_| rank > 0);
                let bases = folders.bases.iter().cloned().chain(user_mods);
                let bases: Vec<String> = bases.map(|base| base.display().to_string()).collect();
                return Err(AssetError::NoGame(game.clone(), bases.join(" or ")));
            }
            found.iter().for_each(|folder| path.add_game_folder(rank, folder));
            mounts.try_for_each(|mount| path.add_mount(rank, mount))?;
        }
        path.places.reverse();
        path.hud = path.find_hud();
        Ok(path)
    }

    fn add_mount(&mut self, rank: usize, mount: &Mount) -> Result<()> {
        let archive = |archive| (rank, Place::Archive(Arc::new(archive)));
        match &mount.contents {
            Contents::BuiltIn(pak) => {
                let name = Path::new("(built in)").join(&mount.game).join("pak0.pak");
                self.places.push(archive(Archive::built_in(&name, pak)?));
            }
            Contents::Archive(path) => self.places.push(archive(Archive::open(path)?)),
            Contents::Folder(folder) => {
                if has_bare_maps(folder) {
                    self.places.push((rank, Place::Maps(BareMaps::Folder(folder.clone()))));
                }
                self.add_game_folder(rank, folder);
            }
            Contents::Map(map) => self.places.push((rank, Place::Maps(BareMaps::Namesakes(map.clone())))),
        }
        Ok(())
    }

    fn add_game_folder(&mut self, rank: usize, folder: &Path) {
        self.places.push((rank, Place::Folder(folder.to_owned())));
        let mut archives: Vec<(ArchiveOrder, String)> = folder::entries(folder)
            .into_iter()
            .filter_map(|name| Some((archive_order(&name)?, name)))
            .collect();
        archives.sort();
        for (_, name) in archives {
            match Archive::open(&folder.join(name)) {
                Ok(archive) => self.places.push((rank, Place::Archive(Arc::new(archive)))),
                Err(error) => self.damaged.push(error),
            }
        }
    }

    /// The folders that it was opened with.
    pub fn folders(&self) -> &GameFolders {
        &self.folders
    }

    /// Why some archives were left out.
    pub fn take_damaged(&mut self) -> Vec<AssetError> {
        std::mem::take(&mut self.damaged)
    }

    /// The status bar that the names of the game folders ask for.
    pub fn hud(&self) -> Hud {
        self.hud
    }

    fn find_hud(&self) -> Hud {
        let of_game = |game: &str| match game.to_ascii_lowercase().as_str() {
            "hipnotic" | "quoth" => Some(Hud::Hipnotic),
            "rogue" => Some(Hud::Rogue),
            _ => None,
        };
        // A mounted folder has another name in the game.
        let on_disk = self.places().filter_map(|place| place.file_name()?.to_str());
        self.folders
            .games
            .iter()
            .rev()
            .map(String::as_str)
            .chain(on_disk)
            .find_map(of_game)
            .unwrap_or_default()
    }

    /// Every folder and archive, the winner first.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        self.places.iter().map(|(_, place)| match place {
            Place::Folder(path) | Place::Maps(BareMaps::Folder(path) | BareMaps::Namesakes(path)) => {
                path.as_path()
            }
            Place::Archive(archive) => &archive.path,
        })
    }

    /// Every copy of `name`, the winner first. One in an archive is shown as a path below it.
    pub fn locate(&self, name: &str) -> Vec<PathBuf> {
        self.hits(name).into_iter().flatten().map(|(_, location)| location.path()).collect()
    }

    /// The state of the file `name`, if it exists. It differs once the file is saved, or another takes its place.
    pub fn stamp(&self, name: &str) -> Option<FileStamp> {
        self.hits(name).ok()?.next().map(|(_, location)| FileStamp(location.stamp()))
    }

    /// The rank of the game folder that `name` would be read from, if it exists.
    pub fn rank_of(&self, name: &str) -> Option<usize> {
        self.hits(name).ok()?.next().map(|(rank, _)| rank)
    }

    /// The file `name`, if there is one.
    pub fn find(&self, name: &str) -> Result<Option<File>> {
        let Some((rank, location)) = self.hits(name)?.next() else { return Ok(None) };
        Ok(Some(File { bytes: location.read()?, rank, is_loose: matches!(location, Location::Loose(_)) }))
    }

    /// The file `name`, which must exist.
    pub fn read(&self, name: &str) -> Result<File> {
        self.find(name)?.ok_or_else(|| AssetError::NotFound(name.to_owned()))
    }

    /// As much of `part` as the file `name` has.
    pub(crate) fn read_part(&self, name: &str, part: Range<u64>) -> Result<Vec<u8>> {
        self.hits(name)?.next().ok_or_else(|| AssetError::NotFound(name.to_owned()))?.1.read_part(part)
    }

    /// The names directly in `directory` that end in `.extension`, without either, sorted and once each.
    pub fn list(&self, directory: &str, extension: &str) -> Vec<String> {
        let mut stems = BTreeMap::new();
        for (_, name, _) in self.files_in(directory) {
            if let Some((stem, _)) =
                name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(extension))
            {
                stems.entry(stem.to_ascii_lowercase()).or_insert_with(|| stem.to_owned());
            }
        }
        stems.into_values().collect()
    }

    /// The names, in lower case, of what is directly in `directory` and may hold more.
    pub(crate) fn folders_in(&self, directory: &str) -> FxHashSet<String> {
        let Ok(parts) = folder::parts(directory) else { return FxHashSet::default() };
        let mut names = FxHashSet::default();
        for (_, place) in &self.places {
            match place {
                Place::Folder(root) => {
                    let entries =
                        folder::matches(root, &parts).into_iter().flat_map(|at| folder::entries(&at));
                    names.extend(entries.map(|name| name.to_ascii_lowercase()));
                }
                Place::Maps(_) => {}
                Place::Archive(archive) => names.extend(archive.names.iter().filter_map(|name| {
                    let mut own = name.rsplit_once('/')?.0.split('/');
                    let is_below =
                        parts.iter().all(|part| own.next().is_some_and(|own| own.eq_ignore_ascii_case(part)));
                    own.next().filter(|_| is_below).map(str::to_ascii_lowercase)
                })),
            }
        }
        names
    }

    /// The rank, name and location of all that is directly in `directory`, winners first.
    pub(crate) fn files_in(&self, directory: &str) -> Vec<(usize, String, Location)> {
        let Ok(parts) = folder::parts(directory) else { return Vec::new() };
        let (directory, mut files) = (parts.join("/"), Vec::new());
        for &(rank, ref place) in &self.places {
            let loose = |(name, path)| (rank, name, Location::Loose(path));
            match place {
                Place::Folder(root) => {
                    for at in folder::matches(root, &parts) {
                        files.extend(
                            folder::entries(&at).iter().map(|name| loose((name.clone(), at.join(name)))),
                        );
                    }
                }
                Place::Maps(maps) if directory.eq_ignore_ascii_case("maps") => {
                    files.extend(maps.files().map(loose))
                }
                Place::Maps(_) => {}
                Place::Archive(archive) => {
                    for (entry, name) in archive.names.iter().enumerate() {
                        let (parent, name) = name.rsplit_once('/').unwrap_or(("", name));
                        if parent.eq_ignore_ascii_case(&directory) {
                            files.push((rank, name.to_owned(), Location::Packed(Arc::clone(archive), entry)));
                        }
                    }
                }
            }
        }
        files
    }

    fn hits<'a>(&'a self, name: &'a str) -> Result<impl Iterator<Item = (usize, Location)>> {
        let parts = folder::parts(name)?;
        let name = parts.join("/");
        Ok(self.places.iter().filter_map(move |(rank, place)| {
            let hit = match place {
                Place::Folder(root) => Location::Loose(folder::find_file(root, &parts)?),
                Place::Maps(maps) => Location::Loose(maps.find(&parts)?),
                Place::Archive(archive) => Location::Packed(Arc::clone(archive), archive.find(&name)?),
            };
            Some((*rank, hit))
        }))
    }
}

/// Rising priority within one folder.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ArchiveOrder {
    Numbered(u32),
    Named(String),
}

/// Whether a file called `name` is read when it lies in a game folder.
pub fn is_archive(name: &str) -> bool {
    archive_order(name).is_some()
}

/// `pakN.pak` and `pakN.pk3` by number, then other PK3s by name. Players rename a PAK to turn it off.
fn archive_order(name: &str) -> Option<ArchiveOrder> {
    let name = name.to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.')?;
    match (stem.strip_prefix("pak").and_then(|number| number.parse().ok()), extension) {
        (Some(number), "pak" | "pk3") => Some(ArchiveOrder::Numbered(number)),
        (None, "pk3") => Some(ArchiveOrder::Named(stem.to_owned())),
        _ => None,
    }
}
