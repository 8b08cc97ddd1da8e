//! The player's own moves, shown before the server has made them.

use glam::Vec3;
use temblor_testkit::TestGame;

use super::party;
use crate::rig::TICK;
use crate::rig::network::Party;

fn eye(party: &Party) -> Vec3 {
    party[1].client.camera().unwrap().origin
}

fn on_a_bad_line(game: &TestGame, map: &str) -> Party {
    let mut party = party(game, &format!("-dedicated +coop 1 +map {map}"));
    party.add_relay(3);
    party.join("+cl_bob 0");
    party.play(3.0);
    party
}

#[test]
fn a_key_moves_the_view_in_the_very_next_frame_at_any_frame_rate() {
    let game = TestGame::new();
    let mut party = on_a_bad_line(&game, "end");
    for (rate, key, way) in [(60.0, "forward", Vec3::X), (144.0, "back", -Vec3::X), (500.0, "jump", Vec3::Z)]
    {
        let (before, place) = (eye(&party), party.place(1));
        party[1].console.queue(format!("+{key}"));
        party.advance(1.0 / rate);
        assert!((eye(&party) - before).dot(way) > 0.01 && party.place(1) == place, "{key}");
        party.run(1, &format!("-{key}"));
        party.play(1.5);
        assert!(eye(&party).abs_diff_eq(party.place(1) + Vec3::Z * 22.0, 0.1));
    }
    party.run(1, "cl_predict 0");
    let before = eye(&party);
    party[1].console.queue("+forward");
    party.play(0.25);
    assert!(eye(&party).abs_diff_eq(before, 0.01));
}

#[test]
fn running_jumping_and_swimming_are_foreseen_exactly_under_any_rules() {
    let game = TestGame::new();
    let mut party = on_a_bad_line(&game, "end");
    party.run(0, "sv_gravity 500; sv_maxspeed 400; sv_friction 6");
    // The server learns how this game jumps by seeing it once.
    party.run(1, "+jump");
    party.run(1, "-jump");
    party.play(1.5);
    party[1].client.take_corrections().for_each(drop);
    let (mut corrections, mut lowest) = (Vec::new(), 0.0_f32);
    for keys in
        ["+forward; +left", "+jump", "+moveleft", "-jump; -left", "-forward; +right", "-moveleft; -right"]
    {
        party[1].console.queue(keys);
        party.play(0.9);
        corrections.extend(party[1].client.take_corrections());
    }
    let body = party.body(1);
    party[0].set_field(body, "origin", "-160 0 -40");
    party.play(0.6);
    party[1].client.take_corrections().for_each(drop);
    for keys in ["+movedown; +forward; +left", "-movedown; +moveleft"] {
        party[1].console.queue(keys);
        party.play(0.9);
        corrections.extend(party[1].client.take_corrections());
        lowest = lowest.min(party.place(1).z);
    }
    let exact = corrections.iter().filter(|&&length| length < 0.001).count();
    assert!(
        lowest < -50.0 && corrections.len() > 400 && exact * 100 > corrections.len() * 98,
        "{corrections:?}"
    );
}

#[test]
fn a_rider_stays_on_the_lift_as_it_is_shown() {
    let game = TestGame::new();
    let mut party = on_a_bad_line(&game, "start");
    let body = party.body(1);
    party[0].set_field(body, "origin", "192 160 90");
    party.play(0.75);
    let mut frame = temblor_scene::Frame::default();
    let mut heights = Vec::new();
    for _ in 0..90 {
        party.advance(TICK);
        party[1].draw(&mut frame);
        heights.push((frame.scene.brushes[0].origin.z, party[1].client.predicted().unwrap().0.z));
    }
    assert!(heights[0].0 < 20.0 && heights[89].0 > 63.0, "{heights:?}");
    assert!(heights.iter().all(|(lift, rider)| (rider - lift - 32.0).abs() < 2.0), "{heights:?}");
}

#[test]
fn other_players_move_evenly_and_a_hitch_is_made_up_for() {
    let game = TestGame::new();
    let mut party = on_a_bad_line(&game, "end");
    party.run(1, "+back");
    party.run(1, "-back; +moveleft");
    party.run(1, "-moveleft");
    party.join("");
    party.run(2, "cl_yawspeed 300; +forward; +left");
    party.play(3.0);
    let mut stalls = 0;
    for _ in 0..720 {
        let before = party[1].client.status().time;
        party.advance(TICK / 2.0);
        stalls += usize::from(((party[1].client.status().time - before) / (TICK / 2.0) - 1.0).abs() > 0.1);
    }
    assert!(stalls < 22, "{stalls}");

    for machine in [0, 2] {
        party.machines[machine].hangs = true;
        party.play(1.0);
        party.machines[machine].hangs = false;
        party.play(2.5);
        party[2].client.take_corrections().for_each(drop);
        party.play(0.9);
        let corrections: Vec<f32> = party[2].client.take_corrections().collect();
        assert!(corrections.len() > 50 && corrections.iter().all(|&length| length < 1.0), "{corrections:?}");
    }
}
