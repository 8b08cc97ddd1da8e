//! Compiled QuakeC.

use temblor_progs::Program;

use super::{Outcome, Report, Subject, file_name};

pub fn program(file: &Subject<'_>, report: &mut Report) -> Outcome {
    let (program, offer) = if file_name(file.name) == "csprogs.dat" {
        report.format = "client QuakeC".into();
        (temblor_csqc::parse(file.bytes)?, &temblor_csqc::OFFER)
    } else {
        report.format = "server QuakeC".into();
        let mut program = Program::parse(file.bytes)?;
        temblor_server::bind(&mut program);
        (program, &temblor_server::OFFER)
    };
    let counts = program.counts();
    report.fact("functions", counts.functions);
    report.fact("statements", counts.statements);
    report.fact("global_words", counts.global_words);
    report.fact("edict_words", counts.edict_words);
    let mut lacking = offer.lacking(&program);
    // One program may hold both the server's code and the HUD's.
    if let Ok(hud) = temblor_csqc::parse(file.bytes) {
        let lacking_there = temblor_csqc::OFFER.lacking(&hud);
        lacking.retain(|builtin| lacking_there.contains(builtin));
    }
    // Mods ask for an extension before they call its builtins, so this is no fault.
    lacking.iter().for_each(|(number, name)| report.lacks("builtins", format_args!("{name} #{number}")));
    Ok(())
}
