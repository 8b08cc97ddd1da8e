//! The pilot, in a pressure suit, with the pulse cannon at the hip. The feet are at z -24.

use super::kit::*;

const HIP: Vec3 = vec3(0.0, 4.2, 2.0);
const KNEE: Vec3 = vec3(2.5, 4.6, -9.0);
const ANKLE: Vec3 = vec3(-1.0, 5.0, -20.5);
const MUZZLE: Vec3 = vec3(26.0, -4.0, 11.0);
const STANCE: [Vec3; 2] = [vec3(4.0, 1.0, 0.0), vec3(-3.0, -1.0, 0.0)];

pub fn model() -> Model {
    let mut model = Model::new(1.7);
    let hips = model.rig.joint(ROOT, HIP.with_y(0.0));
    let chest = model.rig.joint(hips, [0.0, 0.0, 6.0]);
    let arms = model.rig.joint(chest, [0.0, 0.0, 19.0]);
    let flash = model.rig.joint(arms, MUZZLE);
    let legs = model.rig.legs(hips, [HIP, KNEE, ANKLE]);
    build_legs(&mut model, hips, legs);
    build_chest(&mut model, chest);
    build_arms(&mut model, arms);
    model.add(flash, CYAN.lighter(1.0), Shape::burst(3, 12.0, 6.0).at(MUZZLE));

    let rest = model.rest().size(flash, 0.0);
    let crouched = |by: f32| rest.clone().shift(hips, [0.0, 0.0, -by]);
    let run = |frame: u8| {
        let feet = gait(frame, 6, 9.0, 9.0);
        crouched(2.5 + feet[0].x.abs() / 9.0).turn(chest, [10.0, feet[0].x * 0.6, 0.0]).plant(legs, feet)
    };
    let fire = |kick: f32| {
        let pose = crouched(1.0).turn(chest, [-4.0 * kick, 0.0, 0.0]).shift(arms, [-1.5 * kick, 0.0, 0.0]);
        pose.size(flash, kick.floor()).plant(legs, STANCE)
    };
    let die = |fall: f32| {
        (crouched(18.5 * fall * fall).shift(hips, [-10.0 * fall, 0.0, 0.0]))
            .turn(hips, [-78.0 * fall, 0.0, 0.0])
            .turn(arms, [55.0 * fall, 0.0, 0.0])
            .plant(legs, STANCE.map(|foot| foot * (1.0 + fall) + Vec3::X * 5.0 * fall))
    };
    model.animate("stand", [crouched(0.6).plant(legs, STANCE)]);
    model.animate("run", (0..6).map(run));
    model.animate("fire", [1.0, 0.4].map(fire));
    model.animate("die", [0.25, 0.55, 0.85, 1.0].map(die));
    model
}

fn build_legs(model: &mut Model, hips: Joint, legs: Legs) {
    (model.add(hips, TROUSERS, Shape::bevelled(-4.5..4.5, 7.2, -1.0..7.0, 1.5)))
        .mark(zone(.., .., 3.5..), Inlay(GUNMETAL));
    model.add_pair(legs.thighs[0], TROUSERS, Shape::strut(HIP, [6.4, 7.2], KNEE, [5.2, 5.6]));
    (model.add_pair(legs.shins[0], TROUSERS, Shape::strut(KNEE, [5.0, 5.4], ANKLE, [4.6, 4.8])))
        .mark(zone(.., .., ..-15.0), Inlay(PANEL));
    model.add_pair(legs.shins[0], PANEL, Shape::axle(6, &[[-2.8, 3.3], [2.8, 3.3]]).at(KNEE));
    let boot =
        Shape::profile(&[[-4.2, -24.0], [7.0, -24.0], [6.5, -21.5], [1.0, -19.0], [-4.0, -19.0]], 2.2..7.8);
    model.add_pair(legs.feet[0], GUNMETAL, boot);
}

fn build_chest(model: &mut Model, chest: Joint) {
    let ring = |height, half, depth: f32| section(height, half, -depth..depth, 2.0);
    let torso = Shape::loft(&[ring(6.0, 6.0, 4.0), ring(16.0, 8.0, 5.5), ring(22.0, 7.0, 4.0)]);
    (model.add(chest, SHIRT, torso.turned([-90.0, 0.0, 0.0])))
        .mark(zone(2.0.., ..4.5, 13.0..20.0), Inlay(PANEL))
        .mark(zone(2.0.., ..2.5, 17.0..18.5), Stripe(CYAN));
    (model.add(chest, PANEL, Shape::bevelled(-4.8..5.4, 4.8, 21.5..31.5, 2.2)))
        .mark(zone(.., ..1.2, 29.0..), Stripe(SHIRT))
        .mark(zone(1.5.., .., 24.5..28.8), Inlay(CYAN.lighter(-1.0)));
    (model.add(chest, PANEL, Shape::bevelled(-10.0..-4.0, 5.5, 8.5..22.5, 1.2)))
        .mark(zone(..-9.0, ..3.5, 11.0..16.0), Slots(Vec3::Z * 1.7, CYAN))
        .mark(zone(.., .., 18.0..20.0), Stripe(ORANGE));
}

fn build_arms(model: &mut Model, arms: Joint) {
    let left = [vec3(0.0, 9.0, 19.0), vec3(6.5, 8.0, 10.5), vec3(14.0, -2.5, 9.0)];
    let right = [vec3(0.0, -9.0, 19.0), vec3(-2.0, -10.5, 10.0), vec3(6.0, -5.5, 8.5)];
    for [shoulder, elbow, hand] in [left, right] {
        model.add(arms, SHIRT, Shape::strut(shoulder, [4.4; 2], elbow, [4.0; 2]));
        model.add(arms, PANEL, Shape::strut(elbow, [4.2; 2], hand, [3.2; 2]));
    }
    let pad = Shape::bevelled(-3.4..3.4, 3.0, -2.0..2.5, 1.2).turned([0.0, 0.0, -22.0]).at([0.0, 9.0, 20.0]);
    model.add_pair(arms, SHIRT, pad);
    let cannon = Shape::lathe(6, &[[-24.0, 2.8], [-11.0, 2.8], [-10.0, 1.8], [0.0, 1.6]]).at(MUZZLE);
    model.add(arms, STEEL, cannon).mark(zone(16.0..22.0, .., ..), Slots(Vec3::X * 2.0, CYAN));
}
