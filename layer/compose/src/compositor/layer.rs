use super::BlendMode;

/// Where and how a layer is drawn. Change it freely: the compositor works out what has to be drawn again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    /// Its top left corner in the picture. It may lie partly or wholly outside.
    pub position: [i32; 2],
    /// Its width and height in the picture. If they are not those of its pixels, it is stretched bilinearly.
    pub size: [u32; 2],
    /// From 0 to 1.
    pub opacity: f32,
    /// How it is mixed with what is below.
    pub blend: BlendMode,
    /// Whether it is drawn at all.
    pub visible: bool,
    /// Higher levels cover lower ones. Within a level, later layers cover earlier ones.
    pub level: i32,
}

impl Layer {
    pub(super) fn new(size: [u32; 2]) -> Self {
        Self { position: [0, 0], size, opacity: 1.0, blend: BlendMode::Normal, visible: true, level: 0 }
    }

    /// Left, top, right and bottom of what it covers, which is nothing while it is hidden.
    pub(super) fn edges(&self) -> [i64; 4] {
        let ([x, y], [width, height]) = (self.position.map(i64::from), self.size.map(i64::from));
        if self.visible { [x, y, x + width, y + height] } else { [0; 4] }
    }
}

/// Names a layer of the compositor that made it, until it is given to [`remove`](super::Compositor::remove).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct LayerId(pub(super) u64);

/// A layer with its pixels.
pub(super) struct Sheet {
    pub id: u64,
    pub layer: Layer,
    /// How it was when the picture was last drawn.
    pub drawn: Option<Layer>,
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}
