//! Finding, loading and writing files in real folders.

mod loading;
mod search;
mod writing;

use std::fs;
use std::path::Path;

fn put(root: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
