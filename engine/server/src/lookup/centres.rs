//! Solid entities and triggers by their middles, for `findradius`.

use glam::Vec3;
use temblor_progs::{Edict, EdictFields, Edicts};

use super::CENTRES;
use crate::codes::solid;
use crate::grid::{Bounds, Grid};
use crate::math::centre;

#[derive(Debug)]
pub struct Centres {
    pub grid: Grid,
    found: Vec<Edict>,
}

fn centre_of(fields: &EdictFields) -> Vec3 {
    centre(fields.origin, fields.mins, fields.maxs)
}

/// A distance that is not a number is within every radius, so such a box is everywhere.
fn cube(middle: Vec3, reach: f32) -> Bounds {
    let middle = if middle.is_finite() { middle } else { Vec3::NAN };
    Bounds::new(middle - reach, middle + reach)
}

impl Centres {
    pub fn new(world: Bounds) -> Self {
        Self { grid: Grid::new(world), found: Vec::new() }
    }

    /// Those within `radius` of `middle`, in order.
    pub fn within(&mut self, edicts: &mut Edicts, middle: Vec3, radius: f32) -> &[Edict] {
        edicts.take_changes(CENTRES, |edict, fields| {
            let fields = fields.filter(|fields| fields.solid != solid::NOT);
            self.grid.place(edict, fields.map(|fields| cube(centre_of(&fields), 0.0)));
        });
        self.found.clear();
        // The extra reach allows for rounding.
        self.grid.search(&cube(middle, radius * 1.001 + 1.0), |edict| {
            let is_far = middle.distance(centre_of(&edicts[edict])) > radius;
            if !is_far {
                self.found.push(edict);
            }
        });
        self.found.sort_unstable();
        &self.found
    }
}
