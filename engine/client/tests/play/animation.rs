//! Which vertices leap between poses, and animations that play by themselves.

use temblor_net::{EntityState, ServerMessage as M};
use temblor_scene::{Leap, ModelEntity};
use temblor_testkit::{Image, JointPlace, MapBuilder, Md3, Skeletal, palette};

use crate::rig::*;

const MUZZLE_FLASH: u8 = 2;

/// Playing, with `file` in the place of the walker's MDL.
fn with_walker(file: Vec<u8>, frame_groups: &str) -> Rig {
    let mut rig = Rig::idle(MapBuilder::new().room(hall()));
    rig.files.add("progs/walker.mdl", file).add("progs/walker.mdl.framegroups", frame_groups);
    rig.files.add("progs/skin.lmp", Image::flat(2, 2, palette::RED).lmp());
    rig.client.connect();
    rig.join();
    rig
}

fn show(rig: &mut Rig, frame: u16, effects: u8) -> ModelEntity {
    rig.tick(&[M::Update(update(2, EntityState { frame, effects, ..thing(WALKER, [0.0; 3]) }))]).models[0]
}

/// Four cubes recoil by 2 in frame 1, where a fifth jumps by 12. In frame 2 all go on by 60.
fn soldier() -> Vec<u8> {
    let places = |jump: f32| [[0.0; 3], [jump, 0.0, 0.0], [jump, 60.0, 0.0]];
    let body = (0..4).fold(Md3::new(), |model, _| model.cube("skin", "", 8.0, &places(-2.0)));
    body.cube("skin", "", 1.0, &places(12.0)).build()
}

#[test]
fn a_flash_leaps_and_the_rest_is_blended_whether_or_not_game_code_announces_it() {
    let mut rig = with_walker(soldier(), "");
    for effects in [0, MUZZLE_FLASH] {
        show(&mut rig, 0, 0);
        let firing = show(&mut rig, 1, effects);
        assert_eq!((firing.poses, firing.leap), ([0, 1], Some(Leap { from: 2.5, to: 3.5 })));
    }
    rig.run("r_lerpleap 2");
    assert_eq!(show(&mut rig, 0, 0).leap, Some(Leap { from: 1.25, to: 1.75 }));
    rig.run("r_lerpleap 0");
    assert_eq!(
        [(1, 0), (0, MUZZLE_FLASH)].map(|(frame, bits)| show(&mut rig, frame, bits).poses),
        [[0, 1], [0, 0]]
    );
    assert_eq!(show(&mut rig, 2, 0).leap, None);
}

#[test]
fn a_long_stride_is_blended_in_full() {
    let mut rig = with_walker(soldier(), "");
    show(&mut rig, 1, 0);
    assert!(show(&mut rig, 2, 0).leap.is_some_and(|leap| leap.from > 60.0));
}

#[test]
fn an_animation_starts_when_its_frame_is_set_and_loops_or_holds() {
    let poses = vec![vec![JointPlace::at([0.0; 3])]; 7];
    let mut rig =
        with_walker(Skeletal::one_cube("skin", 8.0).clip(1.0, true, &poses).iqm(2), "0 1\n1 3 4 1\n4 3 4 0");
    show(&mut rig, 0, 0);
    // Sampled every 18 ticks, which is one pose.
    let mut play =
        |frame| (0..72).map(|_| show(&mut rig, frame, 0).poses).skip(3).step_by(18).collect::<Vec<_>>();
    assert_eq!(play(1), [[0, 2], [2, 3], [3, 1], [1, 2]]);
    assert_eq!(play(2)[1..], [[5, 6], [6, 6], [6, 6]]);

    let mut seen_after_a_gap = |x| {
        rig.tick(&[]);
        rig.tick(&[M::Update(update(2, EntityState { frame: 2, ..thing(WALKER, [x, 0.0, 0.0]) }))]).models[0]
            .poses
    };
    assert_eq!([seen_after_a_gap(0.0), seen_after_a_gap(64.0)], [[6, 6], [4, 5]]);
    show(&mut rig, 2, MUZZLE_FLASH);
    let blended: Vec<_> = (0..24).map(|_| show(&mut rig, 1, 0).blend > 0.0).collect();
    assert_eq!((blended[0], blended[23]), (false, true));
}
