//! Getting a map and a camera ready for a picture.

use bstr::ByteSlice;
use glam::Vec3;
use temblor_client::Placement;
use temblor_formats::{entities, text};

use crate::Host;
use crate::error::{Error, Result};
use crate::host::TICK;
use crate::maps::{EYE_HEIGHT, player_start};
use crate::names::map_file;

/// The scene alone. `+viewsize 100` brings the status bar back.
pub const SCENE_ALONE: &str =
    "viewsize 120; crosshair 0; con_notifytime 0; scr_centertime 0; scr_showfps 0; sv_seed 1";
/// Half a second, for items to appear and the player to land.
const SETTLING_TICKS: u32 = 36;
/// Enough for a command's effect to go to the server, come back and be blended in.
const ANSWER_TICKS: u32 = 3;

/// Plays the start of `name`, or shows it with no game if the game code is missing or cannot run it.
pub fn enter_map(host: &mut Host, name: &str) -> Result {
    let file = map_file(name);
    host.read_map(name)?;
    if host.assets().files.rank_of("progs.dat").is_some() {
        match play_map(host, name) {
            Err(Error::Server(fault @ temblor_server::Error::GameCode(_))) => {
                host.console.print_line(format_args!("Drawing {file} with no game: {fault}"));
            }
            played => return played,
        }
    }
    show_without_game(host, name)
}

/// Plays the start of `name`. Brush entities that the game does not know are shown all the same.
pub fn play_map(host: &mut Host, name: &str) -> Result {
    host.start_map(name)?;
    run_ticks(host, SETTLING_TICKS)?;
    for entity in host.server().map(|server| server.unspawned().to_vec()).unwrap_or_default() {
        add_brush(host, &entity.classname, &entity.model, entity.origin);
    }
    Ok(())
}

/// Shows the world of the map `name` and its brush models.
pub fn show_without_game(host: &mut Host, name: &str) -> Result {
    let file = map_file(name);
    let map = host.assets().map(&file)?;
    let middle = Placement { origin: map.models[0].mins.midpoint(map.models[0].maxs), angles: Vec3::ZERO };
    host.show_map(&file, player_start(&map).unwrap_or(middle))?;
    for entity in entities::parse(&map.entities).map_err(temblor_assets::AssetError::format(&file))? {
        let value = |key| entity.get(key).unwrap_or_default();
        add_brush(host, value("classname"), value("model"), text::vector(value("origin")));
    }
    Ok(())
}

/// A brush entity's angles are its direction of travel, so it is not turned. Triggers are never seen.
fn add_brush(host: &mut Host, classname: &[u8], model: &[u8], origin: Vec3) {
    if model.starts_with(b"*") && !classname.starts_with(b"trigger") {
        host.client.add_model(&model.to_str_lossy(), Placement { origin, angles: Vec3::ZERO });
    }
}

/// Puts the eye `at` a place and has it `look` along angles. What is not given stays the player's.
pub fn place_camera(host: &mut Host, at: Option<Vec3>, look: Option<Vec3>) -> Result {
    if let Some(eye) = at {
        // The server sends only what its player can see.
        let place = eye - EYE_HEIGHT;
        for (field, value) in
            [("solid", "0"), ("movetype", "0"), ("origin", &format!("{} {} {}", place.x, place.y, place.z))]
        {
            host.set_player_field(field, value);
        }
    }
    if host.server().is_some() {
        run_ticks(host, ANSWER_TICKS)?;
    }
    if at.is_some() || look.is_some() {
        let own = host.client.camera().unwrap_or_default();
        let angles = look.unwrap_or(own.angles);
        host.client.set_camera(Some(Placement { origin: at.unwrap_or(own.origin), angles }));
    }
    host.advance(0.0);
    host.take_failure()
}

fn run_ticks(host: &mut Host, ticks: u32) -> Result {
    for _ in 0..ticks {
        host.advance(TICK);
        host.rehearse_hud();
    }
    host.take_failure()
}
