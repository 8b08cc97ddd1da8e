//! The player's choices about how to draw.

use crate::Look;

/// How textures are sampled: what `gl_texturemode` names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextureFilter {
    /// Whether neighbouring texels are blended.
    pub smooth: bool,
    pub mips: MipFilter,
}

/// How a texture's smaller copies are used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MipFilter {
    Off,
    Nearest,
    Linear,
}

/// What a particle looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParticleShape {
    Hidden,
    Round,
    Square,
}

/// When the GPU leaves out what the map's walls hide, and models' triangles that fall between pixels.
/// The picture is the same either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OcclusionCulling {
    Off,
    WhereItPays,
    Always,
}

/// Mappers look at light and textures apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shading {
    Full,
    /// Walls and models are an even grey.
    LightOnly,
    /// The map takes no light.
    TexturesOnly,
}

/// What `r_showbuffer` puts in place of the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Buffer {
    Depth,
    Normals,
    Emission,
    Occlusion,
    Glow,
}

/// The renderer's variables, as of one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    pub look: Look,
    /// Samples a pixel, for MSAA. A count that the device lacks falls to the next lower.
    pub samples: u32,
    /// The width of one of the scene's pixels, in those of the target.
    pub scale: f32,
    pub show_buffer: Option<Buffer>,
    pub filter: TextureFilter,
    /// From 1 (off) to 16, or 0 to let the renderer choose what suits the device.
    pub anisotropy: u16,
    /// The finished picture is multiplied by `contrast`, then raised to this power.
    pub gamma: f32,
    pub contrast: f32,
    /// Outlines triangles: 1 for all that are drawn, 2 for those that are not hidden.
    pub show_triangles: u8,
    /// Whether the map's visibility data is left unused.
    pub no_vis: bool,
    /// Whether what may be seen of the map stays as it is, wherever the eye goes.
    pub lock_visibility: bool,
    pub shading: Shading,
    pub occlusion: OcclusionCulling,
    pub lit_water: bool,
    /// Whether the picture wavers under water.
    pub water_warp: bool,
    /// The opacity of the scrolling sky's front layer.
    pub sky_alpha: f32,
    /// Whether the sky is one flat colour.
    pub fast_sky: bool,
    pub particles: ParticleShape,
    pub fullbrights: bool,
    /// Whether light may double the brightness of the map's textures.
    pub overbright: bool,
    /// The same for models.
    pub overbright_models: bool,
    /// Whether brush models give way to the world where their faces coincide.
    pub z_fix: bool,
    /// Whether the report gets the figures that must be fetched from the GPU.
    pub speeds: bool,
    /// Whether a window waits for the monitor.
    pub vsync: bool,
}

impl Settings {
    /// [`Self::occlusion`], but off under outlines: mappers look at those to see what vis lets through. It
    /// goes by pixels' centres, and so is off under MSAA too.
    pub fn occlusion_in_force(&self) -> OcclusionCulling {
        if self.show_triangles > 0 || self.samples > 1 { OcclusionCulling::Off } else { self.occlusion }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            samples: 1,
            scale: 1.0,
            show_buffer: None,
            filter: TextureFilter { smooth: false, mips: MipFilter::Linear },
            anisotropy: 0,
            gamma: 1.0,
            contrast: 1.0,
            show_triangles: 0,
            no_vis: false,
            lock_visibility: false,
            shading: Shading::Full,
            occlusion: OcclusionCulling::WhereItPays,
            lit_water: true,
            water_warp: true,
            sky_alpha: 1.0,
            fast_sky: false,
            particles: ParticleShape::Square,
            fullbrights: true,
            overbright: true,
            overbright_models: true,
            z_fix: true,
            speeds: false,
            vsync: false,
        }
    }
}
