use std::sync::Arc;

use temblor_assets::Assets;
use temblor_client::{Intermission, Signon};
use temblor_console::{Command, Key};
use temblor_scene::SoundEvent;
use temblor_testkit::TestGame;
use temblor_ui::{Focus, Ui, UiCommand};

use crate::rig::{Rig, areas};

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
fn setup_sets_the_name_and_colours() {
    let mut rig = Rig::idle();
    rig.run("menu_setup");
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
    for (size, scale) in [
        ([640, 480], 0),
        ([1920, 1080], 99),
        ([500, 2000], 3),
        ([160, 120], 0),
        ([3840, 2160], 0),
        ([5120, 1440], 0),
    ] {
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
        CTRL SHIFT MOUSE1 MWHEELUP ` w k a v x INS ABUTTON BBUTTON XBUTTON YBUTTON DPAD_DOWN START";
    let keys: Vec<Key> = keys.split(' ').map(|name| Key::parse(name.as_bytes()).unwrap()).collect();
    for game in [TestGame::new(), TestGame::empty()] {
        let mut rig = Rig::with(game, &[]);
        rig.add_save("s1", "");
        rig.clipboard.0 = "é鍵\n\tx".into();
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
        for _ in 0..12 {
            if rig.ui.focus() != Focus::Game {
                rig.press(&[Key::ESCAPE]);
            }
        }
        assert_eq!(rig.ui.focus(), Focus::Game);
    }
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
fn a_gamepads_letters_keep_clear_of_the_field_that_they_fill() {
    let mut rig = Rig::idle();
    rig.console.variables.create(b"port", b"26000", temblor_console::Storage::Saved, "Port.");
    for name in ["skill", "fraglimit", "timelimit", "hostname", "sv_password"] {
        rig.console.variables.create(name.as_bytes(), b"0", temblor_console::Storage::Saved, "A rule.");
    }
    rig.run("menu_multiplayer");
    rig.press(&[Key::DPAD_DOWN, Key::ABUTTON, Key::END, Key::YBUTTON]);
    assert!(rig.find("A Type") < rig.find("26000"));
}

#[test]
fn a_gamepad_types_capitals_and_a_typed_address_is_joined_from_its_field() {
    let mut rig = Rig::idle();
    rig.run("menu_multiplayer");
    rig.press(&[Key::ABUTTON, Key::DPAD_DOWN, Key::YBUTTON, Key::LSHOULDER, Key::ABUTTON]);
    rig.press(&[Key::RSHOULDER, Key::ABUTTON, Key::BBUTTON]);
    assert!(rig.shows("Enter Join"), "{:?}", rig.rows());
    rig.press(&[Key::ENTER]);
    assert_eq!(rig.commands(), ["connect \"Aa\""]);
}
