//! The supply ship: a cockpit over a cargo hold, two engines on stub wings, twin fins and four legs.
//!
//! Its feet are at z 0, and it spans x -160 to 160 and y ±120. The ramp is under the nose and reaches the
//! ground at x 113. `fly1` and `gear4` are groups, so that the flames flicker while the game holds them.

use super::kit::*;

const ENGINE: Vec3 = vec3(0.0, 96.0, 74.0);
const EXHAUST: Vec3 = vec3(-112.0, ENGINE.y, ENGINE.z);
/// The lift jets under each engine.
const JETS: [Vec3; 2] = [vec3(2.0, ENGINE.y, 46.0), vec3(-58.0, ENGINE.y, 46.0)];
/// Where each leg hinges, and which way along x it leans.
const LEGS: [(Vec3, f32); 2] = [(vec3(34.0, 40.0, 44.0), 1.0), (vec3(-72.0, 40.0, 44.0), -1.0)];
const RAMP_HINGE: Vec3 = vec3(64.0, 0.0, 24.0);
const RAMP_SWING: f32 = 78.0;
const NUMBER: &[&str] = &["#### ####", "#  #    #", "#  #   ##", "#  #  ## ", "#  #  #  ", "####  #  "];

struct Ship {
    rest: Pose,
    exhausts: [Joint; 2],
    jets: [[Joint; 2]; 2],
    legs: [[Joint; 2]; 2],
    pads: [[Joint; 2]; 2],
    ramp: Joint,
}

pub fn model() -> Model {
    let mut model = Model::new(1.1);
    let rig = &mut model.rig;
    let (exhausts, ramp) = (rig.pair(ROOT, EXHAUST), rig.joint(ROOT, RAMP_HINGE));
    let jets = JETS.map(|jet| rig.pair(ROOT, jet));
    let legs = LEGS.map(|(hinge, _)| rig.pair(ROOT, hinge));
    let pads = [0, 1].map(|leg| rig.pair(legs[leg][0], ankle(LEGS[leg])));
    let ship = Ship { rest: model.rest(), exhausts, jets, legs, pads, ramp };
    build_fuselage(&mut model);
    build_wings(&mut model);
    ship.build_hold(&mut model);
    ship.build_engines(&mut model);
    ship.build_legs(&mut model);

    let flicker = [1.0, 0.82, 0.95, 0.76];
    model.cycle("fly1", flicker.map(|flame| ship.pose(0.0, flame, 0.5 * flame)));
    for (number, gear) in [(1, 0.25), (2, 0.5), (3, 0.75)] {
        model.cycle(&format!("gear{number}"), [ship.pose(gear, 1.0 - 0.7 * gear, 0.5 + gear / 2.0)]);
    }
    model.cycle("gear4", flicker.map(|flame| ship.pose(1.0, 0.3 * flame, flame)));
    let landed = ship.pose(1.0, 0.0, 0.0);
    model.animate("landed", [landed.clone()]);
    model.animate(
        "ramp",
        [0.2, 0.5, 0.8, 1.0].map(|open| landed.clone().turn(ramp, [open * RAMP_SWING, 0.0, 0.0])),
    );
    model
}

fn ankle((hinge, lean): (Vec3, f32)) -> Vec3 {
    vec3(hinge.x + 16.0 * lean, 68.0, 8.0)
}

fn build_fuselage(model: &mut Model) {
    let hull = Shape::loft(&[
        hull_section(-150.0, 20.0, 76.0..96.0, [7.0, 6.0], [6.0, 6.0]),
        hull_section(-92.0, 42.0, 52.0..104.0, [18.0, 18.0], [6.0, 8.0]),
        hull_section(56.0, 42.0, 52.0..104.0, [18.0, 18.0], [6.0, 8.0]),
        hull_section(94.0, 35.0, 60.0..102.0, [17.0, 18.0], [6.0, 8.0]),
        hull_section(134.0, 25.0, 60.0..82.0, [11.0, 6.0], [7.0, 7.0]),
        hull_section(160.0, 13.0, 63.0..72.0, [4.0, 2.5], [3.0, 2.5]),
    ]);
    (model.add(ROOT, PANEL, hull))
        .mark(zone(..94.0, .., ..), Seams(Vec3::X * 31.0))
        .mark(zone(-92.0.., .., ..63.0), Stripe(GUNMETAL))
        .mark(zone(-92.0..60.0, 30.0.., 86.0..91.0), Stripe(ORANGE))
        .mark(zone(58.0..73.0, .., 63.0..).leaning(-0.45), Stripe(ORANGE))
        .mark(zone(76.0..80.0, .., 63.0..).leaning(-0.45), Stripe(ORANGE))
        .mark(zone(86.0..128.0, 20.0.., 69.5..71.5), Stripe(CYAN))
        .mark(zone(134.0.., ..11.0, 71.0..), Inlay(GUNMETAL))
        .mark(zone(150.0.., .., ..), Stripe(ORANGE))
        .mark(zone(159.5.., 2.0..11.0, 65.0..70.0), Stripe(CYAN.lighter(2.0)))
        .mark(zone(-132.0..-104.0, 14.0.., 78.0..87.0), Slots(Vec3::X * 5.0, RUBBER))
        .mark(zone(..-149.5, ..14.0, 82.0..90.0), Slots(Vec3::Y * 5.0, FIRE));

    (model.add(ROOT, GUNMETAL, Shape::block(20.0..50.0, -44.0..44.0, 65.0..84.0).open(Vec3::NEG_Z)))
        .mark(zone(24.0..46.0, 43.0.., 68.0..81.0), Stencil(NUMBER, PANEL));

    let canopy = Shape::loft(&[
        hull_section(66.0, 22.0, 84.0..104.0, [6.0, 4.0], [0.0; 2]),
        hull_section(82.0, 29.0, 82.0..110.0, [13.0, 16.0], [0.0; 2]),
        hull_section(108.0, 27.0, 78.0..106.0, [13.0, 16.0], [0.0; 2]),
        hull_section(136.0, 18.0, 76.0..83.0, [7.0, 4.0], [0.0; 2]),
    ]);
    (model.add(ROOT, GUNMETAL, canopy))
        .mark(zone(..106.0, ..15.0, 103.0..), Inlay(PANEL))
        .mark(zone(85.0..106.0, 17.0.., 92.0..104.0), Inlay(CYAN.lighter(-2.0)))
        .mark(zone(110.0..132.0, 1.2.., 86.0..104.0), Inlay(CYAN.lighter(-2.0)))
        .mark(zone(110.0..130.0, 3.0..6.0, 88.0..102.0), Stripe(CYAN));

    let spine = Shape::loft(&[
        section(-104.0, 10.0, 98.0..104.0, 2.0),
        section(-80.0, 17.0, 98.0..115.0, 5.0),
        section(30.0, 17.0, 98.0..115.0, 5.0),
        section(40.0, 14.0, 98.0..111.0, 4.0),
    ]);
    (model.add(ROOT, STEEL, spine.open(Vec3::NEG_Z)))
        .mark(zone(-70.0..-10.0, ..9.0, ..), Slots(Vec3::X * 6.0, RUBBER))
        .mark(zone(-70.0..20.0, 15.0.., 106.0..108.5), Slots(Vec3::X * 12.0, CYAN))
        .mark(zone(39.5.., ..11.0, 104.0..109.0), Inlay(RUBBER));
    let mast = Shape::strut(vec3(16.0, 0.0, 114.0), [3.0, 9.0], vec3(6.0, 0.0, 130.0), [2.0, 3.0]);
    model.add(ROOT, GUNMETAL, mast).mark(zone(.., .., 127.0..), Stripe(FIRE));
}

fn build_wings(model: &mut Model) {
    let rib = |y: f32, z: f32, [back, front]: [f32; 2], half: f32| {
        let outline = [
            [back, 0.0],
            [back + 18.0, -half],
            [front - 14.0, -half],
            [front, 0.0],
            [front - 14.0, half],
            [back + 18.0, half],
        ];
        outline.map(|[x, up]| vec3(x, y, z + up)).to_vec()
    };
    let wing = Shape::loft(&[rib(30.0, 86.0, [-92.0, 26.0], 9.0), rib(82.0, 78.0, [-78.0, 0.0], 6.0)]);
    (model.add_pair(ROOT, PANEL, wing.open(Vec3::Y).open(Vec3::NEG_Y)))
        .mark(zone(-54.0..-16.0, 46.0..62.0, 84.0..), Hatch)
        .mark(zone(.., 66.0..73.0, ..), Stripe(ORANGE))
        .mark(zone(..-66.0, 44.0.., ..), Inlay(STEEL));

    let fin = Shape::profile(&[[-140.0, 0.0], [-88.0, 0.0], [-138.0, 46.0], [-160.0, 46.0]], -2.5..2.5);
    (model.add_pair(ROOT, PANEL, fin.turned([0.0, 0.0, -32.0]).at([0.0, 18.0, 90.0])))
        .mark(zone(.., .., 111.0..), Stripe(ORANGE))
        .mark(zone(.., .., 106.0..108.5), Stripe(ORANGE))
        .mark(zone(..-132.0, .., 94.0..124.0).leaning(-0.5), Hatch)
        .mark(zone(..-148.0, .., 126.0..), Stripe(CYAN.lighter(1.0)));
}

impl Ship {
    fn build_hold(&self, model: &mut Model) {
        let side = [[-104.0, 62.0], [-84.0, 24.0], [RAMP_HINGE.x - 2.0, 24.0], [92.0, 62.0]];
        (model.add(ROOT, STEEL, Shape::profile(&side, -33.0..33.0).open(Vec3::Z)))
            .mark(zone(.., .., ..), Seams(Vec3::X * 24.0))
            .mark(zone(.., 32.0.., ..29.0), Hazard(9.0))
            // The doorway, with a lit corridor painted in it.
            .mark(zone(60.0.., ..24.0, 25.0..59.0), Inlay(GUNMETAL))
            .mark(zone(60.0.., ..20.0, 25.0..55.0), Stripe(CYAN.lighter(-5.0)))
            .mark(zone(60.0.., ..15.5, 28.0..53.0), Stripe(CYAN.lighter(-4.0)))
            .mark(zone(60.0.., ..11.5, 31.0..51.0), Stripe(CYAN.lighter(-2.0)))
            .mark(zone(60.0.., ..7.0, 32.0..49.0), Stripe(CYAN.lighter(2.0)))
            .mark(zone(60.0.., ..14.0, 56.0..58.0), Slots(Vec3::Y * 5.0, FIRE));
        let cargo =
            Shape::loft(&[-52.0, -20.0].map(|x| hull_section(x, 45.0, 31.0..52.0, [0.0; 2], [5.0; 2])));
        (model.add(ROOT, ORANGE, cargo.open(Vec3::Z).row(2, [36.0, 0.0, 0.0])))
            .mark(zone(.., 44.0.., 38.0..49.0), Seams(Vec3::X * 4.5));

        let door = Shape::profile(&[[62.0, 25.0], [65.0, 22.0], [98.0, 63.0], [95.0, 66.0]], -27.0..27.0);
        (model.add(self.ramp, STEEL, door))
            .mark(zone(.., ..19.0, ..), Seams(Vec3::Z * 5.0))
            .mark(zone(.., 20.5..22.0, 27.0..55.0), Stripe(CYAN))
            .mark(zone(.., .., 57.0..), Hazard(8.0));
    }

    fn build_engines(&self, model: &mut Model) {
        let cowl = [[-92.0, 19.0], [-72.0, 25.0], [12.0, 25.0], [30.0, 21.0]];
        (model.add_pair(ROOT, PANEL, Shape::lathe(8, &cowl).open(Vec3::X).at(ENGINE)))
            .mark(zone(..-72.0, .., ..), Stripe(STEEL))
            .mark(zone(-72.0..12.0, .., ..), Seams(Vec3::X * 28.0))
            .mark(zone(.., .., ..60.0), Stripe(GUNMETAL))
            .mark(zone(8.0.., .., ..), Stripe(ORANGE))
            .mark(zone(1.0..4.0, .., 60.0..), Stripe(ORANGE))
            .mark(zone(-66.0..-58.0, 108.0.., 84.0..), Hatch)
            .mark(zone(-26.0..-4.0, 108.0.., 86.0..95.0), Inlay(STEEL))
            .mark(zone(-52.0..-6.0, 116.0.., 66.0..69.0), Slots(Vec3::X * 4.0, GUNMETAL))
            .mark(zone(-50.0..-8.0, 116.0.., 72.0..76.0), Inlay(CYAN))
            .mark(zone(-52.0..-32.0, 89.0..103.0, 90.0..), Slots(Vec3::X * 4.0, RUBBER));
        let intake =
            Shape::lathe(8, &[[30.0, 21.0], [35.0, 19.0], [35.0, 16.0], [31.0, 15.0]]).open(Vec3::NEG_X);
        (model.add_pair(ROOT, STEEL, intake.at(ENGINE)))
            .mark(zone(30.9..31.1, 81.0..111.0, 59.0..89.0), Seams(Vec3::Z * 3.0));
        let spinner = Shape::lathe(6, &[[31.0, 8.0], [44.0, 0.0]]).open(Vec3::NEG_X).at(ENGINE);
        model.add_pair(ROOT, CHROME, spinner).mark(zone(..34.5, .., ..), Stripe(CYAN));
        let nozzle = Shape::lathe(8, &[[0.0, 20.0], [20.0, 14.0]]).open(Vec3::X).at(EXHAUST);
        (model.add_pair(ROOT, GUNMETAL, nozzle))
            .mark(zone(.., .., ..), Seams(Vec3::X * 6.0))
            .mark(zone(..-111.5, 85.0..107.0, 63.0..85.0), Slots(Vec3::Z * 4.0, CYAN.lighter(-3.0)));

        let flame = |length: f32, girth: f32| {
            Shape::lathe(6, &[[-length, 0.0], [-length * 0.22, girth], [0.0, girth * 0.8]]).open(Vec3::X)
        };
        model
            .add_pair(self.exhausts[0], CYAN.lighter(3.0), flame(130.0, 23.0).at(EXHAUST))
            .fade(EXHAUST, -0.05);
        for (jet, [joint, _]) in JETS.into_iter().zip(self.jets) {
            let bell = Shape::column(6, &[[0.0, 12.0], [7.0, 9.0]]).open(Vec3::Z).at(jet);
            model.add_pair(ROOT, GUNMETAL, bell);
            let blast = flame(64.0, 14.0).turned([-90.0, 0.0, 0.0]).at(jet);
            model.add_pair(joint, CYAN.lighter(3.0), blast).fade(jet, -0.11);
        }
    }

    fn build_legs(&self, model: &mut Model) {
        for (number, (hinge, lean)) in LEGS.into_iter().enumerate() {
            let ([leg, _], [pad, _]) = (self.legs[number], self.pads[number]);
            let ankle = ankle((hinge, lean));
            let knee = hinge.lerp(ankle, 0.6) + vec3(0.0, 8.0, 8.0);
            (model.add_pair(
                leg,
                PANEL,
                Shape::strut(hinge - Vec3::Y * 8.0, [16.0, 15.0], knee, [12.0, 12.0]),
            ))
            .mark(zone(.., 56.0.., ..), Stripe(ORANGE));
            model.add_pair(leg, CHROME, Shape::strut(knee, [7.0; 2], ankle, [5.0; 2]));
            model.add_pair(
                leg,
                GUNMETAL,
                Shape::strut(hinge - vec3(0.0, 9.0, 14.0), [4.0; 2], ankle, [4.0; 2]),
            );
            let foot = Shape::column(4, &[[0.0, 18.0], [9.0, 10.0]]);
            model
                .add_pair(pad, GUNMETAL, foot.at(ankle.with_z(0.0)))
                .mark(zone(.., .., 0.5..4.0), Hazard(7.0));
        }
    }

    /// The gear is down at 1, and the two kinds of flame are at their longest at 1.
    fn pose(&self, gear: f32, thrust: f32, lift: f32) -> Pose {
        let stowed = 1.0 - gear;
        let mut pose = self.rest.clone().size_both(self.exhausts, thrust);
        for number in 0..2 {
            pose = pose
                .size_both(self.jets[number], lift)
                .turn_both(self.legs[number], [0.0, 0.0, -38.0 * stowed])
                .shift_both(self.legs[number], [0.0, -14.0 * stowed, 26.0 * stowed])
                .turn_both(self.pads[number], [0.0, 0.0, 38.0 * stowed]);
        }
        pose
    }
}
