//! Packs the `game` folder into a PAK archive: `PACK`, the directory's offset and length, the files, then a
//! directory of 64-byte entries (56-byte name, offset, length).

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

const HEADER_LENGTH: usize = 12;
const NAME_LENGTH: usize = 56;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=game");
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for entry in WalkDir::new("game").sort_by_file_name() {
        let entry = entry?;
        // File managers leave hidden files about.
        if entry.file_type().is_dir() || entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let name = entry.path().strip_prefix("game")?.to_string_lossy().replace('\\', "/");
        if name.len() >= NAME_LENGTH {
            return Err(format!("the name {name} is too long for a PAK archive").into());
        }
        let bytes = fs::read(entry.path())?;
        directory.extend(name.bytes().chain([0; NAME_LENGTH]).take(NAME_LENGTH));
        directory.extend(span(contents.len(), bytes.len()));
        contents.extend(bytes);
    }
    let archive = [b"PACK".to_vec(), span(contents.len(), directory.len()), contents, directory].concat();
    Ok(fs::write(Path::new(&env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join("pak0.pak"), archive)?)
}

/// The offset and length of what starts `after` bytes past the header.
fn span(after: usize, length: usize) -> Vec<u8> {
    [HEADER_LENGTH + after, length].into_iter().flat_map(|number| (number as u32).to_le_bytes()).collect()
}
