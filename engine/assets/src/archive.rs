//! PAK and PK3 archives.

use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use temblor_formats::{pak, refuse_other_archives};
use zip::ZipArchive;

use crate::assets::lock;
use crate::error::{AssetError, Result};

/// The most that one file of a PK3 may unpack to. The largest known map is a quarter of it.
const MAX_UNPACKED: u64 = 2 << 30;
/// A flat picture packs to next to nothing, so up to this size any ratio goes.
const SURELY_UNPACKED: u64 = 128 << 20;
/// Maps shrink to about a fifth, and a zip bomb to a thousandth.
pub(crate) const MOST_EXPANSION: u64 = 100;
const MOST_OVERLAP: u64 = 4;

type Zip = ZipArchive<BufReader<fs::File>>;

#[derive(Debug)]
enum Store {
    Pak(Vec<Range<u64>>),
    BuiltIn(&'static [u8], Vec<Range<u64>>),
    /// The readers that are idle. Each thread takes its own, so that all cores can unpack.
    Zip(Mutex<Vec<Zip>>),
}

/// A PAK or PK3 whose directory has been read.
#[derive(Debug)]
pub struct Archive {
    pub path: PathBuf,
    /// Every entry's name, with forward slashes.
    pub names: Vec<String>,
    by_lower_case_name: FxHashMap<String, Vec<usize>>,
    store: Store,
}

impl Archive {
    /// Opens a zip if its name ends as a PK3's or the rerelease's KPF's does, else a PAK.
    pub fn open(path: &Path) -> Result<Self> {
        let is_zip = path
            .extension()
            .is_some_and(|extension| ["pk3", "kpf"].iter().any(|zip| extension.eq_ignore_ascii_case(zip)));
        let open_pak = |file| read_directory(&file).map(|(names, ranges)| (names, Store::Pak(ranges)));
        Self::new(
            path,
            fs::File::open(path).and_then(|file| if is_zip { open_zip(file) } else { open_pak(file) }),
        )
    }

    /// Opens a PAK in memory. `path` only names it in messages.
    pub(crate) fn built_in(path: &Path, pak: &'static [u8]) -> Result<Self> {
        let directory = read_directory(Cursor::new(pak));
        Self::new(path, directory.map(|(names, ranges)| (names, Store::BuiltIn(pak, ranges))))
    }

    fn new(path: &Path, opened: io::Result<(Vec<String>, Store)>) -> Result<Self> {
        let (names, store) = opened.map_err(AssetError::io(path))?;
        let names: Vec<String> = names.iter().map(|name| name.replace('\\', "/")).collect();
        let mut by_lower_case_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, name) in names.iter().enumerate() {
            by_lower_case_name.entry(name.to_ascii_lowercase()).or_default().push(index);
        }
        Ok(Self { path: path.to_owned(), names, by_lower_case_name, store })
    }

    /// The entry called `name`. An exact match wins a tie.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let entries = self.by_lower_case_name.get(&name.to_ascii_lowercase())?;
        entries.iter().copied().min_by_key(|&entry| self.names[entry] != name)
    }

    /// An entry's bytes, up to `most`.
    pub fn read(&self, entry: usize, most: u64) -> Result<Vec<u8>> {
        self.read_part(entry, 0..most)
    }

    /// As much of `part` as the entry has.
    pub(crate) fn read_part(&self, entry: usize, part: Range<u64>) -> Result<Vec<u8>> {
        let part_of = |range: &Range<u64>| {
            let place = |offset: u64| range.end.min(range.start.saturating_add(offset));
            place(part.start)..place(part.end)
        };
        let open = || fs::File::open(&self.path);
        let bytes = match &self.store {
            Store::Pak(ranges) => open().and_then(|file| read_range(&file, &part_of(&ranges[entry]))),
            Store::BuiltIn(pak, ranges) => read_range(Cursor::new(pak), &part_of(&ranges[entry])),
            Store::Zip(idle) => {
                let zip = lock(idle).pop();
                zip.map_or_else(|| Ok(Zip::new(BufReader::new(open()?))?), Ok).and_then(|mut zip| {
                    let bytes = unpack(&mut zip, entry, part.end);
                    lock(idle).push(zip);
                    bytes.map(|mut bytes| {
                        bytes.drain(..bytes.len().min(part.start as usize));
                        bytes
                    })
                })
            }
        };
        bytes.map_err(AssetError::io(self.path.join(&self.names[entry])))
    }
}

fn read_directory(mut file: impl Read + Seek) -> io::Result<(Vec<String>, Vec<Range<u64>>)> {
    let header = read_range(&mut file, &(0..pak::HEADER_LENGTH as u64))?;
    let length = file.seek(SeekFrom::End(0))?;
    let directory = pak::directory_range(&header, length).map_err(io::Error::other)?;
    let entries = pak::parse_directory(&read_range(file, &directory)?).map_err(io::Error::other)?;
    let whole = entries.iter().filter(|entry| entry.range.end <= length);
    check_overlap(whole.map(|entry| entry.range.end - entry.range.start), length)?;
    Ok(entries.into_iter().map(|entry| (entry.name.to_string(), entry.range)).unzip())
}

/// Entries may share their bytes, but not so as to make a small archive a vast game.
fn check_overlap(stored_sizes: impl Iterator<Item = u64>, archive_length: u64) -> io::Result<()> {
    if stored_sizes.fold(0, u64::saturating_add) > archive_length * MOST_OVERLAP + SURELY_UNPACKED {
        return Err(io::Error::other("its files use the same bytes over and over"));
    }
    Ok(())
}

fn read_range(mut file: impl Read + Seek, range: &Range<u64>) -> io::Result<Vec<u8>> {
    if range.end > file.seek(SeekFrom::End(0))? {
        return Err(io::Error::other("the archive is cut short"));
    }
    let mut bytes = vec![0; (range.end - range.start) as usize];
    file.seek(SeekFrom::Start(range.start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Reads a zip's directory. Another kind of archive under a zip's name is told by its content.
pub(crate) fn read_zip(file: fs::File) -> io::Result<Zip> {
    let mut file = BufReader::new(file);
    refuse_other_archives(file.fill_buf()?).map_err(io::Error::other)?;
    Ok(ZipArchive::new(file)?)
}

fn open_zip(file: fs::File) -> io::Result<(Vec<String>, Store)> {
    let (length, zip) = (file.metadata()?.len(), read_zip(file)?);
    let entries = (0..zip.len()).filter_map(|index| zip.by_index_data(index).ok());
    check_overlap(entries.map(|entry| entry.compressed_size().min(length)), length)?;
    let names = zip.file_names().map(|name| name.map(String::from).unwrap_or_default()).collect();
    Ok((names, Store::Zip(Mutex::new(vec![zip]))))
}

fn unpack(zip: &mut Zip, entry: usize, most: u64) -> io::Result<Vec<u8>> {
    let room = zip.central_directory_start();
    let file = zip.by_index(entry)?;
    let (stated, packed) = (file.size(), file.compressed_size().min(room));
    let limit = packed.saturating_mul(MOST_EXPANSION).clamp(SURELY_UNPACKED, MAX_UNPACKED);
    if stated > limit {
        return Err(io::Error::other(format!(
            "it unpacks to {stated} bytes, and the limit for its size is {limit}"
        )));
    }
    let mut bytes = Vec::new();
    // One byte more, so that the reader meets the end and checks the CRC.
    file.take(most.min(stated + 1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == most.min(stated) {
        Ok(bytes)
    } else {
        Err(io::Error::other("its size is not the stated one"))
    }
}
