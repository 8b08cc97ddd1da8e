//! What a full server costs, beside QuakeSpasm's. `docs/network.md` has the command.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use temblor_assets::Assets;
use temblor_net::transport::Dialect;
use temblor_testkit::TestGame;

use super::{game, quakespasm};
use crate::rig::TICK;
use crate::rig::desktop::Process;
use crate::rig::network::{Bot, Lan, is_in_own_namespace};

const WARM_UP: f64 = 4.0;
const MEASURED: f64 = 10.0;

/// Landfall as a mod that both engines can open.
fn landfall() -> TestGame {
    let (game, source) = (game(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../landfall/game"));
    for entry in
        walkdir::WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.file_type().is_file())
    {
        let name = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
        game.add_to("lf", name, std::fs::read(entry.path()).unwrap());
    }
    game
}

/// The processor time of a process's main thread.
fn seconds_used(process: &Process) -> f64 {
    let figures = std::fs::read_to_string(format!("/proc/{}/schedstat", process.id())).unwrap();
    figures.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
}

fn measure(name: &str, command: &mut Command, dialect: Dialect, assets: &Arc<Assets>) {
    let (server, lan) = (Process::start(command), Lan::on_loopback());
    std::thread::sleep(Duration::from_secs(2));
    let new_bot =
        |number: u8| Bot::new(lan.station(20 + number), "127.0.0.1", dialect, assets.clone(), number.into());
    let mut bots: Vec<Bot> = (0..16).map(new_bot).collect();
    let mut play = |seconds: f64| {
        let (start, mut played) = (Instant::now(), 0.0);
        while played < seconds || !bots.iter().all(Bot::is_playing) {
            assert!(played < seconds + 60.0, "{name}: not all have joined");
            std::thread::sleep(Duration::from_secs_f64(TICK / 2.0));
            let lap = start.elapsed().as_secs_f64() - played;
            bots.iter_mut().for_each(|bot| bot.advance(lap.min(0.25)));
            played += lap;
        }
        let meters = bots.iter().map(|bot| bot.station.meter().clone());
        let [down, up] = meters.fold([0, 0], |[down, up], meter| [down + meter.received, up + meter.sent]);
        let mut scene = temblor_scene::Scene::default();
        bots[0].client.draw([640, 480], &Default::default(), &mut scene);
        (seconds_used(&server), down as f64, up as f64, scene.models.len())
    };
    play(0.0);
    let (before, after) = (play(WARM_UP), play(MEASURED));
    let rate = |before: f64, after: f64| (after - before) / MEASURED / 16.0 / 1000.0;
    println!(
        "{name:32} {:.2} ms a tick; for each client {:5.1} kB/s down and {:.1} up; {} models in one's sight",
        (after.0 - before.0) / MEASURED * TICK * 1000.0,
        rate(before.1, after.1),
        rate(before.2, after.2),
        after.3,
    );
}

#[test]
#[ignore = "a measurement, which takes two minutes"]
fn sixteen_players_cost() {
    if !is_in_own_namespace(&[]) {
        return;
    }
    let (game, program) = (landfall(), std::env::var("TEMBLOR_TEST_SERVER"));
    let assets = Arc::new(Assets::open_base(game.base(), &["lf"]).unwrap());
    for map in ["start", "horde"] {
        let words = format!("-game lf -dedicated 16 -protocol 999 +coop 1 +skill 0 +map {map}");
        let temblor = || {
            let mut command = Command::new(program.as_deref().unwrap_or(env!("CARGO_BIN_EXE_temblor")));
            command
                .args(["-basedir".as_ref(), game.base(), "-userdir".as_ref(), game.base()])
                .args(words.split(' '));
            command
        };
        measure(&format!("{map}: Temblor to Temblor"), &mut temblor(), Dialect::Temblor, &assets);
        measure(&format!("{map}: Temblor to others"), &mut temblor(), Dialect::Classic, &assets);
        let mut theirs = quakespasm(game.base(), &format!("+sys_ticrate {TICK} {words}"));
        measure(&format!("{map}: QuakeSpasm"), &mut theirs, Dialect::Classic, &assets);
    }
}
