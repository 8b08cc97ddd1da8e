use glam::Vec3;

use super::field::{Field, Layer, choice, table};
use super::{Look, Span};
use crate::Sprite;

choice! {
    /// Where something may be born.
    Medium {
        /// Anywhere.
        Any = "any",
        /// Only out of liquid.
        Air = "air",
        /// Only in liquid. A particle ends when it leaves that.
        Liquid = "liquid",
    }
}

choice! {
    /// Where on an effect's line something is born. With no [end](crate::Spawn::end), each is the origin.
    Place {
        /// At the origin.
        Start = "start",
        /// Anywhere on the line, or for a light in its middle.
        Along = "along",
        /// At the end.
        End = "end",
    }
}

choice! {
    /// What the z of an emitter's vectors means.
    Axes {
        /// Up.
        World = "world",
        /// The effect's [direction](crate::Spawn::direction).
        Aim = "aim",
    }
}

choice! {
    /// The figure, of radius 1, in which each particle draws a random point.
    Shape {
        /// Inside a sphere.
        Ball = "ball",
        /// On a sphere.
        Shell = "shell",
        /// Inside a circle in x and y.
        Disc = "disc",
        /// On a circle in x and y.
        Ring = "ring",
        /// Inside a cube.
        Box = "box",
    }
}

choice! {
    /// What a particle does at a surface.
    Contact {
        /// Goes through. This costs nothing; the others ask the [`World`](crate::World) 20 times a second.
        Pass = "pass",
        /// Bounces, and in the end lies still.
        Bounce = "bounce",
        /// Stays there.
        Stick = "stick",
        /// Ends.
        Die = "die",
    }
}

choice! {
    /// Which way a particle's quad is turned.
    Facing {
        /// To the camera.
        Camera = "camera",
        /// Along its motion, and stretched by that: a spark.
        Velocity = "velocity",
        /// Across the effect's direction: a ripple or a shock wave.
        Flat = "flat",
    }
}

table! {
    /// A source of particles: in a burst, at a rate, along a trail, or all three.
    Emitter {
        "Birth" {
            /// For people, and for a decal's `from`.
            name: String = String::new();
            /// Particles in a burst at the start. A fraction is a chance of one more.
            count: f32 = 0.0, Limits::up_to(500.0, 1e6);
            /// More particles in the burst, for each of the amount that the game asks for.
            each: f32 = 0.0, Limits::up_to(20.0, 1e6);
            /// Particles a second.
            rate: f32 = 0.0, Limits::up_to(500.0, 1e6);
            /// Seconds for which the rate lasts. With 0 it lasts while the game keeps the effect.
            duration: f32 = 0.0, Limits::SECONDS;
            /// A trail: the distance between particles on the effect's path or line. 0 is none.
            spacing: f32 = 0.0, Limits::LENGTH;
            /// Seconds before it starts.
            delay: f32 = 0.0, Limits::SECONDS;
            /// Seconds that a particle lasts.
            life: Span = 1.0.into(), Limits::SECONDS;
            /// Where particles may be born. Those of a liquid end when they leave it.
            medium: Medium = Medium::Any;
            /// How they appear.
            look: Look = Look::default();
        }
        "Place" {
            /// Where on the effect's line they are born.
            at: Place = Place::Along;
            /// Whether z in offset, scatter, outward and velocity is up, or the effect's direction.
            axes: Axes = Axes::World;
            /// Moves them along the effect's direction.
            ahead: f32 = 0.0, Limits::signed(100.0);
            /// Moves them.
            offset: Vec3 = Vec3::ZERO, Limits::signed(100.0);
            /// The figure in which each draws a random point, for scatter and outward.
            shape: Shape = Shape::Ball;
            /// The figure's radius, for where they are born.
            scatter: Vec3 = Vec3::ZERO, Limits::signed(100.0);
        }
        "Motion" {
            /// Speed away from the figure's middle, for a particle at its rim.
            outward: Vec3 = Vec3::ZERO, Limits::signed(500.0);
            /// Speed along the effect's direction, within the cone.
            speed: Span = 0.0.into(), Limits::signed(1000.0);
            /// Degrees by which speed may stray from the direction. 180 is every way.
            cone: f32 = 0.0, Limits::all(0.0, 180.0);
            /// A velocity that all are given.
            velocity: Vec3 = Vec3::ZERO, Limits::signed(500.0);
            /// The share of the effect's own velocity that they take.
            inherit: f32 = 0.0, Limits::signed(1.0);
            /// Downward speed gained each second.
            gravity: f32 = 0.0, Limits::signed(1600.0);
            /// How fast they slow: at 1, a second leaves 37% of their speed.
            drag: f32 = 0.0, Limits { legal: [-20.0, 1000.0], usual: [0.0, 10.0] };
            /// What they do at a surface.
            hit: Contact = Contact::Pass;
            /// The share of their speed that a bounce keeps.
            bounce: f32 = 0.5;
        }
        "Turn" {
            /// Turned to the camera, along their motion as sparks, or flat across the effect's direction.
            facing: Facing = Facing::Camera;
            /// A spark is longer by its travel in so many seconds.
            stretch: f32 = 0.03, Limits::up_to(0.2, 100.0);
            /// Degrees by which they start turned.
            angle: Span = 0.0.into(), Limits::signed(360.0);
            /// Degrees a second.
            spin: Span = 0.0.into(), Limits::signed(720.0);
        }
        "Size" {
            /// Width gained each second.
            grow: f32 = 0.0, Limits::signed(200.0);
            /// They fade into a surface behind them over this share of their radius.
            soft: f32 = 1.0;
        }
        "Colour" {
            /// Opacity lost each second. A particle ends when it has none.
            fade: f32 = 0.0, Limits::up_to(5.0, 1e6);
            /// They take the light of the place where they are born, as smoke and debris should.
            lit: bool = false;
        }
    }
}

impl Emitter {
    /// Whether it needs a path or a line to make anything.
    pub(crate) fn is_trail(&self) -> bool {
        self.spacing > 0.0
    }

    /// Seconds that a particle can last.
    pub(crate) fn longest_life(&self) -> f32 {
        self.life.max.min(self.look.opacity.max / self.fade)
    }
}

impl Layer for Emitter {
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.listed()
    }

    fn sprite(&mut self) -> Option<&mut Sprite> {
        Some(&mut self.look.sprite)
    }
}
