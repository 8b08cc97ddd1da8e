//! Effect files, `effectinfo.txt` and post effects.

use temblor_effects::{Reading, effectinfo};

use super::{Outcome, Report, Subject, extension, file_name};

pub fn is_info(name: &str) -> bool {
    file_name(name).strip_suffix(effectinfo::FILE).is_some_and(|map| map.is_empty() || map.ends_with('_'))
}

/// The report has the file's name already.
fn without_name(fault: &str, name: &str) -> String {
    match fault.strip_prefix(name).and_then(|rest| rest.strip_prefix(':')) {
        Some(cause) if cause.starts_with(' ') => cause.trim_start().into(),
        Some(line_and_cause) => format!("line {line_and_cause}"),
        None => fault.into(),
    }
}

pub fn effect(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let effect = Reading::new(&file.game.files).effect(file.name, file.bytes);
    let effect = effect.map_err(|fault| without_name(&fault, file.name))?;
    report.format = "TOML".into();
    report.fact("emitters", effect.emitters.len());
    report.fact("beams", effect.beams.len());
    report.fact("lights", effect.lights.len());
    report.fact("decals", effect.decals.len());
    report.seconds(effect.duration().into());
    Ok(())
}

pub fn info(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let mut faults = Vec::new();
    let effects = effectinfo::read(&mut Reading::new(&file.game.files), file.name, file.bytes, &mut faults);
    let effects = effects.map_err(|fault| without_name(&fault, file.name))?;
    report.format = "effectinfo".into();
    report.fact("effects", effects.len());
    report.fact("emitters", effects.values().map(|effect| effect.emitters.len()).sum::<usize>());
    report.warnings.extend(faults.iter().map(|fault| without_name(fault, file.name)));
    Ok(())
}

pub fn post_effect(file: &Subject<'_>, report: &mut Report) -> Outcome {
    report.format = extension(file.name).to_uppercase();
    let checked = temblor_render::check_post_effect(file.game, file.name, file.bytes);
    Ok(checked.map_err(|fault| without_name(&fault, file.name))?)
}
