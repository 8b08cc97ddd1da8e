use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::Value;
use temblor_testkit::{Entity, GAME_QC, TestGame, compile_qc};
use tempfile::tempdir;

use crate::rig::desktop::temblor;

/// Whether it went well, the index, and the page.
fn shots(game: &TestGame, output: &Path, words: &[&str]) -> (bool, Value, String) {
    let home = tempdir().unwrap();
    let mut command = temblor(game.base(), home.path());
    let result = command.args(["shots", "--size", "64x48", "-o"]).arg(output).args(words).output().unwrap();
    let read = |name| fs::read_to_string(output.join(name)).unwrap_or_else(|_| panic!("{result:?}"));
    assert!(!home.path().join("downloads").exists());
    (result.status.success(), serde_json::from_str(&read("index.json")).unwrap(), read("index.html"))
}

#[test]
fn every_camera_of_every_good_map_is_drawn_and_titles_stay_text() {
    let (game, folder) = (TestGame::new(), tempdir().unwrap());
    let above = Entity::new("info_intermission").at([0, 0, 200]).key("mangle", "90 0 0");
    let title = "<script>alert('&')</script>";
    let map = TestGame::end_map().world_key("message", title).entity(above).build().bsp;
    game.add_to("mod", "maps/a bad.bsp", "IBSP....").add_to("mod", "maps/a#1.bsp", &map);
    game.add_to("mod", "maps/a%1.bsp", TestGame::start_map().build().bsp);

    let (went_well, index, page) = shots(&game, folder.path(), &["-game", "mod"]);
    let [bad, titled, plain] = &index["sources"][0]["maps"].as_array().unwrap()[..] else {
        panic!("{index:#}")
    };
    assert!(!went_well && bad["error"].as_str().unwrap().contains("expected a Quake map"));
    assert_eq!([&titled["title"], &titled["pictures"][1]["camera"]], [title, "start"]);
    assert!(page.contains("&lt;script&gt;alert(&#x27;&amp;&#x27;)") && page.matches("<script>").count() == 1);
    for (picture, y, floor) in
        [(&titled["pictures"][0], 24, [true, false, true]), (&plain["pictures"][0], 46, [false, true, false])]
    {
        let file = picture["file"].as_str().unwrap();
        let pixel = image::open(folder.path().join(file)).unwrap().into_rgb8().get_pixel(32, y).0;
        assert!(
            pixel.map(|part| part > 40) == floor && page.contains(&format!("src=\"{file}\"")),
            "{file}: {pixel:?}"
        );
    }
}

#[test]
fn a_map_in_a_subfolder_is_drawn_and_one_that_the_game_cannot_run_has_a_warning() {
    let (game, folder) = (TestGame::new(), tempdir().unwrap());
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}void() trap = {{ local void() none; none(); }};")));
    game.add_to("mod", "maps/trap.bsp", TestGame::end_map().entity(Entity::new("trap")).build().bsp);
    game.add_to("mod", "maps/Extra/tower.bsp", TestGame::end_map().build().bsp);

    let (went_well, index, _) = shots(&game, folder.path(), &["-game", "mod"]);
    let [trap, tower] = &index["sources"][0]["maps"].as_array().unwrap()[..] else { panic!("{index:#}") };
    assert!(went_well && trap["warning"].is_string() && trap["pictures"][0].is_object(), "{index:#}");
    assert_eq!(
        [&tower["name"], &tower["pictures"][0]["file"], &tower["warning"]],
        [&"extra/tower".into(), &"mod/extra-tower.1.jpg".into(), &Value::Null]
    );
}

#[test]
fn a_zip_is_drawn_though_its_first_map_and_the_zip_before_it_are_bad() {
    let (game, folder) = (TestGame::new(), tempdir().unwrap());
    let [torn, pack] =
        ["torn.zip", "pack.zip"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&torn, "PK").unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(&pack).unwrap());
    for (name, bytes) in [("start.bsp", vec![0; 9]), ("tower.bsp", TestGame::end_map().build().bsp)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();

    let (went_well, index, _) = shots(&game, &folder.path().join("out"), &[&torn, &pack, "--format", "png"]);
    let (sources, maps) = (&index["sources"], &index["sources"][1]["maps"]);
    assert!(!went_well && sources[0]["error"].is_string() && maps[0]["error"].is_string(), "{index:#}");
    assert_eq!((&maps[1]["pictures"][0]["file"], &maps[2]), (&"pack/tower.1.png".into(), &Value::Null));
    assert!(folder.path().join("out/pack/tower.1.png").is_file());
}
