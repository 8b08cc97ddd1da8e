//! The drone: a flying eye between two lift pods, with forward-swept claws. Its muzzle is at (18, 0, -5).

use std::f32::consts::FRAC_PI_2;

use super::kit::*;

const EYE: Vec3 = vec3(11.0, 0.0, 6.0);
const POD: Vec3 = vec3(-3.0, 18.0, 8.0);
const MUZZLE: Vec3 = vec3(18.0, 0.0, -5.0);

pub fn model() -> Model {
    let mut model = Model::new(3.0);
    let body = model.rig.joint(ROOT, EYE.with_x(0.0));
    let wings = model.rig.pair(body, [-3.0, 7.0, 8.0]);
    let jets = model.rig.pair(wings[0], POD - Vec3::Z * 4.0);
    let gun = model.rig.joint(body, MUZZLE);
    let flash = model.rig.joint(gun, MUZZLE);
    build_body(&mut model, body);
    build_wing(&mut model, wings[0], jets[0]);
    let barrel = Shape::lathe(4, &[[-22.0, 3.4], [-8.0, 3.0], [-7.0, 1.7], [0.0, 1.7]]).at(MUZZLE);
    model.add(gun, STEEL, barrel).mark(zone(16.0.., .., ..), Stripe(MAGENTA));
    let flame = Shape::burst(4, 15.0, 9.0).at(MUZZLE);
    model.add(flash, MAGENTA.lighter(1.8), flame).fade(MUZZLE + Vec3::X * 4.0, -0.3);

    let rest = model.rest().size(flash, 0.0);
    let hover = |frame: u8| {
        let (rise, lift) = (f32::from(frame) * FRAC_PI_2).sin_cos();
        (rest.clone())
            .shift(body, [0.0, 0.0, rise])
            .turn(body, [4.0, 0.0, lift * 2.0])
            .turn_both(wings, [6.0, 0.0, lift * 4.0])
            .size_both(jets, 1.0 + 0.25 * f32::from(frame % 2))
    };
    let fire = |kick: f32| {
        (rest.clone())
            .shift(body, [-3.0 * kick, 0.0, 0.0])
            .shift(gun, [-3.0 * kick, 0.0, 0.0])
            .turn_both(wings, [-18.0 * kick, 12.0 * kick, 14.0 * kick])
            .size(flash, kick.floor())
    };
    let pain = |blow: f32| {
        (rest.clone())
            .turn(body, [-20.0 * blow.abs(), 15.0 * blow, 28.0 * blow])
            .turn_both(wings, [0.0, 0.0, -20.0 * blow])
            .size_both(jets, 0.5)
    };
    model.animate("hover", (0..4).map(hover));
    model.animate("fire", [1.0, 0.6, 0.2].map(fire));
    model.animate("pain", [1.0, -0.5].map(pain));
    model
}

fn build_body(model: &mut Model, body: Joint) {
    let shell = Shape::lathe(8, &[[-30.0, 2.5], [-17.0, 9.0], [-6.0, 10.0], [0.0, 7.0]]).at(EYE);
    (model.add(body, RED, shell))
        .mark(zone(.., .., ..2.0), Stripe(GUNMETAL))
        .mark(zone(.., ..1.8, 8.0..), Stripe(PANEL))
        .mark(zone(9.0.., .., ..), Stripe(RUBBER))
        .mark(zone(-4.0..4.0, 3.5.., 10.5..14.0), Slots(Vec3::X * 2.0, RUBBER))
        .mark(zone(..-17.0, .., ..), Stripe(MAGENTA));
    let lens = Shape::lathe(8, &[[0.0, 5.2], [2.2, 2.4]]).open(Vec3::NEG_X).at(EYE);
    model.add(body, MAGENTA.lighter(2.0), lens).fade(EYE + Vec3::X * 2.2, -0.6);
    let fin = Shape::profile(&[[-14.0, 9.0], [-3.0, 14.0], [-17.0, 24.0], [-21.0, 24.0]], -0.8..0.8);
    model.add(body, RED, fin).mark(zone(.., .., 20.0..), Stripe(PANEL));
}

fn build_wing(model: &mut Model, wing: Joint, jet: Joint) {
    model.add_pair(wing, STEEL, Shape::block(-6.5..0.5, 7.0..14.0, 6.8..9.4).open(Vec3::Y).open(Vec3::NEG_Y));
    let pod = Shape::column(6, &[[-4.0, 4.2], [0.0, 6.4], [3.5, 5.6]]).at(POD);
    (model.add_pair(wing, RED, pod))
        .mark(zone(.., .., ..6.5), Stripe(GUNMETAL))
        .mark(zone(-6.2..0.2, 14.8..21.2, 11.0..), Slots(Vec3::X * 1.6, RUBBER));
    let claw = Shape::strut(POD + vec3(2.0, 2.0, 0.0), [3.5, 5.0], vec3(19.0, 15.0, 1.0), [0.5, 0.8]);
    model.add_pair(wing, PANEL, claw).mark(zone(12.0.., .., ..), Stripe(RED));
    let flame = Shape::column(5, &[[-14.0, 0.0], [-4.0, 3.4]]).open(Vec3::Z).at(POD);
    model.add_pair(jet, MAGENTA.lighter(2.0), flame).fade(POD - Vec3::Z * 4.0, -0.4);
}
