//! Each key of the format is declared once. The reader, the writer and the editor all work from its [`Field`].

use glam::Vec3;

use super::{Curve, Gradient, Span};
use crate::Sprite;

/// The numbers that a key takes, and the part of them that its slider covers.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub legal: [f32; 2],
    #[cfg_attr(not(feature = "editor"), allow(dead_code))]
    pub usual: [f32; 2],
}

impl Limits {
    pub const SHARE: Self = Self::all(0.0, 1.0);
    pub const SECONDS: Self = Self::up_to(5.0, 3600.0);
    pub const LENGTH: Self = Self::up_to(200.0, 1e6);
    pub const FACTOR: Self = Self::up_to(4.0, 1000.0);
    pub const BRIGHTNESS: Self = Self::up_to(4.0, 16.0);

    pub const fn all(least: f32, most: f32) -> Self {
        Self { legal: [least, most], usual: [least, most] }
    }

    pub const fn up_to(usual: f32, most: f32) -> Self {
        Self { legal: [0.0, most], usual: [0.0, usual] }
    }

    pub const fn signed(usual: f32) -> Self {
        Self { legal: [-1e6, 1e6], usual: [-usual, usual] }
    }

    fn clamp(self, value: &mut f32) {
        *value = if value.is_nan() { 0.0 } else { *value }.clamp(self.legal[0], self.legal[1]);
    }
}

#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(feature = "editor"), allow(dead_code))]
pub struct About {
    pub key: &'static str,
    pub group: &'static str,
    pub help: &'static str,
    pub limits: Limits,
}

pub struct Field<'a> {
    pub about: About,
    pub slot: Slot<'a>,
}

pub enum Slot<'a> {
    Flag(&'a mut bool),
    Text(&'a mut String),
    Choice(&'a mut dyn Choice),
    Number(&'a mut f32),
    Whole(&'a mut u32),
    Pair(&'a mut [u32; 2]),
    Span(&'a mut Span),
    Vector(&'a mut Vec3),
    Curve(&'a mut Curve),
    Gradient(&'a mut Gradient),
    Tint(&'a mut [Vec3; 2]),
}

impl Field<'_> {
    /// Brings the value within its limits.
    pub fn clamp(&mut self) {
        let limits = self.about.limits;
        let number = |value: &mut f32| limits.clamp(value);
        let whole = |value: &mut u32| *value = (*value).clamp(limits.legal[0] as u32, limits.legal[1] as u32);
        let color = |color: &mut Vec3| color.as_mut().iter_mut().for_each(|part| Limits::SHARE.clamp(part));
        match &mut self.slot {
            Slot::Flag(_) | Slot::Text(_) | Slot::Choice(_) => {}
            Slot::Number(value) => number(value),
            Slot::Whole(value) => whole(value),
            Slot::Pair(values) => values.iter_mut().for_each(whole),
            Slot::Span(span) => [&mut span.min, &mut span.max].into_iter().for_each(number),
            Slot::Vector(vector) => vector.as_mut().iter_mut().for_each(number),
            Slot::Curve(curve) => curve.keys.iter_mut().for_each(|key| number(&mut key.1)),
            Slot::Gradient(gradient) => gradient.keys.iter_mut().for_each(|key| color(&mut key.1)),
            Slot::Tint(colors) => colors.iter_mut().for_each(color),
        }
    }
}

/// One of a few words.
pub trait Choice {
    fn words(&self) -> &'static [&'static str];
    #[cfg_attr(not(feature = "editor"), allow(dead_code))]
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);
}

/// What a key can hold. A few types stand for several keys.
pub trait Setting {
    fn list<'a>(&'a mut self, about: About, fields: &mut Vec<Field<'a>>);
}

macro_rules! settings {
    ($($type:ty => $slot:ident),*) => {$(
        impl Setting for $type {
            fn list<'a>(&'a mut self, about: About, fields: &mut Vec<Field<'a>>) {
                fields.push(Field { about, slot: Slot::$slot(self) });
            }
        }
    )*};
}

settings!(bool => Flag, String => Text, f32 => Number, u32 => Whole, [u32; 2] => Pair, Span => Span, Vec3 => Vector,
    Curve => Curve, Gradient => Gradient, [Vec3; 2] => Tint);

/// One table of a file.
pub trait Layer {
    fn fields(&mut self) -> Vec<Field<'_>>;

    fn sprite(&mut self) -> Option<&mut Sprite> {
        None
    }
}

/// Declares a struct whose fields are keys: `name: Type = default, limits;` in named groups. A field's comment is
/// also its help in the editor.
macro_rules! table {
    ($(#[doc = $doc:literal])+ $name:ident { $($group:literal {
        $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr $(, $limits:expr)?;)+
    })+ }) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {
            $($($(#[doc = $help])+ pub $key: $type,)+)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($($key: $default,)+)+ }
            }
        }

        impl $name {
            fn listed(&mut self) -> Vec<$crate::effect::field::Field<'_>> {
                use $crate::effect::field::{About, Limits, Setting};
                let mut fields = Vec::new();
                $($(
                    let limits = [$($limits,)? Limits::SHARE][0];
                    let about = About { key: stringify!($key), group: $group, help: concat!($($help),+), limits };
                    self.$key.list(about, &mut fields);
                )+)+
                fields
            }
        }
    };
}

/// Declares an enum that a file spells as words.
macro_rules! choice {
    ($(#[doc = $doc:literal])+ $name:ident { $($(#[doc = $help:literal])+ $variant:ident = $word:literal,)+ }) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[doc = $help])+ $variant,)+
        }

        const _: () = {
            use $crate::effect::field::{About, Choice, Field, Setting, Slot};

            impl Choice for $name {
                fn words(&self) -> &'static [&'static str] {
                    &[$($word),+]
                }

                fn chosen(&self) -> usize {
                    *self as usize
                }

                fn choose(&mut self, index: usize) {
                    *self = [$(Self::$variant),+][index];
                }
            }

            impl Setting for $name {
                fn list<'a>(&'a mut self, about: About, fields: &mut Vec<Field<'a>>) {
                    fields.push(Field { about, slot: Slot::Choice(self) });
                }
            }
        };
    };
}

pub(super) use {choice, table};
