use glam::Vec3;
use temblor_net::{Buttons, ServerMessage as M};

use crate::rig::*;

#[test]
fn a_key_gives_half_speed_in_its_first_tick_and_running_doubles_it() {
    let mut rig = Rig::new();
    rig.run("cl_alwaysrun 0; cl_forwardspeed 400; +forward; +moveleft; +moveup");
    let mut speeds = |command| {
        rig.run(command);
        let wish = rig.take_move();
        [wish.forward, wish.side, wish.up]
    };
    assert_eq!(speeds(""), [200, -175, 100]);
    assert_eq!(speeds(""), [400, -350, 200]);
    assert_eq!(speeds("+speed; -moveup"), [800, -700, 0]);
    assert_eq!(speeds("cl_alwaysrun 1"), [400, -350, 0]);
}

#[test]
fn two_keys_hold_one_button() {
    let mut rig = Rig::new();
    rig.run("+attack 1; +attack 2; +attack 2");
    rig.take_move();
    for (command, buttons) in
        [("-attack 7", 1), ("-attack 1", 1), ("-attack 2", 0), ("+jump 1", 2), ("-jump", 0)]
    {
        rig.run(command);
        assert_eq!(rig.take_move().buttons.bits(), buttons, "{command}");
    }
}

#[test]
fn a_tap_between_two_ticks_is_sent_once() {
    let mut rig = Rig::new();
    for command in ["+jump 1; +attack 2; +back 3; impulse 7", "-jump 1; -attack 2; -back 3", ""] {
        rig.run(command);
        rig.mouse(0.0, 0.0, 0.001);
    }
    let [first, second] =
        [rig.take_move(), rig.take_move()].map(|wish| (wish.buttons, wish.forward, wish.impulse));
    assert_eq!([first, second], [(Buttons::all(), -100, 7), (Buttons::empty(), 0, 0)]);
}

#[test]
fn the_view_turns_in_every_frame_though_no_tick_comes() {
    let mut rig = Rig::new();
    for frame in 1..=10 {
        rig.mouse(-100.0, 50.0, 0.0004);
        assert_near(rig.pass(0.0004).view.unwrap().angles, [3.3 * frame as f32, 6.6 * frame as f32, 0.0]);
    }
    assert_near(rig.take_move().angles, [33.0, 66.0, 0.0]);
    rig.mouse(0.0, -1e6, 0.0);
    assert_eq!(rig.view().angles.x, -90.0);
    rig.send(&[M::SetPause(true)]);
    rig.mouse(0.0, 500.0, 0.0);
    assert_eq!(rig.view().angles.x, -90.0);
}

#[test]
fn the_mouse_moves_the_player_where_it_does_not_look() {
    let mut rig = Rig::new();
    rig.run("freelook 0; +strafe");
    (0..2).for_each(|_| rig.mouse(10.0, -10.0, 0.001));
    let wish = rig.take_move();
    assert_eq!((wish.forward, wish.side, wish.angles), (60, 48, Vec3::ZERO));
    rig.run("-strafe; +mlook; m_pitch -0.022");
    rig.mouse(0.0, 100.0, 0.001);
    assert_near(rig.view().angles, [-6.6, 0.0, 0.0]);
}

#[test]
fn keys_turn_by_game_time() {
    let mut rig = Rig::new();
    rig.run("cl_alwaysrun 0; +left; +lookdown");
    rig.mouse(0.0, 0.0, 0.0);
    (0..100).for_each(|_| rig.mouse(0.0, 0.0, 0.001));
    assert_near(rig.view().angles, [15.0, 14.0, 0.0]);
}

#[test]
fn the_view_levels_itself_only_when_asked() {
    let mut rig = Rig::new();
    rig.player.on_ground = true;
    for (command, pitch) in
        [("", -45.0), ("centerview", 0.0), ("freelook 0; lookspring 1; +mlook; -mlook", 0.0)]
    {
        rig.tick(&[M::SetAngle(Vec3::X * -45.0)]);
        rig.tick(&[]);
        rig.run(command);
        (0..30).for_each(|_| rig.mouse(0.0, 0.0, TICK));
        assert_eq!(rig.view().angles.x, pitch, "{command}");
    }
}

#[test]
fn the_mouse_does_not_shake_a_camera_that_game_code_steers() {
    let mut rig = Rig::new();
    for (weapon, yaw) in [(0, 45.0), (WALKER, 51.6)] {
        rig.player.weapon_model = weapon;
        rig.tick(&[M::SetAngle(Vec3::Y * 45.0)]);
        rig.mouse(-100.0, 0.0, 0.001);
        assert_near(rig.view().angles, [0.0, yaw, 0.0]);
    }
}
