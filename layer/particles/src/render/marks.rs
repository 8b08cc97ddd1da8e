use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;
use temblor_gfx::Image;
use temblor_screenfx::{self as screenfx, Decal, ScreenFx};

use crate::{Blend, Mark, Picture};

const MOST_MARKS: usize = 4096;
const MOST_IMAGES: usize = 240;
const SIDE: u32 = 128;
/// The last share of its life, in which a mark fades.
const FADING: f32 = 0.2;

/// Keeps the newest 4,096 [`Mark`]s on surfaces that do not move, and lists them as screenfx's decals.
///
/// It sets the decal images of the one [`ScreenFx`] that it is used with.
#[derive(Debug, Default)]
pub struct MarkList {
    marks: VecDeque<Mark>,
    /// The frames and cell of each of those images.
    images: Vec<(Arc<[Picture]>, u32)>,
    decals: Vec<Decal>,
}

impl MarkList {
    /// Takes in what [`System::marks`](crate::System::marks) gives.
    pub fn add(&mut self, marks: &[Mark]) {
        self.marks.extend(marks.iter().cloned());
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
    }

    /// Removes every mark.
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    /// The marks at `time`, for [`ScreenFx::prepare`].
    pub fn decals(&mut self, time: f64, fx: &mut ScreenFx) -> &[Decal] {
        self.marks.retain(|mark| time < mark.time + f64::from(mark.life));
        if self.marks.iter().any(|mark| self.image_of(mark).is_none()) {
            self.send_images(fx);
        }
        self.decals.clear();
        for mark in &self.marks {
            let Some(image) = self.image_of(mark) else { continue };
            let (color, left) = (mark.color.truncate(), 1.0 - (time - mark.time) as f32 / mark.life);
            let color = if mark.blend == Blend::Darken { Vec3::ONE - color } else { color };
            self.decals.push(Decal {
                angle: mark.angle,
                color: color.extend(mark.color.w * (left / FADING).min(1.0)),
                ..Decal::new(screenfx::Mark::Image(image as u32), mark.position, mark.normal, mark.size / 2.0)
            });
        }
        &self.decals
    }

    fn image_of(&self, mark: &Mark) -> Option<usize> {
        self.images
            .iter()
            .position(|(frames, cell)| *cell == mark.cell && Arc::ptr_eq(frames, mark.sprite.frames()))
    }

    /// Marks whose images find no room are dropped, the oldest first.
    fn send_images(&mut self, fx: &mut ScreenFx) {
        if self.images.len() > MOST_IMAGES / 2 {
            self.images.clear();
        }
        for mark in std::mem::take(&mut self.marks).into_iter().rev() {
            if self.image_of(&mark).is_none() {
                if self.images.len() == MOST_IMAGES || mark.cell as usize >= mark.sprite.frames().len() {
                    continue;
                }
                self.images.push((mark.sprite.frames().clone(), mark.cell));
            }
            self.marks.push_front(mark);
        }
        let squares =
            self.images.iter().map(|(frames, cell)| frames[*cell as usize].premultiplied_square(SIDE));
        fx.set_decal_images(squares.map(|pixels| Image { width: SIDE, height: SIDE, pixels }).collect());
    }
}
