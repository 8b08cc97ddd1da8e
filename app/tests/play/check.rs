//! `temblor check`, as a user runs it.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use temblor_testkit::{
    Brush, BspFormat, Entity, Image, JointPlace, MapBuilder, Md3, Mdl, Raster, Skeletal, Spr, SpriteKind,
    TestGame, compile_qc, dds, pak,
};

use crate::rig::Rig;

struct Checked {
    code: Option<i32>,
    out: String,
    err: String,
}

/// Runs it in `folder`, for a user with no games.
fn check(folder: &Path, words: &[&str]) -> Checked {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_temblor"));
    command.current_dir(folder).env("HOME", home.path()).env("WGPU_BACKEND", "none");
    let output = command.arg("check").args(words).arg("-userdir").arg(home.path()).output().unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "it writes nothing");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Checked { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn report(game: &TestGame, path: &str) -> Value {
    let Checked { code, out, .. } = check(game.base(), &["--json", path]);
    let report = serde_json::from_str::<Value>(&out).unwrap()[0].take();
    assert_eq!(code, Some(if report["usable"] == true { 0 } else { 1 }), "{out}");
    report
}

fn room() -> MapBuilder {
    MapBuilder::new().room(Brush::new([-64; 3], [64; 3], "wall"))
}

#[test]
fn a_map_is_described_with_what_it_lacks_and_the_limits_that_it_passes() {
    let game = TestGame::new();
    let named = |key, value| Entity::new("misc_thing").key(key, value);
    let map =
        MapBuilder::new().format(BspFormat::Bsp2).room(Brush::new([-64; 3], [64; 3], "wall").light(70, 9));
    let map = [("noise", "beep.wav"), ("noise1", "mine/Here.wav"), ("noise2", "gone.wav"), ("model", "*9")]
        .into_iter()
        .chain([("mdl", "progs/gone.mdl"), ("map", "start"), ("map", "next"), ("_source", "editor.bsp")])
        .chain([("angle", "90"); 600])
        .fold(map.world_key("message", "The Keep"), |map, (key, value)| map.entity(named(key, value)));
    game.add_to("mod", "maps/keep.bsp", map.build().bsp).add_to("mod", "maps/keep.lit", b"QLIT\x01\0\0\0abc");
    game.add_to("mod", "sound/mine/here.wav", "").add_to(
        "mod",
        "textures/wall.tga",
        Raster::flat([2, 2], [0; 3]).tga(),
    );

    let report = report(&game, "mod/maps/keep.bsp");
    assert_eq!([&report["kind"], &report["format"], &report["facts"]["title"]], ["map", "BSP2", "The Keep"]);
    assert_eq!([&report["facts"]["faces"], &report["facts"]["replaced_textures"]], [6, 1]);
    let missing = json!({ "maps": ["maps/next.bsp"], "models": ["*9", "progs/gone.mdl"], "sounds": ["sound/gone.wav"] });
    assert_eq!(report["missing"], missing);
    assert_eq!(
        report["limits_passed"][0],
        json!({ "what": "edicts", "count": 609, "engine": "Quake", "limit": 600 })
    );

    let Checked { code, out, .. } = check(game.base(), &["mod/maps/keep.bsp"]);
    assert_eq!(code, Some(0));
    for line in [
        "mod/maps/keep.bsp: map, BSP2\n",
        "  missing sounds: sound/gone.wav\n",
        "  over a limit: highest light style 70, past Quake's 63, QuakeSpasm's 63, Ironwail's 63, vkQuake's 63\n",
        "  warning: Ignoring maps/keep.lit: ",
    ] {
        assert!(out.contains(line), "{line:?} is not in\n{out}");
    }
    assert!(check(game.base(), &["mod/maps/keep.lit"]).err.contains("they are from different compiles"));
}

#[test]
fn a_mappers_usual_mistakes_are_named() {
    let game = TestGame::new();
    let start = || Entity::new("info_player_start").key("targetname2", "gate");
    let slips = Entity::new("monster_orge").key("target", "gate").key("killtarget2", "nobody");
    game.add("maps/slips.bsp", room().with_vis().entity(start()).entity(slips).build().bsp);
    game.add("maps/early.bsp", room().entity(Entity::new("info_intermission")).build().bsp);
    game.add("maps/early.map", "{}");

    let slips = report(&game, "id1/maps/slips.bsp");
    assert_eq!(slips["missing"], json!({ "classes": ["monster_orge"], "targets": ["nobody"] }));
    assert_eq!((&slips["facts"]["player_start"], &slips["warnings"]), (&json!(true), &json!([])));
    let early = report(&game, "id1/maps/early.bsp");
    assert_eq!(early["facts"]["player_start"], false);
    assert_eq!(
        early["warnings"],
        json!(["it has no info_player_start", "it has no visibility data: run vis"])
    );
    assert!(check(game.base(), &["id1/maps/early.map"]).err.contains("compile it with qbsp"));
}

#[test]
fn every_kind_is_accepted_whole_and_refused_with_its_cause_when_cut_short() {
    let game = TestGame::new();
    let mut rig = Rig::new(game.base(), "");
    rig.run("record walk start");
    rig.play(0.5);
    rig.run("save kept; stop");
    let written = |name| std::fs::read(rig.game_folder().root().join(name)).unwrap();
    let own = |name| std::fs::read(game.base().join("id1").join(name)).unwrap();
    let map = room().build();
    let rigged = Skeletal::one_cube("hide", 4.0).clip(10.0, true, &[vec![JointPlace::at([1.0; 3])]]);
    let patch = [&[b"other.bsp".as_slice(), &[0; 23]].concat()[..], &8u32.to_le_bytes(), &[0; 8]].concat();
    let files = [
        ("maps/a.bsp", "map", map.bsp),
        ("maps/a.lit", "light", map.lit),
        ("maps/a.ent", "entities", map.entities.into()),
        ("maps/other.vis", "visibility", patch),
        ("maps/a.pts", "leak", "0 0 0\n100000 100000 9\n".into()),
        ("a.mdl", "model", Mdl::cube(4).build()),
        ("a.iqm", "model", rigged.iqm(1)),
        ("a.md5mesh", "model", rigged.md5_mesh().into()),
        ("a.md5anim", "animation", rigged.md5_animation().into()),
        ("a.md3", "model", Md3::new().cube("box", "hide", 4.0, &[[0.0; 3]]).build()),
        ("a.spr", "sprite", Spr::new(SpriteKind::Parallel).frame(&Image::flat(8, 8, 1)).build()),
        ("a.TGA", "image", Raster::flat([8, 8], [1; 3]).tga()),
        ("a.dds", "image", dds(98, [8, 8], 1, &[64; 64])),
        ("a.lmp", "picture", Image::flat(8, 8, 1).lmp()),
        ("gfx/palette.lmp", "picture", own("gfx/palette.lmp")),
        ("a.wad", "wad", own("gfx.wad")),
        ("a.wav", "sound", own("sound/beep.wav")),
        ("music/a.wav", "music", own("sound/beep.wav")),
        ("a.dem", "demo", written("walk.dem")),
        ("a.sav", "save", written("kept.sav")),
        ("progs.dat", "code", own("progs.dat")),
    ];
    for (name, _, bytes) in &files {
        game.add_to("whole", name, bytes).add_to("cut", name, &bytes[..18]);
    }
    game.add_to("whole", "readme.txt", "Hello");
    let (whole, cut) = (report(&game, "whole"), report(&game, "cut"));
    assert_eq!(
        (&whole["usable"], &whole["facts"]["files"]),
        (&json!(true), &json!(files.len() + 1)),
        "{whole:#}"
    );
    assert!(whole.to_string().contains("a.iqm has no image for"));
    for (name, kind, _) in &files {
        let [whole, cut] = [&whole, &cut].map(|folder| {
            let is_named = |member: &&Value| Path::new(member["path"].as_str().unwrap()).ends_with(name);
            folder["members"].as_array().unwrap().iter().find(is_named).unwrap()
        });
        assert_eq!((&whole["kind"], &whole["missing"]), (&json!(kind), &json!({})), "{name}");
        assert!(cut["error"].as_str().is_some_and(|cause| cause.len() > 10), "{cut:#}");
    }
}

#[test]
fn archives_are_opened_and_one_bad_member_fails_them() {
    let game = TestGame::new();
    let map = room().with_vis().entity(Entity::new("info_player_start").key("noise", "own.wav")).build().bsp;
    let beep = std::fs::read(game.base().join("id1/sound/beep.wav")).unwrap();
    game.add_to("in", "good.pak", pak(&[("maps/a.bsp", &map), ("sound/own.wav", &beep), ("note.txt", b"")]));
    game.add_to("in", "bad.pak", pak(&[("maps/a.bsp", &map), ("progs/x.mdl", b"IDPO\x07\0\0\0")]));
    for (name, folder) in [("pack.pk3", ""), ("download.zip", "castle/")] {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(game.base().join("in").join(name)).unwrap());
        for (inside, bytes) in [("maps/a.bsp", &map), ("sound/own.wav", &beep)] {
            zip.start_file(format!("{folder}{inside}"), zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
    }
    for name in ["in/good.pak", "in/pack.pk3", "in/download.zip"] {
        let report = report(&game, name);
        assert_eq!(report["facts"]["checked"], json!({ "map": 1, "sound": 1 }), "{report:#}");
        assert_eq!((&report["usable"], &report["members"][0]["missing"]), (&json!(true), &json!({})));
    }
    let Checked { code, out, err } = check(game.base(), &["in/bad.pak", "in/good.pak", "absent.bsp"]);
    assert_eq!(code, Some(1));
    assert!(out.contains("in/good.pak: archive, PAK\n") && !out.contains("good.pak/"), "{out}");
    assert!(err.starts_with("temblor: in/bad.pak/progs/x.mdl: expected") && err.contains("1 more"), "{err}");
}

#[test]
fn game_code_is_held_against_the_builtins() {
    let game = TestGame::new();
    let source = "void() rocket_science = #9001; void() never_called = #9002; void() worldspawn = { rocket_science(); };";
    game.add_to("mod", "progs.dat", compile_qc(source)).add_to("mod", "csprogs.dat", compile_qc(source));
    assert_eq!(report(&game, "mod/progs.dat")["missing"], json!({ "builtins": ["rocket_science #9001"] }));
    assert_eq!(report(&game, "mod/csprogs.dat")["error"], "it has no CSQC_DrawHud");
}

#[test]
fn text_from_files_cannot_steer_the_terminal() {
    let game = TestGame::new();
    let wild = "a\u{1b}[2J\u{9b}\u{202e}\u{7f}\n";
    let map = room()
        .world_key("message", wild)
        .entity(Entity::new("misc_thing").key("noise", format!("{wild}.wav")));
    game.add(
        "wild.pak",
        pak(&[(&format!("{wild}.bsp"), &map.build().bsp), (&format!("{wild}.mdl"), wild.as_bytes())]),
    );
    for words in [&["id1/wild.pak"][..], &["id1/wild.pak", "--json"]] {
        let Checked { out, err, .. } = check(game.base(), words);
        assert!(
            (out.clone() + &err).bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')),
            "{out:?} {err:?}"
        );
        assert_eq!(err.lines().count(), 1);
    }
    assert_eq!(
        report(&game, "id1/wild.pak")["members"][0]["missing"]["sounds"][0],
        format!("sound/{wild}.wav")
    );
}

#[test]
fn effects_are_counted_and_their_mistakes_have_lines() {
    let game = TestGame::new();
    let leaves = "version = 1\n[[emitter]]\ncount = 3\nsprite = \"leaf.tga\"\n[[light]]\n";
    game.add_to("mod", "effects/leaves.toml", leaves).add_to("mod", "notes/other.toml", "passes = 1");
    game.add_to("mod", "effectinfo.txt", "effect a\ncount 1\neffect A\ncount 2\ntype sparks\neffect b\n");
    let error = report(&game, "mod/effects/leaves.toml")["error"].to_string();
    assert!(error.contains("line 4: ") && error.contains("effects/leaf.tga"), "{error}");

    game.add_to("mod", "effects/leaf.tga", Raster::flat([2, 2], [0; 3]).tga());
    assert_eq!(report(&game, "mod/effects/leaves.toml")["facts"]["lights"], 1);
    let info = report(&game, "mod/effectinfo.txt");
    assert_eq!(info["facts"], json!({ "effects": 2, "emitters": 2 }));
    assert!(info["warnings"][0].as_str().unwrap().starts_with("line 5: `type` is one of alphastatic, "));
    assert_eq!(report(&game, "mod")["facts"]["checked"], json!({ "effect": 1, "effects": 1, "image": 1 }));
}

#[test]
fn post_effects_are_read_with_no_gpu_and_their_mistakes_have_lines() {
    let game = TestGame::new();
    game.add_to("mod", "postfx/dream.toml", "[[pass]]\nshader = \"turn.wgsl\"\n");
    game.add_to("mod", "postfx/turn.wgsl", "fn shade(in: Pixel) -> vec4f {\n    return in.colour;\n}");
    for (file, cause) in [("turn.wgsl", "line 2:"), ("dream.toml", "line 1: postfx/turn.wgsl:2:")] {
        let error = report(&game, &format!("mod/postfx/{file}"))["error"].to_string();
        assert!(error.contains(cause), "{error}");
    }
    game.add_to("mod", "postfx/turn.wgsl", "fn shade(in: Pixel) -> vec4f { return in.color.gbra; }");
    let whole = report(&game, "mod");
    assert_eq!((&whole["usable"], &whole["facts"]["checked"]), (&json!(true), &json!({ "postfx": 2 })));
}
