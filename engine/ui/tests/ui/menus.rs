use std::sync::Arc;

use temblor_assets::Assets;
use temblor_client::{Intermission, Signon, stat};
use temblor_console::{Command, Key};
use temblor_scene::SoundEvent;
use temblor_testkit::TestGame;
use temblor_ui::{Focus, GameChoice, Ui, UiCommand};

use crate::rig::{Rig, areas, letter, smooth_glyphs};

const ENTER: Key = Key::ENTER;
const DOWN: Key = Key::DOWNARROW;
const UP: Key = Key::UPARROW;

#[test]
fn a_new_game_starts_at_once_or_after_a_question() {
    let mut rig = Rig::idle();
    rig.press(&[Key::ESCAPE, ENTER, ENTER]);
    assert_eq!(
        (rig.commands(), rig.ui.focus()),
        (vec!["disconnect".into(), "map start".into()], Focus::Game)
    );

    let mut rig = rig.started();
    rig.press(&[Key::ESCAPE, ENTER, ENTER]);
    assert!(rig.shows("Start a new game?"));
    rig.type_in("n");
    assert!(rig.commands().is_empty());
    rig.type_in("\nY");
    assert_eq!(rig.commands(), ["disconnect", "map start"]);
}

#[test]
fn quitting_asks_and_every_step_sounds() {
    let mut rig = Rig::playing();
    rig.press(&[Key::ESCAPE, UP, ENTER]);
    assert!(rig.commands().is_empty());
    let sounds = [2, 1, 2].map(|number| SoundEvent::Local { sound: format!("misc/menu{number}.wav").into() });
    assert_eq!(rig.ui.take_sounds().collect::<Vec<_>>(), sounds);
    rig.press(&[ENTER]);
    assert_eq!(rig.commands(), ["quit"]);
}

#[test]
fn any_save_can_be_loaded_however_many_there_are() {
    let mut rig = Rig::idle();
    rig.run("menu_load");
    assert!(rig.shows("no saved games"));
    (0..40).for_each(|number| rig.add_save(&format!("s{number}"), "The_start"));
    rig.add_save("odd; quit", "The_end___kills:__1/__2");
    rig.run("menu_load");
    rig.press(&[UP]);
    assert!(rig.shows("The end kills: 1/ 2"));
    rig.press(&[ENTER]);
    assert_eq!(rig.commands(), ["load \"odd; quit\""]);
}

#[test]
fn saving_starts_at_the_newest_slot_and_says_why_it_cannot() {
    let mut rig = Rig::playing();
    ["quick", "S17", "s2"].into_iter().for_each(|name| rig.add_save(name, "x"));
    rig.run("menu_save");
    assert!(rig.shows("Save over s17"));
    rig.press(&[DOWN, ENTER]);
    assert_eq!(rig.commands(), ["save \"s18\""]);
    rig.set_stat(stat::HEALTH, 0);
    rig.run("menu_save");
    assert!(rig.shows("you are dead"));
    rig.press(&[ENTER]);
    assert!(rig.commands().is_empty());
}

#[test]
fn options_apply_at_once_are_stored_and_can_be_reset() {
    let mut rig = Rig::playing();
    rig.run("menu_options");
    rig.press(&[DOWN, Key::LEFTARROW, DOWN, ENTER, DOWN]);
    rig.press(&[Key::RIGHTARROW; 9]);
    rig.press(&[DOWN, Key::RIGHTARROW, DOWN, ENTER]);
    assert!(rig.shows("Textures Smooth") && rig.shows("Square texels") && !rig.shows("Fullscreen"));
    let names = ["sensitivity", "m_pitch", "volume", "gamma", "gl_texturemode"];
    assert_eq!(names.map(|name| rig.value(name)), ["2.75", "-0.022", "1", "0.95", "GL_LINEAR_MIPMAP_LINEAR"]);
    assert_eq!(rig.console.chosen_settings().len(), names.len());
    rig.press(&[Key::PGDN, ENTER, ENTER]);
    assert!(rig.console.chosen_settings().is_empty());
}

#[test]
fn the_mouse_chooses_rows_drags_sliders_and_goes_back() {
    let mut rig = Rig::playing();
    rig.press(&[Key::ESCAPE]);
    rig.point_at([300.0, 200.0]);
    rig.press(&[Key::MOUSE1]);
    let y = rig.find("Sound volume") + 4.0;
    rig.point_at([100.0, y]);
    rig.press(&[Key::MOUSE1]);
    assert_eq!(rig.value("volume"), "0.7");
    rig.point_at([424.0, y]);
    rig.key(Key::MOUSE1, true);
    assert_eq!(rig.value("volume"), "0.5");
    rig.point_at([0.0, y - 40.0]);
    rig.key(Key::MOUSE1, false);
    rig.point_at([500.0, y]);
    assert_eq!([rig.value("volume"), rig.value("sensitivity")], ["0", "3"]);
    rig.press(&[Key::MOUSE2; 2]);
    assert_eq!(rig.ui.focus(), Focus::Game);
}

#[test]
fn any_key_can_be_bound_and_cleared() {
    let mut rig = Rig::playing();
    rig.run("menu_keys");
    rig.press(&[ENTER, Key::ESCAPE, ENTER, Key::F12, ENTER, Key::MOUSE2]);
    assert!(rig.shows("Forward W, F12, MOUSE2") && rig.commands().is_empty());
    rig.press(&[ENTER, UP]);
    assert_eq!(rig.console.bindings.keys_for("+forward").collect::<Vec<_>>(), [UP]);
    rig.press(&[Key::BACKSPACE]);
    assert!(rig.shows("Forward ---"));
    rig.press(&[UP, ENTER, ENTER]);
    assert_eq!(rig.console.bindings.keys_for("+forward").collect::<Vec<_>>(), [letter('w')]);
}

#[test]
fn multiplayer_sets_the_name_and_colours_and_owns_up_to_no_network() {
    let mut rig = Rig::idle();
    rig.run("menu_multiplayer");
    assert!(rig.shows("no network play"));
    rig.type_in("\";quit");
    rig.press(&[DOWN, Key::LEFTARROW, DOWN, ENTER, DOWN, ENTER]);
    assert_eq!(rig.commands(), ["name \"player';quit\"", "color 13 1"]);
}

#[test]
fn with_damaged_or_no_art_menus_are_text() {
    let game = TestGame::empty();
    game.add("gfx/mainmenu.lmp", "junk");
    let mut rig = Rig::with(game, &[]);
    rig.press(&[Key::ESCAPE]);
    assert_eq!(rig.rows(), ["Main", "Single player", "Multiplayer", "Options", "Games", "Help", "Quit"]);
    rig.draw();
    assert_eq!(rig.console.log.text().matches("gfx/mainmenu.lmp").count(), 1);
}

#[test]
fn every_menu_fits_every_window_at_any_scale() {
    let mut rig = Rig::playing();
    rig.add_save("s0", &"x".repeat(100));
    for (size, scale) in [([640, 480], 0), ([1920, 1080], 99), ([500, 2000], 3), ([160, 120], 0)] {
        rig.size = size;
        rig.run(&format!("scr_menuscale {scale}; scr_sbarscale {scale}"));
        for (_, name, _) in
            UiCommand::ALL.iter().filter(|(_, name, _)| name.starts_with("menu_") || *name == "help")
        {
            rig.run(name);
            for area in areas(&rig.draw()) {
                let inside = area.max.x < size[0] as f32 + 0.1 && area.max.y < size[1] as f32 + 0.1;
                assert!(inside && area.min.min_element() > -0.1, "{name} at {size:?}: {area:?}");
            }
        }
    }
}

#[test]
fn random_input_in_odd_states_always_leaves_a_way_back_to_the_game() {
    let mut random = fastrand::Rng::with_seed(1);
    let keys = "ENTER ENTER ESCAPE UPARROW DOWNARROW LEFTARROW RIGHTARROW TAB PGUP PGDN HOME END DEL BACKSPACE \
        CTRL SHIFT MOUSE1 MWHEELUP ` w k";
    let keys: Vec<Key> = keys.split(' ').map(|name| Key::parse(name.as_bytes()).unwrap()).collect();
    for game in [TestGame::new(), TestGame::empty()] {
        let mut rig = Rig::with(game, &[]);
        rig.add_save("s1", "");
        for _ in 0..5000 {
            match random.u8(..12) {
                0 => rig.run(random.choice(UiCommand::ALL).unwrap().1),
                1 => rig.type_in(&random.char(' '..='~').to_string()),
                2 => rig.point_at([random.f32() * 700.0, random.choice([f32::NAN, 130.0, 200.0]).unwrap()]),
                3 => rig.size = [0; 2].map(|_| random.choice([0, 1, 333, 640, 16384]).unwrap()),
                4 => {
                    rig.status.signon =
                        random.choice([Signon::Disconnected, Signon::Loading, Signon::Playing]).unwrap();
                    rig.status.intermission = random.choice([None, Some(Intermission::Tally)]).unwrap();
                    rig.status.time = random.choice([f64::NAN, -1.0, 1e30]).unwrap();
                    (rig.status.items, rig.status.stats) = (random.u32(..), [random.i32(..); 256]);
                }
                5 => {
                    let name = random.choice(temblor_ui::VARIABLES).unwrap().name;
                    rig.run(&format!("{name} {}", random.choice(["-1e38", "1e38", "0", "1.3"]).unwrap()));
                }
                _ => rig.key(*random.choice(&keys).unwrap(), random.bool()),
            }
            rig.draw_after(f64::from(random.u8(..2)) * 0.1);
        }
        rig.status.signon = Signon::Playing;
        rig.call(|ui, host| ui.focus_lost(host.console));
        for _ in 0..6 {
            if rig.ui.focus() != Focus::Game {
                rig.press(&[Key::ESCAPE]);
            }
        }
        assert_eq!(rig.ui.focus(), Focus::Game);
    }
}

#[test]
fn the_games_menu_lists_asks_and_says_how_to_get_more() {
    let mut rig = Rig::playing();
    let choice = |name: &str, is_mod| GameChoice {
        name: name.into(),
        place: "/jeux/vidéo".into(),
        is_mod,
        is_current: !is_mod,
    };
    rig.games = vec![choice("Quake", false), choice("my mod+", true)];
    rig.press(&[Key::ESCAPE, DOWN, DOWN, DOWN, ENTER]);
    assert!(rig.shows("Quake playing") && rig.shows("my mod+"));
    assert_eq!(smooth_glyphs(&rig.draw()).len(), "/jeux/vidéo".chars().count());
    rig.press(&[UP, ENTER]);
    assert!(rig.shows("Steam") && rig.shows("LibreQuake"));
    rig.press(&[Key::ESCAPE, UP, ENTER]);
    assert!(rig.shows("Change the game?") && rig.commands().is_empty());
    rig.type_in("y");
    assert_eq!(rig.commands(), ["games 2"]);
}

#[test]
fn a_missing_picture_is_borrowed_in_the_lenders_palette() {
    let lender = TestGame::empty();
    let picture = temblor_testkit::Image::flat(40, 20, 1).lmp();
    lender.add("gfx/palette.lmp", [77; 768]).add("gfx/p_games.lmp", &picture).add("gfx/help0.lmp", &picture);
    let lender = Arc::new(Assets::open_base(lender.base(), &[]).unwrap());
    let mut rig = Rig::idle();
    rig.call(|ui, host| *ui = Ui::new(host.assets, Some(lender)));
    let mut borrows = |command| {
        rig.run(command);
        rig.draw().quads().any(|quad| quad.image.is_some_and(|image| image.bytes()[..4] == [77, 77, 77, 255]))
    };
    assert!(borrows("menu_games") && !borrows("help"));
}

#[test]
fn the_status_bar_shows_behind_only_its_own_options() {
    let mut rig = Rig::playing();
    rig.run("menu_options");
    let bar_shows = |rig: &mut Rig| {
        let with = areas(&rig.draw()).len();
        rig.run("viewsize 120");
        let without = areas(&rig.draw()).len();
        rig.run("viewsize 100");
        with > without + 5
    };
    assert!(!bar_shows(&mut rig));
    // Up from the top to "HUD opacity".
    rig.press(&[UP; 7]);
    assert!(bar_shows(&mut rig));
}
