//! The marks that effects have left on walls, until they fade or make room for newer ones.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;
use temblor_assets::Image;
use temblor_particles::{Blend, Picture};
use temblor_scene::{Decal, Mark, Scene};

use super::surroundings::Mover;

const MOST: usize = 1024;
/// So many of the oldest are fading when it is full, so that none is seen to vanish.
const LEAVING: usize = 64;
const MOST_A_FRAME: usize = 128;
const MOST_IMAGES: usize = 224;
/// A mark fades over this share of its life, and one that a newer has covered over these seconds.
const FADING_SHARE: f32 = 0.25;
const COVERED_FADE: f32 = 1.0;

#[derive(Debug)]
struct Left {
    decal: Decal,
    end: f64,
    fade: f32,
}

/// A game's own sprite, as images from `first` on.
#[derive(Debug)]
struct Known {
    frames: Arc<[Picture]>,
    darkens: bool,
    /// A sprite that darkens in colours cannot also be tinted.
    is_colored: bool,
    first: usize,
}

#[derive(Debug, Default)]
pub struct Decals {
    /// The oldest first.
    left: VecDeque<Left>,
    known: Vec<Known>,
    images: Option<Arc<[Image]>>,
}

impl Decals {
    pub fn step<'a>(
        &mut self,
        time: f64,
        new: impl Iterator<Item = &'a temblor_particles::Mark>,
        movers: &[Mover],
    ) {
        self.left.retain(|left| left.end > time);
        for mark in new.take(MOST_A_FRAME) {
            let (shape, color) = self.shape(mark);
            let mover = movers.iter().find(|mover| mover.model == mark.surface);
            let decal = Decal {
                position: mover.map_or(mark.position, |mover| mover.to_own.transform_point3(mark.position)),
                normal: mover
                    .map_or(mark.normal, |mover| mover.to_own.transform_vector3(mark.normal).normalize()),
                radius: mark.size / 2.0,
                angle: mark.angle,
                color,
                mark: shape,
                brush: mover.map(|mover| mover.model),
            };
            // A heap of them would be black, and dear to draw.
            for old in self.left.iter_mut().filter(|old| covers(&decal, &old.decal)) {
                if old.end - time > old.fade.into() {
                    (old.end, old.fade) = (time + f64::from(COVERED_FADE), COVERED_FADE);
                }
            }
            if self.left.len() == MOST {
                self.left.pop_front();
            }
            let end = mark.time + f64::from(mark.life);
            self.left.push_back(Left { decal, end, fade: mark.life * FADING_SHARE });
        }
    }

    /// The shape, and what the wall is multiplied by and how strongly.
    fn shape(&mut self, mark: &temblor_particles::Mark) -> (Mark, glam::Vec4) {
        let (tint, darkens) = (mark.color.truncate(), mark.blend == Blend::Darken);
        let plain = (if darkens { 1.0 - tint } else { tint }).extend(mark.color.w);
        match mark.sprite.name() {
            "hole" => (Mark::Hole, plain),
            "scorch" => (Mark::Scorch, plain),
            "splat" => (Mark::Splat, plain),
            _ => self.learn(mark.sprite.frames(), darkens).map_or((Mark::Spot, plain), |known| {
                let color =
                    if known.is_colored { Vec3::ONE.extend(tint.max_element() * plain.w) } else { plain };
                (Mark::Image(known.first as u32 + mark.cell), color)
            }),
        }
    }

    fn learn(&mut self, frames: &Arc<[Picture]>, darkens: bool) -> Option<&Known> {
        let is_it = |known: &Known| {
            known.darkens == darkens && (Arc::ptr_eq(&known.frames, frames) || known.frames == *frames)
        };
        if let Some(index) = self.known.iter().position(is_it) {
            // A reloaded file has the same pictures anew.
            self.known[index].frames = frames.clone();
            return self.known.get(index);
        }
        let old = self.images.as_deref().unwrap_or_default();
        let (first, is_colored) = (old.len(), darkens && frames.iter().any(is_colored));
        if first + frames.len() > MOST_IMAGES {
            return None;
        }
        let new = frames.iter().map(|picture| multiplier(picture, darkens, is_colored));
        self.images = Some(old.iter().cloned().chain(new).collect());
        Some(self.known.push_mut(Known { frames: frames.clone(), darkens, is_colored, first }))
    }

    pub fn draw(&self, scene: &mut Scene) {
        let (time, room) = (scene.time, MOST - self.left.len());
        scene.decals.extend(self.left.iter().enumerate().map(|(place, left)| {
            let (by_age, by_crowd) =
                ((left.end - time) as f32 / left.fade, (place + room) as f32 / LEAVING as f32);
            let color = left.decal.color;
            Decal { color: color.with_w(color.w * by_age.min(by_crowd).clamp(0.0, 1.0)), ..left.decal }
        }));
        scene.decal_images.clone_from(&self.images);
    }
}

fn covers(new: &Decal, old: &Decal) -> bool {
    (new.mark, new.brush) == (old.mark, old.brush)
        && (0.6..1.6).contains(&(old.radius / new.radius))
        && old.position.distance_squared(new.position) < (0.5 * new.radius).powi(2)
        && old.normal.dot(new.normal) > 0.9
}

fn is_colored(picture: &Picture) -> bool {
    picture.pixels.iter().any(|&[r, g, b, a]| a > 64 && r.max(g).max(b) - r.min(g).min(b) > 48)
}

/// The image that a wall is multiplied by. A picture that `darkens` holds what it takes away.
fn multiplier(picture: &Picture, darkens: bool, is_colored: bool) -> Image {
    Image::from_fn([picture.width, picture.height], |x, y| {
        let [color @ .., alpha] = picture.pixel(x, y);
        let [r, g, b] = color.map(|part| (u32::from(part) * u32::from(alpha) / 255) as u8);
        let most = r.max(g).max(b);
        let left = |part: u8| (u32::from(most - part) * 255 / u32::from(most.max(1))) as u8;
        match (darkens, is_colored) {
            (false, _) => picture.pixel(x, y),
            (true, false) => [255, 255, 255, most],
            (true, true) => [left(r), left(g), left(b), most],
        }
    })
}
