//! How one copy of a model is morphed and bent.

use temblor_geometry::Transform;

/// Where a skeleton's joints are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Joints<'a> {
    /// As the skeleton rests.
    Rest,
    /// So far, from 0 to 1, between two of the mesh's keyframes. One that it lacks is the rest pose.
    Keyframes([u32; 2], f32),
    /// A transform for each joint, in its parent's space.
    Given(&'a [Transform]),
}

/// How one copy of a model is morphed, and then bent. What does not apply to its mesh is ignored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose<'a> {
    /// Shapes with weights that add up to 1. A shape that the mesh lacks is its first.
    pub shapes: [(u32, f32); 4],
    /// The skeleton's pose.
    pub joints: Joints<'a>,
}

impl<'a> Pose<'a> {
    /// The first shape, with the skeleton at rest.
    pub const REST: Self = Self { shapes: [(0, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)], joints: Joints::Rest };

    /// So far, from 0 to 1, between two shapes.
    pub fn between([from, to]: [u32; 2], blend: f32) -> Self {
        Self { shapes: [(from, 1.0 - blend), (to, blend), (0, 0.0), (0, 0.0)], ..Self::REST }
    }

    /// Morph targets, as glTF has them: `weights[n]` is how much of shape `n + 1`'s difference from the first shape is
    /// added. The three largest count.
    pub fn targets(weights: &[f32]) -> Self {
        let mut shapes = [(0, 0.0_f32); 4];
        for (shape, &weight) in (1..).zip(weights) {
            if let Some(place) = (1..4).find(|&place| weight.abs() > shapes[place].1.abs()) {
                shapes[place..].rotate_right(1);
                shapes[place] = (shape, weight);
            }
        }
        shapes[0].1 = 1.0 - shapes.iter().map(|(_, weight)| weight).sum::<f32>();
        Self { shapes, ..Self::REST }
    }

    /// So far, from 0 to 1, between two of the skeleton's keyframes.
    pub fn keyframes(keyframes: [u32; 2], blend: f32) -> Self {
        Self { joints: Joints::Keyframes(keyframes, blend), ..Self::REST }
    }

    /// A transform for each of the skeleton's joints. With any other number of them, the model is not drawn.
    pub fn joints(pose: &'a [Transform]) -> Self {
        Self { joints: Joints::Given(pose), ..Self::REST }
    }
}
