//! The console, driven by text as a player or a config would.

use std::sync::{Arc, Mutex};

use temblor_console::{Author, Console, Key, Names, Provenance, Rights, Source, commands, quoted, variables};

variables! {
    CROSSHAIR "crosshair" = "0", Saved, "A mark in the middle.";
    GRAVITY "sv_gravity" = "800", Rule, "How fast things fall.";
    PROGRESS "saved1" = "0", SavedRule, "A mod's own.";
    WIREFRAME "r_showtris" = "0", Unsaved, "Outlines.";
}

commands! {
    enum Outside {
        Map "map" "Starts a map.",
        Jump "+jump" "Jumps.",
        Land "-jump" "Stops jumping.",
    }
}

fn console() -> Console {
    let mut console = Console::default();
    console.variables.declare(VARIABLES);
    console.declare_commands::<Outside>();
    console
}

/// The commands that come out, each as its words joined by `|`.
fn drain(console: &mut Console) -> Vec<String> {
    let words = |args: temblor_console::Args| {
        (0..=args.count()).map(|at| args.text(at)).collect::<Vec<_>>().join("|")
    };
    std::iter::from_fn(|| console.next_command()).map(words).collect()
}

fn run(console: &mut Console, text: &str, source: Source) -> Vec<String> {
    console.queue_from(text, source);
    drain(console)
}

#[test]
fn text_splits_as_in_quake_however_it_was_saved() {
    let text =
        "map a;map \"b; c\" d // map e; map f\nMAP my-map /* map g\n */\n\nmap \"open\nmap \"\" http:x";
    let expected = ["map|a", "map|b; c|d", "MAP|my-map", "map|open", "map||http:x"];
    for variant in
        [text.into(), text.replace('\n', "\r\n"), format!("\u{feff}{text}\n"), text.replace("map ", "map\t ")]
    {
        assert_eq!(run(&mut console(), &variant, Source::Player), expected, "{variant:?}");
    }
}

#[test]
fn quoted_text_stays_one_word() {
    let line = format!("map {}", quoted("a\"; map b\nmap c // d"));
    assert_eq!(run(&mut console(), &line, Source::Player), ["map|a'; map b map c // d"]);
}

#[test]
fn aliases_run_in_place_and_wait_holds_until_the_next_tick() {
    let mut console = console();
    assert_eq!(
        run(&mut console, "alias Both \"map a; wait; map b\"; both; map c", Source::Player),
        ["map|a"]
    );
    assert!(drain(&mut console).is_empty());
    console.resume();
    assert_eq!(drain(&mut console), ["map|b", "map|c"]);
}

#[test]
fn an_alias_that_calls_itself_is_stopped_unless_it_waits() {
    let mut console = console();
    run(&mut console, "alias loop \"loop; loop\"; loop", Source::Player);
    assert!(console.log.text().contains("call itself") && console.is_idle());

    console.queue("alias tick \"map a; wait; tick\"; tick");
    for _ in 0..10_000 {
        assert_eq!(drain(&mut console), ["map|a"]);
        console.resume();
    }
}

#[test]
fn variables_are_set_stepped_and_explained() {
    let mut console = console();
    let mut after = |text| {
        run(&mut console, text, Source::Player);
        console.variables.number(&CROSSHAIR)
    };
    let steps = [
        "CrossHair 2",
        "inc crosshair 0.5",
        "toggle crosshair",
        "cycle crosshair 0.0 7",
        "cycle crosshair 3 7",
    ];
    assert_eq!(steps.map(&mut after), [2.0, 2.5, 0.0, 7.0, 3.0]);
    assert_eq!([after("crosshair 1e99"), after("reset crosshair")], [f32::MAX, 0.0]);
    run(&mut console, "crosshair; find FALL; toggle; nonsense", Source::Player);
    let expected = "\"crosshair\" is \"0\" (default \"0\")\nA mark in the middle.\n\
        sv_gravity \"800\" - How fast things fall.\n1 found\n\
        Usage: toggle VARIABLE: turns it from 0 to 1, or from anything else to 0.\nUnknown command \"nonsense\"\n";
    assert_eq!(console.log.text(), expected);
}

#[test]
fn a_mods_script_gives_way_to_the_players_preferences_but_not_its_gameplay() {
    let mut console = console();
    run(&mut console, "crosshair 2; sv_gravity 500; bind f \"map mine\"; unbind g", Source::Player);
    run(&mut console, "crosshair 1; sv_gravity 100; unbindall; bind f x; bind g x; bind h x", Source::Game);
    assert_eq!([&CROSSHAIR, &GRAVITY].map(|variable| console.variables.number(variable)), [2.0, 100.0]);
    let bound: Vec<String> =
        console.bindings.iter().map(|(key, commands)| format!("{key} {commands}")).collect();
    assert_eq!(bound, ["f map mine", "h x"]);
    assert_eq!(
        console.chosen_settings(),
        ["bind \"f\" \"map mine\"", "bind \"g\" \"\"", "seta \"crosshair\" \"2\""]
    );

    run(&mut console, "resetcfg; resetbinds", Source::Player);
    assert_eq!((console.variables.number(&CROSSHAIR), console.bindings.keys_for("x").count()), (1.0, 3));
    assert!(console.chosen_settings().is_empty());
}

#[test]
fn a_servers_changes_work_but_are_never_stored() {
    let mut console = console();
    run(&mut console, "bind f +jump; bind g zoom", Source::Player);
    let stored = console.chosen_settings();
    console.stuff("cross");
    console.stuff("hair 3; bind f \"crosshair 4\"; alias zoom \"crosshair 5\"\nmap unfinished");
    assert!(drain(&mut console).is_empty());
    assert_eq!(console.variables.number(&CROSSHAIR), 3.0);
    for (key, value) in [('f', 4.0), ('g', 5.0)] {
        console.key_down(Key::from_char(key).unwrap());
        drain(&mut console);
        assert_eq!(console.variables.number(&CROSSHAIR), value);
    }
    assert_eq!(console.chosen_settings(), stored);
    console.forget_server();
    assert_eq!((console.variables.number(&CROSSHAIR), console.bindings.keys_for("+jump").count()), (0.0, 1));
}

#[test]
fn a_key_or_an_alias_has_the_rights_of_the_least_trusted_author_on_the_way() {
    let mut console = console();
    run(&mut console, "alias mine \"map a\"; alias ours theirs; bind a mine; bind b ours", Source::Player);
    let mods_autoexec = Provenance { source: Source::Launch, author: Author::Game };
    console.queue_from("alias theirs \"map b\"; bind c mine; bind d \"bind e mine\"", mods_autoexec);
    drain(&mut console);
    let authors = ['a', 'b', 'c', 'd', 'e'].map(|key| {
        console.key_down(Key::from_char(key).unwrap());
        console.next_command().inspect(|args| assert_eq!(args.source, Source::Player)).map(|args| args.author)
    });
    let [player, game] = [Author::Player, Author::Game].map(Some);
    assert_eq!(authors, [player, game, game, None, game]);
    assert_eq!(console.chosen_settings()[2], "modbind \"e\" \"mine\"");
}

#[test]
fn leaving_puts_back_the_buttons_that_a_stranger_touched() {
    for (own, theirs, undoing) in [
        ("", "+jump", &["-jump"][..]),
        ("", "+jump; -jump", &[]),
        ("+jump", "-jump", &["+jump"]),
        ("+jump", "+jump 5", &["-jump", "+jump"]),
        ("+jump; -jump; +jump 32", "-jump", &[]),
    ] {
        let mut console = console();
        run(&mut console, own, Source::Player);
        console.begin_visit(Rights { commands: Names(&["+* -*"]), variables: Names(&[]) });
        run(&mut console, theirs, Source::Server);
        console.end_visit();
        assert_eq!(drain(&mut console), undoing, "{own} and then {theirs}");
    }
}

#[test]
fn a_key_releases_what_it_pressed_even_if_rebound() {
    let mut console = console();
    run(&mut console, "bind SPACE \"map a; +jump\"", Source::Player);
    console.key_down(Key::SPACE);
    console.key_down(Key::SPACE);
    assert_eq!(run(&mut console, "unbindall", Source::Player), ["map|a", "+jump|32"]);
    console.release_keys();
    console.key_up(Key::SPACE);
    assert_eq!(drain(&mut console), ["-jump|32"]);
}

#[test]
fn the_mirror_gets_plain_text_at_once() {
    let (mut console, seen) = (console(), Arc::new(Mutex::new(String::new())));
    let mirror = seen.clone();
    console.log.mirror_to(move |text| mirror.lock().unwrap().push_str(text));
    console.print(b"\x02Hi \x90\x93\x91");
    assert_eq!(*seen.lock().unwrap(), "Hi [1]");
    console.print(b"\x1b[2J");
    console.print_line("Spiele/Größe\x1b");
    assert_eq!(*seen.lock().unwrap(), "Hi [1]9[2J\nSpiele/Größe \n");
    assert_eq!(console.log.lines()[0].text[0], b'H' | 0x80);
}

#[test]
fn launch_settings_win_for_one_run_until_the_player_chooses_again() {
    let mut console = console();
    for (text, source) in
        [("crosshair 1", Source::Player), ("crosshair 2", Source::Launch), ("crosshair 3", Source::Game)]
    {
        run(&mut console, text, source);
    }
    console.forget_server();
    assert_eq!(console.variables.number(&CROSSHAIR), 2.0);
    assert_eq!(console.chosen_settings(), ["seta \"crosshair\" \"1\""]);
    run(&mut console, "crosshair 4", Source::Player);
    assert_eq!(console.variables.number(&CROSSHAIR), 4.0);
}

#[test]
fn rules_outlast_a_level_and_the_look_of_the_game_does_not() {
    let mut console = console();
    run(&mut console, "r_showtris 1", Source::Player);
    run(&mut console, "r_showtris 2; sv_gravity 100; saved1 7", Source::Server);
    console.variables.forget_level();
    assert_eq!(
        [&WIREFRAME, &GRAVITY, &PROGRESS].map(|variable| console.variables.number(variable)),
        [1.0, 100.0, 7.0]
    );
    assert_eq!(console.chosen_settings(), ["seta \"saved1\" \"7\""]);
}

#[test]
fn a_comment_ends_at_any_kind_of_line_break() {
    for text in ["// mine\nmap a", "// mine\r\nmap a", "// mine\rmap a // last"] {
        assert_eq!(run(&mut console(), text, Source::Player), ["map|a"]);
    }
}
