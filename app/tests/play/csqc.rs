//! A mod's own HUD, from its source to the canvas.

use temblor_canvas::{Color, Rect};
use temblor_console::Key;
use temblor_net::{DemoReader, DemoWriter, Protocol, Reader, ServerMessage, Writer};
use temblor_testkit::{GAME_QC, Image, TestGame, Wad, compile_qc};

use crate::rig::Rig;

/// The test game's server, with statistics, and things to be asked for with `cmd`.
const SERVER: &str = r#"
void(float stat, float kind, .float source) clientstat = #232;
void(float stat, float kind, .string source) clientstat_text = #232;
void(vector place, float audience) multicast = #82;
.float fuel;
.string motto;

void(string line) SV_ParseClientCommand = {
    msg_entity = self;
    if (line == "refuel") {
        self.fuel = 12.5;
        self.motto = "ever on";
    } else if (line == "event") {
        WriteByte(4, 83);
        WriteShort(4, -300);
        WriteString(4, "flare");
        WriteCoord(4, 2.5);
        multicast('0 0 0', 7);
        sprint(self, "after the event\n");
    } else if (line == "talk") {
        sprint(self, "one ");
        sprint(self, "two\nthree\n");
        centerprint(self, "kept");
        centerprint(self, "hidden");
    } else if (line == "hit") {
        self.dmg_take = 7;
        self.dmg_save = 3;
    } else if (line == "finish") {
        WriteByte(MSG_ALL, 30);
    }
};
"#;

const CLIENT: &str = r#"
void(...) print = #339;
string(string format, ...) sprintf = #627;
float(string name) iscachedpic = #316;
string(string name, float flags) precache_pic = #317;
vector(string name) drawgetimagesize = #318;
void(vector at, string name, vector extent, vector rgb, float opacity) drawpic = #322;
void(vector at, vector extent, vector rgb, float opacity) drawfill = #323;
void(float x, float y, float w, float h) drawsetcliparea = #324;
void() drawresetcliparea = #325;
void(vector at, string text, vector letter, vector rgb, float opacity) drawstring = #326;
float(string text, float marked) stringwidth = #327;
void(vector at, vector extent, string name, vector from, vector part, vector rgb, float opacity) drawsubpic = #328;
float(float stat) getstatf = #331;
float(float stat, float first, float bits) getstatbits = #331;
string(float stat) getstats = #332;
void(float free) setcursormode = #343;
string(float player, string key) getplayerkeyvalue = #348;
void(string name) registercommand = #352;
float() readshort = #362;
float() readcoord = #364;
string() readstring = #366;
float intermission, player_localentnum;
"#;
const NO_HUD: &str = "void(vector extent, float scores) CSQC_DrawHud = {};";
/// Prints the statistics in every frame.
const GAUGES: &str = r#"void(vector extent, float scores) CSQC_DrawHud = {
    print(sprintf("%g %s %g %g\n", getstatf(200), getstats(201), getstatf(0), getstatbits(15, 8, 2)));
};"#;

fn client(source: &str) -> Vec<u8> {
    compile_qc(&format!("{CLIENT}{source}"))
}

fn game_with(source: &str) -> TestGame {
    let game = TestGame::new();
    let stats = "void() worldspawn = { clientstat(200, 2, fuel); clientstat_text(201, 1, motto);";
    game.add(
        "progs.dat",
        compile_qc(&format!("{SERVER}{}", GAME_QC.replace("void() worldspawn = {", stats))),
    );
    game.add("csprogs.dat", client(source));
    game
}

fn playing(game: &TestGame, words: &str) -> Rig {
    let mut rig = Rig::new(game.base(), &format!("+con_notifytime 0 {words} +map start"));
    rig.play(0.2);
    rig
}

/// Where everything in the next frame is, which texels it shows, and its colour.
fn drawn(rig: &mut Rig) -> Vec<(Rect, Rect, Color)> {
    rig.frame().canvas.quads().map(|quad| (quad.area, quad.source, quad.color)).collect()
}

fn printed_by_a_frame(rig: &mut Rig) -> String {
    rig.console.log.clear();
    rig.frame();
    rig.console.log.text().trim().to_owned()
}

#[test]
fn it_can_ask_about_keys_and_settings_from_its_start() {
    let game = game_with(&format!(
        r#"{NO_HUD}
        string(float key) keynumtostring = #340;
        float(string name) stringtokeynum = #341;
        string(float key) getkeybind = #342;
        float(string text) tokenize = #441;
        string(float word) argv = #442;
        string(string command) findkeysforcommand = #521;
        void() CSQC_Init = {{
            local float words, key;
            words = tokenize(findkeysforcommand("wave"));
            key = stringtokeynum("j");
            print(sprintf("keys %g %s %s", words, argv(0), argv(1)));
            print(sprintf(" %g %s %s %g\n", key, keynumtostring(key), getkeybind(key), cvar("scr_sbarscale")));
        }};"#
    ));
    let printed = playing(&game, "+bind j wave +scr_sbarscale 2").console.log.text();
    assert!(printed.to_lowercase().contains("keys 2 106 -1 106 j wave 2\n"), "{printed}");
}

#[test]
fn it_draws_pictures_text_and_boxes_in_its_own_units_in_place_of_the_status_bar() {
    let game = game_with(
        r#"void(vector extent, float scores) CSQC_DrawHud = {
            drawfill(extent, '-10 -20 0', '1 0 0', 0.5);
            drawsetcliparea(0, 0, 8, 100);
            drawpic('4 0 0', "gfx/dial", '8 8 0', '1 1 1', 1);
            drawresetcliparea();
            drawsubpic('0 10 0', '4 4 0', "gfx/badge.lmp", '0.5 0 0', '0.5 1 0', '1 1 1', 1);
            drawpic('0 0 0', "absent", '8 8 0', '1 1 1', 1);
            drawstring('0 20 0', "^x0f0 A", '4 6 0', '1 1 1', 1);
            print(sprintf("%v, %g %g, ", drawgetimagesize("dial"), stringwidth("^1ab", 1), stringwidth("^1ab", 0)));
            print(sprintf("%g %g %s.\n", iscachedpic("dial"), iscachedpic("sbar"), precache_pic("absent", 512)));
        };"#,
    );
    game.add("gfx.wad", Wad::new().conchars().picture("dial", &Image::flat(16, 4, 1)).build());
    game.add("gfx/badge.lmp", Image::flat(6, 2, 1).lmp());
    let mut rig = playing(&game, "+scr_sbarscale 2");
    let shown = drawn(&mut rig);
    assert_eq!((shown[0].0, shown[0].2), (Rect::new(620.0, 440.0, 20.0, 40.0), Color([128, 0, 0, 128])));
    let rest = [
        (Rect::new(8.0, 0.0, 8.0, 16.0), Rect::new(0.0, 0.0, 8.0, 4.0), Color::WHITE),
        (Rect::new(0.0, 20.0, 8.0, 8.0), Rect::new(3.0, 0.0, 3.0, 2.0), Color::WHITE),
        (Rect::new(8.0, 40.0, 8.0, 12.0), Rect::new(8.0, 32.0, 8.0, 8.0), Color::rgb(0, 255, 0)),
    ];
    assert_eq!(shown[1..], rest);
    assert_eq!(printed_by_a_frame(&mut rig), "16 4 0, 16 32, 1 0 .");
}

#[test]
fn it_draws_lines_polygons_and_mirrored_pictures() {
    let game = game_with(
        r#"void(string name) R_BeginPolygon = #0;
        void(vector at, vector uv, vector rgb, float opacity) R_PolygonVertex = #307;
        void() R_EndPolygon = #308;
        void(float width, vector from, vector to, vector rgb, float opacity) drawline = #315;
        void(vector at) corner = { R_PolygonVertex(at, '0 0 0', '1 1 1', 1); };
        void(vector extent, float scores) CSQC_DrawHud = {
            drawline(2, '0 5 0', '9 5 0', '1 1 1', 1);
            R_BeginPolygon("");
            corner('0 0 0'); corner('4 0 0'); corner('4 4 0'); corner('0 8 0');
            R_EndPolygon();
            drawpic('20 0 0', "gfx/badge", '-6 2 0', '1 1 1', 1);
        };"#,
    );
    game.add("gfx/badge.lmp", Image::flat(6, 2, 1).lmp());
    let shown = drawn(&mut playing(&game, ""));
    let areas = [[0.0, 4.0, 9.0, 2.0], [0.0, 0.0, 4.0, 4.0], [0.0, 0.0, 4.0, 8.0], [14.0, 0.0, 6.0, 2.0]];
    assert_eq!(
        shown.iter().map(|shape| shape.0).collect::<Vec<_>>(),
        areas.map(|[x, y, width, height]| Rect::new(x, y, width, height))
    );
    assert_eq!(shown[3].1, Rect::new(6.0, 0.0, -6.0, 2.0));
}

#[test]
fn its_entry_points_are_called_from_the_start_of_a_level_to_the_end() {
    let game = game_with(
        r#"void(float level, string engine, float version) CSQC_Init = { print("init ", engine, " ", world.model, "\n"); };
        void() CSQC_Shutdown = { print("shutdown ", mapname, "\n"); };
        void(vector extent, float scores) CSQC_DrawHud = { print(sprintf("hud %v %g, ", extent, scores)); };
        void(vector extent, float scores) CSQC_DrawScores = {
            print(sprintf("scores %g %g %s\n", intermission, player_localentnum, getplayerkeyvalue(-1, "name")));
        };"#,
    );
    let mut rig = playing(&game, "");
    assert!(rig.console.log.text().contains("init Temblor maps/start.bsp"));
    rig.run("+showscores");
    assert_eq!(printed_by_a_frame(&mut rig), "hud 640 480 0 1, scores 0 1 player");
    rig.run("-showscores; togglemenu");
    assert_eq!(printed_by_a_frame(&mut rig), "");
    rig.run("togglemenu; cmd finish");
    assert_eq!(printed_by_a_frame(&mut rig), "scores 1 1 player");
    assert_eq!(drawn(&mut rig), []);
    let log = rig.run("changelevel end; disconnect");
    let calls: Vec<_> =
        log.lines().filter(|line| line.starts_with("init") || line.starts_with("shut")).collect();
    assert_eq!(calls, ["shutdown start", "init Temblor maps/end.bsp", "shutdown end"]);
}

#[test]
fn statistics_reach_it_in_play_after_a_load_and_in_a_demo_from_mid_level() {
    let game = game_with(GAUGES);
    let mut rig = playing(&game, "");
    assert_eq!(printed_by_a_frame(&mut rig), "0  100 1");
    for commands in ["cmd refuel", "save full; map end; load full", "record full", "playdemo full; pause"] {
        rig.run(commands);
        assert_eq!(printed_by_a_frame(&mut rig), "12.5 ever on 100 1", "{commands}");
    }
    assert!(rig.client.status().demo);
}

#[test]
fn it_reads_events_and_may_take_over_prints_and_hits() {
    let game = game_with(&format!(
        r#"{NO_HUD}
        void() CSQC_Parse_Event = {{
            print(ftos(readshort()), " ");
            print(readstring(), " ");
            print(sprintf("%g\n", readcoord()));
        }};
        void(string line, float level) CSQC_Parse_Print = {{ print("> ", line); }};
        float(string text) CSQC_Parse_CenterPrint = {{ return text == "hidden"; }};
        float(float saved, float taken, vector from) CSQC_Parse_Damage = {{
            print(sprintf("hit %g %g\n", saved, taken));
            return 1;
        }};"#
    ));
    let mut rig = playing(&game, "+con_logcenterprint 0");
    rig.run("record all");
    assert_eq!(rig.run("cmd event").trim(), "-300 flare 2.5\n> after the event");
    assert_eq!(rig.run("cmd talk").trim(), "> one two\n> three");
    assert_eq!(rig.client.status().center_print.as_ref().unwrap().text, "kept");
    assert_eq!(rig.run("cmd hit").trim(), "hit 3 7");
    assert!(rig.client.status().pain_until < 0.0);

    for (off, heard) in [(0, "-300 flare 2.5\n> after the event"), (1, "are lost\nafter the event")] {
        rig.run(&format!("cl_nocsqc {off}; playdemo all"));
        rig.play(0.5);
        assert!(rig.console.log.text().contains(heard), "{}", rig.console.log.text());
        rig.take_failure().unwrap();
    }
}

#[test]
fn it_may_have_commands_keys_and_the_pointer() {
    let game = game_with(&format!(
        r#"{NO_HUD}
        void(float level, string engine, float version) CSQC_Init = {{
            registercommand("Radar");
            registercommand("echo");
        }};
        float(string line) CSQC_ConsoleCommand = {{ print("<", line, ">\n"); setcursormode(1); return 1; }};
        float(float kind, float x, float y, float device) CSQC_InputEvent = {{
            print(sprintf("%g:%g:%g ", kind, x, y));
            if (x == 27)
                setcursormode(0);
            return x == 512 || x == 27;
        }};"#
    ));
    let mut rig = playing(&game, "+scr_sbarscale 2");
    rig.run("bind MOUSE1 echo mouse; bind F1 echo help");
    rig.tap(&[Key::MOUSE1, Key::F1]);
    assert_eq!(rig.console.log.text().trim(), "0:512:0 1:512:0 0:135:0 help\n1:135:0");

    assert_eq!(rig.run("echo kept; radar on").trim(), "kept\n<radar on>");
    rig.frame();
    rig.cursor([100.0, 50.0]);
    assert!(!rig.wants_mouse() && rig.console.log.text().contains("3:50:25"));
    rig.tap(&[Key::ESCAPE]);
    assert!(rig.wants_mouse());
    rig.tap(&[Key::ESCAPE]);
    assert_eq!(rig.ui.focus(), temblor_ui::Focus::Menu);
    assert!(rig.run("disconnect; radar").contains("Unknown command"));
}

#[test]
fn an_error_prints_its_stack_and_brings_back_the_status_bar() {
    let faults = [
        ("readshort();", "nothing to read"),
        ("while (1) drawfill('0 0 0', '1 1 0', '1 1 1', 1);", "things drawn in one frame"),
        ("setorigin(world, '0 0 0');", "no builtin #2"),
    ];
    for (statement, message) in faults {
        let source = format!("void() slip = {{ {statement} }}; {}", NO_HUD.replace("{}", "{ slip(); }"));
        let game = game_with(&source);
        let mut rig = playing(&game, "");
        let log = printed_by_a_frame(&mut rig);
        assert!([message, "in slip", "in CSQC_DrawHud"].iter().all(|part| log.contains(part)), "{log}");
        assert!(!rig.ui.has_game_hud() && !drawn(&mut rig).is_empty() && rig.map() == "start");
    }
}

#[test]
fn the_program_is_sought_by_version_then_in_csprogs_and_then_in_the_servers() {
    let saying = |word: &str| NO_HUD.replace("{}", &format!("{{ print(\"{word}\\n\"); }}"));
    let game = game_with(&saying("own"));
    game.add("progs.dat", compile_qc(&format!("{CLIENT}{GAME_QC}{}", saying("merged"))));
    game.add("csprogsvers/1a2b.dat", client(&saying("old")));
    let mut rig = playing(&game, "");
    assert_eq!(printed_by_a_frame(&mut rig), "own");

    let recorded = crate::demos::recorded(&game, "start");
    game.add("old.dem", with_server_info(&recorded, "\\*csprogs\\0x1a2b"));
    rig.run("playdemo old");
    assert_eq!(printed_by_a_frame(&mut rig), "old");

    let mut full = client(NO_HUD);
    full[4..8].copy_from_slice(&22390u32.to_le_bytes());
    for (file, reason) in [(full, "full CSQC"), (client(""), "no CSQC_DrawHud"), (vec![6], "past the end")] {
        game.add("csprogs.dat", file);
        assert!(rig.run("map start").contains(reason), "{reason}");
        assert_eq!(printed_by_a_frame(&mut rig), "merged");
    }
    rig.run("cl_nocsqc 1; map start");
    assert!(!rig.ui.has_game_hud());
}

/// `demo` as QSS would have recorded it: `info` comes before the first stage of signing on.
fn with_server_info(demo: &[u8], info: &str) -> Vec<u8> {
    let (mut blocks, mut changed) = (DemoReader::new(demo).unwrap(), Vec::new());
    let (mut writer, mut protocol) = (DemoWriter::new(&mut changed, None).unwrap(), Protocol::NetQuake);
    let line = format!("//fullserverinfo \"{info}\"\n");
    while let Some(block) = blocks.next_block() {
        let (mut reader, mut packet) = (Reader::new(block.packet, protocol), Vec::new());
        while let Some(message) = reader.message().unwrap() {
            protocol = reader.protocol();
            let mut messages = Writer::new(&mut packet, protocol);
            if message == ServerMessage::Signon(1) {
                messages.message(&ServerMessage::StuffText(line.as_str().into()));
            }
            messages.message(&message);
        }
        writer.block(block.view_angles, &packet).unwrap();
    }
    changed
}

#[test]
fn a_command_that_gives_itself_again_ends_the_game() {
    let game = game_with(&format!(
        r#"{NO_HUD}
        void(float level, string engine, float version) CSQC_Init = {{ registercommand("again"); }};
        float(string line) CSQC_ConsoleCommand = {{ localcmd("again\n"); return 1; }};"#
    ));
    let mut rig = playing(&game, "");
    assert!(rig.run("again").contains("it gives commands without end") && rig.server().is_none());
}
