//! What movement needs of the world round it.

use std::ops::IndexMut;

use glam::Vec3;
use temblor_formats::bsp::Contents;
use temblor_progs::EdictFields;
use temblor_world::Trace;

/// The server's variables that bear on movement.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    pub friction: f32,
    pub edge_friction: f32,
    pub stop_speed: f32,
    pub max_speed: f32,
    pub accelerate: f32,
    pub max_velocity: f32,
    pub roll_angle: f32,
    pub roll_speed: f32,
    pub no_step: bool,
    pub fly_where_looking: bool,
}

/// How a move ended.
#[derive(Debug, Clone, Copy)]
pub struct Hit<Obstacle> {
    pub trace: Trace,
    /// What stopped it, or what it started inside.
    pub edict: Option<Obstacle>,
}

impl<Obstacle> Hit<Obstacle> {
    /// Takes `trace` instead, if it stops sooner or starts inside `obstacle`.
    #[inline]
    pub fn consider(&mut self, mut trace: Trace, obstacle: Obstacle) {
        let counts = trace.all_solid || trace.start_solid || trace.fraction < self.trace.fraction;
        if counts && !self.trace.all_solid {
            trace.start_solid |= self.trace.start_solid;
            *self = Self { trace, edict: Some(obstacle) };
        }
    }
}

/// Sky counts too, as it does in Quake.
#[inline]
pub fn is_liquid(contents: Contents) -> bool {
    contents.0 <= Contents::WATER.0
}

/// A place that bodies move in. Indexing by a body gives its fields.
pub trait Space<Body: Copy>: IndexMut<Body, Output = EdictFields> {
    /// What a body can run into.
    type Obstacle: Copy;
    /// A fault in whatever a touch sets off.
    type Error;

    fn rules(&self) -> &Rules;

    /// The seconds in this tick.
    fn step(&self) -> f64;

    /// The time at its start.
    fn time(&self) -> f64;

    /// How fast a body gains speed as it falls.
    fn pull_on(&self, body: Body) -> f32;

    fn contents_at(&self, point: Vec3) -> Contents;

    /// Moves a body's box, but not the body.
    fn trace_edict(&mut self, body: Body, start: Vec3, end: Vec3) -> Hit<Self::Obstacle>;

    /// Whether a body is inside something.
    fn is_stuck(&mut self, body: Body) -> bool {
        self.trace_edict(body, self[body].origin, self[body].origin).trace.start_solid
    }

    /// Moves a point past the world and brush entities.
    fn trace_brushes(&mut self, body: Body, start: Vec3, end: Vec3) -> Trace;

    fn is_brush(&self, obstacle: Self::Obstacle) -> bool;

    /// Moves a body as far as it can go in a straight line, and runs what it touches.
    fn shove(&mut self, body: Body, by: Vec3) -> Result<Hit<Self::Obstacle>, Self::Error>;

    /// Records that a body stands on what it hit.
    fn land(&mut self, body: Body, hit: &Hit<Self::Obstacle>);

    /// Runs what a collision sets off, and gives whether the body still exists.
    fn collide(&mut self, body: Body, obstacle: Self::Obstacle) -> Result<bool, Self::Error>;

    /// Runs what a body sets off by being where it is.
    fn arrive(&mut self, body: Body) -> Result<(), Self::Error>;
}
