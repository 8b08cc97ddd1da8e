use glam::{Affine2, Vec2};

use crate::Rect;

/// A view of a 2D world, for [`Canvas::view`](crate::Canvas::view). The world's y points down, as the screen's does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place in the world that is in the middle of the screen.
    pub center: Vec2,
    /// Pixels to a unit of the world.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians. The world seems to turn the other way.
    pub rotation: f32,
    /// The size of the screen in pixels.
    pub screen: Vec2,
}

impl Camera {
    /// A camera that looks at `center`, with a pixel to a unit, on a screen of `screen` pixels.
    pub fn new(center: Vec2, screen: Vec2) -> Self {
        Self { center, zoom: 1.0, rotation: 0.0, screen }
    }

    /// From the world to the screen.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), -self.rotation, self.screen / 2.0)
            * Affine2::from_translation(-self.center)
    }

    /// The pixel at which a place in the world is seen.
    pub fn to_screen(&self, place: Vec2) -> Vec2 {
        self.transform().transform_point2(place)
    }

    /// The place in the world that is seen at a pixel, such as the mouse's.
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.center + Vec2::from_angle(self.rotation).rotate(pixel - self.screen / 2.0) / self.zoom
    }

    /// Multiplies the zoom by `factor`, and pans so that what is at `pixel` stays there.
    pub fn zoom_at(&mut self, pixel: Vec2, factor: f32) {
        let place = self.to_world(pixel);
        self.zoom *= factor;
        self.center += place - self.to_world(pixel);
    }

    /// A rectangle of the world that holds all that is in view: the part of a tile map that is worth drawing.
    pub fn visible(&self) -> Rect {
        Rect::enclosing(Rect::at(Vec2::ZERO, self.screen).corners().map(|pixel| self.to_world(pixel)))
    }
}
