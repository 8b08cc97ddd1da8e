use temblor_canvas::Rect;
use temblor_client::{CenterPrint, Intermission, Score, Signon, stat};
use temblor_console::{Key, Source};
use temblor_testkit::{Image, TestGame, Wad};

use crate::rig::{Rig, areas};

/// Each of these is drawn as wide as its place in the list, so that it can be told from the others.
const NAMES: &str = "sbar ibar scorebar r_invbar1 r_invbar2 num_1 num_0 anum_0 anum_6 anum_9 disc sb_armor1 sb_armor2 \
    sb_nails sb_shells face1 face5 face_p5 face_invul2 inv_shotgun inv2_shotgun inva3_shotgun inv_laser inv_prox \
    inv2_gren_prox inv_prox_gren r_lava sb_key1 sb_sigil2 r_shield1 sb_wsuit r_teambord";

fn marked(folder: &str) -> Rig {
    let add = |wad: Wad, (name, width)| wad.picture(name, &Image::flat(width, 1, 1));
    let game = TestGame::empty();
    game.add_to(folder, "gfx.wad", NAMES.split(' ').zip(1..).fold(Wad::new().conchars(), add).build());
    let mut rig = Rig::with(game, &[folder]).started();
    rig.size = [320, 200];
    rig
}

/// The pictures drawn, each with its x.
fn pictures(rig: &mut Rig) -> String {
    let marks = areas(&rig.draw()).into_iter().filter(|area| area.size().y == 1.0);
    let name =
        |area: Rect| format!("{}@{}", NAMES.split(' ').nth(area.size().x as usize - 1).unwrap(), area.min.x);
    marks.map(name).collect::<Vec<_>>().join(" ")
}

fn bits(bits: &[u32]) -> u32 {
    bits.iter().map(|bit| 1 << bit).sum()
}

#[test]
fn viewsize_takes_away_the_inventory_and_then_the_bar() {
    let mut rig = marked("id1");
    rig.status.items = bits(&[0, 8, 13, 17, 29]);
    rig.set_stat(stat::ACTIVE_WEAPON, 1);
    rig.set_stat(stat::AMMO, 9);
    rig.set_stat(stat::NAILS, 1234);
    let bar = "sbar@0 sb_armor1@0 anum_0@72 face1@112 num_1@136 num_0@160 num_0@184 sb_shells@224 anum_9@296";
    assert_eq!(pictures(&mut rig), format!("ibar@0 inv2_shotgun@0 sb_key1@192 sb_sigil2@296 {bar}"));
    assert_eq!(rig.rows(), ["0 999 0 0"]);
    rig.run("sizeup");
    assert_eq!(pictures(&mut rig), bar);
    rig.run("sizeup");
    assert_eq!(pictures(&mut rig), "");
    rig.run("sizeup; sizeup; sizedown");
    assert_eq!(rig.value("viewsize"), "120");
}

#[test]
fn pickups_flash_and_the_face_shows_pain_and_power() {
    let mut rig = marked("id1");
    (rig.status.items, rig.status.time, rig.status.pain_until) = (1, 10.25, 10.3);
    rig.status.item_times[0] = 10.0;
    rig.set_stat(stat::HEALTH, 19);
    let shown = pictures(&mut rig);
    assert!(shown.contains("inva3_shotgun@0") && shown.contains("face_p5@112"), "{shown}");
    (rig.status.items, rig.status.time) = (bits(&[0, 20]), 11.5);
    assert!(
        pictures(&mut rig)
            .contains("inv_shotgun@0 sbar@0 disc@0 anum_6@24 anum_6@48 anum_6@72 face_invul2@112")
    );
}

#[test]
fn the_mission_packs_read_the_item_bits_their_own_way() {
    let cases: [(&str, &[u32], u32, &str); 5] = [
        ("hipnotic", &[16, 17, 23, 24], 0, "ibar@0 inv_laser@176 inv_prox@96 sb_wsuit@288 sbar@0"),
        ("hipnotic", &[4, 16], 4, "inv2_gren_prox@96"),
        ("quoth", &[4, 16, 17], 0, "sb_key1@209"),
        ("rogue", &[12, 24, 29], 12, "r_invbar1@0 r_lava@48 r_shield1@288 sbar@0 sb_armor2@0"),
        ("rogue", &[8], 0, "sb_nails@224"),
    ];
    for (folder, items, in_hand, expected) in cases {
        let mut rig = marked(folder);
        rig.status.items = bits(items);
        rig.set_stat(stat::ACTIVE_WEAPON, 1 << in_hand);
        let shown = pictures(&mut rig);
        assert!(shown.contains(expected), "{folder}: {shown}");
    }
}

#[test]
fn rogues_games_of_flags_show_the_players_team_in_place_of_the_face() {
    let mut rig = marked("rogue");
    rig.status.scores = vec![Score { frags: 12, top: 4, ..Score::default() }; 2];
    rig.status.view_entity = 2;
    rig.run("viewsize 110; set teamplay 3");
    assert!(pictures(&mut rig).contains("face1@112"));
    rig.run("teamplay 4");
    let shown = pictures(&mut rig);
    assert!(shown.contains("r_teambord@112") && !shown.contains("face"), "{shown}");
    assert_eq!(rig.rows(), ["12"]);
}

#[test]
fn the_scores_key_shows_counts_and_in_a_deathmatch_the_ranking() {
    let mut rig = Rig::playing();
    rig.run("viewsize 120");
    (rig.status.level_name, rig.status.time) = ("Two\nlines".into(), 61.0);
    rig.set_stat(stat::KILLED_MONSTERS, 3);
    rig.set_stat(stat::TOTAL_SECRETS, 4);
    rig.key(Key::TAB, true);
    assert_eq!(rig.rows(), ["Two lines 1:01", "Kills 3/0 Secrets 0/4"]);
    let score = |(name, frags): (&str, i32)| Score { name: name.into(), frags, ..Score::default() };
    rig.status.scores = [("me", -1), ("", 9), ("you", 5)].map(score).into();
    (rig.status.deathmatch, rig.status.view_entity) = (true, 1);
    assert_eq!(rig.rows()[..2], ["5 you", "[ -1 ] me"]);
    rig.key(Key::TAB, false);
    assert!(rig.draw().is_empty());
}

#[test]
fn a_centre_print_wraps_and_ends() {
    let mut rig = Rig::playing();
    rig.run("viewsize 120; scr_sbarscale 2");
    rig.status.center_print = Some(CenterPrint { text: "123456789 ".repeat(5).into(), start: 0.0 });
    assert_eq!(rig.rows(), ["123456789 123456789 123456789 123456789", "123456789"]);
    rig.status.time = 2.0;
    assert!(rig.draw().is_empty());
}

#[test]
fn plaques_and_the_screens_between_levels_read_without_art() {
    let mut rig = Rig::with(TestGame::empty(), &[]);
    rig.status.signon = Signon::Loading;
    assert_eq!(rig.rows(), ["Loading"]);
    let mut rig = rig.started();
    rig.status.paused = true;
    assert!(rig.shows("Paused"));
    (rig.status.intermission, rig.status.completed_time) = (Some(Intermission::Tally), 125.0);
    assert!(rig.shows("Time 2 :0 5"));
    rig.status.center_print = Some(CenterPrint { text: "It is\nover now".into(), start: 1.0 });
    (rig.status.intermission, rig.status.time) = (Some(Intermission::Finale), 2.0);
    assert_eq!(rig.rows(), ["Congratulations", "It is", "ove"]);
    (rig.status.intermission, rig.status.time) = (Some(Intermission::Cutscene), 60.0);
    assert_eq!(rig.rows(), ["It is", "over now"]);
}

#[test]
fn the_bar_and_crosshair_are_centred_at_a_scale_that_suits_the_window() {
    let mut rig = Rig::playing();
    rig.run("viewsize 110; crosshair 2");
    rig.size = [1920, 1080];
    let drawn = areas(&rig.draw());
    assert_eq!(drawn[0], Rect::new(480.0, 1008.0, 960.0, 72.0));
    assert_eq!(drawn.last(), Some(&Rect::new(959.0, 539.0, 2.0, 2.0)));
}

#[test]
fn figures_show_in_the_corner() {
    let mut rig = Rig::playing();
    rig.run("viewsize 120; scr_showfps 1");
    rig.ui.overlay = "7 draws\n".into();
    (0..31).for_each(|_| drop(rig.draw_after(1.0 / 128.0)));
    assert_eq!(rig.rows(), ["26 fps", "7 draws"]);
}

#[test]
fn with_everything_turned_off_a_demo_has_an_empty_canvas_from_its_first_frame() {
    let mut rig = Rig::idle();
    rig.run("viewsize 120; crosshair 0; con_notifytime 0; scr_conspeed 100000");
    (rig.status.signon, rig.status.demo) = (Signon::Playing, true);
    for _ in 0..3 {
        rig.console.log.time += 0.01;
        rig.console.print("You got the nails\n");
        assert!(rig.draw_after(0.0).is_empty());
    }
}

#[test]
fn only_an_opaque_status_bar_raises_the_weapon() {
    let mut rig = marked("id1");
    let lifts = ["", "scr_sbaralpha 1", "viewsize 110", "viewsize 120"].map(|commands| {
        let mut lift = 0.0;
        rig.run(commands);
        rig.call(|ui, host| lift = ui.weapon_lift(host));
        (lift * 200.0).round()
    });
    assert_eq!(lifts, [0.0, 24.0, 12.0, 0.0]);
}

#[test]
fn the_frame_time_graph_has_a_bar_for_each_frame_and_shows_a_hitch() {
    let mut rig = marked("id1");
    rig.draw();
    rig.call(|ui, _| ui.shows_frame_times = true);
    let canvases = [0.004, 0.004, 0.05, 0.004].map(|seconds| rig.draw_after(seconds));
    let is_bar = |area: &Rect| area.size().x == 1.0 && area.size().y > 1.0;
    let heights: Vec<f32> =
        areas(&canvases[3]).into_iter().filter(is_bar).map(|area| area.size().y).collect();
    assert_eq!(heights, [24.0, 24.0, 48.0, 24.0]);
}

#[test]
fn the_other_styles_keep_to_the_edges_of_a_wide_screen_but_not_of_an_ultrawide_one() {
    let mut rig = marked("id1");
    rig.status.items = bits(&[0, 8, 17]);
    rig.set_stat(stat::ACTIVE_WEAPON, 1);
    rig.run("hudstyle 2; scr_hudaspect 2");
    for (width, left, right) in [(360, 0, 360), (800, 200, 600)] {
        rig.size = [width, 200];
        let shown = pictures(&mut rig);
        let expected = [
            ("face1", left + 6),
            ("sb_key1", left + 6),
            ("sb_shells", right - 102),
            ("inv2_shotgun", right - 21),
        ];
        assert!(
            expected.iter().all(|(name, x)| shown.contains(&format!("{name}@{x}")))
                && !shown.contains("sbar"),
            "{shown}"
        );
    }
    rig.run("hudstyle 3; viewsize 110");
    assert!(pictures(&mut rig).contains("face1@352") && !pictures(&mut rig).contains("shotgun"));
}

#[test]
fn a_scale_from_the_games_scripts_grows_with_the_window_and_the_players_does_not() {
    let mut rig = Rig::playing();
    rig.run("viewsize 110");
    let widths = [([1280, 720], Source::Game), ([3840, 2160], Source::Game), ([3840, 2160], Source::Player)]
        .map(|(size, source)| {
            rig.size = size;
            rig.console.variables.set("scr_sbarscale", "3", source);
            areas(&rig.draw())[0].size().x / 320.0
        });
    assert_eq!(widths, [3.0, 6.0, 3.0]);
}
