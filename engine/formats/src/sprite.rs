//! SPR: `IDSP`, version 1 (or 32, for true colour), then frames. A frame is one image, a timed group
//! of them, or a group of eight that shows the entity from each side.

use crate::error::{FormatError, Result, at_most};
use crate::reader::{ANY_COUNT, Reader};
use crate::{Palette, Picture};

/// The kinds of frame that are not timed groups.
const SINGLE: i32 = 0;
const ANGLED: i32 = 2;
const SIDES: usize = 8;

/// How a sprite is turned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    /// Upright, and as near parallel to the screen as that allows.
    ParallelUpright,
    /// Upright, and facing the camera's position.
    FacingUpright,
    /// Parallel to the screen.
    Parallel,
    /// Turned by the entity's angles.
    Oriented,
    /// Parallel to the screen, then rolled by the entity's roll.
    ParallelOriented,
}

/// A picture, one unit a pixel, whose top left corner is `left` to the right of the origin and `up` above it.
#[derive(Debug, Clone, PartialEq)]
pub struct SpriteImage {
    pub left: f32,
    pub up: f32,
    pub picture: SpritePicture,
}

/// Rows from the top, of palette indices, or in a true-colour sprite of RGBA that is not premultiplied.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SpritePicture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq)]
struct Frame {
    first_image: usize,
    /// When each image of a group ends, in seconds. Empty for a single image.
    ends: Vec<f32>,
    /// Whether the group goes by the side that is seen, and not by the time.
    is_angled: bool,
}

/// A sprite with at least one image.
#[derive(Debug, Clone, PartialEq)]
pub struct Sprite {
    pub orientation: Orientation,
    /// The width and height that the header states, which give an entity its box.
    pub size: [i32; 2],
    /// Whether each entity runs the groups from its own random start.
    pub random_sync: bool,
    /// Whether a pixel is four bytes.
    pub true_color: bool,
    /// The images of all frames, in order.
    pub images: Vec<SpriteImage>,
    frames: Vec<Frame>,
}

impl Sprite {
    /// The first bytes of the file.
    pub const MAGIC: &[u8; 4] = b"IDSP";

    /// Reads an `.spr` file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        use Orientation::*;
        let mut reader = Reader::new(bytes, "header");
        reader.magic(Self::MAGIC, "a sprite")?;
        if reader.rest().starts_with(&2u32.to_le_bytes()) {
            return Err(FormatError::WrongKind {
                expected: "a Quake sprite",
                found: "a Half-Life sprite".into(),
            });
        }
        let true_color = reader.rest().starts_with(&32u32.to_le_bytes());
        reader.version(if true_color { 32 } else { 1 }, "a sprite of version 1 or 32")?;
        // Higher numbers are other engines' labels, which face the screen.
        let kinds = [ParallelUpright, FacingUpright, Parallel, Oriented, ParallelOriented];
        let orientation = kinds.get(reader.u32()? as usize).copied().unwrap_or(Parallel);
        let _radius = reader.f32()?;
        let size = [reader.i32()?, reader.i32()?];
        let frame_count = reader.count("the number of frames", 1..=ANY_COUNT)?;
        let _beam_length = reader.f32()?;
        let random_sync = reader.i32()? == 1;

        reader.part = "frames";
        let mut images = Vec::new();
        let frames = reader.list(frame_count, |reader| {
            let kind = reader.i32()?;
            let ends = if kind == SINGLE { Vec::new() } else { read_group_times(reader)? };
            let frame =
                Frame { first_image: images.len(), is_angled: kind == ANGLED && ends.len() == SIDES, ends };
            images.extend(reader.list(frame.ends.len().max(1), |reader| read_image(reader, true_color))?);
            at_most("the number of images", images.len(), Picture::MAX_IN_MODEL).map(|_| frame)
        })?;
        Ok(Self { orientation, size, random_sync, true_color, images, frames })
    }

    /// The number of frames, a group counting as one.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// For each of `images`, its frame, and its place in that if it is a group.
    pub fn image_places(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        self.frames.iter().enumerate().flat_map(|(frame, Frame { ends, .. })| {
            (0..ends.len().max(1)).map(move |member| (frame, (!ends.is_empty()).then_some(member)))
        })
    }

    /// The index in `images` for `frame` at `time`. A frame that does not exist gives frame 0.
    pub fn image_at(&self, frame: usize, time: f64) -> usize {
        let frame = self.frames.get(frame).unwrap_or(&self.frames[0]);
        let Some((&length, earlier)) = frame.ends.split_last() else { return frame.first_image };
        let time = time.rem_euclid(length.into()) as f32;
        frame.first_image + earlier.iter().take_while(|&&end| end <= time).count()
    }

    /// The same, if `frame` has an image for each side. `turn` is the view's yaw less the entity's, in degrees.
    pub fn image_from(&self, frame: usize, turn: f32) -> Option<usize> {
        let frame = self.frames.get(frame).unwrap_or(&self.frames[0]);
        // The first image is for a view that looks the opposite way, at the entity's face.
        let side = || ((turn + 180.0) / 45.0).round().rem_euclid(SIDES as f32) as usize % SIDES;
        frame.is_angled.then(|| frame.first_image + side())
    }
}

fn read_group_times(reader: &mut Reader<'_>) -> Result<Vec<f32>> {
    let count = reader.count("the size of a frame group", 1..=ANY_COUNT)?;
    let ends = reader.list(count, Reader::f32)?;
    if ends.iter().all(|&end| end > 0.0) {
        Ok(ends)
    } else {
        Err(FormatError::Malformed("a frame group has a time that is not above 0".into()))
    }
}

fn read_image(reader: &mut Reader<'_>, true_color: bool) -> Result<SpriteImage> {
    let (left, up) = (reader.i32()? as f32, reader.i32()? as f32);
    let [width, height] = Picture::read_size(reader)?;
    let clear: &[u8] = if true_color { &[0; 4] } else { &[Palette::CLEAR] };
    let (width, height, pixels) = match reader.take(width * height * clear.len())? {
        [] => (1, 1, clear),
        pixels => (width as u32, height as u32, pixels),
    };
    Ok(SpriteImage { left, up, picture: SpritePicture { width, height, pixels: pixels.to_vec() } })
}
