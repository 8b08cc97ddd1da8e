//! The licences of the crates that are linked into the game. Most ask to travel with it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use crate::workspace::{about, cargo};

/// One of these is in the name of such a file.
const FILE_WORDS: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// A list of the crates, then each distinct text once, under the crates that it came from.
pub fn gather() -> Result<String, String> {
    let linked = cargo("tree --package temblor --edges normal,no-proc-macro --prefix none").read()?;
    let metadata = cargo("metadata --format-version 1 --filter-platform host-tuple").read()?;
    let metadata: Value =
        serde_json::from_str(&metadata).map_err(|error| format!("cargo metadata: {error}"))?;

    let mut notices =
        String::from("Temblor includes these libraries, unchanged. Each line ends with its source.\n\n");
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| package[key].as_str().unwrap_or(""));
        let title = format!("{name} v{version}");
        let is_linked = linked.lines().any(|line| line.trim_end_matches(" (*)") == title);
        // The workspace's own crates have their folder after the version, and so are left out.
        if is_linked {
            notices += &format!("{title}: {licence}, https://crates.io/crates/{name}/{version}\n");
            for text in licence_texts(&Path::new(manifest).with_file_name(""))? {
                texts.entry(text).or_default().push(title.clone());
            }
        }
    }
    for (text, titles) in texts {
        let rule = "=".repeat(79);
        notices += &format!("\n{rule}\n{}\n{rule}\n\n{text}\n", titles.join("\n"));
    }
    Ok(notices)
}

/// From the whole crate, as code and fonts that it bundles have their own.
fn licence_texts(folder: &Path) -> Result<Vec<String>, String> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.map_err(about(folder))?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.file_type().is_file() && FILE_WORDS.iter().any(|word| name.contains(word)) {
            let bytes = fs::read(entry.path()).map_err(about(entry.path()))?;
            texts.push(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").trim_end().to_owned());
        }
    }
    texts.sort();
    texts.dedup();
    Ok(texts)
}
