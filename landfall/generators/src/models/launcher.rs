//! The launcher: a miner's tool that throws seismic charges, with a fat tube and a revolving drum.
//!
//! The muzzle is 30 ahead of the eye, 7 to the right and 6 below. `fire1` has the flash.

use super::kit::*;
use super::view;

const MUZZLE: Vec3 = vec3(30.0, 0.0, 0.0);
const DRUM: Vec3 = vec3(0.0, 0.0, -1.3);

pub fn in_hand() -> Model {
    let mut model = Model::new(12.0);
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
    let mut model = Model::new(4.0);
    build(&mut model, ROOT, ROOT);
    let grip = Shape::strut(vec3(8.0, 0.0, -2.0), [1.8, 2.6], vec3(6.0, 0.0, -8.0), [1.8, 2.4]);
    model.add(ROOT, RUBBER, grip.row(2, [15.0, 0.0, 0.0]));
    model.rig = model.rest().size(ROOT, 1.6).shift(ROOT, [-26.0, 0.0, 20.0]);
    model.still(ModelFlags::ROTATE)
}

fn build(model: &mut Model, tube: Joint, drum: Joint) {
    let stock = Shape::loft(&[
        section(2.0, 1.6, -3.4..0.6, 0.7),
        section(8.5, 1.7, -3.4..0.8, 0.7),
        section(10.5, 2.0, -3.6..2.0, 0.9),
        section(12.2, 2.0, -3.6..2.0, 0.9),
    ]);
    (model.add(ROOT, ORANGE, stock))
        .mark(zone(..8.5, .., ..), Stripe(GUNMETAL))
        .mark(zone(..8.5, .., ..), Seams(Vec3::X * 0.7))
        .mark(zone(9.0..10.2, ..0.75, 0.0..), Slots(Vec3::X * 0.4, FIRE))
        .mark(zone(9.4..11.8, 1.5.., -1.6..0.2), Inlay(GUNMETAL));

    let hub = Shape::lathe(12, &[[12.2, 2.0], [13.6, 2.4], [13.6, 3.5], [17.4, 3.5], [18.0, 2.8]]).at(DRUM);
    model.add(drum, GUNMETAL, hub).mark(zone(16.2..16.9, .., ..), Stripe(CHROME));
    let round = Shape::lathe(6, &[[12.5, 0.55], [12.8, 0.95], [15.8, 0.95]]).at([0.0, 0.0, 2.9]).around_x(6);
    (model.add(drum, PANEL, round.at(DRUM)))
        .mark(zone(..12.55, .., ..), Stripe(FIRE))
        .mark(zone(14.2..15.0, .., ..), Stripe(ORANGE));

    let shroud = Shape::loft(&[
        section(18.0, 2.0, -3.4..2.0, 1.0),
        section(19.0, 2.5, -3.6..2.5, 1.3),
        section(24.0, 2.5, -2.8..2.5, 1.3),
    ]);
    (model.add(ROOT, ORANGE, shroud))
        .mark(zone(19.6..23.4, 2.2.., -0.7..0.8), Slots(Vec3::X * 0.8, RUBBER))
        .mark(zone(19.6..23.4, 1.4.., 1.45..), Inlay(PANEL));
    let strap = Shape::profile(&[[10.8, 1.9], [21.0, 2.4], [20.0, 3.2], [12.0, 3.1]], -0.55..0.55);
    model.add(ROOT, STEEL, strap).mark(zone(12.5..19.5, .., ..), Seams(Vec3::X));
    let sight = Shape::profile(&[[22.0, 2.4], [23.8, 2.4], [23.6, 4.0], [23.0, 4.0]], -0.25..0.25);
    model.add(ROOT, GUNMETAL, sight).mark(zone(.., .., 3.5..), Stripe(FIRE));

    let barrel = Shape::lathe(8, &[[22.0, 1.9], [26.5, 1.9], [27.0, 2.7], [29.6, 2.7], [MUZZLE.x, 2.3]]);
    (model.add(tube, CHROME, barrel))
        .mark(zone(27.0..29.6, .., ..), Hazard(1.1))
        .mark(zone(29.9.., ..1.5, -1.5..1.5), Stripe(RUBBER));
}
