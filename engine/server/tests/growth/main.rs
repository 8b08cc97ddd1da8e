//! Ten times the entities cost at most eleven times the work and memory, and a steady tick allocates nothing.
//!
//! Work is counted, so these tests do not depend on the machine. `cargo bench -p temblor-server` gives times.

mod crowds;
#[expect(dead_code, reason = "the rig serves several programs")]
#[path = "../rig/mod.rs"]
mod rig;

use crowds::{Crowd, LIFTS, WALKERS, run};

const TICKS: usize = 36;

/// Checks a crowd in which the entities of class `moving` never stand still for long.
fn check(crowd: Crowd, moving: &str) {
    let [few, many] = [crowd.few, crowd.few * 10].map(|count| {
        let (mut rig, memory) = crowd.start(count);
        let movers = rig.server.find(moving);
        let places: Vec<_> = movers.iter().map(|&edict| rig.origin(edict)).collect();
        let before = rig.server.entities_examined();
        let allocations = allocation_counter::measure(|| assert!(run(&mut rig, TICKS) > count * TICKS));
        let work = rig.server.entities_examined() - before;
        let moved = movers.iter().zip(places).filter(|&(&edict, place)| rig.origin(edict) != place).count();
        assert!(moved > count / 2, "{moved} of {count} moved");
        assert_eq!(allocations.count_total, 0, "allocations with {count}");
        (work, memory)
    });
    assert!(many.0 <= few.0 * 11, "work went from {} to {}", few.0, many.0);
    assert!(many.1 <= few.1 * 11, "memory went from {} to {}", few.1, many.1);
}

#[test]
fn walkers_that_look_search_and_shoot() {
    check(WALKERS, "walker");
}

#[test]
fn lifts_with_riders_among_other_entities() {
    check(LIFTS, "rider");
}
