//! `temblor fx`: the effect editor, or a contact sheet.

use std::path::Path;
use std::sync::Arc;

use temblor_gfx::RenderDevice;
use temblor_particles::Effect;
use temblor_particles::editor::{self, Cue};

use crate::command_line::FxOptions;
use crate::error::{Error, Result};

pub fn run(options: &FxOptions) -> Result {
    let cue = Cue { play: options.play, amount: options.amount, seed: options.seed.into(), height: None };
    let done = match &options.output {
        None => editor::edit(&options.file, cue),
        Some(output) => sheet(&options.file, cue, output),
    };
    done.map_err(|error| Error::refused(error.to_string()))
}

fn sheet(file: &Path, cue: Cue, output: &Path) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let effect = Arc::new(Effect::open(file)?);
    Ok(editor::contact_sheet(&RenderDevice::headless()?, &effect, cue)?.save(output)?)
}
