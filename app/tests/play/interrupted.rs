//! The real program, with the system refusing it a write in the middle of a file, or killing it there.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use temblor_testkit::{Entity, GAME_QC, TestGame, compile_qc};
use tempfile::tempdir;

use crate::rig::Rig;
use crate::rig::desktop::{Desktop, Process, temblor};

/// No file may pass this size. Each that is tried would.
const LIMIT: &str = "--fsize=12";
const SIGXFSZ: i32 = 25;

/// What a write past the limit comes to.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Mishap {
    /// The program ends at once, in the middle of that write.
    Killed,
    /// The write fails, as on a full disk.
    Refused,
}

impl Mishap {
    /// `program`, under these options of `prlimit`.
    fn awaiting(self, program: &Command, limits: &[&str]) -> Command {
        let mut command = Command::new("sh");
        let trap = if self == Self::Refused { "trap '' XFSZ;" } else { "" };
        command.args(["-c", &format!("{trap} exec prlimit --core=0 \"$@\""), "sh"]).args(limits);
        command.arg("--").arg(program.get_program()).args(program.get_args());
        for (name, value) in program.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.env("MESA_SHADER_CACHE_DISABLE", "true");
        command
    }
}

fn limit_from_now_on(program: &Process) {
    assert!(
        Command::new("prlimit").arg(format!("--pid={}", program.id())).arg(LIMIT).status().unwrap().success()
    );
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[track_caller]
fn assert_whole(earlier: &BTreeMap<PathBuf, Vec<u8>>) {
    for (path, bytes) in earlier {
        assert!(fs::read(path).unwrap() == *bytes, "{}", path.display());
    }
}

#[test]
fn the_earlier_file_stays_whole_and_the_failure_is_told() {
    let game = TestGame::new();
    let diarist = r#"float(string name, float mode) fopen = #110; void(float file) fclose = #111;
        void(float file, string text) fputs = #113;
        void() diarist = { local float file; file = fopen("diary", 2); fputs(file, "more than a dozen bytes"); fclose(file); };"#;
    game.add("progs.dat", compile_qc(&[GAME_QC, diarist].concat()));
    game.add("maps/diary.bsp", TestGame::end_map().entity(Entity::new("diarist")).build().bsp);
    game.add_to("far", "away.bsp", TestGame::end_map().build().bsp);
    let away = game.base().join("far/away.bsp");
    for (file, words, told) in [
        ("a.sav", "+map start +save a", "a was not saved"),
        ("a.dem", "+record a start", "a.dem: File too large"),
        ("diary", "+map diary", "fputs: File too large"),
        ("game.txt", game.base().to_str().unwrap(), "game.txt: File too large"),
        ("opened.txt", away.to_str().unwrap(), "opened.txt: File too large"),
    ] {
        let home = tempdir().unwrap();
        let mut program = temblor(game.base(), home.path());
        program.arg("-nosound").args(words.split(' ')).arg("+quit");
        assert!(program.output().unwrap().status.success(), "{words}");
        let earlier = files_in(home.path());
        assert!(earlier.keys().any(|path| path.ends_with(file)), "{earlier:?}");

        // With no display, a program that stays to show the failure ends for want of a window.
        let refused = Mishap::Refused.awaiting(&program, &[LIMIT]).output().unwrap();
        let said = String::from_utf8([refused.stdout, refused.stderr].concat()).unwrap();
        assert!(said.contains(told), "{said}");
        assert!(files_in(home.path()).keys().all(|path| earlier.contains_key(path) || file == "a.dem"));
        assert_whole(&earlier);

        let killed = Mishap::Killed.awaiting(&program, &[LIMIT]).output().unwrap();
        assert_eq!(killed.status.signal(), Some(SIGXFSZ), "{words}");
        assert_whole(&earlier);
        assert!(program.output().unwrap().status.success(), "{words}");
    }
}

#[test]
fn settings_and_history_stay_whole_and_the_first_quit_is_held_up() {
    let (game, home, desktop) = (TestGame::new(), tempdir().unwrap(), Desktop::default());
    fs::write(home.path().join("temblor.cfg"), "// Mine\nfov 100\nbind F1 \"fov 110\"\n").unwrap();
    fs::write(home.path().join("history.txt"), "echo an earlier line\n").unwrap();
    let earlier = files_in(home.path());
    let start = |mishap: Mishap| {
        let mut command = mishap.awaiting(&temblor(game.base(), home.path()), &[]);
        // Its last words meet a full disk too.
        command.stderr(fs::File::create("/dev/full").unwrap());
        let mut program = desktop.open(command.arg("+toggleconsole"));
        desktop.xdotool("key e key c key h key o key space key o key k key Return");
        program.expect("]echo ok");
        limit_from_now_on(&program);
        desktop.xdotool("key F1");
        program
    };
    assert_eq!(start(Mishap::Killed).finish().signal(), Some(SIGXFSZ));
    assert_whole(&earlier);

    let mut program = start(Mishap::Refused);
    program.expect("Your settings could not be stored");
    let quit = || desktop.xdotool("key q key u key i key t key Return");
    quit();
    program.expect("Quit again");
    quit();
    assert_eq!(program.finish().code(), Some(1));
    assert_whole(&earlier);
}

#[test]
fn a_failure_to_store_settings_shows_over_the_menu_and_they_are_stored_once_that_can_be_done() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    let file = rig.home().join("temblor.cfg");
    fs::create_dir_all(file.join("in the way")).unwrap();
    rig.run("menu_options; fov 110");
    rig.play(5.0);
    assert_eq!(rig.console.log.text().matches("could not be stored").count(), 1);
    assert_eq!(rig.ui.focus(), temblor_ui::Focus::Console);
    rig.close();
    assert!(!rig.wants_to_quit());

    fs::remove_dir_all(&file).unwrap();
    rig.play(2.5);
    assert!(fs::read_to_string(file).unwrap().contains("110"));
    rig.close();
    assert!(rig.wants_to_quit());
}

#[test]
fn an_effect_stays_whole_if_the_editor_is_killed_as_it_saves() {
    let (folder, desktop) = (tempdir().unwrap(), Desktop::default());
    let (effects, file) = (folder.path().join("effects"), folder.path().join("effects/flash.toml"));
    fs::create_dir(&effects).unwrap();
    fs::write(&file, "version = 1\n\n[[light]]\nradius = 100\n").unwrap();
    let earlier = files_in(&effects);
    let editor = desktop
        .start(Mishap::Killed.awaiting(&temblor(folder.path(), folder.path()), &[]).arg("fx").arg(&file));
    desktop.run("timeout", "30 xdotool search --sync --name ^flash.toml".split(' '));
    limit_from_now_on(&editor);
    let start = Instant::now();
    while files_in(&effects) == earlier {
        assert!(start.elapsed() < Duration::from_secs(30), "it never saved");
        desktop.xdotool("key ctrl+s sleep 0.2");
    }
    assert_eq!(editor.finish().signal(), Some(SIGXFSZ));
    assert_whole(&earlier);
}
