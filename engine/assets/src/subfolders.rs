//! Listing a directory of the game together with those below it.

use crate::SearchPath;
use crate::location::Location;

/// A link may lead in a circle.
const MOST_DEPTH: usize = 4;

impl SearchPath {
    /// As [`list`](Self::list), and then the names in its subfolders, each with its path from `directory`.
    pub fn list_below(&self, directory: &str, extension: &str) -> Vec<String> {
        self.list_to_depth(directory, extension, MOST_DEPTH)
    }

    fn list_to_depth(&self, directory: &str, extension: &str, depth: usize) -> Vec<String> {
        let mut names = self.list(directory, extension);
        if depth == 0 {
            return names;
        }
        let mut folders = self.folders_in(directory);
        for (_, name, location) in self.files_in(directory) {
            if matches!(location, Location::Loose(path) if path.is_file()) {
                folders.remove(&name.to_ascii_lowercase());
            }
        }
        let mut folders = Vec::from_iter(folders);
        folders.sort();
        for folder in folders {
            let inner = self.list_to_depth(&format!("{directory}/{folder}"), extension, depth - 1);
            names.extend(inner.into_iter().map(|name| format!("{folder}/{name}")));
        }
        names
    }
}
