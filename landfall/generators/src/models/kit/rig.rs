//! Joints, and the poses that move them. Parts are built where they rest, and a joint turns about its pivot.

use glam::{Affine3A, Quat, Vec3};

use super::shape::{MIRROR, rotation};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Joint(pub(super) usize);

/// The joint that carries all others. It pivots about the origin.
pub const ROOT: Joint = Joint(0);

#[derive(Clone, Copy)]
struct Link {
    parent: Joint,
    /// The same joint on the other side, or itself.
    twin: Joint,
    pivot: Vec3,
    shift: Vec3,
    turn: Quat,
    size: Vec3,
}

/// Every joint of a model, and how it is moved from rest.
#[derive(Clone)]
pub struct Pose(Vec<Link>);

/// Two bones and a foot, on each side.
#[derive(Clone, Copy)]
pub struct Legs {
    pub thighs: [Joint; 2],
    pub shins: [Joint; 2],
    pub feet: [Joint; 2],
}

impl Pose {
    pub fn new() -> Self {
        let mut pose = Self(Vec::new());
        pose.joint(ROOT, Vec3::ZERO);
        pose
    }

    pub fn joint(&mut self, parent: Joint, pivot: impl Into<Vec3>) -> Joint {
        let (twin, pivot) = (Joint(self.0.len()), pivot.into());
        self.0.push(Link { parent, twin, pivot, shift: Vec3::ZERO, turn: Quat::IDENTITY, size: Vec3::ONE });
        twin
    }

    /// A joint on the left, and its twin on the right.
    pub fn pair(&mut self, parent: Joint, pivot: impl Into<Vec3>) -> [Joint; 2] {
        let pivot = pivot.into();
        let [left, right] = [self.joint(parent, pivot), self.joint(self.twin(parent), pivot * MIRROR)];
        (self.0[left.0].twin, self.0[right.0].twin) = (right, left);
        [left, right]
    }

    /// Legs that hang from `body`, given the left one's hip, knee and ankle.
    pub fn legs(&mut self, body: Joint, [hip, knee, ankle]: [Vec3; 3]) -> Legs {
        let thighs = self.pair(body, hip);
        let shins = self.pair(thighs[0], knee);
        Legs { thighs, shins, feet: self.pair(shins[0], ankle) }
    }

    pub fn twin(&self, joint: Joint) -> Joint {
        self.0[joint.0].twin
    }

    /// Where the points of `joint` go.
    pub fn transform(&self, joint: Joint) -> Affine3A {
        let Link { parent, pivot, shift, turn, size, .. } = self.0[joint.0];
        let own = Affine3A::from_scale_rotation_translation(size, turn, pivot + shift)
            * Affine3A::from_translation(-pivot);
        if joint == ROOT { own } else { self.transform(parent) * own }
    }

    /// Each joint's parent, and its translation, rotation and scale there, with its own space starting at its pivot.
    pub fn in_parents(&self) -> impl Iterator<Item = (Option<Joint>, [f32; 10])> {
        self.0.iter().enumerate().map(|(index, link)| {
            let parent = (Joint(index) != ROOT).then_some(link.parent);
            let [x, y, z] = (link.pivot + link.shift - self.0[link.parent.0].pivot).to_array();
            let ([i, j, k, w], size) = (link.turn.to_array(), link.size);
            (parent, [x, y, z, i, j, k, w, size.x, size.y, size.z])
        })
    }

    /// How `joint` is turned in all, whatever its size.
    pub fn orientation(&self, joint: Joint) -> Quat {
        let Link { parent, turn, .. } = self.0[joint.0];
        if joint == ROOT { turn } else { self.orientation(parent) * turn }
    }

    pub fn shift(mut self, joint: Joint, by: impl Into<Vec3>) -> Self {
        self.0[joint.0].shift += by.into();
        self
    }

    /// Turns by pitch (nose down), yaw and roll.
    pub fn turn(mut self, joint: Joint, angles: [f32; 3]) -> Self {
        self.0[joint.0].turn *= rotation(angles);
        self
    }

    /// Size 0 hides what the joint carries.
    pub fn size(mut self, joint: Joint, size: f32) -> Self {
        self.0[joint.0].size = Vec3::splat(size);
        self
    }

    /// [`Pose::shift`] for a pair, as mirror images.
    pub fn shift_both(self, [left, right]: [Joint; 2], by: [f32; 3]) -> Self {
        self.shift(left, by).shift(right, Vec3::from(by) * MIRROR)
    }

    /// [`Pose::turn`] for a pair, as mirror images.
    pub fn turn_both(self, [left, right]: [Joint; 2], [pitch, yaw, roll]: [f32; 3]) -> Self {
        self.turn(left, [pitch, yaw, roll]).turn(right, [pitch, -yaw, -roll])
    }

    pub fn size_both(self, [left, right]: [Joint; 2], size: f32) -> Self {
        self.size(left, size).size(right, size)
    }

    /// Bends the legs so that the feet are level and `offsets` from where they rest. Pose the body first.
    pub fn plant(mut self, legs: Legs, offsets: [Vec3; 2]) -> Self {
        for (side, offset) in offsets.into_iter().enumerate() {
            let joints @ [thigh, shin, foot] = [legs.thighs, legs.shins, legs.feet].map(|pair| pair[side]);
            let [hip, knee, ankle] = joints.map(|joint| self.0[joint.0].pivot);
            let (upper, lower) = (knee - hip, ankle - knee);
            let to_body = self.transform(self.0[thigh.0].parent).inverse();
            let span = to_body.transform_point3(ankle + offset) - hip;

            let (reach, along) = (span.length(), span.normalize());
            let swing = Quat::from_rotation_arc((ankle - hip).normalize(), along);
            let outward = swing * upper.reject_from(ankle - hip).normalize();
            let to_knee = (reach * reach + upper.length_squared() - lower.length_squared()) / (2.0 * reach);
            let bent =
                along * to_knee + outward * (upper.length_squared() - to_knee * to_knee).max(0.0).sqrt();

            let aim = |from: Vec3, to: Vec3| {
                Quat::from_rotation_arc((swing * from).normalize(), to.normalize()) * swing
            };
            self.0[thigh.0].turn = aim(upper, bent);
            self.0[shin.0].turn = aim(upper, bent).inverse() * aim(lower, span - bent);
            self.0[foot.0].turn = self.orientation(shin).inverse();
        }
        self
    }
}

/// The offsets of both feet in frame `frame` of `frames`, for a body that moves `pace` units a frame.
/// A foot is on the ground for half of the cycle, and moves back there by exactly `pace`.
pub fn gait(frame: u8, frames: u8, pace: f32, lift: f32) -> [Vec3; 2] {
    let half = f32::from(frames) / 2.0;
    [frame, frame + frames / 2].map(|frame| {
        let phase = f32::from(frame % frames) / half;
        let height = ((phase - 1.0).max(0.0) * std::f32::consts::PI).sin() * lift;
        Vec3::new(((phase - 1.0).abs() - 0.5) * half * pace, 0.0, height)
    })
}
