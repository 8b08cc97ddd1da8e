//! The strider: a one-eyed gun turret on two backward-bending legs, with its feet at z -24.
//!
//! The guns' muzzles are at (24, ±14, 16). The left one fires in `fire1` and the right one in `fire3`.

use std::f32::consts::TAU;

use super::kit::*;

/// The feet keep their grip if the strider moves this far in each frame of its walk: 115 units a second.
pub const PACE: f32 = 11.5;

const HIP: Vec3 = vec3(-2.0, 8.5, 6.0);
const KNEE: Vec3 = vec3(-15.0, 10.0, -6.0);
const ANKLE: Vec3 = vec3(-1.0, 10.0, -20.0);
const GUN: Vec3 = vec3(0.0, 14.0, 16.0);
const MUZZLE: Vec3 = vec3(24.0, GUN.y, GUN.z);
const STANCE: [Vec3; 2] = [vec3(4.0, 1.0, 0.0), vec3(-3.0, -1.0, 0.0)];

struct Strider {
    rest: Pose,
    hips: Joint,
    head: Joint,
    eye: Joint,
    guns: [Joint; 2],
    flashes: [Joint; 2],
    legs: Legs,
}

pub fn model() -> Model {
    let mut model = Model::new(2.8);
    let rig = &mut model.rig;
    let hips = rig.joint(ROOT, HIP.with_y(0.0));
    let head = rig.joint(hips, [-2.0, 0.0, 11.0]);
    let guns = rig.pair(head, GUN);
    let (eye, flashes) = (rig.joint(head, [13.0, 0.0, 19.0]), rig.pair(guns[0], MUZZLE));
    let legs = rig.legs(hips, [HIP, KNEE, ANKLE]);
    let strider =
        Strider { rest: model.rest().size_both(flashes, 0.0), hips, head, eye, guns, flashes, legs };
    strider.build_head(&mut model);
    strider.build_guns(&mut model);
    strider.build_legs(&mut model);

    model.animate("stand", [0.0, 9.0, 0.0, -9.0].map(|glance| strider.stand(glance)));
    model.animate("walk", (0..8).map(|frame| strider.walk(frame)));
    model
        .animate("fire", [(0, 1.0), (0, 0.4), (1, 1.0), (1, 0.4)].map(|(gun, kick)| strider.fire(gun, kick)));
    model.animate("pain", [1.0, 0.7, 0.25].map(|blow| strider.reel(blow).plant(legs, STANCE)));
    model.animate("die", strider.collapse());
    model
}

impl Strider {
    fn build_head(&self, model: &mut Model) {
        let shell = Shape::loft(&[
            hull_section(-15.0, 6.5, 15.0..27.0, [2.5, 3.0], [2.0, 2.0]),
            hull_section(-7.0, 10.5, 11.0..30.0, [4.5, 5.0], [3.5, 3.5]),
            hull_section(6.0, 10.5, 11.0..28.0, [4.5, 4.5], [3.5, 3.5]),
            hull_section(15.0, 7.0, 13.5..23.5, [2.0, 1.5], [3.0, 3.0]),
        ]);
        (model.add(self.head, RED, shell))
            .mark(zone(..-7.0, .., ..), Inlay(RED.lighter(-2.5)))
            .mark(zone(.., .., ..14.6), Stripe(GUNMETAL))
            .mark(zone(.., ..2.0, 23.0..), Stripe(PANEL))
            .mark(zone(7.0.., .., 15.2..22.4), Inlay(RUBBER))
            .mark(zone(-5.5..4.5, 9.0.., 20.5..23.5), Slots(Vec3::X * 2.0, MAGENTA.lighter(-1.0)))
            .mark(zone(-5.0..4.0, 2.7..5.4, 26.0..), Hatch)
            .mark(zone(..-14.9, ..4.5, 17.5..25.0), Slots(Vec3::Z * 2.0, MAGENTA));
        let visor = Shape::loft(&[section(9.0, 9.9, 17.6..21.0, 0.0), section(16.0, 6.8, 16.6..20.6, 0.0)]);
        model.add(self.eye, MAGENTA.lighter(1.2), visor.open(Vec3::NEG_X)).fade([16.0, 0.0, 18.6], -0.26);
        let brow = Shape::loft(&[section(7.0, 8.0, 22.0..27.0, 0.0), section(17.0, 6.4, 21.6..23.0, 0.0)]);
        model.add(self.head, RED, brow.open(Vec3::NEG_X)).mark(zone(.., ..2.0, ..), Stripe(PANEL));
        let pack = Shape::profile(&[[-19.0, 14.0], [-9.0, 10.0], [-9.0, 16.0], [-19.0, 17.0]], -5.0..5.0);
        model.add(self.head, STEEL, pack).mark(zone(..-12.0, .., ..), Seams(Vec3::X * 1.7));
        let aerial =
            Shape::column(3, &[[0.0, 1.1], [13.0, 0.0]]).open(Vec3::NEG_Z).turned([-28.0, 0.0, -10.0]);
        model.add_pair(self.head, CHROME, aerial.at([-9.0, 5.0, 26.0]));
    }

    fn build_guns(&self, model: &mut Model) {
        let breech = Shape::loft(&[section(-8.0, 3.6, -3.6..4.0, 1.4), section(9.0, 3.0, -3.0..3.0, 1.2)]);
        (model.add_pair(self.guns[0], GUNMETAL, breech.at(GUN)))
            .mark(zone(-5.0..3.0, .., 15.0..), Inlay(PANEL))
            .mark(zone(5.5..7.0, .., ..), Stripe(MAGENTA))
            .mark(zone(..-7.9, 12.0..16.0, 14.0..18.5), Slots(Vec3::Z * 1.4, RUBBER));
        let barrel = Shape::lathe(5, &[[9.0, 1.5], [MUZZLE.x, 2.0]]).open(Vec3::NEG_X);
        (model.add_pair(self.guns[0], STEEL, barrel.at(GUN)))
            .mark(zone(19.5.., .., ..), Stripe(RUBBER))
            .mark(zone(23.9.., 13.0..15.0, 15.0..17.0), Stripe(MAGENTA));
        let flash = Shape::burst(4, 17.0, 10.0).at(MUZZLE);
        model.add_pair(self.flashes[0], MAGENTA.lighter(1.8), flash).fade(MUZZLE + Vec3::X * 4.0, -0.27);
    }

    fn build_legs(&self, model: &mut Model) {
        let Legs { thighs: [thigh, _], shins: [shin, _], feet: [foot, _] } = self.legs;
        let pelvis = Shape::profile(&[[-6.0, 1.0], [2.0, 1.0], [5.0, 13.0], [-8.0, 13.0]], -6.0..6.0);
        model
            .add(self.hips, GUNMETAL, pelvis)
            .mark(zone(1.0.., ..3.5, 3.0..10.0), Slots(Vec3::Z * 2.0, RUBBER));

        let armour = [[2.5, 4.0], [2.5, 8.5], [-2.5, 11.5], [-7.0, 9.5], [-17.0, -4.0], [-13.5, -7.5]];
        (model.add_pair(thigh, RED, Shape::profile(&armour, 6.0..13.2)))
            .mark(zone(-4.8..0.2, 12.0.., 3.8..8.8), Inlay(STEEL))
            .mark(zone(.., .., -1.5..1.0), Stripe(PANEL));
        let knee = Shape::axle(6, &[[-4.6, 3.5], [4.0, 3.5]]).at(KNEE);
        model.add_pair(shin, GUNMETAL, knee).mark(zone(-16.2..-13.8, .., -7.2..-4.8), Stripe(MAGENTA));
        let bone = Shape::strut(KNEE, [5.8, 5.4], ANKLE, [4.0, 3.0]);
        (model.add_pair(shin, STEEL, bone.open((KNEE - ANKLE).normalize())))
            .mark(zone(.., .., ..-14.0), Inlay(CHROME));
        let ram =
            Shape::strut(KNEE + vec3(-1.0, 0.0, -2.0), [1.6; 2], ANKLE + vec3(-4.0, 0.0, 0.0), [1.2; 2]);
        model.add_pair(shin, CHROME, ram);
        let sole = Shape::loft(&[
            section(-7.5, 2.2, 0.0..1.6, 0.0),
            section(0.0, 3.6, 0.0..6.0, 0.0),
            section(10.0, 4.2, 0.0..1.8, 0.0),
        ]);
        (model.add_pair(foot, RED, sole.at(ANKLE.with_z(-24.0))))
            .mark(zone(5.0.., .., ..), Inlay(STEEL))
            .mark(zone(3.0.., 9.4..10.6, ..), Stripe(RUBBER));
    }

    fn stand(&self, glance: f32) -> Pose {
        (self.rest.clone())
            .shift(self.hips, [0.0, 0.0, -glance.abs() / 12.0])
            .turn(self.head, [0.0, glance, 0.0])
            .turn_both(self.guns, [8.0, 0.0, 0.0])
            .plant(self.legs, STANCE)
    }

    fn walk(&self, frame: u8) -> Pose {
        let (sway, stride) = (f32::from(frame) / 8.0 * TAU).sin_cos();
        (self.rest.clone())
            .shift(self.hips, [1.0, sway * 1.5, 1.0 - 3.0 * stride * stride])
            .turn(self.hips, [0.0, -stride * 7.0, -sway * 4.0])
            .turn(self.head, [3.0 + 4.0 * stride * stride, stride * 4.0, 0.0])
            .turn(self.guns[0], [stride * 6.0, 0.0, 0.0])
            .turn(self.guns[1], [-stride * 6.0, 0.0, 0.0])
            .plant(self.legs, gait(frame, 8, PACE, 8.0))
    }

    fn fire(&self, gun: usize, kick: f32) -> Pose {
        (self.rest.clone())
            .shift(self.hips, [-2.0 * kick, 0.0, -1.0])
            .turn(self.head, [-4.0 * kick, [6.0, -6.0][gun] * kick, 0.0])
            .shift(self.guns[gun], [-4.0 * kick, 0.0, 0.0])
            .size(self.flashes[gun], kick.floor())
            .plant(self.legs, STANCE)
    }

    fn reel(&self, blow: f32) -> Pose {
        (self.rest.clone())
            .shift(self.hips, [-5.0 * blow, 0.0, -2.5 * blow])
            .turn(self.head, [-22.0 * blow, 14.0 * blow, 10.0 * blow])
            .turn_both(self.guns, [-15.0 * blow, 18.0 * blow, 0.0])
    }

    /// It rears, its eye goes out, its knees give way, and it bounces once on its chin.
    fn collapse(&self) -> [Pose; 8] {
        let slump = |fall: f32| {
            let feet = [vec3(5.0, 5.0, 0.0), vec3(-2.0, -6.0, 0.0)];
            (self.rest.clone())
                .size(self.eye, 0.0)
                .shift(self.hips, [3.0 * fall, 0.0, -23.0 * fall])
                .turn(self.hips, [25.0 * fall, 0.0, 0.0])
                .turn(self.head, [2.0 * fall, -18.0 * fall, 42.0 * fall * fall])
                .turn(self.guns[0], [25.0 * fall, 30.0 * fall, 0.0])
                .turn(self.guns[1], [-40.0 * fall, -25.0 * fall, 0.0])
                .plant(self.legs, [0, 1].map(|side| STANCE[side].lerp(feet[side], fall)))
        };
        let rear = self.reel(1.3).size(self.eye, 1.3).plant(self.legs, STANCE);
        let stagger = self.reel(1.7).plant(self.legs, [STANCE[0] + vec3(4.0, 0.0, 9.0), STANCE[1]]);
        [rear, stagger, slump(0.1), slump(0.35), slump(0.72), slump(1.03), slump(0.9), slump(1.0)]
    }
}
