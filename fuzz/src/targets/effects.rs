//! Effect files, `effectinfo.txt` and post effects. One that loads is played and drawn.

use std::fs;

use temblor_effects::Reading;

use super::texts;
use crate::Kind;
use crate::arena::art::picture;
use crate::studio::{MOD, Studio, Trial};

/// The folders of the project's own effects.
const OWN: [&str; 2] = ["../engine/effects/files", "../landfall/game/effects"];

const INFO: &str = "effect trial\ntype smoke\ncount 4\ntex 0 8\nsize 3 5\nsizeincrease 8\nalpha 64 128 100\n\
    color 0x101010 0x202020\ntime 1 2\ngravity 0.5\nbounce 1.5\nairfriction 2\noriginjitter 4 4 4\n\
    velocityjitter 60 60 60\nrotate 0 360 -30 30\nlightradius 200\nlightradiusfade 400\nlightcolor 4 2 0.5\n\
    effect trial\ntype blood\ntrailspacing 8\nstaintex 16 24\nstainsize 2 4\nstainalpha 1 1\nvelocitymultiplier 1\n\
    effect trial\ntype spark\ncountabsolute 3\nstretchfactor 2\nrelativevelocityoffset 90 0 0\nnotunderwater\n\
    effect trial\ntype beam\ncountabsolute 1\ntex 60 60\neffect trial\ntype decal\ncountabsolute 1\nsize 8 8\n";

const CHAIN: &str = "format = 1\nhud = true\n[targets.small]\nheight = 24\nkeep = true\n\
    [targets.half]\nscale = 0.5\nfloat = true\n[targets.fixed]\nsize = [16, 8]\n\
    [[pass]]\neffect = \"glow\"\nvalues = { threshold = 0.5, radius = 10, strength = \"gamma\" }\n\
    [[pass]]\neffect = \"blur\"\ntarget = \"small\"\nvalues = { radius = 2 }\n\
    [[pass]]\neffect = \"grade\"\ntarget = \"half\"\nvalues = { tint = [1, 0.5, 1], gamma = 2 }\n\
    [[pass]]\neffect = \"copy\"\nsource = \"small\"\ntarget = \"fixed\"\nblend = \"add\"\n\
    [[pass]]\neffect = \"palette\"\nsource = \"half\"\nvalues = { grain = 2, dither = 1 }\n";

const SHADER: &str = "struct Params { time: f32, steps: array<vec4f, 2>, count: u32 }\nvar<uniform> params: Params;\n\
    var palette: texture_2d<f32>;\n// A comment\nfn shade(in: Pixel) -> vec4f {\n\
    return source(in.uv + vec2f(0.01 * sin(params.time * 3.0), 0.0)) + textureLoad(palette, vec2(3, 0), 0);\n}\n";

pub const KINDS: &[Kind] = &[
    Kind { file: "effects/trial.toml", seeds: own_effects, run: |trial| is_effect(&trial) && watch(trial) },
    Kind { file: "effectinfo.txt", seeds: |_| texts(&[INFO]), run: watch },
    Kind {
        file: "particles/particlefont.txt",
        seeds: |_| texts(&["0 0 0 0.5 0.5\n60 0.5 0 1 1 particles/particlefont.tga\n16 progs/sleeve.tga\n"]),
        run: |trial| {
            let game = &trial.studio.game;
            game.add_to(MOD, "effectinfo.txt", INFO).add_to(
                MOD,
                "particles/particlefont.tga",
                picture().tga(),
            );
            watch(trial)
        },
    },
    Kind { file: "postfx/trial.toml", seeds: |_| texts(&[CHAIN]), run: filter },
    Kind { file: "postfx/trial.wgsl", seeds: |_| texts(&[SHADER]), run: filter },
];

fn own_effects(_: &mut Studio) -> Vec<Vec<u8>> {
    let folders = OWN.map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).expect("the project's effects"));
    let mut files: Vec<Vec<u8>> =
        entries.map(|entry| entry.and_then(|entry| fs::read(entry.path())).expect("an effect")).collect();
    files.sort();
    files
}

fn is_effect(trial: &Trial<'_>) -> bool {
    Reading::new(&trial.assets().expect("the arena").files).effect(trial.file, trial.bytes).is_ok()
}

/// The arena plays the effect `trial` at a point, along a line and behind an entity.
fn watch(trial: Trial<'_>) -> bool {
    let file = trial.file;
    trial.start("r_effects 1; map arena; effect trial").is_some_and(|mut sitting| {
        // Long enough for particles to land and die.
        sitting.play()
            && {
                sitting.run("host_timescale 8");
                sitting.play()
            }
            && !sitting.has_printed(file)
    })
}

fn filter(trial: Trial<'_>) -> bool {
    let Some(mut sitting) = trial.start("r_postfx trial") else { return false };
    sitting.frame();
    if sitting.has_printed("r_postfx:") {
        return false;
    }
    sitting.run("map arena");
    sitting.play() && !sitting.has_printed("r_postfx:")
}
