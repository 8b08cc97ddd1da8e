//! How much of the sky a point on a model sees, for the shade in its corners.

use glam::{Affine3A, Vec3};

use super::shape::{Face, MIRROR};
use super::{Model, Part};

const RAYS: u8 = 20;
const REACH_IN_TEXELS: f32 = 16.0;

/// A face as its plane and the planes through its edges, each a normal and a distance.
struct Blocker {
    plane: (Vec3, f32),
    fences: Vec<(Vec3, f32)>,
    bounds: [Vec3; 2],
}

fn bounds(face: &Face) -> [Vec3; 2] {
    face.0.iter().fold([Vec3::MAX, Vec3::MIN], |[min, max], &corner| [min.min(corner), max.max(corner)])
}

impl Blocker {
    fn new(face: &Face) -> Self {
        let normal = face.normal();
        let plane = |normal: Vec3, point| (normal, normal.dot(point));
        let fences = face.edges().map(|(from, to)| plane(normal.cross(to - from), from)).collect();
        Self { plane: plane(normal, face.centre()), fences, bounds: bounds(face) }
    }

    fn is_near(&self, [min, max]: [Vec3; 2], reach: f32) -> bool {
        (self.bounds[0] - max).max(min - self.bounds[1]).max_element() < reach
    }

    /// How far a ray goes to the outer side of this face.
    fn hit(&self, from: Vec3, ray: Vec3) -> Option<f32> {
        let (normal, distance) = self.plane;
        let (height, descent) = (normal.dot(from) - distance, -normal.dot(ray));
        let length = (height > 0.0 && descent > 0.0).then(|| height / descent)?;
        self.fences.iter().all(|&(inward, limit)| inward.dot(from + ray * length) >= limit).then_some(length)
    }
}

/// What can shade one face: whatever moves with it and does not glow.
pub struct Surroundings {
    blockers: Vec<Blocker>,
    rays: Vec<Vec3>,
    reach: f32,
}

impl Surroundings {
    pub fn new(model: &Model, part: &Part, face: &Face) -> Self {
        let (normal, centre) = (face.normal(), face.centre());
        let reach = REACH_IN_TEXELS / model.texels_per_unit;
        let mut blockers = Vec::new();
        for other in model.parts.iter().filter(|other| other.joint == part.joint && !other.paint.glows()) {
            let has_twin_here = other.mirrored && model.rig.twin(other.joint) == other.joint;
            let twins = other.shape.0.iter().filter(|_| has_twin_here);
            let faces =
                twins.map(|face| face.transformed(Affine3A::from_scale(MIRROR))).chain(other.shape.0.clone());
            blockers.extend(
                faces
                    .filter(|other| other.0.iter().any(|&corner| normal.dot(corner - centre) > reach / 20.0))
                    .map(|other| Blocker::new(&other))
                    .filter(|blocker| blocker.is_near(bounds(face), reach)),
            );
        }
        // A sunflower spiral, lifted onto the hemisphere.
        let (right, up) = normal.any_orthonormal_pair();
        let ray = |number: u8| {
            let share = (f32::from(number) + 0.5) / f32::from(RAYS);
            let (sin, cos) = (f32::from(number) * 137.5).to_radians().sin_cos();
            (right * cos + up * sin) * share.sqrt() + normal * (1.0 - share).sqrt()
        };
        Self { blockers, rays: (0..RAYS).map(ray).collect(), reach }
    }

    /// From 0 when shut in to 1 in the open.
    pub fn openness(&self, point: Vec3) -> f32 {
        let mut free = [self.reach; RAYS as usize];
        for blocker in self.blockers.iter().filter(|blocker| blocker.is_near([point; 2], self.reach)) {
            for (free, &ray) in free.iter_mut().zip(&self.rays) {
                *free = blocker.hit(point, ray).map_or(*free, |length| length.min(*free));
            }
        }
        free.iter().sum::<f32>() / (self.reach * f32::from(RAYS))
    }
}
