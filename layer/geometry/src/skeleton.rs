//! Joints, and the matrices that a pose makes of them.

use glam::{Affine3A, Vec3};

use crate::{Bounds, Error, Mesh, Transform};

/// One joint of a [`Skeleton`].
#[derive(Debug, Clone, PartialEq)]
pub struct Joint {
    /// What animations know it by.
    pub name: String,
    /// The place of the joint that carries it.
    pub parent: Option<u16>,
    /// Where it is in its parent when nothing moves it.
    pub rest: Transform,
    /// From the mesh's space to the joint's, as the two stood when they were bound.
    pub inverse_bind: Affine3A,
}

impl Joint {
    /// A joint whose `inverse_bind` is left to [`Skeleton::at_rest`].
    pub fn new(name: impl Into<String>, parent: Option<u16>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest, inverse_bind: Affine3A::IDENTITY }
    }
}

/// Joints, each listed after its parent. A pose is a [`Transform`] for each of them, in their order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
}

impl Skeleton {
    /// A skeleton whose joints have their `inverse_bind`.
    pub fn new(mut joints: Vec<Joint>) -> Result<Self, Error> {
        for (index, joint) in joints.iter_mut().enumerate() {
            if joint.parent.is_some_and(|parent| usize::from(parent) >= index) {
                return Err(Error::Order(joint.name.clone()));
            }
            if !joint.rest.is_finite() {
                return Err(Error::NotFinite("joint's transform"));
            }
            // A joint that was bound at size 0 has no inverse.
            if !(joint.inverse_bind.is_finite() && joint.inverse_bind.matrix3.determinant().is_normal()) {
                joint.inverse_bind = Affine3A::IDENTITY;
            }
        }
        Ok(Self { joints })
    }

    /// A skeleton that was bound to its mesh in its rest pose.
    pub fn at_rest(joints: Vec<Joint>) -> Result<Self, Error> {
        let mut skeleton = Self::new(joints)?;
        let bound = skeleton.joint_matrices(&skeleton.rest_pose());
        for (joint, matrix) in skeleton.joints.iter_mut().zip(bound) {
            joint.inverse_bind = matrix.inverse();
        }
        Self::new(skeleton.joints)
    }

    /// The joints.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The pose in which nothing is moved.
    pub fn rest_pose(&self) -> Vec<Transform> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    /// From each joint's space to the model's in `pose`: where to attach things.
    pub fn joint_matrices(&self, pose: &[Transform]) -> Vec<Affine3A> {
        let mut matrices: Vec<Affine3A> = Vec::with_capacity(self.joints.len());
        for (joint, local) in self.joints.iter().zip(pose) {
            let parent = joint.parent.map_or(Affine3A::IDENTITY, |parent| matrices[usize::from(parent)]);
            matrices.push(parent * local.matrix());
        }
        matrices
    }

    /// What each joint does to the mesh's vertices in `pose`.
    pub fn skinning_matrices(&self, pose: &[Transform]) -> Vec<Affine3A> {
        let placed = self.joint_matrices(pose).into_iter().zip(&self.joints);
        placed.map(|(matrix, joint)| matrix * joint.inverse_bind).collect()
    }

    /// Fails unless this skeleton can move `mesh` by `keyframes`, which are poses one after another.
    pub fn check(&self, mesh: &Mesh, keyframes: &[Transform]) -> Result<(), Error> {
        let (count, vertices) = (self.joints.len(), mesh.vertex_count());
        if mesh.influences.len() != vertices {
            return Err(Error::Length { what: "influences", found: mesh.influences.len(), vertices });
        }
        let last_used = mesh.influences.iter().flat_map(|influence| influence.joints()).max().unwrap_or(0);
        if usize::from(last_used) >= count {
            return Err(Error::Missing { what: "joint", index: last_used.into(), count });
        }
        if !keyframes.len().is_multiple_of(count) {
            return Err(Error::PartialPose { transforms: keyframes.len(), joints: count });
        }
        if keyframes.iter().all(Transform::is_finite) { Ok(()) } else { Err(Error::NotFinite("keyframe")) }
    }

    /// A box that holds `mesh` in any blend of `keyframes`, however its joints swing on the way.
    /// They must pass [`check`](Self::check).
    pub fn swept_bounds(&self, mesh: &Mesh, keyframes: &[Transform]) -> Bounds {
        // How far what a joint carries reaches from it, in its own space.
        let mut reaches = vec![0.0_f32; self.joints.len()];
        for (position, influence) in
            mesh.shapes.iter().flat_map(|shape| shape.positions.iter().zip(&mesh.influences))
        {
            for (joint, _) in influence.used() {
                let reach = self.joints[joint].inverse_bind.transform_point3(*position).length();
                reaches[joint] = reaches[joint].max(reach);
            }
        }
        let mut corners = Vec::new();
        for (index, joint) in self.joints.iter().enumerate().rev() {
            let keys = || keyframes.iter().skip(index).step_by(self.joints.len());
            let reach = reaches[index] * keys().map(|key| key.scale.abs().max_element()).fold(0.0, f32::max);
            if reach == 0.0 {
                continue;
            }
            if let Some(parent) = joint.parent.map(usize::from) {
                let length = keys().map(|key| key.translation.length()).fold(0.0, f32::max);
                reaches[parent] = reaches[parent].max(length + reach);
            } else {
                let path = Bounds::around(keys().map(|key| key.translation));
                corners.extend([path.min - Vec3::splat(reach), path.max + Vec3::splat(reach)]);
            }
        }
        Bounds::around(corners)
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::Influence;

    fn arm() -> Vec<Joint> {
        let along = Transform { translation: Vec3::X, ..Transform::IDENTITY };
        vec![Joint::new("shoulder", None, along), Joint::new("elbow", Some(0), along)]
    }

    #[test]
    fn parents_come_first() {
        assert_eq!(Skeleton::new(arm().into_iter().rev().collect()), Err(Error::Order("elbow".into())));
    }

    #[test]
    fn the_swept_bounds_hold_the_middle_of_a_swing() {
        let skeleton = Skeleton::at_rest(arm()).unwrap();
        let mesh =
            Mesh { influences: vec![Influence::rigid(1)], ..Mesh::new(vec![Vec3::X * 3.0], Vec::new()) };
        let rest = skeleton.rest_pose();
        let swung = |angle: f32| [Transform { rotation: Quat::from_rotation_z(angle), ..rest[0] }, rest[1]];
        let keyframes = [swung(-1.5), swung(1.5)].concat();
        skeleton.check(&mesh, &keyframes).unwrap();

        let middle = [keyframes[0].lerp(keyframes[2], 0.5), rest[1]];
        let hand = mesh.skinned_positions(&skeleton.skinning_matrices(&middle)).next().unwrap();
        assert!(hand.abs_diff_eq(Vec3::X * 3.0, 1e-5));
        let bounds = skeleton.swept_bounds(&mesh, &keyframes);
        assert_eq!(bounds, Bounds { min: Vec3::new(-1.0, -2.0, -2.0), max: Vec3::new(3.0, 2.0, 2.0) });
    }
}
