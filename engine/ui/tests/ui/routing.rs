use temblor_client::Signon;
use temblor_console::Key;
use temblor_ui::Focus;

use crate::rig::{Rig, letter};

#[test]
fn a_held_key_is_let_go_once_whatever_takes_the_keyboard() {
    let interruptions: [fn(&mut Rig); 5] = [
        |rig| rig.type_in("`"),
        |rig| rig.type_in("t"),
        |rig| rig.press(&[Key::ESCAPE]),
        |rig| rig.call(|ui, host| ui.focus_lost(host.console)),
        |rig| rig.call(|ui, host| ui.show_error(host.console, "broken")),
    ];
    for interrupt in interruptions {
        let mut rig = Rig::playing();
        rig.key(letter('w'), true);
        rig.key(letter('w'), true);
        interrupt(&mut rig);
        assert_eq!(rig.commands(), ["+forward 119", "-forward 119"]);
        rig.key(letter('w'), false);
        assert!(rig.commands().is_empty());
    }
}

#[test]
fn a_key_held_across_a_change_of_focus_does_not_repeat_there() {
    let mut rig = Rig::playing();
    rig.key(letter('w'), true);
    rig.run("toggleconsole");
    rig.call(|ui, host| {
        ui.key(letter('w'), true, host);
        ui.text('w', host);
    });
    rig.type_in("quit\n");
    assert_eq!(rig.commands().last().unwrap(), "quit");

    rig.run("menu_save");
    (0..3).for_each(|_| rig.key(Key::ENTER, true));
    assert_eq!((rig.commands(), rig.ui.focus()), (vec!["save \"s0\"".into()], Focus::Game));
}

#[test]
fn the_console_takes_the_mouse_and_pauses_and_its_key_is_not_typed() {
    let mut rig = Rig::playing();
    let state = |rig: &Rig| (rig.ui.game_has_mouse(&rig.status), rig.ui.pauses_game());
    assert_eq!(state(&rig), (true, false));
    rig.type_in("`map w\n");
    assert_eq!((state(&rig), rig.commands()), ((false, true), vec!["map w".into()]));
    rig.press(&[Key::F12, Key::ESCAPE]);
    assert_eq!((state(&rig), rig.commands()), ((true, false), vec!["screenshot".into()]));
}

#[test]
fn escape_needs_no_binding() {
    let mut rig = Rig::playing();
    rig.run("unbindall");
    rig.press(&[Key::ESCAPE]);
    assert_eq!(rig.ui.focus(), Focus::Menu);
    rig.chord(Key::SHIFT, Key::ESCAPE);
    assert_eq!(rig.ui.focus(), Focus::Console);
}

#[test]
fn with_no_game_keys_go_to_the_console_and_escape_to_the_menu() {
    let mut rig = Rig::idle();
    assert!(!rig.ui.game_has_mouse(&rig.status));
    rig.type_in("map w");
    rig.press(&[Key::ESCAPE]);
    assert_eq!(rig.ui.focus(), Focus::Menu);
    rig.press(&[Key::ESCAPE, Key::KP_ENTER]);
    assert_eq!(rig.commands(), ["map w"]);
}

#[test]
fn during_a_demo_the_mouse_is_free_and_most_keys_open_the_menu() {
    let mut rig = Rig::playing();
    rig.status.demo = true;
    assert!(!rig.ui.game_has_mouse(&rig.status));
    rig.press(&[Key::TAB]);
    assert_eq!(rig.ui.focus(), Focus::Game);
    rig.type_in("w");
    assert_eq!((rig.ui.focus(), rig.commands()), (Focus::Menu, vec![]));
}

#[test]
fn chat_stays_one_word_of_one_command() {
    let mut rig = Rig::playing();
    rig.type_in("thi\"; quit `");
    assert!(rig.shows("say: hi\"; quit `"));
    rig.type_in("\n\ngo\ntnever");
    rig.press(&[Key::ESCAPE]);
    assert_eq!(rig.commands(), ["say \"hi'; quit `\"", "say_team \"go\""]);
    assert_eq!(rig.ui.focus(), Focus::Game);
}

#[test]
fn an_error_outlasts_a_demo_loop_and_stray_keys() {
    let mut rig = Rig::idle();
    rig.call(|ui, host| ui.show_error(host.console, "maps/e1m1.bsp: not found"));
    rig.run("clear");
    (rig.status.signon, rig.status.demo) = (Signon::Playing, true);
    rig.type_in("wasd");
    assert_eq!(rig.rows()[0], "maps/e1m1.bsp: not found");
    rig.press(&[Key::ESCAPE]);
    assert!(!rig.shows("not found"));
}
