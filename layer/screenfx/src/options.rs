//! Which effects a frame has.

use temblor_gfx::TargetFormat;
use wgpu::TextureFormat;

use crate::setup::{DEPTH_FORMAT, EMISSION, GEOMETRY, Phase, Setup, UNSORTED};

/// Something that the effects work from, or make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// Near is white.
    Depth,
    /// Red faces right, green up and blue the eye.
    Normals,
    /// What surfaces give off by themselves.
    Emission,
    /// The ambient occlusion, on white.
    Occlusion,
    /// The glow, on black.
    Glow,
}

/// The effects of a frame. The default has none, and costs no more than one pass of your own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Options {
    /// What is left where nothing is drawn.
    pub background: wgpu::Color,
    /// Samples a pixel, for MSAA: one of [`ScreenFx::sample_counts`](crate::ScreenFx::sample_counts).
    pub samples: u32,
    /// The strength of ambient occlusion: 0 for none, and 1 as a rule.
    pub occlusion: f32,
    /// How far apart two surfaces may be and still darken each other, in the world's units.
    pub occlusion_radius: f32,
    /// The pixels each way that share one estimate of occlusion, from 1 to 4. Its cost falls with the square.
    pub occlusion_coarseness: u32,
    /// Whether occlusion looks at twice the points and is blurred twice. Without that it has a grain, which textures hide.
    pub smooth_occlusion: bool,
    /// The strength of the glow around what gives off light: 0 for none, and 1 as a rule.
    pub glow: f32,
    /// Whether decals are drawn.
    pub decals: bool,
    /// Whether transparent things may be drawn in any order. Otherwise they go from far to near, which is exact.
    pub order_independent: bool,
    /// Whether transparent things get [`Setup::geometry`], in order to fade where they meet it.
    pub soft_edges: bool,
    /// What to show in place of the picture.
    pub show: Option<Channel>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            background: wgpu::Color::BLACK,
            samples: 1,
            occlusion: 0.0,
            occlusion_radius: 1.0,
            occlusion_coarseness: 2,
            smooth_occlusion: true,
            glow: 0.0,
            decals: false,
            order_independent: false,
            soft_edges: false,
            show: None,
        }
    }
}

impl Options {
    /// Every effect at its usual strength, for a world in metres, with no MSAA.
    pub fn all() -> Self {
        Self {
            occlusion: 1.0,
            glow: 1.0,
            decals: true,
            order_independent: true,
            soft_edges: true,
            ..Self::default()
        }
    }

    /// The passes that a scene will be asked to draw in, for building its pipelines ahead. They lack their `geometry`.
    pub fn setups(&self, format: TextureFormat) -> impl Iterator<Item = Setup> + use<> {
        let needs = self.needs();
        let phases =
            [Phase::Opaque, Phase::Transparent, Phase::Overlay].map(|phase| needs.setup(phase, format));
        phases.into_iter().chain(needs.geometry_setup())
    }

    pub(crate) fn needs(&self) -> Needs {
        let shows = |channels: &[Channel]| self.show.is_some_and(|shown| channels.contains(&shown));
        let occlusion = self.occlusion > 0.0 || shows(&[Channel::Occlusion]);
        let glow = self.glow > 0.0 || shows(&[Channel::Glow]);
        Needs {
            samples: self.samples,
            geometry: occlusion
                || self.decals
                || self.soft_edges
                || shows(&[Channel::Depth, Channel::Normals]),
            emission: glow || shows(&[Channel::Emission]),
            occlusion,
            coarseness: self.occlusion_coarseness.clamp(1, 4),
            is_smooth: self.smooth_occlusion,
            glow,
            layers: self.order_independent,
        }
    }
}

/// The textures that some options take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Needs {
    pub samples: u32,
    pub geometry: bool,
    pub emission: bool,
    pub occlusion: bool,
    pub coarseness: u32,
    pub is_smooth: bool,
    pub glow: bool,
    /// The sums of order-independent transparency.
    pub layers: bool,
}

impl Needs {
    /// Geometry cannot be averaged, and OpenGL cannot read single samples. So under MSAA it has a pass of its own.
    pub fn has_geometry_apart(self) -> bool {
        self.geometry && self.samples > 1
    }

    pub fn geometry_setup(self) -> Option<Setup> {
        let setup = Setup { phase: Phase::Opaque, output: GEOMETRY, ..Setup::plain(DEPTH_FORMAT) };
        self.has_geometry_apart().then_some(setup)
    }

    pub fn setup(self, phase: Phase, format: TextureFormat) -> Setup {
        let emission = if self.emission { EMISSION } else { 0 };
        let (output, format) = match phase {
            Phase::Opaque if self.geometry && !self.has_geometry_apart() => (emission | GEOMETRY, format),
            Phase::Transparent if self.layers => (UNSORTED, crate::buffers::SUM_FORMAT),
            Phase::Opaque | Phase::Transparent => (emission, format),
            Phase::Overlay => (0, format),
        };
        Setup { phase, format: TargetFormat { format, samples: self.samples }, geometry: None, output }
    }
}
