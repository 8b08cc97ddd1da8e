//! The files that a level reads and writes as it runs: translations, and game code's own.

use std::fs;
use std::io::{Cursor, Write};

use temblor_assets::{Assets, GameFolders};
use temblor_console::Source;
use temblor_net::ServerMessage;
use temblor_server::SaveSummary;
use temblor_testkit::Entity;

use crate::{Folder, Rig, room, script};

const SPEAKER: &str = r#"
    void() speak = {
        bprint("$killed", "Ana", "$ogre"); bprint("$unknown", "$ogre", "|");
        WriteByte(MSG_ALL, 8); WriteString(MSG_ALL, "$quote"); bprint("{} {7}{x}", "$mod");
        self.nextthink = time + 1;
    };
    void() speaker = { self.think = speak; self.nextthink = 2; };"#;

fn heard(rig: &mut Rig) -> String {
    rig.players[0].text.clear();
    rig.run(1.0);
    rig.players[0].text.clone()
}

#[test]
fn keys_are_translated_from_every_place_and_follow_the_language() {
    let folder = Folder::with(SPEAKER, room().world_key("message", "$title").entity(Entity::new("speaker")));
    assert_eq!(heard(&mut folder.play("test", "")), "$killedAna$ogre$unknown$ogre|{} {7}{x}$mod$quote");

    let english = "\u{feff}killed = \"{1} killed {0}|\"\r\n\r\n  // ogre = no\r\nogre=Ogre  \r\nmod = \"old\"\r\n\
        quote = \"a=\\\"b\\\"\\n\" // c\r\ntitle = \"xééééééééééééééé\"";
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("localization/loc_english.txt", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(english.as_bytes()).unwrap();
    fs::write(folder.0.base().join("QuakeEX.kpf"), zip.finish().unwrap().into_inner()).unwrap();
    folder.0.add("localization/loc_english.txt", "mod = \"new\"").add_to(
        "localization",
        "LOC_RUSSIAN.TXT",
        "ogre = \"Огр\"",
    );

    let mut rig = folder.play("test", "language english");
    let is_titled = |message| matches!(message, ServerMessage::ServerInfo(info) if info.level_name.starts_with("xé".as_bytes()));
    assert!(rig.players[0].messages().any(is_titled));
    let comment = SaveSummary::read(&rig.server.save(&[]).unwrap()).unwrap().comment;
    assert!(comment.starts_with("xéééééééééé kills".as_bytes()), "{comment}");
    assert_eq!(heard(&mut rig), "Ogre killed Ana|$unknownOgre|new {x}a=\"b\"\n");
    rig.console.variables.set("language", "russian", Source::Player);
    assert_eq!(heard(&mut rig), "Огр killed Ana|$unknownОгр|new {x}a=\"b\"\n");

    folder.0.add("localization/loc_french.txt", b"ogre = \"\xe9\"");
    rig.console.variables.set("language", "french", Source::Player);
    assert!(heard(&mut rig).starts_with("\u{fffd} killed"));
    assert!(rig.console.log.text().contains("loc_french.txt is not UTF-8"));
}

#[test]
fn game_code_reads_the_games_files_and_writes_only_its_own() {
    let code = r#"
        float(string name, float mode) fopen = #110; void(float file) fclose = #111;
        string(float file) fgets = #112; void(float file, ...) fputs = #113;
        float file; string line;
        void(string name) show = {
            file = fopen(name, 0);
            while ((line = fgets(file))) dprint("<", line, ">");
            fclose(file);
        };"#;
    let body = r#"show("notes.txt");
        file = fopen("notes.txt", 2); fputs(file, "x", "\n"); fclose(file);
        file = fopen("notes.txt", 1); fputs(file, "y"); fclose(file); show("notes.txt");
        dprint(ftos(fopen("absent.txt", 0)), ftos(fopen("../temblor.cfg", 2)));
        fputs(fopen("left/open.txt", 2), "z"); fputs(-1, "lost");"#;
    let folder = script(code, body);
    folder.0.add("notes.txt", "\u{feff}a\r\n\r\nb");
    let (user, text) = (folder.0.base().join("user"), with_user_folder(&folder, "").console.log.text());
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(
        [lines[0], lines[2], lines[3]],
        ["<a><><b><x><y>", "-1-1", "fputs: no such file is open for that"],
        "{text}"
    );
    assert_eq!(fs::read(user.join("data/left/open.txt")).unwrap(), b"z");
    assert!(lines[1].starts_with("fopen: ") && !user.join("temblor.cfg").exists());
}

fn with_user_folder(folder: &Folder, settings: &str) -> Rig {
    let base = folder.0.base().to_owned();
    let folders = GameFolders { user: Some(base.join("user")), bases: vec![base], games: vec!["id1".into()] };
    Rig::start(Assets::open(&folders).unwrap(), "test", settings, 1).unwrap()
}

#[test]
fn the_next_level_finds_what_was_left_open_and_rewriting_uses_up_nothing() {
    let code = "float(...) fopen = #110; void(...) fclose = #111, fputs = #113; string(...) fgets = #112, strpad = #225;
        float file, i, j;";
    let body = r#"file = fopen("log", 0); if (file >= 0) dprint(fgets(file));
        for (i = 0; i < 20; i++) {
            file = fopen("state", 2); for (j = 0; j < 64; j++) fputs(file, strpad(16000, "")); fclose(file);
        }
        fputs(fopen("log", 1), "x");"#;
    let folder = script(code, body);
    assert_eq!(with_user_folder(&folder, "pr_writefiles 0").console.log.text(), "");
    assert!(!folder.0.base().join("user").exists());
    let mut rig = with_user_folder(&folder, "");
    rig.server.restart(&mut rig.console, &rig.assets).unwrap();
    assert_eq!(rig.console.log.text(), "x\n");
    assert_eq!(fs::read(folder.0.base().join("user/data/log")).unwrap(), b"xx");
}
