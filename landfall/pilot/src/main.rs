//! Records Landfall's demos: `landfall-pilot LANDFALL OUT` writes them to `OUT/game`.

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use landfall_pilot::{Pilot, route};
use temblor::{CommandLine, Host, Role};

struct Demo {
    name: &'static str,
    map: &'static str,
    route: Option<&'static str>,
    /// 999 has finer angles, for the landing's pans, and 666 is smaller.
    protocol: u32,
    packets_a_second: f32,
    /// The seconds of play at which the recording starts and stops.
    span: [f32; 2],
}

const DEMOS: [Demo; 2] = [
    Demo {
        name: "demo1",
        map: "start",
        route: Some("maps/route.txt"),
        protocol: 999,
        packets_a_second: 30.0,
        span: [0.0, 72.0],
    },
    Demo {
        name: "horde",
        map: "horde",
        route: None,
        protocol: 666,
        packets_a_second: 20.0,
        span: [6.0, 12.0],
    },
];

fn main() -> ExitCode {
    let folders: Vec<_> = env::args_os().skip(1).collect();
    let result = match &folders[..] {
        [landfall, out] => DEMOS.iter().try_for_each(|demo| record(demo, landfall.as_ref(), out.as_ref())),
        _ => Err("usage: landfall-pilot LANDFALL OUT".into()),
    };
    result.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn record(demo: &Demo, landfall: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let step = 1.0 / demo.packets_a_second;
    let Demo { name, map, protocol, .. } = demo;
    let words =
        format!("-basegame game +sv_seed 1 +sv_protocol {protocol} +host_framerate {step} +map {map}");
    let folders = [OsStr::new("-basedir"), landfall.as_ref(), "-userdir".as_ref(), out.as_ref()];
    let line = CommandLine::parse(folders.into_iter().chain(words.split(' ').map(OsStr::new)))?;
    let mut host = Host::new(&line, Role::Player)?;
    for _ in 0..8 {
        host.advance(step.into());
    }
    host.take_failure()?;

    let route = demo.route.map(|path| fs::read_to_string(landfall.join(path))).transpose()?;
    let mut pilot = Pilot::new(&host, route::parse(&route.unwrap_or_default())?, 1)?;
    let [start, end] = demo.span.map(|seconds| (seconds * demo.packets_a_second) as u32);
    for frame in 0..end {
        if frame == start {
            host.console.queue(format!("record {name}"));
        }
        pilot.act(&mut host, step);
        host.advance(step.into());
    }
    host.take_failure()?;
    let health =
        host.server().zip(host.player()).and_then(|(server, player)| server.number(player, "health"));
    if health.is_none_or(|health| health <= 0.0) {
        return Err(format!("the pilot did not live to the end of {name}").into());
    }
    Ok(host.shut_down()?)
}
