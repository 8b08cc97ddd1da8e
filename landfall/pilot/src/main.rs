//! Records Landfall's demos: `landfall-pilot LANDFALL OUT` writes them to `OUT/game`.

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use glam::Vec3;
use landfall_pilot::{Pilot, route};
use temblor::{CommandLine, Host, Role};
use temblor_net::{DemoReader, DemoWriter, Protocol, Reader, ServerMessage};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const PACKETS_A_SECOND: f32 = 20.0;

struct Demo {
    name: &'static str,
    map: &'static str,
    route: Option<&'static str>,
    /// The seconds of play at which the recording starts and stops.
    span: [f32; 2],
}

const DEMOS: [Demo; 2] = [
    Demo { name: "demo1", map: "start", route: Some("maps/route.txt"), span: [0.0, 45.0] },
    Demo { name: "horde", map: "horde", route: None, span: [2.0, 8.0] },
];

fn main() -> ExitCode {
    let folders: Vec<_> = env::args_os().skip(1).collect();
    let result = match &folders[..] {
        [landfall, out] => DEMOS.iter().try_for_each(|demo| record(demo, landfall.as_ref(), out.as_ref())),
        _ => Err("usage: landfall-pilot LANDFALL OUT".into()),
    };
    result.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn record(demo: &Demo, landfall: &Path, out: &Path) -> Result {
    let step = 1.0 / PACKETS_A_SECOND;
    let Demo { name, map, .. } = demo;
    // Every engine since FitzQuake plays protocol 666, but not the events that the HUD would ask for.
    let words =
        format!("-basegame game +sv_seed 1 +sv_protocol 666 +cl_nocsqc 1 +host_framerate {step} +map {map}");
    let folders = [OsStr::new("-basedir"), landfall.as_ref(), "-userdir".as_ref(), out.as_ref()];
    let line = CommandLine::parse(folders.into_iter().chain(words.split(' ').map(OsStr::new)))?;
    let mut host = Host::new(&line, Role::Player)?;
    for _ in 0..8 {
        host.advance(step.into());
    }
    host.take_failure()?;

    let route = demo.route.map(|path| fs::read_to_string(landfall.join(path))).transpose()?;
    let mut pilot = Pilot::new(&host, route::parse(&route.unwrap_or_default())?, 1)?;
    let [start, end] = demo.span.map(|seconds| (seconds * PACKETS_A_SECOND) as u32);
    let mut views = Vec::new();
    for frame in 0..end {
        if frame == start {
            host.console.queue(format!("record {name}"));
            views.clear();
        }
        pilot.act(&mut host, step);
        host.advance(step.into());
        host.take_failure()?;
        let (server, player) = host.server().zip(host.player()).ok_or("the game has ended")?;
        if server.number(player, "health").is_none_or(|health| health <= 0.0) {
            return Err(format!("the pilot did not live to the end of {name}").into());
        }
        views.extend(server.vector(player, "v_angle"));
    }
    host.shut_down()?;
    let path = out.join(format!("game/{name}.dem"));
    Ok(fs::write(&path, with_smooth_scenes(&fs::read(&path)?, &views)?)?)
}

/// The protocol turns a scene's camera in steps of 1.4 degrees. This puts back the exact `views`, one a frame.
fn with_smooth_scenes(demo: &[u8], views: &[Vec3]) -> Result<Vec<u8>> {
    let mut blocks = DemoReader::new(demo)?;
    let mut smooth = Vec::new();
    let mut writer = DemoWriter::new(&mut smooth, blocks.forced_track())?;
    let (mut views, mut view) = (views.iter(), None);
    while let Some(block) = blocks.next_block() {
        let mut messages = Reader::new(block.packet, Protocol::FitzQuake);
        while let Some(message) = messages.message()? {
            if let ServerMessage::Time(_) = message {
                view = Some(*views.next().ok_or("the demo has more frames than were played")?);
            }
        }
        writer.block(view.unwrap_or(block.view_angles), block.packet)?;
    }
    Ok(smooth)
}
