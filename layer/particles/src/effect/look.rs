use glam::Vec3;

use super::field::{About, Field, Setting, choice, table};
use super::{Curve, Gradient, Span};
use crate::Sprite;

choice! {
    /// How a quad joins the picture behind it.
    Blend {
        /// It covers it, as smoke does.
        Alpha = "alpha",
        /// It adds light, as fire does.
        Add = "add",
        /// It takes its own colour away: the picture is multiplied by one less that.
        Darken = "darken",
    }
}

table! {
    /// How particles or a beam appear.
    Look {
        "Sprite" {
            /// Covers what is behind, adds light to it, or takes its own colour out of it.
            blend: Blend = Blend::Alpha;
            /// The picture.
            sprite: Sprite = Sprite::default();
            /// Runs through the sprite's cells over a life, instead of taking one at random.
            animate: bool = false;
        }
        "Size" {
            /// The width.
            size: Span = 4.0.into(), Limits::LENGTH;
            /// Multiplies the size, over a life.
            scale: Curve = Curve::constant(1.0), Limits::FACTOR;
        }
        "Colour" {
            /// The colour over a life.
            color: Gradient = Curve::constant(Vec3::ONE);
            /// Multiplies the colour by one drawn between these two.
            tint: [Vec3; 2] = [Vec3::ONE; 2];
            /// Multiplies the colour. Above 1 the middle burns towards white.
            brightness: f32 = 1.0, Limits::BRIGHTNESS;
            /// The opacity over a life.
            alpha: Curve = Curve::constant(1.0);
            /// Multiplies the alpha. More than 1 counts as 1, and puts off a fade.
            opacity: Span = 1.0.into(), Limits::up_to(1.0, 1000.0);
            /// The share of its colour that is light: that glows, and smoke does not dim it. What adds is all light.
            glow: f32 = 0.0;
        }
    }
}

impl Setting for Look {
    fn list<'a>(&'a mut self, _: About, fields: &mut Vec<Field<'a>>) {
        fields.extend(self.listed());
    }
}
