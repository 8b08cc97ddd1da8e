//! The drill's core: a burning crystal between two caps, in a turning cage. It is centred on its origin.

use super::kit::*;

const RUN_POSES: u8 = 12;

pub fn model() -> Model {
    let mut model = Model::new(1.1);
    let [crystal, cage, stump] = [(); 3].map(|()| model.rig.joint(ROOT, Vec3::ZERO));
    for turn in [0.0, 180.0] {
        let cap = Shape::column(8, &[[24.0, 11.0], [30.0, 24.0], [36.0, 32.0], [44.0, 32.0], [48.0, 27.0]]);
        (model.add(ROOT, GUNMETAL, cap.turned([turn, 0.0, 0.0])))
            .mark(zone(.., .., 36.5..43.5), Inlay(ORANGE))
            .mark(zone(.., .., -43.5..-36.5), Inlay(ORANGE))
            .mark(zone(.., .., -31.0..31.0), Stripe(STEEL));
    }
    let gem = Shape::column(6, &[[-26.0, 3.0], [-9.0, 15.0], [9.0, 15.0], [26.0, 3.0]]);
    model
        .add(crystal, MAGENTA.lighter(3.6), gem)
        .fade(Vec3::ZERO, -0.2)
        .mark(zone(.., .., ..), Seams(Vec3::Z * 9.0));
    let shards = Shape::column(3, &[[0.0, 5.0], [24.0, 0.0]]).turned([14.0, 0.0, 0.0]).at([4.0, 0.0, -27.0]);
    model.add(stump, RUBBER, shards.around_z(4)).mark(zone(.., .., ..-20.0), Stripe(FIRE.lighter(-6.0)));
    for end in [-30.0, 30.0] {
        let rib = Shape::strut(vec3(17.0, 0.0, end), [5.0, 4.0], vec3(28.0, 0.0, end / 3.0), [7.0, 4.0]);
        model.add(cage, STEEL, rib.around_z(4));
    }
    let shield = Shape::bevelled(25.0..31.0, 5.5, -12.0..12.0, 1.5).around_z(4);
    model.add(cage, RED, shield).mark(zone(.., .., -2.0..2.0), Inlay(MAGENTA));

    let rest = model.rest();
    let running = (0..RUN_POSES).map(|pose| {
        let turn = f32::from(pose) / f32::from(RUN_POSES) * 360.0;
        (rest.clone())
            .size(stump, 0.0)
            .turn(cage, [0.0, turn, 0.0])
            .turn(crystal, [0.0, -turn, 0.0])
            .size(crystal, 1.0 + 0.12 * (turn * 3.0).to_radians().sin())
    });
    model.cycle("run", running);
    model.animate(
        "dead",
        [rest.size(crystal, 0.0).turn(cage, [20.0, 30.0, -12.0]).shift(cage, [0.0, 0.0, -4.0])],
    );
    model
}
