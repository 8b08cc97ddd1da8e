use temblor_console::Key;
use temblor_testkit::TestGame;
use temblor_ui::Focus;

use crate::rig::{Rig, letter};

const ENTER: Key = Key::ENTER;

fn keys_for(rig: &Rig, command: &str) -> Vec<Key> {
    rig.console.bindings.keys_for(command).collect()
}

/// Plays events as a gamepad gives them: the milliseconds since the last, a button, and `+` for down or `-` for up.
fn replay(rig: &mut Rig, events: &str) {
    rig.hardware.pad_in_use = true;
    for event in events.split(',') {
        let [delay, button, way] = event.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{event}")
        };
        (0..delay.parse::<u32>().unwrap() / 10).for_each(|_| drop(rig.draw_after(0.01)));
        rig.key(Key::parse(button.as_bytes()).unwrap(), way == "+");
    }
}

#[test]
fn any_key_can_be_bound_and_cleared() {
    let mut rig = Rig::playing();
    rig.run("bind DPAD_UP +forward; menu_keys");
    rig.press(&[ENTER, Key::ESCAPE, ENTER, Key::F12, ENTER, Key::MOUSE2]);
    assert!(rig.shows("Forward W, F12, MOUSE2") && rig.commands().is_empty());
    rig.type_in("\nq");
    assert!(rig.shows("Forward Q") && rig.shows("Type to find"));
    rig.press(&[Key::DEL]);
    assert_eq!(keys_for(&rig, "+forward"), [Key::DPAD_UP]);
    rig.press(&[Key::UPARROW, ENTER]);
    rig.type_in("y");
    assert_eq!(keys_for(&rig, "+forward"), [letter('w')]);
}

#[test]
fn weapons_have_keys_under_the_games_own_names() {
    let mut rig = Rig::with(TestGame::new(), &[]);
    rig.run("menu_keys");
    rig.type_in("rockets\nr");
    assert_eq!(keys_for(&rig, "impulse 7"), [letter('r')]);

    let game = TestGame::new();
    let list = "\u{feff}// Ours\r\n\"-\" \"Magic\"\r\n\r\n\"IMPULSE 1\" \"Wand\" \"a tip\"\r\n+voip Talk\r\n+jump Hop\r\n";
    game.add("BindList.lst", list);
    let mut rig = Rig::with(game, &[]);
    rig.size = [1280, 720];
    rig.run("menu_keys");
    assert!(rig.shows("Magic") && rig.shows("Wand"));
    assert!(!["Rockets", "Talk", "Hop", "Ours"].iter().any(|label| rig.shows(label)));
}

#[test]
fn a_gamepad_alone_finds_an_option_changes_it_and_goes_back_to_the_game() {
    let mut rig = Rig::playing();
    replay(
        &mut rig,
        "0 START +, 90 START -, 300 DPAD_DOWN +, 80 DPAD_DOWN -, 120 DPAD_DOWN +, 70 DPAD_DOWN -",
    );
    replay(&mut rig, "250 ABUTTON +, 900 ABUTTON -");
    assert!(rig.shows("A Select Y Find B Back"), "a held A must open one page only: {:?}", rig.rows());

    // On the letters, v is below h, and o below a.
    replay(&mut rig, "200 YBUTTON +, 60 YBUTTON -, 100 DPAD_DOWN +, 60 DPAD_DOWN -");
    rig.press(&[Key::DPAD_RIGHT; 7]);
    rig.press(&[Key::ABUTTON, Key::ABUTTON, Key::XBUTTON]);
    rig.press(&[Key::DPAD_LEFT; 7]);
    rig.press(&[Key::ABUTTON, Key::BBUTTON]);
    // One step, and after 0.35 seconds three more.
    replay(&mut rig, "200 DPAD_LEFT +, 530 DPAD_LEFT -, 500 LTHUMB +");
    assert_eq!(rig.value("volume"), "0.5");
    replay(&mut rig, "100 BBUTTON +, 50 BBUTTON -, 100 BBUTTON +, 50 BBUTTON -");
    assert_eq!(rig.ui.focus(), Focus::Menu);
    replay(&mut rig, "100 START +, 50 START -");
    assert_eq!((rig.ui.focus(), rig.commands()), (Focus::Game, vec![]));
}

#[test]
fn a_gamepad_binds_its_own_buttons_on_both_layers() {
    let mut rig = Rig::playing();
    rig.run("bind LTRIGGER +altmodifier; menu_keys");
    replay(&mut rig, "0 ABUTTON +, 50 ABUTTON -, 300 START +, 50 START -");
    replay(&mut rig, "300 ABUTTON +, 50 ABUTTON -, 300 DPAD_DOWN +, 800 DPAD_DOWN -");
    replay(
        &mut rig,
        "300 ABUTTON +, 50 ABUTTON -, 200 LTRIGGER +, 200 BBUTTON +, 50 BBUTTON -, 50 LTRIGGER -",
    );
    assert!(rig.shows("Forward DPAD_DOWN, B_ALT"), "{:?}", rig.rows());
    replay(&mut rig, "300 XBUTTON +, 50 XBUTTON -");
    assert_eq!(keys_for(&rig, "+forward"), [letter('w')]);
}
