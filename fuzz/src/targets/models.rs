//! MDL, IQM, MD5 and MD3, and the text files beside them. One that loads is animated and drawn.

use temblor_formats::{Mdl, MeshModel};

use super::texts;
use crate::Kind;
use crate::arena::art::{arm, md3, mdl};
use crate::studio::Trial;

const SHOW_IQM: &str = "set exhibit progs/arm.iqm; map arena";

pub const KINDS: &[Kind] = &[
    Kind { file: "progs/thing.mdl", seeds: |_| [vec![mdl()], meshes()].concat(), run: show },
    // It stands in for the MDL.
    Kind { file: "progs/thing.iqm", seeds: |_| vec![arm().iqm(2), md3()], run: show },
    Kind {
        file: "progs/arm.md5anim",
        seeds: |_| vec![arm().md5_animation().into()],
        run: |trial| is_model(&trial) && trial.play("set exhibit progs/arm.md5mesh; map arena"),
    },
    Kind {
        file: "progs/arm.iqm.framegroups",
        seeds: |_| texts(&["0 2 10 1 wave\n1 1 5 0\n"]),
        run: beside_iqm,
    },
    Kind {
        file: "progs/arm.iqm.animations",
        seeds: |_| texts(&["arm.md5anim\n\"arm.iqm\"\n"]),
        run: beside_iqm,
    },
    Kind {
        file: "progs/arm.iqm_0.skin",
        seeds: |_| texts(&["sleeve,progs/sleeve.tga\nreplace \"sleeve\" \"common/nodraw\"\n"]),
        run: beside_iqm,
    },
];

fn meshes() -> Vec<Vec<u8>> {
    vec![arm().iqm(1), arm().color([200, 100, 50, 255]).iqm(2), arm().md5_mesh().into(), md3()]
}

fn is_model(trial: &Trial<'_>) -> bool {
    Mdl::parse(trial.bytes).is_ok() || MeshModel::parse(trial.bytes).is_ok()
}

fn show(trial: Trial<'_>) -> bool {
    is_model(&trial) && trial.play("map arena")
}

fn beside_iqm(trial: Trial<'_>) -> bool {
    trial.play(SHOW_IQM)
}
