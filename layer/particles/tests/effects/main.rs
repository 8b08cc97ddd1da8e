//! Effects as a game uses them.

mod drawing;
mod files;
mod simulation;

use std::sync::Arc;

use temblor_particles::{Effect, Particle, Snapshot, System};

/// An effect from its tables.
fn effect(tables: &str) -> Arc<Effect> {
    let text = format!("version = 1\n{}", tables.replace("; ", "\n"));
    Arc::new(Effect::parse("test", &text, |name| Err(format!("no {name}"))).unwrap())
}

fn snapshot(system: &System) -> Snapshot {
    let mut snapshot = Snapshot::default();
    system.snapshot(&mut snapshot);
    snapshot
}

fn particles(system: &System) -> Vec<Particle> {
    snapshot(system).particles().collect()
}
