//! The maps' textures. Shapes are bold and colours flat, so that the maps' light does the rest.
//!
//! A name's first letters matter to the engine: `*` is a liquid, `{` has holes, `sky` shows the sky, and
//! `+0`, `+1`... are frames of an animation, with `+a` shown once a button is pressed.

mod equipment;
mod nature;
mod plate;
mod signs;
mod structure;

use crate::files::{self, Lump};
use crate::image::Indexed;
use crate::maps::WAD;
use crate::palette::{
    BLUE, GLOW_CYAN, GLOW_FIRE, GLOW_GREEN, GLOW_RED, GREEN, MAGENTA, ORANGE, PANEL, STEEL, YELLOW,
};
use crate::pipeline::Output;

fn still_textures() -> Vec<(&'static str, Indexed)> {
    vec![
        ("rock", nature::cliff()),
        ("ground", nature::ground()),
        ("*water", nature::water()),
        ("*lava", nature::magma()),
        ("sky_dusk", nature::scrolling_sky()),
        ("panel", structure::pale_wall()),
        ("panel_dark", structure::dark_wall()),
        ("ribs", structure::ribs(STEEL.at(9))),
        ("ribs_orange", structure::ribs(ORANGE.at(9))),
        ("steel", structure::flat(STEEL.at(6))),
        ("paint", structure::flat(ORANGE.at(10))),
        ("paint_white", structure::flat(PANEL.at(13))),
        ("floor", structure::floor()),
        ("ceiling", structure::ceiling()),
        ("pad", structure::concrete()),
        ("tread", structure::tread()),
        ("trim", structure::girder()),
        ("riser", structure::riser()),
        ("band", structure::band()),
        ("hazard", structure::hazard()),
        ("pipe", structure::pipe()),
        ("vent", structure::vent()),
        ("light_cyan", structure::strip_light(GLOW_CYAN, 0.3, 0.95)),
        ("light_amber", structure::strip_light(GLOW_FIRE, 0.45, 0.87)),
        ("light_white", structure::strip_light(GLOW_FIRE, 0.85, 1.0)),
        ("light_red", structure::strip_light(GLOW_RED, 0.1, 0.85)),
        ("{fence", structure::fence()),
        ("{grate", structure::grating()),
        ("{field", structure::force_field()),
        ("door", equipment::door()),
        ("lift", equipment::lift()),
        ("+0switch", equipment::switch(GLOW_RED)),
        ("+aswitch", equipment::switch(GLOW_GREEN)),
        ("console", equipment::console()),
        ("rack", equipment::rack()),
        ("window", equipment::windows(GLOW_FIRE)),
        ("window_cyan", equipment::windows(GLOW_CYAN)),
        ("crate", equipment::crate_side()),
        ("crate_top", equipment::crate_lid()),
        ("sign_station", signs::sign("TREMOR STATION", 256, GLOW_CYAN)),
        ("sign_pumps", signs::sign("PUMPS", 112, GLOW_CYAN)),
        ("sign_lift", signs::sign("LIFT", 112, GLOW_CYAN)),
        ("sign_power", signs::sign("POWER", 112, GLOW_FIRE)),
        ("sign_drill", signs::sign("DRILL", 112, GLOW_RED)),
        ("sign_exit", signs::sign("EXIT", 112, GLOW_GREEN)),
        ("arrow", signs::sign(">>>", 64, GLOW_CYAN)),
        ("clip", signs::tool(MAGENTA)),
        ("trigger", signs::tool(YELLOW)),
        ("skip", signs::tool(BLUE)),
        ("origin", signs::tool(GREEN)),
    ]
}

/// Makes the WAD that lies beside the maps.
pub fn generate() -> Vec<Output> {
    let mut lumps: Vec<_> = still_textures().iter().map(|(name, image)| Lump::texture(name, image)).collect();
    for frame in 0..equipment::FRAMES {
        lumps.push(Lump::texture(&format!("+{frame}seismo"), &equipment::seismograph(frame)));
        lumps.push(Lump::texture(&format!("+{frame}map"), &equipment::shock_map(frame)));
    }
    vec![Output::new(WAD, files::wad(&lumps))]
}
