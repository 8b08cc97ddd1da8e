//! Machines on a network of the test's own, in simulated time.

mod bot;
mod lan;
mod relay;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use temblor::{CommandLine, Host, Role};
use temblor_assets::discovery::Environment;
use temblor_client::Signon;
use temblor_server::Edict;
use tempfile::TempDir;

pub use bot::Bot;
pub use lan::{Lan, Station};
pub use relay::Relay;

use super::TICK;

/// The machine that the server is on, and its address as players type it.
pub const SERVER: &str = "127.0.0.1";
/// The same for the relay.
pub const RELAY: &str = "127.0.0.2";

/// A whole Temblor on a machine of its own.
pub struct Machine {
    pub host: Host,
    pub station: Arc<Station>,
    pub home: TempDir,
    /// A machine that hangs is left out of [`Party::advance`].
    pub hangs: bool,
}

impl Machine {
    pub fn is_playing(&self) -> bool {
        self.host.client.status().signon == Signon::Playing
    }

    pub fn log(&self) -> String {
        self.host.console.log.text()
    }
}

/// A server, which is machine 0, and its players.
pub struct Party {
    pub lan: Lan,
    pub machines: Vec<Machine>,
    pub relay: Option<Relay>,
    pub now: f64,
    /// The words that every machine is started with.
    game: Vec<String>,
}

impl std::ops::Index<usize> for Party {
    type Output = Host;

    fn index(&self, machine: usize) -> &Host {
        &self.machines[machine].host
    }
}

impl std::ops::IndexMut<usize> for Party {
    fn index_mut(&mut self, machine: usize) -> &mut Host {
        &mut self.machines[machine].host
    }
}

impl Party {
    /// Starts machine 0 with `words`. `game` is those that choose the game in `base`.
    pub fn new(lan: Lan, base: &Path, game: &str, words: &str) -> Self {
        let own =
            ["-basedir", base.to_str().unwrap(), "+sv_seed", "1"].into_iter().chain(game.split_whitespace());
        let mut party =
            Self { lan, machines: Vec::new(), relay: None, now: 0.0, game: own.map(Into::into).collect() };
        party.start(words);
        party
    }

    /// Starts another machine, and gives its number.
    pub fn start(&mut self, words: &str) -> usize {
        let (home, number) = (tempfile::tempdir().unwrap(), self.machines.len());
        let own = ["-userdir", home.path().to_str().unwrap()].into_iter().chain(words.split_whitespace());
        let line = CommandLine::parse(self.game.iter().map(String::as_str).chain(own)).unwrap();
        let role = if line.dedicated.is_some() { Role::Dedicated } else { Role::Player };
        let mut host = Host::in_environment(&line, role, Environment::default()).unwrap();
        let station = self.lan.station(if number == 0 { 1 } else { 10 + number as u8 });
        host.use_network(station.clone());
        host.advance(0.0);
        host.finish_saves().unwrap();
        self.machines.push(Machine { host, station, home, hangs: false });
        number
    }

    /// The server's address, or the relay's if there is one.
    pub fn address(&self) -> String {
        format!("{}:{}", if self.relay.is_some() { RELAY } else { SERVER }, self[0].open_port().unwrap())
    }

    /// Has all who join from now on go through a bad line.
    pub fn add_relay(&mut self, seed: u64) {
        self.relay = Some(Relay::new(self.lan.station(2), self.address().parse().unwrap(), seed));
    }

    /// Starts another machine with `words` and has it join.
    #[track_caller]
    pub fn join(&mut self, words: &str) -> usize {
        let number = self.start(&format!("{words} +connect {}", self.address()));
        self.play_until(20.0, |party| party.machines[number].is_playing());
        number
    }

    pub fn advance(&mut self, seconds: f64) {
        self.now += seconds;
        for machine in self.machines.iter_mut().filter(|machine| !machine.hangs) {
            self.relay.iter_mut().for_each(|relay| relay.advance(self.now));
            machine.host.advance(seconds);
            machine.host.finish_saves().unwrap();
        }
        self.relay.iter_mut().for_each(|relay| relay.advance(self.now));
    }

    pub fn play(&mut self, seconds: f64) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.advance(TICK));
    }

    /// Plays until `done`, which must come within `seconds`.
    #[track_caller]
    pub fn play_until(&mut self, seconds: f64, done: impl Fn(&Self) -> bool) {
        let end = self.now + seconds;
        while !done(self) {
            let logs = || self.machines.iter().map(Machine::log).collect::<Vec<_>>().join("--\n");
            assert!(self.now < end, "not after {seconds} seconds:\n{}", logs());
            self.advance(TICK);
        }
    }

    /// Types `commands` on a machine, lets half a second pass, and gives what it printed meanwhile.
    pub fn run(&mut self, machine: usize, commands: &str) -> String {
        self[machine].console.log.clear();
        self[machine].console.queue(commands);
        self.play(0.5);
        self.machines[machine].log()
    }

    /// The server's entity for the player at a machine.
    pub fn body(&self, machine: usize) -> Edict {
        let number = self[machine].client.status().view_entity;
        self[0].server().unwrap().entities().find(|edict| edict.number() == number).unwrap()
    }

    pub fn place(&self, machine: usize) -> glam::Vec3 {
        self[0].server().unwrap().vector(self.body(machine), "origin").unwrap()
    }

    pub fn players(&self) -> usize {
        self[0].server().unwrap().players().count()
    }
}

/// Runs the calling test again in a process of its own, whose network has nothing but loopback and where a broadcast
/// comes back. Says whether this is that process; if not, the test has passed there.
#[track_caller]
pub fn is_in_own_namespace(variables: &[(&str, &str)]) -> bool {
    const MARK: &str = "TEMBLOR_TEST_NAMESPACE";
    if std::env::var_os(MARK).is_some() {
        return true;
    }
    let mut command = Command::new("unshare");
    command.args([
        "-rn",
        "sh",
        "-c",
        "ip link set lo up && ip route add default dev lo && exec \"$@\"",
        "sh",
    ]);
    command.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
    command
        .args(["--exact", "--include-ignored", "--nocapture"])
        .env(MARK, "1")
        .envs(variables.iter().copied());
    let output = command.output().expect("unshare, from util-linux");
    let [said, faults] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    println!("{said}");
    assert!(output.status.success() && said.contains("1 passed"), "{faults}");
    false
}
