//! The pulse cannon: a pale housing, a bare glowing coil, and two jaws that part as it fires.
//!
//! The muzzle is 34 ahead of the eye, 7 to the right and 7 below. `fire1` has the flash.

use super::kit::*;
use super::view;

const MUZZLE: Vec3 = vec3(32.0, 0.0, 0.0);

pub fn in_hand() -> Model {
    let mut model = Model::new(11.0);
    let barrel = model.rig.joint(ROOT, MUZZLE);
    let jaws = model.rig.pair(ROOT, [21.0, 1.8, 0.0]);
    let flaps = model.rig.pair(ROOT, [15.0, 1.6, 2.0]);
    let flash = model.rig.joint(ROOT, MUZZLE);
    build_housing(&mut model);
    build_barrel(&mut model, barrel, jaws[0]);
    let flap =
        Shape::block(-3.4..0.0, -0.65..0.65, 0.0..0.22).turned([0.0, 0.0, -45.0]).at([15.0, 1.72, 1.72]);
    model.add_pair(flaps[0], ORANGE, flap).mark(zone(.., .., ..), Seams(Vec3::X * 1.15));
    model.add(flash, CYAN.lighter(3.0), Shape::burst(6, 10.0, 6.0).at(MUZZLE)).fade(MUZZLE, -0.75);

    view::hold(model, [1.4, 0.8, 0.35, 0.1], |pose, frame| {
        let open = [0.0, 1.0, 0.75, 0.35, 0.1][frame];
        pose.shift(barrel, [-1.2 * open, 0.0, 0.0])
            .turn_both(jaws, [0.0, 6.0 * open, 0.0])
            .turn_both(flaps, [11.0 * open, -11.0 * open, 0.0])
            .size(flash, if frame == 1 { 1.0 } else { 0.0 })
    })
}

fn build_housing(model: &mut Model) {
    let stock = Shape::loft(&[section(1.0, 1.5, -3.0..0.8, 0.7), section(9.0, 1.7, -3.0..1.3, 0.8)]);
    model.add(ROOT, GUNMETAL, stock).mark(zone(.., .., ..), Seams(Vec3::X * 0.5));
    let housing = Shape::loft(&[
        section(8.6, 1.8, -2.8..1.5, 0.9),
        section(10.0, 2.3, -3.0..2.3, 1.15),
        section(15.4, 2.3, -3.0..2.3, 1.15),
        section(16.0, 1.9, -2.6..1.8, 0.9),
    ]);
    (model.add(ROOT, PANEL.lighter(-1.0), housing))
        .mark(zone(..9.0, .., ..), Inlay(STEEL))
        .mark(zone(.., .., ..-1.4), Inlay(GUNMETAL))
        .mark(zone(10.3..11.2, 1.4.., 1.4..2.1), Hatch)
        .mark(zone(11.8..14.8, 1.3.., 1.3..), Slots(Vec3::X * 0.5, CYAN.lighter(1.0)))
        .mark(zone(9.4..10.2, 1.7.., -1.3..1.1).leaning(0.4), Stripe(ORANGE))
        .mark(zone(10.5..10.8, 2.0.., -1.3..1.1).leaning(0.4), Stripe(ORANGE))
        .mark(zone(12.0..15.0, 2.0.., -1.0..0.8), Inlay(GUNMETAL))
        .mark(zone(12.3..14.7, 2.0.., -0.5..0.3), Slots(Vec3::X * 0.6, CYAN));

    let gauge = Shape::profile(&[[8.7, 1.3], [13.0, 2.2], [12.4, 3.0], [10.2, 3.3]], -1.0..1.0);
    (model.add(ROOT, GUNMETAL, gauge))
        .mark(zone(..10.2, ..0.8, 1.7..3.1), Inlay(CYAN.lighter(-4.6)))
        .mark(zone(..10.2, ..0.6, 1.95..2.9), Slots(Vec3::Z * 0.25, CYAN))
        .mark(zone(10.8..12.2, 0.9.., 2.45..2.9), Stripe(ORANGE));
    let rail = Shape::profile(&[[12.4, 2.2], [23.0, 1.9], [22.5, 2.5], [12.4, 2.7]], -0.4..0.4);
    (model.add(ROOT, STEEL, rail))
        .mark(zone(..20.0, .., ..), Seams(Vec3::X * 0.8))
        .mark(zone(21.0.., .., ..), Stripe(ORANGE));
    let keel = Shape::loft(&[section(15.5, 1.5, -3.2..-1.8, 0.5), section(25.0, 1.2, -2.7..-1.7, 0.35)]);
    model.add(ROOT, GUNMETAL, keel).mark(zone(17.0..24.0, .., ..), Seams(Vec3::X * 0.9));
    let cell = Shape::lathe(6, &[[10.5, 0.4], [10.9, 0.8], [17.6, 0.8], [18.0, 0.4]]).at([0.0, 2.3, -2.3]);
    (model.add(ROOT, STEEL, cell))
        .mark(zone(12.0..16.5, .., -2.6..-1.75), Inlay(CYAN))
        .mark(zone(16.9.., .., ..), Stripe(ORANGE));
}

fn build_barrel(model: &mut Model, barrel: Joint, jaw: Joint) {
    let coil = Shape::lathe(8, &[[15.8, 1.6], [22.0, 1.6]]);
    model.add(ROOT, CYAN.lighter(2.6), coil).fade([19.0, 1.2, 0.9], -1.1);
    model.add(ROOT, GUNMETAL, Shape::lathe(8, &[[17.6, 1.75], [17.9, 1.75]]).row(3, [1.4, 0.0, 0.0]));
    let collar = Shape::lathe(8, &[[21.6, 1.7], [22.0, 2.1], [23.4, 2.1], [24.0, 1.4]]);
    model.add(ROOT, STEEL, collar).mark(zone(22.4..23.0, .., ..), Stripe(ORANGE));
    let tube = Shape::lathe(8, &[[23.0, 0.85], [29.6, 0.85], [29.8, 1.15], [31.5, 1.15]]);
    (model.add(barrel, GUNMETAL, tube))
        .mark(zone(24.0..29.0, .., ..), Seams(Vec3::X * 0.7))
        .mark(zone(30.3..31.1, .., ..), Stripe(CYAN.lighter(1.0)));
    let blade = Shape::loft(&[
        section(22.6, 0.3, -0.9..0.9, 0.15),
        section(24.0, 0.55, -1.5..1.5, 0.4),
        section(29.5, 0.5, -1.3..1.2, 0.35),
        section(34.0, 0.2, -0.9..-0.1, 0.1),
    ]);
    (model.add_pair(jaw, PANEL, blade.at([0.0, 2.05, 0.0])))
        .mark(zone(24.6..29.2, .., -0.3..0.3), Inlay(CYAN))
        .mark(zone(30.8.., .., -2.0..).leaning(-0.4), Stripe(ORANGE));
}
