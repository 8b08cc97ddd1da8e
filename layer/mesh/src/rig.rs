//! A skeleton and its keyframes on the GPU.
//!
//! The buffer is rows of four words: the number of joints; for each joint its parent, its inverse bind and its
//! parent's bind; then the keyframes, and last the rest pose.

use glam::{Affine3A, Mat4, Vec4};
use temblor_geometry::{Skeleton, Transform};
use temblor_gfx::{RenderDevice, Slot};

use crate::error::{Error, fits};

pub type Row = [u32; 4];

const JOINT_ROWS: u32 = 7;
const KEY_ROWS: u32 = 3;

#[derive(Debug, Clone)]
pub struct Rig {
    pub group: wgpu::BindGroup,
    pub joints: u32,
    pub keyframes: u32,
}

impl Rig {
    pub fn layout(gpu: &RenderDevice) -> wgpu::BindGroupLayout {
        gpu.bind_group_layout("rig", &[(wgpu::ShaderStages::COMPUTE, Slot::Storage)])
    }

    pub fn new(gpu: &RenderDevice, skeleton: &Skeleton, keyframes: &[Transform]) -> Result<Self, Error> {
        let joints = skeleton.joints();
        let most_rows =
            gpu.device.limits().max_storage_buffer_binding_size.min(1 << 31) / size_of::<Row>() as u64;
        let room = most_rows.saturating_sub(1 + joints.len() as u64 * u64::from(JOINT_ROWS + KEY_ROWS));
        fits("joints in all keyframes", keyframes.len(), room / u64::from(KEY_ROWS))?;

        let mut rows = vec![[joints.len() as u32; 4]];
        for joint in joints {
            let parent = joint.parent.map(|parent| &joints[usize::from(parent)]);
            let parent_bind = parent.map_or(Affine3A::IDENTITY, |parent| parent.inverse_bind.inverse());
            rows.push([joint.parent.map_or(u32::MAX, u32::from); 4]);
            rows.extend(bytemuck::cast::<_, [Row; 6]>([joint.inverse_bind, parent_bind].map(matrix_rows)));
        }
        rows.extend(keyframes.iter().chain(&skeleton.rest_pose()).flat_map(key_rows));
        let buffer = gpu.buffer("rig", &rows, wgpu::BufferUsages::STORAGE);
        Ok(Self {
            group: gpu.bind_group(&Self::layout(gpu), [buffer.as_entire_binding()]),
            joints: joints.len() as u32,
            keyframes: (keyframes.len() / joints.len()) as u32,
        })
    }

    /// The first row of a keyframe, or of the rest pose if there is none such.
    pub fn row_of(&self, keyframe: u32) -> u32 {
        1 + self.joints * (JOINT_ROWS + keyframe.min(self.keyframes) * KEY_ROWS)
    }
}

pub fn matrix_rows(matrix: Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Mat4::from(matrix).row(row))
}

pub fn key_rows(key: &Transform) -> [Row; KEY_ROWS as usize] {
    bytemuck::cast([key.translation.extend(0.0), key.rotation.into(), key.scale.extend(0.0)])
}
