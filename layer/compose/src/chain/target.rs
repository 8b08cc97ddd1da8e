//! What links draw to.

/// A picture in a [`Chain`](super::Chain), which any link can draw to and any link can read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Target(pub(super) usize);

impl Target {
    /// The window, or whatever else the chain is run on. It is the default everywhere.
    pub const OUTPUT: Self = Self(0);
}

/// How large a target is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TargetSize {
    /// The output's size times this, rounded up.
    Scale(f32),
    /// So many rows, in the output's proportions.
    Height(u32),
    /// This width and height.
    Fixed([u32; 2]),
}

/// What a target is like. The default is the output's size, with eight bits a channel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetOptions {
    /// How large it is.
    pub size: TargetSize,
    /// Whether channels are 16-bit floats, which go below 0 and above 1.
    pub float: bool,
    /// Whether it starts each run as the last one left it, for trails. Otherwise it starts transparent.
    pub keep: bool,
}

impl Default for TargetOptions {
    fn default() -> Self {
        Self { size: TargetSize::Scale(1.0), float: false, keep: false }
    }
}

impl TargetSize {
    /// In pixels, in a chain whose output has `output`.
    pub fn pixels(self, output: [u32; 2]) -> [u32; 2] {
        match self {
            Self::Scale(scale) => output.map(|side| ((side as f32 * scale).ceil() as u32).max(1)),
            Self::Height(rows) => {
                [((output[0] as f32 * rows as f32 / output[1] as f32).round() as u32).max(1), rows]
            }
            Self::Fixed(size) => size,
        }
    }
}

/// Where a chain's [output](Target::OUTPUT) goes: a whole texture with one sample a pixel. A `&wgpu::TextureView` and
/// a `&temblor_gfx::Target` both turn into one.
#[derive(Clone, Copy, Debug)]
pub struct Destination<'a> {
    /// The view to draw to.
    pub view: &'a wgpu::TextureView,
    /// The view's format. An sRGB one ends up with the same bytes as a plain one, at the cost of a pass.
    pub format: wgpu::TextureFormat,
}

impl Destination<'_> {
    pub(super) fn is_srgb(&self) -> bool {
        self.format != self.format.remove_srgb_suffix()
    }
}

impl<'a> From<&'a wgpu::TextureView> for Destination<'a> {
    fn from(view: &'a wgpu::TextureView) -> Self {
        Self { view, format: view.texture().format() }
    }
}

impl<'a> From<&'a temblor_gfx::Target> for Destination<'a> {
    fn from(target: &'a temblor_gfx::Target) -> Self {
        Self { view: &target.view, format: target.format }
    }
}
