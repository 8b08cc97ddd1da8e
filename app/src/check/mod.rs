//! `temblor check`: reads files as the engine would, and says what they are and what is wrong with them.

mod art;
mod code;
mod companions;
mod effects;
mod entities;
mod limits;
mod maps;
mod models;
mod recordings;
mod report;
mod sounds;
mod survey;

use std::sync::OnceLock;

use temblor_assets::discovery::Environment;
use temblor_assets::{AssetError, Assets, ImageKind};
use temblor_progs::Program;

use self::report::Report;
use self::survey::Survey;
use crate::command_line::CheckOptions;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::{CommandLine, terminal};

/// Why a file cannot be used, without its name.
type Fault = Box<dyn std::error::Error + Send + Sync>;
type Outcome = std::result::Result<(), Fault>;
type Checker = fn(&Subject<'_>, &mut Report) -> Outcome;

/// A file to check.
struct Subject<'a> {
    /// Its name in `game`.
    name: &'a str,
    bytes: &'a [u8],
    /// Where the files that it names are sought.
    game: &'a Assets,
    /// That game's, which is read once for all its maps.
    code: &'a OnceLock<Option<Program>>,
}

impl Subject<'_> {
    fn game_code(&self) -> Option<&Program> {
        self.code.get_or_init(|| Program::parse(&self.game.read("progs.dat").ok()?).ok()).as_ref()
    }

    /// Reports those of `files`, each a kind and a name, that its game has not.
    fn seek(&self, files: impl IntoIterator<Item = (&'static str, String)>, report: &mut Report) {
        let absent = files.into_iter().filter(|(_, name)| self.game.files.rank_of(name).is_none());
        absent.for_each(|(what, name)| report.lacks(what, name));
    }
}

/// What the file `name` is, and what checks it.
fn kind_of(name: &str) -> Option<(&'static str, Checker)> {
    Some(match extension(name).as_str() {
        "bsp" => ("map", maps::map),
        "lit" => ("light", companions::light),
        "vis" => ("visibility", companions::visibility),
        "ent" => ("entities", companions::entities),
        "rtlights" => ("lights", companions::rt_lights),
        "pts" => ("leak", companions::leak),
        "mdl" | "iqm" | "md3" | "md5mesh" | "md5anim" => ("model", models::any),
        "spr" | "spr32" => ("sprite", models::any),
        "lmp" => ("picture", art::picture),
        "wad" => ("wad", art::wad),
        "wav" if !name.to_ascii_lowercase().starts_with("music/") => ("sound", sounds::sound),
        "wav" | "ogg" | "mp3" | "flac" => ("music", sounds::music),
        "dem" => ("demo", recordings::demo),
        "sav" => ("save", recordings::save),
        "dat" if matches!(file_name(name).as_str(), "progs.dat" | "csprogs.dat") => ("code", code::program),
        "toml" if is_in(temblor_effects::FOLDER, name) => ("effect", effects::effect),
        "toml" | "wgsl" if is_in(temblor_render::POSTFX_FOLDER, name) => ("postfx", effects::post_effect),
        "txt" if effects::is_info(name) => ("effects", effects::info),
        other if ImageKind::EXTENSIONS.contains(&other) => ("image", art::image),
        _ => return None,
    })
}

fn is_in(folder: &str, name: &str) -> bool {
    name.rsplit('/').nth(1).is_some_and(|own| own.eq_ignore_ascii_case(folder))
}

/// Less its folder, in lower case.
fn file_name(name: &str) -> String {
    name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase()
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// The cause alone, as the report has the file's name.
fn cause(error: AssetError) -> Fault {
    match error {
        AssetError::Io { source, .. } => source.into(),
        AssetError::Format { source, .. } => source.into(),
        AssetError::Image { source, .. } => source,
        other => other.into(),
    }
}

pub fn run(line: &CommandLine, options: &CheckOptions) -> Result {
    let mut survey = Survey::new(Library::new(line, Environment::of_this_machine())?)?;
    let mut reports = Vec::new();
    for path in &options.files {
        let report = survey.check(path);
        if !options.json {
            terminal::print(&report.text())?;
        }
        reports.push(report);
    }
    if options.json {
        terminal::print(&report::json(&reports))?;
    }
    let mut faults = reports.iter().flat_map(Report::faults);
    let Some(first) = faults.next() else { return Ok(()) };
    Err(Error::refused(match faults.count() {
        0 => first,
        more => format!("{first}\nand {more} more cannot be used"),
    }))
}
