//! A skeleton's animation, which may come from several files.

use std::collections::HashMap;

use glam::{Quat, Vec3, Vec4};
use temblor_geometry::{Skeleton, Transform};

use super::{MAX_CLIPS, MAX_KEYS};
use crate::FormatError;
use crate::error::{Result, at_most};

/// A named run of frames.
#[derive(Debug, Clone, PartialEq)]
pub struct Clip {
    pub name: String,
    pub first: u32,
    pub count: u32,
    /// Frames a second, or 0 if the file does not say.
    pub rate: f32,
    pub loops: bool,
}

/// Frames of joint transforms.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Motion {
    /// Empty if the file does not name them, as an IQM of animation alone does not.
    pub joint_names: Vec<String>,
    pub joint_count: usize,
    /// Each frame's joints, one frame after another.
    pub keys: Vec<Transform>,
    pub clips: Vec<Clip>,
}

impl Motion {
    pub fn frame_count(&self) -> usize {
        self.keys.len().checked_div(self.joint_count).unwrap_or(0)
    }

    /// No frames yet, for `skeleton`.
    pub(super) fn of(skeleton: &Skeleton) -> Self {
        let joint_names: Vec<String> = skeleton.joints().iter().map(|joint| joint.name.clone()).collect();
        Self { joint_count: joint_names.len(), joint_names, ..Self::default() }
    }

    /// Adds `other`'s frames. Joints are matched by name, or else by place, and those that it lacks rest.
    pub(super) fn append(&mut self, other: &Self, skeleton: &Skeleton) -> Result<()> {
        if other.keys.is_empty() {
            return Ok(());
        }
        let (first, frames) = (self.frame_count(), other.frame_count());
        at_most("the number of joints in all frames", (first + frames) * self.joint_count, MAX_KEYS)?;
        at_most("the number of animations", self.clips.len() + other.clips.len(), MAX_CLIPS)?;
        let places: HashMap<&String, usize> = other.joint_names.iter().zip(0..).collect();
        let source = |(place, name): (usize, &String)| match other.joint_names.get(place) {
            Some(own) if own == name => Some(place),
            None if places.is_empty() => (place < other.joint_count).then_some(place),
            _ => places.get(name).copied(),
        };
        let sources: Vec<Option<usize>> = self.joint_names.iter().enumerate().map(source).collect();
        if sources.iter().all(Option::is_none) {
            return Err(FormatError::Malformed("the animation has none of the model's joints".into()));
        }
        for frame in other.keys.chunks_exact(other.joint_count) {
            let joints = sources.iter().zip(skeleton.joints());
            self.keys.extend(joints.map(|(source, joint)| source.map_or(joint.rest, |source| frame[source])));
        }
        self.clips
            .extend(other.clips.iter().map(|clip| Clip { first: clip.first + first as u32, ..clip.clone() }));
        Ok(())
    }
}

/// A transform from a file's numbers, whose rotation may be of any length.
pub(super) fn transform(translation: Vec3, rotation: Vec4, scale: Vec3) -> Result<Transform> {
    if !(translation.is_finite() && rotation.is_finite() && scale.is_finite()) {
        return Err(temblor_geometry::Error::NotFinite("joint's transform").into());
    }
    Ok(Transform { translation, rotation: Quat::from_vec4(rotation.normalize_or(Vec4::W)), scale })
}

/// A rotation from its x, y and z, as MD5 and the first IQM store it: w is never positive.
pub(super) fn with_implied_w(axis: Vec3) -> Vec4 {
    axis.extend(-(1.0 - axis.length_squared()).max(0.0).sqrt())
}
