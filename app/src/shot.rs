//! `temblor shot`: one picture, with no window. Nothing in it depends on the clock or on the user's settings.

use std::io::Write;

use glam::Vec3;
use temblor_assets::{Assets, write_atomically};
use temblor_render::{RenderDevice, Renderer, device_options};
use temblor_scene::Frame;

use crate::command_line::{JPEG_QUALITY, ShotOptions};
use crate::demo_file::Demo;
use crate::error::{Error, Result};
use crate::library::Start;
use crate::picture_file::Format;
use crate::staging::{SCENE_ALONE, enter_map, place_camera};
use crate::tool::{self, Commands, run_commands};
use crate::{CommandLine, maps};

pub fn run(line: &CommandLine, options: &ShotOptions) -> Result {
    let gpu = RenderDevice::open(&device_options())?;
    let mut host = tool::start_host(line, options.size)?;
    run_commands(&mut host, SCENE_ALONE.as_bytes())?;

    let Commands { before, after, map } = Commands::sort(&host, line);
    let map = map.or(options.map.clone());
    run_commands(&mut host, &before)?;
    let asked_for = options.demo.as_ref().map(|name| Demo::find(host.assets(), name)).transpose()?;
    match (asked_for.map(Start::Demo).or(map.map(Start::Map)).or(host.take_start()), options.time) {
        (Some(Start::Demo(demo)), time) => host.play_demo_up_to(demo, time.unwrap_or(0.0).into())?,
        (_, Some(_)) => return Err(Error::refused("--time needs a demo")),
        (Some(Start::Save(path)), _) => host.load_file(&path)?,
        (Some(Start::Map(map)), _) => enter_map(&mut host, &map)?,
        (None, _) => {
            let map = first_map(host.assets())?;
            enter_map(&mut host, &map)?;
        }
    }
    run_commands(&mut host, &after)?;
    let look = options.look.as_deref().map(|look| Vec3::new(look[0], look[1], 0.0));
    place_camera(&mut host, options.at.as_deref().map(Vec3::from_slice), look)?;

    let mut frame = Frame::default();
    host.draw(&mut frame);
    frame.wants_capture = true;
    Renderer::offscreen(&gpu).draw(&mut frame)?;
    // The device may have refused a shader of `r_postfx`.
    host.advance(0.0);
    host.take_failure()?;
    let capture = tool::take_picture(&mut frame)?;
    let extension = options.output.extension().unwrap_or_default().to_string_lossy();
    let format = Format::named(&extension, JPEG_QUALITY).unwrap_or(Format::Png);
    write_atomically(&options.output, &format.encode(capture)?)?;
    let _ = writeln!(std::io::stdout(), "{}", options.output.display());
    Ok(())
}

/// The `start` of the highest game folder that has a playable map, or else its first by name.
fn first_map(assets: &Assets) -> Result<String> {
    let ranks = (0..assets.files.folders().games.len()).rev();
    let names: Vec<String> = ranks.flat_map(|rank| maps::in_folder(assets, rank)).collect();
    let first = maps::first_playable(assets, &names).or(names.first().cloned());
    first.ok_or_else(|| Error::refused("maps/start.bsp: not found, and the game has no other map"))
}
