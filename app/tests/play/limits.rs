//! What would never end, or would fill the memory, is refused by the real program under a cap on both.

use std::io::{Cursor, Write};
use std::process::Command;

use temblor_testkit::{Entity, GAME_QC, Image, Mdl, TestGame, compile_qc};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::rig::Rig;
use crate::rig::desktop::Process;

/// The kernel ends it past 256 MiB of memory, or 8 seconds of processor time.
const CAPS: [&str; 2] = ["--data=268435456", "--cpu=8"];

/// Runs `temblor` on `game` with `words` until it has printed `message`.
#[track_caller]
fn expect(game: &TestGame, words: &str, message: &str) {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", "exec prlimit \"$@\" 2>&1", "sh"]).args(CAPS).arg(env!("CARGO_BIN_EXE_temblor"));
    command.args(words.split(' ')).args(["-basedir", ".", "-userdir"]).arg(home.path());
    // Each thread's stack counts too.
    Process::start(command.current_dir(game.base()).env("RAYON_NUM_THREADS", "2")).expect(message);
}

#[track_caller]
fn expect_of_server(game: &TestGame, words: &str, message: &str) {
    expect(game, &format!("-dedicated 1 -nolan {words}"), message);
}

/// A zip of 10 MB whose one file is 1.5 GiB of zeros.
fn bomb() -> Vec<u8> {
    const SIZE: u32 = 3 << 29;
    // Deflate's fixed codes: a block's header and a zero, and then 258 more zeros for every 13 bits.
    let mut bits = "11000110000".bytes().chain("1100010100000".bytes().cycle());
    let mut byte = || (0..8).map(|place| (bits.next().unwrap() - b'0') << place).sum::<u8>();
    let start: [u8; 15] = std::array::from_fn(|_| byte());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(
        "maps/bomb.bsp",
        SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
    )
    .unwrap();
    zip.write_all(&[&start[..2], &start[2..].repeat(SIZE as usize / 258 / 8 + 1)].concat()).unwrap();
    let mut file = zip.finish().unwrap().into_inner();
    let directory = file.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for method in [8, directory + 10] {
        file[method] = 8;
        file[method + 14..][..4].copy_from_slice(&SIZE.to_le_bytes());
    }
    file
}

#[test]
fn a_zip_bomb_is_not_unpacked() {
    let (game, bomb) = (TestGame::new(), bomb());
    game.add("bomb.pk3", &bomb).add_to("downloads", "bomb.zip", bomb);
    expect_of_server(&game, "+map bomb", "it unpacks to 1610612736 bytes");
    expect_of_server(&game, "downloads/bomb.zip", "it unpacks to 1610612736 bytes");
}

#[test]
fn a_cycle_or_a_false_count_in_a_file_costs_nothing() {
    let with = |mut file: Vec<u8>, at: usize, word: u32| {
        file[at..at + 4].copy_from_slice(&word.to_le_bytes());
        file
    };
    let (game, map) = (TestGame::new(), TestGame::end_map().build().bsp);
    let lump = |number: usize| u32::from_le_bytes(map[4 + number * 8..][..4].try_into().unwrap()) as usize;
    let model = Mdl::cube(4).skin(Image::flat(4, 4, 1)).build();
    for (name, file, message) in [
        ("cycle.bsp", with(map.clone(), lump(5) + 4, 0), "has a cycle"),
        ("textures.bsp", with(map.clone(), lump(2), 1 << 30), "its textures"),
        ("faces.bsp", with(map.clone(), 64, 2_000_000_000), "in the middle of its faces"),
        ("vertices.mdl", with(model.clone(), 60, 1 << 28), "in the middle of its triangles"),
        ("skin.mdl", with(model, 52, 1 << 20), "the width is 1048576, outside 0 to 8192"),
        ("progs.dat", with(compile_qc(""), 56, 1 << 30), "an impossible number of fields"),
        ("a.pak", with(temblor_testkit::pak(&[]), 8, 1 << 31), "in the middle of its directory"),
    ] {
        game.add_to("loose", name, file);
        expect(&game, &format!("check loose/{name}"), message);
    }
}

#[test]
fn a_script_that_calls_itself_is_stopped() {
    let game = TestGame::new();
    game.add("again.cfg", "exec again.cfg")
        .add("long.cfg", format!("// {}\nexec long.cfg", "x".repeat(1 << 20)))
        .add("alias.cfg", "alias a \"b; b\"; alias b \"a; a\"; a");
    for script in ["again", "long", "alias"] {
        expect_of_server(&game, &format!("+exec {script}.cfg"), "call itself");
    }
}

#[test]
fn game_code_that_never_ends_is_stopped_with_its_cause() {
    let cases = [
        ("while (1) {}", "runaway loop"),
        ("deeper();", "stack overflow"),
        ("while (1) bprint(text);", "it prints without end"),
        ("while (1) print(\"\");", "it prints without end"),
        ("while (1) localcmd(\"//\", text, \"\\n\");", "it prints without end"),
        ("while (1) strzone(text);", "free them with strunzone"),
        ("while (1) spawn();", "too many entities"),
        ("while (1) WriteString(MSG_ALL, text);", "it prints without end"),
        ("while (1) precache_sound(ftos(count++));", "too many sounds"),
        ("while (1) precache_sound(strcat(ftos(count++), text));", "at most 255 letters"),
        ("localcmd(\"restart\\n\");", "starts level after level"),
    ];
    let choice =
        |(number, (body, _)): (usize, &(&str, _))| format!("if (cvar(\"temp1\") == {number}) {{ {body} }}\n");
    let code = format!(
        "{GAME_QC}
        string(...) strcat = #115; string(string text) strzone = #118; void(...) print = #339;
        string text; float count;
        void() deeper = {{ deeper(); }};
        void() script = {{ text = \"x\"; while (count++ < 14) text = strcat(text, text); text = strzone(text); {} }};",
        cases.iter().enumerate().map(choice).collect::<String>()
    );
    let game = TestGame::new();
    game.add("progs.dat", compile_qc(&code));
    game.add("maps/test.bsp", TestGame::end_map().entity(Entity::new("script")).build().bsp);
    for (number, (_, message)) in cases.iter().enumerate() {
        expect_of_server(&game, &format!("+temp1 {number} +map test"), message);
    }
}

#[test]
fn a_file_that_could_not_be_replaced_still_counts_as_written() {
    let code = r#"string(...) strcat = #115; string(string text) strzone = #118;
        float(string name, float mode) fopen = #110; void(float file) fclose = #111;
        void(float file, string text) fputs = #113;
        string text; float count;
        void(float file, float mebibytes) fill = {
            for (count = 0; count < mebibytes * 128; count++) fputs(file, text);
            fclose(file);
        };
        void() hoarder = {
            local float again;
            text = "x"; while (count++ < 13) text = strcat(text, text); text = strzone(text);
            fill(fopen("a", 2), 7);
            again = fopen("a", 2);
            fill(fopen("b", 2), 14);
            fill(again, 3);
            again = fopen("a", 2);
            fill(fopen("c", 2), 5);
        };"#;
    let game = TestGame::new();
    game.add("progs.dat", compile_qc(&[GAME_QC, code].concat()));
    game.add("maps/test.bsp", TestGame::end_map().entity(Entity::new("hoarder")).build().bsp);
    let rig = Rig::new(game.base(), "+map test");
    assert_eq!(
        ["data/b", "data/c"].map(|name| rig.game_folder().path(name).unwrap().exists()),
        [true, false]
    );
}
