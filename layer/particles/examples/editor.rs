//! The effect editor as a program of its own.
//!
//!     editor FILE [SHEET.png]
//!
//! With a second name it opens no window, and writes a contact sheet there.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use temblor_particles::Effect;
use temblor_particles::editor::{Cue, contact_sheet, edit};
use temblor_particles::gfx::RenderDevice;

fn run(paths: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    match paths {
        [file] => edit(file, Cue::default()),
        [file, sheet] if sheet.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) => {
            let effect = Effect::open(file)?.into();
            Ok(contact_sheet(&RenderDevice::headless()?, &effect, Cue::default())?.save(sheet)?)
        }
        _ => Err("usage: editor FILE [SHEET.png]".into()),
    }
}

fn main() -> ExitCode {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    run(&paths).inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
