use temblor_console::Key;
use temblor_testkit::TestGame;

use crate::rig::Rig;

fn bound(rig: &Rig, key: char) -> String {
    rig.console.bindings.get(Key::from_char(key).unwrap()).unwrap_or_default().to_string()
}

#[test]
fn a_players_preferences_outlast_the_run_and_a_mods_script() {
    let game = TestGame::new();
    game.add_to(
        "mod",
        "quake.rc",
        "exec default.cfg\nexec config.cfg\ncrosshair 1\nsv_gravity 100\nbind f torch\nbind g grenade",
    );
    let mut rig = Rig::new(game.base(), "");
    rig.run("crosshair 2; bind g god");
    rig.relaunch("-game mod +sensitivity 9");
    assert_eq!(["crosshair", "sv_gravity", "sensitivity"].map(|name| rig.number(name)), [2.0, 100.0, 9.0]);
    assert_eq!([bound(&rig, 'f'), bound(&rig, 'g')], ["torch", "god"]);

    rig.run("game id1");
    assert_eq!((rig.number("sv_gravity"), bound(&rig, 'f')), (800.0, String::new()));
    rig.relaunch("");
    assert_eq!(["crosshair", "sensitivity"].map(|name| rig.number(name)), [2.0, 3.0]);
}

#[test]
fn settings_are_stored_without_waiting_for_a_clean_exit() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    rig.run("fov 110");
    rig.play(3.0);
    assert!(
        std::fs::read_to_string(rig.home().join("temblor.cfg")).unwrap().contains("seta \"fov\" \"110\"")
    );
}

#[test]
fn two_running_copies_keep_each_others_settings_and_history() {
    let game = TestGame::new();
    let mut first = Rig::new(game.base(), "");
    first.user_folder().write("history.txt", b"echo old").unwrap();
    first.relaunch("");
    let mut second = Rig::new(game.base(), &format!("-userdir {}", first.home().display()));
    for (rig, line) in [(&mut first, "fov 110"), (&mut second, "crosshair 2")] {
        rig.run("toggleconsole");
        line.chars().for_each(|letter| rig.text(letter));
        rig.tap(&[Key::ENTER]);
    }
    second.shut_down().unwrap();
    first.relaunch("");
    assert_eq!(["fov", "crosshair"].map(|name| first.number(name)), [110.0, 2.0]);
    assert_eq!(first.ui.history(), b"echo old\ncrosshair 2\nfov 110\n");
}

#[test]
fn another_engines_config_is_taken_over_once_and_autoexec_wins() {
    let game = TestGame::new();
    game.add("CONFIG.CFG", "\u{feff}unbindall\r\nbind \"e\" \"+forward\"\r\nfov \"100\"\r\ngamma \"0.9\"\r\nvid_restart\r\n+mlook");
    game.add("autoexec.cfg", "gamma 0.8");
    let mut rig = Rig::new(game.base(), "");
    assert!(!rig.console.log.text().contains("Unknown"), "{}", rig.console.log.text());
    rig.run("fov 120");
    rig.relaunch("");
    assert_eq!((rig.number("fov"), rig.number("gamma")), (120.0, 0.8));
    assert_eq!([bound(&rig, 'e'), bound(&rig, 'w')], ["+forward", ""]);
}

#[test]
fn a_game_with_old_keys_or_no_scripts_is_played_with_wasd() {
    let game = TestGame::new();
    game.add("default.cfg", "unbindall\nbind a +lookup\nbind z +lookdown");
    let rig = Rig::new(game.base(), "");
    assert_eq!(['w', 'a', 'z'].map(|key| bound(&rig, key)), ["+forward", "+moveleft", "+lookdown"]);
    game.remove("default.cfg").remove("quake.rc");
    let rig = Rig::new(game.base(), "+map end");
    assert_eq!([bound(&rig, 'w'), bound(&rig, '1'), rig.map()], ["+forward", "impulse 1", "end"]);
}

#[test]
fn a_config_that_runs_itself_is_stopped() {
    let game = TestGame::new();
    game.add("again.cfg", "exec again");
    assert!(Rig::new(game.base(), "").run("exec again.cfg").contains("call itself"));
}

#[test]
fn path_shows_that_the_base_folder_wins_over_the_users() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    rig.game_folder().write("maps/end.bsp", b"another game's").unwrap();
    let copies = [&game.base().join("id1"), rig.game_folder().root()]
        .map(|root| format!("{}\n", root.join("maps/end.bsp").display()));
    assert_eq!(rig.run("path maps/end.bsp"), copies.concat());
    assert!(rig.run("map end").contains("entered end"));
}

#[test]
fn other_engines_names_take_one_line() {
    let game = TestGame::new();
    let names =
        "gl_farclip gl_picmip gl_triplebuffer vid_bpp r_oldwater sndspeed their_own and_another".split(' ');
    let config: String = names.map(|name| format!("{name} \"1\"\nfov 100\n")).collect();
    game.add("config.cfg", config + "bind TOUCHPAD +jump");
    let log = Rig::new(game.base(), "").console.log.text().to_lowercase();
    assert!(
        log.matches("unknown").count() == 1 && log.contains("unknown names: ") && !log.contains("touchpad"),
        "{log}"
    );
}

#[test]
fn noextmusic_holds_for_one_run() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "-noextmusic");
    assert_eq!(rig.number("bgmvolume"), 0.0);
    rig.relaunch("");
    assert_eq!(rig.number("bgmvolume"), 1.0);
}

#[test]
fn a_start_up_script_may_choose_the_mod() {
    let game = TestGame::new();
    game.add("autoexec.cfg", "game mod").add_to("mod", "default.cfg", "bind f torch");
    let rig = Rig::new(game.base(), "+map end");
    let log = rig.console.log.text();
    assert_eq!(log.matches("with mod").count(), 1, "{log}");
    assert_eq!([rig.map(), bound(&rig, 'f')], ["end", "torch"]);
}

#[test]
fn a_mods_script_that_starts_level_after_level_is_stopped() {
    let game = TestGame::new();
    game.add_to("mod", "again.cfg", "inc temp1; map end; exec again");
    let mut rig = Rig::new(game.base(), "-game mod");
    assert!(rig.run("exec again").contains("a config of the game: it starts level after level"));
    assert!(rig.console.is_idle() && rig.number("temp1") < 40.0);
}
