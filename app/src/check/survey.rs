//! Finds the files under a path and the game that each belongs to, and checks them on all cores.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use serde_json::json;
use temblor_assets::discovery::mod_kind;
use temblor_assets::{Archive, Assets, Downloads, has_bare_maps, is_archive};
use temblor_progs::Program;
use walkdir::WalkDir;

use super::{Fault, Outcome, Report, Subject, cause, extension, kind_of, limits};
use crate::error::Result;
use crate::library::{self, Library, Selection};

pub struct Survey {
    library: Library,
    /// What the command line names, or else what would be played.
    present: Selection,
    /// By the folder or archive that each was opened for.
    games: HashMap<PathBuf, Arc<Game>>,
    fallback: Arc<Game>,
    /// For each folder that holds a file: the game folder that it is in, and whether it is one with bare maps.
    homes: HashMap<PathBuf, (PathBuf, bool)>,
}

struct Game {
    assets: Assets,
    code: OnceLock<Option<Program>>,
    description: String,
}

/// A file that is still to be read.
struct Job<'a> {
    shown: String,
    /// In its game.
    name: String,
    game: Arc<Game>,
    read: Box<dyn Fn() -> std::result::Result<Vec<u8>, Fault> + Sync + 'a>,
}

impl Game {
    fn open(library: &Library, selection: &Selection) -> Result<Arc<Self>> {
        let assets = library.open(selection)?;
        // Damaged archives get reports of their own.
        assets.take_warnings();
        let mods = selection.mods.iter().map(|name| format!(", with {name}"));
        let description = library::describe(&selection.game) + &mods.collect::<String>();
        Ok(Arc::new(Self { assets, code: OnceLock::new(), description }))
    }
}

impl Survey {
    pub fn new(mut library: Library) -> Result<Self> {
        let present = library.first_choice(&library.search().games, false)?;
        Ok(Self {
            fallback: Game::open(&library, &present)?,
            library,
            present,
            games: HashMap::new(),
            homes: HashMap::new(),
        })
    }

    pub fn check(&mut self, path: &Path) -> Report {
        self.check_as(path, path.display().to_string())
    }

    fn check_as(&mut self, path: &Path, shown: String) -> Report {
        let mut report = Report::new(shown.clone(), "file");
        let outcome = match (fs::metadata(path), extension(&path.to_string_lossy()).as_str()) {
            (Err(fault), _) => Err(fault.into()),
            (Ok(found), _) if found.is_dir() => {
                report.kind = "folder";
                self.folder(path, &mut report)
            }
            (Ok(found), _) if !found.is_file() => Err("it is neither a file nor a folder".into()),
            (_, "pak" | "pk3") => self.archive(path, &mut report),
            (_, "zip") => self.zip(path, &mut report),
            (_, "map") => Err("it is a map's source: compile it with qbsp, and check the .bsp".into()),
            _ => {
                let job = self.loose(path, shown);
                return job
                    .run()
                    .unwrap_or_else(|| Report::refused(job.shown, "Temblor reads no such kind of file"));
            }
        };
        report.fault = outcome.err().map(|fault| fault.to_string());
        report
    }

    fn folder(&mut self, folder: &Path, report: &mut Report) -> Outcome {
        let (mut jobs, mut archives) = (Vec::new(), Vec::new());
        let is_seen = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in
            WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_seen)
        {
            match entry {
                Err(fault) => report.warnings.push(fault.to_string()),
                Ok(entry) if entry.file_type().is_file() => {
                    let inside = entry.path().strip_prefix(folder)?;
                    let shown = Path::new(&report.path).join(inside).display().to_string();
                    match extension(&shown).as_str() {
                        "pak" | "pk3" => archives.push(self.check_as(entry.path(), shown)),
                        _ => jobs.push(self.loose(entry.path(), shown)),
                    }
                }
                Ok(_) => {}
            }
        }
        report.fact("files", jobs.len() + archives.len());
        report.members = archives;
        add_members(&jobs, report);
        if report.members.is_empty() {
            Err("it has no file of a kind that Temblor reads".into())
        } else {
            Ok(())
        }
    }

    fn archive(&mut self, path: &Path, report: &mut Report) -> Outcome {
        (report.kind, report.format) = ("archive", extension(&report.path).to_uppercase());
        let archive = Archive::open(path).map_err(cause)?;
        let path = real(path);
        // The archives of a game folder are one whole.
        let is_part = is_archive(&path.file_name().unwrap_or_default().to_string_lossy());
        let game = self.game_for(path.parent().filter(|_| is_part).unwrap_or(&path));
        let archive = &archive;
        let job = |(entry, name): (usize, &String)| Job {
            shown: format!("{}/{name}", report.path),
            name: name.clone(),
            game: game.clone(),
            read: Box::new(move || archive.read(entry, u64::MAX).map_err(cause)),
        };
        let jobs: Vec<_> =
            archive.names.iter().enumerate().filter(|(_, name)| !name.ends_with('/')).map(job).collect();
        match report.format.as_str() {
            "PAK" => report.count(limits::PAK_FILES, jobs.len()),
            _ => report.fact(limits::PAK_FILES.name, jobs.len()),
        }
        add_members(&jobs, report);
        Ok(())
    }

    /// A download is unpacked as it would be for playing, but into a temporary folder.
    fn zip(&mut self, path: &Path, report: &mut Report) -> Outcome {
        (report.kind, report.format) = ("archive", "ZIP".into());
        let place = tempfile::tempdir()?;
        let downloads = Downloads::new(place.path());
        let unpacked = downloads.unpack(path).map_err(cause)?;
        report.warnings.extend(unpacked.left_out.iter().map(|folder| format!("{folder} would be left out")));
        let only = downloads.game_folder(&unpacked.name).filter(|_| unpacked.siblings.is_empty());
        self.folder(&only.unwrap_or_else(|| place.path().join(&unpacked.name)), report)
    }

    fn loose(&mut self, path: &Path, shown: String) -> Job<'static> {
        let path = real(path);
        let parent = path.parent().unwrap_or(&path);
        let home = || {
            let kind_goes_by_folder = [temblor_effects::FOLDER, temblor_render::POSTFX_FOLDER]
                .iter()
                .any(|own| parent.ends_with(own));
            let nearest = parent.parent().filter(|_| kind_goes_by_folder).unwrap_or(parent);
            let folder = parent.ancestors().find(|folder| mod_kind(folder).is_some()).unwrap_or(nearest);
            (folder.to_owned(), folder == parent && has_bare_maps(folder))
        };
        let (folder, has_bare_maps) = self.homes.entry(parent.to_owned()).or_insert_with(home).clone();
        let mut name = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let is_of_map =
            matches!(extension(&name).as_str(), "bsp" | "lit" | "vis" | "ent" | "pts" | "rtlights");
        if is_of_map && has_bare_maps {
            name.insert_str(0, "maps/");
        }
        Job { shown, name, game: self.game_for(&folder), read: Box::new(move || Ok(fs::read(&path)?)) }
    }

    fn game_for(&mut self, path: &Path) -> Arc<Game> {
        let Self { library, present, games, fallback, .. } = self;
        let open = || {
            let selection = library.around(path, present);
            Game::open(library, &selection).unwrap_or_else(|_| fallback.clone())
        };
        games.entry(path.to_owned()).or_insert_with(open).clone()
    }
}

/// `path` from the root. Links are kept, as a mod behind one belongs to the game that the link is in.
fn real(path: &Path) -> PathBuf {
    let climbs = path.components().any(|part| part == std::path::Component::ParentDir);
    (if climbs { path.canonicalize() } else { std::path::absolute(path) }).unwrap_or_else(|_| path.to_owned())
}

fn add_members(jobs: &[Job<'_>], report: &mut Report) {
    let apart: Vec<_> = jobs.par_iter().map(|job| (!job.may_warn()).then(|| job.run())).collect();
    report.members.extend(jobs.iter().zip(apart).filter_map(|(job, done)| done.unwrap_or_else(|| job.run())));
    let mut kinds = BTreeMap::<_, usize>::new();
    report.members.iter().for_each(|member| *kinds.entry(member.kind).or_default() += 1);
    report.fact("checked", json!(kinds));
}

impl Job<'_> {
    /// Whether its game may have warnings about it. A game has one list of those, so such files take turns.
    fn may_warn(&self) -> bool {
        kind_of(&self.name).is_some_and(|(kind, _)| matches!(kind, "map" | "entities" | "model" | "sprite"))
    }

    /// Gives nothing for a kind of file that is not read.
    fn run(&self) -> Option<Report> {
        let (kind, checker) = kind_of(&self.name)?;
        let (mut report, game) = (Report::new(self.shown.clone(), kind), &self.game.assets);
        let (name, code) = (&self.name, &self.game.code);
        let outcome = (self.read)()
            .and_then(|bytes| checker(&Subject { name, bytes: &bytes, game, code }, &mut report));
        report.fault = outcome.err().map(|fault| fault.to_string());
        if self.may_warn() {
            report.warnings.extend(game.take_warnings());
            game.forget_unused();
        }
        if matches!(report.kind, "map" | "entities" | "demo" | "save") {
            report.fact("game", self.game.description.clone());
        }
        Some(report)
    }
}
