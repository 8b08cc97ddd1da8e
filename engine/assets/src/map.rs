//! A map, and the files that go with it: `.lit`, `.ent`, `.vis`, `.rtlights`, `.pts` and WADs.
//!
//! One of the first five from a lower game folder belongs to another map of the same name, and is passed over.

use glam::Vec3;
use temblor_formats::bsp::{BspFormat, leak_trail};
use temblor_formats::lamps::{Lamp, parse_rtlights};
use temblor_formats::{Bsp, FormatError, Wad, entities};

use crate::error::{AssetError, Result};
use crate::{Assets, FileStamp, SearchPath, folder};

/// Where a WAD is sought by its bare name, if it is not where the map says.
const WAD_FOLDERS: [&str; 4] = ["", "gfx/", "wads/", "maps/"];
const MOST_WADS: usize = 256;

/// The state of each file that a map is made from, or would be if it were there.
pub type Stamp = Vec<Option<FileStamp>>;

/// Reads the map `name` from its `bytes`, found at `rank`. Faults in optional parts go to `warn`.
pub(crate) fn load(
    files: &SearchPath,
    name: &str,
    bytes: &[u8],
    rank: usize,
    mut warn: impl FnMut(AssetError),
) -> std::result::Result<Bsp, FormatError> {
    let mut bsp = Bsp::parse(bytes)?;
    bsp.ignored.iter().cloned().for_each(|fault| warn(AssetError::format(&format!("part of {name}"))(fault)));
    let companions = Companions { files, map: name, rank };
    for add in [Companions::add_lit, Companions::add_entities, Companions::add_vis] {
        add(&companions, &mut bsp).unwrap_or_else(&mut warn);
    }
    if bsp.wants_wads() {
        add_wads(files, &mut bsp).into_iter().for_each(warn);
    }
    Ok(bsp)
}

/// Of the files that [`load`] reads.
pub(crate) fn stamp(files: &SearchPath, name: &str, bsp: &Bsp) -> Stamp {
    let names = [name.to_owned(), namesake(name, ".lit"), namesake(name, ".vis")];
    names.iter().chain(&entity_names(name, bsp)).map(|name| files.stamp(name)).collect()
}

/// The lamps in the `.rtlights` of the map `name`, if it has one.
pub(crate) fn lamps(files: &SearchPath, name: &str) -> Result<Option<Vec<Lamp>>> {
    let (companions, name) = (Companions::of(files, name), namesake(name, ".rtlights"));
    companions.read(&name)?.map(|text| parse_rtlights(&text).map_err(AssetError::format(&name))).transpose()
}

impl Assets {
    /// The map in `bytes`, with the files that go with the map `name`. It is not kept. Faults in those go to `warn`.
    pub fn map_from(&self, name: &str, bytes: &[u8], mut warn: impl FnMut(AssetError)) -> Result<Bsp> {
        lamps(&self.files, name).err().into_iter().for_each(&mut warn);
        load(&self.files, name, bytes, self.files.rank_of(name).unwrap_or(0), warn)
            .map_err(AssetError::format(name))
    }

    /// The state on disk of the map `name`, which was loaded as `bsp`, and of its `.lit`, `.ent`, `.vis` and
    /// `.rtlights`.
    pub fn map_stamp(&self, name: &str, bsp: &Bsp) -> Stamp {
        [stamp(&self.files, name, bsp), vec![self.files.stamp(&namesake(name, ".rtlights"))]].concat()
    }

    /// The corners of the leak that a compiler found in the map `name`.
    pub fn leak_trail(&self, name: &str) -> Result<Vec<Vec3>> {
        let companions = Companions::of(&self.files, name);
        let name = namesake(name, ".pts");
        let text = companions.read(&name)?.ok_or_else(|| AssetError::NotFound(name.clone()))?;
        leak_trail(&text).map_err(AssetError::format(&name))
    }
}

/// The name `map` with `ending` in place of its own.
fn namesake(map: &str, ending: &str) -> String {
    format!("{}{ending}", map.rsplit_once('.').map_or(map, |(stem, _)| stem))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

/// The map's two possible `.ent` files, the better first.
fn entity_names(map: &str, bsp: &Bsp) -> [String; 2] {
    [namesake(map, &format!("@{:04x}.ent", bsp.entities_crc)), namesake(map, ".ent")]
}

fn takes_vis(bsp: &Bsp) -> bool {
    bsp.format == BspFormat::Bsp29 && bsp.is_sealed()
}

struct Companions<'a> {
    files: &'a SearchPath,
    map: &'a str,
    rank: usize,
}

impl<'a> Companions<'a> {
    fn of(files: &'a SearchPath, map: &'a str) -> Self {
        Self { files, map, rank: files.rank_of(map).unwrap_or(0) }
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let belongs = self.files.rank_of(name).is_some_and(|own| own >= self.rank);
        belongs.then(|| Ok(self.files.read(name)?.bytes)).transpose()
    }

    fn add_lit(&self, bsp: &mut Bsp) -> Result<()> {
        let name = namesake(self.map, ".lit");
        self.read(&name)?.map_or(Ok(()), |lit| bsp.apply_lit(&lit).map_err(AssetError::format(&name)))
    }

    fn add_entities(&self, bsp: &mut Bsp) -> Result<()> {
        for name in entity_names(self.map, bsp) {
            if let Some(text) = self.read(&name)? {
                if entities::parse(&text).map_err(AssetError::format(&name))?.is_empty() {
                    return Err(AssetError::Unusable(name, "it has no entities"));
                }
                bsp.entities = text;
                break;
            }
        }
        Ok(())
    }

    /// A file with no patch for the map is no fault: compilers keep their progress in a `.vis` too.
    fn add_vis(&self, bsp: &mut Bsp) -> Result<()> {
        if !takes_vis(bsp) {
            return Ok(());
        }
        let games = self.files.folders().games.iter().skip(self.rank).rev();
        for name in [namesake(self.map, ".vis")]
            .into_iter()
            .chain(games.map(|game| format!("{}.vis", file_name(game))))
        {
            if let Some(bytes) = self.read(&name)?
                && bsp.apply_vis(&bytes, file_name(self.map)).map_err(AssetError::format(&name))?
            {
                break;
            }
        }
        Ok(())
    }
}

/// Fills missing textures from the WADs that the map names, the first winning. If faces still lack some, it gives
/// what was wrong with the WADs.
fn add_wads(files: &SearchPath, bsp: &mut Bsp) -> Vec<AssetError> {
    let list = bsp.world_key("wad").unwrap_or_default().to_string();
    let (mut faults, mut tried) = (Vec::new(), Vec::new());
    for path in list.split(';').map(str::trim).filter(|path| !path.is_empty()).take(MOST_WADS) {
        let path = if file_name(path).contains('.') { path.to_owned() } else { format!("{path}.wad") };
        let elsewhere = WAD_FOLDERS.map(|folder| format!("{folder}{}", file_name(&path)));
        // The search path refuses any name that could lead out of it.
        match [&path].into_iter().chain(&elsewhere).find(|name| files.rank_of(name).is_some()) {
            None => faults.push(AssetError::NotFound(file_name(&path).to_owned())),
            Some(name) if tried.contains(&folder::key(name)) => {}
            Some(name) => {
                tried.push(folder::key(name));
                match files
                    .read(name)
                    .and_then(|file| Wad::parse(file.bytes).map_err(AssetError::format(name)))
                {
                    Ok(wad) => bsp.apply_wad(&wad),
                    Err(fault) => faults.push(fault),
                }
            }
        }
        if !bsp.wants_wads() {
            break;
        }
    }
    if bsp.missing_textures().all(|texture| texture.name.is_empty()) { Vec::new() } else { faults }
}
