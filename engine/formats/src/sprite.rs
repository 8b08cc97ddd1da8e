//! SPR: `IDSP`, version 1, then frames. A frame is one image or a timed group of them.

use crate::Picture;
use crate::error::{FormatError, Result};
use crate::reader::{ANY_COUNT, Reader};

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
    pub picture: Picture,
}

#[derive(Debug, Clone, PartialEq)]
struct Frame {
    first_image: usize,
    /// When each image of a group ends, in seconds. Empty for a single image.
    ends: Vec<f32>,
}

/// A sprite with at least one image.
#[derive(Debug, Clone, PartialEq)]
pub struct Sprite {
    pub orientation: Orientation,
    /// The width and height that the header states, which give an entity its box.
    pub size: [i32; 2],
    /// Whether each entity runs the groups from its own random start.
    pub random_sync: bool,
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
        reader.version(1, "a sprite of version 1")?;
        let orientation = [ParallelUpright, FacingUpright, Parallel, Oriented, ParallelOriented]
            [reader.count("the sprite's kind", 0..=4)?];
        let _radius = reader.f32()?;
        let size = [reader.i32()?, reader.i32()?];
        let frame_count = reader.count("the number of frames", 1..=ANY_COUNT)?;
        let _beam_length = reader.f32()?;
        let random_sync = reader.i32()? == 1;

        reader.part = "frames";
        let mut images = Vec::new();
        let frames = reader.list(frame_count, |reader| {
            let frame = Frame { first_image: images.len(), ends: read_group_times(reader)? };
            images.extend(reader.list(frame.ends.len().max(1), read_image)?);
            Ok(frame)
        })?;
        Ok(Self { orientation, size, random_sync, images, frames })
    }

    /// The number of frames, a group counting as one.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// The index in `images` for `frame` at `time`. A frame that does not exist gives frame 0.
    pub fn image_at(&self, frame: usize, time: f64) -> usize {
        let frame = self.frames.get(frame).unwrap_or(&self.frames[0]);
        let Some((&length, earlier)) = frame.ends.split_last() else { return frame.first_image };
        let time = time.rem_euclid(length.into()) as f32;
        frame.first_image + earlier.iter().take_while(|&&end| end <= time).count()
    }
}

fn read_group_times(reader: &mut Reader<'_>) -> Result<Vec<f32>> {
    if reader.i32()? == 0 {
        return Ok(Vec::new());
    }
    let count = reader.count("the size of a frame group", 1..=ANY_COUNT)?;
    let ends = reader.list(count, Reader::f32)?;
    if ends.iter().all(|&end| end > 0.0) {
        Ok(ends)
    } else {
        Err(FormatError::Malformed("a frame group has a time that is not above 0".into()))
    }
}

fn read_image(reader: &mut Reader<'_>) -> Result<SpriteImage> {
    let (left, up) = (reader.i32()? as f32, reader.i32()? as f32);
    let size = Picture::read_size(reader)?;
    Ok(SpriteImage { left, up, picture: Picture::read(reader, size)? })
}
