//! Paints, and the marks that are laid over them. Marks are placed in the model's own space, so they run
//! across faces and need no unwrapping by hand.

use std::ops::{Bound, RangeBounds};

use glam::{Vec3, vec3};

use crate::palette::{self, Ramp};

/// A place on one of the palette's ramps, in steps from its dark end.
#[derive(Clone, Copy)]
pub struct Paint(Ramp, f32);

pub const RUBBER: Paint = Paint(palette::GREY, 2.5);
pub const GUNMETAL: Paint = Paint(palette::STEEL, 5.5);
pub const STEEL: Paint = Paint(palette::STEEL, 9.0);
pub const CHROME: Paint = Paint(palette::STEEL, 13.0);
pub const PANEL: Paint = Paint(palette::PANEL, 12.0);
pub const ORANGE: Paint = Paint(palette::ORANGE, 11.0);
pub const RED: Paint = Paint(palette::RED, 10.5);
/// The two rows that take a player's colours.
pub const SHIRT: Paint = Paint(palette::RUST, 11.0);
pub const TROUSERS: Paint = Paint(palette::YELLOW, 7.0);

pub const FIRE: Paint = Paint(palette::GLOW_FIRE, 10.0);
pub const CYAN: Paint = Paint(palette::GLOW_CYAN, 5.0);
pub const MAGENTA: Paint = Paint(palette::GLOW_RED, 2.0);
pub const GREEN: Paint = Paint(palette::GLOW_GREEN, 1.0);

impl Paint {
    /// Lighter by `steps` of the ramp, or darker if that is negative.
    pub const fn lighter(self, steps: f32) -> Self {
        Self(self.0, self.1 + steps)
    }

    pub fn dimmed(self, factor: f32) -> Self {
        Self(self.0, self.1 * factor)
    }

    pub fn glows(self) -> bool {
        self.0.first >= palette::FIRST_FULLBRIGHT
    }

    pub fn index(self) -> u8 {
        self.0.at(self.1.round() as i32)
    }
}

/// A box in the model's space, and its mirror image on the right.
#[derive(Clone, Copy)]
pub struct Zone {
    min: Vec3,
    max: Vec3,
    lean: f32,
}

/// The zone within three ranges; `y` is the distance from the middle.
pub fn zone(x: impl RangeBounds<f32>, y: impl RangeBounds<f32>, z: impl RangeBounds<f32>) -> Zone {
    let or = |open: f32, bound: Bound<&f32>| match bound {
        Bound::Included(&limit) | Bound::Excluded(&limit) => limit,
        Bound::Unbounded => open,
    };
    Zone {
        min: Vec3::from([x.start_bound(), y.start_bound(), z.start_bound()].map(|end| or(f32::MIN, end))),
        max: Vec3::from([x.end_bound(), y.end_bound(), z.end_bound()].map(|end| or(f32::MAX, end))),
        lean: 0.0,
    }
}

impl Zone {
    /// Slanted forward by `lean` for each unit above its floor.
    pub fn leaning(self, lean: f32) -> Self {
        Self { lean, ..self }
    }

    fn holds(self, point: Vec3) -> bool {
        let shift = if self.lean == 0.0 { 0.0 } else { (point.z - self.min.z) * self.lean };
        let point = vec3(point.x - shift, point.y.abs(), point.z);
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }
}

/// What is painted in a zone.
#[derive(Clone, Copy)]
pub enum Mark {
    /// A flat coat.
    Stripe(Paint),
    /// A hatch: a groove all round.
    Hatch,
    /// A hatch in another paint. With one that glows it is a lamp.
    Inlay(Paint),
    /// Slots that show a paint, one in each step of the given vector.
    Slots(Vec3, Paint),
    /// Grooves, one in each step of the given vector.
    Seams(Vec3),
    /// Slanted black and orange bands of this width.
    Hazard(f32),
    /// A change of shade by so many steps for each unit from a point.
    Fade(Vec3, f32),
    /// A pattern of `#` that fills the zone's x and z, and reads the right way from both sides.
    Stencil(&'static [&'static str], Paint),
}

/// A texel's place on the model, and the steps to the two texels after it.
#[derive(Clone, Copy)]
pub struct Texel {
    pub point: Vec3,
    pub steps: [Vec3; 2],
}

impl Texel {
    /// Whether `test` gives something else at `distance` texels in any direction.
    fn near_change<T: PartialEq>(self, distance: f32, test: impl Fn(Vec3) -> T) -> bool {
        let around = self.steps.into_iter().flat_map(|step| [step, -step]);
        around.map(|step| test(self.point + step * distance)).any(|other| other != test(self.point))
    }
}

impl Mark {
    /// The paint of `texel` once this mark is laid over `under`.
    pub fn over(self, under: Paint, zone: Zone, texel: Texel) -> Paint {
        let point = texel.point;
        if !zone.holds(point) {
            return under;
        }
        let near_border = |distance| texel.near_change(distance, |point| zone.holds(point));
        let count = |step: Vec3, point: Vec3| point.with_y(point.y.abs()).dot(step) / step.length_squared();
        let groove = under.dimmed(0.5);
        match self {
            Self::Stripe(paint) => paint,
            Self::Hatch | Self::Inlay(_) | Self::Slots(..) if near_border(1.0) => groove,
            Self::Hatch => under.lighter(if near_border(2.0) { 0.8 } else { -0.7 }),
            Self::Inlay(paint) if near_border(2.0) => paint.lighter(if paint.glows() { -1.0 } else { 1.0 }),
            Self::Inlay(paint) => paint,
            Self::Slots(step, paint) if count(step, point).rem_euclid(1.0) < 0.5 => paint,
            Self::Slots(..) => under.dimmed(0.8),
            Self::Seams(step) if texel.near_change(0.5, |at| count(step, at).floor()) => under.dimmed(0.68),
            Self::Seams(_) => under,
            Self::Hazard(width) if count(Vec3::splat(width / 1.5), point).rem_euclid(1.0) < 0.5 => RUBBER,
            Self::Hazard(_) => ORANGE,
            Self::Fade(from, rate) => under.lighter(point.with_y(point.y.abs()).distance(from) * rate),
            Self::Stencil(rows, paint) => {
                let place = (zone.max - point) / (zone.max - zone.min);
                let across = if point.y > 0.0 { place.x } else { 1.0 - place.x };
                let row =
                    rows.get((place.z * rows.len() as f32) as usize).map_or(&[][..], |row| row.as_bytes());
                if row.get((across * row.len() as f32) as usize) == Some(&b'#') { paint } else { under }
            }
        }
    }
}
