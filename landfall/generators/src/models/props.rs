//! Pickups, which turn, and the barrel. All stand on z 0.

use super::kit::*;
use super::shots::charge_shell;

/// A pale case with a green cross.
pub fn health() -> Model {
    let mut model = Model::new(2.4);
    (model.add(ROOT, PANEL, Shape::bevelled(-11.0..11.0, 5.5, 0.0..17.0, 1.8)))
        .mark(zone(.., ..0.9, ..), Inlay(GUNMETAL))
        .mark(zone(-6.5..6.5, 5.0.., 2.4..14.6), Inlay(GUNMETAL))
        .mark(zone(-1.6..1.6, 5.0.., 3.8..13.2), Stripe(GREEN))
        .mark(zone(-4.7..4.7, 5.0.., 6.9..10.1), Stripe(GREEN))
        .mark(zone(.., 1.6..3.2, 4.0..13.0), Stripe(GREEN));
    model.add(ROOT, ORANGE, Shape::block(-9.2..-7.4, -6.0..6.0, 0.0..17.5).row(2, [16.6, 0.0, 0.0]));
    model.add(ROOT, GUNMETAL, Shape::block(-5.0..-3.6, -0.8..0.8, 17.0..20.0).row(2, [8.6, 0.0, 0.0]));
    model.add(ROOT, RUBBER, Shape::lathe(6, &[[-5.4, 1.2], [5.4, 1.2]]).at([0.0, 0.0, 20.2]));
    model.still(ModelFlags::ROTATE)
}

/// A breastplate with shoulder guards.
pub fn armor() -> Model {
    let mut model = Model::new(2.4);
    let ring = |height, half, depth: f32| section(height, half, -depth..depth, depth * 0.6);
    let chest =
        Shape::loft(&[ring(0.0, 7.0, 4.5), ring(9.0, 7.5, 4.5), ring(17.0, 11.0, 7.0), ring(26.0, 9.0, 4.5)]);
    (model.add(ROOT, PANEL, chest.turned([-90.0, 0.0, 0.0])))
        .mark(zone(.., .., ..9.0), Stripe(STEEL))
        .mark(zone(.., .., ..9.1), Seams(Vec3::Z * 3.0))
        .mark(zone(.., 4.5..6.8, 9.0..), Stripe(ORANGE))
        .mark(zone(.., ..2.8, 13.5..21.0), Inlay(CYAN));
    let collar = Shape::column(8, &[[25.0, 5.0], [28.0, 4.4], [26.2, 3.4]]);
    model.add(ROOT, GUNMETAL, collar);
    let guard =
        Shape::bevelled(-5.0..5.0, 4.5, -2.0..2.5, 1.6).turned([0.0, 0.0, -28.0]).at([0.0, 12.0, 24.0]);
    model.add_pair(ROOT, ORANGE, guard).mark(zone(-1.0..1.0, 12.0.., ..), Stripe(CYAN));
    model.still(ModelFlags::ROTATE)
}

/// Two glowing cells in a clamp.
pub fn cells() -> Model {
    let mut model = Model::new(2.4);
    let cell = Shape::column(8, &[[2.0, 4.4], [17.0, 4.4], [18.5, 3.0], [18.5, 1.6], [20.0, 1.6]]);
    (model.add_pair(ROOT, STEEL, cell.at([0.0, 5.0, 0.0])))
        .mark(zone(.., .., 5.5..14.0), Slots(Vec3::Z * 2.8, CYAN.lighter(1.0)))
        .mark(zone(.., .., 14.5..17.0), Stripe(PANEL));
    model.add(ROOT, GUNMETAL, Shape::bevelled(-5.5..5.5, 10.5, 0.0..4.0, 1.0));
    model.add(ROOT, ORANGE, Shape::block(-4.6..4.6, -1.2..1.2, 4.0..16.0));
    model.still(ModelFlags::ROTATE)
}

/// Three charges standing in a rack.
pub fn charges() -> Model {
    let mut model = Model::new(2.4);
    (model.add(ROOT, GUNMETAL, Shape::bevelled(-10.0..10.0, 4.5, 0.0..8.0, 1.0)))
        .mark(zone(.., .., 2.0..6.0), Hazard(4.0));
    let shell = charge_shell().turned([-90.0, 0.0, 0.0]).at([-5.8, 0.0, 12.5]);
    (model.add(ROOT, PANEL, shell.row(3, [5.8, 0.0, 0.0])))
        .mark(zone(.., .., 14.5..), Stripe(ORANGE))
        .mark(zone(.., .., 11.0..13.0), Stripe(FIRE));
    model.still(ModelFlags::ROTATE)
}

/// A drum of blasting gel, 32 across and 48 high.
pub fn barrel() -> Model {
    let mut model = Model::new(2.0);
    let drum = [
        [0.0, 14.0],
        [2.0, 16.0],
        [6.0, 16.0],
        [7.0, 14.5],
        [39.0, 14.5],
        [40.0, 16.0],
        [44.0, 16.0],
        [46.0, 13.0],
    ];
    (model.add(ROOT, ORANGE, Shape::column(8, &drum).open(Vec3::NEG_Z)))
        .mark(zone(.., .., ..7.0), Stripe(GUNMETAL))
        .mark(zone(.., .., 39.0..), Stripe(GUNMETAL))
        .mark(zone(.., .., 30.0..36.0), Inlay(PANEL))
        .mark(zone(.., ..3.2, 11.0..27.0), Slots(Vec3::Z * 4.0, FIRE.lighter(1.0)))
        .mark(zone(-3.2..3.2, .., 11.0..27.0), Slots(Vec3::Z * 4.0, FIRE.lighter(1.0)));
    model.add(ROOT, CHROME, Shape::column(6, &[[46.0, 5.0], [48.0, 4.0]]).open(Vec3::NEG_Z));
    model.still(ModelFlags::empty())
}
