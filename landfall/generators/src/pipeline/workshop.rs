//! Other programs run in a temporary folder, so that their logs and leftovers stay out of the repository.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// How much of a failed tool's output is shown.
const LAST_LINES: usize = 40;

/// A program on the PATH.
pub struct Tool {
    pub name: &'static str,
    /// Where to get it.
    pub origin: &'static str,
}

/// A temporary folder laid out like the `landfall` folder.
pub struct Workshop(TempDir);

impl Workshop {
    /// Starts with copies of the files at `paths` under `root`.
    pub fn with_copies(root: &Path, paths: &[String]) -> Result<Self, String> {
        let folder = TempDir::new().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        for path in paths {
            let bytes = fs::read(root.join(path)).map_err(|error| format!("cannot read {path}: {error}"))?;
            super::write(&folder.path().join(path), &bytes)?;
        }
        Ok(Self(folder))
    }

    /// Runs `tool` in the subfolder `folder`. Gives what it printed, or if it fails, its last words.
    pub fn run(&self, folder: &str, tool: &Tool, words: &[&str]) -> Result<String, String> {
        let Tool { name, origin } = tool;
        let folder = self.0.path().join(folder);
        let output = fs::create_dir_all(&folder)
            .and_then(|()| Command::new(name).args(words).current_dir(&folder).output())
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => format!("`{name}` is not on the PATH. It comes from {origin}"),
                _ => format!("`{name}` could not start: {error}"),
            })?;
        let printed = [output.stdout, output.stderr].concat();
        let printed = String::from_utf8_lossy(&printed);
        let lines: Vec<_> = printed.lines().collect();
        if !output.status.success() {
            let last = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
            return Err(format!("`{name} {}` ended with {}:\n{last}", words.join(" "), output.status));
        }
        for warning in lines.iter().filter(|line| line.contains("WARNING")) {
            println!("  {name}: {}", warning.trim());
        }
        Ok(printed.into_owned())
    }

    /// A file that a tool has left.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        fs::read(self.0.path().join(path)).map_err(|error| format!("the tools left no {path}: {error}"))
    }
}
