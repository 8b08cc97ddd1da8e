//! Lightning and chains: one model repeated along a line.

use fastrand::Rng;
use glam::Vec3;
use temblor_net::BeamKind;

use crate::entities::Placement;

const LIFE: f64 = 0.2;
const LINK_LENGTH: f32 = 30.0;
const MOST_BEAMS: usize = 1024;
const MOST_LINKS: usize = 16384;

/// The file that a beam is made of.
pub fn beam_model_name(kind: BeamKind) -> &'static str {
    match kind {
        BeamKind::Lightning1 => "progs/bolt.mdl",
        BeamKind::Lightning2 => "progs/bolt2.mdl",
        BeamKind::Lightning3 => "progs/bolt3.mdl",
        BeamKind::Grapple => "progs/beam.mdl",
    }
}

#[derive(Debug)]
pub struct Beam {
    pub kind: BeamKind,
    pub owner: u16,
    pub start: Vec3,
    pub end: Vec3,
    pub born: f64,
}

#[derive(Debug, Default)]
pub struct Beams(Vec<Beam>);

impl Beams {
    /// Adds a beam in place of its owner's last.
    pub fn add(&mut self, beam: Beam) {
        self.0.retain(|old| old.owner != beam.owner);
        if self.0.len() < MOST_BEAMS {
            self.0.push(beam);
        }
    }

    /// Drops old beams, and keeps the start of the viewer's own at its origin.
    pub fn step(&mut self, time: f64, viewer: u16, viewer_origin: Vec3) {
        self.0.retain(|beam| time <= beam.born + LIFE);
        if let Some(own) = self.0.iter_mut().find(|beam| beam.owner == viewer) {
            own.start = viewer_origin;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Beam> {
        self.0.iter()
    }

    /// Every link, with its pitch upward as an entity's is. Each is rolled at random, by the time alone.
    pub fn links(&self, time: f64) -> impl Iterator<Item = (BeamKind, Placement)> {
        let links = self.0.iter().flat_map(move |beam| {
            let mut random = Rng::with_seed(((time * 72.0) as u64) << 16 | u64::from(beam.owner));
            let (direction, length) = (beam.end - beam.start).normalize_and_length();
            let pitch = direction.z.atan2(direction.truncate().length()).to_degrees();
            let yaw = direction.y.atan2(direction.x).to_degrees();
            (0..(length / LINK_LENGTH).ceil() as usize).map(move |link| {
                let origin = beam.start + direction * (link as f32 * LINK_LENGTH);
                (beam.kind, Placement { origin, angles: Vec3::new(pitch, yaw, random.f32() * 360.0) })
            })
        });
        links.take(MOST_LINKS)
    }
}
