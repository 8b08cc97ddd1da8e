//! A small map compiler for axis-aligned boxes.

mod brush;
mod extensions;
mod lumps;
mod shape;
mod tree;

pub use brush::{Brush, Entity, Side};

use crate::bytes::Put;
use crate::{Image, palette};
use brush::Matter;
use extensions::{Extensions, Fine};
use lumps::Lumps;
use shape::Shape;

/// The layout of a BSP file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BspFormat {
    /// The original, with 16-bit indices and bounds.
    #[default]
    Bsp29,
    /// 32-bit indices and float bounds.
    Bsp2,
    /// 32-bit indices and 16-bit bounds.
    Bsp2Psb,
}

impl BspFormat {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Bsp29, Self::Bsp2, Self::Bsp2Psb];
}

/// A compiled map.
#[derive(Clone, Debug)]
pub struct Map {
    /// The `.bsp` file.
    pub bsp: Vec<u8>,
    /// The `.lit` file.
    pub lit: Vec<u8>,
    /// The entities, as in the BSP or an `.ent` file.
    pub entities: String,
    vis_patch: Vec<u8>,
}

impl Map {
    /// A `.lit` file with HDR light: that of [`Map::lit`] times two to the power of `stops`.
    pub fn hdr_lit(&self, stops: u32) -> Vec<u8> {
        [&b"QLIT\x01\0\x01\0"[..], &extensions::hdr(self.lit[8..].as_chunks().0, stops)].concat()
    }

    /// A `.vis` file that gives this map's visibility to the one in the file `name`. Such files can be joined.
    pub fn vis(&self, name: &str) -> Vec<u8> {
        let mut out = Vec::new();
        out.name(name, 32);
        out.i32(self.vis_patch.len());
        out.put(&self.vis_patch);
        out
    }
}

/// Describes a map: rooms hollowed out of rock, brushes in them, and entities.
///
/// Rooms that touch or overlap are joined. With no room, the brushes float in empty space, as an ammo box's
/// do. Solid wins over liquid, and otherwise a later brush over an earlier one. Textures lie as a map editor
/// lays them, one texel to a unit: s follows +x (+y on walls across x), and t follows -z (-y on floors).
#[derive(Clone, Debug)]
pub struct MapBuilder {
    format: BspFormat,
    face_size: i32,
    with_vis: bool,
    with_pixels: bool,
    extensions: Extensions,
    textures: Vec<(String, Image)>,
    rooms: Vec<Brush>,
    brushes: Vec<Brush>,
    submodels: Vec<Vec<Brush>>,
    worldspawn: Entity,
    entities: Vec<Entity>,
}

impl Default for MapBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl MapBuilder {
    /// An empty BSP29 map with no vis.
    pub fn new() -> Self {
        Self {
            format: BspFormat::Bsp29,
            face_size: 240,
            with_vis: false,
            with_pixels: true,
            extensions: Extensions::default(),
            textures: Vec::new(),
            rooms: Vec::new(),
            brushes: Vec::new(),
            submodels: Vec::new(),
            worldspawn: Entity::new("worldspawn"),
            entities: Vec::new(),
        }
    }

    /// Chooses the file's layout.
    pub fn format(mut self, format: BspFormat) -> Self {
        self.format = format;
        self
    }

    /// Cuts faces at this many units instead of 240.
    pub fn face_size(mut self, units: i32) -> Self {
        assert!(units > 0, "faces need a size");
        self.face_size = units;
        self
    }

    /// Adds vis, in which a leaf sees all that is not sealed off from it.
    pub fn with_vis(mut self) -> Self {
        self.with_vis = true;
        self
    }

    /// Stores only the names and sizes of textures, as for a map that leaves them in WADs.
    pub fn without_pixels(mut self) -> Self {
        self.with_pixels = false;
        self
    }

    /// Adds samples that are `units` apart, a power of two, in `LMSHIFT` and `LMOFFSET`.
    pub fn shifted_light(mut self, units: i32) -> Self {
        self.extensions.fine = Some(Fine { step: units, is_decoupled: false });
        self
    }

    /// Adds samples that are `units` apart in `DECOUPLED_LM`.
    pub fn decoupled_light(mut self, units: i32) -> Self {
        self.extensions.fine = Some(Fine { step: units, is_decoupled: true });
        self
    }

    /// Adds the colours of the `.lit` as `RGBLIGHTING`.
    pub fn rgb_light(mut self) -> Self {
        self.extensions.with_rgb = true;
        self
    }

    /// Adds those colours, times two to the power of `stops`, as `LIGHTING_E5BGR9`.
    pub fn hdr_light(mut self, stops: u32) -> Self {
        self.extensions.hdr_stops = Some(stops);
        self
    }

    /// Adds a `LIGHTGRID_OCTREE` of `side` points each way, `spacing` apart from `origin` on. `light` gives the styles
    /// and colours at a place, or `None` in a wall.
    pub fn light_grid(
        self,
        origin: [i32; 3],
        spacing: i32,
        side: i32,
        light: impl Fn([i32; 3]) -> Option<Vec<(u8, [u8; 3])>>,
    ) -> Self {
        self.extension("LIGHTGRID_OCTREE", extensions::light_grid(origin, spacing, side, light))
    }

    /// Adds any BSPX lump, in the place of one that would be made under that name.
    pub fn extension(mut self, name: &'static str, bytes: Vec<u8>) -> Self {
        self.extensions.given.insert(name, bytes);
        self
    }

    /// Adds a texture, whether or not a face uses it. Textures are numbered in this order.
    ///
    /// A name that is only used gets a stand-in: a blue sky, a fence of green and holes in 8-texel squares,
    /// blue water, green slime, red lava, or a grey wall.
    pub fn texture(mut self, name: &str, image: Image) -> Self {
        self.textures.push((name.to_owned(), image));
        self
    }

    /// Hollows out a box, whose walls take its textures and light.
    pub fn room(mut self, room: Brush) -> Self {
        self.rooms.push(room);
        self
    }

    /// Puts a box in the world.
    pub fn brush(mut self, brush: Brush) -> Self {
        self.brushes.push(brush);
        self
    }

    /// Adds a key to `worldspawn`.
    pub fn world_key(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.worldspawn = self.worldspawn.key(key, value);
        self
    }

    /// Adds a point entity.
    pub fn entity(mut self, entity: Entity) -> Self {
        self.entities.push(entity);
        self
    }

    /// Adds an entity with a submodel of its own: `*1` for the first, and so on.
    pub fn brush_entity(mut self, entity: Entity, brushes: impl IntoIterator<Item = Brush>) -> Self {
        self.submodels.push(brushes.into_iter().collect());
        let model = format!("*{}", self.submodels.len());
        self.entity(entity.key("model", model))
    }

    /// Compiles the map.
    pub fn build(&self) -> Map {
        let mut lumps = Lumps::new(
            self.format,
            self.textures.iter().map(|(name, _)| name.clone()).collect(),
            self.extensions.clone(),
        );
        lumps.add_model(&Shape::new(&self.rooms, &self.brushes), self.face_size, self.with_vis);
        for brushes in &self.submodels {
            lumps.add_model(&Shape::new(&[], brushes), self.face_size, false);
        }
        let given = self.textures.iter().map(|(name, image)| image.miptex(name));
        let missing =
            lumps.texture_names[self.textures.len()..].iter().map(|name| stand_in(name).miptex(name));
        let stored =
            |miptex: Vec<u8>| if self.with_pixels { miptex } else { [&miptex[..24], &[0; 16]].concat() };
        let textures: Vec<_> = given.chain(missing).map(stored).collect();
        let entities: String =
            [&self.worldspawn].into_iter().chain(&self.entities).map(Entity::to_string).collect();
        let lit = [b"QLIT\x01\0\0\0", lumps.light.as_flattened()].concat();
        Map { vis_patch: lumps.vis_patch(), bsp: lumps.into_file(&entities, &textures), lit, entities }
    }
}

fn stand_in(name: &str) -> Image {
    match Matter::of_texture(name) {
        Matter::Sky => Image::halves(256, 128, 0, palette::BLUE),
        Matter::Fence => Image::checker(16, 16, 8, [palette::GREEN, palette::TRANSPARENT]),
        Matter::Water => Image::flat(64, 64, palette::BLUE),
        Matter::Slime => Image::flat(64, 64, palette::GREEN),
        Matter::Lava => Image::flat(64, 64, palette::RED),
        _ => Image::flat(16, 16, palette::GREY),
    }
}
