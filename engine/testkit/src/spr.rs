//! Sprites.

use crate::Image;
use crate::bytes::Put;

/// How a sprite turns, numbered as in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteKind {
    /// Parallel to the screen, but kept upright.
    ParallelUpright = 0,
    /// Upright, turned to the viewer's position.
    FacingUpright = 1,
    /// Parallel to the screen.
    Parallel = 2,
    /// Fixed by the entity's angles.
    Oriented = 3,
    /// Parallel to the screen, rolled by the entity's angles.
    ParallelOriented = 4,
}

impl SpriteKind {
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::ParallelUpright, Self::FacingUpright, Self::Parallel, Self::Oriented, Self::ParallelOriented];
}

/// Builds an SPR file.
#[derive(Clone, Debug)]
pub struct Spr {
    kind: SpriteKind,
    size: [usize; 2],
    frame_count: usize,
    frames: Vec<u8>,
}

impl Spr {
    /// A sprite with no frames yet.
    pub fn new(kind: SpriteKind) -> Self {
        Self { kind, size: [0; 2], frame_count: 0, frames: Vec::new() }
    }

    /// Adds a frame centred on the entity.
    pub fn frame(self, image: &Image) -> Self {
        self.frame_at(centred(image), image)
    }

    /// Adds a frame whose top left corner is `corner` right of and above the entity.
    pub fn frame_at(mut self, corner: [i32; 2], image: &Image) -> Self {
        self.frame_count += 1;
        self.frames.i32(0);
        self.picture(corner, image);
        self
    }

    /// Adds one frame that cycles through centred pictures, each shown for so many seconds.
    pub fn frame_group(self, pictures: &[(f32, Image)]) -> Self {
        self.group(1, pictures)
    }

    /// Adds one frame that shows the entity from eight sides. The seconds are stored, and mean nothing.
    pub fn angled_frame(self, pictures: &[(f32, Image)]) -> Self {
        self.group(2, pictures)
    }

    fn group(mut self, kind: i32, pictures: &[(f32, Image)]) -> Self {
        self.frame_count += 1;
        self.frames.i32(kind);
        self.frames.i32(pictures.len());
        self.frames.end_times(pictures.iter().map(|picture| picture.0));
        for (_, image) in pictures {
            self.picture(centred(image), image);
        }
        self
    }

    fn picture(&mut self, corner: [i32; 2], image: &Image) {
        self.size = [self.size[0].max(image.width), self.size[1].max(image.height)];
        self.frames.i32(corner[0]);
        self.frames.i32(corner[1]);
        self.frames.put(&image.lmp());
    }

    /// The file.
    pub fn build(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut out = b"IDSP".to_vec();
        out.i32(1);
        out.i32(self.kind as i32);
        out.f32((width as f32).hypot(height as f32) / 2.0);
        out.i32(width);
        out.i32(height);
        out.i32(self.frame_count);
        out.put(&[0; 8]); // Beam length and sync type.
        out.put(&self.frames);
        out
    }
}

fn centred(image: &Image) -> [i32; 2] {
    [-(image.width as i32) / 2, image.height as i32 / 2]
}
