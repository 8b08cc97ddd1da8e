//! A bar that shows which of many rows are in sight, and can be dragged.

use temblor_canvas::{Color, Rect, Vec2, vec2};

use crate::pen::Pen;

const THICKNESS: f32 = 2.0;
const SHORTEST_GRIP: f32 = 6.0;

#[derive(Debug, Clone, Copy)]
pub struct ScrollBar {
    /// What the pointer can take hold of. The bar is drawn down its middle.
    pub track: Rect,
    /// The first row in sight, how many are, and how many there are in all.
    pub first: usize,
    pub room: usize,
    pub count: usize,
}

impl ScrollBar {
    fn hidden(&self) -> usize {
        self.count.saturating_sub(self.room)
    }

    /// The grip's length, and how far it can move.
    fn grip(&self) -> (f32, f32) {
        let height = self.track.size().y;
        let length = (height * self.room as f32 / self.count as f32).max(SHORTEST_GRIP).min(height).floor();
        (length, height - length)
    }

    pub fn is_at(&self, point: Vec2) -> bool {
        self.hidden() > 0 && self.track.contains(point)
    }

    /// The first row in sight when the middle of the grip is at `y`.
    pub fn first_at(&self, y: f32) -> usize {
        let (length, travel) = self.grip();
        let along = (y - self.track.min.y - length / 2.0) / travel;
        (along.clamp(0.0, 1.0) * self.hidden() as f32).round() as usize
    }

    pub fn draw(&self, pen: &mut Pen<'_>) {
        if self.hidden() > 0 {
            let (length, travel) = self.grip();
            let corner = vec2(self.track.center().x - THICKNESS / 2.0, self.track.min.y);
            let along = (travel * self.first as f32 / self.hidden() as f32).round();
            pen.fill(Rect::at(corner, vec2(THICKNESS, self.track.size().y)), Color::WHITE.faded(0.15));
            pen.fill(Rect::at(corner + Vec2::Y * along, vec2(THICKNESS, length)), Color::WHITE.faded(0.6));
        }
    }
}
