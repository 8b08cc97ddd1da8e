//! A kit for hard-surface models: painted solids on joints, posed for each frame.

mod iqm;
mod mdl;
mod mesh;
mod occlusion;
mod paint;
mod rig;
mod shape;
mod skin;

pub use glam::{Vec3, vec3};
pub use mdl::{floats, integers};
pub use paint::{Mark::*, *};
pub use rig::{Joint, Legs, Pose, ROOT, gait};
pub use shape::{Shape, hull_section, section};
pub use temblor_formats::mdl::ModelFlags;

/// A solid, its paint and the joint that moves it.
pub struct Part {
    joint: Joint,
    shape: Shape,
    paint: Paint,
    marks: Vec<(Zone, Mark)>,
    mirrored: bool,
}

impl Part {
    /// Paints a mark over those before it.
    pub fn mark(&mut self, zone: Zone, mark: Mark) -> &mut Self {
        self.marks.push((zone, mark));
        self
    }

    /// Changes the shade by `rate` steps for each unit from `point`.
    pub fn fade(&mut self, point: impl Into<Vec3>, rate: f32) -> &mut Self {
        self.mark(zone(.., .., ..), Fade(point.into(), rate))
    }
}

/// One pose, or several that repeat at ten a second.
struct Frame {
    name: String,
    poses: Vec<Pose>,
}

/// A model in the making.
pub struct Model {
    /// The joints, at rest.
    pub rig: Pose,
    pub flags: ModelFlags,
    texels_per_unit: f32,
    parts: Vec<Part>,
    frames: Vec<Frame>,
}

impl Model {
    pub fn new(texels_per_unit: f32) -> Self {
        Self { rig: Pose::new(), flags: ModelFlags::empty(), texels_per_unit, parts: vec![], frames: vec![] }
    }

    pub fn add(&mut self, joint: Joint, paint: Paint, shape: Shape) -> &mut Part {
        self.parts.push_mut(Part { joint, shape, paint, marks: Vec::new(), mirrored: false })
    }

    /// Adds a part on the left, and its mirror image on the joint's twin. They share their texels.
    pub fn add_pair(&mut self, joint: Joint, paint: Paint, shape: Shape) -> &mut Part {
        let part = self.add(joint, paint, shape);
        part.mirrored = true;
        part
    }

    /// A copy of the pose at rest, to start a frame from.
    pub fn rest(&self) -> Pose {
        self.rig.clone()
    }

    /// Adds the frames `name1`, `name2` and so on.
    pub fn animate(&mut self, name: &str, poses: impl IntoIterator<Item = Pose>) {
        for (number, pose) in (1..).zip(poses) {
            self.cycle(&format!("{name}{number}"), [pose]);
        }
    }

    /// Adds one frame that runs through `poses` by itself.
    pub fn cycle(&mut self, name: &str, poses: impl IntoIterator<Item = Pose>) {
        self.frames.push(Frame { name: name.into(), poses: poses.into_iter().collect() });
    }

    /// Finishes a model that has only the frame `idle1`.
    pub fn still(mut self, flags: ModelFlags) -> Self {
        self.flags = flags;
        self.animate("idle", [self.rest()]);
        self
    }

    /// Drops the faces that look away from all of `eyes` in every frame.
    pub fn keep_faces_seen_from(&mut self, eyes: &[Vec3]) {
        for part in &mut self.parts {
            let poses = self.frames.iter().flat_map(|frame| &frame.poses);
            let places: Vec<_> = poses.map(|pose| pose.transform(part.joint)).collect();
            part.shape.0.retain(|face| {
                let mut posed = places.iter().map(|&place| face.transformed(place));
                part.mirrored
                    || posed.any(|face| eyes.iter().any(|&eye| face.normal().dot(eye - face.centre()) > 0.0))
            });
        }
    }
}
