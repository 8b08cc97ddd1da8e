//! Saved games. One that loads is played, drawn and saved again.

use temblor_server::SaveSummary;

use crate::Kind;
use crate::studio::{Studio, Trial};

pub const KINDS: &[Kind] = &[Kind { file: "trial.sav", seeds: saves, run: load }];

fn saves(studio: &mut Studio) -> Vec<Vec<u8>> {
    let mut save = |commands: &str| {
        let mut sitting = studio.undamaged(0).start(commands).expect("the arena");
        assert!(sitting.play(), "{}", sitting.host.console.log.text());
        sitting.save().expect("a game that can be saved")
    };
    let (alone, together) = (save("map arena; skyroom 48 0 48"), save("coop 1; maxplayers 2; map arena"));
    // Other engines write no trailer.
    let bare = alone[..bstr::ByteSlice::find(&alone[..], "/*").expect("a trailer")].to_vec();
    vec![alone, together, bare]
}

fn load(trial: Trial<'_>) -> bool {
    if SaveSummary::read(trial.bytes).is_err() {
        return false;
    }
    trial.start("load trial").is_some_and(|mut sitting| sitting.play() && sitting.save().is_some())
}
