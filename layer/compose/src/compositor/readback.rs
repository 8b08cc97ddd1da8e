//! Carrying rectangles of a texture into a caller's buffer.

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use wgpu::{BindingResource, BufferUsages};

use super::pixels::rows;
use super::{Alpha, CompositeError, Order, PixelLayout, Region};
use crate::resources::{Gpu, TEXTURE, UNIFORM, buffer_binding};

/// That of `pack.wgsl`.
const WORKGROUP: [u32; 2] = [16, 4];

/// How pixels come back from the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadPath {
    /// The GPU writes the caller's pixel layout straight into memory that the CPU maps, with a shader unless it is
    /// [`PixelLayout::RGBA`].
    Direct,
    /// The GPU copies pixels to a staging buffer, and the CPU converts them on their way out.
    Staged,
}

impl ReadPath {
    /// `Direct` if the adapter shares the CPU's memory and the device has
    /// [`MAPPABLE_PRIMARY_BUFFERS`](wgpu::Features::MAPPABLE_PRIMARY_BUFFERS), and otherwise `Staged`.
    pub fn best_for(device: &wgpu::Device) -> Self {
        Self::choose(device.adapter_info().device_type, device.features())
    }

    fn choose(adapter: wgpu::DeviceType, features: wgpu::Features) -> Self {
        let shares_memory = matches!(adapter, wgpu::DeviceType::IntegratedGpu | wgpu::DeviceType::Cpu);
        if shares_memory && features.contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS) {
            Self::Direct
        } else {
            Self::Staged
        }
    }
}

/// A rectangle, and where its rows lie in a transfer's buffer.
#[derive(Clone, Copy)]
struct Piece {
    region: Region,
    start: u64,
    stride: u32,
}

/// Pixels on their way.
struct Transfer {
    pieces: Vec<Piece>,
    layout: PixelLayout,
    buffer: wgpu::Buffer,
    is_converted: bool,
    submission: Option<wgpu::SubmissionIndex>,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
}

pub(super) struct Reader {
    gpu: Gpu,
    pub path: ReadPath,
    packers: HashMap<(Order, Alpha), wgpu::ComputePipeline>,
    transfers: VecDeque<Transfer>,
    spare: Vec<wgpu::Buffer>,
}

impl Reader {
    pub fn new(gpu: &Gpu) -> Self {
        let path = ReadPath::best_for(&gpu.device);
        Self {
            gpu: gpu.clone(),
            path,
            packers: HashMap::new(),
            transfers: VecDeque::new(),
            spare: Vec::new(),
        }
    }

    pub fn pending(&self) -> usize {
        self.transfers.len()
    }

    /// Forgets the transfers under way, and gives the rectangles that they held.
    pub fn cancel(&mut self) -> impl Iterator<Item = Region> {
        self.transfers.drain(..).flat_map(|transfer| transfer.pieces).map(|piece| piece.region)
    }

    /// Submits `encoder` with a transfer of `regions` at its end.
    pub fn request(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        regions: &[Region],
        layout: PixelLayout,
    ) {
        let (pieces, length) = lay_out(regions);
        // Where there is nothing to convert, a copy is the quickest way into mapped memory.
        let is_converted = self.path == ReadPath::Direct
            && !layout.is_native()
            && length <= self.gpu.device.limits().max_storage_buffer_binding_size;
        let usage = BufferUsages::MAP_READ
            | if is_converted { BufferUsages::STORAGE } else { BufferUsages::COPY_DST };
        let spare = self.spare.pop().filter(|buffer| buffer.size() >= length && buffer.usage() == usage);
        let buffer = spare.unwrap_or_else(|| self.gpu.empty_buffer("composited pixels", length, usage));
        for piece in &pieces {
            if is_converted {
                self.pack(&mut encoder, picture, piece, layout, &buffer);
            } else {
                copy(&mut encoder, picture, piece, &buffer);
            }
        }
        let submission = self.gpu.queue.submit([encoder.finish()]);
        let (done, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, ..length.max(16), move |result| _ = done.send(result));
        self.transfers.push_back(Transfer { pieces, layout, buffer, is_converted, submission, mapped });
    }

    /// Writes the oldest transfer into `pixels`, a picture of `size`, if it has arrived or `waits`.
    pub fn collect(
        &mut self,
        pixels: &mut [u8],
        size: [u32; 2],
        waits: bool,
    ) -> Result<Option<Vec<Region>>, CompositeError> {
        let Some(oldest) = self.transfers.front() else { return Ok(None) };
        let stride = oldest.layout.stride_for(size, pixels.len())?;
        let wait = wgpu::PollType::Wait { submission_index: oldest.submission.clone(), timeout: None };
        self.gpu
            .device
            .poll(if waits { wait } else { wgpu::PollType::Poll })
            .map_err(|_| CompositeError::Device)?;
        let answer = match oldest.mapped.try_recv() {
            Err(TryRecvError::Empty) if !waits => return Ok(None),
            // Another thread's poll may be the one that runs the callback.
            Err(_) => oldest.mapped.recv().ok(),
            Ok(answer) => Some(answer),
        };
        let transfer =
            self.transfers.pop_front().filter(|_| answer == Some(Ok(()))).ok_or(CompositeError::Device)?;
        transfer.copy_out(pixels, stride)?;
        transfer.buffer.unmap();
        self.spare.push(transfer.buffer);
        Ok(Some(transfer.pieces.iter().map(|piece| piece.region).collect()))
    }

    fn pack(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        &Piece { region, start, stride }: &Piece,
        layout: PixelLayout,
        buffer: &wgpu::Buffer,
    ) {
        let gpu = &self.gpu;
        let packer =
            self.packers.entry((layout.order, layout.alpha)).or_insert_with(|| build_packer(gpu, layout));
        let fours = region.width.div_ceil(4);
        let job = [region.x, region.y, fours, region.height, (start / 16) as u32, stride / 16, 0, 0];
        let job = gpu.buffer("rectangle to pack", bytemuck::cast_slice(&job), BufferUsages::UNIFORM);
        let resources =
            [BindingResource::TextureView(picture), job.as_entire_binding(), buffer.as_entire_binding()];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(packer);
        pass.set_bind_group(0, &gpu.group(&packer.get_bind_group_layout(0), resources), &[]);
        pass.dispatch_workgroups(fours.div_ceil(WORKGROUP[0]), region.height.div_ceil(WORKGROUP[1]), 1);
    }
}

impl Transfer {
    fn copy_out(&self, pixels: &mut [u8], pixels_stride: usize) -> Result<(), CompositeError> {
        let conversion = if self.is_converted { PixelLayout::RGBA } else { self.layout };
        for &Piece { region, start, stride } in &self.pieces {
            let end = start + u64::from(stride) * u64::from(region.height);
            let bytes = self.buffer.get_mapped_range(start..end).map_err(|_| CompositeError::Device)?;
            for (row, place) in bytes.chunks(stride as usize).zip(rows(region, pixels_stride)) {
                conversion.encode(&row[..place.len()], &mut pixels[place]);
            }
        }
        Ok(())
    }
}

/// One after another, and the bytes that they take.
fn lay_out(regions: &[Region]) -> (Vec<Piece>, u64) {
    let mut length = 0;
    let pieces = regions.iter().map(|&region| {
        let (start, stride) = (length, padded_row(region.width));
        length += u64::from(stride) * u64::from(region.height);
        Piece { region, start, stride }
    });
    (pieces.collect(), length)
}

pub(super) fn padded_row(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn copy(
    encoder: &mut wgpu::CommandEncoder,
    picture: &wgpu::TextureView,
    piece: &Piece,
    buffer: &wgpu::Buffer,
) {
    let layout = wgpu::TexelCopyBufferLayout {
        offset: piece.start,
        bytes_per_row: Some(piece.stride),
        rows_per_image: None,
    };
    let (source, size) = piece.region.of(picture);
    encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer, layout }, size);
}

fn build_packer(gpu: &Gpu, layout: PixelLayout) -> wgpu::ComputePipeline {
    let words = buffer_binding(wgpu::BufferBindingType::Storage { read_only: false });
    let group = gpu.layout(wgpu::ShaderStages::COMPUTE, &[TEXTURE, UNIFORM, words]);
    let shifts = ["RED", "GREEN", "BLUE", "ALPHA"].into_iter().zip(layout.shifts().map(f64::from));
    let flags =
        [("STRAIGHT", layout.alpha == Alpha::Straight), ("KEEPS_ALPHA", layout.alpha != Alpha::Unused)];
    let constants: Vec<_> = shifts.chain(flags.map(|(name, flag)| (name, f64::from(flag)))).collect();
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("pack"),
        layout: Some(&gpu.pipeline_layout(&[&group])),
        module: &gpu.module("pack", include_str!("pack.wgsl")),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
        cache: None,
    })
}

#[test]
fn only_shared_memory_is_mapped_directly() {
    use wgpu::DeviceType::*;
    let paths = |features| {
        [IntegratedGpu, Cpu, DiscreteGpu, VirtualGpu, Other].map(|kind| ReadPath::choose(kind, features))
    };
    let (direct, staged) = (ReadPath::Direct, ReadPath::Staged);
    assert_eq!(paths(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS), [direct, direct, staged, staged, staged]);
    assert_eq!(paths(wgpu::Features::empty()), [staged; 5]);
}
