//! The effects that every game has.

use std::sync::{Arc, LazyLock};

use temblor_particles::Effect;

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../files/", $name, ".toml")))),*] };
}

const FILES: &[(&str, &str)] = &files! {
    "s_explod.spr" "svc_particle" "te_blood" "te_explosion" "te_explosion2" "te_gunshot" "te_knightspike"
    "te_lavasplash" "te_lightning1" "te_lightning2" "te_lightning3" "te_spike" "te_superspike" "te_tarexplosion"
    "te_teleport" "te_wizspike" "tr_blood" "tr_grenade" "tr_knightspike" "tr_rocket" "tr_slightblood"
    "tr_vorespike" "tr_wizspike"
};

pub static EFFECTS: LazyLock<Vec<(&str, Arc<Effect>)>> = LazyLock::new(|| {
    let parse = |name, text| Effect::parse(name, text, |_| Err("it can only use built-in sprites".into()));
    FILES.iter().map(|&(name, text)| (name, Arc::new(parse(name, text).expect("a sound file")))).collect()
});

/// The file of the built-in effect `name`.
pub fn text(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}

#[test]
fn every_file_is_listed_and_sound() {
    let on_disk = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/files")).unwrap();
    assert_eq!(on_disk.count(), EFFECTS.len());
    assert!(EFFECTS.iter().all(|(_, effect)| (0.1..4.0).contains(&effect.duration())));
}
