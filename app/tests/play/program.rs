use temblor_testkit::TestGame;
use tempfile::tempdir;

use crate::rig::desktop::{Process, temblor};

#[test]
fn a_dedicated_server_needs_no_gpu_and_takes_commands() {
    let (game, home) = (TestGame::new(), tempdir().unwrap());
    let mut command = temblor(game.base(), home.path());
    let mut server = Process::start(
        command.args("-dedicated 4 -ip 127.0.0.1 -port 0 -condebug".split(' ')).env("WGPU_BACKEND", "none"),
    );
    server.type_line("status");
    server.expect("Game: ");
    server.expect("start");
    server.type_line("changelevel end\r\nstatus; deathmatch; quit");
    server.expect("end");
    server.expect("\"deathmatch\" is \"1\"");
    assert!(server.finish().success());
    assert!(std::fs::read_to_string(home.path().join("qconsole.log")).unwrap().contains("deathmatch"));
}

#[test]
fn a_dedicated_server_that_is_left_with_no_game_ends_with_a_fault() {
    let (game, home) = (TestGame::new(), tempdir().unwrap());
    let mut server =
        Process::start(temblor(game.base(), home.path()).args(["-dedicated", "-nolan", "+map", "absent"]));
    server.expect("absent");
    assert_eq!(server.finish().code(), Some(1));
}

#[test]
fn the_first_lines_keep_the_letters_of_a_path() {
    let (game, home) = (TestGame::new(), tempdir().unwrap());
    let base = home.path().join("Jeux vidéo");
    std::fs::rename(game.base(), &base).unwrap();
    let output = temblor(&base, home.path()).args(["-dedicated", "+quit"]).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("Jeux vidéo\n"));
}

#[test]
fn what_stops_the_program_from_starting_is_named() {
    let (game, home) = (TestGame::new(), tempdir().unwrap());
    let fault = |command: &mut std::process::Command| {
        let output = command.arg("-nosound").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(fault(&mut temblor(home.path(), home.path())).contains("Give -basedir"));
    for words in [&["-game", "absent"][..], &["-game", "absent", "-dedicated"]] {
        assert!(
            fault(temblor(game.base(), home.path()).args(words)).contains("absent: there is no such game")
        );
    }
    assert!(fault(temblor(game.base(), home.path()).env("WGPU_BACKEND", "none")).contains("cannot render"));
    if cfg!(target_os = "linux") {
        assert!(fault(&mut temblor(game.base(), home.path())).contains("no display"));
    }
}

fn printed_by(words: &[&str]) -> String {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_temblor")).args(words).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_reference_in_the_docs_is_what_the_program_prints() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference.md")).unwrap();
    let printed = printed_by(&["reference"]);
    let difference = printed.lines().zip(page.lines()).find(|(printed, written)| printed != written);
    assert!(
        printed.lines().eq(page.lines()),
        "docs/reference.md is out of date: run `cargo xtask reference`\n{difference:#?}"
    );
}

#[test]
fn it_says_whether_its_words_would_open_a_game_in_a_window() {
    let plays = |line: &str| {
        printed_by(&["--would-play"].into_iter().chain(line.split_whitespace()).collect::<Vec<_>>())
            == "yes\n"
    };
    for line in ["", "+map shot", "-game manual +skill 2", "e1m1.bsp"] {
        assert!(plays(line), "{line}");
    }
    for line in ["--help", "-V", "manual", "-game x -DEDICATED 4", "-basedir q check a.bsp", "fx a.toml"] {
        assert!(!plays(line), "{line}");
    }
}

#[test]
fn the_manual_and_the_completions_have_quakes_flags() {
    for (words, flag) in [
        (&["manual"][..], "\\fB\\-basedir"),
        (&["completions", "bash"], " -basedir "),
        (&["completions", "zsh"], "*-basedir"),
        (&["completions", "fish"], "-o basedir"),
        (&["completions", "powershell"], "'-basedir'"),
    ] {
        let text = printed_by(words);
        assert!(text.contains(flag) && text.contains("demo") && !text.contains("ONEDASH"), "{text}");
    }
}
