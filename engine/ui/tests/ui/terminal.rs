use temblor_client::CenterPrint;
use temblor_console::Key;
use temblor_testkit::TestGame;

use crate::rig::{Rig, areas, letter, smooth_glyphs};

fn prompt(rig: &mut Rig) -> String {
    rig.rows().into_iter().rfind(|row| row.starts_with(']')).unwrap()[1..].to_owned()
}

#[test]
fn the_line_is_edited_by_letter_and_by_word() {
    let mut rig = Rig::idle();
    rig.type_in("echo one two");
    rig.chord(Key::CTRL, Key::LEFTARROW);
    rig.press(&[Key::LEFTARROW, Key::BACKSPACE, Key::HOME, Key::DEL]);
    rig.type_in("X");
    assert_eq!(prompt(&mut rig), "Xcho on two");
    rig.chord(Key::CTRL, letter('e'));
    rig.chord(Key::CTRL, letter('w'));
    assert_eq!(prompt(&mut rig), "Xcho on");
    rig.chord(Key::CTRL, letter('u'));
    rig.type_in(&("a".repeat(200) + "end"));
    assert!(prompt(&mut rig).ends_with("aend"));
}

#[test]
fn history_keeps_the_draft_and_survives_a_file() {
    let mut rig = Rig::idle();
    rig.ui.restore_history(b"\xef\xbb\xbfmap old\r\n\r\n");
    rig.type_in("map new\nmap new\n\ndraft");
    assert_eq!(rig.ui.history(), b"map old\nmap new\n");
    rig.press(&[Key::UPARROW; 3]);
    assert_eq!(prompt(&mut rig), "map old");
    rig.press(&[Key::DOWNARROW; 3]);
    assert_eq!(prompt(&mut rig), "draft");
}

#[test]
fn tab_extends_lists_with_help_and_cycles() {
    let mut rig = Rig::idle();
    rig.type_in("echo a;SCR_SB\t");
    assert_eq!(prompt(&mut rig), "echo a;scr_sbar");
    assert!(rig.shows("scr_sbaralpha is \"0.75\". The opacity"));
    rig.type_in("\t\t");
    assert_eq!(prompt(&mut rig), "echo a;scr_sbarscale");
    rig.chord(Key::SHIFT, Key::TAB);
    assert_eq!(prompt(&mut rig), "echo a;scr_sbaralpha");
}

#[test]
fn tab_completes_arguments_and_quotes_odd_names() {
    let game = TestGame::new();
    game.add("maps/a; quit.bsp", "").add("maps/b_box.bsp", "").add("Tour.DEM", "");
    let mut rig = Rig::with(game, &[]);
    rig.add_save("my game 1", "");
    rig.add_save("my game 2", "");
    let cases = [
        ("map st\t", "map start"),
        ("map a\t", "map \"a; quit\""),
        ("map b\t", "map b"),
        ("playdemo t\t", "playdemo Tour"),
        ("exec d\t", "exec default.cfg"),
        ("toggle cro\t", "toggle crosshair"),
        ("load m\t2\t", "load \"my game 2\""),
    ];
    for (typed, completed) in cases {
        rig.type_in(typed);
        assert_eq!(prompt(&mut rig), completed);
        rig.chord(Key::CTRL, letter('c'));
    }
}

#[test]
fn scrollback_stops_at_the_top_and_holds_still_as_text_arrives() {
    let mut rig = Rig::idle();
    (0..200).for_each(|line| rig.console.print_line(format_args!("line {line}")));
    assert!(rig.shows("line 199"));
    rig.press(&[Key::PGUP]);
    let before = rig.rows();
    rig.console.print_line("word ".repeat(40));
    assert_eq!(rig.rows(), before);
    rig.chord(Key::CTRL, Key::HOME);
    assert_eq!(rig.rows()[0], "line 0");
    rig.press(&[Key::MWHEELDOWN]);
    assert_eq!(rig.rows()[0], "line 3");
    rig.chord(Key::CTRL, Key::END);
    assert_eq!(rig.rows().iter().filter(|row| row.starts_with("word word")).count(), 3);
}

#[test]
fn the_console_fills_an_idle_window_and_slides_over_a_game() {
    let mut rig = Rig::idle();
    assert_eq!(areas(&rig.draw_after(0.0))[0].max.y, 480.0);
    let mut rig = rig.started();
    rig.run("viewsize 120; scr_conspeed 600; toggleconsole");
    assert_eq!([0.25, 5.0].map(|seconds| areas(&rig.draw_after(seconds))[0].max.y), [120.0, 240.0]);
}

#[test]
fn the_last_four_messages_show_for_a_while() {
    let mut rig = Rig::playing();
    rig.run("viewsize 120");
    rig.console.log.time += 1.0;
    rig.console.print("a\nb\nc\nd\ne\n");
    assert_eq!(rig.rows(), ["b", "c", "d", "e"]);
    assert!(rig.draw_after(2.5).is_empty());
}

#[test]
fn unicode_is_in_the_real_font_and_tinted_letters_are_not() {
    let mut rig = Rig::playing();
    rig.run("viewsize 120; con_notifytime 60");
    rig.console.log.time += 1.0;
    rig.console.print("\x02E1M1\n");
    assert_eq!((rig.rows(), smooth_glyphs(&rig.draw()).len()), (vec!["E1M1".into()], 0));

    rig.status.center_print = Some(CenterPrint { text: "Нужен ключ\nOK".into(), start: 0.0 });
    let glyphs = smooth_glyphs(&rig.draw());
    assert_eq!((rig.rows(), glyphs.len()), (vec!["E1M1".into()], 11));
    assert!((glyphs[0].min.x + glyphs[8].max.x - 640.0).abs() <= 3.0, "{glyphs:?}");
}

#[test]
fn scr_font_puts_the_console_and_menus_in_the_real_font() {
    for command in ["echo word", "menu_options"] {
        let mut rig = Rig::idle();
        rig.run(command);
        let letters: usize = rig.rows().iter().map(|row| row.matches(char::is_alphabetic).count()).sum();
        assert!(letters > 10 && smooth_glyphs(&rig.draw()).is_empty());
        rig.run("scr_font 1");
        assert!(smooth_glyphs(&rig.draw()).len() >= letters);
        assert!(!rig.rows().concat().contains(char::is_alphabetic));
    }
}

#[test]
fn the_mouse_selects_letters_words_and_lines_and_they_are_copied_as_plain_text() {
    let mut rig = Rig::idle();
    rig.console.print(format!("\x02first maps/e1m1.bsp\nsecond {}end\n", "long ".repeat(20)));
    let copied = |rig: &mut Rig| {
        rig.draw_after(0.0);
        rig.chord(Key::CTRL, letter('c'));
        rig.clipboard.0.clone()
    };
    let ([x, y], [end_x, end_y]) = (rig.place_of("e1m1"), rig.place_of("end"));
    rig.type_in("draft");
    rig.point_at([x - 3.0, y]);
    rig.key(Key::MOUSE1, true);
    rig.point_at([end_x + 3.0, end_y]);
    rig.key(Key::MOUSE1, false);
    rig.draw();
    rig.console.print_line("It stays on its text.");
    assert_eq!(copied(&mut rig), format!("e1m1.bsp\nsecond {}e", "long ".repeat(20)));
    assert_eq!(prompt(&mut rig), "draft");

    for (clicks, expected) in [(2, "maps/e1m1.bsp"), (3, "first maps/e1m1.bsp")] {
        let place = rig.place_of("e1m1");
        rig.point_at(place);
        rig.press(&vec![Key::MOUSE1; clicks]);
        assert_eq!(copied(&mut rig), expected);
    }
}

#[test]
fn the_line_is_selected_cut_and_pasted_into_and_a_paste_runs_nothing() {
    let mut rig = Rig::idle();
    rig.type_in("echo one two");
    rig.key(Key::SHIFT, true);
    rig.chord(Key::CTRL, Key::LEFTARROW);
    rig.key(Key::SHIFT, false);
    rig.chord(Key::CTRL, letter('x'));
    assert_eq!((prompt(&mut rig), &*rig.clipboard.0), ("echo one".into(), "two"));
    rig.chord(Key::SHIFT, Key::HOME);
    rig.clipboard.0 = "map é鍵\r\n\r\nsay\tb\n".into();
    rig.chord(Key::CTRL, letter('v'));
    assert!(rig.commands().is_empty());
    rig.press(&[Key::LEFTARROW; 7]);
    rig.press(&[Key::BACKSPACE, Key::ENTER]);
    assert_eq!(rig.commands(), ["map é", "say b"]);
    rig.clipboard.0 = "鍵".repeat(100_000);
    rig.press(&[Key::MOUSE3, Key::ENTER]);
    assert!(rig.ui.history().ends_with(format!("\n{}\n", "鍵".repeat(4096 / 3)).as_bytes()));
}

#[test]
fn the_scroll_bar_is_dragged_to_the_oldest_line() {
    let mut rig = Rig::idle();
    (0..2000).for_each(|line| rig.console.print_line(format_args!("line {line}")));
    rig.draw();
    rig.point_at([636.0, 400.0]);
    rig.key(Key::MOUSE1, true);
    rig.point_at([300.0, 0.0]);
    assert_eq!(rig.rows()[0], "line 0");
}
