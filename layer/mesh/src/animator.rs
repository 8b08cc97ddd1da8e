//! Poses a frame's skeletons on the GPU.

use temblor_gfx::{RenderDevice, Slot, Upload};
use wgpu::{BufferUsages, ShaderStages};

use crate::rig::{Rig, Row, key_rows};
use crate::{GpuMesh, Joints};

/// These are those of `shaders/animate.wgsl`.
const WORKGROUP: usize = 16;
const GIVEN: u32 = 1 << 31;
const NO_JOB: Row = [u32::MAX; 4];
const MATRIX_BYTES: u64 = 48;

/// Turns poses into the matrices that [`wgsl::SKINNING`](crate::wgsl::SKINNING) reads. A keyframed pose costs the CPU
/// sixteen bytes, however many joints it has.
///
/// In each frame: [`clear`](Self::clear), [`pose`](Self::pose) for each model, [`run`](Self::run), and then set
/// [`group`](Self::group) for the draws. Submit before the next `run`.
#[derive(Debug)]
pub struct Animator {
    gpu: RenderDevice,
    pipeline: wgpu::ComputePipeline,
    upload: Upload,
    palette: wgpu::Buffer,
    /// For posing, and for drawing.
    groups: [wgpu::BindGroup; 2],
    /// Each with its rig. A job is the rows of two poses, the blend, and its first matrix.
    jobs: Vec<(wgpu::BindGroup, Row)>,
    given: Vec<Row>,
    offsets: Vec<u32>,
    matrices: u32,
    most_matrices: u64,
    most_jobs: usize,
}

impl Animator {
    /// The layout of [`group`](Self::group).
    pub fn layout(gpu: &RenderDevice) -> wgpu::BindGroupLayout {
        gpu.bind_group_layout("palette", &[(ShaderStages::VERTEX | ShaderStages::COMPUTE, Slot::Storage)])
    }

    fn posing_layout(gpu: &RenderDevice) -> wgpu::BindGroupLayout {
        let slots = [Slot::MovingUniform, Slot::Storage, Slot::WritableStorage];
        gpu.bind_group_layout("posing", &slots.map(|slot| (ShaderStages::COMPUTE, slot)))
    }

    fn groups(gpu: &RenderDevice, upload: &Upload, palette: &wgpu::Buffer) -> [wgpu::BindGroup; 2] {
        let inputs =
            [upload.binding(0..16), upload.buffer().as_entire_binding(), palette.as_entire_binding()];
        [
            gpu.bind_group(&Self::posing_layout(gpu), inputs),
            gpu.bind_group(&Self::layout(gpu), [palette.as_entire_binding()]),
        ]
    }

    /// Builds its pipeline.
    pub fn new(gpu: &RenderDevice) -> Self {
        let layouts = [&Self::posing_layout(gpu), &Rig::layout(gpu)];
        let [pipeline] =
            gpu.compute_pipelines(&[include_str!("shaders/animate.wgsl")], &layouts, ["animate"]);
        let upload = Upload::new(gpu, "poses", BufferUsages::UNIFORM | BufferUsages::STORAGE, 1 << 12);
        let palette = gpu.empty_buffer("palette", MATRIX_BYTES << 8, BufferUsages::STORAGE);
        let limits = gpu.device.limits();
        Self {
            gpu: gpu.clone(),
            pipeline,
            groups: Self::groups(gpu, &upload, &palette),
            upload,
            palette,
            jobs: Vec::new(),
            given: Vec::new(),
            offsets: Vec::new(),
            matrices: 0,
            // Given poses take as much room as their matrices, beside the jobs, in a buffer that grows by halves.
            most_matrices: limits.max_storage_buffer_binding_size.min(1 << 31) / MATRIX_BYTES / 2,
            most_jobs: limits.max_compute_workgroups_per_dimension as usize * WORKGROUP,
        }
    }

    /// Forgets the last frame's poses.
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.given.clear();
        self.matrices = 0;
    }

    /// Asks for a pose of `mesh`, and returns the place of its first matrix. Gives `None` for a mesh with no skeleton,
    /// for the wrong number of joints, and past the joints that a buffer holds, which are over a million.
    pub fn pose(&mut self, mesh: &GpuMesh, joints: Joints<'_>) -> Option<u32> {
        let (rig, first) = (mesh.rig()?, self.matrices);
        if u64::from(first + rig.joints) > self.most_matrices || self.jobs.len() == self.most_jobs {
            return None;
        }
        let (rows, blend) = match joints {
            Joints::Rest => ([rig.row_of(u32::MAX); 2], 0.0),
            Joints::Keyframes(keyframes, blend) => (keyframes.map(|keyframe| rig.row_of(keyframe)), blend),
            Joints::Given(pose) if pose.len() == rig.joints as usize => {
                let row = GIVEN + self.given.len() as u32;
                self.given.extend(pose.iter().flat_map(key_rows));
                ([row; 2], 0.0)
            }
            Joints::Given(_) => return None,
        };
        self.jobs.push((rig.group.clone(), [rows[0], rows[1], blend.clamp(0.0, 1.0).to_bits(), first]));
        self.matrices += rig.joints;
        Some(first)
    }

    /// Whether nothing has been posed, so that [`run`](Self::run) has nothing to do.
    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Records the posing, with one dispatch for each skeleton. It sets groups 0 and 1 of `pass`.
    pub fn run(&mut self, pass: &mut wgpu::ComputePass<'_>) {
        if self.is_empty() {
            return;
        }
        self.jobs.sort_unstable();
        self.offsets.clear();
        self.upload.push(&self.given);
        for jobs in self.jobs.chunk_by(|a, b| a.0 == b.0) {
            let header = self.upload.push_aligned(&[NO_JOB], Upload::BINDING_ALIGNMENT);
            self.upload.replace(header.start, &((header.end / size_of::<Row>() as u64) as u32));
            self.offsets.push(header.start as u32);
            for place in 0..jobs.len().next_multiple_of(WORKGROUP) {
                self.upload.push(&[jobs.get(place).map_or(NO_JOB, |job| job.1)]);
            }
        }
        let outgrown = u64::from(self.matrices) * MATRIX_BYTES > self.palette.size();
        if outgrown {
            self.palette = self.gpu.empty_buffer(
                "palette",
                u64::from(self.matrices) * 2 * MATRIX_BYTES,
                BufferUsages::STORAGE,
            );
        }
        if self.upload.flush(&self.gpu) || outgrown {
            self.groups = Self::groups(&self.gpu, &self.upload, &self.palette);
        }
        pass.set_pipeline(&self.pipeline);
        for (jobs, &offset) in self.jobs.chunk_by(|a, b| a.0 == b.0).zip(&self.offsets) {
            pass.set_bind_group(0, &self.groups[0], &[offset]);
            pass.set_bind_group(1, &jobs[0].0, &[]);
            pass.dispatch_workgroups(jobs.len().div_ceil(WORKGROUP) as u32, 1, 1);
        }
    }

    /// The matrices, as of the last [`run`](Self::run).
    pub fn group(&self) -> &wgpu::BindGroup {
        &self.groups[1]
    }
}
