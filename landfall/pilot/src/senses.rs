//! What the player knows at one moment.

use glam::{Vec2, Vec3};
use temblor_server::{Edict, Server};
use temblor_world::{HullSize, Hulls};

const EYE_HEIGHT: f32 = 22.0;
/// The tallest stair.
const STEP: f32 = 18.0;
const SOLID_BSP: f32 = 4.0;

pub struct Senses<'a> {
    server: &'a Server,
    hulls: &'a Hulls,
    /// The model and offset of each door, lift and wall.
    brushes: Vec<(usize, Vec3)>,
    player: Edict,
    pub origin: Vec3,
    pub eye: Vec3,
    pub own_velocity: Vec3,
}

impl<'a> Senses<'a> {
    /// `predicted` is the player's place and velocity, where its client is ahead of the server.
    pub fn new(
        server: &'a Server,
        player: Edict,
        predicted: Option<(Vec3, Vec3)>,
        hulls: &'a Hulls,
    ) -> Option<Self> {
        let (origin, own_velocity) =
            predicted.or(server.vector(player, "origin").zip(server.vector(player, "velocity")))?;
        let brushes = ["func_door", "func_plat", "func_wall"]
            .into_iter()
            .flat_map(|class| server.find(class))
            .filter(|&brush| server.number(brush, "solid") == Some(SOLID_BSP))
            .filter_map(|brush| {
                Some((server.number(brush, "modelindex")? as usize - 1, server.vector(brush, "origin")?))
            });
        let brushes = brushes.chain([(0, Vec3::ZERO)]).collect();
        Some(Self {
            server,
            hulls,
            brushes,
            player,
            origin,
            eye: origin + Vec3::Z * EYE_HEIGHT,
            own_velocity,
        })
    }

    /// One of the player's own fields.
    pub fn own(&self, field: &str) -> f32 {
        self.number(self.player, field)
    }

    pub fn number(&self, thing: Edict, field: &str) -> f32 {
        self.server.number(thing, field).unwrap_or_default()
    }

    pub fn velocity(&self, thing: Edict) -> Vec3 {
        self.server.vector(thing, "velocity").unwrap_or_default()
    }

    /// The player's pitch and yaw.
    pub fn view(&self) -> Vec2 {
        self.server.vector(self.player, "v_angle").unwrap_or_default().truncate()
    }

    /// The middle of a thing's box.
    pub fn centre(&self, thing: Edict) -> Vec3 {
        let corner = |field| self.server.vector(thing, field).unwrap_or_default();
        corner("absmin").midpoint(corner("absmax"))
    }

    pub fn find(&self, class: &str) -> Vec<Edict> {
        self.server.find(class)
    }

    pub fn can_be_hurt(&self, thing: Edict) -> bool {
        self.number(thing, "takedamage") > 0.0
    }

    /// Whether no wall is in the way, with a margin for shots, which do not come from the eye.
    pub fn sees(&self, point: Vec3) -> bool {
        [self.eye, self.eye - Vec3::Z * 8.0].into_iter().all(|eye| self.is_clear(HullSize::Point, eye, point))
    }

    /// Whether the player can walk straight to `place` and back, on ground that is about level.
    pub fn can_stroll_to(&self, place: Vec3) -> bool {
        let (from, to) = (self.origin + Vec3::Z * STEP, place.with_z(self.origin.z + STEP));
        let paces = (from.distance(to) / 32.0).ceil();
        let has_floor = |pace: u32| {
            let above = from.lerp(to, pace as f32 / paces);
            !self.is_clear(HullSize::Player, above, above - Vec3::Z * (2.0 * STEP))
        };
        self.is_clear(HullSize::Player, from, to) && (1..=paces as u32).all(has_floor)
    }

    fn is_clear(&self, size: HullSize, from: Vec3, to: Vec3) -> bool {
        self.brushes.iter().all(|&(model, offset)| {
            let trace = self.hulls.hull(model, size).trace(from - offset, to - offset);
            trace.fraction == 1.0 && !trace.start_solid
        })
    }
}
