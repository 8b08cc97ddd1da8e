//! The launcher: a miner's tool that throws seismic charges, with a fat tube and a revolving drum.
//!
//! The muzzle is 32 ahead of the eye, 7 to the right and 7 below. `fire1` has the flash.

use super::kit::*;
use super::view;

const MUZZLE: Vec3 = vec3(30.0, 0.0, 0.0);
const DRUM: Vec3 = vec3(0.0, 0.0, -1.3);

pub fn in_hand() -> Model {
    let mut model = Model::new(10.0);
    let [tube, flash] = [(); 2].map(|()| model.rig.joint(ROOT, MUZZLE));
    let drum = model.rig.joint(ROOT, DRUM);
    build(&mut model, tube, drum);
    model.add(flash, FIRE.lighter(6.0), Shape::burst(7, 12.0, 8.0).at(MUZZLE)).fade(MUZZLE, -1.3);

    // The drum jumps back by one chamber under cover of the flash, so that it ends where it began.
    view::hold(model, [3.0, 2.4, 1.1, 0.3], |pose, frame| {
        pose.shift(tube, [[0.0, -1.6, -2.2, -0.9, 0.0][frame], 0.0, 0.0])
            .turn(drum, [0.0, 0.0, [0.0, 60.0, 52.0, 28.0, 5.0][frame]])
            .size(flash, if frame == 1 { 1.0 } else { 0.0 })
    })
}

pub fn pickup() -> Model {
    let mut model = Model::new(2.8);
    build(&mut model, ROOT, ROOT);
    let grip = Shape::strut(vec3(8.0, 0.0, -2.0), [1.8, 2.6], vec3(6.0, 0.0, -8.0), [1.8, 2.4]);
    model.add(ROOT, STEEL, grip.row(2, [15.0, 0.0, 0.0]));
    model.rig = model.rest().size(ROOT, 1.6).shift(ROOT, [-26.0, 0.0, 20.0]);
    model.still(ModelFlags::ROTATE)
}

fn build(model: &mut Model, tube: Joint, drum: Joint) {
    let stock = Shape::loft(&[
        section(2.0, 1.2, -3.2..0.2, 0.6),
        section(8.5, 1.3, -3.2..0.5, 0.6),
        section(10.5, 1.5, -3.4..2.0, 0.7),
        section(13.0, 1.5, -3.4..2.0, 0.7),
    ]);
    (model.add(ROOT, ORANGE, stock))
        .mark(zone(..8.5, .., ..), Stripe(GUNMETAL))
        .mark(zone(..8.5, .., ..), Seams(Vec3::X * 0.7))
        .mark(zone(8.8..10.3, ..0.65, 0.0..), Inlay(RUBBER))
        .mark(zone(9.0..10.1, ..0.5, 0.0..), Slots(Vec3::X * 0.35, FIRE))
        .mark(zone(9.2..12.2, 1.2.., -1.8..0.0), Hatch);

    let hub = Shape::lathe(12, &[[13.0, 3.3], [13.4, 3.7], [17.4, 3.7], [18.0, 3.0]]).at(DRUM);
    (model.add(drum, GUNMETAL, hub))
        .mark(zone(14.0..16.8, .., ..), Inlay(PANEL.lighter(-1.5)))
        .mark(zone(15.0..15.8, .., ..), Stripe(ORANGE));
    let flute = Shape::block(13.6..17.2, -0.35..0.35, 3.3..3.85).turned([0.0, 0.0, 30.0]).around_x(6);
    model.add(drum, GUNMETAL, flute.at(DRUM));
    let round = Shape::lathe(6, &[[12.6, 0.55], [12.75, 0.9], [13.1, 0.9]]).at([0.0, 0.0, 2.35]).around_x(6);
    model.add(drum, CHROME, round.at(DRUM)).mark(zone(..12.63, .., ..), Stripe(FIRE));

    let shroud = Shape::loft(&[
        section(18.0, 2.0, -3.4..2.0, 1.0),
        section(19.0, 2.5, -3.6..2.5, 1.3),
        section(24.0, 2.5, -2.8..2.5, 1.3),
    ]);
    (model.add(ROOT, ORANGE, shroud))
        .mark(zone(19.6..23.4, 2.2.., -0.7..0.8), Slots(Vec3::X * 0.8, RUBBER))
        .mark(zone(19.6..23.4, 1.4.., 1.45..), Inlay(PANEL));
    let strap = Shape::profile(&[[10.8, 1.9], [21.0, 2.4], [20.0, 3.2], [12.0, 3.1]], -0.6..0.6);
    model.add(ROOT, STEEL, strap).mark(zone(12.5..19.5, 0.5.., 2.55..3.0), Slots(Vec3::X, RUBBER));
    let sight = Shape::profile(&[[22.0, 2.4], [23.8, 2.4], [23.6, 4.0], [23.0, 4.0]], -0.25..0.25);
    model.add(ROOT, GUNMETAL, sight).mark(zone(.., .., 3.5..), Stripe(FIRE));

    let barrel = Shape::lathe(8, &[[22.0, 1.9], [26.5, 1.9], [27.0, 2.7], [29.6, 2.7], [MUZZLE.x, 2.3]]);
    (model.add(tube, CHROME, barrel))
        .mark(zone(27.0..29.6, .., ..), Hazard(1.1))
        .mark(zone(29.9.., ..1.5, -1.5..1.5), Stripe(RUBBER));
}
