//! What Landfall is made from. Paths are relative to the `landfall` folder.

use std::path::{Path, PathBuf};

use crate::pipeline::{Output, Step, files_under};
use crate::{demos, maps, models, palette, pictures, qc, sky, sounds, textures};

/// The modules that every painting step uses.
const PAINTING: [&str; 4] = ["palette.rs", "image.rs", "noise.rs", "files.rs"];

/// The `landfall` folder.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// Every step, each after those whose results it reads.
pub fn all(root: &Path) -> Vec<Step> {
    let painted = |name, generate| generated(name, &[&[name][..], &PAINTING].concat(), generate);
    let mut steps = vec![
        generated("palette", &["palette.rs"], || {
            vec![Output::game("gfx/palette.lmp", palette::COLORS.concat())]
        }),
        painted("textures", textures::generate),
        painted("sky", sky::generate),
        painted("pictures", pictures::generate),
        painted("models", models::generate),
        generated("sounds", &["sounds", "files.rs"], sounds::generate),
        Step::new("qc", ["qc", "generators/src/qc.rs"], qc::compile),
    ];
    steps.extend(map_steps(root));
    steps.push(Step::new("demo", demos::SOURCES, demos::record));
    steps
}

/// A step that needs only this crate's `modules`.
fn generated(name: &str, modules: &[&str], generate: fn() -> Vec<Output>) -> Step {
    Step::new(name, modules.iter().map(|module| format!("generators/src/{module}")), move |_| Ok(generate()))
}

/// `maps/NAME` for each `maps/NAME.map`. An editor's backups, in folders below, are left alone.
fn map_steps(root: &Path) -> Vec<Step> {
    let files = files_under(root, "maps");
    let names = files.iter().filter_map(|path| path.strip_prefix("maps/")?.strip_suffix(".map"));
    let step = |name: &str| {
        let sources = [&format!("maps/{name}.map"), maps::WAD, "generators/src/maps.rs"];
        let owned_name = name.to_owned();
        Step::new(&format!("maps/{name}"), sources, move |root| maps::compile(root, &owned_name))
    };
    names.filter(|name| !name.contains('/')).map(step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline;

    #[test]
    fn every_result_is_up_to_date_with_its_sources() {
        let problems = pipeline::problems(&root(), &all(&root()));
        assert!(problems.is_empty(), "\n{}", problems.join("\n"));
    }
}
