//! What an effect has besides particles.

use glam::Vec3;

use super::field::{Field, Layer, table};
use super::{Blend, Curve, Gradient, Look, Medium, Place, Span};
use crate::Sprite;

table! {
    /// A band from the effect's origin to its [end](crate::Spawn::end): straight, or jagged like lightning.
    Beam {
        "Birth" {
            /// For people.
            name: String = String::new();
            /// Seconds before it starts.
            delay: f32 = 0.0, Limits::SECONDS;
            /// Seconds that it lasts. While the game keeps the effect, its curves repeat in this time.
            life: f32 = 1.0, Limits::SECONDS;
        }
        "Shape" {
            /// Bands, each with a shape of its own.
            strands: u32 = 1, Limits::all(1.0, 16.0);
            /// Straight pieces in each.
            segments: u32 = 1, Limits { legal: [1.0, 256.0], usual: [1.0, 64.0] };
            /// How far their joints stray from the line.
            wander: f32 = 0.0, Limits::LENGTH;
            /// New shapes a second.
            flicker: f32 = 20.0, Limits::up_to(60.0, 1000.0);
            /// How it appears.
            look: Look = Look::default();
        }
    }
}

table! {
    /// A point light. The game gets it from [`System::lights`](crate::System::lights), and shades with it.
    Light {
        "Birth" {
            /// For people.
            name: String = String::new();
            /// Seconds before it starts.
            delay: f32 = 0.0, Limits::SECONDS;
            /// Seconds that it lasts. While the game keeps the effect, its curves repeat in this time.
            life: f32 = 1.0, Limits::SECONDS;
            /// Where it may shine.
            medium: Medium = Medium::Any;
            /// Where on the effect's line it is.
            at: Place = Place::Start;
            /// Moves it along the effect's direction, as off a wall.
            ahead: f32 = 0.0, Limits::signed(100.0);
        }
        "Size" {
            /// How far it reaches.
            radius: f32 = 200.0, Limits::up_to(800.0, 1e6);
            /// Multiplies the radius, over its life.
            scale: Curve = Curve::constant(1.0), Limits::FACTOR;
        }
        "Colour" {
            /// The colour over its life.
            color: Gradient = Curve::constant(Vec3::ONE);
            /// Multiplies the colour.
            brightness: f32 = 1.0, Limits::BRIGHTNESS;
            /// Asks the game for shadows.
            shadows: bool = false;
            /// Asks the game for a halo of this strength.
            corona: f32 = 0.0, Limits::FACTOR;
        }
    }
}

table! {
    /// A mark on a surface. The game gets it from [`System::marks`](crate::System::marks), and draws it.
    Decal {
        "Birth" {
            /// For people.
            name: String = String::new();
            /// An emitter's name. The mark is then left where its particles hit, and not at the start.
            from: String = String::new();
            /// The chance that it is left.
            chance: f32 = 1.0;
            /// Seconds that it lasts.
            life: f32 = 30.0, Limits::up_to(120.0, 3600.0);
            /// Where it may be left.
            medium: Medium = Medium::Any;
            /// Where on the effect's line the search for a surface starts.
            at: Place = Place::Start;
            /// How far from there the search may start, at random.
            scatter: f32 = 0.0, Limits::LENGTH;
            /// How far off the surface may be.
            reach: f32 = 16.0, Limits::LENGTH;
        }
        "Sprite" {
            /// Tints the surface, or takes its own colour out of it. It cannot add.
            blend: Blend = Blend::Alpha;
            /// The picture.
            sprite: Sprite = Sprite::default();
            /// The width.
            size: Span = 4.0.into(), Limits::LENGTH;
            /// The colour is drawn between these two.
            tint: [Vec3; 2] = [Vec3::ONE; 2];
            /// The alpha.
            opacity: Span = 1.0.into();
        }
    }
}

impl Layer for Beam {
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.listed()
    }

    fn sprite(&mut self) -> Option<&mut Sprite> {
        Some(&mut self.look.sprite)
    }
}

impl Layer for Light {
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.listed()
    }
}

impl Layer for Decal {
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.listed()
    }

    fn sprite(&mut self) -> Option<&mut Sprite> {
        Some(&mut self.sprite)
    }
}
