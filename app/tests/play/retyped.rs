//! A game's text files as editors save them. `stored.rs` does the same to the formats that are Temblor's own.

use temblor_assets::Translations;
use temblor_console::Key;
use temblor_effects::Library;
use temblor_formats::lamps::parse_rtlights;
use temblor_testkit::TestGame;

use crate::rig::Rig;

pub type Retyping = fn(&str) -> String;

/// The first changes nothing, and the last is several at once.
pub const RETYPINGS: [(&str, Retyping); 4] = [
    ("as it is", str::to_owned),
    ("from Notepad", |text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))),
    ("with odd spacing", |text| {
        format!("\n\n{}", text.replace("\" \"", "\" \t \"").replace('\n', " \t\n\n  "))
    }),
    ("all of those", |text| RETYPINGS[1].1(&RETYPINGS[2].1(text))),
];

const FILES: [(&str, &str); 5] = [
    (
        "autoexec.cfg",
        "// Größe\nfov\u{a0}110\n\u{a0}\nbind \"e\" \"echo grüß dich\" // 日本語\n_cl_name \"Zoë\"\n",
    ),
    (
        "maps/end.ent",
        "// Größe\n{\n\"classname\" \"worldspawn\"\n\"message\" \"Höhle 日本語\"\n}\n\
         {\n\"classname\" \"info_player_start\"\n\"origin\" \"64 32 24\"\n}\n",
    ),
    ("effectinfo.txt", "// Größe\neffect glühen\ncount 3\ngravity 1 // 日本語\neffect other\ncount 7\n"),
    ("localization/loc_english.txt", "// Größe\nfirst = \"Höhle\"\nlast = 日本語\n"),
    ("maps/end.rtlights", "# Größe\n1 2 3 200 1 1 1 0\n!4 5 6 100 1 0 0 5\n"),
];

#[test]
fn each_reads_the_same_however_it_was_saved() {
    let old_mac: Retyping = |text| text.replace('\n', "\r");
    for (name, retype) in RETYPINGS.into_iter().chain([("with carriage returns alone", old_mac)]) {
        println!("{name}");
        let game = TestGame::new();
        FILES.iter().for_each(|(file, text)| _ = game.add(file, retype(text)));
        let mut rig = Rig::new(game.base(), "+map end");
        assert!(!rig.console.log.text().contains("Unknown"));
        assert_eq!((rig.number("fov"), rig.place().truncate()), (110.0, glam::vec2(64.0, 32.0)));
        assert_eq!(rig.console.bindings.get(Key::from_char('e').unwrap()).unwrap(), "echo grüß dich");
        rig.run("save größe; map start; load größe");
        let server = rig.server().unwrap();
        assert_eq!(server.field(server.entities().next().unwrap(), "message").unwrap(), "Höhle 日本語");
        assert_eq!(server.field(rig.player().unwrap(), "netname").unwrap(), "Zoë");

        let (files, mut faults) = (&rig.assets().files, Vec::new());
        let mut library = Library::new(files.clone(), "end");
        library.refresh(&mut faults);
        let translations = Translations::load(files, "english", |fault| faults.push(fault));
        assert!(faults.is_empty(), "{faults:?}");
        assert_eq!(
            ["glühen", "other"].map(|name| library.find(name).unwrap().effect.emitters[0].each),
            [3.0, 7.0]
        );
        assert_eq!(
            ["$first", "$last"].map(|key| translations.get(key.as_bytes())),
            [Some("Höhle"), Some("日本語")]
        );
        let lamps = parse_rtlights(&rig.assets().read("maps/end.rtlights").unwrap()).unwrap();
        assert_eq!(
            lamps.iter().map(|lamp| (lamp.origin.x, lamp.style)).collect::<Vec<_>>(),
            [(1.0, 0), (4.0, 5)]
        );
    }
}

#[test]
fn utf_16_is_named_and_such_settings_are_not_written_over() {
    let wide =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let game = TestGame::new();
    FILES.iter().for_each(|(file, text)| _ = game.add(file, wide(text)));
    let mut rig = Rig::new(game.base(), "");
    game.add("wide.sav", wide("5\n"));
    let said = rig.run("exec autoexec.cfg; r_effects 1; map end; effect; load wide");
    for file in ["autoexec.cfg", "end.ent", "effectinfo.txt", "wide.sav"] {
        assert!(said.lines().any(|line| line.contains(file) && line.contains("UTF-16")), "{file}: {said}");
    }

    rig.user_folder().write("temblor.cfg", &wide("fov 100")).unwrap();
    assert!(rig.run("fov 110; writeconfig").contains("temblor.cfg: it is UTF-16"));
    assert_eq!(rig.user_folder().read("temblor.cfg").unwrap().unwrap(), wide("fov 100"));
}
