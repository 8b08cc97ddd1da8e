use glam::Vec3;
use temblor_client::Signon;
use temblor_net::{DemoReader, DemoWriter, Protocol, ServerMessage, Writer};
use temblor_testkit::{Entity, GAME_QC, TestGame, compile_qc};
use temblor_ui::Focus;

use crate::rig::Rig;

/// The bytes of a demo of `map`, a second long.
pub fn recorded(game: &TestGame, map: &str) -> Vec<u8> {
    let mut rig = Rig::new(game.base(), &format!("+record made {map}"));
    rig.play(1.0);
    rig.shut_down().unwrap();
    std::fs::read(rig.game_folder().root().join("made.dem")).unwrap()
}

#[test]
fn a_demo_from_mid_level_follows_the_player_through_an_exit_in_each_protocol() {
    let game = TestGame::new();
    for protocol in [15, 666, 999] {
        let mut rig = Rig::new(game.base(), &format!("-protocol {protocol} +map start ++forward"));
        rig.play(0.5);
        let start = rig.place();
        rig.run("record walk");
        rig.play_until(5.0, |rig| rig.map() == "end");
        rig.run("-forward; playdemo walk");
        let first = rig.client.camera().unwrap().origin;
        assert!(
            rig.server().is_none() && rig.map() == "start" && first.distance(start) < 48.0,
            "{first} {start}"
        );
        rig.play_until(5.0, |rig| rig.map() == "end");
        rig.play_until(1.0, |rig| rig.client.status().signon == Signon::Disconnected);
        rig.take_failure().unwrap();
    }
}

#[test]
fn timedemo_draws_a_frame_for_each_message_and_reports() {
    let game = TestGame::new();
    game.add("second.dem", recorded(&game, "end"));
    let mut rig = Rig::new(game.base(), "");
    rig.size = [64, 48];
    let frames = rig.time_demo("second").len();
    assert!((72..80).contains(&frames), "{frames}");
    assert!(rig.console.log.text().contains(&format!("\n{} frames ", frames - 2)));
}

#[test]
fn the_loop_plays_behind_the_menu_unless_a_map_was_asked_for() {
    let game = TestGame::new();
    game.add("one.dem", recorded(&game, "start")).add("two.dem", recorded(&game, "end"));
    game.add("quake.rc", "exec default.cfg\nstuffcmds\nstartdemos one absent two");
    let mut rig = Rig::new(game.base(), "");
    for map in ["start", "end", "start"] {
        rig.play_until(2.0, |rig| rig.map() == map);
    }
    assert_eq!(rig.ui.focus(), Focus::Menu);

    rig.relaunch("+map end");
    assert!(rig.server().is_some() && !rig.client.status().demo);
    rig.relaunch("+map absent");
    assert!(rig.has_failed() && rig.ui.focus() == Focus::Console && !rig.client.status().demo);
}

#[test]
fn a_demo_can_change_the_picture_but_not_files_or_stored_settings() {
    let game = TestGame::new();
    let bossy = "void() order = { stuffcmd(nextent(world), \"fov 30; unbindall; record stray; writeconfig; quit\\n\"); };\
        void() bossy = { self.think = order; self.nextthink = 1.5; };";
    game.add("progs.dat", compile_qc(&format!("{GAME_QC}{bossy}")));
    game.add("maps/bossy.bsp", TestGame::end_map().entity(Entity::new("bossy")).build().bsp);
    game.add("bossy.dem", recorded(&game, "bossy"));

    let mut rig = Rig::new(game.base(), "+playdemo bossy");
    rig.play_until(1.0, |rig| rig.number("fov") == 30.0);
    rig.play_until(2.0, |rig| !rig.client.status().demo);
    assert!(
        !rig.wants_to_quit()
            && rig.number("fov") == 90.0
            && rig.console.bindings.keys_for("+jump").count() > 0
    );
    rig.shut_down().unwrap();
    assert_eq!(std::fs::read_dir(rig.home()).unwrap().count(), 0);
}

#[test]
fn a_cutscene_says_what_comes_after_it() {
    let game = TestGame::new();
    let plain = recorded(&game, "start");
    game.add("next.dem", recorded(&game, "end"));
    for (last_words, map, is_demo) in [
        ("disconnect; save stray; map end\n", "end", false),
        ("playdemo next\n", "end", true),
        ("stopdemo; game absent; quit\n", "", false),
    ] {
        let mut blocks = DemoReader::new(&plain[..]).unwrap();
        let mut demo = DemoWriter::new(Vec::new(), None).unwrap();
        // Its own ending is left out.
        while let Some(block) = blocks.next_block().filter(|block| block.packet.len() > 1) {
            demo.block(Vec3::ZERO, block.packet).unwrap();
        }
        let mut packet = Vec::new();
        Writer::new(&mut packet, Protocol::RMQ).message(&ServerMessage::StuffText(last_words.into()));
        demo.block(Vec3::ZERO, &packet).unwrap();
        game.add("scene.dem", demo.finish(Vec3::ZERO).unwrap());

        let mut rig = Rig::new(game.base(), "+playdemo scene");
        rig.play(1.3);
        assert_eq!((rig.map().as_str(), rig.client.status().demo), (map, is_demo), "{last_words}");
        assert!(!rig.has_failed() && !rig.wants_to_quit() && rig.game_folder().names().is_empty());
    }
}
