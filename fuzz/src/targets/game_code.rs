//! Compiled QuakeC, for the server and for a HUD, and the builtins that each may call.

use temblor_builtins::Offer;
use temblor_console::Source;
use temblor_progs::Program;

use crate::arena::calls::{self, CALL};
use crate::studio::{MOD, Studio, Trial};
use crate::{Kind, arena};

pub const KINDS: &[Kind] = &[
    Kind {
        file: "progs.dat",
        seeds: |_| vec![arena::CODE.0.clone()],
        run: |trial| Program::parse(trial.bytes).is_ok() && play(trial, "", ""),
    },
    Kind { file: "progs.lno", seeds: |_| vec![arena::CODE.1.clone()], run: with_lines },
    Kind { file: "server_calls", seeds: call_seeds, run: |trial| call(trial, &temblor_server::OFFER) },
    Kind { file: "client_calls", seeds: call_seeds, run: |trial| call(trial, &temblor_csqc::OFFER) },
];

/// Calls that only change `self`, and leave room for any others.
fn call_seeds(_: &mut Studio) -> Vec<Vec<u8>> {
    let mut call = [0; CALL];
    call[0] = u8::MAX;
    (1..4).map(|count| call.repeat(count)).collect()
}

fn with_lines(trial: Trial<'_>) -> bool {
    trial.studio.game.add_to(MOD, "progs.dat", &arena::CODE.0);
    trial.play("map arena; profile; wait; profile")
}

fn call(trial: Trial<'_>, offer: &Offer) -> bool {
    trial.studio.game.add_to(MOD, "progs.dat", &*calls::CODE);
    let (variable, list) = (trial.file, calls::list(offer, trial.bytes));
    play(trial, variable, &list)
}

/// Plays with a variable of the program's set to `value`, and then prints and saves what has come of it.
fn play(trial: Trial<'_>, variable: &str, value: &str) -> bool {
    let Some(mut sitting) = trial.start(&format!("cl_nocsqc 0; set {variable} 0")) else { return false };
    sitting.host.console.variables.set(variable, value, Source::Launch);
    sitting.run("map arena");
    let went_well = sitting.play();
    sitting.run("edict 1; edictcount");
    sitting.save().is_some() && went_well
}
