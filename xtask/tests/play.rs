//! `cargo xtask play`, with scripts standing in for apt, cargo and the game.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// Each stand-in logs its name and its arguments in brackets, and ends with the status in `NAME_STATUS`.
const STAND_IN: &str = r#"#!/bin/sh
name=${0##*/}
{ printf %s "$name"; printf ' [%s]' "$@"; echo; } >> log
case $name in
    id) echo 1000 ;;
    dpkg-query) echo 'gcc installed' ;;
    sudo) exit ${SUDO_STATUS:-0} ;;
    cargo) exit ${CARGO_STATUS:-0} ;;
    temblor) [ "$1" = --would-play ] && echo ${WOULD_PLAY:-yes}; exit ${GAME_STATUS:-0} ;;
esac
"#;

struct Machine(TempDir);

impl Machine {
    fn with(programs: &str) -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        for folder in ["bin", "target/debug", "target/release"] {
            fs::create_dir_all(machine.path(folder)).unwrap();
        }
        fs::write(machine.path("stand-in"), STAND_IN).unwrap();
        // Copied by a child: a program that this process has written may be "busy" while another test forks.
        let install = |from: &Path, to: &str| {
            assert!(Command::new("install").arg(from).arg(machine.path(to)).status().unwrap().success());
        };
        install(env!("CARGO_BIN_EXE_xtask").as_ref(), "target/debug/xtask");
        install(&machine.path("stand-in"), "target/release/temblor");
        for name in programs.split(' ') {
            install(&machine.path("stand-in"), &format!("bin/{name}"));
        }
        machine
    }

    fn debian() -> Self {
        Self::with("apt-get dpkg-query id sudo cargo")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn play(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Output {
        let mut command = Command::new(self.path("target/debug/xtask"));
        command.arg("play").args(arguments).current_dir(self.0.path());
        command.env_clear().env("PATH", self.path("bin")).envs(variables.iter().copied()).output().unwrap()
    }

    fn last_call(&self, program: &str) -> Option<String> {
        let log = fs::read_to_string(self.path("log")).unwrap();
        log.lines().rev().find_map(|line| Some(line.strip_prefix(program)?.trim().to_owned()))
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[test]
fn it_installs_builds_and_passes_on_the_arguments_and_the_status() {
    let machine = Machine::debian();
    let output = machine.play(
        &["-game", "my $(mod)", "", "+map", "*", "--help"],
        &[("WAYLAND_DISPLAY", "w"), ("GAME_STATUS", "7")],
    );
    assert_eq!(output.status.code(), Some(7));
    assert!(text(&output.stderr).starts_with("Installing missing Debian packages: g++ "));
    let install = machine.last_call("sudo").unwrap();
    assert!(install.contains("[libwayland-client0]") && !install.contains("[gcc]"), "{install}");
    assert!(machine.last_call("cargo").unwrap().starts_with("[build] [--release]"));
    assert_eq!(machine.last_call("temblor").unwrap(), "[-game] [my $(mod)] [] [+map] [*] [--help]");
}

#[test]
fn with_no_display_it_draws_a_picture_and_says_where() {
    let machine = Machine::debian();
    let output = machine.play(&[], &[("DISPLAY", "")]);
    let picture = machine.path("target").canonicalize().unwrap().join("landfall.png").display().to_string();
    assert!(output.status.success() && text(&output.stdout).contains(&picture));
    assert_eq!(
        machine.last_call("temblor"),
        Some(format!("[shot] [--output] [{picture}] [-basegame] [landfall]"))
    );
    assert!(!machine.last_call("sudo").unwrap().contains("libx11"));

    let failed = machine.play(&["+map", "absent"], &[("GAME_STATUS", "1")]);
    assert!(machine.last_call("temblor").unwrap().ends_with("shot.png] [+map] [absent]"));
    assert!(!failed.status.success() && !text(&failed.stdout).contains("drew"));

    assert!(machine.play(&["-game", "x", "check", "a.bsp"], &[("WOULD_PLAY", "no")]).status.success());
    assert_eq!(machine.last_call("temblor").unwrap(), "[-game] [x] [check] [a.bsp]");
}

#[test]
fn a_failed_install_or_build_starts_no_old_game() {
    for (variable, advice) in [("SUDO_STATUS", "Install those packages"), ("CARGO_STATUS", "`cargo build")] {
        let machine = Machine::debian();
        let output = machine.play(&[], &[(variable, "1")]);
        assert!(!output.status.success() && text(&output.stderr).contains(advice), "{variable}");
        assert_eq!(machine.last_call("temblor"), None);
    }
}

#[test]
fn without_apt_the_packages_are_named_and_the_game_starts() {
    let machine = Machine::with("cargo");
    let output = machine.play(&["-window"], &[("DISPLAY", ":0")]);
    assert!(output.status.success() && text(&output.stderr).contains("libasound2-dev"));
    assert_eq!(machine.last_call("temblor").unwrap(), "[-window]");
}
