//! What flies through the air: bolts, the launcher's charge, and the scrap of a broken machine.

use super::kit::*;

/// A dart of light that is brightest at its head, with fins so that it shows from behind.
fn bolt(paint: Paint, length: f32, girth: f32, fade: f32) -> Model {
    let mut model = Model::new(2.0);
    let head = vec3(girth * 2.0, 0.0, 0.0);
    model.add(ROOT, paint, Shape::lathe(6, &[[-length, 0.0], [0.0, girth], [head.x, 0.0]])).fade(head, fade);
    let fin =
        Shape::lathe(3, &[[-length * 0.4, 0.0], [0.0, girth * 0.4], [girth, 0.0]]).turned([20.0, 0.0, 0.0]);
    model.add(ROOT, paint, fin.at([0.0, 0.0, girth * 0.6]).around_x(3)).fade(head, fade * 1.6);
    model.still(ModelFlags::empty())
}

pub fn pulse() -> Model {
    bolt(CYAN.lighter(3.0), 26.0, 2.2, -0.15)
}

pub fn red_bolt() -> Model {
    bolt(MAGENTA.lighter(1.8), 20.0, 3.0, -0.13)
}

/// The body of a charge, 12 long and pointing along +x.
pub fn charge_shell() -> Shape {
    Shape::lathe(6, &[[-6.0, 1.6], [-5.0, 2.3], [3.0, 2.3], [6.0, 0.9]])
}

pub fn charge() -> Model {
    let mut model = Model::new(3.0);
    (model.add(ROOT, PANEL, charge_shell()))
        .mark(zone(2.0.., .., ..), Stripe(ORANGE))
        .mark(zone(-1.0..0.5, .., ..), Stripe(FIRE));
    let fin = Shape::profile(&[[-6.0, 1.5], [-1.0, 1.5], [-5.0, 4.2], [-7.0, 4.2]], -0.3..0.3);
    model.add(ROOT, GUNMETAL, fin.around_x(3));
    let flame = Shape::lathe(5, &[[-16.0, 0.0], [-8.0, 2.2], [-6.0, 1.4]]);
    model.add(ROOT, FIRE.lighter(5.0), flame).fade([-6.0, 0.0, 0.0], -0.9);
    model.still(ModelFlags::ROCKET)
}

pub fn scrap_plate() -> Model {
    let mut model = Model::new(3.0);
    let plate = Shape::profile(&[[-6.0, -3.0], [2.0, -5.0], [7.0, 0.0], [3.0, 4.5], [-4.0, 4.0]], -0.8..0.8);
    (model.add(ROOT, RED, plate.turned([0.0, 0.0, 65.0])))
        .mark(zone(-1.0..1.5, .., ..), Stripe(PANEL))
        .fade([-6.0, 0.0, 0.0], -0.6);
    model.still(ModelFlags::GRENADE)
}

pub fn scrap_limb() -> Model {
    let mut model = Model::new(3.0);
    let (elbow, end) = (vec3(-4.0, 0.0, 0.0), vec3(9.0, 0.0, 1.0));
    model.add(ROOT, GUNMETAL, Shape::axle(6, &[[-2.5, 3.0], [2.5, 3.0]]).at(elbow));
    (model.add(ROOT, STEEL, Shape::strut(elbow, [3.5, 3.5], end, [2.0, 2.0])))
        .mark(zone(7.5.., .., ..), Stripe(FIRE.lighter(-3.0)));
    model.still(ModelFlags::GRENADE)
}

pub fn scrap_motor() -> Model {
    let mut model = Model::new(3.0);
    (model.add(
        ROOT,
        GUNMETAL,
        Shape::lathe(6, &[[-4.0, 2.5], [-3.0, 3.6], [2.0, 3.6], [2.0, 1.0], [6.0, 1.0]]),
    ))
    .mark(zone(-2.5..1.5, .., ..), Slots(Vec3::X * 1.4, FIRE.lighter(-5.0)));
    model.still(ModelFlags::GRENADE)
}
