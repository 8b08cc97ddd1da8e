//! Games with Debian's QuakeSpasm, which needs LibreQuake's art to start. It runs only in a network namespace.

mod cost;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use temblor_client::stat;
use temblor_testkit::{GAME_QC, TestGame, compile_qc, pak, shared_data};

use crate::rig::TICK;
use crate::rig::desktop::{Desktop, Process};
use crate::rig::network::{Lan, Party, is_in_own_namespace};

/// The test game, in which a player's `.message` is stuffed into its console.
fn game() -> TestGame {
    let (game, art) = (TestGame::new(), shared_data().join("librequake/id1"));
    let think = "void() PlayerPostThink = {";
    let obedient =
        format!(r#"{think} if (self.message != "") stuffcmd(self, self.message); self.message = "";"#);
    game.add("progs.dat", compile_qc(&GAME_QC.replace(think, &obedient)));
    // Ironwail takes no folder without one for a game's.
    game.add("pak0.pak", pak(&[("empty", b"")]));
    let pictures = fs::read_dir(art.join("gfx")).unwrap().map(|entry| entry.unwrap().file_name());
    let pictures =
        pictures.map(|name| format!("gfx/{}", name.display())).filter(|name| name.ends_with(".lmp"));
    for name in pictures.chain(["gfx.wad".into()]) {
        game.add(&name, fs::read(art.join(&name)).unwrap());
    }
    game
}

/// `TEMBLOR_TEST_PEER` may name another engine of its family.
fn quakespasm(base: &Path, words: &str) -> Command {
    let mut command = Command::new("stdbuf");
    command.arg("-oL").arg(std::env::var("TEMBLOR_TEST_PEER").unwrap_or("/usr/games/quakespasm".into()));
    command.arg("-basedir").arg(base).args(words.split_whitespace()).env("HOME", base);
    command
}

/// Plays in real time.
#[track_caller]
fn wait_for(party: &mut Party, done: impl Fn(&Party) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !done(party) {
        assert!(Instant::now() < deadline, "it never happened:\n{}", party.machines[0].log());
        party.advance(TICK);
        std::thread::sleep(Duration::from_secs_f64(TICK));
    }
}

#[track_caller]
fn wait_to_read(party: &mut Party, text: &str) {
    wait_for(party, |party| party.machines[0].log().contains(text));
    party[0].console.log.clear();
}

#[test]
fn quakespasm_plays_on_temblors_server_in_each_protocol() {
    // Inside, Xvfb could not tell which displays are taken.
    let desktop = std::env::var_os("TEMBLOR_TEST_NAMESPACE").is_none().then(Desktop::default);
    if !is_in_own_namespace(&[("DISPLAY", desktop.as_ref().map_or("", |desktop| &desktop.display))]) {
        return;
    }
    let game = game();
    let mut party = Party::new(
        Lan::on_loopback(),
        game.base(),
        "",
        "-dedicated +coop 1 +sv_password sesame +hostname Den",
    );
    game.add("join.cfg", "connect 127.0.0.1; cmd password sesame");
    let words =
        "-window -width 320 -height 200 -nosound -nojoy -nomouse +host_maxfps 30 +name Spasm +exec join.cfg";
    let mut client = Process::start(&mut quakespasm(game.base(), words));
    party.run(0, "sv_protocol 15; map start");
    for protocol in [15, 666, 999] {
        let order = |party: &mut Party, commands: &str| {
            wait_for(party, |party| {
                !party[0].server().unwrap().find("player").is_empty() && party.players() == 1
            });
            let body = party[0].server().unwrap().find("player")[0];
            party[0].set_field(body, "message", &format!("{commands}\n"));
        };
        order(&mut party, "say hello; +forward");
        wait_to_read(&mut party, "Spasm: hello");
        party[0].console.queue("say welcome");
        wait_for(&mut party, |party| party[0].server().unwrap().map() == "end");
        order(&mut party, "-forward; say arrived");
        wait_to_read(&mut party, "Spasm: arrived");
        order(&mut party, "disconnect; wait; wait; wait; exec join.cfg");
        wait_to_read(&mut party, "has left");
        party[0].console.queue(format!("sv_protocol {}; map start", if protocol == 15 { 666 } else { 999 }));
        party.advance(TICK);
        for text in [&format!("protocol {protocol}"), "<Den> welcome", "got 10 shells", "entered end with 35"]
        {
            client.expect(text);
        }
    }
}

#[test]
fn temblor_plays_on_quakespasms_server_in_each_protocol() {
    if !is_in_own_namespace(&[]) {
        return;
    }
    let game = game();
    for protocol in [15, 666, 999] {
        let words = format!("-dedicated 2 -protocol {protocol} +sys_ticrate 0.014 +coop 1 +map start");
        let mut server = Process::start(&mut quakespasm(game.base(), &words));
        server.expect("Initialized ==");
        let mut party = Party::new(Lan::on_loopback(), game.base(), "", "+name Ann +connect 127.0.0.1");
        wait_to_read(&mut party, "entered start");
        party[0].console.queue("record theirs; say hello; +forward");
        wait_to_read(&mut party, "Ann: hello");
        wait_to_read(&mut party, "entered end");
        assert_eq!(party[0].client.status().map_name, "end");
        wait_for(&mut party, |party| party[0].client.status().stat(stat::SHELLS) == 35);
        party.run(0, "-forward; disconnect");
        let demo = party[0].game_folder().read("theirs.dem").unwrap().unwrap();
        let introduction = [&[11][..], &i32::to_le_bytes(protocol)].concat();
        assert!(demo.windows(5).any(|bytes| bytes == introduction) && !party[0].has_failed());
        server.expect("Ann: hello");
        server.expect("Client Ann removed");
    }
}
