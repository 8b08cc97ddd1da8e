//! Whether light gets from one place to another.

use glam::Vec3;
use temblor_formats::bsp::Contents;

use crate::hull::{Hull, Link};

impl Hull<'_> {
    /// Whether nothing solid, and no sky, is between two points. It is quicker than [`Hull::trace`].
    pub fn is_clear(&self, start: Vec3, end: Vec3) -> bool {
        self.all_along(self.root, start, end, &mut |contents| {
            !matches!(contents, Contents::SOLID | Contents::SKY)
        })
    }

    /// Whether the way between two points crosses no wall's face. It may leave by the sky, pass through the solid
    /// that is outside the map, and come in by another sky.
    pub fn crosses_only_sky(&self, start: Vec3, end: Vec3) -> bool {
        let mut before = Contents::EMPTY;
        self.all_along(self.root, start, end, &mut |contents| {
            let sides = [std::mem::replace(&mut before, contents), contents];
            sides.contains(&Contents::SKY) || (sides[0] == Contents::SOLID) == (sides[1] == Contents::SOLID)
        })
    }

    /// Whether `passes` holds for each leaf on the way, in order.
    fn all_along(
        &self,
        mut link: Link,
        mut start: Vec3,
        end: Vec3,
        passes: &mut impl FnMut(Contents) -> bool,
    ) -> bool {
        while let Some(split) = self.split(link) {
            let (first, last) =
                (split.normal.dot(start) - split.distance, split.normal.dot(end) - split.distance);
            if (first < 0.0) != (last < 0.0) {
                let crossing = start + (end - start) * (first / (first - last));
                if !self.all_along(split.children[usize::from(first < 0.0)], start, crossing, passes) {
                    return false;
                }
                start = crossing;
            }
            link = split.children[usize::from(last < 0.0)];
        }
        passes(Contents(link))
    }
}
