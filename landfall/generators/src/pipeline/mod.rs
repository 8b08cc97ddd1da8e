//! Runs named steps, and records what each read and wrote so that a result cannot fall behind its source.

mod record;
#[cfg(test)]
mod tests;
mod workshop;

use std::fs;
use std::path::Path;
use std::time::Instant;

use walkdir::WalkDir;

use record::Record;
pub use workshop::{Tool, Workshop};

/// The files and folders of the game folder that are their own source.
const HAND_WRITTEN: [&str; 4] = ["game/quake.rc", "game/default.cfg", "game/bindlist.lst", "game/effects"];

/// A file that a step has made.
pub struct Output {
    /// Relative to the `landfall` folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Output {
    /// A file beside the game folder, such as `maps/landfall.wad`.
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        Self { path: path.to_owned(), bytes }
    }

    /// A file of the game, by the name that the engine knows it by.
    pub fn game(name: &str, bytes: Vec<u8>) -> Self {
        Self { path: format!("game/{name}"), bytes }
    }
}

type Build = dyn Fn(&Path) -> Result<Vec<Output>, String>;

/// One piece of work.
pub struct Step {
    name: String,
    sources: Vec<String>,
    build: Box<Build>,
}

impl Step {
    /// `sources` are files and folders under the root, which is what `build` is given.
    pub fn new(
        name: &str,
        sources: impl IntoIterator<Item = impl Into<String>>,
        build: impl Fn(&Path) -> Result<Vec<Output>, String> + 'static,
    ) -> Self {
        let sources = sources.into_iter().map(Into::into).collect();
        Self { name: name.to_owned(), sources, build: Box::new(build) }
    }

    /// Both `maps` and `maps/start` name the step `maps/start`.
    fn answers_to(&self, name: &str) -> bool {
        Path::new(&self.name).starts_with(name)
    }

    fn source_files(&self, root: &Path) -> Vec<String> {
        self.sources.iter().flat_map(|source| files_under(root, source)).collect()
    }

    /// Why it must run again, if it must.
    fn staleness(&self, root: &Path) -> Option<String> {
        let Some(recorded) = Record::load(root, &self.name) else {
            return Some(format!("hashes/{}.txt is missing or damaged", self.name));
        };
        let present = Record::default()
            .with_sources(root, self.source_files(root))
            .with_results(root, recorded.results().map(str::to_owned));
        recorded.first_difference(&present).map(|path| format!("{path} has changed"))
    }

    fn run(&self, root: &Path) -> Result<(), String> {
        // Hashed first, so that an edit made during a long build leaves the step stale.
        let record = Record::default().with_sources(root, self.source_files(root));
        let outputs = (self.build)(root)?;
        for old in Record::load(root, &self.name).unwrap_or_default().results() {
            if outputs.iter().all(|output| output.path != old) && root.join(old).exists() {
                fs::remove_file(root.join(old)).map_err(|error| format!("cannot remove {old}: {error}"))?;
            }
        }
        for output in &outputs {
            write(&root.join(&output.path), &output.bytes)?;
        }
        record.with_results(root, outputs.into_iter().map(|output| output.path)).save(root, &self.name)
    }
}

/// Runs the steps that `names` name, or with no names, those that are stale.
pub fn run(root: &Path, steps: &[Step], names: &[String]) -> Result<(), String> {
    if let Some(unknown) = names.iter().find(|name| !steps.iter().any(|step| step.answers_to(name))) {
        let known: Vec<_> = steps.iter().map(|step| step.name.as_str()).collect();
        return Err(format!("There is no step `{unknown}`. The steps are: {}.", known.join(", ")));
    }
    for step in steps {
        let reason = match names {
            [] => step.staleness(root),
            _ => names.iter().any(|name| step.answers_to(name)).then(|| "as asked".to_owned()),
        };
        let Some(reason) = reason else { continue };
        println!("{}: {reason}", step.name);
        let started = Instant::now();
        step.run(root).map_err(|error| format!("The step `{}` failed: {error}", step.name))?;
        println!("{}: made in {:.1} s", step.name, started.elapsed().as_secs_f32());
    }
    if names.is_empty() {
        println!("Landfall is up to date.");
    }
    Ok(())
}

/// Every stale step, and every file of the game that no step made, each with its remedy. Needs no tools.
pub fn problems(root: &Path, steps: &[Step]) -> Vec<String> {
    let mut problems = Vec::new();
    let mut strays = files_under(root, "game");
    strays.retain(|path| !HAND_WRITTEN.iter().any(|own| Path::new(path).starts_with(own)));
    for step in steps {
        let remedy = |reason| format!("{reason}: run `cargo xtask assets {}`", step.name);
        problems.extend(step.staleness(root).map(remedy));
        let record = Record::load(root, &step.name).unwrap_or_default();
        strays.retain(|path| record.results().all(|result| result != path));
    }
    problems.extend(strays.iter().map(|path| format!("no step makes {path}: remove it")));
    problems
}

/// The files at or below `path` that are not hidden, in order, as `/`-separated paths from `root`.
pub fn files_under(root: &Path, path: &str) -> Vec<String> {
    let entries = WalkDir::new(root.join(path)).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| {
            !entry.file_type().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".")
        })
        .filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/")))
        .collect()
}

/// Makes the folder too. A file that is already right keeps its date, so that cargo rebuilds nothing.
fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, bytes))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}
