//! The models, sounds and effects that a level uses, and the numbers by which messages name them.

use std::sync::Arc;

use bstr::{BStr, BString, ByteSlice};
use glam::Vec3;
use rustc_hash::FxHashMap;
use temblor_assets::Model;
use temblor_formats::Bsp;
use temblor_world::Hulls;

/// Of any of them, in bytes.
pub const LONGEST_NAME: usize = 255;

/// Names in the order that they came. Number 0 is the empty name, which stands for none.
#[derive(Debug)]
pub struct Names {
    list: Vec<BString>,
    numbers: FxHashMap<Vec<u8>, u16>,
}

impl Names {
    fn new() -> Self {
        Self { list: vec![BString::default()], numbers: [(Vec::new(), 0)].into_iter().collect() }
    }

    pub fn number(&self, name: &[u8]) -> Option<u16> {
        self.numbers.get(name).copied()
    }

    pub fn name(&self, number: u16) -> &[u8] {
        &self.list[usize::from(number)]
    }

    /// Adds a name unless it is there. `None` means that messages could not carry its number.
    pub fn add(&mut self, name: &[u8]) -> Option<u16> {
        self.number(name).or_else(|| {
            let number = i16::try_from(self.list.len()).ok()? as u16;
            self.list.push(name.into());
            self.numbers.insert(name.to_vec(), number);
            Some(number)
        })
    }

    /// How many there are from number 1 on.
    pub fn count(&self) -> usize {
        self.list.len() - 1
    }

    /// The names from number 1 on.
    pub fn iter(&self) -> impl Iterator<Item = &BStr> {
        self.list[1..].iter().map(|name| name.as_bstr())
    }
}

/// A brush model and its hulls.
#[derive(Debug, Clone)]
pub struct Brush {
    pub bsp: Arc<Bsp>,
    pub hulls: Arc<Hulls>,
    pub model: usize,
}

/// What physics needs of a model.
#[derive(Debug, Default)]
pub struct Shape {
    pub mins: Vec3,
    pub maxs: Vec3,
    brush: Option<Brush>,
    /// Keeps it in the cache for the client.
    _model: Option<Model>,
}

#[derive(Debug)]
pub struct Precache {
    pub map: Arc<Bsp>,
    pub world: Brush,
    pub sounds: Names,
    pub effects: Names,
    models: Names,
    shapes: Vec<Shape>,
}

impl Precache {
    /// Starts with the map as model 1, and its moving parts after it.
    pub fn new(file: &str, map: Arc<Bsp>) -> Option<Self> {
        let world = Brush { bsp: map.clone(), hulls: Arc::new(Hulls::new(&map)), model: 0 };
        let mut precache = Self {
            map: map.clone(),
            world,
            sounds: Names::new(),
            effects: Names::new(),
            models: Names::new(),
            shapes: vec![Shape::default()],
        };
        for index in 0..map.models.len() {
            let name = if index == 0 { file.to_owned() } else { format!("*{index}") };
            precache.add_model(name.as_bytes(), Model::Brush { bsp: map.clone(), index })?;
        }
        Some(precache)
    }

    pub fn models(&self) -> &Names {
        &self.models
    }

    /// Adds a model whose name is new. `None` means that there are too many.
    pub fn add_model(&mut self, name: &[u8], model: Model) -> Option<u16> {
        let number = self.models.add(name)?;
        let (mins, maxs, brush) = match &model {
            Model::Brush { bsp, index } => {
                let is_inline = Arc::ptr_eq(bsp, &self.map);
                let hulls = if is_inline { self.world.hulls.clone() } else { Arc::new(Hulls::new(bsp)) };
                (
                    bsp.models[*index].mins - 1.0,
                    bsp.models[*index].maxs + 1.0,
                    Some(Brush { bsp: bsp.clone(), hulls, model: *index }),
                )
            }
            Model::Alias(alias) => (alias.mins, alias.maxs, None),
            Model::Sprite(sprite) => {
                let [width, height] = sprite.size.map(|side| (side / 2).abs() as f32);
                (-Vec3::new(width, width, height), Vec3::new(width, width, height), None)
            }
        };
        self.shapes.push(Shape { mins, maxs, brush, _model: Some(model) });
        Some(number)
    }

    pub fn shape(&self, number: u16) -> &Shape {
        &self.shapes[usize::from(number)]
    }

    /// The hulls for a `.modelindex`, if that is a brush model.
    pub fn brush(&self, modelindex: f32) -> Option<&Brush> {
        self.shapes.get(modelindex as usize)?.brush.as_ref()
    }
}
