//! Which vertices leap between two poses, as a muzzle flash does, and so are not to be blended.
//!
//! No one distance tells: a flash may move 6 units and a sword's tip 100. But the tip is joined to the body by
//! triangles that keep their shape, each of which moves a little farther than the last, and the flash is not.

use std::cell::RefCell;

use glam::Vec3;
use rustc_hash::FxHashMap;
use temblor_assets::{AliasModel, Body};
use temblor_scene::{Leap, ModelId};

/// A triangle has lost its shape if an edge grows by this factor.
const STRETCH: f32 = 1.5;
/// In units. An MDL's positions are rounded by about half of this.
const NOISE: f32 = 0.5;
/// Triangles are sorted by how many whole units they move, up to this.
const FARTHEST_BIN: usize = 255;
/// So many pairs of poses are remembered.
const MEMORY: usize = 3584;

/// How far vertices move from one pose to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Travel {
    /// The farthest that any moves along with the body.
    ordinary: f32,
    farthest: f32,
}

impl Travel {
    /// `corners` gives each triangle in both poses.
    fn of(corners: impl Iterator<Item = [[Vec3; 3]; 2]>) -> Self {
        // The number of triangles, and the least and the most that their corners move.
        let (mut bins, mut farthest) = ([(0_usize, f32::MAX, 0.0_f32); FARTHEST_BIN + 1], 0.0_f32);
        for [from, to] in corners {
            let moves = Vec3::from([0, 1, 2].map(|corner| from[corner].distance(to[corner])));
            let edges = |[a, b, c]: [Vec3; 3]| Vec3::new(a.distance(b), b.distance(c), c.distance(a)) + NOISE;
            let growth = edges(to) / edges(from);
            farthest = farthest.max(moves.max_element());
            if growth.max_element() < STRETCH && growth.min_element() > STRETCH.recip() {
                let (count, least, most) = &mut bins[(moves.min_element() as usize).min(FARTHEST_BIN)];
                (*count, *least, *most) =
                    (*count + 1, least.min(moves.min_element()), most.max(moves.max_element()));
            }
        }
        let total: usize = bins.iter().map(|bin| bin.0).sum();
        let (mut ordinary, mut joined) = (if total == 0 { farthest } else { 0.0 }, 0);
        for (count, least, most) in bins.into_iter().filter(|bin| bin.0 > 0) {
            // The body is at least three quarters of the model.
            if joined * 4 > total * 3 && least > ordinary * 1.1 + 3.0 * NOISE {
                break;
            }
            (ordinary, joined) = (ordinary.max(most), joined + count);
        }
        Self { ordinary, farthest }
    }

    /// Whether some vertices move far more than the body.
    pub fn has_flash(self) -> bool {
        self.farthest > self.ordinary * STRETCH + 3.0 * NOISE
    }

    /// At strength 1, what moves farther than the body leaps. At 2, so does what moves half as far.
    pub fn leap(self, strength: f32) -> Leap {
        Leap { from: (self.ordinary + NOISE) / strength, to: (self.ordinary + 3.0 * NOISE) / strength }
    }
}

/// The travel of the pairs of poses that a level's models have been seen in.
pub struct Travels(RefCell<FxHashMap<(ModelId, [u32; 2]), Travel>>);

impl Default for Travels {
    fn default() -> Self {
        Self(RefCell::new(FxHashMap::with_capacity_and_hasher(MEMORY, Default::default())))
    }
}

impl Travels {
    /// A skeleton has none: its joints are blended, not its vertices.
    pub fn between(&self, id: ModelId, model: &AliasModel, poses: [u32; 2]) -> Option<Travel> {
        let mut known = self.0.borrow_mut();
        if let Some(&travel) = known.get(&(id, poses)) {
            return Some(travel);
        }
        let travel = match &model.body {
            Body::Mdl(mdl) => Travel::of(mdl.triangles.iter().map(|triangle| {
                let point =
                    |pose: u32, vertex: u32| mdl.pose(pose as usize)[vertex as usize].position.map(f32::from);
                poses.map(|pose| triangle.vertices.map(|vertex| Vec3::from(point(pose, vertex)) * mdl.scale))
            })),
            Body::Mesh(model) if model.skeleton.is_some() => return None,
            Body::Mesh(model) => Travel::of(model.mesh.triangles.iter().map(|corners| {
                poses.map(|pose| {
                    corners.map(|vertex| model.mesh.shapes[pose as usize].positions[vertex as usize])
                })
            })),
        };
        if known.len() == MEMORY {
            known.clear();
        }
        known.insert((id, poses), travel);
        Some(travel)
    }
}
