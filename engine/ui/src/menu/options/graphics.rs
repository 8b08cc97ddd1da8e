//! The options for how the game looks: the preset, each of its parts, and what no preset decides.

use temblor_console::Source;
use temblor_scene::look::PARTS;

use super::control::Control::{Action, Choice, Part};
use super::control::Words;
use super::row::{OFF_OR_ON, Row, heading, row, slider, switch, visual};
use crate::Host;
use crate::menu::Reply;

const PRESETS: Words = &[("classic", "Classic"), ("enhanced", "Enhanced"), ("realtime", "Realtime")];
const STRENGTHS: Words = &[("0", "Off"), ("0.5", "Weak"), ("1", "On"), ("1.5", "Strong")];
const MODEL_LIGHT: Words = &[("0", "Vertex"), ("1", "Pixel")];
const SHADOWS: Words = &[("0", "Off"), ("1", "Flat"), ("2", "Full")];
const EFFECTS: Words = &[("0", "Classic"), ("1", "Enhanced")];
const TRANSPARENCY: Words = &[("0", "Sorted"), ("1", "Blended")];
const TEXTURES: Words = &[("GL_NEAREST_MIPMAP_LINEAR", "Crisp"), ("GL_LINEAR_MIPMAP_LINEAR", "Smooth")];
const ANISOTROPY: Words =
    &[("0", "Auto"), ("1", "Off"), ("2", "2x"), ("4", "4x"), ("8", "8x"), ("16", "16x")];
const PARTICLES: Words = &[("0", "Off"), ("1", "Round"), ("2", "Square")];
const ANIMATION: Words = &[("0", "Stepped"), ("1", "Smooth")];
const COLORS: Words = &[("", "True colour"), ("palette", "256 colours")];

pub fn rows() -> Vec<Row> {
    vec![
        visual(
            "Preset",
            Choice("r_preset", PRESETS),
            "Classic is Quake's look, Enhanced adds effects, and Realtime also relights the map.",
        ),
        heading("Parts of the preset"),
        visual(
            "Corner shade",
            Part("r_ssao", STRENGTHS),
            "Ambient occlusion: corners and creases are darker.",
        ),
        visual(
            "Glow",
            Part("r_glow", STRENGTHS),
            "Lamps, lava and explosions bloom into what is around them.",
        ),
        visual(
            "Shadows",
            Part("r_shadows", SHADOWS),
            "Flat ones lie under models. Full ones are cast by moving lights too.",
        ),
        visual(
            "Realtime light",
            Part("r_realtime", OFF_OR_ON),
            "The map is lit by its own lights, and not by its lightmaps.",
        ),
        visual(
            "Model light",
            Part("r_modellight", MODEL_LIGHT),
            "Light models at each pixel, or more cheaply at each vertex.",
        ),
        visual(
            "Item light",
            Part("r_itemlight", OFF_OR_ON),
            "Boxes of ammunition and health take the room's light.",
        ),
        visual(
            "Light balls",
            Part("gl_flashblend", OFF_OR_ON),
            "Moving lights are glowing balls, as in GLQuake.",
        ),
        visual("Coronas", Part("r_coronas", OFF_OR_ON), "Lights that are in sight have a halo."),
        visual(
            "Effects",
            Part("r_effects", EFFECTS),
            "Quake's particles, or smoke, sparks and beams from effect files.",
        ),
        visual("Soft particles", Part("r_softparticles", OFF_OR_ON), "Smoke fades where it meets a wall."),
        visual("Decals", Part("r_decals", OFF_OR_ON), "Shots, blasts and blood leave marks on walls."),
        visual(
            "Transparency",
            Part("r_oit", TRANSPARENCY),
            "Blended layers of water, glass and smoke look right in any order.",
        ),
        row(
            "All parts to Auto",
            Action(follow_preset),
            "Undo your changes to the parts, so that each follows the preset.",
        ),
        heading("With any preset"),
        visual(
            "Textures",
            Choice("gl_texturemode", TEXTURES),
            "Square texels, as in 1996, or a filter that blends them.",
        ),
        visual(
            "Anisotropy",
            Choice("gl_texture_anisotropy", ANISOTROPY),
            "Keeps distant floors sharp, at some cost in speed.",
        ),
        visual(
            "Colours",
            Choice("r_postfx", COLORS),
            "Hold the picture to the game's palette, as software Quake was.",
        ),
        visual("Particles", Choice("r_particles", PARTICLES), "The shape of Quake's own particles."),
        visual("Animation", Choice("r_lerpmodels", ANIMATION), "Smooth animation blends a model's poses."),
        visual("Dynamic lights", switch("r_dynamic"), "Shots, explosions and powerups give light."),
        visual(
            "Water opacity",
            slider("r_wateralpha", 0.2, 1.0, 16),
            "How solid water is, in maps that were built to be seen through it.",
        ),
        visual("Underwater warp", switch("r_waterwarp"), "The picture wavers under water."),
        row(
            "Texture packs",
            switch("gl_load24bit"),
            "Use replacement textures and skins, from the next map on.",
        ),
        row("Model packs", switch("r_enhancedmodels"), "Use replacement models, from the next map on."),
    ]
}

fn follow_preset(host: &mut Host<'_>) -> Reply {
    for part in PARTS {
        host.console.variables.reset(part.variable.name, Source::Player);
    }
    Reply::Changed
}
