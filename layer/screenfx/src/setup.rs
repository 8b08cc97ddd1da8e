//! What a scene's pipelines have to know of the pass that they draw in.

use temblor_gfx::{Field, Key, PipelineState, TargetFormat};
use wgpu::{BlendComponent, BlendFactor, BlendState, ColorTargetState, TextureFormat};

use crate::buffers::{EMISSION_FORMAT, GEOMETRY_FORMAT};

/// The format of every pass's depth buffer. Depth is reversed: it is cleared to 0, and the greater is nearer.
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The top three bits of a key, which say what targets a pass has. [`Setup::key`] fills them in.
pub const OUTPUT: Field = Field::number("OUTPUT", 61, 3);

// Its bits, as in `shaders/output.wgsl`.
pub(crate) const EMISSION: u32 = 1;
pub(crate) const GEOMETRY: u32 = 2;
pub(crate) const UNSORTED: u32 = 4;

/// A part of a scene. They are drawn in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// What is solid or cut out, and writes depth. Under MSAA it may be asked for twice.
    Opaque,
    /// What blends.
    Transparent,
    /// What goes over the finished picture, such as lines. Its pass has one colour target, and the scene's depth.
    Overlay,
}

/// The pass that a part of a scene is to be drawn in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    /// The part.
    pub phase: Phase,
    /// What to ask a [`ShaderServer`](temblor_gfx::ShaderServer) for.
    pub format: TargetFormat,
    /// The opaque scene, in the transparent phase and with [`Options::soft_edges`](crate::Options::soft_edges). Bind it
    /// as a [`Slot::IntegerTexture`](temblor_gfx::Slot::IntegerTexture) for [`wgsl::GEOMETRY`](crate::wgsl::GEOMETRY).
    /// It is the same view until the size or the options change.
    pub geometry: Option<wgpu::TextureView>,
    pub(crate) output: u32,
}

impl Setup {
    /// For a pass of your own, with one colour target and a depth buffer of [`DEPTH_FORMAT`].
    pub fn plain(format: impl Into<TargetFormat>) -> Self {
        Self { phase: Phase::Overlay, format: format.into(), geometry: None, output: 0 }
    }

    /// `key` with its [`OUTPUT`] for this pass.
    pub fn key(&self, key: Key) -> Key {
        key.with(OUTPUT, self.output)
    }

    /// Whether the order of draws makes no difference, so that sorting them is wasted.
    pub fn is_order_independent(&self) -> bool {
        self.output == UNSORTED
    }
}

impl From<TextureFormat> for Setup {
    fn from(format: TextureFormat) -> Self {
        Self::plain(format)
    }
}

/// Fits `state`, which is written for one colour target, to the targets that the [`OUTPUT`] of `key` names.
///
/// What is transparent has premultiplied blending, or blends by the pass's blend constant.
pub fn with_targets(key: Key, mut state: PipelineState) -> PipelineState {
    let (output, write_mask) = (key.get(OUTPUT), state.write_mask);
    let target = |format, blend| ColorTargetState { format, blend, write_mask };
    if output == UNSORTED {
        let over = state.blend.unwrap_or(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let sum = BlendComponent { dst_factor: BlendFactor::One, ..over.color };
        state.blend = Some(BlendState { color: sum, alpha: sum });
        state.more_targets = vec![Some(target(EMISSION_FORMAT, Some(BlendState { color: sum, ..over })))];
    } else if output != 0 {
        state.more_targets = vec![(output & EMISSION != 0).then(|| target(EMISSION_FORMAT, state.blend))];
        if output & GEOMETRY != 0 {
            state.more_targets.push(Some(target(GEOMETRY_FORMAT, None)));
        }
    }
    state
}

/// Tests the scene's depth and leaves it as it is.
pub(crate) fn depth_test(compare: wgpu::CompareFunction) -> wgpu::DepthStencilState {
    temblor_gfx::depth_test(DEPTH_FORMAT, compare, false)
}
