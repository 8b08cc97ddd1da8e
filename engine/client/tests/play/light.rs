use temblor_net::{EntityState, ServerMessage as M};
use temblor_testkit::{Brush, MapBuilder, Side};

use crate::rig::*;

fn style(style: u16, pattern: &str) -> M<'_> {
    M::LightStyle { style, pattern: pattern.into() }
}

#[test]
fn styles_run_at_ten_letters_a_second_and_only_gentle_changes_are_smoothed() {
    let mut rig = Rig::new();
    rig.send(&[style(0, "m"), style(1, "abc"), style(2, "za"), style(255, "!")]);
    rig.time = 1.05 - TICK;
    let values = rig.tick(&[]).light_styles.map(|value| (value * 256.0).round());
    assert_eq!((&values[..4], values[255]), (&[264.0, 33.0, 550.0, 256.0][..], 0.0));
    rig.run("r_lerplightstyles 0");
    assert_eq!(rig.pass(0.0).light_styles[1] * 256.0, 22.0);
}

#[test]
fn a_model_that_stands_still_follows_the_styles_of_its_floor() {
    let lit = MapBuilder::new().room(hall().light(5, 20));
    for (map, style_5) in [(MapBuilder::new().room(hall()), 0.0), (lit, 20.0)] {
        let mut rig = Rig::playing(map);
        for (pattern, value) in [("m", 264.0), ("a", 0.0), ("b", 22.0), ("m", 264.0)] {
            let scene = rig.tick(&[style(0, "k"), style(5, pattern), at(2, WALKER, [0.0, 0.0, 24.0])]);
            assert_near(scene.models[0].light * 200.0, [(50.0 * 220.0 + style_5 * value) / 256.0; 3]);
        }
    }
}

#[test]
fn dynamic_light_is_capped_and_the_weapon_is_never_black() {
    let mut rig = Rig::new();
    rig.player.weapon_model = WALKER;
    let lamp = M::Update(update(3, EntityState { effects: 8, ..thing(SPARK, [400.0, 0.0, 24.0]) }));
    let scene =
        rig.tick(&[style(0, "a"), at(2, WALKER, [390.0, 0.0, 24.0]), at(4, WALKER, [0.0, 0.0, 24.0]), lamp]);
    assert_near(scene.models[0].light * 200.0, [96.0; 3]);
    assert_near(scene.models[1].light * 200.0, [0.0; 3]);
    assert_near(scene.view_model.unwrap().light * 200.0, [24.0; 3]);
}

#[test]
fn models_in_the_floor_under_the_ceiling_or_over_a_pit_are_lit() {
    let pit = Brush::new([200, -48, -400], [296, 48, 0], "wall").side(Side::Bottom, "floor").light(0, 0);
    let beam = Brush::new([-300, -64, 200], [-200, 64, 256], "wall").light(0, 0);
    let cellar = Brush::new([1024, -64, 0], [1152, 64, 128], "wall").light(0, 0);
    let mut rig = Rig::playing(MapBuilder::new().room(hall()).room(pit).room(cellar).brush(beam));
    let places = [
        ([0.0, 0.0, -4.0], 50.0),
        ([-250.0, 0.0, 204.0], 50.0),
        ([248.0, 0.0, 24.0], 50.0),
        ([1100.0, 0.0, 24.0], 0.0),
    ];
    for (origin, light) in places {
        for _ in 0..3 {
            assert_near(rig.tick(&[at(2, WALKER, origin)]).models[0].light * 200.0, [light; 3]);
        }
    }
}
