use glam::{Vec2, vec2};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The whole plane.
    pub const EVERYTHING: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// From (0, 0) to (1, 1).
    pub const UNIT: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// From its top left corner, width and height.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// From its top left corner and size.
    #[inline]
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// From its centre and size.
    #[inline]
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self::at(center - size / 2.0, size)
    }

    /// The smallest that holds all of `points`.
    #[inline]
    pub fn enclosing(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points
            .into_iter()
            .fold(nothing, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    /// The point in the middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The top left, top right, bottom left and bottom right corners.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), vec2(self.min.x, self.max.y), self.max]
    }

    /// With each edge moved outward by `margin`, or inward if that is negative.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether it has no area. One with a NaN in it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Whether some area is in both.
    #[inline]
    #[doc(alias = "intersects")]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The part that is also in `other`; it may be empty.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }
}
