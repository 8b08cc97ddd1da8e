//! What effects do, with no GPU.

use temblor_particles::glam::{Vec3, vec3};
use temblor_particles::{Floor, Hit, Particle, Spawn, System, World};

use crate::{effect, particles, snapshot};

const FLOOR: Floor = Floor(Vec3::Z);
const ABOVE: Vec3 = vec3(0.0, 0.0, 50.0);

/// A system in which an effect was played at time 0, and that has been updated once.
fn after(tables: &str, spawn: Spawn, time: f64, world: &impl World) -> System {
    let mut system = System::default();
    system.play(&effect(tables), 0.0, spawn);
    system.update(time, world);
    system
}

#[test]
fn gravity_and_drag_agree_with_small_steps() {
    for drag in [0.0, 0.01, 0.09, 3.0] {
        let tables =
            format!("[[emitter]]; count = 1; life = 2; velocity = [90, 0, 40]; gravity = 200; drag = {drag}");
        let seen = particles(&after(&tables, Spawn::at(Vec3::ZERO), 1.0, &()))[0];
        let (mut position, mut velocity) = (Vec3::ZERO, vec3(90.0, 0.0, 40.0));
        for _ in 0..4000 {
            position += velocity / 4000.0;
            velocity -= (Vec3::Z * 200.0 + velocity * drag) / 4000.0;
        }
        assert!(
            seen.position.abs_diff_eq(position, 0.1) && seen.velocity.abs_diff_eq(velocity, 0.1),
            "{drag}"
        );
    }
}

#[test]
fn colour_size_and_alpha_follow_their_curves() {
    let tables = "[[emitter]]; count = 1; life = 2; size = 10; grow = 4; scale = [1, 3]; alpha = [1, 0]
        opacity = 1.3; fade = 0.8; color = ['#f00', '#00f']; brightness = 2";
    let at = |time| particles(&after(tables, Spawn::at(Vec3::ZERO), time, &()));
    let Particle { size, color, .. } = at(1.0)[0];
    assert!((size - 28.0).abs() < 1e-3 && color.abs_diff_eq([1.0, 0.0, 1.0, 0.25].into(), 1e-3));
    assert_eq!([0.0, 1.6, 1.65].map(|time| at(time).len()), [1, 1, 0]);
}

#[test]
fn particles_depend_on_the_seed_and_not_on_the_frame_rate() {
    let sparks = effect(
        "[[emitter]]; name = 'a'; count = 40; rate = 90; duration = 1; spacing = 7; life = [1.6, 3]; speed = [50, 300]
         cone = 180; gravity = 800; drag = 0.5; hit = 'bounce'; [[decal]]; from = 'a'",
    );
    let run = |frames: u32, seed| {
        let (mut system, mut marks) = (System::default(), 0);
        for time in (0..=frames).map(|frame| 1.505 * f64::from(frame) / f64::from(frames)) {
            system.keep(1, &sparks, Spawn { seed, ..Spawn::at(ABOVE + Vec3::X * 200.0 * time as f32) });
            system.update(1000.0 + time, &FLOOR);
            marks += system.marks().len();
        }
        let mut places: Vec<_> = particles(&system).iter().map(|particle| particle.position).collect();
        places.sort_by(|a, b| a.y.total_cmp(&b.y));
        (places, marks)
    };
    let (slow, marks) = run(3, 7);
    assert_eq!(slow.len(), 40 + 90 + 43);
    assert!(marks > 100);
    for (fast, fast_marks) in [run(91, 7), run(750, 7)] {
        assert_eq!((fast.len(), fast_marks), (slow.len(), marks));
        assert!(slow.iter().zip(fast).all(|(a, b)| a.abs_diff_eq(b, 0.01)));
    }
    assert_eq!(run(3, 7).0, slow);
    assert_ne!(run(3, 8).0, slow);
}

#[test]
fn a_particle_passes_bounces_sticks_or_dies() {
    let height = |hit: &str, time| {
        let tables = format!("[[emitter]]; count = 1; life = 9; gravity = 100; bounce = 0.5; hit = '{hit}'");
        particles(&after(&tables, Spawn::at(ABOVE), time, &FLOOR)).first().map(|it| it.position.z.round())
    };
    // It lands after a second at a speed of 100, and half of that takes it up 12.5 in half a second.
    assert_eq!(["pass", "bounce", "stick"].map(|hit| height(hit, 1.5)), [Some(-63.0), Some(13.0), Some(0.0)]);
    assert_eq!(
        [height("die", 0.8), height("die", 1.01), height("bounce", 8.0)],
        [Some(18.0), None, Some(0.0)]
    );
}

#[test]
fn bubbles_live_in_liquid_and_smoke_takes_the_light() {
    struct Pool;
    impl World for Pool {
        fn trace(&self, _: Vec3, _: Vec3) -> Option<Hit> {
            None
        }
        fn is_liquid(&self, at: Vec3) -> bool {
            at.z < 0.0
        }
        fn light(&self, _: Vec3) -> Vec3 {
            Vec3::splat(0.25)
        }
    }
    let tables = "[[emitter]]; count = 2; life = 9; medium = 'liquid'; speed = 50
        [[emitter]]; count = 1; life = 9; medium = 'air'; lit = true";
    let reds = |origin, time| -> Vec<f32> {
        particles(&after(tables, Spawn::at(origin), time, &Pool)).iter().map(|it| it.color.x).collect()
    };
    assert_eq!([reds(-ABOVE, 0.9), reds(-ABOVE, 1.1), reds(ABOVE, 0.9)], [vec![1.0; 2], vec![], vec![0.25]]);
}

#[test]
fn a_line_has_a_trail_a_beam_and_a_light() {
    let tables = "[[emitter]]; spacing = 10; [[beam]]; segments = 8; wander = 5; blend = 'add'
        [[light]]; at = 'end'; radius = 100; scale = [1, 0]";
    let system = after(tables, Spawn { end: Some(Vec3::X * 100.0), ..Spawn::at(Vec3::ZERO) }, 0.25, &());
    let all = particles(&system);
    let (trail, beam) = all.split_at(10);
    assert!(trail.windows(2).all(|pair| (pair[0].position.distance(pair[1].position) - 10.0).abs() < 1e-3));
    assert!(beam.len() == 8 && beam.iter().any(|piece| piece.position.y != 0.0));
    assert!(beam.iter().map(|piece| piece.velocity).sum::<Vec3>().abs_diff_eq(Vec3::X * 100.0, 1e-3));
    assert_eq!((system.lights()[0].position.x, system.lights()[0].radius), (100.0, 75.0));
}

#[test]
fn a_kept_effect_lasts_until_it_is_not_kept() {
    let (torch, mut system) =
        (effect("[[emitter]]; rate = 10; life = 0.95; [[light]]; life = 0.3"), System::default());
    for time in [0.0, 5.0, 1e6] {
        system.keep(1, &torch, Spawn::at(Vec3::ZERO));
        system.update(time, &());
    }
    assert!(snapshot(&system).count() < 30, "a leap made particles that nobody will see");
    assert_eq!((particles(&system).len(), system.lights().len()), (10, 1));
    system.update(1e6 + 0.5, &());
    assert_eq!((particles(&system).len(), system.lights().len()), (5, 0));
    system.update(1e6 + 1.0, &());
    assert!(snapshot(&system).is_empty());
}

#[test]
fn a_decal_finds_a_surface_in_reach_once() {
    let mut system = after("[[decal]]; reach = 60; [[decal]]; reach = 40", Spawn::at(ABOVE), 0.0, &FLOOR);
    let [mark] = system.marks() else { panic!("{:?}", system.marks()) };
    assert!(mark.position.abs_diff_eq(Vec3::ZERO, 1e-3) && mark.normal == Vec3::Z);
    system.update(0.0, &FLOOR);
    assert!(system.marks().is_empty());
}

#[test]
fn a_snapshot_stands_still_and_rewinding_clears() {
    let tables = "[[emitter]]; count = 5; life = 9; gravity = 100; hit = 'bounce'";
    let mut system = after(tables, Spawn::at(ABOVE), 0.5, &FLOOR);
    let (taken, then) = (snapshot(&system), particles(&system));
    system.update(0.4, &FLOOR);
    assert_eq!(particles(&system), then);
    system.update(3.0, &FLOOR);
    assert_eq!(taken.particles().collect::<Vec<_>>(), then);
    system.play(&effect("[[emitter]]; count = 2"), 1.0, Spawn::at(ABOVE));
    system.update(1.0, &FLOOR);
    assert_eq!(particles(&system).len(), 2);
}

#[test]
fn up_and_scale_carry_an_effect_into_another_world() {
    let mut system = System::with_up(Vec3::Y);
    let rising = effect("[[emitter]]; count = 1; life = 2; offset = [0, 0, 10]; speed = 30; gravity = 20");
    system.play(&rising, 0.0, Spawn { scale: 0.1, ..Spawn::at(Vec3::ZERO) });
    system.update(1.0, &());
    assert!(particles(&system)[0].position.abs_diff_eq(Vec3::Y * 3.0, 1e-4));
}

#[test]
fn no_request_gets_past_the_limit() {
    let (flood, mut system) =
        (effect("[[emitter]]; each = 1e6; rate = 1e6; spacing = 1e-9"), System::default());
    system.limit = 1000;
    for far in [f32::NAN, 1e30] {
        system.play(&flood, 0.0, Spawn { end: Some(Vec3::X * far), amount: 1e30, ..Spawn::at(Vec3::ZERO) });
    }
    system.update(0.5, &());
    assert_eq!(snapshot(&system).count(), 1000);
}

#[test]
fn particles_in_the_wrong_medium_are_not_tried_without_end() {
    struct Dry(std::cell::Cell<usize>);
    impl World for Dry {
        fn trace(&self, _: Vec3, _: Vec3) -> Option<Hit> {
            None
        }
        fn is_liquid(&self, _: Vec3) -> bool {
            self.0.update(|asked| asked + 1);
            false
        }
    }
    let bubbles = effect("[[emitter]]; count = 1e6; medium = 'liquid'; [[emitter]]; count = 1");
    let (mut system, world) = (System::default(), Dry(0.into()));
    system.limit = 1000;
    (0..100).for_each(|_| system.play(&bubbles, 0.0, Spawn::at(Vec3::ZERO)));
    system.update(0.5, &world);
    assert_eq!((world.0.get(), particles(&system).len()), (1000, 100));
}
