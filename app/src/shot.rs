//! `temblor shot`: one picture, with no window. Nothing in it depends on the clock or on the user's settings.

use std::io::Write;

use bstr::ByteSlice;
use glam::Vec3;
use temblor_assets::{Assets, write_atomically};
use temblor_client::Placement;
use temblor_console::{Args, Source};
use temblor_formats::{entities, text};
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::Frame;

use crate::command_line::ShotOptions;
use crate::demo_file::Demo;
use crate::error::{Error, Result};
use crate::host::TICK;
use crate::library::Start;
use crate::maps::{self, EYE_HEIGHT, player_start};
use crate::names::map_file;
use crate::tool::{self, run_commands};
use crate::{CommandLine, Host, png};

/// The scene alone. `+viewsize 100` brings the status bar back.
const DEFAULTS: &str =
    "viewsize 120; crosshair 0; con_notifytime 0; scr_centertime 0; scr_showfps 0; sv_seed 1";
/// Half a second, for items to appear and the player to land.
const SETTLING_TICKS: u32 = 36;
/// Enough for a command's effect to go to the server, come back and be blended in.
const ANSWER_TICKS: u32 = 3;

pub fn run(line: &CommandLine, options: &ShotOptions) -> Result {
    let gpu = RenderDevice::open(&device_options())?;
    let mut host = tool::start_host(line, options.size)?;
    run_commands(&mut host, DEFAULTS.as_bytes())?;

    // Variables such as `skill` must come before the map, and commands such as `fog` after it.
    let mut map = options.map.clone();
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for command in line.commands.lines_with_terminator() {
        let args = Args::parse(command, Source::Launch);
        if args.name().eq_ignore_ascii_case(b"map") {
            map = Some(args.text(1).into_owned());
            continue;
        } else if host.console.variables.find_text(args.name()).is_some() {
            before.extend_from_slice(command);
        }
        after.extend_from_slice(command);
    }
    run_commands(&mut host, &before)?;
    let asked_for = options.demo.as_ref().map(|name| Demo::find(host.assets(), name)).transpose()?;
    match (asked_for.map(Start::Demo).or(map.map(Start::Map)).or(host.take_start()), options.time) {
        (Some(Start::Demo(demo)), time) => host.seek_demo(demo, time.unwrap_or(0.0).into())?,
        (_, Some(_)) => return Err(Error::refused("--time needs a demo")),
        (Some(Start::Save(path)), _) => host.load_file(&path)?,
        (Some(Start::Map(map)), _) => enter_map(&mut host, &map)?,
        (None, _) => {
            let map = first_map(host.assets())?;
            enter_map(&mut host, &map)?;
        }
    }
    run_commands(&mut host, &after)?;
    place_camera(&mut host, options)?;

    let mut frame = Frame::default();
    host.draw(&mut frame);
    frame.wants_capture = true;
    Renderer::offscreen(&gpu).draw(&mut frame)?;
    // The device may have refused a shader of `r_postfx`.
    host.advance(0.0);
    host.take_failure()?;
    let capture = frame.report.capture.ok_or_else(|| Error::refused("the renderer gave no picture"))?;
    write_atomically(&options.output, &png::encode(&capture)?)?;
    let _ = writeln!(std::io::stdout(), "{}", options.output.display());
    Ok(())
}

fn run_ticks(host: &mut Host, ticks: u32) -> Result {
    for _ in 0..ticks {
        host.advance(TICK);
        host.rehearse_hud();
    }
    host.take_failure()
}

/// The `start` of the highest game folder that has a playable map, or else its first by name.
fn first_map(assets: &Assets) -> Result<String> {
    let ranks = (0..assets.files.folders().games.len()).rev();
    let names: Vec<String> = ranks.flat_map(|rank| maps::in_folder(assets, rank)).collect();
    let first = maps::first_playable(assets, &names).or(names.first().cloned());
    first.ok_or_else(|| Error::refused("maps/start.bsp: not found, and the game has no other map"))
}

/// Plays the start of `name`, or shows it with no game if the game code is missing or cannot run it.
fn enter_map(host: &mut Host, name: &str) -> Result {
    let file = map_file(name);
    let map = host.assets().map(&file)?;
    if host.assets().files.rank_of("progs.dat").is_some() {
        match host.start_map(name).and_then(|()| run_ticks(host, SETTLING_TICKS)) {
            Ok(()) => {
                let unknown = host.server().map(|server| server.unspawned().to_vec()).unwrap_or_default();
                unknown
                    .iter()
                    .for_each(|entity| add_brush(host, &entity.classname, &entity.model, entity.origin));
                return Ok(());
            }
            Err(Error::Server(fault @ temblor_server::Error::GameCode(_))) => {
                host.console.print_line(format_args!("Drawing {file} with no game: {fault}"));
            }
            Err(error) => return Err(error),
        }
    }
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

fn place_camera(host: &mut Host, options: &ShotOptions) -> Result {
    let at = options.at.as_deref().map(Vec3::from_slice);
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
    if at.is_some() || options.look.is_some() {
        let own = host.client.camera().unwrap_or_default();
        let angles = options.look.as_ref().map_or(own.angles, |look| Vec3::new(look[0], look[1], 0.0));
        host.client.set_camera(Some(Placement { origin: at.unwrap_or(own.origin), angles }));
    }
    host.advance(0.0);
    host.take_failure()
}
