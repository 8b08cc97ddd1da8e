//! A host with a user folder of its own, driven as a player would drive it.

pub mod desktop;
pub mod network;

use std::ffi::OsStr;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use glam::Vec3;
use temblor::{CommandLine, Host, Role};
use temblor_assets::discovery::Environment;
use temblor_client::Signon;
use temblor_console::Key;
use temblor_render::{RenderDevice, Renderer};
use temblor_scene::{Frame, Report};
use tempfile::TempDir;

pub const TICK: f64 = 1.0 / 72.0;

pub struct Rig {
    pub host: Host,
    pub environment: Environment,
    base: Option<PathBuf>,
    home: TempDir,
}

impl Deref for Rig {
    type Target = Host;

    fn deref(&self) -> &Host {
        &self.host
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Host {
        &mut self.host
    }
}

fn start(environment: &Environment, home: &Path, words: &[&OsStr]) -> Host {
    let own = ["-userdir".as_ref(), home.as_os_str()].into_iter().chain(words.iter().copied());
    let line = CommandLine::parse(own).unwrap();
    let mut host = Host::in_environment(&line, Role::Player, environment.clone()).unwrap();
    (0..3).for_each(|_| host.advance(TICK));
    host.finish_saves().unwrap();
    host
}

fn seeded<'a>(base: Option<&'a Path>, words: &'a str) -> Vec<&'a OsStr> {
    let base = base.into_iter().flat_map(|base| ["-basedir".as_ref(), base.as_os_str()]);
    base.chain(["+sv_seed", "1"].into_iter().chain(words.split_whitespace()).map(OsStr::new)).collect()
}

impl Rig {
    /// Starts on the game in `base` with these words on the command line, on a machine with no other game.
    pub fn new(base: &Path, words: &str) -> Self {
        Self { base: Some(base.into()), ..Self::on(Environment::default(), &seeded(Some(base), words)) }
    }

    /// Starts on a machine as it is described, with only these words.
    pub fn on(environment: Environment, words: &[&OsStr]) -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { host: start(&environment, home.path(), words), base: None, environment, home }
    }

    /// Quits, and starts again with the same user folder.
    pub fn relaunch(&mut self, words: &str) {
        self.relaunch_with(&seeded(self.base.clone().as_deref(), words));
    }

    /// The same, with only these words.
    pub fn relaunch_with(&mut self, words: &[&OsStr]) {
        self.shut_down().unwrap();
        self.host = start(&self.environment, self.home.path(), words);
    }

    /// Drops `path` on the window, and gives what was printed.
    pub fn drop_on(&mut self, path: &Path) -> String {
        self.drop_file(path.into());
        self.run("")
    }

    /// Where its own saves and demos are kept, below the user folder.
    pub fn saving_in(&self) -> String {
        self.game_folder().root().strip_prefix(self.home()).unwrap().to_str().unwrap().replace('\\', "/")
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Types `commands`, lets a few ticks pass, and gives what was printed meanwhile.
    pub fn run(&mut self, commands: &str) -> String {
        self.console.log.clear();
        self.console.queue(commands);
        self.play(4.0 * TICK);
        self.finish_saves().unwrap();
        self.console.log.text()
    }

    pub fn play(&mut self, seconds: f64) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.advance(TICK));
    }

    /// Plays until `done`, which must come within `seconds`.
    #[track_caller]
    pub fn play_until(&mut self, seconds: f64, done: impl Fn(&Self) -> bool) {
        for _ in 0..(seconds / TICK) as u32 {
            if done(self) {
                return;
            }
            self.advance(TICK);
        }
        panic!("not after {seconds} seconds:\n{}", self.console.log.text());
    }

    pub fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.key(key, true);
            self.advance(TICK);
            self.key(key, false);
            self.advance(TICK);
        }
    }

    /// The map that the player is in or watching.
    pub fn map(&self) -> String {
        let status = self.client.status();
        if status.signon == Signon::Playing { status.map_name.to_string() } else { String::new() }
    }

    /// Where the server has the player.
    pub fn place(&self) -> Vec3 {
        self.server().unwrap().vector(self.player().unwrap(), "origin").unwrap()
    }

    pub fn number(&self, variable: &str) -> f32 {
        self.console.variables.find_number(variable).unwrap()
    }

    pub fn frame(&mut self) -> Frame {
        let mut frame = Frame::default();
        self.draw(&mut frame);
        frame
    }

    /// Runs `timedemo name` through a real renderer. Gives each frame's report and number of models.
    pub fn time_demo(&mut self, name: &str) -> Vec<(Report, usize)> {
        let mut renderer =
            Renderer::offscreen(&RenderDevice::open(&temblor_render::device_options()).unwrap());
        self.console.queue(format!("timedemo {name}"));
        let mut reports = Vec::new();
        loop {
            self.advance(TICK);
            if !self.client.status().demo {
                self.take_failure().unwrap();
                return reports;
            }
            let mut frame = self.frame();
            renderer.draw(&mut frame).unwrap();
            reports.push((frame.report.clone(), frame.scene.models.len()));
            self.frame_drawn(&mut frame);
        }
    }
}
