//! The pictures on particles, beams and decals.

mod builtin;
mod picture;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::picture::Picture;
use crate::effect::field::{About, Field, Limits, Setting};

const MOST_FRAMES: usize = 256;
/// Room for the largest image and all its cells.
const MOST_PIXELS: usize = 150_000_000;
const ALL_CELLS: [u32; 2] = [0, 4095];

/// One or more frames. Clones share them, and are uploaded once.
#[derive(Debug, Clone)]
pub struct Sprite {
    name: String,
    grid: [u32; 2],
    cells: [u32; 2],
    frames: Arc<[Picture]>,
}

impl Sprite {
    /// The names of the built-in sprites.
    pub fn builtins() -> impl Iterator<Item = &'static str> {
        builtin::RECIPES.iter().map(|recipe| recipe.name)
    }

    /// A built-in sprite. It is white, and is generated when first asked for.
    pub fn builtin(name: &str) -> Option<Self> {
        Some(Self::whole(name, builtin::frames(builtin::find(name)?)))
    }

    /// A sprite of your own pictures, of which the first 256 are used. With none it is clear.
    pub fn from_frames(name: &str, mut frames: Vec<Picture>) -> Self {
        frames.resize(frames.len().clamp(1, MOST_FRAMES), Picture::default());
        Self::whole(name, frames.into())
    }

    fn whole(name: &str, frames: Arc<[Picture]>) -> Self {
        Self { name: name.into(), grid: [1, 1], cells: ALL_CELLS, frames }
    }

    /// The built-in sprite or the image that it came from.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its frames: one at least.
    pub fn frames(&self) -> &Arc<[Picture]> {
        &self.frames
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.grid, self.cells) == (&other.name, other.grid, other.cells)
            && (Arc::ptr_eq(&self.frames, &other.frames) || self.frames == other.frames)
    }
}

impl Default for Sprite {
    /// The built-in `dot`.
    fn default() -> Self {
        Self::whole(builtin::RECIPES[0].name, builtin::frames(0))
    }
}

impl Setting for Sprite {
    fn list<'a>(&'a mut self, about: About, fields: &mut Vec<Field<'a>>) {
        let help = "A built-in sprite, or an image beside the effect's file.";
        self.name.list(About { help, ..about }, fields);
        let (help, limits) = ("The columns and rows of cells in an image.", Limits::all(1.0, 64.0));
        self.grid.list(About { key: "grid", help, limits, ..about }, fields);
        let (help, limits) =
            ("The first and last cell to use, from 0.", Limits::all(0.0, ALL_CELLS[1] as f32));
        self.cells.list(About { key: "cells", help, limits, ..about }, fields);
    }
}

/// A sprite's name, grid and cells.
type Cut = (String, [u32; 2], [u32; 2]);

/// One effect's images and the frames cut from them, so that none is read or cut twice.
#[derive(Debug, Default)]
pub(crate) struct Library {
    images: HashMap<String, Arc<Picture>>,
    cuts: HashMap<Cut, Arc<[Picture]>>,
    /// In all of those.
    pixels: usize,
}

impl Library {
    /// Gives a sprite the frames that its keys name. What the `earlier` version of the effect had is used again.
    pub fn load(
        &mut self,
        sprite: &mut Sprite,
        earlier: &Self,
        images: &mut dyn FnMut(&str) -> Result<Picture, String>,
    ) -> Result<(), String> {
        let (name, cut) = (&sprite.name, (sprite.name.clone(), sprite.grid, sprite.cells));
        if name.contains('.') && !self.images.contains_key(name) {
            let image = earlier.images.get(name).cloned().map_or_else(|| images(name).map(Arc::new), Ok)?;
            self.pixels += image.pixels.len();
            self.images.insert(name.clone(), image);
        }
        if !self.cuts.contains_key(&cut) {
            let frames = match (earlier.cuts.get(&cut), self.images.get(name)) {
                (Some(frames), _) => frames.clone(),
                (None, Some(image)) => cut_image(sprite, image)?,
                (None, None) => cut_builtin(sprite)?,
            };
            self.pixels += frames.iter().map(|frame| frame.pixels.len()).sum::<usize>();
            self.cuts.insert(cut.clone(), frames);
        }
        sprite.frames = self.cuts[&cut].clone();
        let too_many = || {
            format!("an effect's images and cells may have {} million pixels in all", MOST_PIXELS / 1_000_000)
        };
        (self.pixels <= MOST_PIXELS).then_some(()).ok_or_else(too_many)
    }
}

fn cut_builtin(sprite: &Sprite) -> Result<Arc<[Picture]>, String> {
    let frames = builtin::find(&sprite.name).map(builtin::frames).ok_or_else(|| {
        let known = Sprite::builtins().collect::<Vec<_>>().join(", ");
        format!("\"{}\" is neither an image such as \"leaf.png\" nor one of {known}", sprite.name)
    })?;
    let used = used_cells(sprite, frames.len())?;
    Ok(if used.len() == frames.len() { frames } else { frames[used].into() })
}

fn cut_image(sprite: &Sprite, image: &Picture) -> Result<Arc<[Picture]>, String> {
    let [columns, rows] = sprite.grid;
    let size = [image.width / columns, image.height / rows];
    if size.contains(&0) {
        return Err(format!("`grid` has more cells than \"{}\" has pixels", sprite.name));
    }
    let corner = |cell: u32| [cell % columns * image.width / columns, cell / columns * image.height / rows];
    let used = used_cells(sprite, (columns * rows) as usize)?;
    Ok(used.map(|cell| image.region(corner(cell as u32), size)).collect())
}

fn used_cells(sprite: &Sprite, count: usize) -> Result<std::ops::Range<usize>, String> {
    let [first, last] = sprite.cells.map(|cell| cell as usize);
    let used = first..count.min(last + 1);
    match used.len() {
        0 => Err(format!("`cells` names none of those in \"{}\", which are 0 to {}", sprite.name, count - 1)),
        1..=MOST_FRAMES => Ok(used),
        _ => Err(format!("a sprite may use {MOST_FRAMES} cells at most: choose them with `cells`")),
    }
}
